//! Where a player in the air is likely to come down.

use glam::Vec2;

use crate::base::units::TILE;
use crate::content::tuning::Tuning;
use crate::model::character::Support;
use crate::sim::world::World;

/// In seconds, and less than it takes to fall a tile.
const STEP: f32 = 0.04;
const MOST_STEPS: usize = 60;

/// The level of the footing, or the water, that they would meet if they kept on as they are.
pub fn foresee(world: &World, tuning: &Tuning) -> f32 {
    let (player, space) = (&world.avatar.player, &world.room.space);
    if !is_airborne(world, tuning) {
        return player.at.y;
    }
    let (mut body, mut velocity) =
        (player.body(world.avatar.mask(), &tuning.body), player.velocity);
    for _ in 0..MOST_STEPS {
        velocity.y =
            (velocity.y + tuning.jump.gravity() * STEP).min(tuning.speed.fall.px_per_second());
        let step = (velocity * STEP).clamp(Vec2::splat(1.0 - TILE), Vec2::splat(TILE - 1.0));
        body.at = space.slide(body, step);
        if velocity.y > 0.0 && (space.is_standing(body) || space.water_at(body.at).is_some()) {
            break;
        }
    }
    body.at.y
}

/// A step of light is no landing, since it will not last.
pub fn is_airborne(world: &World, tuning: &Tuning) -> bool {
    let avatar = &world.avatar;
    matches!(avatar.player.support, Support::Air | Support::Ground)
        && !avatar.is_on_footing(&world.room.space, tuning)
}
