//! How large the art and the text are in a window of some size. Both scale by whole numbers, and
//! what is left over shows more of the room.

use glam::{UVec2, Vec2, uvec2};

use crate::base::units::TILE;

/// The side of one pixel of art, in px of the room.
pub const PIXEL: f32 = TILE / 16.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    /// In the screen's own pixels, as the scales are.
    pub size: UVec2,
    pub art_scale: f32,
    pub text_scale: f32,
    /// The world is drawn at the size of its art and then enlarged, which a slow device can keep
    /// up with. Motion then goes by whole pixels of art.
    pub is_coarse: bool,
}

impl Layout {
    /// The least room that the interface needs, in pixels of text.
    pub const SMALLEST: UVec2 = uvec2(400, 235);
    /// The largest texture that ggez asks the driver for.
    pub const LONGEST_SIDE: u32 = 8192;

    pub fn of(size: UVec2) -> Self {
        /// A little under 20 x 11 tiles.
        const LEAST_ART: UVec2 = uvec2(300, 170);
        let scale = |least: UVec2| (size / least).min_element().max(1) as f32;
        Self {
            size,
            art_scale: scale(LEAST_ART),
            text_scale: scale(Self::SMALLEST),
            is_coarse: false,
        }
    }

    /// The layout that the HUD is drawn in, whose text has about half the area of a menu's.
    pub fn of_hud(self) -> Self {
        /// Twice this fits the window that opens on a screen of 1366x768.
        const LEAST: UVec2 = uvec2(560, 320);
        Self { text_scale: (self.size / LEAST).min_element().max(1) as f32, ..self }
    }

    /// The layout that the world is drawn in.
    pub fn of_world(self) -> Self {
        let size = (self.size.as_vec2() / self.art_scale).ceil().as_uvec2();
        if self.is_coarse { Self { size, art_scale: 1.0, ..self } } else { self }
    }

    pub fn is_playable(self) -> bool {
        self.size.cmpge(Self::SMALLEST).all()
    }

    /// How many px of the room one pixel of the screen covers.
    pub fn px_per_pixel(self) -> f32 {
        PIXEL / self.art_scale
    }

    pub fn view(self) -> Vec2 {
        // Divided last, so that a whole number of tiles is not rounded up to one more.
        self.size.as_vec2() * PIXEL / self.art_scale
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::fog::Fog;

    #[test]
    fn common_screens_show_about_20_by_11_tiles() {
        for (width, height) in [(1280, 720), (1366, 768), (1920, 1080), (2560, 1440), (3840, 2160)]
        {
            let tiles = Layout::of(uvec2(width, height)).view() / TILE;
            assert!((18.75..21.5).contains(&tiles.x) && (10.6..12.1).contains(&tiles.y), "{tiles}");
        }
    }

    #[test]
    fn a_coarse_picture_has_the_fog_of_a_fine_one() {
        for width in Layout::SMALLEST.x..=Layout::LONGEST_SIDE {
            for height in [720, 1232, 1344, 2464, width] {
                let fine = Layout::of(uvec2(width, height));
                let coarse = Layout { is_coarse: true, ..fine }.of_world();
                let tiles = [fine, coarse].map(|layout| Fog::tiles_over(layout.view()));
                assert_eq!(tiles[0], tiles[1], "at {width}x{height}");
            }
        }
    }
}
