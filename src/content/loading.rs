//! Reads the files into `Content`. It goes on past a fault, leaving out what is broken.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::Content;
use super::art::{ArtNames, ArtSet};
use super::bestiary::{Bestiary, BestiaryFile};
use super::combat::Combat;
use super::game_file::GameFile;
use super::room::Beacon;
use super::room_file::{RoomFile, Surroundings};
use super::shelf::Shelf;
use super::story::{Story, Topic, TopicKind};
use super::story_check::Checker;
use crate::base::error::{Error, Result};
use crate::base::faults::Faults;
use crate::base::ids::{RoomId, TopicId};
use crate::base::named::unknown;
use crate::base::source::Source;
use crate::input::bindings::Bindings;

impl Content {
    pub fn load(shelf: &Shelf) -> Result<Self> {
        let mut faults = Faults::default();
        let content = Self::examine(shelf, &mut faults)?;
        faults.or_first(content)
    }

    /// Unless `faults` stays empty, the result may be looked at but not played.
    pub fn examine(shelf: &Shelf, faults: &mut Faults) -> Result<Self> {
        let (tuning, _) = shelf.merged_if_sound("tuning.toml", faults)?;
        let (game, game_source) = shelf.merged_if_sound::<GameFile>("game.toml", faults)?;
        let art = ArtSet::examine(shelf, "art/terminal/", faults);
        let names = art.names();
        game.check(game_source, &names, faults);
        let (combat, combat_source) = shelf.merged_if_sound::<Combat>("combat.toml", faults)?;
        combat.check(combat_source, &names, faults);
        let (mut enemies, mut hard_rooms) = (Bestiary::new(), Vec::new());
        for (_, source) in shelf.under("enemies/") {
            let file = faults.read(source, source.parse::<BestiaryFile>());
            for (id, mut kind) in file.into_iter().flat_map(|file| file.enemies) {
                kind.finish(source, &names, &combat.enemies, faults);
                hard_rooms.extend(kind.boss.as_ref().map(|boss| (source, boss.hard.room.clone())));
                enemies.insert(id, kind);
            }
        }

        let around = Surroundings { game: &game, tuning: &tuning, art: &names, bestiary: &enemies };
        let (mut rooms, mut files) = (BTreeMap::new(), Vec::new());
        for (stem, source) in shelf.under("rooms/").collect::<BTreeMap<_, _>>() {
            let mut read = || {
                let id: RoomId =
                    stem.parse().map_err(|cause| Error::in_file(&source.path, cause))?;
                let file: RoomFile = source.parse()?;
                Ok((file.build(id, source, &around, faults)?, file))
            };
            let read = read();
            if let Some((room, file)) = faults.read(source, read) {
                rooms.insert(room.id.clone(), room);
                files.push((file, source));
            }
        }
        let mut story = Story::default();
        story.topics.extend(rooms.values().flat_map(|room| &room.beacons).filter_map(topic_of));
        story.topics.extend(enemies.iter().map(|(id, kind)| (id.into(), kind.topic())));
        let tale = |(_, source): (_, _)| {
            Some((faults.read(source, Source::parse::<Story>(source))?, source))
        };
        let tales: Vec<_> = shelf.under("story/").filter_map(tale).collect();
        tales.iter().for_each(|(file, _)| story.add(file.clone()));
        let content = Self {
            story,
            skies: shelf.merged_if_sound("skies.toml", faults)?.0,
            words: shelf.merged_if_sound("words.toml", faults)?.0,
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
        let named =
            [&content.game.start_room, &content.game.title.room].map(|id| (game_source, id));
        let named = named.into_iter().chain(hard_rooms.iter().map(|(source, id)| (*source, id)));
        faults.sift(named.map(|(source, id)| content.find_room(source, id)));
        let topics = content.story.topics.keys();
        faults.sift(
            content
                .game
                .regions
                .values()
                .map(|region| game_source.known("topic", topics.clone(), &region.maps)),
        );
        content.check_rooms(&files, &names, faults);
        for (file, source) in &tales {
            Checker { content: &content, art: &names, source, faults }.story(file);
        }
        Ok(content)
    }

    fn check_rooms(&self, files: &[(RoomFile, &Source)], art: &ArtNames, faults: &mut Faults) {
        let (mut beacons, mut placed) = (BTreeSet::new(), BTreeSet::new());
        for (file, source) in files {
            for exit in &file.exits {
                let Some(room) = faults.note(self.find_room(source, &exit.to)) else { continue };
                if room.exit(exit.arrive.get_ref()).is_none() {
                    let (what, known) = (
                        format!("exit of room `{}`", room.id),
                        room.exits.iter().map(|exit| &exit.id),
                    );
                    faults.add(source.blame(
                        &exit.arrive,
                        unknown(&what, exit.arrive.get_ref().as_ref(), known),
                    ));
                }
            }
            for twin in file.beacons.iter().filter(|each| !beacons.insert(each.id.get_ref())) {
                faults.add(
                    source.blame(
                        &twin.id,
                        format!("a second beacon is called `{}`", twin.id.get_ref()),
                    ),
                );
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

fn topic_of(beacon: &Beacon) -> Option<(TopicId, Topic)> {
    let (name, about) = (beacon.name.clone(), beacon.fact.clone()?);
    let topic =
        Topic { kind: TopicKind::Fact, name, about, links: Vec::new(), musings: BTreeMap::new() };
    Some(((&beacon.id).into(), topic))
}
