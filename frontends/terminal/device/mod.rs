//! The `Renderer` for the terminal that the process runs in.

mod colours;
#[cfg(any(not(unix), test))]
mod console;
#[cfg(unix)]
mod decode;
mod modes;
#[cfg(unix)]
mod unix;

use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use glam::Vec2;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use unicode_width::UnicodeWidthStr;

#[cfg(not(unix))]
use self::console::Reader;
use self::modes::Modes;
#[cfg(unix)]
use self::unix::Reader;
use super::paint::Painter;
use super::sgr::{Pen, RESET};
use super::size::ScreenSize;
use super::xterm::To256;
use crate::base::error::{Error, Result};
use crate::game_loop::{Pace, Renderer};
use crate::input::Input;
use crate::input::pointer::{Gesture, Hotspot, Pointer};
use crate::scene::Scene;
use crate::settings::{ColourMode, Display};

/// What a reader of the terminal has to tell.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(not(unix), allow(dead_code, reason = "only a Unix terminal is asked about itself"))]
enum Heard {
    Input(Input),
    Mouse(Gesture, Position),
    HasTruecolor,
    /// The screen no longer holds the last frame.
    Disturbed,
    Suspend,
}

pub struct Terminal {
    painter: Painter,
    to_256: To256,
    reader: Reader,
    modes: Modes,
    size: ScreenSize,
    detected: ColourMode,
    is_remote: bool,
    /// What the screen holds, if that is known.
    shown: Option<Buffer>,
    hotspots: Vec<(Rect, Hotspot)>,
    is_gone: bool,
}

impl Terminal {
    /// Takes over the terminal until this is dropped.
    pub fn open(painter: Painter, is_remote: bool) -> Result<Self> {
        if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
            let advice =
                "over SSH, use `ssh -t`; in a script, use `wornlight run` or `wornlight frame`";
            return Err(Error::new(format!("playing needs a terminal (a tty): {advice}")));
        }
        let unusable = |cause| Error::new(format!("the terminal cannot be set up: {cause}"));
        Ok(Self {
            painter,
            to_256: To256::default(),
            reader: Reader::start().map_err(unusable)?,
            modes: Modes::enter().map_err(unusable)?,
            size: Reader::size(),
            detected: colours::from_environment(|name| std::env::var(name).ok()),
            is_remote,
            shown: None,
            hotspots: Vec::new(),
            is_gone: false,
        })
    }
}

impl Renderer for Terminal {
    fn pace(&self) -> Pace {
        Pace::RealTime { ticks_per_frame: if self.is_remote { 2 } else { 1 } }
    }

    fn view_size(&self) -> Option<Vec2> {
        self.size.is_playable().then(|| self.size.view())
    }

    fn poll(&mut self, wait: Duration, inputs: &mut Vec<Input>) -> Result<()> {
        for heard in self.reader.listen(wait) {
            match heard {
                Heard::Input(input) => inputs.push(input),
                Heard::Mouse(gesture, cell) => {
                    // Of a flood of moves only the last matters.
                    inputs.pop_if(|last| {
                        matches!(last, Input::Pointer(Pointer { gesture: Gesture::Move, .. }))
                            && gesture == Gesture::Move
                    });
                    let hit = self.hotspots.iter().rfind(|(area, _)| area.contains(cell));
                    inputs.push(Input::Pointer(Pointer::new(
                        gesture,
                        self.size.in_view(cell),
                        hit.map(|(_, spot)| *spot),
                    )));
                }
                Heard::HasTruecolor if self.detected == ColourMode::Mono => {}
                Heard::HasTruecolor => self.detected = ColourMode::Truecolor,
                Heard::Disturbed => self.shown = None,
                Heard::Suspend => {
                    self.is_gone |= self.modes.step_aside(Reader::stop_process).is_err();
                    self.shown = None;
                    inputs.push(Input::Interrupted);
                }
            }
        }
        self.size = Reader::size().capped();
        inputs.extend(self.is_gone.then_some(Input::Quit));
        Ok(())
    }

    fn draw(&mut self, scene: &Scene) -> Result<()> {
        let colour = if scene.display.colour == ColourMode::Auto {
            self.detected
        } else {
            scene.display.colour
        };
        let next = self.painter.paint(
            scene,
            self.size,
            Display { colour, ..scene.display },
            &mut self.to_256,
        );
        let changes = changes(self.shown.as_ref(), &next);
        (self.shown, self.hotspots) = (Some(next.buffer), next.hotspots);
        if !changes.is_empty() {
            let mut out = io::stdout().lock();
            let frame = format!("\x1b[?2026h{changes}{RESET}\x1b[?2026l");
            // A terminal that takes no more writes has been closed, which is a way of quitting.
            self.is_gone |= out.write_all(frame.as_bytes()).and_then(|()| out.flush()).is_err();
        }
        Ok(())
    }
}

/// What turns the screen from `shown` into `next`.
fn changes(shown: Option<&Buffer>, next: &Buffer) -> String {
    let blank = Buffer::empty(next.area);
    let shown = shown.filter(|shown| shown.area == next.area);
    let mut out = String::from(if shown.is_none() { "\x1b[0m\x1b[2J" } else { "" });
    let (mut pen, mut cursor) = (Pen::default(), None);
    for (x, y, cell) in shown.unwrap_or(&blank).diff(next) {
        if cursor != Some((x, y)) {
            out += &format!("\x1b[{};{}H", y + 1, x + 1);
        }
        pen.write(cell, &mut out);
        // Terminals disagree on how far a wide glyph moves the cursor.
        cursor = (cell.symbol().width() == 1).then_some((x + 1, y));
    }
    out
}
