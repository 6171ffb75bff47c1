//! The player's saves and settings, and the one game of them that is being played.

use crate::base::error::{Error, Result};
use crate::content::Content;
use crate::model::game_name::GameName;
use crate::save::format::Save;
use crate::save::store::{Listing, Store};
use crate::save::wiped::WipedGame;
use crate::save::writer::SaveWriter;
use crate::settings::Settings;
use crate::sim::world::World;

#[derive(Default)]
pub struct PlayerFiles {
    /// Absent when nothing may be read from the player's files or written to them.
    pub store: Option<Store>,
    /// As the main menu last listed them.
    pub saves: Vec<Listing>,
    pub wiped: Vec<WipedGame>,
    /// Absent behind the main menu, and in play that is never saved.
    pub open_game: Option<(GameName, SaveWriter)>,
}

impl PlayerFiles {
    pub fn list_again(&mut self) -> Result<()> {
        let Some(store) = &self.store else { return Ok(()) };
        store.tidy();
        (self.saves, self.wiped) = (store.list(), store.list_wiped());
        store.check_listable()
    }

    pub fn has_game(&self, name: &GameName) -> bool {
        self.saves.iter().any(|listing| listing.is_called(name))
    }

    pub fn has_room_for_another(&self) -> bool {
        self.store.as_ref().is_none_or(|store| store.has_room_beside(self.saves.len()))
    }

    /// Writes the game's file, if it has one, and waits until that is done.
    pub fn save(&self, world: &World, content: &Content) -> Result<()> {
        let Some((name, writer)) = &self.open_game else { return Ok(()) };
        writer
            .write_now(Save::of(world, name.clone(), content))
            .map_err(|cause| self.for_player(cause))
    }

    /// The same in the middle of play, with no waiting.
    pub fn save_in_passing(&self, world: &World, content: &Content) {
        if let Some((name, writer)) = &self.open_game {
            writer.write_soon(Save::of(world, name.clone(), content));
        }
    }

    /// Why the latest save in passing failed, once.
    pub fn failure(&self) -> Option<Error> {
        self.open_game.as_ref()?.1.failure().map(|cause| self.for_player(cause))
    }

    pub fn store_settings(
        &self,
        now: &Settings,
        before: &Settings,
        content: &Content,
    ) -> Result<()> {
        let Some(store) = &self.store else { return Ok(()) };
        let path = store.settings_path();
        let store = || {
            if store.is_hosted() {
                Settings::put_aside_if_damaged(&path, content)?;
            }
            now.store_changes(before, &path, content)
        };
        store().map_err(|cause| self.for_player(cause))
    }

    pub fn for_player(&self, cause: Error) -> Error {
        self.store.iter().fold(cause, |cause, store| store.for_player(cause))
    }
}
