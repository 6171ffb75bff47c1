//! Reads the files into `Content`. It goes on past a fault, leaving out what is broken.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use toml::Spanned;

use super::Content;
use super::art::{ArtNames, ArtSet};
use super::combat::{Combat, EnemyRules};
use super::enemies::{EnemiesFile, EnemyKinds};
use super::files::ContentFiles;
use super::game_file::GameFile;
use super::room::{Beacon, Room};
use super::room_file::{RoomFile, Surroundings};
use super::story::{Story, Topic, TopicKind};
use super::story_check::Checker;
use crate::base::error::{Error, Result};
use crate::base::faults::Faults;
use crate::base::ids::{RoomId, TopicId};
use crate::base::source::Source;
use crate::model::bindings::Bindings;

/// What may name things of other files, each with the file to blame if they do not exist.
type Unchecked<'a, T> = Vec<(T, &'a Source)>;

impl Content {
    pub fn load(files: &ContentFiles) -> Result<Self> {
        let mut faults = Faults::default();
        let content = Self::examine(files, &mut faults)?;
        faults.or_first(content)
    }

    /// Unless `faults` stays empty, the result may be looked at but not played.
    pub fn examine(files: &ContentFiles, faults: &mut Faults) -> Result<Self> {
        let (tuning, _) = files.merged_if_sound("tuning.toml", faults)?;
        let (game, game_source) = files.merged_if_sound::<GameFile>("game.toml", faults)?;
        let art = ArtSet::examine(files, "art/terminal/", faults);
        let names = art.names();
        game.check(game_source, &names, faults);
        let (combat, combat_source) = files.merged_if_sound::<Combat>("combat.toml", faults)?;
        combat.check(combat_source, &names, faults);
        let (enemies, hard_rooms) = read_enemies(files, &names, &combat.enemies, faults);
        let around = Surroundings { game: &game, tuning: &tuning, art: &names, kinds: &enemies };
        let (rooms, room_files) = read_rooms(files, &around, faults);
        let (story, story_files) = read_story(files, &rooms, &enemies, faults);
        let content = Self {
            story,
            skies: files.merged_if_sound("skies.toml", faults)?.0,
            words: files.merged_if_sound("words.toml", faults)?.0,
            art: Arc::new(art),
            default_keys: faults
                .note(Bindings::default().with(&game.keys, game_source))
                .unwrap_or_default(),
            tuning,
            combat,
            enemies,
            game,
            rooms,
        };

        content.check_game(game_source, faults);
        faults.sift(hard_rooms.iter().map(|(id, source)| content.find_room(source, id)));
        content.check_rooms(&room_files, &names, faults);
        for (file, source) in &story_files {
            Checker { content: &content, art: &names, source, faults }.story(file);
        }
        Ok(content)
    }

    fn check_game(&self, source: &Source, faults: &mut Faults) {
        let (game, topics) = (&self.game, self.story.topics.keys());
        faults.sift([&game.start_room, &game.title.room].map(|id| self.find_room(source, id)));
        let maps = game.regions.values().map(|region| &region.maps);
        faults.sift(maps.map(|id| source.known("topic", topics.clone(), id)));
    }

    fn check_rooms(&self, parsed: &[(RoomFile, &Source)], art: &ArtNames, faults: &mut Faults) {
        let (mut beacons, mut placed) = (BTreeSet::new(), BTreeSet::new());
        for (file, source) in parsed {
            for exit in &file.exits {
                let Some(room) = faults.note(self.find_room(source, &exit.to)) else { continue };
                let (what, known) =
                    (format!("exit of room `{}`", room.id), room.exits.iter().map(|exit| &exit.id));
                faults.note(source.known(&what, known, &exit.arrive));
            }
            for twin in file.beacons.iter().filter(|each| !beacons.insert(each.id.get_ref())) {
                let cause = format!("a second beacon is called `{}`", twin.id.get_ref());
                faults.add(source.blame(&twin.id, cause));
            }
            let mut checker = Checker { content: self, art, source, faults };
            checker.placements(&file.things, &mut placed);
            let finds = file.finds.iter().map(|find| &find.when);
            let props = file.props.iter().map(|prop| &prop.when);
            let locks = file.exits.iter().flat_map(|exit| &exit.when);
            finds.chain(props).chain(locks).for_each(|when| checker.conditions(when));
        }
    }
}

/// With the rooms that bosses name, which can be looked for only once rooms have been read.
fn read_enemies<'a>(
    files: &'a ContentFiles,
    art: &ArtNames,
    rules: &EnemyRules,
    faults: &mut Faults,
) -> (EnemyKinds, Unchecked<'a, Spanned<RoomId>>) {
    let (mut enemies, mut hard_rooms) = (EnemyKinds::new(), Vec::new());
    for (_, source) in files.under("enemies/") {
        let file = faults.read(source, source.parse::<EnemiesFile>());
        for (id, mut kind) in file.into_iter().flat_map(|file| file.enemies) {
            kind.finish(source, art, rules, faults);
            hard_rooms.extend(kind.boss.as_ref().map(|boss| (boss.hard.room.clone(), source)));
            enemies.insert(id, kind);
        }
    }
    (enemies, hard_rooms)
}

fn read_rooms<'a>(
    files: &'a ContentFiles,
    around: &Surroundings,
    faults: &mut Faults,
) -> (BTreeMap<RoomId, Room>, Unchecked<'a, RoomFile>) {
    let (mut rooms, mut parsed) = (BTreeMap::new(), Vec::new());
    for (stem, source) in files.under("rooms/").collect::<BTreeMap<_, _>>() {
        let read = room_id(stem, source).and_then(|id| {
            let file: RoomFile = source.parse()?;
            Ok((file.build(id, source, around, faults)?, file))
        });
        if let Some((room, file)) = faults.read(source, read) {
            rooms.insert(room.id.clone(), room);
            parsed.push((file, source));
        }
    }
    parsed.sort_by_key(|(_, source)| files.is_own(source));
    (rooms, parsed)
}

/// An id may be written with spaces round it, but a room's file must be found again by its id.
fn room_id(stem: &str, source: &Source) -> Result<RoomId> {
    let id: RoomId = stem.parse().map_err(|cause| Error::in_file(&source.path, cause))?;
    if id.as_ref() != stem {
        return Err(Error::in_file(&source.path, format!("has a space: call it `{id}.toml`")));
    }
    Ok(id)
}

fn read_story<'a>(
    files: &'a ContentFiles,
    rooms: &BTreeMap<RoomId, Room>,
    enemies: &EnemyKinds,
    faults: &mut Faults,
) -> (Story, Unchecked<'a, Story>) {
    let (mut story, mut parsed) = (Story::default(), Vec::new());
    story.topics.extend(rooms.values().flat_map(|room| &room.beacons).filter_map(topic_of));
    story.topics.extend(enemies.iter().map(|(id, kind)| (id.into(), kind.topic())));
    for (_, source) in files.under("story/") {
        if let Some(file) = faults.read(source, source.parse::<Story>()) {
            story.add(file.clone());
            parsed.push((file, source));
        }
    }
    (story, parsed)
}

fn topic_of(beacon: &Beacon) -> Option<(TopicId, Topic)> {
    let (name, about) = (beacon.name.clone(), beacon.fact.clone()?);
    let topic =
        Topic { kind: TopicKind::Fact, name, about, links: Vec::new(), musings: BTreeMap::new() };
    Some(((&beacon.id).into(), topic))
}
