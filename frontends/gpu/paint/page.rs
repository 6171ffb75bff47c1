//! What the HUD and the menus are drawn with: text, icons and panels, in pixels of text.

use glam::Vec2;

use super::super::atlas::Atlas;
use super::super::font::Font;
use super::super::layout::Layout;
use super::super::theme::Theme;
use super::sheet::Sheet;
use crate::base::colour::Rgb;
use crate::base::geometry::{Bounds, lerp, smoothstep};
use crate::base::ids::SpriteId;
use crate::input::pointer::Hotspot;
use crate::scene::placed::Spot;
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
    /// What has been drawn that hides the picture, in px of the room.
    pub plates: Vec<Bounds>,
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
            plates: Vec::new(),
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
        self.plates.push(self.in_room(area));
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

    /// The part of the room that is behind a part of the page.
    pub fn in_room(&self, area: Bounds) -> Bounds {
        let px = self.layout.px_per_pixel() * self.layout.text_scale;
        Bounds { min: area.min * px, max: area.max * px }.moved(self.view.corner)
    }

    /// A box of `size` within a spot of the room.
    pub fn within(&self, spot: Spot, size: Vec2) -> Bounds {
        let (min, max) = (self.place_of(spot.bounds.min), self.place_of(spot.bounds.max));
        let corner = min + (max - min - size) * spot.anchor;
        Bounds::sized(corner.min(self.size - size).max(Vec2::ZERO).round(), size)
    }

    /// What is drawn turns nearly clear as it comes over any of `vital`.
    pub fn giving_way(&mut self, vital: &[Bounds], draw: impl FnOnce(&mut Self)) {
        const LEAST_OPACITY: f32 = 0.2;
        const FROM_PX: f32 = 10.0;
        let (quads, plates) = (self.sheet.quads.len(), self.plates.len());
        draw(self);
        let gap = |plate: &Bounds, other: &Bounds| {
            (plate.min - other.max).max(other.min - plate.max).max_element()
        };
        let gaps = self.plates[plates..]
            .iter()
            .flat_map(|plate| vital.iter().map(|other| gap(plate, other)));
        let share = smoothstep(0.0, FROM_PX, gaps.fold(FROM_PX, f32::min));
        let opacity = lerp(LEAST_OPACITY, 1.0, share);
        self.sheet.quads[quads..].iter_mut().for_each(|quad| *quad = quad.faded(opacity));
        if share == 0.0 {
            self.plates.truncate(plates);
        }
    }

    pub fn middle(&self, size: Vec2) -> Bounds {
        Bounds::sized(((self.size - size) / 2.0).floor(), size)
    }

    pub fn answer(&mut self, area: Bounds, hotspot: Hotspot) {
        let scale = self.layout.text_scale;
        self.hotspots.push((Bounds { min: area.min * scale, max: area.max * scale }, hotspot));
    }
}
