//! Turns a terminal's bytes into keys and replies, whether or not it speaks the kitty keyboard
//! protocol, and however the bytes are split.

use std::time::Duration;

use ratatui::layout::Position;
use vte::{Params, Parser, Perform};

use super::Heard;
use super::abilities::{Answer, Program};
use super::key_codes::{functional_key, keypad_character, lettered_key, numbered_key};
use super::sequences::{ENCODING_ROW, REPEAT_ROW, REPEATS, WIDTH_ROW};
use super::typing::{LONGEST_PASTE, Motion};
use crate::frontends::keyboard::Legend;
use crate::input::Input;
use crate::input::pointer::Gesture;
use crate::model::key::Key;

const ESC: u8 = 0x1b;
/// After this long, an ESC with nothing behind it is the Esc key.
const LONE_ESC: Duration = Duration::from_millis(60);
/// After this long, half a sequence gives way to a key, so that Alt+] cannot swallow them all.
const STALE: Duration = Duration::from_millis(500);
/// After this long, a paste whose end has not come is over.
const STALE_PASTE: Duration = Duration::from_secs(2);
const PASTE_END: &[u8] = b"\x1b[201~";
/// The kitty flags under which Esc is a sequence, releases are reported, and every key is one.
const UNAMBIGUOUS: u16 = 1;
const EVENT_TYPES: u16 = 2;
const ALL_KEYS: u16 = 8;

#[derive(Default)]
pub struct Decoder {
    parser: Parser,
    tokens: Tokens,
    /// An ESC that may yet begin a sequence.
    held_esc: bool,
    /// The first three bytes of the latest sequence.
    opening: Vec<u8>,
    /// Whether a sequence that is still open has been waited for long enough.
    is_stale: bool,
}

impl Decoder {
    pub fn feed(&mut self, bytes: &[u8], heard: &mut Vec<Heard>) {
        let is_late_tail = self.is_tail(bytes);
        if std::mem::take(&mut self.is_stale) && !is_late_tail {
            (self.parser, self.tokens.awaited) = Default::default();
            self.tokens.reply.clear();
        }
        self.held_esc |= is_late_tail && self.opening == [ESC];
        for &byte in bytes {
            if let Some(paste) = &mut self.tokens.paste {
                if paste.is_ended_by(byte) {
                    self.tokens.end_paste();
                }
                continue;
            }
            if let Awaited::OldMouse(numbers) = &mut self.tokens.awaited {
                numbers.push(byte.saturating_sub(b' ').into());
                if let [button, column, row] = numbers[..] {
                    // It does not say which button came up, and only the right one matters.
                    let (button, is_down) = if button == 3 { (2, false) } else { (button, true) };
                    self.tokens.heard.extend(mouse(&[button, column, row], is_down));
                    self.tokens.awaited = Awaited::Nothing;
                }
                continue;
            }
            if std::mem::take(&mut self.held_esc) {
                if b"[OP]_^\\".contains(&byte) {
                    self.parser.advance(&mut self.tokens, &[ESC]);
                } else {
                    self.lone_esc();
                }
            }
            self.held_esc = byte == ESC;
            if self.held_esc {
                self.opening.clear();
            } else {
                self.parser.advance(&mut self.tokens, &[byte]);
            }
            self.opening.extend((self.opening.len() < 3).then_some(byte));
        }
        heard.append(&mut self.tokens.heard);
    }

    /// Tells the decoder how long it has been since the last byte.
    pub fn silence(&mut self, lasted: Duration, heard: &mut Vec<Heard>) {
        let patience = if self.tokens.esc_is_sequence { STALE } else { LONE_ESC };
        if lasted >= patience && std::mem::take(&mut self.held_esc) {
            self.lone_esc();
        }
        if lasted >= STALE_PASTE {
            self.tokens.end_paste();
        }
        heard.append(&mut self.tokens.heard);
        self.is_stale |= lasted >= STALE;
    }

    /// Whether `read` looks like the rest of the latest sequence, which a stalled link held back.
    fn is_tail(&self, read: &[u8]) -> bool {
        const ENDINGS: &[u8] = b"ABCDFHIMORcmnu~";
        let ends = |rest: &[u8]| {
            let last = rest.iter().find(|byte| !(b' '..=b'?').contains(byte));
            last.map_or(rest.len() > 1, |byte| ENDINGS.contains(byte))
        };
        match self.opening[..] {
            [ESC] => read.strip_prefix(b"[").is_some_and(ends),
            [ESC, b'['] => read.len() > 1 && ends(read),
            [ESC, b'[', b'0'..=b'?'] => ends(read),
            [ESC, b'P', ..] => read.windows(2).any(|pair| pair == [ESC, b'\\']),
            _ => false,
        }
    }

    fn lone_esc(&mut self) {
        self.parser = Parser::new();
        self.tokens.awaited = Awaited::Nothing;
        self.tokens.input(Input::Press(Key::Escape));
    }
}

#[derive(Default)]
struct Tokens {
    heard: Vec<Heard>,
    awaited: Awaited,
    reply: String,
    esc_is_sequence: bool,
    paste: Option<Paste>,
}

/// What has come since a paste's opening mark. Nothing in it is a key or a sequence.
#[derive(Default)]
struct Paste {
    bytes: Vec<u8>,
    /// How much of the closing mark the last bytes were.
    closing: usize,
}

impl Paste {
    fn is_ended_by(&mut self, byte: u8) -> bool {
        if byte != PASTE_END[self.closing] {
            self.bytes.extend(&PASTE_END[..std::mem::take(&mut self.closing)]);
        }
        if byte == PASTE_END[self.closing] {
            self.closing += 1;
        } else {
            self.bytes.push(byte);
        }
        self.bytes.truncate(LONGEST_PASTE * char::MAX.len_utf8());
        self.closing == PASTE_END.len()
    }
}

/// The rest of a sequence that the tokenizer takes to be over.
#[derive(Default)]
enum Awaited {
    #[default]
    Nothing,
    /// After `ESC O`.
    KeyLetter,
    /// After `ESC [ [`, from the Linux console.
    FunctionLetter,
    /// After `ESC [ M`, from a terminal with no SGR mouse: three bytes.
    OldMouse(Vec<u16>),
}

/// The second parameter of a key's sequence.
#[derive(Clone, Copy)]
struct Stroke {
    modifiers: u16,
    motion: Motion,
}

impl Stroke {
    const PLAIN: Self = Self { modifiers: 0, motion: Motion::Press };
    const SHIFT: u16 = 1;
    const CONTROL: u16 = 4;
    const CAPS_LOCK: u16 = 64;

    fn has(self, modifier: u16) -> bool {
        self.modifiers & modifier != 0
    }
}

impl Tokens {
    fn input(&mut self, input: Input) {
        self.heard.push(Heard::Input(input));
    }

    fn answer(&mut self, answer: Answer) {
        self.heard.push(Heard::Answer(answer));
    }

    fn key(&mut self, key: Option<Key>, stroke: Stroke) {
        key.into_iter().for_each(|key| self.input(stroke.motion.of(key)));
    }

    /// All that comes unbroken in one read is one text.
    fn plain(&mut self, character: char) {
        match self.heard.last_mut() {
            Some(Heard::Plain(text)) => text.push(character),
            _ => self.heard.push(Heard::Plain(character.into())),
        }
    }

    fn end_paste(&mut self) {
        let text = self.paste.take().map(|paste| String::from_utf8_lossy(&paste.bytes).into());
        self.heard.extend(text.map(Heard::Pasted));
    }

    /// `codes` holds the key, its shifted character, and the key at that place on a US keyboard.
    fn kitty_key(&mut self, codes: &[u16], stroke: Stroke, text: &[u16]) {
        // The tokenizer gives its largest number for any that is larger.
        let character =
            |code: &u16| char::from_u32((*code).into()).filter(|_| (1..u16::MAX).contains(code));
        let [own, shifted, place] = [0, 1, 2].map(|index| codes.get(index).and_then(character));
        let mut text = text.iter().filter_map(character);
        let Some(code) = own else {
            return self.heard.push(Heard::Pasted(text.collect()));
        };
        let own = keypad_character(code).unwrap_or(code);
        if own.is_control() || ('\u{e000}'..='\u{f8ff}').contains(&own) {
            return self.key(functional_key(own), stroke);
        }
        let capital = own.to_uppercase().next().unwrap_or(own);
        let typed = text.next().unwrap_or(
            match (stroke.has(Stroke::SHIFT), stroke.has(Stroke::CAPS_LOCK)) {
                (true, true) if capital != own => own,
                (true, _) => shifted.unwrap_or(capital),
                (false, true) => capital,
                (false, false) => own,
            },
        );
        let legend = Legend { own, typed: Some(typed), place: place.filter(char::is_ascii) };
        match (stroke.has(Stroke::CONTROL), stroke.motion) {
            (true, Motion::Press) => self.heard.push(Heard::Control(legend)),
            (true, Motion::Repeat) => {}
            (_, motion) => self.heard.push(Heard::Key(legend, motion)),
        }
        let rest: String = text.collect();
        self.heard.extend((!rest.is_empty()).then_some(Heard::Pasted(rest)));
    }
}

impl Perform for Tokens {
    fn print(&mut self, character: char) {
        let key = match (std::mem::take(&mut self.awaited), character) {
            // A keypad in application mode.
            (Awaited::KeyLetter, 'j'..='y') => return self.plain((character as u8 - 0x40).into()),
            (Awaited::KeyLetter, _) => lettered_key(character),
            (Awaited::FunctionLetter, 'A'..='E') => Some(Key::Function(character as u8 - b'@')),
            (Awaited::Nothing, '\x7f') => Some(Key::Backspace),
            (Awaited::Nothing, _) if character != char::REPLACEMENT_CHARACTER => {
                return self.plain(character);
            }
            _ => None,
        };
        self.key(key, Stroke::PLAIN);
    }

    fn execute(&mut self, byte: u8) {
        match byte {
            b'\r' | b'\n' | b'\t' => self.plain(byte.into()),
            8 => self.key(Some(Key::Backspace), Stroke::PLAIN),
            ..b' ' => self.heard.push(Heard::Control(Legend::of((byte | 0x60).into()))),
            _ => {}
        }
    }

    fn esc_dispatch(&mut self, _: &[u8], _: bool, byte: u8) {
        self.awaited = if byte == b'O' { Awaited::KeyLetter } else { Awaited::Nothing };
    }

    fn csi_dispatch(
        &mut self,
        params: &Params,
        intermediates: &[u8],
        overflowed: bool,
        action: char,
    ) {
        self.awaited = Awaited::Nothing;
        let numbers: Vec<u16> = params.iter().map(|param| param[0]).collect();
        if intermediates == b"<" {
            return self.heard.extend(mouse(&numbers, action == 'M'));
        }
        let mut params = params.iter();
        let (codes, second) = (params.next().unwrap_or(&[0]), params.next().unwrap_or(&[1]));
        let motion = match second.get(1) {
            Some(2) => Motion::Repeat,
            Some(3) => Motion::Release,
            _ => Motion::Press,
        };
        let stroke = Stroke { modifiers: second[0].saturating_sub(1), motion };
        match (intermediates, action) {
            _ if overflowed => {}
            (b"?", 'u') => {
                self.esc_is_sequence = codes[0] & UNAMBIGUOUS != 0;
                self.answer(Answer::HasTruecolor);
                self.heard.extend((codes[0] & ALL_KEYS != 0).then_some(Heard::KeysAreSequences));
                self.heard.extend(
                    (codes[0] & EVENT_TYPES != 0).then_some(Heard::Input(Input::ReportsReleases)),
                );
            }
            (b">", 'c') => match numbers[..] {
                [83, ..] => self.answer(Answer::Is(Program::Screen)),
                [84, ..] => self.answer(Answer::Is(Program::Tmux)),
                [0, 136, 0] => self.answer(Answer::Is(Program::Putty)),
                _ => {}
            },
            ([], 'u') => self.kitty_key(codes, stroke, params.next().unwrap_or(&[])),
            ([], 'I' | 'O') => self.heard.push(Heard::Focus(action == 'I')),
            ([], 'n') => self.heard.push(Heard::Status),
            ([], 'R') => match numbers[..] {
                [WIDTH_ROW, 3..=4] => self.answer(Answer::HasWideBlocks),
                [REPEAT_ROW, column] if column == REPEATS + 2 => self.answer(Answer::HasRepeat),
                [ENCODING_ROW, column] => self.answer(Answer::ReadsUtf8(column == 3)),
                _ => {}
            },
            ([], '[') => self.awaited = Awaited::FunctionLetter,
            ([], 'M') if numbers == [0] => self.awaited = Awaited::OldMouse(Vec::new()),
            ([], 'M') => {}
            // xterm's modifyOtherKeys, which a player may have left on.
            ([], '~') if codes[0] == 27 => {
                self.kitty_key(numbers.get(2..).unwrap_or(&[]), stroke, &[])
            }
            ([], '~') if codes[0] == 200 => self.paste = Some(Paste::default()),
            ([], '~') => self.key(numbered_key(codes[0]), stroke),
            ([], letter) => self.key(lettered_key(letter), stroke),
            _ => {}
        }
    }

    fn put(&mut self, byte: u8) {
        const LONGEST_REPLY: usize = 64;
        if self.reply.len() < LONGEST_REPLY {
            self.reply.push(if byte == b';' { ':' } else { byte.into() });
        }
    }

    fn unhook(&mut self) {
        if std::mem::take(&mut self.reply).contains(":1:2:3m") {
            self.answer(Answer::HasTruecolor);
        }
    }
}

/// An SGR mouse report: a button with its flags, then a column and a row counted from 1.
fn mouse(numbers: &[u16], is_down: bool) -> Option<Heard> {
    const MODIFIERS: u16 = 4 | 8 | 16;
    let &[button, column, row] = numbers else { return None };
    let gesture = match (button & !MODIFIERS, is_down) {
        (0, true) => Gesture::Click,
        (2, true) => Gesture::RightDown,
        (2, false) => Gesture::RightUp,
        (32, _) => Gesture::Drag,
        (33..=35, _) => Gesture::Move,
        (64, true) => Gesture::WheelUp,
        (65, true) => Gesture::WheelDown,
        _ => return None,
    };
    Some(Heard::Mouse(gesture, Position::new(column.saturating_sub(1), row.saturating_sub(1))))
}

#[cfg(test)]
mod tests;
