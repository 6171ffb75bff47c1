//! Whatever the menus ask for.

use super::{Role, Session, backdrop};
use crate::base::error::Result;
use crate::menu::{Command, Destination, Page};
use crate::observe::Observer;
use crate::save::store::Store;
use crate::scenario::command::PlayerCommand;
use crate::world::World;

impl Session {
    pub(super) fn obey(&mut self, command: Command) {
        match command {
            Command::Begin(name, background) => {
                match self.continue_or_begin(name, Some(background)) {
                    Ok(()) => self.save_and_tell(None),
                    Err(cause) => self.warn_of(cause),
                }
            }
            Command::Load(path) => self.resume(path).unwrap_or_else(|cause| self.warn_of(cause)),
            Command::Restore(path) => {
                self.restore(path).unwrap_or_else(|cause| self.warn_of(cause))
            }
            Command::Wipe => {
                self.change_saves(Store::wipe, self.content.words.wipe.done.to_string())
            }
            Command::BringBack(path) => {
                let done = self.content.words.wipe.brought_back.to_string();
                self.change_saves(|store| store.bring_back(&path), done)
            }
            Command::Save => self.save_and_tell(Some(self.content.words.play.saved.to_string())),
            Command::ReturnToLantern => self.in_world(PlayerCommand::ReturnToLantern),
            Command::Order(order) => self.in_world(PlayerCommand::Order(order)),
            Command::BuildChange(refit) => self.perform(PlayerCommand::BuildChange(refit)),
            Command::Travel(place) => self.in_world(PlayerCommand::Travel(place)),
            Command::Refight(boss) => self.in_world(PlayerCommand::Refight(boss)),
            Command::SaveAndLeave(then) => match self.save() {
                Ok(()) => self.obey(Command::Leave(then)),
                Err(cause) => self.menus.open(Page::Unsaved { cause, then }),
            },
            Command::Leave(Destination::MainMenu) => self.open_main_menu(),
            Command::Leave(Destination::Exit) => {
                // The game has been saved, or the player has chosen not to.
                self.role = Role::Scenario;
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
        let outcome = self.store.as_ref().map_or(Ok(()), change);
        self.open_main_menu();
        match outcome {
            Ok(()) => self.notify(done),
            Err(cause) => self.warn_of(cause),
        }
    }

    fn in_world(&mut self, command: PlayerCommand) {
        self.menus.close_all();
        self.perform(command);
    }

    pub(super) fn open_main_menu(&mut self) {
        self.write_recording_or_warn();
        self.take_up(backdrop(&self.content), Role::Backdrop);
        if let Some(store) = &self.store {
            store.tidy();
            (self.saves, self.wiped) = (store.list(), store.list_wiped());
            store.check_listable().unwrap_or_else(|cause| self.warn_of(cause));
        }
        self.menus.open(Page::Title);
    }

    pub(super) fn take_up(&mut self, world: World, role: Role) {
        self.observer = Observer::new(&world, &self.content);
        (self.world, self.role, self.notice) = (world, role, None);
        self.radial = None;
        self.menus.close_all();
        self.controls.let_go();
    }
}
