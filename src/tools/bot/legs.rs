//! Chooses the next few keys, by trying manoeuvres in its head from where it sees itself standing.
//! It imagines its own body and the machines; enemies stay as they were seen, except in a solution.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::route::{Aim, BREAKING, Cost, GRAPH, PAUSE, Route};
use crate::base::geometry::Facing;
use crate::base::named::Named;
use crate::base::units::{TILE, Ticks};
use crate::content::Content;
use crate::content::terrain::Gate;
use crate::model::action::{Action, Actions};
use crate::model::character::{Form, Stance};
use crate::model::gear::Ability;
use crate::observe::warnings::warnings;
use crate::sim::world::World;
use crate::sim::world::trial::Trial;
use crate::tools::check::barriers::BarrierKind;
use crate::tools::check::flights::{Errand, Purpose};
use crate::tools::check::graph::Node;
use crate::tools::check::manoeuvres::{self, Manoeuvre, Occasion};
use crate::tools::check::performance::{is_borne, is_harmed, perform};
use crate::tools::check::solving::Solver;
use crate::tools::check::survey::{End, How, Transition};

/// It sends the fairy out with no less Flow, unless something is after it.
const FLOW_TO_SCOUT: f32 = 55.0;

static FIXED_SET: LazyLock<usize> =
    LazyLock::new(|| manoeuvres::all(&Content::shipped().tuning.jump).len());

/// The checker's, in its order, and then long runs to save stopping and short ones to stand just so.
static MANOEUVRES: LazyLock<Vec<Manoeuvre>> = LazyLock::new(|| {
    let sides = [(Facing::Left, Action::Left), (Facing::Right, Action::Right)];
    let runs = sides.into_iter().flat_map(|(side, run)| {
        [2, 3, 5, 7, 26, 44, 80].map(|ticks: Ticks| {
            Manoeuvre::new(side, Occasion::Anywhere, &[(0, run), (ticks, Action::Down)])
        })
    });
    manoeuvres::all(&Content::shipped().tuning.jump).into_iter().chain(runs).collect()
});

pub struct Leg {
    /// For each tick.
    pub presses: Vec<Vec<Action>>,
    pub end: Node,
    cost: Cost,
    /// From its end to the aim.
    onward: Cost,
}

pub struct Chooser<'a> {
    pub view: &'a World,
    /// How old the view is. It has pressed nothing since.
    pub late: usize,
    pub route: &'a Route,
    pub aim: Aim,
    /// The one that it would sooner be in.
    pub form: Form,
    /// How often it has come to each spot on this errand. Going round again costs more each time.
    pub visits: &'a BTreeMap<Node, Cost>,
}

impl Chooser<'_> {
    pub fn best(&self) -> Option<Leg> {
        let (content, room) = (Content::shipped(), GRAPH.room(self.view.room.id()));
        let (survey, mut start) = (GRAPH.rooms[room], Trial::from_state(self.view, content));
        (0..self.late).for_each(|_| start.tick(Actions::default(), content));
        let spot = survey.spot_under(&start.avatar.player, &start.room, content);
        let here = spot.and_then(|spot| self.route.cost_from((room, spot))).unwrap_or(Cost::MAX);
        let planned = spot.map(|spot| self.planned_moves((room, spot))).unwrap_or_default();
        let by_plan = planned.iter().take(3).find_map(|(made, onward)| match made.how {
            _ if made.needs.contains(Ability::Scout) && self.is_short_of_flow() => {
                self.rest(room, spot?)
            }
            How::Solution(index) => self.solve(index, made),
            How::Tide => None,
            How::Manoeuvre(index, phase) if index >= *FIXED_SET => {
                let lap = phase.map_or(0, |phase| phase.lap);
                self.wait_for_moment(
                    &survey.errands[index - *FIXED_SET],
                    lap,
                    *onward,
                    here,
                    &start,
                )
            }
            How::Manoeuvre(index, phase) => {
                self.wait_for_moment(&MANOEUVRES[index], phase?.lap, *onward, here, &start)
            }
        });
        let is_possible = |each: &&Manoeuvre| {
            !each.is_daring
                && each.occasion != Occasion::TurnOfTide
                && self.route.inputs.abilities.is_superset(each.needs)
                && spot
                    .map_or(each.encore.is_none(), |spot| survey.suits(each, spot, &content.tuning))
        };
        by_plan.or_else(|| {
            let legs = MANOEUVRES
                .iter()
                .filter(is_possible)
                .filter_map(|each| self.imagine(each, here, &mut start.clone()));
            legs.min_by_key(|leg| leg.cost)
        })
    }

    fn is_short_of_flow(&self) -> bool {
        let wanted = if self.view.is_hunted() { FLOW_TO_SCOUT / 2.0 } else { FLOW_TO_SCOUT };
        self.view.avatar.flow < wanted
    }

    /// Half a second in Light.
    fn rest(&self, room: usize, spot: usize) -> Option<Leg> {
        let mut presses = vec![Vec::new(); 30];
        presses[0].extend((self.view.avatar.form == Form::Shade).then_some(Action::Form));
        Some(Leg { presses, end: (room, spot), cost: 0, onward: 0 })
    }

    /// The survey's moves that the route goes by, from here or from later on the same ride, each
    /// with the cost from its end. The nearest to the aim is first.
    fn planned_moves(&self, (room, spot): Node) -> Vec<(&'static Transition, Cost)> {
        let survey = GRAPH.rooms[room];
        let mover = |spot: usize| survey.spots[spot].ride.map(|phase| phase.machine);
        let is_same = |other: &usize| {
            *other == spot || (mover(spot).is_some() && mover(*other) == mover(spot))
        };
        let mut planned = Vec::new();
        for from in (0..survey.spots.len()).filter(is_same) {
            for made in &survey.moves[from] {
                let stays = matches!(made.end, End::Spot(end) if is_same(&end));
                let onward =
                    self.route.cost_after(made, room).filter(|onward| !stays || *onward == 0);
                let whole = self
                    .route
                    .cost_of(made, (room, from))
                    .zip(onward)
                    .map(|(own, onward)| own + onward);
                let is_best = whole.is_some() && whole == self.route.cost_from((room, from));
                planned.extend(onward.filter(|_| is_best).map(|onward| (made, onward)));
            }
        }
        planned.sort_by_key(|(_, onward)| *onward);
        planned
    }

    /// The first moment at which the manoeuvre gets about as far as the survey says that it can.
    fn wait_for_moment(
        &self,
        manoeuvre: &Manoeuvre,
        lap: Ticks,
        hoped: Cost,
        here: Cost,
        start: &Trial,
    ) -> Option<Leg> {
        const STEP: usize = 5;
        const NEAR_ENOUGH: Cost = 90;
        let (content, mut trial) = (Content::shipped(), start.clone());
        for waited in (0..lap as usize + STEP).step_by(STEP) {
            let leg = self.imagine(manoeuvre, here, &mut trial.clone());
            if let Some(mut leg) =
                leg.filter(|leg| leg.onward <= hoped + NEAR_ENOUGH && leg.onward < here)
            {
                leg.presses.splice(0..0, vec![Vec::new(); waited]);
                return Some(leg);
            }
            (0..STEP).for_each(|_| trial.tick(Actions::default(), content));
            if !is_borne(&trial.avatar.player, &trial.room, content) || is_harmed(&trial, content) {
                break;
            }
        }
        None
    }

    /// It plays the room's own steps in its head, after a wait if an enemy would spoil them now.
    fn solve(&self, index: usize, made: &Transition) -> Option<Leg> {
        let (content, room) = (Content::shipped(), GRAPH.room(self.view.room.id()));
        let solution = &GRAPH.rooms[room].room.solutions[index];
        let plain = Manoeuvre::new(Facing::Left, Occasion::Anywhere, &[]);
        let ready = get_ready(&plain, Form::Light, &mut Trial::from_state(self.view, content));
        let end = GRAPH.node_at(room, made.end)?;
        if !ready.is_empty() {
            return Some(Leg { presses: ready, end, cost: 0, onward: 0 });
        }
        let tries = [(0, true), (30, true), (75, true), (0, solution.enemies)];
        tries.into_iter().find_map(|(wait, has_enemies)| {
            let (mut world, mut presses) = (self.view.clone(), vec![Vec::new(); wait]);
            let battle = &mut world.edit().room.battle;
            battle.enemies.retain(|_| has_enemies);
            battle.is_truce = !has_enemies;
            world.edit().rules.plays_scenes = false;
            (0..self.late + wait).for_each(|_| world.tick(Actions::default(), content));
            Solver::new(world, content)
                .play(solution, |_| 0, &mut |_, keys| presses.push(keys.to_vec()))
                .ok()?;
            Some(Leg { presses, end, cost: 0, onward: 0 })
        })
    }

    fn imagine(&self, manoeuvre: &Manoeuvre, here: Cost, trial: &mut Trial) -> Option<Leg> {
        let (content, room) = (Content::shipped(), GRAPH.room(self.view.room.id()));
        let survey = GRAPH.rooms[room];
        let needs_light = !(manoeuvre.needs - Ability::Tether - Ability::Rebound).is_empty();
        let is_shade = manoeuvre.is_in_shade() || (self.form == Form::Shade && !needs_light);
        let form = if is_shade { Form::Shade } else { Form::Light };
        let mut presses = get_ready(manoeuvre, form, trial);
        let (mut arrives, mut takes_door) = (false, false);
        let (end, _) = perform(manoeuvre, trial, survey, content, |trial, keys| {
            presses.push(keys.to_vec());
            takes_door |= trial.avatar.player.buffer.holds(Action::Up)
                && super::route::door_at(&trial.avatar.player, &trial.room).is_some();
            arrives |= room == self.aim.room
                && trial.avatar.player.at.distance(self.aim.at) <= self.aim.reach;
        })
        .filter(|_| !takes_door)?;
        let node = GRAPH.node_at(room, end)?;
        if let Occasion::Errand(Errand { purpose: Purpose::Visit(target), .. }) = manoeuvre.occasion
        {
            let target = Some(&survey.targets[target]).filter(|own| own.at == self.aim.at)?;
            if !target.is_touched {
                stay_out(&mut presses);
            }
            return Some(Leg { presses, end: node, cost: 0, onward: 0 });
        }
        let opened = survey.barriers.open_in(&trial.room.broken, &trial.room.machinery);
        let opened = opened & !self.route.inputs.broken[room];
        let has_latched = self.route.latches(opened, room);
        let doors = survey.barriers.those(|each| each.kind == BarrierKind::Gate(Gate::Strike));
        let mut onward = if has_latched { 0 } else { self.route.cost_from(node)? };
        if let End::Spot(spot) = end {
            onward = onward.min(
                self.route
                    .cost_through_door(&trial.avatar.player, &trial.room)
                    .unwrap_or(Cost::MAX),
            );
            let rests_there = room == self.aim.room
                && trial.avatar.player.at.distance(self.aim.at) <= self.aim.reach;
            let is_touched =
                survey.targets.iter().any(|each| each.is_touched && each.at == self.aim.at);
            if rests_there || has_latched || (arrives && is_touched) {
                onward = 0;
            } else if opened & doors != 0 {
                onward = onward.min(here).saturating_sub(BREAKING);
            } else if survey.spots[spot].ride.is_none() && (onward >= here || onward == 0) {
                // The survey's moves are made from the middle of a spot.
                onward +=
                    2 * PAUSE + 2 * (trial.avatar.player.at.x - survey.feet(spot).x).abs() as Cost;
            }
        }
        let body =
            trial.avatar.player.bounds(&content.tuning.body).grown(glam::Vec2::splat(TILE / 4.0));
        let warnings = warnings(&self.view.room, content);
        let is_wished = [
            (self.form == form, if self.form == Form::Shade { 300 } else { 10 }),
            (manoeuvre.stance == Stance::Walk, 20),
            (warnings.iter().all(|warning| !warning.bounds.overlaps(body)), 80),
        ];
        let frowns: Cost = is_wished.iter().filter(|(is_so, _)| !is_so).map(|(_, cost)| cost).sum();
        let again = 25 * self.visits.get(&node).copied().unwrap_or(0);
        Some(Leg {
            cost: presses.len() as Cost + onward + frowns + again,
            presses,
            end: node,
            onward,
        })
    }
}

/// Leaves the scout hovering where an errand would have called her back from.
pub fn stay_out(presses: &mut Vec<Vec<Action>>) {
    presses.truncate(presses.iter().rposition(|keys| keys.contains(&Action::Scout)).unwrap_or(0));
    presses.push(vec![Action::Jump]);
}

/// Changes form and stance, and turns for a blow.
fn get_ready(manoeuvre: &Manoeuvre, form: Form, trial: &mut Trial) -> Vec<Vec<Action>> {
    let (from, to) = (trial.avatar.player.chosen_stance.index(), manoeuvre.stance.index());
    let step = if to < from { Action::StanceUp } else { Action::Stance };
    let turn = if manoeuvre.side == Facing::Left { Action::FaceLeft } else { Action::FaceRight };
    let strikes = manoeuvre
        .presses
        .iter()
        .any(|(_, action)| matches!(action, Action::Strike | Action::Bolt | Action::Tether));
    let keys = (trial.avatar.player.is_ducking.then_some(Action::Up).into_iter())
        .chain(std::iter::repeat_n(step, from.abs_diff(to)))
        .chain((trial.avatar.form != form).then_some(Action::Form))
        .chain((strikes && trial.avatar.player.facing != manoeuvre.side).then_some(turn));
    let mut presses = Vec::new();
    for key in keys.collect::<Vec<_>>() {
        let mut actions = Actions::default();
        actions.press(key);
        trial.tick(actions, Content::shipped());
        presses.push(vec![key]);
    }
    presses
}
