//! Everything that moves.

use std::collections::BTreeSet;

use glam::{IVec2, ivec2};

use super::super::size::DOT;
use super::super::theme::Theme;
use super::canvas::{Canvas, Dot, Kind, Stamp, cell_of};
use crate::base::colour::Rgb;
use crate::content::art::ArtSet;
use crate::scene::{Layer, Particle, Sprite};

pub fn paint(canvas: &mut Canvas, art: &ArtSet, theme: &Theme) {
    let view = canvas.view;
    for sprite in &view.sprites {
        let Some(picture) = art.sprites.get(&sprite.art) else { continue };
        let stamp = Stamp::standing(picture, sprite.at, sprite.facing, sprite.age);
        match sprite.layer {
            Layer::PasserBy if canvas.detail.is_plain => {}
            Layer::PasserBy => blend(canvas, stamp, Kind::PasserBy, sprite),
            Layer::Fixture => blend(canvas, stamp, Kind::Fixture, sprite),
            Layer::Thing if sprite.opacity < 1.0 => blend(canvas, stamp, Kind::Ghost, sprite),
            Layer::Thing => outlined(canvas, stamp, Kind::Fixture, sprite),
            Layer::Person => outlined(canvas, stamp, Kind::Person, sprite),
            Layer::Enemy => outlined(canvas, stamp, Kind::Enemy, sprite),
            Layer::Attack => blend(canvas, stamp, Kind::Shining, sprite),
            Layer::Ghost => ghost(canvas, stamp, sprite),
            Layer::Player => player(canvas, stamp, sprite),
            Layer::Beacon | Layer::Fairy => canvas.stamp(stamp, Kind::Shining, true),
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

fn blend(canvas: &mut Canvas, stamp: Stamp, kind: Kind, sprite: &Sprite) {
    // What is washed says something by its colour, and an enemy must not sink into the grey.
    let keeps_colour =
        if sprite.wash.is_some() { 1.0 } else { 0.6 * f32::from(kind == Kind::Enemy) };
    for (at, ink) in stamp.dots() {
        if let Some(behind) = canvas.dot(at).filter(|dot| is_in_front(kind, dot.kind)) {
            let colour = ink.under(canvas.light(cell_of(at), kind), true).clamped();
            let colour = sprite.wash.map_or(colour, |(wash, share)| colour.mix(wash, share));
            canvas.put(
                at,
                Dot { colour: behind.colour.mix(colour, sprite.opacity), kind, keeps_colour },
            );
        }
    }
    stamp.glyphs().for_each(|(cell, glyph, ink)| canvas.write(cell, glyph, ink, kind, true));
}

/// Nothing covers the player but the fairy.
fn is_in_front(kind: Kind, of: Kind) -> bool {
    kind == Kind::Player || (of <= kind && of != Kind::Player)
}

fn outlined(canvas: &mut Canvas, stamp: Stamp, kind: Kind, sprite: &Sprite) {
    let beside = stamp.dots().flat_map(|(at, _)| [at + IVec2::X, at - IVec2::X, at - IVec2::Y]);
    for at in beside.map(|at| at.to_array()).collect::<BTreeSet<_>>().into_iter().map(IVec2::from) {
        if let Some(dot) =
            canvas.dot(at).filter(|dot| dot.kind < Kind::Ladder && dot.kind != Kind::Sign)
        {
            let dark = dot.colour.no_brighter_than(canvas.shading.behind_things.0);
            canvas.put(
                at,
                Dot {
                    colour: sprite.outline.map_or(dark, |outline| dark.mix(outline, 0.3)),
                    ..dot
                },
            );
        }
    }
    blend(canvas, stamp, kind, sprite);
}

fn ghost(canvas: &mut Canvas, stamp: Stamp, sprite: &Sprite) {
    /// A fainter ghost only tints what is there, and is no shape of its own in line art.
    const FAINT: f32 = 0.08;
    let glow = sprite.tint.unwrap_or(Rgb::WHITE) * sprite.opacity;
    for (at, _) in stamp.dots() {
        if let Some(behind) = canvas.dot(at).filter(|dot| dot.kind <= Kind::Ghost) {
            let most = canvas.shading.brightest_ghost.0.max(behind.colour.luma());
            let colour = (behind.colour + glow).clamped().no_brighter_than(most);
            let (kind, keeps_colour) = match sprite.opacity < FAINT {
                true => (behind.kind, behind.keeps_colour),
                false => (Kind::Ghost, sprite.keeps_colour),
            };
            canvas.put(at, Dot { colour, kind, keeps_colour });
        }
    }
}

fn player(canvas: &mut Canvas, stamp: Stamp, sprite: &Sprite) {
    let most = canvas.shading.behind_player.0;
    for (at, _) in stamp.dots() {
        for way in [IVec2::X, -IVec2::X, IVec2::Y, -IVec2::Y] {
            canvas.push_back(at + way, Kind::Ladder, most);
        }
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
