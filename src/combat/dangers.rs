//! What enemies put into the air and leave on the ground. Touching an enemy does no harm.

use glam::Vec2;
use serde::Serialize;

use crate::base::geometry::{Bounds, tile_at};
use crate::base::ids::SpriteId;
use crate::base::units::{TICK, Ticks};
use crate::content::Tile;
use crate::content::terrain::Terrain;

/// Something that flies straight until it meets a wall or has gone its distance.
#[derive(Clone, Debug, Serialize)]
pub struct Missile {
    /// Its middle.
    pub at: Vec2,
    pub velocity: Vec2,
    size: Vec2,
    /// In px.
    left: f32,
}

impl Missile {
    pub fn new(at: Vec2, velocity: Vec2, distance: f32, size: Vec2) -> Self {
        Self { at, velocity, size, left: distance }
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.at, self.size)
    }

    /// Returns whether it is still flying.
    pub fn fly(&mut self, terrain: &Terrain) -> bool {
        self.at += self.velocity * TICK;
        self.left -= self.velocity.length() * TICK;
        let tile = tile_at(self.at);
        self.left > 0.0 && terrain.tile(tile.x, tile.y) != Tile::Solid
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Shot {
    pub missile: Missile,
    pub art: SpriteId,
    pub damage: u32,
    pub can_be_parried: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Look {
    /// The enemy's own body shows it.
    None,
    Tiled(SpriteId),
    /// The player's own ghosts, coming down.
    Ghosts,
}

/// A place that hurts.
#[derive(Clone, Debug, Serialize)]
pub struct Harm {
    pub bounds: Bounds,
    pub look: Look,
    pub damage: u32,
    pub left: Ticks,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Dangers {
    pub shots: Vec<Shot>,
    pub harms: Vec<Harm>,
}

impl Dangers {
    /// Moves everything on a tick. Gives the damage of what meets `body`, and where it came from.
    pub fn tick(&mut self, body: Option<Bounds>, terrain: &Terrain) -> Option<(u32, Vec2)> {
        let meets = |bounds: Bounds| body.is_some_and(|body| body.overlaps(bounds));
        let harm = self.harms.iter().find(|harm| meets(harm.bounds));
        let mut hit = harm.map(|harm| (harm.damage, harm.bounds.centre()));
        self.harms.retain_mut(|harm| {
            harm.left -= 1;
            harm.left > 0
        });
        self.shots.retain_mut(|Shot { missile, damage, .. }| {
            let (flies_on, strikes) = (missile.fly(terrain), meets(missile.bounds()));
            hit = hit.or(strikes.then_some((*damage, missile.at - missile.velocity)));
            flies_on && !strikes
        });
        hit
    }

    /// Knocks shots out of the air, and says where they were.
    pub fn parry(&mut self, swing: Bounds) -> Vec<Vec2> {
        let is_met = |shot: &mut Shot| shot.can_be_parried && shot.missile.bounds().overlaps(swing);
        self.shots.extract_if(.., is_met).map(|shot| shot.missile.at).collect()
    }
}
