//! How the Habit's fight looks. It holds all that the observer knows of its perches.

use std::collections::VecDeque;

use glam::Vec2;

use super::battle::along;
use crate::base::geometry::Bounds;
use crate::base::units::TILE;
use crate::content::Content;
use crate::content::enemies::AttackKind;
use crate::content::game_file::Pose;
use crate::scene::battle::Perch;
use crate::scene::grade::ColourPocket;
use crate::scene::{Layer, Sprite};
use crate::sim::bosses::Mechanic;
use crate::sim::bosses::perches::{Perches, WarmPerch};
use crate::sim::enemies::{Activity, Enemy};
use crate::sim::ghosts::reading::Reading;
use crate::sim::world::World;

fn perches_of(world: &World) -> Option<&Perches> {
    match world.room.battle.active_mechanic()? {
        (_, Mechanic::Perches(perches)) => Some(perches),
    }
}

pub fn perches(world: &World, content: &Content) -> Vec<Perch> {
    let (rules, colours) = (&content.combat.habit, content.tuning.cues());
    let shown = |perch: &WarmPerch| {
        // It blushes a little as it nears the line, and then turns all at once.
        let is_cold = perch.is_cold(rules);
        let share = if is_cold { 0.2 * perch.warmth / rules.cold_below.0 } else { 1.0 };
        Perch {
            edge: perch.edge,
            warmth: perch.warmth,
            is_cold,
            colour: colours.cold.mix(colours.warm, share),
        }
    };
    perches_of(world).into_iter().flat_map(|all| &all.perches).map(shown).collect()
}

/// It is fought over the whole of its arena, so the view keeps still there.
pub fn arena_floor(world: &World) -> Option<f32> {
    Some(perches_of(world)?.perches.last()?.edge.max.y - TILE)
}

/// It has all the colour, and lends it to the perches.
pub fn drain(reading: &mut Reading, world: &World, content: &Content) {
    if perches_of(world).is_some() {
        (reading.saturation, reading.vignette) = (content.combat.habit.saturation.0, 0.0);
    }
}

/// The colour round the player, and then round the warmest perches.
pub fn warmth(world: &World, player: Vec2, content: &Content) -> Vec<ColourPocket> {
    let Some(all) = perches_of(world) else { return Vec::new() };
    let mut perches: Vec<_> = all.perches.iter().filter(|perch| perch.warmth > 0.0).collect();
    perches.sort_by(|a, b| b.warmth.total_cmp(&a.warmth));
    let pockets = perches.into_iter().map(|perch| {
        let core = perch.edge.size().x / 2.0;
        let strength = if perch.is_cold(&content.combat.habit) { 0.0 } else { 0.5 };
        ColourPocket {
            centre: perch.edge.centre(),
            radius: core + 1.5 * TILE,
            core,
            saturation: strength + perch.warmth,
        }
    });
    let own = ColourPocket { centre: player, radius: TILE, core: 0.75 * TILE, saturation: 1.0 };
    [own].into_iter().chain(pockets).collect()
}

/// The player's own shape, many times over, `height` above a perch.
pub fn ghosts_over(
    zone: Bounds,
    height: f32,
    opacity: f32,
    world: &World,
    content: &Content,
) -> impl Iterator<Item = Sprite> {
    let art = content.game.background(&world.profile.background).sprite(Pose::Slam);
    let wash = Some((content.tuning.cues().warm, 0.85));
    along(zone, 1.6 * TILE).map(move |at| Sprite {
        opacity,
        wash,
        ..Sprite::new(art.clone(), Layer::Attack, at - Vec2::Y * height, world.profile.ticks)
    })
}

/// They fade in over the perch that it has chosen, and drop at the last moment.
pub fn gathering_ghosts(world: &World, content: &Content) -> Vec<Sprite> {
    let boss = world.room.battle.active_mechanic().map(|(boss, _)| boss);
    let boss = boss.filter(|boss| matches!(boss.activity, Activity::WindingUp(_)));
    let Some((boss, (attack, plan))) = boss.zip(boss.and_then(Enemy::attack)) else {
        return Vec::new();
    };
    let progress = boss.age as f32 / attack.windup.get_ref().ticks() as f32;
    let height = attack.size.px().y * ((1.0 - progress) * 8.0).min(1.0);
    let zones = plan.zones.iter().filter(|_| attack.kind() == AttackKind::Recall);
    zones
        .flat_map(|zone| ghosts_over(*zone, height, 0.2 + 0.6 * progress, world, content))
        .collect()
}

/// The player as they were on each tick of the fight, newest first.
#[derive(Clone, Debug, Default)]
pub struct Echoes(VecDeque<Sprite>);

impl Echoes {
    pub fn tick(&mut self, player: Sprite, world: &World, content: &Content) {
        let rules = &content.combat.habit;
        let kept = perches_of(world).map_or(0, |_| rules.echoes.0 * rules.echo_time.ticks() + 1);
        self.0.push_front(player);
        self.0.truncate(kept as usize);
    }

    pub fn sprites(&self, content: &Content) -> impl Iterator<Item = Sprite> {
        let (apart, ghosts) = (content.combat.habit.echo_time.ticks(), &content.tuning.ghosts);
        self.0.iter().step_by(apart as usize).skip(1).map(|then| Sprite {
            layer: Layer::Ghost,
            opacity: ghosts.opacity.0,
            tint: Some(ghosts.colour),
            keeps_colour: 1.0,
            ..then.clone()
        })
    }
}
