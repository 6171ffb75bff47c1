//! How far every standing spot in the city is from a place, by the checker's survey.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::{Arc, LazyLock};

use glam::Vec2;

use crate::base::ids::EnemyId;
use crate::base::named::named_enum;
use crate::base::units::TILE;
use crate::content::Content;
use crate::content::files::ContentFiles;
use crate::content::room::{Exit, Lock, Room, Way};
use crate::content::rules::Test;
use crate::content::terrain::Gate;
use crate::model::gear::{Abilities, Ability};
use crate::sim::ghosts::proximity::proximity;
use crate::sim::player::body::Player;
use crate::sim::queries::reach::lock_on;
use crate::sim::room::RoomState;
use crate::sim::world::World;
use crate::tools::check::graph::{Node, WorldGraph};
use crate::tools::check::manoeuvres::TRAVERSAL;
use crate::tools::check::survey::{Barriers, Survey, Transition};
use crate::tools::check::surveying::CheckOptions;

/// In ticks.
pub type Cost = u32;

/// What stopping to look costs, on top of each manoeuvre.
pub const PAUSE: Cost = 14;
/// What a cracked door costs until it has been broken.
pub const BREAKING: Cost = 200;

pub static ROOMS: LazyLock<Vec<Arc<Room>>> = LazyLock::new(|| Content::shipped().every_room());
static SURVEYS: LazyLock<Vec<Survey<'static>>> = LazyLock::new(|| {
    let files = ContentFiles::open(None).unwrap();
    crate::tools::check::surveying::survey_all(
        &ROOMS,
        Content::shipped(),
        &files,
        CheckOptions::default(),
    )
    .unwrap()
});
pub static GRAPH: LazyLock<WorldGraph<'static>> = LazyLock::new(|| WorldGraph::of(&SURVEYS));

/// Somewhere to get within `reach` px of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aim {
    pub room: usize,
    pub at: Vec2,
    pub reach: f32,
}

named_enum! {
    /// What it does about the ghosts' path.
    pub enum Leaning as "way to take the path" { Keep = "keep", Leave = "leave", Ignore = "ignore" }
}

/// How it would sooner go.
#[derive(Clone, Copy, PartialEq)]
pub struct Preferences {
    pub keeps_to_shade: bool,
    pub leaning: Leaning,
}

/// All that a route depends on, to tell when it must be worked out again.
#[derive(PartialEq)]
pub struct RouteInputs {
    aim: Aim,
    preferences: Preferences,
    pub abilities: Abilities,
    broken: Vec<Barriers>,
    locked: Vec<Node>,
}

pub struct Route {
    pub inputs: RouteInputs,
    /// By room and spot.
    costs: Vec<Vec<Cost>>,
}

/// The kind of enemy that must be tethered to open it.
pub fn keeper_of(lock: &Lock) -> Option<&EnemyId> {
    let mut tests = lock.opens_when.iter().flatten().flat_map(|each| &each.get_ref().0);
    tests.find_map(|(test, _)| if let Test::Tethered(kind) = test { Some(kind) } else { None })
}

impl RouteInputs {
    pub fn of(aim: Aim, preferences: Preferences, view: &World) -> Self {
        let locked = GRAPH.rooms.iter().enumerate().flat_map(|(room, survey)| {
            let exits = survey.room.exits.iter().enumerate();
            let is_locked = |exit| {
                let lock = lock_on(view, &survey.room.id, exit, Content::shipped());
                lock.is_some_and(|lock| {
                    keeper_of(lock).is_none() || !view.profile.kit.can(Ability::Tether)
                })
            };
            exits.filter(move |(_, exit)| is_locked(exit)).map(move |(exit, _)| (room, exit))
        });
        Self {
            aim,
            preferences,
            abilities: view.profile.kit.abilities & TRAVERSAL,
            broken: GRAPH
                .rooms
                .iter()
                .map(|survey| {
                    view.profile
                        .records
                        .broken
                        .get(&survey.room.id)
                        .map_or(0, |tiles| survey.broken_in(tiles))
                })
                .collect(),
            locked: locked.collect(),
        }
    }

    /// Nothing if it cannot be made.
    fn cost_of(&self, made: &Transition, room: usize) -> Option<Cost> {
        let doors = GRAPH.rooms[room].barriers_where(|barrier| barrier.gate == Gate::Strike);
        let broken = self.broken[room];
        let to_break = made.open & !broken;
        let can = !made.is_daring
            && self.abilities.is_superset(made.needs)
            && made.near & broken & !made.open == 0
            && to_break & !doors == 0;
        let shows_light =
            self.preferences.keeps_to_shade && made.needs.contains(Ability::LightStep);
        can.then(|| {
            made.ticks + PAUSE + BREAKING * to_break.count_ones() + 600 * Cost::from(shows_light)
        })
    }
}

impl Route {
    pub fn new(inputs: RouteInputs, view: &World) -> Self {
        let (content, aim) = (Content::shipped(), inputs.aim);
        let mut leading_to: Vec<Vec<Vec<(Node, Cost)>>> =
            GRAPH.rooms.iter().map(|survey| vec![Vec::new(); survey.spots.len()]).collect();
        let mut ahead = BinaryHeap::new();
        for (room, survey) in GRAPH.rooms.iter().enumerate() {
            let memory = view.profile.memories.get(&survey.room.id);
            let runs = memory.map_or(&survey.room.authored_runs, |memory| &memory.runs);
            for (spot, moves) in survey.moves.iter().enumerate() {
                let (node, feet) = ((room, spot), survey.feet(spot));
                let nearness =
                    || proximity(view.rules.proximity, feet, runs, survey.room, &content.tuning);
                let dislike = match inputs.preferences.leaning {
                    Leaning::Keep => 1.0 - nearness(),
                    Leaning::Leave if !runs.is_empty() => nearness(),
                    Leaning::Leave | Leaning::Ignore => 0.0,
                };
                for made in moves {
                    let Some(cost) = inputs.cost_of(made, room) else { continue };
                    let cost = cost + (dislike * 100.0) as Cost;
                    if let Some((to, at)) = GRAPH.node_at(room, made.end) {
                        leading_to[to][at].push((node, cost));
                    }
                    if room == aim.room
                        && made.touches.iter().any(|each| survey.targets[*each].at == aim.at)
                    {
                        ahead.push(Reverse((cost, node)));
                    }
                }
                for (exit, door) in survey.room.exits.iter().enumerate() {
                    let is_open = door.way == Way::Door
                        && door.at.distance(feet) <= content.tuning.reach.door.px()
                        && !inputs.locked.contains(&(room, exit));
                    if let Some((to, at)) = GRAPH.beyond(room, exit).filter(|_| is_open) {
                        leading_to[to][at].push((node, 2 * PAUSE));
                    }
                }
                let is_in_sight = || {
                    let up = Vec2::Y * TILE / 2.0;
                    survey.room.terrain().is_clear(feet - up, aim.at - up, |_| false)
                };
                if room == aim.room && feet.distance(aim.at) <= aim.reach && is_in_sight() {
                    ahead.push(Reverse((0, node)));
                }
            }
        }
        let mut costs: Vec<Vec<Cost>> =
            GRAPH.rooms.iter().map(|survey| vec![Cost::MAX; survey.spots.len()]).collect();
        while let Some(Reverse((cost, (room, spot)))) = ahead.pop() {
            if cost < costs[room][spot] {
                costs[room][spot] = cost;
                let earlier = leading_to[room][spot].iter();
                ahead.extend(earlier.map(|(from, more)| Reverse((cost + more, *from))));
            }
        }
        Self { inputs, costs }
    }

    pub fn cost_from(&self, (room, spot): Node) -> Option<Cost> {
        Some(self.costs[room][spot]).filter(|cost| *cost != Cost::MAX)
    }

    /// By the door that the player stands at, if it is open.
    pub fn cost_through_door(&self, player: &Player, here: &RoomState) -> Option<Cost> {
        let (door, room) = (door_at(player, here)?, GRAPH.room(here.id()));
        let exit = here.layout.exits.iter().position(|each| each.id == door.id)?;
        let beyond =
            GRAPH.beyond(room, exit).filter(|_| !self.inputs.locked.contains(&(room, exit)));
        Some(self.cost_from(beyond?)? + PAUSE)
    }
}

pub fn door_at<'a>(player: &Player, room: &'a RoomState) -> Option<&'a Exit> {
    room.layout
        .door_within(Content::shipped().tuning.reach.door, player.at)
        .filter(|_| player.is_grounded())
}
