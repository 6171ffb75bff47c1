//! Where a mover is after so many ticks of running.

use glam::Vec2;

use crate::base::geometry::{smoothstep, turned};
use crate::base::ids::SpriteId;
use crate::base::units::Ticks;

#[derive(Clone, Debug)]
pub struct Mover {
    pub track: Track,
    /// If it follows its signal, this is the time from its first stop to its last.
    pub lap: Ticks,
    pub offset: Ticks,
    pub is_solid: bool,
    /// It goes to its last stop while its signal is on, and back while it is off.
    pub follows: bool,
    /// Drawn once, under the middle of the deck, and how far below it that stands.
    pub picture: Option<(SpriteId, f32)>,
}

/// Of the middle of a deck's top.
#[derive(Clone, Debug)]
pub enum Track {
    Stops {
        /// Each with how long the way to the next takes.
        stops: Vec<(Vec2, Ticks)>,
        wait: Ticks,
        is_eased: bool,
        /// The height that its rope goes up to.
        hangs_from: Option<f32>,
    },
    /// `way` is 1 for clockwise.
    Wheel { hub: Vec2, radius: f32, way: f32 },
    /// `swing` is in turns, to each side.
    Pendulum { pivot: Vec2, length: f32, swing: f32 },
}

impl Mover {
    pub fn top_at(&self, clock: Ticks) -> Vec2 {
        let tick = match self.follows {
            true => clock.min(self.lap),
            false => clock.wrapping_add(self.offset) % self.lap,
        };
        let share = tick as f32 / self.lap as f32;
        match &self.track {
            Track::Stops { stops, wait, is_eased, .. } => along(stops, *wait, *is_eased, tick),
            Track::Wheel { hub, radius, way } => *hub + turned(0.25 + way * share) * *radius,
            Track::Pendulum { pivot, length, swing } => {
                *pivot + turned(0.25 + swing * turned(share).x) * *length
            }
        }
    }

    /// The far end of the rope or the spoke of a deck that is at `top`.
    pub fn anchor(&self, top: Vec2) -> Option<Vec2> {
        match self.track {
            Track::Stops { hangs_from, .. } => hangs_from.map(|height| top.with_y(height)),
            Track::Wheel { hub, .. } => Some(hub),
            Track::Pendulum { pivot, .. } => Some(pivot),
        }
    }
}

fn along(stops: &[(Vec2, Ticks)], wait: Ticks, is_eased: bool, mut left: Ticks) -> Vec2 {
    for (index, (from, way)) in stops.iter().enumerate() {
        if left < wait + way {
            let (to, _) = stops[(index + 1) % stops.len()];
            let share = left.saturating_sub(wait) as f32 / *way as f32;
            return *from
                + (to - *from) * if is_eased { smoothstep(0.0, 1.0, share) } else { share };
        }
        left -= wait + way;
    }
    unreachable!("a lap is the sum of its legs")
}
