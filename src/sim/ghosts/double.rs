//! The double, who performs the last rehearsal and then stays where it ended.

use std::sync::Arc;

use glam::Vec2;

use super::take::{Beat, Deed, Take};
use crate::base::geometry::Bounds;
use crate::base::ids::EnemyKey;
use crate::base::units::TILE;
use crate::content::game_file::Pose;
use crate::content::tuning::Tuning;
use crate::physics::{Body, Meets, Space, Surface, carry};

#[derive(Clone, Debug)]
pub struct Double {
    /// It has at least one beat.
    pub take: Arc<Take>,
    /// How many ticks it has been there for.
    pub age: usize,
    pub at: Vec2,
    pub was_at: Vec2,
    /// Those that its swing has reached already.
    pub struck: Vec<EnemyKey>,
}

impl Double {
    pub fn of(take: Take) -> Option<Self> {
        let at = take.beats.first()?.at;
        Some(Self { take: Arc::new(take), age: 0, at, was_at: at, struck: Vec::new() })
    }

    /// `space` has the machines in it, as they are on this tick.
    pub fn tick(&mut self, space: &Space, tuning: &Tuning) {
        self.was_at = self.at;
        self.at = match self.take.beats.get(self.age) {
            Some(beat) => beat.at,
            None => {
                let mask = Meets::Footing | Meets::Carriers;
                carry(space, Body { at: self.at, size: tuning.body.size(true), mask }).at
            }
        };
        // A rider is not taken along by Bond.
        if self.at.distance(self.was_at) > 2.0 * TILE {
            self.was_at = self.at;
        }
        self.age = self.age.saturating_add(1);
    }

    pub fn is_finished(&self) -> bool {
        self.age > self.take.beats.len()
    }

    pub fn beat(&self) -> Beat {
        let beat = self.take.beats[self.age.clamp(1, self.take.beats.len()) - 1];
        let is_on_foot = matches!(beat.pose, Pose::Run | Pose::Strike | Pose::Cast | Pose::Dash);
        let pose = if self.is_finished() && is_on_foot { Pose::Idle } else { beat.pose };
        Beat { at: self.at, pose, ..beat }
    }

    /// How long it has been in its pose.
    pub fn pose_age(&self) -> u64 {
        let (done, pose) =
            (&self.take.beats[..self.age.min(self.take.beats.len())], self.beat().pose);
        done.iter().rev().take_while(|beat| beat.pose == pose).count() as u64
    }

    /// What it does on this tick.
    pub fn deeds(&self) -> Vec<Deed> {
        let own = self.take.deeds.iter().filter(|(beat, _)| beat + 1 == self.age);
        own.map(|(_, deed)| *deed).collect()
    }

    pub fn bounds(&self, tuning: &Tuning) -> Bounds {
        tuning.body.bounds(self.at, false)
    }

    /// Its head, which is wider to land on than it looks.
    pub fn surface(&self, tuning: &Tuning) -> Surface {
        let (width, top) = (tuning.rehearsal.head_width.px(), self.bounds(tuning).min.y);
        let bounds = Bounds::sized(Vec2::new(self.at.x - width / 2.0, top), Vec2::new(width, 1.0));
        Surface { moved: self.at - self.was_at, ..Surface::still_platform(bounds) }
    }
}
