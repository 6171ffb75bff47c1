//! What `cargo bench` measures. The methods are in docs/performance.md.

use std::hint::black_box;
use std::time::{Duration, Instant};

use super::library::Scenario;
use super::terminal::{Painter, ScreenSize};
use crate::base::error::Result;
use crate::base::source::Source;
use crate::content::shelf::Shelf;
use crate::session::{Afterwards, Session};
use crate::settings::Settings;

/// Up and down the street at night, jumping, among five ghosts.
const LAPS: &str =
    "'right 250', 'right+jump 40', 'right 300', 'left 290', 'left+jump 40', 'left 260',";
const GHOST: &str = "[[100, 672], [3500, 672]],";

/// Runs the benchmarks whose names contain `filter`.
pub fn benchmarks(filter: &str) -> Result<()> {
    if "terminal".contains(filter) {
        terminal(ScreenSize { columns: 80, rows: 24 })?;
        terminal(ScreenSize { columns: 200, rows: 56 })?;
    }
    #[cfg(feature = "gpu")]
    if "window".contains(filter) {
        window()?;
    }
    Ok(())
}

fn street(shelf: &Shelf) -> Result<(Session, Scenario)> {
    let text = format!("time = 0.9\nghosts = [{}]\nsteps = [{}]", GHOST.repeat(5), LAPS.repeat(10));
    let scenario = Scenario::stage(&Source::new("benchmark", &text), shelf)?;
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

fn terminal(size: ScreenSize) -> Result<()> {
    let shelf = Shelf::open(None)?;
    let (mut session, scenario) = street(&shelf)?;
    let painter = Painter::new(&shelf, &scenario.staged.content)?;
    let mut times = Vec::new();
    for _ in 0..2000 {
        let began = Instant::now();
        session.tick()?;
        session.resize(size.view());
        let scene = session.scene(0.0);
        black_box(painter.frame(&scene, size, scene.display));
        times.push(began.elapsed());
    }
    summarise(
        &format!("terminal {}x{}, a tick and a frame's cells", size.columns, size.rows),
        times,
    );
    Ok(())
}

#[cfg(feature = "gpu")]
fn window() -> Result<()> {
    use crate::game_loop::Renderer;
    const FRAMES: usize = 10_000;
    let shelf = Shelf::open(None)?;
    let (mut session, scenario) = street(&shelf)?;
    let mut window = super::gpu::Window::open(&shelf, &scenario.staged.content)?;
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
    Ok(())
}
