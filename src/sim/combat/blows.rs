//! Blows that land on enemies. `spoils` rewards them afterwards.

use glam::Vec2;

use crate::base::geometry::Bounds;
use crate::base::ids::EnemyKey;
use crate::base::units::{TILE, Tiles};
use crate::content::Content;
use crate::content::combat::Combat;
use crate::content::enemies::Stimulus;
use crate::content::terrain::Terrain;
use crate::model::character::Refusal;
use crate::sim::enemies::Enemy;
use crate::sim::events::{CombatEvent, Events};
use crate::sim::room::RoomState;
use crate::sim::room::battle::Battle;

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

/// Buried or not, with no wall between them and a player at `feet`.
pub fn enemies_touching(
    area: Bounds,
    feet: Vec2,
    battle: &Battle,
    terrain: &Terrain,
) -> Vec<EnemyKey> {
    let chest = feet - Vec2::Y * TILE * 0.75;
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

pub fn land_blow(
    blow: Blow,
    key: EnemyKey,
    battle: &mut Battle,
    rules: &Combat,
    events: &mut Events,
) {
    let Some(index) = battle.enemies.iter().position(|enemy| enemy.key == key) else { return };
    let enemy = &mut battle.enemies[index];
    let at = enemy.bounds().centre();
    enemy.alert_to(blow.from, rules, events);
    let mechanic = battle.mechanic.as_mut().filter(|(owner, _)| *owner == key);
    let refusal = mechanic.and_then(|(_, mechanic)| mechanic.admit_blow(rules).err());
    if let Some(why) = refusal.or(enemy.kind.armoured.then_some(Refusal::Armoured)) {
        events.push(why);
        return events.push(CombatEvent::Deflected(at));
    }
    enemy.hp = enemy.hp.saturating_sub(blow.damage);
    enemy.flash = rules.hits.flash_time.ticks();
    let is_moved =
        !enemy.kind.steadfast || blow.throws.is_some() || (blow.unearths && enemy.is_buried());
    if is_moved && !enemy.kind.is_boss() {
        enemy.stagger(blow.from, blow.throws.unwrap_or(rules.hits.knockback), &rules.hits);
    }
    let is_slain = enemy.hp == 0;
    enemy.react(
        if is_slain { Stimulus::Slain } else { Stimulus::Hit },
        blow.from,
        &rules.enemies.dodge,
    );
    battle.freeze =
        if is_slain { rules.hits.kill_freeze_time } else { rules.hits.freeze_time }.ticks();
    battle.hits += 1;
    if is_slain {
        let fallen = battle.remove(index);
        battle.fallen.push(fallen);
    }
    events.push(CombatEvent::Hit(at));
}

/// `caster` is where the player now is.
pub fn fly_bolts(caster: Vec2, room: &mut RoomState, content: &Content, events: &mut Events) {
    let (RoomState { battle, space, machinery, layout, .. }, rules) = (room, &content.combat);
    for mut bolt in std::mem::take(&mut battle.bolts) {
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
        for key in hit {
            land_blow(Blow::of(bolt.damage, caster), key, battle, rules, events);
        }
        battle.bolts.extend(flies_on.then_some(bolt));
    }
}
