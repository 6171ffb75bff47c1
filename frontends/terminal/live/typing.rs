//! Tells typing from text that only looks like it, and gives the game its keys.
//!
//! Most terminals mark a paste. Where one does not, a paste is known by how much comes in one read.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use crate::frontends::keyboard::{Layout, Legend};
use crate::input::Input;
use crate::model::key::Key;
use crate::scene::Scene;

/// More different characters than fingers get into one read, even over a link that stalls.
const MANY: usize = 6;
/// The editor's scripts send a command and a word to search for together.
const MANY_IN_EDITOR: usize = 16;
/// A long paste comes in several reads, and the last may be short.
const SAME_PASTE: Duration = Duration::from_millis(100);
/// More than any text field takes.
pub const LONGEST_PASTE: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Motion {
    Press,
    Repeat,
    Release,
}

impl Motion {
    pub fn of(self, key: Key) -> Input {
        match self {
            Self::Press => Input::Press(key),
            Self::Repeat => Input::Repeat(key),
            Self::Release => Input::Release(key),
        }
    }
}

#[derive(Default)]
pub struct Typing {
    layout: Layout,
    /// A release must name what its press did, whatever Shift has done meanwhile.
    down: BTreeMap<char, Key>,
    is_in_field: bool,
    is_in_editor: bool,
    /// Then plain text is an input method's.
    pub keys_are_sequences: bool,
    last_paste: Option<Instant>,
}

impl Typing {
    pub fn follow(&mut self, scene: &Scene) {
        self.layout.bound.clone_from(&scene.bound);
        (self.is_in_field, self.is_in_editor) = (scene.is_typing(), scene.sketch.is_some());
    }

    pub fn key(&mut self, legend: Legend, motion: Motion) -> Key {
        let key = self.layout.key(legend);
        match motion {
            Motion::Press => {
                self.down.insert(legend.own, key);
                key
            }
            Motion::Repeat => *self.down.entry(legend.own).or_insert(key),
            Motion::Release => self.down.remove(&legend.own).unwrap_or(key),
        }
    }

    /// The characters and line ends that came in one read, with nothing to say how.
    pub fn plain(&mut self, text: &str, now: Instant, inputs: &mut Vec<Input>) {
        if self.is_paste(text) || self.last_paste.is_some_and(|at| now - at < SAME_PASTE) {
            self.last_paste = Some(now);
            return inputs.extend(pasted(text));
        }
        let is_word = text.chars().filter(|character| !character.is_control()).count() > 1;
        for character in text.chars() {
            let key = match character {
                '\r' | '\n' => Key::Enter,
                '\t' => Key::Tab,
                _ if self.keys_are_sequences && (is_word || !character.is_ascii()) => {
                    inputs.push(Input::Paste(character));
                    continue;
                }
                _ => self.layout.key(Legend::of(character)),
            };
            inputs.push(Input::Press(key));
            inputs.extend(matches!(key, Key::Char(_)).then_some(Input::Text(character)));
            // No release of its own will follow.
            inputs.extend(self.keys_are_sequences.then_some(Input::Release(key)));
        }
    }

    fn is_paste(&self, text: &str) -> bool {
        match (self.is_in_field && !has_lines(text), self.is_in_editor) {
            (true, _) => false,
            (false, true) => variety(text) >= MANY_IN_EDITOR,
            (false, false) => looks_pasted(text),
        }
    }
}

pub fn looks_pasted(text: &str) -> bool {
    variety(text) >= MANY || has_lines(text)
}

fn variety(text: &str) -> usize {
    text.chars().filter(|each| !each.is_control()).collect::<BTreeSet<_>>().len()
}

fn has_lines(text: &str) -> bool {
    text.trim_matches(['\r', '\n']).contains(['\r', '\n'])
}

/// Its lines are joined, since every field has one.
pub fn pasted(text: &str) -> impl Iterator<Item = Input> {
    let lines = text.split(['\r', '\n', '\t']).filter(|line| !line.is_empty());
    let spaced = lines.flat_map(|line| [' '].into_iter().chain(line.chars())).skip(1);
    spaced.take(LONGEST_PASTE).map(Input::Paste)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The keys that are pressed and the text that is pasted, by reads that come a moment apart.
    fn heard(mut typing: Typing, reads: &[&str]) -> (String, String) {
        let (mut inputs, now) = (Vec::new(), Instant::now());
        reads.iter().for_each(|read| typing.plain(read, now, &mut inputs));
        let (mut keys, mut text) = (Vec::new(), String::new());
        for input in inputs {
            match input {
                Input::Press(key) => keys.push(key.to_string()),
                Input::Paste(character) => text.push(character),
                _ => {}
            }
        }
        (keys.join(" "), text)
    }

    #[test]
    fn a_few_keys_in_one_read_are_keys_and_a_word_or_two_lines_are_a_paste() {
        let both = |keys: &str, text: &str| (keys.to_owned(), text.to_owned());
        assert_eq!(heard(Typing::default(), &["dd jj\r"]), both("d d space j j enter", ""));
        assert_eq!(heard(Typing::default(), &["western\r", "\rm"]), both("", "westernm"));
        assert_eq!(heard(Typing::default(), &["w\r\ns\r"]), both("", "w s"));
        let in_field = || Typing { is_in_field: true, ..Typing::default() };
        assert_eq!(heard(in_field(), &["Marlow\r"]), both("m a r l o w enter", ""));
        assert_eq!(heard(in_field(), &["Ada\r\r\rm"]), both("", "Ada m"));
    }

    #[test]
    fn where_keys_are_sequences_plain_text_is_an_input_methods() {
        let kitty = Typing { keys_are_sequences: true, ..Typing::default() };
        assert_eq!(heard(kitty, &["ma", "в"]), (String::new(), "maв".into()));
    }

    #[test]
    fn a_release_names_the_key_that_was_pressed() {
        let mut typing = Typing::default();
        typing.layout.bound = ";,".into();
        let comma = |typed| Legend { own: ',', typed: Some(typed), place: None };
        assert_eq!(typing.key(comma(';'), Motion::Press), Key::Char(';'));
        assert_eq!(typing.key(comma(','), Motion::Release), Key::Char(';'));
    }
}
