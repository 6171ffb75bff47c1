//! The Habit's perches, and what is shown over an enemy's head.

use glam::{IVec2, ivec2};

use super::super::theme::Theme;
use super::canvas::{Canvas, Dot, Kind, Patch, cell_of, nearest_dot};
use crate::base::colour::Rgb;
use crate::base::geometry::grid;
use crate::scene::battle::{Foe, Perch};

pub fn paint(canvas: &mut Canvas, theme: &Theme, is_line_art: bool) {
    let view = canvas.view;
    view.perches.iter().for_each(|each| perch(canvas, each, theme));
    super::omens::paint(canvas, theme, is_line_art);
    view.lesser_foes().for_each(|each| foe(canvas, each, theme));
}

pub fn first(icon: &str) -> char {
    icon.chars().next().unwrap_or('*')
}

/// Writes on a darkened cell, unless something that must be seen is in it.
fn sign(canvas: &mut Canvas, cell: IVec2, glyph: char, colour: Rgb) {
    let is_free = |patch: &&mut Patch| patch.dots.iter().all(|dot| dot.kind < Kind::Lip);
    if let Some(patch) = canvas.patch_mut(cell).filter(is_free) {
        patch.dots.iter_mut().for_each(|dot| dot.colour = dot.colour.no_brighter_than(0.2));
        canvas.mark(cell, glyph, colour, Kind::Shining);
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
            sign(canvas, above + IVec2::X * (pip - PIPS / 2), first(icon), colour);
        }
    }
    if foe.is_alert {
        let (icon, colour) = if foe.is_sure {
            (&icons.alert, colours.failure)
        } else {
            (&icons.searching, colours.accent)
        };
        sign(canvas, above - IVec2::Y * i32::from(foe.health < 1.0), first(icon), colour);
    }
}
