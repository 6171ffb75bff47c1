//! Where an attack will go. The aim is fixed when the windup begins, and nothing hurts outside the
//! zones that were shown.

use glam::Vec2;

use super::missile::Missile;
use super::{Enemy, EnemyTurn};
use crate::base::geometry::{Bounds, Facing, Pair, tile_at, tile_of};
use crate::base::units::{TILE, Tiles};
use crate::content::Tile;
use crate::content::enemies::{Attack, AttackKind};
use crate::physics::Body;

#[derive(Clone, Debug)]
pub struct AttackPlan {
    /// An index into the kind's attacks.
    pub attack: usize,
    /// Where it will hurt.
    pub zones: Vec<Bounds>,
    /// The body's way, and how high it arcs.
    pub from: Vec2,
    pub to: Vec2,
    arc: f32,
    pub(super) facing: Facing,
    pub(super) missiles: Vec<Missile>,
}

impl AttackPlan {
    pub(super) fn shift(&mut self, by: Vec2) {
        (self.from, self.to) = (self.from + by, self.to + by);
        self.zones.iter_mut().for_each(|zone| *zone = zone.moved(by));
        self.missiles.iter_mut().for_each(|missile| missile.at += by);
    }

    pub(super) fn body_at(&self, share: f32) -> Vec2 {
        let along = if share >= 1.0 { self.to } else { self.from.lerp(self.to, share) };
        along - Vec2::Y * self.arc * 4.0 * share * (1.0 - share)
    }
}

impl EnemyTurn<'_> {
    /// How the attack would go against someone at `at`, if it can be made.
    pub(super) fn plan(&self, index: usize, at: Vec2) -> Option<AttackPlan> {
        let (attack, from) = (&self.kind.attacks[index], self.enemy.at);
        let holds =
            |Pair(near, far): &Pair| (near.0..=far.0).contains(&((at.x - from.x).abs() / TILE));
        let ignores_cover = matches!(
            attack.kind(),
            AttackKind::Rain | AttackKind::Recall | AttackKind::Summon | AttackKind::Burst
        );
        if !attack.triggers.iter().any(holds) || !(ignores_cover || self.has_line_to(at)) {
            return None;
        }
        let ahead = self.ahead_of_prey(attack, at);
        ahead.and_then(|ahead| self.plan_at(index, ahead)).or_else(|| self.plan_at(index, at))
    }

    /// Where a player who keeps going will be as an attack that leads them lands.
    fn ahead_of_prey(&self, attack: &Attack, at: Vec2) -> Option<Vec2> {
        let leads = attack.leads.filter(|_| at == self.prey.body.feet())?;
        let flight = match attack.kind() {
            AttackKind::Leap => attack.time.0,
            // On the ground it only chooses a side.
            AttackKind::Charge if !self.flies() => 0.0,
            AttackKind::Charge | AttackKind::Shot => attack.time.0 / 2.0,
            _ => 0.0,
        };
        let way = self.prey.speed * (attack.windup.get_ref().0 + flight) * leads.0;
        let mut body = Body { at, size: self.prey.body.size(), mask: Body::FLIER };
        let steps = (2.0 * way.abs() / TILE).ceil();
        for _ in 0..steps as u32 {
            body.at = self.space.sweep(body, Vec2::X * way / steps).at;
        }
        Some(body.at).filter(|ahead| *ahead != at)
    }

    fn plan_at(&self, index: usize, at: Vec2) -> Option<AttackPlan> {
        let (attack, from) = (&self.kind.attacks[index], self.enemy.at);
        let toward = Facing::of(at.x - from.x).filter(|_| self.kind.turns_in.is_none());
        let mut plan = AttackPlan {
            facing: toward.unwrap_or(self.enemy.facing),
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
                let is_open = |zone: &Bounds| {
                    let foot = tile_at(zone.feet() - Vec2::Y);
                    self.space.firm().tile(foot.x, foot.y) != Tile::Solid
                };
                plan.zones = attack.offsets().map(column).filter(is_open).collect();
            }
            AttackKind::Burst => plan.zones = vec![Bounds::standing(from, attack.size.px())],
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
    pub(super) fn edge_of(&self, attack: &Attack, body: &Enemy) -> Bounds {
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
        let mut body = Enemy { facing: plan.facing, ..self.enemy.clone() };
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
        let (size, ahead) = (attack.size.px(), Vec2::X * plan.facing.sign());
        let (from, aim) = match attack.kind() {
            AttackKind::Wave => {
                let gap = attack.clears.map_or(0.0, Tiles::px);
                (self.enemy.at - Vec2::Y * (gap + size.y / 2.0), ahead * TILE)
            }
            _ => {
                let from = self.enemy.bounds().centre();
                (from, at - Vec2::Y * self.prey.body.size().y / 2.0 - from)
            }
        };
        let way = aim.normalize_or(ahead);
        let fan = attack.offsets().map(|offset| {
            (way * aim.length().max(3.0 * TILE) + way.perp() * offset).normalize_or(way)
        });
        for way in fan.chain(attack.both_ways.then_some(way.with_x(-way.x))) {
            let speed = attack.distance() / attack.time.0;
            let missile = Missile::new(from, way * speed, attack.distance(), size);
            plan.zones.extend(missile.course(self.space));
            plan.missiles.push(match attack.kind() {
                AttackKind::Wave => missile.along_the_ground(),
                _ => missile,
            });
        }
    }

    /// `zone`, cut short at the first wall on each side of `feet`.
    pub(super) fn between_walls(&self, feet: Vec2, mut zone: Bounds) -> Bounds {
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
}
