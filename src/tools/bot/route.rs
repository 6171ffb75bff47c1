//! How far every standing spot in the city is from a place, by the checker's survey.

use std::cell::RefCell;
use std::sync::{Arc, LazyLock};

use glam::Vec2;

use super::distances::{Dislikes, Distances, When};
use crate::base::faults::Faults;
use crate::base::ids::EnemyId;
use crate::base::named::named_enum;
use crate::base::units::TILE;
use crate::content::Content;
use crate::content::machines::signals::SignalSet;
use crate::content::room::{Exit, Lock, Room};
use crate::content::rules::Test;
use crate::content::terrain::Gate;
use crate::model::gear::{Abilities, Ability};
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
    dislikes: Dislikes,
    /// They are worked out only as far as they are asked for.
    distances: RefCell<Distances>,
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
    fn cost_of(&self, made: &Transition, room: usize, tide: When) -> Option<Cost> {
        let survey = GRAPH.rooms[room];
        let broken = self.broken[room] ^ if tide == When::Turned { survey.tide } else { 0 };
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
        let (aim, survey) = (inputs.aim, GRAPH.rooms[inputs.aim.room]);
        let dislikes = Dislikes::new(inputs.preferences.leaning, view);
        let mut route = Self { inputs, dislikes, distances: RefCell::default() };
        let mut ends = Vec::new();
        for (spot, moves) in survey.moves.iter().enumerate() {
            let (node, feet, up) = ((aim.room, spot), survey.feet(spot), Vec2::Y * TILE / 2.0);
            let is_there = feet.distance(aim.at) <= aim.reach
                && survey.room.terrain().is_clear(feet - up, aim.at - up, |_| false);
            for tide in When::of_room(aim.room) {
                let meeting = moves.iter().filter(|made| route.is_met_by(made, aim.room));
                let costs = meeting.filter_map(|made| route.cost_at(made, node, tide));
                ends.extend(
                    costs.chain(is_there.then_some(0)).min().map(|cost| (cost, node, tide)),
                );
            }
        }
        route.distances = RefCell::new(Distances::from_ends(ends));
        route
    }

    /// Nothing if it cannot be made.
    pub fn cost_of(&self, made: &Transition, node: Node) -> Option<Cost> {
        self.cost_at(made, node, When::Now).filter(|_| made.how != How::Tide)
    }

    pub fn cost_at(&self, made: &Transition, node: Node, tide: When) -> Option<Cost> {
        Some(self.inputs.cost_of(made, node.0, tide)? + self.dislikes.at(node))
    }

    pub fn is_locked(&self, door: Node) -> bool {
        self.inputs.locked.contains(&door)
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

    pub fn cost_from(&self, node: Node) -> Option<Cost> {
        self.distances.borrow_mut().from(node, self).map(|(cost, _)| cost)
    }

    /// Whether the best thing to do there is to wait for the other tide.
    pub fn waits_at(&self, node: Node) -> bool {
        self.distances.borrow_mut().from(node, self).is_some_and(|(_, waits)| waits)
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
