//! The picture with no shaders of its own: no lamps and no bloom, but the drain and the vignette
//! still read.

use ggez::graphics::{BlendMode, Canvas};
use glam::{IVec2, Vec2};

use super::atlas::Band;
use super::paint::{Painting, Quad};
use super::screen::Brush;
use crate::base::colour::Rgb;
use crate::base::geometry::grid;
use crate::scene::View;
use crate::scene::guard::Guard;

pub fn draw(brush: &mut Brush, painting: &Painting, view: &View, canvas: &mut Canvas) {
    let guard = |quad: &Quad| quad.surface.map_or(Guard::None, |surface| surface.guard);
    let middle = |quad: &Quad| {
        painting.corner + (quad.at + quad.size / 2.0) * painting.layout.of_world().px_per_pixel()
    };

    let mut quads = Vec::new();
    let add = |quad: Quad, quads: &mut Vec<Quad>| {
        let takes_light = quad.surface.is_some_and(|surface| surface.near && !surface.glows);
        let (light, saturation) = match guard(&quad) {
            Guard::Shining => (Rgb::WHITE, 1.0),
            Guard::None if takes_light => (view.ambient(), view.grade.saturation),
            Guard::Footing | Guard::Thing => (
                Rgb::WHITE * (1.0 - view.grade.guarded_shade_at(middle(&quad))),
                view.grade.saturation,
            ),
            Guard::Vivid => (
                Rgb::WHITE * (1.0 - view.grade.guarded_shade_at(middle(&quad))),
                view.grade.saturation.max(Guard::VIVID_COLOUR),
            ),
            Guard::Player => (Rgb::WHITE, view.grade.saturation.max(Guard::VIVID_COLOUR)),
            Guard::None => (Rgb::WHITE, view.grade.saturation),
        };
        let tone = view.grade.tone;
        let light = if guard(&quad) == Guard::None { light * tone.scenery } else { light };
        let tint = quad.tint * tone.finish(light);
        quads.push(Quad { tint: tint.saturated(saturation), ..quad });
        if quad.band == Band::Colour && saturation < 1.0 {
            let opacity = quad.opacity * (1.0 - saturation);
            quads.push(Quad {
                band: Band::Grey,
                tint: tint.saturated(saturation),
                opacity,
                ..quad
            });
        }
    };
    let is_unknown =
        |quad: &Quad| view.fog.as_ref().is_some_and(|fog| fog.mist_at(middle(quad)).known < 0.5);
    let is_behind = |quad: &&Quad| {
        guard(quad) == Guard::None
            || (matches!(guard(quad), Guard::Footing | Guard::Vivid) && is_unknown(quad))
    };
    let (behind, before): (Vec<Quad>, Vec<Quad>) = painting.world.iter().partition(is_behind);
    behind
        .into_iter()
        .chain(painting.ghosts.iter().copied())
        .for_each(|quad| add(quad, &mut quads));

    let block = Vec2::splat(4.0 * painting.layout.of_world().art_scale);
    let blocks = (painting.layout.of_world().size.as_vec2() / block).ceil().as_ivec2();
    for at in grid(IVec2::ZERO, blocks).map(|at| at.as_vec2()) {
        let shade = Quad::new(painting.solid, at * block, block).tinted(Rgb::BLACK);
        let fogged =
            view.fog.as_ref().map_or(1.0, |fog| fog.apply(Rgb::WHITE, middle(&shade)).luma());
        // Blocks cannot tell sky from street, so outdoors only what is unknown is covered.
        let fogged = if view.stage.terrain.roofed || fogged < 0.25 { fogged } else { 1.0 };
        let light = Rgb::WHITE * fogged * (1.0 - view.grade.shade_at(middle(&shade)));
        quads.push(shade.faded(1.0 - view.grade.tone.finish(light).luma()));
    }
    before.into_iter().for_each(|quad| add(quad, &mut quads));
    let whole = Quad::new(painting.solid, Vec2::ZERO, painting.layout.of_world().size.as_vec2());
    quads.extend([whole.faded(view.flash * view.flash), whole.tinted(Rgb::BLACK).faded(view.fade)]);
    brush.draw(canvas, BlendMode::ALPHA, quads);
}
