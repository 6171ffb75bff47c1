//! A rehearsing player who stands still is shown the machine that they have set going, however far
//! off it is. Otherwise they would have to guess how long to wait for it.

use std::cmp::Ordering;

use glam::Vec2;

use crate::base::geometry::{approach, smoothstep};
use crate::base::units::{TICK, Ticks};
use crate::content::machines::MachineKind;
use crate::content::tuning::{Camera, Tuning};
use crate::sim::machines::presence::Presence;
use crate::sim::world::World;

#[derive(Clone, Debug, Default)]
pub struct Glance {
    /// Which way each machine was going on the last tick.
    ways: Vec<Ordering>,
    watched: Option<usize>,
    /// It trails the watched machine, so that turning to another is no cut.
    pub at: Vec2,
    still: Ticks,
    /// 0 to 1.
    turned: f32,
}

impl Glance {
    pub fn tick(&mut self, world: &World, tuning: &Tuning) {
        let (player, camera) = (&world.avatar.player, &tuning.camera);
        let started = self.just_started(world, tuning);
        self.watched = started.or(self.watched).filter(|_| world.is_rehearsing());
        let is_still = player.velocity == Vec2::ZERO && world.room.space.firm().bears(player.at);
        self.still = if is_still { self.still.saturating_add(1) } else { 0 };
        let place = self.watched.and_then(|index| place_of(index, world, tuning));
        if let Some(place) = place {
            let most = if self.turned == 0.0 {
                f32::MAX
            } else {
                camera.glance_speed.px_per_second() * TICK
            };
            self.at = self.at.move_towards(place, most);
        }
        self.turned = match place.is_some() && self.still > camera.glance_wait.ticks() {
            true => approach(self.turned, 1.0, camera.glance_time.per_tick()),
            false => approach(self.turned, 0.0, 2.0 * camera.glance_time.per_tick()),
        };
    }

    /// The farthest of those that a signal has started, or turned round, on this tick.
    fn just_started(&mut self, world: &World, tuning: &Tuning) -> Option<usize> {
        let states = world.room.machinery.states.iter();
        let ways = states.map(|state| state.count.cmp(&state.was)).collect();
        let before = std::mem::replace(&mut self.ways, ways);
        let changes = self.ways.iter().zip(before).enumerate();
        let started = changes.filter(|(_, (now, before))| now.is_ne() && *now != before);
        let places =
            started.filter_map(|(index, _)| Some((index, place_of(index, world, tuning)?)));
        places
            .max_by_key(|(_, at)| at.distance(world.avatar.player.at) as u32)
            .map(|(index, _)| index)
    }

    pub fn share(&self) -> f32 {
        smoothstep(0.0, 1.0, self.turned)
    }

    /// How far a view must move, and no farther, to have the machine well inside it.
    pub fn shift(&self, corner: Vec2, size: Vec2, camera: &Camera) -> Vec2 {
        let margin = Vec2::splat(camera.glance_margin.px()).min(size / 2.0);
        (self.at - self.at.clamp(corner + margin, corner + size - margin)) * self.share()
    }
}

/// Absent for any that is not a wired deck, gate or water.
fn place_of(index: usize, world: &World, tuning: &Tuning) -> Option<Vec2> {
    let (room, machine) = (&world.room, world.room.layout.machines.get(index)?);
    machine.wire?;
    match (&machine.kind, room.machinery.presence(index, &room.layout, tuning)) {
        (MachineKind::Shutter, _) => Some(machine.bounds.centre()),
        (MachineKind::Mover(_), Presence::Surface(deck)) => Some(deck.bounds.centre()),
        (MachineKind::Water { drains, .. }, Presence::Water(water)) if *drains > 0.0 => {
            Some(water.bounds.centre().with_y(water.bounds.min.y))
        }
        _ => None,
    }
}
