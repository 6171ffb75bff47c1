//! Walls, props, signs and terrain, with the shadows that give them depth.

use glam::{IVec2, Vec2};

use super::super::atlas::Surfacing;
use super::super::font::Font;
use super::super::layout::PIXEL;
use super::super::theme::Theme;
use super::openings;
use super::sheet::{Quad, Sheet, Surface};
use crate::base::colour::Rgb;
use crate::base::geometry::{Bounds, Facing, grid};
use crate::base::units::TILE;
use crate::content::Tile;
use crate::content::room::{Prop, Sign, Wall};
use crate::scene::View;
use crate::scene::ground::{Block, Ground};
use crate::scene::guard::Guard;
use crate::scene::signs::Timber;

/// The side of a tile, in pixels of art.
const SIDE: f32 = TILE / PIXEL;
/// How much of the top of footing is its bright lip.
const LIP: f32 = 2.0;
const FOOTING: Surface = Surface::guarded(Guard::Footing);

struct Scenery<'a, 'b> {
    sheet: &'a mut Sheet<'b>,
    view: &'a View,
    theme: &'a Theme,
    /// The walls in view that a shadow can fall on.
    faces: Vec<Bounds>,
}

pub fn paint(sheet: &mut Sheet, view: &View, theme: &Theme) {
    let first_wall = sheet.quads.len();
    let mut scenery = Scenery { sheet, view, theme, faces: Vec::new() };
    let walls = |in_front| view.stage.walls.iter().filter(move |wall| wall.in_front == in_front);
    walls(false).for_each(|wall| scenery.wall(wall));
    openings::cut(scenery.sheet, first_wall, view, theme);
    walls(true).for_each(|wall| scenery.wall(wall));
    view.stage.props.iter().for_each(|prop| scenery.prop(prop));
    let first = (scenery.sheet.bounds.min / SIDE).floor().as_ivec2() - IVec2::Y;
    let last = (scenery.sheet.bounds.max / SIDE).floor().as_ivec2();
    let tiles = || grid(first, last + 1);
    tiles().for_each(|tile| scenery.shadow_of(tile));
    tiles().for_each(|tile| scenery.tile(tile));
}

/// A plank in a frame, with a nail at each end.
pub fn sign(sheet: &mut Sheet, sign: &Sign, font: &Font, view: &View, theme: &Theme) {
    let text = sign.text.to_uppercase();
    let size = Vec2::new((font.width(&text) / 2.0).ceil() * 2.0 + 6.0, 7.0);
    let board = Bounds::standing((sign.at / PIXEL).round(), size);
    let Timber { face, frame, ink } = Timber::of(sign, theme.shading.sign_wood);
    let surface = Surface { is_sign: true, ..Surface::SCENERY };
    let row = |y: f32| Bounds::sized(board.min + Vec2::Y * y, size.with_y(1.0));
    let nail = |x: f32| (Bounds::sized(board.min + Vec2::new(x, 3.0), Vec2::ONE), face * 0.3);
    let planks = [(board.grown(Vec2::ONE), frame * 0.6), (board, face), (row(0.0), face * 1.35)];
    let marks = [(row(6.0), face * 0.7), nail(1.0), nail(size.x - 2.0)];
    for (area, colour) in planks.into_iter().chain(marks) {
        sheet.add(sheet.block(area, colour.clamped()).on(surface));
    }
    let guard = if view.grade.tone.is_high_contrast { Guard::Thing } else { Guard::None };
    let corner = board.min + Vec2::new(4.0, 1.0);
    sheet.write(font, &text, corner, ink, Some(Surface { guard, ..surface }));
}

impl Scenery<'_, '_> {
    /// Tiles a material over `area`. `lip` is the surface of the first rows of its top.
    fn cover(&mut self, material: &Surfacing, area: Bounds, lip: Option<Surface>, rest: Surface) {
        let top = material.top.as_ref().map(|top| top.at(self.view.ticks)).zip(lip);
        let depth = top.map_or(0.0, |(top, _)| top.paint.size.y as f32);
        let rows = |from: f32, to: f32| Bounds {
            min: area.min + Vec2::Y * from,
            max: area.max.with_y(area.max.y.min(area.min.y + to)),
        };
        if let Some((top, lip)) = top {
            self.sheet.tile(top, rows(0.0, LIP), area.min.with_x(0.0), lip);
            self.sheet.tile(top, rows(LIP, depth), area.min.with_x(0.0), rest);
        }
        if let Some(fill) = &material.fill {
            self.sheet.tile(fill.at(self.view.ticks), rows(depth, f32::MAX), Vec2::ZERO, rest);
        }
    }

    fn shade(&mut self, area: Bounds, strength: f32) {
        self.sheet.fill(area, self.theme.colours.shadow, self.theme.shading.shadow.0 * strength);
    }

    fn wall(&mut self, wall: &Wall) {
        let area = Bounds {
            min: (wall.bounds.min / PIXEL).round(),
            max: (wall.bounds.max / PIXEL).round(),
        };
        let material = self.sheet.atlas.material(&wall.material);
        let Some(material) = material.filter(|_| area.overlaps(self.sheet.bounds)) else { return };
        self.cover(material, area, Some(Surface::SCENERY), Surface::SCENERY);
        if material.fill.is_some() && area.size().min_element() >= SIDE {
            self.faces.push(area);
            // Shaded corners keep neighbouring houses apart when both are grey.
            for width in [1.0, 3.0].into_iter().filter(|_| !self.view.stage.terrain.roofed) {
                self.shade(Bounds { min: area.min.with_x(area.max.x - width), ..area }, 0.9);
                self.shade(Bounds { max: area.max.with_x(area.min.x + 1.0), ..area }, 0.5);
            }
        }
    }

    fn is_on_a_wall(&self, area: Bounds) -> bool {
        let corners = [area.min + 0.5, area.max - 0.5];
        let mut openings = self.view.stage.openings.iter();
        corners.iter().all(|corner| self.faces.iter().any(|face| face.contains(*corner)))
            && !openings.any(|opening| opening.bounds.contains(area.centre() * PIXEL))
    }

    fn prop(&mut self, prop: &Prop) {
        let Some(still) = self.sheet.atlas.still(&prop.art, prop.age(self.view.ticks)) else {
            return;
        };
        let feet = (prop.at / PIXEL).round();
        let quad = Quad {
            mirrored: prop.facing == Facing::Left,
            ..self.sheet.standing(still.paint, feet)
        };
        if self.is_on_a_wall(Bounds::standing(feet, still.paint.size.as_vec2())) {
            let shadow = quad.flat(self.theme.colours.shadow).faded(self.theme.shading.shadow.0);
            self.sheet.add(Quad { at: quad.at + self.sheet.scale, ..shadow });
        }
        self.sheet.add_lit(quad.on(Surface::SCENERY), still, self.view.is_lit(prop.at).into());
    }

    /// What a ledge or a ceiling casts on the wall behind it.
    fn shadow_of(&mut self, place: IVec2) {
        let depths: &[f32] = match [0, 1].map(|down| self.view.tile(place.x, place.y + down)) {
            [Tile::Platform | Tile::UpperHalf, _] => &[10.0, 14.0],
            [Tile::Solid | Tile::LowerHalf, Tile::Air | Tile::Ladder] => &[18.0, 22.0],
            _ => &[],
        };
        for beside in self.view.open_sides(place) {
            let area = Bounds { min: beside.min / PIXEL, max: beside.max / PIXEL };
            if self.is_on_a_wall(area) {
                self.shade(area, 1.3);
            }
        }
        let top = self.view.tile(place.x, place.y).solid_span().map_or(0.0, |[top, _]| top / PIXEL);
        for depth in depths {
            let corner = place.as_vec2() * SIDE;
            let area =
                Bounds { min: corner + Vec2::Y * top, max: corner + Vec2::new(SIDE, *depth) };
            if self.is_on_a_wall(Bounds { min: area.min.with_y(area.max.y - 1.0), ..area }) {
                self.shade(area, 0.6);
            }
        }
    }

    fn tile(&mut self, place: IVec2) {
        match self.view.ground(place) {
            Ground::Nothing => {}
            Ground::Outside => {
                let area = Bounds::sized(place.as_vec2() * SIDE, Vec2::splat(SIDE));
                self.sheet
                    .add(self.sheet.block(area, self.theme.colours.outside).on(Surface::SCENERY));
            }
            Ground::Block(block) => self.block(place, &block),
        }
    }

    fn block(&mut self, place: IVec2, block: &Block) {
        let Some(material) = self.sheet.atlas.material(block.material) else { return };
        let area = Bounds { min: block.bounds.min / PIXEL, max: block.bounds.max / PIXEL };
        let [lip, rest] =
            [true, false].map(|is_lip| Surface::guarded(Guard::of_tile(block.tile, is_lip)));
        self.cover(material, area, block.is_topped.then_some(lip), rest);
        let terrain = &self.view.terrain;
        if (-1..=1).all(|dx| terrain.tile(place.x + dx, place.y) == Tile::Solid) {
            let above = (1..=3).map_while(|up| terrain.square(place.x, place.y - up));
            let buried = above.take_while(|above| above.material.as_ref() == Some(block.material));
            let darkness = buried.count() as f32 * self.theme.shading.ground_depth.0;
            self.sheet.fill(area, self.theme.colours.shadow, darkness);
        }
        for (side, way) in self.view.rims(place) {
            let corner = side.min / PIXEL - Vec2::X * way.max(0) as f32;
            let rim = Bounds::sized(corner, (side.size() / PIXEL).with_x(1.0));
            match self.view.grade.tone.is_high_contrast {
                true => self.sheet.add(self.sheet.block(rim, Rgb::WHITE * 0.5).on(FOOTING)),
                false => self.sheet.fill(rim, Rgb::WHITE, 0.14),
            }
        }
    }
}
