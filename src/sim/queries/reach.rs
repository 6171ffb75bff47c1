//! What the player can use from where they stand, and where they can go.

use std::collections::{BTreeSet, VecDeque};

use glam::Vec2;

use super::conditions::meets;
use crate::base::ids::RoomId;
use crate::content::Content;
use crate::content::machines::MachineKind;
use crate::content::room::{Exit, Lock};
use crate::model::place::Place;
use crate::sim::state::State;

pub fn door_in_reach<'a>(state: &'a State, content: &Content) -> Option<&'a Exit> {
    let (player, room) = (&state.avatar.player, &state.room);
    let door = room.layout.door_within(content.tuning.reach.door, player.at);
    door.filter(|_| player.is_grounded() && !room.battle.is_locked() && !state.is_rehearsing())
}

pub fn lantern_in_reach(state: &State, content: &Content) -> Option<Vec2> {
    in_reach(state, &state.room.layout.lanterns, content)
}

pub fn rune_stone_in_reach(state: &State, content: &Content) -> Option<Vec2> {
    in_reach(state, &state.room.layout.rune_stones, content)
}

pub fn clock_in_reach(state: &State, content: &Content) -> Option<Vec2> {
    let machines = state.room.layout.machines.iter();
    let clocks = machines.filter(|machine| matches!(machine.kind, MachineKind::PunchClock));
    let clocks: Vec<Vec2> = clocks.map(|clock| clock.bounds.feet()).collect();
    in_reach(state, &clocks, content).filter(|_| state.avatar.player.is_grounded())
}

/// None can be used in a rehearsal or a locked fight or a boss's, nor in the room of a refight, which has no way
/// out for someone who wakes there.
fn in_reach(state: &State, places: &[Vec2], content: &Content) -> Option<Vec2> {
    let is_near = |at: &Vec2| state.avatar.player.is_within(content.tuning.reach.lantern, *at);
    let is_free = |_: &Vec2| {
        state.room.refight.is_none() && !state.room.battle.is_locked() && !state.is_rehearsing()
    };
    places.iter().copied().find(is_near).filter(is_free)
}

/// What would stop the player at this exit of `room`.
pub fn lock_on<'a>(
    state: &State,
    room: &RoomId,
    exit: &'a Exit,
    content: &Content,
) -> Option<&'a Lock> {
    let is_opened =
        state.profile.story.opened.get(room).is_some_and(|doors| doors.contains(&exit.id));
    let gives =
        |lock: &Lock| lock.opens_when.as_ref().is_some_and(|when| meets(state, when, content));
    exit.lock.as_ref().filter(|lock| !is_opened && !gives(lock))
}

pub fn can_travel(state: &State) -> bool {
    !state.is_hunted()
        && !state.room.battle.is_locked()
        && state.room.refight.is_none()
        && is_free_to_go(state)
}

pub fn can_return_to_lantern(state: &State) -> bool {
    state.profile.lantern.is_some() && is_free_to_go(state)
}

fn is_free_to_go(state: &State) -> bool {
    !state.avatar.health.is_dead() && !state.profile.story.is_talking()
}

/// `place` if it is in this room, and otherwise the exit that is fewest rooms from it by ways that
/// the player can take.
pub fn way_to(state: &State, place: &Place, content: &Content) -> Option<Vec2> {
    let mut seen = BTreeSet::from([state.room.id()]);
    let mut ahead = VecDeque::from([(state.room.id(), None)]);
    while let Some((room, first_exit)) = ahead.pop_front() {
        if *room == place.room {
            return first_exit.or(Some(place.at));
        }
        let is_open = |exit: &&Exit| {
            exit.needs.as_ref().is_none_or(|gear| state.profile.kit.owns(gear))
                && lock_on(state, room, exit, content).is_none()
        };
        let exits = content.outline(room).into_iter().flat_map(|room| &room.exits).filter(is_open);
        let exits = exits.filter(|exit| seen.insert(&exit.to_room));
        ahead.extend(exits.map(|exit| (&exit.to_room, first_exit.or(Some(exit.at)))));
    }
    None
}
