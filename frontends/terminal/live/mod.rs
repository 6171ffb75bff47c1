//! The `Renderer` for a live terminal, whether it is this process's own or an SSH client's.

pub mod abilities;
#[cfg(any(unix, feature = "ssh"))]
mod decode;
mod governor;
#[cfg(any(unix, feature = "ssh"))]
pub mod inbox;
pub mod interview;
#[cfg(any(unix, feature = "ssh"))]
mod key_codes;
mod link;
pub mod sequences;
mod steady;
pub mod stream;
pub mod typing;

use std::time::{Duration, Instant};

use glam::Vec2;
use ratatui::layout::Position;

use self::abilities::{Abilities, Answer};
use self::governor::Governor;
use self::link::Link;
use self::sequences::{ASK_STATUS, LEAVE, MODES, POP_FLAGS, PUSH_FLAGS, RECOVER};
use self::stream::Stream;
use self::typing::{Motion, Typing};
use super::super::keyboard::Legend;
use super::paint::Painter;
use super::size::ScreenSize;
use crate::base::error::Result;
use crate::input::pointer::{Gesture, Pointer};
use crate::input::{Feature, Input};
use crate::model::key::Key;
use crate::model::options::{ColourMode, Quality};
use crate::scene::Scene;
use crate::session::game_loop::{Pace, Renderer};
use crate::settings::Display;

/// What a terminal has to tell.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(not(unix), allow(dead_code, reason = "a Windows console is not asked about itself"))]
pub enum Heard {
    Input(Input),
    /// A key that types.
    Key(Legend, Motion),
    /// One that was pressed with Ctrl.
    Control(Legend),
    /// Characters that came together, and may be keys or a paste.
    Plain(String),
    /// Text that is known to be no keys.
    Pasted(String),
    Mouse(Gesture, Position),
    Focus(bool),
    /// It has read one more message.
    Status,
    Answer(Answer),
    /// From now on no key comes as plain text.
    KeysAreSequences,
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

    /// A side is 0 when it is not known.
    fn size(&self) -> ScreenSize;

    /// Never waits.
    fn send(&mut self, text: String);

    /// Whether the last message is still waiting to be taken.
    fn is_busy(&self) -> bool;

    /// Stops the process until it is continued, if there is a shell to go back to.
    fn suspend(&mut self) {}
}

/// What is known of a terminal before it has been asked anything.
pub struct TerminalSetup {
    pub abilities: Abilities,
    pub is_remote: bool,
    pub can_be_asked: bool,
    /// No more of it than this is drawn on.
    pub largest: ScreenSize,
}

pub struct Terminal<L: Line> {
    line: L,
    setup: TerminalSetup,
    /// What is drawn on.
    size: ScreenSize,
    typing: Typing,
    has_focus: bool,
    stream: Stream,
    link: Link,
    governor: Governor,
    /// What the last scene asked for, with all that was left to the terminal decided.
    display: Option<Display>,
    began: Instant,
    /// Whether it is left to the game to choose the colours, and it has not yet said how few.
    may_tell_of_colours: bool,
    /// A frame is drawn at the first chance: one was held back, or a key wants its answer.
    is_owed: bool,
    last_key: Option<(Key, Instant)>,
    /// When the bytes sent so far are paid for, at a quality that has a limit.
    paid_until: Instant,
    has_told_of_link: bool,
    /// The stop waits for one turn of the loop, in which the game pauses and saves.
    is_suspending: bool,
    is_closed: bool,
}

impl<L: Line> Terminal<L> {
    /// Takes over the terminal until this is dropped.
    pub fn new(line: L, setup: TerminalSetup, painter: Painter) -> Self {
        let mut terminal = Self {
            size: line.size().or(ScreenSize::USUAL).within(setup.largest),
            typing: Typing::default(),
            has_focus: true,
            line,
            setup,
            stream: Stream::new(painter),
            link: Link::default(),
            governor: Governor::default(),
            display: None,
            began: Instant::now(),
            may_tell_of_colours: true,
            is_owed: true,
            last_key: None,
            paid_until: Instant::now(),
            has_told_of_link: false,
            is_suspending: false,
            is_closed: false,
        };
        terminal.enter();
        terminal
    }

    pub fn paint_with(&mut self, painter: Painter) {
        self.stream.painter = painter;
    }

    pub fn has_focus(&self) -> bool {
        self.has_focus
    }

    fn enter(&mut self) {
        self.stream.wire.forget();
        let flags = if self.setup.can_be_asked { PUSH_FLAGS } else { "" };
        self.send(sequences::enter(self.size.rows) + flags);
    }

    fn leave(&mut self) {
        const LONGEST_WAIT: Duration = Duration::from_millis(800);
        self.send([if self.setup.can_be_asked { POP_FLAGS } else { "" }, LEAVE].concat());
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
        if self.setup.can_be_asked && self.link.send(text.len(), Instant::now()) {
            text += ASK_STATUS;
        }
        self.line.send(text);
    }

    fn hear(&mut self, heard: Heard, inputs: &mut Vec<Input>) {
        match heard {
            Heard::Input(input) => inputs.push(input),
            Heard::Key(legend, motion) => {
                inputs.push(motion.of(self.typing.key(legend, motion)));
                inputs.extend(legend.typed.filter(|_| motion != Motion::Release).map(Input::Text));
            }
            Heard::Control(legend) => match self.typing.key(legend, Motion::Press) {
                Key::Char('c') => inputs.push(Input::Quit),
                Key::Char('z') => self.hear(Heard::Suspend, inputs),
                Key::Char('l') => self.stream.wire.forget(),
                _ => {}
            },
            Heard::Plain(text) => self.typing.plain(&text, Instant::now(), inputs),
            Heard::Pasted(text) => inputs.extend(typing::pasted(&text)),
            Heard::KeysAreSequences => self.typing.keys_are_sequences = true,
            Heard::Focus(has_focus) => {
                self.has_focus = has_focus;
                inputs.extend((!has_focus).then_some(Input::Interrupted));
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
            Heard::Answer(answer) => self.learn(answer),
            Heard::Disturbed => self.stream.wire.forget(),
            Heard::Suspend => {
                self.is_suspending = true;
                inputs.push(Input::Interrupted);
            }
            Heard::Continued => {
                self.leave();
                self.enter();
                inputs.push(Input::Interrupted);
            }
            Heard::Closed => self.is_closed = true,
        }
    }

    fn learn(&mut self, answer: Answer) {
        let abilities = &mut self.setup.abilities;
        let was_ascii = abilities.needs_ascii();
        abilities.learn(answer);
        if abilities.needs_ascii() == was_ascii {
            return;
        }
        self.stream.wire.forget();
        if answer == Answer::ReadsUtf8(false) {
            self.send([RECOVER, MODES].concat());
        }
    }

    /// True once at most, when its answers have had time to come.
    fn has_few_colours(&mut self) -> bool {
        const PATIENCE: Duration = Duration::from_millis(500);
        let has_had_time = self.link.has_answered_all()
            || (!self.link.owes_answers() && self.began.elapsed() > PATIENCE);
        self.display.is_some()
            && has_had_time
            && std::mem::take(&mut self.may_tell_of_colours)
            && self.setup.abilities.colours() == ColourMode::Ansi16
    }

    fn note_key(&mut self, input: Input) {
        /// A key that comes again sooner than this is being held.
        const REPEAT: Duration = Duration::from_millis(120);
        if let Input::Press(key) | Input::Release(key) = input {
            let last = self.last_key.replace((key, Instant::now()));
            self.is_owed |= last.is_none_or(|(last, at)| last != key || at.elapsed() > REPEAT);
            self.link.hear_key(Instant::now());
            // A multiplexer may not tell of its return.
            self.has_focus |= matches!(input, Input::Press(_));
        }
    }

    fn decide(&mut self, asked: Display, now: Instant) -> Display {
        if let Some(speed) = self.link.speed().filter(|_| asked.quality == Quality::Auto) {
            self.governor.judge(speed, self.stream.painter.least_speed(self.size), now);
        }
        Display {
            colour: if asked.colour == ColourMode::Auto {
                self.setup.abilities.colours()
            } else {
                asked.colour
            },
            ascii: asked.ascii || self.setup.abilities.needs_ascii(),
            quality: match asked.quality {
                Quality::Auto if self.governor.is_lean() => Quality::Lean,
                Quality::Auto => Quality::Full,
                chosen => chosen,
            },
        }
    }

    /// The next frame wipes their traces.
    fn questions(&mut self, asked: Display) -> String {
        let TerminalSetup { abilities, can_be_asked: true, .. } = &mut self.setup else {
            return String::new();
        };
        let questions = abilities.questions(asked, self.size.is_playable());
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
                self.stream.painter.detail(display).ticks_per_frame(self.setup.is_remote)
            }
            None => 1,
        };
        Pace::RealTime { ticks_per_frame }
    }

    fn view_size(&self) -> Option<Vec2> {
        self.size.is_playable().then(|| self.size.view())
    }

    fn poll(&mut self, wait: Duration, inputs: &mut Vec<Input>) -> Result<()> {
        if std::mem::take(&mut self.is_suspending) {
            self.leave();
            self.line.suspend();
            self.enter();
        }
        for heard in self.line.listen(wait) {
            let known = inputs.len();
            self.hear(heard, inputs);
            inputs.iter().skip(known).for_each(|input| self.note_key(*input));
        }
        let whole = self.line.size();
        self.size = whole.or(self.size).within(self.setup.largest);
        self.stream.wire.terms.has_margin = whole != self.size;
        if self.governor.is_lean() && !std::mem::replace(&mut self.has_told_of_link, true) {
            inputs.push(Input::Has(Feature::SlowLink));
        }
        inputs.extend(self.has_few_colours().then_some(Input::Has(Feature::FewColours)));
        // The player is blind, and a latched run would carry on without them.
        inputs.extend(
            (self.setup.is_remote && self.link.is_silent(Instant::now()))
                .then_some(Input::Interrupted),
        );
        inputs.extend(self.is_closed.then_some(Input::Quit));
        Ok(())
    }

    fn draw(&mut self, scene: &Scene) -> Result<()> {
        let now = Instant::now();
        self.typing.follow(scene);
        self.may_tell_of_colours &= scene.display.colour == ColourMode::Auto;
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
        let questions = self.questions(scene.display);
        self.stream.wire.terms.repeats = self.setup.abilities.has_repeat;
        let text = questions + &self.stream.next(scene, self.size, display);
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
