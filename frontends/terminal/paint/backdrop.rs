//! The sky and the far city, or the air and the depths underground.

use glam::{Vec2, ivec2};

use super::super::size::DOT;
use super::super::theme::Theme;
use super::canvas::{Canvas, Dot, Kind, Mark, Stamp, cell_of, in_steps, middle_of};
use crate::base::colour::Rgb;
use crate::base::geometry::{Facing, wrapped};
use crate::base::scatter::scatter;
use crate::base::units::{TICK, TILE};
use crate::content::art::{ArtSet, Distance};
use crate::content::picture::Ink;
use crate::scene::View;
use crate::scene::fog::Mist;

pub fn paint(canvas: &mut Canvas, art: &ArtSet, theme: &Theme) {
    let air = air(canvas);
    if air.is_empty() {
        sky(canvas, theme);
        orb(canvas, art);
    }
    let skyline = canvas.view.stage.skyline.as_ref().and_then(|id| art.skyline(id));
    let is_plain = canvas.detail.is_plain;
    skyline
        .into_iter()
        .flatten()
        .filter(|layer| !is_plain || layer.drift == 0.0)
        .for_each(|layer| distance(canvas, layer, &air));
    lamp_haze(canvas);
    if !air.is_empty() {
        hide_unexplored(canvas);
    }
}

/// Fills the view with the room's own air, if it has one, and gives the colour of each row.
fn air(canvas: &mut Canvas) -> Vec<Rgb> {
    let (view, first) = (canvas.view, canvas.corner.y);
    let px = |rows: i32| rows as f32 * 2.0 * DOT;
    let colour = |row: i32| match canvas.detail.is_plain {
        // One colour costs nothing to scroll.
        true => view.stage.air.as_ref().map(|air| air.middle),
        false => view.air_at(px(first), px(row) + DOT),
    };
    let rows: Vec<Rgb> = (0..canvas.size.y).map_while(colour).collect();
    for (cell, patch) in canvas.patches_mut().take_while(|_| !rows.is_empty()) {
        patch.dots = [Dot::new(rows[(cell.y - first) as usize], Kind::Sky); 2];
    }
    rows
}

/// Underground, open air would give away the shape of what has not been explored.
fn hide_unexplored(canvas: &mut Canvas) {
    let Some(fog) = &canvas.view.fog else { return };
    let steps = canvas.detail.fog_steps.0 as f32;
    for (cell, patch) in canvas.patches_mut() {
        let known = in_steps(fog.mist_at(middle_of(cell)).known, steps);
        let marked = patch.mark.as_mut().map(|mark| &mut mark.dot);
        for dot in patch.dots.iter_mut().chain(marked).take_while(|_| known < 1.0) {
            match known < 0.5 {
                // The fog blots out walls, and draws the map's wireframe over them.
                true => dot.kind = Kind::Wall,
                false => dot.colour = fog.veil(dot.colour, Mist { known, ..Mist::NONE }, 0.0),
            }
        }
    }
}

/// The row of the screen at which a layer with this parallax stands.
fn horizon_row(canvas: &Canvas, parallax: f32) -> i32 {
    (canvas.view.horizon(canvas.corner.y as f32 * 2.0 * DOT, parallax) / (2.0 * DOT)).round() as i32
}

fn sky(canvas: &mut Canvas, theme: &Theme) {
    const STAR_DENSITY: f32 = 0.035;
    // The glow sits above the horizon, since the far city hides the horizon itself.
    let glow_row = (horizon_row(canvas, View::SKY_PARALLAX) as f32 * 0.75).max(1.0);
    let sky = &canvas.view.sky;
    let twinkle = if canvas.view.has_noise { (canvas.view.ticks / 40) as i32 } else { 0 };
    let corner = canvas.corner;
    let depths = (0..canvas.size.y).map(|row| row as f32 / glow_row);
    let rows: Vec<_> =
        depths.map(|depth| (sky.colour(depth), sky.stars.0 * (1.0 - depth))).collect();
    for (cell, patch) in canvas.patches_mut() {
        let on_screen = cell - corner;
        let (colour, stars) = rows[on_screen.y as usize];
        patch.dots = [Dot::new(colour, Kind::Sky); 2];
        if stars > 0.0 && scatter(1, on_screen.x, on_screen.y) / STAR_DENSITY < stars {
            let glyph =
                if scatter(2, on_screen.x + twinkle, on_screen.y) < 0.12 { '+' } else { '·' };
            let dot = Dot::new(colour.mix(theme.colours.star, sky.stars.0), Kind::Sky);
            patch.mark = Some(Mark { glyph, dot });
        }
    }
}

fn orb(canvas: &mut Canvas, art: &ArtSet) {
    let (id, place) = &canvas.view.orb;
    let Some(picture) = art.sprite(id) else { return };
    let sky =
        Vec2::new(canvas.size.x as f32, horizon_row(canvas, View::SKY_PARALLAX) as f32 * 2.0) * DOT;
    let mut stamp = Stamp::standing(picture, *place * sky, Facing::Right, canvas.view.ticks);
    stamp.corner += canvas.corner * ivec2(1, 2);
    canvas.stamp(stamp, Kind::Sky, true);
}

/// `air` is the colour of each row, in a room with its own.
fn distance(canvas: &mut Canvas, layer: &Distance, air: &[Rgb]) {
    let (view, picture) = (canvas.view, &layer.picture);
    let drifted = (view.ticks as f64 * f64::from(layer.drift * TILE * TICK / DOT)) as i64
        % i64::from(picture.width);
    // What moves with the street costs nothing to scroll.
    let parallax = if canvas.detail.is_plain { 1.0 } else { layer.parallax };
    let left =
        canvas.corner.x - (canvas.corner.x as f32 * parallax).floor() as i32 + drifted as i32;
    let horizon = horizon_row(canvas, if layer.stacks { parallax } else { layer.parallax });
    let bottom = (canvas.corner.y + horizon) * 2 - (layer.lift * TILE / DOT) as i32;
    let top = bottom - picture.height;
    let first = if layer.stacks { i32::MIN } else { top };
    let end = if layer.stacks || layer.drift == 0.0 { i32::MAX } else { bottom };
    let (light, lamps) = view.far_light();
    let frame = if canvas.detail.is_plain { 0 } else { picture.frame_at(view.ticks) };
    for at in canvas.dots_within(ivec2(i32::MIN, first), ivec2(i32::MAX, end)) {
        let row = if layer.stacks { at.y - top } else { (at.y - top).min(picture.height - 1) };
        let own = ivec2(wrapped(at.x - left, picture.width), wrapped(row, picture.height));
        let Some(ink) = picture.pixel(frame, own.x, own.y) else { continue };
        let lit = matches!(ink, Ink::Lamp { .. }) && scatter(3, own.x, own.y) < lamps;
        let haze = if ink.glows(lit) { layer.haze * 0.6 } else { layer.haze };
        // What floats fades into the sky behind it; what stands fades into the haze.
        let far = *air.get((cell_of(at).y - canvas.corner.y) as usize).unwrap_or(&view.sky.haze);
        let behind = canvas.dot(at).filter(|_| layer.drift != 0.0).map_or(far, |dot| dot.colour);
        let kind = if layer.drift == 0.0 { Kind::Skyline } else { Kind::Sky };
        canvas.put(at, Dot::new(ink.under(light, lit).mix(behind, haze), kind));
        if (layer.stacks || at.y < bottom)
            && at.y % 2 != 0
            && let Some((glyph, ink)) = picture.glyph(frame, own.x, own.y / 2)
        {
            let lit = scatter(3, own.x, own.y) < lamps;
            canvas.mark(cell_of(at), glyph, ink.under(light, lit).mix(behind, haze), kind);
        }
    }
}

/// Lamps light the air round them as well as the walls.
fn lamp_haze(canvas: &mut Canvas) {
    let share = canvas.shading.lamp_haze.0;
    for (_, patch) in canvas.patches_mut().filter(|(_, patch)| patch.lamplight != Rgb::BLACK) {
        let glow = patch.lamplight * share;
        patch.dots.iter_mut().for_each(|dot| dot.colour = (dot.colour + glow).clamped());
    }
}
