//! Turns key events into one `Actions` a tick, by whichever scheme the device allows.

use std::collections::VecDeque;

use super::press_only::PressOnly;
use crate::content::tuning::Tuning;
use crate::model::action::{Action, Actions};
use crate::model::character::Posture;
use crate::model::key::{Device, Key};
use crate::model::options::{RunMode, Scheme};

/// Far more than anyone types in a tick; the rest of a flood is dropped.
const MOST_WAITING: usize = 32;

#[derive(Default)]
pub struct Controls {
    keyboard_releases: bool,
    /// The one that was touched last, which decides the scheme.
    device: Device,
    /// Oldest first.
    down: Vec<(Key, Action)>,
    /// Those that are down, and do nothing until they are pressed again.
    spent: Vec<Key>,
    waiting: VecDeque<Action>,
    press_only: PressOnly,
}

impl Controls {
    pub fn scheme(&self, mode: RunMode) -> Scheme {
        match self.device {
            Device::Gamepad => Scheme::Gamepad,
            Device::Keyboard if self.keyboard_releases => Scheme::Held,
            Device::Keyboard => Scheme::without_releases(mode),
        }
    }

    pub fn believe_in_releases(&mut self) {
        if !self.keyboard_releases {
            self.keyboard_releases = true;
            self.press_only.halt();
        }
    }

    pub fn turn_to(&mut self, device: Device) {
        if std::mem::replace(&mut self.device, device) != device {
            self.press_only.halt();
        }
    }

    pub fn has_releases(&self) -> bool {
        self.keyboard_releases || self.device == Device::Gamepad
    }

    pub fn press(&mut self, key: Key, action: Action) {
        self.spent.retain(|own| *own != key);
        self.hold(key, action);
        self.tap(action);
    }

    /// A press with no key behind it to hold.
    pub fn tap(&mut self, action: Action) {
        let repeats_a_direction =
            matches!(action, Action::Left | Action::Right) && self.waiting.back() == Some(&action);
        if self.waiting.len() < MOST_WAITING && !repeats_a_direction {
            self.waiting.push_back(action);
        }
    }

    /// A repeat says that the key is down, which is news if it went down while a menu was open.
    pub fn hold(&mut self, key: Key, action: Action) {
        if self.has_releases() && !self.down.contains(&(key, action)) && !self.spent.contains(&key)
        {
            self.down.push((key, action));
        }
    }

    pub fn release(&mut self, key: Key) {
        if key.device() == Device::Keyboard {
            self.believe_in_releases();
        }
        self.down.retain(|(held, _)| *held != key);
        self.spent.retain(|own| *own != key);
    }

    pub fn let_go(&mut self) {
        self.down.clear();
        self.waiting.clear();
        self.press_only.halt();
    }

    /// Ends a run that no key is holding, after the player has been moved or has stopped to rest.
    pub fn halt(&mut self) {
        self.press_only.halt();
    }

    /// Ends a held run too, or it would go on into whatever has just ended a rehearsal.
    pub fn stand_still(&mut self) {
        let running =
            self.down.extract_if(.., |(_, action)| matches!(action, Action::Left | Action::Right));
        self.spent.extend(running.map(|(key, _)| key));
    }

    pub fn tick(&mut self, player: Posture, mode: RunMode, tuning: &Tuning) -> Actions {
        let presses = self.presses_for_one_tick();
        if !self.has_releases() {
            return self.press_only.tick(&presses, player, mode, tuning);
        }
        let mut actions = Actions::default();
        presses.into_iter().for_each(|action| actions.press(action));
        // With both directions down, the newer wins.
        let sideways = |action: &Action| matches!(action, Action::Left | Action::Right);
        let held = || self.down.iter().map(|(_, action)| *action);
        let newest = held().rfind(sideways);
        held()
            .filter(|action| !sideways(action))
            .chain(newest)
            .for_each(|action| actions.hold(action));
        actions
    }

    /// A second press of one action waits for the next tick, so that none is lost on a slow link.
    fn presses_for_one_tick(&mut self) -> Vec<Action> {
        let mut presses = Vec::new();
        while let Some(action) = self.waiting.front().filter(|action| !presses.contains(*action)) {
            presses.push(*action);
            self.waiting.pop_front();
        }
        presses
    }
}
