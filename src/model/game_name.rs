//! The name of a game. It is the player's own text, so it never becomes a path or an escape.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize};

use crate::base::text::is_steering;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct GameName(String);

impl GameName {
    pub const LONGEST: usize = 24;

    /// Names that differ only in letter case share a stem, on every file system.
    pub fn file_stem(&self) -> String {
        let escaped = |c: char| match c {
            'a'..='z' | '0'..='9' | '-' => c.to_string(),
            _ => format!("_{:x}_", u32::from(c)),
        };
        let stem: String = self.0.to_lowercase().chars().map(escaped).collect();
        // Windows keeps these names for devices.
        let numbered = stem.len() == 4 && stem.ends_with(|c: char| c.is_ascii_digit());
        let device = ["con", "prn", "aux", "nul"].contains(&stem.as_str())
            || (numbered && (stem.starts_with("com") || stem.starts_with("lpt")));
        if device { stem + "_" } else { stem }
    }
}

impl FromStr for GameName {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let name = text.trim();
        if name.chars().any(is_steering) {
            Err("a name may not hold control characters".into())
        } else if (1..=Self::LONGEST).contains(&name.chars().count()) {
            Ok(Self(name.to_owned()))
        } else {
            Err(format!("a name has 1 to {} characters", Self::LONGEST))
        }
    }
}

impl<'de> Deserialize<'de> for GameName {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        crate::base::named::from_text(from)
    }
}

impl fmt::Display for GameName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stem(name: &str) -> String {
        name.parse::<GameName>().unwrap().file_stem()
    }

    #[test]
    fn a_name_is_never_a_path_or_a_device() {
        assert_eq!(stem("Ada"), "ada");
        assert_eq!(stem("../x"), "_2e__2e__2f_x");
        assert_eq!(stem("NUL"), "nul_");
        assert!(stem(&"𝔸".repeat(GameName::LONGEST)).len() < 250);
    }

    #[test]
    fn different_names_never_share_a_file() {
        assert_ne!(stem("a b"), stem("a_b"));
        assert_ne!(stem("a b"), stem("a_20_b"));
    }

    #[test]
    fn empty_long_and_steering_names_are_refused() {
        for name in ["  ", &"x".repeat(25), "a\u{1b}[2J", "a\u{202e}b"] {
            assert!(name.parse::<GameName>().is_err(), "{name:?}");
        }
    }
}
