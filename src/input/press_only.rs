//! Play on a terminal that reports presses and never releases.
//!
//! There only the newest key repeats, so jumping silences a held direction. The run therefore
//! carries on by itself: until it is stopped (latched), or until its key stops repeating (hold).

use super::flight::Flight;
use crate::base::geometry::Facing;
use crate::base::units::Ticks;
use crate::content::tuning::{self, Tuning};
use crate::model::action::{Action, Actions};
use crate::model::character::{Posture, Support};
use crate::model::options::RunMode;

#[derive(Clone, Copy)]
struct Running {
    side: Facing,
    /// Ticks to stand still for before setting off.
    braking: Ticks,
    /// Ticks until it ends by itself.
    left: Option<Ticks>,
}

#[derive(Clone, Default)]
pub struct PressOnly {
    running: Option<Running>,
    /// Up or Down, while on a ladder.
    climb: Option<Action>,
    /// Ticks for which Up still looks for a ladder or a door.
    seeking_up: Ticks,
    jumping: Ticks,
    /// Whether Down reached the world on the last tick.
    asked_down: bool,
    was_climbing: bool,
    /// While the fairy is steered.
    flight: Option<Flight>,
    repeats: Repeats,
}

impl PressOnly {
    pub fn halt(&mut self) {
        *self = Self { repeats: self.repeats, ..Self::default() };
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    pub fn flight(&self) -> Flight {
        self.flight.unwrap_or_default()
    }

    #[cfg(test)]
    pub fn heading(&self) -> Option<Facing> {
        self.running.map(|running| running.side)
    }

    pub fn tick(
        &mut self,
        presses: &[Action],
        player: Posture,
        mode: RunMode,
        tuning: &Tuning,
    ) -> Actions {
        let mut actions = Actions::default();
        self.repeats.silence = self.repeats.silence.saturating_add(1);
        if player.is_scouting != self.flight.is_some() {
            self.halt();
        }
        if player.is_scouting {
            return self.fly(presses, player, mode, &tuning.press_only);
        }
        self.notice_ladder(player);
        for action in presses {
            let repeated = self.repeats.note(*action, &tuning.press_only);
            match action {
                Action::Left => self.run(Facing::Left, repeated, mode, &tuning.press_only),
                Action::Right => self.run(Facing::Right, repeated, mode, &tuning.press_only),
                Action::FaceLeft => self.inch(Facing::Left, player, &mut actions, tuning),
                Action::FaceRight => self.inch(Facing::Right, player, &mut actions, tuning),
                Action::Up if player.is_climbing() => self.climb = Some(Action::Up),
                Action::Up if repeated && self.seeking_up == 0 => {}
                Action::Up => self.seeking_up = tuning.press_only.up_time.ticks(),
                Action::Down => self.stop_or_descend(repeated, player, &mut actions),
                Action::Jump => {
                    actions.press(Action::Jump);
                    self.climb = None;
                    self.jumping = 2 * tuning.jump.rise_time.ticks();
                }
                other => actions.press(*other),
            }
        }
        self.carry_on(player, mode, &mut actions, &tuning.press_only);
        self.asked_down = actions.presses(Action::Down);
        actions
    }

    fn fly(
        &mut self,
        presses: &[Action],
        player: Posture,
        mode: RunMode,
        tuning: &tuning::PressOnly,
    ) -> Actions {
        let (mut actions, flight) = (Actions::default(), self.flight.get_or_insert_default());
        for action in presses {
            let repeated = self.repeats.note(*action, tuning);
            let lasts = (mode == RunMode::Hold).then(|| self.repeats.wait(repeated, tuning));
            if !flight.press(*action, lasts, tuning) {
                actions.press(*action);
            }
        }
        flight.carry_on(player.is_at_ring, &mut actions);
        actions
    }

    fn notice_ladder(&mut self, player: Posture) {
        match (self.was_climbing, player.is_climbing()) {
            (false, true) => {
                self.climb = Some(if self.asked_down { Action::Down } else { Action::Up });
                (self.running, self.seeking_up) = (None, 0);
            }
            (true, false) => self.climb = None,
            _ => {}
        }
        self.was_climbing = player.is_climbing();
    }

    fn run(&mut self, side: Facing, repeated: bool, mode: RunMode, tuning: &tuning::PressOnly) {
        let braking = match self.running {
            Some(running) if running.side == side => running.braking,
            Some(_) if mode == RunMode::Latched => tuning.brake_time.ticks(),
            _ => 0,
        };
        let lasts = self.repeats.wait(repeated, tuning);
        self.running =
            Some(Running { side, braking, left: (mode == RunMode::Hold).then_some(lasts) });
        self.climb = None;
    }

    /// Turns on the spot, or takes one small step the way that the player already faces.
    fn inch(&mut self, side: Facing, player: Posture, actions: &mut Actions, tuning: &Tuning) {
        let left = Some(tuning.press_only.step_time.ticks());
        self.running = (player.facing == side).then_some(Running { side, braking: 0, left });
        actions.press(if side == Facing::Left { Action::FaceLeft } else { Action::FaceRight });
    }

    fn stop_or_descend(&mut self, repeated: bool, player: Posture, actions: &mut Actions) {
        self.seeking_up = 0;
        if player.support == Support::Air {
            // Which makes the next Strike a slam.
            actions.hold(Action::Down);
        }
        if self.running.take().is_some() {
            return;
        }
        match player.support {
            Support::Ladder { .. } if self.climb == Some(Action::Up) => self.climb = None,
            Support::Ladder { .. } => self.climb = Some(Action::Down),
            Support::Ground if !repeated => actions.press(Action::Down),
            Support::Water => actions.press(Action::Down),
            Support::Ground | Support::Air => {}
        }
    }

    fn carry_on(
        &mut self,
        player: Posture,
        mode: RunMode,
        actions: &mut Actions,
        tuning: &tuning::PressOnly,
    ) {
        if self.jumping > 0 {
            self.jumping -= 1;
            actions.hold(Action::Jump);
        }
        if self.seeking_up > 0 {
            actions.press(Action::Up);
            self.seeking_up -= 1;
        }
        if let Some(way) = self.climb {
            actions.hold(way);
        }
        let Some(running) = &mut self.running else { return };
        if running.braking > 0 {
            running.braking -= 1;
            return;
        }
        actions.hold(if running.side == Facing::Left { Action::Left } else { Action::Right });
        let silenced = mode == RunMode::Hold && self.repeats.latest == Some(Action::Jump);
        match &mut running.left {
            Some(left) if silenced && (self.jumping > 0 || !player.is_grounded()) => {
                *left = tuning.next_repeat.ticks();
            }
            Some(0 | 1) => self.running = None,
            Some(left) => *left -= 1,
            None => {}
        }
    }
}

/// Tells a key's repeats from new presses by their rhythm.
#[derive(Clone, Copy, Default)]
struct Repeats {
    latest: Option<Action>,
    silence: Ticks,
    /// The gap before the latest event, if the one before it was the same key.
    gap: Option<Ticks>,
    /// This keyboard's wait before its first repeat, once one has been seen.
    first_delay: Option<Ticks>,
}

impl Repeats {
    /// Whether this event is a repeat.
    fn note(&mut self, action: Action, tuning: &tuning::PressOnly) -> bool {
        let gap = (self.latest == Some(action)).then_some(self.silence);
        let quick = tuning.next_repeat.ticks();
        // Nobody taps twice as fast as this.
        let repeated = gap.is_some_and(|gap| gap <= quick * 2 / 3);
        let plausible = |delay: &Ticks| (quick..=tuning.first_repeat.ticks()).contains(delay);
        if let Some(delay) = self.gap.filter(|delay| repeated && plausible(delay)) {
            self.first_delay = Some(delay);
        }
        (self.latest, self.silence, self.gap) = (Some(action), 0, gap);
        repeated
    }

    /// How long a held key may take to come again.
    fn wait(&self, has_repeated: bool, tuning: &tuning::PressOnly) -> Ticks {
        if has_repeated {
            return tuning.next_repeat.ticks();
        }
        let margin = tuning.next_repeat.ticks() / 2;
        self.first_delay.map_or(tuning.first_repeat.ticks(), |delay| delay + margin)
    }
}
