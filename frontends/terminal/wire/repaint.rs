//! Chooses the cells to write, and writes them a colour at a time: in truecolor, moving the
//! cursor costs a fifth of what changing the pen does.

use std::cmp::Reverse;

use ratatui::layout::Position;
use unicode_width::UnicodeWidthStr;

use super::super::sgr::Pen;
use super::Wire;
use super::head::Head;
use super::spot::{Error, Spot};

#[derive(Clone, Copy)]
struct Change {
    spot: Spot,
    /// A space has that of the word before it, so that a line of text is written in one piece.
    pen: Pen,
    at: Position,
    error: Error,
}

impl Wire {
    pub(super) fn repaint(&mut self) {
        let mut changes: Vec<Change> = Vec::new();
        for y in 0..self.size.height {
            if self.has_odd_glyphs(y) {
                self.write_row(y);
                continue;
            }
            let pairs = self.wanted[self.row(y)].iter().zip(&self.shown[self.row(y)]);
            for (((wanted, shown), &tolerance), x) in
                pairs.zip(&self.tolerances[self.row(y)]).zip(0..)
            {
                let error = shown.error(*wanted);
                if error > tolerance {
                    let spot = wanted.rounded(tolerance);
                    let follows = |last: &&Change| {
                        spot.is_space()
                            && last.pen.bg == spot.pen.bg
                            && (last.at.x + 1, last.at.y) == (x, y)
                    };
                    let pen = changes.last().filter(follows).map_or(spot.pen, |last| last.pen);
                    changes.push(Change { spot, pen, at: Position::new(x, y), error });
                }
            }
        }
        self.head = self.within_budget(&mut changes);
        for Change { spot, at, .. } in changes {
            let index = self.index(at);
            self.shown[index] = spot;
        }
    }

    /// Writes the changes that fit. The others are taken out, and come up again next frame.
    fn within_budget(&self, changes: &mut Vec<Change>) -> Head {
        /// So that any budget gets there in the end.
        const FEWEST: usize = 8;
        let spent = self.head.out.len();
        loop {
            let mut head = self.head.clone();
            self.write(changes, &mut head);
            let budget = self.terms.budget.unwrap_or(usize::MAX);
            if head.out.len() <= budget || changes.len() <= FEWEST {
                return head;
            }
            changes.sort_by_cached_key(|change| Reverse(self.urgency(change)));
            let fitting = changes.len() * budget.saturating_sub(spent) / (head.out.len() - spent);
            changes.truncate((fitting * 31 / 32).max(FEWEST));
        }
    }

    /// What is most wrong, and nearest to where the player is looking, cannot wait.
    fn urgency(&self, Change { at, error, .. }: &Change) -> u32 {
        let focus = self.terms.focus;
        let away = u32::from(at.x.abs_diff(focus.x)) + 2 * u32::from(at.y.abs_diff(focus.y));
        let is_urgent = [&self.terms.urgent, &self.terms.exact]
            .into_iter()
            .flatten()
            .any(|area| area.contains(*at));
        (u32::from(*error) << if is_urgent { 18 } else { 16 }) / (away + 24)
    }

    fn write(&self, changes: &mut [Change], head: &mut Head) {
        changes.sort_unstable_by_key(|Change { pen, at, .. }| (*pen, at.y, at.x));
        let is_run = |one: &Change, next: &Change| {
            one.spot == next.spot && next.at == Position::new(one.at.x + 1, one.at.y)
        };
        for run in changes.chunk_by(is_run) {
            let Change { spot, at, .. } = run[0];
            head.go(at);
            // Spaces need no ink, so they are written with whatever the pen holds.
            let pen = if spot.is_space() { Pen { bg: spot.pen.bg, ..head.pen } } else { spot.pen };
            head.pen.change_to(pen, &mut head.out);
            let glyph = spot.glyph().unwrap_or(' ');
            head.print(glyph, run.len() as u16, self.terms.repeats, self.size.width);
        }
    }

    pub(super) fn has_odd_glyphs(&self, y: u16) -> bool {
        [&self.wanted, &self.shown]
            .iter()
            .any(|spots| spots[self.row(y)].iter().any(|spot| spot.is_odd()))
    }

    /// Writing over half of a wide glyph erases its other half, so such a row is written whole.
    fn write_row(&mut self, y: u16) {
        let row = self.row(y);
        if self.wanted[row.clone()] == self.shown[row.clone()] {
            return;
        }
        let mut x = 0;
        while x < self.size.width {
            let index = row.start + usize::from(x);
            let (spot, head) = (self.wanted[index], &mut self.head);
            head.go(Position::new(x, y));
            head.pen.change_to(spot.pen, &mut head.out);
            let fits =
                |text: &&String| (1..=usize::from(self.size.width - x)).contains(&text.width());
            if let Some(text) = self.odd_texts.get(&index).filter(|_| spot.is_odd()).filter(fits) {
                head.out.push_str(text);
                // Terminals disagree on how far it moves the cursor.
                head.at = None;
                x += text.width() as u16;
            } else {
                head.print(spot.glyph().unwrap_or(' '), 1, false, self.size.width);
                x += 1;
            }
        }
        self.shown[row.clone()].copy_from_slice(&self.wanted[row]);
    }
}
