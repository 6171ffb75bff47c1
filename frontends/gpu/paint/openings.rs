//! Holes in the back walls, cut out of the quads that paint them.

use glam::Vec2;

use super::super::layout::PIXEL;
use super::super::theme::Theme;
use super::sheet::{Quad, Sheet, Surface};
use crate::base::geometry::Bounds;
use crate::content::opening::Opening;
use crate::scene::View;

/// Dresses the edges of the openings, and cuts them out of every quad from `first_wall` on.
pub fn cut(sheet: &mut Sheet, first_wall: usize, view: &View, theme: &Theme) {
    let shown = Bounds { min: sheet.bounds.min * PIXEL, max: sheet.bounds.max * PIXEL };
    let strips = |opening: &Opening, margin: f32| {
        let strips = opening.strips(margin, PIXEL, shown).into_iter();
        strips.map(|strip| Bounds { min: strip.min / PIXEL, max: strip.max / PIXEL })
    };
    let shade = |sheet: &mut Sheet, opening: &Opening, margin: f32| {
        for strip in strips(opening, margin) {
            sheet.fill(strip, theme.colours.shadow, theme.shading.shadow.0);
        }
    };
    let (atlas, openings) = (sheet.atlas, &view.stage.openings);
    for opening in openings {
        let rim = opening.rim.as_ref().and_then(|id| atlas.material(id)?.fill.as_ref());
        if let Some(rim) = rim {
            shade(sheet, opening, Opening::RIM + PIXEL);
            for strip in strips(opening, Opening::RIM) {
                sheet.tile(rim.at(view.ticks), strip, Vec2::ZERO, Surface::SCENERY);
            }
        }
        shade(sheet, opening, if rim.is_some() { PIXEL } else { 3.0 * PIXEL });
    }
    let mut walls = sheet.quads.split_off(first_wall);
    for opening in openings {
        let on_screen = |strip: Bounds| area_of(&sheet.stretched(atlas.solid, strip));
        let holes: Vec<Bounds> = strips(opening, 0.0).map(on_screen).collect();
        if !holes.is_empty() {
            let mut left = Vec::new();
            walls.iter().for_each(|quad| add_round(quad, &holes, sheet.scale, &mut left));
            walls = left;
        }
    }
    sheet.quads.append(&mut walls);
}

fn area_of(quad: &Quad) -> Bounds {
    Bounds::sized(quad.at, quad.size)
}

/// Adds the pieces of `quad` that lie outside `holes`, which run from the top down.
fn add_round(quad: &Quad, holes: &[Bounds], scale: f32, pieces: &mut Vec<Quad>) {
    let whole = area_of(quad);
    let is_picture = quad.size == quad.region.size.as_vec2() * scale;
    let mut add = |min: Vec2, max: Vec2| {
        let texels = |pixels: Vec2| (pixels / scale).round().as_ivec2();
        let region = match is_picture {
            true => quad.region.part(texels(min - whole.min), texels(max - min)),
            false => quad.region,
        };
        if min.cmplt(max).all() {
            pieces.push(Quad { region, at: min, size: max - min, ..*quad });
        }
    };
    let mut rest = whole.min;
    for hole in holes {
        let (min, max) = (hole.min.max(whole.min), hole.max.min(whole.max));
        if min.cmplt(max).all() {
            add(rest, whole.max.with_y(min.y));
            add(whole.min.with_y(min.y), min.with_y(max.y));
            add(max.with_y(min.y), whole.max.with_y(max.y));
            rest.y = max.y;
        }
    }
    add(rest, whole.max);
}
