//! What `--gpu` meets in a build without the window.

use glam::Vec2;

use super::device_traits::Screen;
use crate::base::error::{Error, Result};
use crate::content::Content;
use crate::content::files::ContentFiles;
use crate::scene::Scene;

fn not_built() -> Error {
    Error::new(
        "this build has no window: build one with \
         `cargo run --release --features gpu,audio -- --gpu`, or leave out --gpu to play in the \
         terminal",
    )
}

pub fn open_window(_: &ContentFiles, _: &Content) -> Result<Box<dyn Screen>> {
    Err(not_built())
}

/// The window's own files are checked by a build that has it.
pub fn check(_: &ContentFiles, _: &Content) -> Result<()> {
    Ok(())
}

pub fn photograph(
    _: &ContentFiles,
    _: &Content,
    _: [u16; 2],
    _: impl FnOnce(Vec2) -> Result<Scene>,
) -> Result<Vec<u8>> {
    Err(not_built())
}
