//! Beginning, resuming and saving games.

use std::path::PathBuf;

use toml_edit::value;
use xxhash_rust::xxh3::xxh3_64;

use super::{Role, Session};
use crate::base::error::{Error, Result};
use crate::base::ids::BackgroundId;
use crate::base::text::defused;
use crate::model::game_name::GameName;
use crate::save::claim::Claim;
use crate::save::format::Save;
use crate::save::writer::SaveWriter;
use crate::scene::interface::Card;
use crate::story::News;
use crate::world::{Event, Place, World};

impl Session {
    /// As the main menu last listed them.
    pub fn has_game(&self, name: &GameName) -> bool {
        self.saves.iter().any(|listing| listing.is_called(name))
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
        let Some(store) = &self.store else {
            self.begin(name, background, None);
            return Ok(());
        };
        let listing = store.find(&name);
        let path =
            listing.as_ref().map_or_else(|| store.path_for(&name), |listing| listing.path.clone());
        let claim = Claim::on(path)?;
        if !claim.exists() {
            return SaveWriter::of(claim).map(|writer| self.begin(name, background, Some(writer)));
        }
        let has_backup = listing.is_some_and(|listing| listing.backup.is_some());
        let advice = has_backup.then(|| self.content.words.games.has_backup.clone());
        self.take_claimed(claim).map_err(|cause| advice.iter().fold(cause, Error::followed_by))
    }

    pub(super) fn resume(&mut self, path: PathBuf) -> Result<()> {
        self.take_claimed(Claim::on(path)?)
    }

    pub(super) fn restore(&mut self, path: PathBuf) -> Result<()> {
        let mut claim = Claim::on(path)?;
        // Another copy of the game may have mended it since it was listed, and played on.
        let aside = claim.read().is_err().then(|| claim.restore()).transpose()?;
        self.take_claimed(claim)?;
        if let Some(file) = aside.as_ref().and_then(|aside| aside.file_name()) {
            let file = defused(&file.to_string_lossy());
            self.notify(self.content.words.games.restored.with(&[("file", &file)]));
        }
        Ok(())
    }

    /// Writes the game's file, if it has one, and waits until that is done.
    pub fn save(&self) -> Result<()> {
        let written = self.to_save().map_or(Ok(()), |(writer, save)| writer.write_now(save));
        written.map_err(|cause| self.for_player(cause))
    }

    /// The same in the middle of play, with no waiting.
    pub(super) fn save_in_passing(&self) {
        self.to_save().into_iter().for_each(|(writer, save)| writer.write_soon(save));
    }

    pub(super) fn save_if_due(&self) {
        if self.ticks.is_multiple_of(self.content.tuning.interface.save_time.ticks().into()) {
            self.save_in_passing();
        }
    }

    pub(super) fn report_failed_save(&mut self) {
        if let Role::Game { writer, .. } = &self.role
            && let Some(cause) = writer.failure()
        {
            self.warn_unsaved(self.for_player(cause));
        }
    }

    /// A failure is always told; a success only if there is `praise` for it.
    pub(super) fn save_and_tell(&mut self, praise: Option<String>) {
        match (self.save(), praise) {
            (Err(cause), _) => self.warn_unsaved(cause),
            (Ok(()), Some(praise)) if matches!(self.role, Role::Game { .. }) => self.notify(praise),
            (Ok(()), _) => {}
        }
    }

    pub(super) fn for_player(&self, cause: Error) -> Error {
        self.store.iter().fold(cause, |cause, store| store.for_player(cause))
    }

    pub(super) fn warn_of(&mut self, cause: Error) {
        self.warn(self.for_player(cause).to_string());
    }

    fn warn_unsaved(&mut self, cause: Error) {
        self.warn(self.content.words.play.save_failed.with(&[("cause", &cause)]));
    }

    fn to_save(&self) -> Option<(&SaveWriter, Save)> {
        let Role::Game { name, writer } = &self.role else { return None };
        Some((writer, Save::of(&self.world, name.clone(), &self.content)))
    }

    fn begin(&mut self, name: GameName, background: BackgroundId, writer: Option<SaveWriter>) {
        // Scenario seeds are TOML integers, so a game's seed is kept small enough to be one.
        let seed = xxh3_64(name.file_stem().as_bytes()) >> 32;
        let world =
            World::new(seed, background.clone(), Place::start(&self.content), &self.content);
        self.take_up_game(
            world,
            writer.map_or(Role::Scenario, |writer| Role::Game { name, writer }),
        );
        self.begin_recording(|opening| {
            (opening["seed"], opening["background"]) =
                (value(seed as i64), value(background.as_ref()));
        });
        let words = &self.content.words.play;
        let (title, text) = (words.opening.label.to_string(), words.opening.about.to_string());
        let card = Card { title, text, footnote: words.opening_footnote.to_string(), colour: None };
        self.observer.show_card(card, &self.content);
        let waiting =
            self.world.story.messages.iter().map(|id| Event::News(News::Message(id.clone())));
        self.world.events.extend(waiting);
        self.answer_events();
        if self.is_guest {
            self.warn(self.content.words.title.guest.to_string());
        }
    }

    fn take_up_game(&mut self, mut world: World, role: Role) {
        world.proximity_rule = self.settings.proximity;
        self.take_up(world, role);
    }

    /// It is read only once it has been claimed, so that it is the last that was written.
    fn take_claimed(&mut self, claim: Claim) -> Result<()> {
        let save = claim.read()?;
        let (name, writer) = (save.name.clone(), SaveWriter::of(claim)?);
        let greeting = self.content.words.play.welcome_back.with(&[("name", &name)]);
        self.take_up_game(save.clone().into_world(&self.content), Role::Game { name, writer });
        self.begin_recording(|opening| opening["saved"] = value(save.to_line()));
        self.notify(greeting);
        Ok(())
    }
}
