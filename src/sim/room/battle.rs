//! Whatever is fighting in a room.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::Vec2;

use crate::base::ids::{EnemyId, EnemyKey, SpriteId};
use crate::base::units::{TILE, Ticks, Tiles};
use crate::content::Content;
use crate::content::combat::{BoltRules, Combat};
use crate::content::enemies::{EnemyKind, Spawn};
use crate::content::game_file::Pose;
use crate::content::room::MOST_SPAWNS;
use crate::content::terrain::Terrain;
use crate::model::character::Stance;
use crate::physics::Space;
use crate::physics::safety::is_in_void;
use crate::sim::bosses::Mechanic;
use crate::sim::enemies::dangers::Dangers;
use crate::sim::enemies::groups::standing;
use crate::sim::enemies::missile::Missile;
use crate::sim::enemies::{Enemy, EnemyTurn, Lure, Origin, Prey, spread_alarm};
use crate::sim::events::{CombatEvent, Events};
use crate::sim::ghosts::double::Double;
use crate::sim::player::Avatar;
use crate::sim::player::attention::Attention;
use crate::sim::player::fighter::Timed;

#[derive(Clone, Debug, Default)]
pub struct Battle {
    pub enemies: Vec<Enemy>,
    pub bolts: Vec<Bolt>,
    pub dangers: Dangers,
    /// With the enemy that it belongs to.
    pub mechanic: Option<(EnemyKey, Mechanic)>,
    /// The short freeze of a blow that has landed.
    pub freeze: Ticks,
    /// How long a boss has been fought for.
    pub duel: Ticks,
    /// A boss that has fallen, with how much longer its arena stays as it was and its prizes wait.
    pub dying: Option<Timed<Arc<Enemy>>>,
    /// Until a refight that has been won sends the player back.
    pub victory: Option<Ticks>,
    /// How far the noise that the player has made on this tick carries, in px.
    pub din: f32,
    /// Whether any enemy has been alert since they were placed.
    pub was_noticed: bool,
    /// The blows and kills of this tick that have yet to be rewarded.
    pub hits: u32,
    pub fallen: Vec<Enemy>,
    /// The locked fight that is under way.
    pub lockup: Option<Lockup>,
    /// The player's sideways speed on each of the last few ticks, oldest first.
    prey_speeds: VecDeque<f32>,
    /// Until the next enemy may begin an attack.
    turn_rest: Ticks,
    /// For trying a room or a fight out: no locked fight begins, and nor does an attack.
    pub is_truce: bool,
    next_key: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Lockup {
    /// Indices of the room's fights, and of that one's waves.
    pub fight: usize,
    pub wave: usize,
    /// Until that wave comes in. It is 0 once it has.
    pub wait: Ticks,
}

#[derive(Clone, Debug)]
pub struct Bolt {
    pub missile: Missile,
    pub damage: u32,
    /// The picture of the enemy's shot that it was, if it has been knocked back.
    pub returned: Option<SpriteId>,
    /// The radius of its burst, in px.
    pub burst: f32,
    /// How many enemies it can go through, and those that it has.
    pub pierces: usize,
    pub pierced: Vec<EnemyKey>,
}

impl Bolt {
    pub const SIZE: Vec2 = Vec2::splat(TILE / 3.0);

    /// As it is with no gem. `way` is of unit length.
    pub fn plain(from: Vec2, way: Vec2, damage: u32, rules: &BoltRules) -> Self {
        let missile =
            Missile::new(from, way * rules.speed.px_per_second(), rules.distance.px(), Self::SIZE);
        Self { missile, damage, returned: None, burst: 0.0, pierces: 0, pierced: Vec::new() }
    }
}

impl Battle {
    /// With those of `spawns` that `is_there`.
    pub fn new<'a>(
        spawns: impl Iterator<Item = &'a Spawn> + Clone,
        is_there: impl Fn(&Spawn) -> bool,
        terrain: &Terrain,
        rules: &Combat,
    ) -> Self {
        let next_key = spawns.clone().count();
        let alive = (0..).map(EnemyKey).zip(spawns).filter(|(_, spawn)| is_there(spawn));
        let enemies: Vec<Enemy> =
            alive.map(|(key, spawn)| Enemy::of_spawn(key, spawn, terrain, rules)).collect();
        let mechanic = enemies.iter().find_map(|enemy| {
            Some((enemy.key, Mechanic::new(enemy.behaviour().mechanic?, terrain, rules)))
        });
        Self { enemies, mechanic, next_key, ..Self::default() }
    }

    pub fn enemy(&self, key: EnemyKey) -> Option<&Enemy> {
        self.enemies.iter().find(|enemy| enemy.key == key)
    }

    pub fn enemy_mut(&mut self, key: EnemyKey) -> Option<&mut Enemy> {
        self.enemies.iter_mut().find(|enemy| enemy.key == key)
    }

    /// Whether the room cannot be left, nor its lanterns used.
    pub fn is_locked(&self) -> bool {
        self.lockup.is_some() || self.active_boss().is_some()
    }

    /// The boss that is tracking the player.
    pub fn active_boss(&self) -> Option<&Enemy> {
        self.enemies.iter().find(|enemy| enemy.is_alert() && enemy.kind.is_boss())
    }

    /// The room's mechanic, once the enemy that it belongs to has woken.
    pub fn active_mechanic(&self) -> Option<(&Enemy, &Mechanic)> {
        let (key, mechanic) = self.mechanic.as_ref()?;
        Some((self.enemy(*key).filter(|enemy| enemy.is_alert())?, mechanic))
    }

    pub fn is_hunting(&self) -> bool {
        self.enemies.iter().any(Enemy::is_after_player)
    }

    /// Whether an enemy can see the player themselves.
    pub fn is_watching(&self) -> bool {
        let sees = |enemy: &Enemy| enemy.suspicion.is_some_and(|suspicion| suspicion.is_sure);
        self.enemies.iter().any(|enemy| enemy.is_after_player() && sees(enemy))
    }

    /// Nearest first, leaving out any that are buried.
    pub fn enemies_seen_by(&self, avatar: &Avatar) -> Vec<&Enemy> {
        let is_shown = |enemy: &&Enemy| {
            !enemy.is_buried() && !enemy.is_unseen && avatar.attention.sees_body(enemy.bounds())
        };
        let mut seen: Vec<&Enemy> = self.enemies.iter().filter(is_shown).collect();
        let distance = |enemy: &Enemy| enemy.at.distance(avatar.player.at);
        seen.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        seen
    }

    /// The one that the cursor is on.
    pub fn marked_by(&self, attention: &Attention) -> Option<&Enemy> {
        self.enemy(attention.enemy?.0)
    }

    pub fn make_din(&mut self, heard_within: Tiles) {
        self.din = self.din.max(heard_within.px());
    }

    /// Gives each enemy its tick. The double and the lights may draw them off the player.
    pub fn run(
        &mut self,
        avatar: &Avatar,
        (double, lures): (Option<&Double>, Vec<Vec2>),
        is_on_path: bool,
        space: &Space,
        content: &Content,
        events: &mut Events,
    ) {
        let rules = &content.combat;
        let speed = self.reckon_speed(avatar.player.velocity.x, content);
        let prey = Prey::of(avatar, std::mem::take(&mut self.din), speed, space, content, events);
        let lure = |double: &Double| {
            let treads = double.beat().pose == Pose::Run;
            let din = rules.stealth.heard_within.get(&Stance::Walk).filter(|_| treads);
            let din =
                if double.deeds().is_empty() { din } else { Some(&rules.strike.heard_within) };
            Lure { body: double.bounds(&content.tuning), din: din.map_or(0.0, |range| range.px()) }
        };
        let prey = prey.with(double.map(lure), lures, is_on_path);
        let is_active = self.active_mechanic().is_some();
        if let Some((_, mechanic)) = self.mechanic.as_mut().filter(|_| is_active) {
            mechanic.tick(&avatar.player, rules);
        }
        self.turn_rest = self.turn_rest.saturating_sub(1);
        (0..self.enemies.len())
            .for_each(|index| self.give_turn(index, &prey, space, rules, events));
        for index in 0..self.enemies.len() {
            let (key, summoned) =
                (self.enemies[index].key, std::mem::take(&mut self.enemies[index].summoning));
            self.bring_in(key, summoned, avatar.player.at, space, content, events);
        }
        let is_lost = |enemy: &Enemy| is_in_void(enemy.at, space.firm(), &content.tuning);
        while let Some(index) = self.enemies.iter().position(is_lost) {
            self.remove(index);
        }
        spread_alarm(&mut self.enemies, rules, events);
        self.was_noticed |= self.is_hunting();
    }

    /// The mean of late, so that stopping for each swing does not fool an aim.
    fn reckon_speed(&mut self, now: f32, content: &Content) -> f32 {
        let (sprint, ticks) = (
            content.tuning.speed.sprint.px_per_second(),
            content.combat.enemies.reckoning_time.ticks(),
        );
        self.prey_speeds.push_back(now.clamp(-sprint, sprint));
        self.prey_speeds.drain(..self.prey_speeds.len().saturating_sub(ticks as usize));
        self.prey_speeds.iter().sum::<f32>() / self.prey_speeds.len() as f32
    }

    fn give_turn(
        &mut self,
        index: usize,
        prey: &Prey,
        space: &Space,
        rules: &Combat,
        events: &mut Events,
    ) {
        let groups = &rules.enemies.groups;
        let mut standing =
            standing(&self.enemies[index], &self.enemies, self.turn_rest > 0, groups);
        standing.may_attack &= !self.is_truce;
        let (enemy, dangers) = (&mut self.enemies[index], &mut self.dangers);
        let (kind, was_attacking) = (&*enemy.kind.clone(), enemy.attack().is_some());
        let mechanic = self.mechanic.as_ref().map(|(_, mechanic)| mechanic);
        EnemyTurn { enemy, kind, prey, standing, space, mechanic, rules, dangers, events }.tick();
        if !was_attacking && self.enemies[index].attack().is_some() {
            self.turn_rest = groups.gap.ticks();
        }
    }

    /// They come knowing where the player is.
    pub fn bring_in(
        &mut self,
        summoner: EnemyKey,
        summoned: Vec<(EnemyId, Vec2)>,
        player: Vec2,
        space: &Space,
        content: &Content,
        events: &mut Events,
    ) {
        for (kind, at) in summoned.into_iter().take(MOST_SPAWNS.saturating_sub(self.enemies.len()))
        {
            let enemy = self.add(
                Origin::SummonedBy(summoner),
                content.enemies[&kind].clone(),
                at,
                space,
                &content.combat,
            );
            enemy.alert_to(player, &content.combat, events);
            events.push(CombatEvent::Summoned(enemy.at));
        }
    }

    pub fn add(
        &mut self,
        origin: Origin,
        kind: Arc<EnemyKind>,
        at: Vec2,
        space: &Space,
        rules: &Combat,
    ) -> &mut Enemy {
        let (key, index) = (EnemyKey(self.next_key), self.enemies.len());
        self.next_key += 1;
        self.enemies.push(Enemy::new(key, origin, kind, at, space.firm(), rules));
        &mut self.enemies[index]
    }

    pub fn remove(&mut self, index: usize) -> Enemy {
        let enemy = self.enemies.remove(index);
        if let Origin::SummonedBy(key) = enemy.origin
            && let Some(summoner) = self.enemy_mut(key)
        {
            summoner.minions = summoner.minions.saturating_sub(1);
        }
        enemy
    }
}
