//! Plays one manoeuvre with the player's body alone, as a terminal with no releases would.

use glam::Vec2;

use super::flights::{Errand, Pilot};
use super::manoeuvres::{Manoeuvre, Occasion};
use super::survey::{End, Survey};
use crate::base::units::{TICK, Ticks};
use crate::content::Content;
use crate::input::press_only::PressOnly;
use crate::model::action::{Action, Actions};
use crate::model::options::RunMode;
use crate::physics::safety::{is_in_void, touches_harm};
use crate::sim::combat::rebound::bouncer_below;
use crate::sim::combat::rings::ring_in_reach;
use crate::sim::events::{Event, MachineEvent};
use crate::sim::player::body::Player;
use crate::sim::room::RoomState;
use crate::sim::world::trial::Trial;

/// Long enough to climb 100 tiles.
const LONGEST: Ticks = 1200;
/// With no key pressed, off a ladder. Longer than that is bouncing or hovering for good.
const LONGEST_DRIFT: Ticks = 300;

/// Where it ends and how long it takes, if it ends at rest or at an exit, and unhurt. `watch` is
/// shown the body after each tick, with the keys that were pressed for it.
pub fn perform(
    manoeuvre: &Manoeuvre,
    trial: &mut Trial,
    survey: &Survey,
    content: &Content,
    watch: impl FnMut(&Trial, &[Action]),
) -> Option<(End, Ticks)> {
    match manoeuvre.occasion {
        Occasion::TurnOfTide => turn_tide(trial, survey, content, watch),
        Occasion::Errand(errand) => run_errand(errand, trial, survey, content, watch, |_| {}),
        _ => press_through(manoeuvre, trial, survey, content, watch),
    }
}

/// The spot that the player can stay at, if they are at one.
fn resting_place(trial: &Trial, survey: &Survey, content: &Content) -> Option<End> {
    let (player, room) = (&trial.avatar.player, &trial.room);
    let is_exposed = room.is_in_beams_way(player.bounds(&content.tuning.body));
    survey.spot_under(player, room, content).filter(|_| !is_exposed).map(End::Spot)
}

/// The player keeps still until the water and whatever floats on it have come to rest.
fn turn_tide(
    trial: &mut Trial,
    survey: &Survey,
    content: &Content,
    watch: impl FnMut(&Trial, &[Action]),
) -> Option<(End, Ticks)> {
    trial.room.machinery.held ^= survey.room.tide_signal();
    come_to_rest(survey.turn_of_tide(&content.tuning), trial, survey, content, watch)
}

fn come_to_rest(
    least: Ticks,
    trial: &mut Trial,
    survey: &Survey,
    content: &Content,
    mut watch: impl FnMut(&Trial, &[Action]),
) -> Option<(End, Ticks)> {
    for elapsed in 1..least + LONGEST_DRIFT {
        trial.tick(Actions::default(), content);
        watch(trial, &[]);
        if is_harmed(trial, content) {
            break;
        }
        if elapsed >= least && is_borne(&trial.avatar.player, &trial.room, content) {
            return Some((resting_place(trial, survey, content)?, elapsed));
        }
    }
    None
}

/// `passed` is given each place on the scout's way, even if something that could open bars it.
pub fn run_errand(
    errand: Errand,
    trial: &mut Trial,
    survey: &Survey,
    content: &Content,
    mut watch: impl FnMut(&Trial, &[Action]),
    mut passed: impl FnMut(Vec2),
) -> Option<(End, Ticks)> {
    const LONGEST_FLIGHT: Ticks = 720;
    /// For a signal to pass, and a gate to open.
    const AFTERWARDS: Ticks = 20;
    let (mut keys, mut pilot) =
        (PressOnly::default(), Pilot::new(errand, trial, content, &mut passed)?);
    for elapsed in 0..LONGEST_FLIGHT {
        if pilot.is_done(trial) {
            let (end, more) = come_to_rest(AFTERWARDS, trial, survey, content, watch)?;
            return pilot.has_arrived.then_some((end, elapsed + more));
        }
        let presses = Vec::from_iter(pilot.press(trial, keys.flight(), content));
        trial.tick(
            keys.tick(&presses, trial.avatar.posture(), RunMode::Latched, &content.tuning),
            content,
        );
        watch(trial, &presses);
        if is_harmed(trial, content) {
            break;
        }
    }
    None
}

fn press_through(
    manoeuvre: &Manoeuvre,
    trial: &mut Trial,
    survey: &Survey,
    content: &Content,
    mut watch: impl FnMut(&Trial, &[Action]),
) -> Option<(End, Ticks)> {
    let (tuning, mut keys, mut presses) = (&content.tuning, PressOnly::default(), Vec::new());
    let last = manoeuvre.presses.iter().map(|(tick, _)| *tick).fold(manoeuvre.lingers, Ticks::max);
    let (mut tick, mut has_flown, mut drift, mut launches) = (0, false, 0, Launches::default());
    for elapsed in 0..LONGEST {
        let (player, is_from_brink) = (&trial.avatar.player, manoeuvre.occasion == Occasion::Brink);
        let is_running_up =
            is_from_brink && !has_flown && elapsed < 30 && !is_at_brink(trial, manoeuvre);
        let is_over = is_borne(player, &trial.room, content) && (has_flown || tick > last + 8);
        let is_due = |(due, action): &&(Ticks, Action)| match action {
            Action::Left | Action::Right if is_from_brink => elapsed == 0,
            _ => *due == tick && !is_running_up && !is_over && launches.count == 0,
        };
        presses.clear();
        presses.extend(manoeuvre.presses.iter().filter(is_due).map(|(_, action)| *action));
        if is_over && keys.is_running() {
            presses.push(Action::Down);
        } else if is_over && player.velocity.x == 0.0 && trial.avatar.fighter.act.is_none() {
            // One that nothing threw is some plainer manoeuvre over again.
            let is_as_meant = manoeuvre.encore.is_none() || launches.count > 0;
            let end = resting_place(trial, survey, content).filter(|_| is_as_meant)?;
            return Some((end, elapsed));
        } else if !is_over {
            launches.press(manoeuvre, trial, content, &mut presses);
        }
        trial.tick(keys.tick(&presses, trial.avatar.posture(), RunMode::Latched, tuning), content);
        let player = &trial.avatar.player;
        launches.note(trial);
        tick += Ticks::from(!is_running_up);
        drift = if presses.is_empty() && !player.is_climbing() { drift + 1 } else { 0 };
        has_flown |= !is_borne(player, &trial.room, content);
        watch(trial, &presses);
        if is_harmed(trial, content) || drift > LONGEST_DRIFT || launches.count > Launches::MOST {
            break;
        }
        if let Some(exit) =
            survey.room.edge_reached(player.at, player.facing, tuning.body.half_width())
        {
            return Some((End::Exit(exit), elapsed));
        }
    }
    None
}

pub fn is_harmed(trial: &Trial, content: &Content) -> bool {
    let (player, tuning) = (&trial.avatar.player, &content.tuning);
    touches_harm(player.bounds(&tuning.body), &trial.room.space, tuning)
        || is_in_void(player.at, trial.terrain(), tuning)
}

/// Standing, or floating at the surface.
pub fn is_borne(player: &Player, room: &RoomState, content: &Content) -> bool {
    let above = player.at - Vec2::Y * (content.tuning.swim.float_px.0 + 1.0);
    player.is_grounded()
        || (player.is_swimming()
            && player.velocity.y == 0.0
            && room.space.water_at(above).is_none())
}

/// Whether the middle of the feet has passed the ledge, which is when a careful player jumps.
fn is_at_brink(trial: &Trial, manoeuvre: &Manoeuvre) -> bool {
    !manoeuvre.is_daring
        && !trial.room.space.has_footing_at(trial.avatar.mask(), trial.avatar.player.at)
}

/// How often the player has been thrown by a machine, and how long ago.
#[derive(Default)]
struct Launches {
    count: u32,
    since: Ticks,
    /// Straight up and down on one spring or lamp leads nowhere new.
    last_x: Option<f32>,
}

impl Launches {
    const MOST: u32 = 10;

    fn note(&mut self, trial: &Trial) {
        let player = &trial.avatar.player;
        self.since += 1;
        if trial.events.0.iter().any(is_launch) {
            let is_stuck = self.last_x.replace(player.at.x) == Some(player.at.x);
            (self.count, self.since) = (self.count + if is_stuck { Self::MOST } else { 1 }, 0);
        }
    }

    /// Takes the next lamp or ring, or else plays the encore.
    fn press(
        &self,
        manoeuvre: &Manoeuvre,
        trial: &Trial,
        content: &Content,
        presses: &mut Vec<Action>,
    ) {
        /// A player presses Strike about this many ticks before they meet the lamp.
        const AHEAD: f32 = 6.0;
        let Some(encore) = &manoeuvre.encore else { return };
        if self.count >= encore.launches {
            let due = encore
                .presses
                .iter()
                .filter(|(due, _)| *due == self.since && self.count == encore.launches);
            return presses.extend(due.map(|(_, action)| *action));
        }
        let (player, fighter) = (&trial.avatar.player, &trial.avatar.fighter);
        if player.is_grounded()
            || player.velocity.y <= 0.0
            || fighter.act.is_some()
            || fighter.rebounding > 0
        {
            return;
        }
        let soon = [player.at, player.at + player.velocity * TICK * AHEAD];
        presses.extend(match manoeuvre.occasion {
            Occasion::ByLamp => {
                let is_over_one =
                    |at: Vec2| bouncer_below(at, &trial.room.layout, &content.combat).is_some();
                soon.into_iter().any(is_over_one).then_some(Action::Strike)
            }
            Occasion::ByRing => {
                ring_in_reach(&trial.avatar, &trial.room, content).map(|_| Action::Tether)
            }
            _ => None,
        });
    }
}

fn is_launch(event: &Event) -> bool {
    matches!(
        event,
        Event::Machine(MachineEvent::Sprang | MachineEvent::Rebounded(_) | MachineEvent::LetGo)
    )
}
