//! The codes by which terminals name keys.

use crate::model::key::Key;

/// Control characters, and kitty's codes for Shift and the keypad.
pub fn functional_key(code: char) -> Option<Key> {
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
        57421 => Key::PageUp,
        57422 => Key::PageDown,
        57423 => Key::Home,
        57424 => Key::End,
        57425 => Key::Insert,
        57426 => Key::Delete,
        _ => return None,
    })
}

/// What kitty's code for a key of the keypad types.
pub fn keypad_character(code: char) -> Option<char> {
    let index = u32::from(code).checked_sub(57399)?;
    "0123456789./*-+".chars().nth(index as usize)
}

/// rxvt sends an arrow in lower case when it is shifted.
pub fn lettered_key(letter: char) -> Option<Key> {
    Some(match letter {
        'A' | 'a' => Key::Up,
        'B' | 'b' => Key::Down,
        'C' | 'c' => Key::Right,
        'D' | 'd' => Key::Left,
        'F' => Key::End,
        'H' => Key::Home,
        'M' => Key::Enter,
        'P'..='S' => Key::Function(letter as u8 - b'O'),
        _ => return None,
    })
}

pub fn numbered_key(number: u16) -> Option<Key> {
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
