//! What each quality draws and may spend. The values are explained in `content/terminal.toml`.

use std::time::Duration;

use super::size::ScreenSize;
use crate::base::units::{Count, TICKS_PER_SECOND};
use crate::content::tuning::sections;

sections! {
    Qualities { full: Detail, lean: Detail, least_speed: Count<1000, 100_000_000> }
    Detail {
        vignette_steps: Count<2, 255>, fog_steps: Count<1, 255>, lamp_steps: Count<1, 255>,
        is_plain: bool, frames_a_second: Count<1, 60>, remote_frames_a_second: Count<1, 60>,
        bytes_a_second: Option<Count<1000, 100_000_000>>, tolerance: Tolerance,
    }
    Tolerance { scrolling: u8, still: u8, paused: u8 }
}

/// The most that may be sent.
#[derive(Clone, Copy)]
pub struct Limit {
    bytes_a_second: f32,
    pub frame_time: Duration,
}

impl Detail {
    pub fn ticks_per_frame(&self, is_remote: bool) -> u32 {
        TICKS_PER_SECOND
            / if is_remote { self.remote_frames_a_second.0 } else { self.frames_a_second.0 }
    }

    /// A large screen may spend more, as far as the link's speed is known to allow.
    pub fn limit(&self, size: ScreenSize, speed: Option<f32>) -> Option<Limit> {
        let usual = self.bytes_a_second?.0 as f32;
        let most = usual * size.in_usual_screens().max(1.0);
        Some(Limit {
            bytes_a_second: speed.map_or(most, |speed| (speed * 0.9).clamp(usual, most)),
            frame_time: Duration::from_secs(1) / self.remote_frames_a_second.0,
        })
    }
}

impl Limit {
    pub fn bytes_in(self, time: Duration) -> usize {
        (time.as_secs_f32() * self.bytes_a_second) as usize
    }

    pub fn time_for(self, bytes: usize) -> Duration {
        Duration::from_secs_f32(bytes as f32 / self.bytes_a_second)
    }
}
