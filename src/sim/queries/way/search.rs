//! The cheapest way from one square to every other, for a body that can rise and drift only so far
//! between one footing and the next.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{IVec2, Vec2};

use super::ARRIVED;
use super::ground::{Frame, Ground, Switch, square_of_feet};
use crate::base::geometry::{Bounds, grid, tile_at};
use crate::base::units::TILE;
use crate::content::room::{Exit, Way};

/// How many tiles across a body goes while it rises or falls by one.
const DRIFT_PER_TILE: f32 = 0.45;
/// In steps along the ground, which she likes best.
const IN_THE_AIR: u32 = 3;
const PUZZLE: u32 = 150;

/// Any of these squares will do, and the nearest to `at` is best.
#[derive(Clone, Copy)]
pub struct Aim {
    at: Vec2,
    area: Bounds,
}

impl Aim {
    pub fn near(feet: Vec2) -> Self {
        Self { at: feet - Vec2::Y, area: Bounds::standing(feet, Vec2::new(2.0, 2.0) * TILE) }
    }

    pub fn of_exit(exit: &Exit) -> Self {
        let height = match exit.way {
            Way::Door => TILE,
            Way::Edge { height, .. } => height,
        };
        Self { at: exit.at - Vec2::Y, area: Bounds::standing(exit.at, Vec2::new(TILE, height)) }
    }

    fn squares(self) -> impl Iterator<Item = IVec2> {
        grid(tile_at(self.area.min + 0.5), tile_at(self.area.max - 0.5) + 1)
    }
}

#[derive(Clone, Copy)]
struct Visit {
    tile: IVec2,
    /// How many more tiles the body can go up, and across.
    rise: f32,
    drift: f32,
    before: Option<usize>,
    is_by_puzzle: bool,
}

pub struct Search {
    frame: Frame,
    visits: Vec<Visit>,
    /// The cheapest visit to each square.
    first: Vec<Option<usize>>,
}

fn middle(tile: IVec2) -> Vec2 {
    (tile.as_vec2() + 0.5) * TILE
}

impl Search {
    pub fn on_foot(ground: &Ground, feet: Vec2) -> Self {
        Self::spread(ground, feet, false)
    }

    pub fn flying(ground: &Ground, feet: Vec2) -> Self {
        Self::spread(ground, feet, true)
    }

    fn spread(ground: &Ground, feet: Vec2, flies: bool) -> Self {
        let (frame, tile) = (ground.frame, ground.frame.nearest(square_of_feet(feet)));
        let start =
            Visit { tile, rise: 0.0, drift: ground.drift, before: None, is_by_puzzle: false };
        let (mut visits, mut first) = (vec![start], vec![None; frame.count()]);
        // A square is worth a dearer visit only if the body comes with more of its leap left.
        let mut most = vec![Vec2::NEG_ONE; frame.count()];
        let mut ahead = BinaryHeap::from([Reverse((0, 0))]);
        while let Some(Reverse((cost, number))) = ahead.pop() {
            let Visit { tile, rise, drift, .. } = visits[number];
            let (Some(index), Some(here)) = (frame.index(tile), ground.square(tile)) else {
                continue;
            };
            let left = match here.leap {
                _ if flies => Vec2::splat(2.0),
                Some(leap) => Vec2::new(ground.drift, leap + ground.extra_rise),
                None => Vec2::new(drift, rise),
            };
            if left.cmple(most[index]).all() {
                continue;
            }
            (most[index], first[index]) = (most[index].max(left), first[index].or(Some(number)));
            let mut go = |tile, left: Vec2, toll, is_by_puzzle| {
                ahead.push(Reverse((cost + toll, visits.len())));
                let (drift, rise, before) = (left.x, left.y, Some(number));
                visits.push(Visit { tile, rise, drift, before, is_by_puzzle });
            };
            for way in [IVec2::X, -IVec2::X, IVec2::Y, -IVec2::Y] {
                let Some(next) = ground.square(tile + way).filter(|next| !next.is_barred) else {
                    continue;
                };
                let (can_go, then) = match way.y {
                    0 => (left.x >= 0.0, left - Vec2::X),
                    1 => (!here.has_floor, Vec2::X * (left.x + DRIFT_PER_TILE).min(ground.drift)),
                    _ => (!next.has_floor && left.y >= 1.0, left - Vec2::new(DRIFT_PER_TILE, 1.0)),
                };
                if can_go && (next.leap.is_some() || then.x >= 0.0 || way.y != 0) {
                    let toll = next.toll + if next.leap.is_some() { 1 } else { IN_THE_AIR };
                    go(tile + way, then.max(Vec2::splat(-0.5)), toll, false);
                }
            }
            for [_, to] in ground.puzzles.iter().filter(|[from, _]| *from == tile && !flies) {
                go(*to, Vec2::X * ground.drift, PUZZLE, true);
            }
        }
        Self { frame, visits, first }
    }

    pub fn reaches(&self, aim: Aim) -> bool {
        self.arrival(aim).is_some()
    }

    /// The nearest place to a switch, of those from which it can be worked.
    pub fn place_to_work(&self, switch: &Switch, ground: &Ground) -> Option<Aim> {
        let aim = |at: Vec2| Aim { at, area: Bounds::sized(at - 1.0, Vec2::splat(2.0)) };
        if let Some(squares) = &switch.scouted_from {
            return squares
                .iter()
                .find(|tile| self.visit(**tile).is_some())
                .map(|tile| aim(middle(*tile)));
        }
        let around = Aim {
            at: switch.at,
            area: Bounds::sized(switch.at, Vec2::ZERO).grown(Vec2::splat(switch.reach)),
        };
        let mut near: Vec<Vec2> =
            around.squares().filter(|tile| self.visit(*tile).is_some()).map(middle).collect();
        near.retain(|at| at.distance(switch.at) <= switch.reach);
        near.sort_by_key(|at| at.distance(switch.at) as u32);
        near.into_iter().find(|at| ground.sees(*at, switch.at)).map(aim)
    }

    pub fn path_to(&self, aim: Aim) -> Option<Vec<Vec2>> {
        Some(self.visits_to(aim)?.iter().map(|visit| middle(visit.tile)).collect())
    }

    /// It stops where a puzzle begins. To a player who is there it shows where the puzzle ends.
    pub fn path_on(&self, ground: &Ground, aim: Aim) -> Option<Vec<Vec2>> {
        let visits = self.visits_to(aim)?;
        let plain = visits.iter().take_while(|visit| !visit.is_by_puzzle);
        let points: Vec<Vec2> = plain.map(|visit| middle(visit.tile)).collect();
        let has_arrived = points.len() as f32 * TILE <= ARRIVED + TILE;
        let beyond = visits.get(points.len()).filter(|_| has_arrived).and_then(|end| {
            let end = Aim::near(middle(end.tile) + Vec2::Y * TILE / 2.0);
            Self::flying(&ground.unshuttered(), points[0]).path_to(end)
        });
        beyond.or(Some(points))
    }

    fn visit(&self, tile: IVec2) -> Option<usize> {
        self.first[self.frame.index(tile)?]
    }

    fn arrival(&self, aim: Aim) -> Option<usize> {
        let reached = aim.squares().filter(|tile| self.visit(*tile).is_some());
        self.visit(reached.min_by_key(|tile| middle(*tile).distance(aim.at) as u32)?)
    }

    fn visits_to(&self, aim: Aim) -> Option<Vec<Visit>> {
        let back = |visit: &Visit| visit.before.map(|number| self.visits[number]);
        let last = self.visits[self.arrival(aim)?];
        let mut visits: Vec<Visit> = std::iter::successors(Some(last), back).collect();
        visits.reverse();
        Some(visits)
    }
}
