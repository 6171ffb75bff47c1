//! Where beams point, and the mirrors that they are drawn on to.

use glam::Vec2;

use super::Machinery;
use crate::base::units::{TILE, Ticks};
use crate::content::machines::MachineKind;
use crate::content::machines::beam::Beam;
use crate::content::room::Room;
use crate::content::tuning::Tuning;
use crate::physics::{Glare, Space};
use crate::sim::events::{Events, MachineEvent};

/// What a beam may turn to, each by its middle.
pub struct Sights<'a> {
    /// The scout, burning wicks and the double. The first that it can reach draws it.
    pub lures: &'a [Vec2],
    /// The player, unless they are hidden.
    pub quarry: Option<Vec2>,
}

pub fn beams(room: &Room) -> impl Iterator<Item = (usize, &Beam)> {
    room.machines.iter().enumerate().filter_map(|(index, machine)| match &machine.kind {
        MachineKind::Beam(beam) => Some((index, beam)),
        _ => None,
    })
}

/// Each with its index, its middle and how long it is sooted for.
fn mirrors(room: &Room) -> impl Iterator<Item = (usize, Vec2, Ticks)> {
    room.machines.iter().enumerate().filter_map(|(index, machine)| match machine.kind {
        MachineKind::Mirror(rests) => Some((index, machine.bounds.centre(), rests)),
        _ => None,
    })
}

/// Whether a fixed beam could be turned on `point`. `is_on` is asked about each, by its index.
pub fn can_light(point: Vec2, room: &Room, space: &Space, is_on: impl Fn(usize) -> bool) -> bool {
    beams(room).filter(|(index, beam)| !beam.is_borne && is_on(*index)).any(|(_, beam)| {
        let glare = Glare { lamp: beam.lamp, spot: point, width: beam.width };
        reaches(glare, beam, point, 1.0, space)
    })
}

impl Machinery {
    /// Absent while it is off.
    pub fn glare(&self, index: usize, beam: &Beam, room: &Room) -> Option<Glare> {
        let lamp = if beam.is_borne { self.borne_lamp } else { Some(beam.lamp) };
        let lamp = lamp.filter(|_| self.powers(room.machines[index].wire))?;
        let spot = beam.spot(beam.along(self.states[index].count));
        Some(Glare { lamp, spot, width: beam.width })
    }

    /// One that has only just been lit is a warning, and does no harm.
    pub fn burns(&self, index: usize) -> bool {
        self.states[index].kindling == 0
    }

    /// No beam burns until it has warned again.
    pub fn rekindle(&mut self, room: &Room, tuning: &Tuning) {
        for (index, _) in beams(room) {
            self.states[index].kindling = tuning.machines.jet_warning.ticks();
        }
    }

    pub fn turn_beams(
        &mut self,
        sights: &Sights,
        room: &Room,
        space: &Space,
        tuning: &Tuning,
        events: &mut Events,
    ) {
        /// A light draws a beam from this many times its width beyond the ends of its sweep.
        const LURE_SLACK: f32 = 3.0;
        let rules = &tuning.machines;
        for (index, beam) in beams(room) {
            let glare = self.glare(index, beam, room);
            let state = &mut self.states[index];
            state.kindling = state.kindling.saturating_sub(1);
            let Some(glare) = glare else {
                (state.kindling, state.rest) = (rules.jet_warning.ticks(), 0);
                continue;
            };
            let toward = |point: Vec2, haste: Ticks| {
                let (now, wanted) = (beam.along(state.was), beam.aim(glare.lamp, point));
                let next = wanted.clamp(now.saturating_sub(haste), now + haste);
                if next == now { state.was } else { beam.clock_at(next, next > now) }
            };
            let lure = sights.lures.iter().find(|at| reaches(glare, beam, **at, LURE_SLACK, space));
            let quarry =
                sights.quarry.filter(|at| beam.hunts && reaches(glare, beam, *at, 1.0, space));
            state.count = match (lure, quarry) {
                (Some(at), _) => toward(*at, rules.beam_haste.0),
                _ if state.rest > 0 => state.was,
                (None, Some(at)) => toward(at, 1),
                (None, None) => state.was.wrapping_add(1),
            };
            if let Some(at) = lure {
                state.rest = rules.stare_time.ticks();
                let drawn = Glare { spot: beam.spot(beam.aim(glare.lamp, *at)), ..glare };
                self.flash_mirrors([glare, drawn], room, space, rules.ring_time.ticks(), events);
            }
        }
    }

    /// `glares` are the beam as it is and as it is being drawn, so that none flashes in passing.
    fn flash_mirrors(
        &mut self,
        glares: [Glare; 2],
        room: &Room,
        space: &Space,
        lasts: Ticks,
        events: &mut Events,
    ) {
        let widened = glares.map(|glare| Glare { width: glare.width + TILE, ..glare });
        for (index, middle, rests) in mirrors(room) {
            if self.states[index].rest > 0 || !widened.iter().all(|it| it.lights(middle, space)) {
                continue;
            }
            if self.states[index].count == 0 {
                events.push(MachineEvent::Flashed(middle));
            }
            // The flash cleans the others, so that there is always one to make for.
            mirrors(room).for_each(|(other, ..)| self.states[other].rest = 0);
            (self.states[index].count, self.states[index].rest) = (lasts, rests);
        }
    }
}

/// Whether it would light `point`, if it were turned that way and were `slack` times as wide.
fn reaches(glare: Glare, beam: &Beam, point: Vec2, slack: f32, space: &Space) -> bool {
    let spot = beam.spot(beam.aim(glare.lamp, point));
    Glare { spot, width: glare.width * slack, ..glare }.lights(point, space)
}
