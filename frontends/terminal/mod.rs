//! The terminal frontend: `paint` turns a scene into cells, `device` talks to a live terminal,
//! and `export` writes a frame as a file.

mod device;
mod export;
mod paint;
mod sgr;
mod size;
mod theme;
mod xterm;

pub use self::device::Terminal;
pub use self::export::Frame;
pub use self::paint::Painter;
pub use self::size::ScreenSize;
