//! What is sensed through the fog, and the Insert's cursor, verb list and radial.

use glam::{Vec2, vec2};

use super::super::layout::PIXEL;
use super::super::theme::Theme;
use super::page::{LINE, Page};
use super::sheet::{Quad, Sheet};
use crate::base::colour::Rgb;
use crate::base::geometry::{Bounds, grid, sway, tile_at};
use crate::base::ids::SpriteId;
use crate::base::units::TILE;
use crate::input::pointer::Hotspot;
use crate::scene::View;
use crate::scene::ground::{slab_bounds, slabs_of};
use crate::scene::insert::{Cursor, Radial, VerbList};
use crate::scene::placed::Spot;

/// Figures, badges, pings and the wireframe. They keep their colour, and the vignette darkens them.
pub fn senses(sheet: &mut Sheet, view: &View, theme: &Theme) {
    let light = |at: Vec2| (1.0 - view.grade.shade_at(at)) * (1.0 - view.fade);
    let picture = |id: &SpriteId| sheet.atlas.still(id, view.ticks).map(|still| still.paint);
    let mut quads = Vec::new();
    for figure in &view.figures {
        let (feet, colour) = (figure.at / PIXEL, figure.colour * light(figure.at));
        let body = picture(&figure.body).map(|body| sheet.standing(body, feet));
        match figure.feature.as_ref().and_then(picture) {
            Some(feature) => {
                quads.push(sheet.halo(feet - Vec2::Y * 13.0, 30.0, colour).faded(0.3));
                quads.extend(body.map(|body| body.flat(colour * 0.6).faded(0.85)));
                quads.push(sheet.standing(feature, feet - Vec2::Y * 21.0).tinted(colour));
            }
            None => quads.extend(body.map(|body| body.flat(colour))),
        }
    }
    for badge in &view.badges {
        if let Some(shape) = picture(&theme.icons.relationships[&badge.relationship]) {
            let quad = sheet.standing(shape, badge.at / PIXEL);
            quads.push(Quad {
                at: quad.at + Vec2::Y * sheet.scale,
                ..quad.flat(theme.colours.shadow)
            });
            quads.push(quad.flat(badge.colour * light(badge.at)));
        }
    }
    for ping in &view.pings {
        let ring = |(radius, strength): &(f32, f32)| {
            sheet
                .ring(ping.at / PIXEL, radius / PIXEL, ping.colour * light(ping.at))
                .faded(strength * strength)
        };
        quads.extend(ping.rings.iter().map(ring));
    }
    wireframe(sheet, view);
    quads.into_iter().for_each(|quad| sheet.add(quad));
}

fn wireframe(sheet: &mut Sheet, view: &View) {
    let Some(fog) = view.fog.as_ref().filter(|fog| fog.is_mapped) else { return };
    let (first, last) = (tile_at(view.corner), tile_at(view.corner + view.size));
    for tile in grid(first, last + 1) {
        let middle = (tile.as_vec2() + 0.5) * TILE;
        let strength = (1.0 - fog.mist_at(middle).known) * (1.0 - view.fade);
        let colour = fog.look.wire * (1.0 - view.grade.shade_at(middle));
        for slab in slabs_of(tile) {
            let bounds = slab_bounds(slab);
            let (min, max) = (bounds.min / PIXEL, bounds.max / PIXEL);
            let sides = [
                Bounds { min, max: max.with_y(min.y + 1.0) },
                Bounds { min: min.with_x(max.x - 1.0), max },
                Bounds { min: min.with_y(max.y - 1.0), max },
                Bounds { min, max: max.with_x(min.x + 1.0) },
            ];
            for (line, _) in sides.into_iter().zip(view.wires(slab)).filter(|(_, drawn)| *drawn) {
                sheet.fill(line, colour, strength);
            }
        }
    }
}

/// `sheet` is in px of the room, which is finer than the art. It passes behind the player.
pub fn cursor(sheet: &mut Sheet, cursor: &Cursor, player: Vec2) {
    let player = Bounds::standing(player, vec2(TILE, 1.5 * TILE));
    let mut line = |from: Vec2, to: Vec2, strength: f32| {
        let (from, to, strength) =
            (cursor.at.round() + from, cursor.at.round() + to, strength * cursor.opacity);
        sheet.add(
            sheet
                .halo(from.midpoint(to), 6.0 + from.distance(to), cursor.colour)
                .faded(0.12 * cursor.bloom * strength),
        );
        let dots = (to - from).abs().max_element().round().max(1.0);
        for (shift, colour, share) in [(1.0, Rgb::BLACK, 0.6), (0.0, cursor.colour, 1.0)] {
            for dot in 0..=dots as i32 {
                let at =
                    (from.lerp(to, dot as f32 / dots) - cursor.thickness / 2.0).round() + shift;
                sheet.fill(
                    Bounds::sized(at, Vec2::splat(cursor.thickness)),
                    colour,
                    strength * share * f32::from(!player.contains(at)),
                );
            }
        }
    };
    for way in cursor.ticks() {
        let gap = cursor.gap_along(way);
        line(way * gap, way * (gap + cursor.length), 1.0);
    }
    for signs in [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0)] {
        let corner = cursor.reach * signs;
        for arm in [Vec2::X, Vec2::Y] {
            line(corner, corner - arm * signs * 7.0, cursor.brackets);
        }
        line(corner.with_y(0.0), corner.with_y(corner.y * 0.4), cursor.frame * 0.6);
    }
}

impl Page<'_> {
    pub(super) fn verbs(&mut self, list: &VerbList, spot: Spot) {
        const ROW: f32 = LINE + 1.0;
        let (colours, [do_it, _]) = (&self.theme.colours, &list.keys);
        let indent = list.selected.map_or(5.0, |_| self.font.width(do_it) + 10.0);
        let cycling = list.cycling_hint();
        let widths = list.verbs.iter().enumerate();
        let widths = widths.map(|(index, verb)| {
            indent + self.font.width(&format!("{} {}", verb.label, list.tag_for(index)))
        });
        let width = widths
            .fold(self.font.width(&list.name) + self.font.width(&cycling) + 12.0, f32::max)
            + 5.0;
        let size = vec2(width, (list.verbs.len() + 1) as f32 * ROW + 2.0);
        let frame = self.within(spot, size);
        self.plates.push(self.in_room(frame));
        self.sheet.fill(frame, colours.panel, self.theme.shading.bar_opacity.0);
        self.sheet.fill(Bounds::sized(frame.min, size.with_x(1.0)), list.colour, 1.0);
        self.text(&list.name, frame.min + vec2(5.0, 1.0), colours.of(list.name_role()));
        self.right_aligned(&cycling, vec2(frame.max.x - 3.0, frame.min.y + 1.0), colours.quiet);
        for (index, verb) in list.verbs.iter().enumerate() {
            let row = Bounds::sized(
                frame.min + vec2(1.0, (index + 1) as f32 * ROW + 1.0),
                vec2(width - 1.0, ROW),
            );
            self.sheet.fill(row, colours.chosen_row, f32::from(list.selected == Some(index)));
            let glow =
                f32::from(verb.is_new) * (0.85 + 0.15 * sway((self.view.ticks % 90) as f32 / 90.0));
            for x in (0..width as usize - 1).map(|x| x as f32) {
                let strip = Bounds::sized(row.min + Vec2::X * x, vec2(1.0, ROW));
                self.sheet.fill(strip, colours.new_glow, glow * (1.0 - x / width).powi(2));
            }
            self.text(list.key_for(index), row.min + Vec2::X * 4.0, colours.accent);
            self.text(
                &verb.label,
                row.min + Vec2::X * (indent - 1.0),
                colours.of(list.verb_role(index)),
            );
            self.right_aligned(
                list.tag_for(index),
                row.min.with_x(row.max.x - 3.0),
                colours.accent,
            );
            if list.selected.is_some() {
                self.answer(row, Hotspot::Verb(index));
            }
        }
    }

    pub(super) fn radial(&mut self, radial: &Radial) {
        let (colours, centre) = (&self.theme.colours, self.place_of(radial.at).round());
        let radius = self.place_of(radial.at + Radial::RADIUS).x - centre.x;
        self.sheet.add(self.sheet.halo(centre, radius * 2.4, colours.shadow).faded(0.9));
        self.sheet.add(self.sheet.ring(centre, radius * 0.62, colours.text).faded(0.4));
        for (spoke, label) in &radial.spokes {
            let is_chosen = radial.chosen == Some(*spoke);
            let (at, ink) =
                ((centre + spoke.way() * radius).round(), colours.of(radial.spoke_role(*spoke)));
            let between = (spoke.way() + spoke.way().perp()).normalize();
            for step in 0..(radius * 0.5) as i32 {
                let dot = (centre + between * (radius * 0.62 + step as f32)).round();
                self.sheet.fill(Bounds::sized(dot, Vec2::ONE), colours.text, 0.2);
            }
            self.sheet
                .add(self.sheet.halo(at, 26.0, colours.accent).faded(0.3 * f32::from(is_chosen)));
            if let Some(icon) =
                self.sheet.atlas.still(&self.theme.icons.spokes[spoke], 0).map(|still| still.paint)
            {
                self.sheet.add(self.sheet.standing(icon, at + Vec2::Y).flat(colours.shadow));
                self.sheet.add(self.sheet.standing(icon, at).flat(ink));
            }
            let size = vec2((self.font.width(label) / 2.0).ceil() * 2.0 + 6.0, LINE + 1.0);
            self.plate(Bounds::standing(at + Vec2::Y * (size.y + 2.0), size));
            self.centred(label, at + Vec2::Y * 2.0, ink);
        }
    }
}
