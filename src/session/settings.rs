//! Changing the settings, and bringing the game into line with them.

use std::sync::Arc;

use super::Session;
use crate::menu::controls;
use crate::model::action::Action;
use crate::model::bindings::Rank;
use crate::model::key::Key;
use crate::scenario::command::PlayerCommand;
use crate::settings::Settings;

impl Session {
    pub(super) fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        let before = self.settings.clone();
        change(&mut self.settings);
        if self.settings.proximity != before.proximity {
            self.perform(PlayerCommand::Measure(self.settings.proximity));
        }
        if self.settings.accessibility.assists() != before.accessibility.assists() {
            self.heed_assists();
        }
        self.heed_palette();
        let stored = self.store.as_ref().map(|store| {
            let path = store.settings_path();
            if store.is_hosted() {
                Settings::put_aside_if_damaged(&path, &self.content)?;
            }
            self.settings.store_changes(&before, &path, &self.content)
        });
        if let Some(Err(cause)) = stored {
            let cause = self.for_player(cause);
            self.warn(self.content.words.play.settings_failed.with(&[("cause", &cause)]));
        }
    }

    pub(super) fn rebind(&mut self, action: Action, rank: Rank, key: Key) {
        let mut keys = self.settings.keys.clone();
        keys.rebind(action, rank, key);
        // What was said of the last change may no longer be so.
        self.notice = None;
        if let Some(loss) = controls::conflict(key, &self.settings.keys, &keys, &self.content) {
            self.notify(loss);
        }
        self.change_settings(|settings| settings.keys = keys);
    }

    pub(super) fn unbind(&mut self, action: Action, rank: Rank) {
        let (device, words) = (self.scheme().device(), &self.content.words);
        self.notice = None;
        if rank == Rank::First && self.settings.keys.keys_on(device, action).count() == 1 {
            self.notify(words.controls.needs_a_key.with(&[("action", &words.actions[&action])]));
        }
        self.change_settings(|settings| settings.keys.clear(action, rank, device));
    }

    /// By a command, so that a recording has it.
    pub(super) fn heed_assists(&mut self) {
        let wanted = self.settings.accessibility.assists();
        if self.world.assists != wanted {
            self.perform(PlayerCommand::Assist(wanted));
        }
    }

    /// The content may be shared with other players, and is copied only for one who differs.
    pub(super) fn heed_palette(&mut self) {
        let wanted = self.settings.accessibility.palette;
        if self.content.tuning.palette != wanted {
            Arc::make_mut(&mut self.content).tuning.palette = wanted;
        }
    }
}
