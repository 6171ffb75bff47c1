//! The Controls page: two keys for each action, on whichever device the player is using.

use super::pages::back;
use super::{Command, Context, Effect, Item};
use crate::base::named::Named;
use crate::content::Content;
use crate::model::action::Action;
use crate::model::bindings::{Bindings, Rank};
use crate::model::key::Key;
use crate::scene::interface::Value;

/// Which of the selected action's keys is chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Slot {
    pub rank: Rank,
    /// The action that the next key is for.
    pub asking: Option<Action>,
}

pub(super) fn items(slot: Slot, selected: usize, context: &Context) -> Vec<Item> {
    let (words, keys) = (&context.content.words, &context.settings.keys);
    let device = context.scheme.device();
    let scheme = keys.spell(device, &words.schemes[&context.scheme].about);
    let item = |(index, action): (usize, &Action)| {
        let label = |rank: Rank| {
            let is_chosen = index == selected && rank == slot.rank;
            let name = match keys.keys_on(device, *action).nth(rank as usize) {
                _ if is_chosen && slot.asking.is_some() => words.controls.press_a_key.to_string(),
                Some(key) => key.label(),
                None => words.controls.no_key.to_string(),
            };
            if is_chosen { format!("[{name}]") } else { format!(" {name} ") }
        };
        let labels = [Rank::First, Rank::Second].map(label);
        Item::new(&words.actions[action], Effect::AskForKey(*action))
            .value(Value::Plain(labels.join(" ")))
            .about(&scheme)
    };
    let reset = Item::new(&words.controls.reset, Effect::Do(Command::ResetKeys));
    Action::ALL.iter().enumerate().map(item).chain([reset, back(context)]).collect()
}

/// What was lost when `key` was given to an action, if anything was.
pub fn conflict(key: Key, before: &Bindings, now: &Bindings, content: &Content) -> Option<String> {
    let (words, label) = (&content.words, key.label());
    let Some(loser) = before.action(key) else {
        let is_digit = matches!(key, Key::Char('1'..='9'));
        return is_digit.then(|| words.controls.took_digit.with(&[("key", &label)]));
    };
    let left: Vec<String> = now.keys_on(key.device(), loser).map(Key::label).collect();
    let text = if left.is_empty() { &words.controls.took_last } else { &words.controls.took };
    (now.action(key) != Some(loser)).then(|| {
        text.with(&[("key", &label), ("action", &words.actions[&loser]), ("left", &left.join(" "))])
    })
}
