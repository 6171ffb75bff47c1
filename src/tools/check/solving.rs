//! Plays a solution's steps in the whole game, by presses alone.

use glam::Vec2;

use super::performance::is_borne;
use crate::base::units::{TILE, Ticks};
use crate::content::Content;
use crate::content::solution::{Solution, StepCue};
use crate::input::press_only::PressOnly;
use crate::model::action::Action;
use crate::model::options::RunMode;
use crate::sim::events::Event;
use crate::sim::player::fighter::Act;
use crate::sim::player::health::Status;
use crate::sim::world::World;

/// For any one cue.
const LONGEST_WAIT: Ticks = 1800;
/// From the last step until the player is at rest.
const LONGEST_FINISH: Ticks = 900;
/// How near to `to` that must be.
const NEAR_ENOUGH: f32 = 2.5 * TILE;

#[derive(Clone)]
pub struct Solver<'a> {
    pub world: World,
    content: &'a Content,
    keys: PressOnly,
}

/// What is shown each tick, after it, with the keys that were pressed. It may change the world.
pub type Watch<'a> = &'a mut dyn FnMut(&mut World, &[Action]);

/// The index of the step that it came at, if not after the last.
pub struct Failure {
    pub step: Option<usize>,
    pub cause: String,
}

/// A cue, and what has been seen since the step before.
struct Lookout<'a> {
    cue: &'a StepCue,
    from: Vec2,
    waited: Ticks,
    has_been_otherwise: bool,
}

impl<'a> Solver<'a> {
    pub fn new(world: World, content: &'a Content) -> Self {
        Self { world, content, keys: PressOnly::default() }
    }

    /// `lateness` says how many ticks after its cue each step is pressed, or before it.
    pub fn play(
        &mut self,
        solution: &Solution,
        lateness: impl Fn(usize) -> i32,
        watch: Watch,
    ) -> Result<(), Failure> {
        let start = self.world.avatar.player.at;
        for (index, step) in solution.steps.iter().enumerate() {
            let (step, fail) = (step.get_ref(), |cause| Failure { step: Some(index), cause });
            self.wait_for(&step.cue, lateness(index), watch).map_err(fail)?;
            if step.returns {
                self.world.come_back_at(start, self.content);
                self.keys.halt();
            }
            self.tick(&step.keys, watch).map_err(fail)?;
        }
        self.finish(solution.to.get_ref().tiles_to_px(), watch)
            .map_err(|cause| Failure { step: None, cause })
    }

    fn wait_for(&mut self, cue: &StepCue, lateness: i32, watch: Watch) -> Result<(), String> {
        // These are answered, and cannot be seen coming.
        let is_early =
            lateness < 0 && !matches!(cue, StepCue::Back | StepCue::Signal(_) | StepCue::Ring);
        let more = match is_early {
            true => self.clone().reach(cue, &mut |_, _| {})?.saturating_add_signed(lateness),
            false => self.reach(cue, watch).map(|_| lateness.max(0) as Ticks)?,
        };
        (0..more).try_for_each(|_| self.tick(&[], watch))
    }

    /// Returns how long it took.
    fn reach(&mut self, cue: &StepCue, watch: Watch) -> Result<Ticks, String> {
        let mut lookout = Lookout {
            cue,
            from: self.world.avatar.steered_at(),
            waited: 0,
            has_been_otherwise: false,
        };
        while !lookout.has_come(&self.world, self.content) {
            if lookout.waited > LONGEST_WAIT {
                return Err(format!(
                    "its cue never comes, and the player is left {}",
                    self.whereabouts()
                ));
            }
            self.tick(&[], watch)?;
            lookout.waited += 1;
        }
        Ok(lookout.waited)
    }

    /// A run that is still going is stopped as it comes to `to`.
    fn finish(&mut self, to: Vec2, watch: Watch) -> Result<(), String> {
        for _ in 0..LONGEST_FINISH {
            let (player, room) = (&self.world.avatar.player, &self.world.room);
            let off = (player.at - to).abs();
            let is_there = is_borne(player, room, self.content)
                && off.x <= NEAR_ENOUGH
                && off.y < 1.0
                && !self.world.is_rehearsing()
                && !self.world.avatar.is_scouting();
            let is_nearing = (to.x - player.at.x) * player.velocity.x.signum() > TILE / 2.0
                && player.velocity.x != 0.0;
            match is_there {
                true if self.keys.is_running() && !is_nearing => {
                    self.tick(&[Action::Down], watch)?
                }
                true if !self.keys.is_running() && player.velocity.x == 0.0 => return Ok(()),
                _ => self.tick(&[], watch)?,
            }
        }
        Err(format!("the player ends {}", self.whereabouts()))
    }

    fn tick(&mut self, presses: &[Action], watch: Watch) -> Result<(), String> {
        let (posture, before) = (self.world.avatar.posture(), self.world.avatar.player.at);
        let actions = self.keys.tick(presses, posture, RunMode::Latched, &self.content.tuning);
        self.world.tick(actions, self.content);
        let events = self.world.take_events();
        if events.contains(&Event::Displaced) {
            self.keys.halt();
        }
        watch(&mut self.world, presses);
        match self.world.avatar.health.status {
            _ if events.contains(&Event::EnteredRoom) => {
                Err(format!("the player leaves the room {}", in_tiles(before)))
            }
            Status::Able => Ok(()),
            _ => Err(format!("the player is hurt {}", self.whereabouts())),
        }
    }

    fn whereabouts(&self) -> String {
        let double = self
            .world
            .room
            .double
            .as_ref()
            .map(|double| format!(", with the double {}", in_tiles(double.at)));
        let rehearsing = if self.world.is_rehearsing() { ", rehearsing" } else { "" };
        let avatar = &self.world.avatar;
        let scout =
            avatar.is_scouting().then(|| format!(", with the scout {}", in_tiles(avatar.fairy.at)));
        in_tiles(avatar.player.at)
            + rehearsing
            + &scout.unwrap_or_default()
            + &double.unwrap_or_default()
    }
}

fn in_tiles(at: Vec2) -> String {
    format!("at [{:.1}, {:.1}]", at.x / TILE, at.y / TILE)
}

impl Lookout<'_> {
    fn has_come(&mut self, world: &World, content: &Content) -> bool {
        let (player, room) = (&world.avatar.player, &world.room);
        let is_past = |from: f32, now: f32, line: f32| (now - line) * (from - line) <= 0.0;
        let is_at = |point: Vec2| {
            let space = &room.space;
            let surfaces =
                space.surfaces.iter().map(|each| each.bounds.grown(Vec2::Y * TILE / 4.0));
            let zones = space.zones.iter().chain(&space.waters).map(|zone| zone.bounds);
            surfaces
                .chain(zones)
                .chain(space.hazards.iter().copied())
                .any(|bounds| bounds.contains(point))
                || space.glares.iter().any(|glare| glare.lights(point, space))
        };
        // These come as they turn true, and not while they merely are.
        let is_so = match self.cue {
            StepCue::After(ticks) => return self.waited + 1 >= *ticks,
            StepCue::PastX(x) => return is_past(self.from.x, world.avatar.steered_at().x, *x),
            StepCue::PastY(y) => return is_past(self.from.y, world.avatar.steered_at().y, *y),
            StepCue::Ring => return world.avatar.fairy.ring.is_some(),
            StepCue::Back => return !world.is_rehearsing(),
            StepCue::Signal(id) => {
                let mut signals = room.layout.signals.iter().zip(&room.machinery.signals);
                return signals.any(|(signal, left)| signal.id == *id && *left > 0);
            }
            StepCue::Top => {
                player.velocity.y >= 0.0 && world.avatar.fighter.act() != Some(Act::Haul)
            }
            StepCue::Landed => is_borne(player, room, content),
            StepCue::On(point) => is_at(*point),
            StepCue::Off(point) => !is_at(*point),
        };
        self.has_been_otherwise |= !is_so;
        is_so && self.has_been_otherwise
    }
}
