//! A cell as the encoder keeps it, and how different two of them look.

use std::sync::LazyLock;

use ratatui::buffer::Cell;
use ratatui::style::Color;
use unicode_width::UnicodeWidthChar;
use xxhash_rust::xxh3::xxh3_64;

use super::super::sgr::{Pen, Tone};
use super::super::xterm::rgb_of;

/// A difference in levels of one channel. The greatest is never tolerated.
pub type Error = u8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    /// A character one cell wide, or else a hash of the text with [`Self::ODD`] set.
    code: u32,
    pub pen: Pen,
}

impl Spot {
    const ODD: u32 = 1 << 31;
    const PLAIN: Pen = Pen { bg: Tone::DEFAULT, fg: Tone::DEFAULT, is_bold: false, is_dim: false };
    pub const BLANK: Self = Self { code: b' ' as u32, pen: Self::PLAIN };
    /// What a shift leaves behind. Terminals differ on its colour.
    pub const UNKNOWN: Self = Self { code: 0, pen: Self::PLAIN };

    pub fn of(cell: &Cell) -> Self {
        let (text, pen) = (cell.symbol(), Pen::of(cell));
        let mut characters = text.chars();
        match (characters.next(), characters.next()) {
            (Some(' '), None) => Self { pen: Pen { bg: pen.bg, ..Self::PLAIN }, ..Self::BLANK },
            (Some(glyph @ ('!'..='~' | '─'..='▟')), None) => Self { code: glyph.into(), pen },
            (Some(glyph), None) if glyph.width() == Some(1) => Self { code: glyph.into(), pen },
            _ => Self { code: Self::ODD | xxh3_64(text.as_bytes()) as u32, pen },
        }
    }

    /// Absent for what is wide, or made of several characters.
    pub fn glyph(self) -> Option<char> {
        char::from_u32(self.code)
    }

    pub fn is_odd(self) -> bool {
        self.code & Self::ODD != 0
    }

    pub fn is_space(self) -> bool {
        self.code == Self::BLANK.code
    }

    /// A spot that looks within `tolerance` of this one, and is likelier to share a pen with others.
    pub fn rounded(self, tolerance: Error) -> Self {
        if tolerance == 0 {
            return self;
        }
        // Part of the tolerance is spent on rounding, and the rest is hysteresis.
        let step = tolerance - tolerance / 4;
        let round = |tone: Tone| match tone.colour() {
            Color::Rgb(red, green, blue) => Tone::direct(
                [red, green, blue].map(|level| level.saturating_add(step / 2) / step * step),
            ),
            _ => tone,
        };
        Self { pen: Pen { bg: round(self.pen.bg), fg: round(self.pen.fg), ..self.pen }, ..self }
    }

    /// It is 0 only for equal spots.
    #[inline]
    pub fn error(self, other: Self) -> Error {
        if self == other { 0 } else { self.seen_difference(other).max(1) }
    }

    fn seen_difference(self, other: Self) -> Error {
        let (own, theirs) = (self.pen, other.pen);
        if (own.is_bold, own.is_dim) == (theirs.is_bold, theirs.is_dim) && self.code == other.code {
            return distance(own.bg, theirs.bg).max(distance(own.fg, theirs.fg));
        }
        match (self.halves(), other.halves()) {
            (Some(own), Some(theirs)) => {
                (0..2).map(|half| distance(own[half], theirs[half])).max().unwrap_or(0)
            }
            _ if self.code == 0 || other.code == 0 => Error::MAX,
            // A glyph is missed as much as it stands out.
            _ => distance(own.bg, theirs.bg).max(self.contrast()).max(other.contrast()),
        }
    }

    /// The upper colour and the lower, of a cell that holds no more than that.
    fn halves(self) -> Option<[Tone; 2]> {
        let Pen { bg, fg, is_dim, .. } = self.pen;
        // Line art is left as it is drawn: a terminal's own colours differ as ink and as ground.
        let has_ink = !is_dim && [fg, bg].iter().all(|tone| levels(*tone).is_some());
        match self.glyph()? {
            ' ' => Some([bg, bg]),
            '█' if has_ink => Some([fg, fg]),
            '▀' if has_ink => Some([fg, bg]),
            '▄' if has_ink => Some([bg, fg]),
            _ => None,
        }
    }

    fn contrast(self) -> Error {
        match self.pen {
            _ if self.is_space() => 0,
            Pen { fg: Tone::DEFAULT, .. } => Error::MAX,
            Pen { bg, fg, .. } => distance(fg, bg),
        }
    }
}

/// Absent for the default and the first 16, which are whatever the player has made them.
fn levels(tone: Tone) -> Option<[u8; 3]> {
    static PALETTE: LazyLock<Vec<[u8; 3]>> = LazyLock::new(|| {
        (0..=255).filter_map(|index| Some(rgb_of(Color::Indexed(index))?.to_bytes())).collect()
    });
    match tone.colour() {
        Color::Rgb(red, green, blue) => Some([red, green, blue]),
        Color::Indexed(index @ 16..) => Some(PALETTE[usize::from(index)]),
        _ => None,
    }
}

fn distance(one: Tone, other: Tone) -> Error {
    match (levels(one), levels(other)) {
        (Some([a, b, c]), Some([x, y, z])) => a.abs_diff(x).max(b.abs_diff(y)).max(c.abs_diff(z)),
        _ if one == other => 0,
        _ => Error::MAX,
    }
}
