//! The light of a beam, as both frontends draw it.

use glam::{IVec2, Vec2};

use crate::base::colour::Rgb;
use crate::base::geometry::{Bounds, grid};

/// A fan of rays from a lamp.
#[derive(Clone, Debug)]
pub(crate) struct Shaft {
    pub lamp: Vec2,
    /// The middle of its far end, and its width there.
    pub spot: Vec2,
    pub width: f32,
    /// How long each ray is before something shades it, from one side to the other.
    pub rays: Vec<f32>,
    pub colour: Rgb,
    /// Of its two sides, which say that it hurts.
    pub edge: Rgb,
    /// One that has only just been lit is its edges alone.
    pub burns: bool,
}

impl Shaft {
    /// What is laid over each square of side `step` within `shown`: a colour, and how much of it.
    pub fn squares(&self, step: f32, shown: Bounds) -> impl Iterator<Item = (IVec2, Rgb, f32)> {
        let axis = self.spot - self.lamp;
        let (way, spread) = (axis.normalize_or(Vec2::Y), self.width / 2.0 / axis.length().max(1.0));
        let longest = self.rays.iter().copied().fold(0.0, f32::max);
        let corners = [-spread, spread].map(|side| self.lamp + (way + way.perp() * side) * longest);
        let whole =
            Bounds::between(self.lamp, corners[0]).joined(Bounds::between(self.lamp, corners[1]));
        let [first, last] = [whole.min.max(shown.min), whole.max.min(shown.max)];
        let all = grid((first / step).floor().as_ivec2(), (last / step).ceil().as_ivec2());
        all.filter_map(move |square| {
            let offset = (square.as_vec2() + 0.5) * step - self.lamp;
            let (along, aside) = (offset.dot(way), way.perp_dot(offset));
            let half = (along * spread).max(step / 2.0);
            let ray = ((aside / half + 1.0) / 2.0 * (self.rays.len() - 1) as f32).round() as usize;
            if along <= 0.0 || aside.abs() > half || offset.length() > *self.rays.get(ray)? {
                return None;
            }
            let is_edge = half - aside.abs() < step.max(3.0) && half > 1.5 * step;
            // It is brightest along its middle, in steps, as paint is.
            let strength = 0.62 - 0.1 * (3.0 * aside.abs() / half).floor();
            match is_edge {
                true => Some((square, self.edge, 0.75)),
                false => self.burns.then_some((square, self.colour, strength)),
            }
        })
    }
}
