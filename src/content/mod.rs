//! Everything under `content/`, read and checked once.

pub mod art;
pub mod combat;
pub mod enemies;
pub mod files;
pub mod game_file;
mod loading;
pub mod map;
pub mod picture;
pub mod room;
mod room_file;
pub mod rules;
pub mod skies;
pub mod story;
pub mod story_check;
pub mod terrain;
pub mod tuning;
pub mod words;

use std::collections::BTreeMap;
use std::sync::Arc;

use toml::Spanned;

use self::art::ArtSet;
use self::combat::Combat;
use self::enemies::EnemyKinds;
use self::game_file::GameFile;
use self::room::{Beacon, Room};
use self::skies::Skies;
use self::story::Story;
pub use self::terrain::Tile;
use self::tuning::Tuning;
use self::words::Words;
use crate::base::error::Result;
use crate::base::ids::RoomId;
use crate::base::named::unknown;
use crate::base::source::Source;
use crate::model::bindings::Bindings;

#[derive(Clone, Debug)]
pub struct Content {
    pub tuning: Tuning,
    pub combat: Combat,
    pub enemies: EnemyKinds,
    pub skies: Skies,
    pub words: Words,
    pub game: GameFile,
    pub default_keys: Bindings,
    pub rooms: BTreeMap<RoomId, Room>,
    pub story: Story,
    /// The terminal's art, which also decides what names rooms may use.
    pub art: Arc<ArtSet>,
}

impl Content {
    /// A room that is known to exist: ids are checked where they enter the game.
    pub fn room(&self, id: &RoomId) -> &Room {
        &self.rooms[id]
    }

    pub fn start_room(&self) -> &Room {
        self.room(self.game.start_room.get_ref())
    }

    pub fn find_room(&self, source: &Source, id: &Spanned<RoomId>) -> Result<&Room> {
        let missing =
            || source.blame(id, unknown("room", id.get_ref().as_ref(), self.rooms.keys()));
        self.rooms.get(id.get_ref()).ok_or_else(missing)
    }

    pub fn beacons(&self) -> impl Iterator<Item = &Beacon> {
        self.rooms.values().flat_map(|room| &room.beacons)
    }

    /// The built-in content, read once for all tests.
    #[cfg(test)]
    pub fn shipped() -> &'static Self {
        static SHIPPED: std::sync::OnceLock<Content> = std::sync::OnceLock::new();
        SHIPPED.get_or_init(|| Self::load(&files::ContentFiles::open(None).unwrap()).unwrap())
    }
}
