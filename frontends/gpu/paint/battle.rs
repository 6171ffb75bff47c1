//! The Habit's perches, and what is shown over an enemy's head.

use glam::{Vec2, vec2};

use super::super::layout::PIXEL;
use super::super::theme::Theme;
use super::sheet::{Sheet, Surface};
use crate::base::geometry::Bounds;
use crate::base::scatter::scatter;
use crate::scene::View;
use crate::scene::battle::Perch;
use crate::scene::guard::Guard;

pub const SHINING: Surface = Surface::guarded(Guard::Shining);

pub fn in_pixels(bounds: Bounds) -> Bounds {
    Bounds { min: (bounds.min / PIXEL).round(), max: (bounds.max / PIXEL).round() }
}

/// These go behind whoever fights in them, and no pass darkens them.
pub fn on_the_ground(world: &mut Sheet, shine: &mut Sheet, view: &View) {
    view.perches.iter().for_each(|each| perch(world, shine, each, view.ticks));
    view.omens.iter().for_each(|each| super::omens::paint(world, shine, each));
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
