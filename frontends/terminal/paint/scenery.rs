//! Walls, props, signs and terrain.

use std::iter::once;

use glam::{IVec2, ivec2};
use unicode_width::UnicodeWidthChar;

use super::super::theme::Theme;
use super::canvas::{Canvas, Dot, Kind, Stamp, cell_of, nearest_dot};
use super::openings::{self, Beyond};
use crate::base::colour::Rgb;
use crate::base::geometry::{Bounds, grid};
use crate::content::art::{ArtSet, Material};
use crate::content::opening::Opening;
use crate::content::picture::{Ink, Picture};
use crate::content::room::{Prop, Sign, Wall};
use crate::scene::ground::{Block, Ground};
use crate::scene::signs::Timber;

const DOTS_PER_TILE: i32 = 4;

/// `traces` is for line art, which needs the outlines of props and signs.
pub fn paint(canvas: &mut Canvas, art: &ArtSet, theme: &Theme, traces: bool) {
    let stage = &canvas.view.stage;
    let beyond = Beyond::keep(canvas);
    let walls = |canvas: &mut Canvas, in_front: bool| {
        for each in stage.walls.iter().filter(|wall| wall.in_front == in_front) {
            if let Some(material) = art.material(&each.material) {
                wall(canvas, each, material);
            }
        }
    };
    walls(canvas, false);
    for each in &stage.openings {
        if let Some(rim) = each.rim.as_ref().and_then(|id| art.material(id)) {
            for area in openings::areas(canvas, each, Opening::RIM) {
                cover(canvas, rim, area, false, |_| Kind::Wall);
            }
        }
    }
    beyond.show(canvas);
    walls(canvas, true);
    for each in &stage.props {
        if let Some(picture) = art.sprite(&each.art) {
            prop(canvas, each, picture, traces);
        }
    }
    terrain(canvas, art, theme);
    signs(canvas, traces);
}

/// In high contrast, darkens what is only scenery.
pub fn sink(canvas: &mut Canvas) {
    let light = canvas.view.grade.tone.scenery;
    for (_, patch) in canvas.patches_mut().take_while(|_| light < 1.0) {
        let dots = patch.dots.iter_mut().chain(patch.mark.as_mut().map(|mark| &mut mark.dot));
        for dot in dots.filter(|dot| dot.kind < Kind::Sign) {
            dot.colour = dot.colour * light;
        }
    }
}

/// Tiles `material` over the dots from `min` to `max`. Its top runs along `min` if `topped`.
fn cover(
    canvas: &mut Canvas,
    material: &Material,
    area: [IVec2; 2],
    topped: bool,
    kind_at: impl Fn(i32) -> Kind,
) {
    let [min, max] = area;
    let [top, fill] = [material.top.as_ref().filter(|_| topped), material.fill.as_ref()]
        .map(|picture| picture.map(|picture| (picture, picture.frame_at(canvas.view.ticks))));
    for at in canvas.dots_within(min, max) {
        let depth = at.y - min.y;
        let ((picture, frame), y) = match (top, fill) {
            (Some(top), _) if depth < top.0.height => (top, depth),
            (_, Some(fill)) => (fill, at.y),
            _ => continue,
        };
        if let Some(ink) = picture.pixel(frame, at.x, y) {
            canvas.paint(at, ink, kind_at(depth), true);
        }
        if at.y % 2 != 0
            && let Some((glyph, ink)) = picture.glyph(frame, at.x, y.div_euclid(2))
        {
            canvas.write(cell_of(at), glyph, ink, kind_at(depth), true);
        }
    }
}

fn wall(canvas: &mut Canvas, wall: &Wall, material: &Material) {
    let (min, max) = (nearest_dot(wall.bounds.min), nearest_dot(wall.bounds.max));
    cover(canvas, material, [min, max], true, |_| Kind::Wall);
    if material.fill.as_ref().is_none_or(|fill| fill.pixels.is_none()) {
        return;
    }
    let (first, last) = (cell_of(min), cell_of(max - 1));
    let inside = |cell: IVec2| cell.cmpge(first).all() && cell.cmple(last + IVec2::Y).all();
    let edge = canvas.shading.wall_edge.0;
    for cell in grid(first.max(canvas.corner), (last + 1).min(canvas.corner + canvas.size)) {
        let Some(patch) = canvas.patch_mut(cell) else { continue };
        patch.outline = outline(cell, inside);
        // A shadowed side keeps neighbouring houses apart when both are grey.
        for dot in patch.dots.iter_mut().filter(|dot| cell.x == last.x && dot.kind == Kind::Wall) {
            dot.colour = dot.colour * edge;
        }
    }
}

fn prop(canvas: &mut Canvas, prop: &Prop, picture: &Picture, traces: bool) {
    let stamp = Stamp::standing(picture, prop.at, prop.facing, prop.age(canvas.view.ticks));
    if !canvas.shows(stamp) {
        return;
    }
    canvas.stamp(stamp, Kind::Prop, canvas.view.is_lit(prop.at));
    let is_covered =
        |cell: IVec2| (0..2).any(|half| stamp.covers(ivec2(cell.x, cell.y * 2 + half)));
    for cell in traces.then(|| stamp.dots()).into_iter().flatten().map(|(at, _)| cell_of(at)) {
        if let Some(patch) = canvas.patch_mut(cell) {
            patch.outline = outline(cell, is_covered);
        }
    }
}

/// The line that traces a shape's edge through a cell of it.
fn outline(cell: IVec2, inside: impl Fn(IVec2) -> bool) -> Option<char> {
    let [above, right, below, left] =
        [-IVec2::Y, IVec2::X, IVec2::Y, -IVec2::X].map(|way| inside(cell + way));
    Some(match (above, right, below, left) {
        (true, true, true, true) => return None,
        (false, false, false, false) => '·',
        (false, true, true, false) => '┌',
        (false, false, true, true) => '┐',
        (true, true, false, false) => '└',
        (true, false, false, true) => '┘',
        (false, _, false, _) | (_, true, _, true) => '─',
        _ => '│',
    })
}

/// Every frame is drawn before any face, so that signs can be stacked.
fn signs(canvas: &mut Canvas, traces: bool) {
    let ends = if traces { ['[', ']'] } else { [' '; 2] };
    let (view, wood) = (canvas.view, canvas.shading.sign_wood);
    let is_near = |sign: &&Sign| (sign.at.y - view.bounds().centre().y).abs() < view.size.y;
    for sign in view.signs().filter(is_near) {
        let (Timber { frame, .. }, (first, letters)) =
            (Timber::of(sign, wood), lettering(sign, ends));
        let corner = first * ivec2(1, 2) - IVec2::Y;
        for at in canvas.dots_within(corner, corner + ivec2(letters.count() as i32, 4)) {
            // It is a part of what it is fixed to, and never covers a lip or a ladder.
            let behind = canvas.patch(cell_of(at)).and_then(|patch| patch.kinds().max());
            if let Some(kind) = behind.filter(|kind| *kind <= Kind::Ground) {
                canvas.paint(at, Ink::Paint(frame), kind.max(Kind::Prop), true);
            }
        }
    }
    for sign in view.signs().filter(is_near) {
        let (Timber { face, frame, ink }, (first, letters)) =
            (Timber::of(sign, wood), lettering(sign, ends));
        let last = first.x + letters.clone().count() as i32 - 1;
        for (x, letter) in (first.x..).zip(letters) {
            let board = Ink::Paint(if x == first.x || x == last { frame } else { face });
            for half in 0..2 {
                canvas.paint(ivec2(x, first.y * 2 + half), board, Kind::Sign, true);
            }
            canvas.write(ivec2(x, first.y), letter, Ink::Paint(ink), Kind::Sign, true);
        }
    }
}

/// A sign's first cell and its letters, between the two `ends` of its board.
fn lettering(sign: &Sign, ends: [char; 2]) -> (IVec2, impl Iterator<Item = char> + Clone) {
    let letters = sign.text.chars().filter(|letter| letter.width() == Some(1));
    let letters = once(ends[0]).chain(letters).chain(once(ends[1]));
    (cell_of(nearest_dot(sign.at)) - ivec2(letters.clone().count() as i32 / 2, 1), letters)
}

fn terrain(canvas: &mut Canvas, art: &ArtSet, theme: &Theme) {
    let view = canvas.view;
    let tile_of = |cell: IVec2| (cell * ivec2(1, 2)).div_euclid(IVec2::splat(DOTS_PER_TILE));
    for place in grid(tile_of(canvas.corner), tile_of(canvas.corner + canvas.size) + 1) {
        match view.ground(place) {
            Ground::Nothing => {}
            Ground::Outside => {
                let outside = Dot::new(theme.colours.outside, Kind::Ground);
                let dots = grid(place * DOTS_PER_TILE, (place + 1) * DOTS_PER_TILE);
                dots.for_each(|at| canvas.put(at, outside));
            }
            Ground::Block(Block { tile, material, bounds, is_topped }) => {
                let Some(material) = art.material(material) else { continue };
                let [min, max] = [bounds.min, bounds.max].map(nearest_dot);
                let kind_at = |depth: i32| Kind::of_tile(tile, is_topped && depth == 0);
                cover(canvas, material, [min, max], is_topped, kind_at);
                view.rims(place).for_each(|(side, way)| rim(canvas, side, way));
                stand_out(canvas, min, max);
                view.open_sides(place).for_each(|beside| shadow(canvas, beside));
            }
        }
    }
}

/// Darkens the wall beside solid ground and under it, so that the ground stands in front.
fn shadow(canvas: &mut Canvas, beside: Bounds) {
    let light = canvas.shading.solid_shadow.0;
    for at in canvas.dots_within(nearest_dot(beside.min), nearest_dot(beside.max)) {
        if let Some(dot) = canvas.dot(at).filter(|dot| matches!(dot.kind, Kind::Wall | Kind::Prop))
        {
            canvas.put(at, Dot { colour: dot.colour * light, ..dot });
        }
    }
}

fn rim(canvas: &mut Canvas, side: Bounds, way: i32) {
    let [top, bottom] = [side.min, side.max].map(|end| nearest_dot(end) - IVec2::X * way.max(0));
    for at in grid(top, bottom + IVec2::X) {
        if let Some(dot) = canvas.dot(at).filter(|dot| dot.kind == Kind::Ground) {
            let share = (canvas.shading.solid_rim.0 * canvas.view.grade.tone.vital).min(1.0);
            canvas.put(at, Dot { colour: dot.colour.mix(Rgb::WHITE, share), ..dot });
        }
    }
}

/// Footing and hazards must differ from what is behind them in brightness alone.
fn stand_out(canvas: &mut Canvas, min: IVec2, max: IVec2) {
    let margin = canvas.shading.footing_margin.0;
    for at in canvas.dots_within(min, max) {
        let mark = canvas.patch(cell_of(at)).and_then(|patch| patch.mark);
        if let Some(mark) = mark.filter(|mark| mark.dot.kind.is_guarded()) {
            // Spikes are glyphs that fill their cell, so it is the cell above that they show against.
            let above = if mark.dot.kind == Kind::Hazard { 2 } else { 0 };
            for at in [at, at - IVec2::Y * above] {
                canvas.push_back(at, Kind::Ladder, mark.dot.colour.luma() - margin);
            }
        } else if let Some(dot) = canvas.dot(at).filter(|dot| dot.kind.is_guarded()) {
            canvas.push_back(at - IVec2::Y, Kind::Ladder, dot.colour.luma() - margin);
        }
    }
}
