//! Choosing an attack, telegraphing it and carrying it out.

use glam::Vec2;

use super::aim::AttackPlan;
use super::dangers::{AreaLook, HarmfulArea, Shot};
use super::{Activity, EnemyTurn};
use crate::base::geometry::Bounds;
use crate::base::units::Ticks;
use crate::content::enemies::{Attack, AttackKind, Phase};
use crate::sim::events::{Cause, CombatEvent};

impl EnemyTurn<'_> {
    /// Returns whether it has begun something.
    pub(super) fn try_attack(&mut self, at: Vec2) -> bool {
        let can_begin = self.flies() || self.enemy.is_grounded(self.space);
        if self.enemy.pause > 0 || !self.standing.may_attack || !can_begin || !self.is_on_screen() {
            return false;
        }
        self.enemy.waited += 1;
        let is_impatient = self.enemy.waited > self.rules.enemies.patience.ticks();
        let (Phase { attacks, slam, .. }, used) = (self.phase(), self.enemy.skills_used);
        // A boss that counts its skills slams after so many, and holds out for each in its turn.
        match slam.zip(self.kind.skills(self.enemy.hp, self.enemy.difficulty)) {
            Some((slam, skills)) if used >= skills => self.end_cycle(slam, at, is_impatient),
            Some((slam, _)) if is_impatient => self.attack_in_turn(at, Some(slam), attacks.len()),
            Some((slam, _)) => self.attack_in_turn(at, Some(slam), 1),
            None => self.attack_in_turn(at, None, attacks.len()),
        }
    }

    /// The attack with which it answers being shut, if it has one. Returns whether it has begun it.
    pub(super) fn try_counter(&mut self, at: Vec2) -> bool {
        let counter = self.counter().filter(|_| self.enemy.is_shut() && self.standing.may_attack);
        let plan = counter.filter(|_| self.is_on_screen()).and_then(|index| self.plan(index, at));
        plan.map(|plan| self.wind_up(plan)).is_some()
    }

    fn counter(&self) -> Option<usize> {
        self.phase().attacks.clone().find(|index| self.kind.attacks[*index].counters)
    }

    /// Begins the first of its next `tried` attacks that can be made.
    fn attack_in_turn(&mut self, at: Vec2, except: Option<usize>, tried: usize) -> bool {
        let (own, next) = (&self.phase().attacks, self.enemy.next_attack);
        let in_turn = (0..own.len()).map(|n| own.start + (next + n) % own.len());
        let mut choices = in_turn
            .filter(|index| Some(*index) != except && !self.kind.attacks[*index].counters)
            .take(tried);
        let Some(plan) = choices.find_map(|index| self.plan(index, at)) else { return false };
        self.enemy.next_attack = plan.attack - own.start + 1;
        self.enemy.skills_used = self.enemy.skills_used.saturating_add(1);
        self.wind_up(plan);
        true
    }

    fn end_cycle(&mut self, slam: usize, at: Vec2, is_impatient: bool) -> bool {
        match self.plan(slam, at) {
            Some(plan) => self.wind_up(plan),
            None if is_impatient && self.space.ground_below(self.enemy.at).is_some() => {
                let Attack { recovery, exposes: is_exposed, .. } = self.kind.attacks[slam];
                let rests = recovery.ticks();
                self.enemy.smarting = 0;
                self.enemy.begin(Activity::Landing { rests, is_exposed });
            }
            None => return false,
        }
        self.enemy.skills_used = 0;
        true
    }

    fn wind_up(&mut self, plan: AttackPlan) {
        self.events.push(CombatEvent::WoundUp);
        self.enemy.facing = plan.facing;
        self.enemy.begin(Activity::WindingUp(plan));
    }

    pub(super) fn is_leaping(&self) -> bool {
        let is_leap = |plan: &AttackPlan| self.kind.attacks[plan.attack].kind() == AttackKind::Leap;
        matches!(&self.enemy.activity, Activity::Attacking(plan) if is_leap(plan))
    }

    pub(super) fn carry_on_attacking(&mut self) {
        let Some(plan) = self.enemy.attack().map(|(_, plan)| plan.clone()) else { return };
        let (attack, age) = (&self.kind.attacks[plan.attack], self.enemy.age);
        if matches!(self.enemy.activity, Activity::WindingUp(_)) {
            if age >= attack.windup.get_ref().ticks() {
                self.loose(attack, &plan);
                self.enemy.begin(Activity::Attacking(plan));
            }
            return;
        }
        /// The time of a shot is its own, not the shooter's.
        const THROW: Ticks = 12;
        let lasts = if plan.missiles.is_empty() { attack.time.ticks() } else { THROW };
        if matches!(attack.kind(), AttackKind::Charge | AttackKind::Leap) {
            let next = plan.body_at((age as f32 / lasts as f32).min(1.0));
            self.enemy.at = if self.enemy.fits(next, self.space) { next } else { self.enemy.at };
        }
        if attack.kind() == AttackKind::Charge {
            self.harm(attack, self.edge_of(attack, self.enemy), AreaLook::None, 1);
        }
        if age >= lasts {
            if attack.kind() == AttackKind::Leap {
                self.come_down(attack, &plan);
            }
            if attack.counters || attack.exposes || self.counter().is_none() {
                self.enemy.smarting = 0;
            }
            let (lasts, is_exposed) = (attack.recovery.ticks(), attack.exposes);
            self.enemy.begin(Activity::Recovering { lasts, is_exposed, pause: attack.pause });
        }
    }

    fn is_on_screen(&self) -> bool {
        let rules = &self.rules.enemies;
        let within =
            if self.kind.boss.is_some() { rules.boss_attack_within } else { rules.attack_within };
        let ([sideways, above, below], offset) =
            (within.map(|tiles| tiles.px()), self.enemy.at - self.prey.body.feet());
        offset.x.abs() <= sideways && (-above..=below).contains(&offset.y)
    }

    fn loose(&mut self, attack: &Attack, plan: &AttackPlan) {
        self.events.push(CombatEvent::Loosed);
        if let Some(summons) = attack.summons() {
            self.enemy.summon(&summons.kind, plan.zones.iter().map(|zone| zone.feet()).collect());
        }
        let art = attack.art.as_ref().map(|art| art.get_ref().clone());
        let (damage, cause) = (self.damage_of(attack), self.cause());
        if let Some(art) = &art {
            self.dangers.shots.extend(plan.missiles.iter().map(|missile| Shot {
                missile: missile.clone(),
                art: art.clone(),
                damage,
                cause: cause.clone(),
                shooter: self.enemy.key,
                waits: 0,
                can_be_parried: attack.returnable.unwrap_or(attack.kind() == AttackKind::Shot),
            }));
        }
        if matches!(attack.kind(), AttackKind::Rain | AttackKind::Recall | AttackKind::Burst) {
            let look = art.map_or(AreaLook::Ghosts, AreaLook::Tiled);
            plan.zones
                .iter()
                .for_each(|zone| self.harm(attack, *zone, look.clone(), attack.time.ticks()));
        }
    }

    fn come_down(&mut self, attack: &Attack, plan: &AttackPlan) {
        const IMPACT: Ticks = 4;
        self.events.push(CombatEvent::Thudded(plan.to));
        plan.zones.iter().for_each(|zone| self.harm(attack, *zone, AreaLook::None, IMPACT));
        if let Some(puddle) = &attack.leaves {
            let bounds = self.between_walls(plan.to, Bounds::standing(plan.to, puddle.size.px()));
            self.harm(
                attack,
                bounds,
                AreaLook::Tiled(puddle.art.get_ref().clone()),
                puddle.time.ticks(),
            );
            if let Some((area, own)) = self.dangers.areas.last_mut().zip(puddle.damage) {
                area.damage = own.0;
            }
        }
    }

    fn cause(&self) -> Cause {
        Cause(self.kind.id.clone(), self.enemy.attack().map(|(_, plan)| plan.attack))
    }

    fn damage_of(&self, attack: &Attack) -> u32 {
        let least = self.kind.hard(self.enemy.difficulty).and_then(|hard| hard.damage);
        attack.damage().max(least.map_or(0, |least| least.0))
    }

    fn harm(&mut self, attack: &Attack, bounds: Bounds, look: AreaLook, left: Ticks) {
        let (damage, lies_on_footing) = (self.damage_of(attack), attack.kind() == AttackKind::Leap);
        let cause = Some(self.cause());
        self.dangers.areas.push(HarmfulArea { bounds, look, damage, cause, left, lies_on_footing });
    }
}
