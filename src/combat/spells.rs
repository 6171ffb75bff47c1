//! Bolt and Tether.

use glam::Vec2;
use serde::Serialize;

use super::CombatEvent;
use super::blows::Blow;
use super::dangers::Missile;
use super::kit::Gear;
use super::moves::{Act, Passing};
use crate::base::geometry::{Bounds, Facing};
use crate::base::units::{Seconds, TILE};
use crate::content::Content;
use crate::enemies::{Enemy, EnemyKey};
use crate::model::action::Action;
use crate::model::character::{Form, Refusal};
use crate::world::World;

const BOLT_SIZE: Vec2 = Vec2::splat(TILE / 3.0);

#[derive(Clone, Debug, Serialize)]
pub struct Bolt {
    pub missile: Missile,
    damage: u32,
    bursts: bool,
    /// Those that it has gone through, if it can go through any.
    pierced: Option<Vec<EnemyKey>>,
}

impl World {
    pub(super) fn cast_bolt(&mut self, content: &Content) {
        let (rules, stats) = (&content.combat.bolt, self.kit.stats(&content.combat));
        let is_ready = self.kit.owns(Gear::Bolt) && self.fighter.bolt_rest == 0;
        if !(is_ready && self.player.buffer.take(Action::Bolt) && self.can_afford(stats.bolt_cost))
        {
            return;
        }
        let from = self.player.bounds(&content.tuning.body).centre();
        let thing = self.target(content).filter(|_| self.attention.is_aiming);
        let target = self.marked_foe().map(Enemy::bounds).or(thing.map(|thing| thing.bounds()));
        let aim = target.map(Bounds::centre).or(self.attention.pointer);
        let ahead = Vec2::X * self.player.facing.sign();
        let way = aim.and_then(|aim| (aim - from).try_normalize()).unwrap_or(ahead);
        let tally = self.fighter.tally.min(content.combat.gems.tally.most.0);
        self.battle.bolts.push(Bolt {
            missile: Missile::new(
                from,
                way * rules.speed.px_per_second(),
                rules.distance.px(),
                BOLT_SIZE,
            ),
            damage: stats.bolt_damage + tally * u32::from(self.kit.wears(Gear::GemTally)),
            bursts: self.form == Form::Shade && self.kit.wears(Gear::GemBurst),
            pierced: (self.form == Form::Light && self.kit.wears(Gear::GemPierce)).then(Vec::new),
        });
        self.fighter.bolt_rest = rules.cooldown.ticks();
        self.cast(stats.bolt_cost, way.x, content);
        self.tell(CombatEvent::Cast);
    }

    pub(super) fn fly_bolts(&mut self, content: &Content) {
        for mut bolt in std::mem::take(&mut self.battle.bolts) {
            let mut flies_on = bolt.missile.fly(&self.ground.firm);
            let (at, mut hit) = (bolt.missile.at, self.enemies_exposed(bolt.missile.bounds()));
            match &mut bolt.pierced {
                Some(pierced) => {
                    hit.retain(|id| !pierced.contains(id));
                    pierced.extend(&hit);
                }
                None => {
                    hit.truncate(1);
                    flies_on &= hit.is_empty();
                }
            }
            if bolt.bursts && !flies_on {
                let side = 2.0 * content.combat.gems.burst.radius.px();
                hit = self.enemies_exposed(Bounds::around(at, Vec2::splat(side)));
                self.tell(CombatEvent::Burst(at));
            }
            for id in hit {
                self.land_blow(id, Blow::of(bolt.damage, self.player.at), content);
            }
            self.battle.bolts.extend(flies_on.then_some(bolt));
        }
    }

    pub(super) fn cast_tether(&mut self, content: &Content) {
        if !self.kit.owns(Gear::Tether) || !self.player.buffer.take(Action::Tether) {
            return;
        }
        let (rules, stats) = (&content.combat, self.kit.stats(&content.combat));
        let in_reach = |enemy: &&Enemy| self.player.is_within(rules.tether.reach, enemy.at);
        let mut seen = self.marked_foe().into_iter().chain(self.foes_in_sight());
        let Some(enemy) = seen.find(in_reach) else { return self.refuse(Refusal::NoTarget) };
        let (anchor, mut time) = (&rules.gems.anchor, stats.tether_time);
        let is_weak = if enemy.kind(content).boss.is_some() {
            time = Seconds(time.0 * anchor.time.0);
            self.kit.wears(Gear::GemAnchor) && enemy.health(content) <= anchor.threshold.0
        } else {
            enemy.hp <= stats.tether_threshold
        };
        let (id, at, form) = (enemy.id, enemy.bounds().centre(), self.form);
        if !is_weak {
            self.refuse(Refusal::TooStrong);
        } else if self.can_afford(stats.tether_cost) {
            self.enemy_mut(id).into_iter().for_each(|enemy| enemy.tether(form, time));
            self.cast(stats.tether_cost, at.x - self.player.at.x, content);
            self.tell(CombatEvent::Tethered(at));
        }
    }

    fn cast(&mut self, cost: f32, toward: f32, content: &Content) {
        self.flow -= cost;
        self.player.facing = Facing::of(toward).unwrap_or(self.player.facing);
        self.fighter.act = Passing::of(Act::Cast, content.combat.bolt.time);
    }
}
