//! The time of day.

use crate::base::geometry::smoothstep;
use crate::base::named::Named;
use crate::base::units::{Fraction, Seconds, Ticks};
use crate::content::skies::{Skies, Sky};
use crate::content::tuning::Day;
use crate::model::period::Period;

#[derive(Clone, Debug, PartialEq)]
pub struct Clock {
    /// Counted from 1.
    day: u32,
    /// 0 to 1. It is wider than the other numbers because it adds up a tiny step each tick.
    time: f64,
    /// How long `time` has been 1: first the hold, then the dawn.
    night_ticks: Ticks,
    held: bool,
}

impl Clock {
    pub fn first_dawn() -> Self {
        Self { day: 1, time: 0.0, night_ticks: 0, held: false }
    }

    pub fn of_parts(day: u32, time: f64, night_ticks: Ticks) -> Self {
        Self { day, time, night_ticks, held: false }
    }

    /// Only a scenario holds the clock, so that is no part of it.
    pub fn parts(&self) -> (u32, f64, Ticks) {
        let Self { day, time, night_ticks, held: _ } = *self;
        (day, time, night_ticks)
    }

    pub fn hold_at(&mut self, time: Fraction) {
        *self = Self { day: self.day, time: time.0.into(), night_ticks: 0, held: true };
    }

    pub fn keep_hold_of(&mut self, other: &Self) {
        self.held = other.held;
    }

    pub fn tick(&mut self, day: &Day) {
        if self.held {
            return;
        }
        if self.time < 1.0 {
            self.time = (self.time + self.step(day)).min(1.0);
            return;
        }
        self.night_ticks = self.night_ticks.saturating_add(1);
        if self.night_ticks >= day.night_hold.ticks() + day.dawn_time.ticks() {
            *self = Self { day: self.day.saturating_add(1), ..Self::first_dawn() };
        }
    }

    pub fn skip_to_next_period(&mut self, day: &Day) {
        // In the last moments of a dawn it is already morning, of a day that has yet to be counted.
        let dawned = u32::from(self.dawn(day) > 0.5);
        let next = self.period(day).cycled(1);
        self.day = self.day.saturating_add(dawned + u32::from(next == Period::Morning));
        (self.time, self.night_ticks) = (next.index() as f64 / Period::ALL.len() as f64, 0);
    }

    /// One of the `ticks` even steps that take it to `hour` of the same day.
    pub fn turn_toward(&mut self, hour: Fraction, ticks: Ticks) {
        self.time += (f64::from(hour.0) - self.time) / f64::from(ticks);
        self.night_ticks = 0;
    }

    pub fn day(&self) -> u32 {
        self.day
    }

    /// The `t` of the formulas. It eases back from 1 to 0 during the dawn.
    pub fn time(&self, day: &Day) -> f32 {
        self.hour() * (1.0 - self.dawn(day))
    }

    pub fn period(&self, day: &Day) -> Period {
        // A hair of slack puts a time written as 0.3333 in the period that it means.
        let index = (self.hour() * Period::ALL.len() as f32 + 0.001) as usize;
        if self.dawn(day) > 0.5 {
            Period::Morning
        } else {
            Period::ALL[index.min(Period::ALL.len() - 1)]
        }
    }

    /// Whether the period will be over within `time`.
    pub fn is_turning(&self, time: Seconds, day: &Day) -> bool {
        let mut later = self.clone();
        match self.time < 1.0 {
            _ if self.held => {}
            true => later.time += self.step(day) * f64::from(time.ticks()),
            false => later.night_ticks = later.night_ticks.saturating_add(time.ticks()),
        }
        later.period(day) != self.period(day)
    }

    fn step(&self, day: &Day) -> f64 {
        let pace = if self.day == 1 { day.first_day_pace.0 } else { 1.0 };
        f64::from(pace) / f64::from(day.length.ticks())
    }

    /// Dawn goes straight from night to morning, without passing back through the day.
    pub fn sky(&self, day: &Day, skies: &Skies) -> Sky {
        skies.at(self.hour()).blend(&skies.morning, self.dawn(day))
    }

    /// How far the sun and moon have come, which does not run backward at dawn.
    pub fn hour(&self) -> f32 {
        (self.time as f32).clamp(0.0, 1.0)
    }

    fn dawn(&self, day: &Day) -> f32 {
        let since = self.night_ticks.saturating_sub(day.night_hold.ticks());
        smoothstep(0.0, day.dawn_time.ticks() as f32, since as f32)
    }
}
