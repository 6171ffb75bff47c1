//! Which of a room's signals the player could have on, and which off.

use crate::content::Content;
use crate::content::machines::signals::{SignalSet, Wire};
use crate::content::room::Room;
use crate::sim::queries::conditions::meets;
use crate::sim::state::State;

#[derive(Clone, Copy, PartialEq)]
pub struct Possible {
    on: SignalSet,
    off: SignalSet,
}

impl Possible {
    pub const ANY: Self = Self { on: SignalSet::MAX, off: SignalSet::MAX };

    /// As they are, or as they would be on coming in.
    pub fn now(room: &Room, state: &State, content: &Content) -> Self {
        let mut on = 0;
        for (index, signal) in room.signals.iter().enumerate() {
            let so_far = Self { on, off: !on };
            let is_on = state.profile.records.signals.contains(&signal.id)
                || signal.when.as_ref().is_some_and(|when| meets(state, when, content))
                || (room.id == *state.room.id() && state.room.machinery.signals[index] > 0)
                || so_far.allows_all(&signal.all);
            on |= SignalSet::from(is_on) << index;
        }
        // The tide can be waited for.
        Self { on: on | room.tide_signal(), off: !on | room.tide_signal() }
    }

    /// Once the switches of these signals can be worked.
    pub fn with(mut self, worked: impl Iterator<Item = usize>, room: &Room) -> Self {
        for index in worked {
            self.on |= 1 << index;
            self.off |= SignalSet::from(!room.signals[index].is_latched) << index;
        }
        for (index, signal) in room.signals.iter().enumerate() {
            self.on |= SignalSet::from(self.allows_all(&signal.all)) << index;
            let can_fail = signal.all.iter().any(|wire| self.can_fail(*wire));
            self.off |= SignalSet::from(can_fail && !signal.is_latched) << index;
        }
        self
    }

    pub fn allows(self, wire: Wire) -> bool {
        (if wire.is_inverted { self.off } else { self.on }) >> wire.signal & 1 == 1
    }

    pub fn can_fail(self, wire: Wire) -> bool {
        self.allows(Wire { is_inverted: !wire.is_inverted, ..wire })
    }

    fn allows_all(self, wires: &[Wire]) -> bool {
        !wires.is_empty() && wires.iter().all(|wire| self.allows(*wire))
    }
}
