//! How an enemy's body moves. None of these ever ends inside a wall.

use glam::Vec2;

use super::Enemy;
use crate::base::geometry::{Bounds, tile_of};
use crate::base::units::{TICK, TILE};
use crate::content::Tile;
use crate::content::terrain::{Terrain, span};

/// Less than a tile, so that no speed carries a body through a wall.
const LONGEST_STEP: f32 = TILE / 2.0;

impl Enemy {
    pub(super) fn fits(&self, feet: Vec2, terrain: &Terrain) -> bool {
        !terrain.blocks(Bounds::standing(feet, self.size))
    }

    pub fn is_grounded(&self, terrain: &Terrain) -> bool {
        self.at.y % TILE == 0.0 && self.has_footing_in(tile_of(self.at.y), terrain)
    }

    /// Stops at walls, edges and hazards. Returns whether it moved.
    pub(super) fn walk(&mut self, step: f32, terrain: &Terrain) -> bool {
        let next = self.at + Vec2::X * step.clamp(-LONGEST_STEP, LONGEST_STEP);
        let (toes, row) = (tile_of(next.x + step.signum() * self.size.x / 2.0), tile_of(next.y));
        let is_sound = terrain.is_footing(toes, row) && terrain.tile(toes, row - 1) != Tile::Hazard;
        let moves = self.fits(next, terrain) && (is_sound || !self.is_grounded(terrain));
        self.at = if moves { next } else { self.at };
        moves
    }

    /// Slides along whatever it meets. Returns whether it went the whole way.
    pub(super) fn glide(&mut self, step: Vec2, terrain: &Terrain) -> bool {
        let step = step.clamp_length_max(LONGEST_STEP);
        let mut is_free = true;
        for part in [step.with_y(0.0), step.with_x(0.0)] {
            let fits = self.fits(self.at + part, terrain) && self.at.y + part.y <= terrain.size().y;
            self.at += if fits { part } else { Vec2::ZERO };
            is_free &= fits;
        }
        is_free
    }

    pub(super) fn fall(&mut self, gravity: f32, terrain: &Terrain) {
        self.falling += gravity * TICK;
        let next = self.at.y + (self.falling * TICK).min(LONGEST_STEP);
        let row = tile_of(next);
        let lands = self.at.y <= row as f32 * TILE && self.has_footing_in(row, terrain);
        if !lands && self.fits(self.at.with_y(next), terrain) {
            self.at.y = next;
        } else {
            (self.at.y, self.falling) = (row as f32 * TILE, 0.0);
        }
    }

    fn has_footing_in(&self, row: i32, terrain: &Terrain) -> bool {
        let bounds = self.bounds();
        span(bounds.min.x, bounds.max.x).any(|column| terrain.is_footing(column, row))
    }
}
