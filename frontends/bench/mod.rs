//! What `cargo bench` measures. The methods are in docs/performance.md.

mod sight;
mod wire;

use std::hint::black_box;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::library::Scenario;
use super::terminal::{Frame, Painter, ScreenSize};
use crate::base::error::{Error, Result};
use crate::base::files::write_whole;
use crate::base::source::Source;
use crate::content::Content;
use crate::content::files::ContentFiles;
use crate::input::Input;
use crate::model::key::Key;
use crate::save::format::Save;
use crate::save::store::Store;
use crate::session::{Afterwards, Session};
use crate::settings::Settings;

/// Runs the benchmarks whose names contain `filter`.
pub fn benchmarks(filter: &str) -> Result<()> {
    if "bytes".contains(filter) {
        wire::bytes()?;
    }
    if "frames".contains(filter) {
        wire::frames()?;
    }
    if "fog".contains(filter) {
        fog(ScreenSize { columns: 200, rows: 56 })?;
    }
    if "saves".contains(filter) {
        saves()?;
    }
    if "way".contains(filter) {
        way()?;
    }
    // These take many minutes, and a process can open only one window, so they must be named.
    match filter {
        "sight" => sight::in_terminals()?,
        #[cfg(feature = "gpu")]
        "sight-in-window" => sight::in_window()?,
        #[cfg(feature = "gpu")]
        "words-in-window" => sight::words_in_window()?,
        _ => {}
    }
    #[cfg(feature = "gpu")]
    if "window".contains(filter) {
        window()?;
    }
    Ok(())
}

fn staged(text: &str, files: &ContentFiles) -> Result<(Session, Scenario)> {
    let scenario = Scenario::stage(&Source::new("benchmark", text), files)?;
    let settings = Settings::usual(&scenario.staged.content);
    Ok((Session::of_scenario(scenario.staged.clone(), settings, Afterwards::End)?, scenario))
}

fn summarise(what: &str, mut times: Vec<Duration>) {
    times.sort();
    let millis =
        |share: f32| times[((times.len() - 1) as f32 * share) as usize].as_secs_f64() * 1e3;
    let count = times.len();
    println!(
        "{what}: median {:.3} ms, 99th percentile {:.3} ms, of {count}",
        millis(0.5),
        millis(0.99)
    );
}

/// In and out of a door with the fullest save there can be. Each time saves the game.
fn saves() -> Result<()> {
    let (content, folder) = (
        Arc::new(Content::load(&ContentFiles::open(None)?)?),
        tempfile::tempdir().map_err(Error::new)?,
    );
    let (save, store) = (Save::fullest(&content), Store::at(Some(folder.path()))?);
    write_whole(&store.path_for(&save.file().name), save.to_json().as_bytes())?;
    let (settings, up) = (Settings::usual(&content), Key::Up);
    let mut session = Session::new(content, settings, Some(store));
    session.continue_or_begin(save.file().name.clone(), None)?;
    session.handle(Input::ReportsReleases)?;
    let (mut passing, mut waited) = (Vec::new(), Vec::new());
    for _ in 0..200 {
        let room = session.run_so_far().map(|(room, _)| room.clone());
        session.handle(Input::Press(up))?;
        let began = Instant::now();
        session.tick()?;
        passing.push(began.elapsed());
        if session.run_so_far().map(|(room, _)| room.clone()) == room {
            return Err(Error::new("the benchmark's save no longer stands at a door"));
        }
        session.handle(Input::Release(up))?;
        (0..60).try_for_each(|_| session.tick())?;
        // The first also waits for the write that is under way.
        session.save()?;
        let began = Instant::now();
        session.save()?;
        waited.push(began.elapsed());
    }
    println!("the fullest save: {} bytes", save.to_json().len());
    summarise("the tick that changes room and saves", passing);
    summarise("a save that is waited for", waited);
    Ok(())
}

/// Asks the fairy at the start of every room, with no abilities and with those of the main road.
fn way() -> Result<()> {
    const KITS: [&str; 2] =
        ["", "'bolt', 'dash', 'rebound', 'light-step', 'shade', 'tether', 'slam'"];
    let (files, mut times) = (ContentFiles::open(None)?, Vec::new());
    for room in Content::load(&files)?.rooms.ids() {
        for kit in KITS {
            let text = format!("room = '{room}'\nabilities = [{kit}]\nsteps = ['guide']");
            let (mut session, _) = staged(&text, &files)?;
            let began = Instant::now();
            session.tick()?;
            times.push(began.elapsed());
        }
    }
    summarise("the tick in which the fairy is asked the way", times);
    Ok(())
}

/// The built-in content with these files over it.
fn laid_over(texts: &[(&str, &str)]) -> Result<ContentFiles> {
    let folder = tempfile::tempdir().map_err(Error::new)?;
    for (name, text) in texts {
        write_whole(&folder.path().join(name), text.as_bytes())?;
    }
    ContentFiles::open(Some(folder.path()))
}

/// A hall full of pillars, with ten noisy people in the room beneath it.
fn crowded_hall() -> Result<ContentFiles> {
    let row = |y: usize| match y {
        20 | 24..28 => "#".repeat(80),
        _ if y % 6 == 2 => "#....##...".repeat(8),
        _ => ".".repeat(80),
    };
    let map: Vec<String> = (0..28).map(row).collect();
    let people = || ["osk", "brannoch"].iter().cycle().zip(30..40);
    let things: String =
        people().map(|(id, x)| format!("{{ id = '{id}', at = [{x}, 24] }},")).collect();
    let room =
        format!("name = ''\nindoors = true\nthings = [{things}]\nmap = '''{}'''", map.join("\n"));
    let tuning =
        "figures.sensed_within = 30\npings.kinds.loud = { every = 0.2, heard_within = 30 }";
    laid_over(&[("rooms/hall.toml", &room), ("tuning.toml", tuning)])
}

/// The whole tick and scene are counted as fog, and of painting, what the fog adds.
fn fog(size: ScreenSize) -> Result<()> {
    let files = crowded_hall()?;
    let laps = "'right 60', 'right+jump 40', 'left 60', 'left+jump 40',".repeat(20);
    let (mut session, scenario) =
        staged(&format!("room = 'hall'\nat = [960, 640]\nsteps = [{laps}]"), &files)?;
    let painter = Painter::new(&files, &scenario.staged.content)?;
    session.resize(size.view());
    let mut times = Vec::new();
    for _ in 0..3000 {
        let began = Instant::now();
        session.tick()?;
        let mut scene = session.scene(0.0);
        let is_crowded = (scene.view.pings.len(), scene.view.figures.len()) == (5, 10);
        black_box(Frame::of(&scene, &painter, size, scene.display));
        let with_fog = began.elapsed();
        (scene.view.fog, scene.view.pings, scene.view.figures, scene.view.badges) =
            Default::default();
        let began = Instant::now();
        black_box(Frame::of(&scene, &painter, size, scene.display));
        times.extend(is_crowded.then(|| with_fog.saturating_sub(began.elapsed())));
    }
    summarise("fog at 200x56 with 5 pings and 10 figures", times);
    Ok(())
}

#[cfg(feature = "gpu")]
fn window() -> Result<()> {
    use crate::session::game_loop::Renderer;
    const FRAMES: usize = 10_000;
    let files = ContentFiles::open(None)?;
    // Up and down the street at night, jumping, among five ghosts.
    let laps = "'right 250', 'right+jump 40', 'right 300', 'left 290', 'left+jump 40', 'left 260',"
        .repeat(10);
    let ghosts = "[[100, 672], [3500, 672]],".repeat(5);
    let (mut session, scenario) = staged(
        &format!("time = 0.9\nghosts = [{ghosts}]\nsteps = ['@do raise commute-toll', {laps}]"),
        &files,
    )?;
    let mut window = super::gpu::Window::open(&files, &scenario.staged.content)?;
    let mut times = Vec::with_capacity(FRAMES);
    let opened = Instant::now();
    for frame in 1..=FRAMES {
        window.poll(Duration::ZERO, &mut Vec::new())?;
        let began = Instant::now();
        session.tick()?;
        session.resize(window.view_size().unwrap_or(glam::Vec2::ONE));
        let scene = session.scene(0.5);
        let simulating = began.elapsed();
        window.draw(&scene)?;
        times.push(simulating + window.last_frame_work());
        if frame % 1000 == 0 {
            let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
            let resident = status.lines().find_map(|line| line.strip_prefix("VmRSS:"));
            let (resident, seconds) =
                (resident.unwrap_or("unknown").trim(), opened.elapsed().as_secs());
            println!("after {frame} frames and {seconds} s: {resident} resident");
        }
    }
    summarise("window, the game's own work for a frame", times);

    // Pictures are packed in the frame that first shows them.
    let content = &scenario.staged.content;
    let view = window.view_size().unwrap_or(glam::Vec2::ONE);
    let mut work_for = |scene: &crate::scene::Scene| -> Result<Duration> {
        window.poll(Duration::ZERO, &mut Vec::new())?;
        window.draw(scene).map(|()| window.last_frame_work())
    };
    let mut entering = Vec::new();
    for room in content.rooms.ids().chain(content.rooms.ids()) {
        let (mut session, _) = staged(&format!("room = '{room}'"), &files)?;
        session.resize(view);
        entering.push(work_for(&session.scene(0.0))?);
    }
    let (mut scene, mut meeting) = (session.scene(0.0), Vec::new());
    work_for(&scene)?;
    for art in content.enemies.values().flat_map(|kind| kind.sprites.values()) {
        let (layer, at) = (crate::scene::Layer::Enemy, scene.view.focus);
        scene.view.sprites.push(crate::scene::Sprite::new(art.clone(), layer, at, 0));
        meeting.push(work_for(&scene)?);
        scene.view.sprites.pop();
    }
    for (what, times) in [("enters a room", entering), ("first shows an enemy's pose", meeting)] {
        let worst = times.iter().max().map_or(0.0, Duration::as_secs_f64) * 1e3;
        summarise(&format!("window, a frame that {what} (worst {worst:.3} ms)"), times);
    }
    Ok(())
}
