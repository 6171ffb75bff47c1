//! How far every standing spot in the city is from a place, by the checker's survey.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::{Arc, LazyLock};

use glam::Vec2;

use crate::base::faults::Faults;
use crate::base::ids::EnemyId;
use crate::base::named::named_enum;
use crate::base::units::TILE;
use crate::content::Content;
use crate::content::machines::signals::SignalSet;
use crate::content::room::{Exit, Lock, Room, Way};
use crate::content::rules::Test;
use crate::content::terrain::Gate;
use crate::model::gear::{Abilities, Ability};
use crate::sim::ghosts::proximity::proximity;
use crate::sim::machines::Machinery;
use crate::sim::player::body::Player;
use crate::sim::queries::conditions::meets;
use crate::sim::queries::reach::lock_on;
use crate::sim::room::RoomState;
use crate::sim::world::World;
use crate::tools::check::barriers::{BarrierKind, Barriers};
use crate::tools::check::graph::{Node, WorldGraph};
use crate::tools::check::manoeuvres::TRAVERSAL;
use crate::tools::check::survey::{How, Survey, Transition};
use crate::tools::check::surveying::CheckOptions;

/// In ticks.
pub type Cost = u32;

/// What stopping to look costs, on top of each manoeuvre.
pub const PAUSE: Cost = 14;
/// What a cracked door costs until it has been broken.
pub const BREAKING: Cost = 200;

pub static ROOMS: LazyLock<Vec<Arc<Room>>> = LazyLock::new(|| Content::shipped().every_room());
pub static SURVEYS: LazyLock<Vec<Survey<'static>>> = LazyLock::new(|| {
    // The test that runs `check` on the whole game shares this folder.
    let (files, cache) = (
        Content::shipped_files(),
        std::env::current_exe().unwrap().with_file_name("cache/surveys"),
    );
    crate::tools::check::surveying::survey_all(
        &ROOMS,
        Content::shipped(),
        &files,
        CheckOptions { cache: Some(&cache), progress: None },
        &mut Faults::default(),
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
    /// In place of a place, the index of a signal in the room that is to be latched.
    pub latch: Option<usize>,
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
    pub broken: Vec<Barriers>,
    /// Those that it counts on opening as it comes to them.
    openable: Vec<Barriers>,
    locked: Vec<Node>,
}

pub struct Route {
    pub inputs: RouteInputs,
    /// By room and spot.
    costs: Vec<Vec<Cost>>,
    /// What each move from there costs besides, for being on the wrong side of the path.
    dislikes: Vec<Vec<Cost>>,
}

/// The kind of enemy that must be tethered to open it.
pub fn keeper_of(lock: &Lock) -> Option<&EnemyId> {
    let mut tests = lock.opens_when.iter().flatten().flat_map(|each| &each.get_ref().0);
    tests.find_map(|(test, _)| if let Test::Tethered(kind) = test { Some(kind) } else { None })
}

/// As the room is, or as it will be when it is next entered.
fn open_in(survey: &Survey, view: &World) -> Barriers {
    let (room, profile, content) = (survey.room, &view.profile, Content::shipped());
    let mut machinery = view.room.machinery.clone();
    if room.id != *view.room.id() {
        let newest = profile
            .memories
            .get(&room.id)
            .map_or(room.authored_runs.last().map(|own| &own.run), |memory| memory.runs.last());
        machinery = Machinery::new(room);
        machinery.lay_footing_by(newest, room, &content.tuning);
    }
    let held = room.signals.iter().enumerate().map(|(index, signal)| {
        // It expects to be seen.
        let mut tests = signal.when.iter().flatten().flat_map(|each| &each.get_ref().0);
        let is_held = profile.records.signals.contains(&signal.id)
            || tests.any(|(test, _)| matches!(test, Test::Watched))
            || signal.when.as_ref().is_some_and(|when| meets(view, when, content));
        SignalSet::from(is_held) << index
    });
    machinery.held = held.sum();
    survey
        .barriers
        .open_in(profile.records.broken.get(&room.id).unwrap_or(&Default::default()), &machinery)
}

impl RouteInputs {
    /// A hopeful one also counts on every signal that can latch.
    pub fn of(aim: Aim, preferences: Preferences, is_hopeful: bool, view: &World) -> Self {
        let openable = |survey: &&Survey| {
            survey.barriers.those(|barrier| barrier.kind == BarrierKind::Gate(Gate::Strike))
                | survey
                    .barriers
                    .signals(|index| is_hopeful && survey.room.signals[index].is_latched)
        };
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
            broken: GRAPH.rooms.iter().map(|survey| open_in(survey, view)).collect(),
            openable: GRAPH.rooms.iter().map(openable).collect(),
            locked: locked.collect(),
        }
    }

    /// Nothing if it cannot be made.
    fn cost_of(&self, made: &Transition, room: usize) -> Option<Cost> {
        let (broken, survey) = (self.broken[room], GRAPH.rooms[room]);
        let to_break = made.open & !broken;
        let can = !made.is_daring
            && self.abilities.is_superset(made.needs)
            && made.near & broken & !made.open == 0
            && to_break & !self.openable[room] == 0
            && !matches!(made.how, How::Solution(index) if survey.room.solutions[index].takes_two_visits());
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
        let for_each_spot = |value: Cost| {
            GRAPH.rooms.iter().map(|survey| vec![value; survey.spots.len()]).collect()
        };
        let mut route =
            Self { inputs, costs: for_each_spot(Cost::MAX), dislikes: for_each_spot(0) };
        for (room, survey) in GRAPH.rooms.iter().enumerate() {
            let memory = view.profile.memories.get(&survey.room.id);
            let authored = survey.room.first_runs();
            let runs = memory.map_or(&authored, |memory| &memory.runs);
            for (spot, moves) in survey.moves.iter().enumerate() {
                let (node, feet) = ((room, spot), survey.feet(spot));
                let nearness =
                    || proximity(view.rules.proximity, feet, runs, survey.room, &content.tuning);
                let dislike = match route.inputs.preferences.leaning {
                    Leaning::Keep => 1.0 - nearness(),
                    Leaning::Leave if !runs.is_empty() => nearness(),
                    Leaning::Leave | Leaning::Ignore => 0.0,
                };
                route.dislikes[room][spot] = (dislike * 100.0) as Cost;
                for made in moves {
                    let Some(cost) = route.cost_of(made, node) else { continue };
                    if let Some((to, at)) = GRAPH.node_at(room, made.end) {
                        leading_to[to][at].push((node, cost));
                    }
                    if route.is_met_by(made, room) {
                        ahead.push(Reverse((cost, node)));
                    }
                }
                for (exit, door) in survey.room.exits.iter().enumerate() {
                    let is_open = door.way == Way::Door
                        && door.at.distance(feet) <= content.tuning.reach.door.px()
                        && !route.inputs.locked.contains(&(room, exit));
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
        let costs = &mut route.costs;
        while let Some(Reverse((cost, (room, spot)))) = ahead.pop() {
            if cost < costs[room][spot] {
                costs[room][spot] = cost;
                let earlier = leading_to[room][spot].iter();
                ahead.extend(earlier.map(|(from, more)| Reverse((cost + more, *from))));
            }
        }
        route
    }

    /// Nothing if it cannot be made.
    pub fn cost_of(&self, made: &Transition, (room, spot): Node) -> Option<Cost> {
        Some(self.inputs.cost_of(made, room)? + self.dislikes[room][spot])
    }

    /// From the end of a move to the aim.
    pub fn cost_after(&self, made: &Transition, room: usize) -> Option<Cost> {
        if self.is_met_by(made, room) {
            Some(0)
        } else {
            self.cost_from(GRAPH.node_at(room, made.end)?)
        }
    }

    /// Whether the aim is to open one of these.
    pub fn latches(&self, opened: Barriers, room: usize) -> bool {
        let aim = self.inputs.aim;
        room == aim.room
            && aim.latch.is_some()
            && opened & GRAPH.rooms[room].barriers.signals(|index| Some(index) == aim.latch) != 0
    }

    fn is_met_by(&self, made: &Transition, room: usize) -> bool {
        let (aim, targets) = (self.inputs.aim, &GRAPH.rooms[room].targets);
        room == aim.room
            && (made.touches.iter().any(|each| targets[*each].at == aim.at)
                || self.latches(made.breaks, room))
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
