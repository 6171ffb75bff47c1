//! How a coming attack is drawn: as a shadow, a crack or a streak. Both frontends draw these shapes.

use glam::{Vec2, vec2};

use crate::base::colour::Rgb;
use crate::base::geometry::{Bounds, lerp, nearest_share};
use crate::base::scatter::scatter;
use crate::base::units::TILE;

#[derive(Clone, Copy, Debug)]
pub struct Omen {
    pub shape: Shape,
    /// From 0 when the windup begins to 1 when the blow falls.
    pub progress: f32,
    pub colour: Rgb,
}

#[derive(Clone, Copy, Debug)]
pub enum Shape {
    /// Something will come down here.
    Shadow(Bounds),
    /// Something will come up here.
    Crack(Bounds),
    /// A body will go this way. `ground` is the level that it runs along, unless it flies.
    Streak { from: Vec2, to: Vec2, width: f32, ground: Option<f32> },
    /// A puddle, which has a picture of its own, lies here.
    Stain(Bounds),
    /// One of the places that a shot will pass.
    Speck(Vec2),
    /// The same for a wave, on the ground that it runs along.
    Ripple { at: Vec2, way: Vec2 },
}

#[derive(Clone, Copy, Debug)]
pub enum Mark {
    Line(Vec2, Vec2),
    /// `way` is of unit length.
    Arrow {
        at: Vec2,
        way: Vec2,
    },
    Speck(Vec2),
}

/// The heart of an omen swells, and fills it as the blow falls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Haze {
    Faint,
    Rim,
    Heart,
}

impl Omen {
    /// All of its haze is within this.
    pub fn bounds(&self) -> Bounds {
        match self.shape {
            Shape::Shadow(zone) | Shape::Crack(zone) | Shape::Stain(zone) => zone,
            Shape::Streak { from, to, width, .. } => {
                Bounds::between(from, to).grown(Vec2::splat(width / 2.0))
            }
            Shape::Speck(at) | Shape::Ripple { at, .. } => Bounds::around(at, Vec2::ZERO),
        }
    }

    pub fn haze_at(&self, at: Vec2) -> Option<Haze> {
        let within = |zone: Bounds| (at - zone.feet()) / (zone.size() * vec2(0.5, -1.0));
        match self.shape {
            Shape::Shadow(zone) => {
                const POOL: f32 = 0.6 * TILE;
                let way = within(zone);
                let pool = vec2(way.x, way.y * zone.size().y / POOL).length();
                match way {
                    _ if way.y < 0.0 || (way * way * way * way).element_sum() > 1.0 => None,
                    _ if pool <= self.progress => Some(Haze::Heart),
                    _ if pool <= 1.0 => Some(Haze::Rim),
                    _ => Some(Haze::Faint),
                }
            }
            Shape::Crack(zone) => {
                let way = within(zone);
                // A tongue for each tile of its width.
                let across = (way.x * 0.5 + 0.5) * (zone.size().x / TILE).round().max(1.0);
                let tongue = way.y + (across.fract() - 0.5).abs() * TILE * 2.0 / zone.size().y;
                match way {
                    _ if way.y < 0.0 || way.x.abs() > 1.0 || tongue > 1.05 => None,
                    _ if tongue <= 0.45 * self.progress => Some(Haze::Heart),
                    _ if tongue <= self.progress => Some(Haze::Rim),
                    _ => Some(Haze::Faint),
                }
            }
            Shape::Streak { from, to, width, ground } => {
                let along = nearest_share(from, to, at);
                // How far out it is, where 1 is the edge of a streak that has so far widened.
                let out = |widened: f32| {
                    let half = width / 2.0 * lerp(0.3, 1.0, widened.min(1.0));
                    let middle = from.lerp(to, along);
                    at.distance(ground.map_or(middle, |level| middle.with_y(level - half))) / half
                };
                // The bright part tapers all the way, and the faint part only beside the body.
                match out(along) {
                    ..0.55 if along <= self.progress => Some(Haze::Heart),
                    ..1.0 if along <= self.progress => Some(Haze::Rim),
                    _ => (out(along * (2.0 * from.distance(to) / width).max(1.0)) < 1.0)
                        .then_some(Haze::Faint),
                }
            }
            Shape::Stain(_) | Shape::Speck(_) | Shape::Ripple { .. } => None,
        }
    }

    /// The stretch of footing that it stains, which has no height.
    pub fn footing(&self) -> Option<Bounds> {
        let (own, level) = match self.shape {
            Shape::Shadow(zone) | Shape::Crack(zone) | Shape::Stain(zone) => (zone, zone.max.y),
            Shape::Streak { ground, .. } => (self.bounds(), ground?),
            Shape::Ripple { at, .. } => (Bounds::around(at, Vec2::splat(TILE * 0.8)), at.y),
            Shape::Speck(_) => return None,
        };
        Some(Bounds { min: own.min.with_y(level), max: own.max.with_y(level) })
    }

    pub fn marks(&self) -> Vec<Mark> {
        match self.shape {
            Shape::Shadow(zone) => self.drifting(zone, Vec2::Y).collect(),
            Shape::Crack(zone) => crack(zone).chain(self.drifting(zone, -Vec2::Y)).collect(),
            Shape::Streak { from, to, ground, .. } => {
                let level = |at: Vec2| ground.map_or(at, |level| at.with_y(level - TILE * 0.4));
                let (from, to) = (level(from), level(to));
                let (way, count) = ((to - from).normalize_or(Vec2::X), from.distance(to) / TILE);
                let arrow = |index: u32| {
                    let along = (index as f32 + (2.0 * self.progress).fract()) / count.max(1.0);
                    Mark::Arrow { at: from.lerp(to, along.min(1.0)), way }
                };
                [Mark::Line(from, to)].into_iter().chain((0..=count as u32).map(arrow)).collect()
            }
            Shape::Stain(_) => Vec::new(),
            Shape::Speck(at) => vec![Mark::Speck(at)],
            Shape::Ripple { at, way } => vec![Mark::Arrow { at: at - Vec2::Y * TILE / 4.0, way }],
        }
    }

    /// Arrows that fall or rise through `zone`.
    fn drifting(&self, zone: Bounds, way: Vec2) -> impl Iterator<Item = Mark> {
        let counts = (zone.size() / vec2(0.9, 1.5) / TILE).round().max(Vec2::ONE);
        let (columns, progress) = (counts.x as u32, self.progress);
        (0..columns * counts.y as u32).map(move |index| {
            let (column, row) = ((index % columns) as f32, (index / columns) as f32);
            let gone = (column * 0.5 + 2.0 * progress * way.y).rem_euclid(1.0);
            let share = vec2(column + 0.5, row + gone) / counts;
            Mark::Arrow { at: zone.min + zone.size() * share.min(vec2(1.0, 0.9)), way }
        })
    }
}

fn crack(zone: Bounds) -> impl Iterator<Item = Mark> {
    const STEP: f32 = TILE / 4.0;
    let corner = move |index: i32| {
        let height = 8.0 + 6.0 * scatter(13, zone.min.x as i32, index);
        vec2(zone.min.x + index as f32 * STEP, zone.max.y - (index % 2) as f32 * height - 1.0)
    };
    (0..(zone.size().x / STEP).round() as i32).map(move |n| Mark::Line(corner(n), corner(n + 1)))
}
