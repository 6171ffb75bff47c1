//! A room's standing spots, and where manoeuvres and solutions lead from each.

use glam::{IVec2, Vec2, ivec2};
use serde::{Deserialize, Serialize};

use super::barriers::{BarrierKind, Barriers, RoomBarriers};
use super::flights;
use super::manoeuvres::{Manoeuvre, Occasion};
use super::spots::{Phase, Spot, spots_of};
use super::targets::{self, Target};
use crate::base::geometry::{grid, tile_of};
use crate::base::units::{TILE, Ticks};
use crate::content::machines::MachineKind;
use crate::content::machines::signals::downstream;
use crate::content::room::Room;
use crate::content::terrain::Gate;
use crate::content::tuning::Tuning;
use crate::content::{Content, Tile};
use crate::model::character::Stance;
use crate::model::gear::Abilities;
use crate::physics::Body;
use crate::sim::machines::travel_of;
use crate::sim::player::body::Player;
use crate::sim::room::RoomState;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Transition {
    pub end: End,
    pub needs: Abilities,
    pub is_daring: bool,
    /// It is what happens while, of the barriers `near`, exactly those of `open` are open.
    pub near: Barriers,
    pub open: Barriers,
    pub breaks: Barriers,
    /// Indices of targets.
    pub touches: Vec<usize>,
    /// With the usual wait for its moment.
    pub ticks: Ticks,
    pub how: How,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum End {
    Spot(usize),
    Exit(usize),
}

/// By their indices.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum How {
    /// With the moment that it was begun at, if that mattered. The room's errands are numbered
    /// after the fixed set.
    Manoeuvre(usize, Option<Phase>),
    /// Waiting for the other tide.
    Tide,
    Solution(usize),
}

impl Transition {
    /// Whether it can be made while exactly these are open, apart from those that can be `either` way.
    pub fn suits(&self, open: Barriers, either: Barriers) -> bool {
        (self.near & open ^ self.open) & !either == 0
    }
}

pub struct Survey<'a> {
    pub room: &'a Room,
    pub spots: Vec<Spot>,
    /// How many of them keep still.
    still: usize,
    pub moves: Vec<Vec<Transition>>,
    pub barriers: RoomBarriers,
    /// The barrier that is open at high water, if the room is tidal.
    pub tide: Barriers,
    pub errands: Vec<Manoeuvre>,
    pub targets: Vec<Target>,
    /// For each spot, the indices of the targets that are had by standing there.
    pub in_reach: Vec<Vec<usize>>,
    /// Where the room's start comes to rest, and each of its exits.
    pub start: Option<usize>,
    pub arrivals: Vec<Option<usize>>,
    pub tried: usize,
}

impl<'a> Survey<'a> {
    pub(super) fn unplayed(room: &'a Room, content: &Content) -> Self {
        let (terrain, spots) = (room.terrain(), spots_of(room, &content.tuning));
        let targets = targets::of(room, content);
        let in_reach = |spot: &Spot| {
            (0..targets.len())
                .filter(|index| targets[*index].is_had_from(spot.feet, room, &content.tuning))
                .collect()
        };
        let barriers = RoomBarriers::of(room);
        let mut survey = Self {
            tide: barriers.signals(|index| room.signals[index].is_tide),
            errands: flights::all(room, &targets, content),
            in_reach: spots.iter().map(in_reach).collect(),
            room,
            still: spots.partition_point(|spot| spot.ride.is_none()),
            spots,
            moves: Vec::new(),
            barriers,
            targets,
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

    /// The one that keeps still there.
    pub fn spot(&self, feet: Vec2) -> Option<usize> {
        let key = [tile_of(feet.y), tile_of(feet.x)];
        self.spots[..self.still].binary_search_by_key(&key, |spot| [spot.tile.y, spot.tile.x]).ok()
    }

    pub fn feet(&self, spot: usize) -> Vec2 {
        self.spots[spot].feet
    }

    /// The spot that bears the player, who may have only a toe on it. On a mover it is the next
    /// that the mover comes to.
    pub fn spot_under(
        &self,
        player: &Player,
        room: &RoomState,
        content: &Content,
    ) -> Option<usize> {
        let half = content.tuning.body.half_width() - 0.1;
        let mut feet = [0.0, -half, half].into_iter().map(|side| player.at + Vec2::X * side);
        if let Some(spot) = feet
            .clone()
            .filter(|feet| room.space.firm().bears(*feet))
            .find_map(|feet| self.spot(feet))
        {
            return Some(spot);
        }
        let deck = room.space.surface_under(player.body(Body::WALKER, &content.tuning.body));
        if player.is_swimming() {
            return feet.find_map(|feet| self.spot(feet));
        }
        let (deck, machine) = deck.and_then(|deck| Some((deck.bounds, deck.machine?)))?;
        if self.room.machines[machine].lap().is_none() {
            // From the very edge, the spot under the feet may be on a neighbour that is not there.
            let on_deck = |feet: &Vec2| (deck.min.x..deck.max.x).contains(&feet.x);
            return feet.filter(on_deck).find_map(|feet| self.spot(feet));
        }
        let clock = room.machinery.states[machine].count;
        let rides =
            (self.still..self.spots.len()).filter_map(|spot| Some((spot, self.spots[spot].ride?)));
        let own = rides.filter(|(_, phase)| phase.machine == machine);
        own.min_by_key(|(_, phase)| (phase.tick + phase.lap - clock % phase.lap) % phase.lap)
            .map(|(spot, _)| spot)
    }

    /// Whether anything that the tide moves can come to someone who stands there.
    pub fn feels_tide(&self, spot: usize, tuning: &Tuning) -> bool {
        let body = tuning.body.bounds(self.feet(spot), false).grown(Vec2::splat(2.0));
        self.tide != 0 && self.barriers.met_within(body) & self.tide != 0
    }

    /// How long the slowest thing that the tide moves takes.
    pub fn turn_of_tide(&self, tuning: &Tuning) -> Ticks {
        let tidal = downstream(0, &self.room.signals);
        let moved = self
            .room
            .machines
            .iter()
            .filter(|each| each.heeded().any(|wire| tidal >> wire.signal & 1 == 1));
        moved.filter_map(|each| travel_of(each, &tuning.machines)).max().unwrap_or(0) + 30
    }

    pub fn suits(&self, manoeuvre: &Manoeuvre, spot: usize, tuning: &Tuning) -> bool {
        let (terrain, Spot { tile, feet, ride }) = (self.room.terrain(), self.spots[spot]);
        let is_by_gate = |reach: f32, wanted: &dyn Fn(Gate) -> bool| {
            self.barriers.0.iter().any(|barrier| {
                matches!(barrier.kind, BarrierKind::Gate(gate) if wanted(gate))
                    && barrier.areas[0].grown(Vec2::splat(reach * TILE)).contains(feet)
            })
        };
        let is_by = |reach: f32, wanted: fn(&MachineKind) -> bool| {
            let mut all = self.room.machines.iter();
            all.any(|each| {
                wanted(&each.kind) && each.range.grown(Vec2::splat(reach * TILE)).contains(feet)
            })
        };
        let has_ladder_within = |columns: i32| {
            grid(tile - ivec2(columns, 4), tile + ivec2(columns + 1, 3))
                .any(|near| terrain.tile(near.x, near.y) == Tile::Ladder)
        };
        let ahead = tile + IVec2::X * manoeuvre.side.sign() as i32;
        let is_afloat =
            || !terrain.bears(feet) && is_by(0.0, |kind| matches!(kind, MachineKind::Water { .. }));
        let fits = match manoeuvre.occasion {
            Occasion::Anywhere => true,
            Occasion::Brink if terrain.bears(feet) => {
                !terrain.is_footing(ahead.x, ahead.y) || terrain.gate(ahead.x, ahead.y).is_some()
            }
            Occasion::Brink => {
                let next = self.spot(feet + Vec2::X * manoeuvre.side.sign() * TILE);
                ride.is_some() || (next.is_none() && !is_afloat())
            }
            Occasion::AtLadder => has_ladder_within(0),
            Occasion::ByLadder => has_ladder_within(5),
            Occasion::ByGate => is_by_gate(3.0, &|gate| gate != Gate::Overlooked),
            Occasion::OnMover => ride.is_some(),
            Occasion::Afloat => is_afloat(),
            Occasion::BySwitch => is_by(3.0, |kind| {
                matches!(kind, MachineKind::Lever | MachineKind::Bell | MachineKind::Treadle)
            }),
            Occasion::InShotOfSwitch => {
                is_by(14.0, |kind| matches!(kind, MachineKind::Lever | MachineKind::Bell))
            }
            Occasion::ByWind => {
                is_by(3.0, |kind| matches!(kind, MachineKind::Wind { push, .. } if push.y < 0.0))
            }
            Occasion::BySpring => is_by(5.0, |kind| matches!(kind, MachineKind::Spring { .. })),
            Occasion::ByLamp => {
                is_by(6.0, |kind| matches!(kind, MachineKind::Lamp | MachineKind::Bell))
            }
            Occasion::ByRing => is_by(9.0, |kind| matches!(kind, MachineKind::Ring(_))),
            Occasion::ByCrawlway => {
                [tile, ahead].iter().any(|at| terrain.is_crawlway(at.x, at.y - 1))
            }
            Occasion::TurnOfTide => ride.is_none() && self.feels_tide(spot, tuning),
            Occasion::Errand(errand) => {
                let lies = manoeuvre.stance == Stance::Prone;
                let leash = if lies { tuning.fairy.prone_leash } else { tuning.fairy.leash };
                return ride.is_none() && errand.to.distance(feet) <= leash.px() + TILE;
            }
        };
        fits && (!manoeuvre.is_in_shade() || is_by_gate(6.0, &|gate| gate == Gate::Shade))
    }
}
