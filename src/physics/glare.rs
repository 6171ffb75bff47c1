//! The light of a beam, as it now falls.

use glam::Vec2;

use super::Space;
use crate::base::units::TILE;

/// How far past its line a beam still burns, in px.
const OVERSHOOT: f32 = TILE;

#[derive(Clone, Copy, Debug)]
pub struct Glare {
    pub lamp: Vec2,
    /// The middle of its far end, and its width there.
    pub spot: Vec2,
    pub width: f32,
}

impl Glare {
    /// Whether `point` is in its cone, and nothing shades it.
    pub fn lights(self, point: Vec2, space: &Space) -> bool {
        let (axis, offset) = (self.spot - self.lamp, point - self.lamp);
        let (length, way) = (axis.length(), axis.normalize_or(Vec2::Y));
        let along = offset.dot(way);
        (0.0..length + OVERSHOOT).contains(&along)
            && way.perp_dot(offset).abs() * length <= along * self.width / 2.0
            && space.lit_to(self.lamp, point) == point
    }

    /// Where a ray ends that is `across` the cone, from -1 at one side to 1 at the other.
    pub fn ray(self, across: f32, space: &Space) -> Vec2 {
        let axis = self.spot - self.lamp;
        let way = axis + axis.normalize_or(Vec2::Y).perp() * across * self.width / 2.0;
        space.lit_to(self.lamp, self.lamp + way * (1.0 + OVERSHOOT / axis.length().max(1.0)))
    }
}
