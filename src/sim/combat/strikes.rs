//! Strike and Ground slam, and the Flow that they bring.

use glam::Vec2;

use super::blows::{Blow, enemies_exposed, enemies_touching, land_blow};
use super::moves::Moves;
use crate::base::geometry::{Bounds, Facing};
use crate::base::ids::EnemyKey;
use crate::content::combat::Combat;
use crate::content::gear::Stat;
use crate::content::terrain::Gate;
use crate::model::action::{Action, Actions};
use crate::model::character::Support;
use crate::model::gear::Ability;
use crate::sim::enemies::dangers::Shot;
use crate::sim::enemies::{Enemy, Means};
use crate::sim::events::CombatEvent;
use crate::sim::ghosts::take::Deed;
use crate::sim::player::Avatar;
use crate::sim::player::body::Player;
use crate::sim::player::fighter::{Act, Timed};
use crate::sim::room::battle::Bolt;
use crate::sim::sight::line_of_sight::Sight;

/// What a swing to `side` reaches.
pub fn swing(player: &Player, side: Facing, rules: &Combat) -> Bounds {
    let size = rules.strike.size.px();
    Bounds::standing(player.at + Vec2::X * side.sign() * size.x / 2.0, size)
}

impl Moves<'_> {
    pub(super) fn strike(&mut self, actions: Actions) {
        if self.avatar.fighter.strike_rest > 0 || !self.asks_for(Action::Strike) {
            return;
        }
        // With no key releases a turn on the spot is slow, so a swing turns to what is in reach.
        let (rules, player) = (&self.content.combat, &self.avatar.player);
        let (ahead, behind) = (player.facing, player.facing.reversed());
        let finds = |side| {
            let area = swing(player, side, rules);
            !self.enemies_within(area).is_empty() || self.room.has_switch_in(area)
        };
        if actions.axis(Action::Left, Action::Right) == 0.0 && !finds(ahead) && finds(behind) {
            self.avatar.player.facing = behind;
        }
        let fighter = &mut self.avatar.fighter;
        fighter.act = Timed::of(Act::Strike, rules.strike.time);
        fighter.strike_rest = rules.strike.cooldown.ticks();
        if self.kit.can(Ability::Rebound) && self.avatar.player.support == Support::Air {
            fighter.rebounding = rules.rebound.time.ticks();
        }
        fighter.struck.clear();
        self.events.push(CombatEvent::Swung);
    }

    pub(super) fn sweep(&mut self) {
        let (rules, player) = (&self.content.combat, &self.avatar.player);
        let (area, feet) = (swing(player, player.facing, rules), player.at);
        let (met, damage) =
            (self.enemies_within(area), self.stat(Stat::StrikeDamage).round() as u32);
        for key in self.avatar.fighter.not_yet_struck(met) {
            let is_unawares = self.room.battle.enemy(key).is_some_and(Enemy::is_off_guard);
            let times = if is_unawares { rules.strike.unawares.0 } else { 1 };
            self.hit(Blow::of(Means::Swing, damage.saturating_mul(times), feet), key);
            // One that falls before it knows makes no noise.
            if !is_unawares || self.room.battle.enemy(key).is_some() {
                self.room.battle.make_din(rules.strike.heard_within);
            }
        }
        self.room.battle.dangers.parry(area).into_iter().for_each(|shot| self.knock_back(shot));
        if self.strike_room(area, Gate::Strike, damage) {
            self.room.battle.make_din(rules.strike.heard_within);
        }
    }

    /// A blow of the player's own arm, which gives Flow if it does harm.
    pub(super) fn hit(&mut self, blow: Blow, key: EnemyKey) {
        if let Some(at) = land_blow(blow, key, self.room, &self.content.combat, self.events) {
            self.avatar.add_flow(self.stat(Stat::StrikeFlow), self.capacity);
            self.events.push(CombatEvent::Drew(at));
        }
    }

    /// At whoever shot it.
    fn knock_back(&mut self, Shot { missile, shooter, art, .. }: Shot) {
        let (rules, battle) = (&self.content.combat, &mut self.room.battle);
        let aim = battle.enemy(shooter).map(|enemy| enemy.bounds().centre() - missile.at);
        let way = aim.unwrap_or(-missile.velocity).normalize_or(Vec2::X);
        let bolt = Bolt::plain(missile.at, way, rules.strike.returned_damage.0, &rules.bolt);
        battle.bolts.push(Bolt { returned: Some(art), ..bolt });
        self.events.push(CombatEvent::Deflected(missile.at));
    }

    pub(super) fn slam(&mut self) {
        let Avatar { player, fighter, .. } = &mut *self.avatar;
        if self.kit.can(Ability::Slam)
            && player.support == Support::Air
            && (player.buffer.take(Action::Slam)
                || (fighter.diving > 0 && player.buffer.take(Action::Strike)))
        {
            (fighter.act, fighter.light_step) = (Some(Timed { what: Act::Slam, left: 1 }), None);
            fighter.struck.clear();
            self.events.push(CombatEvent::Dashed);
        }
    }

    pub(super) fn plunge(&mut self) {
        let (content, player) = (self.content, &self.avatar.player);
        let (rules, feet, has_landed) = (&content.combat.slam, player.at, player.is_grounded());
        let met = match has_landed {
            true => self.enemies_touching(Bounds::standing(feet, rules.size.px())),
            false => self.enemies_within(player.bounds(&content.tuning.body)),
        };
        if self.kit.can(Ability::SlamGuard) {
            self.avatar.fighter.guard = rules.guard_time.ticks();
        }
        let throws = self.kit.can(Ability::SlamKnockback).then_some(rules.knockback);
        let blow =
            Blow { unearths: true, throws, ..Blow::of(Means::FromAbove, rules.damage.0, feet) };
        for key in self.avatar.fighter.not_yet_struck(met) {
            self.hit(blow, key);
        }
        if !has_landed {
            return;
        }
        self.room.battle.make_din(rules.heard_within);
        self.events.push(CombatEvent::Slammed(feet));
        let floor = content.tuning.body.bounds(feet + Vec2::Y, true);
        if self.strike_room(floor, Gate::Slam, rules.damage.0) {
            self.avatar.player.support = Support::Air;
        } else {
            self.avatar.fighter.act = None;
        }
    }

    /// Works the switches in `area`, and breaks what it can. Returns whether anything broke.
    pub(super) fn strike_room(&mut self, area: Bounds, breaks: Gate, damage: u32) -> bool {
        self.room.note_deed(Deed::Blow { area, breaks, damage });
        let has_broken = self.room.strike(area, breaks, &self.content.tuning, self.events);
        if has_broken {
            self.avatar.attention.sight = Sight::default();
        }
        has_broken
    }

    fn enemies_touching(&self, area: Bounds) -> Vec<EnemyKey> {
        let terrain = self.room.space.terrain(self.avatar.mask());
        enemies_touching(area, self.avatar.player.at, &self.room.battle, terrain)
    }

    /// Those that a swing through `area` would reach.
    pub(super) fn enemies_within(&self, area: Bounds) -> Vec<EnemyKey> {
        let (mut keys, exposed) =
            (self.enemies_touching(area), enemies_exposed(area, &self.room.battle));
        keys.retain(|key| exposed.contains(key));
        keys
    }
}
