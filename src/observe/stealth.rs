//! What enemies are attending to: how far each can see, and whom it commands.

use glam::Vec2;

use crate::base::units::TILE;
use crate::content::Content;
use crate::model::character::Relationship;
use crate::scene::{Thread, ThreadKind};
use crate::sim::enemies::Enemy;
use crate::sim::world::World;

pub fn threads(world: &World, content: &Content) -> Vec<Thread> {
    let (colours, all) = (&content.tuning.cues().relationships, &world.room.battle.enemies);
    let wire = |from, to, how| Thread { from, to, colour: colours[&how], kind: ThreadKind::Wire };
    let mut threads = Vec::new();
    for enemy in world.enemies_in_sight().into_iter().filter(|enemy| !enemy.kind.is_boss()) {
        let eye = enemy.bounds().centre();
        let gazes = gazes(enemy, world, content).into_iter();
        threads.extend(gazes.map(|end| wire(eye, end, Relationship::OfInterest)));
        let followers = all.iter().filter(|other| enemy.commands(other));
        threads.extend(
            followers.map(|other| wire(eye, other.bounds().centre(), Relationship::Hostile)),
        );
    }
    threads
}

/// The farthest that one who is at ease would see the player, as they now stand and are formed.
fn gazes(enemy: &Enemy, world: &World, content: &Content) -> Vec<Vec2> {
    const STEP: f32 = TILE / 2.0;
    let is_blind =
        enemy.looks_along_lines() && world.avatar.is_hidden(&world.room.space, &content.tuning);
    if enemy.is_alert() || enemy.lies_in_wait || enemy.is_stone() || is_blind {
        return Vec::new();
    }
    let (avatar, eye) = (&world.avatar, enemy.bounds().centre());
    let exposure = content.combat.stealth.exposure(avatar.player.stance());
    let steps = (enemy.sight(avatar.form, exposure, &content.combat) / STEP) as u32;
    let end = |way: f32| {
        let along = (1..=steps).map(|step| eye + Vec2::X * way * step as f32 * STEP);
        along
            .take_while(|at| {
                world.room.space.firm().is_clear(*at - Vec2::X * way * STEP, *at, |_| false)
            })
            .last()
    };
    let behind = (!enemy.kind.looks_ahead).then(|| -enemy.facing.sign());
    [enemy.facing.sign()].into_iter().chain(behind).filter_map(end).collect()
}

/// How far the player's steps carry, while an enemy that could hear them is at ease nearby, in px.
pub fn earshot(world: &World, content: &Content) -> Option<f32> {
    let (player, stealth) = (&world.avatar.player, &content.combat.stealth);
    let range = stealth.heard_within.get(&player.stance())?.px();
    let listens = |enemy: &Enemy| {
        !(enemy.is_alert() || enemy.is_unseen || enemy.kind.deaf || enemy.kind.is_boss())
            && enemy.at.distance(player.at) < range + 5.0 * TILE
    };
    let treads = player.is_grounded() && player.velocity.x != 0.0;
    (treads && world.room.battle.enemies.iter().any(listens)).then_some(range)
}
