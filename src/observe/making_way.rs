//! Someone whom the standing player would hide is drawn a step to one side.

use glam::Vec2;

use crate::base::geometry::approach;
use crate::base::ids::SpriteId;
use crate::base::units::TILE;
use crate::content::Content;
use crate::scene::insert::Badge;
use crate::scene::{Layer, Sprite};
use crate::sim::world::World;

/// How long the player has stood, from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub struct MakingWay(f32);

impl MakingWay {
    pub const SETTLED: Self = Self(1.0);

    pub fn tick(&mut self, world: &World, content: &Content) {
        let player = &world.avatar.player;
        let stands = f32::from(player.is_grounded() && player.velocity.x == 0.0);
        self.0 = approach(self.0, stands, content.tuning.bystanders.make_way_time.per_tick());
    }

    pub fn apply(
        self,
        sprites: &mut [Sprite],
        badges: &mut [Badge],
        world: &World,
        content: &Content,
    ) {
        let is_person = |it: &&mut Sprite| it.layer == Layer::Person && it.wash.is_none();
        for person in sprites.iter_mut().filter(is_person) {
            let step = self.step(&person.art, person.at, world, content);
            let own = badges.iter_mut().filter(|badge| badge.at.x == person.at.x);
            own.for_each(|badge| badge.at += step);
            person.at += step;
        }
    }

    /// How far from their place someone who stands at `feet` is drawn.
    pub fn step(self, art: &SpriteId, feet: Vec2, world: &World, content: &Content) -> Vec2 {
        /// In a terminal's dots. Anyone wider shows round the player, and may be part of a desk.
        const WIDEST: i32 = 7;
        let is_wide = || content.art.sprite(art).is_none_or(|art| art.width > WIDEST);
        let (player, gap) = (&world.avatar.player, content.tuning.bystanders.make_way.px());
        let apart = feet - player.at;
        if apart.x.abs() >= gap || apart.y.abs() >= TILE / 2.0 || is_wide() {
            return Vec2::ZERO;
        }
        let side = if apart.x == 0.0 { player.facing.sign() } else { apart.x.signum() };
        let places = [side, -side].map(|side| feet.with_x(player.at.x + side * gap));
        let free = places.into_iter().find(|place| world.terrain().bears(*place));
        free.map_or(Vec2::ZERO, |place| (place - feet) * self.0)
    }
}
