//! A surface that goes round its stops at a steady speed.

use glam::Vec2;

use crate::base::geometry::Bounds;
use crate::content::machines::Mover;
use crate::physics::Surface;

pub fn surface(mover: &Mover, tick: u64) -> Surface {
    let [was, now] = [tick.saturating_sub(1), tick].map(|tick| corner(mover, tick));
    Surface { bounds: Bounds::sized(now, mover.size), moved: now - was, is_solid: mover.is_solid }
}

fn corner(mover: &Mover, tick: u64) -> Vec2 {
    let lap: u64 = mover.stops.iter().map(|(_, way)| u64::from(mover.wait + way)).sum();
    let mut left = tick % lap;
    for (index, (from, way)) in mover.stops.iter().enumerate() {
        if left < u64::from(mover.wait + way) {
            let (to, _) = mover.stops[(index + 1) % mover.stops.len()];
            let share = left.saturating_sub(mover.wait.into()) as f32 / *way as f32;
            return *from + (to - *from) * share;
        }
        left -= u64::from(mover.wait + way);
    }
    unreachable!("a lap is the sum of its legs")
}
