//! Going from room to room, which is also what ends one run and begins the next.

use glam::Vec2;

use super::health::Condition;
use super::player::Player;
use super::{Event, Place, World};
use crate::base::ids::RoomId;
use crate::base::units::Seconds;
use crate::content::Content;
use crate::content::room::{Exit, Lock, Room, Way};
use crate::content::tuning::BodySize;
use crate::ghosts::memory::{Ending, RoomMemory};
use crate::ghosts::visit::Visit;
use crate::model::action::Action;
use crate::model::character::{Refusal, Support};
use crate::model::run::Run;

/// Longer than a keyboard's first repeat, so that a held Up does not walk straight back out.
const DOOR_REST: Seconds = Seconds(0.8);

impl World {
    pub fn door_in_reach<'a>(&self, content: &'a Content) -> Option<&'a Exit> {
        let near = |exit: &&Exit| {
            exit.way == Way::Door && self.player.is_within(content.tuning.reach.door, exit.at)
        };
        content
            .room(&self.room)
            .exits
            .iter()
            .find(near)
            .filter(|_| self.player.is_grounded() && self.duellist(content).is_none())
    }

    /// What would stop the player at this exit of `room`.
    pub fn lock_on<'a>(
        &self,
        room: &RoomId,
        exit: &'a Exit,
        content: &Content,
    ) -> Option<&'a Lock> {
        let is_opened = self.story.opened.get(room).is_some_and(|doors| doors.contains(&exit.id));
        let gives =
            |lock: &Lock| lock.opens_when.as_ref().is_some_and(|when| self.meets(when, content));
        exit.lock.as_ref().filter(|lock| !is_opened && !gives(lock))
    }

    pub(super) fn take_exit(&mut self, content: &Content) {
        self.door_rest = self.door_rest.saturating_sub(1);
        let Some(exit) = self.exit_tried(content) else { return };
        let Some(arrival) = content.room(&exit.to_room).exit(&exit.to_exit) else { return };
        if let Some(lock) = self.lock_on(&self.room, exit, content) {
            return self.say(&lock.text);
        }
        for (room, door) in [(self.room.clone(), exit), (exit.to_room.clone(), arrival)] {
            if door.lock.is_some() {
                self.story.opened.entry(room).or_default().insert(door.id.clone());
            }
        }

        let before = self.player.clone();
        if exit.to_room == self.room && exit.way == Way::Door {
            // It is all one visit, and one fight.
            self.move_player(arrival.at, content);
        } else {
            self.enter(&Place::new(exit.to_room.clone(), arrival.at), content);
        }
        if exit.way == Way::Door || arrival.way == Way::Door {
            self.door_rest = DOOR_REST.ticks();
            self.events.extend([Event::UsedDoor, Event::Displaced]);
        } else {
            self.keep_momentum(&before, exit, arrival, content);
        }
    }

    /// The door that Up has been pressed at, or else the edge that has been walked into.
    fn exit_tried<'a>(&mut self, content: &'a Content) -> Option<&'a Exit> {
        let door = self.door_in_reach(content);
        let door = door.filter(|_| self.door_rest == 0 && self.player.buffer.take(Action::Up));
        door.or_else(|| {
            self.edge_reached(content.room(&self.room), &content.tuning.body)
                .filter(|_| self.duellist(content).is_none())
        })
    }

    /// A run from edge to edge does not stop, and a jump carries on from the same height.
    fn keep_momentum(&mut self, before: &Player, exit: &Exit, arrival: &Exit, content: &Content) {
        let carried = arrival.at + Vec2::Y * (before.at.y - exit.at.y);
        if !before.is_grounded()
            && !self.terrain().blocks(content.tuning.body.bounds(carried, self.player.low))
        {
            self.player.at = carried;
            self.player.support = Support::Air;
        }
        let speed = content.tuning.speed.of(before.stance()).px_per_second();
        self.player.velocity = Vec2::new(before.facing.sign() * speed, before.velocity.y);
    }

    pub fn edge_reached<'a>(&self, room: &'a Room, body: &BodySize) -> Option<&'a Exit> {
        let player = &self.player;
        let middle = room.terrain().size().x / 2.0;
        let wall = middle - body.half_width();
        room.exits.iter().find(|exit| match exit.way {
            Way::Door => false,
            Way::Edge { side, height } => {
                player.facing == side
                    && (player.at.x - middle) * side.sign() >= wall
                    && (exit.at.y - height..=exit.at.y).contains(&player.at.y)
            }
        })
    }

    /// Ends the run in progress and begins one at `place`.
    pub fn enter(&mut self, place: &Place, content: &Content) {
        self.end_visit(Ending::Left, content);
        let room = content.room(&place.room);
        self.room = room.id.clone();
        self.memories.entry(room.id.clone()).or_insert_with(|| RoomMemory::authored(room));
        self.refight = None;
        self.survey(content);
        self.muster(content);
        self.move_player(place.at.as_given(), content);
        self.fairy.rejoin(&self.player, &content.tuning.fairy);
        self.visit = room.records.then(|| Visit::begin(self.player.at));
        self.look_round(content);
        self.events.push(Event::EnteredRoom);
    }

    pub fn end_visit(&mut self, ending: Ending, content: &Content) {
        if let (Some(visit), Some(memory)) = (self.visit.take(), self.memories.get_mut(&self.room))
        {
            memory.keep(visit, ending, &content.tuning);
        }
    }

    pub fn forget_visit(&mut self) {
        self.visit = None;
    }

    pub fn run_so_far(&self) -> Option<Run> {
        self.visit.clone().map(Visit::into_run)
    }

    pub fn put_player_at(&mut self, at: Vec2, content: &Content) {
        self.move_player(at, content);
        self.events.push(Event::Displaced);
    }

    fn move_player(&mut self, at: Vec2, content: &Content) {
        self.player.move_to(at, &self.ground.firm, &content.tuning.body);
        self.fighter.displace();
    }

    pub fn can_travel(&self) -> bool {
        !self.is_hunted()
            && self.refight.is_none()
            && !self.health.is_dead()
            && self.story.conversation.is_none()
    }

    /// Returns whether the player was free to go.
    pub fn travel_to(&mut self, place: &Place, content: &Content) -> bool {
        let can = self.can_travel();
        if can {
            self.carry_to(place, content);
        } else {
            self.refuse(Refusal::Hunted);
        }
        can
    }

    /// Whether or not the player is free to go.
    pub fn carry_to(&mut self, place: &Place, content: &Content) {
        self.enter(place, content);
        self.events.extend([Event::UsedDoor, Event::Displaced]);
    }

    pub fn can_return_to_lantern(&self) -> bool {
        self.lantern.is_some() && !self.health.is_dead() && self.story.conversation.is_none()
    }

    pub fn return_to_lantern(&mut self, content: &Content) {
        if self.can_return_to_lantern() {
            self.enter(&self.respawn_point(content), content);
            self.health.condition = Condition::Able;
        }
    }
}
