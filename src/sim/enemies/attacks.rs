//! Choosing an attack, telegraphing it and carrying it out. The aim is fixed when the windup
//! begins, and nothing hurts outside the zones that were shown.

use glam::Vec2;

use super::dangers::{AreaLook, HarmfulArea, Shot};
use super::missile::Missile;
use super::{Activity, Enemy, EnemyTurn};
use crate::base::geometry::{Bounds, Pair, tile_of};
use crate::base::units::{TILE, Ticks};
use crate::content::Tile;
use crate::content::enemies::{Attack, AttackKind, Phase};
use crate::sim::events::CombatEvent;

#[derive(Clone, Debug)]
pub struct AttackPlan {
    /// An index into the kind's attacks.
    pub attack: usize,
    /// Where it will hurt.
    pub zones: Vec<Bounds>,
    /// The body's way, and how high it arcs.
    from: Vec2,
    to: Vec2,
    arc: f32,
    missiles: Vec<Missile>,
}

impl AttackPlan {
    pub(super) fn shift(&mut self, by: Vec2) {
        (self.from, self.to) = (self.from + by, self.to + by);
        self.zones.iter_mut().for_each(|zone| *zone = zone.moved(by));
        self.missiles.iter_mut().for_each(|missile| missile.at += by);
    }

    fn body_at(&self, share: f32) -> Vec2 {
        let along = if share >= 1.0 { self.to } else { self.from.lerp(self.to, share) };
        along - Vec2::Y * self.arc * 4.0 * share * (1.0 - share)
    }
}

impl EnemyTurn<'_> {
    /// Returns whether it has begun something.
    pub(super) fn try_attack(&mut self, at: Vec2) -> bool {
        let can_begin = self.flies() || self.enemy.is_grounded(self.space);
        if self.enemy.pause > 0 || !can_begin || !self.is_on_screen() {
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

    /// Begins the first of its next `tried` attacks that can be made.
    fn attack_in_turn(&mut self, at: Vec2, except: Option<usize>, tried: usize) -> bool {
        let (own, next) = (&self.phase().attacks, self.enemy.next_attack);
        let in_turn = (0..own.len()).map(|n| own.start + (next + n) % own.len());
        let mut choices = in_turn.filter(|index| Some(*index) != except).take(tried);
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
                let rests = self.kind.attacks[slam].recovery.ticks();
                self.enemy.begin(Activity::Landing { rests });
            }
            None => return false,
        }
        self.enemy.skills_used = 0;
        true
    }

    fn wind_up(&mut self, plan: AttackPlan) {
        self.events.push(CombatEvent::WoundUp);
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
            self.enemy.begin(Activity::Recovering { lasts: attack.recovery.ticks() });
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

    /// How the attack would go against someone at `at`, if it can be made.
    fn plan(&self, index: usize, at: Vec2) -> Option<AttackPlan> {
        let (attack, from) = (&self.kind.attacks[index], self.enemy.at);
        let holds =
            |Pair(near, far): &Pair| (near.0..=far.0).contains(&((at.x - from.x).abs() / TILE));
        let ignores_cover =
            matches!(attack.kind(), AttackKind::Rain | AttackKind::Recall | AttackKind::Summon);
        if !attack.triggers.iter().any(holds) || !(ignores_cover || self.has_line_to(at)) {
            return None;
        }
        let mut plan = AttackPlan {
            attack: index,
            zones: Vec::new(),
            from,
            to: from,
            arc: 0.0,
            missiles: Vec::new(),
        };
        let ground = self.space.ground_below(at);
        let is_level = (ground.unwrap_or(at).y - from.y).abs() < self.enemy.kind.size.y;
        match attack.kind() {
            AttackKind::Charge | AttackKind::Wave if !is_level && !self.flies() => {
                return None;
            }
            AttackKind::Charge => self.plan_charge(attack, at, &mut plan),
            AttackKind::Leap => self.plan_leap(attack, ground?, &mut plan)?,
            AttackKind::Shot | AttackKind::Wave => self.plan_shots(attack, at, &mut plan),
            AttackKind::Rain => {
                let column = |offset: f32| {
                    Bounds::standing(ground.unwrap_or(at) + Vec2::X * offset, attack.size.px())
                };
                plan.zones = attack.offsets().map(column).collect();
            }
            AttackKind::Recall => {
                let count = self.kind.skills(self.enemy.hp, self.enemy.difficulty).unwrap_or(1);
                plan.zones = self.mechanic?.expectations(count as usize, attack.size.px().y);
            }
            AttackKind::Summon => {
                let (size, places) = (attack.size.px(), self.enemy.places_for(&attack.summons()?));
                let zone =
                    |at: Vec2| Bounds::standing(self.space.firm().nearest_room_for(at, size), size);
                plan.zones = places.into_iter().map(zone).collect();
            }
        }
        (!plan.zones.is_empty()).then_some(plan)
    }

    /// The part of a charging body that hurts: its front, or its middle if it flies.
    fn edge_of(&self, attack: &Attack, body: &Enemy) -> Bounds {
        match self.flies() {
            true => Bounds::around(body.bounds().centre(), attack.size.px()),
            false => self.between_walls(
                body.at,
                Bounds::standing(
                    body.at + Vec2::X * body.facing.sign() * body.kind.size.x / 2.0,
                    attack.size.px(),
                ),
            ),
        }
    }

    /// Rehearses it, to find how far it can go.
    fn plan_charge(&self, attack: &Attack, at: Vec2, plan: &mut AttackPlan) {
        const STEP: f32 = TILE / 4.0;
        let mut body = self.enemy.clone();
        let ahead = Vec2::X * body.facing.sign();
        let way =
            if self.flies() { (at - Vec2::Y * 2.0 - body.at).normalize_or(ahead) } else { ahead };
        plan.zones.push(self.edge_of(attack, &body));
        for _ in 0..(attack.distance() / STEP) as u32 {
            if !body.travel(way * STEP, self.space) {
                break;
            }
            let edge = self.edge_of(attack, &body);
            plan.to = body.at;
            match plan.zones.last_mut() {
                Some(last) if last.size().y <= edge.size().y + STEP => *last = last.joined(edge),
                _ => plan.zones.push(edge),
            }
        }
    }

    /// Finds room to land by `ground`, and the highest arc that clears everything on the way.
    fn plan_leap(&self, attack: &Attack, ground: Vec2, plan: &mut AttackPlan) -> Option<()> {
        let shifts =
            [0.0, 0.25, -0.25, 0.5, -0.5].map(|share| Vec2::X * share * self.enemy.kind.size.x);
        plan.to = shifts.map(|shift| ground + shift).into_iter().find(|to| {
            self.enemy.fits(*to, self.space) && self.space.ground_below(*to) == Some(*to)
        })?;
        let ticks = attack.time.ticks();
        [1.0, 0.6, 0.3, 0.0].into_iter().find(|share| {
            plan.arc = attack.distance() * share;
            (1..ticks)
                .all(|tick| self.enemy.fits(plan.body_at(tick as f32 / ticks as f32), self.space))
        })?;
        plan.zones = vec![self.between_walls(plan.to, Bounds::standing(plan.to, attack.size.px()))];
        Some(())
    }

    fn plan_shots(&self, attack: &Attack, at: Vec2, plan: &mut AttackPlan) {
        let (size, ahead) = (attack.size.px(), Vec2::X * self.enemy.facing.sign());
        let (from, aim) = match attack.kind() {
            AttackKind::Wave => (self.enemy.at - Vec2::Y * size.y / 2.0, ahead * TILE),
            _ => {
                let from = self.enemy.bounds().centre();
                (from, at - Vec2::Y * self.prey.body.size().y / 2.0 - from)
            }
        };
        let way = aim.normalize_or(ahead);
        for offset in attack.offsets() {
            let way = (way * aim.length().max(3.0 * TILE) + way.perp() * offset).normalize_or(way);
            let mut missile = Missile::new(
                from,
                way * attack.distance() / attack.time.0,
                attack.distance(),
                size,
            );
            let is_wave = attack.kind() == AttackKind::Wave;
            plan.missiles.push(if is_wave {
                missile.clone().along_the_ground()
            } else {
                missile.clone()
            });
            let mut marked = from;
            while missile.fly(self.space) {
                if missile.at.distance(marked) >= TILE * 0.7 {
                    marked = missile.at;
                    plan.zones.push(missile.bounds());
                }
            }
        }
    }

    /// `zone`, cut short at the first wall on each side of `feet`.
    fn between_walls(&self, feet: Vec2, mut zone: Bounds) -> Bounds {
        let (column, row) = (tile_of(feet.x), tile_of(feet.y - 1.0));
        let is_wall = |x: &i32| self.space.firm().tile(*x, row) == Tile::Solid;
        if let Some(wall) = (tile_of(zone.min.x)..column).rfind(is_wall) {
            zone.min.x = (wall + 1) as f32 * TILE;
        }
        if let Some(wall) = (column..=tile_of(zone.max.x)).find(is_wall) {
            zone.max.x = wall as f32 * TILE;
        }
        zone
    }

    fn loose(&mut self, attack: &Attack, plan: &AttackPlan) {
        self.events.push(CombatEvent::Loosed);
        if let Some(summons) = attack.summons() {
            self.enemy.summon(&summons.kind, plan.zones.iter().map(|zone| zone.feet()).collect());
        }
        let art = attack.art.as_ref().map(|art| art.get_ref().clone());
        if let Some(art) = &art {
            self.dangers.shots.extend(plan.missiles.iter().map(|missile| Shot {
                missile: missile.clone(),
                art: art.clone(),
                damage: attack.damage(),
                can_be_parried: attack.kind() == AttackKind::Shot,
            }));
        }
        if matches!(attack.kind(), AttackKind::Rain | AttackKind::Recall) {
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
        }
    }

    fn harm(&mut self, attack: &Attack, bounds: Bounds, look: AreaLook, left: Ticks) {
        let (damage, lies_on_footing) = (attack.damage(), attack.kind() == AttackKind::Leap);
        self.dangers.areas.push(HarmfulArea { bounds, look, damage, left, lies_on_footing });
    }
}
