//! Starting, saving and leaving games, and whatever else the menus ask for.

use std::path::PathBuf;

use toml_edit::value;
use xxhash_rust::xxh3::xxh3_64;

use super::{Role, Session, backdrop};
use crate::base::error::{Error, Result};
use crate::base::files::write_whole;
use crate::base::ids::BackgroundId;
use crate::menu::{Command, Destination, Page};
use crate::observe::Observer;
use crate::save::format::Save;
use crate::save::name::GameName;
use crate::save::store::Store;
use crate::scenario::deed::Deed;
use crate::scene::interface::Card;
use crate::settings::Settings;
use crate::story::News;
use crate::world::{Event, Place, World};

impl Session {
    /// Continues the game of this name, or starts it.
    pub fn continue_or_begin(
        &mut self,
        name: GameName,
        background: Option<BackgroundId>,
    ) -> Result<()> {
        let background =
            background.unwrap_or_else(|| self.content.game.default_background.get_ref().clone());
        self.content.game.check_background(&background).map_err(Error::new)?;
        match self.store.as_ref().and_then(|store| store.find(&name)) {
            Some(listing) => self.resume(listing.save?, listing.path),
            None => self.begin(name, background),
        }
        Ok(())
    }

    /// Writes the game's file, if it has one.
    pub fn save(&self) -> Result<()> {
        let Role::Game { name, path } = &self.role else { return Ok(()) };
        write_whole(path, Save::of(&self.world, name.clone(), &self.content).to_json().as_bytes())
    }

    /// A failure is always told; a success only if there is `praise` for it.
    pub(super) fn save_and_tell(&mut self, praise: Option<String>) {
        match (self.save(), praise) {
            (Err(cause), _) => {
                self.warn(self.content.words.play.save_failed.with(&[("cause", &cause)]))
            }
            (Ok(()), Some(praise)) if matches!(self.role, Role::Game { .. }) => self.notify(praise),
            (Ok(()), _) => {}
        }
    }

    pub(super) fn obey(&mut self, command: Command) {
        match command {
            Command::Begin(name, background) => {
                match self.continue_or_begin(name, Some(background)) {
                    Ok(()) => self.save_and_tell(None),
                    Err(cause) => self.warn(cause.to_string()),
                }
            }
            Command::Load(path) => match Save::read(&path) {
                Ok(save) => self.resume(save, path),
                Err(cause) => self.warn(cause.to_string()),
            },
            Command::Wipe => {
                let wiped = self.store.as_ref().map_or(Ok(()), Store::wipe);
                self.open_main_menu();
                match wiped {
                    Ok(()) => self.notify(self.content.words.wipe.done.to_string()),
                    Err(cause) => self.warn(cause.to_string()),
                }
            }
            Command::Save => self.save_and_tell(Some(self.content.words.play.saved.to_string())),
            Command::ReturnToLantern => self.in_world(Deed::ReturnToLantern),
            Command::Order(order) => self.in_world(Deed::Order(order)),
            Command::Refit(refit) => self.perform(Deed::Refit(refit)),
            Command::Travel(place) => self.in_world(Deed::Travel(place)),
            Command::Refight(boss) => self.in_world(Deed::Refight(boss)),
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
            Command::Change(setting, by) => {
                self.change_settings(|settings| setting.change(settings, by))
            }
            Command::Rebind(action, key) => {
                self.change_settings(|settings| settings.keys.rebind(action, key))
            }
            Command::ResetKeys => {
                let usual = self.content.default_keys.clone();
                self.change_settings(|settings| settings.keys = usual);
            }
        }
    }

    fn in_world(&mut self, deed: Deed) {
        self.menus.close_all();
        self.perform(deed);
    }

    pub(super) fn open_main_menu(&mut self) {
        self.write_recording_or_warn();
        self.take_up(backdrop(&self.content), Role::Backdrop);
        self.saves = self.store.as_ref().map(Store::list).unwrap_or_default();
        self.menus.open(Page::Title);
    }

    pub(super) fn take_up(&mut self, mut world: World, role: Role) {
        if !matches!(role, Role::Scenario) {
            world.proximity_rule = self.settings.proximity;
        }
        self.observer = Observer::new(&world, &self.content);
        (self.world, self.role, self.notice) = (world, role, None);
        self.radial = None;
        self.menus.close_all();
        self.controls.let_go();
    }

    fn begin(&mut self, name: GameName, background: BackgroundId) {
        // Scenario seeds are TOML integers, so a game's seed is kept small enough to be one.
        let seed = xxh3_64(name.file_stem().as_bytes()) >> 32;
        let world =
            World::new(seed, background.clone(), Place::start(&self.content), &self.content);
        let path = self.store.as_ref().map(|store| store.path_for(&name));
        self.take_up(world, path.map_or(Role::Scenario, |path| Role::Game { name, path }));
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

    fn resume(&mut self, save: Save, path: PathBuf) {
        let name = save.name.clone();
        let greeting = self.content.words.play.welcome_back.with(&[("name", &name)]);
        self.take_up(save.clone().into_world(&self.content), Role::Game { name, path });
        self.begin_recording(|opening| opening["saved"] = value(save.to_line()));
        self.notify(greeting);
    }

    fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        let before = self.settings.clone();
        change(&mut self.settings);
        if self.settings.proximity != before.proximity {
            self.perform(Deed::Measure(self.settings.proximity));
        }
        let stored = self
            .store
            .as_ref()
            .map(|store| self.settings.store_changes(&before, &store.settings_path()));
        if let Some(Err(cause)) = stored {
            self.warn(self.content.words.play.settings_failed.with(&[("cause", &cause)]));
        }
    }
}
