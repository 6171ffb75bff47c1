//! Turns a terminal's bytes into keys and replies, whether or not it speaks the kitty keyboard
//! protocol, and however the bytes are split.

use std::time::Duration;

use ratatui::layout::Position;
use vte::{Params, Parser, Perform};

use super::Heard;
use super::key_codes::{functional_key, lettered_key, numbered_key};
use super::layouts::typing_key;
use super::sequences::{REPEAT_ROW, REPEATS, WIDTH_ROW};
use crate::input::Input;
use crate::input::key::Key;
use crate::input::pointer::Gesture;

const ESC: u8 = 0x1b;
/// After this long, an ESC with nothing behind it is the Esc key.
const LONE_ESC: Duration = Duration::from_millis(60);
/// After this long, half a sequence is given up, so that Alt+] cannot swallow all later keys.
const STALE: Duration = Duration::from_millis(500);
/// The kitty flags under which Esc is a sequence, and releases are reported.
const UNAMBIGUOUS: u16 = 1;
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
            if !self.held_esc {
                self.parser.advance(&mut self.tokens, &[byte]);
            }
        }
        heard.append(&mut self.tokens.heard);
    }

    /// Tells the decoder how long it has been since the last byte.
    pub fn silence(&mut self, lasted: Duration, heard: &mut Vec<Heard>) {
        let patience = if self.tokens.esc_is_sequence { STALE } else { LONE_ESC };
        if lasted >= patience && std::mem::take(&mut self.held_esc) {
            self.lone_esc();
        }
        heard.append(&mut self.tokens.heard);
        if lasted >= STALE {
            (self.parser, self.tokens.awaited) = Default::default();
            self.tokens.reply.clear();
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
    event: u16,
}

impl Stroke {
    const PLAIN: Self = Self { modifiers: 0, event: 1 };
    const SHIFT: u16 = 1;
    const CONTROL: u16 = 4;
    const CAPS_LOCK: u16 = 64;
    const REPEAT: u16 = 2;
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
        self.input(if stroke.event == Stroke::REPEAT {
            Input::Repeat(key)
        } else {
            Input::Press(key)
        });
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
        self.key(typing_key(bound), stroke, Some(text));
    }
}

impl Perform for Tokens {
    fn print(&mut self, character: char) {
        let key = match (std::mem::take(&mut self.awaited), character) {
            (Awaited::KeyLetter, _) => lettered_key(character),
            (Awaited::FunctionLetter, 'A'..='E') => Some(Key::Function(character as u8 - b'@')),
            (Awaited::Nothing, '\x7f') => Some(Key::Backspace),
            (Awaited::Nothing, _) if character != char::REPLACEMENT_CHARACTER => {
                return self.key(typing_key(character), Stroke::PLAIN, Some(character));
            }
            _ => None,
        };
        key.into_iter().for_each(|key| self.key(key, Stroke::PLAIN, None));
    }

    fn execute(&mut self, byte: u8) {
        match functional_key(byte.into()) {
            Some(key) => self.key(key, Stroke::PLAIN, None),
            None if byte < b' ' => self.control(char::from(byte | 0x60)),
            None => {}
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
        let stroke = Stroke {
            modifiers: second[0].saturating_sub(1),
            event: second.get(1).copied().unwrap_or(1),
        };
        match (intermediates, action) {
            _ if overflowed => {}
            (b"?", 'u') => {
                self.esc_is_sequence = codes[0] & UNAMBIGUOUS != 0;
                self.heard.push(Heard::HasTruecolor);
                self.heard.extend(
                    (codes[0] & EVENT_TYPES != 0).then_some(Heard::Input(Input::ReportsReleases)),
                );
            }
            ([], 'u') => self.kitty_key(codes, stroke),
            ([], 'O') => self.input(Input::Interrupted),
            ([], 'n') => self.heard.push(Heard::Status),
            ([], 'R') => self.heard.extend(match numbers[..] {
                [WIDTH_ROW, 3..=4] => Some(Heard::HasWideBlocks),
                [REPEAT_ROW, column] if column == REPEATS + 2 => Some(Heard::HasRepeat),
                _ => None,
            }),
            ([], '[') => self.awaited = Awaited::FunctionLetter,
            ([], 'M') if numbers == [0] => self.awaited = Awaited::OldMouse(Vec::new()),
            ([], 'M') => {}
            // xterm's modifyOtherKeys, which a player may have left on.
            ([], '~') if codes[0] == 27 => self.kitty_key(numbers.get(2..).unwrap_or(&[]), stroke),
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
        (32, _) => Gesture::Drag,
        (33..=35, _) => Gesture::Move,
        (64, true) => Gesture::WheelUp,
        (65, true) => Gesture::WheelDown,
        _ => return None,
    };
    Some(Heard::Mouse(gesture, Position::new(column.saturating_sub(1), row.saturating_sub(1))))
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
            ("в", inputs(&[Input::Press(D), Input::Text('в')])),
            ("Δ", inputs(&[Input::Press(D), Input::Text('Δ')])),
            ("\x1b[[A", inputs(&[Input::Press(Key::Function(1))])),
            ("\x1b[c", inputs(&[Input::Press(Key::Right)])),
            ("\x1b[27;5;99~", inputs(&[Input::Quit])),
            ("\x1b[MCda", vec![Heard::Mouse(Gesture::Move, Position::new(67, 64))]),
            ("\x1b\x1b[0n", vec![Heard::Input(Input::Press(Key::Escape)), Heard::Status]),
            ("\x1b[2;2R\x1b[3;7R", vec![Heard::HasRepeat]),
            ("\x1b[2;3R\x1b[3;13R", vec![Heard::HasWideBlocks]),
            ("\x1b[2;2R\x1b[3;2R\x1b[?62;22c", vec![]),
            ("\x1b[?2026;2$y\r", inputs(&[Input::Press(Key::Enter)])),
        ];
        for (sequence, expected) in cases {
            for split in 0..=sequence.len() {
                let (head, tail) = sequence.as_bytes().split_at(split);
                assert_eq!(decode(&[head, tail]), expected, "{sequence:?} split at {split}");
            }
        }
    }

    #[test]
    fn where_esc_is_a_sequence_a_long_split_is_no_key() {
        let (mut decoder, mut heard) = (Decoder::default(), Vec::new());
        decoder.feed(b"\x1b[?15u\x1b", &mut Vec::new());
        decoder.silence(LONE_ESC * 4, &mut heard);
        decoder.feed(b"[0n", &mut heard);
        assert_eq!(heard, [Heard::Status]);
    }

    fn noise() -> impl Strategy<Value = Vec<u8>> {
        let syntax = prop::sample::select(&b"\x1b\x1b\x1b[[[OPM]\\<?;;:0123579u~Rn\xd0\xb2"[..]);
        prop::collection::vec(prop_oneof![1 => any::<u8>(), 3 => syntax], 0..40)
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, failure_persistence: None, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn any_bytes_mean_the_same_however_they_are_split(pieces in prop::collection::vec(noise(), 0..12)) {
            let split: Vec<&[u8]> = pieces.iter().map(Vec::as_slice).collect();
            prop_assert_eq!(decode(&split), decode(&[&pieces.concat()]));
        }

        #[test]
        fn a_key_is_heard_after_any_noise(noise in noise()) {
            let (mut decoder, mut heard) = (Decoder::default(), Vec::new());
            decoder.feed(&noise, &mut heard);
            decoder.silence(STALE, &mut heard);
            heard.clear();
            decoder.feed(b"d", &mut heard);
            prop_assert_eq!(heard[0], Heard::Input(Input::Press(D)));
        }
    }
}
