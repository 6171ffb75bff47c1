//! A cell in truecolor or 256 colours.

use glam::IVec2;
use ratatui::buffer::Cell;
use ratatui::style::{Color, Modifier};

use super::super::xterm::{To256, Weave};
use super::canvas::{Canvas, Dot, Kind, middle_of};
use super::{half_block, line_art, new_cell};
use crate::base::colour::Rgb;
use crate::settings::{ColourMode, Display};

/// Each with the share of its cell that it inks.
const MASKS: [(char, f32); 3] = [('▓', 0.75), ('▒', 0.5), ('░', 0.25)];

pub fn cell(canvas: &Canvas, cell: IVec2, display: Display, to_256: &mut To256) -> Cell {
    let patch = canvas.patch(cell).copied().unwrap_or_default();
    let saturation = canvas.view.grade.saturation_at(middle_of(cell));
    let is_blank = |kind: Kind| canvas.shade(cell, kind) >= canvas.shading.blank.0;
    let shown = |dot: Dot| match is_blank(dot.kind) {
        true => Rgb::BLACK,
        false => canvas.drained(dot, saturation) * (1.0 - canvas.shade(cell, dot.kind)),
    };
    let [upper, lower] = patch.dots.map(shown);
    let mean = upper.mix(lower, 0.5);
    let front =
        patch.dots.iter().chain(patch.mark.iter().map(|mark| &mark.dot)).map(|dot| dot.kind).max();
    let front = front.unwrap_or_default();
    let flat = upper.to_bytes() == lower.to_bytes();

    if is_blank(front) {
        return new_cell(' ', Rgb::BLACK, Rgb::BLACK, Modifier::empty());
    }
    let weaves = display.colour == ColourMode::Ansi256 && !display.ascii;
    // A wall's colour matters more than its texture, and a cell of 256 colours cannot hold both.
    let is_texture = patch.dots.iter().all(|dot| dot.kind == Kind::Wall);
    let mark = patch.mark.filter(|mark| {
        !((weaves || canvas.detail.is_plain) && is_texture && mark.dot.kind == Kind::Wall)
    });
    // The lightest mask spares detail, and no mask covers what the player must see.
    let depth = canvas.shading.masks.iter().rposition(|from| canvas.shade(cell, front) >= from.0);
    let depth = depth.filter(|depth| {
        !canvas.detail.is_plain
            && front < Kind::Ladder
            && front != Kind::Sign
            && (*depth > 0 || (flat && mark.is_none()))
    });
    if weaves && front < Kind::Player && (depth.is_some() || (flat && mark.is_none())) {
        let Weave { glyph, fg, bg } = to_256.weave(mean);
        let mut cell = Cell::EMPTY;
        cell.set_char(glyph).set_fg(Color::Indexed(fg)).set_bg(Color::Indexed(bg));
        return cell;
    }
    if let Some((glyph, inked)) = depth.map(|depth| MASKS[depth]) {
        // Ink and background average to the colour that the formula gives.
        let grain = canvas.shading.mask_grain.0;
        let (fg, bg) = (mean * (1.0 + grain * (1.0 - inked)), mean * (1.0 - grain * inked));
        return new_cell(glyph, fg, if display.ascii { mean } else { bg }, Modifier::empty());
    }
    if let Some(mark) = mark {
        // Terminals dim only a glyph's ink, so a half block is never dimmed: it would stripe.
        let drained = saturation < canvas.shading.dim_below.0
            && mark.dot.kind <= Kind::Ground
            && mark.dot.kind != Kind::Sign;
        return new_cell(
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
    new_cell(glyph, fg, bg, Modifier::empty())
}
