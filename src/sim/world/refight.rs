//! Boss fights: the clock that runs, and refights from the Boss Diary.

use super::travel;
use crate::base::ids::EnemyId;
use crate::content::Content;
use crate::model::place::Place;
use crate::sim::events::Events;
use crate::sim::player::Avatar;
use crate::sim::room::{Refight, RoomState};
use crate::sim::state::State;

pub(super) fn begin(state: &mut State, boss: &EnemyId, events: &mut Events, content: &Content) {
    let kind = content.enemies.get(boss).filter(|_| state.profile.records.has_token_of(boss));
    let Some(boss) = kind.and_then(|kind| kind.boss.as_ref()) else { return };
    let Some(arena) = travel::readable(boss.hard.room.get_ref(), events, content) else { return };
    let Avatar { player, health, flow, fighter, .. } = &state.avatar;
    let back = state.room.lasting_place(player);
    let before = Refight { back, hp: health.hp, flow: *flow, ward_rest: fighter.ward_rest };
    if travel::travel_to(state, &Place::new(&arena.id, arena.start), events, content) {
        state.avatar.refresh(state.profile.capacity(content));
        state.room.refight = Some(before);
    }
}

pub(super) fn keep_time(state: &mut State, events: &mut Events, content: &Content) {
    let battle = &mut state.room.battle;
    battle.duel = battle.duel.saturating_add(battle.active_boss().is_some().into());
    battle.victory = battle.victory.map(|left| left.saturating_sub(1));
    let is_won = battle.victory == Some(0)
        && battle.active_boss().is_none()
        && !state.avatar.health.is_dead();
    // Lesser enemies must not hold the player back: the room has no other way out.
    if let Some(refight) = state.room.refight.take_if(|_| is_won) {
        travel::carry_to(state, &refight.back, events, content);
    }
}

/// Someone who leaves a refight unfinished keeps none of what it filled.
pub(super) fn give_up(avatar: &mut Avatar, room: &RoomState) {
    if let Some(before) = room.refight.as_ref().filter(|_| room.battle.victory.is_none()) {
        avatar.health.hp = avatar.health.hp.min(before.hp);
        avatar.flow = avatar.flow.min(before.flow);
        avatar.fighter.ward_rest = avatar.fighter.ward_rest.max(before.ward_rest);
    }
}

/// Where a game that is left now resumes, if that is not where the player stands.
pub(super) fn outside_arena(room: &RoomState, content: &Content) -> Option<Place> {
    room.refight.as_ref().map(|refight| refight.back.clone()).or_else(|| {
        room.battle.active_boss()?;
        let way_in = room.layout.exits.first()?;
        Some(Place::new(
            &way_in.to_room,
            content.outline(&way_in.to_room)?.exit(&way_in.to_exit)?.at,
        ))
    })
}
