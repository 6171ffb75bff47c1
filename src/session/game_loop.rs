//! The one loop that owns time, and the trait through which it meets a frontend.

use std::time::{Duration, Instant};

use glam::Vec2;

use crate::base::error::Result;
use crate::base::units::{TICKS_PER_SECOND, TILE};
use crate::input::Input;
use crate::scene::Scene;
use crate::session::Session;

const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);
/// A longer gap than this is a machine that slept, not a slow renderer. It pauses the game.
const LONGEST_CATCH_UP: Duration = Duration::from_secs(5);
/// Keeps a smooth renderer that does not wait for its screen from taking a whole core.
const SHORTEST_FRAME: Duration = Duration::from_millis(4);
const USUAL_VIEW: Vec2 = Vec2::new(20.0 * TILE, 11.0 * TILE);

/// A frontend: somewhere to draw, and somewhere for input to come from.
pub trait Renderer {
    /// How the loop should keep time. Asked before every frame.
    fn pace(&self) -> Pace;

    /// How much of a room fits, in px; `None` while there is too little space, which pauses play.
    fn view_size(&self) -> Option<Vec2>;

    /// Adds what has happened since the last call to `inputs`, waiting at most `wait` for it.
    fn poll(&mut self, wait: Duration, inputs: &mut Vec<Input>) -> Result<()>;

    /// Shows one frame. A slow call costs frames, never ticks.
    fn draw(&mut self, scene: &Scene) -> Result<()>;
}

/// How the loop keeps time for a [`Renderer`]. A player may slow the first two to half speed,
/// or hurry them while they wait for their double.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pace {
    /// 60 ticks a second, with a frame after every so many of them.
    RealTime {
        /// 1 gives 60 frames a second, and 2 gives 30.
        ticks_per_frame: u32,
    },
    /// 60 ticks a second, with as many frames as the renderer takes, up to 250 a second. Motion
    /// is interpolated between ticks.
    Smooth,
    /// As fast as the machine goes. Only the last frame is drawn.
    Unpaced,
    /// As fast as the machine goes, with a frame after every tick: for bots and recordings.
    Stepped,
}

/// Plays until the session is over, and saves however it ends.
pub fn run(session: &mut Session, renderer: &mut dyn Renderer) -> Result<()> {
    run_with(session, renderer, |_, _| {})
}

/// The same, with `meanwhile` called before each look at the input.
pub fn run_with<R: Renderer + ?Sized>(
    session: &mut Session,
    renderer: &mut R,
    meanwhile: impl FnMut(&mut Session, &mut R),
) -> Result<()> {
    let played = play(session, renderer, meanwhile);
    session.finish().and(played)
}

#[allow(clippy::disallowed_methods, reason = "the loop is what owns time")]
fn play<R: Renderer + ?Sized>(
    session: &mut Session,
    renderer: &mut R,
    mut meanwhile: impl FnMut(&mut Session, &mut R),
) -> Result<()> {
    let mut inputs = Vec::new();
    let mut next_tick = Instant::now();
    let mut next_frame = next_tick;
    let mut undrawn = Duration::ZERO;
    while !session.is_over() {
        meanwhile(session, renderer);
        let pace = renderer.pace();
        let wait = match pace {
            Pace::RealTime { .. } => next_tick.saturating_duration_since(Instant::now()),
            Pace::Smooth => next_frame.saturating_duration_since(Instant::now()),
            Pace::Unpaced | Pace::Stepped => Duration::ZERO,
        };
        renderer.poll(wait, &mut inputs)?;
        session.resize(renderer.view_size().unwrap_or(USUAL_VIEW));
        if renderer.view_size().is_none() {
            inputs.retain(|input| {
                !matches!(
                    input,
                    Input::Press(_)
                        | Input::Repeat(_)
                        | Input::Text(_)
                        | Input::Paste(_)
                        | Input::Pointer(_)
                )
            });
            inputs.push(Input::Interrupted);
        }
        let now = Instant::now();
        let is_timed = !matches!(pace, Pace::Unpaced | Pace::Stepped);
        if is_timed && now.saturating_duration_since(next_tick) > LONGEST_CATCH_UP {
            inputs.push(Input::Interrupted);
            next_tick = now;
        }
        for input in inputs.drain(..) {
            if !session.is_over() {
                session.handle(input)?;
            }
        }
        if !is_timed {
            session.tick()?;
            if pace == Pace::Stepped {
                draw(session, renderer, 0.0)?;
            }
            next_tick = now;
            continue;
        }
        // Another speed has ticks of another length, and the same physics.
        let tick = TICK.div_f64(session.speed().into());
        while next_tick <= now && !session.is_over() {
            session.tick()?;
            next_tick += tick;
            undrawn += tick;
        }
        let lag = match pace {
            _ if session.is_over() => continue,
            Pace::RealTime { ticks_per_frame } if undrawn >= TICK * ticks_per_frame.max(1) => 0.0,
            Pace::Smooth if next_frame <= now => (next_tick - now).div_duration_f32(tick).min(1.0),
            _ => continue,
        };
        (undrawn, next_frame) = (Duration::ZERO, now + SHORTEST_FRAME);
        draw(session, renderer, lag)?;
    }
    if renderer.pace() == Pace::Unpaced { draw(session, renderer, 0.0) } else { Ok(()) }
}

fn draw(session: &mut Session, renderer: &mut (impl Renderer + ?Sized), lag: f32) -> Result<()> {
    session.resize(renderer.view_size().unwrap_or(USUAL_VIEW));
    renderer.draw(&session.scene(lag))
}
