//! A finished frame, and the formats that it can be written in.

mod changes;
pub mod film;
mod png;
mod snapshot;
mod world_map;

use std::sync::Arc;

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

pub use self::changes::Changes;
use super::paint::Painter;
use super::sgr::{Pen, RESET};
use super::size::ScreenSize;
use super::theme::Theme;
use super::xterm::rgb_of;
use crate::content::Content;
use crate::scene::Scene;
use crate::settings::Display;
use crate::tools::check::Proof;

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
    pub(crate) fn of(scene: &Scene, painter: &Painter, size: ScreenSize, display: Display) -> Self {
        Self { buffer: painter.paint(scene, size, display).buffer, theme: painter.theme().clone() }
    }

    /// Absent if it would have more than `most_cells`.
    pub(crate) fn of_world(
        content: &Content,
        proof: Option<&Proof>,
        painter: &Painter,
        most_cells: i32,
    ) -> Option<Self> {
        let (tiles, theme) = (world_map::lay_out(content).1, painter.theme().clone());
        let fits = tiles.max_element() < u16::MAX.into() && tiles.x <= 2 * most_cells / tiles.y;
        fits.then(|| Self { buffer: world_map::draw(content, proof, &theme), theme })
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
