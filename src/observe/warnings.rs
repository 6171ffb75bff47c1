//! Where attacks will land. They show whether or not their maker does: what can hurt is never hidden.

use glam::Vec2;

use crate::base::geometry::Bounds;
use crate::base::units::TILE;
use crate::content::Content;
use crate::content::enemies::AttackKind;
use crate::scene::battle::Warning;
use crate::scene::omen::{Omen, Shape};
use crate::sim::enemies::{Activity, Enemy};
use crate::sim::room::RoomState;

pub fn warnings(room: &RoomState, content: &Content) -> Vec<Warning> {
    let mut warnings = Vec::new();
    for enemy in &room.battle.enemies {
        let Some(((_, plan), progress)) = enemy.attack().zip(progress_of(enemy)) else { continue };
        warnings.extend(plan.zones.iter().map(|zone| Warning { bounds: *zone, progress }));
    }
    warnings.extend(super::machines::warnings(room, content));
    let dangers = &room.battle.dangers;
    let shots = dangers.shots.iter().map(|shot| shot.missile.bounds());
    let hurting = dangers.areas.iter().map(|harm| harm.bounds).chain(shots);
    warnings.extend(hurting.map(|bounds| Warning { bounds, progress: 1.0 }));
    warnings.extend(turned_bolts(room, content));
    warnings
}

/// Those of attacks that have no picture of their own yet, and of a wave that is about to come in.
pub fn omens(room: &RoomState, content: &Content) -> Vec<Omen> {
    let (colour, mut omens) = (content.tuning.cues().warning, Vec::new());
    for enemy in &room.battle.enemies {
        let Some(progress) = progress_of(enemy) else { continue };
        omens.extend(shapes_of(enemy).into_iter().map(|shape| Omen { shape, progress, colour }));
    }
    omens.extend(turned_bolts(room, content).map(|Warning { bounds, progress }| Omen {
        shape: Shape::Speck(bounds.centre()),
        progress,
        colour,
    }));
    let jets =
        super::machines::warnings(room, content).into_iter().filter(|jet| jet.progress < 1.0);
    omens.extend(jets.map(|Warning { bounds, progress }| Omen {
        shape: Shape::Crack(bounds),
        progress,
        colour,
    }));
    let puddles = room.battle.dangers.areas.iter().filter(|area| area.lies_on_footing);
    omens.extend(puddles.map(|area| Omen {
        shape: Shape::Stain(area.bounds),
        progress: 1.0,
        colour,
    }));
    let time = content.combat.fights.arrival_time.ticks();
    if let Some(lockup) = room.battle.lockup.filter(|lockup| (1..=time).contains(&lockup.wait)) {
        // They do no harm as they come, so theirs is not the colour of a warning.
        let (progress, colour) =
            (1.0 - lockup.wait as f32 / time as f32, content.combat.colours.shade);
        let entrants = room.layout.fights[lockup.fight].waves[lockup.wave].iter();
        let shapes = entrants.map(|(kind, at)| Shape::Crack(Bounds::standing(*at, kind.size)));
        omens.extend(shapes.map(|shape| Omen { shape, progress, colour }));
    }
    omens
}

fn progress_of(enemy: &Enemy) -> Option<f32> {
    match (&enemy.activity, enemy.attack()?.0) {
        (Activity::WindingUp(_), attack) => {
            Some(enemy.age as f32 / attack.windup.get_ref().ticks() as f32)
        }
        (_, attack) => {
            matches!(attack.kind(), AttackKind::Charge | AttackKind::Leap).then_some(1.0)
        }
    }
}

fn shapes_of(enemy: &Enemy) -> Vec<Shape> {
    let Some((attack, plan)) = enemy.attack() else { return Vec::new() };
    let (zones, size) = (plan.zones.iter().copied(), attack.size.px());
    match attack.kind() {
        AttackKind::Leap | AttackKind::Recall => zones.map(Shape::Shadow).collect(),
        AttackKind::Rain if attack.falls => zones.map(Shape::Shadow).collect(),
        AttackKind::Rain | AttackKind::Summon | AttackKind::Burst => {
            zones.map(Shape::Crack).collect()
        }
        AttackKind::Shot => zones
            .map(|zone| zone.centre())
            .filter(|at| !enemy.bounds().contains(*at))
            .map(Shape::Speck)
            .collect(),
        // Its arrows stand in staggered ranks, too high to jump and with room to lie under them.
        AttackKind::Wave if attack.clears.is_some() => {
            const RANK: f32 = 1.4 * TILE;
            let rank = |(index, zone): (u32, Bounds)| {
                let way = Vec2::X * (zone.centre().x - plan.from.x).signum();
                let rows =
                    (0..(size.y / RANK).ceil() as u32).filter(move |row| (row + index) % 2 == 0);
                let heights = rows.map(|row| row as f32 * RANK);
                heights.map(move |up| Shape::Ripple { at: zone.feet() - Vec2::Y * up, way })
            };
            (0..).zip(zones).flat_map(rank).collect()
        }
        AttackKind::Wave => {
            let way = |zone: Bounds| Vec2::X * (zone.centre().x - plan.from.x).signum();
            zones.map(|zone| Shape::Ripple { at: zone.feet(), way: way(zone) }).collect()
        }
        AttackKind::Charge if enemy.behaviour().flies() => {
            let [from, to] =
                [plan.from, plan.to].map(|feet| feet - Vec2::Y * enemy.kind.size.y / 2.0);
            let width = size.dot((to - from).normalize_or(Vec2::X).perp().abs());
            vec![Shape::Streak { from, to, width, ground: None }]
        }
        AttackKind::Charge => {
            let whole = zones.reduce(Bounds::joined).expect("a plan has a zone");
            let (middle, half) = (whole.centre(), (whole.size().x - size.y).max(1.0) / 2.0);
            let half = Vec2::X * half * enemy.facing.sign();
            let (from, to) = (middle - half - half.normalize() * size.y * 0.3, middle + half);
            vec![Shape::Streak { from, to, width: size.y, ground: Some(whole.max.y) }]
        }
    }
}

/// The lines of those that have yet to set off.
fn turned_bolts(room: &RoomState, content: &Content) -> impl Iterator<Item = Warning> {
    let time = content.combat.enemies.least_windup.ticks() as f32;
    room.battle.dangers.shots.iter().filter(|shot| shot.waits > 0).flat_map(move |shot| {
        let progress = (1.0 - shot.waits as f32 / time).max(0.0);
        shot.missile.course(&room.space).into_iter().map(move |bounds| Warning { bounds, progress })
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::action::Actions;
    use crate::sim::world::World;

    #[test]
    fn a_dives_streak_is_as_wide_as_what_hurts_at_any_angle() {
        let content = Content::shipped();
        let background = content.game.default_background.get_ref();
        for column in [7.0, 10.0, 13.0] {
            let room = content.room(&"belfry".parse().unwrap()).unwrap();
            let at = Vec2::new(column, 16.0) * TILE;
            let mut world = World::new(0, background.clone(), room, at, content);
            world.edit().rules.plays_scenes = false;
            let (omen, from, to) = (0..600)
                .find_map(|_| {
                    world.tick(Actions::default(), content);
                    omens(&world.room, content).into_iter().find_map(|omen| match omen.shape {
                        Shape::Streak { from, to, .. } => Some((omen, from, to)),
                        _ => None,
                    })
                })
                .expect("it dives");
            let half = world.room.battle.enemies[0].attack().unwrap().0.size.px() / 2.0 - 1.0;
            for way in [Vec2::ONE, Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::new(-1.0, 1.0)] {
                assert!(omen.haze_at(from.lerp(to, 0.7) + half * way).is_some(), "{column} {way}");
            }
        }
    }
}
