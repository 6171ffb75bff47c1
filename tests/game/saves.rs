//! Saving, loading, and what happens when either cannot be done.

use std::fs;

use serde_json::{Value, json};

use crate::support::keyboard::Keyboard;
use crate::support::{Folder, in_repository, number};

fn sample() -> String {
    fs::read_to_string(in_repository("saves/version-1.json")).unwrap()
}

/// The save less what the one tick between loading and quitting changes.
fn timeless(mut save: Value) -> Value {
    (save["ticks"], save["clock"]["time"]) = (Value::Null, Value::Null);
    save
}

#[test]
fn the_same_scenario_gives_the_same_hash_and_another_step_gives_another() {
    let folder = Folder::new();
    let tour = fs::read_to_string(in_repository("tests/scenarios/rooftops.toml")).unwrap();
    let hash = |scenario: &str| {
        let printed = folder.write("s.toml", scenario).printed("run s.toml");
        serde_json::from_str::<Value>(&printed).unwrap()["hash"].clone()
    };
    assert_eq!(hash(&tour), hash(&tour));
    assert_ne!(hash(&tour), hash(&tour.replace("steps = [", "steps = ['wait', ")));
}

#[test]
fn saving_loading_and_saving_again_writes_the_same_bytes() {
    use wornlight::frontend::{Input, Key};
    let folder = Folder::new();
    Keyboard::in_new_game().keys("d").wait(150).keys("space c").wait(15).play(&folder);
    let first = folder.read("saves/ada.json");
    Keyboard::default().keys("enter").send(Input::Press(Key::Enter)).play(&folder);
    assert_eq!(folder.read("saves/ada.json"), first);
}

#[test]
fn the_sample_of_version_1_opens_whole() {
    let folder = Folder::new();
    folder.write("saves/sample.json", sample()).write("s.toml", "save = 'saves/sample.json'");
    let report: Value = serde_json::from_str(&folder.printed("run s.toml")).unwrap();
    assert_eq!(report["room"], "commute");
    assert_eq!(report["beacons"], json!(["roof-cafe", "high-lamp"]));
    assert_eq!(number(&report, "ghost.runs"), 4.0);
    Keyboard::in_last_game().play(&folder);
    assert_eq!(
        timeless(folder.json("saves/sample.json")),
        timeless(serde_json::from_str(&sample()).unwrap())
    );
}

#[test]
fn a_lantern_saves_at_once() {
    let folder = Folder::new();
    let (save, copy) = (folder.path("saves/ada.json"), folder.path("copy.json"));
    let to_the_lantern = Keyboard::in_new_game().keys("d").wait(255).keys("space").wait(205);
    let rested = to_the_lantern.keys("f").meanwhile(|| drop(fs::copy(save, copy))).play(&folder);
    assert!(rested.notice.unwrap().text.starts_with("Rested and saved"));
    assert_eq!(
        folder.json("copy.json")["lantern"],
        json!({"room": "commute", "at": [1936.0, 672.0]})
    );
}
