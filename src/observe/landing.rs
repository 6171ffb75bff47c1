//! Where a player in the air is likely to come down.

use glam::Vec2;

use crate::base::geometry::tile_at;
use crate::base::units::TILE;
use crate::content::terrain::Gate;
use crate::content::tuning::Tuning;
use crate::model::character::Support;
use crate::physics::Space;
use crate::sim::player::fighter::Act;
use crate::sim::world::World;

/// In seconds, and less than it takes to fall a tile.
const STEP: f32 = 0.04;
const MOST_STEPS: usize = 60;

/// What would become of the player if they kept on as they are.
#[derive(Clone, Copy)]
pub struct Flight {
    /// The level of the top of their arc.
    pub top: f32,
    /// The footing or the water that they would meet.
    pub landing: Vec2,
    /// The lowest level that they would come to if they stopped or ran on, once they are falling.
    pub deepest: f32,
    /// By wind or steam.
    pub is_lifted: bool,
}

/// Absent while they stand, climb or swim.
pub fn foresee(world: &World, tuning: &Tuning) -> Option<Flight> {
    let (player, run) = (&world.avatar.player, tuning.speed.sprint.px_per_second());
    // A dash is over long before the landing.
    let pace = if player.is_flung { player.velocity.x } else { player.velocity.x.clamp(-run, run) };
    let mut flight = is_airborne(world, tuning).then(|| arc(pace, world, tuning))?;
    let walk = player.facing.sign() * tuning.speed.walk.px_per_second();
    if flight.top >= player.at.y {
        let others = [0.0, walk].map(|pace| arc(pace, world, tuning).landing.y);
        flight.deepest = others.into_iter().fold(flight.deepest, f32::max);
    }
    Some(flight)
}

fn arc(pace: f32, world: &World, tuning: &Tuning) -> Flight {
    let (player, space) = (&world.avatar.player, &world.room.space);
    let (mut body, mut velocity) =
        (player.body(world.avatar.mask(), &tuning.body), player.velocity.with_x(pace));
    let is_lifted = wind_at(body.bounds().centre(), space).y < 0.0;
    let mut top = body.at.y;
    for _ in 0..MOST_STEPS {
        velocity.y =
            (velocity.y + tuning.jump.gravity() * STEP).min(tuning.speed.fall.px_per_second());
        let step = ((velocity + wind_at(body.bounds().centre(), space)) * STEP)
            .clamp(Vec2::splat(1.0 - TILE), Vec2::splat(TILE - 1.0));
        let to = space.slide(body, step);
        // A ceiling ends a rise.
        velocity.y = if to.y > body.at.y + step.y + 0.5 { velocity.y.max(0.0) } else { velocity.y };
        (body.at, top) = (to, top.min(to.y));
        if velocity.y > 0.0 && (space.is_standing(body) || space.water_at(body.at).is_some()) {
            break;
        }
    }
    let under = tile_at(body.at + Vec2::Y);
    let is_wet = space.water_at(body.at).is_some();
    let gives_way = is_wet || space.firm().gate(under.x, under.y) == Some(Gate::Slam);
    let beyond = match world.avatar.fighter.act() {
        Some(Act::Slam) if gives_way => tuning.camera.soars_beyond.px(),
        _ => f32::from(is_wet) * TILE,
    };
    let landing = body.at + Vec2::Y * beyond;
    Flight { top, landing, deepest: landing.y, is_lifted }
}

/// A step of light is no landing, since it will not last.
pub fn is_airborne(world: &World, tuning: &Tuning) -> bool {
    let avatar = &world.avatar;
    matches!(avatar.player.support, Support::Air | Support::Ground)
        && !avatar.is_on_footing(&world.room.space, tuning)
}

fn wind_at(at: Vec2, space: &Space) -> Vec2 {
    space.zones.iter().filter(|zone| zone.bounds.contains(at)).map(|zone| zone.push).sum()
}
