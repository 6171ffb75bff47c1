//! The shape of `content/game.toml`: where play starts, who can be played, and what common
//! things look like.

use std::collections::BTreeMap;

use glam::Vec2;
use toml::Spanned;

use super::art::ArtSet;
use super::machines::MachineArt;
use super::map::Legend;
use super::room::Stage;
use super::skies::Sky;
use super::tuning::sections;
use crate::base::colour::Rgb;
use crate::base::error::Result;
use crate::base::faults::Faults;
use crate::base::geometry::Pair;
use crate::base::ids::{
    BackgroundId, RegionId, RoomId, SkylineId, SpriteId, TopicId, WalkerId, ZoneId,
};
use crate::base::named::{Named, named_enum, unknown};
use crate::base::source::Source;
use crate::base::text::Text;
use crate::base::units::{Coordinate, Fraction, TILE, Tiles};
use crate::model::bindings::KeyLists;
use crate::model::period::Period;

named_enum! {
    pub enum Pose as "pose" {
        Idle = "idle",
        Run = "run",
        Jump = "jump",
        Fall = "fall",
        Climb = "climb",
        Crouch = "crouch",
        Crawl = "crawl",
        Hurt = "hurt",
        Fallen = "fallen",
        Strike = "strike",
        Cast = "cast",
        Dash = "dash",
        Slam = "slam",
        Prone = "prone",
        Slither = "slither",
    }
}

impl Pose {
    /// What is drawn for a background that is older than this pose.
    fn stand_in(self) -> Self {
        match self {
            Self::Prone => Self::Crouch,
            Self::Slither => Self::Crawl,
            own => own,
        }
    }
}

sections! {
    GameFile {
        start_room: Spanned<RoomId>, default_background: Spanned<BackgroundId>,
        drawn_room_skyline: Spanned<SkylineId>, title: TitleView,
        backgrounds: BTreeMap<Spanned<BackgroundId>, Background>, legend: Legend, cast: Cast, ways_out: WaysOut,
        lights: BTreeMap<Spanned<SpriteId>, Lamp>, crowds: BTreeMap<Period, Fraction>,
        keys: KeyLists, regions: BTreeMap<RegionId, Region>, zones: BTreeMap<ZoneId, Rgb>,
        default_zone: Spanned<ZoneId>, machines: BTreeMap<MachineArt, Spanned<SpriteId>>,
        walkers: BTreeMap<WalkerId, Walker>,
    }
    Walker { art: Spanned<SpriteId>, poses: BTreeMap<Pose, Spanned<SpriteId>>, colour: Rgb }
    Region { maps: Spanned<TopicId>, name: Option<Text>, passers_by: Option<Vec<Spanned<SpriteId>>> }
    TitleView { room: Spanned<RoomId>, at: Pair, time: Fraction }
    Background { name: Text, about: Text, poses: BTreeMap<Pose, Spanned<SpriteId>>, portrait: Option<Spanned<SpriteId>> }
    Cast {
        fairy: Spanned<SpriteId>, fairy_portrait: Option<Spanned<SpriteId>>,
        scout: Spanned<SpriteId>, dark_scout: Spanned<SpriteId>,
        lantern_cold: Spanned<SpriteId>, lantern_lit: Spanned<SpriteId>,
        sun: Spanned<SpriteId>, moon: Spanned<SpriteId>, logo: Spanned<SpriteId>,
        figure: Spanned<SpriteId>, passers_by: Vec<Spanned<SpriteId>>,
    }
    WaysOut { door: Spanned<SpriteId>, locked: Spanned<SpriteId>, edge: Spanned<SpriteId>, hole: Spanned<SpriteId>, crawlway: Spanned<SpriteId> }
    Lamp { colour: Rgb, radius: Tiles, height: Coordinate, after_dark: Option<bool> }
}

#[derive(Clone, Copy, Debug)]
pub struct Light {
    pub at: Vec2,
    pub radius: f32,
    pub colour: Rgb,
}

impl GameFile {
    pub fn check(&self, source: &Source, art: &ArtSet, faults: &mut Faults) {
        art.check_legend(source, &self.legend, faults);
        faults.note(source.known("zone", self.zones.keys(), &self.default_zone));
        faults.note(art.known_skyline(source, &self.drawn_room_skyline));
        let Cast {
            fairy,
            fairy_portrait,
            scout,
            dark_scout,
            lantern_cold,
            lantern_lit,
            sun,
            moon,
            logo,
            figure,
            passers_by,
        } = &self.cast;
        let poses = self
            .backgrounds
            .values()
            .flat_map(|background| background.poses.values().chain(&background.portrait));
        let cast = [fairy, scout, dark_scout, lantern_cold, lantern_lit, sun, moon, logo, figure]
            .into_iter();
        let walkers = self.walkers.values().flat_map(|each| each.poses.values().chain([&each.art]));
        let cast = cast.chain(fairy_portrait).chain(walkers).chain(self.machines.values());
        let WaysOut { door, locked, edge, hole, crawlway } = &self.ways_out;
        let locals = self.regions.values().flat_map(|region| region.passers_by.iter().flatten());
        let cast = cast.chain([door, locked, edge, hole, crawlway]).chain(locals);
        for id in cast.chain(passers_by).chain(poses).chain(self.lights.keys()) {
            faults.note(art.known_sprite(source, id));
        }
        for (id, background) in &self.backgrounds {
            let mut needed = Pose::ALL.iter().map(|pose| pose.stand_in());
            if let Some(pose) = needed.find(|pose| !background.poses.contains_key(pose)) {
                faults.add(source.blame(id, format!("this background has no `{pose}` pose")));
            }
        }
        let default = &self.default_background;
        faults.note(
            self.check_background(default.get_ref()).map_err(|cause| source.blame(default, cause)),
        );
    }

    pub fn check_background(&self, id: &BackgroundId) -> Result<(), String> {
        if self.backgrounds.contains_key(&key(id)) {
            return Ok(());
        }
        Err(unknown("background", id.as_ref(), self.backgrounds.keys().map(Spanned::get_ref)))
    }

    /// A save may name a background that this content lacks; it plays as the default.
    pub fn background(&self, id: &BackgroundId) -> &Background {
        let default = || &self.backgrounds[&self.default_background];
        self.backgrounds.get(&key(id)).unwrap_or_else(default)
    }

    /// The light of a sprite that stands at `feet`, if it gives any at this hour.
    pub fn light_of(&self, art: &SpriteId, feet: Vec2, stage: &Stage, sky: &Sky) -> Option<Light> {
        let lamp = self.lamp(art)?;
        let at = feet - Vec2::Y * lamp.height.0 * TILE;
        let is_lit = lamp.after_dark != Some(true) || stage.is_lit(sky, feet);
        is_lit.then_some(Light { at, radius: lamp.radius.px(), colour: lamp.colour })
    }

    /// The light that a sprite gives, if it gives any.
    pub fn lamp(&self, sprite: &SpriteId) -> Option<&Lamp> {
        self.lights.get(&key(sprite))
    }
}

/// Keys keep their place in the file for errors, and are compared without it.
fn key<Id: Clone>(id: &Id) -> Spanned<Id> {
    Spanned::new(0..0, id.clone())
}

impl Background {
    pub fn sprite(&self, pose: Pose) -> SpriteId {
        self.poses.get(&pose).unwrap_or_else(|| &self.poses[&pose.stand_in()]).get_ref().clone()
    }
}

impl Walker {
    pub fn sprite(&self, pose: Pose) -> SpriteId {
        self.poses.get(&pose).unwrap_or(&self.art).get_ref().clone()
    }
}
