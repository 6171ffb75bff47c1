//! How low the body is: upright, crouched under a low ceiling, or flat.

use glam::Vec2;

use super::movement::Movement;
use crate::base::units::TILE;
use crate::model::action::Action;
use crate::model::character::Stance;
use crate::physics::Body;
use crate::sim::events::Event;

/// In px.
const LOOK_AHEAD: f32 = 6.0;

impl Movement<'_> {
    /// Low gaps bend the player by themselves, and nobody straightens into a ceiling.
    pub(super) fn duck(&mut self) {
        let (steering, size) = (self.actions.axis(Action::Left, Action::Right), &self.tuning.body);
        let (at, is_grounded) = (self.player.at, self.player.is_grounded());
        let ahead = at + Vec2::X * steering * LOOK_AHEAD;
        let calls_for = |lower: Vec2, than: Vec2| {
            self.is_cramped(at, than)
                || (is_grounded && self.is_cramped(ahead, than) && !self.is_cramped(ahead, lower))
        };
        let is_low = calls_for(size.size(true), size.size(false));
        let can_lie = self.can_lie || self.player.is_flat;
        let is_in_gap = can_lie && calls_for(size.lying(), size.size(true)) && {
            self.player.is_flat || !self.is_cramped(at, size.size(true))
        };
        // Someone who has lain down just short of cover crawls the rest of the way.
        let is_covered = [0.0, steering * TILE]
            .into_iter()
            .any(|ahead| self.space.is_covered(at + Vec2::new(ahead, -1.0)));
        let player = &mut *self.player;
        let is_still = is_grounded && steering == 0.0 && player.velocity.x == 0.0;
        let stays_down = is_covered || steering == 0.0 || self.actions.holds(Action::Down);
        player.is_ducking &= is_grounded && stays_down;
        if self.can_lie && is_still && !player.is_flat && player.buffer.take(Action::Down) {
            player.is_ducking = true;
            self.events.push(Event::LayDown);
        }
        let is_chosen = player.chosen_stance == Stance::Prone && (is_grounded || player.is_flat);
        player.is_flat = is_chosen || player.is_ducking || is_in_gap;
        player.low = player.is_flat || player.chosen_stance == Stance::Crouch || is_low;
    }

    /// A swimmer lies flat only while a crawlway holds them so.
    pub(super) fn straighten(&mut self) {
        let is_held = self.is_cramped(self.player.at, self.tuning.body.size(true));
        (self.player.is_flat, self.player.is_ducking) = (self.player.is_flat && is_held, false);
    }

    /// Someone who has ducked into cover stops at its edge, as a careful walker does at a drop,
    /// unless they hold Down to crawl on.
    pub(super) fn would_break_cover(&self, next: Vec2) -> bool {
        let is_covered = |at: Vec2| self.space.is_covered(at - Vec2::Y);
        let is_wary = self.player.is_ducking && !self.actions.holds(Action::Down);
        is_wary && is_covered(self.player.at) && !is_covered(next)
    }

    fn is_cramped(&self, at: Vec2, size: Vec2) -> bool {
        !self.space.fits(Body { size, ..self.body() }, at)
    }
}
