//! The marks of the editor and of `check`.

use glam::{IVec2, Vec2, ivec2};
use ratatui::layout::{Margin, Position, Rect};
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::super::theme::{InCell, ink};
use super::super::xterm::rgb_of;
use super::canvas::Canvas;
use super::{Page, Painter};
use crate::base::geometry::grid;
use crate::base::units::TILE;
use crate::scene::sketch::Sketch;

const TILE_CELLS: IVec2 = ivec2(4, 2);

impl Painter {
    pub(super) fn sketch(&self, sketch: &Sketch, canvas: &Canvas, page: &mut Page) {
        let colours = &self.theme.colours;
        let within = |cell: IVec2| {
            Some(Position::new(cell.x.try_into().ok()?, cell.y.try_into().ok()?))
                .filter(|at| canvas.area.contains(*at))
        };
        let corner_of = |tile: IVec2| canvas.on_screen(tile.as_vec2() * TILE);
        for (tile, colour) in &sketch.tints {
            for at in grid(corner_of(*tile), corner_of(*tile) + TILE_CELLS).filter_map(within) {
                let cell = &mut page[at];
                let [fg, bg] = [cell.fg, cell.bg]
                    .map(|own| rgb_of(own).unwrap_or_default().mix(*colour, 0.35));
                cell.set_fg(fg.in_cell()).set_bg(bg.in_cell());
            }
            // So that it shows with no colour too.
            if let Some(at) =
                within(corner_of(*tile) + IVec2::ONE).filter(|at| page[*at].symbol() == " ")
            {
                page[at].set_char('·').set_fg((*colour).in_cell());
            }
        }
        for (at, text, colour) in &sketch.labels {
            let line = Line::styled(text, ink(*colour));
            let first = canvas.cell_on_screen(*at + Vec2::Y) - IVec2::X * (line.width() as i32 / 2);
            let last = first + IVec2::X * (line.width() as i32 - 1);
            if let Some(seen) = within(first).or(within(last)) {
                let area = Rect::new(first.x.max(0) as u16, seen.y, line.width() as u16, 1)
                    .clamp(canvas.area);
                if line.width() > 1 {
                    self.fill(area, colours.panel, page);
                }
                line.render(area, page);
            }
        }
        if let Some([first, last]) = sketch.cursor {
            let (min, max) = (corner_of(first), corner_of(last) + TILE_CELLS - 1);
            for (cell, glyph) in [min, min.with_x(max.x), min.with_y(max.y), max]
                .into_iter()
                .zip(["┌", "┐", "└", "┘"])
            {
                within(cell).into_iter().for_each(|at| {
                    _ = page[at]
                        .set_symbol(glyph)
                        .set_style(ink(colours.accent).bg(colours.bar.in_cell()).bold())
                });
            }
        }
        let (bar, [left, right]) =
            (Rect { height: 1, ..page.area }.inner(Margin::new(1, 0)), &sketch.status);
        Line::styled(right, ink(colours.text)).right_aligned().render(bar, page);
        Line::styled(format!("{left} "), ink(colours.accent)).render(bar, page);
        self.hint(&sketch.hint, page);
    }
}
