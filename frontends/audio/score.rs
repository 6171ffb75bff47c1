//! The shape of `content/sound.toml` and `music.toml`, and the notes that they spell.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;
use toml::Spanned;

use crate::base::error::Result;
use crate::base::named::{named_enum, unknown};
use crate::base::source::Source;
use crate::base::units::{Coordinate, Count, Factor, Fraction, Seconds};
use crate::content::files::ContentFiles;
use crate::content::tuning::sections;
use crate::model::cue::Cue;
use crate::model::period::Period;
use crate::scene::sound::{Soundscape, Theme};

pub type Hertz = Count<10, 20_000>;

named_enum! {
    pub enum Side as "side of the path" { On = "on", Off = "off", Stride = "stride" }
}

sections! {
    ScoreFile {
        mix: Mix, voices: BTreeMap<String, Arc<Voice>>, effects: BTreeMap<Cue, Vec<Part>>,
        beds: Vec<Bed>, calls: Vec<CallEntry>,
    }
    MusicFile { music: Vec<PieceEntry>, duel: Vec<Part>, credits: Vec<Part> }
    Mix {
        high_pass_hz: [Hertz; 2], glide_time: Seconds, paused: Fraction, between_pieces: Seconds,
        echo: Fraction, echo_feedback: Fraction, effect_detune: Fraction, stride_octave: Fraction,
    }
    Voice {
        partials: Option<Vec<(Factor, Fraction, Seconds)>>, noise: Option<(Fraction, Factor, Seconds)>,
        attack: Seconds, release: Seconds, glide: Option<Coordinate>,
        vibrato: Option<(Factor, Fraction)>,
    }
    Part {
        voice: Spanned<String>, gain: Fraction, step: Seconds, notes: Spanned<String>,
        path: Option<Side>,
    }
    Bed { band_hz: [Hertz; 2], levels: [Fraction; 6], indoors: Fraction, swell: Seconds, #[serde(default)] places: Places }
    CallEntry {
        per_minute: [Count<0, 600>; 6], indoors: Option<bool>, #[serde(default)] places: Places,
        parts: Vec<Part>,
    }
    PieceEntry { periods: Option<Vec<Period>>, #[serde(default)] places: Places, parts: Vec<Part> }
}

/// The ids of rooms and regions. With none, it is everywhere.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Places(Vec<String>);

impl Places {
    pub fn hold(&self, here: &[String]) -> bool {
        self.0.is_empty()
            || self.0.iter().any(|own| here.iter().any(|id| id.eq_ignore_ascii_case(own)))
    }
}

pub struct Piece {
    periods: Option<Vec<Period>>,
    places: Places,
    notes: Vec<Note>,
}

#[derive(Clone)]
pub struct Note {
    pub voice: Arc<Voice>,
    /// In seconds, as `length` is.
    pub start: f32,
    pub length: f32,
    pub hertz: f32,
    pub gain: f32,
    pub path: Option<Side>,
}

/// Something that the city does now and then.
pub struct Call {
    pub per_minute: [u32; 6],
    pub indoors: Option<bool>,
    pub places: Places,
    pub notes: Vec<Note>,
}

pub struct Score {
    pub mix: Mix,
    pub effects: BTreeMap<Cue, Vec<Note>>,
    pub beds: Vec<Bed>,
    pub calls: Vec<Call>,
    music: Vec<Piece>,
    duel: Vec<Note>,
    credits: Vec<Note>,
}

impl Score {
    pub fn load(files: &ContentFiles) -> Result<Self> {
        let (file, source) = files.merged::<ScoreFile>("sound.toml")?;
        let (tunes, tunes_source) = files.merged::<MusicFile>("music.toml")?;
        let spell = |parts: &[Part], source| {
            let parts = parts.iter().map(|part| part.notes(&file.voices, source));
            Ok(parts.collect::<Result<Vec<_>>>()?.concat())
        };
        let (notes, tune) = (|parts| spell(parts, source), |parts| spell(parts, tunes_source));
        let effects = file.effects.iter().map(|(cue, parts)| Ok((*cue, notes(parts)?)));
        let calls = file.calls.iter().map(|CallEntry { per_minute, indoors, places, parts }| {
            let per_minute = per_minute.map(|count| count.0);
            Ok(Call { per_minute, indoors: *indoors, places: places.clone(), notes: notes(parts)? })
        });
        let music = tunes.music.iter().map(|PieceEntry { periods, places, parts }| {
            Ok(Piece { periods: periods.clone(), places: places.clone(), notes: tune(parts)? })
        });
        Ok(Self {
            effects: effects.collect::<Result<_>>()?,
            calls: calls.collect::<Result<_>>()?,
            music: music.collect::<Result<_>>()?,
            duel: tune(&tunes.duel)?,
            credits: tune(&tunes.credits)?,
            mix: file.mix,
            beds: file.beds,
        })
    }

    /// The theme if there is one, and otherwise the first piece for this place and hour.
    pub fn music_for(&self, scape: &Soundscape) -> &[Note] {
        let suits = |piece: &&Piece| {
            piece.places.hold(&scape.places)
                && piece.periods.as_ref().is_none_or(|periods| periods.contains(&scape.period))
        };
        match scape.theme {
            Some(Theme::Duel) => &self.duel,
            Some(Theme::Credits) => &self.credits,
            None => self.music.iter().find(suits).map_or(&[], |piece| &piece.notes),
        }
    }
}

impl Part {
    fn notes(&self, voices: &BTreeMap<String, Arc<Voice>>, source: &Source) -> Result<Vec<Note>> {
        let name = self.voice.get_ref();
        let missing = || source.blame(&self.voice, unknown("voice", name, voices.keys()));
        let voice = voices.get(&name.trim().to_lowercase()).ok_or_else(missing)?;
        let (mut notes, mut sounding, mut start) = (Vec::<Note>::new(), 0, 0.0);
        for row in source.rows(&self.notes) {
            for word in row.text.split_whitespace().filter(|word| *word != "|") {
                if word != "-" {
                    sounding = notes.len();
                }
                for name in word.split('+').filter(|_| !["-", "."].contains(&word)) {
                    let wrong =
                        || format!("`{name}` is not a note: write one such as C4, F#3 or Bb5");
                    let hertz = pitch(name).ok_or_else(|| source.blame_line(row.line, wrong()))?;
                    let (voice, gain, path) = (voice.clone(), self.gain.0, self.path);
                    notes.push(Note { voice, start, length: 0.0, hertz, gain, path });
                }
                notes[sounding..].iter_mut().for_each(|note| note.length += self.step.0);
                start += self.step.0;
            }
        }
        Ok(notes)
    }
}

fn pitch(name: &str) -> Option<f32> {
    let name = name.to_ascii_lowercase();
    let (letter, rest) = name.split_at_checked(1)?;
    let above_c = "c d ef g a b".find(letter)? as i32;
    let (shift, octave) = match rest.split_at_checked(1)? {
        ("#", octave) => (1, octave),
        ("b", octave) => (-1, octave),
        _ => (0, rest),
    };
    let octave = octave.parse().ok().filter(|octave: &i32| (0..=8).contains(octave))?;
    Some(440.0 * (((octave - 4) * 12 + above_c + shift - 9) as f32 / 12.0).exp2())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn notes_have_their_usual_pitches() {
        let rounded = |name| pitch(name).map(|hertz| hertz.round() as u32);
        assert_eq!(["A4", "c4", "Bb3", "F#5"].map(rounded), [440, 262, 233, 740].map(Some));
        assert_eq!(["H4", "C", "C99", "é4"].map(rounded), [None; 4]);
    }

    #[test]
    fn a_wrong_note_is_blamed_on_its_line() {
        let folder = tempfile::tempdir().unwrap();
        let part =
            "[[effects.jump]]\nvoice = 'box'\ngain = 1\nstep = 1\nnotes = '''\nC4 -\nD4 X9\n'''";
        std::fs::write(folder.path().join("sound.toml"), part).unwrap();
        let error = Score::load(&ContentFiles::open(Some(folder.path())).unwrap()).err().unwrap();
        assert_eq!((error.line(), &error.cause()[..18]), (Some(7), "`X9` is not a note"));
    }
}
