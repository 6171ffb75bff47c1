//! Everything that moves.

use glam::{IVec2, Vec2};

use super::super::atlas::{Band, Region};
use super::super::layout::PIXEL;
use super::super::theme::Theme;
use super::sheet::{Quad, Sheet, Surface};
use crate::base::colour::Rgb;
use crate::base::geometry::{Bounds, Facing, grid, sway};
use crate::base::scatter::scatter;
use crate::base::units::TILE;
use crate::scene::guard::Guard;
use crate::scene::placed::{LETTER, board_of};
use crate::scene::shaft::Shaft;
use crate::scene::{Layer, Particle, Sprite, Thread, ThreadKind, View};

/// The fairy hovers at the height of signs, and joins the background while she is at one.
fn is_background(sprite: &Sprite, view: &View) -> bool {
    let is_at = |sign| board_of(sign).grown(LETTER).contains(sprite.at);
    sprite.guard() == Guard::None || (sprite.layer == Layer::Fairy && view.signs().any(is_at))
}

/// What passes behind signs.
pub fn background(world: &mut Sheet, ghosts: &mut Sheet, view: &View, theme: &Theme) {
    if view.has_noise {
        motes(world, view, theme);
    }
    view.threads.iter().for_each(|each| thread(world, ghosts, each, view));
    view.shafts.iter().for_each(|each| shaft(world, each, view));
    for each in view.sprites.iter().filter(|each| is_background(each, view)) {
        sprite(world, ghosts, each, view);
    }
    for each in view.sprites.iter().filter(|each| each.is_set_off()) {
        hush_behind(world, each, view, theme);
    }
}

/// A soft shadow on the scenery, so that its detail does not compete with a body.
fn hush_behind(world: &mut Sheet, sprite: &Sprite, view: &View, theme: &Theme) {
    const MARGIN: f32 = 13.0;
    let Some(still) = world.atlas.still(&sprite.art, sprite.age) else { return };
    let body = placed(world, sprite, still.paint, view);
    let margin = MARGIN * world.scale;
    let shadow = Quad::new(world.atlas.halo, body.at - margin, body.size + 2.0 * margin);
    world.add(shadow.flat(Rgb::BLACK).faded(theme.shading.behind_people.0));
}

pub fn paint(world: &mut Sheet, ghosts: &mut Sheet, shine: &mut Sheet, view: &View, theme: &Theme) {
    let (setting, fighters) =
        view.sprites.split_at(view.sprites.partition_point(|it| it.layer < Layer::Enemy));
    for each in setting.iter().filter(|each| !is_background(each, view)) {
        sprite(world, ghosts, each, view);
    }
    // No door, deck or bystander may hide a warning.
    super::battle::on_the_ground(world, shine, view);
    for each in fighters.iter().filter(|each| !is_background(each, view)) {
        sprite(world, ghosts, each, view);
    }
    for particle in &view.particles {
        self::particle(world, shine, particle);
    }
    let glint = shine.atlas.still(&theme.icons.glint, view.ticks).map(|still| still.paint);
    for (each, region) in view.glints.iter().flat_map(|each| Some((each, glint?))) {
        // Clear of the HUD's bars.
        let inside = shine.bounds.grown(-Vec2::new(6.0, 18.0));
        let at = (each.at / PIXEL).max(inside.min).min(inside.max);
        shine.add(shine.halo(at, 14.0, each.colour).faded(0.4 + 0.6 * each.strength));
        shine.add(
            shine
                .quad(region, at - region.size.as_vec2() / 2.0)
                .tinted(each.colour.mix(Rgb::WHITE, 0.4)),
        );
    }
}

fn sprite(world: &mut Sheet, ghosts: &mut Sheet, sprite: &Sprite, view: &View) {
    let Some(still) = world.atlas.still(&sprite.art, sprite.age) else {
        return;
    };
    let quad = placed(world, sprite, still.paint, view).faded(sprite.opacity);
    if sprite.layer == Layer::Ghost {
        world.add(quad);
        ghosts.add(Quad { band: Band::Spectre, tint: sprite.tint.unwrap_or(Rgb::WHITE), ..quad });
        return;
    }
    // Whoever is fading out takes the light of what is behind them.
    let surface = (sprite.opacity > 0.5).then_some(Surface::guarded(sprite.guard()));
    for way in [Vec2::X, -Vec2::X, -Vec2::Y].into_iter().filter(|_| sprite.is_set_off()) {
        let contour = quad.flat(Rgb::BLACK).faded(0.75);
        world.add(Quad { at: quad.at + way * world.scale, ..contour });
    }
    for (way, outline) in
        [Vec2::X, -Vec2::X, -Vec2::Y].into_iter().filter_map(|way| Some((way, sprite.outline?)))
    {
        let edge = (way * world.scale / 2.0).round();
        world.add(Quad {
            at: quad.at + edge,
            ..quad.flat(outline.clamped()).on(Surface::guarded(Guard::Shining))
        });
    }
    world.add_lit(Quad { surface, ..quad }, still, 1);
    if let Some((wash, share)) = sprite.wash {
        // It says something by its colour, so the drain must leave it.
        let surface = surface.map(|_| Surface::guarded(Guard::Shining));
        world.add(Quad { surface, ..quad.flat(wash).faded(share) });
    }
}

fn placed(sheet: &Sheet, sprite: &Sprite, region: Region, view: &View) -> Quad {
    let mut feet = sprite.at / PIXEL;
    // Rounded apart from the camera, what moves with it would shiver by a pixel.
    if matches!(sprite.layer, Layer::Player | Layer::Fairy) {
        feet.x += sheet.bounds.min.x - view.corner.x / PIXEL;
    }
    Quad { mirrored: sprite.facing == Facing::Left, ..sheet.standing(region, feet) }
}

/// A quad for each level stretch of one shade.
fn shaft(world: &mut Sheet, shaft: &Shaft, view: &View) {
    let squares: Vec<_> = shaft.squares(PIXEL, view.bounds()).collect();
    let is_next = |a: &(IVec2, Rgb, f32), b: &(IVec2, Rgb, f32)| (a.0 + IVec2::X, a.1, a.2) == *b;
    for stretch in squares.chunk_by(is_next) {
        let (first, colour, share) = stretch[0];
        let bounds = Bounds::sized(first.as_vec2(), Vec2::new(stretch.len() as f32, 1.0));
        world.add(world.block(bounds, colour).on(Surface::guarded(Guard::Shining)).faded(share));
    }
}

fn thread(world: &mut Sheet, ghosts: &mut Sheet, thread: &Thread, view: &View) {
    const DASH: i32 = 3;
    const FAINT_TRAIL: f32 = 0.3;
    for square in thread.squares(PIXEL, view.bounds()) {
        let (pixel, colour) = (Bounds::sized(square.as_vec2(), Vec2::ONE), thread.colour);
        let guarded = |guard| world.block(pixel, colour).on(Surface::guarded(guard));
        match thread.kind {
            // Bright enough to have a colour of its own, where the ghosts' pass has only one.
            ThreadKind::Trail(opacity) if opacity > FAINT_TRAIL => {
                world.add(guarded(Guard::Shining).faded(2.0 * opacity))
            }
            ThreadKind::Trail(opacity) => {
                ghosts.add(ghosts.block(pixel, colour).faded(2.0 * opacity))
            }
            ThreadKind::Rope => world.add(guarded(Guard::None)),
            ThreadKind::Wire if (square.x + square.y).div_euclid(DASH) % 2 == 0 => {
                world.add(guarded(Guard::Thing))
            }
            ThreadKind::Wire => {}
            ThreadKind::LiveWire => world.add(guarded(Guard::Shining)),
        }
    }
}

fn particle(world: &mut Sheet, shine: &mut Sheet, particle: &Particle) {
    let (at, side) = (particle.at / PIXEL, (particle.life * 1.6).ceil());
    let speck = Bounds::sized(at - side / 2.0, Vec2::splat(side));
    if particle.glows {
        shine.add(shine.halo(at, 7.0, particle.colour).faded(particle.life * 0.6));
        shine.fill(
            Bounds::sized(at - 0.5, Vec2::ONE),
            particle.colour.mix(Rgb::WHITE, 0.5),
            particle.life,
        );
    } else {
        world.fill(speck, particle.colour, particle.life.min(0.7));
    }
}

/// Dust that drifts in the air, each speck on its own round within a patch of the room.
fn motes(sheet: &mut Sheet, view: &View, theme: &Theme) {
    const PATCH: f32 = 3.0 * TILE / PIXEL;
    const ROUND: u64 = 1500;
    let turned = (view.ticks % ROUND) as f32 / ROUND as f32;
    let first = (sheet.bounds.min / PATCH).floor().as_ivec2() - 1;
    let last = (sheet.bounds.max / PATCH).ceil().as_ivec2();
    for patch in grid(first, last + 1) {
        let own = |trait_number| scatter(trait_number, patch.x, patch.y);
        if own(6) < theme.shading.motes.0 {
            let wander = Vec2::new(sway(turned + own(7)), 0.4 * sway(2.0 * turned + own(8)));
            let at = (patch.as_vec2() + Vec2::new(own(9), own(10)) + wander * 0.6) * PATCH;
            sheet.fill(
                Bounds::sized(at, Vec2::ONE),
                Rgb::WHITE,
                0.2 + 0.2 * sway(5.0 * turned + own(11)),
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::uvec2;

    use super::super::super::layout::Layout;
    use super::super::Painter;
    use super::*;
    use crate::base::source::Source;
    use crate::content::Content;
    use crate::content::files::ContentFiles;
    use crate::frontends::measure::usual_session;
    use crate::scene::omen::{Omen, Shape};

    #[test]
    fn only_those_who_fight_stand_in_front_of_a_warning() {
        let content = Content::shipped();
        let mut painter = Painter::new(&ContentFiles::open(None).unwrap(), content).unwrap();
        let scenario = Source::new("test.toml", "room = 'market'");
        let mut scene = usual_session(&scenario, content).unwrap().scene(0.0);
        scene.view.sprites.retain(|sprite| sprite.layer == Layer::Player);
        let at = scene.view.sprites[0].at - Vec2::Y * 20.0;
        let colour = content.tuning.cues().warning;
        scene.view.omens = vec![Omen { shape: Shape::Speck(at), progress: 1.0, colour }];
        for (layer, shows) in [
            (Layer::Scenery, true),
            (Layer::Footing, true),
            (Layer::Fixture, true),
            (Layer::Person, true),
            (Layer::Enemy, false),
            (Layer::Player, false),
        ] {
            scene.view.sprites[0].layer = layer;
            let layout = Layout { is_coarse: true, ..Layout::of(uvec2(640, 352)) };
            let painting = painter.paint(&scene, layout);
            let spot = (at - painting.corner) / PIXEL;
            let covers = |quad: &&Quad| Bounds::sized(quad.at, quad.size).contains(spot);
            let top = painting.world.iter().rfind(covers).unwrap();
            assert_eq!(top.size.max_element() <= 4.0, shows, "{layer:?}");
        }
    }
}
