//! What can be one way or the other in a room, and stays so: cracked doors, false walls, latched
//! signals, and warm and cold footing.

use std::collections::BTreeSet;

use glam::{IVec2, Vec2};

use crate::base::geometry::Bounds;
use crate::base::units::TILE;
use crate::content::machines::signals::{SignalSet, downstream};
use crate::content::machines::{MachineKind, Warmth};
use crate::content::room::Room;
use crate::content::terrain::{Gate, Terrain, TileSet};
use crate::content::tuning::Tuning;
use crate::sim::machines::Machinery;
use crate::sim::room::RoomState;

/// Some of a room's barriers, a bit for each.
pub type Barriers = u64;

pub struct Barrier {
    pub kind: BarrierKind,
    pub tiles: Vec<IVec2>,
    /// Where it makes a difference.
    pub areas: Vec<Bounds>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum BarrierKind {
    /// Tiles of one kind of gate that touch, and so open together.
    Gate(Gate),
    /// The index of a signal that latches, or that the story sets. It is open while that is on.
    Signal(usize),
    /// It is open while a ledge is there, or a block is not.
    Footing { machine: usize, warmth: Warmth, is_solid: bool },
}

pub struct RoomBarriers(pub Vec<Barrier>);

impl RoomBarriers {
    pub fn of(room: &Room) -> Self {
        let mut all = gates(room.terrain());
        for (index, signal) in room.signals.iter().enumerate() {
            let reached = downstream(index, &room.signals);
            let worked = room
                .machines
                .iter()
                .filter(|each| each.heeded().any(|wire| reached >> wire.signal & 1 == 1));
            let (kind, areas) =
                (BarrierKind::Signal(index), worked.map(|each| each.range).collect());
            all.extend((signal.is_latched || signal.when.is_some()).then_some(Barrier {
                kind,
                tiles: Vec::new(),
                areas,
            }));
        }
        for (machine, each) in room.machines.iter().enumerate() {
            if let MachineKind::Footing { warmth, is_solid } = each.kind {
                let area = if is_solid {
                    each.bounds
                } else {
                    Bounds { max: each.bounds.max.with_y(each.bounds.min.y), ..each.bounds }
                };
                let kind = BarrierKind::Footing { machine, warmth, is_solid };
                all.push(Barrier { kind, tiles: Vec::new(), areas: vec![area] });
            }
        }
        Self(all)
    }

    pub fn those(&self, holds: impl Fn(&Barrier) -> bool) -> Barriers {
        let bits = self.0.iter().zip(0..Barriers::BITS);
        bits.map(|(barrier, bit)| Barriers::from(holds(barrier)) << bit).sum()
    }

    /// Those whose state mattered to a body that went nowhere outside `swept`.
    pub fn met_within(&self, swept: Bounds) -> Barriers {
        self.those(|barrier| {
            barrier.kind != BarrierKind::Gate(Gate::Shade)
                && barrier.areas.iter().any(|area| area.overlaps(swept))
        })
    }

    pub fn footing(&self, is_meant: impl Fn(Warmth) -> bool) -> Barriers {
        self.those(|barrier| matches!(barrier.kind, BarrierKind::Footing { warmth, .. } if is_meant(warmth)))
    }

    pub fn signals(&self, is_meant: impl Fn(usize) -> bool) -> Barriers {
        self.those(|barrier| matches!(barrier.kind, BarrierKind::Signal(index) if is_meant(index)))
    }

    pub fn open_in(&self, broken: &TileSet, machinery: &Machinery) -> Barriers {
        self.those(|barrier| match barrier.kind {
            BarrierKind::Gate(_) => broken.contains(&barrier.tiles[0].to_array()),
            BarrierKind::Signal(index) => (machinery.held | machinery.latched) >> index & 1 == 1,
            BarrierKind::Footing { machine, is_solid, .. } => {
                (machinery.states[machine].count > 0) != is_solid
            }
        })
    }

    pub fn tiles_of(&self, open: Barriers) -> impl Iterator<Item = &IVec2> {
        self.with_state(open)
            .filter(|(_, is_open)| *is_open)
            .flat_map(|(barrier, _)| &barrier.tiles)
    }

    /// Makes the room as it is on entry, with exactly these open.
    pub fn arrange(&self, open: Barriers, room: &mut RoomState, tuning: &Tuning) {
        room.machinery = Machinery::new(&room.layout);
        for (barrier, is_open) in self.with_state(open) {
            match barrier.kind {
                BarrierKind::Gate(_) => {}
                BarrierKind::Signal(index) => {
                    room.machinery.held |= SignalSet::from(is_open) << index
                }
                BarrierKind::Footing { machine, is_solid, .. } => {
                    room.machinery.states[machine].count = (is_open != is_solid).into()
                }
            }
        }
        let broken: TileSet = self.tiles_of(open).map(IVec2::to_array).collect();
        if broken != room.broken {
            room.set_broken(broken, tuning);
        }
        room.settle_machines(tuning);
    }

    fn with_state(&self, open: Barriers) -> impl Iterator<Item = (&Barrier, bool)> {
        self.0
            .iter()
            .zip(0..Barriers::BITS)
            .map(move |(barrier, bit)| (barrier, open >> bit & 1 == 1))
    }
}

fn gates(terrain: &Terrain) -> Vec<Barrier> {
    let (mut seen, mut all) = (BTreeSet::new(), Vec::new());
    for first in terrain.all_tiles() {
        let gate = terrain.gate(first.x, first.y).filter(|gate| *gate != Gate::Fairy);
        let Some(gate) = gate else { continue };
        let (mut tiles, mut unvisited) = (Vec::new(), vec![first]);
        while let Some(tile) = unvisited.pop() {
            if terrain.gate(tile.x, tile.y) == Some(gate) && seen.insert(tile.to_array()) {
                tiles.push(tile);
                unvisited.extend(IVec2::AXES.into_iter().flat_map(|way| [tile + way, tile - way]));
            }
        }
        let squares =
            tiles.iter().map(|tile| Bounds::sized(tile.as_vec2() * TILE, Vec2::splat(TILE)));
        let bounds = squares.reduce(Bounds::joined);
        all.extend(bounds.map(|bounds| Barrier {
            kind: BarrierKind::Gate(gate),
            tiles,
            areas: vec![bounds],
        }));
    }
    all
}
