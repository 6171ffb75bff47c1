//! What a rehearsal records, tick by tick, for the double to perform.

use glam::Vec2;

use super::visit::Visit;
use crate::base::geometry::{Bounds, Facing};
use crate::content::game_file::Pose;
use crate::content::terrain::Gate;
use crate::content::tuning::Tuning;
use crate::model::run::Run;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Take {
    pub beats: Vec<Beat>,
    /// In order, with the beat that each was done on.
    pub deeds: Vec<(usize, Deed)>,
}

/// One tick of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Beat {
    pub at: Vec2,
    pub facing: Facing,
    pub pose: Pose,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Deed {
    Blow { area: Bounds, breaks: Gate, damage: u32 },
    Bolt { from: Vec2, way: Vec2, damage: u32 },
}

impl Take {
    /// Whether it went nowhere and did nothing.
    pub fn is_empty(&self, tuning: &Tuning) -> bool {
        let is_at_start =
            |beat: &Beat| beat.at.distance(self.beats[0].at) <= tuning.rehearsal.empty_within.px();
        self.deeds.is_empty() && self.beats.iter().all(is_at_start)
    }

    pub fn to_run(&self, tuning: &Tuning) -> Option<Run> {
        let mut visit = Visit::begin(self.beats.first()?.at);
        self.beats.iter().for_each(|beat| visit.follow(beat.at, || 0.0, &tuning.ghosts));
        Some(visit.into_run())
    }
}
