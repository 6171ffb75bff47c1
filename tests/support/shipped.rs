//! What the files in `content/` say, for tests that would otherwise repeat it.

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use toml::{Table, Value};

use super::{TILE, files_under, in_repository};

pub struct EnemyKind {
    pub id: String,
    pub file: PathBuf,
    /// In tiles.
    pub size: [f64; 2],
    pub coins: f64,
    pub is_boss: bool,
}

pub static ENEMIES: LazyLock<Vec<EnemyKind>> = LazyLock::new(|| {
    let kind = |(file, id, table): (PathBuf, String, Value)| EnemyKind {
        id,
        file,
        size: pair(&table["size"]),
        coins: amount(&table["coins"]),
        is_boss: table.get("boss").is_some(),
    };
    entries("content/enemies", "enemies").into_iter().map(kind).collect()
});

/// By id, in order.
pub static ROOMS: LazyLock<Vec<(String, Table)>> = LazyLock::new(|| {
    let room = |file: PathBuf| (file.file_stem().unwrap().to_str().unwrap().into(), read(&file));
    let mut rooms: Vec<(String, Table)> =
        files_under(&in_repository("content/rooms")).into_iter().map(room).collect();
    rooms.sort_by(|a, b| a.0.cmp(&b.0));
    rooms
});

pub fn enemy(id: &str) -> &'static EnemyKind {
    ENEMIES.iter().find(|kind| kind.id == id).unwrap_or_else(|| panic!("no enemy `{id}`"))
}

/// The id of every ability, upgrade and gem.
pub fn gear() -> Vec<String> {
    let combat = read(&in_repository("content/combat.toml"));
    combat["gear"].as_table().unwrap().keys().cloned().collect()
}

pub fn quest_count() -> usize {
    entries("content/story", "quests").len()
}

/// How many beacons the rooms in a folder of the repository have.
pub fn beacon_count(folder: &str) -> usize {
    files_under(&in_repository(folder)).iter().map(|file| list(&read(file), "beacons").len()).sum()
}

pub fn start_room() -> String {
    read(&in_repository("content/game.toml"))["start_room"].as_str().unwrap().to_owned()
}

/// What the HUD calls the start room.
pub fn start_name() -> String {
    room(&start_room())["name"].as_str().unwrap().to_owned()
}

pub fn room_without_enemies() -> &'static str {
    &ROOMS.iter().find(|(_, room)| list(room, "spawns").is_empty()).unwrap().0
}

/// The room and the place in px of the first beacon, thing or spawn with this id or kind.
pub fn place_of(id: &str) -> (&'static str, [f64; 2]) {
    let found = ROOMS.iter().find_map(|(name, room)| {
        let is_it = |each: &&Value| {
            each.get("id").or(each.get("kind")).and_then(Value::as_str) == Some(id)
                && each.get("hard").is_none()
        };
        let mut all = ["beacons", "things", "spawns"].into_iter().flat_map(|key| list(room, key));
        Some((name.as_str(), px_of(&all.find(is_it)?["at"])))
    });
    found.unwrap_or_else(|| panic!("no room has `{id}`"))
}

/// The place in px of a room's first lantern.
pub fn lantern_in(id: &str) -> [f64; 2] {
    let mut rows = room(id)["map"].as_str().unwrap().lines().zip(1..);
    let (column, row) = rows.find_map(|(line, row)| Some((line.find('L')?, row))).unwrap();
    [(column as f64 + 0.5) * TILE, f64::from(row) * TILE]
}

pub fn room(id: &str) -> &'static Table {
    &ROOMS.iter().find(|(own, _)| own == id).unwrap_or_else(|| panic!("no room `{id}`")).1
}

/// Each `[table.ID]` of a folder's files.
fn entries(folder: &str, table: &str) -> Vec<(PathBuf, String, Value)> {
    let mut all = Vec::new();
    for file in files_under(&in_repository(folder)) {
        if let Some(Value::Table(own)) = read(&file).remove(table) {
            all.extend(own.into_iter().map(|(id, entry)| (file.clone(), id, entry)));
        }
    }
    assert!(!all.is_empty(), "no [{table}] in {folder}");
    all
}

fn read(file: &std::path::Path) -> Table {
    fs::read_to_string(file).unwrap().parse().unwrap()
}

pub fn list<'a>(room: &'a Table, key: &str) -> &'a [Value] {
    room.get(key).map_or(&[], |entries| entries.as_array().unwrap())
}

fn amount(value: &Value) -> f64 {
    value.as_float().or(value.as_integer().map(|whole| whole as f64)).unwrap()
}

pub fn px_of(tiles: &Value) -> [f64; 2] {
    pair(tiles).map(|tiles| tiles * TILE)
}

fn pair(value: &Value) -> [f64; 2] {
    [0, 1].map(|index| amount(&value[index]))
}
