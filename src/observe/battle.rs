//! What is seen of enemies, of what they are about to do, and of what flies between.

use glam::Vec2;

use crate::base::colour::Rgb;
use crate::base::geometry::{Bounds, Facing, tile_at, tile_of};
use crate::base::ids::SpriteId;
use crate::base::scatter::scatter;
use crate::base::units::{TICK, TICKS_PER_SECOND, TILE, Ticks};
use crate::content::Content;
use crate::content::enemies::{Defence, EnemyPose};
use crate::content::game_file::Pose;
use crate::model::character::Relationship;
use crate::scene::battle::{BossBar, Foe};
use crate::scene::interface::Meter;
use crate::scene::{Layer, Sprite};
use crate::sim::combat::strikes::swing;
use crate::sim::enemies::dangers::{AreaLook, HarmfulArea};
use crate::sim::enemies::missile::Missile;
use crate::sim::enemies::{Activity, Enemy, Origin};
use crate::sim::player::fighter::{Act, Timed};
use crate::sim::world::World;

pub fn foes(world: &World) -> Vec<Foe> {
    let foe = |enemy: &Enemy| Foe {
        bounds: enemy.bounds(),
        health: enemy.health(),
        is_alert: enemy.is_alert(),
        is_sure: enemy.suspicion.is_some_and(|suspicion| suspicion.is_sure),
        is_boss: enemy.kind.is_boss(),
    };
    world.enemies_in_sight().into_iter().map(foe).collect()
}

pub fn boss_bar(world: &World, content: &Content) -> Option<BossBar> {
    let boss = world.room.battle.active_boss()?;
    let (name, mechanic) = (&boss.kind.name, world.room.battle.active_mechanic());
    let learning = mechanic.map_or(0, |(_, mechanic)| mechanic.guarded_for());
    let seconds = (learning as f32 * TICK).ceil();
    let name = match learning {
        0 => name.to_string(),
        _ => content.words.fight.learning.with(&[("name", name), ("seconds", &seconds)]),
    };
    let is_guarded = learning > 0
        || boss.is_shut()
        || boss.defences().contains(&Defence::All)
        || matches!(boss.activity, Activity::Roaring { .. });
    Some(BossBar { name, health: boss.health(), is_guarded })
}

pub fn waves_left(world: &World, content: &Content) -> Option<Meter> {
    let (battle, lockup) = (&world.room.battle, world.room.battle.lockup?);
    let waves = &world.room.layout.fights[lockup.fight].waves;
    let count = |from: usize| waves[from..].iter().map(Vec::len).sum::<usize>();
    let alive = battle.enemies.iter().filter(|enemy| enemy.origin == Origin::Wave).count();
    let left = alive + count(lockup.wave + usize::from(lockup.wait == 0));
    let name =
        content.words.fight.wave.with(&[("wave", &(lockup.wave + 1)), ("waves", &waves.len())]);
    Some(Meter { name, share: left as f32 / count(0) as f32 })
}

fn is_shown(enemy: &Enemy, world: &World, content: &Content) -> bool {
    match &world.staging {
        _ if enemy.is_unseen => false,
        Some(_) => !super::staging::hides(&(&enemy.kind.id).into(), world, content),
        None => world.avatar.attention.sees_body(enemy.bounds()),
    }
}

pub fn sprites(world: &World, lag: f32, content: &Content) -> Vec<Sprite> {
    let (battle, art) = (&world.room.battle, &content.combat.art);
    // Nothing has moved since the last tick while a blow is frozen.
    let lag = if world.is_frozen() || world.staging.is_some() { 0.0 } else { lag };
    let mut sprites = Vec::new();
    for enemy in battle.enemies.iter().filter(|enemy| is_shown(enemy, world, content)) {
        let body = enemy_sprite(enemy, world, lag, content);
        if matches!(enemy.activity, Activity::Bound { .. } | Activity::Frightened { .. }) {
            let at = body.at - Vec2::Y * enemy.bounds().size().y / 4.0;
            sprites.push(Sprite::new(
                art.tether.get_ref().clone(),
                Layer::Attack,
                at,
                world.profile.ticks,
            ));
        }
        sprites.push(body);
    }
    let flying = |missile: &Missile, art: &SpriteId| {
        let at = missile.bounds().feet() - missile.velocity * TICK * lag;
        let facing = Facing::of(missile.velocity.x).unwrap_or(Facing::Right);
        let sprite =
            Sprite { facing, ..Sprite::new(art.clone(), Layer::Attack, at, world.profile.ticks) };
        world.avatar.attention.sight.sees(tile_at(missile.at)).then_some(sprite)
    };
    sprites.extend(battle.bolts.iter().filter_map(|bolt| {
        flying(&bolt.missile, bolt.returned.as_ref().unwrap_or(art.bolt.get_ref()))
    }));
    sprites.extend(battle.dangers.shots.iter().filter_map(|shot| flying(&shot.missile, &shot.art)));
    sprites.extend(battle.dangers.areas.iter().flat_map(|harm| harm_sprites(harm, world, content)));
    sprites.extend(super::habit::gathering_ghosts(world, content));
    sprites.extend(own_moves(world, content));
    sprites.extend(wreck(world, content));
    let cage =
        |at| Sprite::new(art.cage.get_ref().clone(), Layer::Fixture, at, world.profile.ticks);
    sprites.extend(world.room.bars().flat_map(tiles_of).map(cage));
    sprites
}

/// A boss that has fallen reels this way and that, comes to the ground, slumps, and fades.
pub(super) fn wreck(world: &World, content: &Content) -> Option<Sprite> {
    const TURN: Ticks = 20;
    let Timed { what: boss, left } = world.room.battle.dying.as_ref()?;
    let share = 1.0 - *left as f32 / content.combat.finds.dying_time.ticks() as f32;
    let ground = world.room.space.ground_below(boss.at).unwrap_or(boss.at);
    let (pose, is_turned) = match share < 0.55 {
        true => (EnemyPose::Hurt, left / TURN % 2 == 1),
        false => (EnemyPose::Rest, false),
    };
    let at = boss.at.lerp(ground, (share / 0.55).min(1.0).powi(2));
    Some(Sprite {
        facing: if is_turned { boss.facing.reversed() } else { boss.facing },
        wash: Some((content.combat.colours.light, 0.5 * share)),
        opacity: (6.0 - 6.0 * share).min(1.0),
        ..Sprite::new(boss.kind.sprites[&pose].clone(), Layer::Enemy, at, world.profile.ticks)
    })
}

fn enemy_sprite(enemy: &Enemy, world: &World, lag: f32, content: &Content) -> Sprite {
    let (kind, colours) = (&enemy.kind, &content.combat.colours);
    let rests = kind.is_boss() && enemy.is_grounded(&world.room.space);
    let pose = match enemy.activity {
        Activity::Buried => EnemyPose::Buried,
        _ if enemy.is_stone() => EnemyPose::Rest,
        Activity::WindingUp(_) | Activity::Roaring { .. } => EnemyPose::WindUp,
        Activity::Attacking(_) => EnemyPose::Attack,
        Activity::Staggered { .. } | Activity::Bound { .. } => EnemyPose::Hurt,
        _ if enemy.is_exposed() && rests => EnemyPose::Rest,
        _ if enemy.flash > 0 => EnemyPose::Hurt,
        // One that has defences rests only when they are down.
        Activity::Recovering { .. } if rests && enemy.defences().is_empty() => EnemyPose::Rest,
        _ if rests && !enemy.is_alert() => EnemyPose::Rest,
        _ if enemy.at.x != enemy.was_at.x => EnemyPose::Move,
        _ => EnemyPose::Idle,
    };
    let wash = match enemy.activity {
        _ if enemy.flash > 0 => Some((Rgb::WHITE, 0.55)),
        _ if enemy.is_shut() => Some((content.tuning.cues().cold, 0.35)),
        // It keeps the colour of its own glow, however drained the world is.
        Activity::WindingUp(_) => Some((content.tuning.cues().warning, 0.1)),
        Activity::Frightened { .. } => Some((colours.shade, 0.4)),
        Activity::Roaring { .. } => Some((content.tuning.cues().cold, 0.35)),
        _ if enemy.is_exposed() => Some((colours.light, 0.25)),
        _ if enemy.lamp_out > 0 => {
            // Its colour comes back over the last second.
            let pallor = (enemy.lamp_out as f32 / TICKS_PER_SECOND as f32).min(1.0);
            Some((content.tuning.cues().cold, 0.5 * pallor))
        }
        _ if enemy.lit > 0 && enemy.defences().contains(&Defence::Dark) => {
            Some((colours.light, 0.6))
        }
        _ => None,
    };
    // It is jolted while the blow is frozen, and trembles as it roars.
    let jolt = match enemy.activity {
        Activity::Roaring { .. } => (enemy.age / 4 % 2) as f32 * 2.0 - 1.0,
        _ if enemy.flash > 0 && world.is_frozen() => {
            (enemy.at.x - world.avatar.player.at.x).signum()
        }
        _ => 0.0,
    };
    let at = enemy.at.lerp(enemy.was_at, lag) + Vec2::X * jolt * TILE / 6.0;
    let age = u64::from(enemy.age + world.staging.as_ref().map_or(0, |staging| staging.age));
    let is_aimed_at = world.avatar.attention.is_aiming
        && world.marked_enemy().is_some_and(|foe| foe.key == enemy.key);
    let outline = is_aimed_at.then(|| content.tuning.cues().relationships[&Relationship::Hostile]);
    Sprite {
        facing: enemy.facing,
        wash,
        outline,
        ..Sprite::new(kind.sprites[&pose].clone(), Layer::Enemy, at, age)
    }
}

/// The feet of a row of things a tile or so apart, along the bottom of `area`.
pub(super) fn along(area: Bounds, apart: f32) -> impl Iterator<Item = Vec2> {
    let count = (area.size().x / apart).round().max(1.0);
    (0..count as u32).map(move |n| area.feet() + Vec2::X * (n as f32 - (count - 1.0) / 2.0) * apart)
}

/// The feet of the tiles that fill `area`.
fn tiles_of(area: Bounds) -> impl Iterator<Item = Vec2> {
    let rows = 0..(area.size().y / TILE).ceil() as u32;
    rows.flat_map(move |row| along(area, TILE).map(move |at| at - Vec2::Y * row as f32 * TILE))
}

fn harm_sprites(harm: &HarmfulArea, world: &World, content: &Content) -> Vec<Sprite> {
    match &harm.look {
        AreaLook::None => Vec::new(),
        AreaLook::Ghosts => {
            super::habit::ghosts_over(harm.bounds, 0.0, 1.0, world, content).collect()
        }
        AreaLook::Tiled(art) => tiles_of(harm.bounds)
            .filter(|at| world.avatar.attention.sees(*at))
            // Its columns are out of step, or a wide one would look like wallpaper.
            .map(|at| {
                let lag = 60.0 * scatter(0, tile_of(at.x), 0);
                Sprite::new(art.clone(), Layer::Attack, at, world.profile.ticks + lag as u64)
            })
            .collect(),
    }
}

fn own_moves(world: &World, content: &Content) -> Vec<Sprite> {
    let (fighter, rules, facing) =
        (&world.avatar.fighter, &content.combat, world.avatar.player.facing);
    let slash = fighter.act.filter(|act| act.what == Act::Strike).map(|act| {
        let at = swing(&world.avatar.player, facing, &content.combat).feet()
            + Vec2::X * facing.sign() * TILE / 4.0;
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
            world.profile.ticks,
        )
    });
    let decoy = fighter.decoy.map(|decoy| {
        let art = content.game.background(&world.profile.background).sprite(Pose::Idle);
        let (at, facing) = decoy.what;
        let wash = Some((rules.colours.light, 0.8));
        Sprite {
            facing,
            wash,
            opacity: 0.6,
            ..Sprite::new(art, Layer::Thing, at, world.profile.ticks)
        }
    });
    [slash, step, decoy].into_iter().flatten().collect()
}
