//! A cell in 16 colours or none. Scenery is outline, so only what matters is ever solid.

use glam::IVec2;
use ratatui::style::Modifier;

use super::canvas::{Canvas, Dot, Kind, Patch, middle_of};
use super::{Look, half_block};
use crate::base::colour::Rgb;
use crate::base::scatter::scatter;
use crate::scene::fog::FogState;

pub fn cell(canvas: &Canvas, cell: IVec2, patch: &Patch, ascii: bool) -> Look {
    let saturation = canvas.view.grade.saturation_at(middle_of(cell));
    let (glyph, dot) = glyph_of(patch, cell, saturation, ascii);
    let (shade, shading) =
        (canvas.shades(cell, patch).of(dot.kind).max(canvas.view.fade), canvas.shading);
    let scenery = dot.kind < Kind::Ghost;
    let drained = saturation < shading.dim_below.0 && dot.kind != Kind::Sign;
    // Not every terminal dims, so the drain also breaks lines into dots.
    let glyph = match dot.kind {
        _ if glyph == ' ' || !drained || !scenery || patch.fog == Some(FogState::Mapped) => glyph,
        Kind::Ground | Kind::PasserBy => ':',
        _ => '·',
    };
    let glyph = match (patch.fog, glyph) {
        (Some(FogState::Unknown), ' ') => '░',
        // What is only remembered has lost its detail.
        (Some(FogState::Remembered), _) if scenery && glyph != ' ' => {
            if (cell.x + cell.y) % 2 == 0 { '·' } else { ' ' }
        }
        _ => glyph,
    };
    let is_unattended =
        patch.fog.is_some_and(|state| state != FogState::Clear) && dot.kind < Kind::Ladder;
    let glyph = match shade {
        _ if shade >= shading.blank.0 => ' ',
        // Scenery thins out toward the edge of sight.
        _ if scenery
            && dot.kind != Kind::Sign
            && scatter(6, cell.x, cell.y) < (shade / shading.blank.0).powi(2) =>
        {
            ' '
        }
        _ if shade >= shading.masks[2].0 && !dot.kind.is_guarded() && glyph != ' ' => '░',
        _ => glyph,
    };
    let is_stark = canvas.view.grade.tone.is_high_contrast;
    let modifier = match dot.kind {
        Kind::Player | Kind::Shining | Kind::Hazard => Modifier::BOLD,
        Kind::Ground | Kind::Ghost | Kind::PasserBy => Modifier::DIM,
        kind if is_stark && kind.is_guarded() => Modifier::BOLD,
        Kind::Wall | Kind::Prop if is_stark => Modifier::DIM,
        _ if is_unattended || shade >= shading.masks[1].0 || (scenery && drained) => Modifier::DIM,
        _ => Modifier::empty(),
    };
    // With so few colours a paler one cannot be shown, so the drain takes hue away whole.
    let colour = canvas.drained(dot, if drained { 0.0 } else { saturation.max(1.3) });
    let colour = match dot.kind {
        Kind::Player => colour.mix(Rgb::WHITE, 0.7),
        Kind::Lip => colour.no_brighter_than(0.75),
        _ => colour,
    };
    Look::new(glyph, colour, Rgb::BLACK, modifier)
}

fn glyph_of(patch: &Patch, cell: IVec2, saturation: f32, ascii: bool) -> (char, Dot) {
    let [upper, lower] = patch.dots;
    let front = if upper.kind >= lower.kind { upper } else { lower };
    let textured = scatter(5, cell.x, cell.y) < saturation * saturation;
    let glyph = match (front.kind, patch.mark) {
        (Kind::Prop, Some(mark)) if mark.dot.kind == Kind::Prop && patch.outline.is_some() => {
            patch.outline.unwrap_or(' ')
        }
        // The dark letters of a bright plate would be lost on black.
        (Kind::Landmark, Some(mark)) if mark.dot.colour.luma() < front.colour.luma() => mark.glyph,
        (Kind::Ground, Some(_)) if ascii => ascii_for(Kind::Ground),
        (kind, Some(mark)) if mark.dot.kind != Kind::Wall || kind < Kind::Wall => {
            return (mark.glyph, mark.dot);
        }
        (Kind::Sky | Kind::Skyline | Kind::Sign, _) => ' ',
        (Kind::Wall | Kind::Prop, _) if patch.outline.is_some() => patch.outline.unwrap_or(' '),
        (Kind::Wall, _) if textured && (cell.x + 2 * cell.y) % 4 == 0 => '·',
        (Kind::Wall | Kind::Prop, _) => ' ',
        (Kind::Ground, _) if front.colour.luma() < 0.06 => ' ',
        (kind, _) if ascii => ascii_for(kind),
        (Kind::PasserBy, _) => ':',
        (Kind::Ground, _) => '░',
        (Kind::Enemy, _) if upper.kind == lower.kind => '╬',
        (Kind::Ghost | Kind::Figure, _) => '▒',
        (Kind::Fixture | Kind::Landmark | Kind::Person | Kind::Shining, _)
            if upper.kind == lower.kind =>
        {
            '▓'
        }
        (kind, _) => half_block(upper.kind == kind, lower.kind == kind),
    };
    (glyph, front)
}

/// What stands for a solid thing where there are no block glyphs.
pub fn ascii_for(kind: Kind) -> char {
    match kind {
        Kind::Player => '@',
        Kind::Shining => '*',
        Kind::Fixture | Kind::Landmark => '!',
        Kind::Person => '&',
        Kind::Enemy => 'X',
        Kind::Figure => '?',
        Kind::Hazard => '^',
        Kind::Lip => '=',
        Kind::Ladder => 'H',
        Kind::Ghost => 'o',
        Kind::Ground => '#',
        _ => ':',
    }
}
