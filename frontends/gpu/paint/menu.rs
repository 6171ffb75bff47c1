//! Lays out a `Menu`.

use glam::{Vec2, vec2};

use super::hud::BAR;
use super::page::{LINE, PADDING, Page};
use crate::base::geometry::Bounds;
use crate::base::ids::SpriteId;
use crate::input::pointer::Hotspot;
use crate::scene::exhibit::Exhibit;
use crate::scene::interface::{Entry, Menu, MenuKind, Value};

pub const ROW: f32 = 13.0;
const HEADING: f32 = 21.0;
const BOOK: Vec2 = vec2(392.0, HEADING + 5.0 + 13.0 * ROW);

impl Page<'_> {
    pub(super) fn menu(&mut self, menu: &Menu, scroll: &mut usize) {
        if !matches!(menu.kind, MenuKind::Title(_) | MenuKind::Credits) {
            self.sheet.fill(self.sheet.bounds, self.theme.colours.shadow, 0.55);
        }
        self.hint(&menu.hint);
        if let Some(exhibit) = menu.centrepiece() {
            // A line taller than the journal, for a boss with many attacks.
            let inside = self.window(&menu.title, self.middle(BOOK + Vec2::Y * 8.0));
            return match exhibit {
                Exhibit::Ring(ring) => self.jewel_case(menu, ring, inside, scroll),
                _ => self.gallery(menu, inside, scroll),
            };
        }
        match &menu.kind {
            MenuKind::Title(logo) => self.title(menu, logo),
            MenuKind::Panel => self.list_panel(menu, scroll),
            MenuKind::Map(chart) => self.chart(menu, chart),
            MenuKind::Book => self.book(menu, scroll),
            MenuKind::Credits => self.credit(menu),
        }
    }

    fn credit(&mut self, menu: &Menu) {
        let (colours, middle) = (&self.theme.colours, (self.size.x / 2.0).floor());
        let lines = self.font.wrap(&menu.entries[0].label, 360.0);
        let height = HEADING + lines.len().max(2) as f32 * LINE;
        let band =
            Bounds::standing(vec2(middle, self.size.y - BAR), vec2(self.size.x + 2.0, height));
        self.plate(band);
        self.centred(&menu.title, vec2(middle, band.min.y + 4.0), colours.accent);
        for (row, line) in lines.iter().enumerate() {
            self.centred(line, vec2(middle, band.min.y + 17.0 + row as f32 * LINE), colours.text);
        }
        self.answer(self.sheet.bounds, Hotspot::Entry(0));
    }

    fn title(&mut self, menu: &Menu, logo: &SpriteId) {
        let (colours, middle) = (&self.theme.colours, (self.size.x / 2.0).floor());
        let zoom = self.layout.art_scale / self.layout.text_scale;
        let top = (self.size.y * 0.16).floor();
        self.icon(logo, vec2(middle, top), zoom);
        let tagline = vec2(middle, top + (20.0 * zoom).round() + BAR);
        self.plate(Bounds::standing(
            tagline,
            vec2((self.font.width(&menu.title) / 2.0).ceil() * 2.0 + 10.0, BAR - 1.0),
        ));
        self.centred(&menu.title, tagline - Vec2::Y * (BAR - 2.0), colours.text);

        let (listed, cornered) = menu.listed_and_cornered();
        let size = vec2(104.0, listed.len() as f32 * ROW + 6.0);
        let frame = Bounds::standing(vec2(middle, self.size.y - 4.0), size);
        self.panel(frame, colours.border);
        for (row, index) in listed.into_iter().enumerate() {
            let corner = frame.min + vec2(3.0, 3.0 + row as f32 * ROW);
            self.entry(menu, index, Bounds::sized(corner, vec2(size.x - 6.0, ROW)));
        }
        for index in cornered {
            let size = vec2(self.font.width(&menu.entries[index].label) + 22.0, ROW);
            let row = Bounds::sized(self.size - size - 4.0, size);
            self.sheet.fill(row, colours.panel, self.theme.shading.panel_opacity.0);
            self.entry(menu, index, row);
        }
    }

    fn list_panel(&mut self, menu: &Menu, scroll: &mut usize) {
        let width = if menu.is_plain_list() { 180.0 } else { 300.0 };
        let detail_of = |entry: &Entry| -> Vec<String> {
            entry
                .detail
                .iter()
                .flat_map(|text| self.font.wrap(text, width - 3.0 * PADDING))
                .take(8)
                .collect()
        };
        // Sized for the longest detail, so that the panel keeps still as the selection moves.
        let longest = menu.entries.iter().map(|entry| detail_of(entry).len()).max().unwrap_or(0);
        let detail = detail_of(&menu.entries[menu.selected]);
        let rest = HEADING + 5.0 + if longest == 0 { 0.0 } else { longest as f32 * LINE + 8.0 };
        let rows = ((self.size.y - 2.0 * BAR - 8.0 - rest) / ROW)
            .floor()
            .clamp(1.0, menu.entries.len() as f32);
        let inside = self.window(&menu.title, self.middle(vec2(width, rest + rows * ROW)));
        let list = Bounds::sized(inside.min, inside.size().with_y(rows * ROW));
        self.list(menu, list, scroll);
        if longest > 0 {
            self.rule(Bounds::sized(vec2(list.min.x, list.max.y + 3.0), list.size().with_y(1.0)));
            self.lines(
                &detail,
                vec2(list.min.x + PADDING, list.max.y + 7.0),
                self.theme.colours.quiet,
            );
        }
    }

    fn book(&mut self, menu: &Menu, scroll: &mut usize) {
        const LIST: f32 = 164.0;
        let (colours, entry) = (&self.theme.colours, &menu.entries[menu.selected]);
        let mut inside = self.window(&menu.title, self.middle(BOOK));
        if !menu.tabs.is_empty() {
            self.tabs(menu, Bounds::sized(inside.min - Vec2::Y * 2.0, inside.size().with_y(ROW)));
            inside.min.y += ROW;
            self.rule(Bounds::sized(inside.min - Vec2::Y * 2.0, inside.size().with_y(1.0)));
        }
        self.list(menu, Bounds::sized(inside.min, inside.size().with_x(LIST)), scroll);
        self.rule(Bounds::sized(inside.min + Vec2::X * (LIST + 3.0), inside.size().with_x(1.0)));
        let mut corner = inside.min + vec2(LIST + 4.0 + PADDING, 1.0);
        if let Some(Exhibit::Portrait(art)) = &entry.exhibit {
            return self.portrait_leaf(entry, art, Bounds { min: corner, ..inside });
        }
        let width = inside.max.x - corner.x - 4.0;
        for (paragraph, role) in entry.paragraphs() {
            let ink = colours.of(role);
            corner.y = self.lines(&self.font.wrap(paragraph, width), corner, ink) + 5.0;
        }
        if let Some(picture) = entry.picture.as_ref().filter(|_| inside.max.y - corner.y >= 30.0) {
            let zoom = if inside.max.y - corner.y >= 74.0 { 2.0 } else { 1.0 };
            self.icon(picture, vec2(corner.x + width / 2.0, (corner.y + inside.max.y) / 2.0), zoom);
        }
    }

    pub(super) fn tabs(&mut self, menu: &Menu, row: Bounds) {
        let (colours, font, mut x) = (&self.theme.colours, self.font, row.min.x);
        let width_of = |name: &str| font.width(name) + 14.0;
        let first = menu.first_tab(row.size().x, width_of);
        for (index, name) in menu.tabs.iter().enumerate().skip(first) {
            let tab = Bounds::sized(row.min.with_x(x), row.size().with_x(width_of(name)));
            if tab.max.x > row.max.x && index > menu.tab {
                break;
            }
            let ink = if index == menu.tab { colours.accent } else { colours.quiet };
            self.sheet.fill(tab, colours.chosen_row, f32::from(index == menu.tab));
            self.text(name, tab.min + vec2(7.0, 1.0), ink);
            self.answer(tab, Hotspot::Tab(index));
            x = tab.max.x;
        }
    }

    /// Draws a frame with a heading, and returns the area inside it.
    pub(super) fn window(&mut self, title: &str, frame: Bounds) -> Bounds {
        let colours = &self.theme.colours;
        self.panel(frame, colours.border);
        self.centred(title, vec2(frame.centre().x, frame.min.y + 4.0), colours.accent);
        let close = Bounds::sized(vec2(frame.max.x - 17.0, frame.min.y), Vec2::splat(17.0));
        self.centred("×", close.centre().with_y(frame.min.y + 3.0), colours.quiet);
        self.answer(close, Hotspot::Close);
        let inside =
            Bounds { min: frame.min + vec2(4.0, HEADING), max: frame.max - vec2(4.0, 5.0) };
        self.rule(Bounds::sized(inside.min - Vec2::Y * 4.0, inside.size().with_y(1.0)));
        inside
    }

    pub(super) fn rule(&mut self, line: Bounds) {
        self.sheet.fill(line, self.theme.colours.border, 0.25);
    }

    pub(super) fn list(&mut self, menu: &Menu, mut area: Bounds, scroll: &mut usize) {
        let icons = menu.entries.iter().filter_map(|entry| entry.icon.as_ref());
        let icon = icons.map(|art| self.size_of(art) + 3.0).fold(Vec2::ZERO, Vec2::max);
        let pitch = icon.y.max(ROW).min(area.size().y);
        let (rows, count) = ((area.size().y / pitch) as usize, menu.entries.len());
        *scroll = (*scroll)
            .clamp((menu.selected + 1).saturating_sub(rows), menu.selected)
            .min(count.saturating_sub(rows));
        if count > rows {
            let track = Bounds { min: area.min.with_x(area.max.x - 2.0), ..area };
            let per_entry = track.size().y / count as f32;
            let thumb = Bounds::sized(
                track.min + Vec2::Y * per_entry * *scroll as f32,
                vec2(2.0, per_entry * rows as f32),
            );
            self.rule(track);
            self.sheet.fill(thumb, self.theme.colours.border, 1.0);
            area.max.x -= 4.0;
        }
        for (row, index) in (*scroll..count).take(rows).enumerate() {
            let whole =
                Bounds::sized(area.min + Vec2::Y * pitch * row as f32, area.size().with_y(pitch));
            self.answer(whole, Hotspot::Entry(index));
            if let Some(art) = &menu.entries[index].icon {
                self.icon(art, whole.centre().with_x(whole.min.x + icon.x / 2.0), 1.0);
            }
            let corner = whole.min + vec2(icon.x, ((pitch - ROW) / 2.0).floor());
            self.entry(menu, index, Bounds::sized(corner, vec2(whole.max.x - corner.x, ROW)));
        }
    }

    fn entry(&mut self, menu: &Menu, index: usize, row: Bounds) {
        let (colours, entry, selected) =
            (&self.theme.colours, &menu.entries[index], index == menu.selected);
        let ink = colours.of(menu.entry_role(index));
        if selected {
            self.sheet.fill(row, colours.chosen_row, 1.0);
            self.icon(&self.theme.icons.pointer, vec2(row.min.x + 7.0, row.centre().y), 1.0);
        }
        self.answer(row, Hotspot::Entry(index));
        let label = self.font.fit(&entry.label, row.size().x - 16.0);
        let end = self.text(label, row.min + vec2(14.0, 1.0), ink);
        let (right, room) = (vec2(row.max.x - 12.0, row.min.y + 1.0), row.max.x - end - 24.0);
        let (Value::Plain(value) | Value::Choice(value) | Value::Field(value)) = &entry.value
        else {
            return;
        };
        let begins = self.right_aligned(self.font.fit(value, room), right, ink);
        match entry.value {
            Value::Choice(_) => {
                let ink = if selected { colours.accent } else { colours.disabled };
                self.text("‹", right.with_x(begins - 8.0), ink);
                self.text("›", right + Vec2::X * 4.0, ink);
                self.answer(
                    Bounds::sized(row.min.with_x(begins - 14.0), vec2(13.0, ROW)),
                    Hotspot::Previous(index),
                );
            }
            Value::Field(_) if selected => drop(self.text("_", right, ink)),
            _ => {}
        }
    }
}
