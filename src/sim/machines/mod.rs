//! The parts of a room that move or can be worked. Each keeps one count, which follows from the
//! room's ticks, its signals and what has weighed on it or struck it.

pub mod beams;
mod footing;
pub mod presence;
mod signals;
mod working;

use glam::Vec2;

use crate::base::units::Ticks;
use crate::content::machines::signals::SignalSet;
use crate::content::room::Room;

pub use self::working::{Load, travel_of};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Machinery {
    /// In the order of the room's machines.
    pub states: Vec<MachineState>,
    /// How much longer each signal is on for.
    pub signals: Vec<Ticks>,
    /// The signals that the story or the save holds on.
    pub held: SignalSet,
    /// Those that have latched, and that the save has yet to hear of.
    pub latched: SignalSet,
    /// Where an enemy is holding the lamp of the borne beams.
    pub borne_lamp: Option<Vec2>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MachineState {
    /// How long it has run, or how far it has opened, sunk or crumbled. A switch that is on, and
    /// footing that is there, have more than 0.
    pub count: Ticks,
    /// The same a tick ago.
    pub was: Ticks,
    /// Until it has got over being struck, for a jet until its signal lights it, and for a beam
    /// until it stops staring.
    pub rest: Ticks,
    /// Of footing: whether the run that is being made has come near it.
    pub is_passed: bool,
    /// Of a beam that has just been lit: until it burns.
    pub kindling: Ticks,
}

impl Machinery {
    pub fn new(room: &Room) -> Self {
        let states = vec![MachineState::default(); room.machines.len()];
        Self { states, signals: vec![0; room.signals.len()], ..Self::default() }
    }

    /// Whether it could be this room's, which may have changed since it was saved.
    pub fn fits(&self, room: &Room) -> bool {
        (self.states.len(), self.signals.len()) == (room.machines.len(), room.signals.len())
    }
}
