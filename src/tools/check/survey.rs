//! A room's standing spots, and where manoeuvres lead from each.

use std::collections::BTreeSet;

use glam::{IVec2, Vec2, ivec2};
use serde::{Deserialize, Serialize};

use super::manoeuvres::{Manoeuvre, Occasion};
use super::targets::{self, Target};
use crate::base::geometry::{Bounds, grid, tile_of};
use crate::base::units::{TILE, Ticks};
use crate::content::room::Room;
use crate::content::terrain::{Gate, Terrain, TileSet};
use crate::content::{Content, Tile};
use crate::model::gear::Abilities;

/// Some of a room's barriers, a bit for each.
pub type Barriers = u64;

/// Tiles of one kind of gate that touch, and so open together.
pub struct Barrier {
    pub gate: Gate,
    pub tiles: Vec<IVec2>,
    pub bounds: Bounds,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Transition {
    pub end: End,
    pub needs: Abilities,
    pub is_daring: bool,
    /// It is what happens while, of the barriers `near`, exactly those of `open` are broken.
    pub near: Barriers,
    pub open: Barriers,
    pub breaks: Barriers,
    /// Indices of targets.
    pub touches: Vec<usize>,
    pub ticks: Ticks,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum End {
    Spot(usize),
    Exit(usize),
}

pub struct Survey<'a> {
    pub room: &'a Room,
    /// The tiles that can be stood on, in order of row and then column.
    pub spots: Vec<IVec2>,
    pub moves: Vec<Vec<Transition>>,
    pub barriers: Vec<Barrier>,
    pub targets: Vec<Target>,
    /// Where the room's start comes to rest, and each of its exits.
    pub start: Option<usize>,
    pub arrivals: Vec<Option<usize>>,
    pub tried: usize,
}

impl<'a> Survey<'a> {
    pub(super) fn unplayed(room: &'a Room, content: &Content) -> Self {
        let terrain = room.terrain();
        let is_clear = |tile: IVec2| match terrain.tile(tile.x, tile.y) {
            Tile::Solid => matches!(terrain.gate(tile.x, tile.y), Some(Gate::Strike | Gate::Slam)),
            tile => tile != Tile::Hazard && tile.solid_span().is_none(),
        };
        let is_spot =
            |tile: &IVec2| terrain.is_footing(tile.x, tile.y) && is_clear(tile - IVec2::Y);
        let mut survey = Self {
            room,
            spots: terrain.all_tiles().filter(is_spot).collect(),
            moves: Vec::new(),
            barriers: barriers(terrain),
            targets: targets::of(room, content),
            start: None,
            arrivals: Vec::new(),
            tried: 0,
        };
        let body = content.tuning.body.bounds(Vec2::ZERO, true).size();
        let rest = |at: Vec2| {
            let at = terrain.nearest_room_for(at, body);
            let sides = [0.0, -0.49, 0.49].map(|side| at + Vec2::X * side * body.x);
            sides.into_iter().find_map(|at| survey.spot(terrain.ground_below(at)?))
        };
        (survey.start, survey.arrivals) =
            (rest(room.start), room.exits.iter().map(|exit| rest(exit.at)).collect());
        survey
    }

    pub fn spot(&self, feet: Vec2) -> Option<usize> {
        self.spots
            .binary_search_by_key(&[tile_of(feet.y), tile_of(feet.x)], |tile| [tile.y, tile.x])
            .ok()
    }

    pub fn feet(&self, spot: usize) -> Vec2 {
        let tile = self.spots[spot];
        let level = self.room.terrain().footing_level(tile.x, tile.y).expect("a spot is footing");
        Vec2::new((tile.x as f32 + 0.5) * TILE, level)
    }

    /// The cracked barriers that a body would have met anywhere within `swept`.
    pub(super) fn cracked_within(&self, swept: Bounds) -> Barriers {
        self.barriers_where(|barrier| barrier.gate != Gate::Shade && barrier.bounds.overlaps(swept))
    }

    pub fn barriers_where(&self, holds: impl Fn(&Barrier) -> bool) -> Barriers {
        self.barriers
            .iter()
            .zip(0..)
            .map(|(barrier, bit)| Barriers::from(holds(barrier)) << bit)
            .sum()
    }

    pub fn broken_in(&self, broken: &TileSet) -> Barriers {
        self.barriers_where(|barrier| broken.contains(&barrier.tiles[0].to_array()))
    }

    pub fn tiles_of(&self, barriers: Barriers) -> impl Iterator<Item = &IVec2> {
        let chosen = self.barriers.iter().zip(0..).filter(move |(_, bit)| barriers >> bit & 1 == 1);
        chosen.flat_map(|(barrier, _)| &barrier.tiles)
    }
}

fn barriers(terrain: &Terrain) -> Vec<Barrier> {
    let (mut seen, mut all) = (BTreeSet::new(), Vec::new());
    for first in terrain.all_tiles() {
        let Some(gate) = terrain.gate(first.x, first.y) else { continue };
        let (mut tiles, mut unvisited) = (Vec::new(), vec![first]);
        while let Some(tile) = unvisited.pop() {
            if terrain.gate(tile.x, tile.y) == Some(gate) && seen.insert(tile.to_array()) {
                tiles.push(tile);
                unvisited.extend(IVec2::AXES.into_iter().flat_map(|way| [tile + way, tile - way]));
            }
        }
        let bounds = tiles
            .iter()
            .map(|tile| Bounds::sized(tile.as_vec2() * TILE, Vec2::splat(TILE)))
            .reduce(Bounds::joined);
        all.extend(bounds.map(|bounds| Barrier { gate, tiles, bounds }));
    }
    all
}

pub fn suits(manoeuvre: &Manoeuvre, survey: &Survey, spot: usize) -> bool {
    let (terrain, tile, feet) = (survey.room.terrain(), survey.spots[spot], survey.feet(spot));
    let is_by = |reach: f32, wanted: &dyn Fn(Gate) -> bool| {
        survey.barriers.iter().any(|barrier| {
            wanted(barrier.gate) && barrier.bounds.grown(Vec2::splat(reach * TILE)).contains(feet)
        })
    };
    let has_ladder_within = |columns: i32| {
        grid(tile - ivec2(columns, 4), tile + ivec2(columns + 1, 3))
            .any(|near| terrain.tile(near.x, near.y) == Tile::Ladder)
    };
    let ahead = tile + IVec2::X * manoeuvre.side.sign() as i32;
    let fits = match manoeuvre.occasion {
        Occasion::Anywhere => true,
        Occasion::Brink => {
            !terrain.is_footing(ahead.x, ahead.y) || terrain.gate(ahead.x, ahead.y).is_some()
        }
        Occasion::AtLadder => has_ladder_within(0),
        Occasion::ByLadder => has_ladder_within(5),
        Occasion::ByGate => is_by(3.0, &|_| true),
    };
    fits && (!manoeuvre.is_in_shade() || is_by(6.0, &|gate| gate == Gate::Shade))
}
