//! A cell in truecolor or 256 colours.

use glam::IVec2;
use ratatui::style::{Color, Modifier};

use super::super::xterm::{Weave, weave_of_256};
use super::canvas::{Canvas, Dot, Kind, Patch, middle_of};
use super::{Look, half_block, line_art};
use crate::base::colour::Rgb;
use crate::model::options::ColourMode;
use crate::scene::pigment::is_alarming;
use crate::settings::Display;

/// Each with the share of its cell that it inks.
const MASKS: [(char, f32); 3] = [('▓', 0.75), ('▒', 0.5), ('░', 0.25)];

/// A cell that cannot be woven has a grey or a strong colour, with nothing between. Textured ground
/// would come out in blotches of each, so it leans to grey, and a sign is a slate. People lean to colour.
fn for_256(colour: Rgb, kind: Kind, has_glyph: bool) -> Rgb {
    match kind {
        Kind::Ground if has_glyph => colour.saturated(0.4),
        Kind::Sign => colour.saturated(0.0),
        Kind::Person | Kind::Enemy => {
            Some(colour.saturated(1.6)).filter(|richer| !is_alarming(*richer)).unwrap_or(colour)
        }
        _ => colour,
    }
}

pub fn cell(canvas: &Canvas, cell: IVec2, patch: &Patch, display: Display) -> Look {
    let shades = canvas.shades(cell, patch);
    let saturation = canvas.view.grade.saturation_at(middle_of(cell));
    let tone = canvas.view.grade.tone;
    let is_blank = |kind: Kind| shades.of(kind) >= canvas.shading.blank.0;
    let is_indexed = display.colour == ColourMode::Ansi256;
    let shown = |dot: Dot| {
        if is_blank(dot.kind) {
            return Rgb::BLACK;
        }
        let colour = tone.finish(canvas.drained(dot, saturation) * (1.0 - shades.of(dot.kind)));
        if is_indexed { for_256(colour, dot.kind, patch.mark.is_some()) } else { colour }
    };
    let upper = shown(patch.dots[0]);
    let lower = if patch.dots[0] == patch.dots[1] { upper } else { shown(patch.dots[1]) };
    let mean = upper.mix(lower, 0.5);
    let front = patch.kinds().max().unwrap_or_default();
    let flat = upper == lower || upper.to_bytes() == lower.to_bytes();

    if is_blank(front) {
        return Look::new(' ', Rgb::BLACK, Rgb::BLACK, Modifier::empty());
    }
    let weaves = is_indexed && !display.ascii;
    // A wall's colour matters more than its texture, and a cell of 256 colours cannot hold both.
    let is_texture = |kind: Kind| patch.kinds().all(|own| own == kind);
    let is_plain = canvas.detail.is_plain;
    let is_bare =
        ((weaves || is_plain) && is_texture(Kind::Wall)) || (is_plain && is_texture(Kind::Ground));
    let mark = patch.mark.filter(|_| !is_bare);
    // The lightest mask spares detail, and no mask covers what the player must see.
    let depth = canvas.shading.masks.iter().rposition(|from| shades.of(front) >= from.0);
    let depth = depth.filter(|depth| {
        !is_plain
            && canvas.view.has_noise
            && front < Kind::Ladder
            && front != Kind::Sign
            && (*depth > 0 || (flat && mark.is_none()))
    });
    // Two halves that are nearly alike keep their hue as one weave, where apart they would be grey.
    let is_even = || flat || (front <= Kind::Ground && upper.is_close_to(lower));
    if weaves && front < Kind::Player && (depth.is_some() || (mark.is_none() && is_even())) {
        let Weave { glyph, fg, bg } = weave_of_256(mean);
        let (fg, bg) = (Color::Indexed(fg), Color::Indexed(bg));
        return Look { glyph, fg, bg, modifier: Modifier::empty() };
    }
    if let Some((glyph, inked)) = depth.map(|depth| MASKS[depth]) {
        // Ink and background average to the colour that the formula gives.
        let grain = canvas.shading.mask_grain.0;
        let (fg, bg) = (mean * (1.0 + grain * (1.0 - inked)), mean * (1.0 - grain * inked));
        return Look::new(glyph, fg, if display.ascii { mean } else { bg }, Modifier::empty());
    }
    if let Some(mark) = mark {
        // Terminals dim only a glyph's ink, so a half block is never dimmed: it would stripe.
        let drained = saturation < canvas.shading.dim_below.0
            && mark.dot.kind <= Kind::Ground
            && mark.dot.kind != Kind::Sign;
        return Look::new(
            mark.glyph,
            shown(mark.dot),
            mean,
            if drained { Modifier::DIM } else { Modifier::empty() },
        );
    }
    // The nearer thing is the glyph, so that a frame can be read without its colours.
    let upper_in_front = patch.dots[0].kind >= patch.dots[1].kind;
    let (fg, bg) = if upper_in_front { (upper, lower) } else { (lower, upper) };
    let (glyph, fg, bg) = match (display.ascii, flat) {
        (true, _) if front >= Kind::Player => (line_art::ascii_for(front), fg * 0.6, fg),
        (true, _) if front >= Kind::Ghost => {
            (line_art::ascii_for(front), fg, fg.mix(bg, 0.5) * 0.7)
        }
        (true, _) => (' ', mean, mean),
        (false, true) if front >= Kind::Ghost => ('█', fg, bg),
        (false, true) => (' ', fg, bg),
        (false, false) => (half_block(upper_in_front, !upper_in_front), fg, bg),
    };
    Look::new(glyph, fg, bg, Modifier::empty())
}
