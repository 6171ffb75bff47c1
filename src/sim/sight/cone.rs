//! The shape of clear sight.

use glam::Vec2;

use crate::base::geometry::smoothstep;
use crate::content::tuning::SightTuning;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cone {
    pub eye: Vec2,
    pub gaze: Vec2,
    length: f32,
    /// The cosine and sine of half its angle.
    spread: Vec2,
    all_round: f32,
    edge: f32,
}

impl Cone {
    /// The `vignette` of routine shortens it.
    pub fn new(eye: Vec2, gaze: Vec2, vignette: f32, sight: &SightTuning) -> Self {
        Self {
            eye,
            gaze,
            length: sight.cone_length.px() * (1.0 - sight.numbness.0 * vignette),
            spread: spread_of(sight),
            all_round: sight.all_round.px(),
            edge: sight.soft_edge.px(),
        }
    }

    pub fn is_close_to(&self, other: &Self) -> bool {
        (self.eye, self.gaze) == (other.eye, other.gaze) && (self.length - other.length).abs() < 1.0
    }

    /// 1 inside and 0 outside, walls apart.
    pub fn clarity(&self, at: Vec2) -> f32 {
        let (offset, half) = (at - self.eye, self.edge / 2.0);
        // Most tiles that the fog asks about are out of reach, and need no square root.
        let reach = self.length.max(self.all_round + half) + half + 1.0;
        if offset.length_squared() > reach * reach {
            return 0.0;
        }
        let beside = offset.perp_dot(self.gaze).abs() * self.spread.x
            - offset.dot(self.gaze) * self.spread.y;
        let distance = offset.length();
        let outside = beside.max(distance - self.length).min(distance - self.all_round - half);
        1.0 - smoothstep(-half, half, outside)
    }
}

/// Bhaskara's cosine, which is the same on every machine and exact at 0, 60 and 90 degrees.
fn spread_of(sight: &SightTuning) -> Vec2 {
    let squared = (sight.cone_degrees.0 as f32 / 2.0).powi(2);
    let cosine = (32_400.0 - 4.0 * squared) / (32_400.0 + squared);
    Vec2::new(cosine, (1.0 - cosine * cosine).sqrt())
}
