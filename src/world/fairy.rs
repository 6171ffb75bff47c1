//! The lamplighter's fairy, who hovers at the back of the player's head.

use glam::Vec2;
use serde::Serialize;

use super::player::{Player, Stance};
use crate::base::geometry::sway;
use crate::content::tuning;

#[derive(Clone, Debug, Serialize)]
pub struct Fairy {
    pub at: Vec2,
}

impl Fairy {
    pub fn beside(player: &Player, tuning: &tuning::Fairy) -> Self {
        let offset = Vec2::new(-player.facing.sign() * tuning.behind_px.0, -tuning.above_px.0);
        Self { at: player.at + offset }
    }

    pub fn rejoin(&mut self, player: &Player, tuning: &tuning::Fairy) {
        *self = Self::beside(player, tuning);
    }

    pub fn follow(&mut self, player: &Player, ticks: u64, tuning: &tuning::Fairy) {
        let cycle = u64::from(tuning.bob_time.ticks());
        let bob = sway((ticks % cycle) as f32 / cycle as f32) * tuning.bob_px.0;
        let lag = match player.stance() {
            Stance::Sprint => tuning.sprint_follow_time,
            _ => tuning.follow_time,
        };
        let perch = Self::beside(player, tuning).at + Vec2::Y * bob;
        self.at += (perch - self.at) * lag.per_tick().min(1.0);
    }
}
