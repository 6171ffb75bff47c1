//! Blows that land, on an enemy or on the player.

use glam::Vec2;

use super::CombatEvent;
use super::kit::Gear;
use super::moves::{Act, Passing};
use crate::base::geometry::{Bounds, Facing};
use crate::base::units::{TILE, Tiles};
use crate::content::Content;
use crate::enemies::{Enemy, EnemyKey};
use crate::model::character::{Refusal, Support};
use crate::world::World;
use crate::world::health::Condition;

#[derive(Clone, Copy)]
pub struct Blow {
    pub damage: u32,
    pub from: Vec2,
    /// It moves even a steadfast enemy this far.
    pub throws: Option<Tiles>,
    /// It brings up one that is buried.
    pub unearths: bool,
}

impl Blow {
    pub fn of(damage: u32, from: Vec2) -> Self {
        Self { damage, from, throws: None, unearths: false }
    }
}

impl World {
    fn enemies_where(&self, holds: impl Fn(&Enemy) -> bool) -> Vec<EnemyKey> {
        self.battle.enemies.iter().filter(|enemy| holds(enemy)).map(|enemy| enemy.id).collect()
    }

    pub(super) fn enemies_exposed(&self, area: Bounds) -> Vec<EnemyKey> {
        self.enemies_where(|enemy| !enemy.is_buried() && enemy.bounds().overlaps(area))
    }

    /// Buried or not, with no wall between them and the player.
    pub(super) fn enemies_touching(&self, area: Bounds) -> Vec<EnemyKey> {
        let chest = self.player.at - Vec2::Y * TILE * 0.75;
        self.enemies_where(|enemy| {
            let body = enemy.bounds().grown(-Vec2::ONE);
            let nearest = chest.max(body.min).min(body.max);
            body.overlaps(area) && self.terrain().is_clear(chest, nearest, |_| false)
        })
    }

    /// Those that a swing through `area` would reach.
    pub(super) fn enemies_within(&self, area: Bounds) -> Vec<EnemyKey> {
        let (mut ids, exposed) = (self.enemies_touching(area), self.enemies_exposed(area));
        ids.retain(|id| exposed.contains(id));
        ids
    }

    pub(super) fn make_din(&mut self, heard_within: Tiles) {
        self.battle.din = self.battle.din.max(heard_within.px());
    }

    pub(super) fn land_blow(&mut self, id: EnemyKey, blow: Blow, content: &Content) {
        let (rules, battle) = (&content.combat, &mut self.battle);
        let Some(index) = battle.enemies.iter().position(|enemy| enemy.id == id) else { return };
        let enemy = &mut battle.enemies[index];
        let (at, kind) = (enemy.bounds().centre(), enemy.kind(content));
        enemy.alert_to(blow.from, kind, rules, &mut self.events);
        let lair = battle.lair.as_mut().filter(|lair| lair.haunter == id);
        let refusal = lair.and_then(|lair| lair.admit_blow(&rules.habit).err());
        if let Some(why) = refusal.or(kind.armoured.then_some(Refusal::Armoured)) {
            self.refuse(why);
            return self.tell(CombatEvent::Deflected(at));
        }
        enemy.hp = enemy.hp.saturating_sub(blow.damage);
        enemy.flash = rules.hits.flash_time.ticks();
        let is_moved =
            !kind.steadfast || blow.throws.is_some() || (blow.unearths && enemy.is_buried());
        if is_moved && kind.boss.is_none() {
            enemy.stagger(blow.from, blow.throws.unwrap_or(rules.hits.knockback), &rules.hits);
        }
        battle.freeze = rules.hits.freeze_time.ticks();
        if enemy.hp == 0 {
            let enemy = battle.enemies.remove(index);
            self.slay(&enemy, content);
        }
        self.tell(CombatEvent::Hit(at));
    }

    fn slay(&mut self, enemy: &Enemy, content: &Content) {
        let (rules, kind) = (&content.combat, enemy.kind(content));
        self.battle.freeze = rules.hits.kill_freeze_time.ticks();
        self.fighter.tally = self.fighter.tally.saturating_add(1);
        if self.kit.wears(Gear::GemRefund) {
            self.fighter.dash_rest = 0;
            self.add_flow(rules.gems.refund.flow.0, content);
        }
        let pays = match kind.boss {
            Some(_) => self.win_duel(enemy, content),
            None => self.traces.slain.entry(self.room.clone()).or_default().insert(enemy.id),
        };
        if pays {
            self.kit.earn(kind.coins.0);
            self.tell(CombatEvent::Paid(enemy.bounds().centre()));
        }
        self.learn((&enemy.kind).into(), content);
        self.tell(CombatEvent::Slain {
            kind: enemy.kind.clone(),
            at: enemy.at,
            facing: enemy.facing,
        });
    }

    pub(super) fn suffer_dangers(&mut self, content: &Content) {
        /// A graze is forgiven.
        const GRAZE: Vec2 = Vec2::new(3.0, 4.0);
        let can_be_hit = self.health.condition == Condition::Able
            && self.health.safety == 0
            && self.fighter.guard == 0;
        let body = can_be_hit.then(|| self.player.bounds(&content.tuning.body).grown(-GRAZE));
        let Some((damage, from)) = self.battle.dangers.tick(body, &self.ground.firm) else {
            return;
        };
        self.suffer(damage, content);
        if !self.health.is_dead() {
            let (hits, player) = (&content.combat.hits, &mut self.player);
            let away = Facing::of(player.at.x - from.x).unwrap_or(player.facing.reversed());
            let [back, up] = hits.thrown.map(|speed| speed.px_per_second());
            (player.velocity, player.support) = (Vec2::new(away.sign() * back, -up), Support::Air);
            self.fighter.act = Passing::of(Act::Thrown, hits.thrown_time);
        }
    }

    /// Takes damage, unless Awakened armour is ready to.
    pub fn suffer(&mut self, damage: u32, content: &Content) {
        if self.is_warded() {
            self.fighter.ward_rest = content.combat.hits.ward_time.ticks();
            self.health.safety = content.tuning.health.safety_time.ticks();
            self.tell(CombatEvent::Warded);
        } else {
            self.hurt(damage, content);
        }
    }

    pub fn is_warded(&self) -> bool {
        self.kit.owns(Gear::Armour) && self.fighter.ward_rest == 0
    }
}
