//! The window frontend: `paint` turns a scene into quads, `screen` draws them through the shaders,
//! and `window` is the `Renderer`.

mod atlas;
mod display;
mod font;
mod keys;
mod layout;
mod paint;
mod passes;
mod plain;
mod screen;
mod theme;
mod window;

use glam::{UVec2, Vec2, uvec2};

use self::layout::Layout;
use self::paint::Painter;
use self::screen::Screen;
pub use self::window::Window;
use super::png_file;
use crate::base::error::{Error, Result};
use crate::content::Content;
use crate::content::files::ContentFiles;
use crate::scene::Scene;

pub fn open_window(
    files: &ContentFiles,
    content: &Content,
) -> Result<Box<dyn super::device_traits::Screen>> {
    Ok(Box::new(Window::open(files, content)?))
}

pub fn check(files: &ContentFiles, content: &Content) -> Result<()> {
    Painter::new(files, content)?.atlas.check(files, content)
}

/// A PNG of one scene, through the real shaders. A `size` too small to be pixels is taken as a
/// terminal's, so that 80x24 shows the same part of the room here.
pub fn photograph(
    files: &ContentFiles,
    content: &Content,
    size: [u16; 2],
    scene_of: impl FnOnce(Vec2) -> Result<Scene>,
) -> Result<Vec<u8>> {
    const CELL: UVec2 = uvec2(16, 30);
    let given = UVec2::from(size.map(u32::from));
    let size = if given.cmplt(Layout::SMALLEST).all() { given * CELL } else { given };
    if size.cmplt(Layout::SMALLEST).any() || size.max_element() > Layout::LONGEST_SIDE {
        let (least, most) = (Layout::SMALLEST, Layout::LONGEST_SIDE);
        let limits = format!("{}x{} to {most}x{most} pixels", least.x, least.y);
        return Err(Error::new(format!("with --gpu, a frame may be from {limits}")));
    }
    let layout = Layout::of(size);
    let scene = scene_of(layout.view())?;
    let mut painter = Painter::new(files, content)?;
    let painting = painter.paint(&scene, layout);
    if let Some(cause) = painter.atlas.overflow() {
        return Err(Error::new(cause));
    }
    let (context, _events) = display::open(false)?;
    let pixels = Screen::new(context, &painter).photograph(&painting, &scene)?;
    Ok(png_file::encode(size.x, size.y, &pixels))
}

/// 20 x 11 tiles.
#[cfg(any(test, feature = "bench"))]
fn measured_layout() -> Layout {
    Layout { is_coarse: true, ..Layout::of(uvec2(640, 352)) }
}

/// Finds where the HUD hides each scene, without drawing it.
#[cfg(any(test, feature = "bench"))]
pub fn measuring_plates(
    files: &ContentFiles,
    content: &Content,
) -> Result<impl FnMut(&Scene) -> Vec<crate::base::geometry::Bounds> + use<>> {
    let mut painter = Painter::new(files, content)?;
    Ok(move |scene: &Scene| painter.paint(scene, measured_layout()).plates)
}

/// Photographs scenes, with a sample for each pixel of art.
#[cfg(feature = "bench")]
pub fn measuring_camera(
    files: &ContentFiles,
    content: &Content,
) -> Result<super::measure::Camera<'static>> {
    let layout = measured_layout();
    let mut painter = Painter::new(files, content)?;
    let (context, events) = display::open(false)?;
    // In this order, since the surface must go before the connection that it is on.
    let mut open = (Screen::new(context, &painter), events);
    Ok(Box::new(move |scene| {
        let open = &mut open;
        let painting = painter.paint(scene, layout);
        let pixels = open.0.photograph(&painting, scene)?;
        let rows = pixels.chunks(layout.size.x as usize).step_by(2);
        let art: Vec<_> = rows.flat_map(|row| row.iter().step_by(2).copied()).collect();
        let size = layout.of_world().size.as_ivec2();
        Ok(super::measure::Shot::of_pixels(
            painting.corner,
            layout::PIXEL,
            size,
            &art,
            painting.plates,
        ))
    }))
}
