//! What gets through the fog: figures, and pings of sound.

use glam::Vec2;
use xxhash_rust::xxh3::xxh3_64;

use crate::base::colour::Rgb;
use crate::base::geometry::{Facing, sway};
use crate::base::units::{TILE, Ticks};
use crate::content::Content;
use crate::content::story::Noise;
use crate::model::character::Relationship;
use crate::scene::insert::{Badge, Figure, Ping};
use crate::sim::enemies::Enemy;
use crate::sim::queries::seeing::{enemies_sensed, recognised, sees_thing, senses_person};
use crate::sim::queries::things::{Present, things_here};
use crate::sim::world::World;

/// Keeps each thing out of step with the rest.
pub fn own_ticks(present: &Present, world: &World) -> u64 {
    world.profile.ticks.wrapping_add(xxh3_64(present.id.as_ref().as_bytes()) >> 40)
}

/// The figures of those who are sensed but unseen, and a badge for everyone who is recognised.
pub fn people(
    world: &World,
    clarity: impl Fn(Vec2) -> f32,
    content: &Content,
) -> (Vec<Figure>, Vec<Badge>) {
    let (tuning, mut figures, mut badges) = (&content.tuning.figures, Vec::new(), Vec::new());
    let colours = &content.tuning.cues().relationships;
    for present in
        things_here(world, content).iter().filter(|present| senses_person(world, present, content))
    {
        let (relationship, ticks) =
            (recognised(world, present.id, content), own_ticks(present, world));
        let mut colour = relationship.map_or(tuning.stranger, |how| colours[&how]);
        let mut at = present.at;
        if sees_thing(world, present) {
            colour =
                colour.mix(tuning.stranger, tuning.peripheral_weakness.0 * (1.0 - clarity(at)));
        } else {
            let feature =
                relationship.and(present.thing.feature.as_ref()).map(|art| art.get_ref().clone());
            let body = present.thing.figure.as_ref().unwrap_or(&content.game.cast.figure);
            let body = body.get_ref().clone();
            let figure = Figure { feature, body, ..figure(at, relationship, ticks, content) };
            (at, colour) = (figure.at, figure.colour);
            figures.push(figure);
        }
        // A figure has its colour with the Insert off too, and so its shape.
        let is_shown = !world.profile.story.insert_off || !sees_thing(world, present);
        badges.extend(badge(at, relationship, colour).filter(|_| is_shown));
    }
    (figures, badges)
}

pub fn badge(feet: Vec2, relationship: Option<Relationship>, colour: Rgb) -> Option<Badge> {
    Some(Badge { at: feet - Vec2::Y * 2.3 * TILE, relationship: relationship?, colour })
}

/// The figures of enemies that are near but unseen. A kind that has been beaten is known for what it is.
pub fn lurkers(world: &World, content: &Content) -> Vec<Figure> {
    let figure = |enemy: &Enemy| {
        let is_known = world.profile.story.knowledge.knows(&(&enemy.kind.id).into());
        let relationship = is_known.then_some(Relationship::Hostile);
        figure(enemy.at, relationship, enemy_ticks(enemy, world), content)
    };
    enemies_sensed(world, content).map(figure).collect()
}

fn enemy_ticks(enemy: &Enemy, world: &World) -> u64 {
    world.profile.ticks.wrapping_add(xxh3_64(&(enemy.key.0 as u64).to_le_bytes()) >> 40)
}

/// It drifts from the truth, and pulses once it is recognised.
fn figure(at: Vec2, relationship: Option<Relationship>, ticks: u64, content: &Content) -> Figure {
    let tuning = &content.tuning.figures;
    let colours = &content.tuning.cues().relationships;
    let pulse = 0.88 + 0.12 * sway(tuning.pulse_time.phase(ticks));
    Figure {
        at: at + Vec2::X * sway(tuning.drift_time.phase(ticks)) * tuning.drift.px(),
        relationship,
        colour: relationship.map_or(tuning.stranger, |how| colours[&how] * pulse),
        feature: None,
        body: content.game.cast.figure.get_ref().clone(),
    }
}

#[derive(Clone, Debug, Default)]
pub struct Pings(Vec<(Vec2, Noise, Ticks)>);

impl Pings {
    pub fn tick(&mut self, world: &World, content: &Content) {
        let tuning = &content.tuning.pings;
        self.0.retain_mut(|(.., age)| {
            *age += 1;
            *age < tuning.fade_time.ticks()
        });
        let things =
            things_here(world, content).into_iter().filter(|present| !sees_thing(world, present));
        let things =
            things.filter_map(|each| Some((each.at, each.thing.noise?, own_ticks(&each, world))));
        let enemies =
            world.room.battle.enemies.iter().filter(|enemy| {
                !enemy.is_unseen && !world.avatar.attention.sees_body(enemy.bounds())
            });
        let enemies = enemies.map(|each| (each.at, each.kind.noise, enemy_ticks(each, world)));
        for (source, noise, ticks) in enemies.chain(things) {
            let (kind, offset) = (&tuning.kinds[&noise], source - world.avatar.player.at);
            if kind.every.phase(ticks) == 0.0
                && offset.length() <= kind.heard_within.px()
                && self.0.len() < tuning.most.0 as usize
            {
                // It gives the direction, and the place only of what is close.
                let at = world.avatar.player.at + offset.clamp_length_max(tuning.shown_within.px());
                self.0.push((at - Vec2::Y * TILE, noise, 0));
            }
        }
    }

    /// Those that began on this tick, each with the side of `listener` that it is on.
    pub fn fresh(&self, listener: Vec2) -> impl Iterator<Item = (Noise, Facing)> {
        let fresh = self.0.iter().filter(|(.., age)| *age == 0);
        fresh.map(move |(at, noise, _)| {
            (*noise, Facing::of(at.x - listener.x).unwrap_or(Facing::Right))
        })
    }

    pub fn shown(&self, content: &Content) -> Vec<Ping> {
        let tuning = &content.tuning.pings;
        let ping = |(at, noise, age): &(Vec2, Noise, Ticks)| {
            let (kind, spent) = (&tuning.kinds[noise], *age as f32 * tuning.fade_time.per_tick());
            let ring = |index: u32| {
                (
                    spent * kind.spread.px() - index as f32 * tuning.ring_gap.px(),
                    kind.strength.0 * (1.0 - spent),
                )
            };
            let rings = (0..kind.rings.0).map(ring).filter(|(radius, _)| *radius > 0.0).collect();
            Ping { at: *at, rings, colour: content.tuning.cursor.colour }
        };
        self.0.iter().map(ping).collect()
    }
}
