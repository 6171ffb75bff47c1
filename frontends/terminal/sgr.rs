//! Writes cells as escape sequences, saying only what has changed since the last cell.

use std::fmt::Write;

use ratatui::buffer::Cell;
use ratatui::style::{Color, Modifier};

pub const RESET: &str = "\x1b[0m";

/// The style that the terminal is in. The default is the style after [`RESET`].
#[derive(Default)]
pub struct Pen {
    fg: Color,
    bg: Color,
    modifier: Modifier,
}

impl Pen {
    pub fn write(&mut self, cell: &Cell, out: &mut String) {
        let mut codes = String::new();
        if cell.modifier != self.modifier {
            codes += ";22";
            for (modifier, code) in [(Modifier::BOLD, ";1"), (Modifier::DIM, ";2")] {
                codes += if cell.modifier.contains(modifier) { code } else { "" };
            }
            self.modifier = cell.modifier;
        }
        if cell.fg != self.fg && cell.symbol() != " " {
            colour(cell.fg, 30, &mut codes);
            self.fg = cell.fg;
        }
        if cell.bg != self.bg {
            colour(cell.bg, 40, &mut codes);
            self.bg = cell.bg;
        }
        if let Some(codes) = codes.strip_prefix(';') {
            out.extend(["\x1b[", codes, "m"]);
        }
        out.push_str(cell.symbol());
    }
}

/// `base` is 30 for a glyph's colour and 40 for its background.
fn colour(colour: Color, base: u8, codes: &mut String) {
    let _ = match colour {
        Color::Rgb(red, green, blue) => write!(codes, ";{};2;{red};{green};{blue}", base + 8),
        Color::Indexed(index @ 0..8) => write!(codes, ";{}", base + index),
        Color::Indexed(index @ 8..16) => write!(codes, ";{}", base + 52 + index),
        Color::Indexed(index) => write!(codes, ";{};5;{index}", base + 8),
        _ => write!(codes, ";{}", base + 9),
    };
}
