//! What is drawn of the terrain. Edges are found slab by slab: a slab is the upper or the lower
//! half of a tile, so a room has two rows of them to each row of tiles.

use glam::{IVec2, Vec2};

use super::View;
use crate::base::geometry::Bounds;
use crate::base::ids::MaterialId;
use crate::base::units::TILE;
use crate::content::Tile;

/// Top, right, bottom and left.
const SIDES: [IVec2; 4] = [IVec2::NEG_Y, IVec2::X, IVec2::Y, IVec2::NEG_X];

/// What stands at one tile.
pub(crate) enum Ground<'a> {
    Nothing,
    /// Plain rock, beyond the room's edge.
    Outside,
    Block(Block<'a>),
}

pub(crate) struct Block<'a> {
    pub tile: Tile,
    pub material: &'a MaterialId,
    /// The part of the tile that its material covers, in px.
    pub bounds: Bounds,
    /// Whether the material's top runs along the upper edge of that.
    pub is_topped: bool,
}

/// The upper and the lower slab of a tile.
pub(crate) fn slabs_of(tile: IVec2) -> [IVec2; 2] {
    [0, 1].map(|half| tile.with_y(2 * tile.y + half))
}

/// In px.
pub(crate) fn slab_bounds(slab: IVec2) -> Bounds {
    const SIZE: Vec2 = Vec2::new(TILE, TILE / 2.0);
    Bounds::sized(slab.as_vec2() * SIZE, SIZE)
}

impl View {
    pub(crate) fn ground(&self, place: IVec2) -> Ground<'_> {
        let (terrain, IVec2 { x, y }) = (&self.terrain, place);
        let tile = terrain.tile(x, y);
        match terrain.square(x, y).map(|square| &square.material) {
            None if tile == Tile::Solid || y >= terrain.rows => Ground::Outside,
            None | Some(None) => Ground::Nothing,
            Some(Some(material)) => {
                let whole = Bounds::sized(place.as_vec2() * TILE, Vec2::splat(TILE));
                let bounds = terrain.solid_box(x, y).unwrap_or(whole);
                Ground::Block(Block { tile, material, bounds, is_topped: terrain.is_topped(x, y) })
            }
        }
    }

    /// The open sides of a tile's solid part, as upright lines in px, each with the way it faces.
    /// They are lightened, which tells solid ground from a wall that is only scenery.
    pub(crate) fn rims(&self, tile: IVec2) -> impl Iterator<Item = (Bounds, i32)> {
        let sides = slabs_of(tile).into_iter().flat_map(|slab| [(slab, -1), (slab, 1)]);
        sides.filter(|(slab, way)| self.is_open(*slab, IVec2::X * *way)).map(|(slab, way)| {
            let Bounds { min, max } = slab_bounds(slab);
            let x = if way < 0 { min.x } else { max.x };
            (Bounds { min: min.with_x(x), max: max.with_x(x) }, way)
        })
    }

    /// The strips of air, a quarter of a tile deep, that lie against the sides and the underside of
    /// a tile's solid part. They are shaded, for the same reason.
    pub(crate) fn open_sides(&self, tile: IVec2) -> impl Iterator<Item = Bounds> {
        let sides = slabs_of(tile).into_iter().flat_map(|slab| SIDES.map(|way| (slab, way)));
        sides.filter(|(slab, way)| way.y >= 0 && self.is_open(*slab, *way)).map(|(slab, way)| {
            let (own, next) = (slab_bounds(slab), slab_bounds(slab + way));
            let reach = own.grown(Vec2::splat(TILE / 4.0));
            Bounds { min: next.min.max(reach.min), max: next.max.min(reach.max) }
        })
    }

    /// Which sides of a slab the wireframe draws: top, right, bottom and left.
    pub(crate) fn wires(&self, slab: IVec2) -> [bool; 4] {
        let own = self.tile(slab.x, slab.y.div_euclid(2));
        SIDES.map(|way| match own {
            Tile::Solid | Tile::LowerHalf | Tile::UpperHalf => self.is_open(slab, way),
            Tile::Platform => way.y < 0 && slab.y % 2 == 0,
            Tile::Ladder => way.x != 0,
            Tile::Air | Tile::Hazard => false,
        })
    }

    /// Whether a slab is solid and the next one that way is not.
    fn is_open(&self, slab: IVec2, way: IVec2) -> bool {
        let is_solid = |slab| self.terrain.is_solid_at(slab_bounds(slab).centre());
        is_solid(slab) && !is_solid(slab + way)
    }
}
