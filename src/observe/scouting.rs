//! What is seen of the scout and of the beams that she draws.

use glam::Vec2;
use toml::Spanned;

use super::Observer;
use crate::base::colour::Rgb;
use crate::base::geometry::{Bounds, Facing, approach, smoothstep};
use crate::base::ids::SpriteId;
use crate::base::units::{TILE, Ticks};
use crate::content::{Content, tuning};
use crate::model::character::Form;
use crate::scene::shaft::Shaft;
use crate::scene::{Layer, Sprite, Thread, ThreadKind};
use crate::sim::events::ScoutEvent;
use crate::sim::machines::beams::beams;
use crate::sim::queries::mouths::{crawlway_mouths, hole_mouths};
use crate::sim::room::RoomState;
use crate::sim::world::World;

/// How the view follows her.
#[derive(Clone, Copy, Debug, Default)]
pub struct ScoutView {
    /// Where she is, eased, or where she last was.
    at: Vec2,
    /// How far the view has gone over to her, from 0 to 1.
    turned: f32,
    /// For how much longer it looks back at the body, though she is out.
    looks_back: Ticks,
}

impl ScoutView {
    pub fn settled(world: &World) -> Self {
        Self { at: world.avatar.fairy.at, turned: world.avatar.is_scouting().into(), looks_back: 0 }
    }

    fn follows(&self, world: &World) -> bool {
        world.avatar.is_scouting() && self.looks_back == 0
    }

    pub fn tick(&mut self, world: &World, tuning: &tuning::Camera) {
        let avatar = &world.avatar;
        self.looks_back = if avatar.is_scouting() { self.looks_back.saturating_sub(1) } else { 0 };
        let follows = self.follows(world);
        if follows {
            let pull = if self.turned == 0.0 { 1.0 } else { tuning.follow_time.per_tick() };
            self.at = self.at.lerp(avatar.fairy.at, pull.min(1.0));
        }
        self.turned = approach(self.turned, follows.into(), tuning.scout_time.per_tick());
    }

    /// So long a way back would flicker as a pan, so it is cut. Returns whether it has been.
    fn cut_back_to(&mut self, body: Vec2) -> bool {
        const FAR: f32 = 14.0 * TILE;
        let is_far = self.at.distance(body) > FAR;
        self.turned *= f32::from(!is_far);
        is_far
    }

    pub fn toward(self, from: Vec2) -> Vec2 {
        from.lerp(self.at, smoothstep(0.0, 1.0, self.turned))
    }

    /// From a view of `size` whose corner is `own`: it moves no farther than it takes to see round
    /// her, so the body stays in it for as long as it can.
    pub fn shift(self, own: Vec2, size: Vec2, tuning: &tuning::Camera) -> Vec2 {
        let margin = tuning.scout_margin.px().min(size / 2.0);
        let wanted = own.max(self.at + margin - size).min(self.at - margin);
        (wanted - own) * smoothstep(0.0, 1.0, self.turned)
    }
}

impl Observer {
    pub(super) fn show_scout_event(
        &mut self,
        event: &ScoutEvent,
        world: &World,
        content: &Content,
    ) {
        let (dust, colour) = (&content.tuning.dust, colour_of_fairy(world, content));
        let chest = world.avatar.anchor(&content.tuning);
        let mut streak = |from: Vec2| self.particles.streak(from, chest, 1.5, colour, dust);
        match event {
            ScoutEvent::SetOut => self.particles.chips(chest, colour, dust),
            ScoutEvent::CameBack(from) => streak(*from),
            ScoutEvent::Snagged => self.tell(content.words.scout.snagged.clone(), content),
            ScoutEvent::Bonded { from, .. } => {
                streak(*from - Vec2::Y * TILE * 0.75);
                self.particles.sparks(chest, colour, dust);
                // The view was on her, and eases from there to the body.
                self.camera = self.camera.put_back(&world.avatar.player);
            }
        }
        self.fog.stir();
    }

    /// A ray runs back to the lamp, and the view goes with it to see its bearer fall.
    pub(super) fn show_dazzle(&mut self, mirror: Vec2, lamp: Vec2, content: &Content) {
        let (colour, dust) = (content.tuning.machines.beam, &content.tuning.dust);
        self.particles.streak(mirror, lamp, 6.0, colour, dust);
        self.particles.sparks(lamp, colour, dust);
        self.flash = 0.6;
        self.scout_view.looks_back = content.tuning.camera.dazzle_time.ticks();
        self.shake = 1.0;
    }

    pub(super) fn follow_scout(&mut self, world: &World, content: &Content) {
        if !self.scout_view.follows(world)
            && self.scout_view.turned == 1.0
            && self.scout_view.cut_back_to(world.avatar.player.at)
        {
            self.fade = 1.0;
        }
        self.scout_view.tick(world, &content.tuning.camera);
    }
}

fn colour_of_fairy(world: &World, content: &Content) -> Rgb {
    let lamp = content.game.lamp(content.game.cast.fairy.get_ref());
    let light = lamp.map_or(content.combat.colours.light, |lamp| lamp.colour);
    if world.avatar.form == Form::Shade { content.combat.colours.shade } else { light }
}

/// `at` is where she is in this frame.
pub fn fairy(at: Vec2, world: &World, content: &Content) -> Sprite {
    let (cast, avatar) = (&content.game.cast, &world.avatar);
    let (art, at) = match (avatar.is_scouting(), avatar.form) {
        (false, _) => (&cast.fairy, at),
        // The picture is a tile tall, and she is its middle.
        (true, Form::Light) => (&cast.scout, at + Vec2::Y * TILE * 0.375),
        (true, Form::Shade) => (&cast.dark_scout, at + Vec2::Y * TILE * 0.375),
    };
    let heading = avatar.fairy.heading.and_then(|way| Facing::of(way.x));
    let sprite = Sprite::new(art.get_ref().clone(), Layer::Fairy, at, world.profile.ticks);
    Sprite { facing: heading.unwrap_or(avatar.player.facing), ..sprite }
}

/// It shows as it tightens, and takes the warning's colour while something is after the body.
pub fn leash(world: &World, content: &Content) -> Option<Thread> {
    let (avatar, tuning) = (&world.avatar, &content.tuning);
    let (from, to) =
        (avatar.anchor(tuning), avatar.fairy.at - Vec2::Y * tuning.fairy.size_px.0 / 2.0);
    let share = from.distance(avatar.fairy.at) / avatar.leash(&tuning.fairy);
    let is_in_danger = world.is_hunted() && world.room.battle.active_boss().is_none();
    let colour = if is_in_danger { tuning.cues().warning } else { colour_of_fairy(world, content) };
    let kind =
        if share >= tuning.fairy.leash_taut.0 { ThreadKind::LiveWire } else { ThreadKind::Wire };
    let shows = avatar.is_scouting() && (is_in_danger || share >= tuning.fairy.leash_shows.0);
    shows.then_some(Thread { from, to, colour, kind })
}

/// They are marked long before they can be used.
pub fn mouths(world: &World, shown: Bounds, content: &Content) -> Vec<Sprite> {
    let (terrain, marks) = (world.room.space.firm(), &content.game.ways_out);
    let holes = hole_mouths(terrain, shown).map(|at| (&marks.hole, at, Facing::Right));
    let crawlways = crawlway_mouths(terrain, shown).map(|(at, way)| (&marks.crawlway, at, way));
    let known = holes
        .chain(crawlways)
        .filter(|(_, at, _)| world.profile.has_explored(world.room.id(), *at));
    let mark = |(art, at, facing): (&Spanned<SpriteId>, _, _)| Sprite {
        facing,
        is_landmark: true,
        ..Sprite::new(art.get_ref().clone(), Layer::Fixture, at, world.profile.ticks)
    };
    known.map(mark).collect()
}

pub fn shafts(room: &RoomState, content: &Content) -> Vec<Shaft> {
    const RAYS: u32 = 32;
    let shaft = |(index, beam)| {
        let glare = room.machinery.glare(index, beam, &room.layout)?;
        let ray = |n: u32| {
            glare.ray(2.0 * n as f32 / RAYS as f32 - 1.0, &room.space).distance(glare.lamp)
        };
        Some(Shaft {
            lamp: glare.lamp,
            spot: glare.spot,
            width: glare.width,
            rays: (0..=RAYS).map(ray).collect(),
            colour: content.tuning.machines.beam,
            edge: content.tuning.cues().warning,
            burns: room.machinery.burns(index),
        })
    };
    beams(&room.layout).filter_map(shaft).collect()
}
