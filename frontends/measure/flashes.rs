//! Counts flashes: pairs of opposite changes of a tenth or more in relative luminance.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::LazyLock;

use glam::IVec2;

use super::super::terminal::DOT;
use super::Shot;
use crate::base::colour::Rgb;
use crate::base::geometry::grid;
use crate::base::units::TICKS_PER_SECOND;

const FRAMES_A_SECOND: u32 = 30;
/// Changes within this many frames of each other are taken as one.
const AT_ONCE: u32 = 3;
const LEAST_CHANGE: f32 = 0.1;
const ALLOWED: u32 = 3;
const QUARTER: f32 = 0.25;

#[derive(Default)]
pub struct Flashes {
    spots: Vec<Spot>,
    /// When a quarter of the screen grew brighter at once, and darker.
    sweeps: [Moments; 2],
    /// The most pairs of those in one second. They need not be in the same places, so a fast
    /// scroll counts too.
    pub most_sweeps: u32,
    /// The largest share of the screen that has flashed too often, in step or not.
    pub flicker: f32,
    /// Both of those for each second in which either reached its limit, by its first tick.
    busiest: BTreeMap<u64, (u32, f32)>,
    /// The largest share that has been a strong red.
    pub reddest: f32,
}

/// A bit for each frame of the last second, the newest lowest.
#[derive(Clone, Copy, Default)]
struct Moments(u32);

impl Moments {
    fn add(&mut self, happened: bool) {
        self.0 = (self.0 << 1 | u32::from(happened)) % (1 << FRAMES_A_SECOND);
    }

    fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// How many frames have passed since the last.
    fn age(self) -> u32 {
        self.0.trailing_zeros()
    }
}

/// Half a terminal's cell, or as much of a window.
#[derive(Clone, Copy, Default)]
struct Spot {
    /// The least and the greatest luminance since the last change.
    low: f32,
    high: f32,
    was_rise: Option<bool>,
    /// Its rises, and its falls.
    changes: [Moments; 2],
}

impl Spot {
    fn follow(&mut self, luminance: f32) {
        (self.low, self.high) = (self.low.min(luminance), self.high.max(luminance));
        let rises = luminance - self.low >= LEAST_CHANGE && self.was_rise != Some(true);
        let falls = self.high - luminance >= LEAST_CHANGE && self.was_rise != Some(false);
        if rises || falls {
            (self.low, self.high, self.was_rise) = (luminance, luminance, Some(rises));
        }
        self.changes[0].add(rises);
        self.changes[1].add(falls);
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
        let mut reds = 0;
        for (index, [red, green, blue]) in colours.iter().map(in_linear_light).enumerate() {
            let luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
            if self.spots.len() == index {
                self.spots.push(Spot { low: luminance, high: luminance, ..Spot::default() });
            }
            self.spots[index].follow(luminance);
            reds += usize::from(red >= 0.8 * (red + green + blue) && red - green - blue > 0.0625);
        }
        let share = |count: usize| count as f32 / colours.len() as f32;
        for (way, sweeps) in self.sweeps.iter_mut().enumerate() {
            // No change is counted in two sweeps.
            let within = AT_ONCE.min(sweeps.age() + 1);
            let changed = self.spots.iter().filter(|spot| spot.changes[way].age() < within);
            sweeps.add(share(changed.count()) >= QUARTER);
        }
        let rate = self.sweeps[0].count().min(self.sweeps[1].count());
        let is_busy = |spot: &&Spot| spot.changes.iter().all(|each| each.count() > ALLOWED);
        let flicker = share(self.spots.iter().filter(is_busy).count());
        (self.most_sweeps, self.flicker) = (self.most_sweeps.max(rate), self.flicker.max(flicker));
        if rate >= ALLOWED || flicker >= QUARTER {
            let worst = self.busiest.entry(tick - tick % u64::from(TICKS_PER_SECOND)).or_default();
            *worst = (worst.0.max(rate), worst.1.max(flicker));
        }
        self.reddest = self.reddest.max(share(reds));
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
        let [flicker, reddest] = [self.flicker, self.reddest].map(|share| share * 100.0);
        write!(
            f,
            "over {ALLOWED} flashes a second on {flicker:.0} % of the screen; \
             strong red on {reddest:.0} %; {} sweeps a second",
            self.most_sweeps
        )?;
        self.busiest.iter().try_for_each(|(tick, (rate, flicker))| {
            write!(
                f,
                "\n  {rate} sweeps and {:.0} % in the second from tick {tick}",
                flicker * 100.0
            )
        })
    }
}
