//! What the player can use from where they stand.

use glam::Vec2;

use super::conditions::meets;
use crate::base::ids::RoomId;
use crate::content::Content;
use crate::content::machines::MachineKind;
use crate::content::room::{Exit, Lock};
use crate::sim::state::State;

pub fn door_in_reach<'a>(state: &'a State, content: &Content) -> Option<&'a Exit> {
    let (player, room) = (&state.avatar.player, &state.room);
    let door = room.layout.door_within(content.tuning.reach.door, player.at);
    let is_free = !room.battle.is_locked() && !state.is_rehearsing() && !state.avatar.is_scouting();
    door.filter(|_| player.is_grounded() && is_free)
}

pub fn lantern_in_reach(state: &State, content: &Content) -> Option<Vec2> {
    in_reach(state, state.room.layout.lanterns.iter().copied(), content)
}

/// One that is being passed, and at which the player would not wake.
pub fn cold_lantern_near(state: &State, content: &Content) -> Option<Vec2> {
    let is_cold = |at: &Vec2| state.profile.lantern != Some(state.room.place(*at));
    let mut lanterns = state.room.layout.lanterns.iter().copied();
    lanterns.find(|at| is_passing(state, *at, content) && is_cold(at) && may_use_landmarks(state))
}

/// Whether something that stands at `feet` is in sight, and near enough to be pointed out.
pub fn is_passing(state: &State, feet: Vec2, content: &Content) -> bool {
    state.avatar.attends_within(content.tuning.reach.invitation, feet)
        && state.avatar.attention.sees(feet)
}

pub fn clocks(state: &State) -> impl Iterator<Item = Vec2> {
    let machines = state.room.layout.machines.iter();
    let clocks = machines.filter(|machine| matches!(machine.kind, MachineKind::PunchClock));
    clocks.map(|clock| clock.bounds.feet())
}

pub fn rune_stone_in_reach(state: &State, content: &Content) -> Option<Vec2> {
    in_reach(state, state.room.layout.rune_stones.iter().copied(), content)
}

pub fn clock_in_reach(state: &State, content: &Content) -> Option<Vec2> {
    in_reach(state, clocks(state), content).filter(|_| state.avatar.player.is_grounded())
}

fn in_reach(
    state: &State,
    mut places: impl Iterator<Item = Vec2>,
    content: &Content,
) -> Option<Vec2> {
    let is_near = |at: &Vec2| state.avatar.player.is_within(content.tuning.reach.lantern, *at);
    places.find(is_near).filter(|_| may_use_landmarks(state))
}

/// None can be used in a rehearsal or a locked fight or a boss's, nor in the room of a refight,
/// which has no way out for someone who wakes there.
fn may_use_landmarks(state: &State) -> bool {
    state.room.refight.is_none()
        && !state.room.battle.is_locked()
        && !state.is_rehearsing()
        && !state.avatar.is_scouting()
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
