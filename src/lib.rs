//! Wornlight is a side-on platformer in which your past runs walk beside you.
//!
//! The library serves two readers. To snapshot-test frames, draw a [`Scenario`] and give the frame
//! to [`assert_frame!`]:
//!
//! ```
//! use wornlight::{FrameOptions, Scenario};
//!
//! let scenario = Scenario::parse("time = 0.1")?.step("right 30")?;
//! let frame = scenario.frame(FrameOptions::default())?;
//! assert!(frame.to_text().contains("Morning"));
//! assert_eq!(scenario.run()?, scenario.run()?);
//! # Ok::<(), wornlight::Error>(())
//! ```
//!
//! To write a frontend, start at [`frontend`].

mod base;
mod content;
#[path = "../frontends/mod.rs"]
mod frontends;
mod input;
mod menu;
mod model;
mod observe;
mod physics;
mod save;
mod scenario;
mod scene;
mod session;
mod settings;
mod sim;
mod tools;

pub use crate::base::error::Error;
#[cfg(feature = "bench")]
#[doc(hidden)]
pub use crate::frontends::bench::benchmarks;
pub use crate::frontends::{Changes, Frame, FrameOptions, Scenario, command_line};
pub use crate::model::options::ColourMode;
pub use crate::scenario::report::Report;

/// What a new frontend needs: implement [`Renderer`](frontend::Renderer), and give it to
/// [`play`](frontend::play) or [`Scenario::play_on`]. Positions are `glam`'s vectors: take
/// [`Vec2`](frontend::Vec2) from here, and need no `glam` of your own.
///
/// ```
/// use std::time::Duration;
/// use wornlight::frontend::{Input, Layer, Pace, Renderer, Scene, Vec2};
/// use wornlight::{Error, Scenario};
///
/// struct Finder(Option<Vec2>);
///
/// impl Renderer for Finder {
///     fn pace(&self) -> Pace {
///         Pace::Unpaced
///     }
///
///     fn view_size(&self) -> Option<Vec2> {
///         Some(Vec2::new(640.0, 352.0))
///     }
///
///     fn poll(&mut self, _: Duration, _: &mut Vec<Input>) -> Result<(), Error> {
///         Ok(())
///     }
///
///     fn draw(&mut self, scene: &Scene) -> Result<(), Error> {
///         let player = scene.view.sprites.iter().find(|sprite| sprite.layer == Layer::Player);
///         self.0 = player.map(|sprite| sprite.at);
///         Ok(())
///     }
/// }
///
/// let mut finder = Finder(None);
/// Scenario::parse("map = '''\n.P.\n###'''")?.play_on(&mut finder)?;
/// assert_eq!(finder.0, Some(Vec2::new(48.0, 32.0)));
/// # Ok::<(), Error>(())
/// ```
pub mod frontend {
    pub use glam::Vec2;

    pub use crate::base::colour::Rgb;
    pub use crate::base::geometry::{Bounds, Facing};
    pub use crate::base::ids::SpriteId;
    pub use crate::content::Tile;
    pub use crate::frontends::play;
    pub use crate::input::pointer::{Gesture, Hotspot, Pointer};
    pub use crate::input::{Feature, Input};
    pub use crate::model::character::Form;
    pub use crate::model::character::Relationship;
    pub use crate::model::character::Stance;
    pub use crate::model::interface::{CursorState, Spoke};
    pub use crate::model::key::{Button, Key};
    pub use crate::model::period::Period;
    pub use crate::scene::battle::{BossBar, Foe, Perch, Warning};
    pub use crate::scene::chart::Chart;
    pub use crate::scene::fog::{Fog, FogState};
    pub use crate::scene::grade::Grade;
    pub use crate::scene::insert::{Cursor, Figure, Ping, Radial, Verb, VerbList};
    pub use crate::scene::interface::{
        Card, Dialogue, Entry, Hud, Menu, MenuKind, Meter, Notice, Pocket, Prompt, Value,
    };
    pub use crate::scene::{Layer, Scene, Sprite, View};
    pub use crate::session::game_loop::{Pace, Renderer};
}

#[cfg(doctest)]
#[doc = include_str!("../docs/snapshots.md")]
struct SnapshotsPage;
