//! Puts together the `View` of one frame.

use glam::Vec2;

use super::{Observer, battle, habit, landing, senses, warnings};
use crate::base::colour::Rgb;
use crate::base::geometry::{Bounds, sway, tile_at};
use crate::base::ids::SpriteId;
use crate::base::units::{TICKS_PER_SECOND, TILE};
use crate::content::Content;
use crate::content::game_file::Light;
use crate::content::room::Stage;
use crate::content::skies::Sky;
use crate::scene::grade::{ColourPocket, Grade, Tone};
use crate::scene::{Glint, Layer, Sprite, View};
use crate::sim::queries::conditions::meets;
use crate::sim::queries::seeing::beacons_here;
use crate::sim::world::World;

impl Observer {
    /// The view as it was `lag` of a tick ago.
    pub fn view(&self, world: &World, size: Vec2, lag: f32, content: &Content) -> View {
        if let Some((copy, watcher)) = self.direction.vision.as_deref() {
            return watcher.view(copy, size, lag, content);
        }
        let (tuning, room) = (&content.tuning, &world.room.layout);
        let focus = self.latest.player.lerp(self.earlier.player, lag);
        let at_rest = self.corner(world, size, lag, content);
        let shake = self.shake(at_rest.x, room.terrain().size().x - size.x, content);
        let corner = at_rest + Vec2::X * shake;
        let clarity = |feet: Vec2| self.fog.at(tile_at(feet - Vec2::Y)).clear;
        let (mut figures, mut badges) = senses::people(world, clarity, content);
        for lurker in
            senses::lurkers(world, content).into_iter().filter(|_| world.staging.is_none())
        {
            badges.extend(senses::badge(lurker.at, lurker.relationship, lurker.colour));
            figures.push(lurker);
        }
        let sky = world.profile.clock.sky(&tuning.day, &content.skies);
        let (glanced_at, share) = (self.glance.at, self.glance.share());
        let mut grade = self.grade(world, focus, size, content);
        // A scene has both colour and sight.
        let depth = self.direction.depth();
        grade.vignette *= (1.0 - share) * (1.0 - depth);
        grade.saturation += (1.0 - grade.saturation) * depth;
        let mut fog = self.fog.over(corner, size, world, content);
        fog.part(glanced_at, tuning.camera.glance_clears.px(), share);
        fog.part(corner + size / 2.0, size.length(), depth);
        let shown = Bounds::sized(corner, size).grown(Vec2::splat(TILE));
        let mut sprites = self.cast(world, &grade, shown, lag, content);
        self.making_way.apply(&mut sprites, &mut badges, world, content);
        let signs = room.passing_signs.iter().filter(|(_, when)| meets(world, when, content));
        View {
            corner,
            size,
            focus,
            is_airborne: landing::is_airborne(world, tuning),
            fog: Some(fog),
            figures,
            badges,
            foes: if world.staging.is_none() { battle::foes(world) } else { Vec::new() },
            warnings: warnings::warnings(&world.room, content),
            omens: warnings::omens(&world.room, content),
            perches: habit::perches(world, content),
            pings: if world.profile.story.insert_off {
                Vec::new()
            } else {
                self.pings.shown(content)
            },
            lights: lights(&room.stage, &sprites, &sky, content),
            particles: self
                .particles
                .visible(lag)
                .chain(echo_motes(world, content))
                .chain(way_marks(world, content))
                .collect(),
            glints: glints(world, corner, size, content),
            orb: orb(world.profile.clock.hour(), content),
            threads: super::threads::threads(world, shown, lag, content),
            shafts: super::scouting::shafts(&world.room, content),
            passing_signs: signs.map(|(sign, _)| sign.clone()).collect(),
            stage: room.stage.clone(),
            terrain: world.terrain().clone(),
            ticks: world.profile.ticks,
            flash: self.flash * tuning.interface.flash.0,
            fade: self.fade,
            shake,
            has_noise: true,
            sprites,
            grade,
            sky,
        }
    }

    pub fn corner(&self, world: &World, size: Vec2, lag: f32, content: &Content) -> Vec2 {
        let terrain = world.room.layout.terrain();
        let [latest, earlier] = [&self.latest, &self.earlier]
            .map(|then| then.camera.corner(then.player, size, terrain, &content.tuning.camera));
        let own = latest.lerp(earlier, lag);
        let shifted = own + self.glance.shift(own, size, &content.tuning.camera);
        let shifted = shifted + self.scout_view.shift(shifted, size, &content.tuning.camera);
        let shifted = shifted.lerp(self.direction.look - size / 2.0, self.direction.turned());
        let top = if terrain.roofed { 0.0 } else { shifted.y };
        shifted.clamp(own.min(Vec2::new(0.0, top)), own.max(terrain.size() - size))
    }

    /// A swing and a half that dies away, and never shows what is beyond the room's walls.
    fn shake(&self, left: f32, rightmost: f32, content: &Content) -> f32 {
        let swing = sway(self.shake * 1.5 + 0.25) * self.shake;
        let wanted = swing * content.tuning.camera.shake_px.0 as f32;
        wanted.clamp((-left).min(0.0), (rightmost - left).max(0.0))
    }

    fn grade(&self, world: &World, focus: Vec2, view_size: Vec2, content: &Content) -> Grade {
        let (drain, radius) = (&content.tuning.drain, content.tuning.variations.halo_radius.px());
        let halos = beacons_here(world, content).map(|beacon| ColourPocket {
            centre: beacon.at - Vec2::Y * TILE / 2.0,
            radius,
            core: radius / 3.0,
            saturation: 1.0,
        });
        let echoes = world.room.layout.echoes.iter();
        let echoes = echoes
            .map(|zone| ColourPocket::of_echo(zone, self.shown.echo_saturation, &content.tuning));
        let body = Bounds::standing(focus, world.avatar.player.size(&content.tuning.body));
        let centre = self.scout_view.toward(body.centre());
        Grade {
            saturation: self.shown.saturation,
            vignette: self.shown.vignette,
            centre,
            view_size,
            radius: drain.radius.0,
            softness: drain.softness.0,
            pockets: halos.chain(echoes).chain(habit::warmth(world, centre, content)).collect(),
            guard_radius: drain.guard_radius.px(),
            guard_floor: drain.guard_floor.0,
            tone: Tone::AS_MADE,
        }
    }
}

/// The way that the fairy is leading along, with a pulse that runs down it.
fn way_marks(world: &World, content: &Content) -> Vec<crate::scene::Particle> {
    const MOST: usize = 24;
    const PULSE: u64 = 48;
    let lamp = content.game.lamp(content.game.cast.fairy.get_ref());
    let Some((errand, lamp)) = world.avatar.fairy.errand.as_ref().zip(lamp) else {
        return Vec::new();
    };
    let (ahead, pulse) = (errand.ahead(), (world.profile.ticks % PULSE) as f32 / PULSE as f32);
    let marks = ahead.iter().enumerate().take(MOST).map(|(index, at)| crate::scene::Particle {
        at: *at,
        colour: lamp.colour.mix(Rgb::WHITE, 0.4),
        life: 0.85 + 0.15 * sway(pulse + (ahead.len() - index) as f32 / 6.0),
        glows: true,
    });
    marks.collect()
}

/// The mark of an echo zone: motes that circle its rim.
fn echo_motes(world: &World, content: &Content) -> Vec<crate::scene::Particle> {
    const LAP: u64 = 40 * TICKS_PER_SECOND as u64;
    let turned = (world.profile.ticks % LAP) as f32 / LAP as f32;
    let mut motes = Vec::new();
    for zone in &world.room.layout.echoes {
        let count = (zone.radius / TILE * 5.0).ceil().min(200.0);
        motes.extend((0..count as u32).map(|index| {
            let phase = turned + index as f32 / count;
            let outward = Vec2::new(sway(phase), sway(phase + 0.25)).normalize();
            crate::scene::Particle {
                at: zone.centre + outward * zone.radius * 0.9,
                colour: content.tuning.variations.echo_colour,
                life: 0.55 + 0.35 * sway(turned * 20.0 + index as f32 * 0.37),
                glows: false,
            }
        }));
    }
    motes
}

pub(super) fn lights(
    stage: &Stage,
    sprites: &[Sprite],
    sky: &Sky,
    content: &Content,
) -> Vec<Light> {
    let props = stage.props.iter().map(|prop| (&prop.art, prop.at));
    let shining = sprites.iter().filter(|sprite| sprite.layer != Layer::Ghost);
    let light = |(art, at): (&SpriteId, Vec2)| content.game.light_of(art, at, stage, sky);
    props.chain(shining.map(|sprite| (&sprite.art, sprite.at))).filter_map(light).collect()
}

fn glints(world: &World, corner: Vec2, size: Vec2, content: &Content) -> Vec<Glint> {
    const TWINKLE: u64 = 72;
    let strength = 0.5 + 0.5 * sway((world.profile.ticks % TWINKLE) as f32 / TWINKLE as f32);
    let unfound =
        beacons_here(world, content).filter(|beacon| !world.profile.beacons.contains(&beacon.id));
    unfound
        .filter_map(|beacon| {
            let middle = beacon.at - Vec2::Y * TILE / 2.0;
            let at = middle.clamp(corner, corner + size);
            let just_beyond =
                at != middle && at.distance(middle) <= content.tuning.camera.glint_range.px();
            just_beyond.then_some(Glint { at, colour: beacon.colour, strength })
        })
        .collect()
}

/// The sun has the first five periods and the moon has the last.
pub(super) fn orb(hour: f32, content: &Content) -> (SpriteId, Vec2) {
    const SUNSET: f32 = 5.0 / 6.0;
    let cast = &content.game.cast;
    let (art, across) = if hour < SUNSET {
        (&cast.sun, 0.1 + 0.9 * hour / SUNSET)
    } else {
        (&cast.moon, 0.3 * (hour - SUNSET) / (1.0 - SUNSET))
    };
    let from_noon = across * 2.0 - 1.0;
    (art.get_ref().clone(), Vec2::new(1.0 - across, 0.2 + 0.7 * from_noon * from_noon))
}
