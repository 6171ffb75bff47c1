//! The ways into the game for other Rust programs, which the command line uses too.

use std::fmt;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use glam::Vec2;

use super::headless::Headless;
use super::terminal::{Frame, Painter, ScreenSize};
use crate::base::error::{Error, Result};
use crate::base::source::Source;
use crate::content::Content;
use crate::content::files::ContentFiles;
use crate::input::{Feature, Input};
use crate::model::options::{ColourMode, Quality};
use crate::save::store::Store;
use crate::scenario::LoadedScenario;
use crate::scenario::report::{Report, Trace};
use crate::scene::Scene;
use crate::session::game_loop::{self, Renderer};
use crate::session::{Afterwards, Session};
use crate::settings::{Display, Settings};

/// Opens the main menu on `renderer` and plays until the player quits. Saves and settings are in
/// `data_dir`, or else in the platform's data directory.
pub fn play(renderer: &mut dyn Renderer, data_dir: Option<&Path>) -> Result<()> {
    let (content, store) = (Content::load(&ContentFiles::open(None)?)?, Store::at(data_dir)?);
    let settings = Settings::load(&store.settings_path(), &content)?;
    game_loop::run(&mut Session::new(Arc::new(content), settings, Some(store)), renderer)
}

/// A scenario that has been read and checked. It can be played any number of times, always with
/// the same result, and never touches the player's saves or settings. A step that does nothing is
/// named on standard error.
#[derive(Clone)]
pub struct Scenario {
    pub(super) staged: LoadedScenario,
    pub(super) painter: Painter,
}

impl fmt::Debug for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Scenario").finish_non_exhaustive()
    }
}

/// How to draw a [`Frame`]. The default is 80x24 in truecolor.
#[derive(Clone, Copy, Debug)]
pub struct FrameOptions {
    size: ScreenSize,
    pub(super) display: Display,
}

impl Default for FrameOptions {
    fn default() -> Self {
        let display =
            Display { colour: ColourMode::Truecolor, ascii: false, quality: Quality::Full };
        Self { size: ScreenSize::USUAL, display }
    }
}

impl FrameOptions {
    /// Sets the size in cells, at most 1000x500.
    #[must_use]
    pub fn size(self, columns: u16, rows: u16) -> Self {
        Self { size: ScreenSize { columns, rows }, ..self }
    }

    /// Sets how many colours are used.
    #[must_use]
    pub fn colour(self, colour: ColourMode) -> Self {
        Self { display: Display { colour, ..self.display }, ..self }
    }

    /// Keeps to ASCII glyphs.
    #[must_use]
    pub fn ascii(self, ascii: bool) -> Self {
        Self { display: Display { ascii, ..self.display }, ..self }
    }

    pub(super) fn quality(self, quality: Quality) -> Self {
        Self { display: Display { quality, ..self.display }, ..self }
    }
}

impl Scenario {
    /// Reads a scenario file, to be played with the built-in content.
    pub fn load(file: impl AsRef<Path>) -> Result<Self> {
        Self::stage_built_in(&Source::read(file.as_ref())?)
    }

    /// Reads a scenario file, with the files of the folder `content` laid over the built-in ones.
    pub fn load_with_content(file: impl AsRef<Path>, content: impl AsRef<Path>) -> Result<Self> {
        Self::stage(&Source::read(file.as_ref())?, &ContentFiles::open(Some(content.as_ref()))?)
    }

    /// Reads a scenario from its TOML. A `save` in it is relative to the working directory.
    pub fn parse(toml: &str) -> Result<Self> {
        Self::stage_built_in(&Source::new("scenario", toml))
    }

    /// The same scenario with one more step, such as `"right+jump 12"`.
    pub fn step(mut self, step: &str) -> Result<Self> {
        self.staged.script.push(step)?;
        Ok(self)
    }

    /// Plays the steps as fast as the machine goes, and reports on the last tick.
    pub fn run(&self) -> Result<Report> {
        self.play_traced(&mut Headless::new(FrameOptions::default().size.view()), None)
    }

    /// Plays the steps and draws the last frame as a terminal would show it.
    pub fn frame(&self, options: FrameOptions) -> Result<Frame> {
        self.frame_traced(options, None)
    }

    /// Plays the steps on `renderer`, at its pace, and reports on the last tick.
    pub fn play_on(&self, renderer: &mut dyn Renderer) -> Result<Report> {
        self.play_traced(renderer, None)
    }

    /// Plays the steps on `renderer`, then gives it the controls until it quits.
    pub fn hand_over_to(&self, renderer: &mut dyn Renderer) -> Result<Report> {
        self.play_until(Afterwards::HandOver, renderer, None)
    }

    /// A suite of tests stages hundreds of scenarios, so the built-in content is read only once.
    fn stage_built_in(source: &Source) -> Result<Self> {
        static BUILT_IN: LazyLock<Result<(Painter, Content)>> = LazyLock::new(|| {
            let files = ContentFiles::open(None)?;
            let content = Content::load(&files)?;
            Ok((Painter::new(&files, &content)?, content))
        });
        let (painter, content) = BUILT_IN.clone()?;
        Ok(Self { painter, staged: LoadedScenario::new(source, content)? })
    }

    pub(super) fn stage(source: &Source, files: &ContentFiles) -> Result<Self> {
        let content = Content::load(files)?;
        Ok(Self {
            painter: Painter::new(files, &content)?,
            staged: LoadedScenario::new(source, content)?,
        })
    }

    pub(super) fn play_traced(
        &self,
        renderer: &mut dyn Renderer,
        trace: Option<Trace>,
    ) -> Result<Report> {
        self.play_until(Afterwards::End, renderer, trace)
    }

    fn play_until(
        &self,
        afterwards: Afterwards,
        renderer: &mut dyn Renderer,
        trace: Option<Trace>,
    ) -> Result<Report> {
        let settings = Settings::usual(&self.staged.content);
        let mut session = Session::of_scenario(self.staged.clone(), settings, afterwards)?;
        session.trace_to(trace);
        let played = game_loop::run(&mut session, renderer);
        // A game that was handed over has shown them on its screen.
        if afterwards == Afterwards::End {
            session.script_warnings().iter().for_each(|warning| eprintln!("{warning}"));
        }
        played.map(|()| session.report())
    }

    pub(super) fn frame_traced(
        &self,
        options: FrameOptions,
        trace: Option<Trace>,
    ) -> Result<Frame> {
        let FrameOptions { size, display } = options;
        let scene = self.last_scene(size.checked().map_err(Error::new)?.view(), &[], trace)?;
        Ok(Frame::of(&scene, &self.painter, size, display))
    }

    pub(super) fn last_scene(
        &self,
        view: Vec2,
        features: &[Feature],
        trace: Option<Trace>,
    ) -> Result<Scene> {
        let mut headless = Headless::new(view);
        headless.announcements.extend(features.iter().copied().map(Input::Has));
        self.play_traced(&mut headless, trace)?;
        Ok(headless.last_scene.expect("an unpaced loop draws its last frame"))
    }
}
