//! A room's grid of tiles, and the questions that bodies ask of it.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

use glam::{IVec2, Vec2};
use toml::Spanned;

use crate::base::error::Result;
use crate::base::geometry::{Bounds, Pair, grid, tile_at, tile_of};
use crate::base::ids::MaterialId;
use crate::base::named::named_enum;
use crate::base::source::Source;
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
        /// Solid in the lower half of its square.
        LowerHalf = "lower-half",
        /// Solid in the upper half of its square.
        UpperHalf = "upper-half",
    }
}

named_enum! {
    /// What opens a solid tile.
    pub enum Gate as "gate" {
        Strike = "strike",
        Slam = "slam",
        Shade = "shade",
        Overlooked = "overlooked",
        /// A fairy hole, which only the scout fits.
        Fairy = "fairy",
    }
}

/// Tiles, as `[column, row]`.
pub type TileSet = BTreeSet<[i32; 2]>;

/// Keeps a box that exactly touches a tile from counting as inside it.
pub const SKIN: f32 = 0.01;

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
    pub roofed: bool,
    /// Row by row, and apart from the rest because bodies ask for them so often.
    tiles: Vec<Tile>,
    /// For each tile, an index into `squares`.
    symbols: Vec<u32>,
    squares: Vec<Square>,
}

impl Tile {
    /// How far below the top of its square its solid part begins and ends, in px.
    pub(crate) fn solid_span(self) -> Option<[f32; 2]> {
        match self {
            Self::Solid => Some([0.0, TILE]),
            Self::LowerHalf => Some([TILE / 2.0, TILE]),
            Self::UpperHalf => Some([0.0, TILE / 2.0]),
            Self::Air | Self::Platform | Self::Ladder | Self::Hazard => None,
        }
    }
}

impl Terrain {
    /// `symbols` has an index into `squares` for each tile, row by row.
    pub(super) fn new(columns: usize, symbols: Vec<u32>, squares: Vec<Square>) -> Self {
        let tiles = symbols.iter().map(|symbol| squares[*symbol as usize].tile).collect();
        let (columns, rows) = (columns as i32, (symbols.len() / columns) as i32);
        Self { columns, rows, roofed: false, tiles, symbols, squares }
    }

    /// A position that a room's file gives, in px, if it is on the map.
    pub(super) fn inside(&self, source: &Source, at: &Spanned<Pair>) -> Result<Vec2> {
        let position = at.get_ref().tiles_to_px();
        if position.cmpge(Vec2::ZERO).all() && position.cmple(self.size()).all() {
            return Ok(position);
        }
        let size = format!("{} x {}", self.columns, self.rows);
        Err(source.blame(at, format!("this is outside the map, which is {size} tiles")))
    }

    pub fn size(&self) -> Vec2 {
        Vec2::new(self.columns as f32, self.rows as f32) * TILE
    }

    pub fn last_tile(&self) -> IVec2 {
        IVec2::new(self.columns, self.rows) - 1
    }

    /// It with the cracked tiles of `broken` gone, and its Shade doors open if `in_shade`.
    pub fn opened(self: &Arc<Self>, broken: Option<&TileSet>, in_shade: bool) -> Arc<Self> {
        let mut opened = self.clone();
        let gates = broken.into_iter().flatten().filter(|[x, y]| self.gate(*x, *y).is_some());
        for index in gates.filter_map(|[x, y]| self.index(*x, *y)) {
            let terrain = Arc::make_mut(&mut opened);
            (terrain.tiles[index], terrain.symbols[index]) = (Tile::Air, self.squares.len() as u32);
            terrain.squares.resize(self.squares.len() + 1, Square::AIR);
        }
        if in_shade { opened.passing(Gate::Shade) } else { opened }
    }

    /// As it is to someone who passes every such gate.
    pub fn passing(self: &Arc<Self>, gate: Gate) -> Arc<Self> {
        let (mut opened, is_door) = (self.clone(), |square: &Square| square.gate == Some(gate));
        if self.squares.iter().any(is_door) {
            let Self { tiles, symbols, squares, .. } = Arc::make_mut(&mut opened);
            squares.iter_mut().filter(|each| is_door(each)).for_each(|door| door.tile = Tile::Air);
            *tiles = symbols.iter().map(|symbol| squares[*symbol as usize].tile).collect();
        }
        opened
    }

    pub fn gate(&self, column: i32, row: i32) -> Option<Gate> {
        self.square(column, row)?.gate
    }

    /// Whether only someone who lies flat fits on the floor of this tile.
    pub fn is_crawlway(&self, column: i32, row: i32) -> bool {
        self.tile(column, row) == Tile::UpperHalf
            && self.footing_level(column, row + 1) == Some((row + 1) as f32 * TILE)
    }

    pub fn gates_under(&self, bounds: Bounds) -> impl Iterator<Item = (IVec2, Gate)> {
        self.tiles_under(bounds).filter_map(|(x, y, _)| Some((IVec2::new(x, y), self.gate(x, y)?)))
    }

    /// Whether no solid tile lies between two points, other than those that `ignores`.
    pub fn is_clear(&self, from: Vec2, to: Vec2, ignores: impl Fn(IVec2) -> bool) -> bool {
        const STEP: f32 = 4.0;
        let steps = (from.distance(to) / STEP).ceil().max(1.0);
        (0..=steps as u32)
            .map(|step| from.lerp(to, step as f32 / steps))
            .all(|point| !self.is_solid_at(point) || ignores(tile_at(point)))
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
            && (self.tile(column, row - 1).solid_span().is_none()
                || self.is_crawlway(column, row - 1))
    }

    /// Where something let go of at `from` comes to rest, unless it meets a hazard or the void.
    pub fn ground_below(&self, from: Vec2) -> Option<Vec2> {
        let (column, first) = (tile_of(from.x), tile_of(from.y + TILE - SKIN));
        // The row before the first can still have a lower half below `from`.
        let (row, level) = (first - 1..self.rows).find_map(|row| {
            let level = self.footing_level(column, row)?;
            (row >= first || level >= from.y).then_some((row, level))
        })?;
        let is_safe =
            matches!(self.tile(column, row - 1), Tile::Air | Tile::Ladder | Tile::Platform)
                || self.is_crawlway(column, row - 1);
        is_safe.then_some(from.with_y(level))
    }

    #[inline]
    fn index(&self, column: i32, row: i32) -> Option<usize> {
        let is_inside = (column as u32) < self.columns as u32 && (row as u32) < self.rows as u32;
        is_inside.then(|| (row * self.columns + column) as usize)
    }

    pub fn square(&self, column: i32, row: i32) -> Option<&Square> {
        Some(&self.squares[self.symbols[self.index(column, row)?] as usize])
    }

    /// The sides are walls, the top is open outdoors, and below is the void.
    #[inline]
    pub fn tile(&self, column: i32, row: i32) -> Tile {
        match self.index(column, row) {
            Some(index) => self.tiles[index],
            None if !(0..self.columns).contains(&column) => Tile::Solid,
            None if row < 0 && self.roofed => Tile::Solid,
            None => Tile::Air,
        }
    }

    /// The part of a tile that stops bodies.
    #[inline]
    pub fn solid_box(&self, column: i32, row: i32) -> Option<Bounds> {
        let [top, bottom] = self.tile(column, row).solid_span()?;
        let corner = Vec2::new(column as f32, row as f32) * TILE;
        Some(Bounds { min: corner + Vec2::Y * top, max: corner + Vec2::new(TILE, bottom) })
    }

    pub fn is_solid_at(&self, point: Vec2) -> bool {
        self.solid_box(tile_of(point.x), tile_of(point.y))
            .is_some_and(|solid| solid.contains(point))
    }

    /// The height at which a tile can be stood on, in px.
    #[inline]
    pub fn footing_level(&self, column: i32, row: i32) -> Option<f32> {
        let sunk = self.tile(column, row).solid_span().map_or(0.0, |[top, _]| top);
        self.is_footing(column, row).then_some(row as f32 * TILE + sunk)
    }

    /// Whether the top of a tile can be stood on.
    #[inline]
    pub fn is_footing(&self, column: i32, row: i32) -> bool {
        match self.tile(column, row) {
            Tile::Solid | Tile::Platform | Tile::LowerHalf | Tile::UpperHalf => true,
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
            (Tile::Platform | Tile::LowerHalf, _) => true,
            // Ground under a hazard has no lip: it is not somewhere to land.
            (_, Tile::Hazard) => false,
            (Tile::Ladder, _) => self.is_footing(column, row),
            (_, above) => !matches!(above, Tile::Solid | Tile::LowerHalf),
        }
    }

    pub fn tiles_under(&self, bounds: Bounds) -> impl Iterator<Item = (i32, i32, Tile)> {
        span(bounds.min.y, bounds.max.y).flat_map(move |row| {
            span(bounds.min.x, bounds.max.x)
                .map(move |column| (column, row, self.tile(column, row)))
        })
    }

    /// The box round every solid that `bounds` is in.
    #[inline]
    pub fn obstacle(&self, bounds: Bounds) -> Option<Bounds> {
        let (inner, mut all) = (bounds.grown(-Vec2::splat(SKIN)), None::<Bounds>);
        let (first, last) = (tile_of(inner.min.x), tile_of(inner.max.x));
        for row in tile_of(inner.min.y)..tile_of(inner.max.y) + 1 {
            for column in first..last + 1 {
                let Some(solid) = self.solid_box(column, row) else { continue };
                if solid.min.y <= inner.max.y && inner.min.y < solid.max.y {
                    all = Some(all.map_or(solid, |others| others.joined(solid)));
                }
            }
        }
        all
    }

    pub fn blocks(&self, bounds: Bounds) -> bool {
        self.obstacle(bounds).is_some()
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
