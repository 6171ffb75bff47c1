//! Everything under `content/`, read and checked once.

pub mod art;
pub mod bestiary;
pub mod combat;
pub mod game_file;
pub mod map;
pub mod picture;
pub mod room;
mod room_file;
pub mod rules;
pub mod shelf;
pub mod skies;
pub mod story;
pub mod story_check;
pub mod terrain;
pub mod tuning;
pub mod words;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use toml::Spanned;

use self::art::ArtSet;
use self::bestiary::{Bestiary, BestiaryFile};
use self::combat::Combat;
use self::game_file::GameFile;
use self::room::{Beacon, Room};
use self::room_file::{RoomFile, Surroundings};
use self::shelf::Shelf;
use self::skies::Skies;
use self::story::{Story, Topic, TopicKind};
use self::story_check::Checker;
pub use self::terrain::Tile;
use self::tuning::Tuning;
use self::words::Words;
use crate::base::error::{Error, Result};
use crate::base::ids::{RoomId, TopicId};
use crate::base::named::unknown;
use crate::base::source::Source;
use crate::input::bindings::Bindings;

#[derive(Clone, Debug)]
pub struct Content {
    pub tuning: Tuning,
    pub combat: Combat,
    pub enemies: Bestiary,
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
    pub fn load(shelf: &Shelf) -> Result<Self> {
        let (tuning, _) = shelf.merged("tuning.toml")?;
        let (game, game_source) = shelf.merged::<GameFile>("game.toml")?;
        let art = ArtSet::load(shelf, "art/terminal/")?;
        let names = art.names();
        game.check(game_source, &names)?;
        let (combat, combat_source) = shelf.merged::<Combat>("combat.toml")?;
        combat.check(combat_source, &names)?;
        let (mut enemies, mut hard_rooms) = (Bestiary::new(), Vec::new());
        for (_, source) in shelf.under("enemies/") {
            for (id, mut kind) in source.parse::<BestiaryFile>()?.enemies {
                kind.finish(source, &names, &combat.enemies)?;
                hard_rooms.extend(kind.boss.as_ref().map(|boss| (source, boss.hard.room.clone())));
                enemies.insert(id, kind);
            }
        }

        let around = Surroundings { game: &game, tuning: &tuning, art: &names, bestiary: &enemies };
        let (mut rooms, mut files) = (BTreeMap::new(), Vec::new());
        for (stem, source) in shelf.under("rooms/").collect::<BTreeMap<_, _>>() {
            let id: RoomId = stem.parse().map_err(|cause| Error::in_file(&source.path, cause))?;
            let file: RoomFile = source.parse()?;
            rooms.insert(id.clone(), file.build(id, source, &around)?);
            files.push((file, source));
        }
        let mut story = Story::default();
        story.topics.extend(rooms.values().flat_map(|room| &room.beacons).filter_map(topic_of));
        story.topics.extend(enemies.iter().map(|(id, kind)| (id.into(), kind.topic())));
        let tales = shelf.under("story/").map(|(_, source)| Ok((source.parse::<Story>()?, source)));
        let tales = tales.collect::<Result<Vec<_>>>()?;
        tales.iter().for_each(|(file, _)| story.add(file.clone()));
        let content = Self {
            story,
            skies: shelf.merged("skies.toml")?.0,
            words: shelf.merged("words.toml")?.0,
            art: Arc::new(art),
            default_keys: Bindings::default().with(&game.keys, game_source)?,
            tuning,
            combat,
            enemies,
            game,
            rooms,
        };
        content.find_room(game_source, &content.game.start_room)?;
        content.find_room(game_source, &content.game.title.room)?;
        hard_rooms.iter().try_for_each(|(source, id)| content.find_room(source, id).map(drop))?;
        content.check_links(&files)?;
        let checker = |source| Checker { content: &content, art: &names, source };
        tales.iter().try_for_each(|(file, source)| checker(source).story(file))?;
        let mut placed = BTreeSet::new();
        for (file, source) in &files {
            checker(source).placements(&file.things, &mut placed)?;
            file.finds.iter().try_for_each(|find| checker(source).conditions(&find.when))?;
        }
        for region in content.game.regions.values() {
            game_source.known("topic", content.story.topics.keys(), &region.maps)?;
        }
        Ok(content)
    }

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

    fn check_links(&self, files: &[(RoomFile, &Source)]) -> Result<()> {
        let mut beacons = BTreeSet::new();
        for (file, source) in files {
            for exit in &file.exits {
                let (room, arrive) = (self.find_room(source, &exit.to)?, exit.arrive.get_ref());
                if room.exit(arrive).is_none() {
                    let what = format!("exit of room `{}`", room.id);
                    let known = room.exits.iter().map(|exit| &exit.id);
                    return Err(source.blame(&exit.arrive, unknown(&what, arrive.as_ref(), known)));
                }
            }
            if let Some(twin) = file.beacons.iter().find(|each| !beacons.insert(each.id.get_ref()))
            {
                let cause = format!("a second beacon is called `{}`", twin.id.get_ref());
                return Err(source.blame(&twin.id, cause));
            }
        }
        Ok(())
    }

    /// The built-in content, read once for all tests.
    #[cfg(test)]
    pub fn shipped() -> &'static Self {
        static SHIPPED: std::sync::OnceLock<Content> = std::sync::OnceLock::new();
        SHIPPED.get_or_init(|| Self::load(&Shelf::open(None).unwrap()).unwrap())
    }
}

fn topic_of(beacon: &Beacon) -> Option<(TopicId, Topic)> {
    let (name, about) = (beacon.name.clone(), beacon.fact.clone()?);
    let topic =
        Topic { kind: TopicKind::Fact, name, about, links: Vec::new(), musings: BTreeMap::new() };
    Some(((&beacon.id).into(), topic))
}
