//! A finished frame, and the formats that it can be written in.

pub mod atlas;
mod changes;
pub mod film;
mod png;
mod snapshot;

use std::sync::Arc;

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

pub use self::changes::Changes;
use super::sgr::{Pen, RESET};
use super::theme::Theme;
use super::xterm::rgb_of;

/// One screen of a terminal, exactly as the game would send it.
#[derive(Clone)]
pub struct Frame {
    buffer: Buffer,
    theme: Arc<Theme>,
}

#[derive(Serialize)]
struct Cells<'a> {
    width: u16,
    height: u16,
    rows: Vec<Vec<CellEntry<'a>>>,
}

#[derive(Serialize)]
struct CellEntry<'a> {
    glyph: &'a str,
    fg: Option<String>,
    bg: Option<String>,
    dim: bool,
    bold: bool,
}

impl<'a> CellEntry<'a> {
    fn of(cell: &'a Cell) -> Self {
        let hex = |colour: Color| {
            let [red, green, blue] = rgb_of(colour)?.to_bytes();
            Some(format!("#{red:02x}{green:02x}{blue:02x}"))
        };
        let (dim, bold) =
            (cell.modifier.contains(Modifier::DIM), cell.modifier.contains(Modifier::BOLD));
        Self { glyph: cell.symbol(), fg: hex(cell.fg), bg: hex(cell.bg), dim, bold }
    }
}

impl std::fmt::Debug for Frame {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.to_text())
    }
}

impl Frame {
    pub(super) fn new(buffer: Buffer, theme: Arc<Theme>) -> Self {
        Self { buffer, theme }
    }

    /// The glyphs alone, a line to a row.
    pub fn to_text(&self) -> String {
        self.rows()
            .flat_map(|row| visible(row).map(|(_, cell)| cell.symbol()).chain(["\n"]))
            .collect()
    }

    /// The glyphs with their colours, for `cat`.
    pub fn to_ansi(&self) -> String {
        let mut out = String::new();
        for row in self.rows() {
            let mut pen = Pen::default();
            visible(row).for_each(|(_, cell)| pen.write(cell, &mut out));
            out.extend([RESET, "\n"]);
        }
        out
    }

    /// Every cell's glyph, colours and weight, as JSON.
    pub fn to_cells_json(&self) -> String {
        let rows = self.rows().map(|row| row.iter().map(CellEntry::of).collect()).collect();
        let cells = Cells { width: self.buffer.area.width, height: self.buffer.area.height, rows };
        serde_json::to_string(&cells).expect("cells are plain data")
    }

    /// A picture of the screen at 9x18 pixels a cell.
    pub fn to_png(&self) -> Vec<u8> {
        png::encode(self)
    }

    fn rows(&self) -> impl Iterator<Item = &[Cell]> {
        let width = usize::from(self.buffer.area.width);
        (0..usize::from(self.buffer.area.height))
            .map(move |row| &self.buffer.content[row * width..][..width])
    }
}

/// The cells of a row with their columns, less those that a wide glyph covers.
fn visible(row: &[Cell]) -> impl Iterator<Item = (usize, &Cell)> {
    let mut next = 0;
    row.iter().enumerate().filter(move |(column, cell)| {
        let shown = *column >= next;
        if shown {
            next = column + cell.symbol().width();
        }
        shown
    })
}
