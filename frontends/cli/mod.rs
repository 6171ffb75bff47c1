//! The command line.

mod arguments;
mod check;
mod doctor;
mod export;
mod play;
mod reference;

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;

use self::arguments::{Command, CommandLine, Dimensions, Format, Options, Play};
use super::headless::Headless;
use super::hosting::Hosting;
use super::library::{FrameOptions, Scenario};
use super::{gpu, ssh};
use crate::base::error::{Error, Result};
use crate::base::files::has_extension;
use crate::base::source::Source;
use crate::content::files::ContentFiles;
use crate::input::Feature;
use crate::model::options::{ColourMode, Quality};
use crate::save::store::Store;
use crate::scenario::report::Trace;
use crate::settings::Overrides;

/// Runs the `wornlight` command with this process's arguments.
pub fn command_line() -> ExitCode {
    let CommandLine { command, options } = CommandLine::parse();
    #[cfg(unix)]
    super::signals::survive_size_limit();
    let outcome = match command {
        None => options.play(Play::default()),
        Some(Command::Play(play)) => options.play(play),
        Some(Command::Edit { room }) => options.edit(room),
        Some(Command::Check(check)) => options.check(&check),
        Some(Command::Export(export)) => options.export(&export),
        Some(Command::Run { file }) => options.run(&file),
        Some(Command::Frame { file, size, format, out }) => options.frame(&file, size, format, out),
        Some(Command::Doctor) => options.doctor(),
        Some(Command::Completions { shell }) => print(&reference::completions(shell)),
        Some(Command::Man) => reference::man_page().and_then(|page| print(&page)),
        Some(Command::Serve(hosting)) => options.serve(&hosting),
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    // The terminal may be gone, and then there is nobody left to tell.
    let _ = writeln!(io::stderr(), "wornlight: {error}");
    ExitCode::FAILURE
}

impl Options {
    fn run(&self, file: &Path) -> Result<()> {
        if self.gpu {
            return Err(Error::new("`run` has no screen: for --gpu, use `play --scenario`"));
        }
        let scenario = Scenario::stage(&Source::read(file)?, &self.files()?)?;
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
        let is_picture = self.gpu || out.as_ref().is_some_and(|out| has_extension(out, "png"));
        let format = format.unwrap_or(if is_picture { Format::Png } else { Format::Text });
        if format == Format::Png && out.is_none() && io::stdout().is_terminal() {
            return Err(Error::new(
                "a PNG would garble this terminal: give --out PATH, or redirect it",
            ));
        }
        let files = self.files()?;
        let scenario = Scenario::stage(&Source::read(file)?, &files)?;
        let in_cells =
            || scenario.frame_traced(self.frame_options().size(size.0, size.1), self.trace()?);
        let bytes = match (format, self.gpu) {
            (Format::Png, true) => {
                let scene = |view| scenario.last_scene(view, &[Feature::Window], self.trace()?);
                gpu::photograph(&files, &scenario.staged.content, [size.0, size.1], scene)?
            }
            (_, true) => return Err(Error::new("--gpu draws only --format png")),
            (Format::Text, _) => in_cells()?.to_text().into_bytes(),
            (Format::Ansi, _) => in_cells()?.to_ansi().into_bytes(),
            (Format::Cells, _) => (in_cells()?.to_cells_json() + "\n").into_bytes(),
            (Format::Snapshot, _) => in_cells()?.to_snapshot().into_bytes(),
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
            &self.files()?,
            Store::at(self.data_dir.as_deref())?.folder(),
            self.overrides(),
        )
    }

    fn files(&self) -> Result<ContentFiles> {
        ContentFiles::open(self.content.as_deref())
    }

    fn overrides(&self) -> Overrides {
        Overrides { colour: self.color, ascii: self.ascii, quality: self.quality }
    }

    /// A drawn frame goes by the flags alone.
    fn frame_options(&self) -> FrameOptions {
        let options = FrameOptions::default().colour(self.color.unwrap_or(ColourMode::Truecolor));
        options.ascii(self.ascii).quality(self.quality.unwrap_or(Quality::Full))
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
