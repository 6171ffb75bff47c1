//! The run that is being recorded.

use glam::Vec2;

use super::straying::Straying;
use crate::base::units::Ticks;
use crate::content::tuning::Ghosts;
use crate::model::run::Run;

#[derive(Clone, Debug)]
pub struct Visit {
    run: Run,
    latest: Vec2,
    /// Since the last recorded point.
    moving: Ticks,
    waiting: Ticks,
    /// Proximity is sampled with each point, so that standing about weighs nothing.
    proximity_sum: f32,
    samples: u32,
    pub straying: Straying,
}

impl Visit {
    pub fn begin(at: Vec2) -> Self {
        let run = Run::starting_at(at);
        let straying = Straying::default();
        Self { run, latest: at, moving: 0, waiting: 0, proximity_sum: 0.0, samples: 0, straying }
    }

    pub fn follow(&mut self, at: Vec2, proximity: impl FnOnce() -> f32, tuning: &Ghosts) {
        if at == self.latest {
            // A ghost sets off at once, however long its player looked around first.
            let under_way = self.run.points().len() > 1;
            self.waiting = (self.waiting + u32::from(under_way)).min(tuning.longest_wait.ticks());
            return;
        }
        self.latest = at;
        self.moving = self.moving.saturating_add(1);
        if at.distance(self.run.last()) < tuning.sample_px.0 {
            return;
        }
        self.run.push(at, self.moving.saturating_add(self.waiting));
        (self.moving, self.waiting) = (0, 0);
        self.proximity_sum += proximity();
        self.samples += 1;
        let most = tuning.most_points.0 as usize;
        if self.run.points().len() >= most {
            self.run.thin_to(most * 3 / 4);
        }
    }

    pub fn mean_proximity(&self) -> f32 {
        self.proximity_sum / self.samples.max(1) as f32
    }

    pub fn into_run(mut self) -> Run {
        if self.moving > 0 {
            self.run.push(self.latest, self.moving);
        }
        self.run
    }
}
