//! How an enemy's body moves. None of these ever ends inside a wall.

use glam::Vec2;

use super::enemy::{Activity, Enemy};
use crate::base::geometry::tile_of;
use crate::base::units::{TICK, TILE};
use crate::content::Tile;
use crate::physics::{Body, Meets, Space, carry};

/// Less than a tile, so that no speed carries a body through a wall.
const LONGEST_STEP: f32 = TILE / 2.0;

impl Enemy {
    pub fn body(&self) -> Body {
        let mask = if self.behaviour().flies() { Body::FLIER } else { Body::WALKER };
        Body { at: self.at, size: self.kind.size, mask }
    }

    pub fn is_grounded(&self, space: &Space) -> bool {
        space.is_standing(self.body())
    }

    pub(super) fn fits(&self, feet: Vec2, space: &Space) -> bool {
        space.fits(self.body(), feet)
    }

    /// Goes by its gait. Returns whether it went the whole way.
    pub(super) fn travel(&mut self, step: Vec2, space: &Space) -> bool {
        if self.behaviour().flies() { self.glide(step, space) } else { self.walk(step.x, space) }
    }

    /// Stops short of walls, edges and hazards.
    fn walk(&mut self, step: f32, space: &Space) -> bool {
        let (body, step) = (self.body(), step.clamp(-LONGEST_STEP, LONGEST_STEP));
        let Some(next) = space.sweep(body, Vec2::X * step).if_free() else { return false };
        let toes = next + Vec2::X * step.signum() * body.size.x / 2.0;
        let is_sound = space.has_footing_at(body.mask, toes)
            && space.firm().tile(tile_of(toes.x), tile_of(toes.y) - 1) != Tile::Hazard;
        let moves = is_sound || !self.is_grounded(space);
        self.at = if moves { next } else { self.at };
        moves
    }

    /// Slides along whatever it meets, and keeps out of the void.
    fn glide(&mut self, step: Vec2, space: &Space) -> bool {
        let (step, mut is_free) = (step.clamp_length_max(LONGEST_STEP), true);
        for part in [step.with_y(0.0), step.with_x(0.0)] {
            let next = space.sweep(self.body(), part).if_free();
            let next = next.filter(|next| next.y <= space.firm().size().y);
            (self.at, is_free) = (next.unwrap_or(self.at), is_free && next.is_some());
        }
        is_free
    }

    /// Even a flier can come down to rest.
    pub(super) fn fall(&mut self, gravity: f32, space: &Space) {
        self.falling += gravity * TICK;
        let body = Body { mask: Body::WALKER, ..self.body() };
        let sweep = space.sweep(body, Vec2::Y * (self.falling * TICK).min(LONGEST_STEP));
        self.at = sweep.at;
        if sweep.obstacle.is_some() {
            self.falling = 0.0;
        }
    }

    /// Its beat and its aim go with what it rides on, so that its warnings stay true. No wind moves
    /// a boss, nor anything that has taken aim.
    pub(super) fn be_carried(&mut self, space: &Space) {
        let mut body = self.body();
        if self.kind.is_boss() || self.attack().is_some() {
            body.mask -= Meets::Zones;
        }
        let carried = carry(space, body);
        let moved = carried.at - std::mem::replace(&mut self.at, carried.at);
        if carried.ride.is_some() {
            self.home += moved;
        }
        if carried.is_lifted {
            self.falling = 0.0;
        }
        if let Activity::WindingUp(plan) | Activity::Attacking(plan) = &mut self.activity {
            plan.shift(moved);
        }
    }
}
