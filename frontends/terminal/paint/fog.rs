//! The fog, in steps, and what is sensed through it.

use glam::{IVec2, Vec2};

use super::super::detail::Detail;
use super::super::size::DOT;
use super::super::theme::Theme;
use super::canvas::{
    Canvas, Dot, Kind, Mark, Patch, Stamp, cell_of, in_steps, middle_of, nearest_dot,
};
use crate::base::colour::Rgb;
use crate::base::geometry::{Facing, grid};
use crate::content::art::ArtSet;
use crate::scene::View;
use crate::scene::fog::{Fog, FogState, Mist};
use crate::scene::guard::Guard;
use crate::scene::insert::{Figure, Ping};

pub fn paint(canvas: &mut Canvas, art: &ArtSet, theme: &Theme) {
    let view = canvas.view;
    if let Some(fog) = &view.fog {
        let detail = canvas.detail;
        canvas.patches_mut().for_each(|(cell, patch)| veil(patch, cell, fog, view, detail));
    }
    view.pings.iter().for_each(|each| ping(canvas, each));
    view.figures.iter().for_each(|each| figure(canvas, each, art));
    for badge in &view.badges {
        let glyph = theme.icons.relationships[&badge.relationship].chars().next().unwrap_or('*');
        sensed_mark(canvas, cell_of(nearest_dot(badge.at)), glyph, badge.colour);
    }
}

fn veil(patch: &mut Patch, cell: IVec2, fog: &Fog, view: &View, detail: &Detail) {
    let veils = |kind: Kind| (Kind::Wall..Kind::Player).contains(&kind);
    let is_veiled = |dot: &Dot| veils(dot.kind);
    if !patch.kinds().any(veils) {
        return;
    }
    let (at, steps) = (middle_of(cell), detail.fog_steps.0 as f32);
    let Mist { clear, sight, known, breath } = fog.mist_at(at);
    let [clear, sight, known] = [clear, sight, known].map(|share| in_steps(share, steps));
    // The cone sweeps over everything that scrolls past, which a plain picture cannot afford.
    let (clear, breath) =
        if detail.is_plain { (1.0, 0.0) } else { (clear, in_steps(breath, 3.0 * steps)) };
    let mist = Mist { clear, sight, known, breath };
    if mist == Mist::NONE {
        return;
    }
    patch.fog = Some(fog.state_of(mist));
    let marked = patch.mark.as_mut().map(|mark| &mut mark.dot);
    // The two dots of a cell are mostly the same.
    let mut last: Option<(Dot, Rgb)> = None;
    for dot in patch.dots.iter_mut().chain(marked).filter(|dot| is_veiled(dot)) {
        let guard = || match dot.kind.guard() {
            Guard::Footing => view.grade.guard_at(at),
            guard => f32::from(guard == Guard::Vivid),
        };
        let veiled = match last {
            Some((before, veiled)) if before == *dot => veiled,
            _ => fog.veil(dot.colour, mist, guard()),
        };
        (last, dot.colour) = (Some((*dot, veiled)), veiled);
    }
    if matches!(patch.fog, Some(FogState::Mapped | FogState::Unknown)) {
        // Not even a glyph's shape may give away what is there.
        let unknown = Dot::new(fog.look.unknown, Kind::Wall);
        patch.dots.iter_mut().filter(|dot| is_veiled(dot)).for_each(|dot| *dot = unknown);
        let wire = wire(view, cell).filter(|_| fog.is_mapped);
        let wire = wire.map(|glyph| Mark { glyph, dot: Dot::new(fog.look.wire, Kind::Prop) });
        (patch.mark, patch.outline) =
            (patch.mark.filter(|mark| !is_veiled(&mark.dot)).or(wire), None);
    }
}

/// The piece of a slab's wireframe that falls in one of its four cells.
fn wire(view: &View, cell: IVec2) -> Option<char> {
    let [top, right, bottom, left] = view.wires(cell.with_x(cell.x.div_euclid(4)));
    let column = cell.x.rem_euclid(4);
    Some(match ((top, bottom), (left && column == 0, right && column == 3)) {
        ((true, _), (true, _)) => '┌',
        ((true, _), (_, true)) => '┐',
        ((_, true), (true, _)) => '└',
        ((_, true), (_, true)) => '┘',
        ((true, _) | (_, true), _) => '─',
        (_, (true, _) | (_, true)) => '│',
        _ => return None,
    })
}

fn sensed(colour: Rgb) -> Dot {
    Dot { colour, kind: Kind::Figure, keeps_colour: 1.0 }
}

fn sensed_mark(canvas: &mut Canvas, cell: IVec2, glyph: char, colour: Rgb) {
    if let Some(patch) =
        canvas.patch_mut(cell).filter(|patch| patch.dots.iter().all(|dot| dot.kind < Kind::Figure))
    {
        patch.mark = Some(Mark { glyph, dot: sensed(colour) });
    }
}

fn figure(canvas: &mut Canvas, figure: &Figure, art: &ArtSet) {
    let Some(body) = art.sprite(&figure.body) else { return };
    let body = Stamp::standing(body, figure.at, Facing::Right, 0);
    let mut parts = vec![(body, figure.colour * if figure.feature.is_some() { 0.62 } else { 1.0 })];
    if let Some(feature) = figure.feature.as_ref().and_then(|id| art.sprite(id)) {
        let crown = figure.at - Vec2::Y * (body.picture.height - 1) as f32 * DOT;
        parts.push((Stamp::standing(feature, crown, Facing::Right, 0), figure.colour));
    }
    for (stamp, colour) in parts {
        for (at, _) in stamp.dots() {
            if canvas.dot(at).is_some_and(|dot| dot.kind <= Kind::Figure) {
                canvas.put(at, sensed(colour));
            }
        }
    }
}

fn ping(canvas: &mut Canvas, ping: &Ping) {
    const THICKNESS: f32 = 4.5;
    for (radius, strength) in &ping.rings {
        let [first, last] = [-radius, *radius].map(|reach| cell_of(nearest_dot(ping.at + reach)));
        for cell in grid(first - 1, last + 2)
            .filter(|cell| (middle_of(*cell).distance(ping.at) - radius).abs() < THICKNESS)
        {
            let patch = canvas.patch(cell).filter(|patch| patch.dots[0].kind != Kind::Sign);
            let Some(behind) = patch.map(|patch| patch.dots[0].colour) else { continue };
            let offset = middle_of(cell) - ping.at;
            let glyph = match offset.x.abs() > offset.y.abs() * 1.2 {
                true if offset.x < 0.0 => '(',
                true => ')',
                false => '·',
            };
            sensed_mark(
                canvas,
                cell,
                glyph,
                behind.mix(ping.colour, (strength * 4.0).ceil() / 4.0),
            );
        }
    }
}
