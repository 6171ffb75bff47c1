//! A lamp whose light sweeps to and fro along a line.

use glam::Vec2;

use crate::base::units::Ticks;

#[derive(Clone, Debug)]
pub struct Beam {
    pub lamp: Vec2,
    pub ends: [Vec2; 2],
    /// At the line, in px.
    pub width: f32,
    /// From one end to the other.
    pub sweep: Ticks,
    pub offset: Ticks,
    /// It goes after a player who is in its view.
    pub hunts: bool,
    /// An enemy carries its lamp, and it is dark without one.
    pub is_borne: bool,
}

impl Beam {
    /// How many ticks' sweep it is from its first end.
    pub fn along(&self, clock: Ticks) -> Ticks {
        let tick = clock.wrapping_add(self.offset) % (2 * self.sweep);
        tick.min(2 * self.sweep - tick)
    }

    /// The clock at which it is there, and going on toward its second end or back.
    pub fn clock_at(&self, along: Ticks, is_outward: bool) -> Ticks {
        let lap = 2 * self.sweep;
        (if is_outward { along } else { lap - along } + lap - self.offset % lap) % lap
    }

    pub fn spot(&self, along: Ticks) -> Vec2 {
        self.ends[0].lerp(self.ends[1], along as f32 / self.sweep as f32)
    }

    /// How far along it must be to point from `lamp` at `point`, or as nearly as it can.
    pub fn aim(&self, lamp: Vec2, point: Vec2) -> Ticks {
        let (way, [first, last]) = (point - lamp, self.ends.map(|end| end - lamp));
        let share = way.perp_dot(first) / way.perp_dot(first - last);
        let is_ahead = way.dot(first.lerp(last, share)) > 0.0;
        let nearer_end =
            f32::from(way.dot(last.normalize_or_zero() - first.normalize_or_zero()) > 0.0);
        let share = if is_ahead && share.is_finite() { share.clamp(0.0, 1.0) } else { nearer_end };
        (share * self.sweep as f32).round() as Ticks
    }
}
