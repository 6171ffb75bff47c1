//! How often each key has been used, so that its hint can retire.

use std::collections::BTreeMap;

use super::kit::Kit;
use crate::base::named::Named;
use crate::model::action::{Action, Actions};
use crate::model::gear::Ability;

#[derive(Clone, Debug, Default)]
pub struct Practice(pub BTreeMap<Action, u8>);

impl Practice {
    /// A key whose ability has yet to be found teaches nothing.
    pub fn note(&mut self, actions: Actions, kit: &Kit) {
        let works = |action: Action| Ability::for_action(action).is_none_or(|own| kit.can(own));
        for action in Action::ALL.iter().filter(|each| actions.presses(**each) && works(**each)) {
            let count = self.0.entry(*action).or_default();
            *count = count.saturating_add(1);
        }
        // A latched run is held without ever being pressed.
        for way in [Action::Left, Action::Right].into_iter().filter(|way| actions.holds(*way)) {
            self.0.entry(way).or_insert(1);
        }
    }

    pub fn of(&self, action: Action) -> u32 {
        self.0.get(&action).map_or(0, |count| (*count).into())
    }
}
