//! Telegraphs, the Habit's perches, and what is shown over an enemy's head.

use glam::{IVec2, Vec2, ivec2};

use super::super::size::DOT;
use super::super::theme::Theme;
use super::canvas::{Canvas, Dot, Kind, Patch, cell_of, nearest_dot};
use crate::base::colour::Rgb;
use crate::base::geometry::{Bounds, grid};
use crate::scene::battle::{Foe, Perch, Warning};

pub fn paint(canvas: &mut Canvas, theme: &Theme, is_line_art: bool) {
    let view = canvas.view;
    view.warnings.iter().filter(|_| is_line_art).for_each(|each| clear_round(canvas, each));
    view.perches.iter().for_each(|each| perch(canvas, each, theme));
    view.warnings.iter().for_each(|each| warning(canvas, each, theme));
    view.lesser_foes().for_each(|each| foe(canvas, each, theme));
}

fn first(icon: &str) -> char {
    icon.chars().next().unwrap_or('*')
}

/// Writes on a darkened cell, unless something that must be seen is in it.
fn sign(canvas: &mut Canvas, cell: IVec2, glyph: char, colour: Rgb, ground: Option<Rgb>) {
    let Some(patch) = canvas.patch_mut(cell) else { return };
    let may_cover = |dot: &Dot| match dot.kind {
        // A telegraph matters more than a lantern or an arena's bars.
        Kind::Fixture | Kind::Person | Kind::Figure => ground.is_some(),
        kind => kind < Kind::Lip,
    };
    if patch.dots.iter().all(may_cover) {
        for dot in &mut patch.dots {
            let dark = dot.colour.no_brighter_than(0.2);
            *dot = ground.map_or(Dot { colour: dark, ..*dot }, |ground| Dot {
                colour: dark.mix(ground, 0.6),
                keeps_colour: 1.0,
                ..*dot
            });
        }
        canvas.mark(cell, glyph, colour, Kind::Shining);
    }
}

/// The cells whose middles it covers, and never none.
fn cells(bounds: Bounds) -> (IVec2, IVec2) {
    let cell = Vec2::new(DOT, 2.0 * DOT);
    let (min, max) =
        ((bounds.min / cell).round().as_ivec2(), (bounds.max / cell).round().as_ivec2());
    let middle = (bounds.centre() / cell).floor().as_ivec2();
    if bounds.size().max_element() <= 2.0 * DOT {
        (middle, middle + 1)
    } else {
        (min.min(max - 1), max)
    }
}

/// In line art a telegraph has no ground of its own, and would be lost among the scenery's lines.
fn clear_round(canvas: &mut Canvas, warning: &Warning) {
    let (min, max) = cells(warning.bounds);
    for cell in grid((min - 1).max(canvas.corner), (max + 1).min(canvas.corner + canvas.size)) {
        let is_scenery = |patch: &&mut Patch| patch.kinds().all(|kind| kind <= Kind::Prop);
        if let Some(patch) = canvas.patch_mut(cell).filter(is_scenery) {
            *patch = Patch::default();
        }
    }
}

/// Hatching, which fills in and whitens when the blow is near, so that it reads with no colour.
fn warning(canvas: &mut Canvas, warning: &Warning, theme: &Theme) {
    let Some(colour) = warning.colour else { return };
    let ((min, max), is_near) = (cells(warning.bounds), warning.progress > 0.6);
    let ink = colour.mix(Rgb::WHITE, if is_near { 0.8 } else { 0.5 });
    for cell in grid(min.max(canvas.corner), max.min(canvas.corner + canvas.size)) {
        let glyph = match is_near || (cell.x + cell.y) % 2 == 0 {
            _ if max - min == IVec2::ONE => first(&theme.icons.aim),
            true => first(&theme.icons.warning),
            false => ' ',
        };
        sign(canvas, cell, glyph, ink, Some(colour * if is_near { 1.0 } else { 0.7 }));
    }
}

fn perch(canvas: &mut Canvas, perch: &Perch, theme: &Theme) {
    let (from, to) = (nearest_dot(perch.edge.min), nearest_dot(perch.edge.max));
    for at in grid(from, to + IVec2::Y) {
        if let Some(dot) = canvas.dot(at).filter(|dot| dot.kind == Kind::Lip) {
            // The last dot is darker, to part it from the next perch along.
            let colour = perch.colour * if at.x == to.x - 1 { 0.6 } else { 1.0 };
            canvas.put(at, Dot { colour, keeps_colour: 1.0, ..dot });
        }
        let shimmers = (at.x + (canvas.view.ticks / 20 % 2) as i32) % 2 == 0;
        if !perch.is_cold && shimmers {
            heat(canvas, cell_of(at - IVec2::Y), first(&theme.icons.heat), perch.colour);
        }
    }
}

fn heat(canvas: &mut Canvas, cell: IVec2, glyph: char, colour: Rgb) {
    if canvas.patch(cell).is_some_and(|patch| patch.dots.iter().all(|dot| dot.kind < Kind::Lip)) {
        canvas.mark(cell, glyph, colour, Kind::Shining);
    }
}

fn foe(canvas: &mut Canvas, foe: &Foe, theme: &Theme) {
    const PIPS: i32 = 4;
    let (colours, icons) = (&theme.colours, &theme.icons);
    let above = cell_of(nearest_dot(foe.bounds.centre().with_y(foe.bounds.min.y)) - ivec2(0, 3));
    if foe.health < 1.0 {
        for pip in 0..PIPS {
            let is_left = (pip as f32) < foe.health * PIPS as f32;
            let (icon, colour) =
                if is_left { (&icons.pip, colours.heart) } else { (&icons.spent, colours.quiet) };
            sign(canvas, above + IVec2::X * (pip - PIPS / 2), first(icon), colour, None);
        }
    }
    if foe.is_alert {
        let (icon, colour) = if foe.is_sure {
            (&icons.alert, colours.failure)
        } else {
            (&icons.searching, colours.accent)
        };
        sign(canvas, above - IVec2::Y * i32::from(foe.health < 1.0), first(icon), colour, None);
    }
}
