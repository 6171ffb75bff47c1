//! Three buses (the city, music and effects) that follow the `Soundscape`.

use std::f32::consts::TAU;

use biquad::{Q_BUTTERWORTH_F32, Type};

use super::conductor::Conductor;
use super::notation::Note;
use super::score::Score;
use super::synth::{BLOCK, BLOCK_TIME, Chance, Echo, Filter, Playing, Presence};
use crate::base::geometry::{approach, lerp};
use crate::base::named::Named;
use crate::scene::sound::Soundscape;
use crate::settings::Volume;

/// Past this many notes on a bus, new sounds are skipped.
const MOST_NOTES: usize = 128;

#[derive(Default)]
struct Bus {
    notes: Vec<Playing>,
    level: f32,
}

struct Bed {
    band: [Filter; 2],
    level: f32,
    /// In turns.
    swell: f32,
}

pub struct Mixer {
    score: Score,
    /// Nothing sounds until the game has said what there is to hear.
    scape: Option<Soundscape>,
    city: Bus,
    music: Conductor,
    music_level: f32,
    effects: Bus,
    beds: Vec<Bed>,
    high_pass: Filter,
    presence: Presence,
    echoes: [Echo; 2],
    chance: Chance,
}

impl Bus {
    fn start(&mut self, notes: &[Note], detune: f32) {
        if self.notes.len() < MOST_NOTES {
            let tuned = |note: &Note| Note { hertz: note.hertz * detune, ..note.clone() };
            self.notes.extend(notes.iter().map(tuned).map(Playing::new));
        }
    }

    fn block(&mut self, presence: Presence, chance: &mut Chance) -> [f32; BLOCK] {
        let mut block = [0.0; BLOCK];
        self.notes.retain_mut(|playing| {
            playing.add_to(&mut block, presence.of(playing.note.path), chance);
            !playing.is_over()
        });
        block
    }
}

impl Mixer {
    pub fn new(score: Score) -> Self {
        let bed = |bed: &super::score::Bed| {
            let [low, high] = bed.band_hz.map(|hertz| hertz.0 as f32);
            let band = [Filter::new(Type::HighPass, low), Filter::new(Type::LowPass, high)];
            Bed { band, level: 0.0, swell: 0.0 }
        };
        Self {
            beds: score.beds.iter().map(bed).collect(),
            score,
            scape: None,
            city: Bus::default(),
            music: Conductor::default(),
            music_level: 0.0,
            effects: Bus::default(),
            high_pass: Filter::new(Type::HighPass, 20.0),
            presence: Presence { proximity: 1.0, stride: 0.0 },
            echoes: [Echo::new([3_461, 5_279, 8_191]), Echo::new([3_907, 5_839, 7_523])],
            chance: Chance::default(),
        }
    }

    pub fn hear(&mut self, scape: Soundscape) {
        for notes in scape.cues.iter().filter_map(|cue| self.score.effects.get(cue)) {
            // Only a lone note varies: a tune must stay in key with the music.
            let spread = if notes.len() == 1 { self.score.mix.effect_detune.0 } else { 0.0 };
            self.effects.start(notes, 1.0 + self.chance.noise() * spread);
        }
        self.scape = Some(scape);
    }

    /// The next samples, left and right.
    pub fn block(&mut self) -> [[f32; 2]; BLOCK] {
        let Some(scape) = self.scape.take() else { return [[0.0; 2]; BLOCK] };
        self.glide(&scape);
        let city = self.city_block(&scape);
        let music = self.music.block(&self.score, &scape, self.presence, &mut self.chance);
        let effects = self.effects.block(self.presence, &mut self.chance);
        self.scape = Some(scape);
        let (mix, mut block) = (&self.score.mix, [[0.0; 2]; BLOCK]);
        for (ear, (echo, music)) in self.echoes.iter_mut().zip(music).enumerate() {
            for (index, frame) in block.iter_mut().enumerate() {
                let dry = city[index] * self.city.level
                    + music[index] * self.music_level
                    + effects[index] * self.effects.level;
                frame[ear] = (dry + echo.run(dry, mix.echo_feedback.0) * mix.echo.0).tanh();
            }
        }
        block
    }

    fn glide(&mut self, scape: &Soundscape) {
        let mix = &self.score.mix;
        let step = BLOCK_TIME / mix.glide_time.0;
        // Squared, so that each notch sounds like the same change.
        let level = |volume: Volume| (volume.0 as f32 / 10.0).powi(2);
        let hush = if scape.paused { mix.paused.0 } else { 1.0 };
        self.city.level = approach(self.city.level, level(scape.volumes.ambience) * hush, step);
        self.music_level = approach(self.music_level, level(scape.volumes.music) * hush, step);
        self.effects.level = approach(self.effects.level, level(scape.volumes.effects), step);
        let Presence { proximity, stride } = &mut self.presence;
        *proximity = approach(*proximity, scape.proximity, step);
        *stride = approach(*stride, scape.is_striding.into(), step);
    }

    fn city_block(&mut self, scape: &Soundscape) -> [f32; BLOCK] {
        const BED_CHANGE_TIME: f32 = 3.0;
        const SILENT: f32 = 1e-4;
        let period = scape.period.index();
        for call in &self.score.calls {
            let here = call.indoors.is_none_or(|indoors| indoors == scape.indoors)
                && call.places.hold(&scape.places);
            if here && self.chance.roll() < call.per_minute[period] as f32 * BLOCK_TIME / 60.0 {
                self.city.start(&call.notes, 1.0);
            }
        }
        let mut block = self.city.block(self.presence, &mut self.chance);
        for (bed, entry) in self.beds.iter_mut().zip(&self.score.beds) {
            let wanted = entry.levels[period].0 * if scape.indoors { entry.indoors.0 } else { 1.0 };
            let wanted = wanted * f32::from(entry.places.hold(&scape.places));
            bed.level += (wanted - bed.level) * BLOCK_TIME / BED_CHANGE_TIME;
            if bed.level < SILENT {
                continue;
            }
            bed.swell = (bed.swell + BLOCK_TIME / entry.swell.0).fract();
            let level = bed.level * (0.7 + 0.3 * (bed.swell * TAU).sin());
            for sample in &mut block {
                let noise = bed.band.iter_mut().fold(self.chance.noise(), |noise, f| f.run(noise));
                *sample += noise * level;
            }
        }
        // By equal ratios, since that is how pitch is heard.
        let [off, on] = self.score.mix.high_pass_hz.map(|hertz| (hertz.0 as f32).ln());
        self.high_pass.retune(
            Type::HighPass,
            lerp(off, on, self.presence.proximity).exp(),
            Q_BUTTERWORTH_F32,
        );
        block.map(|sample| self.high_pass.run(sample))
    }
}

#[cfg(test)]
pub(super) mod tests {
    use std::sync::LazyLock;

    use super::super::synth::RATE;
    use super::*;
    use crate::base::units::Count;
    use crate::content::Content;
    use crate::model::cue::Cue;
    use crate::model::period::Period;
    use crate::settings::Volumes;

    pub static SHIPPED: LazyLock<Score> =
        LazyLock::new(|| Score::load(&Content::shipped_files()).unwrap());

    pub fn scape([music, ambience, effects]: [u32; 3]) -> Soundscape {
        let volumes =
            Volumes { music: Count(music), ambience: Count(ambience), effects: Count(effects) };
        let period = Period::Morning;
        Soundscape {
            cues: Vec::new(),
            proximity: 1.0,
            is_striding: false,
            period,
            indoors: false,
            paused: false,
            theme: None,
            places: vec!["commute".into(), "quay".into()],
            volumes,
        }
    }

    /// The left channel, from when the levels have settled.
    fn render(scape: Soundscape, seconds: f32) -> Vec<f32> {
        let mut mixer = Mixer::new(SHIPPED.clone());
        let mut play = |scape, seconds: f32| {
            mixer.hear(scape);
            let blocks = (0..(seconds / BLOCK_TIME) as usize).flat_map(|_| mixer.block());
            blocks.map(|[left, _]| left).collect::<Vec<f32>>()
        };
        play(Soundscape { cues: Vec::new(), ..scape.clone() }, 1.0);
        play(scape, seconds)
    }

    pub fn decibels(samples: impl ExactSizeIterator<Item = f32>) -> f32 {
        let count = samples.len() as f32;
        10.0 * (samples.map(|sample| sample * sample).sum::<f32>() / count).log10()
    }

    fn band(samples: &[f32], kind: Type<f32>, hertz: f32) -> f32 {
        let mut filters = [(); 4].map(|()| Filter::new(kind, hertz));
        decibels(samples.iter().map(|sample| filters.iter_mut().fold(*sample, |s, f| f.run(s))))
    }

    #[test]
    fn leaving_the_path_takes_the_bass_out_of_the_city_and_leaves_the_treble() {
        let city = |proximity| render(Soundscape { proximity, ..scape([0, 10, 0]) }, 6.0);
        let [on, half_way, off] = [1.0, 0.5, 0.0].map(city);
        let bass = |samples: &[f32]| band(samples, Type::LowPass, 200.0);
        let treble = |samples: &[f32]| band(samples, Type::HighPass, 5000.0);
        println!("bass {} {} {}", bass(&on), bass(&half_way), bass(&off));
        assert!(bass(&on) > -45.0 && bass(&off) < bass(&on) - 35.0);
        assert!((bass(&off) + 3.0..bass(&on) - 3.0).contains(&bass(&half_way)));
        assert!((treble(&on) - treble(&off)).abs() < 1.0);
    }

    #[test]
    fn stride_adds_an_octave_to_the_tune() {
        let tune = |is_striding| render(Soundscape { is_striding, ..scape([10, 0, 0]) }, 8.0);
        let [plain, striding] = [false, true].map(tune);
        let treble = |samples: &[f32]| band(samples, Type::HighPass, 1000.0);
        assert!(
            treble(&striding) > treble(&plain) + 1.0,
            "{} {}",
            treble(&striding),
            treble(&plain)
        );
    }

    #[test]
    fn the_city_is_quieter_by_night() {
        // The quietest second, since a ship's horn can sound at any hour.
        let loudness = |period| {
            let samples = render(Soundscape { period, ..scape([0, 10, 0]) }, 12.0);
            let seconds = samples.chunks_exact(RATE as usize).skip(4);
            seconds.map(|second| decibels(second.iter().copied())).fold(0.0, f32::min)
        };
        assert!(loudness(Period::Night) < loudness(Period::Morning) - 3.0);
    }

    #[test]
    fn each_volume_has_its_own_bus_and_zero_is_silence() {
        let peak = |volumes, cues| {
            let samples = render(Soundscape { cues, ..scape(volumes) }, 1.0);
            samples.into_iter().fold(0.0, |peak, sample| sample.abs().max(peak))
        };
        assert!(peak([0, 0, 0], vec![Cue::Hurt]) < 1e-6 && peak([0, 0, 10], vec![]) < 1e-6);
        assert!(peak([10, 0, 0], vec![]) > 0.02 && peak([0, 10, 0], vec![]) > 0.02);
        for cue in Cue::ALL {
            assert!((0.02..0.7).contains(&peak([0, 0, 10], vec![*cue])), "{cue}");
        }
    }

    #[test]
    fn a_place_has_its_own_noise() {
        let rush = |room: &str| {
            let places = vec![room.into(), "undercroft".into()];
            let samples = render(Soundscape { places, indoors: true, ..scape([0, 10, 0]) }, 4.0);
            band(&samples, Type::HighPass, 400.0)
        };
        assert!(rush("sluice") > rush("flies") + 6.0, "{} {}", rush("sluice"), rush("flies"));
    }
}
