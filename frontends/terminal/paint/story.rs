//! Dialogue and the inventory.

use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::super::theme::{InCell, ink};
use super::super::xterm::rgb_of;
use super::hud::bottom_rows;
use super::{Page, Painter, wrap};
use crate::input::pointer::Hotspot;
use crate::scene::interface::{Dialogue, Edge, Hud};
use crate::scene::placed::POCKET;
use crate::scene::roles::ColourRole;
use crate::settings::Display;

const SLOT_WIDTH: u16 = POCKET.x as u16;
const SLOT_HEIGHT: u16 = POCKET.y as u16;
/// The narrowest box whose three rows hold a page.
const LEAST_DIALOGUE: u16 = 58;

impl Painter {
    pub(super) fn pockets(&self, hud: &Hud, area: Rect, display: Display, page: &mut Page) {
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

    pub(super) fn dialogue(
        &self,
        dialogue: &Dialogue,
        edge: Edge,
        area: Rect,
        display: Display,
        page: &mut Page,
    ) {
        const WIDEST: u16 = 104;
        const ROWS: u16 = 4;
        let colours = &self.theme.colours;
        let at_edge = |area: Rect, height: u16| match edge {
            Edge::Top => Rect { height, ..area },
            Edge::Bottom => bottom_rows(area, height),
        };
        let width = area.width.min(WIDEST);
        let column = Rect { x: (area.width - width) / 2, width, ..area };
        let mut frame = at_edge(column, ROWS);
        let face = dialogue.portrait.as_ref().filter(|_| !display.ascii);
        if let Some((id, picture)) = face.and_then(|id| Some((id, self.art.sprite(id)?))) {
            let (width, height) = (picture.width as u16 + 2, (picture.height as u16).div_ceil(2));
            // With no room beside the words, it stands on their box.
            let is_beside = frame.width >= LEAST_DIALOGUE + width;
            let whole =
                at_edge(Rect { width, ..column }, height + if is_beside { 0 } else { ROWS });
            let own = if edge == Edge::Top {
                bottom_rows(whole, height)
            } else {
                Rect { height, ..whole }
            };
            let own = own.intersection(area);
            self.fill(own, colours.chosen_row, page);
            self.picture(id, own, display, page);
            if is_beside {
                (frame.x, frame.width) = (frame.x + width, frame.width - width);
            }
        }
        self.fill(frame, colours.panel, page);
        let inside = frame.inner(Margin::new(1, 0));
        let mut rows = inside.rows();
        let above = dialogue.above_replies(ROWS.into(), |text| wrap(text, inside.width));
        for ((text, role), row) in above.into_iter().zip(&mut rows) {
            let style = ink(self.colour(role));
            Line::styled(text, if role == ColourRole::Text { style } else { style.bold() })
                .render(row, page);
        }
        for (index, (reply, row)) in dialogue.replies.iter().zip(rows).enumerate() {
            let (pointer, style) = match index == dialogue.selected {
                true => (
                    &*self.theme.icons.pointer,
                    ink(colours.accent).bg(colours.chosen_row.in_cell()),
                ),
                false => (" ", ink(colours.thought)),
            };
            if index + 1 == dialogue.replies.len() {
                Line::styled(&dialogue.more, ink(colours.quiet)).right_aligned().render(row, page);
            }
            Line::styled(format!("{pointer} {} {reply}", index + 1), style).render(row, page);
            page.hotspots.push((row, Hotspot::Reply(index)));
        }
    }
}
