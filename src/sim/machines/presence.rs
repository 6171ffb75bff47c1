//! What each machine is to a body, as it now stands.

use glam::Vec2;

use super::Machinery;
use super::beams::beams;
use crate::base::geometry::Bounds;
use crate::base::units::{TICK, Ticks};
use crate::content::machines::MachineKind;
use crate::content::room::Room;
use crate::content::tuning::Tuning;
use crate::physics::{Glare, Space, Surface, Zone};

pub enum Presence {
    Nothing,
    Surface(Surface),
    Zone(Zone),
    Water(Zone),
    Hazard(Bounds),
    Glare(Glare),
    Cover(Bounds),
}

impl Machinery {
    pub fn presence(&self, index: usize, room: &Room, tuning: &Tuning) -> Presence {
        let (machine, state, tuning) =
            (&room.machines[index], self.states[index], &tuning.machines);
        let (bounds, is_powered) = (machine.bounds, self.powers(machine.wire));
        let ledge = Surface { machine: Some(index), ..Surface::still_platform(bounds) };
        let share = |whole: Ticks| state.count.min(whole) as f32 / whole as f32;
        match &machine.kind {
            MachineKind::Mover(mover) => {
                let [was, now] = [state.was, state.count].map(|clock| mover.top_at(clock));
                let corner = now - Vec2::X * bounds.size().x / 2.0;
                let (bounds, is_solid) = (Bounds::sized(corner, bounds.size()), mover.is_solid);
                Presence::Surface(Surface { bounds, moved: now - was, is_solid, ..ledge })
            }
            MachineKind::Shutter if state.count < tuning.shutter_time.ticks() => {
                let drawn = longer_side(bounds) * share(tuning.shutter_time.ticks());
                let bounds = Bounds { max: bounds.max - drawn, ..bounds };
                Presence::Surface(Surface { bounds, is_solid: true, ..ledge })
            }
            MachineKind::Crumble if state.count < tuning.crumble_holds.ticks() => {
                Presence::Surface(ledge)
            }
            MachineKind::Spring { height, .. } => {
                Presence::Surface(Surface { bounce: *height, ..ledge })
            }
            MachineKind::Conveyor { speed, reverses } => {
                let way = if reverses.is_some_and(|wire| self.is_on(wire)) { -1.0 } else { 1.0 };
                let drift = if is_powered { way * speed * TICK } else { 0.0 };
                Presence::Surface(Surface { drift, ..ledge })
            }
            MachineKind::Footing { is_solid, .. } if state.count > 0 => {
                Presence::Surface(Surface { is_solid: *is_solid, ..ledge })
            }
            MachineKind::Wind { push, .. } if self.until_on(index, room) == Some(0) => {
                Presence::Zone(Zone { bounds, push: *push })
            }
            MachineKind::Jet(_)
                if !machine.is_glancing && self.until_on(index, room) == Some(0) =>
            {
                Presence::Hazard(bounds)
            }
            MachineKind::Water { current, drains, time } => {
                let min = bounds.min + Vec2::Y * drains * share(*time);
                Presence::Water(Zone { bounds: Bounds { min, ..bounds }, push: *current })
            }
            MachineKind::Cover if is_powered => Presence::Cover(bounds),
            MachineKind::Beam(beam) if !machine.is_glancing && self.burns(index) => {
                self.glare(index, beam, room).map_or(Presence::Nothing, Presence::Glare)
            }
            _ => Presence::Nothing,
        }
    }

    /// Of a wind or a jet. It is zero while it blows, and absent while its signal is off.
    pub fn until_on(&self, index: usize, room: &Room) -> Option<Ticks> {
        let (machine, state) = (&room.machines[index], self.states[index]);
        let (MachineKind::Wind { rhythm, .. } | MachineKind::Jet(rhythm)) = machine.kind else {
            return None;
        };
        let wait = rhythm.map_or(0, |rhythm| rhythm.until_on(state.count));
        self.powers(machine.wire).then_some(wait.max(state.rest))
    }

    /// Only those that can come `within` an area, if one is given.
    pub fn place(&self, room: &Room, within: Option<Bounds>, space: &mut Space, tuning: &Tuning) {
        space.surfaces.clear();
        space.zones.clear();
        space.waters.clear();
        space.hazards.clear();
        space.glares.clear();
        space.covers.clear();
        // What shades a beam may be far from whoever it falls on.
        let within = within.filter(|_| beams(room).next().is_none());
        for (index, machine) in room.machines.iter().enumerate() {
            if within.is_some_and(|area| !area.overlaps(machine.range)) {
                continue;
            }
            match self.presence(index, room, tuning) {
                Presence::Nothing => {}
                Presence::Surface(surface) => space.surfaces.push(surface),
                Presence::Zone(zone) => space.zones.push(zone),
                Presence::Water(water) => space.waters.push(water),
                Presence::Hazard(bounds) => space.hazards.push(bounds),
                Presence::Glare(glare) => space.glares.push(glare),
                Presence::Cover(bounds) => space.covers.push(bounds),
            }
        }
    }
}

/// A gate is drawn up, and a hatch to the left.
fn longer_side(bounds: Bounds) -> Vec2 {
    let size = bounds.size();
    if size.y >= size.x { size.with_x(0.0) } else { size.with_y(0.0) }
}
