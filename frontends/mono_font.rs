//! Glyphs from the fixed fonts of `embedded-graphics`.

use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::MonoFont;
use embedded_graphics::prelude::{OriginDimensions, Point};

/// Which pixels of its cell a glyph inks, if the font has it.
pub fn glyph(font: &'static MonoFont, glyph: char) -> Option<impl Fn(i32, i32) -> bool> {
    let index = font.glyph_mapping.index(glyph);
    // A font maps what it lacks to its question mark.
    if glyph != '?' && index == font.glyph_mapping.index('?') {
        return None;
    }
    let (size, index) = (font.character_size, index as u32);
    let per_row = font.image.size().width / size.width;
    let corner =
        Point::new((index % per_row * size.width) as i32, (index / per_row * size.height) as i32);
    Some(move |x, y| font.image.pixel(corner + Point::new(x, y)).is_some_and(|pixel| pixel.is_on()))
}
