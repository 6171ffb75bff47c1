//! Everything that knows about screens and devices, and the entry points that choose among them.

mod cli;
mod headless;
mod library;
mod terminal;

pub use self::cli::command_line;
pub use self::library::{FrameOptions, Scenario, play};
pub use self::terminal::Frame;
