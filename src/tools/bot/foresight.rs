//! What the bot expects of a fight. It goes only by what has been shown: in its head, no enemy
//! begins an attack that it has not seen begun.

use glam::Vec2;

use crate::base::units::TILE;
use crate::content::Content;
use crate::input::press_only::PressOnly;
use crate::model::action::Action;
use crate::model::options::RunMode;
use crate::physics::safety::{is_in_void, touches_harm};
use crate::sim::world::World;
use crate::sim::world::trial::Trial;

/// It gives whatever hurts this much more room than it needs.
const BERTH: Vec2 = Vec2::new(5.0, 0.0);
const HEEDED_WITHIN: f32 = 16.0 * TILE;

#[derive(Clone)]
pub struct Foresight {
    pub trial: Trial,
    pub fingers: PressOnly,
}

impl Foresight {
    pub fn of(view: &World, fingers: PressOnly) -> Self {
        let mut trial = Trial::from_state(view, Content::shipped());
        let battle = &mut trial.room.battle;
        *battle = view.room.battle.clone();
        battle.is_truce = true;
        battle.enemies.retain(|enemy| {
            let is_near = enemy.at.distance(view.avatar.player.at) < HEEDED_WITHIN;
            enemy.kind.is_boss() || (is_near && !enemy.is_unseen)
        });
        Self { trial, fingers }
    }

    /// Returns whether it would be hurt on this tick.
    pub fn tick(&mut self, presses: &[Action]) -> bool {
        let (content, trial) = (Content::shipped(), &mut self.trial);
        let (tuning, posture) = (&content.tuning, trial.avatar.posture());
        let actions = self.fingers.tick(presses, posture, RunMode::Latched, tuning);
        trial.avatar.health.tick();
        if trial.room.battle.freeze > 0 || !trial.avatar.health.is_able() {
            trial.room.battle.freeze = trial.room.battle.freeze.saturating_sub(1);
            trial.avatar.take_in(actions, tuning);
            return false;
        }
        trial.tick(actions, content);
        let Trial { avatar, room, events, .. } = trial;
        let lures = room.lures(avatar, tuning);
        room.battle.run(avatar, (None, lures), false, &room.space, content, events);
        let (body, is_safe) = (avatar.player.bounds(&tuning.body), avatar.health.safety > 0);
        let hit = room.battle.dangers.tick((!is_safe).then(|| body.grown(BERTH)), &room.space);
        hit.is_some()
            || touches_harm(body, &room.space, tuning)
            || is_in_void(avatar.player.at, room.space.firm(), tuning)
    }

    /// That of all the enemies together.
    pub fn hp(&self) -> u32 {
        self.trial.room.battle.enemies.iter().map(|enemy| enemy.hp).sum()
    }
}
