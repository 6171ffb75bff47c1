//! Telegraphs, the Habit's perches, and what is shown over an enemy's head.

use glam::{Vec2, vec2};

use super::super::layout::PIXEL;
use super::super::theme::Theme;
use super::sheet::{Sheet, Surface};
use crate::base::colour::Rgb;
use crate::base::geometry::Bounds;
use crate::base::scatter::scatter;
use crate::scene::View;
use crate::scene::battle::{Perch, Warning};
use crate::scene::guard::Guard;

const SHINING: Surface = Surface::guarded(Guard::Shining);

fn in_pixels(bounds: Bounds) -> Bounds {
    Bounds { min: (bounds.min / PIXEL).round(), max: (bounds.max / PIXEL).round() }
}

/// These go behind whoever stands in them, and no pass darkens them.
pub fn on_the_ground(world: &mut Sheet, shine: &mut Sheet, view: &View) {
    view.perches.iter().for_each(|each| perch(world, shine, each, view.ticks));
    view.warnings.iter().for_each(|each| warning(world, shine, each));
}

/// Stripes that fill the zone from the ground up as the blow comes nearer.
fn warning(world: &mut Sheet, shine: &mut Sheet, warning: &Warning) {
    const STRIPE: f32 = 4.0;
    let (Some(colour), zone) = (warning.colour, in_pixels(warning.bounds)) else { return };
    let (size, hot) = (zone.size(), colour.mix(Rgb::WHITE, 0.5 * warning.progress));
    if size.max_element() <= 10.0 {
        let side = (2.0 + 2.0 * warning.progress).round();
        let dot = Bounds::around(zone.centre().round(), Vec2::splat(side));
        // Its own colour is as bright as a sunset, so it has a dark rim and a pale heart.
        world.add(world.block(dot.grown(Vec2::ONE), Rgb::BLACK).on(SHINING));
        world.add(world.block(dot, hot.mix(Rgb::WHITE, 0.4)).on(SHINING));
        return shine.add(shine.halo(zone.centre(), 7.0, colour).faded(0.4));
    }
    world.fill(zone, Rgb::BLACK, 0.3);
    shine.fill(zone, colour, 0.1 + 0.1 * warning.progress);
    for rise in
        (1..=(size.y * warning.progress / STRIPE) as u32).map(|stripe| stripe as f32 * STRIPE)
    {
        shine.fill(
            Bounds::sized(vec2(zone.min.x, zone.max.y - rise), size.with_y(1.0)),
            colour,
            0.35,
        );
    }
    let base = Bounds::sized(vec2(zone.min.x, zone.max.y - 2.0), size.with_y(2.0));
    let sides =
        [zone.min.x, zone.max.x - 1.0].map(|x| Bounds::sized(zone.min.with_x(x), size.with_x(1.0)));
    for line in sides.into_iter().chain([base]) {
        world.add(world.block(line, hot).on(SHINING));
    }
}

fn perch(world: &mut Sheet, shine: &mut Sheet, perch: &Perch, ticks: u64) {
    const RISE: u64 = 70;
    let edge = in_pixels(perch.edge);
    let lip = Bounds::sized(edge.min + Vec2::X, vec2(edge.size().x - 2.0, 3.0));
    world.add(world.block(lip, perch.colour).on(SHINING));
    if perch.is_cold {
        return;
    }
    for height in [3.0, 7.0, 13.0] {
        shine.fill(
            Bounds { min: lip.min - Vec2::Y * height, max: lip.max.with_y(lip.min.y) },
            perch.colour,
            0.08,
        );
    }
    for x in (lip.min.x as i32..lip.max.x as i32).step_by(7) {
        let risen =
            ((ticks % RISE) as f32 / RISE as f32 + scatter(12, x, lip.min.y as i32)).fract();
        let ember =
            Bounds::sized(vec2(x as f32, (lip.min.y - risen * 20.0).round()), vec2(1.0, 2.0));
        shine.fill(ember, perch.colour, 1.0 - risen);
    }
}

pub fn over_heads(sheet: &mut Sheet, view: &View, theme: &Theme) {
    const BAR: Vec2 = vec2(16.0, 2.0);
    for foe in view.lesser_foes() {
        let (body, light) = (in_pixels(foe.bounds), 1.0 - view.fade);
        let mut above = body.centre().with_y(body.min.y - 7.0).round();
        if foe.health < 1.0 {
            let bar = Bounds::standing(above, BAR);
            sheet.fill(bar.grown(Vec2::ONE), theme.colours.shadow, light);
            sheet.fill(
                Bounds::sized(bar.min, BAR.with_x((BAR.x * foe.health).ceil())),
                theme.colours.health,
                light,
            );
            above.y -= 4.0;
        }
        let mark = if foe.is_sure { &theme.icons.alert } else { &theme.icons.searching };
        if let Some(still) = sheet.atlas.still(mark, view.ticks).filter(|_| foe.is_alert) {
            sheet.add_lit(sheet.standing(still.paint, above).faded(light), still, 1);
        }
    }
}
