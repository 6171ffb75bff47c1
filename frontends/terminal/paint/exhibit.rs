//! The menus that show a large picture: a portrait, a boss or the ring.

use glam::{IVec2, ivec2};
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget};

use super::super::theme::ink;
use super::super::xterm::rgb_of;
use super::hud::bottom_rows;
use super::{Page, Painter, half_block, new_cell, wrap};
use crate::base::colour::Rgb;
use crate::base::geometry::grid;
use crate::base::ids::SpriteId;
use crate::content::picture::Picture;
use crate::scene::exhibit::{Exhibit, Ring};
use crate::scene::interface::{Entry, Menu};
use crate::settings::Display;

const LIST_WIDTH: u16 = 26;

/// Pictures laid over each other, two dots to a cell.
struct Dots {
    size: IVec2,
    dots: Vec<Option<Rgb>>,
    glyphs: Vec<(IVec2, char, Rgb)>,
}

impl Dots {
    fn new(size: IVec2) -> Self {
        Self { size, dots: vec![None; size.element_product() as usize], glyphs: Vec::new() }
    }

    /// At the largest whole zoom that fits in `most` dots, if any does. Glyphs cannot be enlarged.
    fn enlarged(picture: &Picture, age: u64, most: IVec2) -> Option<Self> {
        let zoom = (most / size_of(picture)).min_element();
        let zoom = zoom.min(if picture.glyphs.is_some() { 1 } else { 3 });
        let mut dots = (zoom > 0).then(|| Self::new(size_of(picture) * zoom))?;
        dots.lay(picture, age, dots.size / 2, zoom);
        Some(dots)
    }

    fn lay(&mut self, picture: &Picture, age: u64, middle: IVec2, zoom: i32) {
        let (size, frame) = (size_of(picture) * zoom, picture.frame_at(age));
        let corner = middle - size / 2;
        for at in grid(corner.max(IVec2::ZERO), (corner + size).min(self.size)) {
            let own = (at - corner) / zoom;
            if let Some(ink) = picture.pixel(frame, own.x, own.y) {
                self.dots[(at.y * self.size.x + at.x) as usize] = Some(ink.under(Rgb::WHITE, true));
            }
            if let Some((glyph, ink)) = picture.glyph(frame, own.x, own.y / 2) {
                let cell = (own.y % 2 == 0).then_some(at.with_y(at.y / 2));
                self.glyphs.extend(cell.map(|cell| (cell, glyph, ink.under(Rgb::WHITE, true))));
            }
        }
    }

    fn cells(&self) -> IVec2 {
        ivec2(self.size.x, (self.size.y + 1) / 2)
    }

    /// In the middle of `area`. Returns the cells that it covers.
    fn draw(&self, area: Rect, display: Display, page: &mut Page) -> Rect {
        let [width, height] = self.cells().to_array().map(|side| Constraint::Length(side as u16));
        let area = area.centered(width, height);
        for at in area.positions() {
            let own = ivec2((at.x - area.x).into(), (at.y - area.y).into());
            let dot = |y: i32| *self.dots.get((y * self.size.x + own.x) as usize)?;
            // Line art has no background to draw a shadow on.
            let [upper, lower] = [own.y * 2, own.y * 2 + 1]
                .map(|y| dot(y).filter(|own| !display.is_line_art() || own.luma() > 0.16));
            let behind = rgb_of(page[at].bg).unwrap_or_default();
            let glyph = self.glyphs.iter().rfind(|(cell, ..)| *cell == own);
            let (glyph, fg, bg) = match (glyph, upper, lower) {
                (Some((_, glyph, colour)), ..) => (*glyph, *colour, upper.unwrap_or(behind)),
                (_, Some(upper), Some(lower)) if display.is_line_art() || display.ascii => {
                    let both = upper.mix(lower, 0.5);
                    (['░', '▒', '█'][((both.luma() * 4.0) as usize).min(2)], both, behind)
                }
                (_, Some(upper), Some(lower)) => ('▀', upper, lower),
                (_, Some(one), _) | (_, _, Some(one)) => {
                    (half_block(upper.is_some(), lower.is_some()), one, behind)
                }
                (_, None, None) => continue,
            };
            page[at] = new_cell(glyph, fg, bg, Modifier::empty());
        }
        area
    }
}

fn size_of(picture: &Picture) -> IVec2 {
    ivec2(picture.width, picture.height)
}

fn dots_of(area: Rect) -> IVec2 {
    ivec2(area.width.into(), i32::from(area.height) * 2)
}

impl Painter {
    /// A figure stands over the list, with the text beside both.
    pub(super) fn gallery(&self, menu: &Menu, inside: Rect, display: Display, page: &mut Page) {
        let entry = &menu.entries[menu.selected];
        let rows = (menu.entries.len() as u16).min(inside.height / 3);
        let beside = |width: u16| {
            let [stage, leaf] =
                Layout::horizontal([Constraint::Length(width), Constraint::Fill(1)]).areas(inside);
            (Rect { height: stage.height - rows, ..stage }, leaf.inner(Margin::new(1, 0)))
        };
        // The picture gives way to a long text.
        let has_space = |width: &u16| {
            let leaf = beside(*width).1;
            leaf.width >= 26 && self.leaf_lines(entry, 0, leaf).len() <= leaf.height.into()
        };
        let (stage, leaf) = beside([44, 32].into_iter().find(has_space).unwrap_or(LIST_WIDTH));
        if let Some(Exhibit::Figure { art, age, is_silhouette }) = &entry.exhibit
            && let Some(picture) = self.art.sprite(art)
            && let Some(mut dots) = Dots::enlarged(picture, *age, dots_of(stage))
        {
            if *is_silhouette {
                dots.dots.iter_mut().flatten().for_each(|dot| *dot = self.theme.menus.silhouette);
                dots.glyphs.clear();
            }
            dots.draw(stage, display, page);
        }
        self.list(menu, Rect { width: LIST_WIDTH, ..bottom_rows(inside, rows) }, display, page);
        Paragraph::new(self.leaf_lines(entry, 0, leaf)).render(leaf, page);
    }

    /// The ring is on the left, and the list and its detail on the right.
    pub(super) fn jewel_case(
        &self,
        menu: &Menu,
        ring: &Ring,
        inside: Rect,
        display: Display,
        page: &mut Page,
    ) {
        let width = Constraint::Length(if inside.width < 70 { 30 } else { 34 });
        let [stage, rest] = Layout::horizontal([width, Constraint::Fill(1)]).areas(inside);
        self.ring(ring, stage, display, page);
        let leaf = rest.inner(Margin::new(1, 0));
        let lines_of = |entry: &Entry| -> Vec<String> {
            entry.detail.iter().flat_map(|text| wrap(text, leaf.width)).collect()
        };
        // Sized for the longest detail, so that the list keeps still as the selection moves.
        let longest = menu.entries.iter().map(|entry| lines_of(entry).len()).max().unwrap_or(0);
        let rows = rest.height.saturating_sub(longest as u16 + 1).max(4);
        let rows = rows.min(menu.entries.len() as u16);
        self.list(menu, Rect { height: rows, ..rest }, display, page);
        Paragraph::new(lines_of(&menu.entries[menu.selected]).join("\n"))
            .style(ink(self.theme.colours.quiet))
            .render(bottom_rows(leaf, leaf.height.saturating_sub(rows + 1)), page);
    }

    fn ring(&self, ring: &Ring, stage: Rect, display: Display, page: &mut Page) {
        let (Some(band), places) = (self.art.sprite(&ring.band), &self.theme.menus.ring) else {
            return;
        };
        let mut dots = Dots::new(size_of(band));
        let settings = ring.sockets.iter().flat_map(|socket| {
            let at = places.sockets[&socket.spell];
            [&socket.setting].into_iter().chain(&socket.gem).map(move |art| (art, at))
        });
        let held = ring.held.iter().map(|art| (art, places.middle));
        dots.lay(band, ring.age, dots.size / 2, 1);
        for (art, at) in settings.chain(held) {
            self.art.sprite(art).into_iter().for_each(|own| dots.lay(own, ring.age, at.into(), 1));
        }
        let drawn = dots.draw(bottom_rows(stage, stage.height - 1), display, page);
        for socket in &ring.sockets {
            let height = self.art.sprite(&socket.setting).map_or(0, |own| own.height);
            let (at, style) = (places.sockets[&socket.spell], ink(self.colour(socket.role())));
            let label = match socket.is_chosen {
                true => Span::styled(format!("[{}]", socket.label), style.bold()),
                false => Span::styled(&socket.label, style),
            };
            let x = i32::from(drawn.x) + at[0] - label.width() as i32 / 2;
            let y = i32::from(drawn.y) + (at[1] - height / 2) / 2 - 1;
            let row = Rect::new(x.max(0) as u16, y.max(0) as u16, label.width() as u16, 1);
            label.render(row.intersection(stage), page);
        }
    }

    /// The portrait, with the label and the first paragraph beside it, and the rest beneath.
    pub(super) fn portrait_leaf(
        &self,
        entry: &Entry,
        art: &SpriteId,
        leaf: Rect,
        display: Display,
        page: &mut Page,
    ) {
        const MOST: IVec2 = ivec2(16, 12);
        let dots = self.art.sprite(art).and_then(|own| Dots::enlarged(own, 0, MOST));
        let cells = dots.as_ref().map_or(IVec2::Y * 3, Dots::cells).as_u16vec2();
        let is_roomy = self.leaf_lines(entry, 1, leaf).len() as u16 + cells.y < leaf.height;
        let head = Rect { y: leaf.y + u16::from(is_roomy), height: cells.y.max(3), ..leaf };
        let [frame, beside] =
            Layout::horizontal([Constraint::Length(cells.x), Constraint::Fill(1)])
                .spacing(2)
                .areas(head);
        dots.into_iter().for_each(|dots| _ = dots.draw(frame, display, page));
        let name = wrap(&entry.label, beside.width).into_iter();
        let name = name.map(|line| Line::styled(line, ink(self.theme.colours.accent).bold()));
        let first = entry.paragraphs().take(1).flat_map(|(text, role)| {
            let style = ink(self.colour(role));
            wrap(text, beside.width).into_iter().map(move |line| Line::styled(line, style))
        });
        let lines: Vec<Line> = name.chain(first).collect();
        let beside = beside.centered_vertically(Constraint::Length(lines.len() as u16));
        Paragraph::new(lines).render(beside, page);
        let rest = bottom_rows(leaf, leaf.bottom().saturating_sub(head.bottom()));
        Paragraph::new(self.leaf_lines(entry, 1, rest)).render(rest, page);
    }

    /// An entry's paragraphs after the first `skipped`, spaced out if there is room.
    fn leaf_lines(&self, entry: &Entry, skipped: usize, leaf: Rect) -> Vec<Line<'static>> {
        let mut lines = Vec::new();
        for (paragraph, role) in entry.paragraphs().skip(skipped) {
            let (style, own) = (ink(self.colour(role)), wrap(paragraph, leaf.width));
            lines.push(Line::default());
            lines.extend(own.into_iter().map(|line| Line::styled(line, style)));
        }
        if lines.len() > leaf.height.into() {
            lines.retain(|line| line.width() > 0);
        }
        lines
    }

    /// The cells that any of the icons of a list fits in.
    pub(super) fn icon_size(&self, menu: &Menu) -> IVec2 {
        let icons = menu.entries.iter().filter_map(|entry| self.art.sprite(entry.icon.as_ref()?));
        icons.map(|own| ivec2(own.width, (own.height + 1) / 2)).fold(IVec2::ZERO, IVec2::max)
    }
}
