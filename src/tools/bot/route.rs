//! How far every standing spot in the city is from a place, by the checker's survey.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::sync::LazyLock;

use glam::Vec2;

use crate::base::ids::{EnemyId, RoomId};
use crate::base::named::named_enum;
use crate::base::units::TILE;
use crate::combat::kit::Gear;
use crate::content::Content;
use crate::content::files::ContentFiles;
use crate::content::room::{Lock, Way};
use crate::content::rules::Test;
use crate::content::terrain::Gate;
use crate::tools::check::graph::{Node, WorldGraph};
use crate::tools::check::manoeuvres::{Abilities, MOVERS};
use crate::tools::check::survey::{self, Barriers, Survey, Transition};
use crate::world::World;

/// In ticks.
pub type Cost = u32;

/// What stopping to look costs, on top of each manoeuvre.
pub const PAUSE: Cost = 14;
/// What a cracked door costs until it has been broken.
pub const BREAKING: Cost = 200;

static SURVEYS: LazyLock<BTreeMap<RoomId, Survey<'static>>> =
    LazyLock::new(|| survey::all(Content::shipped(), &ContentFiles::open(None).unwrap()).unwrap());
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
        let owned = MOVERS.into_iter().filter(|gear| view.kit.owns(*gear));
        let locked = GRAPH.rooms.iter().enumerate().flat_map(|(room, survey)| {
            let exits = survey.room.exits.iter().enumerate();
            let is_locked = |exit| {
                let lock = view.lock_on(&survey.room.id, exit, Content::shipped());
                lock.is_some_and(|lock| keeper_of(lock).is_none() || !view.kit.owns(Gear::Tether))
            };
            exits.filter(move |(_, exit)| is_locked(exit)).map(move |(exit, _)| (room, exit))
        });
        Self {
            aim,
            preferences,
            abilities: owned.fold(Abilities::default(), Abilities::with),
            broken: GRAPH.rooms.iter().map(|survey| survey.broken_in(view)).collect(),
            locked: locked.collect(),
        }
    }

    /// Nothing if it cannot be made.
    fn cost_of(&self, made: &Transition, room: usize) -> Option<Cost> {
        let doors = GRAPH.rooms[room].barriers_where(|barrier| barrier.gate == Gate::Strike);
        let (broken, in_light) = (self.broken[room], Abilities::default().with(Gear::LightStep));
        let to_break = made.open & !broken;
        let can = !made.is_daring
            && self.abilities.has_all(made.needs)
            && made.near & broken & !made.open == 0
            && to_break & !doors == 0;
        let shows_light = self.preferences.keeps_to_shade && made.needs.has_all(in_light);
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
            let memory = view.memories.get(&survey.room.id);
            let runs = memory.map_or(&survey.room.authored_runs, |memory| &memory.runs);
            for (spot, moves) in survey.moves.iter().enumerate() {
                let (node, feet) = ((room, spot), survey.feet(spot));
                let proximity = || {
                    crate::ghosts::proximity::proximity(
                        view.proximity_rule,
                        feet,
                        runs,
                        survey.room,
                        &content.tuning,
                    )
                };
                let dislike = match inputs.preferences.leaning {
                    Leaning::Keep => 1.0 - proximity(),
                    Leaning::Leave if !runs.is_empty() => proximity(),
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

    /// By the door that the player of `world` stands at, if it is open.
    pub fn cost_through_door(&self, world: &World) -> Option<Cost> {
        let (content, room) = (Content::shipped(), GRAPH.room(&world.room));
        let door = world.door_in_reach(content)?;
        let exit = GRAPH.rooms[room].room.exits.iter().position(|each| each.id == door.id)?;
        let beyond =
            GRAPH.beyond(room, exit).filter(|_| !self.inputs.locked.contains(&(room, exit)));
        Some(self.cost_from(beyond?)? + PAUSE)
    }
}
