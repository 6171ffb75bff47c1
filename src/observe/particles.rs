//! Dust and sparks.

use glam::Vec2;

use crate::base::colour::Rgb;
use crate::base::scatter::scatter;
use crate::base::units::{Seconds, TICK, TILE};
use crate::content::tuning::Dust;
use crate::scene::Particle;

/// The share of its speed that a particle keeps on each tick.
const DRAG: f32 = 0.94;

#[derive(Clone, Debug)]
pub struct Particles {
    seed: u64,
    thrown: i32,
    flying: Vec<Flight>,
}

#[derive(Clone, Debug)]
struct Flight {
    particle: Particle,
    velocity: Vec2,
    lasts: Seconds,
}

impl Particles {
    pub fn new(seed: u64) -> Self {
        Self { seed, thrown: 0, flying: Vec::new() }
    }

    pub fn dust(&mut self, feet: Vec2, puffs: u32, tuning: &Dust) {
        for _ in 0..puffs {
            let spread = self.spread();
            let velocity = Vec2::new(spread.x * 5.0, -spread.y.abs() * 1.2) * TILE;
            let at = feet + Vec2::new(spread.x * 8.0, -2.0);
            let particle = Particle { at, colour: tuning.colour, life: 1.0, glows: false };
            self.flying.push(Flight { particle, velocity, lasts: tuning.life });
        }
    }

    pub fn sparks(&mut self, at: Vec2, colour: Rgb, tuning: &Dust) {
        self.throw(at, colour, tuning.sparks.0, tuning.spark_life);
    }

    /// Fewer sparks, which are gone before the next blow.
    pub fn chips(&mut self, at: Vec2, colour: Rgb, tuning: &Dust) {
        self.throw(at, colour, tuning.sparks.0 / 3, tuning.life);
    }

    /// Chips that fly on the way that a blow was going.
    pub fn spray(&mut self, at: Vec2, way: f32, colour: Rgb, count: u32, tuning: &Dust) {
        for _ in 0..count {
            let velocity =
                (self.spread() * Vec2::new(5.0, 6.0) + Vec2::new(way * 9.0, -2.0)) * TILE;
            let particle = Particle { at, colour, life: 1.0, glows: true };
            self.flying.push(Flight { particle, velocity, lasts: tuning.life });
        }
    }

    /// Motes that come to rest at about `to`.
    pub fn draw(&mut self, from: Vec2, to: Vec2, colour: Rgb, tuning: &Dust) {
        for _ in 0..3 {
            let at = from + self.spread() * TILE * 0.75;
            let (particle, velocity) =
                (Particle { at, colour, life: 1.0, glows: true }, (to - at) * (1.0 - DRAG) / TICK);
            self.flying.push(Flight { particle, velocity, lasts: tuning.spark_life });
        }
    }

    fn throw(&mut self, at: Vec2, colour: Rgb, count: u32, lasts: Seconds) {
        for _ in 0..count {
            let velocity = self.spread() * 7.0 * TILE;
            let particle = Particle { at, colour, life: 1.0, glows: true };
            self.flying.push(Flight { particle, velocity, lasts });
        }
    }

    /// A spark left hanging where something has passed.
    pub fn trail(&mut self, at: Vec2, colour: Rgb, tuning: &Dust) {
        let (particle, velocity) =
            (Particle { at, colour, life: 1.0, glows: true }, self.spread() * TILE);
        self.flying.push(Flight { particle, velocity, lasts: tuning.life });
    }

    /// A line of trails, with `density` of them to a tile.
    pub fn streak(&mut self, from: Vec2, to: Vec2, density: f32, colour: Rgb, tuning: &Dust) {
        let count = (from.distance(to) / TILE * density).ceil().max(1.0);
        (0..count as u32).for_each(|n| self.trail(from.lerp(to, n as f32 / count), colour, tuning));
    }

    pub fn tick(&mut self) {
        self.flying.retain_mut(|flight| {
            flight.particle.at += flight.velocity * TICK;
            flight.velocity *= DRAG;
            flight.particle.life -= flight.lasts.per_tick();
            flight.particle.life > 0.0
        });
    }

    pub fn clear(&mut self) {
        self.flying.clear();
    }

    pub fn visible(&self, lag: f32) -> impl Iterator<Item = Particle> {
        self.flying.iter().map(move |Flight { particle, velocity, .. }| Particle {
            at: particle.at - *velocity * TICK * lag,
            ..*particle
        })
    }

    /// Both axes from -1 to 1.
    fn spread(&mut self) -> Vec2 {
        self.thrown = self.thrown.wrapping_add(1);
        Vec2::from([0, 1].map(|axis| scatter(self.seed, self.thrown, axis) * 2.0 - 1.0))
    }
}
