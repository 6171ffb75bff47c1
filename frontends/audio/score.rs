//! The shape of `content/sound.toml`, and everything that there is to play.

use std::collections::BTreeMap;

use super::notation::{Note, Part, Voices, spell_parts};
use super::piece::Places;
use super::repertoire::Repertoire;
use crate::base::error::Result;
use crate::base::units::{Count, Fraction, Seconds};
use crate::content::files::ContentFiles;
use crate::content::tuning::sections;
use crate::model::cue::Cue;

pub type Hertz = Count<10, 20_000>;

sections! {
    ScoreFile {
        mix: Mix, voices: Voices, effects: BTreeMap<Cue, Vec<Part>>,
        beds: Vec<Bed>, calls: Vec<CallEntry>,
    }
    Mix {
        high_pass_hz: [Hertz; 2], glide_time: Seconds, paused: Fraction, between_pieces: Seconds,
        echo: Fraction, echo_feedback: Fraction, effect_detune: Fraction, stride_octave: Fraction,
        cut_time: Seconds, fade_time: Seconds, linger_time: Seconds, offbeat: Fraction, width: Fraction,
    }
    Bed { band_hz: [Hertz; 2], levels: [Fraction; 6], indoors: Fraction, swell: Seconds, #[serde(default)] places: Places }
    CallEntry {
        per_minute: [Count<0, 600>; 6], indoors: Option<bool>, #[serde(default)] places: Places,
        parts: Vec<Part>,
    }
}

/// Something that the city does now and then.
#[derive(Clone)]
pub struct Call {
    pub per_minute: [u32; 6],
    pub indoors: Option<bool>,
    pub places: Places,
    pub notes: Vec<Note>,
}

#[derive(Clone)]
pub struct Score {
    pub mix: Mix,
    pub effects: BTreeMap<Cue, Vec<Note>>,
    pub beds: Vec<Bed>,
    pub calls: Vec<Call>,
    pub music: Repertoire,
}

impl Score {
    pub fn load(files: &ContentFiles) -> Result<Self> {
        let (file, source) = files.merged::<ScoreFile>("sound.toml")?;
        let notes = |parts| spell_parts(parts, &file.voices, source).map(|(notes, _)| notes);
        let effects = file.effects.iter().map(|(cue, parts)| Ok((*cue, notes(parts)?)));
        let calls = file.calls.iter().map(|CallEntry { per_minute, indoors, places, parts }| {
            let per_minute = per_minute.map(|count| count.0);
            Ok(Call { per_minute, indoors: *indoors, places: places.clone(), notes: notes(parts)? })
        });
        Ok(Self {
            effects: effects.collect::<Result<_>>()?,
            calls: calls.collect::<Result<_>>()?,
            music: Repertoire::load(files, &file.voices, file.mix.offbeat)?,
            mix: file.mix,
            beds: file.beds,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
