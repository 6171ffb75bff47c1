//! The `Renderer` for a live terminal, whether it is this process's own or an SSH client's.

pub mod colours;
#[cfg(any(unix, feature = "ssh"))]
mod decode;
mod governor;
#[cfg(any(unix, feature = "ssh"))]
pub mod inbox;
pub mod interview;
#[cfg(any(unix, feature = "ssh"))]
mod key_codes;
pub mod layouts;
mod link;
pub mod sequences;
mod steady;
pub mod stream;

use std::time::{Duration, Instant};

use glam::Vec2;
use ratatui::layout::Position;

use self::governor::Governor;
use self::link::Link;
use self::sequences::{ASK_COLOURS, ASK_STATUS, ENTER, LEAVE, POP_FLAGS, PUSH_FLAGS, ask_glyphs};
use self::stream::Stream;
use super::paint::Painter;
use super::size::ScreenSize;
use crate::base::error::Result;
use crate::game_loop::{Pace, Renderer};
use crate::input::key::Key;
use crate::input::pointer::{Gesture, Pointer};
use crate::input::{Feature, Input};
use crate::scene::Scene;
use crate::settings::{ColourMode, Display, Quality};

/// What a terminal has to tell.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(not(unix), allow(dead_code, reason = "a Windows console is not asked about itself"))]
pub enum Heard {
    Input(Input),
    Mouse(Gesture, Position),
    /// It has read one more message.
    Status,
    HasTruecolor,
    HasRepeat,
    /// A half block takes more than one cell there.
    HasWideBlocks,
    /// The screen no longer holds the last frame.
    Disturbed,
    Suspend,
    /// The process was stopped from outside, and a shell may have had the terminal since.
    Continued,
    Closed,
}

/// The way to a terminal and back.
pub trait Line {
    fn listen(&mut self, wait: Duration) -> Vec<Heard>;

    fn size(&self) -> ScreenSize;

    /// Never waits.
    fn send(&mut self, text: String);

    /// Whether the last message is still waiting to be taken.
    fn is_busy(&self) -> bool;

    /// Stops the process until it is continued, if there is a shell to go back to.
    fn suspend(&mut self) {}
}

/// What is known of a terminal before it has been asked anything.
#[derive(Clone, Copy)]
pub struct Premises {
    pub colours: ColourMode,
    pub is_remote: bool,
    pub can_be_asked: bool,
    /// No more of it than this is drawn on.
    pub largest: ScreenSize,
}

pub struct Terminal<L: Line> {
    line: L,
    premises: Premises,
    size: ScreenSize,
    stream: Stream,
    link: Link,
    governor: Governor,
    /// What the last scene asked for, with all that was left to the terminal decided.
    display: Option<Display>,
    has_asked_colours: bool,
    has_asked_glyphs: bool,
    has_wide_blocks: bool,
    /// A frame is drawn at the first chance: one was held back, or a key wants its answer.
    is_owed: bool,
    last_key: Option<(Key, Instant)>,
    /// When the bytes sent so far are paid for, at a quality that has a limit.
    paid_until: Instant,
    has_told_of_link: bool,
    is_closed: bool,
}

impl<L: Line> Terminal<L> {
    /// Takes over the terminal until this is dropped.
    pub fn new(line: L, premises: Premises, painter: Painter) -> Self {
        let mut terminal = Self {
            size: line.size().within(premises.largest),
            line,
            premises,
            stream: Stream::new(painter),
            link: Link::default(),
            governor: Governor::default(),
            display: None,
            has_asked_colours: !premises.can_be_asked,
            has_asked_glyphs: !premises.can_be_asked,
            has_wide_blocks: false,
            is_owed: true,
            last_key: None,
            paid_until: Instant::now(),
            has_told_of_link: false,
            is_closed: false,
        };
        terminal.enter();
        terminal
    }

    pub fn paint_with(&mut self, painter: Painter) {
        self.stream.painter = painter;
    }

    fn enter(&mut self) {
        self.stream.wire.forget();
        self.send([ENTER, if self.premises.can_be_asked { PUSH_FLAGS } else { "" }].concat());
    }

    fn leave(&mut self) {
        const LONGEST_WAIT: Duration = Duration::from_millis(800);
        self.send([if self.premises.can_be_asked { POP_FLAGS } else { "" }, LEAVE].concat());
        // Answers and key releases that came after the game had gone would be typed into the shell.
        let deadline = Instant::now() + LONGEST_WAIT;
        while (self.link.owes_answers() || self.line.is_busy())
            && !self.is_closed
            && Instant::now() < deadline
        {
            for heard in self.line.listen(Duration::from_millis(2)) {
                self.is_closed |= heard == Heard::Closed;
                if heard == Heard::Status {
                    self.link.answer(Instant::now());
                }
            }
        }
    }

    fn send(&mut self, mut text: String) {
        if self.premises.can_be_asked && self.link.send(text.len(), Instant::now()) {
            text += ASK_STATUS;
        }
        self.line.send(text);
    }

    fn hear(&mut self, heard: Heard, inputs: &mut Vec<Input>) {
        match heard {
            Heard::Input(input) => {
                self.note_key(input);
                inputs.push(input);
            }
            Heard::Mouse(gesture, cell) => {
                // Of a flood of moves only the last matters.
                inputs.pop_if(|last| {
                    matches!(last, Input::Pointer(Pointer { gesture: Gesture::Move, .. }))
                        && gesture == Gesture::Move
                });
                let over = self.stream.hotspot_at(cell);
                inputs.push(Input::Pointer(Pointer::new(gesture, self.size.in_view(cell), over)));
            }
            Heard::Status => self.link.answer(Instant::now()),
            Heard::HasTruecolor if self.premises.colours == ColourMode::Mono => {}
            Heard::HasTruecolor => self.premises.colours = ColourMode::Truecolor,
            Heard::HasRepeat => self.stream.wire.terms.repeats = true,
            Heard::HasWideBlocks => {
                self.has_wide_blocks = true;
                self.stream.wire.forget();
            }
            Heard::Disturbed => self.stream.wire.forget(),
            Heard::Suspend | Heard::Continued => {
                self.leave();
                if heard == Heard::Suspend {
                    self.line.suspend();
                }
                self.enter();
                inputs.push(Input::Interrupted);
            }
            Heard::Closed => self.is_closed = true,
        }
    }

    fn note_key(&mut self, input: Input) {
        /// A key that comes again sooner than this is being held.
        const REPEAT: Duration = Duration::from_millis(120);
        if let Input::Press(key) | Input::Release(key) = input {
            let last = self.last_key.replace((key, Instant::now()));
            self.is_owed |= last.is_none_or(|(last, at)| last != key || at.elapsed() > REPEAT);
            self.link.hear_key(Instant::now());
        }
    }

    fn decide(&mut self, asked: Display, now: Instant) -> Display {
        if let Some(speed) = self.link.speed().filter(|_| asked.quality == Quality::Auto) {
            self.governor.judge(speed, self.stream.painter.least_speed(self.size), now);
        }
        Display {
            colour: if asked.colour == ColourMode::Auto {
                self.premises.colours
            } else {
                asked.colour
            },
            ascii: asked.ascii || self.has_wide_blocks,
            quality: match asked.quality {
                Quality::Auto if self.governor.is_lean() => Quality::Lean,
                Quality::Auto => Quality::Full,
                chosen => chosen,
            },
        }
    }

    /// Each is asked once, when its answer would matter, and the next frame wipes its traces.
    fn questions(&mut self, asked: Display) -> String {
        let mut questions = String::new();
        let may_have_more =
            matches!(self.premises.colours, ColourMode::Ansi16 | ColourMode::Ansi256);
        if asked.colour == ColourMode::Auto
            && may_have_more
            && !std::mem::replace(&mut self.has_asked_colours, true)
        {
            questions += ASK_COLOURS;
        }
        if self.size.is_playable() && !std::mem::replace(&mut self.has_asked_glyphs, true) {
            questions += &ask_glyphs(if asked.ascii { '.' } else { '▀' });
        }
        if !questions.is_empty() {
            self.stream.wire.forget();
        }
        questions
    }
}

impl<L: Line> Renderer for Terminal<L> {
    fn pace(&self) -> Pace {
        let ticks_per_frame = match self.display.filter(|_| !self.is_owed) {
            Some(display) => {
                self.stream.painter.detail(display).ticks_per_frame(self.premises.is_remote)
            }
            None => 1,
        };
        Pace::RealTime { ticks_per_frame }
    }

    fn view_size(&self) -> Option<Vec2> {
        self.size.is_playable().then(|| self.size.view())
    }

    fn poll(&mut self, wait: Duration, inputs: &mut Vec<Input>) -> Result<()> {
        self.line.listen(wait).into_iter().for_each(|heard| self.hear(heard, inputs));
        let whole = self.line.size();
        self.size = whole.within(self.premises.largest);
        self.stream.wire.terms.has_margin = whole != self.size;
        if self.governor.is_lean() && !std::mem::replace(&mut self.has_told_of_link, true) {
            inputs.push(Input::Has(Feature::SlowLink));
        }
        // The player is blind, and a latched run would carry on without them.
        inputs.extend(
            (self.premises.is_remote && self.link.is_silent(Instant::now()))
                .then_some(Input::Interrupted),
        );
        inputs.extend(self.is_closed.then_some(Input::Quit));
        Ok(())
    }

    fn draw(&mut self, scene: &Scene) -> Result<()> {
        let now = Instant::now();
        self.is_owed = self.display.is_some() && (self.line.is_busy() || !self.link.is_clear(now));
        if self.is_owed {
            return Ok(());
        }
        if self.link.needs_sounding(now) {
            self.is_owed = true;
            self.send(String::new());
            return Ok(());
        }
        let display = self.decide(scene.display, now);
        self.display = Some(display);
        let limit = self.stream.painter.detail(display).limit(self.size, self.link.speed());
        if let Some(limit) = limit {
            // What was not spent is not saved up: a large frame would hold the link for long.
            self.paid_until = self.paid_until.max(now.checked_sub(limit.frame_time).unwrap_or(now));
        }
        self.stream.wire.terms.budget = limit.map(|limit| limit.bytes_in(now - self.paid_until));
        let text = self.questions(scene.display) + &self.stream.next(scene, self.size, display);
        if !text.is_empty() {
            self.paid_until +=
                limit.map_or(Duration::ZERO, |limit| limit.time_for(text.len() + ASK_STATUS.len()));
            self.send(text);
        }
        Ok(())
    }
}

impl<L: Line> Drop for Terminal<L> {
    fn drop(&mut self) {
        self.leave();
    }
}
