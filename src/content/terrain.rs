//! A room's grid of tiles, and the questions that bodies ask of it.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

use glam::{IVec2, Vec2};

use crate::base::geometry::{Bounds, grid, tile_at, tile_of};
use crate::base::ids::MaterialId;
use crate::base::named::named_enum;
use crate::base::units::TILE;

named_enum! {
    /// What a square of a room is to a body.
    #[non_exhaustive]
    pub enum Tile as "tile" {
        Air = "air",
        Solid = "solid",
        /// It bears weight from above only.
        Platform = "platform",
        Ladder = "ladder",
        Hazard = "hazard",
    }
}

named_enum! {
    /// What opens a solid tile.
    pub enum Gate as "gate" { Strike = "strike", Slam = "slam", Shade = "shade" }
}

/// Tiles, as `[column, row]`.
pub type TileSet = BTreeSet<[i32; 2]>;

/// Keeps a box that exactly touches a tile from counting as inside it.
const SKIN: f32 = 0.01;

#[derive(Clone, Debug)]
pub struct Square {
    pub tile: Tile,
    pub material: Option<MaterialId>,
    pub gate: Option<Gate>,
}

impl Square {
    pub const AIR: Self = Self { tile: Tile::Air, material: None, gate: None };
}

#[derive(Clone, Debug)]
pub struct Terrain {
    pub columns: i32,
    pub rows: i32,
    pub squares: Vec<Square>,
    pub roofed: bool,
}

impl Terrain {
    pub fn size(&self) -> Vec2 {
        Vec2::new(self.columns as f32, self.rows as f32) * TILE
    }

    pub fn last_tile(&self) -> IVec2 {
        IVec2::new(self.columns, self.rows) - 1
    }

    /// It with the cracked tiles of `broken` gone, and its Shade doors open if `in_shade`.
    pub fn opened(self: &Arc<Self>, broken: Option<&TileSet>, in_shade: bool) -> Arc<Self> {
        let mut opened = self.clone();
        for (index, (square, tile)) in self.squares.iter().zip(self.all_tiles()).enumerate() {
            let is_broken = || broken.is_some_and(|broken| broken.contains(&tile.to_array()));
            let open = match square.gate {
                Some(_) if is_broken() => Square::AIR,
                Some(Gate::Shade) if in_shade => Square { tile: Tile::Air, ..square.clone() },
                _ => continue,
            };
            Arc::make_mut(&mut opened).squares[index] = open;
        }
        opened
    }

    pub fn gate(&self, column: i32, row: i32) -> Option<Gate> {
        self.square(column, row)?.gate
    }

    pub fn gates_under(&self, bounds: Bounds) -> impl Iterator<Item = (IVec2, Gate)> {
        self.tiles_under(bounds).filter_map(|(x, y, _)| Some((IVec2::new(x, y), self.gate(x, y)?)))
    }

    /// Whether no solid tile lies between two points, other than those that `ignores`.
    pub fn is_clear(&self, from: Vec2, to: Vec2, ignores: impl Fn(IVec2) -> bool) -> bool {
        const STEP: f32 = 4.0;
        let steps = (from.distance(to) / STEP).ceil().max(1.0);
        (0..=steps as u32)
            .map(|step| tile_at(from.lerp(to, step as f32 / steps)))
            .all(|tile| self.tile(tile.x, tile.y) != Tile::Solid || ignores(tile))
    }

    /// The feet nearest to `at` at which something of this size fits.
    pub fn nearest_room_for(&self, at: Vec2, size: Vec2) -> Vec2 {
        let half = size.x / 2.0;
        let at = at.with_x(at.x.min(self.size().x - half).max(half));
        let fits = |feet: &Vec2| !self.blocks(Bounds::standing(*feet, size));
        if fits(&at) {
            return at;
        }
        let edges = [0, 1].map(|side| (tile_of(at.x) + side) as f32 * TILE);
        let sideways = [at.with_x(edges[0] + half), at.with_x(edges[1] - half)];
        let floors = self.all_tiles().map(|tile| (tile.as_vec2() + Vec2::X / 2.0) * TILE);
        let candidates = sideways.into_iter().chain(floors).filter(fits);
        candidates.min_by(|a, b| a.distance(at).total_cmp(&b.distance(at))).unwrap_or(at)
    }

    /// Row by row.
    pub fn all_tiles(&self) -> impl Iterator<Item = IVec2> {
        grid(IVec2::ZERO, IVec2::new(self.columns, self.rows))
    }

    /// Whether something at `feet` stands on footing, and not inside a wall.
    pub fn bears(&self, feet: Vec2) -> bool {
        let (column, row) = (tile_of(feet.x), tile_of(feet.y));
        self.holds(feet)
            && self.is_footing(column, row)
            && self.tile(column, row - 1) != Tile::Solid
    }

    /// Where something let go of at `from` comes to rest, unless it meets a hazard or the void.
    pub fn ground_below(&self, from: Vec2) -> Option<Vec2> {
        let column = tile_of(from.x);
        let row =
            (tile_of(from.y + TILE - SKIN)..self.rows).find(|row| self.is_footing(column, *row))?;
        let is_safe =
            matches!(self.tile(column, row - 1), Tile::Air | Tile::Ladder | Tile::Platform);
        is_safe.then_some(from.with_y(row as f32 * TILE))
    }

    pub fn square(&self, column: i32, row: i32) -> Option<&Square> {
        let inside = (0..self.columns).contains(&column) && (0..self.rows).contains(&row);
        inside.then(|| &self.squares[(row * self.columns + column) as usize])
    }

    /// The sides are walls, the top is open outdoors, and below is the void.
    pub fn tile(&self, column: i32, row: i32) -> Tile {
        match self.square(column, row) {
            Some(square) => square.tile,
            None if !(0..self.columns).contains(&column) => Tile::Solid,
            None if row < 0 && self.roofed => Tile::Solid,
            None => Tile::Air,
        }
    }

    /// Whether the top edge of a tile can be stood on.
    pub fn is_footing(&self, column: i32, row: i32) -> bool {
        match self.tile(column, row) {
            Tile::Solid | Tile::Platform => true,
            // A ladder bears weight at its top, and where it passes through a floor.
            Tile::Ladder => {
                let is_floor = |x: i32| match self.tile(x, row) {
                    Tile::Solid => self.tile(x, row - 1) != Tile::Solid,
                    tile => tile == Tile::Platform,
                };
                self.tile(column, row - 1) != Tile::Ladder
                    || is_floor(column - 1)
                    || is_floor(column + 1)
            }
            Tile::Air | Tile::Hazard => false,
        }
    }

    /// Whether a tile is drawn with its material's top.
    pub fn is_topped(&self, column: i32, row: i32) -> bool {
        match (self.tile(column, row), self.tile(column, row - 1)) {
            (Tile::Platform, _) => true,
            // Ground under a hazard has no lip: it is not somewhere to land.
            (_, Tile::Hazard) => false,
            (Tile::Ladder, _) => self.is_footing(column, row),
            (_, above) => above != Tile::Solid,
        }
    }

    pub fn tiles_under(&self, bounds: Bounds) -> impl Iterator<Item = (i32, i32, Tile)> {
        span(bounds.min.y, bounds.max.y).flat_map(move |row| {
            span(bounds.min.x, bounds.max.x)
                .map(move |column| (column, row, self.tile(column, row)))
        })
    }

    pub fn blocks(&self, bounds: Bounds) -> bool {
        self.tiles_under(bounds).any(|(.., tile)| tile == Tile::Solid)
    }

    /// Whether `position` lies between the side walls and not far above or below the room.
    pub fn holds(&self, position: Vec2) -> bool {
        const SLACK: f32 = 100.0 * TILE;
        let size = self.size();
        (0.0..=size.x).contains(&position.x) && (-SLACK..=size.y + SLACK).contains(&position.y)
    }
}

/// The tiles that a stretch of one axis covers.
pub fn span(from: f32, to: f32) -> RangeInclusive<i32> {
    tile_of(from + SKIN)..=tile_of(to - SKIN)
}
