//! The search behind a route. It spreads back from the aim, at both tides, and stops as soon as it
//! has come to the place that is asked about.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::sync::LazyLock;

use super::route::{Cost, GRAPH, Leaning, PAUSE, Route};
use crate::content::Content;
use crate::content::machines::MachineKind;
use crate::content::room::Way;
use crate::model::options::ProximityRule;
use crate::model::run::Run;
use crate::sim::ghosts::proximity::proximity;
use crate::sim::world::World;
use crate::tools::check::graph::Node;
use crate::tools::check::survey::{How, Transition};

/// For Wait, and for a swimmer, who must let the tide turn by itself.
const WAITING: Cost = 400;
const TREADING_WATER: Cost = 6000;

/// Which tide it is, beside the one that the route was planned at.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum When {
    Now,
    Turned,
}

impl When {
    pub fn of_room(room: usize) -> impl Iterator<Item = Self> {
        [Self::Now, Self::Turned].into_iter().take(1 + usize::from(GRAPH.rooms[room].tide != 0))
    }
}

#[derive(Clone, Copy)]
enum Step {
    Move(&'static Transition),
    /// By the index of its exit.
    Door(usize),
    /// Waiting for the tide, where it moves nothing.
    Stay,
}

/// The steps that end at one spot, each with where it begins.
type Arrivals = Vec<(Node, Step)>;

/// For each spot of each room, every step that ends there.
static LEADING_TO: LazyLock<Vec<Vec<Arrivals>>> = LazyLock::new(|| {
    let tuning = &Content::shipped().tuning;
    let mut all: Vec<_> = GRAPH.rooms.iter().map(|own| vec![Vec::new(); own.spots.len()]).collect();
    for (room, survey) in GRAPH.rooms.iter().enumerate() {
        for (spot, moves) in survey.moves.iter().enumerate() {
            let moves = moves.iter().filter(|made| !made.is_daring);
            let moves = moves.map(|made| (GRAPH.node_at(room, made.end), Step::Move(made)));
            let doors = survey.room.exits.iter().enumerate().filter(|(_, door)| {
                door.way == Way::Door
                    && door.at.distance(survey.feet(spot)) <= tuning.reach.door.px()
            });
            let doors = doors.map(|(exit, _)| (GRAPH.beyond(room, exit), Step::Door(exit)));
            let can_stay = survey.tide != 0
                && survey.room.terrain().bears(survey.feet(spot))
                && !survey.feels_tide(spot, tuning);
            let stay = can_stay.then_some((Some((room, spot)), Step::Stay));
            for (end, step) in moves.chain(doors).chain(stay) {
                end.into_iter().for_each(|(to, at)| all[to][at].push(((room, spot), step)));
            }
        }
    }
    all
});

#[derive(Default)]
pub struct Distances {
    /// By room, and then by spot at each tide in turn: the cost, and whether it begins with waiting.
    settled: Vec<Vec<Option<(Cost, bool)>>>,
    ahead: BinaryHeap<Reverse<(Cost, bool, Node, When)>>,
}

impl Distances {
    pub fn from_ends(ends: Vec<(Cost, Node, When)>) -> Self {
        Self {
            settled: GRAPH.rooms.iter().map(|own| vec![None; 2 * own.spots.len()]).collect(),
            ahead: ends
                .into_iter()
                .map(|(cost, node, tide)| Reverse((cost, false, node, tide)))
                .collect(),
        }
    }

    pub fn from(&mut self, node: Node, route: &Route) -> Option<(Cost, bool)> {
        while self.entry(node, When::Now).is_none() {
            let Reverse((cost, waits, next, tide)) = self.ahead.pop()?;
            if self.entry(next, tide).is_none() {
                *self.entry(next, tide) = Some((cost, waits));
                self.spread_from(next, tide, cost, route);
            }
        }
        *self.entry(node, When::Now)
    }

    fn entry(&mut self, (room, spot): Node, tide: When) -> &mut Option<(Cost, bool)> {
        &mut self.settled[room][2 * spot + tide as usize]
    }

    fn spread_from(&mut self, (room, spot): Node, tide: When, cost: Cost, route: &Route) {
        for (from, step) in &LEADING_TO[room][spot] {
            let waits = matches!(step, Step::Stay | Step::Move(Transition { how: How::Tide, .. }));
            // A room with no tide forgets which it is.
            let is_kept = |before: &When| {
                let is_carried = GRAPH.rooms[room].tide != 0;
                !is_carried || (*before == tide) != waits
            };
            for before in When::of_room(from.0).filter(is_kept) {
                let own = match step {
                    _ if self.entry(*from, before).is_some() => None,
                    Step::Move(made) => route.cost_at(made, *from, before),
                    Step::Door(exit) => (!route.is_locked((from.0, *exit))).then_some(2 * PAUSE),
                    Step::Stay => Some(0),
                };
                let wait = if waits { cost_of_waiting(*from) } else { 0 };
                self.ahead
                    .extend(own.map(|own| Reverse((cost + own + wait, waits, *from, before))));
            }
        }
    }
}

fn cost_of_waiting((room, spot): Node) -> Cost {
    let (survey, float) = (GRAPH.rooms[room], Content::shipped().tuning.swim.float_px.0);
    let feet = survey.feet(spot);
    let floats = survey.room.machines.iter().any(|water| match water.kind {
        MachineKind::Water { drains, .. } if water.bounds.contains(feet) => [0.0, drains]
            .iter()
            .any(|sunk| (water.bounds.min.y + sunk + float - feet.y).abs() < 0.1),
        _ => false,
    });
    if floats { TREADING_WATER } else { WAITING }
}

/// What a move from each spot costs besides, for being on the wrong side of the path.
pub struct Dislikes {
    leaning: Leaning,
    rule: ProximityRule,
    /// By room.
    runs: Vec<Vec<Run>>,
    known: RefCell<BTreeMap<Node, Cost>>,
}

impl Dislikes {
    pub fn new(leaning: Leaning, view: &World) -> Self {
        let runs =
            GRAPH.rooms.iter().map(|survey| match view.profile.memories.get(&survey.room.id) {
                _ if leaning == Leaning::Ignore => Vec::new(),
                Some(memory) => memory.runs.clone(),
                None => survey.room.first_runs(),
            });
        Self {
            leaning,
            rule: view.rules.proximity,
            runs: runs.collect(),
            known: RefCell::default(),
        }
    }

    pub fn at(&self, node @ (room, spot): Node) -> Cost {
        let (survey, runs) = (GRAPH.rooms[room], &self.runs[room]);
        if runs.is_empty() {
            return 0;
        }
        *self.known.borrow_mut().entry(node).or_insert_with(|| {
            let tuning = &Content::shipped().tuning;
            let nearness = proximity(self.rule, survey.feet(spot), runs, survey.room, tuning);
            (100.0 * if self.leaning == Leaning::Keep { 1.0 - nearness } else { nearness }) as Cost
        })
    }
}
