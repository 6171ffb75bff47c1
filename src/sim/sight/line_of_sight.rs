//! Which tiles are in line of sight. Only solid tiles block it.

use glam::{IVec2, ivec2};

use crate::content::Tile;
use crate::content::terrain::Terrain;

/// How far into ground and walls sight is taken to go, so that a street is not a thin crust.
const SEEN_DEPTH: usize = 3;

#[derive(Clone, Debug, Default)]
pub struct Sight {
    eye: IVec2,
    range: i32,
    /// A square round the eye, row by row.
    seen: Vec<bool>,
}

impl Sight {
    pub fn from(eye: IVec2, range: i32, terrain: &Terrain) -> Self {
        let mut sight = Self { eye, range, seen: vec![false; ((2 * range + 1).pow(2)) as usize] };
        let mut open = vec![eye];
        for outward in [IVec2::X, IVec2::Y, -IVec2::X, -IVec2::Y] {
            sight.cast(outward, terrain, &mut open);
        }
        spread_into_walls(open, terrain, |tile| {
            sight.index(tile).is_some_and(|index| !std::mem::replace(&mut sight.seen[index], true))
        });
        sight
    }

    pub fn is_from(&self, eye: IVec2) -> bool {
        self.eye == eye && !self.seen.is_empty()
    }

    pub fn sees(&self, tile: IVec2) -> bool {
        self.index(tile).and_then(|index| self.seen.get(index)).is_some_and(|seen| *seen)
    }

    pub fn tiles(&self) -> impl Iterator<Item = IVec2> {
        let side = 2 * self.range + 1;
        let tile = move |index: i32| self.eye - self.range + ivec2(index % side, index / side);
        (0..).zip(&self.seen).filter(|(_, seen)| **seen).map(move |(index, _)| tile(index))
    }

    fn index(&self, tile: IVec2) -> Option<usize> {
        let own = tile - self.eye;
        let within = own.as_i64vec2().length_squared() <= i64::from(self.range * self.range);
        within.then(|| ((own.y + self.range) * (2 * self.range + 1) + own.x + self.range) as usize)
    }

    /// Shadowcasting over one quarter: each beam is the span of slopes that is still lit at a
    /// depth, and a wall splits it.
    fn cast(&self, outward: IVec2, terrain: &Terrain, open: &mut Vec<IVec2>) {
        let mut beams = vec![(1, -1.0_f32, 1.0_f32)];
        while let Some((depth, first_slope, last_slope)) = beams.pop() {
            let (first, last) = (first_slope * depth as f32, last_slope * depth as f32);
            let mut lit_from = None;
            for across in (first + 0.5).floor() as i32..=(last - 0.5).ceil() as i32 {
                let tile = self.eye + outward * depth + outward.perp() * across;
                let edge = (across as f32 - 0.5) / depth as f32;
                if terrain.tile(tile.x, tile.y) == Tile::Solid {
                    beams.extend(lit_from.take().map(|from| (depth + 1, from, edge)));
                } else {
                    lit_from.get_or_insert(edge.max(first_slope));
                    open.extend((first..=last).contains(&(across as f32)).then_some(tile));
                }
            }
            beams.extend(lit_from.map(|from| (depth + 1, from, last_slope)));
            beams.retain(|(depth, ..)| *depth <= self.range);
        }
    }
}

/// Marks `open` and the solid tiles that border it. `mark` says whether a tile was new.
pub fn spread_into_walls(
    mut open: Vec<IVec2>,
    terrain: &Terrain,
    mut mark: impl FnMut(IVec2) -> bool,
) {
    open.retain(|tile| mark(*tile));
    for _ in 0..SEEN_DEPTH {
        let beside = open
            .iter()
            .flat_map(|tile| IVec2::AXES.into_iter().flat_map(move |way| [tile + way, tile - way]));
        open = beside
            .filter(|tile| terrain.tile(tile.x, tile.y) == Tile::Solid && mark(*tile))
            .collect();
    }
}
