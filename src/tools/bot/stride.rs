//! Chooses the next few keys, by trying manoeuvres in its head from where it sees itself standing.
//! It imagines only its own body: enemies stay as they were seen.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::route::{Aim, BREAKING, Cost, GRAPH, PAUSE, Route};
use crate::base::geometry::Facing;
use crate::base::named::Named;
use crate::base::units::{TILE, Ticks};
use crate::content::Content;
use crate::model::action::{Action, Actions};
use crate::model::character::{Form, Stance};
use crate::model::gear::Abilities;
use crate::observe::battle;
use crate::sim::world::World;
use crate::sim::world::trial::Trial;
use crate::tools::check::graph::Node;
use crate::tools::check::manoeuvres::{self, Manoeuvre, Occasion};
use crate::tools::check::performance::{perform, spot_under};
use crate::tools::check::survey::{End, suits};

/// The checker's, with long runs to save stopping and short ones to stand just so.
static MANOEUVRES: LazyLock<Vec<Manoeuvre>> = LazyLock::new(|| {
    let sides = [(Facing::Left, Action::Left), (Facing::Right, Action::Right)];
    let runs = sides.into_iter().flat_map(|(side, run)| {
        [2, 3, 5, 7, 26, 44, 80].map(|ticks: Ticks| Manoeuvre {
            side,
            stance: Stance::Walk,
            presses: vec![(0, run), (ticks, Action::Down)],
            occasion: Occasion::Anywhere,
            needs: Abilities::default(),
            is_daring: false,
        })
    });
    let own = manoeuvres::all(&Content::shipped().tuning.jump);
    own.into_iter().filter(|each| !each.is_daring).chain(runs).collect()
});

pub struct Stride {
    /// For each tick.
    pub presses: Vec<Vec<Action>>,
    pub end: Node,
    cost: Cost,
}

pub struct Chooser<'a> {
    pub view: &'a World,
    pub route: &'a Route,
    pub aim: Aim,
    /// The one that it would sooner be in.
    pub form: Form,
    /// How often it has come to each spot on this errand. Going round again costs more each time.
    pub visits: &'a BTreeMap<Node, Cost>,
}

impl Chooser<'_> {
    pub fn best(&self) -> Option<Stride> {
        let (content, room) = (Content::shipped(), GRAPH.room(self.view.room.id()));
        let survey = GRAPH.rooms[room];
        let spot = spot_under(self.view.avatar.player.at, &self.view.room.space, survey, content);
        let is_possible = |each: &&Manoeuvre| {
            self.route.inputs.abilities.is_superset(each.needs)
                && spot.is_none_or(|spot| suits(each, survey, spot))
        };
        let here = spot.and_then(|spot| self.route.cost_from((room, spot))).unwrap_or(Cost::MAX);
        let start = Trial::from_state(self.view, content);
        let mut strides = Vec::new();
        for manoeuvre in MANOEUVRES.iter().filter(is_possible) {
            let form = match manoeuvre.needs {
                _ if manoeuvre.is_in_shade() => Form::Shade,
                needs if needs == Abilities::default() && self.form == Form::Shade => Form::Shade,
                _ => Form::Light,
            };
            strides.extend(self.imagine(manoeuvre, form, here, &mut start.clone()));
        }
        strides.into_iter().min_by_key(|stride| stride.cost)
    }

    fn imagine(
        &self,
        manoeuvre: &Manoeuvre,
        form: Form,
        here: Cost,
        trial: &mut Trial,
    ) -> Option<Stride> {
        let (content, room) = (Content::shipped(), GRAPH.room(self.view.room.id()));
        let survey = GRAPH.rooms[room];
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
        let mut onward = self.route.cost_from(node)?;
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
            if rests_there || (arrives && is_touched) {
                onward = 0;
            } else if trial.room.broken != self.view.room.broken {
                onward = onward.min(here).saturating_sub(BREAKING);
            } else if onward >= here || onward == 0 {
                // The survey's moves are made from the middle of a spot.
                onward +=
                    2 * PAUSE + 2 * (trial.avatar.player.at.x - survey.feet(spot).x).abs() as Cost;
            }
        }
        let body =
            trial.avatar.player.bounds(&content.tuning.body).grown(glam::Vec2::splat(TILE / 4.0));
        let warnings = battle::warnings(self.view, content);
        let is_wished = [
            (self.form == form, if self.form == Form::Shade { 300 } else { 10 }),
            (manoeuvre.stance == Stance::Walk, 20),
            (warnings.iter().all(|warning| !warning.bounds.overlaps(body)), 80),
        ];
        let frowns: Cost = is_wished.iter().filter(|(is_so, _)| !is_so).map(|(_, cost)| cost).sum();
        let again = 25 * self.visits.get(&node).copied().unwrap_or(0);
        Some(Stride { cost: presses.len() as Cost + onward + frowns + again, presses, end: node })
    }
}

/// Changes form and stance, and turns for a blow.
fn get_ready(manoeuvre: &Manoeuvre, form: Form, trial: &mut Trial) -> Vec<Vec<Action>> {
    let (from, to) = (trial.avatar.player.chosen_stance.index(), manoeuvre.stance.index());
    let step = if to < from { Action::StanceUp } else { Action::Stance };
    let turn = if manoeuvre.side == Facing::Left { Action::FaceLeft } else { Action::FaceRight };
    let strikes = manoeuvre.presses.iter().any(|(_, action)| *action == Action::Strike);
    let keys = std::iter::repeat_n(step, from.abs_diff(to))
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
