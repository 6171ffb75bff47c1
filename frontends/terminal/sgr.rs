//! Colours and weights as escape sequences, saying only what has changed.

use ratatui::buffer::Cell;
use ratatui::style::{Color, Modifier};

pub const RESET: &str = "\x1b[0m";

/// A colour packed so that it is quick to compare and to sort.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tone(u32);

impl Tone {
    pub const DEFAULT: Self = Self(0);
    const INDEXED: u8 = 1;
    const DIRECT: u8 = 2;

    pub fn direct([red, green, blue]: [u8; 3]) -> Self {
        Self(u32::from_be_bytes([Self::DIRECT, red, green, blue]))
    }

    pub fn colour(self) -> Color {
        match self.0.to_be_bytes() {
            [Self::DIRECT, red, green, blue] => Color::Rgb(red, green, blue),
            [Self::INDEXED, .., index] => Color::Indexed(index),
            _ => Color::Reset,
        }
    }

    /// `base` is 30 for a glyph's colour and 40 for its background.
    fn write(self, base: u16, out: &mut String) {
        match self.colour() {
            Color::Rgb(red, green, blue) => {
                parameters(&[base + 8, 2, red.into(), green.into(), blue.into()], out)
            }
            Color::Indexed(index @ 0..8) => parameters(&[base + u16::from(index)], out),
            Color::Indexed(index @ 8..16) => parameters(&[base + 52 + u16::from(index)], out),
            Color::Indexed(index) => parameters(&[base + 8, 5, index.into()], out),
            _ => parameters(&[base + 9], out),
        }
    }
}

impl From<Color> for Tone {
    fn from(colour: Color) -> Self {
        match colour {
            Color::Rgb(red, green, blue) => Self::direct([red, green, blue]),
            Color::Indexed(index) => Self(u32::from_be_bytes([Self::INDEXED, 0, 0, index])),
            _ => Self::DEFAULT,
        }
    }
}

/// A style. The default is the one that the terminal is in after [`RESET`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pen {
    pub bg: Tone,
    pub fg: Tone,
    pub is_bold: bool,
    pub is_dim: bool,
}

impl Pen {
    pub fn of(cell: &Cell) -> Self {
        Self {
            bg: cell.bg.into(),
            fg: cell.fg.into(),
            is_bold: cell.modifier.contains(Modifier::BOLD),
            is_dim: cell.modifier.contains(Modifier::DIM),
        }
    }

    pub fn change_to(&mut self, next: Self, out: &mut String) {
        if *self == next {
            return;
        }
        out.push_str("\x1b[");
        let lightens = (self.is_bold && !next.is_bold) || (self.is_dim && !next.is_dim);
        let weights = [
            (lightens, 22),
            (next.is_bold && (lightens || !self.is_bold), 1),
            (next.is_dim && (lightens || !self.is_dim), 2),
        ];
        for (_, code) in weights.into_iter().filter(|(is_needed, _)| *is_needed) {
            parameters(&[code], out);
        }
        for (own, next, base) in [(self.fg, next.fg, 30), (self.bg, next.bg, 40)] {
            if own != next {
                next.write(base, out);
            }
        }
        out.pop();
        out.push('m');
        *self = next;
    }

    pub fn write(&mut self, cell: &Cell, out: &mut String) {
        let own = Self::of(cell);
        self.change_to(if cell.symbol() == " " { Self { fg: self.fg, ..own } } else { own }, out);
        out.push_str(cell.symbol());
    }
}

/// Each is followed by a semicolon.
pub fn parameters(numbers: &[u16], out: &mut String) {
    for &number in numbers {
        for unit in [10_000, 1000, 100, 10].into_iter().filter(|unit| number >= *unit).chain([1]) {
            out.push(char::from(b'0' + (number / unit % 10) as u8));
        }
        out.push(';');
    }
}
