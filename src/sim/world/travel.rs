//! Going from room to room, which is also what ends one run and begins the next.

use std::sync::Arc;

use glam::Vec2;

use super::{rehearsal, routine, upkeep};
use crate::base::ids::RoomId;
use crate::base::units::{Seconds, Ticks};
use crate::content::Content;
use crate::content::room::{Exit, Room, Way};
use crate::content::tuning::Tuning;
use crate::model::action::Action;
use crate::model::character::{Refusal, Support};
use crate::model::place::Place;
use crate::physics::Space;
use crate::sim::events::{Event, Events};
use crate::sim::ghosts::memory::{Ending, RoomMemory};
use crate::sim::ghosts::visit::Visit;
use crate::sim::perception::look_round;
use crate::sim::player::Avatar;
use crate::sim::player::body::Player;
use crate::sim::queries::reach::{can_travel, door_in_reach, lock_on};
use crate::sim::room::RoomState;
use crate::sim::state::State;
use crate::sim::story::dialogue::Talk;

/// Longer than a keyboard's first repeat, so that a held Up does not walk straight back out.
const DOOR_REST: Seconds = Seconds(0.8);

/// Ends the run in progress and begins one at `at`.
pub(super) fn enter(
    state: &mut State,
    layout: Arc<Room>,
    at: Vec2,
    events: &mut Events,
    content: &Content,
) {
    rehearsal::put_back(state);
    end_visit(state, Ending::Left, &content.tuning);
    let State { profile, room, .. } = state;
    profile.memories.entry(layout.id.clone()).or_insert_with(|| RoomMemory::authored(&layout));
    *room = RoomState::new(layout, &profile.records, &content.tuning);
    let newest = profile.memories[room.id()].runs.last();
    room.machinery.lay_footing_by(newest, &room.layout, &content.tuning);
    upkeep::hold_signals(state, content);
    let State { room, avatar, .. } = state;
    room.settle_machines(&content.tuning);
    avatar.move_to(at, &room.space, &content.tuning);
    avatar.fairy.rejoin(&avatar.player, &content.tuning.fairy);
    room.visit = room.layout.records.then(|| Visit::begin(avatar.player.at));
    state.room.waylayer = routine::waylayer(state, &content.tuning);
    upkeep::place_enemies(state, content);
    look_round(state, content);
    events.push(Event::EnteredRoom);
}

pub(super) fn end_visit(state: &mut State, ending: Ending, tuning: &Tuning) {
    let memory = state.profile.memories.get_mut(state.room.id());
    if let Some((visit, memory)) = state.room.visit.take().zip(memory) {
        memory.keep(visit, ending, tuning);
    }
}

/// Takes the door that Up has been pressed at, or else the edge that has been walked into.
pub(super) fn take_exit(
    state: &mut State,
    door_rest: &mut Ticks,
    events: &mut Events,
    content: &Content,
) {
    *door_rest = door_rest.saturating_sub(1);
    let Some(exit) = exit_tried(state, *door_rest == 0, content) else { return };
    if let Some(lock) = lock_on(state, state.room.id(), &exit, content) {
        return Talk { state, events, content }.say(&lock.text);
    }
    let Some(beyond) = readable(&exit.to_room, events, content) else { return };
    // A mod's copy of a room may be older than the door that leads to it.
    let at_start = || Exit { at: beyond.start, way: Way::Door, lock: None, ..exit.clone() };
    let arrival = beyond.exit(&exit.to_exit).cloned().unwrap_or_else(at_start);
    for (room, door) in [(state.room.id(), &exit), (&beyond.id, &arrival)] {
        if door.lock.is_some() {
            state.profile.story.opened.entry(room.clone()).or_default().insert(door.id.clone());
        }
    }
    state.profile.note_taken(&state.room.layout.clone(), Some(&exit.id), content);
    state.profile.note_taken(&beyond, (!exit.is_one_way).then_some(&arrival.id), content);
    let before = state.avatar.player.clone();
    if exit.to_room == *state.room.id() && exit.way == Way::Door {
        // It is all one visit, and one fight.
        state.avatar.move_to(arrival.at, &state.room.space, &content.tuning);
    } else {
        enter(state, beyond, arrival.at, events, content);
    }
    if exit.way == Way::Door || arrival.way == Way::Door {
        *door_rest = DOOR_REST.ticks();
        events.0.extend([Event::UsedDoor, Event::Displaced]);
    } else {
        let height = before.at.y - exit.at.y;
        keep_momentum(
            &mut state.avatar,
            &before,
            arrival.at + Vec2::Y * height,
            &state.room.space,
            &content.tuning,
        );
    }
}

/// Returns whether the player was free to go, and has gone.
pub(super) fn travel_to(
    state: &mut State,
    place: &Place,
    events: &mut Events,
    content: &Content,
) -> bool {
    if !can_travel(state) {
        events.push(Refusal::Hunted);
        return false;
    }
    carry_to(state, place, events, content)
}

/// Whether or not the player is free to go. Returns whether there is such a place.
pub(super) fn carry_to(
    state: &mut State,
    place: &Place,
    events: &mut Events,
    content: &Content,
) -> bool {
    let room = content.rooms.contains(&place.room).then(|| readable(&place.room, events, content));
    let Some(room) = room.flatten().filter(|room| room.terrain().holds(place.at)) else {
        return false;
    };
    enter(state, room, place.at, events, content);
    events.0.extend([Event::UsedDoor, Event::Displaced]);
    true
}

/// A room whose file has a fault is not entered, and the fault is told.
pub(super) fn readable(id: &RoomId, events: &mut Events, content: &Content) -> Option<Arc<Room>> {
    content.room(id).map_err(|fault| events.push(Event::RoomUnreadable(fault))).ok()
}

fn exit_tried(state: &mut State, may_take_door: bool, content: &Content) -> Option<Exit> {
    let is_asked = may_take_door && state.avatar.player.buffer.holds(Action::Up);
    if let Some(door) = door_in_reach(state, content).filter(|_| is_asked).cloned() {
        state.avatar.player.buffer.take(Action::Up);
        return Some(door);
    }
    let (room, player) = (&state.room, &state.avatar.player);
    let edge =
        room.layout.edge_reached(player.at, player.facing, content.tuning.body.half_width())?;
    (!room.battle.is_locked()).then(|| room.layout.exits[edge].clone())
}

/// A run from edge to edge does not stop, and a jump carries on from the same height.
fn keep_momentum(
    avatar: &mut Avatar,
    before: &Player,
    carried: Vec2,
    space: &Space,
    tuning: &Tuning,
) {
    let (mask, player) = (avatar.mask(), &mut avatar.player);
    if !before.is_grounded() && space.fits(player.body(mask, &tuning.body), carried) {
        (player.at, player.support) = (carried, Support::Air);
    }
    let speed = tuning.speed.of(before.stance()).px_per_second();
    player.velocity = Vec2::new(before.facing.sign() * speed, before.velocity.y);
}
