//! What the player has changed in the city.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec2;

use crate::base::ids::{EnemyId, RoomId, SignalId, SpawnId};
use crate::base::units::{Coins, Ticks};
use crate::content::enemies::{Difficulty, Spawn};
use crate::content::terrain::TileSet;
use crate::model::place::Place;

#[derive(Clone, Debug, Default)]
pub struct Records {
    pub corpse: Option<Corpse>,
    pub deaths: u32,
    /// The tick on which the credits first rolled.
    pub finished: Option<u64>,
    /// In the order found.
    pub rune_stones: Vec<Place>,
    /// The bosses that have been beaten.
    pub diary: BTreeMap<EnemyId, BossRecord>,
    pub broken: BTreeMap<RoomId, TileSet>,
    /// Where purses have been taken from.
    pub looted: BTreeMap<RoomId, TileSet>,
    /// Until the next lantern or death.
    pub slain: BTreeMap<RoomId, BTreeSet<SpawnId>>,
    /// Those that have latched, or that the story has raised.
    pub signals: BTreeSet<SignalId>,
}

#[derive(Clone, Debug)]
pub struct Corpse {
    pub place: Place,
    pub coins: Coins,
}

#[derive(Clone, Debug, Default)]
pub struct BossRecord {
    pub has_token: bool,
    pub best: BTreeMap<Difficulty, Ticks>,
}

impl Records {
    pub fn has_beaten(&self, boss: &EnemyId, difficulty: Difficulty) -> bool {
        self.diary.get(boss).is_some_and(|record| record.best.contains_key(&difficulty))
    }

    pub fn has_token_of(&self, boss: &EnemyId) -> bool {
        self.diary.get(boss).is_some_and(|record| record.has_token)
    }

    /// Whether a room's spawn is there when the room is entered.
    pub fn is_alive(&self, room: &RoomId, spawn: &Spawn) -> bool {
        let is_slain = || self.slain.get(room).is_some_and(|slain| slain.contains(&spawn.id));
        spawn.difficulty == Difficulty::Hard
            || !(self.has_beaten(&spawn.kind.id, spawn.difficulty) || is_slain())
    }

    pub fn corpse_in(&self, room: &RoomId) -> Option<Vec2> {
        self.corpse
            .as_ref()
            .filter(|corpse| corpse.place.room == *room)
            .map(|corpse| corpse.place.at)
    }

    /// Returns whether it is the first win at this difficulty.
    pub fn note_win(&mut self, boss: &EnemyId, difficulty: Difficulty, time: Ticks) -> bool {
        let is_first = !self.has_beaten(boss, difficulty);
        let best =
            self.diary.entry(boss.clone()).or_default().best.entry(difficulty).or_insert(time);
        *best = time.min(*best);
        is_first
    }

    /// Returns whether it was new.
    pub fn wake_rune_stone(&mut self, place: Place) -> bool {
        let is_new = !self.rune_stones.contains(&place);
        self.rune_stones.extend(is_new.then_some(place));
        is_new
    }
}
