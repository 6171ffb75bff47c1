//! The cursor, the verb list and the radial.

use glam::{IVec2, Vec2, ivec2};
use ratatui::layout::{Position, Rect};
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::super::size::DOT;
use super::super::theme::{InCell, ink};
use super::super::xterm::rgb_of;
use super::canvas::{Canvas, Dot, Kind, cell_of};
use super::{Page, Painter, new_cell};
use crate::base::colour::Rgb;
use crate::base::geometry::turned;
use crate::input::pointer::Hotspot;
use crate::scene::insert::{Cursor, Radial, VerbList};

/// Writes over the picture, which still shows through, darkened to `most_luma`.
fn overlay(canvas: &Canvas, at: IVec2, glyph: char, colour: Rgb, most_luma: f32, page: &mut Page) {
    let Ok(position) = at.x.try_into().and_then(|x| Ok(Position::new(x, at.y.try_into()?))) else {
        return;
    };
    let own = canvas.patch(canvas.corner + at - ivec2(canvas.area.x.into(), canvas.area.y.into()));
    if own.is_some() {
        let behind = rgb_of(page[position].bg).unwrap_or_default().no_brighter_than(most_luma);
        page[position] = new_cell(glyph, colour, behind, Modifier::empty());
    }
}

impl Painter {
    pub(super) fn cursor(&self, cursor: &Cursor, canvas: &Canvas, page: &mut Page) {
        let mut mark = |offset: Vec2, glyph: char, strength: f32| {
            let colour = cursor.colour * (0.4 + 0.6 * cursor.opacity * strength);
            let cell = cell_of(((cursor.at + offset) / DOT).floor().as_ivec2());
            // It never makes a hole in anybody, or in what the player must see to move.
            let is_vital = |dot: &Dot| {
                matches!(
                    dot.kind,
                    Kind::Player
                        | Kind::Enemy
                        | Kind::Person
                        | Kind::Fixture
                        | Kind::Lip
                        | Kind::Hazard
                )
            };
            if canvas.patch(cell).is_some_and(|patch| !patch.dots.iter().any(is_vital)) {
                overlay(
                    canvas,
                    canvas.cell_on_screen(cursor.at + offset),
                    glyph,
                    colour,
                    0.2,
                    page,
                );
            }
        };
        for (corner, glyph) in
            [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)].into_iter().zip("┌┐└┘".chars())
        {
            if cursor.brackets > 0.3 {
                mark(
                    (cursor.reach * Vec2::from(corner)).min(cursor.reach - Vec2::Y * 12.0),
                    glyph,
                    cursor.brackets,
                );
            }
        }
        for (side, glyph) in [(-1.0, '['), (1.0, ']')].into_iter().filter(|_| cursor.frame > 0.3) {
            mark(cursor.reach.with_y(0.0) * side, glyph, cursor.frame);
        }
        // A cell cannot show a line at 22 degrees, so a turning tick is a dot.
        let glyphs = match cursor.turn {
            _ if cursor.thickness > 1.5 => ['═', '║'],
            ..0.3 => ['─', '│'],
            ..0.7 => ['∙', '∙'],
            _ => ['\\', '/'],
        };
        for (index, way) in cursor.ticks().into_iter().enumerate() {
            // Never nearer than the next cell, which is twice as far up as it is across.
            let inner = (cursor.gap_along(way) + cursor.length / 2.0).max(16.0);
            mark(way * inner, glyphs[index % 2], 1.0);
            if cursor.thickness > 1.5 && index % 2 == 0 {
                mark(way * (inner + 8.0), glyphs[0], 1.0);
            }
        }
    }

    pub(super) fn verbs(&self, list: &VerbList, area: Rect, page: &mut Page) {
        let (colours, [do_it, _]) = (&self.theme.colours, &list.keys);
        let key_width = Span::raw(do_it).width();
        let mut lines = vec![Line::styled(
            format!(" {}  ", list.name),
            ink(self.colour(list.name_role())).bold(),
        )];
        lines[0].push_span(Span::styled(
            format!("{} ", list.cycling_hint()),
            ink(colours.quiet).not_bold(),
        ));
        for (index, verb) in list.verbs.iter().enumerate() {
            let (key, style) = (list.key_for(index), ink(self.colour(list.verb_role(index))));
            let style = if list.selected == Some(index) { style.bold() } else { style };
            lines.push(Line::from(vec![
                Span::styled(format!(" {key:key_width$} "), style.fg(colours.accent.in_cell())),
                Span::styled(format!("{} ", verb.label), style),
                Span::styled(list.tag_for(index), ink(colours.accent).bold()),
            ]));
        }
        self.fill(area, colours.panel, page);
        for (index, (row, line)) in area.rows().zip(lines).enumerate() {
            line.render(row, page);
            let Some(index) = index.checked_sub(1) else { continue };
            let ground =
                if list.selected == Some(index) { colours.chosen_row } else { colours.panel };
            for (column, position) in row.positions().enumerate() {
                let glow = f32::from(list.verbs[index].is_new)
                    * (1.0 - column as f32 / f32::from(area.width));
                page[position].set_bg(ground.mix(colours.new_glow, glow).in_cell());
            }
            page.hotspots.extend(list.selected.map(|_| (row, Hotspot::Verb(index))));
        }
    }

    pub(super) fn radial(&self, radial: &Radial, canvas: &Canvas, page: &mut Page) {
        let (colours, centre) = (&self.theme.colours, canvas.cell_on_screen(radial.at));
        let reach = (Radial::RADIUS / DOT * Vec2::new(1.5, 0.6)).round().as_ivec2();
        // Only a dotted ring, so that the picture shows through.
        for step in 0..24 {
            let own = (turned(step as f32 / 24.0) * reach.as_vec2() * 0.62).round().as_ivec2();
            let cell =
                canvas.corner + centre + own - ivec2(canvas.area.x.into(), canvas.area.y.into());
            if canvas.patch(cell).is_some_and(|patch| {
                patch.kinds().all(|kind| kind < Kind::Ladder && kind != Kind::Sign)
            }) {
                overlay(canvas, centre + own, '·', colours.text, 0.45, page);
            }
        }
        for (spoke, label) in &radial.spokes {
            let (icon, is_chosen) =
                (&self.theme.icons.spokes[spoke], radial.chosen == Some(*spoke));
            let text =
                if is_chosen { format!("[{icon} {label}]") } else { format!(" {icon} {label} ") };
            let middle = canvas.cell_on_screen(radial.at + spoke.way() * Radial::RADIUS);
            let left = middle.x - text.chars().count() as i32 / 2;
            for (x, glyph) in (left..).zip(text.chars()) {
                let colour = self.colour(radial.spoke_role(*spoke));
                overlay(canvas, middle.with_x(x), glyph, colour, 0.16, page);
            }
        }
    }
}
