//! Warm footing is where a run has passed, and cold footing where it has not.

use glam::Vec2;

use super::{MachineState, Machinery};
use crate::base::geometry::Bounds;
use crate::content::machines::{Machine, MachineKind, Warmth};
use crate::content::room::Room;
use crate::content::tuning::Tuning;
use crate::model::run::Run;
use crate::sim::events::{Events, MachineEvent};

impl MachineState {
    /// Whether footing would come or go, if the run that is being made were the newest.
    pub fn will_change(self, warmth: Warmth) -> bool {
        self.will_be_there(warmth) != (self.count > 0)
    }

    pub fn will_be_there(self, warmth: Warmth) -> bool {
        self.is_passed == (warmth == Warmth::Warm)
    }
}

impl Machinery {
    pub fn pass_footing(&mut self, room: &Room, feet: Vec2, tuning: &Tuning, events: &mut Events) {
        for (machine, state) in room.machines.iter().zip(&mut self.states) {
            if let MachineKind::Footing { warmth, .. } = machine.kind
                && !state.is_passed
                && is_near(machine, feet, tuning)
            {
                state.is_passed = true;
                if state.will_change(warmth) {
                    events.push(MachineEvent::Wore(machine.bounds, warmth));
                }
            }
        }
    }

    /// Whether any is other than it would be in a room with no runs.
    pub fn has_worn_footing(&self, room: &Room) -> bool {
        room.machines.iter().zip(&self.states).any(|(machine, state)| {
            matches!(machine.kind, MachineKind::Footing { warmth, .. } if (state.count > 0) == (warmth == Warmth::Warm))
        })
    }

    pub fn forget_passing(&mut self) {
        self.states.iter_mut().for_each(|state| state.is_passed = false);
    }

    /// Makes footing what `other` says that it will be.
    pub fn lay_footing_as(&mut self, other: &Self, room: &Room) {
        for ((machine, state), other) in
            room.machines.iter().zip(&mut self.states).zip(&other.states)
        {
            if let MachineKind::Footing { warmth, .. } = machine.kind {
                state.count = other.will_be_there(warmth).into();
            }
        }
    }

    pub fn lay_footing_by(&mut self, newest: Option<&Run>, room: &Room, tuning: &Tuning) {
        const STEP: f32 = 4.0;
        if !room.machines.iter().any(|each| matches!(each.kind, MachineKind::Footing { .. })) {
            return;
        }
        let mut walked = Self::new(room);
        for feet in newest.into_iter().flat_map(|run| run.spaced(STEP)) {
            walked.pass_footing(room, feet, tuning, &mut Events::default());
        }
        self.lay_footing_as(&walked, room);
    }
}

/// A ledge is measured from its top, and a block from any side.
fn is_near(machine: &Machine, feet: Vec2, tuning: &Tuning) -> bool {
    let MachineKind::Footing { is_solid, .. } = machine.kind else { return false };
    let Bounds { min, max } = machine.bounds;
    let nearest = feet.clamp(min, if is_solid { max } else { max.with_y(min.y) });
    nearest.distance(feet) <= tuning.machines.footing_reach.px() + 0.5
}
