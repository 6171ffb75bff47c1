//! Dialogue and the inventory.

use glam::{Vec2, vec2};

use super::hud::BAR;
use super::page::{LINE, PADDING, Page};
use crate::base::geometry::Bounds;
use crate::input::pointer::Hotspot;
use crate::scene::interface::{Dialogue, Edge, Hud};

/// The side of an icon and of its slot, in pixels of art. At 1280x720 an icon is 40 x 40.
const ICON: f32 = 10.0;
const SLOT: f32 = ICON + 3.0;

impl Page<'_> {
    fn zoom(&self) -> f32 {
        self.layout.art_scale / self.layout.text_scale
    }

    pub(super) fn pockets(&mut self, hud: &Hud) {
        let side = SLOT * self.zoom();
        for (slot, place, pocket) in hud.placed_pockets() {
            let from_corner = place.as_vec2() * (side + 1.0) + 2.0;
            let own = Bounds::sized(self.size - from_corner, Vec2::splat(side));
            self.plate(own);
            self.icon(&pocket.art, own.centre() + 1.0, self.zoom());
            for (shift, ink) in [(2.0, self.theme.colours.shadow), (1.0, self.theme.colours.text)] {
                self.sheet.write(
                    self.small_font,
                    &(slot + 1).to_string(),
                    own.min + shift,
                    ink,
                    None,
                );
            }
            self.answer(own, Hotspot::Slot(slot));
        }
    }

    /// Returns its box, which has as many rows as a fifth of the window holds.
    pub(super) fn dialogue(&mut self, dialogue: &Dialogue, edge: Edge) -> Bounds {
        const WIDEST: f32 = 560.0;
        let colours = &self.theme.colours;
        let rows = ((self.size.y / 5.0 - 3.0) / LINE).floor().clamp(4.0, 6.0);
        let size = vec2((self.size.x - 6.0).min(WIDEST), rows * LINE + 3.0);
        let top = if edge == Edge::Top { BAR + 3.0 } else { self.size.y - size.y - 2.0 };
        let frame = Bounds::sized(self.middle(size).min.with_y(top), size);
        self.panel(frame, colours.border);
        let mut left = frame.min.x + PADDING;
        if let Some((id, still)) =
            dialogue.portrait.as_ref().and_then(|id| Some((id, self.sheet.atlas.still(id, 0)?)))
        {
            let (own, inner) = (still.paint.size.as_vec2(), frame.grown(-Vec2::ONE));
            let zoom = (inner.size().y / own.y).floor().max(1.0);
            let niche = Bounds::sized(inner.min, inner.size().with_x(own.x * zoom + 4.0));
            self.sheet.fill(niche, colours.chosen_row, 1.0);
            self.icon(id, niche.centre().with_y(niche.max.y - own.y * zoom / 2.0), zoom);
            left = niche.max.x + PADDING;
        }
        let width = frame.max.x - PADDING - left;
        let mut corner = vec2(left, frame.min.y + 1.0);
        for (text, role) in
            dialogue.above_replies(rows as usize, |text| self.font.wrap(text, width))
        {
            self.text(&text, corner, colours.of(role));
            corner.y += LINE;
        }
        for (index, reply) in dialogue.replies.iter().enumerate() {
            let row = Bounds::sized(corner - Vec2::X * 4.0, vec2(width + 8.0, LINE));
            let is_selected = index == dialogue.selected;
            self.sheet.fill(row, colours.chosen_row, f32::from(is_selected));
            self.text(&(index + 1).to_string(), corner, colours.quiet);
            self.text(
                reply,
                corner + Vec2::X * 12.0,
                if is_selected { colours.accent } else { colours.thought },
            );
            self.answer(row, Hotspot::Reply(index));
            corner.y += LINE;
        }
        self.right_aligned(&dialogue.more, vec2(left + width, corner.y - LINE), colours.quiet);
        frame
    }
}
