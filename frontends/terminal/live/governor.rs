//! Chooses between full and lean, for `--quality auto`.

use std::time::{Duration, Instant};

/// Stepping up asks for this many times the speed under which it steps down.
const MARGIN: f32 = 2.0;
const SHORTEST_WAIT: Duration = Duration::from_secs(3);
const LONGEST_WAIT: Duration = Duration::from_secs(240);
/// A step up that is undone sooner than this was a mistake, and the next waits four times longer.
const TRIAL: Duration = Duration::from_secs(15);

#[derive(Default)]
pub struct Governor {
    is_lean: bool,
    changed: Option<Instant>,
    wait: Duration,
}

impl Governor {
    pub fn is_lean(&self) -> bool {
        self.is_lean
    }

    /// `speed` is the link's and `needed` is the least for full quality, in bytes a second.
    pub fn judge(&mut self, speed: f32, needed: f32, now: Instant) {
        let lasted = self.changed.map_or(Duration::MAX, |changed| now - changed);
        match self.is_lean {
            false if speed < needed && lasted < TRIAL => {
                self.wait = (self.wait * 4).min(LONGEST_WAIT)
            }
            false if speed < needed => self.wait = SHORTEST_WAIT,
            true if speed > needed * MARGIN && lasted > self.wait => {}
            _ => return,
        }
        (self.is_lean, self.changed) = (!self.is_lean, Some(now));
    }
}

#[cfg(test)]
mod tests {
    use super::super::link::tests::Model;
    use super::*;

    const NEEDED: f32 = 60_000.0;

    #[test]
    fn it_steps_down_on_a_slow_link_and_up_again_on_a_fast_one() {
        let (mut model, mut governor) = (Model::new(1e6, 100), Governor::default());
        for (speed, is_lean) in [(1e6, false), (32_000.0, true), (1e6, false)] {
            model.speed = speed;
            for _ in 0..20 {
                model.play(1, if governor.is_lean() { 1500 } else { 5000 });
                governor.judge(model.link.speed().unwrap(), NEEDED, model.now);
            }
            assert_eq!(governor.is_lean(), is_lean, "at {speed} bytes a second");
        }
    }

    #[test]
    fn a_link_that_only_seems_fast_is_tried_less_and_less() {
        let (began, mut governor) = (Instant::now(), Governor::default());
        let is_full = |second: &u64| {
            let speed = if governor.is_lean() { 1e6 } else { 32_000.0 };
            governor.judge(speed, NEEDED, began + Duration::from_secs(*second));
            !governor.is_lean()
        };
        assert_eq!((0..300).filter(is_full).collect::<Vec<_>>(), [4, 18, 68, 262]);
    }
}
