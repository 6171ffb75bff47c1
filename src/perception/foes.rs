//! Which enemies are seen, and which of them the cursor is on.

use glam::Vec2;

use crate::base::geometry::tile_at;
use crate::base::units::TILE;
use crate::content::Content;
use crate::enemies::Enemy;
use crate::world::World;

impl World {
    /// Its feet, its head or either side is enough.
    pub fn sees_enemy(&self, enemy: &Enemy) -> bool {
        let body = enemy.bounds().grown(-Vec2::splat(2.0));
        let corners =
            [body.min, body.max, body.min.with_y(body.max.y), body.max.with_y(body.min.y)];
        corners.into_iter().any(|corner| self.attention.sight.sees(tile_at(corner)))
    }

    /// Nearest first, leaving out any that are buried.
    pub fn foes_in_sight(&self) -> Vec<&Enemy> {
        let is_shown = |enemy: &&Enemy| !enemy.is_buried() && self.sees_enemy(enemy);
        let mut seen: Vec<&Enemy> = self.battle.enemies.iter().filter(is_shown).collect();
        seen.sort_by(|a, b| {
            a.at.distance(self.player.at).total_cmp(&b.at.distance(self.player.at))
        });
        seen
    }

    pub fn marked_foe(&self) -> Option<&Enemy> {
        self.enemy(self.attention.foe?.0)
    }

    /// The one under the pointer, or else the one that was chosen, or else the nearest ahead.
    pub(super) fn choose_foe(&mut self, content: &Content) {
        let (seen, player) = (self.foes_in_aim(content), &self.player);
        let pinned = self
            .attention
            .foe
            .filter(|(id, chosen)| *chosen && seen.iter().any(|foe| foe.id == *id));
        let is_meant = |foe: &&Enemy| match self.attention.pointer {
            Some(at) => foe.bounds().grown(Vec2::splat(TILE / 2.0)).contains(at),
            None => (foe.at.x - player.at.x) * player.facing.sign() >= -TILE / 2.0,
        };
        let pinned = pinned.filter(|_| self.attention.pointer.is_none());
        self.attention.foe = pinned.or(seen.into_iter().find(is_meant).map(|foe| (foe.id, false)));
    }

    /// Returns whether there was an enemy to move the cursor to.
    pub(super) fn cycle_foe(&mut self, content: &Content) -> bool {
        let (seen, marked) = (self.foes_in_aim(content), self.attention.foe.map(|(id, _)| id));
        let current = seen.iter().position(|foe| Some(foe.id) == marked);
        let next = seen.get(current.map_or(0, |index| (index + 1) % seen.len()));
        self.attention.foe = next.map(|foe| (foe.id, true));
        self.attention.foe.is_some()
    }

    fn foes_in_aim(&self, content: &Content) -> Vec<&Enemy> {
        let mut seen = self.foes_in_sight();
        seen.retain(|foe| self.player.is_within(content.tuning.reach.aim, foe.at));
        seen
    }
}
