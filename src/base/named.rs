//! Enums that files, flags and reports spell as words.

use std::fmt::{self, Display};
use std::marker::PhantomData;
use std::str::FromStr;

use serde::de::{self, Deserializer, Visitor};

/// Declares an enum whose variants have names, read in any letter case.
macro_rules! named_enum {
    (
        $(#[$doc:meta])*
        $vis:vis enum $name:ident as $what:literal {
            $($(#[$variant_doc:meta])* $variant:ident = $word:literal),+ $(,)?
        }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $vis enum $name {
            $(#[doc = concat!("Written `", $word, "`.")] $(#[$variant_doc])* $variant),+
        }

        impl $crate::base::named::Named for $name {
            const ALL: &'static [Self] = &[$(Self::$variant),+];

            fn name(self) -> &'static str {
                match self { $(Self::$variant => $word),+ }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str($crate::base::named::Named::name(*self))
            }
        }

        impl std::str::FromStr for $name {
            type Err = String;

            fn from_str(word: &str) -> Result<Self, String> {
                $crate::base::named::parse($what, word)
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                to.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                $crate::base::named::from_text(from)
            }
        }
    };
}
pub(crate) use named_enum;

pub trait Named: Copy + PartialEq + 'static {
    const ALL: &'static [Self];

    fn name(self) -> &'static str;

    fn index(self) -> usize {
        Self::ALL.iter().position(|other| *other == self).unwrap_or(0)
    }

    /// The variant `by` places on, wrapping at both ends.
    fn cycled(self, by: i32) -> Self {
        Self::ALL[(self.index() as i32 + by).rem_euclid(Self::ALL.len() as i32) as usize]
    }
}

pub fn parse<T: Named>(what: &str, word: &str) -> Result<T, String> {
    let plain = word.trim().replace('_', "-");
    let found = T::ALL.iter().copied().find(|each| each.name().eq_ignore_ascii_case(&plain));
    found.ok_or_else(|| unknown(what, word, T::ALL.iter().map(|each| each.name())))
}

/// The complaint about a name that is not among `choices`.
pub fn unknown(what: &str, word: &str, choices: impl IntoIterator<Item = impl Display>) -> String {
    const MOST_LISTED: usize = 40;
    let word: String = word.chars().take(40).collect();
    let choices: Vec<String> = choices.into_iter().map(|each| each.to_string()).collect();
    if let Some(meant) = nearest(&word, &choices) {
        return format!("unknown {what} `{word}`: did you mean `{meant}`?");
    }
    if choices.is_empty() || choices.len() > MOST_LISTED {
        return format!("unknown {what} `{word}`");
    }
    format!("unknown {what} `{word}`: use one of {}", choices.join(", "))
}

/// The one that `word` may be a misspelling of.
pub fn nearest<T: AsRef<str>>(word: &str, choices: impl IntoIterator<Item = T>) -> Option<T> {
    let slips = |choice: &T| strsim::damerau_levenshtein(choice.as_ref(), &word.to_lowercase());
    let length = word.chars().count();
    let is_close = |choice: &T| length > 2 && slips(choice) <= (length / 3).max(1);
    choices.into_iter().min_by_key(slips).filter(is_close)
}

/// The name that a complaint from [`unknown`] is about.
pub fn unknown_word(complaint: &str) -> Option<&str> {
    complaint.strip_prefix("unknown ")?.split(':').next()?.rsplit('`').nth(1)
}

/// Deserializes a string through `FromStr`, failing while the parser still knows the line.
pub fn from_text<'de, T: FromStr<Err = String>, D: Deserializer<'de>>(
    from: D,
) -> Result<T, D::Error> {
    struct Parsed<T>(PhantomData<T>);

    impl<T: FromStr<Err = String>> Visitor<'_> for Parsed<T> {
        type Value = T;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("text in quotes")
        }

        fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
            text.parse().map_err(E::custom)
        }
    }

    from.deserialize_str(Parsed(PhantomData))
}
