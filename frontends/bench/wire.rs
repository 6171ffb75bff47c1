//! What the same play costs through the game's own backend and through ratatui's stock one.

use std::time::Instant;

use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;

use super::super::terminal::live::sequences::ASK_STATUS;
use super::super::terminal::live::stream::Stream;
use super::super::terminal::{Painter, ScreenSize};
use super::{laid_over, staged, summarise};
use crate::base::error::{Error, Result};
use crate::base::units::TICKS_PER_SECOND;
use crate::content::files::ContentFiles;
use crate::model::options::{ColourMode, Quality};
use crate::scene::Scene;
use crate::settings::Display;

const PLAY: &str = include_str!("../../benches/play.toml");
const HOURS: [(&str, f32); 3] = [("morning", 0.05), ("afternoon", 0.55), ("night", 0.9)];
const SMOOTH: &str = "[quality.full]\nvignette_steps = 255\nfog_steps = 255\nlamp_steps = 255";
const FULL: Display =
    Display { colour: ColourMode::Truecolor, ascii: false, quality: Quality::Full };

/// Plays it all, and gives `draw` a scene after every so many ticks.
fn replay(
    time: f32,
    size: ScreenSize,
    ticks_per_frame: u32,
    mut draw: impl FnMut(&Scene, Instant) -> Result<()>,
) -> Result<()> {
    let (mut session, _) = staged(&format!("time = {time}\n{PLAY}"), &ContentFiles::open(None)?)?;
    session.resize(size.view());
    while !session.is_over() {
        let began = Instant::now();
        (0..ticks_per_frame).try_for_each(|_| session.tick())?;
        draw(&session.scene(0.0), began)?;
    }
    Ok(())
}

fn painter(files: &ContentFiles) -> Result<Painter> {
    Painter::new(files, &staged("", files)?.1.staged.content)
}

/// In kB a second. The first frame is left out, since it is sent once.
fn rate(frames: &[usize], ticks_per_frame: u32) -> f32 {
    let seconds = (frames.len() - 1) as f32 * ticks_per_frame as f32 / TICKS_PER_SECOND as f32;
    frames[1..].iter().sum::<usize>() as f32 / seconds / 1e3
}

fn stock(painter: &Painter, time: f32, display: Display, ticks_per_frame: u32) -> Result<f32> {
    let size = ScreenSize::USUAL;
    let (mut shown, mut frames) = (Buffer::empty(size.whole()), Vec::new());
    replay(time, size, ticks_per_frame, |scene, _| {
        let (next, mut bytes) = (painter.paint(scene, size, display).buffer, Vec::new());
        CrosstermBackend::new(&mut bytes)
            .draw(shown.diff(&next).into_iter())
            .map_err(Error::new)?;
        frames.push(bytes.len());
        shown = next;
        Ok(())
    })?;
    Ok(rate(&frames, ticks_per_frame))
}

/// With the share of frames that were cut short by the budget.
fn own(painter: &Painter, time: f32, display: Display, ticks_per_frame: u32) -> Result<(f32, f32)> {
    let (mut stream, size, mut frames) =
        (Stream::new(painter.clone()), ScreenSize::USUAL, Vec::new());
    let limit = painter.detail(display).limit(size, None);
    let budget = limit.map(|limit| limit.bytes_in(limit.frame_time));
    stream.wire.terms.budget = budget;
    replay(time, size, ticks_per_frame, |scene, _| {
        frames.push(stream.next(scene, size, display).len() + ASK_STATUS.len());
        Ok(())
    })?;
    let cut = frames.iter().filter(|bytes| budget.is_some_and(|budget| **bytes > budget * 19 / 20));
    Ok((rate(&frames, ticks_per_frame), cut.count() as f32 / frames.len() as f32))
}

pub fn bytes() -> Result<()> {
    let (usual, smooth) =
        (painter(&ContentFiles::open(None)?)?, painter(&laid_over(&[("terminal.toml", SMOOTH)])?)?);
    let (lean, indexed) = (
        Display { quality: Quality::Lean, ..FULL },
        Display { colour: ColourMode::Ansi256, ..FULL },
    );
    let cases = [
        ("full, truecolor", FULL, 1),
        ("full, truecolor", FULL, 2),
        ("full, 256", indexed, 2),
        ("lean, truecolor", lean, 4),
        ("lean, 256", Display { quality: Quality::Lean, ..indexed }, 4),
    ];
    for (name, display, ticks) in cases {
        for (hour, time) in HOURS {
            let baseline =
                stock(&smooth, time, Display { quality: Quality::Full, ..display }, ticks)?;
            let (identical, (own, cut)) =
                (stock(&usual, time, display, ticks)?, own(&usual, time, display, ticks)?);
            println!(
                "{name}, {} frames a second, {hour}: baseline {baseline:.0} kB/s, stock on identical frames {identical:.0}, own {own:.1} ({:.0} % of the baseline); {:.0} % of frames at the budget",
                TICKS_PER_SECOND / ticks,
                100.0 * own / baseline,
                100.0 * cut,
            );
        }
    }
    Ok(())
}

pub fn frames() -> Result<()> {
    let painter = painter(&ContentFiles::open(None)?)?;
    for size in [ScreenSize::USUAL, ScreenSize { columns: 200, rows: 56 }] {
        for colour in [ColourMode::Truecolor, ColourMode::Ansi256] {
            let (mut stream, mut times) = (Stream::new(painter.clone()), Vec::new());
            for (_, time) in HOURS {
                replay(time, size, 2, |scene, began| {
                    std::hint::black_box(stream.next(scene, size, Display { colour, ..FULL }));
                    times.push(began.elapsed());
                    Ok(())
                })?;
            }
            summarise(
                &format!("{}x{} in {colour}, two ticks and a whole frame", size.columns, size.rows),
                times,
            );
        }
    }
    Ok(())
}
