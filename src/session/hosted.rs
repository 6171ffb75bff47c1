//! A session on a server.

use std::sync::Arc;

use super::{Role, Session};
use crate::content::Content;
use crate::model::game_name::GameName;
use crate::settings::Settings;

impl Session {
    pub fn of_guest(content: Arc<Content>, settings: Settings) -> Self {
        Self { is_guest: true, ..Self::new(content, settings, None) }
    }

    /// The game that is being played, if it is one that is saved.
    pub fn game_name(&self) -> Option<&GameName> {
        if let Role::Game { name, .. } = &self.role { Some(name) } else { None }
    }

    /// If the game has gone or cannot be opened, the main menu stays and shows as much.
    pub fn resume_paused(&mut self, name: &GameName) {
        if self.has_game(name) && self.continue_or_begin(name.clone(), None).is_ok() {
            self.interrupt();
        }
    }
}
