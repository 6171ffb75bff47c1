//! Casting Bolt and Tether.

use glam::Vec2;

use super::moves::Moves;
use super::rings::ring_in_reach;
use crate::base::geometry::Facing;
use crate::base::units::{Seconds, TILE};
use crate::content::gear::{Stat, Trigger};
use crate::content::room::MOST_SPAWNS;
use crate::model::action::Action;
use crate::model::character::Refusal;
use crate::sim::enemies::Enemy;
use crate::sim::events::CombatEvent;
use crate::sim::ghosts::take::Deed;
use crate::sim::player::Avatar;
use crate::sim::player::fighter::{Act, Timed};
use crate::sim::room::battle::Bolt;

impl Moves<'_> {
    pub(super) fn cast_bolt(&mut self, aimed_thing: Option<Vec2>) {
        if self.avatar.fighter.bolt_rest > 0 || !self.asks_for(Action::Bolt) {
            return;
        }
        let (rules, cost) = (&self.content.combat.bolt, self.stat(Stat::BoltCost));
        if !self.can_afford(cost) {
            return;
        }
        let Avatar { player, attention, .. } = &*self.avatar;
        let from = player.bounds(&self.content.tuning.body).centre();
        let enemy = self.room.battle.marked_by(attention).map(|enemy| enemy.bounds().centre());
        let switch = || {
            self.room
                .switch_ahead(player, self.content)
                .map(|index| self.room.layout.machines[index].bounds.centre())
        };
        let aim = enemy.or(aimed_thing).or(attention.pointer).or_else(switch);
        let way = aim
            .and_then(|aim| (aim - from).try_normalize())
            .unwrap_or(Vec2::X * player.facing.sign());
        let damage = self.stat(Stat::BoltDamage).round() as u32;
        self.room.note_deed(Deed::Bolt { from, way, damage });
        self.room.battle.bolts.push(Bolt {
            burst: self.stat(Stat::BoltBurst) * TILE,
            pierces: (self.stat(Stat::BoltPierce) as usize).min(MOST_SPAWNS),
            ..Bolt::plain(from, way, damage, rules)
        });
        self.avatar.fighter.bolt_rest = rules.cooldown.ticks();
        self.cast(cost, way.x, Trigger::Bolt);
        self.events.push(CombatEvent::Cast);
    }

    pub(super) fn cast_tether(&mut self) {
        if !self.asks_for(Action::Tether) {
            return;
        }
        let (battle, avatar) = (&self.room.battle, &*self.avatar);
        let in_reach =
            |enemy: &&Enemy| avatar.player.is_within(self.content.combat.tether.reach, enemy.at);
        let mut seen =
            battle.marked_by(&avatar.attention).into_iter().chain(battle.enemies_seen_by(avatar));
        let (enemy, ring) = (seen.find(in_reach), ring_in_reach(avatar, self.room, self.content));
        if let Some(ring) = ring.filter(|_| enemy.is_none() || !avatar.player.is_grounded()) {
            return self.catch_ring(ring);
        }
        let Some(enemy) = enemy else { return self.events.push(Refusal::NoTarget) };
        let (is_weak, share) = match enemy.kind.is_boss() {
            true => (
                enemy.health() <= self.stat(Stat::TetherBossThreshold),
                self.stat(Stat::TetherBossTime),
            ),
            false => (enemy.hp as f32 <= self.stat(Stat::TetherThreshold), 1.0),
        };
        let (key, at, form) = (enemy.key, enemy.bounds().centre(), avatar.form);
        let (time, cost) =
            (Seconds(self.stat(Stat::TetherTime) * share), self.stat(Stat::TetherCost));
        if !is_weak {
            self.events.push(Refusal::TooStrong);
        } else if self.can_afford(cost) {
            self.room
                .battle
                .enemy_mut(key)
                .into_iter()
                .for_each(|enemy| enemy.be_tethered(form, time.ticks()));
            self.cast(cost, at.x - self.avatar.player.at.x, Trigger::Tether);
            self.events.push(CombatEvent::Tethered(at));
        }
    }

    fn cast(&mut self, cost: f32, toward: f32, trigger: Trigger) {
        let Avatar { flow, player, fighter, .. } = &mut *self.avatar;
        *flow -= cost;
        player.facing = Facing::of(toward).unwrap_or(player.facing);
        fighter.act = Timed::of(Act::Cast, self.content.combat.bolt.time);
        self.set_off(trigger);
    }
}
