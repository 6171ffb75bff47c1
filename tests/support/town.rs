//! The tests' own rooms, in `tests/content`. Each room's file says what it is for.

use std::collections::BTreeMap;
use std::fs;
use std::sync::Mutex;

use wornlight::Scenario;

use super::{Folder, Playable, TILE, files_under, in_repository};

const FOLDER: &str = "tests/content/town";
const MARSH: &str = "tests/content/marsh";
const WORKSHOP: &str = "tests/content/workshop";

/// What the HUD calls the room that play starts in.
pub const STREET: &str = "Sample Street";
/// The arguments for a traced game, in a folder that has the town.
pub const PLAY: &str = "play --name Ada --trace trace --content town";
/// Between Tilly, who is nearer, and Brannoch, with the bond cage beyond Tilly.
pub const IN_THE_WAREHOUSE: &str = "room = 'test-warehouse'\nat = [652, 384]";

/// A scenario in the town, with steps as [`Playable::then`] takes them.
pub fn town(keys: &str, steps: &str) -> Scenario {
    with_content(FOLDER, keys, steps)
}

/// A scenario in a room of `tests/content/workshop`, with the feet at a tile. Its floor is row 13.
pub fn workshop(room: &str, [x, y]: [f64; 2], keys: &str, steps: &str) -> Scenario {
    with_content(
        WORKSHOP,
        &format!("room = 'shop-{room}'\nat = [{}, {}]\n{keys}", x * TILE, y * TILE),
        steps,
    )
}

/// The same in `tests/content/marsh`, which has a room for each thing that the Saltings brings.
pub fn marsh(room: &str, [x, y]: [f64; 2], keys: &str, steps: &str) -> Scenario {
    let keys = format!("room = 'marsh-{room}'\nat = [{}, {}]\n{keys}", x * TILE, y * TILE);
    with_content(MARSH, &keys, steps)
}

/// The text of a scenario, which may be set in the room of `tests/content/hide`.
pub fn with_hide(text: &str) -> Scenario {
    let folder = Folder::new();
    let file = folder.write("s.toml", text).path("s.toml");
    Scenario::load_with_content(file, in_repository("tests/content/hide")).unwrap()
}

/// A scenario in `tests/content/atlas`, which begins at the hall's door to the yard.
pub fn atlas(steps: &str) -> Scenario {
    with_content("tests/content/atlas", "room = 'atlas-hall'", &format!("wait, {steps}"))
}

fn with_content(content: &'static str, keys: &str, steps: &str) -> Scenario {
    // Reading the content takes far longer than most scenarios do.
    static STAGED: Mutex<BTreeMap<(&str, String), Scenario>> = Mutex::new(BTreeMap::new());
    let key = (content, keys.to_owned());
    let known = STAGED.lock().unwrap().get(&key).cloned();
    let scenario = known.unwrap_or_else(|| {
        let folder = Folder::new();
        let file = folder.write("s.toml", keys).path("s.toml");
        let scenario = Scenario::load_with_content(file, in_repository(content)).unwrap();
        STAGED.lock().unwrap().insert(key, scenario.clone());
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
        self.add_copy(FOLDER, "town")
    }

    /// A folder with a copy of the workshop, for `--content shop`.
    pub fn workshop() -> Self {
        let folder = Self::new();
        folder.add_workshop();
        folder
    }

    /// With the marsh as its `mod`.
    pub fn marsh() -> Self {
        let folder = Self::new();
        folder.add_copy(MARSH, "mod");
        folder
    }

    pub fn add_workshop(&self) -> &Self {
        self.add_copy(WORKSHOP, "shop")
    }

    fn add_copy(&self, content: &str, to: &str) -> &Self {
        let source = in_repository(content);
        for file in files_under(&source) {
            let name = file.strip_prefix(&source).unwrap().to_str().unwrap();
            self.write(&format!("{to}/{name}"), fs::read(&file).unwrap());
        }
        self
    }
}
