//! Keyboards that type no Latin letters.

use crate::input::key::Key;

/// The key that types a character, for a terminal that does not say where that key is. The
/// Cyrillic and Greek layouts are bound by the US keys in the same places.
pub fn typing_key(character: char) -> Key {
    const PLACES: [(&str, &str); 3] = [
        ("йцукенгшщзхъфывапролджэячсмитьбю", "qwertyuiop[]asdfghjkl;'zxcvbnm,."),
        ("їіє", "]s'"),
        ("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"),
    ];
    let own = Key::typing(character);
    let mut pairs = PLACES.iter().flat_map(|(letters, places)| letters.chars().zip(places.chars()));
    pairs.find(|(letter, _)| Key::Char(*letter) == own).map_or(own, |(_, place)| Key::Char(place))
}
