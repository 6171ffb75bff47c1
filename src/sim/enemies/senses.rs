//! What enemies see and hear.

use std::sync::Arc;

use glam::{IVec2, Vec2};

use super::{Enemy, EnemyTurn, Origin};
use crate::base::geometry::{Bounds, tile_of};
use crate::base::ids::EnemyKey;
use crate::base::units::{TILE, Ticks};
use crate::content::combat::Combat;
use crate::content::enemies::{Detection, Spawn};
use crate::content::terrain::Terrain;
use crate::content::{Content, Tile};
use crate::model::character::{Form, Support};
use crate::physics::Space;
use crate::sim::events::{CombatEvent, Event, Events};
use crate::sim::player::Avatar;
use crate::sim::player::fighter::Act;

/// The player, as enemies know of them.
pub struct Prey {
    pub body: Bounds,
    /// The footing that is under them, however far.
    pub ground: Vec2,
    pub is_swinging: bool,
    /// Sideways and of late, in px a second.
    pub speed: f32,
    form: Form,
    /// The share of its range within which an enemy that is at ease notices them.
    exposure: f32,
    /// How far they can be heard on this tick, in px.
    din: f32,
    decoy: Option<Vec2>,
    double: Option<Lure>,
    is_on_path: bool,
    is_hidden: bool,
    /// The fairy is with them, and is a light.
    pub(super) has_fairy: bool,
    /// The scout, and then the wicks that are burning.
    pub(super) lures: Vec<Vec2>,
}

/// The double, whom enemies take for the player.
#[derive(Clone, Copy)]
pub struct Lure {
    pub body: Bounds,
    /// How far it can be heard on this tick, in px.
    pub din: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Suspicion {
    /// Where it believes the player's feet are.
    pub at: Vec2,
    /// Whether it can see that they are.
    pub is_sure: bool,
    /// It is the double that is there.
    pub is_fooled: bool,
    /// Since it last saw or heard them.
    stale: Ticks,
}

impl Prey {
    /// `din` is how far the player's blows have carried, in px.
    pub fn of(
        avatar: &Avatar,
        din: f32,
        speed: f32,
        space: &Space,
        content: &Content,
        events: &Events,
    ) -> Self {
        let Avatar { player, fighter, .. } = avatar;
        let lands = events.0.iter().any(|event| matches!(event, Event::Landed { .. }));
        let treads = lands || (player.support != Support::Air && player.velocity != Vec2::ZERO);
        let stealth = &content.combat.stealth;
        let steps = stealth.heard_within.get(&player.stance()).filter(|_| treads);
        Self {
            body: player.bounds(&content.tuning.body),
            ground: space.ground_below(player.at).unwrap_or(player.at),
            is_swinging: fighter.act() == Some(Act::Strike),
            speed,
            exposure: stealth.exposure(player.stance()),
            form: avatar.form,
            din: din.max(steps.map_or(0.0, |range| range.px())),
            decoy: fighter.decoy.map(|decoy| decoy.what.0),
            double: None,
            is_on_path: false,
            is_hidden: avatar.is_hidden(space, &content.tuning),
            has_fairy: !avatar.is_scouting() && avatar.form == Form::Light,
            lures: Vec::new(),
        }
    }

    pub fn with(self, double: Option<Lure>, lures: Vec<Vec2>, is_on_path: bool) -> Self {
        Self { double, lures, is_on_path, ..self }
    }
}

impl Suspicion {
    /// Recent enough to attack on.
    pub(super) fn is_fresh(&self) -> bool {
        const MOMENT: Ticks = 20;
        self.stale <= MOMENT
    }
}

impl Enemy {
    pub fn alert_to(&mut self, at: Vec2, rules: &Combat, events: &mut Events) {
        if self
            .suspicion
            .replace(Suspicion { at, is_sure: false, is_fooled: false, stale: 0 })
            .is_none()
        {
            let (is_boss, pause) = (self.kind.is_boss(), self.kind.phases[self.phase].pause);
            let startle = rules.stealth.startle_time.ticks() + u32::from(is_boss) * pause.ticks();
            (self.pause, self.halt) = (self.pause.max(startle), startle);
            events.push(if is_boss { CombatEvent::BossWoke } else { CombatEvent::Noticed });
        }
    }
}

impl EnemyTurn<'_> {
    pub(super) fn notice(&mut self) {
        let (prey, is_boss) = (self.prey, self.kind.boss.is_some());
        let feet = prey.body.feet();
        // Nobody hides from a boss that has woken, nor in a locked fight except in cover.
        let is_tracking = (is_boss && self.enemy.is_alert())
            || (self.enemy.origin == Origin::Wave && !self.is_foiled_by_cover());
        let in_range = |at: Vec2| at.distance(self.enemy.at) <= self.kind.range.px();
        let decoy = prey.decoy.filter(|at| is_tracking || (!is_boss && in_range(*at)));
        let is_heard =
            |at: Vec2, din: f32| !is_boss && !self.kind.deaf && at.distance(self.enemy.at) < din;
        let sees =
            |lure: &Lure| self.enemy.sees(lure.body, Form::Light, 1.0, self.space, self.rules);
        let lure = prey
            .double
            .filter(|lure| !is_boss && (sees(lure) || is_heard(lure.body.feet(), lure.din)));
        let seen = match lure {
            Some(lure) => sees(&lure).then_some(lure.body.feet()),
            None => decoy.or((is_tracking || self.sees_quarry()).then_some(feet)),
        };
        let heard = lure.map(|lure| lure.body.feet()).or(is_heard(feet, prey.din).then_some(feet));
        let sensed = seen.or(heard);
        if self.enemy.lies_in_wait && !self.enemy.is_alert() {
            // It watches the worn way and nothing else, and is not seen until it springs.
            self.enemy.is_unseen = prey.is_on_path && seen.is_none();
            if let Some(at) = seen.filter(|_| prey.is_on_path) {
                self.enemy.alert_to(at, self.rules, self.events);
                self.enemy.pause = 0;
            }
        } else if let Some(at) = sensed {
            self.enemy.alert_to(at, self.rules, self.events);
        }
        self.enemy.lies_in_wait &= !self.enemy.is_alert();
        self.enemy.is_unseen &= self.enemy.lies_in_wait;
        self.enemy.suspicion.take_if(|suspicion| {
            suspicion.is_sure = seen.is_some();
            suspicion.is_fooled |= lure.is_some();
            suspicion.stale += 1;
            suspicion.stale > self.rules.stealth.memory_time.ticks()
        });
    }

    fn sees_quarry(&self) -> bool {
        let Prey { body, form, exposure, .. } = *self.prey;
        !self.is_foiled_by_cover() && self.enemy.sees(body, form, exposure, self.space, self.rules)
    }

    fn is_foiled_by_cover(&self) -> bool {
        self.prey.is_hidden && self.enemy.looks_along_lines()
    }

    pub(super) fn has_line_to(&self, feet: Vec2) -> bool {
        self.enemy.has_line_to(Bounds::standing(feet, self.prey.body.size()), self.space)
    }
}

/// The tiles in which a player in Light would be seen by an enemy that has just been placed.
pub fn watched_tiles(spawn: &Spawn, terrain: &Arc<Terrain>, content: &Content) -> Vec<IVec2> {
    let (enemy, space) =
        (Enemy::of_spawn(EnemyKey(0), spawn, terrain, &content.combat), Space::new(terrain, None));
    let is_watched = |tile: &IVec2| {
        let body = content.tuning.body.bounds((tile.as_vec2() + Vec2::new(0.5, 1.0)) * TILE, false);
        terrain.tile(tile.x, tile.y) != Tile::Solid
            && enemy.sees(body, Form::Light, 1.0, &space, &content.combat)
    };
    terrain.all_tiles().filter(is_watched).collect()
}

impl Enemy {
    /// How far ahead it sees someone in `form` whose stance has this `exposure`, in px.
    pub fn sight(&self, form: Form, exposure: f32, rules: &Combat) -> f32 {
        let (range, is_boss) = (self.kind.range.px(), self.kind.is_boss());
        // One that sees through Shade sees a crouch as well.
        let range = if is_boss || self.is_alert() || self.kind.sees_shade {
            range
        } else {
            range * exposure
        };
        match form {
            Form::Light => range,
            Form::Shade if is_boss => f32::MIN,
            Form::Shade if self.kind.sees_shade => range,
            Form::Shade => range.min(rules.stealth.shade_sight.px()),
        }
    }

    /// Cover hides the player only from such a one.
    pub fn looks_along_lines(&self) -> bool {
        self.detection == Detection::LineOfSight
    }

    fn sees(&self, body: Bounds, form: Form, exposure: f32, space: &Space, rules: &Combat) -> bool {
        let (feet, mut range) = (body.feet(), self.sight(form, exposure, rules));
        let is_behind = (feet.x - self.at.x) * self.facing.sign() < 0.0;
        if self.kind.looks_ahead && is_behind && !self.is_alert() {
            range = range.min(rules.stealth.sight_behind.px());
        }
        feet.distance(self.at) <= range
            && (self.detection == Detection::Radius || self.has_line_to(body, space))
    }

    /// Tries the middle of a body, and its feet.
    fn has_line_to(&self, body: Bounds, space: &Space) -> bool {
        let terrain = space.firm();
        let (eye, column, row) = (self.bounds().centre(), tile_of(self.at.x), tile_of(self.at.y));
        let is_ledge =
            |x: i32| terrain.tile(x, row) == Tile::Solid && terrain.tile(x, row - 1) != Tile::Solid;
        let is_own_footing = |tile: IVec2| {
            let between = tile.x.min(column)..=tile.x.max(column);
            // Its own column may be just over the edge.
            tile.y == row && between.filter(|x| *x != column || *x == tile.x).all(is_ledge)
        };
        let is_standing = self.is_grounded(space);
        [body.size().y / 2.0, 1.0].into_iter().any(|height| {
            terrain.is_clear(eye, body.feet() - Vec2::Y * height, |tile| {
                is_standing && is_own_footing(tile)
            })
        })
    }
}

/// One that calls, and can see the player, tells the rest where they are.
pub fn spread_alarm(enemies: &mut [Enemy], rules: &Combat, events: &mut Events) {
    let call = |enemy: &Enemy| {
        let sighting = enemy.suspicion.filter(|suspicion| suspicion.is_sure)?;
        Some((enemy.at, enemy.kind.calls?.px(), sighting))
    };
    for (from, carries, sighting) in enemies.iter().filter_map(call).collect::<Vec<_>>() {
        for enemy in enemies.iter_mut() {
            let is_sure = enemy.suspicion.is_some_and(|own| own.is_sure);
            let heeds = !enemy.kind.is_boss() && !enemy.lies_in_wait && !is_sure;
            if heeds && enemy.at.distance(from) <= carries {
                enemy.alert_to(sighting.at, rules, events);
                enemy.suspicion.iter_mut().for_each(|own| own.is_fooled = sighting.is_fooled);
            }
        }
    }
}
