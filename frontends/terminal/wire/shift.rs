//! Moves what is already on the screen after the camera, by inserting and deleting cells and rows.

use std::ops::Range;

use ratatui::layout::Position;

use super::super::sgr::Pen;
use super::Wire;
use super::spot::Spot;

/// Rough costs in bytes: of a cell, of one that continues a run, and of changing a row's shift.
const CELL: i32 = 16;
const RUN: i32 = 2;
const EDIT: i32 = 9;

impl Wire {
    pub(super) fn follow_camera(&mut self) {
        let (scroll, size) = (self.terms.scroll, self.size);
        if scroll.x.abs() >= i32::from(size.width) / 2 {
            return;
        }
        if (1..i32::from(size.height) / 2).contains(&scroll.y.abs()) {
            self.shift_rows(scroll.y as isize);
        }
        if scroll.x == 0 {
            return;
        }
        // The far city moves less than the street, and the player not at all.
        let mut offsets = vec![0, scroll.x.signum() as isize, scroll.x as isize];
        offsets.dedup();
        let mut choices = Vec::new();
        for y in 0..size.height {
            if !self.has_odd_glyphs(y) {
                let edits = self.align(y, &offsets, &mut choices);
                edits.into_iter().for_each(|(x, by)| self.shift_cells(Position::new(x, y), by));
            }
        }
    }

    /// What it costs to get a row's cell right, when `shown` is already there.
    #[inline]
    fn cost(&self, y: u16, x: usize, shown: Option<&Spot>) -> i32 {
        let (wanted, index) = (&self.wanted, self.row(y).start + x);
        match shown {
            Some(shown) if shown.error(wanted[index]) <= self.tolerances[index] => 0,
            _ if x > 0 && wanted[index - 1] == wanted[index] => RUN,
            _ => CELL,
        }
    }

    /// Moves up by `by` the stretch of rows that gains most from it.
    fn shift_rows(&mut self, by: isize) {
        let across = self.terms.scroll.x as isize;
        let cost_from = |y: u16, from: u16| -> i32 {
            let shown = &self.shown[self.row(from)];
            let cost = |x: usize, offset| self.cost(y, x, shown.get(x.wrapping_add_signed(offset)));
            (0..shown.len()).map(|x| cost(x, 0).min(cost(x, across))).sum()
        };
        let (height, count) = (self.size.height, by.unsigned_abs() as u16);
        // Counted from the end that the rows move away from, which is left unknown.
        let row = |index: u16| if by > 0 { height - 1 - index } else { index };
        let staying: Vec<i32> =
            (0..height).map(|index| cost_from(row(index), row(index))).collect();
        let (mut best, mut current): ((i32, Range<u16>), (i32, u16)) =
            ((2 * EDIT, 0..0), (i32::MIN, 0));
        for index in count..height {
            let bared = |index: u16| {
                staying[usize::from(index)]
                    - (0..self.size.width.into())
                        .map(|x| self.cost(row(index), x, None))
                        .sum::<i32>()
            };
            current = current.max(((index - count..index).map(bared).sum(), index - count));
            current.0 += staying[usize::from(index)] - cost_from(row(index), row(index - count));
            if current.0 > best.0 {
                best = (current.0, current.1..index + 1);
            }
        }
        let (_, Range { start, end }) = best;
        if start == end {
            return;
        }
        let (top, bottom) = (row(start).min(row(end - 1)), row(start).max(row(end - 1)) + 1);
        let (deleted, inserted) =
            if by > 0 { (top, bottom - count) } else { (bottom - count, top) };
        self.mind_margin();
        for (y, letter) in [(deleted, 'M'), (inserted, 'L')] {
            self.head.go(Position::new(0, y));
            self.head.command(count, letter);
        }
        let (cells, width) =
            (self.row(top).start..self.row(bottom).start, self.size.width as isize);
        slide(&mut self.shown[cells], by * width);
    }

    /// The cheapest way to give each stretch of a row one of `offsets`, as the columns at which
    /// to delete so many cells, or to insert them if the number is negative.
    fn align(&self, y: u16, offsets: &[isize], choices: &mut Vec<[usize; 3]>) -> Vec<(u16, isize)> {
        let shown = &self.shown[self.row(y)];
        let change = |from: usize, to: usize| match offsets[to] - offsets[from] {
            0 => 0,
            1.. => EDIT,
            inserted => EDIT - CELL * inserted as i32,
        };
        let mut totals = [0, i32::MAX / 2, i32::MAX / 2];
        choices.clear();
        for x in 0..shown.len() {
            let (before, mut choice) = (totals, [0; 3]);
            for (to, offset) in offsets.iter().enumerate() {
                let ways = (0..offsets.len()).map(|from| (before[from] + change(from, to), from));
                let (total, from) = ways.min().unwrap_or_default();
                let own = match x.checked_add_signed(*offset) {
                    Some(source) => self.cost(y, x, shown.get(source)),
                    None => 0,
                };
                (totals[to], choice[to]) = (total + own, from);
            }
            choices.push(choice);
        }
        let mut state = (0..offsets.len()).min_by_key(|state| totals[*state]).unwrap_or(0);
        let mut edits = Vec::new();
        for (x, choice) in choices.iter().enumerate().rev() {
            let from = choice[state];
            edits.extend((from != state).then(|| (x as u16, offsets[state] - offsets[from])));
            state = from;
        }
        edits.reverse();
        edits
    }

    /// Moves the rest of a row left by `by`.
    fn shift_cells(&mut self, at: Position, by: isize) {
        let (row, count) = (self.row(at.y), by.unsigned_abs() as u16);
        if at.x + count >= self.size.width {
            return;
        }
        self.mind_margin();
        if by < 0 && self.terms.has_margin {
            // Otherwise the last cells would be pushed out into it.
            self.head.go(Position::new(self.size.width - count, at.y));
            self.head.command(count, 'P');
        }
        self.head.go(at);
        self.head.command(count, if by > 0 { 'P' } else { '@' });
        slide(&mut self.shown[row][at.x.into()..], by);
    }

    /// A shift fills the terminal's own edge with the pen's colour.
    fn mind_margin(&mut self) {
        if self.terms.has_margin {
            self.head.pen.change_to(Pen::default(), &mut self.head.out);
        }
    }
}

/// Moves spots toward the start by `by`, and leaves the other end unknown.
fn slide(spots: &mut [Spot], by: isize) {
    let (count, kept) = (by.unsigned_abs(), spots.len() - by.unsigned_abs());
    if by > 0 {
        spots.copy_within(count.., 0);
        spots[kept..].fill(Spot::UNKNOWN);
    } else {
        spots.copy_within(..kept, count);
        spots[..count].fill(Spot::UNKNOWN);
    }
}
