//! Which signals are on.

use super::Machinery;
use crate::content::machines::signals::{SignalSet, Wire};
use crate::content::room::Room;

impl Machinery {
    pub fn is_on(&self, wire: Wire) -> bool {
        (self.signals[wire.signal] > 0) != wire.is_inverted
    }

    /// A machine with no signal always works.
    pub fn powers(&self, wire: Option<Wire>) -> bool {
        wire.is_none_or(|wire| self.is_on(wire))
    }

    pub(super) fn pass_signals(&mut self, room: &Room) {
        let mut set = self.held | self.latched;
        for (machine, state) in room.machines.iter().zip(&self.states) {
            if let Some(wire) = machine.wire.filter(|_| machine.is_switch() && state.count > 0) {
                set |= 1 << wire.signal;
            }
        }
        for (index, signal) in room.signals.iter().enumerate() {
            let is_joined =
                !signal.all.is_empty() && signal.all.iter().all(|wire| self.is_on(*wire));
            let is_set = set >> index & 1 == 1 || is_joined;
            let left = self.signals[index].min(signal.lasts).saturating_sub(1);
            self.signals[index] = if is_set { signal.lasts } else { left };
            self.latched |= SignalSet::from(is_set && signal.is_latched) << index & !self.held;
        }
    }
}
