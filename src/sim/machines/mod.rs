//! The parts of a room that move by themselves. A machine keeps no state: where it is follows
//! from the room's tick.

mod mover;

use crate::content::machines::Machine;
use crate::physics::{Space, Surface, Zone};

/// What a machine is to a body at one tick.
pub enum Presence {
    Surface(Surface),
    Zone(Zone),
}

pub fn presence(machine: &Machine, tick: u64) -> Presence {
    match machine {
        Machine::Mover(own) => Presence::Surface(mover::surface(own, tick)),
        Machine::Wind(wind) => Presence::Zone(Zone { bounds: wind.bounds, push: wind.push }),
    }
}

/// Puts every machine into `space`, as it is at `tick`.
pub fn place(machines: &[Machine], tick: u64, space: &mut Space) {
    space.surfaces.clear();
    space.zones.clear();
    for machine in machines {
        match presence(machine, tick) {
            Presence::Surface(surface) => space.surfaces.push(surface),
            Presence::Zone(zone) => space.zones.push(zone),
        }
    }
}
