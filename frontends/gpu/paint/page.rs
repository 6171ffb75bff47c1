//! What the HUD and the menus are drawn with: text, icons and panels, in pixels of text.

use glam::Vec2;

use super::super::atlas::Atlas;
use super::super::font::Font;
use super::super::layout::Layout;
use super::super::theme::Theme;
use super::hud::BAR;
use super::sheet::Sheet;
use crate::base::colour::Rgb;
use crate::base::geometry::Bounds;
use crate::base::ids::SpriteId;
use crate::input::pointer::Hotspot;
use crate::scene::{Scene, View};

/// From one line of text to the next.
pub const LINE: f32 = 11.0;
pub const PADDING: f32 = 8.0;

pub struct Page<'a> {
    pub sheet: Sheet<'a>,
    pub font: &'a Font,
    pub small_font: &'a Font,
    pub theme: &'a Theme,
    pub view: &'a View,
    pub layout: Layout,
    pub size: Vec2,
    /// A notice takes the hint's place.
    pub has_notice: bool,
    pub hotspots: Vec<(Bounds, Hotspot)>,
}

impl<'a> Page<'a> {
    pub fn new(
        atlas: &'a Atlas,
        [font, small_font]: [&'a Font; 2],
        theme: &'a Theme,
        layout: Layout,
        scene: &'a Scene,
    ) -> Self {
        let sheet = Sheet::new(atlas, layout.size, layout.text_scale, Vec2::ZERO);
        Self {
            size: sheet.bounds.max.ceil(),
            sheet,
            font,
            small_font,
            theme,
            view: &scene.view,
            has_notice: scene.notice.is_some() || atlas.overflow().is_some(),
            layout,
            hotspots: Vec::new(),
        }
    }

    /// Where a position in the room is on the page.
    pub fn place_of(&self, at: Vec2) -> Vec2 {
        (at - self.view.corner) / self.layout.px_per_pixel() / self.layout.text_scale
    }

    /// Returns the x at which the text ends.
    pub fn text(&mut self, text: &str, corner: Vec2, ink: Rgb) -> f32 {
        self.sheet.write(self.font, text, corner + Vec2::Y, self.theme.colours.shadow, None);
        self.sheet.write(self.font, text, corner, ink, None);
        corner.x + self.font.width(text)
    }

    pub fn centred(&mut self, text: &str, top_middle: Vec2, ink: Rgb) {
        self.text(text, top_middle - Vec2::X * self.font.width(text) / 2.0, ink);
    }

    /// Returns the x at which the text begins.
    pub fn right_aligned(&mut self, text: &str, top_right: Vec2, ink: Rgb) -> f32 {
        let corner = top_right - Vec2::X * self.font.width(text);
        self.text(text, corner, ink);
        corner.x
    }

    /// Returns the y below the last line.
    pub fn lines(&mut self, lines: &[String], corner: Vec2, ink: Rgb) -> f32 {
        for (index, line) in lines.iter().enumerate() {
            self.text(line, corner + Vec2::Y * LINE * index as f32, ink);
        }
        corner.y + LINE * lines.len() as f32
    }

    pub fn icon(&mut self, id: &SpriteId, centre: Vec2, zoom: f32) {
        if let Some(still) = self.sheet.atlas.still(id, self.view.ticks) {
            let size = still.paint.size.as_vec2() * zoom;
            let quad = self
                .sheet
                .stretched(still.paint, Bounds::sized((centre - size / 2.0).floor(), size));
            self.sheet.add_lit(quad, still, 1);
        }
    }

    /// A box with a thin border and cut corners.
    pub fn panel(&mut self, area: Bounds, border: Rgb) {
        let colours = &self.theme.colours;
        let inner = area.grown(-Vec2::ONE);
        self.sheet.fill(Bounds { min: area.min + 2.0, max: area.max + 2.0 }, colours.shadow, 0.5);
        self.sheet.fill(inner, colours.panel, self.theme.shading.panel_opacity.0);
        let (across, down) = (inner.size().with_y(1.0), inner.size().with_x(1.0));
        for (corner, size) in [
            (inner.min - Vec2::Y, across),
            (inner.min.with_y(inner.max.y), across),
            (inner.min - Vec2::X, down),
            (inner.min.with_x(inner.max.x), down),
        ] {
            self.sheet.fill(Bounds::sized(corner, size), border, 1.0);
        }
    }

    /// The same box, moved if need be to lie on the page and under the HUD.
    pub fn kept_on_screen(&self, area: Bounds) -> Bounds {
        let corner = area.min.min(self.size - area.size()).max(Vec2::Y * (BAR + 4.0));
        Bounds::sized(corner.round(), area.size())
    }

    pub fn middle(&self, size: Vec2) -> Bounds {
        Bounds::sized(((self.size - size) / 2.0).floor(), size)
    }

    pub fn answer(&mut self, area: Bounds, hotspot: Hotspot) {
        let scale = self.layout.text_scale;
        self.hotspots.push((Bounds { min: area.min * scale, max: area.max * scale }, hotspot));
    }
}
