//! What is seen of enemies, of what they are about to do, and of what flies between.

use glam::Vec2;

use crate::base::colour::Rgb;
use crate::base::geometry::{Bounds, Facing, tile_at};
use crate::base::ids::SpriteId;
use crate::base::units::{TICK, TILE};
use crate::combat::dangers::{Harm, Look, Missile};
use crate::combat::moves::Act;
use crate::content::Content;
use crate::content::enemies::{AttackKind, EnemyPose};
use crate::content::game_file::Pose;
use crate::enemies::{Activity, Enemy};
use crate::model::character::Relationship;
use crate::scene::battle::{BossBar, Foe, Perch, Warning};
use crate::scene::{Layer, Sprite};
use crate::world::World;

pub fn foes(world: &World, content: &Content) -> Vec<Foe> {
    let foe = |enemy: &Enemy| Foe {
        bounds: enemy.bounds(),
        health: enemy.health(content),
        is_alert: enemy.is_alert(),
        is_sure: enemy.suspicion.is_some_and(|suspicion| suspicion.is_sure),
        is_boss: enemy.kind(content).boss.is_some(),
    };
    world.foes_in_sight().into_iter().map(foe).collect()
}

/// They show whether or not their maker does: what can hurt is never hidden.
pub fn warnings(world: &World, content: &Content) -> Vec<Warning> {
    let mut warnings = Vec::new();
    for enemy in &world.battle.enemies {
        let Some(plan) = enemy.doing.plan() else { continue };
        let attack = &enemy.kind(content).attacks[plan.attack];
        let progress = match (&enemy.doing, attack.kind()) {
            (Activity::WindingUp(_), _) => {
                enemy.age as f32 / attack.windup.get_ref().ticks() as f32
            }
            (_, AttackKind::Charge | AttackKind::Leap) => 1.0,
            _ => continue,
        };
        let colour = Some(content.tuning.cues().warning);
        warnings.extend(plan.zones.iter().map(|zone| Warning { bounds: *zone, progress, colour }));
    }
    let dangers = &world.battle.dangers;
    let shots = dangers.shots.iter().map(|shot| shot.missile.bounds());
    let hurting = dangers.harms.iter().map(|harm| harm.bounds).chain(shots);
    warnings.extend(hurting.map(|bounds| Warning { bounds, progress: 1.0, colour: None }));
    warnings
}

pub fn perches(world: &World, content: &Content) -> Vec<Perch> {
    let (rules, colours) = (&content.combat.habit, content.tuning.cues());
    let perches = world.lair().into_iter().flat_map(|lair| &lair.perches);
    perches
        .map(|perch| {
            // It blushes a little as it nears the line, and then turns all at once.
            let is_cold = perch.is_cold(rules);
            let share = if is_cold { 0.4 * perch.warmth / rules.cold_below.0 } else { 1.0 };
            let colour = colours.cold.mix(colours.warm, share);
            Perch { edge: perch.edge, warmth: perch.warmth, is_cold, colour }
        })
        .collect()
}

pub fn boss_bar(world: &World, content: &Content) -> Option<BossBar> {
    let boss = world.duellist(content)?;
    let (name, learning) = (&boss.kind(content).name, world.lair().map_or(0, |lair| lair.learning));
    let seconds = (learning as f32 * TICK).ceil();
    let name = match learning {
        0 => name.to_string(),
        _ => content.words.fight.learning.with(&[("name", name), ("seconds", &seconds)]),
    };
    Some(BossBar { name, health: boss.health(content), is_guarded: learning > 0 })
}

pub fn sprites(world: &World, lag: f32, content: &Content) -> Vec<Sprite> {
    let (battle, art) = (&world.battle, &content.combat.art);
    // Nothing has moved since the last tick while a blow is frozen.
    let lag = if world.is_frozen() { 0.0 } else { lag };
    let mut sprites = Vec::new();
    for enemy in battle.enemies.iter().filter(|enemy| world.sees_enemy(enemy)) {
        let body = enemy_sprite(enemy, world, lag, content);
        if matches!(enemy.doing, Activity::Bound { .. } | Activity::Frightened { .. }) {
            let at = body.at - Vec2::Y * enemy.bounds().size().y / 4.0;
            sprites.push(Sprite::new(art.tether.get_ref().clone(), Layer::Attack, at, world.ticks));
        }
        sprites.push(body);
    }
    let flying = |missile: &Missile, art: &SpriteId| {
        let at = missile.bounds().feet() - missile.velocity * TICK * lag;
        let facing = Facing::of(missile.velocity.x).unwrap_or(Facing::Right);
        let sprite = Sprite { facing, ..Sprite::new(art.clone(), Layer::Attack, at, world.ticks) };
        world.attention.sight.sees(tile_at(missile.at)).then_some(sprite)
    };
    sprites
        .extend(battle.bolts.iter().filter_map(|bolt| flying(&bolt.missile, art.bolt.get_ref())));
    sprites.extend(battle.dangers.shots.iter().filter_map(|shot| flying(&shot.missile, &shot.art)));
    sprites.extend(battle.dangers.harms.iter().flat_map(|harm| harm_sprites(harm, world, content)));
    sprites.extend(gathering_ghosts(world, content));
    sprites.extend(own_moves(world, content));
    sprites
}

fn enemy_sprite(enemy: &Enemy, world: &World, lag: f32, content: &Content) -> Sprite {
    let (kind, colours) = (enemy.kind(content), &content.combat.colours);
    let rests = kind.boss.is_some() && enemy.is_grounded(&world.ground.firm);
    let pose = match enemy.doing {
        Activity::Buried => EnemyPose::Buried,
        Activity::WindingUp(_) => EnemyPose::WindUp,
        Activity::Attacking(_) => EnemyPose::Attack,
        Activity::Staggered { .. } | Activity::Bound { .. } => EnemyPose::Hurt,
        _ if enemy.flash > 0 => EnemyPose::Hurt,
        Activity::Recovering { .. } if rests && enemy.at == enemy.was_at => EnemyPose::Rest,
        _ if rests && !enemy.is_alert() => EnemyPose::Rest,
        _ if enemy.at.x != enemy.was_at.x => EnemyPose::Move,
        _ => EnemyPose::Idle,
    };
    let wash = match enemy.doing {
        _ if enemy.flash > 0 => Some((Rgb::WHITE, 0.8)),
        // It keeps the colour of its own glow, however drained the world is.
        Activity::WindingUp(_) => Some((content.tuning.cues().warning, 0.1)),
        Activity::Frightened { .. } => Some((colours.shade, 0.4)),
        _ => None,
    };
    let at = enemy.at.lerp(enemy.was_at, lag);
    let is_aimed_at =
        world.attention.is_aiming && world.marked_foe().is_some_and(|foe| foe.id == enemy.id);
    let outline = is_aimed_at.then(|| content.tuning.cues().relationships[&Relationship::Hostile]);
    Sprite {
        facing: enemy.facing,
        wash,
        outline,
        ..Sprite::new(kind.sprites[&pose].clone(), Layer::Enemy, at, enemy.age.into())
    }
}

/// The feet of a row of things a tile or so apart, along the bottom of `area`.
fn along(area: Bounds, apart: f32) -> impl Iterator<Item = Vec2> {
    let count = (area.size().x / apart).round().max(1.0);
    (0..count as u32).map(move |n| area.feet() + Vec2::X * (n as f32 - (count - 1.0) / 2.0) * apart)
}

fn harm_sprites(harm: &Harm, world: &World, content: &Content) -> Vec<Sprite> {
    match &harm.look {
        Look::None => Vec::new(),
        Look::Ghosts => ghosts_over(harm.bounds, 0.0, 1.0, world, content).collect(),
        Look::Tiled(art) => {
            let rows = 0..(harm.bounds.size().y / TILE).ceil() as u32;
            let feet = rows.flat_map(|row| {
                along(harm.bounds, TILE).map(move |at| at - Vec2::Y * row as f32 * TILE)
            });
            feet.filter(|at| world.sees(*at))
                .map(|at| Sprite::new(art.clone(), Layer::Attack, at, world.ticks))
                .collect()
        }
    }
}

/// The player's own shape, many times over, `height` above a perch.
fn ghosts_over(
    zone: Bounds,
    height: f32,
    opacity: f32,
    world: &World,
    content: &Content,
) -> impl Iterator<Item = Sprite> {
    let art = content.game.background(&world.background).sprite(Pose::Slam);
    let wash = Some((content.tuning.cues().warm, 0.85));
    along(zone, 1.6 * TILE).map(move |at| Sprite {
        opacity,
        wash,
        ..Sprite::new(art.clone(), Layer::Attack, at - Vec2::Y * height, world.ticks)
    })
}

/// They fade in over the perch that the Habit has chosen, and drop at the last moment.
fn gathering_ghosts(world: &World, content: &Content) -> Vec<Sprite> {
    let haunter = world.lair().and_then(|lair| world.enemy(lair.haunter));
    let Some((enemy, Activity::WindingUp(plan))) = haunter.map(|enemy| (enemy, &enemy.doing))
    else {
        return Vec::new();
    };
    let attack = &enemy.kind(content).attacks[plan.attack];
    let progress = enemy.age as f32 / attack.windup.get_ref().ticks() as f32;
    let height = attack.size.px().y * ((1.0 - progress) * 8.0).min(1.0);
    let zones = plan.zones.iter().filter(|_| attack.kind() == AttackKind::Recall);
    zones
        .flat_map(|zone| ghosts_over(*zone, height, 0.2 + 0.6 * progress, world, content))
        .collect()
}

fn own_moves(world: &World, content: &Content) -> Vec<Sprite> {
    let (fighter, rules, facing) = (&world.fighter, &content.combat, world.player.facing);
    let slash = fighter.act.filter(|act| act.what == Act::Strike).map(|act| {
        let at = world.swing(facing, content).feet() + Vec2::X * facing.sign() * TILE / 4.0;
        let age = rules.strike.time.ticks() - act.left;
        Sprite {
            facing,
            ..Sprite::new(rules.art.slash.get_ref().clone(), Layer::Attack, at, age.into())
        }
    });
    let step = fighter.light_step.map(|step| Sprite {
        opacity: (step.left as f32 / 20.0).min(1.0),
        ..Sprite::new(
            rules.art.light_step.get_ref().clone(),
            Layer::Attack,
            step.what.feet(),
            world.ticks,
        )
    });
    let decoy = fighter.decoy.map(|decoy| {
        let art = content.game.background(&world.background).sprite(Pose::Idle);
        let (at, facing) = decoy.what;
        let wash = Some((rules.colours.light, 0.8));
        Sprite { facing, wash, opacity: 0.6, ..Sprite::new(art, Layer::Thing, at, world.ticks) }
    });
    [slash, step, decoy].into_iter().flatten().collect()
}
