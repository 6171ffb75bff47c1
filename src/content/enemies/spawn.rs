//! Where a room or a scenario puts an enemy.

use std::sync::Arc;

use glam::Vec2;
use toml::Spanned;

use super::{Detection, Difficulty, EnemyKind, EnemyKinds};
use crate::base::error::Result;
use crate::base::geometry::{Facing, Pair, tile_at};
use crate::base::ids::{EnemyId, SpawnId};
use crate::base::source::Source;
use crate::base::units::Tiles;
use crate::content::combat::Hp;
use crate::content::story::Conditions;
use crate::content::tuning::sections;

sections! {
    SpawnEntry {
        id: Option<Spanned<SpawnId>>, kind: Spanned<EnemyId>, at: Spanned<Pair>,
        facing: Option<Facing>, paces: Option<Tiles>, detection: Option<Detection>, hp: Option<Hp>,
        #[serde(default)] hard: bool, #[serde(default, rename = "if")] when: Conditions,
    }
}

/// Where an enemy starts, and how it differs from its kind.
#[derive(Clone, Debug)]
pub struct Spawn {
    /// What saves know it by, so it does not depend on its place in the list.
    pub id: SpawnId,
    pub kind: Arc<EnemyKind>,
    pub at: Vec2,
    pub facing: Facing,
    pub paces: Option<Tiles>,
    pub detection: Option<Detection>,
    pub hp: Option<Hp>,
    pub difficulty: Difficulty,
    /// It is there if these hold as the player comes in, or rests.
    pub when: Conditions,
}

impl SpawnEntry {
    /// `at` is in px, however the file gave it. `earlier` are the room's spawns so far.
    pub fn build(
        &self,
        at: Vec2,
        earlier: &[Spawn],
        source: &Source,
        kinds: &EnemyKinds,
    ) -> Result<Spawn> {
        let kind = kinds[&source.known("enemy", kinds.keys(), &self.kind)?].clone();
        if self.hard && !kind.is_boss() {
            let cause = format!("`{}` is no boss, so has no `hard`", kind.id);
            return Err(source.blame(&self.kind, cause));
        }
        Ok(Spawn {
            id: self.id(at, earlier, source)?,
            kind,
            at,
            facing: self.facing.unwrap_or(Facing::Left),
            paces: self.paces,
            detection: self.detection,
            hp: self.hp,
            when: self.when.clone(),
            difficulty: if self.hard { Difficulty::Hard } else { Difficulty::Normal },
        })
    }

    /// Its own, or else its kind and its tile.
    fn id(&self, at: Vec2, earlier: &[Spawn], source: &Source) -> Result<SpawnId> {
        let is_free = |id: &SpawnId| earlier.iter().all(|spawn| spawn.id != *id);
        match &self.id {
            Some(id) if id.get_ref().index().is_some() => {
                Err(source.blame(id, "a spawn's id may not be a bare number"))
            }
            Some(id) if is_free(id.get_ref()) => Ok(id.get_ref().clone()),
            Some(id) => {
                Err(source.blame(id, format!("a second spawn is called `{}`", id.get_ref())))
            }
            None => {
                let (kind, [column, row]) = (self.kind.get_ref().as_ref(), tile_at(at).to_array());
                let first = format!("{kind:.40}-{column}-{row}");
                let names =
                    [first.clone()].into_iter().chain((2..).map(|n| format!("{first}-{n}")));
                Ok(names.filter_map(|name| name.parse().ok()).find(is_free).expect("names go on"))
            }
        }
    }
}
