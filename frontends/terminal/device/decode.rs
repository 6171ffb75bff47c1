//! Turns a terminal's bytes into keys and replies, whether or not it speaks the kitty keyboard
//! protocol, and however the bytes are split.

use std::time::Duration;

use ratatui::layout::Position;
use vte::{Params, Parser, Perform};

use super::Heard;
use crate::input::Input;
use crate::input::key::Key;
use crate::input::pointer::Gesture;

const ESC: u8 = 0x1b;
/// After this long, an ESC with nothing behind it is the Esc key.
const LONE_ESC: Duration = Duration::from_millis(60);
/// After this long, half a sequence is given up, so that Alt+] cannot swallow all later keys.
const STALE: Duration = Duration::from_millis(500);
/// The kitty flag under which releases are reported.
const EVENT_TYPES: u16 = 2;

#[derive(Default)]
pub struct Decoder {
    parser: Parser,
    tokens: Tokens,
    /// An ESC that may yet begin a sequence.
    held_esc: bool,
}

impl Decoder {
    pub fn feed(&mut self, bytes: &[u8], heard: &mut Vec<Heard>) {
        for &byte in bytes {
            if std::mem::take(&mut self.held_esc) {
                if b"[OP]_^\\".contains(&byte) {
                    self.parser.advance(&mut self.tokens, &[ESC]);
                } else {
                    self.lone_esc();
                }
            }
            self.held_esc = byte == ESC;
            if !self.held_esc {
                self.parser.advance(&mut self.tokens, &[byte]);
            }
        }
        heard.append(&mut self.tokens.heard);
    }

    /// Tells the decoder how long it has been since the last byte.
    pub fn silence(&mut self, lasted: Duration, heard: &mut Vec<Heard>) {
        if lasted >= LONE_ESC && std::mem::take(&mut self.held_esc) {
            self.lone_esc();
        }
        heard.append(&mut self.tokens.heard);
        if lasted >= STALE {
            *self = Self::default();
        }
    }

    fn lone_esc(&mut self) {
        self.parser = Parser::new();
        self.tokens.after_ss3 = false;
        self.tokens.input(Input::Press(Key::Escape));
    }
}

#[derive(Default)]
struct Tokens {
    heard: Vec<Heard>,
    /// `ESC O` has come, so the next character names a key.
    after_ss3: bool,
    reply: String,
}

/// The second parameter of a key's sequence.
#[derive(Clone, Copy)]
struct Stroke {
    modifiers: u16,
    event: u16,
}

impl Stroke {
    const PLAIN: Self = Self { modifiers: 0, event: 1 };
    const SHIFT: u16 = 1;
    const CONTROL: u16 = 4;
    const CAPS_LOCK: u16 = 64;
    const RELEASE: u16 = 3;

    fn has(self, modifier: u16) -> bool {
        self.modifiers & modifier != 0
    }
}

impl Tokens {
    fn input(&mut self, input: Input) {
        self.heard.push(Heard::Input(input));
    }

    fn key(&mut self, key: Key, stroke: Stroke, text: Option<char>) {
        if stroke.event == Stroke::RELEASE {
            return self.input(Input::Release(key));
        }
        if let (Key::Char(letter), true) = (key, stroke.has(Stroke::CONTROL)) {
            return self.control(letter);
        }
        self.input(if stroke.event == 2 { Input::Repeat(key) } else { Input::Press(key) });
        self.heard.extend(text.map(|text| Heard::Input(Input::Text(text))));
    }

    fn control(&mut self, letter: char) {
        self.heard.extend(match letter {
            'c' => Some(Heard::Input(Input::Quit)),
            'z' => Some(Heard::Suspend),
            'l' => Some(Heard::Disturbed),
            _ => None,
        });
    }

    /// `codes` holds the key, its shifted character, and the key at that place on a US keyboard.
    fn kitty_key(&mut self, codes: &[u16], stroke: Stroke) {
        let character = |index: usize| {
            codes
                .get(index)
                .filter(|code| **code != 0)
                .and_then(|code| char::from_u32((*code).into()))
        };
        let Some(own) = character(0) else { return };
        if let Some(key) = functional_key(own) {
            return self.key(key, stroke, None);
        }
        if own.is_control() || ('\u{e000}'..='\u{f8ff}').contains(&own) {
            return;
        }
        let capital = own.to_uppercase().next().unwrap_or(own);
        let text = match (stroke.has(Stroke::SHIFT), stroke.has(Stroke::CAPS_LOCK)) {
            (true, true) if capital != own => own,
            (true, _) => character(1).unwrap_or(capital),
            (false, true) => capital,
            (false, false) => own,
        };
        // A Latin layout is bound by what its keys say; any other by where they are.
        let bound = if own.is_ascii() { own } else { character(2).unwrap_or(own) };
        self.key(Key::typing(bound), stroke, Some(text));
    }
}

impl Perform for Tokens {
    fn print(&mut self, character: char) {
        let after_ss3 = std::mem::take(&mut self.after_ss3);
        match if after_ss3 { lettered_key(character) } else { functional_key(character) } {
            Some(key) => self.key(key, Stroke::PLAIN, None),
            None if after_ss3 || character == char::REPLACEMENT_CHARACTER => {}
            None => self.key(Key::typing(character), Stroke::PLAIN, Some(character)),
        }
    }

    fn execute(&mut self, byte: u8) {
        match functional_key(byte.into()) {
            Some(key) => self.key(key, Stroke::PLAIN, None),
            None => self.control(char::from(byte | 0x60)),
        }
    }

    fn esc_dispatch(&mut self, _: &[u8], _: bool, byte: u8) {
        self.after_ss3 = byte == b'O';
    }

    fn csi_dispatch(
        &mut self,
        params: &Params,
        intermediates: &[u8],
        overflowed: bool,
        action: char,
    ) {
        if intermediates == b"<" {
            let numbers: Vec<u16> = params.iter().map(|param| param[0]).collect();
            return self.heard.extend(mouse(&numbers, action == 'M'));
        }
        let mut params = params.iter();
        let (codes, second) = (params.next().unwrap_or(&[0]), params.next().unwrap_or(&[1]));
        let stroke = Stroke {
            modifiers: second[0].saturating_sub(1),
            event: second.get(1).copied().unwrap_or(1),
        };
        match (intermediates, action) {
            _ if overflowed => {}
            (b"?", 'u') => {
                self.heard.push(Heard::HasTruecolor);
                self.heard.extend(
                    (codes[0] & EVENT_TYPES != 0).then_some(Heard::Input(Input::ReportsReleases)),
                );
            }
            ([], 'u') => self.kitty_key(codes, stroke),
            ([], 'O') => self.input(Input::Interrupted),
            // `CSI row;column R` is a cursor report, not F3.
            ([], 'R') => {}
            ([], '~') => {
                numbered_key(codes[0]).into_iter().for_each(|key| self.key(key, stroke, None))
            }
            ([], letter) => {
                lettered_key(letter).into_iter().for_each(|key| self.key(key, stroke, None))
            }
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
            self.heard.push(Heard::HasTruecolor);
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
        (32..=35, _) => Gesture::Move,
        (64, true) => Gesture::WheelUp,
        (65, true) => Gesture::WheelDown,
        _ => return None,
    };
    Some(Heard::Mouse(gesture, Position::new(column.saturating_sub(1), row.saturating_sub(1))))
}

/// Control characters, and kitty's codes for Shift and the keypad.
fn functional_key(code: char) -> Option<Key> {
    Some(match u32::from(code) {
        9 => Key::Tab,
        10 | 13 | 57414 => Key::Enter,
        27 => Key::Escape,
        8 | 127 => Key::Backspace,
        57441 | 57447 => Key::Shift,
        57417 => Key::Left,
        57418 => Key::Right,
        57419 => Key::Up,
        57420 => Key::Down,
        digit @ 57399..=57408 => Key::Char(char::from_digit(digit - 57399, 10)?),
        _ => return None,
    })
}

fn lettered_key(letter: char) -> Option<Key> {
    Some(match letter {
        'A' => Key::Up,
        'B' => Key::Down,
        'C' => Key::Right,
        'D' => Key::Left,
        'F' => Key::End,
        'H' => Key::Home,
        'P'..='S' => Key::Function(letter as u8 - b'O'),
        _ => return None,
    })
}

fn numbered_key(number: u16) -> Option<Key> {
    Some(match number {
        1 | 7 => Key::Home,
        2 => Key::Insert,
        3 => Key::Delete,
        4 | 8 => Key::End,
        5 => Key::PageUp,
        6 => Key::PageDown,
        11..=15 => Key::Function(number as u8 - 10),
        17..=21 => Key::Function(number as u8 - 11),
        23 | 24 => Key::Function(number as u8 - 12),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const D: Key = Key::Char('d');

    fn decode(pieces: &[&[u8]]) -> Vec<Heard> {
        let (mut decoder, mut heard) = (Decoder::default(), Vec::new());
        for piece in pieces {
            decoder.feed(piece, &mut heard);
            decoder.silence(Duration::from_millis(20), &mut heard);
        }
        decoder.silence(STALE, &mut heard);
        heard
    }

    #[test]
    fn a_sequence_means_the_same_wherever_it_is_split() {
        let inputs =
            |inputs: &[Input]| inputs.iter().copied().map(Heard::Input).collect::<Vec<_>>();
        let cases = [
            ("D", inputs(&[Input::Press(D), Input::Text('D')])),
            ("é", inputs(&[Input::Press(Key::Char('é')), Input::Text('é')])),
            ("\x7f", inputs(&[Input::Press(Key::Backspace)])),
            ("\x1b", inputs(&[Input::Press(Key::Escape)])),
            ("\x1b\x1b[A", inputs(&[Input::Press(Key::Escape), Input::Press(Key::Up)])),
            ("\x1bOC", inputs(&[Input::Press(Key::Right)])),
            ("\x1b[1;1:3C", inputs(&[Input::Release(Key::Right)])),
            ("\x1b[100:68;2u", inputs(&[Input::Press(D), Input::Text('D')])),
            ("\x1b[100;65:2u", inputs(&[Input::Repeat(D), Input::Text('D')])),
            ("\x1b[100;1:3u", inputs(&[Input::Release(D)])),
            ("\x1b[1074::100u", inputs(&[Input::Press(D), Input::Text('в')])),
            ("\x1b[57441;2u", inputs(&[Input::Press(Key::Shift)])),
            ("\x1b[57442;5u", vec![]),
            ("\x1b[<35;300;7M", vec![Heard::Mouse(Gesture::Move, Position::new(299, 6))]),
            ("\x1b[<6;1;1m", vec![Heard::Mouse(Gesture::RightUp, Position::new(0, 0))]),
            ("\x1b[99;5u", inputs(&[Input::Quit])),
            ("\x03", inputs(&[Input::Quit])),
            ("\x1a", vec![Heard::Suspend]),
            ("\x1b[O", inputs(&[Input::Interrupted])),
            ("\x1b[?15u", vec![Heard::HasTruecolor, Heard::Input(Input::ReportsReleases)]),
            ("\x1b[?1u", vec![Heard::HasTruecolor]),
            ("\x1bP1$r0;48:2::1:2:3m\x1b\\", vec![Heard::HasTruecolor]),
            ("\x1bP1$r0;48;5;16m\x1b\\", vec![]),
            ("\x1b[?2026;2$y\r", inputs(&[Input::Press(Key::Enter)])),
        ];
        for (sequence, expected) in cases {
            for split in 0..=sequence.len() {
                let (head, tail) = sequence.as_bytes().split_at(split);
                assert_eq!(decode(&[head, tail]), expected, "{sequence:?} split at {split}");
            }
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_key_is_heard_after_any_noise(noise in prop::collection::vec(prop_oneof![any::<u8>(), Just(ESC), Just(b'['), Just(b'P')], 0..40)) {
            let (mut decoder, mut heard) = (Decoder::default(), Vec::new());
            decoder.feed(&noise, &mut heard);
            decoder.silence(STALE, &mut heard);
            heard.clear();
            decoder.feed(b"d", &mut heard);
            prop_assert_eq!(heard[0], Heard::Input(Input::Press(D)));
        }
    }
}
