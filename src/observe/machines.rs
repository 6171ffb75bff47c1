//! A machine is drawn as its sprite, once for each tile that it covers.

use glam::Vec2;

use super::battle::along;
use crate::base::geometry::Facing;
use crate::base::units::TILE;
use crate::content::machines::{Machine, Mover, Wind};
use crate::scene::{Layer, Sprite};
use crate::sim::machines::{Presence, presence};

pub fn sprites(machines: &[Machine], tick: u64, lag: f32) -> Vec<Sprite> {
    let mut sprites = Vec::new();
    for machine in machines {
        let (Machine::Mover(Mover { art, .. }) | Machine::Wind(Wind { art, .. })) = machine;
        let (bounds, way) = match presence(machine, tick) {
            Presence::Surface(surface) => (surface.bounds.moved(-surface.moved * lag), None),
            Presence::Zone(zone) => (zone.bounds, Facing::of(zone.push.x)),
        };
        for row in 0..(bounds.size().y / TILE).ceil() as u32 {
            sprites.extend(along(bounds, TILE).map(|at| Sprite {
                facing: way.unwrap_or(Facing::Right),
                ..Sprite::new(art.clone(), Layer::Fixture, at - Vec2::Y * row as f32 * TILE, tick)
            }));
        }
    }
    sprites
}
