//! What the rest of the city needs to know of a room that is not in use.

use std::collections::BTreeMap;

use glam::{IVec2, Vec2};

use super::room::{Beacon, Exit, Placement, Room};
use super::story::{Topic, TopicKind};
use super::terrain::{Tile, TileSet};
use crate::base::geometry::grid;
use crate::base::ids::{ExitId, RegionId, RoomId, TopicId};

#[derive(Debug)]
pub struct Outline {
    pub id: RoomId,
    pub name: String,
    pub region: Option<RegionId>,
    pub chart_at: Option<IVec2>,
    /// In tiles.
    pub size: IVec2,
    pub lanterns: Vec<Vec2>,
    pub exits: Vec<Exit>,
    pub beacons: Vec<Beacon>,
    /// The facts of its beacons.
    pub topics: Vec<(TopicId, Topic)>,
    pub things: Vec<Placement>,
    /// The map, row by row: a tile, whether it is a gate, and how many there are of it.
    stretches: Vec<(Tile, bool, u32)>,
}

impl Outline {
    pub(super) fn of(room: &Room) -> Self {
        let (terrain, mut stretches) = (room.terrain(), Vec::new());
        for at in terrain.all_tiles() {
            let own = (terrain.tile(at.x, at.y), terrain.gate(at.x, at.y).is_some());
            match stretches.last_mut() {
                Some((tile, is_gate, count)) if (*tile, *is_gate) == own => *count += 1,
                _ => stretches.push((own.0, own.1, 1)),
            }
        }
        Self {
            id: room.id.clone(),
            name: room.name.clone(),
            region: room.region.clone(),
            chart_at: room.chart_at,
            size: IVec2::new(terrain.columns, terrain.rows),

            lanterns: room.lanterns.clone(),
            exits: room.exits.clone(),
            beacons: room.beacons.clone(),
            topics: room.beacons.iter().filter_map(topic_of).collect(),
            things: room.things.clone(),
            stretches,
        }
    }

    pub fn exit(&self, id: &ExitId) -> Option<&Exit> {
        self.exits.iter().find(|exit| exit.id == *id)
    }

    /// Row by row, with the gates of `broken` gone.
    pub fn tiles(&self, broken: Option<&TileSet>) -> impl Iterator<Item = (IVec2, Tile)> {
        let stretches = self.stretches.iter();
        let tiles = stretches.flat_map(|each| std::iter::repeat_n(each, each.2 as usize));
        grid(IVec2::ZERO, self.size).zip(tiles).map(move |(at, (tile, is_gate, _))| {
            let is_gone = *is_gate && broken.is_some_and(|all| all.contains(&at.to_array()));
            (at, if is_gone { Tile::Air } else { *tile })
        })
    }
}

fn topic_of(beacon: &Beacon) -> Option<(TopicId, Topic)> {
    let (name, about) = (beacon.name.clone(), beacon.fact.clone()?);
    let topic =
        Topic { kind: TopicKind::Fact, name, about, links: Vec::new(), musings: BTreeMap::new() };
    Some(((&beacon.id).into(), topic))
}
