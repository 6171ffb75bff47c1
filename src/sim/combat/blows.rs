//! Blows that land on enemies. `spoils` rewards them afterwards.

use glam::Vec2;

use crate::base::geometry::{Bounds, Facing};
use crate::base::ids::EnemyKey;
use crate::base::units::{TILE, Tiles};
use crate::content::Content;
use crate::content::combat::Combat;
use crate::content::enemies::Stimulus;
use crate::content::terrain::Terrain;
use crate::model::character::Refusal;
use crate::sim::enemies::dangers::Shot;
use crate::sim::enemies::missile::Missile;
use crate::sim::enemies::{Activity, Enemy, Means};
use crate::sim::events::{Cause, CombatEvent, Events};
use crate::sim::room::RoomState;
use crate::sim::room::battle::{Battle, Bolt};

/// Above the player's feet, in px.
const CHEST: f32 = TILE * 0.75;

#[derive(Clone, Copy)]
pub struct Blow {
    pub means: Means,
    pub damage: u32,
    /// The feet of whoever dealt it.
    pub from: Vec2,
    /// It moves even a steadfast enemy this far.
    pub throws: Option<Tiles>,
    /// It brings up one that is buried.
    pub unearths: bool,
}

impl Blow {
    pub fn of(means: Means, damage: u32, from: Vec2) -> Self {
        Self { means, damage, from, throws: None, unearths: false }
    }
}

/// Buried or not, with no wall between them and a player at `feet`.
pub fn enemies_touching(
    area: Bounds,
    feet: Vec2,
    battle: &Battle,
    terrain: &Terrain,
) -> Vec<EnemyKey> {
    let chest = feet - Vec2::Y * CHEST;
    let is_touched = |enemy: &&Enemy| {
        let body = enemy.bounds().grown(-Vec2::ONE);
        body.overlaps(area) && terrain.is_clear(chest, chest.max(body.min).min(body.max), |_| false)
    };
    battle.enemies.iter().filter(is_touched).map(|enemy| enemy.key).collect()
}

pub fn enemies_exposed(area: Bounds, battle: &Battle) -> Vec<EnemyKey> {
    let is_exposed = |enemy: &&Enemy| !enemy.is_buried() && enemy.bounds().overlaps(area);
    battle.enemies.iter().filter(is_exposed).map(|enemy| enemy.key).collect()
}

/// Returns where it did harm, if it did.
pub fn land_blow(
    blow: Blow,
    key: EnemyKey,
    room: &mut RoomState,
    rules: &Combat,
    events: &mut Events,
) -> Option<Vec2> {
    let RoomState { battle, space, .. } = room;
    let index = battle.enemies.iter().position(|enemy| enemy.key == key)?;
    let enemy = &mut battle.enemies[index];
    let (at, was_open) = (enemy.bounds().centre(), enemy.is_off_guard() || enemy.is_exposed());
    enemy.alert_to(blow.from, rules, events);
    if is_turned(blow, index, battle, rules, events) {
        return None;
    }
    let enemy = &mut battle.enemies[index];
    (enemy.hp, enemy.flash) = (enemy.hp.saturating_sub(blow.damage), rules.hits.flash_time.ticks());
    enemy.smarting = enemy.smarting.saturating_add(blow.damage);
    if blow.means == Means::Bolt {
        enemy.lit = rules.enemies.lit_time.ticks();
    }
    match blow.throws {
        _ if blow.means == Means::Return && enemy.behaviour().flies() => {
            enemy.be_downed(rules.enemies.downed_time)
        }
        _ if enemy.kind.is_boss() => {}
        Some(distance) => enemy.stagger(blow.from, distance, &rules.hits),
        None if blow.unearths && enemy.is_buried() => {
            enemy.stagger(blow.from, rules.hits.knockback, &rules.hits)
        }
        None if enemy.kind.steadfast => {}
        None => enemy.flinch(blow.from, space, &rules.hits),
    }
    let is_slain = enemy.hp == 0;
    let stimulus = if is_slain { Stimulus::Slain } else { Stimulus::Hit };
    enemy.react(stimulus, blow.from, &rules.enemies.dodge);
    let freeze = match (is_slain, was_open) {
        (true, _) => rules.hits.kill_freeze_time,
        (false, true) => rules.hits.heavy_freeze_time,
        (false, false) => rules.hits.freeze_time,
    };
    (battle.freeze, battle.hits) = (freeze.ticks(), battle.hits + 1);
    if is_slain {
        let fallen = battle.remove(index);
        let followers = battle.enemies.iter_mut().filter(|other| fallen.commands(other));
        followers.for_each(|follower| follower.falter(rules.enemies.groups.leaderless_time));
        battle.fallen.push(fallen);
    }
    let way = Facing::of(at.x - blow.from.x).unwrap_or(Facing::Right);
    events.push(CombatEvent::Hit { at, way, is_heavy: is_slain || was_open });
    Some(at)
}

/// Whether a roar, a defence or a boss's mechanic stops the blow. If so, it says why.
fn is_turned(
    blow: Blow,
    index: usize,
    battle: &mut Battle,
    rules: &Combat,
    events: &mut Events,
) -> bool {
    let enemy = &battle.enemies[index];
    let is_roaring = matches!(enemy.activity, Activity::Roaring { .. });
    let mechanic = battle.mechanic.as_mut().filter(|(owner, _)| *owner == enemy.key && !is_roaring);
    let refusal = (enemy.turns(blow.means, blow.from)).or_else(|| {
        mechanic.and_then(|(_, mechanic)| mechanic.admit_blow(blow.damage, rules).err())
    });
    if refusal.is_none() && !is_roaring {
        return false;
    }
    let (body, chest) = (enemy.bounds(), blow.from - Vec2::Y * CHEST);
    let at = chest.clamp(body.min, body.max);
    if refusal == Some(Refusal::Mirrored) {
        let velocity = (chest - body.centre()).normalize_or(Vec2::X)
            * rules.enemies.turned_bolt_speed.px_per_second();
        let windup = match enemy.kind.is_boss() {
            true => rules.enemies.least_boss_windup,
            false => rules.enemies.least_windup,
        };
        battle.dangers.shots.push(Shot {
            missile: Missile::new(at, velocity, rules.bolt.distance.px(), Bolt::SIZE),
            art: rules.art.bolt.get_ref().clone(),
            damage: 1,
            cause: Cause(enemy.kind.id.clone(), None),
            can_be_parried: false,
            shooter: enemy.key,
            waits: windup.ticks(),
        });
    }
    refusal.into_iter().for_each(|why| events.push(why));
    events.push(CombatEvent::Deflected(at));
    true
}

/// `caster` is where the player now is.
pub fn fly_bolts(caster: Vec2, room: &mut RoomState, content: &Content, events: &mut Events) {
    for mut bolt in std::mem::take(&mut room.battle.bolts) {
        let RoomState { battle, space, machinery, layout, .. } = room;
        let mut flies_on = bolt.missile.fly(space);
        flies_on &= !machinery.strike(bolt.missile.bounds(), layout, &content.tuning, events);
        let mut hit = enemies_exposed(bolt.missile.bounds(), battle);
        hit.retain(|key| !bolt.pierced.contains(key));
        hit.truncate(bolt.pierces + 1 - bolt.pierced.len());
        bolt.pierced.extend(&hit);
        flies_on &= bolt.pierced.len() <= bolt.pierces;
        if bolt.burst > 0.0 && !flies_on {
            hit = enemies_exposed(
                Bounds::around(bolt.missile.at, Vec2::splat(2.0 * bolt.burst)),
                battle,
            );
            events.push(CombatEvent::Burst(bolt.missile.at));
        }
        let means = if bolt.returned.is_some() { Means::Return } else { Means::Bolt };
        for key in hit {
            let blow = Blow::of(means, bolt.damage, caster);
            flies_on &= land_blow(blow, key, room, &content.combat, events).is_some();
        }
        room.battle.bolts.extend(flies_on.then_some(bolt));
    }
}
