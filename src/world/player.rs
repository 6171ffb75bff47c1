//! The player's body. `movement` moves it.

use glam::Vec2;
use serde::Serialize;

use crate::base::geometry::{Bounds, Facing, tile_of};
use crate::base::units::{TILE, Ticks, Tiles};
use crate::content::terrain::{Terrain, span};
use crate::content::tuning::BodySize;
use crate::model::action::Buffer;
use crate::model::character::{Posture, Stance, Support};

#[derive(Clone, Debug, Serialize)]
pub struct Player {
    /// The middle of the feet.
    pub at: Vec2,
    /// In px a second.
    pub velocity: Vec2,
    pub facing: Facing,
    pub chosen_stance: Stance,
    /// Crouched, by choice or because the ceiling is low.
    pub low: bool,
    pub support: Support,
    pub coyote: Ticks,
    pub buffer: Buffer,
    /// Where a hazard sends the player back to, and where a saved game resumes.
    pub safe_ground: Vec2,
}

impl Player {
    /// A player at rest at `at`, or as near to it as a body fits.
    pub fn placed(
        at: Vec2,
        facing: Facing,
        stance: Stance,
        terrain: &Terrain,
        body: &BodySize,
    ) -> Self {
        let mut player = Self {
            at,
            velocity: Vec2::ZERO,
            facing,
            chosen_stance: stance,
            low: true,
            support: Support::Air,
            coyote: 0,
            buffer: Buffer::default(),
            safe_ground: at,
        };
        // A save may put the player where the map has since grown a wall.
        player.at = terrain.nearest_room_for(at, body.bounds(Vec2::ZERO, true).size());
        player.safe_ground = player.at;
        player.low = stance == Stance::Crouch || terrain.blocks(body.bounds(player.at, false));
        let row = tile_of(player.at.y);
        if player.at.y == row as f32 * TILE
            && player.columns(body).any(|x| terrain.is_footing(x, row))
        {
            player.support = Support::Ground;
        }
        player
    }

    pub fn move_to(&mut self, at: Vec2, terrain: &Terrain, body: &BodySize) {
        *self = Self::placed(at, self.facing, self.chosen_stance, terrain, body);
    }

    pub fn posture(&self) -> Posture {
        Posture { support: self.support, facing: self.facing }
    }

    pub fn stance(&self) -> Stance {
        if self.low { Stance::Crouch } else { self.chosen_stance }
    }

    pub fn bounds(&self, body: &BodySize) -> Bounds {
        body.bounds(self.at, self.low)
    }

    pub fn columns(&self, body: &BodySize) -> std::ops::RangeInclusive<i32> {
        let bounds = self.bounds(body);
        span(bounds.min.x, bounds.max.x)
    }

    pub fn is_grounded(&self) -> bool {
        self.support == Support::Ground
    }

    pub fn is_within(&self, reach: Tiles, of: Vec2) -> bool {
        of.distance(self.at) <= reach.px()
    }

    pub fn let_go_of_ladder(&mut self) {
        if self.is_climbing() {
            self.support = Support::Air;
        }
    }

    pub fn is_climbing(&self) -> bool {
        matches!(self.support, Support::Ladder { .. })
    }
}
