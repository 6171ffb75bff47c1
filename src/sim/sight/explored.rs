//! The tiles of one room that have ever been seen.

use glam::{IVec2, ivec2};

use super::line_of_sight::spread_into_walls;
use crate::content::Tile;
use crate::content::terrain::Terrain;

/// It does not depend on the room's size, so it outlives a change to the map.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Explored {
    pub rows: Vec<Vec<bool>>,
}

impl Explored {
    pub fn contains(&self, tile: IVec2) -> bool {
        self.rows
            .get(tile.y as usize)
            .and_then(|row| row.get(tile.x as usize))
            .is_some_and(|seen| *seen)
    }

    pub fn add(&mut self, tiles: impl Iterator<Item = IVec2>, terrain: &Terrain) {
        for tile in tiles.filter(|tile| terrain.square(tile.x, tile.y).is_some()) {
            self.insert(tile);
        }
    }

    /// Whatever has only sky above it, so that outdoors a jump never lands in the unknown.
    pub fn add_open_air(&mut self, terrain: &Terrain) {
        let under_sky = |x: i32| {
            (0..terrain.rows)
                .map(move |y| ivec2(x, y))
                .take_while(|at| terrain.tile(at.x, at.y) != Tile::Solid)
        };
        let open = (0..terrain.columns).filter(|_| !terrain.roofed).flat_map(under_sky).collect();
        self.add_with_walls(open, terrain);
    }

    /// Whatever is a few steps from `eye` through open air, so that a hop over a crate does not
    /// land in the unknown either.
    pub fn add_nearby(&mut self, eye: IVec2, steps: u32, terrain: &Terrain) {
        let (mut open, mut frontier) = (vec![eye], 0);
        for _ in 0..steps {
            for index in std::mem::replace(&mut frontier, open.len())..frontier {
                for next in [IVec2::X, -IVec2::X, IVec2::Y, -IVec2::Y].map(|way| open[index] + way)
                {
                    if terrain.tile(next.x, next.y) != Tile::Solid && !open.contains(&next) {
                        open.push(next);
                    }
                }
            }
        }
        self.add_with_walls(open, terrain);
    }

    fn add_with_walls(&mut self, open: Vec<IVec2>, terrain: &Terrain) {
        // Marked apart first: what is already explored must not stop the spread.
        let mut fresh = Self::default();
        spread_into_walls(open, terrain, |tile| {
            let is_new = terrain.square(tile.x, tile.y).is_some() && fresh.insert(tile);
            if is_new {
                self.insert(tile);
            }
            is_new
        });
    }

    fn insert(&mut self, tile: IVec2) -> bool {
        let (x, y) = (tile.x as usize, tile.y as usize);
        self.rows.resize(self.rows.len().max(y + 1), Vec::new());
        let row = &mut self.rows[y];
        row.resize(row.len().max(x + 1), false);
        !std::mem::replace(&mut row[x], true)
    }
}
