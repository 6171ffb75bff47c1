//! The bands above and below a scene, with its words.

use glam::{Vec2, vec2};

use super::hud::BAR;
use super::page::{LINE, PADDING, Page};
use crate::base::geometry::Bounds;
use crate::scene::interface::Letterbox;

impl Page<'_> {
    pub(super) fn letterbox(&mut self, Letterbox { share, title, text, hint }: &Letterbox) {
        const TITLE_ZOOM: f32 = 2.0;
        const WIDEST: f32 = 480.0;
        let (colours, band) = (&self.theme.colours, (TITLE_ZOOM + 2.0) * LINE + 2.0);
        let [upper, lower] =
            [BAR + 4.0, band].map(|height| self.size.with_y((height * share).round()));
        self.sheet.fill(Bounds::sized(Vec2::ZERO, upper), colours.shadow, 1.0);
        self.sheet.fill(Bounds::sized(self.size - lower, lower), colours.shadow, 1.0);
        if *share < 1.0 {
            return;
        }
        self.right_aligned(hint, vec2(self.size.x - PADDING, 4.0), colours.quiet);
        let lines = self.font.wrap(text, (self.size.x - 2.0 * PADDING).min(WIDEST));
        let heading = if title.is_empty() { 0.0 } else { TITLE_ZOOM * LINE };
        let top = (self.size.y - (band + heading + lines.len() as f32 * LINE) / 2.0).floor();
        let (scale, middle) = (self.sheet.scale, self.size.x / 2.0);
        self.sheet.scale *= TITLE_ZOOM;
        self.centred(&title.to_uppercase(), vec2(middle, top) / TITLE_ZOOM, colours.accent);
        self.sheet.scale = scale;
        for (row, line) in lines.iter().enumerate() {
            self.centred(line, vec2(middle, top + heading + row as f32 * LINE), colours.text);
        }
    }
}
