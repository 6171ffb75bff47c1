//! Tries a room's solution: on time, early and late, and without each thing that it needs.

use std::sync::Arc;

use glam::Vec2;

use super::barriers::Barriers;
use super::manoeuvres::TRAVERSAL;
use super::solving::{Failure, Solver};
use super::survey::{End, How, Survey, Transition};
use crate::base::named::Named;
use crate::base::scatter::scatter;
use crate::base::units::{Fraction, Ticks};
use crate::content::Content;
use crate::content::machines::{MachineKind, Warmth};
use crate::content::room::Room;
use crate::content::solution::{GhostHelp, Need, Solution};
use crate::model::gear::Ability;
use crate::model::period::{Period, Tide};
use crate::sim::state::State;
use crate::sim::world::World;

/// 100 ms.
const SLACK: i32 = 6;

/// How many ticks late the step with this index is pressed.
type Lateness = fn(usize) -> i32;

/// Each is played from another moment of the machines, with other footing, and half with Stride.
const MANNERS: [(&str, Lateness); 7] = [
    ("on time", |_| 0),
    ("with every press 100 ms late", |_| SLACK),
    ("with every press 100 ms early", |_| -SLACK),
    (
        "with presses 100 ms late and early in turn",
        |step| if step % 2 == 0 { SLACK } else { -SLACK },
    ),
    (
        "with presses 100 ms early and late in turn",
        |step| if step % 2 == 0 { -SLACK } else { SLACK },
    ),
    ("with presses up to 100 ms out", |step| uneven(1, step)),
    ("with presses up to 100 ms out", |step| uneven(2, step)),
];

fn uneven(seed: u64, step: usize) -> i32 {
    ((scatter(seed, step as i32, 0) * 2.0 - 1.0) * SLACK as f32).round() as i32
}

pub struct SolutionTest<'a> {
    pub survey: &'a Survey<'a>,
    pub room: Arc<Room>,
    pub index: usize,
    pub content: &'a Content,
}

impl SolutionTest<'_> {
    /// Where it leads from, and the move that it proves.
    pub fn on_time(&self) -> Result<(usize, Transition), Failure> {
        let (survey, solution, content) = (self.survey, self.solution(), self.content);
        let (mut solver, mut touches, mut ticks) = (self.set_up(0), Vec::new(), 0);
        let open_in =
            |world: &World| survey.barriers.open_in(&world.room.broken, &world.room.machinery);
        let before = open_in(&solver.world);
        let played = solver.play(solution, |_| 0, &mut |world, _| {
            self.hold_back(None, world);
            ticks += 1;
            let at = world.avatar.player.at;
            let touched = survey.targets.iter().enumerate().filter(|(_, target)| {
                target.is_touched
                    && target.at.distance(at) <= target.reach
                    && !world.is_rehearsing()
            });
            touches.extend(touched.map(|(index, _)| index));
        });
        played.map_err(|failure| failure.when(MANNERS[0].0))?;
        touches.sort_unstable();
        touches.dedup();
        let nowhere =
            || Failure { step: None, cause: "it begins or ends where nobody could stay".into() };
        let from = survey.spot(solution.from.get_ref().tiles_to_px()).ok_or_else(nowhere)?;
        let end = survey
            .spot_under(&solver.world.avatar.player, &solver.world.room, content)
            .ok_or_else(nowhere)?;
        let passing = survey.barriers.footing(|_| true)
            | survey.barriers.signals(|index| !self.room.signals[index].is_latched);
        let (given, how) = (given(solution, survey), How::Solution(self.index));
        let (end, needs, breaks) = (
            End::Spot(end),
            solution.abilities() & TRAVERSAL,
            open_in(&solver.world) & !before & !passing,
        );
        Ok((
            from,
            Transition {
                end,
                needs,
                is_daring: false,
                near: given | solution.tide.map_or(0, |_| survey.tide),
                open: given,
                breaks,
                touches,
                ticks,
                how,
            },
        ))
    }

    pub fn every_other_way(&self) -> Result<(), Failure> {
        let solution = self.solution();
        for (number, (manner, lateness)) in MANNERS.into_iter().enumerate().skip(1) {
            let played = self
                .set_up(number)
                .play(solution, lateness, &mut |world, _| self.hold_back(None, world));
            let stride = if number % 2 == 1 { ", and with Stride" } else { "" };
            let tide = self.room.is_tidal().then(|| format!(" at {} tide", self.tide(number)));
            let manner = format!("{manner}{}{stride}", tide.unwrap_or_default());
            played.map_err(|failure| failure.when(&manner))?;
        }
        for need in &solution.needs {
            let mut solver = self.set_up(0);
            self.hold_back(Some(*need), &mut solver.world);
            if solver
                .play(solution, |_| 0, &mut |world, _| self.hold_back(Some(*need), world))
                .is_ok()
            {
                return Err(Failure {
                    step: None,
                    cause: format!("its own steps work without `{need}`"),
                });
            }
        }
        Ok(())
    }

    fn solution(&self) -> &Solution {
        &self.room.solutions[self.index]
    }

    /// One that names no tide must work at both.
    fn tide(&self, number: usize) -> Tide {
        self.solution().tide.unwrap_or(Tide::ALL[number / 2 % 2])
    }

    fn set_up(&self, number: usize) -> Solver<'_> {
        const BETWEEN_MOMENTS: Ticks = 97;
        let (solution, content, barriers) = (self.solution(), self.content, &self.survey.barriers);
        let background = content.game.default_background.get_ref().clone();
        let from: Vec2 = solution.from.get_ref().tiles_to_px();
        let mut world = World::new(0, background, self.room.clone(), from, content);
        let state = world.edit();
        state.rules.plays_scenes = false;
        let tide = self.tide(number);
        let high_water = if tide == Tide::High { self.survey.tide } else { 0 };
        if self.room.is_tidal() {
            hold_tide(tide, state, content);
        }
        state.profile.kit.abilities = solution.abilities();
        state.profile.kit.abilities.extend((number % 2 == 1).then_some(Ability::Stride));
        state.profile.records.signals.extend(solution.given.iter().map(|id| id.get_ref().clone()));
        let entered = barriers.open_in(&state.room.broken, &state.room.machinery);
        let footing =
            [entered & barriers.footing(|_| true), 0, barriers.footing(|_| true)][number % 3];
        barriers.arrange(
            footing | high_water | given(solution, self.survey),
            &mut state.room,
            &content.tuning,
        );
        state.room.machinery.wind_to(number as Ticks * BETWEEN_MOMENTS, &self.room);
        state.room.place_machines(&content.tuning);
        self.hold_back(None, &mut world);
        Solver::new(world, content)
    }

    /// Keeps the enemies out unless they are part of it, and takes `need` away.
    fn hold_back(&self, need: Option<Need>, world: &mut World) {
        let state = world.edit();
        if !self.solution().enemies {
            state.room.battle.enemies.clear();
            state.room.battle.is_truce = true;
        }
        let unwanted = match need {
            None => return,
            Some(Need::Ability(ability)) => return state.profile.kit.abilities -= ability,
            Some(Need::Tide) => {
                let other = self.solution().tide.map_or(Tide::High, |own| own.cycled(1));
                hold_tide(other, state, self.content);
                if (state.room.machinery.held & 1 == 1) != (other == Tide::High) {
                    state.room.machinery.held ^= self.room.tide_signal();
                    state.room.settle_machines(&self.content.tuning);
                }
                return;
            }
            Some(Need::Ghost(GhostHelp::Double)) => return state.room.double = None,
            Some(Need::Ghost(GhostHelp::Warm)) => Warmth::Warm,
            Some(Need::Ghost(GhostHelp::Cold)) => Warmth::Cold,
        };
        for (machine, own) in self.room.machines.iter().zip(&mut state.room.machinery.states) {
            if let MachineKind::Footing { warmth, is_solid } = machine.kind
                && warmth == unwanted
            {
                own.count = is_solid.into();
            }
        }
    }
}

/// The barriers that it takes to be open already.
pub fn given(solution: &Solution, survey: &Survey) -> Barriers {
    survey.barriers.signals(|index| {
        let signal = &survey.room.signals[index];
        solution.given.iter().any(|id| *id.get_ref() == signal.id)
            || (signal.is_tide && solution.tide == Some(Tide::High))
    })
}

/// Stops the clock in the first period that has this tide.
fn hold_tide(tide: Tide, state: &mut State, content: &Content) {
    let first = Period::ALL.iter().position(|period| content.tuning.day.tide(*period) == tide);
    state
        .profile
        .clock
        .hold_at(Fraction((first.unwrap_or(0) as f32 + 0.5) / Period::ALL.len() as f32));
}

impl Failure {
    fn when(self, manner: &str) -> Self {
        Self { cause: format!("played {manner}, {}", self.cause), ..self }
    }
}
