//! What fighting has changed in the city. All of it is saved.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::death::Corpse;
use crate::base::ids::{EnemyId, RoomId};
use crate::base::units::Ticks;
use crate::content::enemies::Difficulty;
use crate::content::terrain::TileSet;
use crate::enemies::EnemyKey;
use crate::world::Place;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Traces {
    pub corpse: Option<Corpse>,
    pub deaths: u32,
    /// The tick on which the credits first rolled.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub finished: Option<u64>,
    /// In the order found.
    pub rune_stones: Vec<Place>,
    /// The bosses that have been beaten.
    pub diary: BTreeMap<EnemyId, Record>,
    pub broken: BTreeMap<RoomId, TileSet>,
    /// Where purses have been taken from.
    pub looted: BTreeMap<RoomId, TileSet>,
    /// Until the next lantern or death.
    pub slain: BTreeMap<RoomId, BTreeSet<EnemyKey>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub has_token: bool,
    pub best: BTreeMap<Difficulty, Ticks>,
}

impl Traces {
    pub fn has_beaten(&self, boss: &EnemyId, difficulty: Difficulty) -> bool {
        self.diary.get(boss).is_some_and(|record| record.best.contains_key(&difficulty))
    }
}
