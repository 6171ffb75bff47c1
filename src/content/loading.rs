//! Reads the files into `Content`. It goes on past a fault, leaving out what is broken.

use std::sync::Arc;

use super::Content;
use super::art::ArtSet;
use super::combat::Combat;
use super::enemies::EnemyKinds;
use super::enemies::read_enemies;
use super::files::{ContentFiles, RoomSource};
use super::game_file::GameFile;
use super::references::{Placed, References};
use super::room::Room;
use super::room_file::RoomFile;
use super::rooms::Rooms;
use super::story::Story;
use crate::base::error::{Error, Result};
use crate::base::faults::Faults;
use crate::base::ids::RoomId;
use crate::base::source::Source;
use crate::model::bindings::Bindings;

/// How much is read before it is needed.
#[derive(Clone, Copy, PartialEq)]
enum Depth {
    /// No room, and no built-in art.
    ByNeed,
    /// Every room is checked against all the others, and then let go of.
    CheckRooms,
    /// Rooms are kept, with whatever of them is sound, and built-in art is checked too.
    Everything,
}

impl Content {
    /// The built-in files are trusted to agree with each other, since the tests check them.
    pub fn load(files: &ContentFiles) -> Result<Self> {
        let mut faults = Faults::default();
        let depth =
            if files.has_few_rooms_of_its_own() { Depth::CheckRooms } else { Depth::ByNeed };
        let content = Self::read(files, depth, &mut faults)?;
        let mut content = faults.or_first(content)?;
        // The main menu stands in one and leads to the other, so both must stay readable.
        for id in [content.game.title.room.clone(), content.game.start_room.clone()] {
            content.rooms.insert(Arc::unwrap_or_clone(content.room(id.get_ref())?));
        }
        Ok(content)
    }

    /// Unless `faults` stays empty, the result may be looked at but not played.
    pub fn examine(files: &ContentFiles, faults: &mut Faults) -> Result<Self> {
        Self::read(files, Depth::Everything, faults)
    }

    fn read(files: &ContentFiles, depth: Depth, faults: &mut Faults) -> Result<Self> {
        let (tuning, _) = files.merged_if_sound("tuning.toml", faults)?;
        let (game, game_source) = files.merged_if_sound::<GameFile>("game.toml", faults)?;
        let art = match depth {
            Depth::Everything => ArtSet::examine(files, "art/terminal/", faults),
            _ => ArtSet::open(files, "art/terminal/", faults),
        };
        game.check(game_source, &art, faults);
        let (mut combat, combat_source) = files.merged_if_sound::<Combat>("combat.toml", faults)?;
        combat.finish(combat_source, &art, faults);
        let rooms = list_rooms(files, faults);
        let enemies =
            read_enemies(files, &art, &combat.enemies, &Vec::from_iter(rooms.ids()), faults);
        let (story, story_files) = read_story(files, &enemies, depth, faults);
        let mut content = Self {
            story: Arc::new(story),
            skies: files.merged_if_sound("skies.toml", faults)?.0,
            words: Arc::new(files.merged_if_sound("words.toml", faults)?.0),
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
        if depth != Depth::ByNeed {
            content.check_rooms(files, depth, faults);
        }
        References { content: &content, source: game_source, faults }.game();
        for (file, source) in &story_files {
            References { content: &content, source, faults }.story(file);
        }
        Ok(content)
    }

    /// A room that is needed now. Only `check` compares it with rooms that it does not name.
    pub(super) fn read_room(&self, id: &RoomId, file: &RoomSource) -> Result<Room> {
        let (source, mut faults) = (file.read()?, Faults::default());
        let (room, parsed) = self.build_room(id, &source, &mut faults)?;
        if file.is_own() {
            References { content: self, source: &source, faults: &mut faults }.room(
                &parsed,
                false,
                &mut Placed::default(),
            );
        }
        faults.or_first(room)
    }

    pub(super) fn build_room(
        &self,
        id: &RoomId,
        source: &Source,
        faults: &mut Faults,
    ) -> Result<(Room, RoomFile)> {
        let file: RoomFile = source.parse()?;
        Ok((file.build(id.clone(), source, self, faults)?, file))
    }

    fn check_rooms(&mut self, files: &ContentFiles, depth: Depth, faults: &mut Faults) {
        let mut parsed = Vec::new();
        for (stem, file) in files.rooms() {
            let Some((id, source)) = room_id(stem).ok().zip(faults.note(file.read())) else {
                continue;
            };
            let built = self.build_room(&id, &source, faults);
            let Some((room, room_file)) = faults.read(&source, built) else {
                self.rooms.remove(&id);
                continue;
            };
            match depth {
                Depth::Everything => self.rooms.insert(room),
                _ => _ = self.rooms.outline_or_read(&id, |_| Some(room)),
            }
            parsed.push((file.is_own(), room_file, source));
        }
        // Of two that clash, the folder's is the one to blame.
        parsed.sort_by_key(|(is_own, ..)| *is_own);
        let mut placed = Placed::default();
        for (is_own, file, source) in &parsed {
            References { content: self, source, faults }.room(file, !is_own, &mut placed);
        }
    }
}

fn list_rooms(files: &ContentFiles, faults: &mut Faults) -> Rooms {
    let mut rooms = Rooms::default();
    for (stem, file) in files.rooms() {
        if let Some(id) =
            faults.note(room_id(stem).map_err(|cause| Error::in_file(&file.path(), cause)))
        {
            rooms.add_file(id, file);
        }
    }
    rooms
}

/// An id may be written with spaces round it, but a room's file must be found again by its id.
fn room_id(stem: &str) -> Result<RoomId, String> {
    let id: RoomId = stem.parse()?;
    if id.as_ref() == stem { Ok(id) } else { Err(format!("has a space: call it `{id}.toml`")) }
}

/// With the files whose references are to be checked.
fn read_story<'a>(
    files: &'a ContentFiles,
    enemies: &EnemyKinds,
    depth: Depth,
    faults: &mut Faults,
) -> (Story, Vec<(Story, &'a Source)>) {
    let (mut story, mut unchecked) = (Story::default(), Vec::new());
    story.topics.extend(enemies.iter().map(|(id, kind)| (id.into(), kind.topic())));
    for (_, source) in files.under("story/") {
        let Some(file) = faults.read(source, source.parse::<Story>()) else { continue };
        if depth != Depth::ByNeed || files.is_own(source) {
            unchecked.push((file.clone(), source));
        }
        story.add(file);
    }
    (story, unchecked)
}
