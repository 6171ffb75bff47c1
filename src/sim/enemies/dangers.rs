//! What enemies put into the air and leave on the ground.

use glam::Vec2;

use super::missile::Missile;
use crate::base::geometry::Bounds;
use crate::base::ids::{EnemyKey, SpriteId};
use crate::base::units::Ticks;
use crate::physics::{Body, Meets, Space, carry};
use crate::sim::events::Cause;

#[derive(Clone, Debug)]
pub struct Shot {
    pub missile: Missile,
    pub art: SpriteId,
    pub damage: u32,
    pub cause: Cause,
    pub can_be_parried: bool,
    pub shooter: EnemyKey,
    /// A bolt that has been turned hangs for this long first, so that it has a warning too.
    pub waits: Ticks,
}

#[derive(Clone, Debug, PartialEq)]
pub enum AreaLook {
    /// The enemy's own body shows it.
    None,
    Tiled(SpriteId),
    /// The player's own ghosts, coming down.
    Ghosts,
}

/// A place that hurts.
#[derive(Clone, Debug)]
pub struct HarmfulArea {
    pub bounds: Bounds,
    pub look: AreaLook,
    pub damage: u32,
    pub cause: Option<Cause>,
    pub left: Ticks,
    /// It then goes with footing that moves.
    pub lies_on_footing: bool,
}

impl HarmfulArea {
    /// For something that has a picture of its own, and hurts for as long as it is there.
    pub fn for_a_tick(bounds: Bounds, damage: u32, cause: Option<Cause>) -> Self {
        Self { bounds, look: AreaLook::None, damage, cause, left: 1, lies_on_footing: false }
    }
}

pub struct Hit {
    pub damage: u32,
    pub from: Vec2,
    pub cause: Option<Cause>,
}

#[derive(Clone, Debug, Default)]
pub struct Dangers {
    pub shots: Vec<Shot>,
    pub areas: Vec<HarmfulArea>,
}

impl Dangers {
    /// Moves everything on a tick. Gives what meets `body`.
    pub fn tick(&mut self, body: Option<Bounds>, space: &Space) -> Option<Hit> {
        let meets = |bounds: Bounds| body.is_some_and(|body| body.overlaps(bounds));
        let area = self.areas.iter().find(|area| meets(area.bounds));
        let mut hit = area.map(|area| Hit {
            damage: area.damage,
            from: area.bounds.centre(),
            cause: area.cause.clone(),
        });
        self.areas.retain_mut(|area| {
            if area.lies_on_footing {
                let body = Body {
                    at: area.bounds.feet(),
                    size: area.bounds.size(),
                    mask: Meets::ShadeDoors | Meets::Carriers,
                };
                area.bounds = area.bounds.moved(carry(space, body).at - body.at);
            }
            area.left -= 1;
            area.left > 0
        });
        self.shots.retain_mut(|Shot { missile, damage, cause, waits, .. }| {
            if *waits > 0 {
                *waits -= 1;
                return true;
            }
            missile.be_carried(space);
            let (flies_on, strikes) = (missile.fly(space), meets(missile.bounds()));
            if strikes && hit.is_none() {
                let from = missile.at - missile.velocity;
                hit = Some(Hit { damage: *damage, from, cause: Some(cause.clone()) });
            }
            flies_on && !strikes
        });
        hit
    }

    /// Takes the shots that `swing` meets out of the air.
    pub fn parry(&mut self, swing: Bounds) -> Vec<Shot> {
        let is_met = |shot: &mut Shot| shot.can_be_parried && shot.missile.bounds().overlaps(swing);
        self.shots.extract_if(.., is_met).collect()
    }
}
