//! The game as its users meet it: through scenarios, frames, files, keys and a real terminal.
//! It is one test program, so that it is linked once.
//!
//! The `shipped_*` modules are about the content that ships. The others test rules: they play in
//! drawn maps or in `tests/content`, and name shipped ids but never where they stand.

#![allow(
    clippy::disallowed_methods,
    clippy::disallowed_types,
    reason = "none of this is simulated"
)]

mod accessibility;
mod answers;
mod bad_input;
mod bosses;
mod build;
mod by_need;
mod check;
mod combat;
mod composing;
mod controls;
mod day;
mod death;
mod defences;
mod depths;
#[cfg(unix)]
mod editor;
mod exhibits;
mod fog;
mod frames;
mod gamepad;
mod ghosts;
mod health;
mod held_keys;
#[cfg(all(feature = "ssh", target_os = "linux"))]
mod hosting;
#[cfg(all(feature = "ssh", target_os = "linux"))]
mod hosting_troubles;
mod insert;
mod installing;
mod keeper;
mod keeping;
mod legibility;
#[cfg(unix)]
mod link;
mod locked_fights;
mod machines;
mod map;
mod menus;
#[cfg(unix)]
mod mods;
mod moving;
mod physics;
#[cfg(all(feature = "ssh", target_os = "linux"))]
mod plain_ssh;
mod prone;
mod properties;
#[cfg(unix)]
mod real_terminal;
#[cfg(unix)]
mod recording;
mod rehearsal;
mod released;
mod resuming;
mod routine;
mod saves;
mod scenes;
mod scouting;
mod shape;
mod shipped_deductions;
mod shipped_design;
mod shipped_looks;
mod shipped_screen;
mod shipped_story;
mod shipped_world;
mod snapshots;
mod solutions;
#[cfg(all(feature = "audio", target_os = "linux"))]
mod sound;
mod stealth;
mod story;
mod stray_keys;
#[path = "../support/mod.rs"]
mod support;
#[cfg(unix)]
mod terminals;
mod tide;
#[cfg(all(feature = "gpu", target_os = "linux"))]
mod window;
mod wiping;
mod world;
