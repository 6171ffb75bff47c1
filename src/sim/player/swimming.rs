//! One tick in deep water, where the player floats unless they swim down.

use glam::Vec2;

use super::movement::{LONGEST_STEP, Movement};
use crate::base::geometry::approach;
use crate::base::units::TICK;
use crate::model::action::Action;
use crate::model::character::Support;
use crate::physics::Zone;
use crate::sim::events::{Event, MachineEvent};

/// In px. Someone this near to floating can leap out, and keeps up with a level that is sinking.
const NEAR_SURFACE: f32 = 12.0;

impl Movement<'_> {
    /// Returns whether the water has moved the player, in place of running and falling.
    pub(super) fn swim(&mut self, pace: f32) -> bool {
        let Some(water) = self.deep_water() else {
            if self.player.is_swimming() {
                self.player.support = Support::Air;
            }
            return false;
        };
        self.straighten();
        let (swim, player) = (&self.tuning.swim, &mut *self.player);
        let (stroke, afloat) = (swim.stroke.px_per_second(), water.bounds.min.y + swim.float_px.0);
        if player.support == Support::Air {
            self.events.push(MachineEvent::Splashed(player.at.with_y(water.bounds.min.y)));
            player.velocity.y = player.velocity.y.min(stroke / 2.0);
        }
        (player.support, player.lent, player.is_launched) = (Support::Water, 0.0, false);
        if player.buffer.take(Action::Jump) {
            if player.at.y - afloat <= NEAR_SURFACE {
                player.launch(self.tuning.jump.height.px(), &self.tuning.jump);
                self.events.push(Event::Jumped);
                return false;
            }
            player.velocity.y = -stroke;
        } else if player.buffer.take(Action::Down) || self.actions.holds(Action::Down) {
            player.velocity.y = stroke;
        } else {
            let (rise, drag) = (swim.rise.px_per_second(), swim.drag.px_per_second());
            player.velocity.y = approach(player.velocity.y, -rise, drag * TICK);
        }
        let wanted = (player.at.y + (player.velocity.y + water.push.y) * TICK).max(afloat);
        let step = Vec2::new(water.push.x * TICK, wanted - player.at.y);
        let before = player.at.y;
        self.player.at = self.space.slide(self.body(), step.clamp_length_max(LONGEST_STEP));
        if self.player.at.y == before || wanted == afloat {
            self.player.velocity.y = 0.0;
        }
        self.run(pace.min(1.0));
        true
    }

    /// Shallower water is waded through, and someone who is leaping out is not drawn back.
    fn deep_water(&self) -> Option<Zone> {
        let player = &*self.player;
        let slack = match player.support {
            Support::Ladder { .. } => return None,
            Support::Air if player.velocity.y < 0.0 => return None,
            Support::Water if !self.space.is_standing(self.body()) => NEAR_SURFACE,
            _ => 0.0,
        };
        self.space.water_at(player.at - Vec2::Y * (self.tuning.swim.float_px.0 - slack)).copied()
    }
}
