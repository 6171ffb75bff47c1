//! How machines, the double and a rehearsal are written.

use std::sync::Arc;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::version_1::saved;
use crate::base::geometry::{Bounds, Facing, Pair};
use crate::base::units::Ticks;
use crate::content::game_file::Pose;
use crate::content::terrain::Gate;
use crate::sim::ghosts::double::Double;
use crate::sim::ghosts::take::{Beat, Deed, Take};
use crate::sim::machines::{MachineState, Machinery};

saved! {
    #[derive(Default)]
    SavedMachinery { states: Vec<(Ticks, Ticks, bool)>, signals: Vec<Ticks>, latched: u64 }
    SavedDouble { take: SavedTake, age: u32, at: Pair }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "Stretches", try_from = "Stretches")]
pub struct SavedTake(pub Take);

#[derive(Serialize, Deserialize)]
struct Stretches {
    /// Each with how many ticks it lasts.
    beats: Vec<(Pair, Facing, Pose, u32)>,
    /// The beat, two corners, what it breaks, and the damage.
    blows: Vec<(u32, Pair, Pair, Gate, u32)>,
    /// The beat, where from, which way, and the damage.
    bolts: Vec<(u32, Pair, Pair, u32)>,
}

impl From<SavedTake> for Stretches {
    fn from(SavedTake(take): SavedTake) -> Self {
        let stretches = take.beats.chunk_by(|a, b| a == b);
        let beats =
            stretches.map(|all| (all[0].at.into(), all[0].facing, all[0].pose, all.len() as u32));
        let (mut blows, mut bolts) = (Vec::new(), Vec::new());
        for (beat, deed) in &take.deeds {
            match *deed {
                Deed::Blow { area, breaks, damage } => {
                    blows.push((*beat as u32, area.min.into(), area.max.into(), breaks, damage))
                }
                Deed::Bolt { from, way, damage } => {
                    bolts.push((*beat as u32, from.into(), way.into(), damage))
                }
            }
        }
        Self { beats: beats.collect(), blows, bolts }
    }
}

impl TryFrom<Stretches> for SavedTake {
    type Error = String;

    fn try_from(Stretches { beats, blows, bolts }: Stretches) -> Result<Self, String> {
        /// An hour.
        const MOST_BEATS: u64 = 216_000;
        const WIDEST_BLOW: f32 = 4096.0;
        let is_wide = |(_, min, max, ..): &(_, Pair, Pair, _, _)| {
            min.as_given().distance(max.as_given()) > WIDEST_BLOW
        };
        if beats.iter().map(|(.., ticks)| u64::from(*ticks)).sum::<u64>() > MOST_BEATS
            || blows.iter().any(is_wide)
        {
            return Err("a rehearsal lasts longer, or strikes wider, than any could".into());
        }
        let beats = beats.into_iter().flat_map(|(at, facing, pose, ticks)| {
            std::iter::repeat_n(Beat { at: at.into(), facing, pose }, ticks as usize)
        });
        let blows = blows.into_iter().map(|(beat, min, max, breaks, damage)| {
            (
                beat as usize,
                Deed::Blow { area: Bounds { min: min.into(), max: max.into() }, breaks, damage },
            )
        });
        let bolts = bolts.into_iter().map(|(beat, from, way, damage)| {
            let way = way.as_given().normalize_or(Vec2::X);
            (beat as usize, Deed::Bolt { from: from.into(), way, damage })
        });
        let mut deeds: Vec<_> = blows.chain(bolts).collect();
        deeds.sort_by_key(|(beat, _)| *beat);
        Ok(Self(Take { beats: beats.collect(), deeds }))
    }
}

impl From<Machinery> for SavedMachinery {
    fn from(Machinery { states, signals, held: _, latched, borne_lamp: _ }: Machinery) -> Self {
        let state =
            |MachineState { count, was: _, rest, is_passed, kindling: _ }| (count, rest, is_passed);
        Self { states: states.into_iter().map(state).collect(), signals, latched }
    }
}

impl From<SavedMachinery> for Machinery {
    fn from(SavedMachinery { states, signals, latched }: SavedMachinery) -> Self {
        let state = |(count, rest, is_passed)| MachineState {
            count,
            was: count,
            rest,
            is_passed,
            kindling: 0,
        };
        Self {
            states: states.into_iter().map(state).collect(),
            signals,
            held: 0,
            latched,
            borne_lamp: None,
        }
    }
}

impl From<Double> for SavedDouble {
    fn from(Double { take, age, at, was_at: _, struck: _ }: Double) -> Self {
        let age = age.min(take.beats.len() + 1) as u32;
        Self { take: SavedTake(Arc::unwrap_or_clone(take)), age, at: at.into() }
    }
}

impl SavedDouble {
    /// One with nothing to perform is no double.
    pub fn into_double(self) -> Option<Double> {
        let (age, at) = (self.age as usize, self.at.into());
        Some(Double { age, at, was_at: at, ..Double::of(self.take.0)? })
    }
}
