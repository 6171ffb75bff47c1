//! Beginning, resuming and saving games.

use std::sync::Arc;

use toml_edit::{DocumentMut, value};
use xxhash_rust::xxh3::xxh3_64;

use super::reload::carried_over;
use super::{Role, Session};
use crate::base::error::{Error, Result};
use crate::base::ids::BackgroundId;
use crate::base::text::defused;
use crate::content::Content;
use crate::model::game_name::GameName;
use crate::save::claim::Claim;
use crate::save::writer::SaveWriter;
use crate::scene::interface::Card;
use crate::sim::queries::goal::goal;
use crate::sim::world::World;
use crate::sim::world::command::WorldCommand;

impl Session {
    #[cfg(feature = "ssh")]
    pub fn of_guest(content: Arc<Content>, settings: crate::settings::Settings) -> Self {
        Self { is_guest: true, ..Self::new(content, settings, None) }
    }

    /// The game that is being played, if it is one that is saved.
    #[cfg(feature = "ssh")]
    pub fn game_name(&self) -> Option<&GameName> {
        self.files.open_game.as_ref().map(|(name, _)| name)
    }

    /// If the game has gone or cannot be opened, the main menu stays and shows as much.
    #[cfg(feature = "ssh")]
    pub fn resume_paused(&mut self, name: &GameName) {
        if self.has_game(name) && self.continue_or_begin(name.clone(), None).is_ok() {
            self.interrupt();
        }
    }

    /// As the main menu last listed them.
    pub fn has_game(&self, name: &GameName) -> bool {
        self.files.has_game(name)
    }

    /// Continues the game of this name, or starts it.
    pub fn continue_or_begin(
        &mut self,
        name: GameName,
        background: Option<BackgroundId>,
    ) -> Result<()> {
        let background =
            background.unwrap_or_else(|| self.content.game.default_background.get_ref().clone());
        self.content.game.check_background(&background).map_err(Error::new)?;
        let Some(store) = &self.files.store else { return self.begin(name, background, None) };
        let listing = store.find(&name);
        let path =
            listing.as_ref().map_or_else(|| store.path_for(&name), |listing| listing.path.clone());
        let claim = Claim::on(path)?;
        if !claim.exists() {
            return self.begin(name, background, Some(SaveWriter::of(claim)?));
        }
        let has_backup = listing.is_some_and(|listing| listing.backup.is_some());
        let advice = has_backup.then(|| self.content.words.games.has_backup.clone());
        self.resume(claim).map_err(|cause| advice.iter().fold(cause, Error::followed_by))
    }

    /// Writes the game's file, if it has one, and waits until that is done.
    pub fn save(&self) -> Result<()> {
        self.files.save(&self.world, &self.content)
    }

    /// Plays on with other content. What could not be read stays on show until it can.
    pub fn take_content(&mut self, content: Result<Arc<Content>>) {
        let carried =
            content.and_then(|new| Ok((carried_over(&self.world, &self.content, &new)?, new)));
        let failed = |cause| self.content.words.play.reload_failed.with(&[("cause", cause)]);
        self.notices.fault = carried.as_ref().err().map(|cause: &Error| failed(cause));
        let Ok((world, content)) = carried else { return };
        let (was_paused, game) = (self.is_paused(), self.files.open_game.take());
        self.content = content;
        let ended = self.recorder.end(&self.world);
        self.heed_palette();
        match self.role {
            Role::Backdrop => self.open_main_menu(),
            Role::Played => self.take_up(world, Role::Played),
        }
        self.files.open_game = game;
        self.notify(self.content.words.play.reloaded.to_string());
        self.tell_of_ended_recording(ended);
        if was_paused {
            self.interrupt();
        }
    }

    /// It is read only once it has been claimed, so that it is the last that was written.
    pub(super) fn resume(&mut self, claim: Claim) -> Result<()> {
        let save = claim.read()?;
        let (name, world) = (save.file().name.clone(), save.clone().into_world(&self.content)?);
        let greeting = self.content.words.play.welcome_back.with(&[("name", &name)]);
        let game = (name, SaveWriter::of(claim)?);
        self.take_up_game(world, Some(game), |opening| opening["saved"] = value(save.to_line()));
        self.notify(greeting);
        Ok(())
    }

    pub(super) fn restore(&mut self, mut claim: Claim) -> Result<()> {
        // Another copy of the game may have mended it since it was listed, and played on.
        let aside = claim.read().is_err().then(|| claim.restore()).transpose()?;
        self.resume(claim)?;
        if let Some(file) = aside.as_ref().and_then(|aside| aside.file_name()) {
            let file = defused(&file.to_string_lossy());
            self.notify(self.content.words.games.restored.with(&[("file", &file)]));
        }
        Ok(())
    }

    /// A failure is always told; a success only if there is `praise` for it.
    pub(super) fn save_and_tell(&mut self, praise: Option<String>) {
        match (self.save(), praise) {
            (Err(cause), _) => self.warn_unsaved(cause),
            (Ok(()), Some(praise)) if self.files.open_game.is_some() => self.notify(praise),
            (Ok(()), _) => {}
        }
    }

    pub(super) fn warn_unsaved(&mut self, cause: Error) {
        self.warn(self.content.words.play.save_failed.with(&[("cause", &cause)]));
    }

    fn begin(
        &mut self,
        name: GameName,
        background: BackgroundId,
        writer: Option<SaveWriter>,
    ) -> Result<()> {
        // Scenario seeds are TOML integers, so a game's seed is kept small enough to be one.
        let (seed, room) = (xxh3_64(name.file_stem().as_bytes()) >> 32, self.content.start_room()?);
        let world = World::new(seed, background.clone(), room.clone(), room.start, &self.content);
        self.take_up_game(world, writer.map(|writer| (name, writer)), |opening| {
            (opening["seed"], opening["background"]) =
                (value(seed as i64), value(background.as_ref()));
        });
        let words = &self.content.words.play;
        let (title, text) = (words.opening.label.to_string(), words.opening.about.to_string());
        let goal = goal(&self.world, &self.content);
        let footnote = goal.map(|goal| words.opening_footnote.with(&[("goal", &goal.text)]));
        let card = Card { title, text, footnote: footnote.unwrap_or_default(), colour: None };
        self.observer.show_card(card, &self.content);
        if self.is_guest {
            self.warn(self.content.words.title.guest.to_string());
        }
        Ok(())
    }

    /// `opening` writes the keys of a scenario that starts as this game does.
    fn take_up_game(
        &mut self,
        mut world: World,
        game: Option<(GameName, SaveWriter)>,
        opening: impl FnOnce(&mut DocumentMut),
    ) {
        world.perform(&WorldCommand::Measure(self.settings.proximity), &self.content);
        self.take_up(world, Role::Played);
        self.files.open_game = game;
        let begun = self.recorder.begin(opening, &mut self.world, &self.content);
        self.warn_if_failed(begun);
    }
}
