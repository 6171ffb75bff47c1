//! Plays every manoeuvre from some of a room's standing spots, with the game's own physics.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use glam::{IVec2, Vec2};

use super::manoeuvres::Manoeuvre;
use super::performance::perform;
use super::survey::{Barriers, Survey, Transition, suits};
use crate::base::geometry::Bounds;
use crate::base::units::TILE;
use crate::content::Content;
use crate::content::room::Room;
use crate::model::character::Form;
use crate::sim::player::body::Player;
use crate::sim::player::fighter::Fighter;
use crate::sim::world::trial::Trial;

pub struct Tester<'a> {
    survey: &'a Survey<'a>,
    content: &'a Content,
    trial: Trial,
    open: Barriers,
    /// The targets that are touched in passing, near enough to the spot being tried.
    nearby: Vec<usize>,
    tried: usize,
}

impl<'a> Tester<'a> {
    pub fn new(survey: &'a Survey, room: Arc<Room>, content: &'a Content) -> Self {
        Self {
            survey,
            content,
            trial: Trial::in_room(room, content),
            open: 0,
            nearby: Vec::new(),
            tried: 0,
        }
    }

    pub fn play(
        mut self,
        spots: Range<usize>,
        manoeuvres: &[Manoeuvre],
    ) -> (Vec<Vec<Transition>>, usize) {
        let survey = self.survey;
        let from = |spot: usize| {
            let is_near = |index: &usize| {
                let target = &survey.targets[*index];
                target.is_touched && (target.at.x - survey.feet(spot).x).abs() < 40.0 * TILE
            };
            self.nearby = (0..survey.targets.len()).filter(is_near).collect();
            let mut moves = BTreeSet::new();
            for manoeuvre in manoeuvres.iter().filter(|each| suits(each, survey, spot)) {
                self.try_each_way(spot, manoeuvre, 0, 0, &mut moves);
            }
            // Of those that come to the same, the quickest is first.
            let mut moves = Vec::from_iter(moves);
            moves.dedup_by(|slower, kept| {
                Transition { ticks: kept.ticks, ..slower.clone() } == *kept
            });
            moves
        };
        (spots.map(from).collect(), self.tried)
    }

    /// Tries it with the barriers `open` broken, and again with each other one that it meets.
    fn try_each_way(
        &mut self,
        spot: usize,
        manoeuvre: &Manoeuvre,
        open: Barriers,
        mut decided: Barriers,
        moves: &mut BTreeSet<Transition>,
    ) {
        const MOST_AT_ONCE: u32 = 3;
        let (made, swept) = self.attempt(spot, manoeuvre, open);
        let met = self.survey.cracked_within(swept.grown(Vec2::splat(2.0)))
            | made.as_ref().map_or(0, |made| made.breaks);
        for bit in (0..Barriers::BITS).map(|bit| 1 << bit).filter(|bit| met & bit != 0) {
            if decided & bit == 0 && open.count_ones() < MOST_AT_ONCE {
                decided |= bit;
                self.try_each_way(spot, manoeuvre, open | bit, decided, moves);
            }
        }
        moves.extend(made.map(|made| Transition { near: met | open, open, ..made }));
    }

    fn stand(&mut self, spot: usize, manoeuvre: &Manoeuvre, open: Barriers) -> bool {
        let (Trial { avatar, room, kit, .. }, survey) = (&mut self.trial, self.survey);
        room.ticks = 0;
        if std::mem::replace(&mut self.open, open) != open || !survey.room.machines.is_empty() {
            room.set_broken(survey.tiles_of(open).map(IVec2::to_array).collect());
        }
        avatar.form = if manoeuvre.is_in_shade() { Form::Shade } else { Form::Light };
        (kit.abilities, avatar.fighter) = (manoeuvre.needs, Fighter::default());
        let (feet, body) = (survey.feet(spot), &self.content.tuning.body);
        let is_there = room.space.firm().bears(feet);
        if is_there {
            avatar.player =
                Player::placed(feet, manoeuvre.side, manoeuvre.stance, &room.space, body);
        }
        is_there
    }

    /// The move, if it ends at rest and unhurt, and the box round everywhere that the body went.
    fn attempt(
        &mut self,
        spot: usize,
        manoeuvre: &Manoeuvre,
        open: Barriers,
    ) -> (Option<Transition>, Bounds) {
        let (survey, content, tuning) = (self.survey, self.content, &self.content.tuning);
        let mut swept = tuning.body.bounds(survey.feet(spot), false);
        if !self.stand(spot, manoeuvre, open) {
            return (None, swept);
        }
        self.tried += 1;
        let (trial, nearby, mut touches) = (&mut self.trial, &self.nearby, Vec::new());
        let end = perform(manoeuvre, trial, survey, content, |trial, _| {
            swept = swept.joined(trial.avatar.player.bounds(&tuning.body));
            let is_touched = |index: &&usize| {
                survey.targets[**index].at.distance(trial.avatar.player.at)
                    <= survey.targets[**index].reach
            };
            touches.extend(nearby.iter().filter(is_touched));
        });
        self.open = survey.broken_in(&trial.room.broken);
        touches.sort_unstable();
        touches.dedup();
        let (Manoeuvre { needs, is_daring, .. }, breaks) = (manoeuvre, self.open & !open);
        (
            end.map(|(end, ticks)| Transition {
                ticks,
                end,
                needs: *needs,
                is_daring: *is_daring,
                near: 0,
                open,
                breaks,
                touches,
            }),
            swept,
        )
    }
}
