//! The sprites of one frame.

use glam::Vec2;
use toml::Spanned;

use super::cursor::colour_of;
use super::machines::MachineLooks;
use super::senses::own_ticks;
use super::{Observer, battle};
use crate::base::geometry::{Bounds, Facing, sway};
use crate::base::ids::SpriteId;
use crate::base::scatter::scatter;
use crate::base::units::{TICK, TILE};
use crate::content::Content;
use crate::content::game_file::Pose;
use crate::content::room::{Exit, Way};
use crate::model::character::Form;
use crate::model::gear::Ability;
use crate::model::place::Place;
use crate::scene::grade::Grade;
use crate::scene::{Layer, Sprite};
use crate::sim::combat::rings::ring_in_reach;
use crate::sim::queries::conditions::meets;
use crate::sim::queries::pickups::{Pickup, pickups_here};
use crate::sim::queries::reach::lock_on;
use crate::sim::queries::seeing::{beacons_here, sees_thing};
use crate::sim::queries::things::{Present, is_flagged, target, things_here};
use crate::sim::world::World;

impl Observer {
    pub(super) fn cast(
        &self,
        world: &World,
        grade: &Grade,
        shown: Bounds,
        lag: f32,
        content: &Content,
    ) -> Vec<Sprite> {
        let cast = &content.game.cast;
        let mut sprites = passers_by(world, lag, content);
        sprites.retain(|passer_by| world.avatar.attention.sees(passer_by.at));
        let props = world.room.layout.passing_props.iter();
        sprites.extend(props.filter(|(_, when)| meets(world, when, content)).map(|(prop, _)| {
            let layer = if prop.is_backdrop { Layer::Scenery } else { Layer::Fixture };
            let age = prop.age(world.profile.ticks);
            Sprite { facing: prop.facing, ..Sprite::new(prop.art.clone(), layer, prop.at, age) }
        }));
        let lanterns = world.room.layout.lanterns.iter();
        sprites.extend(
            lanterns.filter(|at| world.profile.has_explored(world.room.id(), **at)).map(|at| {
                let lit = world.profile.lantern == Some(Place::new(world.room.id(), *at));
                let art = if lit { &cast.lantern_lit } else { &cast.lantern_cold };
                landmark(art, *at, world)
            }),
        );
        let lag_in_play = if world.is_frozen() { 0.0 } else { lag };
        let (room, marked, ring) =
            (&world.room, marked_machines(world, content), world.avatar.fairy.ring);
        sprites.extend(
            MachineLooks { room, shown, lag: lag_in_play, marked, ring, content }.sprites(),
        );
        sprites.extend(super::ghosts::stand_ins(world, lag_in_play, content));
        sprites.extend(things(world, content));
        sprites.extend(pickups(world, content));
        sprites.extend(battle::sprites(world, lag, content));
        sprites.extend(super::staging::actors(world, content));
        sprites.extend(self.effects.sprites(content));
        // In a locked fight they would be taken for enemies.
        if world.room.battle.lockup.is_none() {
            sprites.extend(self.ghosts(world, grade, lag, content));
        }
        sprites.extend(beacons_here(world, content).map(|beacon| {
            Sprite::new(beacon.art.clone(), Layer::Beacon, beacon.at, world.profile.ticks)
        }));
        sprites.extend(ways_out(world, content));
        sprites.extend(super::scouting::mouths(world, shown, content));
        sprites.push(self.player(world, lag, content));
        let fairy = self.latest.fairy.lerp(self.earlier.fairy, lag);
        sprites.push(super::scouting::fairy(fairy, world, content));
        sprites.sort_by_key(|sprite| sprite.layer);
        sprites
    }

    pub(super) fn player(&self, world: &World, lag: f32, content: &Content) -> Sprite {
        const BLINK: u32 = 5;
        let art = content.game.background(&world.profile.background).sprite(self.pose);
        let (rehearsal, is_under_water) =
            (&content.tuning.rehearsal, world.avatar.player.is_swimming());
        Sprite {
            facing: world.avatar.player.facing,
            opacity: if world.avatar.health.safety / BLINK % 2 == 1 { 0.6 } else { 1.0 },
            wash: match world.avatar.form {
                Form::Shade => Some((content.combat.colours.shade, 0.5)),
                Form::Light if world.is_rehearsing() || self.is_vision => {
                    Some((rehearsal.colour, rehearsal.wash.0))
                }
                Form::Light if world.avatar.is_hidden(&world.room.space, &content.tuning) => {
                    Some((content.tuning.machines.cover_wash, 0.3))
                }
                Form::Light => {
                    is_under_water.then_some((content.tuning.machines.water_colour, 0.25))
                }
            },
            ..Sprite::new(
                art,
                Layer::Player,
                self.latest.player.lerp(self.earlier.player, lag),
                self.pose_age,
            )
        }
    }
}

fn landmark(art: &Spanned<SpriteId>, at: Vec2, world: &World) -> Sprite {
    let sprite = Sprite::new(art.get_ref().clone(), Layer::Fixture, at, world.profile.ticks);
    Sprite { is_landmark: true, ..sprite }
}

/// The mark that every exit has, whatever is painted there. A locked fight has its bars instead.
fn ways_out(world: &World, content: &Content) -> Vec<Sprite> {
    let (room, marks) = (&world.room.layout, &content.game.ways_out);
    let mark = |exit: &Exit| {
        let (art, facing) = match exit.way {
            Way::Edge { side, .. } => (&marks.edge, side),
            Way::Door if lock_on(world, &room.id, exit, content).is_some() => {
                (&marks.locked, Facing::Right)
            }
            Way::Door => (&marks.door, Facing::Right),
        };
        // A door that is a beacon would hide it.
        let is_beacon = beacons_here(world, content).any(|beacon| beacon.at == exit.at);
        let layer = if is_beacon { Layer::Beacon } else { Layer::Fixture };
        // Its foot is in the floor, where it lights the threshold.
        Sprite { facing, layer, ..landmark(art, exit.at + Vec2::Y * TILE / 2.0, world) }
    };
    let is_shown = |exit: &&Exit| {
        !world.room.battle.is_locked() && world.profile.has_explored(&room.id, exit.at)
    };
    room.exits.iter().filter(is_shown).map(mark).collect()
}

/// The ring that Tether would catch, and the switch that Bolt would fly at.
fn marked_machines(world: &World, content: &Content) -> [Option<usize>; 2] {
    let (kit, room) = (&world.profile.kit, &world.room);
    let is_aimed = kit.can(Ability::Bolt) && world.marked_enemy().is_none();
    [
        kit.can(Ability::Tether).then(|| ring_in_reach(&world.avatar, room, content)).flatten(),
        is_aimed.then(|| room.switch_ahead(&world.avatar.player, content)).flatten(),
    ]
}

/// People must be in sight; what cannot move is remembered where it was seen.
fn things(world: &World, content: &Content) -> Vec<Sprite> {
    let (tuning, target) = (&content.tuning, target(world, content).map(|target| target.id));
    let sprite = |present: Present| {
        let (thing, is_seen) =
            (present.thing, world.staging.is_some() || sees_thing(world, &present));
        let is_marked =
            Some(present.id) == target || (is_seen && is_flagged(world, thing, content));
        let pulse = 1.0
            + tuning.cursor.outline_pulse.0
                * (0.5 + 0.5 * sway(tuning.figures.pulse_time.phase(world.profile.ticks)));
        let art = thing.walking.as_ref().filter(|_| present.is_walking).unwrap_or(&thing.art);
        // In a locked fight it stands back, so that the fighters stand out.
        let is_aside = world.room.battle.lockup.is_some();
        let layer = if thing.is_person() { Layer::Person } else { Layer::Thing };
        (is_seen || (!thing.is_person() && world.profile.has_explored(world.room.id(), present.at)))
            .then(|| Sprite {
                facing: present.facing,
                opacity: if is_aside { tuning.bystanders.fight_opacity.0 } else { 1.0 },
                outline: (is_marked && !world.profile.story.insert_off)
                    .then(|| colour_of(&present, world, content) * pulse),
                ..Sprite::new(art.get_ref().clone(), layer, present.at, own_ticks(&present, world))
            })
    };
    let is_on_stage =
        |present: &Present| !super::staging::hides(&present.id.into(), world, content);
    things_here(world, content).into_iter().filter(is_on_stage).filter_map(sprite).collect()
}

/// What can be picked up, the stands and stones that it leaves, and the bars of an arena.
fn pickups(world: &World, content: &Content) -> Vec<Sprite> {
    let (room, rules, pickups) =
        (&world.room.layout, &content.combat, pickups_here(world, content));
    let art = |id: &Spanned<SpriteId>, at: Vec2| {
        Sprite::new(id.get_ref().clone(), Layer::Fixture, at, world.profile.ticks)
    };
    let sprite = |(at, pickup): &(Vec2, Pickup)| match pickup {
        Pickup::Gear(gear) => Sprite { layer: Layer::Beacon, ..art(&rules.gear[gear].art, *at) },
        Pickup::Purse(_) => art(&rules.art.purse, *at),
        Pickup::Jar => art(&rules.art.jar, *at),
        Pickup::RuneStone => art(&rules.art.rune_stone, *at),
        Pickup::Token(boss) => {
            let token =
                content.enemies[boss].boss.as_ref().map_or(&rules.art.purse, |boss| &boss.token);
            Sprite { layer: Layer::Beacon, ..art(token, *at) }
        }
        Pickup::Corpse => Sprite {
            art: content.game.background(&world.profile.background).sprite(Pose::Fallen),
            wash: Some((rules.colours.corpse, 0.7)),
            opacity: 0.8,
            ..art(&rules.art.purse, *at)
        },
    };
    let spent = [
        (&room.jars, Pickup::Jar, &rules.art.empty_jar),
        (&room.rune_stones, Pickup::RuneStone, &rules.art.lit_rune_stone),
    ];
    let spent = spent
        .into_iter()
        .flat_map(|(places, pickup, id)| places.iter().map(move |at| (*at, pickup.clone(), id)));
    let spent = spent
        .filter(|(at, pickup, _)| !pickups.contains(&(*at, pickup.clone())))
        .map(|(at, _, id)| art(id, at));
    let barred = room.exits.iter().filter(|_| world.room.battle.is_locked());
    let all = pickups
        .iter()
        .map(sprite)
        .chain(spent)
        .chain(barred.map(|exit| art(&rules.art.bars, exit.at)));
    all.filter(|sprite| world.profile.has_explored(&room.id, sprite.at)).collect()
}

/// People who walk their stretch and turn back, fewer of them at the quiet hours.
fn passers_by(world: &World, lag: f32, content: &Content) -> Vec<Sprite> {
    let region = world.room.layout.region.as_ref().and_then(|id| content.game.regions.get(id));
    let looks =
        region.and_then(|own| own.passers_by.as_ref()).unwrap_or(&content.game.cast.passers_by);
    let period = world.profile.clock.period(&content.tuning.day);
    let busy = content.game.crowds.get(&period).map_or(1.0, |share| share.0);
    let mut sprites = Vec::new();
    for (stretch, crowd) in world.room.layout.crowds.iter().enumerate() {
        let out = (crowd.people as f32 * busy).round() as usize;
        for (person, look) in looks.iter().cycle().skip(stretch).take(out).enumerate() {
            let own = |trait_number| {
                scatter(world.profile.seed, (stretch * 100 + person) as i32, trait_number)
            };
            let speed = content.tuning.speed.passer_by.px_per_second() * (0.7 + 0.6 * own(0));
            let walked = (world.profile.ticks as f64 - f64::from(lag))
                * f64::from(speed * TICK / crowd.length);
            let lap = ((walked + f64::from(2.0 * own(1))) % 2.0) as f32;
            let along = lap.min(2.0 - lap) * crowd.length;
            let (art, age) =
                (look.get_ref().clone(), world.profile.ticks.wrapping_add((own(2) * 60.0) as u64));
            sprites.push(Sprite {
                facing: if lap < 1.0 { Facing::Right } else { Facing::Left },
                opacity: (along.min(crowd.length - along) / TILE).min(1.0)
                    * content.tuning.bystanders.passer_by_opacity.0,
                ..Sprite::new(art, Layer::PasserBy, crowd.from + Vec2::X * along, age)
            });
        }
    }
    sprites
}
