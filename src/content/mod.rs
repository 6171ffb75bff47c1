//! Everything under `content/`. Rooms and built-in art are read when they are first needed.

pub mod art;
pub mod combat;
pub mod cutscene;
pub mod enemies;
pub mod files;
pub mod game_file;
pub mod gear;
mod gem_shorthand;
mod loading;
pub mod locked_fight;
pub mod machines;
pub mod map;
pub mod opening;
pub mod outline;
pub mod picture;
mod references;
pub mod room;
mod room_file;
mod room_machinery;
mod rooms;
pub mod rules;
pub mod skies;
pub mod solution;
pub mod story;
pub mod terrain;
pub mod tuning;
pub mod words;

use std::sync::Arc;

use toml::Spanned;

use self::art::ArtSet;
use self::combat::Combat;
use self::enemies::EnemyKinds;
use self::game_file::GameFile;
use self::outline::Outline;
use self::room::{Beacon, Room};
use self::rooms::Rooms;
use self::skies::Skies;
use self::story::{Story, Topic};
pub use self::terrain::Tile;
use self::tuning::Tuning;
use self::words::Words;
use crate::base::error::Result;
use crate::base::faults::Faults;
use crate::base::ids::{BeaconId, RoomId, TopicId};
use crate::base::source::Source;
use crate::model::bindings::Bindings;

#[derive(Clone, Debug)]
pub struct Content {
    pub tuning: Tuning,
    pub combat: Combat,
    pub enemies: EnemyKinds,
    pub skies: Skies,
    pub words: Arc<Words>,
    pub game: GameFile,
    pub default_keys: Bindings,
    pub rooms: Rooms,
    pub story: Arc<Story>,
    /// The terminal's art, which also decides what names rooms may use.
    pub art: Arc<ArtSet>,
}

impl Content {
    /// It fails if there is no such room, or its file has a fault.
    pub fn room(&self, id: &RoomId) -> Result<Arc<Room>> {
        self.rooms.get_or_read(id, |file| self.read_room(id, file))
    }

    pub fn start_room(&self) -> Result<Arc<Room>> {
        self.room(self.game.start_room.get_ref())
    }

    pub fn find_room(&self, source: &Source, id: &Spanned<RoomId>) -> Result<Arc<Room>> {
        self.room(&source.known("room", self.rooms.ids(), id)?)
    }

    /// For tools, since it holds them all in memory at once.
    pub fn every_room(&self) -> Vec<Arc<Room>> {
        self.rooms.ids().filter_map(|id| self.room(id).ok()).collect()
    }

    pub fn outline(&self, id: &RoomId) -> Option<&Outline> {
        self.rooms.outline_or_read(id, |file| {
            let source = file.read().ok()?;
            self.build_room(id, &source, &mut Faults::default()).ok().map(|(room, _)| room)
        })
    }

    /// The first call reads every room.
    pub fn outlines(&self) -> impl Iterator<Item = &Outline> {
        self.rooms.ids().filter_map(|id| self.outline(id))
    }

    /// It reads no more rooms than it must.
    pub fn search_outlines<'a, T>(&'a self, find: impl Fn(&'a Outline) -> Option<T>) -> Option<T> {
        self.rooms.ids_nearest_first().filter_map(|id| self.outline(id)).find_map(find)
    }

    pub fn beacons(&self) -> impl Iterator<Item = &Beacon> {
        self.outlines().flat_map(|outline| &outline.beacons)
    }

    pub fn beacon(&self, id: &BeaconId) -> Option<&Beacon> {
        self.search_outlines(|outline| outline.beacons.iter().find(|beacon| beacon.id == *id))
    }

    /// Of the story, or else of a beacon.
    pub fn topic(&self, id: &TopicId) -> Option<&Topic> {
        self.story.topics.get(id).or_else(|| {
            let found =
                self.search_outlines(|outline| outline.topics.iter().find(|own| own.0 == *id));
            found.map(|(_, topic)| topic)
        })
    }

    /// The built-in content, read once for all tests. `WORNLIGHT_CONTENT` names a folder to lay over
    /// it, so that the bot can try a room with no new build.
    #[cfg(test)]
    pub fn shipped() -> &'static Self {
        static SHIPPED: std::sync::OnceLock<Content> = std::sync::OnceLock::new();
        SHIPPED.get_or_init(|| Self::load(&Self::shipped_files()).unwrap())
    }

    #[cfg(test)]
    pub fn shipped_files() -> files::ContentFiles {
        let folder = std::env::var_os("WORNLIGHT_CONTENT").map(std::path::PathBuf::from);
        files::ContentFiles::open(folder.as_deref()).unwrap()
    }
}
