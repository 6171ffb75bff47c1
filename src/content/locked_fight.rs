//! A part of a room that shuts on the player until its waves are beaten.

use std::sync::Arc;

use glam::Vec2;
use toml::Spanned;

use super::combat::Size;
use super::enemies::{Defence, EnemyKind, EnemyKinds, LightSense};
use super::rules::Test;
use super::story::Conditions;
use super::terrain::Terrain;
use super::tuning::sections;
use crate::base::error::Result;
use crate::base::geometry::{Bounds, Pair};
use crate::base::ids::{EnemyId, MarkId};
use crate::base::source::Source;
use crate::base::units::TILE;
use crate::model::gear::Ability;

const MOST_WAVES: usize = 16;
const MOST_IN_A_WAVE: usize = 16;

sections! {
    FightEntry {
        id: Spanned<MarkId>, at: Spanned<Pair>, size: Size, waves: Spanned<Vec<Vec<Entrant>>>,
        #[serde(default, rename = "if")] when: Conditions,
    }
    Entrant { kind: Spanned<EnemyId>, at: Spanned<Pair> }
}

#[derive(Clone, Debug)]
pub struct LockedFight {
    /// The mark that winning it sets.
    pub id: MarkId,
    pub area: Bounds,
    pub waves: Vec<Vec<(Arc<EnemyKind>, Vec2)>>,
    pub when: Conditions,
}

impl LockedFight {
    /// One at each side, just outside it.
    pub fn bars(&self) -> [Bounds; 2] {
        let Bounds { min, max } = self.area;
        [min.x - TILE, max.x].map(|x| Bounds { min: min.with_x(x), max: max.with_x(x + TILE) })
    }
}

impl FightEntry {
    pub fn build(
        &self,
        source: &Source,
        terrain: &Terrain,
        kinds: &EnemyKinds,
    ) -> Result<LockedFight> {
        let (area, waves) = (
            Bounds::sized(terrain.inside(source, &self.at)?, self.size.px()),
            self.waves.get_ref(),
        );
        let is_sound = |wave: &Vec<Entrant>| (1..=MOST_IN_A_WAVE).contains(&wave.len());
        if waves.len() > MOST_WAVES || !waves.iter().all(is_sound) {
            let cause = format!(
                "a fight has up to {MOST_WAVES} waves, each of 1 to {MOST_IN_A_WAVE} enemies"
            );
            return Err(source.blame(&self.waves, cause));
        }
        let entrant = |Entrant { kind: id, at }: &Entrant| {
            let kind = kinds[&source.known("enemy", kinds.keys(), id)?].clone();
            self.check_beatable(&kind).map_err(|cause| source.blame(id, cause))?;
            let feet = terrain.inside(source, at)?;
            match area.contains(feet - Vec2::Y) {
                true => Ok((kind, feet)),
                false => Err(source.blame(at, "this is outside its fight")),
            }
        };
        let waves = waves.iter().map(|wave| wave.iter().map(entrant).collect());
        Ok(LockedFight {
            id: self.id.get_ref().clone(),
            area,
            waves: waves.collect::<Result<_>>()?,
            when: self.when.clone(),
        })
    }

    /// Nobody may be shut in with something that they cannot hurt.
    fn check_beatable(&self, kind: &EnemyKind) -> Result<(), String> {
        let is_required = |ability: Ability| {
            self.when.iter().any(|condition| {
                matches!(&condition.get_ref().0[..], [(Test::Owns(gear), true)] if *gear == ability.into())
            })
        };
        if kind.is_boss() || kind.armoured {
            return Err(format!("`{}` is a boss or armoured, so cannot be in a wave", kind.id));
        }
        if kind.light == Some(LightSense::Shuns) && !is_required(Ability::Scout) {
            return Err(format!("to hurt `{}`, this fight's `if` needs `owns scout`", kind.id));
        }
        for defence in kind.phases.iter().flat_map(|phase| &phase.defences) {
            let answers: &[Ability] = match defence {
                Defence::Sides => &[Ability::Rebound, Ability::Slam],
                Defence::Dark => &[Ability::Bolt],
                Defence::All => {
                    return Err(format!("`{}` turns every blow, so cannot be in a wave", kind.id));
                }
                Defence::Front | Defence::Mirror => continue,
            };
            if !answers.iter().copied().any(is_required) {
                let (id, answer) = (&kind.id, answers[0]);
                return Err(format!("to hurt `{id}`, this fight's `if` needs `owns {answer}`"));
            }
        }
        Ok(())
    }
}
