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

#[test]
fn a_failed_write_tells_the_player_and_quitting_asks_first() {
    let block = |folder: &Folder| {
        let (saves, aside) = (folder.path("saves"), folder.path("aside"));
        Keyboard::in_new_game().meanwhile(move || {
            fs::rename(&saves, aside).unwrap();
            fs::write(saves, "a file where the folder was").unwrap();
        })
    };
    let folder = Folder::new();
    let (outcome, scene) = block(&folder).keys("esc down enter").try_play(&folder);
    let notice = scene.unwrap().notice.unwrap();
    assert!(notice.is_failure && notice.text.contains("ada.json: cannot be written"), "{notice:?}");
    assert!(outcome.is_err());

    let folder = Folder::new();
    let (_, scene) = block(&folder).keys("esc up enter").try_play(&folder);
    assert_eq!(scene.unwrap().menu.unwrap().title, "Not saved");
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_half_way_leaves_the_old_save_whole() {
    let folder = Folder::new();
    folder.write("saves/sample.json", sample());
    // A limit on file size stands in for a full disk.
    let mut pty = crate::support::pty::Pty::start_after("trap '' XFSZ; ulimit -f 1", &folder, "");
    pty.sees("▸ Select Game").send("\r").sees("▸ Sample").send("\r").sees("Welcome back");
    pty.send("p").sees("▸ Resume").send("s\r").sees("Not saved; the last save is still whole");
    assert_eq!(folder.read("saves/sample.json"), sample());
    assert_eq!(fs::read_dir(folder.path("saves")).unwrap().count(), 1);
}

#[test]
fn a_damaged_or_newer_save_is_named_and_left_untouched() {
    let newer = sample().replace("\"version\": 1", "\"version\": 99");
    let cases =
        [(&sample()[..200], "this save is damaged"), (&newer, ":2: this save is version 99")];
    for (text, cause) in cases {
        let folder = Folder::new();
        let scene = Keyboard::in_last_game().play(folder.write("saves/sample.json", text));
        let detail = &scene.menu.unwrap().entries[0].detail[0];
        assert!(detail.contains("sample.json:") && detail.contains(cause), "{detail}");
        assert!(folder.complaint("play --name sample").contains(cause));
        assert_eq!(folder.read("saves/sample.json"), text);
    }
}

#[test]
fn a_name_that_looks_like_a_path_stays_in_the_saves_folder() {
    let folder = Folder::new();
    Keyboard::default().keys("enter").typing("../é").keys("enter enter enter").play(&folder);
    assert_eq!(folder.json("saves/_2e__2e__2f__e9_.json")["name"], "../é");
}
