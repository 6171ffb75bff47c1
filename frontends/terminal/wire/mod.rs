//! A ratatui backend that spends few bytes. It keeps what it has sent, so any frame may be left
//! out. It shifts what has scrolled, lets small errors stand, and can keep to a budget.

mod head;
mod repaint;
mod shift;
mod spot;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::ops::Range;

use glam::IVec2;
use ratatui::backend::{Backend, ClearType, WindowSize};
use ratatui::buffer::Cell;
use ratatui::layout::{Position, Rect, Size};

use self::head::Head;
use self::spot::{Error, Spot};
use super::sgr::RESET;

const BEGIN_FRAME: &str = "\x1b[?2026h";
const END_FRAME: &str = "\x1b[?2026l";

/// How the next frame is to be sent. The default is exactly, and to any terminal.
#[derive(Debug, Default)]
pub struct Terms {
    /// How far the camera has moved since the last frame, in cells. It is only a hint.
    pub scroll: IVec2,
    /// A cell that looks within this many levels of what is wanted is left as it is.
    pub tolerance: Error,
    /// Where there is no tolerance.
    pub exact: Vec<Rect>,
    /// The most bytes. Cells that do not fit wait, the farthest from `focus` longest.
    pub budget: Option<usize>,
    pub focus: Position,
    /// What waits least, wherever it is.
    pub urgent: Vec<Rect>,
    /// Whether the terminal is known to have REP.
    pub repeats: bool,
    /// Whether the terminal is larger than what is drawn on it.
    pub has_margin: bool,
}

#[derive(Default)]
pub struct Wire {
    pub terms: Terms,
    size: Size,
    wanted: Vec<Spot>,
    /// The texts of the wanted spots that hold no single glyph, by index.
    odd_texts: BTreeMap<usize, String>,
    /// What the terminal holds, or will when it has read all that was sent. Empty if unknown.
    shown: Vec<Spot>,
    tolerances: Vec<Error>,
    head: Head,
    sent: String,
}

impl Wire {
    pub fn resize(&mut self, size: Size) {
        if size != self.size {
            let wanted = vec![Spot::BLANK; usize::from(size.width) * usize::from(size.height)];
            let terms = std::mem::take(&mut self.terms);
            *self = Self { terms, size, wanted, sent: self.take(), ..Self::default() };
        }
    }

    /// Something else has written to the terminal, so the next frame is sent whole.
    pub fn forget(&mut self) {
        self.shown.clear();
    }

    /// What has been flushed since the last call. A frame that changes nothing adds nothing.
    pub fn take(&mut self) -> String {
        std::mem::take(&mut self.sent)
    }

    fn spread_tolerance(&mut self) {
        let whole = self.area();
        self.tolerances.clear();
        self.tolerances.resize(self.wanted.len(), self.terms.tolerance);
        for at in self.terms.exact.iter().flat_map(|area| area.intersection(whole).positions()) {
            let index = self.index(at);
            self.tolerances[index] = 0;
        }
    }

    fn area(&self) -> Rect {
        (Position::ORIGIN, self.size).into()
    }

    fn index(&self, at: Position) -> usize {
        self.row(at.y).start + usize::from(at.x)
    }

    fn row(&self, y: u16) -> Range<usize> {
        let (y, width) = (usize::from(y), usize::from(self.size.width));
        y * width..(y + 1) * width
    }
}

impl Backend for Wire {
    type Error = Infallible;

    fn draw<'a, I>(&mut self, content: I) -> Result<(), Infallible>
    where
        I: Iterator<Item = (u16, u16, &'a Cell)>,
    {
        let area = self.area();
        for (x, y, cell) in content.filter(|(x, y, _)| area.contains(Position::new(*x, *y))) {
            let (index, spot) = (self.index(Position::new(x, y)), Spot::of(cell));
            if spot.is_odd() {
                self.odd_texts.insert(index, cell.symbol().replace(char::is_control, ""));
            }
            self.wanted[index] = spot;
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<(), Infallible> {
        if self.wanted.is_empty() {
            return Ok(());
        }
        self.spread_tolerance();
        if self.shown.is_empty() {
            self.head = Head { out: format!("{RESET}\x1b[2J"), ..Head::default() };
            self.shown = vec![Spot::BLANK; self.wanted.len()];
        } else {
            self.follow_camera();
        }
        self.repaint();
        if !self.head.out.is_empty() {
            self.sent.extend([BEGIN_FRAME, &self.head.out, END_FRAME]);
        }
        self.head.out.clear();
        self.head.at = None;
        Ok(())
    }

    fn clear(&mut self) -> Result<(), Infallible> {
        self.clear_region(ClearType::All)
    }

    fn clear_region(&mut self, region: ClearType) -> Result<(), Infallible> {
        let Position { x, y } = self.get_cursor_position()?;
        let (row, all) = (self.row(y), self.wanted.len());
        let cursor = row.start + usize::from(x);
        let cleared = match region {
            ClearType::All => 0..all,
            ClearType::AfterCursor => cursor..all,
            ClearType::BeforeCursor => 0..cursor + 1,
            ClearType::CurrentLine => row,
            ClearType::UntilNewLine => cursor..row.end,
        };
        self.wanted
            .iter_mut()
            .take(cleared.end)
            .skip(cleared.start)
            .for_each(|spot| *spot = Spot::BLANK);
        Ok(())
    }

    fn hide_cursor(&mut self) -> Result<(), Infallible> {
        self.sent.push_str("\x1b[?25l");
        Ok(())
    }

    fn show_cursor(&mut self) -> Result<(), Infallible> {
        self.sent.push_str("\x1b[?25h");
        Ok(())
    }

    /// The terminal is never asked: that would wait for the link.
    fn get_cursor_position(&mut self) -> Result<Position, Infallible> {
        Ok(self.head.at.unwrap_or_default())
    }

    fn set_cursor_position<P: Into<Position>>(&mut self, position: P) -> Result<(), Infallible> {
        self.head.go(position.into());
        self.sent.extend(self.head.out.drain(..));
        Ok(())
    }

    fn size(&self) -> Result<Size, Infallible> {
        Ok(self.size)
    }

    fn window_size(&mut self) -> Result<WindowSize, Infallible> {
        Ok(WindowSize { columns_rows: self.size, pixels: Size::ZERO })
    }
}
