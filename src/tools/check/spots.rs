//! The places in a room at which a player can be at rest.

use std::collections::BTreeMap;

use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};

use crate::base::geometry::{Bounds, tile_at};
use crate::base::units::{TILE, Ticks};
use crate::content::Tile;
use crate::content::machines::{Machine, MachineKind};
use crate::content::room::Room;
use crate::content::terrain::{Gate, span};
use crate::content::tuning::Tuning;

/// Machines whose laps have no shorter common multiple are sampled over the longest alone.
const LONGEST_LAP: Ticks = 1440;

#[derive(Clone, Copy)]
pub struct Spot {
    pub tile: IVec2,
    pub feet: Vec2,
    /// If it is on a mover, when the mover is there.
    pub ride: Option<Phase>,
}

/// A moment in a machine's lap.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Phase {
    pub machine: usize,
    pub lap: Ticks,
    pub tick: Ticks,
}

/// Those that keep still, in order of row and then column, and then each mover's in turn.
pub fn spots_of(room: &Room, tuning: &Tuning) -> Vec<Spot> {
    let terrain = room.terrain();
    let is_clear = |tile: IVec2| match terrain.tile(tile.x, tile.y) {
        Tile::Solid => terrain
            .gate(tile.x, tile.y)
            .is_some_and(|gate| !matches!(gate, Gate::Shade | Gate::Fairy)),
        _ if terrain.is_crawlway(tile.x, tile.y) => true,
        tile => tile != Tile::Hazard && tile.solid_span().is_none(),
    };
    let on_terrain =
        terrain.all_tiles().filter(|tile| is_clear(tile - IVec2::Y)).filter_map(|tile| {
            Some(Vec2::new((tile.x as f32 + 0.5) * TILE, terrain.footing_level(tile.x, tile.y)?))
        });
    let on_machines = room.machines.iter().flat_map(|machine| still_tops(machine, tuning));
    let on_machines = on_machines.filter(|feet| !terrain.blocks(tuning.body.bounds(*feet, true)));
    let mut still = BTreeMap::new();
    for feet in on_terrain.chain(on_machines) {
        let tile = tile_at(feet);
        still.entry([tile.y, tile.x]).or_insert(Spot { tile, feet, ride: None });
    }
    let rides = room.machines.iter().enumerate().flat_map(|(index, machine)| {
        let phases = phases_of(index, room, 30, 24);
        phases.filter_map(move |phase| {
            let MachineKind::Mover(mover) = &machine.kind else { return None };
            let feet = mover.top_at(phase.tick);
            Some(Spot { tile: tile_at(feet), feet, ride: Some(phase) })
        })
    });
    still.into_values().chain(rides).collect()
}

/// Moments that are about `apart` ticks apart, through the time that it takes a machine and its
/// neighbours to come round together. There are none for one that does not go by the clock.
pub fn phases_of(
    machine: usize,
    room: &Room,
    apart: Ticks,
    most: Ticks,
) -> impl Iterator<Item = Phase> + use<> {
    let own = &room.machines[machine];
    let around = own.range.grown(Vec2::splat(6.0 * TILE));
    let laps =
        room.machines.iter().filter(|other| other.range.overlaps(around)).filter_map(Machine::lap);
    let lap = own.lap().map_or(0, |own| {
        laps.fold(own, |lap, other| {
            let mut multiples =
                (1..).map(|times| lap * times).take_while(|each| *each <= LONGEST_LAP);
            multiples.find(|each| each % other == 0).unwrap_or(lap)
        })
    });
    let count = (lap / apart).clamp(4, most).min(lap);
    (0..count).map(move |n| Phase {
        machine,
        lap,
        tick: (u64::from(lap) * u64::from(n) / u64::from(count)) as Ticks,
    })
}

/// Boxes that cover wherever it can be, more closely than its range does.
pub fn places_of(machine: &Machine) -> Vec<Bounds> {
    const PARTS: u64 = 32;
    let MachineKind::Mover(mover) = &machine.kind else { return vec![machine.range] };
    let size = machine.bounds.size();
    let deck_at = |tick| Bounds::sized(mover.top_at(tick) - Vec2::X * size.x / 2.0, size);
    let start_of = |part| (u64::from(mover.lap) * part / PARTS) as Ticks;
    let covered = |part| (start_of(part)..=start_of(part + 1)).map(deck_at).reduce(Bounds::joined);
    (0..PARTS).filter_map(covered).collect()
}

/// Where feet can be on a machine that is at rest, in any of its states.
fn still_tops(machine: &Machine, tuning: &Tuning) -> Vec<Vec2> {
    let bounds = machine.bounds;
    let shifts = match &machine.kind {
        MachineKind::Mover(mover) if mover.follows => {
            vec![Vec2::ZERO, mover.top_at(mover.lap) - mover.top_at(0)]
        }
        MachineKind::Water { drains, .. } => {
            let levels = [0.0, *drains].map(|sunk| sunk + tuning.swim.float_px.0);
            levels
                .into_iter()
                .filter(|depth| *depth < bounds.size().y)
                .map(|depth| Vec2::Y * depth)
                .collect()
        }
        MachineKind::Shutter
        | MachineKind::Crumble
        | MachineKind::Conveyor { .. }
        | MachineKind::Footing { .. } => {
            vec![Vec2::ZERO]
        }
        _ => Vec::new(),
    };
    let along = |top: Bounds| {
        span(top.min.x, top.max.x).map(move |column| top.min.with_x((column as f32 + 0.5) * TILE))
    };
    shifts.into_iter().flat_map(|shift| along(bounds.moved(shift))).collect()
}
