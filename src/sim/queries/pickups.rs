//! What can be picked up by touching it.

use glam::Vec2;

use super::conditions::meets;
use crate::base::geometry::tile_at;
use crate::base::ids::EnemyId;
use crate::base::units::Coins;
use crate::content::Content;
use crate::content::enemies::Spawn;
use crate::content::room::Find;
use crate::model::gear::Gear;
use crate::model::place::Place;
use crate::sim::profile::Profile;
use crate::sim::state::State;

#[derive(Clone, Debug, PartialEq)]
pub enum Pickup {
    Gear(Gear),
    Purse(Coins),
    Jar,
    Token(EnemyId),
    Corpse,
    RuneStone,
}

/// Whatever is in this room and has not been had.
pub fn pickups_here(state: &State, content: &Content) -> Vec<(Vec2, Pickup)> {
    let (room, Profile { kit, records, .. }) = (&state.room.layout, &state.profile);
    let is_settled = state.room.battle.dying.is_none();
    let is_there = |find: &&Find| {
        is_settled && !kit.owns(find.gear.get_ref()) && meets(state, &find.when, content)
    };
    let finds = room.finds.iter().filter(is_there);
    let purses = room
        .purses
        .iter()
        .filter(|each| meets(state, &each.when, content))
        .map(|each| (each.at.get_ref().tiles_to_px(), each.coins.0));
    let looted = records.looted.get(&room.id);
    let purses =
        purses.filter(|(at, _)| looted.is_none_or(|all| !all.contains(&tile_at(*at).to_array())));
    let is_among = |places: &[Place], at: &Vec2| {
        places.iter().any(|place| place.at == *at && place.room == room.id)
    };
    let jars = room.jars.iter().filter(|at| !is_among(&state.emptied_jars, at));
    let stones = room.rune_stones.iter().filter(|at| !is_among(&records.rune_stones, at));
    let has_dropped = |spawn: &&Spawn| {
        is_settled && records.diary.get(&spawn.kind.id).is_some_and(|record| !record.has_token)
    };
    let token = |spawn: &Spawn| {
        let at = state.room.space.firm().ground_below(spawn.at).unwrap_or(room.start);
        (at, Pickup::Token(spawn.kind.id.clone()))
    };
    finds
        .map(|find| (find.at.get_ref().tiles_to_px(), Pickup::Gear(find.gear.get_ref().clone())))
        .chain(purses.map(|(at, coins)| (at, Pickup::Purse(coins))))
        .chain(jars.map(|at| (*at, Pickup::Jar)))
        .chain(stones.map(|at| (*at, Pickup::RuneStone)))
        .chain(room.spawns.iter().filter(has_dropped).map(token))
        .chain(
            records
                .corpse_in(&room.id)
                .map(|at| (state.room.carried(at, &content.tuning), Pickup::Corpse)),
        )
        .collect()
}
