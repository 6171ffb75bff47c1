//! Keys, and their names in settings.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer};

use crate::base::named::{Named, from_text, named_enum, unknown};
use crate::base::text::{code_of, is_invisible};

/// A key, whatever the modifiers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is named as on the keyboard")]
pub enum Key {
    /// Make one with [`Key::typing`], which folds letter case.
    Char(char),
    Left,
    Right,
    Up,
    Down,
    Enter,
    Escape,
    Tab,
    Backspace,
    Delete,
    Insert,
    Home,
    End,
    PageUp,
    PageDown,
    /// Only where releases are reported.
    Shift,
    /// F1 and up.
    Function(u8),
    /// A gamepad's button. Its releases are always reported.
    Pad(Button),
}

named_enum! {
    /// A gamepad's button, named as on an Xbox pad. The directions are the d-pad or the left stick.
    #[non_exhaustive]
    pub enum Button as "button" {
        Left = "pad-left",
        Right = "pad-right",
        Up = "pad-up",
        Down = "pad-down",
        A = "pad-a",
        B = "pad-b",
        X = "pad-x",
        Y = "pad-y",
        LeftBumper = "pad-lb",
        RightBumper = "pad-rb",
        LeftTrigger = "pad-lt",
        RightTrigger = "pad-rt",
        LeftStick = "pad-ls",
        RightStick = "pad-rs",
        RightStickLeft = "pad-rs-left",
        RightStickRight = "pad-rs-right",
        RightStickUp = "pad-rs-up",
        RightStickDown = "pad-rs-down",
        Back = "pad-back",
        Start = "pad-start",
    }
}

named_enum! {
    /// What a key is on. Each action has keys on both, which are bound apart from each other.
    #[derive(Default)]
    pub enum Device as "device" {
        #[default]
        Keyboard = "keyboard",
        Gamepad = "gamepad",
    }
}

const NAMED: [(Key, &str); 16] = [
    (Key::Char(' '), "space"),
    (Key::Left, "left"),
    (Key::Right, "right"),
    (Key::Up, "up"),
    (Key::Down, "down"),
    (Key::Enter, "enter"),
    (Key::Escape, "esc"),
    (Key::Tab, "tab"),
    (Key::Backspace, "backspace"),
    (Key::Delete, "delete"),
    (Key::Insert, "insert"),
    (Key::Home, "home"),
    (Key::End, "end"),
    (Key::PageUp, "pageup"),
    (Key::PageDown, "pagedown"),
    (Key::Shift, "shift"),
];

impl Key {
    /// The key that types `character`.
    pub fn typing(character: char) -> Self {
        Self::Char(character.to_lowercase().next().unwrap_or(character))
    }

    /// These pause and cancel whatever the bindings say, so that the menus can always be reached.
    pub(crate) fn is_reserved(self) -> bool {
        matches!(self, Self::Escape | Self::Pad(Button::Start))
    }

    pub(crate) fn can_be_shown(self) -> bool {
        !matches!(self, Self::Char(character) if is_invisible(character))
    }

    pub(crate) fn device(self) -> Device {
        if matches!(self, Self::Pad(_)) { Device::Gamepad } else { Device::Keyboard }
    }

    /// The key as the interface shows it.
    pub(crate) fn label(self) -> String {
        let name = match self {
            Self::Left | Self::Pad(Button::Left) => "←".into(),
            Self::Right | Self::Pad(Button::Right) => "→".into(),
            Self::Up | Self::Pad(Button::Up) => "↑".into(),
            Self::Down | Self::Pad(Button::Down) => "↓".into(),
            Self::Pad(Button::RightStickLeft) => "RS←".into(),
            Self::Pad(Button::RightStickRight) => "RS→".into(),
            Self::Pad(Button::RightStickUp) => "RS↑".into(),
            Self::Pad(Button::RightStickDown) => "RS↓".into(),
            Self::Pad(button) => match button.name().trim_start_matches("pad-") {
                initials if initials.len() <= 2 => initials.to_uppercase(),
                word => word.into(),
            },
            Self::Char(character) if is_invisible(character) => code_of(character),
            _ => self.to_string(),
        };
        let mut letters = name.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self, NAMED.iter().find(|(key, _)| key == self)) {
            (_, Some((_, name))) => f.write_str(name),
            (Self::Function(number), _) => write!(f, "f{number}"),
            (Self::Char(character), _) => write!(f, "{character}"),
            (Self::Pad(button), _) => button.fmt(f),
            _ => Ok(()),
        }
    }
}

impl FromStr for Key {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        // Even one that cannot be shown, since the first release let those be bound.
        if let Ok(character) = word.parse() {
            return Ok(Self::typing(character));
        }
        if word.trim().to_lowercase().starts_with("pad") {
            return word.parse().map(Self::Pad);
        }
        let plain = word.to_lowercase().replace(['-', '_', ' '], "");
        let plain = match plain.as_str() {
            "escape" => "esc",
            "return" => "enter",
            other => other,
        };
        let function = plain.strip_prefix('f').and_then(|number| number.parse().ok());
        let function = function.filter(|number| *number > 0).map(Self::Function);
        let named = NAMED.iter().find(|(_, name)| *name == plain).map(|(key, _)| *key);
        let choices = NAMED.iter().map(|(_, name)| *name).chain(["f1 and up", "any one character"]);
        named.or(function).ok_or_else(|| unknown("key", word, choices))
    }
}

impl<'de> Deserialize<'de> for Key {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from_text(from)
    }
}
