//! What makes samples: notes, filtered noise and an echo.

use std::f32::consts::TAU;

use biquad::{Biquad, Coefficients, DirectForm1, Q_BUTTERWORTH_F32, ToHertz, Type};

use super::notation::{Note, Side};
use crate::base::scatter::scatter;

pub const RATE: f32 = 44_100.0;
/// Samples made at a time: about 1.5 ms.
pub const BLOCK: usize = 64;
pub const BLOCK_TIME: f32 = BLOCK as f32 / RATE;
/// A partial that is quieter than this is not worth making.
const UNHEARD: f32 = 2e-5;

/// How much is heard of the notes for each side of the path. Both are from 0 to 1.
#[derive(Clone, Copy)]
pub struct Presence {
    pub proximity: f32,
    pub stride: f32,
}

impl Presence {
    pub fn of(self, path: Option<Side>) -> f32 {
        match path {
            Some(Side::On) => self.proximity,
            Some(Side::Off) => 1.0 - self.proximity,
            Some(Side::Stride) => self.stride,
            None => 1.0,
        }
    }
}

pub struct Filter(DirectForm1<f32>);

impl Filter {
    pub fn new(kind: Type<f32>, hertz: f32) -> Self {
        Self(DirectForm1::<f32>::new(coefficients(kind, hertz, Q_BUTTERWORTH_F32)))
    }

    pub fn retune(&mut self, kind: Type<f32>, hertz: f32, sharpness: f32) {
        self.0.update_coefficients(coefficients(kind, hertz, sharpness));
    }

    pub fn run(&mut self, sample: f32) -> f32 {
        self.0.run(sample)
    }
}

fn coefficients(kind: Type<f32>, hertz: f32, sharpness: f32) -> Coefficients<f32> {
    let hertz = hertz.clamp(10.0, RATE * 0.45);
    Coefficients::<f32>::from_params(kind, RATE.hz(), hertz.hz(), sharpness)
        .expect("the frequency is under half the rate")
}

#[derive(Default)]
pub struct Chance(i32);

impl Chance {
    /// From 0 to 1.
    pub fn roll(&mut self) -> f32 {
        self.0 = self.0.wrapping_add(1);
        scatter(0, self.0, 0)
    }

    pub fn noise(&mut self) -> f32 {
        self.roll() * 2.0 - 1.0
    }
}

/// A note that is sounding, or waiting to.
pub struct Playing {
    pub note: Note,
    /// In seconds; below 0 until it starts.
    age: f32,
    /// In turns.
    phases: Vec<f32>,
    noise_band: Filter,
}

impl Playing {
    pub fn new(note: Note) -> Self {
        let phases = vec![0.0; note.voice.partials.as_ref().map_or(0, Vec::len)];
        Self { age: -note.start, phases, noise_band: Filter::new(Type::BandPass, note.hertz), note }
    }

    pub fn is_over(&self) -> bool {
        self.age > self.note.length + self.note.voice.release.0
    }

    /// Begins its release now, unless that has begun.
    pub fn let_go(&mut self) {
        self.note.length = self.note.length.min(self.age.max(BLOCK_TIME));
    }

    /// Adds the next stretch of the note to `bus`. Pitch and loudness move once a stretch, and
    /// loudness is ramped across it.
    pub fn add_to(&mut self, bus: &mut [f32; BLOCK], level: f32, chance: &mut Chance) {
        let (from, until) = (self.age, self.age + BLOCK_TIME);
        self.age = until;
        if until <= 0.0 || level == 0.0 {
            return;
        }
        let Note { voice, length, hertz, gain, .. } = &self.note;
        let glide = voice.glide.map_or(0.0, |glide| glide.0) * (from / length).clamp(0.0, 1.0);
        let vibrato =
            voice.vibrato.map_or(0.0, |(rate, depth)| (from * rate.0 * TAU).sin() * depth.0);
        let hertz = hertz * ((glide + vibrato) / 12.0).exp2();
        let loudness = |age: f32, decay: f32| {
            let (rise, fall) = (age / voice.attack.0, 1.0 - (age - length) / voice.release.0);
            rise.min(fall).clamp(0.0, 1.0) * (-age.max(0.0) / decay).exp() * gain * level
        };
        // The first sample's loudness, and what each sample adds to it.
        let ramp = |share: f32, decay: f32| {
            let (first, last) = (loudness(from, decay) * share, loudness(until, decay) * share);
            (first.max(last) > UNHEARD).then_some((first, (last - first) / BLOCK as f32))
        };
        for ((ratio, share, decay), phase) in voice.partials.iter().flatten().zip(&mut self.phases)
        {
            let step = hertz * ratio.0 / RATE;
            if let Some((mut loudness, slope)) = ramp(share.0, decay.0).filter(|_| step < 0.45) {
                // A point that is turned a step each sample costs far less than a sine does.
                let (mut sine, mut cosine) = (*phase * TAU).sin_cos();
                let (rise, run) = (step * TAU).sin_cos();
                for sample in bus.iter_mut() {
                    (sine, cosine) = (sine * run + cosine * rise, cosine * run - sine * rise);
                    *sample += sine * loudness;
                    loudness += slope;
                }
                *phase = (*phase + step * BLOCK as f32).fract();
            }
        }
        if let Some((share, sharpness, decay)) = voice.noise
            && let Some((mut loudness, slope)) = ramp(share.0, decay.0)
        {
            self.noise_band.retune(Type::BandPass, hertz, sharpness.0);
            for sample in bus {
                *sample += self.noise_band.run(chance.noise()) * loudness;
                loudness += slope;
            }
        }
    }
}

/// Dull repeats at unrelated delays. Each ear has its own, which is what gives the sound width.
pub struct Echo {
    /// Each with its last output.
    lines: [(Vec<f32>, f32); 3],
    played: usize,
    /// What is kept out of it, since a bass that repeats smears the next note.
    bass: f32,
}

impl Echo {
    pub fn new(delays: [usize; 3]) -> Self {
        Self { lines: delays.map(|delay| (vec![0.0; delay], 0.0)), played: 0, bass: 0.0 }
    }

    pub fn run(&mut self, sample: f32, feedback: f32) -> f32 {
        const DULLING: f32 = 0.35;
        /// Keeps a dying echo out of the denormal numbers, which are slow.
        const FLOOR: f32 = 1e-12;
        /// About 200 Hz.
        const BASS: f32 = 0.028;
        self.bass += (sample + FLOOR - self.bass) * BASS;
        let sample = sample - self.bass;
        self.played = self.played.wrapping_add(1);
        let repeats = self.lines.iter_mut().map(|(line, dulled)| {
            let index = self.played % line.len();
            *dulled += (line[index] - *dulled) * DULLING;
            line[index] = sample + *dulled * feedback + FLOOR;
            *dulled
        });
        repeats.sum::<f32>() / 3.0
    }
}
