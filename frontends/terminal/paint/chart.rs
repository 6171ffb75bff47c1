//! The map screen, at two tiles to a dot.

use glam::{IVec2, Vec2, ivec2};
use ratatui::layout::Rect;
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::super::theme::{InCell, ink};
use super::hud::bottom_rows;
use super::{Page, Painter, half_block, new_cell};
use crate::base::colour::Rgb;
use crate::base::geometry::grid;
use crate::scene::chart::{Chart, Pin};
use crate::settings::Display;

const TILES_A_CELL: IVec2 = ivec2(2, 4);

impl Painter {
    pub(super) fn chart(&self, chart: &Chart, inside: Rect, display: Display, page: &mut Page) {
        let (colours, area) = (&self.theme.colours, Rect { height: inside.height - 1, ..inside });
        let size = ivec2(area.width.into(), area.height.into());
        let cell_of = |tiles: Vec2| (tiles / TILES_A_CELL.as_vec2()).floor().as_ivec2();
        let first = cell_of(chart.focus) - size / 2;
        let place = |cell: IVec2| {
            let own = cell - first;
            (own.cmpge(IVec2::ZERO).all() && own.cmplt(size).all())
                .then(|| (area.x + own.x as u16, area.y + own.y as u16))
        };
        for (cell, position) in grid(first, first + size).zip(area.positions()) {
            let [upper, lower] = [0, 2].map(|down| {
                let corner = cell * TILES_A_CELL + IVec2::Y * down;
                let inks =
                    grid(corner, corner + 2).filter_map(|tile| chart.ink(tile, &self.theme.chart));
                // Without backgrounds to colour, the air is left empty.
                inks.max_by_key(|(rank, _)| *rank)
                    .filter(|(rank, _)| *rank > 0 || !(display.is_line_art() || display.ascii))
            });
            page[position] = match (upper, lower) {
                (Some((_, fg)), Some((_, bg))) if !display.is_line_art() && !display.ascii => {
                    new_cell('▀', fg, bg, Modifier::empty())
                }
                _ => {
                    let fg = upper.or(lower).map_or(colours.text, |(_, colour)| colour);
                    new_cell(
                        half_block(upper.is_some(), lower.is_some()),
                        fg,
                        colours.panel,
                        Modifier::empty(),
                    )
                }
            };
        }
        for position in chart.way_dots().filter_map(|dot| place(cell_of(dot))) {
            page[position].set_char('·').set_fg(colours.quiet.in_cell());
        }
        for (position, pin) in
            chart.pins.iter().filter_map(|(at, pin)| Some((place(cell_of(*at))?, pin)))
        {
            let (glyph, colour) = self.pin(*pin);
            page[position]
                .set_symbol(glyph)
                .set_style(ink(colour).bg(colours.panel.in_cell()).bold());
        }
        let key = chart.legend.iter().flat_map(|(pin, name)| {
            let (glyph, colour) = self.pin(*pin);
            [
                Span::styled(glyph, ink(colour)),
                Span::styled(format!(" {name}   "), ink(colours.quiet)),
            ]
        });
        Line::from_iter(key).centered().render(bottom_rows(inside, 1), page);
    }

    fn pin(&self, pin: Pin) -> (&str, Rgb) {
        let icons = &self.theme.icons;
        let glyph = match pin {
            Pin::Player => &icons.you,
            Pin::Lantern => &icons.lantern,
            Pin::Beacon(_) => &icons.beacon,
            Pin::RuneStone => &icons.rune_stone,
            Pin::Corpse => &icons.corpse,
            Pin::Item => &icons.item,
        };
        (glyph, self.colour(pin.role()))
    }
}
