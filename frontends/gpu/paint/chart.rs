//! The map screen, at two pixels to a tile.

use glam::{Vec2, ivec2, vec2};

use super::page::{LINE, Page};
use crate::base::geometry::Bounds;
use crate::scene::chart::{Chart, Pin};

const SIDE: f32 = 2.0;

impl Page<'_> {
    pub(super) fn chart(&mut self, chart: &Chart, inside: Bounds) {
        let area = Bounds { max: inside.max - Vec2::Y * (LINE + 2.0), ..inside };
        let size = (area.size() / SIDE).as_ivec2();
        let first = chart.focus.as_ivec2() - size / 2;
        let place = |tiles: Vec2| (area.min + (tiles - first.as_vec2()) * SIDE).round();
        for y in first.y..first.y + size.y {
            let row: Vec<_> =
                (0..size.x).map(|x| chart.ink(ivec2(first.x + x, y), &self.theme.chart)).collect();
            let mut corner = place(ivec2(first.x, y).as_vec2());
            for run in row.chunk_by(|one, next| one == next) {
                let width = run.len() as f32 * SIDE;
                if let Some((_, colour)) = run[0] {
                    self.sheet.fill(Bounds::sized(corner, vec2(width, SIDE)), colour, 1.0);
                }
                corner.x += width;
            }
        }
        for dot in chart.way_dots().map(place).filter(|dot| area.contains(*dot)) {
            self.sheet.fill(Bounds::sized(dot, Vec2::ONE), self.theme.colours.quiet, 0.6);
        }
        for (at, pin) in
            chart.pins.iter().filter(|(at, _)| area.grown(-Vec2::splat(4.0)).contains(place(*at)))
        {
            self.pin(*pin, place(*at));
        }
        let mut corner = vec2(inside.min.x + 10.0, inside.max.y - LINE + 1.0);
        for (pin, name) in &chart.legend {
            self.pin(*pin, corner + Vec2::Y * 5.0);
            corner.x = self.text(name, corner + Vec2::X * 8.0, self.theme.colours.quiet) + 16.0;
        }
    }

    fn pin(&mut self, pin: Pin, at: Vec2) {
        let (colour, icons) = (self.theme.colours.of(pin.role()), &self.theme.icons);
        let shape = match pin {
            Pin::Player => return self.icon(&icons.you, at - Vec2::Y * 2.0, 1.0),
            Pin::Lantern => &icons.lantern_pin,
            Pin::Beacon(_) => &icons.beacon_pin,
            Pin::RuneStone => &icons.rune_stone_pin,
            Pin::Corpse => &icons.corpse_pin,
            Pin::Item => &icons.item_pin,
        };
        if let Some(shape) = self.sheet.atlas.still(shape, 0).map(|still| still.paint) {
            self.sheet.add(self.sheet.standing(shape, at + Vec2::Y * 3.0).flat(colour));
        }
    }
}
