//! Which key does what.

use std::collections::BTreeMap;
use std::fmt::Display;

use toml::Spanned;

use super::action::Action;
use super::key::Key;
use crate::base::error::Result;
use crate::base::named::Named;
use crate::base::source::Source;
use crate::base::text::Text;

/// A `[keys]` table as a file gives it.
pub type KeyLists = BTreeMap<Action, Spanned<Vec<Key>>>;

/// No key is under two actions.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bindings(BTreeMap<Action, Vec<Key>>);

impl Bindings {
    /// Gives each listed action exactly its listed keys, taking them from wherever they were.
    pub fn with(mut self, lists: &KeyLists, source: &Source) -> Result<Self> {
        let mut given = BTreeMap::new();
        for (action, keys) in lists {
            self.0.insert(*action, Vec::new());
            for key in keys.get_ref() {
                if let Some(other) = given.insert(key, action).filter(|other| *other != action) {
                    let cause = format!("`{key}` is bound to both `{other}` and `{action}`");
                    return Err(source.blame(keys, cause));
                }
                self.unbind(*key);
                self.0.entry(*action).or_default().push(*key);
            }
        }
        Ok(self)
    }

    /// Esc pauses whatever the bindings say, so that the menus can always be reached.
    pub fn action(&self, key: Key) -> Option<Action> {
        let bound = self.0.iter().find(|(_, keys)| keys.contains(&key)).map(|(action, _)| *action);
        if key == Key::Escape { Some(Action::Pause) } else { bound }
    }

    pub fn keys(&self, action: Action) -> &[Key] {
        self.0.get(&action).map_or(&[], Vec::as_slice)
    }

    /// The first key of an action, as the interface shows it.
    pub fn label(&self, action: Action) -> String {
        self.keys(action).first().map_or_else(|| "-".into(), |key| key.label())
    }

    /// `text` with each `{action}` replaced by that action's key.
    pub fn spell(&self, text: &Text) -> String {
        let labels: Vec<_> =
            Action::ALL.iter().map(|action| (action.name(), self.label(*action))).collect();
        text.with(
            &labels.iter().map(|(name, label)| (*name, label as &dyn Display)).collect::<Vec<_>>(),
        )
    }

    /// Makes `key` the action's first key and keeps its second. An action that would be left
    /// with no key gets the one that was replaced.
    pub fn rebind(&mut self, action: Action, key: Key) {
        let previous_owner = self.action(key).filter(|owner| *owner != action);
        let already_bound = self.keys(action).contains(&key);
        self.unbind(key);
        let keys = self.0.entry(action).or_default();
        let replaced = (!already_bound && !keys.is_empty()).then(|| keys.remove(0));
        keys.insert(0, key);
        if let Some(owner) = previous_owner.filter(|owner| self.keys(*owner).is_empty()) {
            self.0.insert(owner, replaced.into_iter().collect());
        }
    }

    fn unbind(&mut self, key: Key) {
        self.0.values_mut().for_each(|keys| keys.retain(|other| *other != key));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Content;

    #[test]
    fn taking_the_only_key_of_another_action_swaps_the_two() {
        let mut bindings = Content::shipped().default_keys.clone();
        bindings.rebind(Action::Lantern, Key::Char('c'));
        assert_eq!(bindings.keys(Action::Lantern), [Key::Char('c')]);
        assert_eq!(bindings.keys(Action::Stance), [Key::Char('f')]);
    }

    #[test]
    fn rebinding_keeps_the_second_key() {
        let mut bindings = Content::shipped().default_keys.clone();
        bindings.rebind(Action::Left, Key::Char('h'));
        assert_eq!(bindings.keys(Action::Left), [Key::Char('h'), Key::Left]);
        assert_eq!(bindings.action(Key::Char('a')), None);
    }
}
