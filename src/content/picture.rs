//! Pictures drawn as text: grids of palette symbols, with optional glyphs laid over them.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::str::FromStr;

use serde::{Deserialize, Deserializer};
use toml::Spanned;
use unicode_width::UnicodeWidthChar;

use crate::base::colour::Rgb;
use crate::base::error::Result;
use crate::base::geometry::wrapped;
use crate::base::named::from_text;
use crate::base::source::Source;
use crate::base::units::{Seconds, Ticks};

const CLEAR: char = '.';
const LONGEST_SIDE: usize = 2048;

/// One entry of a palette.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ink {
    /// `"#rrggbb"`: shows by the light that falls on it.
    Paint(Rgb),
    /// `"glow #rrggbb"`: its own light.
    Glow(Rgb),
    /// `"#rrggbb lit #rrggbb"`: paint by day that glows once lamps are lit.
    Lamp { unlit: Rgb, lit: Rgb },
}

impl Ink {
    pub fn under(self, light: Rgb, lamps_lit: bool) -> Rgb {
        match self {
            Self::Glow(colour) => colour,
            Self::Lamp { lit, .. } if lamps_lit => lit,
            Self::Paint(colour) | Self::Lamp { unlit: colour, .. } => colour * light,
        }
    }

    pub fn glows(self, lamps_lit: bool) -> bool {
        matches!(self, Self::Glow(_)) || (lamps_lit && matches!(self, Self::Lamp { .. }))
    }
}

impl FromStr for Ink {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
            ["glow", colour] => colour.parse().map(Self::Glow),
            [unlit, "lit", lit] => Ok(Self::Lamp { unlit: unlit.parse()?, lit: lit.parse()? }),
            _ => text.parse().map(Self::Paint),
        }
    }
}

impl<'de> Deserialize<'de> for Ink {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from_text(from)
    }
}

pub type Inks = BTreeMap<char, Ink>;

/// Animation frames of equal size.
#[derive(Clone, Debug)]
pub struct Frames<T> {
    pub width: i32,
    pub height: i32,
    /// What each symbol stands for. An ink is many times the size of its place in this list.
    meanings: Vec<Option<T>>,
    frames: Vec<Vec<u32>>,
}

impl<T: Copy> Frames<T> {
    pub fn count(&self) -> usize {
        self.frames.len()
    }

    /// What a frame holds at a place; all three repeat without end.
    #[inline]
    pub fn get(&self, frame: usize, x: i32, y: i32) -> Option<T> {
        let index = wrapped(y, self.height) * self.width + wrapped(x, self.width);
        let frame = &self.frames[wrapped(frame as i32, self.frames.len() as i32) as usize];
        self.meanings[frame[index as usize] as usize]
    }

    /// A whole frame, row by row, unless `convert` has no use for any symbol of the picture.
    #[cfg(feature = "gpu")]
    pub fn converted<U: Copy + Default>(
        &self,
        frame: usize,
        convert: impl Fn(T) -> Option<U>,
    ) -> Option<Vec<U>> {
        let meanings = self.meanings.iter().map(|each| each.and_then(&convert));
        meanings.clone().flatten().next()?;
        let meanings: Vec<U> = meanings.map(Option::unwrap_or_default).collect();
        Some(self.frames[frame].iter().map(|place| meanings[*place as usize]).collect())
    }

    /// Reads frames that stand side by side with spaces between them.
    fn read(
        source: &Source,
        drawn: &Spanned<String>,
        meaning: impl Fn(char) -> Result<T, String>,
    ) -> Result<Self> {
        let rows = source.rows(drawn);
        let Some(first) = rows.first() else {
            return Err(source.blame(drawn, "the picture has no rows"));
        };
        let pieces: Vec<&str> = first.text.split_whitespace().collect();
        let (width, count) = (pieces[0].chars().count(), pieces.len());
        if width.max(rows.len()) > LONGEST_SIDE {
            let cause = format!("the picture is over the limit of {LONGEST_SIDE} a side");
            return Err(source.blame(drawn, cause));
        }
        let mut frames = vec![Vec::new(); count];
        let (mut meanings, mut places) = (vec![None], BTreeMap::from([(CLEAR, 0)]));
        // Most symbols repeat the one before.
        let mut last = (CLEAR, 0);
        for row in &rows {
            let blame = |cause: String| source.blame_line(row.line, cause);
            let pieces: Vec<&str> = row.text.split_whitespace().collect();
            let found: Vec<usize> = pieces.iter().map(|piece| piece.chars().count()).collect();
            if found != vec![width; count] {
                return Err(blame(format!("expected {count} x {width} wide, and found {found:?}")));
            }
            for (frame, piece) in frames.iter_mut().zip(pieces) {
                for symbol in piece.chars() {
                    if symbol != last.0 {
                        let place = match places.entry(symbol) {
                            Entry::Occupied(known) => *known.get(),
                            Entry::Vacant(new) => {
                                meanings.push(Some(meaning(symbol).map_err(blame)?));
                                *new.insert(meanings.len() as u32 - 1)
                            }
                        };
                        last = (symbol, place);
                    }
                    frame.push(last.1);
                }
            }
        }
        Ok(Self { width: width as i32, height: rows.len() as i32, meanings, frames })
    }
}

#[derive(Clone, Debug)]
pub struct Picture {
    pub pixels: Option<Frames<Ink>>,
    /// A row of glyphs covers two rows of pixels.
    pub glyphs: Option<(Frames<char>, Ink)>,
    pub width: i32,
    pub height: i32,
    frame_ticks: Ticks,
}

impl Picture {
    pub const EMPTY: Self =
        Self { pixels: None, glyphs: None, width: 1, height: 1, frame_ticks: 1 };

    /// The frame to show when the picture has been playing for `age`.
    pub fn frame_at(&self, age: u64) -> usize {
        let pixel_frames = self.pixels.as_ref().map_or(1, Frames::count);
        let glyph_frames = self.glyphs.as_ref().map_or(1, |(glyphs, _)| glyphs.count());
        (age / u64::from(self.frame_ticks) % (pixel_frames * glyph_frames) as u64) as usize
    }

    #[cfg(feature = "gpu")]
    pub fn frame_ticks(&self) -> Ticks {
        self.frame_ticks
    }

    pub fn pixel(&self, frame: usize, x: i32, y: i32) -> Option<Ink> {
        self.pixels.as_ref()?.get(frame, x, y)
    }

    pub fn glyph(&self, frame: usize, column: i32, row: i32) -> Option<(char, Ink)> {
        let (glyphs, ink) = self.glyphs.as_ref()?;
        Some((glyphs.get(frame, column, row)?, *ink))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PictureEntry {
    pixels: Option<Spanned<String>>,
    glyphs: Option<Spanned<String>>,
    ink: Option<Ink>,
    frame_time: Option<Seconds>,
    #[serde(default)]
    palette: Inks,
}

impl PictureEntry {
    /// Its `name` is blamed for what the entry lacks.
    pub fn build(
        &self,
        source: &Source,
        shared: &Inks,
        name: std::ops::Range<usize>,
    ) -> Result<Picture> {
        const USUAL_FRAME_TIME: Seconds = Seconds(0.15);
        let ink_of = |symbol: char| {
            let ink = self.palette.get(&symbol).or(shared.get(&symbol));
            ink.copied().ok_or_else(|| format!("`{symbol}` is not in the palette"))
        };
        let one_cell = |glyph: char| match glyph.width() {
            Some(1) => Ok(glyph),
            _ => Err(format!("{glyph:?} is not one cell wide")),
        };
        let pixels = self.pixels.as_ref().map(|drawn| Frames::read(source, drawn, ink_of));
        let pixels = pixels.transpose()?;
        let glyphs = match (&self.glyphs, self.ink) {
            (Some(drawn), Some(ink)) => Some((Frames::read(source, drawn, one_cell)?, ink)),
            (Some(drawn), None) => return Err(source.blame(drawn, "`glyphs` needs an `ink`")),
            (None, _) => None,
        };
        let (width, height) = match (&pixels, &glyphs) {
            (Some(pixels), _) => (pixels.width, pixels.height),
            (None, Some((glyphs, _))) => (glyphs.width, glyphs.height * 2),
            (None, None) => {
                return Err(
                    source.blame_line(source.line_of(name), "a picture needs `pixels` or `glyphs`")
                );
            }
        };
        let frame_ticks = self.frame_time.unwrap_or(USUAL_FRAME_TIME).ticks();
        Ok(Picture { pixels, glyphs, width, height, frame_ticks })
    }
}
