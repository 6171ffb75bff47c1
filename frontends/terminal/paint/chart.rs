//! The map screen: blocks and corridors where rooms are small, and their ground where they are not.

use glam::{IVec2, Vec2, ivec2, vec2};
use ratatui::buffer::Cell;
use ratatui::layout::{Constraint, Layout, Margin, Position, Rect};
use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::super::theme::{InCell, ink};
use super::{Page, Painter, half_block, new_cell};
use crate::base::colour::Rgb;
use crate::base::geometry::{Bounds, grid};
use crate::input::pointer::Hotspot;
use crate::scene::chart::{Chart, Ground, PinPicker, Plan, Symbol};
use crate::scene::interface::Menu;
use crate::scene::projection::{Grain, Projection};
use crate::settings::Display;

const CELLS: Grain = Grain {
    dots: vec2(1.0, 2.0),
    symbol: Vec2::ONE,
    least_room: vec2(3.0, 1.0),
    gap: Vec2::ONE,
    stitch: vec2(2.0, 1.0),
};

/// The part of a page that the rooms are drawn on, in cells from its corner.
struct Field<'a> {
    area: Rect,
    page: &'a mut Page,
}

impl Field<'_> {
    fn size(&self) -> IVec2 {
        ivec2(self.area.width.into(), self.area.height.into())
    }

    fn cell(&mut self, at: IVec2) -> Option<&mut Cell> {
        let is_inside = at.cmpge(IVec2::ZERO).all() && at.cmplt(self.size()).all();
        is_inside.then(|| &mut self.page[(self.area.x + at.x as u16, self.area.y + at.y as u16)])
    }

    /// Over whatever ground is there.
    fn put(&mut self, at: IVec2, glyph: &str, style: Style) {
        if let Some(cell) = self.cell(at) {
            cell.set_symbol(glyph).set_style(style);
        }
    }

    fn cells_of(&self, bounds: Bounds) -> impl Iterator<Item = IVec2> + use<> {
        let (min, max) = (bounds.min.floor().as_ivec2(), bounds.max.ceil().as_ivec2());
        grid(min.max(IVec2::ZERO), max.min(self.size()))
    }
}

impl Painter {
    pub(super) fn chart(
        &self,
        menu: &Menu,
        chart: &Chart,
        frame: Rect,
        display: Display,
        page: &mut Page,
    ) {
        let (colours, inside) = (&self.theme.colours, self.window("", frame, page));
        self.tabs(menu, Rect { height: 1, width: frame.width - 5, ..frame }, page);
        self.close_button(frame, page);
        let line = Constraint::Length(1);
        let [goal, area, caption, legend] =
            Layout::vertical([line, Constraint::Fill(1), line, line])
                .areas(inside.inner(Margin::new(1, 0)));
        if let Some(text) = &chart.goal {
            let text = Span::styled(format!(" {text}"), ink(colours.accent));
            Line::from_iter([self.symbol(Symbol::Goal), text]).centered().render(goal, page);
        }
        let drawn = self.rooms(chart, display, &mut Field { area, page });
        match &chart.picker {
            Some(picker) => self.pin_picker(picker, caption, page),
            None => self.caption(chart, caption, page),
        }
        self.legend(&chart.legend_of(&drawn), legend, page);
    }

    /// Returns the symbols that it drew.
    fn rooms(&self, chart: &Chart, display: Display, field: &mut Field) -> Vec<Symbol> {
        let (colours, inks) = (&self.theme.colours, &self.theme.chart);
        let projection = Projection::new(chart, field.size().as_vec2(), CELLS);
        projection.corridors().into_iter().for_each(|line| corridor(line, ink(inks.way), field));
        if projection.is_rough() {
            for (plan, bounds) in chart.rooms.iter().zip(&projection.boxes) {
                self.room_block(plan, *bounds, display, field);
            }
        } else {
            self.ground(chart, &projection, display, field);
        }
        // Text is readable on a block, but not on half of a wall.
        let backed = |style: Style| match projection.is_rough() {
            true => style,
            false => style.bg(colours.panel.in_cell()),
        };
        for (dot, role) in projection.trails() {
            field.put(dot.floor().as_ivec2(), "·", backed(ink(self.colour(role))));
        }
        let symbols = projection.symbols();
        let size_of = |name: &str| vec2(Span::raw(name).width() as f32, 1.0);
        for (label, room) in projection.labels(size_of, &symbols) {
            let (plan, at) = (&chart.rooms[room], label.min.as_u16vec2());
            let style = ink(self.colour(plan.name_role())).bg(colours.panel.in_cell());
            let is_on_block = projection.is_rough() && projection.boxes[room].overlaps(label);
            let style = if is_on_block { ink(colours.text) } else { style };
            field.page.set_string(field.area.x + at.x, field.area.y + at.y, &plan.name, style);
        }
        let cursor = projection.cursor();
        let (min, max) = (cursor.min.floor().as_ivec2(), cursor.max.ceil().as_ivec2());
        for (mut x, outward, glyph) in [(min.x - 1, -1, "["), (max.x, 1, "]")] {
            let y = (min.y + max.y - 1) / 2;
            while symbols.iter().any(|(at, _)| at.floor().as_ivec2() == ivec2(x, y)) {
                x += outward;
            }
            field.put(ivec2(x, y), glyph, ink(colours.accent).bg(colours.panel.in_cell()).bold());
        }
        for (at, symbol) in &symbols {
            let span = self.symbol(*symbol);
            field.put(at.floor().as_ivec2(), &span.content, backed(span.style));
        }
        let middle = cursor.centre().max(Vec2::ZERO).as_u16vec2();
        field.page.focus = Position::new(field.area.x + middle.x, field.area.y + middle.y);
        for (cell, at) in grid(IVec2::ZERO, field.size()).zip(field.area.positions()) {
            let tile = projection.tile_at(cell.as_vec2() + 0.5);
            field.page.hotspots.push((Rect::new(at.x, at.y, 1, 1), Hotspot::Tile(tile.x, tile.y)));
        }
        symbols.into_iter().map(|(_, symbol)| symbol).collect()
    }

    fn room_block(&self, plan: &Plan, bounds: Bounds, display: Display, field: &mut Field) {
        let (colours, inks) = (&self.theme.colours, &self.theme.chart);
        let (glyph, fg, bg) = match (display.is_line_art(), plan.is_chosen, plan.is_visited) {
            (true, true, _) => ('█', colours.accent, colours.panel),
            (true, false, true) => ('▒', colours.quiet, colours.panel),
            (true, false, false) => ('░', inks.mapped, colours.panel),
            (false, true, _) => (' ', inks.solid, inks.chosen_room),
            (false, false, true) => (' ', inks.solid, inks.room),
            (false, false, false) => ('░', inks.solid, colours.panel),
        };
        for at in field.cells_of(bounds) {
            let is_floor = glyph == ' ' && at.y + 1 == bounds.max.y as i32;
            if let Some(cell) = field.cell(at) {
                *cell = new_cell(if is_floor { '▁' } else { glyph }, fg, bg, Modifier::empty());
            }
        }
    }

    fn ground(&self, chart: &Chart, projection: &Projection, display: Display, field: &mut Field) {
        const DOT: Vec2 = vec2(1.0, 0.5);
        let (colours, inks) = (&self.theme.colours, &self.theme.chart);
        for at in grid(IVec2::ZERO, field.size()) {
            let dots = [0.0, 0.5].map(|down| {
                let dot = Bounds::sized(at.as_vec2() + Vec2::Y * down, DOT);
                let room = projection.boxes.iter().position(|own| own.contains(dot.centre()))?;
                let ground = projection.ground(room, dot);
                Some((ground, inks.of(ground, chart.rooms[room].is_chosen)))
            });
            let Some(cell) = field.cell(at).filter(|_| dots != [None; 2]) else { continue };
            *cell = if display.is_line_art() || display.ascii {
                plain_ground(dots, colours.panel)
            } else {
                let [upper, lower] = dots.map(|dot| dot.map_or(colours.panel, |(_, own)| own));
                new_cell('▀', upper, lower, Modifier::empty())
            };
        }
    }

    fn caption(&self, chart: &Chart, row: Rect, page: &mut Page) {
        let colours = &self.theme.colours;
        let [caption, tally] = [&chart.caption, &chart.tally].map(Span::raw);
        if caption.width() + tally.width() + 2 <= row.width.into() {
            Line::from(tally.style(ink(colours.quiet))).right_aligned().render(row, page);
        }
        let mut text = &*chart.caption;
        while let Some((shorter, _)) =
            text.rsplit_once(" · ").filter(|_| Span::raw(text).width() > row.width.into())
        {
            text = shorter;
        }
        Span::styled(text, ink(colours.text).bold()).render(row, page);
    }

    fn pin_picker(&self, picker: &PinPicker, row: Rect, page: &mut Page) {
        let colours = &self.theme.colours;
        let mut write = |x: u16, line: Line| page.set_line(x, row.y, &line, row.right() - x).0;
        let mut x = write(row.x, Line::styled(&picker.prompt, ink(colours.text).bold()));
        let mut spots = Vec::new();
        for (index, (shape, name)) in picker.choices.iter().enumerate() {
            let (ends, style) = match index == picker.selected {
                true => (["[", "]"], ink(colours.accent).bold()),
                false => ([" ", " "], ink(colours.text)),
            };
            let symbol = shape.iter().flat_map(|own| [self.symbol(Symbol::Pin(*own)), " ".into()]);
            let spans = [ends[0].into()].into_iter().chain(symbol);
            let line = Line::from_iter(spans.chain([name.into(), ends[1].into()])).style(style);
            let start = (x + u16::from(index == 0)).min(row.right());
            x = write(start, line);
            spots.push((Rect { x: start, width: x - start, ..row }, Hotspot::Pin(index)));
        }
        page.hotspots.extend(spots);
    }

    /// What does not fit on its row goes on the frame beneath.
    fn legend(&self, entries: &[(Symbol, &str)], row: Rect, page: &mut Page) {
        let mut entries = entries.iter().peekable();
        for y in [row.y, row.y + 1] {
            let (mut line, style) = (Line::default(), ink(self.theme.colours.quiet));
            let fits = |line: &Line, name: &str| {
                line.width() + Span::raw(name).width() + 4 <= row.width.into()
            };
            while let Some((symbol, name)) = entries.next_if(|(_, name)| fits(&line, name)) {
                let name = Span::styled(format!(" {name} "), style);
                line.spans.extend([" ".into(), self.symbol(*symbol), name]);
            }
            line.centered().render(Rect { y, ..row }, page);
        }
    }

    fn symbol(&self, symbol: Symbol) -> Span<'_> {
        let (icons, own) = (&self.theme.icons, &self.theme.menus);
        let glyph: &str = match symbol {
            Symbol::Player => &icons.you,
            Symbol::Goal => &own.goal,
            Symbol::Corpse => &icons.corpse,
            Symbol::Pin(shape) => &own.pins[&shape],
            Symbol::Unexplored => &own.unexplored,
            Symbol::Locked => &own.locked,
            Symbol::Onward => &own.onward,
            Symbol::RuneStone => &icons.rune_stone,
            Symbol::Item => &icons.item,
            Symbol::Lantern => &icons.lantern,
            Symbol::Beacon(_) => &icons.beacon,
            Symbol::Door => &own.door,
        };
        Span::styled(glyph, ink(self.colour(symbol.role())).bold())
    }
}

/// With no backgrounds to colour, the air is left empty.
fn plain_ground(dots: [Option<(Ground, Rgb)>; 2], behind: Rgb) -> Cell {
    let has = |wanted: Ground| dots.into_iter().flatten().find(|(own, _)| *own == wanted);
    let [upper, lower] =
        dots.map(|dot| dot.filter(|(own, _)| matches!(own, Ground::Solid | Ground::Ledge)));
    let (glyph, colour) = match (has(Ground::Hazard), upper.or(lower), has(Ground::Mapped)) {
        (Some((_, colour)), ..) => ('▒', colour),
        (_, Some((_, colour)), _) => (half_block(upper.is_some(), lower.is_some()), colour),
        (.., Some((_, colour))) => ('░', colour),
        _ => (' ', behind),
    };
    new_cell(glyph, colour, behind, Modifier::empty())
}

fn corridor(line: [Vec2; 3], style: Style, field: &mut Field) {
    let [from, bend, to] = line.map(|at| at.floor().as_ivec2());
    for end in [from, to] {
        let glyph = if end.y == bend.y { "─" } else { "│" };
        grid(end.min(bend), end.max(bend) + 1).for_each(|at| field.put(at, glyph, style));
    }
    let corner = match ((from - bend).signum() + (to - bend).signum()).to_array() {
        [1, 1] => "╭",
        [-1, 1] => "╮",
        [1, -1] => "╰",
        [-1, -1] => "╯",
        _ => return,
    };
    field.put(bend, corner, style);
}
