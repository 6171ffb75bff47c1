//! The lamplighter's fairy, who hovers at the back of the player's head, darts off to point the
//! way and keeps watch over the corpse.

use glam::Vec2;

use super::body::Player;
use crate::base::geometry::sway;
use crate::base::units::{TICK, TILE, Ticks};
use crate::content::tuning::FairyTuning;
use crate::model::action::{Action, Actions};
use crate::model::character::Stance;
use crate::physics::{Body, Space, carry};

#[derive(Clone, Debug, Default)]
pub struct Fairy {
    pub at: Vec2,
    /// What she is pointing at, and for how much longer.
    pub errand: Option<(Vec2, Ticks)>,
    /// Until she may speak unasked.
    pub hush: Ticks,
}

impl Fairy {
    pub fn rejoin(&mut self, player: &Player, tuning: &FairyTuning) {
        (self.at, self.errand) = (perch(player, tuning), None);
    }

    /// Where she goes when she is left to herself, through walls if need be.
    pub fn follow(
        &mut self,
        player: &Player,
        corpse: Option<Vec2>,
        ticks: u64,
        tuning: &FairyTuning,
    ) {
        let (own, over) = (perch(player, tuning), -Vec2::Y * 1.5 * TILE);
        let vigil = corpse.filter(|at| player.is_within(tuning.vigil_within, *at));
        self.errand = self.errand.and_then(|(at, left)| Some((at, left.checked_sub(1)?)));
        let errand = self
            .errand
            .map(|(at, _)| own + (at + over - own).clamp_length_max(tuning.errand_reach.px()));
        let away = errand.or(vigil.map(|at| at + over));
        let is_hurried = away.is_some() || player.stance() == Stance::Sprint;
        let lag = if is_hurried { tuning.sprint_follow_time } else { tuning.follow_time };
        let bob = sway(tuning.bob_time.phase(ticks)) * tuning.bob_px.0;
        self.at += (away.unwrap_or(own) + Vec2::Y * bob - self.at) * lag.per_tick().min(1.0);
    }

    /// Steered, she is a body like any other.
    pub fn fly(&mut self, actions: Actions, space: &Space, tuning: &FairyTuning) {
        let size = Vec2::splat(tuning.size_px.0);
        let mut body =
            Body { at: space.firm().nearest_room_for(self.at, size), size, mask: Body::FLIER };
        body.at = carry(space, body).at;
        let way = Vec2::new(
            actions.axis(Action::Left, Action::Right),
            actions.axis(Action::Up, Action::Down),
        );
        self.at = space.slide(body, way.normalize_or_zero() * tuning.speed.px_per_second() * TICK);
    }
}

fn perch(player: &Player, tuning: &FairyTuning) -> Vec2 {
    player.at + Vec2::new(-player.facing.sign() * tuning.behind_px.0, -tuning.above_px.0)
}
