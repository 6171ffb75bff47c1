//! What a tick, a weight and a blow do to machines.

use glam::Vec2;

use super::{MachineState, Machinery};
use crate::base::geometry::Bounds;
use crate::base::units::Ticks;
use crate::content::machines::{Machine, MachineKind};
use crate::content::room::Room;
use crate::content::tuning::{Machines, Tuning};
use crate::sim::events::{Events, MachineEvent};

/// The bodies that machines feel.
pub struct Load<'a> {
    pub player: Bounds,
    pub others: &'a [Bounds],
}

impl Load<'_> {
    fn any(&self, holds: impl Fn(&Bounds) -> bool) -> bool {
        holds(&self.player) || self.others.iter().any(holds)
    }

    fn rests_on(&self, bounds: Bounds, level: f32) -> bool {
        self.any(|body| {
            (body.max.y - level).abs() < 1.0
                && body.min.x < bounds.max.x
                && bounds.min.x < body.max.x
        })
    }

    fn is_in(&self, bounds: Bounds) -> bool {
        self.any(|body| body.overlaps(bounds.grown(-Vec2::ONE)))
    }
}

impl Machinery {
    pub fn tick(&mut self, room: &Room, load: &Load, tuning: &Tuning, events: &mut Events) {
        self.pass_signals(room);
        let earshot = load.player.grown(Vec2::splat(tuning.machines.heard_within.px()));
        for (index, machine) in room.machines.iter().enumerate() {
            let (is_powered, before) = (self.powers(machine.wire), self.states[index]);
            let state = &mut self.states[index];
            (state.was, state.rest) = (state.count, state.rest.saturating_sub(1));
            work(machine, state, is_powered, load, &tuning.machines);
            if machine.bounds.overlaps(earshot)
                && let Some(event) = noise_of(machine, before, *state, is_powered, &tuning.machines)
            {
                events.push(event);
            }
        }
    }

    /// As it would be if the signals that are held had always been.
    pub fn settle(&mut self, room: &Room, tuning: &Tuning) {
        room.signals.iter().for_each(|_| self.pass_signals(room));
        for (index, machine) in room.machines.iter().enumerate() {
            if let Some(travel) = travel_of(machine, &tuning.machines) {
                let count = if self.powers(machine.wire) { travel } else { 0 };
                (self.states[index].count, self.states[index].was) = (count, count);
            }
        }
    }

    /// Sets every machine that goes by the clock, and is running, as if it had run for `ticks`.
    pub fn wind_to(&mut self, ticks: Ticks, room: &Room) {
        for (index, machine) in room.machines.iter().enumerate() {
            if machine.lap().is_some() && self.powers(machine.wire) {
                (self.states[index].count, self.states[index].was) = (ticks, ticks);
            }
        }
    }

    /// Opens any gate that `body` is in, as it must have been for anyone to get there.
    pub fn open_around(&mut self, body: Bounds, room: &Room, tuning: &Machines) {
        for (machine, state) in room.machines.iter().zip(&mut self.states) {
            if matches!(machine.kind, MachineKind::Shutter) && machine.bounds.overlaps(body) {
                (state.count, state.was) =
                    (tuning.shutter_time.ticks(), tuning.shutter_time.ticks());
            }
        }
    }

    /// Throws the levers and rings the bells in `area`. Returns whether there was one.
    pub fn strike(
        &mut self,
        area: Bounds,
        room: &Room,
        tuning: &Tuning,
        events: &mut Events,
    ) -> bool {
        let mut has_met = false;
        for (machine, state) in room.machines.iter().zip(&mut self.states) {
            let (count, event): (_, fn(_) -> _) = match machine.kind {
                _ if !machine.bounds.overlaps(area) => continue,
                MachineKind::Lever => (Ticks::from(state.count == 0), MachineEvent::Switched),
                MachineKind::Bell => (tuning.machines.ring_time.ticks(), MachineEvent::Rang),
                _ => continue,
            };
            has_met = true;
            if state.rest == 0 {
                (state.count, state.rest) = (count, tuning.machines.lever_rest.ticks());
                events.push(event(machine.bounds.centre()));
            }
        }
        has_met
    }

    /// Trips the latches that the scout is touching, and lights the wicks if she `is_alight`.
    pub fn touch(&mut self, scout: Bounds, is_alight: bool, room: &Room, events: &mut Events) {
        for (machine, state) in room.machines.iter().zip(&mut self.states) {
            let (count, event): (_, fn(_) -> _) = match machine.kind {
                _ if !machine.bounds.overlaps(scout) => continue,
                MachineKind::Wick(burns) if is_alight => (burns, MachineEvent::WickLit),
                MachineKind::Latch => (1, MachineEvent::Tripped),
                _ => continue,
            };
            if std::mem::replace(&mut state.count, count) == 0 {
                events.push(event(machine.bounds.centre()));
            }
        }
    }

    /// The middles of the wicks that are burning.
    pub fn flames<'a>(&'a self, room: &'a Room) -> impl Iterator<Item = Vec2> + 'a {
        let all = room.machines.iter().zip(&self.states);
        let lit =
            all.filter(|(own, state)| matches!(own.kind, MachineKind::Wick(_)) && state.count > 0);
        lit.map(|(wick, _)| wick.bounds.centre())
    }

    /// Shows that a spring or a lamp has thrown someone.
    pub fn recoil(&mut self, machine: usize, tuning: &Tuning) {
        self.states[machine].rest = tuning.machines.recoil_time.ticks();
    }
}

/// How many ticks it takes from one end to the other, if it goes to and fro with its signal.
pub fn travel_of(machine: &Machine, tuning: &Machines) -> Option<Ticks> {
    match &machine.kind {
        MachineKind::Mover(mover) if mover.follows => Some(mover.lap),
        MachineKind::Shutter => Some(tuning.shutter_time.ticks()),
        MachineKind::Water { time, .. } => Some(*time),
        _ => None,
    }
}

fn work(
    machine: &Machine,
    state: &mut MachineState,
    is_powered: bool,
    load: &Load,
    tuning: &Machines,
) {
    let (bounds, count) = (machine.bounds, state.count);
    state.count = match (&machine.kind, travel_of(machine, tuning)) {
        (_, Some(travel)) if is_powered => count.saturating_add(1).min(travel),
        // It never closes on anyone.
        (MachineKind::Shutter, _) if load.is_in(bounds) => count,
        (_, Some(travel)) => count.min(travel).saturating_sub(1),
        (MachineKind::Treadle, _) => load.rests_on(bounds, bounds.max.y).into(),
        (MachineKind::Bell | MachineKind::Wick(_) | MachineKind::Mirror(_), _) => {
            count.saturating_sub(1)
        }
        (MachineKind::Beam(_), _) => count,
        (MachineKind::Crumble, _) if count == 0 => load.rests_on(bounds, bounds.min.y).into(),
        (MachineKind::Crumble, _) => {
            count.wrapping_add(1) % (tuning.crumble_holds.ticks() + tuning.crumble_gone.ticks())
        }
        _ if machine.lap().is_some() => count.wrapping_add(is_powered.into()),
        _ => count,
    };
    if matches!(machine.kind, MachineKind::Jet(_)) && !is_powered {
        state.rest = tuning.jet_warning.ticks();
    }
}

fn noise_of(
    machine: &Machine,
    before: MachineState,
    now: MachineState,
    is_powered: bool,
    tuning: &Machines,
) -> Option<MachineEvent> {
    let (at, has_changed) = (machine.bounds.centre(), now.count != before.count);
    match machine.kind {
        MachineKind::Treadle if has_changed => Some(MachineEvent::Switched(at)),
        MachineKind::Shutter if has_changed && before.count == before.was => {
            Some(MachineEvent::ShutterMoved)
        }
        MachineKind::Crumble if now.count == tuning.crumble_holds.ticks() => {
            Some(MachineEvent::Crumbled(machine.bounds))
        }
        MachineKind::Jet(Some(rhythm))
            if is_powered && rhythm.until_on(now.count) == tuning.jet_warning.ticks() / 2 =>
        {
            Some(MachineEvent::Hissed)
        }
        _ => None,
    }
}
