//! The command line's shape, and its help.

use std::path::PathBuf;
use std::str::FromStr;

use clap::{ArgGroup, Args, Parser, Subcommand, ValueEnum, value_parser};

use super::super::hosting::Hosting;
use crate::base::ids::{BackgroundId, RoomId};
use crate::base::units::Fraction;
use crate::model::game_name::GameName;
use crate::model::options::{ColourMode, Quality};

pub const EXAMPLES: &str = "\
Examples:
  wornlight                             Open the main menu
  wornlight play --name Ada             Continue Ada's game, or start it
  wornlight --gpu                       Play in a window
  wornlight doctor                      See what this terminal can do
  wornlight --color 256 --quality lean  Send little, for a slow link
  wornlight edit attic --content mod    Make a room of your own
  wornlight frame s.toml --format ansi  Draw a scenario's last frame";

/// A side-on platformer in which your past runs walk beside you. With no command, it opens the
/// main menu.
#[derive(Parser)]
#[command(name = "wornlight", version, after_help = EXAMPLES)]
pub struct CommandLine {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub options: Options,
}

#[derive(Args)]
pub struct Options {
    /// Play, or draw a frame, in a window with shaders
    #[arg(long, global = true)]
    pub gpu: bool,
    /// The folder that holds saves/ and settings.toml [default: the platform's data directory]
    #[arg(long, global = true, value_name = "DIR")]
    pub data_dir: Option<PathBuf>,
    /// A folder of content files to lay over the built-in ones
    #[arg(long, global = true, value_name = "DIR")]
    pub content: Option<PathBuf>,
    /// auto, truecolor, 256, 16 or mono
    #[arg(long, global = true, alias = "colour", value_name = "MODE")]
    pub color: Option<ColourMode>,
    /// Draw with ASCII characters only
    #[arg(long, global = true)]
    pub ascii: bool,
    /// auto, full or lean: how much a terminal is sent
    #[arg(long, global = true, value_name = "LEVEL")]
    pub quality: Option<Quality>,
    /// Write a report for each tick, pause and resume, as JSON lines
    #[arg(long, global = true, value_name = "FILE")]
    pub trace: Option<PathBuf>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Continue or start a game with no menu, or take over from a scenario
    Play(Play),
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
        /// What to write [default: text, or png with --gpu or an --out that ends in .png]
        #[arg(long, value_enum, ignore_case = true)]
        format: Option<Format>,
        /// Where to write it [default: standard output]
        #[arg(long, value_name = "PATH")]
        out: Option<PathBuf>,
    },
    /// Write a scenario as an animated GIF or an asciicast
    Export(Export),
    /// Find every fault in the content, and play the world to prove that it can be finished
    Check(Check),
    /// Edit a room, or start a new one, in the folder given by --content
    Edit {
        /// The room's id, which is the name of its file
        room: RoomId,
    },
    /// Host the game over SSH, for players with nothing installed
    Serve(Hosting),
    /// Tell what this terminal can do, and how to get more from it
    Doctor,
    /// Print a completion script for a shell
    Completions {
        /// The shell
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
    /// Print the man page
    Man,
}

#[derive(Args, Default)]
pub struct Play {
    /// The game to continue, or to start
    #[arg(long, conflicts_with = "scenario")]
    pub name: Option<GameName>,
    /// Who a new game is played as: smuggler or detective
    #[arg(long, requires = "name", conflicts_with = "scenario")]
    pub background: Option<BackgroundId>,
    /// Play this scenario's steps, then hand over the controls; nothing is saved
    #[arg(long, value_name = "FILE")]
    pub scenario: Option<PathBuf>,
    /// Write what is played as a scenario that replays it
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
}

#[derive(Args)]
pub struct Export {
    /// The scenario
    pub file: PathBuf,
    /// Where to write it; .gif or .cast chooses the format
    #[arg(long, value_name = "PATH")]
    pub out: PathBuf,
    /// The format, whatever the file is called
    #[arg(long, value_enum, ignore_case = true)]
    pub format: Option<FilmFormat>,
    /// Columns and rows
    #[arg(long, default_value = "80x24")]
    pub size: Dimensions,
    /// Frames a second
    #[arg(long, default_value_t = 20, value_parser = value_parser!(u64).range(1..=30))]
    pub fps: u64,
    /// Leave out the ticks before this one
    #[arg(long, default_value_t = 0, value_name = "TICK")]
    pub from: u64,
}

#[derive(Args)]
#[command(group = ArgGroup::new("picture").args(["room", "map"]).requires("out"))]
pub struct Check {
    /// A folder of content files to lay over the built-in ones
    #[arg(value_name = "DIR")]
    pub folder: Option<PathBuf>,
    /// Also draw this whole room as a PNG
    #[arg(long, value_name = "ROOM")]
    pub room: Option<RoomId>,
    /// Also draw the world map as a PNG
    #[arg(long)]
    pub map: bool,
    /// Where to write the picture
    #[arg(long, value_name = "PATH", requires = "picture")]
    pub out: Option<PathBuf>,
    /// The time of day in a room's picture, from 0 to 1
    #[arg(long, default_value_t = 0.3, value_parser = time_of_day)]
    pub time: f32,
}

fn time_of_day(text: &str) -> Result<f32, String> {
    let number: f32 = text.parse().map_err(|_| format!("`{text}` is not a number"))?;
    Ok(Fraction::try_from(number)?.0)
}

#[derive(Clone, Copy, ValueEnum)]
pub enum FilmFormat {
    /// An animated picture
    Gif,
    /// What a terminal is sent, with its times, for asciinema
    #[value(alias = "cast")]
    Asciicast,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    /// Glyphs only
    Text,
    /// Glyphs with colour sequences
    Ansi,
    /// Every cell, as JSON
    Cells,
    /// Glyphs and colours, as text to compare
    Snapshot,
    /// A picture
    Png,
}

#[derive(Clone, Copy)]
pub struct Dimensions(pub u16, pub u16);

impl FromStr for Dimensions {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |digits: &str| digits.trim().parse().ok();
        let sides = text.split_once(['x', 'X', '×']);
        let size = sides.and_then(|(width, height)| Some(Self(number(width)?, number(height)?)));
        size.ok_or("write a size as COLUMNSxROWS, such as 80x24, up to 1000x500")
    }
}
