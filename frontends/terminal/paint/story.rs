//! Dialogue, the inventory, news and the inner voice.

use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Widget};

use super::super::theme::{InCell, ink};
use super::super::xterm::rgb_of;
use super::hud::bottom_rows;
use super::{Page, Painter, wrap};
use crate::input::pointer::Hotspot;
use crate::scene::interface::{Dialogue, Hud};
use crate::settings::Display;

/// An icon of 4 x 2 cells, with its number beside it.
const SLOT_WIDTH: u16 = 6;
const SLOT_HEIGHT: u16 = 2;
/// The narrowest box whose three rows hold a page.
const LEAST_DIALOGUE: u16 = 58;

/// What is left of `area` beside the inventory, or all of it if that would be too narrow to read.
pub fn beside_pockets(area: Rect) -> Rect {
    let width = area.width.saturating_sub(3 * SLOT_WIDTH + 1);
    if width < LEAST_DIALOGUE { area } else { Rect { width, ..area } }
}

impl Painter {
    pub(super) fn pockets(&self, hud: &Hud, area: Rect, display: Display, page: &mut Page) {
        if hud.dialogue.is_some() && beside_pockets(area) == area {
            return;
        }
        for (slot, place, pocket) in hud.placed_pockets() {
            let x = area.right() - place.x as u16 * SLOT_WIDTH;
            let y = area.bottom() - place.y as u16 * SLOT_HEIGHT;
            let own = Rect::new(x, y, SLOT_WIDTH, SLOT_HEIGHT);
            self.fill(own, self.theme.colours.panel, page);
            page.set_string(
                x + 1,
                own.y + 1,
                (slot + 1).to_string(),
                ink(self.theme.colours.quiet),
            );
            let icon = Rect { x: x + 2, width: SLOT_WIDTH - 2, ..own };
            if display.ascii {
                Line::raw(&pocket.name).render(bottom_rows(icon, 1), page);
            } else {
                self.picture(&pocket.art, icon, display, page);
                // The player stays the brightest thing on the screen.
                for position in icon.positions() {
                    let [fg, bg] = [page[position].fg, page[position].bg]
                        .map(|colour| rgb_of(colour).unwrap_or_default().no_brighter_than(0.6));
                    page[position].set_fg(fg.in_cell()).set_bg(bg.in_cell());
                }
            }
            page.hotspots.push((own, Hotspot::Slot(slot)));
        }
    }

    pub(super) fn dialogue(&self, dialogue: &Dialogue, area: Rect, page: &mut Page) {
        const WIDEST: u16 = 90;
        let (colours, free) = (&self.theme.colours, beside_pockets(area));
        let width = free.width.min(WIDEST);
        let frame = bottom_rows(Rect { x: (free.width - width) / 2, width, ..free }, 4);
        self.fill(frame, colours.panel, page);
        let inside = frame.inner(Margin::new(1, 0));
        let heading = self.colour(dialogue.heading_role());
        Line::styled(&dialogue.heading, ink(heading).bold()).render(inside, page);
        Paragraph::new(wrap(&dialogue.text, inside.width).join("\n"))
            .render(bottom_rows(inside, 3), page);
        for (index, (row, reply)) in
            bottom_rows(inside, 3).rows().zip(&dialogue.replies).enumerate()
        {
            let (pointer, style) = match index == dialogue.selected {
                true => (
                    &*self.theme.icons.pointer,
                    ink(colours.accent).bg(colours.chosen_row.in_cell()),
                ),
                false => (" ", ink(colours.text)),
            };
            Line::styled(format!("{pointer} {} {reply}", index + 1), style).render(row, page);
            page.hotspots.push((row, Hotspot::Reply(index)));
        }
    }

    /// News and captions go at the top left, and a thought at the bottom left.
    pub(super) fn asides(&self, hud: &Hud, area: Rect, page: &mut Page) {
        let free = beside_pockets(area);
        let voices = hud.voices(|text| wrap(text, free.width - 2));
        let low = bottom_rows(free, voices.len() as u16).rows();
        let low = low.zip(voices.iter().map(|(text, role)| (text, *role)));
        for (row, (text, role)) in area.rows().zip(hud.bulletins()).chain(low) {
            let line = Line::styled(format!(" {text} "), ink(self.colour(role)));
            let strip = Rect { width: row.width.min(line.width() as u16), ..row };
            self.fill(strip, self.theme.colours.panel, page);
            line.render(strip, page);
        }
    }
}
