//! Everything that moves.

use std::collections::BTreeSet;

use glam::{IVec2, Vec2, ivec2};
use ratatui::layout::Rect;

use super::super::size::DOT;
use super::super::theme::Theme;
use super::canvas::{Canvas, Dot, Kind, Mark, Stamp, cell_of, nearest_dot};
use crate::base::colour::Rgb;
use crate::base::geometry::Bounds;
use crate::content::art::ArtSet;
use crate::content::picture::Picture;
use crate::scene::pigment::tamed;
use crate::scene::shaft::Shaft;
use crate::scene::{Layer, Particle, Sprite, Thread, ThreadKind, View};

/// A fainter ghost only tints what is there, and is no shape of its own in line art.
const FAINT: f32 = 0.08;
/// The steps to a body's contour, and to the calm ground beyond that.
const BESIDE: [IVec2; 3] = [IVec2::X, IVec2::NEG_X, IVec2::NEG_Y];
const NEARBY: [IVec2; 4] = [ivec2(2, 0), ivec2(-2, 0), ivec2(1, -1), ivec2(-1, -1)];

pub fn paint(canvas: &mut Canvas, art: &ArtSet, theme: &Theme) {
    let view = canvas.view;
    view.threads.iter().for_each(|each| thread(canvas, each));
    let glare: Vec<IVec2> = view.shafts.iter().flat_map(|each| shaft(canvas, each)).collect();
    for sprite in &view.sprites {
        let Some(picture) = art.sprite(&sprite.art) else { continue };
        let stamp = Stamp::standing(picture, sprite.at, sprite.facing, sprite.age);
        let kind = Kind::of_sprite(sprite);
        match sprite.layer {
            _ if !canvas.shows(stamp) => {}
            Layer::PasserBy if canvas.detail.is_plain => {}
            Layer::Water => surface(canvas, stamp, sprite, picture),
            Layer::Footing => footing(canvas, stamp, sprite, picture),
            Layer::PasserBy | Layer::Scenery | Layer::Fixture | Layer::Attack => {
                blend(canvas, stamp, kind, sprite)
            }
            Layer::Thing if sprite.opacity < 1.0 => blend(canvas, stamp, Kind::Ghost, sprite),
            Layer::Person if !sprite.is_set_off() => blend(canvas, stamp, Kind::Ghost, sprite),
            Layer::Thing | Layer::Person | Layer::Enemy => outlined(canvas, stamp, kind, sprite),
            Layer::Ghost if canvas.detail.is_plain && !stands_out(sprite, view) => {}
            Layer::Ghost => ghost(canvas, stamp, sprite),
            Layer::Player => player(canvas, stamp, sprite),
            Layer::Beacon if sprite.wash.is_some() => outlined(canvas, stamp, kind, sprite),
            Layer::Beacon => canvas.stamp(stamp, kind, true),
            Layer::Fairy => fairy(canvas, stamp, kind),
        }
    }
    // Whatever stands in a beam is in front of it, and the rest of it shines through fog.
    for at in glare {
        if let Some(dot) = canvas.dot(at).filter(|dot| dot.kind == Kind::Dust) {
            canvas.put(at, Dot::new(dot.colour, Kind::Shining));
        }
    }
    view.particles.iter().for_each(|each| particle(canvas, each));
    for glint in &view.glints {
        let cell = cell_of((glint.at / DOT).as_ivec2())
            .clamp(canvas.corner, canvas.corner + canvas.size - 1);
        let glyph = theme.icons.glint.chars().next().unwrap_or('*');
        // It sits in a dark cell, since it may be no brighter than the sky.
        (0..2)
            .for_each(|half| canvas.push_back(ivec2(cell.x, cell.y * 2 + half), Kind::Player, 0.2));
        canvas.mark(cell, glyph, glint.colour.mix(Rgb::WHITE, glint.strength * 0.5), Kind::Shining);
    }
}

/// The cells round whatever a fight turns on.
pub fn areas(canvas: &Canvas, art: &ArtSet) -> Vec<Rect> {
    const WAKE: Vec2 = Vec2::splat(2.0 * DOT);
    let fighters = canvas
        .view
        .sprites
        .iter()
        .filter(|sprite| matches!(sprite.layer, Layer::Enemy | Layer::Player | Layer::Attack));
    let bodies = fighters.filter_map(|sprite| {
        let picture = art.sprite(&sprite.art)?;
        let size = Vec2::new(picture.width as f32, picture.height as f32) * DOT;
        Some(Bounds::sized(sprite.at - size * Vec2::new(0.5, 1.0), size))
    });
    let area = |bounds: Bounds| {
        let [min, max] = [bounds.min - WAKE, bounds.max + WAKE]
            .map(|at| canvas.on_screen(at).max(IVec2::ZERO).as_u16vec2());
        Rect::new(min.x, min.y, max.x.saturating_sub(min.x), max.y.saturating_sub(min.y))
    };
    bodies.chain(canvas.view.warnings.iter().map(|warning| warning.bounds)).map(area).collect()
}

fn blend(canvas: &mut Canvas, stamp: Stamp, kind: Kind, sprite: &Sprite) {
    // Water and wind pass behind the ground and the ladders in them.
    let is_behind = matches!(sprite.layer, Layer::Scenery | Layer::Water);
    for (at, ink) in stamp.dots() {
        if let Some(behind) = canvas.dot(at).filter(|dot| is_in_front(kind, dot.kind)) {
            let mark = canvas.patch(cell_of(at)).and_then(|patch| patch.mark);
            let dot = washed(canvas.shown(cell_of(at), ink, kind, true), kind, sprite);
            canvas.put(at, Dot { colour: behind.colour.mix(dot.colour, sprite.opacity), ..dot });
            if let Some(mark) = mark.filter(|mark| is_behind && mark.dot.kind > kind) {
                canvas.mark(cell_of(at), mark.glyph, mark.dot.colour, mark.dot.kind);
            }
        }
    }
    for (cell, glyph, ink) in stamp.glyphs() {
        let is_clear = |own: Kind| if is_behind { own <= kind } else { spares_signs(kind, own) };
        if canvas.patch(cell).is_some_and(|patch| patch.kinds().all(is_clear)) {
            canvas.write(cell, glyph, ink, kind, true);
        }
    }
}

/// She passes behind a sign's letters and an exit's arrows, since she hovers at their height.
fn fairy(canvas: &mut Canvas, stamp: Stamp, kind: Kind) {
    let is_clear = |canvas: &Canvas, cell| {
        let mark = canvas.patch(cell).and_then(|patch| patch.mark);
        !mark.is_some_and(|mark| matches!(mark.dot.kind, Kind::Sign | Kind::Landmark))
    };
    canvas.stamp_where(stamp, kind, true, is_clear);
}

fn washed(colour: Rgb, kind: Kind, sprite: &Sprite) -> Dot {
    match sprite.wash {
        // What is washed says something by its colour.
        Some((wash, share)) => Dot { colour: colour.mix(wash, share), kind, keeps_colour: 1.0 },
        None => Dot::new(colour, kind),
    }
}

/// Only its first row is a lip, and what is just above that is darkened as it is over terrain.
fn footing(canvas: &mut Canvas, stamp: Stamp, sprite: &Sprite, picture: &Picture) {
    let top = nearest_dot(sprite.at).y - picture.height;
    let is_lip = |at: IVec2| {
        at.y == top && canvas.dot(at - IVec2::Y).is_none_or(|dot| dot.kind != Kind::Ground)
    };
    let lips: Vec<IVec2> = stamp.dots().map(|(at, _)| at).filter(|at| is_lip(*at)).collect();
    blend(canvas, stamp, Kind::Ground, sprite);
    for (at, ink) in stamp.dots().filter(|(at, _)| lips.contains(at)) {
        let dot = washed(canvas.shown(cell_of(at), ink, Kind::Lip, true), Kind::Lip, sprite);
        canvas.put(at, dot);
        canvas.push_back(
            at - IVec2::Y,
            Kind::Ladder,
            dot.colour.luma() - canvas.shading.footing_margin.0,
        );
    }
    // A pattern that tells one ledge from another must show in line art too.
    stamp.glyphs().for_each(|(cell, glyph, ink)| canvas.write(cell, glyph, ink, Kind::Lip, true));
}

/// Ripples, where a solid line would be taken for footing.
fn surface(canvas: &mut Canvas, stamp: Stamp, sprite: &Sprite, picture: &Picture) {
    let top = nearest_dot(sprite.at).y - picture.height;
    blend(canvas, stamp, Kind::Prop, sprite);
    for (at, ink) in stamp.dots().filter(|(at, _)| at.y == top) {
        if canvas
            .patch(cell_of(at))
            .is_some_and(|patch| patch.kinds().all(|kind| kind < Kind::Ground))
        {
            canvas.write(cell_of(at), '~', ink, Kind::of_layer(sprite.layer), true);
        }
    }
}

/// Its glare keeps off footing, the player and warnings, which must all be read through it.
/// Returns the dots that it lights.
fn shaft(canvas: &mut Canvas, shaft: &Shaft) -> Vec<IVec2> {
    let view = canvas.view;
    let players = view.sprites.iter().filter(|sprite| sprite.layer == Layer::Player);
    let bodies = players.map(|own| Bounds::standing(own.at, Vec2::new(5.0, 7.0) * DOT));
    let warnings = view.omens.iter().map(|omen| omen.bounds().grown(Vec2::splat(DOT)));
    let spared: Vec<Bounds> = bodies.chain(warnings).collect();
    let mut lit = Vec::new();
    for (at, colour, share) in shaft.squares(DOT, view.bounds().grown(Vec2::splat(2.0 * DOT))) {
        let is_spared = spared.iter().any(|area| area.contains((at.as_vec2() + 0.5) * DOT));
        let is_on_footing = canvas.dot(at + IVec2::Y).is_some_and(|dot| dot.kind == Kind::Lip);
        if is_on_footing || (is_spared && colour != shaft.edge) {
            continue;
        }
        if let Some(behind) = canvas.dot(at).filter(|behind| behind.kind <= Kind::Dust) {
            canvas.put(at, Dot::new(behind.colour.mix(colour, share), Kind::Dust));
            lit.push(at);
        }
    }
    lit
}

fn thread(canvas: &mut Canvas, thread: &Thread) {
    let is_level = (thread.to - thread.from).abs().max_position() == 0;
    for at in thread.squares(DOT, canvas.view.bounds().grown(Vec2::splat(2.0 * DOT))) {
        let (Some(behind), Some(patch)) = (canvas.dot(at), canvas.patch(cell_of(at))) else {
            continue;
        };
        let is_free = patch.kinds().all(|kind| kind <= Kind::Dust && kind != Kind::Sign);
        let (glyph, kind) = match thread.kind {
            ThreadKind::Trail(opacity) => {
                if behind.kind < Kind::Ground
                    && behind.kind != Kind::Sign
                    && !canvas.detail.is_plain
                {
                    let most = canvas.shading.brightest_trail.0.max(behind.colour.luma());
                    let colour =
                        (behind.colour + thread.colour * opacity).clamped().no_brighter_than(most);
                    canvas.put(at, Dot { colour: tamed(colour, behind.colour), ..behind });
                }
                continue;
            }
            ThreadKind::Rope => (line_glyph(thread.to - thread.from), Kind::Dust),
            ThreadKind::Wire => ('·', Kind::Dust),
            ThreadKind::LiveWire => (line_glyph(thread.to - thread.from), Kind::Shining),
        };
        // A wire runs just under the lip of a floor, in the same cells.
        let cell = cell_of(at)
            + IVec2::Y * i32::from(!is_free && is_level && thread.kind != ThreadKind::Rope);
        if canvas.patch(cell).is_some_and(|patch| {
            patch.dots.iter().all(|dot| dot.kind <= Kind::Dust && dot.kind != Kind::Sign)
        }) {
            canvas.mark(cell, glyph, thread.colour, kind);
        }
    }
}

pub fn line_glyph(way: Vec2) -> char {
    match way.abs() {
        slope if slope.x > 2.5 * slope.y => '─',
        slope if slope.y > 2.5 * slope.x => '│',
        _ if way.x * way.y > 0.0 => '\\',
        _ => '/',
    }
}

/// Nothing covers the player but the fairy.
fn is_in_front(kind: Kind, of: Kind) -> bool {
    kind == Kind::Player || (of <= kind && of != Kind::Player && spares_signs(kind, of))
}

/// What is only background passes behind a sign.
fn spares_signs(kind: Kind, of: Kind) -> bool {
    of != Kind::Sign || !matches!(kind, Kind::PasserBy | Kind::Ghost)
}

/// The dots that are one of these `steps` from a dot of a picture.
fn round(stamp: Stamp, steps: &[IVec2]) -> impl Iterator<Item = IVec2> + use<> {
    let all = stamp.dots().flat_map(|(at, _)| steps.iter().map(move |step| at + step));
    let outside: BTreeSet<_> = all.filter(|at| !stamp.covers(*at)).map(<[i32; 2]>::from).collect();
    outside.into_iter().map(IVec2::from)
}

/// Darkens the scenery at a dot and wipes its texture. A share of an `outline` is mixed in.
fn hush(canvas: &mut Canvas, at: IVec2, most_luma: f32, outline: Option<(Rgb, f32)>) {
    let has_letters = |mark: Mark| mark.dot.kind >= Kind::Ladder || mark.dot.kind == Kind::Sign;
    let is_free = canvas.patch(cell_of(at)).is_some_and(|own| !own.mark.is_some_and(has_letters));
    if let Some(dot) = canvas.dot(at).filter(|dot| is_free && dot.kind < Kind::Ladder) {
        let dark = dot.colour.no_brighter_than(most_luma);
        canvas.put(
            at,
            Dot { colour: outline.map_or(dark, |(own, share)| dark.mix(own, share)), ..dot },
        );
    }
}

fn outlined(canvas: &mut Canvas, stamp: Stamp, kind: Kind, sprite: &Sprite) {
    let shading = canvas.shading;
    // A contour as light as the body in it would blur the two into one shape.
    let (most, share) = match sprite.is_set_off() {
        true => (shading.contour.0, 0.12),
        false => (shading.behind_things.0, 0.3),
    };
    let outline = sprite.outline.map(|outline| (outline, share));
    round(stamp, &BESIDE).for_each(|at| hush(canvas, at, most, outline));
    if sprite.is_set_off() {
        round(stamp, &NEARBY).for_each(|at| hush(canvas, at, shading.behind_people.0, None));
    }
    blend(canvas, stamp, kind, sprite);
}

/// A plain picture has only the nearest two ghosts.
fn stands_out(ghost: &Sprite, view: &View) -> bool {
    let is_clear = |sprite: &&Sprite| sprite.layer == Layer::Ghost && sprite.opacity >= FAINT;
    let away = |sprite: &Sprite| sprite.at.distance_squared(view.focus);
    is_clear(&ghost)
        && view.sprites.iter().filter(is_clear).filter(|other| away(other) < away(ghost)).count()
            < 2
}

fn ghost(canvas: &mut Canvas, stamp: Stamp, sprite: &Sprite) {
    let pale = sprite.tint.unwrap_or(Rgb::WHITE);
    let shows_through = |dot: &Dot| dot.kind <= Kind::Ghost && dot.kind != Kind::Sign;
    // A body of so few dots is lost among a window's panes, so what shows through it is blurred.
    let backing = stamp.dots().filter_map(|(at, _)| canvas.dot(at).filter(shows_through));
    let (sum, count) =
        backing.fold((Rgb::BLACK, 0.0), |(sum, count), dot| (sum + dot.colour, count + 1.0));
    let blur = (sprite.opacity * canvas.shading.ghost_blur.0).min(1.0);
    for (at, ink) in stamp.dots() {
        // It has the player's own colours, and is paler along its back.
        let is_edge = !stamp.covers(at - IVec2::X * sprite.facing.sign() as i32);
        let own = ink.under(Rgb::WHITE, true).clamped().mix(pale, if is_edge { 0.6 } else { 0.1 });
        let glow = own * (sprite.opacity * canvas.shading.ghost_glow.0);
        if let Some(mut behind) = canvas.dot(at).filter(shows_through) {
            behind.colour = behind.colour.mix(sum * (1.0 / count), blur);
            let most = canvas.shading.brightest_ghost.0.max(behind.colour.luma());
            // What is behind gives up its hue and none of its light, or a red cap on a green wall is mud.
            let under =
                behind.colour.mix(own.no_brighter_than(behind.colour.luma()), sprite.opacity);
            let colour = (under + glow).clamped().no_brighter_than(most);
            let (kind, keeps_colour) = match sprite.opacity < FAINT {
                true => (behind.kind, behind.keeps_colour),
                false => (Kind::Ghost, sprite.keeps_colour),
            };
            canvas.put(at, Dot { colour, kind, keeps_colour });
        }
    }
}

fn player(canvas: &mut Canvas, stamp: Stamp, sprite: &Sprite) {
    let shading = canvas.shading;
    for at in round(stamp, &BESIDE) {
        match canvas.dot(at).map(|dot| dot.kind) {
            Some(Kind::Fixture) => canvas.push_back(at, Kind::Landmark, shading.behind_things.0),
            Some(Kind::Ladder | Kind::Lip | Kind::Hazard) | None => {}
            Some(_) => canvas.push_back(at, Kind::Enemy, shading.behind_player.0),
        }
        hush(canvas, at, shading.contour.0, None);
    }
    blend(canvas, stamp, Kind::Player, sprite);
}

fn particle(canvas: &mut Canvas, particle: &Particle) {
    let at = (particle.at / DOT).floor().as_ivec2();
    let Some(patch) = canvas.patch(cell_of(at)).copied() else { return };
    if patch.dots.iter().any(|dot| dot.kind > Kind::Ghost)
        || patch.mark.is_some_and(|mark| mark.dot.kind >= Kind::Sign)
    {
        return;
    }
    let glyph = match (particle.glows, particle.life > 0.6) {
        (true, true) => '*',
        (false, true) => '°',
        (_, false) => '·',
    };
    let kind = if particle.glows { Kind::Shining } else { Kind::Dust };
    canvas.mark(cell_of(at), glyph, particle.colour, kind);
}
