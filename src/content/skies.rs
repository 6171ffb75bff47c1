//! The sky palettes of the day, and the airs that replace them underground.

use std::collections::BTreeMap;

use super::tuning::sections;
use crate::base::colour::Rgb;
use crate::base::geometry::lerp;
use crate::base::ids::AirId;
use crate::base::units::Fraction;

sections! {
    Skies {
        morning: Sky, midmorning: Sky, noon: Sky, afternoon: Sky, evening: Sky, night: Sky,
        deep_night: Sky, airs: BTreeMap<AirId, Air>,
    }
    Air { top: Rgb, middle: Rgb, bottom: Rgb, light: Rgb }
    Sky {
        top: Rgb, middle: Rgb, horizon: Rgb, haze: Rgb, light: Rgb, lamps: Fraction,
        stars: Fraction,
    }
}

impl Skies {
    /// The palette at `time`, 0 to 1.
    pub fn at(&self, time: f32) -> Sky {
        let Self { morning, midmorning, noon, afternoon, evening, night, deep_night, .. } = self;
        let stops = [morning, midmorning, noon, afternoon, evening, night, deep_night];
        let position = time * (stops.len() - 1) as f32;
        let index = (position as usize).min(stops.len() - 2);
        stops[index].blend(stops[index + 1], position - index as f32)
    }
}

impl Sky {
    pub fn blend(&self, next: &Self, share: f32) -> Self {
        Self {
            top: self.top.mix(next.top, share),
            middle: self.middle.mix(next.middle, share),
            horizon: self.horizon.mix(next.horizon, share),
            haze: self.haze.mix(next.haze, share),
            light: self.light.mix(next.light, share),
            lamps: Fraction(lerp(self.lamps.0, next.lamps.0, share)),
            stars: Fraction(lerp(self.stars.0, next.stars.0, share)),
        }
    }

    /// The colour at a height: 0 at the top of the sky and 1 at the horizon.
    pub fn colour(&self, depth: f32) -> Rgb {
        gradient([self.top, self.middle, self.horizon], depth)
    }
}

impl Air {
    /// The colour at a height: 0 at the top of the room and 1 at its bottom.
    pub fn colour(&self, depth: f32) -> Rgb {
        gradient([self.top, self.middle, self.bottom], depth)
    }
}

fn gradient([top, middle, bottom]: [Rgb; 3], depth: f32) -> Rgb {
    let depth = depth.clamp(0.0, 1.0) * 2.0;
    if depth < 1.0 { top.mix(middle, depth) } else { middle.mix(bottom, depth - 1.0) }
}
