//! The map screen: each room's ground within its outline.

use glam::{IVec2, Vec2, vec2};

use super::hud::BAR;
use super::page::{LINE, Page};
use crate::base::colour::Rgb;
use crate::base::geometry::{Bounds, grid};
use crate::base::ids::SpriteId;
use crate::input::pointer::Hotspot;
use crate::scene::chart::{Chart, PinPicker, Symbol};
use crate::scene::interface::Menu;
use crate::scene::projection::{Grain, Projection};

const PIXELS: Grain = Grain {
    dots: Vec2::splat(0.25),
    symbol: Vec2::splat(8.0),
    least_room: vec2(16.0, 10.0),
    gap: Vec2::splat(5.0),
    stitch: Vec2::splat(4.0),
};

impl<'a> Page<'a> {
    pub(super) fn chart(&mut self, menu: &Menu, chart: &Chart) {
        let colours = &self.theme.colours;
        let frame = Bounds { min: Vec2::splat(3.0), max: self.size - vec2(4.0, BAR + 4.0) };
        self.sheet.fill(frame.grown(-Vec2::ONE), colours.panel, 1.0);
        let inside = self.window("", frame);
        self.tabs(menu, Bounds::sized(frame.min + 3.0, vec2(frame.size().x - 22.0, LINE + 2.0)));
        if let Some(text) = &chart.goal {
            let corner = vec2(inside.centre().x - self.font.width(text) / 2.0, inside.min.y - 2.0);
            self.symbol(Symbol::Goal, corner + vec2(-8.0, 6.0));
            self.text(text, corner, colours.accent);
        }
        let caption = vec2(inside.min.x + 2.0, inside.max.y - 3.0 * LINE + 2.0);
        let area = Bounds { min: inside.min + Vec2::Y * LINE, max: inside.max.with_y(caption.y) };
        let drawn = self.rooms(chart, area.grown(-Vec2::splat(3.0)));
        self.rule(Bounds::sized(inside.min.with_y(caption.y - 1.0), inside.size().with_y(1.0)));
        match &chart.picker {
            Some(picker) => self.pin_picker(picker, caption),
            None => {
                let end =
                    self.right_aligned(&chart.tally, caption.with_x(area.max.x), colours.quiet);
                let text = self.font.fit(&chart.caption, end - caption.x - 8.0);
                self.text(text, caption, colours.text);
            }
        }
        let mut corner = caption + Vec2::Y * (LINE + 1.0);
        for (symbol, name) in chart.legend_of(&drawn) {
            if corner.x + 11.0 + self.font.width(name) > inside.max.x {
                corner = vec2(caption.x, corner.y + LINE - 1.0);
            }
            self.symbol(symbol, corner + vec2(4.0, 6.0));
            corner.x = self.text(name, corner + Vec2::X * 11.0, colours.quiet) + 7.0;
        }
    }

    /// Returns the symbols that it drew.
    fn rooms(&mut self, chart: &Chart, area: Bounds) -> Vec<Symbol> {
        let (colours, inks) = (&self.theme.colours, &self.theme.chart);
        let projection = Projection::new(chart, area.size(), PIXELS);
        for [from, bend, to] in projection.corridors() {
            for end in [from, to] {
                let leg = Bounds::between(end, bend).grown(Vec2::ONE).moved(Vec2::splat(0.5));
                self.fill_within(area, leg, inks.way);
            }
        }
        for (room, plan) in chart.rooms.iter().enumerate() {
            let own = projection.boxes[room];
            let outline = match plan.is_visited {
                _ if plan.is_chosen => inks.chosen_room,
                true => inks.room,
                false => inks.mapped,
            };
            self.ground(&projection, room, plan.is_chosen, area);
            for (corner, size) in [
                (own.min, own.size().with_y(1.0)),
                (own.min, own.size().with_x(1.0)),
                (own.min.with_y(own.max.y - 1.0), own.size().with_y(1.0)),
                (own.min.with_x(own.max.x - 1.0), own.size().with_x(1.0)),
            ] {
                self.fill_within(area, Bounds::sized(corner, size), outline);
            }
        }
        for (dot, role) in projection.trails() {
            self.fill_within(area, Bounds::sized(dot.floor(), Vec2::ONE), colours.of(role));
        }
        let symbols = projection.symbols();
        let size_of = |name: &str| vec2(self.font.width(name) + 3.0, LINE + 1.0);
        for (label, room) in projection.labels(size_of, &symbols) {
            let (plan, label) = (&chart.rooms[room], label.moved(area.min));
            self.sheet.fill(label.grown(-Vec2::Y), colours.panel, 0.8);
            self.text(&plan.name, label.min + Vec2::X * 2.0, colours.of(plan.name_role()));
        }
        symbols.iter().for_each(|(at, symbol)| self.symbol(*symbol, area.min + *at));
        let cursor = projection.cursor().grown(Vec2::splat(2.5));
        self.brackets(area.grown(Vec2::splat(3.0)), cursor.moved(Vec2::splat(3.0)));
        const SPOT: f32 = 4.0;
        for spot in grid(IVec2::ZERO, (area.size() / SPOT).as_ivec2()) {
            let spot = Bounds::sized(spot.as_vec2() * SPOT, Vec2::splat(SPOT));
            let tile = projection.tile_at(spot.centre());
            self.answer(spot.moved(area.min), Hotspot::Tile(tile.x, tile.y));
        }
        symbols.into_iter().map(|(_, symbol)| symbol).collect()
    }

    fn ground(&mut self, projection: &Projection, room: usize, is_chosen: bool, area: Bounds) {
        let own = projection.boxes[room];
        let [min, max] = [own.min.max(Vec2::ZERO), own.max.min(area.size())].map(Vec2::round);
        let [min, max] = [min, max].map(|corner| corner.as_ivec2());
        for y in min.y..max.y {
            let pixel = |x: i32| Bounds::sized(vec2(x as f32, y as f32), Vec2::ONE);
            let row: Vec<_> = (min.x..max.x).map(|x| projection.ground(room, pixel(x))).collect();
            let mut corner = area.min + pixel(min.x).min;
            for run in row.chunk_by(|one, next| one == next) {
                let (size, ink) =
                    (vec2(run.len() as f32, 1.0), self.theme.chart.of(run[0], is_chosen));
                self.sheet.fill(Bounds::sized(corner, size), ink, 1.0);
                corner.x += size.x;
            }
        }
    }

    fn brackets(&mut self, area: Bounds, round: Bounds) {
        let round = Bounds { min: round.min.ceil(), max: round.max.floor() };
        for corner in grid(IVec2::ZERO, IVec2::splat(2)).map(|corner| corner.as_vec2()) {
            let (at, inward) = (round.min + round.size() * corner, 1.0 - 2.0 * corner);
            for arm in [vec2(4.0, 1.0), vec2(1.0, 4.0)] {
                let arm = Bounds::between(at, at + arm * inward);
                self.fill_within(area, arm, self.theme.colours.accent);
            }
        }
    }

    /// `part` is from the corner of `area`.
    fn fill_within(&mut self, area: Bounds, part: Bounds, colour: Rgb) {
        let part = part.moved(area.min);
        let part = Bounds { min: part.min.max(area.min), max: part.max.min(area.max) };
        self.sheet.fill(part, colour, 1.0);
    }

    fn pin_picker(&mut self, picker: &PinPicker, mut corner: Vec2) {
        let colours = &self.theme.colours;
        corner.x = self.text(&picker.prompt, corner, colours.text) + 6.0;
        for (index, (shape, name)) in picker.choices.iter().enumerate() {
            let indent = if shape.is_some() { 15.0 } else { 4.0 };
            let button =
                Bounds::sized(corner, vec2(indent + self.font.width(name) + 4.0, LINE + 1.0));
            let is_selected = index == picker.selected;
            self.sheet.fill(button, colours.chosen_row, f32::from(is_selected));
            shape.iter().for_each(|own| self.symbol(Symbol::Pin(*own), corner + vec2(8.0, 6.0)));
            let ink = if is_selected { colours.accent } else { colours.quiet };
            self.text(name, corner + Vec2::X * indent, ink);
            self.answer(button, Hotspot::Pin(index));
            corner.x = button.max.x + 2.0;
        }
    }

    /// With a dark rim, so that it shows on any ground.
    fn symbol(&mut self, symbol: Symbol, at: Vec2) {
        let colours = &self.theme.colours;
        let Some(still) = self.sheet.atlas.still(self.shape_of(symbol), 0) else { return };
        let corner = (at - still.paint.size.as_vec2() / 2.0).floor();
        for by in grid(-IVec2::ONE, IVec2::splat(2)) {
            self.sheet
                .add(self.sheet.quad(still.paint, corner + by.as_vec2()).flat(colours.shadow));
        }
        self.sheet.add(self.sheet.quad(still.paint, corner).flat(colours.of(symbol.role())));
    }

    fn shape_of(&self, symbol: Symbol) -> &'a SpriteId {
        let (icons, own) = (&self.theme.icons, &self.theme.menus);
        match symbol {
            Symbol::Player => &icons.you,
            Symbol::Goal => &own.goal,
            Symbol::Corpse => &icons.corpse_pin,
            Symbol::Pin(shape) => &own.pins[&shape],
            Symbol::Unexplored => &own.unexplored,
            Symbol::Locked => &own.locked,
            Symbol::Onward => &own.onward,
            Symbol::RuneStone => &icons.rune_stone_pin,
            Symbol::Item => &icons.item_pin,
            Symbol::Lantern => &icons.lantern_pin,
            Symbol::Beacon(_) => &icons.beacon_pin,
            Symbol::Door => &own.door,
        }
    }
}
