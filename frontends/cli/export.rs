//! `wornlight export`: a scenario as a film.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::time::Duration;

use glam::Vec2;

use super::super::library::Scenario;
use super::super::terminal::ScreenSize;
use super::super::terminal::film::{Cast, Gif, Reel};
use super::arguments::{Export, FilmFormat, Options};
use crate::base::error::{Error, Result};
use crate::base::files::{has_extension, write_whole_with};
use crate::base::source::Source;
use crate::base::text::defused;
use crate::base::units::TICKS_PER_SECOND;
use crate::input::Input;
use crate::scene::Scene;
use crate::session::game_loop::{Pace, Renderer};

const LARGEST: ScreenSize = ScreenSize { columns: 400, rows: 200 };

struct Camera<'a> {
    reel: Box<dyn Reel + 'a>,
    export: &'a Export,
    size: ScreenSize,
    ticks: u64,
    last_tick: u64,
    percent: Option<u64>,
}

impl Options {
    pub(super) fn export(&self, export: &Export) -> Result<()> {
        let format = export.film_format()?;
        let size = ScreenSize { columns: export.size.0, rows: export.size.1 };
        if !size.is_playable() || !LARGEST.holds(size) || self.gpu {
            let smallest = ScreenSize::SMALLEST;
            return Err(Error::new(format!(
                "a film is of a terminal, from {smallest} to {LARGEST}"
            )));
        }
        let scenario = Scenario::stage(&Source::read(&export.file)?, &self.files()?)?;
        let last_tick = scenario.staged.script.ticks().max(1);
        if export.from >= last_tick {
            return Err(Error::in_file(
                &export.file,
                format!("ends at tick {last_tick}, before --from"),
            ));
        }
        let (painter, display) = (scenario.painter.clone(), self.frame_options().display);
        #[cfg(unix)]
        clear_up_if_stopped(export.out.clone()).map_err(Error::new)?;
        write_whole_with(&export.out, |file| {
            let mut out = BufWriter::new(file);
            let reel: io::Result<Box<dyn Reel>> = match format {
                FilmFormat::Gif => {
                    Gif::new(&mut out, painter, size, display).map(|gif| Box::new(gif) as _)
                }
                FilmFormat::Asciicast => {
                    Cast::new(&mut out, painter, size, display).map(|cast| Box::new(cast) as _)
                }
            };
            let unwritable = |cause| Error::unwritable(&export.out, cause);
            let mut camera = Camera {
                reel: reel.map_err(unwritable)?,
                export,
                size,
                ticks: 0,
                last_tick,
                percent: None,
            };
            scenario.play_traced(&mut camera, self.trace()?)?;
            camera.reel.end().map_err(unwritable)?;
            drop(camera);
            out.flush().map_err(unwritable)
        })
    }
}

/// Leaves no draft of `out`, from this export or from one that was killed.
#[cfg(unix)]
fn clear_up_if_stopped(out: std::path::PathBuf) -> io::Result<()> {
    use crate::base::files::remove_drafts_of;
    remove_drafts_of(&out);
    super::super::signals::on_stop(move |signal| {
        remove_drafts_of(&out);
        let _ = writeln!(io::stderr());
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    })
}

impl Export {
    fn film_format(&self) -> Result<FilmFormat> {
        match self.format {
            Some(format) => Ok(format),
            None if has_extension(&self.out, "gif") => Ok(FilmFormat::Gif),
            None if has_extension(&self.out, "cast") => Ok(FilmFormat::Asciicast),
            None => Err(Error::in_file(&self.out, "name it .gif or .cast, or give --format")),
        }
    }
}

impl Camera<'_> {
    /// One line that is rewritten on a terminal, and a line for each tenth anywhere else.
    fn show_progress(&mut self) {
        let (mut errors, is_last) = (io::stderr(), self.ticks == self.last_tick);
        let step = if errors.is_terminal() { 1 } else { 10 };
        let percent = self.ticks * 100 / self.last_tick / step * step;
        if self.percent.replace(percent) != Some(percent) {
            let name = defused(&self.export.out.to_string_lossy());
            let end = if step == 1 && !is_last { '\r' } else { '\n' };
            let _ = write!(errors, "{name}: {percent} % of {} ticks{end}", self.last_tick);
        }
    }
}

impl Drop for Camera<'_> {
    /// An error or a prompt would be written over an unfinished line.
    fn drop(&mut self) {
        if io::stderr().is_terminal() && (1..self.last_tick).contains(&self.ticks) {
            let _ = writeln!(io::stderr());
        }
    }
}

impl Renderer for Camera<'_> {
    fn pace(&self) -> Pace {
        Pace::Stepped
    }

    fn view_size(&self) -> Option<Vec2> {
        Some(self.size.view())
    }

    fn poll(&mut self, _: Duration, _: &mut Vec<Input>) -> Result<()> {
        Ok(())
    }

    fn draw(&mut self, scene: &Scene) -> Result<()> {
        let (export, rate) = (self.export, u64::from(TICKS_PER_SECOND));
        let number = |tick: u64| tick * export.fps / rate;
        let is_due = |tick: &u64| {
            *tick == 0 || number(*tick) != number(tick - 1) || self.ticks + 1 == self.last_tick
        };
        if let Some(tick) = self.ticks.checked_sub(export.from).filter(is_due) {
            let next = (tick + 1..).find(|later| number(*later) != number(tick)).unwrap_or(tick);
            let added = self.reel.add(
                scene,
                tick as f64 / rate as f64,
                (next - tick).max(2) as f64 / rate as f64,
            );
            added.map_err(|cause| Error::unwritable(&export.out, cause))?;
        }
        self.ticks += 1;
        self.show_progress();
        Ok(())
    }
}
