//! The commands that take over a screen: playing and editing.

use std::path::Path;
use std::sync::Arc;

use super::super::devices::Devices;
use super::super::watch::Watch;
use super::arguments::{Options, Play};
use crate::base::error::{Error, Result};
use crate::base::faults::Faults;
use crate::base::ids::RoomId;
use crate::base::source::Source;
use crate::content::Content;
use crate::content::files::ContentFiles;
use crate::save::store::Store;
use crate::scenario::LoadedScenario;
use crate::scenario::recording::Recording;
use crate::session::{Afterwards, Session, game_loop};
use crate::settings::Settings;
use crate::tools::editor::Editor;

impl Options {
    pub(super) fn play(&self, play: Play) -> Result<()> {
        let mut watch = self.content.as_deref().map(Watch::over);
        let scenario = play.scenario.as_deref().map(Source::read).transpose()?;
        let stage = |source: &Source, files: &ContentFiles| {
            LoadedScenario::new(source, Content::load(files)?)
        };
        let files = self.files()?;
        let staged = scenario.as_ref().map(|source| stage(source, &files)).transpose()?;
        let content = staged.as_ref().map_or_else(
            || Content::load(&files).map(Arc::new),
            |staged| Ok(staged.content.clone()),
        )?;
        let settings = self.settings(&content)?;
        let mut session = match staged {
            Some(staged) => Session::before_scenario(staged, settings, Afterwards::HandOver),
            None => {
                Session::new(content.clone(), settings, Some(Store::at(self.data_dir.as_deref())?))
            }
        };
        if let Some(path) = &play.record {
            session.record_to(Recording::create(path)?, scenario.as_ref())?;
        }
        session.set_up()?;
        // A save's faults are told first, but a new game touches no folder until it can be played.
        let mut name = play.name;
        if let Some(name) = name.take_if(|name| session.has_game(name)) {
            session.continue_or_begin(name, play.background.clone())?;
        }
        session.trace_to(self.trace()?);
        let mut devices = Devices::open(self.gpu, &files, &content)?;
        if let Some(name) = name {
            session.continue_or_begin(name, play.background)?;
        }
        let reload = |devices: &mut Devices| {
            let files = self.files()?;
            let content = match &scenario {
                Some(source) => stage(source, &files)?.content,
                None => Arc::new(Content::load(&files)?),
            };
            devices.redress(&files, &content).map(|()| content)
        };
        game_loop::run_with(&mut session, &mut devices, |session, devices| {
            if watch.as_mut().is_some_and(Watch::has_changed) {
                session.take_content(reload(devices));
            }
        })
    }

    pub(super) fn edit(&self, room: RoomId) -> Result<()> {
        let folder: &Path = self.content.as_deref().ok_or_else(|| {
            Error::new("give --content DIR: the folder that the room is saved in")
        })?;
        if self.gpu {
            return Err(Error::new("the editor runs in a terminal: leave out --gpu"));
        }
        let mut faults = Faults::default();
        let files = ContentFiles::examine(folder.exists().then_some(folder), &mut faults)?;
        let files = faults.or_first(files)?;
        let content = Content::examine(&files, &mut Faults::default())?;
        let mut editor = Editor::open(room, folder, files.clone(), self.settings(&content)?)?;
        editor.cache = self.survey_cache();
        // The terminal is given back before anything is said about unsaved work.
        let last_words = editor.run(&mut Devices::open(false, &files, &content)?)?;
        super::print(last_words.map(|words| words + "\n").unwrap_or_default().as_bytes())
    }

    fn settings(&self, content: &Content) -> Result<Settings> {
        let path = Store::at(self.data_dir.as_deref())?.settings_path();
        Ok(self.overrides().laid_over(Settings::load(&path, content)?))
    }
}
