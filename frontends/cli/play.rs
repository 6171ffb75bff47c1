//! The commands that take over a screen: playing and editing.

use std::path::Path;
use std::sync::Arc;

use super::super::desk::Desk;
use super::super::watch::Watch;
use super::Options;
use super::arguments::Play;
use crate::base::error::{Error, Result};
use crate::base::faults::Faults;
use crate::base::ids::RoomId;
use crate::base::source::Source;
use crate::content::Content;
use crate::content::shelf::Shelf;
use crate::editor::Editor;
use crate::game_loop;
use crate::save::store::Store;
use crate::scenario::Staged;
use crate::scenario::recording::Recording;
use crate::session::{Afterwards, Session};
use crate::settings::Settings;

impl Options {
    pub(super) fn play(&self, play: Play) -> Result<()> {
        let mut watch = self.content.as_deref().map(Watch::over);
        let scenario = play.scenario.as_deref().map(Source::read).transpose()?;
        let stage = |source: &Source, shelf: &Shelf| Staged::new(source, Content::load(shelf)?);
        let shelf = self.shelf()?;
        let staged = scenario.as_ref().map(|source| stage(source, &shelf)).transpose()?;
        let content = staged.as_ref().map_or_else(
            || Content::load(&shelf).map(Arc::new),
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
        let mut desk = Desk::open(self.gpu, &shelf, &content)?;
        if let Some(name) = name {
            session.continue_or_begin(name, play.background)?;
        }
        let reload = |desk: &mut Desk| {
            let shelf = self.shelf()?;
            let content = match &scenario {
                Some(source) => stage(source, &shelf)?.content,
                None => Arc::new(Content::load(&shelf)?),
            };
            desk.redress(&shelf, &content).map(|()| content)
        };
        game_loop::run_with(&mut session, &mut desk, |session, desk| {
            if watch.as_mut().is_some_and(Watch::has_changed) {
                session.take_content(reload(desk));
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
        let shelf = Shelf::open(folder.exists().then_some(folder))?;
        let content = Content::examine(&shelf, &mut Faults::default())?;
        let editor = Editor::open(room, folder, shelf.clone(), self.settings(&content)?)?;
        // The terminal is given back before anything is said about unsaved work.
        let last_words = editor.run(&mut Desk::open(false, &shelf, &content)?)?;
        super::print(last_words.map(|words| words + "\n").unwrap_or_default().as_bytes())
    }

    fn settings(&self, content: &Content) -> Result<Settings> {
        let path = Store::at(self.data_dir.as_deref())?.settings_path();
        Ok(self.overrides().laid_over(Settings::load(&path, content)?))
    }
}
