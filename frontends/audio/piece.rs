//! The shape of `content/music/*.toml`, and the bars that a piece comes to.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use super::notation::{Note, Seat, Side, Voices, Written, spell_bars, voice_named};
use crate::base::error::Result;
use crate::base::ids::EnemyId;
use crate::base::named::unknown;
use crate::base::source::Source;
use crate::base::units::{Count, Fraction, Seconds};
use crate::content::tuning::sections;
use crate::model::period::Period;

/// Of notes and bars in a piece, with its repeats written out.
const LONGEST: usize = 50_000;

type Lines = BTreeMap<String, Spanned<String>>;

sections! {
    PiecesFile { #[serde(default)] pieces: BTreeMap<String, Spanned<PieceEntry>> }
    PieceEntry {
        #[serde(default)] places: Places, periods: Option<Vec<Period>>, #[serde(default)] fights: bool,
        #[serde(default)] bosses: Vec<Spanned<EnemyId>>,
        band: Vec<Player>, movements: Vec<Spanned<MovementEntry>>, sections: BTreeMap<String, Lines>,
    }
    Player {
        line: Spanned<String>, voice: Spanned<String>, gain: Fraction, path: Option<Side>,
        seat: Option<Seat>, octaves_up: Option<Count<0, 3>>,
    }
    MovementEntry {
        bar: Seconds, #[serde(default)] lead_in: Vec<Spanned<String>>, form: Vec<Spanned<String>>,
    }
}

/// The ids of rooms and regions. With none, it is everywhere.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Places(pub Vec<String>);

impl Places {
    pub fn hold(&self, here: &[String]) -> bool {
        self.0.is_empty() || here.iter().any(|id| self.name(id))
    }

    pub fn name(&self, id: &str) -> bool {
        self.0.iter().any(|own| id.eq_ignore_ascii_case(own))
    }
}

#[derive(Clone)]
pub enum Occasion {
    Wandering,
    LockedFights,
    Bosses(Vec<EnemyId>),
}

#[derive(Clone)]
pub struct Piece {
    pub id: String,
    pub occasion: Occasion,
    pub places: Places,
    pub periods: Option<Vec<Period>>,
    /// There is always one, and each has a bar after its lead-in.
    pub movements: Vec<Movement>,
}

#[derive(Clone)]
pub struct Movement {
    pub bars: Vec<Bar>,
    /// How many of the bars are left out when it goes round again.
    pub lead_in: usize,
}

#[derive(Clone)]
pub struct Bar {
    /// In seconds.
    pub length: f32,
    /// They start from the bar line, and may be held past the next.
    pub notes: Vec<Note>,
}

/// A stretch of a piece, for whichever of the band have a line in it.
struct Section<'a> {
    bars: usize,
    /// One that is shorter than the section goes round.
    lines: BTreeMap<&'a str, Vec<Vec<Written>>>,
}

impl Piece {
    /// Parts that are written by the step have no bar lines, so they are one long bar.
    pub fn unbarred(id: &str, (notes, length): (Vec<Note>, f32)) -> Self {
        Self {
            id: id.into(),
            occasion: Occasion::Wandering,
            places: Places::default(),
            periods: None,
            movements: vec![Movement { bars: vec![Bar { length, notes }], lead_in: 0 }],
        }
    }

    /// `offbeat` is how loud a note is beside one on a bar line.
    pub fn arrange(
        id: &str,
        written: &Spanned<PieceEntry>,
        voices: &Voices,
        offbeat: Fraction,
        source: &Source,
    ) -> Result<Self> {
        let entry = written.get_ref();
        let sections = entry.sections.iter().map(|(name, lines)| {
            Ok((name.to_lowercase(), Section::spell(lines, &entry.band, source)?))
        });
        let sections: BTreeMap<String, Section> = sections.collect::<Result<_>>()?;
        let band = entry.band.iter().map(|player| {
            let voice = voice_named(&player.voice, voices, source)?;
            Ok((player, player.line.get_ref().to_lowercase(), voice))
        });
        let (band, mut size) = (band.collect::<Result<Vec<_>>>()?, 0);
        let mut bars_of = |form: &[Spanned<String>], length: f32| -> Result<Vec<Bar>> {
            let mut bars = Vec::new();
            for name in form {
                let missing =
                    || source.blame(name, unknown("section", name.get_ref(), sections.keys()));
                let section = sections.get(&name.get_ref().to_lowercase()).ok_or_else(missing)?;
                for index in 0..section.bars {
                    let notes = band.iter().flat_map(|(player, line, voice)| {
                        section.bar(line, index).iter().map(move |note| Note {
                            voice: voice.clone(),
                            start: note.start * length,
                            length: note.length * length,
                            hertz: note.hertz
                                * (1 << player.octaves_up.map_or(0, |up| up.0)) as f32,
                            gain: player.gain.0 * if note.start == 0.0 { 1.0 } else { offbeat.0 },
                            path: player.path,
                            seat: player.seat.unwrap_or(Seat::Middle),
                        })
                    });
                    let notes: Vec<Note> = notes.take(LONGEST).collect();
                    size += 1 + notes.len();
                    if size > LONGEST {
                        let cause = format!("`{id}` is over the limit of {LONGEST} notes and bars");
                        return Err(source.blame(name, cause));
                    }
                    bars.push(Bar { length, notes });
                }
            }
            Ok(bars)
        };
        let mut movements = Vec::new();
        for movement in &entry.movements {
            let MovementEntry { bar, lead_in, form } = movement.get_ref();
            let mut bars = bars_of(lead_in, bar.0)?;
            let lead_in = bars.len();
            bars.extend(bars_of(form, bar.0)?);
            if bars.len() == lead_in {
                return Err(source.blame(movement, "this `form` has no bars to play"));
            }
            movements.push(Movement { bars, lead_in });
        }
        if movements.is_empty() {
            return Err(source.blame(written, format!("`{id}` needs one of `movements` at least")));
        }
        let occasion = match (entry.bosses.first(), entry.fights) {
            (None, false) => Occasion::Wandering,
            (None, true) => Occasion::LockedFights,
            (Some(_), false) => {
                Occasion::Bosses(entry.bosses.iter().map(|id| id.get_ref().clone()).collect())
            }
            (Some(boss), true) => {
                return Err(source.blame(boss, "a piece is for `bosses` or for `fights`, not both"));
            }
        };
        let (places, periods) = (entry.places.clone(), entry.periods.clone());
        Ok(Self { id: id.into(), occasion, places, periods, movements })
    }

    pub fn suits(&self, here: &[String], period: Period) -> bool {
        self.places.hold(here) && self.periods.as_ref().is_none_or(|own| own.contains(&period))
    }
}

impl<'a> Section<'a> {
    fn spell(written: &'a Lines, band: &[Player], source: &Source) -> Result<Self> {
        let lines = written.iter().map(|(name, line)| Ok((&**name, spell_bars(line, source)?)));
        let lines: BTreeMap<_, _> = lines.collect::<Result<_>>()?;
        let bars = lines.values().map(Vec::len).max().unwrap_or(0);
        for ((name, line), spelt) in written.iter().zip(lines.values()) {
            let played = || band.iter().map(|player| player.line.get_ref());
            if !played().any(|played| played.eq_ignore_ascii_case(name)) {
                return Err(source.blame(line, unknown("line", name, played())));
            }
            if spelt.is_empty() || !bars.is_multiple_of(spelt.len()) {
                let own = spelt.len();
                let cause = format!(
                    "`{name}` has {own} bars in a section of {bars}: write as many, or a number \
                     that goes into it"
                );
                return Err(source.blame(line, cause));
            }
        }
        Ok(Self { bars, lines })
    }

    fn bar(&self, line: &str, index: usize) -> &[Written] {
        let found = self.lines.iter().find(|(name, _)| name.eq_ignore_ascii_case(line));
        found.map_or(&[], |(_, bars)| &bars[index % bars.len()])
    }
}
