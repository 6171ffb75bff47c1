//! Stride: running is faster after a while on the path.

use super::body::Player;
use crate::base::units::Ticks;
use crate::content::tuning::Tuning;
use crate::model::character::Support;

/// Proximity is dear to measure, and changes little in this many ticks.
const GLANCE: u64 = 6;

#[derive(Clone, Copy, Debug, Default)]
pub struct Stride {
    /// How long the player has been running on the path, and how long since they last were.
    pub kept: Ticks,
    lapsed: Ticks,
}

impl Stride {
    /// Returns whether it has just begun.
    pub fn tick(
        &mut self,
        player: &Player,
        room_ticks: u64,
        routine: impl FnOnce() -> f32,
        tuning: &Tuning,
    ) -> bool {
        if !room_ticks.is_multiple_of(GLANCE) {
            return false;
        }
        let (was_on, is_running) = (self.is_on(tuning), player.velocity.x != 0.0);
        if is_running && routine() >= tuning.routine.on_path.0 {
            (self.kept, self.lapsed) = (self.kept.saturating_add(GLANCE as Ticks), 0);
        } else if !is_running || player.support != Support::Air {
            self.lapsed += GLANCE as Ticks;
        }
        if self.lapsed > tuning.routine.stride_grace.ticks() {
            *self = Self::default();
        }
        !was_on && self.is_on(tuning)
    }

    pub fn is_on(self, tuning: &Tuning) -> bool {
        self.kept >= tuning.routine.stride_after.ticks()
    }

    /// No jump is ever longer than a sprint's, so Stride opens no gate.
    pub fn pace(self, player: &Player, tuning: &Tuning) -> f32 {
        let most = match player.support {
            _ if !self.is_on(tuning) => 1.0,
            Support::Air => (tuning.speed.sprint.0 / tuning.speed.of(player.stance()).0).max(1.0),
            _ => f32::MAX,
        };
        tuning.routine.stride_pace.0.min(most)
    }
}
