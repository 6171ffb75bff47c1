//! The tests' own rooms, in `tests/content/town`. Each room's file says what it is for.

use std::collections::BTreeMap;
use std::fs;
use std::sync::Mutex;

use wornlight::Scenario;

use super::{Folder, Playable, files_under, in_repository};

const FOLDER: &str = "tests/content/town";

/// What the HUD calls the room that play starts in.
pub const STREET: &str = "Sample Street";
/// The arguments for a traced game, in a folder that has the town.
pub const PLAY: &str = "play --name Ada --trace trace --content town";
/// Between Tilly, who is nearer, and Brannoch, with the bond cage beyond Tilly.
pub const IN_THE_WAREHOUSE: &str = "room = 'test-warehouse'\nat = [652, 384]";

/// A scenario in the town, with steps as [`Playable::then`] takes them.
pub fn town(keys: &str, steps: &str) -> Scenario {
    // Reading the content takes far longer than most scenarios do.
    static STAGED: Mutex<BTreeMap<String, Scenario>> = Mutex::new(BTreeMap::new());
    let known = STAGED.lock().unwrap().get(keys).cloned();
    let scenario = known.unwrap_or_else(|| {
        let folder = Folder::new();
        let file = folder.write("s.toml", keys).path("s.toml");
        let scenario = Scenario::load_with_content(file, in_repository(FOLDER)).unwrap();
        STAGED.lock().unwrap().insert(keys.to_owned(), scenario.clone());
        scenario
    });
    scenario.then(steps)
}

pub fn in_room(room: &str, steps: &str) -> Scenario {
    town(&format!("room = 'test-{room}'"), steps)
}

impl Folder {
    /// A folder with a copy of the town, for `--content town`.
    pub fn town() -> Self {
        let folder = Self::new();
        folder.add_town();
        folder
    }

    pub fn add_town(&self) -> &Self {
        let source = in_repository(FOLDER);
        for file in files_under(&source) {
            let name = file.strip_prefix(&source).unwrap().to_str().unwrap();
            self.write(&format!("town/{name}"), fs::read(&file).unwrap());
        }
        self
    }
}
