//! Notes as they are written: by the step for sounds, and by the bar for pieces.

use std::collections::BTreeMap;
use std::sync::Arc;

use toml::Spanned;

use crate::base::error::Result;
use crate::base::named::{named_enum, unknown};
use crate::base::source::Source;
use crate::base::units::{Coordinate, Factor, Fraction, Seconds};
use crate::content::tuning::sections;

named_enum! {
    pub enum Side as "side of the path" { On = "on", Off = "off", Stride = "stride" }
}

named_enum! {
    pub enum Seat as "seat" { Left = "left", Middle = "middle", Right = "right" }
}

sections! {
    Voice {
        partials: Option<Vec<(Factor, Fraction, Seconds)>>, noise: Option<(Fraction, Factor, Seconds)>,
        attack: Seconds, release: Seconds, glide: Option<Coordinate>,
        vibrato: Option<(Factor, Fraction)>,
    }
    Part {
        voice: Spanned<String>, gain: Fraction, step: Seconds, notes: Spanned<String>,
        path: Option<Side>,
    }
}

pub type Voices = BTreeMap<String, Arc<Voice>>;

#[derive(Clone)]
pub struct Note {
    pub voice: Arc<Voice>,
    /// In seconds, as `length` is.
    pub start: f32,
    pub length: f32,
    pub hertz: f32,
    pub gain: f32,
    pub path: Option<Side>,
    pub seat: Seat,
}

/// A note that nobody has been given to play yet.
pub struct Written {
    /// In bars from its own bar line, as `length` is.
    pub start: f32,
    pub length: f32,
    pub hertz: f32,
}

pub fn voice_named(name: &Spanned<String>, voices: &Voices, source: &Source) -> Result<Arc<Voice>> {
    let missing = || source.blame(name, unknown("voice", name.get_ref(), voices.keys()));
    voices.get(&name.get_ref().trim().to_lowercase()).cloned().ok_or_else(missing)
}

/// The notes of parts that sound together, and the seconds that the longest takes with its rests.
pub fn spell_parts(parts: &[Part], voices: &Voices, source: &Source) -> Result<(Vec<Note>, f32)> {
    let (mut notes, mut longest) = (Vec::new(), 0.0f32);
    for part in parts {
        let voice = voice_named(&part.voice, voices, source)?;
        let (gain, path, seat) = (part.gain.0, part.path, Seat::Middle);
        let (mut sounding, mut start) = (notes.len(), 0.0);
        for row in source.rows(&part.notes) {
            for word in row.text.split_whitespace().filter(|word| *word != "|") {
                if word != "-" {
                    sounding = notes.len();
                }
                for hertz in chord(word, row.line, source)? {
                    let voice = voice.clone();
                    notes.push(Note { voice, start, length: 0.0, hertz, gain, path, seat });
                }
                notes[sounding..].iter_mut().for_each(|note| note.length += part.step.0);
                start += part.step.0;
            }
        }
        longest = longest.max(start);
    }
    Ok((notes, longest))
}

/// The notes that begin in each bar. The words of a bar share it equally, and so do the parts of
/// a word that commas divide.
pub fn spell_bars(line: &Spanned<String>, source: &Source) -> Result<Vec<Vec<Written>>> {
    let mut bars = Vec::<Vec<Written>>::new();
    // The bar of the notes that a `-` would hold, and the first of them.
    let mut sounding = (0, 0);
    for row in source.rows(line) {
        for bar in row.text.split('|').filter(|bar| !bar.trim().is_empty()) {
            let (here, words) = (bars.len(), bar.split_whitespace().count() as f32);
            bars.push(Vec::new());
            for (beat, word) in bar.split_whitespace().enumerate() {
                let length = 1.0 / words / word.split(',').count() as f32;
                for (index, step) in word.split(',').enumerate() {
                    if step != "-" {
                        sounding = (here, bars[here].len());
                    }
                    let start = beat as f32 / words + index as f32 * length;
                    let written = |hertz| Written { start, length: 0.0, hertz };
                    bars[here].extend(chord(step, row.line, source)?.into_iter().map(written));
                    let held = &mut bars[sounding.0][sounding.1..];
                    held.iter_mut().for_each(|note| note.length += length);
                }
            }
        }
    }
    Ok(bars)
}

/// The pitches that begin on one step. A hold and a rest have none.
fn chord(step: &str, line: usize, source: &Source) -> Result<Vec<f32>> {
    let wrong = |name| format!("`{name}` is not a note: write one such as C4, F#3 or Bb5");
    let names = step.split('+').filter(|_| !["-", "."].contains(&step));
    names.map(|name| pitch(name).ok_or_else(|| source.blame_line(line, wrong(name)))).collect()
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
    fn a_bar_is_shared_among_its_words_and_a_note_can_be_held_into_the_next() {
        let source = Source::new("line.toml", "line = '- A4 .,A3 A5 | - A2+A3 | .'");
        let lines: BTreeMap<String, Spanned<String>> = source.parse().unwrap();
        let bars = spell_bars(&lines["line"], &source).unwrap();
        let plain = |note: &Written| (note.start, note.length, note.hertz.round() as u32);
        let bars: Vec<Vec<_>> = bars.iter().map(|bar| bar.iter().map(plain).collect()).collect();
        let first = vec![(0.25, 0.25, 440), (0.625, 0.125, 220), (0.75, 0.75, 880)];
        assert_eq!(bars, [first, vec![(0.5, 0.5, 110), (0.5, 0.5, 220)], vec![]]);
    }
}
