//! Everything that knows about screens and devices, and the entry points that choose among them.

#![allow(
    clippy::disallowed_methods,
    clippy::disallowed_types,
    reason = "none of this is simulated"
)]

#[cfg(feature = "audio")]
mod audio;
#[cfg(feature = "bench")]
pub mod bench;
mod cli;
mod device_traits;
mod devices;
#[cfg(feature = "gamepad")]
mod gamepad;
#[cfg_attr(not(feature = "gpu"), path = "no_gpu.rs")]
mod gpu;
mod headless;
mod hosting;
mod keyboard;
mod library;
#[cfg(any(test, feature = "bench"))]
mod measure;
mod mono_font;
mod png_file;
#[cfg(unix)]
mod signals;
#[cfg_attr(not(feature = "ssh"), path = "no_ssh.rs")]
mod ssh;
mod terminal;
mod watch;

pub use self::cli::command_line;
pub use self::library::{FrameOptions, Scenario, play};
pub use self::terminal::{Changes, Frame};
