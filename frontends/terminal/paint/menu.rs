//! Lays out a `Menu`.

use glam::{IVec2, ivec2};
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Paragraph, Widget};

use super::super::theme::{InCell, ink};
use super::super::xterm::rgb_of;
use super::hud::bottom_rows;
use super::{Page, Painter, half_block, new_cell, wrap};
use crate::base::colour::Rgb;
use crate::base::geometry::grid;
use crate::base::ids::SpriteId;
use crate::input::pointer::Hotspot;
use crate::scene::exhibit::Exhibit;
use crate::scene::interface::{Entry, Menu, MenuKind, Value};
use crate::settings::Display;

const PANEL_WIDTH: u16 = 54;
const PLAIN_LIST_WIDTH: u16 = 36;
const BOOK_WIDTH: u16 = 76;
const BOOK_HEIGHT: u16 = 20;

impl Painter {
    pub(super) fn menu(&self, menu: &Menu, area: Rect, display: Display, page: &mut Page) {
        self.hint(&menu.hint, page);
        if let Some(exhibit) = menu.centrepiece() {
            let inside = self.open_book(menu, area, page);
            return match exhibit {
                Exhibit::Ring(ring) => self.jewel_case(menu, ring, inside, display, page),
                _ => self.gallery(menu, inside, display, page),
            };
        }
        match &menu.kind {
            MenuKind::Title(logo) => self.title(menu, logo, area, display, page),
            MenuKind::Panel => self.panel(menu, area, display, page),
            MenuKind::Map(chart) => self.chart(menu, chart, area, display, page),
            MenuKind::Book => self.book(menu, area, display, page),
            MenuKind::Credits => self.credit(menu, area, page),
        }
    }

    fn credit(&self, menu: &Menu, area: Rect, page: &mut Page) {
        let colours = &self.theme.colours;
        let lines = wrap(&menu.entries[0].label, area.width.min(BOOK_WIDTH).saturating_sub(4));
        let band = bottom_rows(area, lines.len().max(2) as u16 + 2);
        self.fill(band, colours.panel, page);
        let heading = Line::styled(&menu.title, ink(colours.accent).bold());
        let lines = lines.into_iter().map(|line| Line::styled(line, ink(colours.text)));
        Paragraph::new([heading].into_iter().chain(lines).collect::<Vec<_>>())
            .centered()
            .render(band, page);
        page.hotspots.push((area, Hotspot::Entry(0)));
    }

    fn title(&self, menu: &Menu, logo: &SpriteId, area: Rect, display: Display, page: &mut Page) {
        let colours = &self.theme.colours;
        Line::styled(&menu.title, ink(colours.quiet))
            .centered()
            .render(Rect { y: 0, height: 1, ..area }, page);
        let (listed, cornered) = menu.listed_and_cornered();
        let heading = Rect { y: area.y + area.height / 12, ..area };
        if display.ascii {
            let name = Line::styled(&*self.theme.icons.plain_logo, ink(colours.accent).bold());
            let width = Constraint::Length(name.width() as u16 + 8);
            let plate =
                self.window("", Rect { height: 3, ..heading }.centered_horizontally(width), page);
            name.centered().render(plate, page);
        } else {
            self.picture(logo, heading, display, page);
        }
        let rows = listed.len() as u16;
        let frame = bottom_rows(area, rows + 2).centered_horizontally(Constraint::Length(22));
        let list = self.window("", frame, page);
        for (row, index) in list.rows().zip(listed) {
            self.entry(menu, index, row, display, page);
        }
        for index in cornered {
            let bar = bottom_rows(page.area, 1);
            let width = (Span::raw(&menu.entries[index].label).width() as u16 + 6).min(bar.width);
            let corner = Rect { x: bar.right() - width, width, ..bar };
            self.entry(menu, index, corner, display, page);
        }
    }

    fn panel(&self, menu: &Menu, area: Rect, display: Display, page: &mut Page) {
        let width = if menu.is_plain_list() { PLAIN_LIST_WIDTH } else { PANEL_WIDTH };
        let detail_of = |entry: &Entry| {
            entry.detail.iter().flat_map(|text| wrap(text, width - 4)).collect::<Vec<_>>()
        };
        // Sized for the longest detail, so that the panel keeps still as the selection moves.
        let longest =
            menu.entries.iter().map(|entry| detail_of(entry).len() as u16).max().unwrap_or(0);
        let detail_rows = if longest == 0 { 0 } else { (longest + 1).min(area.height / 2) };
        let height = (menu.entries.len().min(area.height.into()) as u16) + detail_rows + 2;
        let frame = area.centered(Constraint::Length(width), Constraint::Length(height));
        let inside = self.window(&menu.title, frame, page);
        let [list, detail] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(detail_rows)]).areas(inside);
        self.list(menu, list, display, page);
        let text = format!("\n{}", detail_of(&menu.entries[menu.selected]).join("\n"));
        Paragraph::new(text)
            .style(ink(self.theme.colours.quiet))
            .render(detail.inner(Margin::new(1, 0)), page);
    }

    /// Returns the area inside it.
    fn open_book(&self, menu: &Menu, area: Rect, page: &mut Page) -> Rect {
        let frame = area.centered(Constraint::Length(BOOK_WIDTH), Constraint::Length(BOOK_HEIGHT));
        self.window(&menu.title, frame, page)
    }

    fn book(&self, menu: &Menu, area: Rect, display: Display, page: &mut Page) {
        let rows = [Constraint::Length((!menu.tabs.is_empty()).into()), Constraint::Fill(1)];
        let [tabs, inside] = Layout::vertical(rows).areas(self.open_book(menu, area, page));
        self.tabs(menu, tabs, page);
        let width = Constraint::Length((inside.width * 2 + 2) / 5 + self.icon_size(menu).x as u16);
        let [list, leaf] = Layout::horizontal([width, Constraint::Fill(1)]).areas(inside);
        self.list(menu, list, display, page);
        let (entry, leaf) = (&menu.entries[menu.selected], leaf.inner(Margin::new(2, 0)));
        if let Some(Exhibit::Portrait(art)) = &entry.exhibit {
            return self.portrait_leaf(entry, art, leaf, display, page);
        }
        let mut lines = Vec::new();
        for (index, (paragraph, role)) in entry.paragraphs().enumerate() {
            let style = ink(self.colour(role));
            lines.extend((index != 1 || leaf.height > 14).then(Line::default));
            lines.extend(
                wrap(paragraph, leaf.width).into_iter().map(|line| Line::styled(line, style)),
            );
        }
        let spare = bottom_rows(leaf, leaf.height.saturating_sub(lines.len() as u16 + 1));
        Paragraph::new(lines).render(leaf, page);
        if let Some(picture) = &entry.picture {
            self.picture(picture, spare, display, page);
        }
    }

    pub(super) fn tabs(&self, menu: &Menu, row: Rect, page: &mut Page) {
        let (colours, mut x) = (&self.theme.colours, row.x + 1);
        let width_of = |name: &str| Span::raw(name).width() as f32 + 2.0;
        let first = menu.first_tab(f32::from(row.width) - 1.0, width_of);
        for (index, name) in menu.tabs.iter().enumerate().skip(first) {
            let (text, style) = match index == menu.tab {
                true => (format!("[{name}]"), ink(colours.accent).bold()),
                false => (format!(" {name} "), ink(colours.quiet)),
            };
            let (end, _) = page.set_stringn(x, row.y, text, (row.right() - x).into(), style);
            page.hotspots.push((Rect { x, width: end - x, ..row }, Hotspot::Tab(index)));
            x = end;
        }
    }

    /// Draws a frame, and returns the area inside it.
    pub(super) fn window(&self, title: &str, frame: Rect, page: &mut Page) -> Rect {
        let colours = &self.theme.colours;
        self.fill(frame, colours.panel, page);
        let mut block =
            Block::bordered().border_type(BorderType::Rounded).border_style(ink(colours.border));
        if !title.is_empty() {
            block = block
                .title(Line::styled(format!(" {title} "), ink(colours.accent).bold()).centered());
        }
        let inside = block.inner(frame);
        block.render(frame, page);
        if !title.is_empty() {
            self.close_button(frame, page);
        }
        inside
    }

    pub(super) fn close_button(&self, frame: Rect, page: &mut Page) {
        page.set_string(frame.right() - 4, frame.y, " × ", ink(self.theme.colours.quiet));
        page.hotspots.push((Rect::new(frame.right() - 4, frame.y, 3, 1), Hotspot::Close));
    }

    pub(super) fn list(&self, menu: &Menu, area: Rect, display: Display, page: &mut Page) {
        let (icon, count) = (self.icon_size(menu).as_u16vec2(), menu.entries.len());
        // Icons are a row apart if there is space.
        let is_roomy = icon.y > 0 && usize::from(icon.y + 1) * count <= area.height.into();
        let pitch = icon.y.max(1) + u16::from(is_roomy);
        let (rows, indent) = (usize::from(area.height / pitch), icon.x + icon.x.min(1));
        // It turns by whole pages, or pointing at an entry would scroll it away.
        let first = menu.selected / rows.max(1) * rows;
        for (top, index) in area.rows().step_by(pitch.into()).zip(first..count).take(rows) {
            let whole = Rect { y: top.y + u16::from(is_roomy), height: icon.y.max(1), ..top };
            let right =
                Rect { x: top.x + indent, width: top.width.saturating_sub(indent), ..whole };
            page.hotspots.push((whole, Hotspot::Entry(index)));
            if let Some(art) = &menu.entries[index].icon {
                self.picture(art, Rect { x: top.x + 1, width: icon.x, ..whole }, display, page);
            }
            let row = Rect { y: right.y + (right.height - 1) / 2, height: 1, ..right };
            self.entry(menu, index, row, display, page);
        }
        for (more, arrow, y) in
            [(first > 0, "↑", area.y), (first + rows < count, "↓", area.bottom() - 1)]
        {
            if more {
                page.set_string(area.x - 1, y, arrow, ink(self.theme.colours.accent));
            }
        }
    }

    fn entry(&self, menu: &Menu, index: usize, row: Rect, display: Display, page: &mut Page) {
        let (colours, entry, selected) =
            (&self.theme.colours, &menu.entries[index], index == menu.selected);
        page.hotspots.push((row, Hotspot::Entry(index)));
        let style = ink(self.colour(menu.entry_role(index)));
        let style = match (selected, entry.enabled) {
            (true, _) => style.bg(colours.chosen_row.in_cell()).bold(),
            (false, false) if display.is_line_art() => style.dim(),
            (false, _) => style,
        };
        // Not every terminal dims, and line art has no grey to rely on.
        let bracketed = !entry.enabled && display.is_line_art();
        let label = if bracketed { format!("({})", entry.label) } else { entry.label.clone() };
        let value = match (&entry.value, selected) {
            (Value::None, _) => String::new(),
            (Value::Choice(text), true) => format!("< {text} >"),
            (Value::Field(text), true) => format!("{text}_ "),
            (Value::Plain(text) | Value::Choice(text) | Value::Field(text), _) => {
                format!("{text}  ")
            }
        };
        let pointer = if selected { &*self.theme.icons.pointer } else { " " };
        page.set_style(row, style);
        let inner = row.inner(Margin::new(1, 0));
        let (end, _) = page.set_stringn(
            inner.x,
            inner.y,
            format!("{pointer} {label} "),
            inner.width.into(),
            Style::new(),
        );
        if matches!(entry.value, Value::Choice(_)) && selected {
            let arrow = inner.right().saturating_sub(Span::raw(&value).width() as u16 + 1);
            page.hotspots.push((Rect { x: arrow, width: 3, ..row }, Hotspot::Previous(index)));
        }
        let (value, space) =
            (Line::raw(value), Rect { x: end, width: inner.right() - end, ..inner });
        // What is being typed keeps its end in view, and a name keeps its start.
        let is_cut = matches!(entry.value, Value::Plain(_)) && value.width() > space.width.into();
        if is_cut { value } else { value.right_aligned() }.render(space, page);
    }

    /// Draws a sprite at the top middle of `area`, if it fits.
    pub(super) fn picture(&self, id: &SpriteId, area: Rect, display: Display, page: &mut Page) {
        let Some(picture) = self.art.sprite(id) else { return };
        let size = ivec2(picture.width, (picture.height + 1) / 2);
        if size.x > area.width.into() || size.y > area.height.into() {
            return;
        }
        let left = area.x + (area.width - size.x as u16) / 2;
        for own in grid(IVec2::ZERO, size) {
            let cell = &mut page[(left + own.x as u16, area.y + own.y as u16)];
            let dot = |y: i32| {
                picture
                    .pixel(0, own.x, y)
                    .filter(|_| y < picture.height)
                    .map(|ink| ink.under(Rgb::WHITE, true))
            };
            // Line art has no background to draw a shadow on.
            let [upper, lower] = [own.y * 2, own.y * 2 + 1]
                .map(dot)
                .map(|dot| dot.filter(|c| !display.is_line_art() || c.luma() > 0.2));
            let behind = rgb_of(cell.bg).unwrap_or_default();
            match (upper.or(lower), upper.and(lower)) {
                (Some(fg), Some(bg)) if !display.is_line_art() && !display.ascii => {
                    *cell = new_cell('▀', fg, bg, Modifier::empty())
                }
                (Some(fg), _) => {
                    *cell = new_cell(
                        half_block(upper.is_some(), lower.is_some()),
                        fg,
                        behind,
                        Modifier::empty(),
                    )
                }
                (None, _) if display.is_line_art() => drop(cell.set_char(' ')),
                (None, _) => {}
            }
            if let Some((glyph, own_ink)) = picture.glyph(0, own.x, own.y) {
                *cell = new_cell(
                    glyph,
                    own_ink.under(Rgb::WHITE, true),
                    upper.unwrap_or(behind),
                    Modifier::empty(),
                );
            }
        }
    }
}
