//! Where fairy holes and crawlways open to the air.

use glam::{IVec2, Vec2};

use crate::base::geometry::{Bounds, Facing};
use crate::base::units::TILE;
use crate::content::Tile;
use crate::content::terrain::{Gate, Terrain};

/// Each is the middle of its tile's bottom edge.
pub fn hole_mouths(terrain: &Terrain, within: Bounds) -> impl Iterator<Item = Vec2> {
    let is_open = |tile: IVec2| terrain.tile(tile.x, tile.y) != Tile::Solid;
    let holes = terrain.gates_under(within).filter(|(_, gate)| *gate == Gate::Fairy);
    let mouths = holes.filter(move |(tile, _)| {
        IVec2::AXES.into_iter().any(|way| is_open(tile + way) || is_open(tile - way))
    });
    mouths.map(|(tile, _)| feet_of(tile))
}

/// Each with the way that leads in.
pub fn crawlway_mouths(terrain: &Terrain, within: Bounds) -> impl Iterator<Item = (Vec2, Facing)> {
    let all = terrain.tiles_under(within).filter(|(x, y, _)| terrain.is_crawlway(*x, *y));
    all.flat_map(move |(x, y, _)| {
        let is_mouth =
            move |way: &Facing| terrain.tile(x - way.sign() as i32, y).solid_span().is_none();
        let ways = [Facing::Left, Facing::Right].into_iter().filter(is_mouth);
        ways.map(move |way| (feet_of(IVec2::new(x, y)), way))
    })
}

fn feet_of(tile: IVec2) -> Vec2 {
    (tile.as_vec2() + Vec2::new(0.5, 1.0)) * TILE
}
