//! Plays every manoeuvre from some of a room's standing spots, with the game's own physics.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;

use super::barriers::Barriers;
use super::flights::Purpose;
use super::manoeuvres::{Manoeuvre, Occasion};
use super::performance::{is_harmed, perform, run_errand};
use super::spots::{Phase, phases_of, places_of};
use super::survey::{End, How, Survey, Transition};
use crate::base::geometry::Bounds;
use crate::base::units::{TILE, Ticks};
use crate::content::Content;
use crate::content::room::Room;
use crate::model::action::Actions;
use crate::model::character::{Form, Support};
use crate::sim::player::Steered;
use crate::sim::player::body::Player;
use crate::sim::player::fighter::Fighter;
use crate::sim::world::trial::Trial;

pub struct Tester<'a> {
    survey: &'a Survey<'a>,
    content: &'a Content,
    /// The fixed set, and then the room's errands.
    manoeuvres: Vec<&'a Manoeuvre>,
    trial: Trial,
    open: Barriers,
    /// The targets that are touched in passing, near enough to the spot being tried.
    nearby: Vec<usize>,
    /// The machines that go by the clock, each with boxes that cover wherever it can be.
    timed: Vec<(usize, Vec<Bounds>)>,
    tried: usize,
}

/// One manoeuvre, by its index, from one spot.
#[derive(Clone, Copy)]
struct Try {
    spot: usize,
    manoeuvre: usize,
    open: Barriers,
    phase: Option<Phase>,
}

/// Where the body went.
struct Course {
    swept: Bounds,
    touches: Vec<usize>,
    /// The first machine that goes by the clock, and that it could have met at some moment.
    timed: Option<usize>,
}

impl<'a> Tester<'a> {
    pub fn new(
        survey: &'a Survey,
        room: Arc<Room>,
        manoeuvres: &'a [Manoeuvre],
        content: &'a Content,
    ) -> Self {
        let timed = (0..room.machines.len())
            .filter(|index| room.machines[*index].lap().is_some())
            .map(|index| (index, places_of(&room.machines[index])))
            .collect();
        let trial = Trial::in_room(room, content);
        let manoeuvres = manoeuvres.iter().chain(&survey.errands).collect();
        Self { survey, content, manoeuvres, trial, open: 0, nearby: Vec::new(), timed, tried: 0 }
    }

    pub fn play(mut self, spots: Range<usize>) -> (Vec<Vec<Transition>>, usize) {
        let survey = self.survey;
        let from = |spot: usize| {
            let is_near = |index: &usize| {
                let target = &survey.targets[*index];
                target.is_touched && (target.at.x - survey.feet(spot).x).abs() < 60.0 * TILE
            };
            self.nearby = (0..survey.targets.len()).filter(is_near).collect();
            let mut moves = BTreeSet::new();
            for manoeuvre in 0..self.manoeuvres.len() {
                if !survey.suits(self.manoeuvres[manoeuvre], spot, &self.content.tuning) {
                    continue;
                }
                self.try_each_way(
                    Try { spot, manoeuvre, open: 0, phase: survey.spots[spot].ride },
                    0,
                    &mut moves,
                );
            }
            // Of those that come to the same, the quickest is first.
            let mut moves = Vec::from_iter(moves);
            moves.dedup_by(|slower, kept| {
                Transition { ticks: kept.ticks, how: kept.how, ..slower.clone() } == *kept
            });
            moves
        };
        (spots.map(from).collect(), self.tried)
    }

    /// Tries it with the barriers `open`, and again with each other one that it meets.
    fn try_each_way(&mut self, this: Try, mut decided: Barriers, moves: &mut BTreeSet<Transition>) {
        const MOST_AT_ONCE: u32 = 4;
        let met = self.try_each_moment(this, moves);
        for bit in (0..Barriers::BITS).map(|bit| 1 << bit).filter(|bit| met & bit != 0) {
            if decided & bit == 0 && this.open.count_ones() < MOST_AT_ONCE {
                decided |= bit;
                self.try_each_way(Try { open: this.open | bit, ..this }, decided, moves);
            }
        }
    }

    /// Tries it once, or through the lap of a machine that it comes near. Returns the barriers met.
    fn try_each_moment(&mut self, this: Try, moves: &mut BTreeSet<Transition>) -> Barriers {
        let (made, mut met, timed) = self.attempt(this);
        let is_waiting = self.manoeuvres[this.manoeuvre].occasion == Occasion::TurnOfTide;
        let Some(machine) = timed.filter(|_| this.phase.is_none() && !is_waiting) else {
            moves.extend(made.map(|made| self.judged(made, this)));
            return met;
        };
        let manoeuvre = self.manoeuvres[this.manoeuvre];
        let is_errand = matches!(manoeuvre.occasion, Occasion::Errand(_));
        let most = if manoeuvre.is_daring || is_errand { 6 } else { 16 };
        for phase in phases_of(machine, self.survey.room, 24, most) {
            let this = Try { phase: Some(phase), ..this };
            let (made, more, _) = self.attempt(this);
            met |= more;
            let Some(made) =
                made.map(|made| Transition { ticks: made.ticks + phase.lap / 3, ..made })
            else {
                continue;
            };
            let twins = Transition { ticks: 0, ..made.clone() }..=Transition {
                ticks: made.ticks + 1,
                ..made.clone()
            };
            if moves.range(twins).next().is_none() {
                let judged = self.judged(made, this);
                // An errand ends in the same place whenever it is run.
                let is_enough = is_errand && !judged.is_daring;
                moves.insert(judged);
                if is_enough {
                    break;
                }
            }
        }
        met
    }

    /// What works at one moment and not a little later is daring.
    fn judged(&mut self, made: Transition, this: Try) -> Transition {
        const LATE: Ticks = 8;
        let manoeuvre = self.manoeuvres[this.manoeuvre];
        let waits = manoeuvre.presses.is_empty() && manoeuvre.needs.is_empty();
        let Some(phase) = this.phase.filter(|_| !made.is_daring && !waits) else { return made };
        let late =
            self.attempt(Try { phase: Some(Phase { tick: phase.tick + LATE, ..phase }), ..this }).0;
        let spots = &self.survey.spots;
        let is_alike = late.is_some_and(|late| match (made.end, late.end) {
            (End::Spot(one), End::Spot(other)) => match [one, other].map(|spot| spots[spot].ride) {
                [Some(one), Some(other)] => one.machine == other.machine,
                [None, None] => {
                    spots[one].feet.distance(spots[other].feet) <= 3.0 * TILE
                        && spots[one].tile.y == spots[other].tile.y
                }
                _ => false,
            },
            (one, other) => one == other,
        });
        Transition { is_daring: !is_alike, ..made }
    }

    /// Returns whether there is anything to stand on there.
    fn stand(&mut self, this: Try) -> bool {
        let (Trial { avatar, room, kit, .. }, tuning) = (&mut self.trial, &self.content.tuning);
        let (manoeuvre, spot) = (self.manoeuvres[this.manoeuvre], self.survey.spots[this.spot]);
        if std::mem::replace(&mut self.open, this.open) != this.open
            || !room.layout.machines.is_empty()
        {
            self.survey.barriers.arrange(this.open, room, tuning);
            room.machinery.wind_to(this.phase.map_or(0, |phase| phase.tick), &room.layout);
            if spot.ride.is_none() {
                let body = tuning.body.bounds(spot.feet, true);
                room.machinery.open_around(body, &room.layout, &tuning.machines);
            }
            room.place_machines(tuning);
            room.battle.bolts.clear();
        }
        avatar.steer(Steered::Body);
        avatar.form = if manoeuvre.is_in_shade() { Form::Shade } else { Form::Light };
        (kit.abilities, avatar.fighter, avatar.flow) =
            (manoeuvre.needs, Fighter::default(), self.content.combat.flow.most.0);
        let deck = |phase: Phase| {
            room.space.surfaces.iter().find(|each| each.machine == Some(phase.machine))
        };
        let feet = spot
            .ride
            .and_then(deck)
            .map_or(spot.feet, |deck| deck.bounds.feet().with_y(deck.bounds.min.y));
        let is_running = spot.ride.is_none_or(|phase| {
            phase.tick == 0 || room.machinery.powers(room.layout.machines[phase.machine].wire)
        });
        let body = tuning.body.bounds(feet, true);
        let is_walled =
            room.space.surfaces.iter().any(|each| each.is_solid && each.bounds.overlaps(body));
        if !is_running
            || is_walled
            || (room.space.firm().blocks(body) && !room.space.firm().bears(feet))
        {
            return false;
        }
        avatar.player =
            Player::placed(feet, manoeuvre.side, manoeuvre.stance, &room.space, &tuning.body);
        let surface = room.space.water_at(feet - Vec2::Y * (tuning.swim.float_px.0 - 0.5));
        match surface.map(|water| water.bounds.min.y + tuning.swim.float_px.0 - feet.y) {
            Some(depth) if depth.abs() < 1.0 || avatar.player.is_grounded() => {
                avatar.player.support = Support::Water
            }
            Some(_) => return false,
            None => return avatar.player.is_grounded(),
        }
        true
    }

    /// The move, if it ends at rest and unhurt, with the barriers and the timed machine that it met.
    fn attempt(&mut self, this: Try) -> (Option<Transition>, Barriers, Option<usize>) {
        let (survey, content, manoeuvre) =
            (self.survey, self.content, self.manoeuvres[this.manoeuvre]);
        let swept = content.tuning.body.bounds(survey.feet(this.spot), false);
        let mut course = Course { swept, touches: Vec::new(), timed: None };
        let end = self.stand(this).then(|| self.follow(manoeuvre, &mut course)).flatten();
        self.open = survey.barriers.open_in(&self.trial.room.broken, &self.trial.room.machinery);
        let breaks = self.open & !this.open & !survey.tide;
        let met = survey.barriers.met_within(course.swept.grown(Vec2::splat(2.0))) | breaks;
        course.touches.sort_unstable();
        course.touches.dedup();
        let made = end.map(|(end, ticks)| Transition {
            end,
            needs: manoeuvre.needs,
            is_daring: manoeuvre.is_daring,
            near: met | this.open,
            open: this.open,
            breaks,
            touches: course.touches,
            ticks,
            how: match manoeuvre.occasion {
                Occasion::TurnOfTide => How::Tide,
                _ => How::Manoeuvre(this.manoeuvre, this.phase),
            },
        });
        (made, met, course.timed)
    }

    /// One that ends on a mover stays there until the mover is at its next spot.
    fn follow(&mut self, manoeuvre: &Manoeuvre, course: &mut Course) -> Option<(End, Ticks)> {
        let Self { survey, content, trial, nearby, timed, tried, .. } = self;
        *tried += 1;
        let mut watch = |trial: &Trial| {
            let (at, body) =
                (trial.avatar.player.at, trial.avatar.player.bounds(&content.tuning.body));
            course.swept = course.swept.joined(body);
            let is_touched = |index: &&usize| {
                survey.targets[**index].at.distance(at) <= survey.targets[**index].reach
            };
            course.touches.extend(nearby.iter().filter(is_touched));
            if course.timed.is_none() {
                let body = body.grown(Vec2::ONE);
                let met = timed.iter().find(|(index, places)| {
                    survey.room.machines[*index].range.overlaps(body)
                        && places.iter().any(|place| place.overlaps(body))
                });
                course.timed = met.map(|(index, _)| *index);
            }
        };
        if let Occasion::Errand(errand) = manoeuvre.occasion {
            let mut way = Vec::new();
            let made = run_errand(
                errand,
                trial,
                survey,
                content,
                |trial, _| watch(trial),
                |at| way.push(at),
            );
            let passed = way.into_iter().map(|at| Bounds::around(at, Vec2::splat(TILE / 2.0)));
            course.swept = passed.fold(course.swept, Bounds::joined);
            if let Purpose::Visit(target) = errand.purpose {
                course.touches.push(target);
            }
            return made.filter(
                |(end, _)| matches!(end, End::Spot(spot) if survey.spots[*spot].ride.is_none()),
            );
        }
        let (end, mut ticks) = perform(manoeuvre, trial, survey, content, |trial, _| watch(trial))?;
        let End::Spot(spot) = end else { return Some((end, ticks)) };
        let Some(phase) = survey.spots[spot].ride else { return Some((end, ticks)) };
        let clock = trial.room.machinery.states[phase.machine].count;
        for _ in 0..(phase.tick + phase.lap - clock % phase.lap) % phase.lap {
            trial.tick(Actions::default(), content);
            watch(trial);
            ticks += 1;
            if is_harmed(trial, content) || !trial.avatar.player.is_grounded() {
                return None;
            }
        }
        Some((end, ticks))
    }
}
