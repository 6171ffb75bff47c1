//! Steers the fairy on a terminal that reports presses and never releases.
//!
//! She keeps the heading of the last direction. The opposite one stops her, and so do Jump and a
//! fairy ring. Two directions together make a diagonal.

use glam::IVec2;

use crate::base::units::Ticks;
use crate::content::tuning;
use crate::model::action::{Action, Actions};

const WAYS: [(Action, IVec2); 4] = [
    (Action::Left, IVec2::NEG_X),
    (Action::Right, IVec2::X),
    (Action::Up, IVec2::NEG_Y),
    (Action::Down, IVec2::Y),
];

#[derive(Clone, Copy, Default)]
pub struct Flight {
    heading: IVec2,
    /// Since the last direction.
    since: Ticks,
    /// Until she stops by herself.
    left: Option<Ticks>,
    was_at_ring: bool,
}

pub fn key_toward(way: IVec2) -> Option<Action> {
    WAYS.into_iter().find(|(_, own)| *own == way).map(|(action, _)| action)
}

impl Flight {
    pub fn heading(self) -> IVec2 {
        self.heading
    }

    /// Returns whether it was a direction. `lasts` is absent unless the key must go on repeating.
    pub fn press(
        &mut self,
        action: Action,
        lasts: Option<Ticks>,
        tuning: &tuning::PressOnly,
    ) -> bool {
        if action == Action::Jump {
            self.heading = IVec2::ZERO;
        }
        let Some((_, way)) = WAYS.into_iter().find(|(own, _)| *own == action) else { return false };
        self.heading = match self.heading.dot(way) {
            ..0 if lasts.is_none() => IVec2::ZERO,
            0 if self.since <= tuning.chord_time.ticks() => self.heading + way,
            // A key that is held repeats, and must not straighten a diagonal.
            1.. if self.since <= tuning.first_repeat.ticks() => self.heading,
            _ => way,
        };
        (self.since, self.left) = (0, lasts);
        true
    }

    pub fn carry_on(&mut self, is_at_ring: bool, actions: &mut Actions) {
        let has_come_to_ring = is_at_ring && !std::mem::replace(&mut self.was_at_ring, is_at_ring);
        self.was_at_ring = is_at_ring;
        if has_come_to_ring || self.left.is_some_and(|left| self.since >= left) {
            self.heading = IVec2::ZERO;
        }
        self.since = self.since.saturating_add(1);
        let ways = WAYS.into_iter().filter(|(_, way)| self.heading.dot(*way) > 0);
        ways.for_each(|(action, _)| actions.hold(action));
    }
}
