//! Which of the game's keys a key is, on any layout and in either frontend.
//!
//! A key goes by what it says. One that says nothing of use goes by its place on a US keyboard.

use crate::model::key::Key;

/// The keys of layouts that have no Latin letters, each over its place. They are for a device that
/// tells only what was typed.
const ALPHABETS: [(&str, &str); 8] = [
    ("йцукенгшщзхъфывапролджэячсмитьбюїієў", "qwertyuiop[]asdfghjkl;'zxcvbnm,.]s'o"),
    (";ςερτυθιοπασδφγηξκλζχψωβνμ", "qwertyuiopasdfghjklzxcvbnm"),
    ("/'קראטוןםפשדגכעיחלךףזסבהנמצתץ", "qwertyuiopasdfghjkl;zxcvbnm,."),
    ("ضصثقفغعهخحشسيبلاتنمكئءؤرﻻىةوز", "qwertyuiopasdfghjkl;zxcvbnm,."),
    ("ضصثقفغعهخحشسیبلاتنمکظطزرذدپو۱۲۳۴۵۶۷۸۹۰", "qwertyuiopasdfghjkl;zxcvbnm,1234567890"),
    ("ๆไำพะัีรนยฟหกดเ้่าสวผปแอิืทมใๅ/-ภถุึคตจ", "qwertyuiopasdfghjkl;zxcvbnm,.1234567890"),
    ("١٢٣٤٥٦٧٨٩٠", "1234567890"),
    ("ı", "i"),
];

/// What a device tells of a key that types.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Legend {
    /// What it types by itself.
    pub own: char,
    /// What it has typed now, with any Shift, AltGr or accent before it.
    pub typed: Option<char>,
    /// What a US keyboard has there.
    pub place: Option<char>,
}

impl Legend {
    pub fn of(typed: char) -> Self {
        Self { own: typed, typed: Some(typed), place: None }
    }
}

#[derive(Default)]
pub struct Layout {
    /// The characters whose keys do something just now.
    pub bound: String,
    /// Whether the last letter was not a Latin one.
    is_foreign: bool,
    /// The row of [`ALPHABETS`] that it was in.
    alphabet: Option<usize>,
}

impl Layout {
    pub fn key(&mut self, Legend { own, typed, place }: Legend) -> Key {
        const LAST_LATIN: char = '\u{24f}';
        let (own, typed) = (lower(own), typed.map(lower));
        if own.is_alphabetic() {
            self.is_foreign = own > LAST_LATIN;
            let mut rows = self.alphabet.into_iter().chain(0..ALPHABETS.len());
            self.alphabet = rows.find(|row| place_in(*row, own).is_some());
        }
        let others = (0..ALPHABETS.len()).filter(|_| !own.is_ascii());
        let place =
            place.or(self.alphabet.into_iter().chain(others).find_map(|row| place_in(row, own)));
        let is_bound = |character: char| self.bound.contains(character);
        Key::Char(match (typed, place) {
            _ if own.is_alphanumeric() && is_bound(own) => own,
            // A French 1 and a German semicolon both take Shift.
            (Some(typed), _) if typed != own && is_bound(typed) => typed,
            // Greek has its semicolon where Q is, and Thai its slash where 2 is.
            (_, Some(place)) if self.is_foreign && place.is_ascii_alphanumeric() => place,
            _ if is_bound(own) => own,
            (_, Some(place)) if !own.is_ascii() || place.is_ascii_digit() => place,
            _ => own,
        })
    }
}

fn lower(character: char) -> char {
    character.to_lowercase().next().unwrap_or(character)
}

fn place_in(row: usize, own: char) -> Option<char> {
    let (keys, places) = ALPHABETS[row];
    keys.chars().zip(places.chars()).find(|(key, _)| *key == own).map(|(_, place)| place)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Content;

    const PLACES: &str = "1234567890qwertyuiopasdfghjkl;zxcvbnm,./";

    /// What the keys at [`PLACES`] type alone, and the first of them with Shift.
    const LAYOUTS: [(&str, &str); 12] = [
        (PLACES, "!@#$%^&*()"),
        ("&é\"'(-è_çàazertyuiopqsdfghjklmwxcvbn,;:!", "1234567890AZERTYUIOPQSDFGHJKLMWXCVBN?./§"),
        ("1234567890qwertzuiopasdfghjklöyxcvbnm,.-", "!\"§$%&/()=QWERTZUIOPASDFGHJKLÖYXCVBNM;:_"),
        ("+ěščřžýáíéqwertzuiopasdfghjklůyxcvbnm,.-", "1234567890"),
        ("1234567890',.pyfgcrlaoeuidhtns;qjkxbmwvz", ""),
        ("1234567890qwertyuıopasdfghjklşzxcvbnmöç.", ""),
        ("1234567890йцукенгшщзфывапролджячсмитьбю.", "!\"№;%:?*()"),
        ("1234567890;ςερτυθιοπασδφγηξκλ΄ζχψωβνμ,./", ""),
        ("1234567890/'קראטוןםפשדגכעיחלךףזסבהנמצתץ.", ""),
        ("1234567890ضصثقفغعهخحشسيبلاتنمكئءؤرﻻىةوزظ", ""),
        ("۱۲۳۴۵۶۷۸۹۰ضصثقفغعهخحشسیبلاتنمکظطزرذدپو./", ""),
        ("ๅ/-ภถุึคตจๆไำพะัีรนยฟหกดเ้่าสวผปแอิืทมใฝ", ""),
    ];

    fn usual() -> Layout {
        let bound = Content::shipped().default_keys.characters().chain('1'..='9').collect();
        Layout { bound, ..Layout::default() }
    }

    /// The default keys that no key of the layout gives, once its D has been pressed.
    fn out_of_reach((alone, shifted): (&str, &str), tells_places: bool) -> String {
        assert_eq!(alone.chars().count(), PLACES.len(), "{alone}");
        let keys = alone.chars().zip(PLACES.chars());
        let strokes = keys.clone().zip(alone.chars()).chain(keys.zip(shifted.chars()));
        let legends: Vec<Legend> = strokes
            .map(|((own, place), typed)| match tells_places {
                true => Legend { own, typed: Some(typed), place: Some(place) },
                false => Legend::of(typed),
            })
            .collect();
        let key_after_d = |legend: &Legend| {
            let mut layout = usual();
            layout.key(legends[PLACES.find('d').unwrap()]);
            layout.key(*legend)
        };
        let reached: Vec<Key> = legends.iter().map(key_after_d).collect();
        // Many layouts have no slash within reach, so what it does may be reached by another key.
        let keys = &Content::shipped().default_keys;
        let is_reached = |each: char| match each {
            '/' => reached.iter().any(|key| keys.action(*key) == keys.action(Key::Char(each))),
            _ => reached.contains(&Key::Char(each)),
        };
        usual().bound.chars().filter(|each| *each != ' ' && !is_reached(*each)).collect()
    }

    #[test]
    fn every_default_key_is_on_every_layout() {
        for layout in LAYOUTS {
            assert_eq!(out_of_reach(layout, true), "", "{layout:?}");
        }
    }

    #[test]
    fn where_only_text_is_told_no_more_than_punctuation_must_be_typed_elsewhere() {
        for layout in LAYOUTS {
            assert!(
                out_of_reach(layout, false).chars().all(|key| ";,".contains(key)),
                "{layout:?}"
            );
        }
    }

    #[test]
    fn a_key_that_the_player_has_bound_keeps_its_own_name() {
        let one = Legend { own: '&', typed: Some('&'), place: Some('1') };
        let mut layout = usual();
        assert_eq!(layout.key(one), Key::Char('1'));
        layout.bound.push('&');
        assert_eq!(layout.key(one), Key::Char('&'));
        assert_eq!(layout.key(Legend { typed: Some('1'), ..one }), Key::Char('1'));
    }

    #[test]
    fn a_latin_letter_ends_a_foreign_layout() {
        let mut layout = usual();
        let keys = "δ;d;".chars().map(|typed| layout.key(Legend::of(typed)).to_string());
        assert_eq!(keys.collect::<String>(), "dqd;");
    }
}
