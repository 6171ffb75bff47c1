//! Saving, loading, and what happens when either cannot be done.

use std::fs;

use serde_json::Value;

use crate::support::keyboard::Keyboard;
use crate::support::{Folder, in_repository};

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
    Keyboard::default().choose("Select Game").send(Input::Press(Key::Enter)).play(&folder);
    assert_eq!(folder.read("saves/ada.json"), first);
}

#[cfg(unix)]
#[test]
fn a_lantern_saves_at_once() {
    use crate::support::pty::Pty;
    use crate::support::town::PLAY;
    let folder = Folder::town();
    let mut pty = Pty::start(folder.write("town/game.toml", "start_room = 'test-vault'"), PLAY);
    pty.sees("Sample Vault").send("f").sees("Rested and saved");
    assert_eq!(
        folder.json("saves/ada.json")["lantern"],
        serde_json::json!({"room": "test-vault", "at": [112.0, 128.0]})
    );
}

/// If this changes, so do players' recordings: raise the version in `src/sim/world/digest.rs`.
#[test]
fn the_hash_of_one_fight_is_pinned() {
    let enemies = [("patroller", [300, 384], ""), ("moth", [420, 300], "")];
    let steps = "right 30, bolt, jump 20, dash, wait 60, strike, wait 45";
    let report = crate::support::skirmish(&["dash", "bolt", "gem-haste"], &enemies, steps);
    assert_eq!(report["hash"], "000262ce76f9e679");
}
