//! The sky and the far city, or the air and the depths underground. The sheet here stays with the screen.

use glam::{IVec2, Vec2};

use super::super::atlas::{FarLayer, LAMP_TURNS};
use super::super::layout::PIXEL;
use super::super::theme::Theme;
use super::sheet::{Quad, Sheet, Surface};
use crate::base::geometry::{Bounds, grid, sway};
use crate::base::scatter::scatter;
use crate::base::units::{TICK, TILE};
use crate::scene::View;

/// How many pixels of art share a colour of the sky.
const BAND: f32 = 3.0;

pub fn paint(sheet: &mut Sheet, view: &View, theme: &Theme) {
    let horizon = view.horizon(view.corner.y, View::SKY_PARALLAX) / PIXEL;
    sky(sheet, view, horizon);
    if view.stage.air.is_none() {
        stars(sheet, view, horizon, theme);
        orb(sheet, view, horizon);
    }
    let skyline = view.stage.skyline.as_ref().and_then(|id| sheet.atlas.skyline(id));
    skyline.into_iter().flatten().for_each(|layer| distance(sheet, view, layer));
}

fn sky(sheet: &mut Sheet, view: &View, horizon: f32) {
    // The glow sits above the horizon, since the far city hides the horizon itself.
    let glow = (horizon * 0.7).max(1.0);
    for band in 0..(sheet.bounds.max.y / BAND).ceil() as i32 {
        let top = band as f32 * BAND;
        sheet.fill(
            Bounds::sized(Vec2::Y * top, Vec2::new(sheet.bounds.max.x, BAND)),
            view.air_at(view.corner.y, top * PIXEL).unwrap_or_else(|| view.sky.colour(top / glow)),
            1.0,
        );
    }
}

fn stars(sheet: &mut Sheet, view: &View, horizon: f32, theme: &Theme) {
    const SKY_FOR_EACH: f32 = 300.0;
    let sky = Vec2::new(sheet.bounds.max.x, horizon * 0.7);
    for star in 0..(sky.element_product() / SKY_FOR_EACH * view.sky.stars.0) as i32 {
        let own = |trait_number| scatter(1, star, trait_number);
        let at = (Vec2::new(own(0), own(1)) * sky).floor();
        let ticks = if view.has_noise { view.ticks % 200 } else { 0 };
        let twinkle = 0.75 + 0.25 * sway(ticks as f32 / 200.0 + own(2));
        let brightness =
            view.sky.stars.0 * (1.0 - own(1)) * twinkle * (0.2 + 0.8 * own(3) * own(3));
        let point = Bounds::sized(at, Vec2::ONE);
        sheet.fill(point, theme.colours.star, brightness);
        for arms in [Vec2::X, Vec2::Y].into_iter().filter(|_| own(3) > 0.93) {
            sheet.fill(point.grown(arms), theme.colours.star, brightness * 0.2);
        }
    }
}

fn orb(sheet: &mut Sheet, view: &View, horizon: f32) {
    let (id, place) = &view.orb;
    let Some(still) = sheet.atlas.still(id, view.ticks) else { return };
    let feet = *place * Vec2::new(sheet.bounds.max.x, horizon);
    let centre = feet - Vec2::Y * still.paint.size.y as f32 / 2.0;
    sheet.add(sheet.halo(centre, 72.0, view.sky.horizon.mix(view.sky.light, 0.6)).faded(0.5));
    sheet.add_lit(sheet.standing(still.paint, feet).on(Surface::FAR), still, 1);
}

fn distance(sheet: &mut Sheet, view: &View, layer: &FarLayer) {
    let still = layer.picture.at(view.ticks);
    let size = still.paint.size.max(IVec2::ONE);
    let drifted =
        view.ticks as f64 * f64::from(layer.drift * TILE * TICK) % f64::from(size.x as f32 * PIXEL);
    let left =
        ((drifted as f32 - view.corner.x * layer.parallax) / PIXEL).rem_euclid(size.x as f32);
    let bottom = (view.horizon(view.corner.y, layer.parallax) - layer.lift * TILE) / PIXEL;
    let (light, lamps) = view.far_light();
    let lamps_lit = (lamps * LAMP_TURNS as f32).round() as usize;
    let copies = (sheet.bounds.max / size.as_vec2()).ceil().as_ivec2();
    let (top, rows) = match layer.stacks {
        true => (bottom.rem_euclid(size.y as f32), -1..copies.y),
        false => (bottom, -1..0),
    };
    for copy in grid(IVec2::new(-1, rows.start), copies.with_y(rows.end)) {
        let corner = Vec2::new(left, top) + (copy * size).as_vec2();
        let picture = sheet.quad(still.paint, corner).tinted(light).on(Surface::FAR);
        let last_row = still.paint.part(IVec2::Y * (size.y - 1), still.paint.size.with_y(1));
        let below = picture.at + Vec2::Y * picture.size.y;
        let foot = Quad {
            region: last_row,
            at: below,
            size: picture.size.with_y(sheet.bounds.max.y * sheet.scale - below.y),
            ..picture
        };
        let stands = layer.drift == 0.0 && !layer.stacks;
        for quad in [picture, foot].into_iter().take(if stands { 2 } else { 1 }) {
            sheet.add(quad);
            haze(sheet, view, layer, Quad { surface: None, ..quad });
        }
        for lamps in still.glow.iter().chain(still.lamps.iter().take(lamps_lit)) {
            let glowing = Surface { glows: true, ..Surface::FAR };
            sheet.add(sheet.quad(*lamps, corner).faded(1.0 - layer.haze).on(glowing));
        }
    }
}

/// Fades a piece of a layer with distance.
fn haze(sheet: &mut Sheet, view: &View, layer: &FarLayer, quad: Quad) {
    if view.stage.air.is_none() {
        // What floats fades into the sky behind it; what stands fades into the haze.
        let (sky, floats) = (&view.sky, layer.drift != 0.0);
        let behind = if floats { sky.middle.mix(sky.haze, 0.4) } else { sky.haze };
        return sheet.add(quad.flat(behind).faded(layer.haze));
    }
    // A room's own air changes with height, so it is laid on in bands. A foot is one row, stretched.
    let (scale, size) = (sheet.scale, quad.region.size);
    let rows = (quad.size.y / scale).ceil().min(sheet.bounds.max.y - quad.at.y / scale) as i32;
    let first = (-quad.at.y / scale).max(0.0) as i32;
    for row in (first..=rows).step_by(BAND as usize) {
        let at = quad.at + Vec2::Y * row as f32 * scale;
        let height = (BAND * scale).min(quad.at.y + quad.size.y - at.y);
        let within = row.min(size.y - 1);
        let texels = size.with_y((BAND as i32).min(size.y - within));
        let region = quad.region.part(IVec2::Y * within, texels);
        let air = view.air_at(view.corner.y, at.y / scale * PIXEL).unwrap_or(view.sky.haze);
        let band = Quad { region, at, size: quad.size.with_y(height), ..quad };
        sheet.add(band.flat(air).faded(layer.haze));
    }
}
