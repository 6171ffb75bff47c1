//! What the character perceives, with the menus and the HUD, as plain data.
//!
//! A frontend is given a [`Scene`] and nothing else, so it can neither hold a rule nor show what
//! is hidden. Positions are in px of the room, with y growing downward.

pub mod battle;
pub mod chart;
mod comfort;
pub(crate) mod exhibit;
pub mod fog;
pub mod grade;
pub(crate) mod ground;
pub(crate) mod guard;
pub mod insert;
pub mod interface;
pub(crate) mod omen;
pub(crate) mod pigment;
pub(crate) mod placed;
pub(crate) mod projection;
pub(crate) mod roles;
pub(crate) mod shaft;
pub(crate) mod signs;
pub mod sketch;
pub mod sound;

use std::sync::Arc;

use glam::{IVec2, Vec2};

use self::battle::{Foe, Perch, Warning};
use self::fog::Fog;
use self::grade::Grade;
use self::insert::{Badge, Figure, Ping};
use self::interface::{Hud, Menu, Notice, Value};
use self::omen::Omen;
use self::sketch::Sketch;
use self::sound::Soundscape;
use crate::base::colour::Rgb;
use crate::base::geometry::{Bounds, Facing};
use crate::base::ids::SpriteId;
use crate::content::Tile;
use crate::content::game_file::Light;
use crate::content::room::{Sign, Stage};
use crate::content::skies::Sky;
use crate::content::terrain::Terrain;
use crate::settings::Display;

/// Everything there is to draw for one frame.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scene {
    /// The world. Behind the main menu it is a street with no player in it.
    pub view: View,
    /// Absent when no game is being played.
    pub hud: Option<Hud>,
    /// The menu that has the keys, if one is open.
    pub menu: Option<Menu>,
    /// A passing message.
    pub notice: Option<Notice>,
    pub(crate) sketch: Option<Sketch>,
    pub(crate) display: Display,
    /// The characters whose keys do something.
    pub(crate) bound: String,
    #[cfg_attr(not(feature = "gpu"), expect(dead_code))]
    pub(crate) fullscreen: bool,
    pub(crate) sound: Soundscape,
}

/// The part of a room that the camera shows.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct View {
    /// The top left corner.
    pub corner: Vec2,
    /// The size that the renderer asked for.
    pub size: Vec2,
    /// Back to front.
    pub sprites: Vec<Sprite>,
    /// Absent behind the main menu.
    pub fog: Option<Fog>,
    /// Those who are sensed but not seen.
    pub figures: Vec<Figure>,
    /// Noises that are heard but not seen.
    pub pings: Vec<Ping>,
    pub(crate) badges: Vec<Badge>,
    /// The enemies that are in sight.
    pub foes: Vec<Foe>,
    /// Where attacks will land.
    pub warnings: Vec<Warning>,
    /// How those warnings are drawn.
    pub(crate) omens: Vec<Omen>,
    /// Empty unless the Habit is being fought.
    pub perches: Vec<Perch>,
    /// The drain and the vignette.
    pub grade: Grade,
    /// The feet that the camera follows.
    pub(crate) focus: Vec2,
    pub(crate) is_airborne: bool,
    pub(crate) stage: Arc<Stage>,
    /// The stage's, less what the player has broken or can pass through.
    pub(crate) terrain: Arc<Terrain>,
    pub(crate) sky: Sky,
    /// The sun or the moon, placed in fractions of the sky.
    pub(crate) orb: (SpriteId, Vec2),
    pub(crate) lights: Vec<Light>,
    pub(crate) particles: Vec<Particle>,
    pub(crate) threads: Vec<Thread>,
    pub(crate) shafts: Vec<shaft::Shaft>,
    /// Those that are there only for now.
    pub(crate) passing_signs: Vec<Sign>,
    pub(crate) glints: Vec<Glint>,
    /// Drives animation.
    pub(crate) ticks: u64,
    /// How white a hit has turned the picture, and how black a change of room has.
    pub(crate) flash: f32,
    pub(crate) fade: f32,
    /// How much of `corner` is a blow's doing, sideways.
    pub(crate) shake: f32,
    /// Whether there may be grain, dust and twinkling.
    pub(crate) has_noise: bool,
}

impl Scene {
    /// Whether a text field has the keys.
    pub(crate) fn is_typing(&self) -> bool {
        let selected = self.menu.as_ref().and_then(|menu| menu.entries.get(menu.selected));
        selected.is_some_and(|entry| matches!(entry.value, Value::Field(_)))
    }
}

impl View {
    /// How much the sky's own horizon moves with the street.
    pub(crate) const SKY_PARALLAX: f32 = 0.1;

    /// The tile at a column and row of the room. Tiles are 32 px square.
    pub fn tile(&self, column: i32, row: i32) -> Tile {
        self.terrain.tile(column, row)
    }

    pub(crate) fn bounds(&self) -> Bounds {
        Bounds::sized(self.corner, self.size)
    }

    pub(crate) fn signs(&self) -> impl Iterator<Item = &Sign> {
        self.stage.signs.iter().chain(&self.passing_signs)
    }

    /// The enemies that have their health and their mood over their heads.
    pub(crate) fn lesser_foes(&self) -> impl Iterator<Item = &Foe> {
        self.foes.iter().filter(|foe| !foe.is_boss)
    }

    /// How far below the view's top a far layer stands, when that top is at `top` in the room.
    pub(crate) fn horizon(&self, top: f32, parallax: f32) -> f32 {
        /// How far down the view the street is, when the player stands on it.
        const STREET_LEVEL: f32 = 8.0 / 11.0;
        let below_street = self.stage.terrain.size().y - self.stage.horizon;
        let at_rest = (self.size.y * STREET_LEVEL).max(self.size.y - below_street);
        at_rest + (self.stage.horizon - top - at_rest) * parallax
    }

    /// The colour of a room's own air, so far `down` the view when its top is at `top` in the room.
    pub(crate) fn air_at(&self, top: f32, down: f32) -> Option<Rgb> {
        /// The air's colours pass more slowly than the room does, so each view has several.
        const PARALLAX: f32 = 0.3;
        let travel = (self.stage.terrain.size().y - self.size.y).max(0.0);
        let depth = (top * PARALLAX + down) / (travel * PARALLAX + self.size.y);
        Some(self.stage.air.as_ref()?.colour(depth))
    }

    /// The light on the far layers, and the share of their windows that are lit.
    pub(crate) fn far_light(&self) -> (Rgb, f32) {
        self.stage.air.as_ref().map_or((self.sky.light, self.sky.lamps.0), |air| (air.light, 1.0))
    }

    /// The light that falls on everything.
    pub(crate) fn ambient(&self) -> Rgb {
        self.stage.ambient(&self.sky)
    }

    /// The share of their light that lamps add, which is none in a sunny street.
    pub(crate) fn darkness(&self) -> f32 {
        (1.0 - self.ambient().luma()).max(0.0)
    }

    /// Whether the lamp or window at `at` is lit. They come on one by one as the light goes.
    pub(crate) fn is_lit(&self, at: Vec2) -> bool {
        self.stage.is_lit(&self.sky, at)
    }
}

/// What a sprite is, which decides its order and what the drain and the vignette do to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Layer {
    /// Someone in the background.
    PasserBy,
    /// Something that moves and is no obstacle: wind, the body of water, or what hangs from a deck.
    Scenery,
    /// The surface of water.
    Water,
    /// A machine that can be stood on.
    Footing,
    /// Something that can be used, such as a lantern.
    Fixture,
    /// An object or an item.
    Thing,
    /// Someone who can be spoken to.
    Person,
    /// A past run: a silhouette, added to what is behind it.
    Ghost,
    /// An enemy, or a boss.
    Enemy,
    /// A beacon, drawn above the drain and the vignette.
    Beacon,
    /// The player, whom neither the dark nor a beacon ever hides.
    Player,
    /// A blow, a shot or a spell, whoever's it is. Nothing darkens it.
    Attack,
    /// The fairy, drawn above the drain and the vignette too.
    Fairy,
}

/// One picture in the world.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sprite {
    /// Its name in an art set.
    pub art: SpriteId,
    /// What it is.
    pub layer: Layer,
    /// The middle of its bottom edge.
    pub at: Vec2,
    /// Art is drawn facing right.
    pub facing: Facing,
    /// How many ticks it has been animating for.
    pub age: u64,
    /// 0 to 1.
    pub opacity: f32,
    /// The colour of a silhouette.
    pub(crate) tint: Option<Rgb>,
    /// A colour that is mixed into it, and how much: a hit's flash, or Shade.
    pub(crate) wash: Option<(Rgb, f32)>,
    /// The least saturation that the drain leaves it.
    pub(crate) keeps_colour: f32,
    /// The Insert's, round what is targeted or flagged.
    pub(crate) outline: Option<Rgb>,
    /// A fixture that the player steers by: a lantern, or the mark of a way out.
    pub(crate) is_landmark: bool,
}

impl Sprite {
    pub(crate) fn new(art: SpriteId, layer: Layer, at: Vec2, age: u64) -> Self {
        let facing = Facing::Right;
        Self {
            art,
            layer,
            at,
            facing,
            age,
            opacity: 1.0,
            tint: None,
            wash: None,
            keeps_colour: 0.0,
            outline: None,
            is_landmark: false,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Particle {
    pub at: Vec2,
    pub colour: Rgb,
    /// From 1 at birth to 0.
    pub life: f32,
    /// Drawn above the drain, as what threw it off is.
    pub glows: bool,
}

/// A thin, straight line.
#[derive(Clone, Copy, Debug)]
pub struct Thread {
    pub from: Vec2,
    pub to: Vec2,
    pub colour: Rgb,
    pub kind: ThreadKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ThreadKind {
    /// This much of its colour is added to what is behind it.
    Trail(f32),
    Rope,
    /// It is dashed, and shows over the ground too.
    Wire,
    /// Nothing darkens it.
    LiveWire,
}

impl Thread {
    /// The squares of side `step` that it passes through within `shown`, leaving out its last.
    pub(crate) fn squares(self, step: f32, shown: Bounds) -> impl Iterator<Item = IVec2> {
        let [from, to] = [self.from, self.to].map(|end| (end / step).floor());
        let count = (to - from).abs().max_element();
        let all = (0..count as u32).map(move |n| from.lerp(to, n as f32 / count).round());
        all.filter(move |square| shown.contains((square + 0.5) * step))
            .map(|square| square.as_ivec2())
    }
}

/// The sign at the view's edge of a beacon that lies just beyond it.
#[derive(Clone, Copy, Debug)]
pub struct Glint {
    pub at: Vec2,
    pub colour: Rgb,
    /// It twinkles between 0 and 1.
    pub strength: f32,
}
