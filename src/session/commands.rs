//! Whatever the menus ask for, settings included.

use std::sync::Arc;

use super::{Role, Session, backdrop};
use crate::base::error::Result;
use crate::menu::controls;
use crate::menu::{Command, Destination, Page};
use crate::model::action::Action;
use crate::model::bindings::Rank;
use crate::model::cue::Cue;
use crate::model::key::Key;
use crate::observe::Observer;
use crate::save::claim::Claim;
use crate::save::store::Store;
use crate::settings::Settings;
use crate::sim::world::World;
use crate::sim::world::command::WorldCommand;

impl Session {
    pub(super) fn obey(&mut self, command: Command) {
        match command {
            Command::Begin(name, background) => {
                match self.continue_or_begin(name, Some(background)) {
                    Ok(()) => self.save_and_tell(None),
                    Err(cause) => self.warn_of(cause),
                }
            }
            Command::Load(path) => Claim::on(path)
                .and_then(|claim| self.resume(claim))
                .unwrap_or_else(|cause| self.warn_of(cause)),
            Command::Restore(path) => Claim::on(path)
                .and_then(|claim| self.restore(claim))
                .unwrap_or_else(|cause| self.warn_of(cause)),
            Command::Wipe => {
                self.change_saves(Store::wipe, self.content.words.wipe.done.to_string())
            }
            Command::BringBack(path) => {
                let done = self.content.words.wipe.brought_back.to_string();
                self.change_saves(|store| store.bring_back(&path), done)
            }
            Command::Save => self.save_and_tell(Some(self.content.words.play.saved.to_string())),
            Command::ReturnToLantern => self.in_world(WorldCommand::ReturnToLantern),
            Command::Order(order) => self.in_world(WorldCommand::Order(order)),
            Command::ChangeBuild(change) => {
                let kit = &self.world.profile.kit;
                let can = kit
                    .price(&change, &self.content.combat)
                    .is_some_and(|price| price <= kit.coins);
                self.sounds.play(if can { Cue::Pocket } else { Cue::Failure });
                self.perform(WorldCommand::ChangeBuild(change));
            }
            Command::ChangePins(change) => self.perform(WorldCommand::ChangePins(change)),
            Command::Travel(place) => self.in_world(WorldCommand::Travel(place)),
            Command::Refight(boss) => self.in_world(WorldCommand::Refight(boss)),
            Command::SaveAndLeave(then) => match self.save() {
                Ok(()) => self.obey(Command::Leave(then)),
                Err(cause) => self.menus.open(Page::Unsaved { cause, then }),
            },
            Command::Leave(Destination::MainMenu) => self.open_main_menu(),
            Command::Leave(Destination::Exit) => {
                // The game has been saved, or the player has chosen not to.
                self.files.open_game = None;
                self.over = true;
            }
            Command::Change(change, by) => self.change_settings(|settings| change(settings, by)),
            Command::Rebind(action, rank, key) => self.rebind(action, rank, key),
            Command::Unbind(action, rank) => self.unbind(action, rank),
            Command::ResetKeys => {
                let usual = self.content.default_keys.clone();
                self.change_settings(|settings| settings.keys = usual);
                self.notify(self.content.words.controls.was_reset.to_string());
            }
        }
    }

    fn change_saves(&mut self, change: impl FnOnce(&Store) -> Result<()>, done: String) {
        let outcome = self.files.store.as_ref().map_or(Ok(()), change);
        self.open_main_menu();
        match outcome {
            Ok(()) => self.notify(done),
            Err(cause) => self.warn_of(cause),
        }
    }

    fn in_world(&mut self, command: WorldCommand) {
        self.menus.close_all();
        self.perform(command);
    }

    pub(super) fn open_main_menu(&mut self) {
        let written = self.recorder.write(&self.world);
        self.take_up(backdrop(&self.content), Role::Backdrop);
        self.warn_if_failed(written);
        self.files.list_again().unwrap_or_else(|cause| self.warn_of(cause));
        self.menus.open(Page::Title);
    }

    pub(super) fn take_up(&mut self, world: World, role: Role) {
        self.observer = Observer::new(&world, &self.content);
        (self.world, self.role, self.radial) = (world, role, None);
        (self.files.open_game, self.recorder.is_on) = (None, role == Role::Played);
        self.notices.clear();
        self.menus.close_all();
        self.controls.let_go();
    }

    pub(super) fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        let before = self.settings.clone();
        change(&mut self.settings);
        if self.settings.proximity != before.proximity {
            self.perform(WorldCommand::Measure(self.settings.proximity));
        }
        if self.settings.accessibility.assists() != before.accessibility.assists() {
            self.heed_assists();
        }
        self.heed_palette();
        if let Err(cause) = self.files.store_settings(&self.settings, &before, &self.content) {
            self.warn(self.content.words.play.settings_failed.with(&[("cause", &cause)]));
        }
    }

    pub(super) fn rebind(&mut self, action: Action, rank: Rank, key: Key) {
        let mut keys = self.settings.keys.clone();
        keys.rebind(action, rank, key);
        // What was said of the last change may no longer be so.
        self.notices.clear();
        if let Some(loss) = controls::conflict(key, &self.settings.keys, &keys, &self.content) {
            self.notify(loss);
        }
        self.change_settings(|settings| settings.keys = keys);
    }

    pub(super) fn unbind(&mut self, action: Action, rank: Rank) {
        let (device, words) = (self.scheme().device(), &self.content.words);
        self.notices.clear();
        if rank == Rank::First && self.settings.keys.keys_on(device, action).count() == 1 {
            self.notify(words.controls.needs_a_key.with(&[("action", &words.actions[&action])]));
        }
        self.change_settings(|settings| settings.keys.clear(action, rank, device));
    }

    /// By a command, so that a recording has it.
    pub(super) fn heed_assists(&mut self) {
        let wanted = self.settings.accessibility.assists();
        if self.world.rules.assists != wanted {
            self.perform(WorldCommand::Assist(wanted));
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
