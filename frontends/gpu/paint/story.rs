//! Dialogue, the inventory, news and the inner voice.

use glam::{Vec2, vec2};

use super::hud::BAR;
use super::page::{LINE, PADDING, Page};
use crate::base::geometry::Bounds;
use crate::input::pointer::Hotspot;
use crate::scene::interface::{Dialogue, Hud};

/// The side of an icon and of its slot, in pixels of art. At 1280x720 an icon is 40 x 40.
const ICON: f32 = 10.0;
const SLOT: f32 = ICON + 3.0;
pub const DIALOGUE_HEIGHT: f32 = 4.0 * LINE + 3.0;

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

    pub(super) fn dialogue(&mut self, dialogue: &Dialogue) {
        let colours = &self.theme.colours;
        let free = self.size.x - 3.0 * (SLOT * self.zoom() + 1.0) - 10.0;
        let size = vec2(free.min(400.0).floor(), DIALOGUE_HEIGHT);
        let frame = Bounds::sized(
            vec2(3.0 + ((free - size.x) / 2.0).floor(), self.size.y - size.y - 2.0),
            size,
        );
        self.panel(frame, colours.border);
        let corner = frame.min + vec2(PADDING, 1.0);
        self.text(&dialogue.heading, corner, colours.of(dialogue.heading_role()));
        self.lines(
            &self.font.wrap(&dialogue.text, size.x - 2.0 * PADDING),
            corner + Vec2::Y * LINE,
            colours.text,
        );
        for (index, reply) in dialogue.replies.iter().enumerate() {
            let row = Bounds::sized(
                frame.min + vec2(2.0, 1.0 + (index + 1) as f32 * LINE),
                vec2(size.x - 4.0, LINE),
            );
            let is_selected = index == dialogue.selected;
            self.sheet.fill(row, colours.chosen_row, f32::from(is_selected));
            self.text(&(index + 1).to_string(), row.min.with_x(corner.x), colours.quiet);
            self.text(
                reply,
                row.min.with_x(corner.x + 12.0),
                if is_selected { colours.accent } else { colours.text },
            );
            self.answer(row, Hotspot::Reply(index));
        }
    }

    /// News and captions run down from `top`, and a thought sits above the hint.
    pub(super) fn asides(&mut self, hud: &Hud, top: f32) {
        let news = hud.bulletins().zip(0..);
        let news = news.map(|((text, role), row)| (top + row as f32 * BAR, text, role));
        let lines = hud.voices(|text| self.font.wrap(text, self.size.x * 0.7));
        // Above a boss's or a rehearsal's bar it would cover the floor that is being played on.
        let first = match hud.long_bar() {
            Some(_) => top + (hud.news.len() + hud.captions.len()) as f32 * BAR,
            None => self.size.y - (lines.len() + 1) as f32 * BAR - 3.0,
        };
        let thought = lines
            .iter()
            .zip(0..)
            .map(|((text, role), row)| (first + row as f32 * BAR, text, *role));
        for (y, text, role) in news.chain(thought) {
            self.strip(text, y, self.theme.colours.of(role));
        }
    }
}
