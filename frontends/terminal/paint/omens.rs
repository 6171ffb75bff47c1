//! The shadows, cracks and streaks of attacks that are coming.

use glam::{IVec2, Vec2};

use super::super::size::DOT;
use super::super::theme::Theme;
use super::battle::first;
use super::canvas::{Canvas, Dot, Kind, Patch, cell_of, nearest_dot};
use crate::base::colour::Rgb;
use crate::base::geometry::grid;
use crate::scene::omen::{Haze, Mark, Omen};

pub fn paint(canvas: &mut Canvas, theme: &Theme, is_line_art: bool) {
    let omens = &canvas.view.omens;
    omens.iter().filter(|_| is_line_art).for_each(|omen| clear_round(canvas, omen));
    for omen in omens {
        haze(canvas, omen, is_line_art.then_some(theme));
        stain(canvas, omen);
    }
    for omen in omens {
        omen.marks().into_iter().for_each(|each| mark(canvas, each, omen, theme));
    }
}

/// A warning matters more than a lantern or an arena's bars.
fn may_cover(kind: Kind) -> bool {
    kind < Kind::Lip || matches!(kind, Kind::Fixture | Kind::Landmark | Kind::Person | Kind::Figure)
}

fn dots_of(omen: &Omen, margin: i32, canvas: &Canvas) -> impl Iterator<Item = IVec2> + use<> {
    let [min, max] = [omen.bounds().min, omen.bounds().max].map(nearest_dot);
    canvas.dots_within(min - margin, max + margin)
}

/// In line art a warning has no ground of its own, and would be lost among the scenery's lines.
fn clear_round(canvas: &mut Canvas, omen: &Omen) {
    for at in dots_of(omen, 2, canvas) {
        let is_scenery = |patch: &&mut Patch| patch.kinds().all(|kind| kind <= Kind::Prop);
        if let Some(patch) = canvas.patch_mut(cell_of(at)).filter(is_scenery) {
            *patch = Patch::default();
        }
    }
}

/// With a `stippled` theme it is made of glyphs, so that it reads with no colour.
fn haze(canvas: &mut Canvas, omen: &Omen, stippled: Option<&Theme>) {
    for at in dots_of(omen, 1, canvas) {
        let Some(haze) = omen.haze_at((at.as_vec2() + 0.5) * DOT) else { continue };
        let Some(dot) = canvas.dot(at).filter(|dot| may_cover(dot.kind)) else { continue };
        if let Some(theme) = stippled {
            let icon = if haze == Haze::Heart { &theme.icons.warning } else { &theme.icons.haze };
            write(canvas, cell_of(at), first(icon), omen.colour);
        } else if !matches!(dot.kind, Kind::Ground | Kind::Sign) {
            let (brightest, share) = match haze {
                Haze::Faint => (0.35, 0.27),
                Haze::Rim => (0.2, 0.46),
                Haze::Heart => (0.2, 0.75),
            };
            // The backdrop is dulled first, or red over green would come out grey.
            let colour =
                dot.colour.saturated(0.45).no_brighter_than(brightest).mix(omen.colour, share);
            canvas.put(at, Dot { colour, kind: dot.kind.max(Kind::Ladder), keeps_colour: 1.0 });
        }
    }
}

fn stain(canvas: &mut Canvas, omen: &Omen) {
    let Some(edge) = omen.footing() else { return };
    for at in grid(nearest_dot(edge.min), nearest_dot(edge.max) + IVec2::Y) {
        if let Some(dot) = canvas.dot(at).filter(|dot| dot.kind == Kind::Lip) {
            let colour = omen.colour.mix(Rgb::WHITE, 0.2);
            canvas.put(at, Dot { colour, keeps_colour: 1.0, ..dot });
        }
    }
}

fn mark(canvas: &mut Canvas, mark: Mark, omen: &Omen, theme: &Theme) {
    let ink = omen.colour.mix(Rgb::WHITE, 0.55 + 0.35 * omen.progress);
    let cell = |at: Vec2| cell_of((at / DOT).floor().as_ivec2());
    match mark {
        Mark::Speck(at) => {
            // A shot goes through other enemies, and so does its line.
            let is_crossed = |kind| may_cover(kind) || kind == Kind::Enemy;
            if let Some(patch) =
                canvas.patch_mut(cell(at)).filter(|own| own.kinds().all(is_crossed))
            {
                for dot in &mut patch.dots {
                    (dot.colour, dot.keeps_colour) = (omen.colour * 0.35, 1.0);
                    dot.kind = if dot.kind == Kind::Enemy { Kind::Figure } else { dot.kind };
                }
            }
            write(canvas, cell(at), first(&theme.icons.aim), ink);
        }
        // It would spoil the words.
        Mark::Arrow { at, .. }
            if canvas
                .dot((at / DOT).floor().as_ivec2())
                .is_some_and(|dot| dot.kind == Kind::Sign) => {}
        Mark::Arrow { at, way } => {
            let index = match way.abs().max_position() {
                0 => usize::from(way.x > 0.0),
                _ => 2 + usize::from(way.y > 0.0),
            };
            write(canvas, cell(at), first(&theme.icons.arrows[index]), ink);
        }
        Mark::Line(from, to) => {
            let steps = (cell(to) - cell(from)).abs().max_element().max(1);
            for step in 0..steps {
                let at = from.lerp(to, (step as f32 + 0.5) / steps as f32);
                write(canvas, cell(at), super::actors::line_glyph(to - from), ink);
            }
        }
    }
}

fn write(canvas: &mut Canvas, cell: IVec2, glyph: char, ink: Rgb) {
    let is_free = |patch: &&mut Patch| patch.dots.iter().all(|dot| may_cover(dot.kind));
    if let Some(patch) = canvas.patch_mut(cell).filter(is_free) {
        patch.dots.iter_mut().for_each(|dot| dot.colour = dot.colour.no_brighter_than(0.4));
        canvas.mark(cell, glyph, ink, Kind::Shining);
    }
}
