//! Counts flashes: pairs of opposite changes of a tenth or more in relative luminance.

use std::fmt;
use std::sync::LazyLock;

use glam::IVec2;

use super::super::terminal::DOT;
use super::Shot;
use crate::base::colour::Rgb;
use crate::base::geometry::grid;

const FRAMES_A_SECOND: u32 = 30;
const LEAST_CHANGE: f32 = 0.1;
const ALLOWED: u32 = 3;

#[derive(Default)]
pub struct Flashes {
    spots: Vec<Spot>,
    /// The most flashes in any one second that a quarter of the screen has had.
    pub most_on_a_quarter: f32,
    /// The largest shares of the screen that have flashed too often, and have been a strong red.
    pub widest: f32,
    pub reddest: f32,
    /// The ticks at which a quarter of the screen began to flash too often.
    pub excesses: Vec<u64>,
    is_in_excess: bool,
}

/// Half a terminal's cell, or as much of a window.
#[derive(Clone, Copy, Default)]
struct Spot {
    /// The least and the greatest luminance since the last change.
    low: f32,
    high: f32,
    was_rise: Option<bool>,
    /// A bit for each frame of the last second in which it changed.
    changes: u32,
}

impl Spot {
    fn follow(&mut self, luminance: f32) {
        (self.low, self.high) = (self.low.min(luminance), self.high.max(luminance));
        let rises = luminance - self.low >= LEAST_CHANGE && self.was_rise != Some(true);
        let falls = self.high - luminance >= LEAST_CHANGE && self.was_rise != Some(false);
        if rises || falls {
            (self.low, self.high, self.was_rise) = (luminance, luminance, Some(rises));
        }
        self.changes = (self.changes << 1 | u32::from(rises || falls)) % (1 << FRAMES_A_SECOND);
    }
}

impl Flashes {
    pub fn see(&mut self, shot: &Shot, tick: u64) {
        let block = (DOT / shot.side) as i32;
        let mean = |spot: IVec2| {
            let samples = grid(spot * block, (spot + 1) * block).map(|at| shot.at(at).mean);
            samples.fold(Rgb::BLACK, |sum, each| sum + each) * (1.0 / (block * block) as f32)
        };
        self.follow(&grid(IVec2::ZERO, shot.size / block).map(mean).collect::<Vec<_>>(), tick);
    }

    pub(super) fn follow(&mut self, colours: &[Rgb], tick: u64) {
        let (mut with_changes, mut reds) = ([0; FRAMES_A_SECOND as usize + 1], 0);
        for (index, [red, green, blue]) in colours.iter().map(in_linear_light).enumerate() {
            let luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
            if self.spots.len() == index {
                self.spots.push(Spot { low: luminance, high: luminance, ..Spot::default() });
            }
            self.spots[index].follow(luminance);
            with_changes[self.spots[index].changes.count_ones() as usize] += 1;
            reds += u32::from(red >= 0.8 * (red + green + blue) && red - green - blue > 0.0625);
        }
        let share_with = |changes: u32| {
            with_changes[changes as usize..].iter().sum::<u32>() as f32 / colours.len() as f32
        };
        let on_a_quarter = (0..=FRAMES_A_SECOND).rfind(|changes| share_with(*changes) >= 0.25);
        self.most_on_a_quarter = self.most_on_a_quarter.max(on_a_quarter.unwrap_or(0) as f32 / 2.0);
        let flashing = share_with(2 * ALLOWED + 1);
        let was_in_excess = std::mem::replace(&mut self.is_in_excess, flashing >= 0.25);
        self.excesses.extend((self.is_in_excess && !was_in_excess).then_some(tick));
        self.widest = self.widest.max(flashing);
        self.reddest = self.reddest.max(reds as f32 / colours.len() as f32);
    }
}

fn in_linear_light(colour: &Rgb) -> [f32; 3] {
    static LEVELS: LazyLock<[f32; 256]> = LazyLock::new(|| {
        std::array::from_fn(|byte| match byte as f32 / 255.0 {
            dark @ ..=0.04045 => dark / 12.92,
            level => ((level + 0.055) / 1.055).powf(2.4),
        })
    });
    colour.to_bytes().map(|byte| LEVELS[usize::from(byte)])
}

impl fmt::Display for Flashes {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [widest, reddest] = [self.widest, self.reddest].map(|share| share * 100.0);
        write!(
            f,
            "flashes: at most {} a second on a quarter of the screen; more than {ALLOWED} on at \
             most {widest:.1} % of it; strong red on at most {reddest:.1} %; too many at ticks {:?}",
            self.most_on_a_quarter, self.excesses
        )
    }
}
