//! A player who waits for their double can hurry it. Only the time between ticks changes, so the
//! world, and a recording of it, are the same.

use glam::Vec2;

use crate::model::action::{Action, Actions};
use crate::sim::world::World;

#[derive(Clone, Copy, Debug, Default)]
pub struct Hurry {
    pub is_on: bool,
}

impl Hurry {
    /// Up begins it, and any other key ends it.
    pub fn tick(&mut self, actions: Actions, world: &World) {
        let is_asked = self.is_on || actions.presses(Action::Up);
        self.is_on = is_asked && actions.holds_only(Action::Up) && Self::is_offered(world);
    }

    pub fn is_offered(world: &World) -> bool {
        let player = &world.avatar.player;
        let is_still =
            player.is_grounded() && player.velocity == Vec2::ZERO && !world.avatar.is_scouting();
        world.room.is_double_performing() && is_still && !world.is_hunted()
    }
}
