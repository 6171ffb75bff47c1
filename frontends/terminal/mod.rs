//! The terminal frontend: `paint` turns a scene into cells, `wire` turns cells into bytes, `live`
//! plays on a terminal, `device` is the process's own, and `export` writes a frame as a file.

mod detail;
mod device;
mod export;
pub mod live;
mod paint;
mod sgr;
mod size;
mod theme;
mod wire;
mod xterm;

pub use self::device::Tty;
pub use self::export::{Changes, Frame, film};
pub use self::paint::Painter;
pub use self::size::ScreenSize;
#[cfg(any(test, feature = "bench"))]
pub use self::{size::DOT, xterm::rgb_of};
