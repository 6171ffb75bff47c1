//! What passes between the room in play and the profile: who is there, what is broken, and signals.

use crate::content::Content;
use crate::content::enemies::Spawn;
use crate::content::machines::signals::SignalSet;
use crate::sim::enemies::Origin;
use crate::sim::queries::conditions::meets;
use crate::sim::room::battle::Battle;
use crate::sim::state::State;

/// Places whoever lives in the room, has not been slain, and meets their conditions.
pub(super) fn place_enemies(state: &mut State, content: &Content) {
    let room = &state.room;
    let is_there = |spawn: &Spawn| {
        state.profile.records.is_alive(room.id(), spawn) && meets(state, &spawn.when, content)
    };
    let spawns = room.layout.spawns.iter().chain(&room.waylayer);
    let mut battle = Battle::new(spawns, is_there, room.space.firm(), &content.combat);
    let waylayer = room.waylayer.as_ref().map(|spawn| Origin::Spawn(spawn.id.clone()));
    for enemy in battle.enemies.iter_mut().filter(|enemy| Some(&enemy.origin) == waylayer.as_ref())
    {
        (enemy.lies_in_wait, enemy.is_unseen) = (true, true);
    }
    state.room.battle = battle;
}

/// Tells the machines which signals the save and the story hold on.
pub(super) fn hold_signals(state: &mut State, content: &Content) {
    let signals = state.room.layout.signals.iter().enumerate();
    let held = signals.map(|(index, signal)| {
        let is_held = state.profile.records.signals.contains(&signal.id)
            || signal.when.as_ref().is_some_and(|when| meets(state, when, content));
        SignalSet::from(is_held) << index
    });
    state.room.machinery.held = held.sum();
}

/// What is broken or latched in a rehearsal is put back with the room, and so is never kept.
pub(super) fn keep_changes(state: &mut State) {
    if state.is_rehearsing() {
        return;
    }
    let (room, records) = (&mut state.room, &mut state.profile.records);
    if records.broken.get(room.id()).map_or(0, |tiles| tiles.len()) != room.broken.len() {
        records.broken.insert(room.id().clone(), room.broken.clone());
    }
    let latched = std::mem::take(&mut room.machinery.latched);
    room.machinery.held |= latched;
    let signals = room.layout.signals.iter().enumerate();
    let new = signals.filter(|(index, _)| latched >> index & 1 == 1);
    records.signals.extend(new.map(|(_, signal)| signal.id.clone()));
}
