//! Which key does what.

use std::collections::BTreeMap;
use std::fmt::Display;

use toml::Spanned;

use super::action::Action;
use super::key::{Device, Key};
use crate::base::error::Result;
use crate::base::named::Named;
use crate::base::source::Source;
use crate::base::text::Text;

/// A `[keys]` table as a file gives it.
pub type KeyLists = BTreeMap<Action, Spanned<Vec<Key>>>;

/// Which of an action's keys on a device. Hints name the first.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Rank {
    #[default]
    First,
    Second,
}

/// No key is under two actions.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bindings(BTreeMap<Action, Vec<Key>>);

impl Bindings {
    /// Gives each listed action its listed keys, taking them from wherever they were. A list
    /// with no buttons leaves the action's buttons alone, and one with only buttons its keys.
    pub fn with(mut self, lists: &KeyLists, source: &Source) -> Result<Self> {
        let mut given = BTreeMap::new();
        for (action, keys) in lists {
            let on = |device| keys.get_ref().iter().any(|key| key.device() == device);
            self.0.entry(*action).or_default().retain(|old| match old.device() {
                Device::Gamepad => !on(Device::Gamepad),
                Device::Keyboard => on(Device::Gamepad) && !on(Device::Keyboard),
            });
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

    pub fn action(&self, key: Key) -> Option<Action> {
        let bound = self.0.iter().find(|(_, keys)| keys.contains(&key)).map(|(action, _)| *action);
        if key.is_reserved() { Some(Action::Pause) } else { bound }
    }

    pub fn keys(&self, action: Action) -> &[Key] {
        self.0.get(&action).map_or(&[], Vec::as_slice)
    }

    pub fn characters(&self) -> impl Iterator<Item = char> {
        self.0.values().flatten().filter_map(|key| match key {
            Key::Char(character) => Some(*character),
            _ => None,
        })
    }

    pub fn keys_on(&self, device: Device, action: Action) -> impl Iterator<Item = Key> {
        self.keys(action).iter().copied().filter(move |key| key.device() == device)
    }

    /// The first key of an action, as the interface shows it.
    pub fn label(&self, device: Device, action: Action) -> String {
        let keyed = if action == Action::Scout { self.for_scouting(device) } else { action };
        self.keys_on(device, keyed).next().map_or_else(|| "-".into(), Key::label)
    }

    /// The action whose key sends the fairy out. A gamepad has no button to spare for Scout, and
    /// older settings may have taken its keys.
    pub fn for_scouting(&self, device: Device) -> Action {
        self.keys_on(device, Action::Scout).next().map_or(Action::Guide, |_| Action::Scout)
    }

    /// `text` with each `{action}` replaced by that action's key.
    pub fn spell(&self, device: Device, text: &Text) -> String {
        let labels: Vec<_> = Action::ALL
            .iter()
            .filter(|action| text.contains(action.name()))
            .map(|action| (action.name(), self.label(device, *action)))
            .collect();
        text.with(
            &labels.iter().map(|(name, label)| (*name, label as &dyn Display)).collect::<Vec<_>>(),
        )
    }

    /// Puts `key` in the place of one of the action's keys on its device. An action that would be
    /// left with no key there gets the one that was replaced.
    pub fn rebind(&mut self, action: Action, rank: Rank, key: Key) {
        let (device, loser) = (key.device(), self.action(key));
        let mut own: Vec<Key> = self.keys_on(device, action).collect();
        let place = (rank as usize).min(own.len());
        let mut replaced = None;
        match own.iter().position(|old| *old == key) {
            Some(held) if place < own.len() => own.swap(held, place),
            Some(_) => {}
            None if place < own.len() => replaced = Some(std::mem::replace(&mut own[place], key)),
            None => own.push(key),
        }
        self.unbind(key);
        let keys = self.0.entry(action).or_default();
        keys.retain(|old| old.device() != device);
        keys.extend(own);
        keys.sort_by_key(|key| key.device());
        if let Some(loser) = loser.filter(|loser| self.keys_on(device, *loser).next().is_none()) {
            self.0.entry(loser).or_default().extend(replaced.filter(|key| !key.is_reserved()));
        }
    }

    /// An action's only key on a device stays.
    pub fn clear(&mut self, action: Action, rank: Rank, device: Device) {
        let own: Vec<Key> = self.keys_on(device, action).collect();
        if own.len() > 1 {
            self.unbind(own[rank as usize]);
        }
    }

    fn unbind(&mut self, key: Key) {
        self.0.values_mut().for_each(|keys| keys.retain(|other| *other != key));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn usual() -> Bindings {
        let keys = "left = ['a', 'left']\nlantern = ['f']\nstance = ['c']\npause = ['esc']";
        let source = Source::new("keys", keys);
        Bindings::default().with(&source.parse().unwrap(), &source).unwrap()
    }

    fn typed(bindings: &Bindings, action: Action) -> Vec<Key> {
        bindings.keys_on(Device::Keyboard, action).collect()
    }

    #[test]
    fn taking_the_only_key_of_another_action_swaps_the_two() {
        let mut bindings = usual();
        bindings.rebind(Action::Lantern, Rank::First, Key::Char('c'));
        assert_eq!(typed(&bindings, Action::Lantern), [Key::Char('c')]);
        assert_eq!(typed(&bindings, Action::Stance), [Key::Char('f')]);
    }

    #[test]
    fn a_key_that_always_pauses_is_not_handed_to_another_action() {
        let mut bindings = usual();
        bindings.rebind(Action::Pause, Rank::First, Key::Char('c'));
        assert_eq!(typed(&bindings, Action::Stance), []);
        assert_eq!(bindings.action(Key::Escape), Some(Action::Pause));
    }

    #[test]
    fn rebinding_keeps_the_second_key() {
        let mut bindings = usual();
        bindings.rebind(Action::Left, Rank::First, Key::Char('0'));
        assert_eq!(typed(&bindings, Action::Left), [Key::Char('0'), Key::Left]);
        assert_eq!(bindings.action(Key::Char('a')), None);
    }
}
