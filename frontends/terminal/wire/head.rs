//! The terminal's cursor and pen, and the shortest ways to move and change them.

use ratatui::layout::Position;

use super::super::sgr::{Pen, parameters};

/// A Windows console returns the carriage on a line feed.
const DOWN: &str = if cfg!(windows) { "\x1bD" } else { "\n" };

#[derive(Clone, Default)]
pub struct Head {
    pub out: String,
    /// Absent when terminals would disagree on it.
    pub at: Option<Position>,
    pub pen: Pen,
}

impl Head {
    /// A control sequence whose one parameter is 1 when it is left out.
    pub fn command(&mut self, count: u16, letter: char) {
        self.out.push_str("\x1b[");
        if count != 1 {
            parameters(&[count], &mut self.out);
            self.out.pop();
        }
        self.out.push(letter);
    }

    pub fn go(&mut self, to: Position) {
        let digits = |number: u16| number.checked_ilog10().unwrap_or(0) as u16 + 1;
        let command = |count: u16| 3 + if count == 1 { 0 } else { digits(count) };
        let across = |from: u16| match from.checked_sub(to.x) {
            Some(0) => 0,
            _ if to.x == 0 => 1,
            Some(back) => back.min(command(back)),
            None => command(to.x - from),
        };
        let absolute = 4 + digits(to.y + 1) + digits(to.x + 1);
        let is_near = |from: &Position| from.y <= to.y && to.y - from.y + across(from.x) < absolute;
        match self.at.replace(to).filter(is_near) {
            Some(from) => {
                self.out.extend((from.y..to.y).map(|_| DOWN));
                match from.x.checked_sub(to.x) {
                    Some(0) => {}
                    _ if to.x == 0 => self.out.push('\r'),
                    Some(back @ ..4) => self.out.extend((0..back).map(|_| '\x08')),
                    Some(back) => self.command(back, 'D'),
                    None => self.command(to.x - from.x, 'C'),
                }
            }
            None => {
                self.out.push_str("\x1b[");
                parameters(&[to.y + 1, to.x + 1], &mut self.out);
                self.out.pop();
                self.out.push('H');
            }
        }
    }

    /// Writes `count` of a glyph, in a row of `width` cells.
    pub fn print(&mut self, glyph: char, count: u16, repeats: bool, width: u16) {
        const REPEAT_LENGTH: usize = 5;
        if repeats && usize::from(count - 1) * glyph.len_utf8() > REPEAT_LENGTH {
            self.out.push(glyph);
            self.command(count - 1, 'b');
        } else {
            self.out.extend((0..count).map(|_| glyph));
        }
        // Some terminals take a heart or a sun for an emoji, two cells wide.
        let is_narrow = matches!(glyph, ' '..='ÿ' | '─'..='▟');
        let next = self.at.map(|at| Position::new(at.x + count, at.y));
        self.at = next.filter(|next| is_narrow && next.x < width);
    }
}
