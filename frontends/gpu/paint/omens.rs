//! The shadows, cracks and streaks of attacks that are coming. They go behind whoever fights in
//! them, and no pass darkens them.

use glam::{Vec2, vec2};

use super::super::layout::PIXEL;
use super::battle::{SHINING, in_pixels};
use super::sheet::Sheet;
use crate::base::colour::Rgb;
use crate::base::geometry::Bounds;
use crate::scene::omen::{Haze, Mark, Omen, Shape};

pub fn paint(world: &mut Sheet, shine: &mut Sheet, omen: &Omen) {
    let hot = omen.colour.mix(Rgb::WHITE, 0.35 + 0.4 * omen.progress);
    haze(world, shine, omen);
    if let Some(edge) = omen.footing().map(in_pixels) {
        if matches!(omen.shape, Shape::Shadow(_)) {
            shadow(world, edge, omen.progress);
        }
        let lip = Bounds::sized(edge.min, edge.size().with_y(2.0));
        world.add(world.block(lip, omen.colour.mix(Rgb::WHITE, 0.2)).on(SHINING));
    }
    let mut dots = Vec::new();
    for mark in omen.marks() {
        match mark {
            Mark::Speck(at) => {
                let side = (2.0 + 2.0 * omen.progress).round();
                dots.push(Bounds::around((at / PIXEL).round(), Vec2::splat(side)));
                shine.add(shine.halo(at / PIXEL, 7.0, omen.colour).faded(0.4));
            }
            Mark::Line(from, to) => dots.extend(line(from / PIXEL, to / PIXEL, 1.0)),
            Mark::Arrow { at, way } => {
                let tip = (at / PIXEL).round() + way * 2.0;
                for side in [way.perp(), -way.perp()] {
                    dots.extend(line(tip, tip + (side - way) * 3.5, 2.0));
                }
            }
        }
    }
    // Its own colour is as bright as a sunset, so every mark has a dark rim and a pale heart.
    let rim = omen.colour * 0.25;
    dots.iter().for_each(|dot| world.add(world.block(dot.grown(Vec2::ONE), rim).on(SHINING)));
    dots.iter().for_each(|dot| world.add(world.block(*dot, hot).on(SHINING)));
}

fn line(from: Vec2, to: Vec2, thickness: f32) -> impl Iterator<Item = Bounds> {
    let steps = (to - from).abs().max_element().ceil().max(1.0);
    (0..=steps as u32).map(move |step| {
        Bounds::sized(from.lerp(to, step as f32 / steps).floor(), Vec2::splat(thickness))
    })
}

/// A run of pixels at a time.
fn haze(world: &mut Sheet, shine: &mut Sheet, omen: &Omen) {
    let area = in_pixels(omen.bounds());
    let [min, max] =
        [area.min.max(world.bounds.min), area.max.min(world.bounds.max)].map(|at| at.as_ivec2());
    for y in min.y..max.y {
        let hazes = (min.x..max.x).map(|x| omen.haze_at((vec2(x as f32, y as f32) + 0.5) * PIXEL));
        let (hazes, mut x): (Vec<_>, _) = (hazes.collect(), min.x as f32);
        for run in hazes.chunk_by(|a, b| a == b) {
            let span = Bounds::sized(vec2(x, y as f32), vec2(run.len() as f32, 1.0));
            if let Some(haze) = run[0] {
                let (dark, glow) = match haze {
                    Haze::Faint => (0.2, 0.1),
                    Haze::Rim => (0.35, 0.22),
                    Haze::Heart => (0.45, 0.5),
                };
                world.fill(span, Rgb::BLACK, dark);
                shine.fill(span, omen.colour, glow);
            }
            x = span.max.x;
        }
    }
}

/// It darkens and spreads as the body comes nearer.
fn shadow(world: &mut Sheet, edge: Bounds, progress: f32) {
    for (rise, share) in [(1.0, 1.0), (2.0, 0.92), (3.0, 0.75), (4.0, 0.45)] {
        let size = vec2((edge.size().x * share * (0.4 + 0.6 * progress)).round(), 1.0);
        let row = Bounds::standing(edge.feet() - Vec2::Y * (rise - 1.0), size);
        world.add(world.block(row, Rgb::BLACK).on(SHINING));
    }
}
