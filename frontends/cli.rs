//! The command line.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::str::FromStr;
use std::sync::Arc;

use clap::{Args, Parser, Subcommand, ValueEnum, value_parser};

use super::desk::Desk;
use super::headless::Headless;
use super::library::{FrameOptions, Scenario};
use super::{gpu, ssh};
use crate::base::error::{Error, Result};
use crate::base::ids::BackgroundId;
use crate::base::source::Source;
use crate::content::Content;
use crate::content::shelf::Shelf;
use crate::game_loop;
use crate::input::Feature;
use crate::report::Trace;
use crate::save::name::GameName;
use crate::save::store::Store;
use crate::scenario::Staged;
use crate::session::{Afterwards, Session};
use crate::settings::{ColourMode, Overrides, Quality, Settings};

/// A side-on platformer in which your past runs walk beside you. With no command, it opens the
/// main menu.
#[derive(Parser)]
#[command(name = "wornlight", version)]
struct CommandLine {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    options: Options,
}

#[derive(Args)]
struct Options {
    /// Play, or draw a frame, in a window with shaders
    #[arg(long, global = true)]
    gpu: bool,
    /// The folder that holds saves/ and settings.toml [default: the platform's data directory]
    #[arg(long, global = true, value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// A folder of content files to lay over the built-in ones
    #[arg(long, global = true, value_name = "DIR")]
    content: Option<PathBuf>,
    /// auto, truecolor, 256, 16 or mono
    #[arg(long, global = true, alias = "colour", value_name = "MODE")]
    color: Option<ColourMode>,
    /// Draw with ASCII characters only
    #[arg(long, global = true)]
    ascii: bool,
    /// auto, full or lean: how much a terminal is sent
    #[arg(long, global = true, value_name = "LEVEL")]
    quality: Option<Quality>,
    /// Write a report for each tick, pause and resume, as JSON lines
    #[arg(long, global = true, value_name = "FILE")]
    trace: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Continue or start a game with no menu, or take over from a scenario
    Play {
        /// The game to continue, or to start
        #[arg(long, conflicts_with = "scenario")]
        name: Option<GameName>,
        /// Who a new game is played as: smuggler or detective
        #[arg(long, requires = "name", conflicts_with = "scenario")]
        background: Option<BackgroundId>,
        /// Play this scenario's steps, then hand over the controls; nothing is saved
        #[arg(long, value_name = "FILE")]
        scenario: Option<PathBuf>,
    },
    /// Run a scenario with no screen, and print its last report
    Run {
        /// The scenario
        file: PathBuf,
    },
    /// Draw a scenario's last frame
    Frame {
        /// The scenario
        file: PathBuf,
        /// Columns and rows; with --gpu it may be pixels, such as 1280x720
        #[arg(long, default_value = "80x24")]
        size: Dimensions,
        /// What to write [default: text, or png with --gpu]
        #[arg(long, value_enum, ignore_case = true)]
        format: Option<Format>,
        /// Where to write it [default: standard output]
        #[arg(long, value_name = "PATH")]
        out: Option<PathBuf>,
    },
    /// Host the game over SSH, for players with nothing installed
    Serve(Hosting),
}

#[derive(Args)]
pub struct Hosting {
    /// The address and port; 0.0.0.0:2222 lets other machines in
    #[arg(long, default_value = "127.0.0.1:2222", value_name = "ADDRESS")]
    pub listen: String,
    /// How many may play at once [default: 32]
    #[arg(long, value_name = "COUNT", value_parser = value_parser!(u32).range(1..=10_000))]
    pub max_sessions: Option<u32>,
    /// How many games each player may keep [default: 8]
    #[arg(long, value_name = "COUNT", value_parser = value_parser!(u32).range(1..=1000))]
    pub max_saves: Option<u32>,
    /// Save and disconnect a player who has done nothing for this long [default: 900]
    #[arg(long, value_name = "SECONDS", value_parser = value_parser!(u32).range(1..=86_400))]
    pub idle_timeout: Option<u32>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// Glyphs only
    Text,
    /// Glyphs with colour sequences
    Ansi,
    /// Every cell, as JSON
    Cells,
    /// A picture
    Png,
}

#[derive(Clone, Copy)]
struct Dimensions(u16, u16);

impl FromStr for Dimensions {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |digits: &str| digits.trim().parse().ok();
        let sides = text.split_once(['x', 'X', '×']);
        let size = sides.and_then(|(width, height)| Some(Self(number(width)?, number(height)?)));
        size.ok_or("write a size as COLUMNSxROWS, such as 80x24, up to 1000x500")
    }
}

/// Runs the `wornlight` command with this process's arguments.
pub fn command_line() -> ExitCode {
    let CommandLine { command, options } = CommandLine::parse();
    let outcome = match command {
        None => options.play(None, None),
        Some(Command::Play { scenario: Some(file), .. }) => options.play_scenario(&file),
        Some(Command::Play { name, background, .. }) => options.play(name, background),
        Some(Command::Run { file }) => options.run(&file),
        Some(Command::Frame { file, size, format, out }) => options.frame(&file, size, format, out),
        Some(Command::Serve(hosting)) => options.serve(&hosting),
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    // The terminal may be gone, and then there is nobody left to tell.
    let _ = writeln!(io::stderr(), "wornlight: {error}");
    ExitCode::FAILURE
}

impl Options {
    fn play(&self, name: Option<GameName>, background: Option<BackgroundId>) -> Result<()> {
        let shelf = self.shelf()?;
        let content = Arc::new(Content::load(&shelf)?);
        let store = Store::at(self.data_dir.as_deref())?;
        let mut session = Session::new(content.clone(), self.settings(&content)?, Some(store));
        if let Some(name) = name {
            session.continue_or_begin(name, background)?;
        }
        self.play_session(session, &shelf, &content)
    }

    fn play_scenario(&self, file: &Path) -> Result<()> {
        let shelf = self.shelf()?;
        let staged = Staged::new(&Source::read(file)?, Content::load(&shelf)?)?;
        let content = staged.content.clone();
        let session = Session::of_scenario(staged, self.settings(&content)?, Afterwards::HandOver)?;
        self.play_session(session, &shelf, &content)
    }

    fn play_session(&self, mut session: Session, shelf: &Shelf, content: &Content) -> Result<()> {
        session.trace_to(self.trace()?);
        game_loop::run(&mut session, &mut Desk::open(self.gpu, shelf, content)?)
    }

    fn run(&self, file: &Path) -> Result<()> {
        if self.gpu {
            return Err(Error::new("`run` has no screen: for --gpu, use `play --scenario`"));
        }
        let scenario = Scenario::stage(&Source::read(file)?, &self.shelf()?)?;
        let report = scenario.play_traced(&mut Headless::new(glam::Vec2::ONE), self.trace()?)?;
        print((report.to_json() + "\n").as_bytes())
    }

    fn frame(
        &self,
        file: &Path,
        size: Dimensions,
        format: Option<Format>,
        out: Option<PathBuf>,
    ) -> Result<()> {
        let format = format.unwrap_or(if self.gpu { Format::Png } else { Format::Text });
        if format == Format::Png && out.is_none() && io::stdout().is_terminal() {
            return Err(Error::new(
                "a PNG would garble this terminal: give --out PATH, or redirect it",
            ));
        }
        let shelf = self.shelf()?;
        let scenario = Scenario::stage(&Source::read(file)?, &shelf)?;
        let in_cells = || {
            let colour = self.color.unwrap_or(ColourMode::Truecolor);
            let options = FrameOptions::default().size(size.0, size.1).colour(colour);
            let options = options.ascii(self.ascii).quality(self.quality.unwrap_or(Quality::Full));
            scenario.frame_traced(options, self.trace()?)
        };
        let bytes = match (format, self.gpu) {
            (Format::Png, true) => {
                let scene = |view| scenario.last_scene(view, &[Feature::Window], self.trace()?);
                gpu::photograph(&shelf, &scenario.staged.content, [size.0, size.1], scene)?
            }
            (_, true) => return Err(Error::new("--gpu draws only --format png")),
            (Format::Text, _) => in_cells()?.to_text().into_bytes(),
            (Format::Ansi, _) => in_cells()?.to_ansi().into_bytes(),
            (Format::Cells, _) => (in_cells()?.to_cells_json() + "\n").into_bytes(),
            (Format::Png, _) => in_cells()?.to_png(),
        };
        match out {
            Some(path) => {
                std::fs::write(&path, bytes).map_err(|cause| Error::unwritable(&path, cause))
            }
            None => print(&bytes),
        }
    }

    fn serve(&self, hosting: &Hosting) -> Result<()> {
        if self.gpu || self.trace.is_some() {
            return Err(Error::new("`serve` takes neither --gpu nor --trace"));
        }
        ssh::serve(
            hosting,
            &self.shelf()?,
            Store::at(self.data_dir.as_deref())?.folder(),
            self.overrides(),
        )
    }

    fn shelf(&self) -> Result<Shelf> {
        Shelf::open(self.content.as_deref())
    }

    fn overrides(&self) -> Overrides {
        Overrides { colour: self.color, ascii: self.ascii, quality: self.quality }
    }

    fn settings(&self, content: &Content) -> Result<Settings> {
        let path = Store::at(self.data_dir.as_deref())?.settings_path();
        Ok(self.overrides().laid_over(Settings::load(&path, content)?))
    }

    fn trace(&self) -> Result<Option<Trace>> {
        self.trace.as_deref().map(Trace::create).transpose()
    }
}

fn print(bytes: &[u8]) -> Result<()> {
    let mut out = io::stdout().lock();
    match out.write_all(bytes).and_then(|()| out.flush()) {
        // A reader such as `head` has had all that it wants.
        Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.map_err(|cause| Error::new(format!("standard output: {cause}"))),
    }
}
