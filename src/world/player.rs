//! The player's body. `movement` moves it.

use glam::Vec2;
use serde::Serialize;

use crate::base::geometry::{Bounds, Facing, tile_of};
use crate::base::named::{Named, named_enum};
use crate::base::units::{Speed, TILE, Ticks, Tiles};
use crate::content::terrain::{Terrain, span};
use crate::content::tuning::{Body, Speeds};
use crate::input::action::Buffer;

named_enum! {
    /// How the player moves, from fastest to most careful.
    #[non_exhaustive]
    pub enum Stance as "stance" {
        Sprint = "sprint",
        Walk = "walk",
        Careful = "careful",
        Crouch = "crouch",
    }
}

impl Stance {
    pub(crate) fn speed(self, speeds: &Speeds) -> Speed {
        match self {
            Self::Sprint => speeds.sprint,
            Self::Walk => speeds.walk,
            Self::Careful => speeds.careful,
            Self::Crouch => speeds.crouch,
        }
    }

    pub(crate) fn stepped_up(self) -> Self {
        Self::ALL[self.index().saturating_sub(1)]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Support {
    Ground,
    Air,
    Ladder { column: i32 },
}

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
        body: &Body,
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

    pub fn move_to(&mut self, at: Vec2, terrain: &Terrain, body: &Body) {
        *self = Self::placed(at, self.facing, self.chosen_stance, terrain, body);
    }

    pub fn stance(&self) -> Stance {
        if self.low { Stance::Crouch } else { self.chosen_stance }
    }

    pub fn bounds(&self, body: &Body) -> Bounds {
        body.bounds(self.at, self.low)
    }

    pub fn columns(&self, body: &Body) -> std::ops::RangeInclusive<i32> {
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

impl Body {
    pub fn half_width(&self) -> f32 {
        self.width_px.0 as f32 / 2.0
    }

    pub fn bounds(&self, feet: Vec2, low: bool) -> Bounds {
        let height = if low { self.crouched_px.0 } else { self.height_px.0 };
        Bounds::standing(feet, Vec2::new(self.width_px.0 as f32, height as f32))
    }
}
