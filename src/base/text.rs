//! Text that is safe to show.

use std::fmt::{self, Display};
use std::ops::Deref;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize};

/// Whether a character could steer a terminal, or reorder the text around it.
pub fn is_steering(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Whether a character shows as nothing, or as a space that it is not.
pub fn is_invisible(c: char) -> bool {
    let is_filler = matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}');
    is_steering(c) || is_filler || (c.is_whitespace() && c != ' ')
}

pub fn code_of(c: char) -> String {
    format!("U+{:04X}", u32::from(c))
}

/// `text` with each steering character spelt out.
pub fn defused(text: &str) -> String {
    let spelt = |c: char| if is_steering(c) { c.escape_default().collect() } else { c.to_string() };
    text.chars().map(spelt).collect()
}

/// One paragraph of the game's words. Line breaks in the file become spaces.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Text(String);

impl Text {
    /// Pieces of at most `length` cells, broken between words.
    pub fn split_to(&self, length: usize) -> Vec<Self> {
        textwrap::wrap(&self.0, length).into_iter().map(|piece| Self(piece.into_owned())).collect()
    }

    /// The text with each `{name}` replaced. What is put in is never searched again.
    pub fn with(&self, values: &[(&str, &dyn Display)]) -> String {
        let mut pieces = self.0.split('{');
        let mut filled = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let known = piece.split_once('}').and_then(|(name, rest)| {
                let (_, value) = values.iter().find(|(each, _)| *each == name)?;
                Some(format!("{value}{rest}"))
            });
            filled += &known.unwrap_or_else(|| format!("{{{piece}"));
        }
        filled
    }

    /// The same, as words that can be filled in again: for values that are the game's own words.
    pub fn filled(&self, values: &[(&str, &dyn Display)]) -> Self {
        Self(defused(&self.with(values)))
    }
}

impl FromStr for Text {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let joined = text.trim().lines().map(str::trim).collect::<Vec<_>>().join(" ");
        match joined.chars().find(|c| is_steering(*c)) {
            Some(c) => Err(format!("text may not hold the control character {c:?}")),
            None => Ok(Self(joined)),
        }
    }
}

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        super::named::from_text(from)
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_that_looks_like_a_slot_stays_text() {
        let text: Text = "{name} has {count} {left".parse().unwrap();
        assert_eq!(text.with(&[("name", &"{count}"), ("count", &3)]), "{count} has 3 {left");
    }

    #[test]
    fn escapes_are_refused_in_content_and_spelt_out_in_messages() {
        assert!("a\u{1b}[2J".parse::<Text>().is_err());
        assert_eq!(defused("a\u{1b}[2J"), "a\\u{1b}[2J");
    }
}
