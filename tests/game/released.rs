//! The two promises, held against the files in `tests/released`.

#[allow(clippy::all, reason = "it may never be edited")]
#[path = "../released/9542afb/library.rs"]
mod library;

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use wornlight::frontend::{Input, Key, MenuKind};
use wornlight::{FrameOptions, Scenario};
use xxhash_rust::xxh3::Xxh3;

use crate::support::keyboard::{Keyboard, player_in};
use crate::support::{Folder, files_under, in_repository, number};

fn frozen(path: &str) -> PathBuf {
    in_repository("tests/released/9542afb").join(path)
}

fn each(folder: &str, extension: &str, count: usize) -> Vec<PathBuf> {
    let mut files = files_under(&frozen(folder));
    files.retain(|file| file.extension().is_some_and(|own| own == extension));
    assert_eq!(files.len(), count);
    files
}

fn json_in(path: &Path) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

fn report_of(scenario: &Scenario) -> Value {
    serde_json::to_value(scenario.run().unwrap()).unwrap()
}

/// `now` may have more: further fields, and further entries in its lists.
fn holds(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            then.iter().all(|(key, then)| now.get(key).is_some_and(|now| holds(now, then)))
        }
        (Value::Array(now), Value::Array(then)) => {
            let mut rest = now.iter();
            then.iter().all(|then| rest.any(|now| holds(now, then)))
        }
        _ => now == then,
    }
}

#[track_caller]
fn assert_keeps(now: &Value, then: &Value, pointers: &str, file: &Path) {
    for pointer in pointers.split_whitespace() {
        let (now, then) = (now.pointer(pointer).unwrap(), then.pointer(pointer).unwrap());
        assert!(holds(now, then), "{}: {pointer} was {then} and is {now}", file.display());
    }
}

/// Whether every field is still there, with a value of the same kind.
fn has_shape(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            then.iter().all(|(key, then)| now.get(key).is_some_and(|now| has_shape(now, then)))
        }
        (Value::Array(now), Value::Array(then)) => {
            now.iter().zip(then).all(|(now, then)| has_shape(now, then))
        }
        _ => std::mem::discriminant(now) == std::mem::discriminant(then),
    }
}

#[test]
fn the_frozen_files_are_as_they_were() {
    let mut digest = Xxh3::new();
    for file in files_under(&frozen("")) {
        digest.update(file.file_name().unwrap().as_encoded_bytes());
        digest.update(&fs::read(file).unwrap());
    }
    assert_eq!(format!("{:016x}", digest.digest()), "dca2268e31d229ab", "restore them from git");
}

#[test]
fn each_save_opens_with_all_that_it_had() {
    for file in each("saves", "json", 12) {
        let then = json_in(&frozen("save-reports").join(file.file_name().unwrap()));
        let now = report_of(&Scenario::parse(&format!("save = '{}'", file.display())).unwrap());
        let had = "/room /day /time /player/hp /player/coins /player/jars /player/form /build \
                   /bosses /beacons /inventory /knows /quests /dialogue /ghost/runs";
        assert_keeps(&now, &then, had, &file);
        assert!(number(&now, "player.max_hp") >= number(&then, "player.max_hp"));
        assert_eq!(now["corpse"]["coins"], then["corpse"]["coins"]);
    }
}

#[test]
fn each_save_is_written_back_with_all_that_it_had() {
    for file in each("saves", "json", 12) {
        let folder = Folder::new();
        folder.write("saves/old.json", fs::read(&file).unwrap());
        Keyboard::default().keys("enter").send(Input::Press(Key::Enter)).play(&folder);
        assert!(folder.path("saves/old.json.backup").exists(), "it has been saved again");
        let had =
            "/name /background /seed /ticks /clock /lantern /beacons /story /kit /traces /rooms";
        let (mut now, mut then) = (folder.json("saves/old.json"), json_in(&file));
        // Version 1 numbers the slain, where later ones name them.
        for save in [&mut now, &mut then] {
            // A lantern keeps its room, and follows that room's map.
            save["lantern"] = save["lantern"]["room"].clone();
            let slain = save["traces"]["slain"].as_object_mut().unwrap();
            slain.values_mut().for_each(|all| *all = json!(all.as_array().unwrap().len()));
        }
        assert_keeps(&now, &then, had, &file);
    }
}

#[test]
fn every_beacon_that_a_save_can_name_still_counts() {
    let mut save = json_in(&frozen("saves/smuggler-start.json"));
    save["beacons"] = json_in(&frozen("beacons.json"));
    let folder = Folder::new();
    let scene =
        Keyboard::default().keys("enter").play(folder.write("saves/a.json", save.to_string()));
    assert!(scene.menu.unwrap().entries[0].detail[0].contains(" 44 of "));
}

#[test]
fn the_settings_mean_what_they_did_and_keep_their_keys() {
    let text = fs::read_to_string(frozen("settings.toml")).unwrap();
    let after = |keys: &str| {
        let folder = Folder::new();
        let scene =
            Keyboard::in_new_game().keys(keys).wait(15).play(folder.write("settings.toml", &text));
        assert_eq!(folder.read("settings.toml"), text);
        scene
    };
    let (still, settings) = (after("s"), text.parse::<toml::Table>().unwrap());
    let hud = still.hud.as_ref().unwrap();
    assert!(hud.keys.starts_with("Hold") && hud.routine.is_some() && hud.timer.is_some());
    for key in settings["keys"]["jump"].as_array().unwrap().iter().flat_map(toml::Value::as_str) {
        assert!(player_in(&after(key)).y < player_in(&still).y - 32.0, "{key} does not jump");
    }
    assert!(player_in(&after("z")).x < player_in(&still).x - 32.0);
    assert!(matches!(after("é").menu.unwrap().kind, MenuKind::Map(_)));
}

#[test]
fn each_recording_plays_as_it_did_or_says_that_the_rules_have_changed() {
    for file in each("recordings", "toml", 3) {
        let folder = Folder::new();
        let output = folder.write("r.toml", fs::read(&file).unwrap()).output("run r.toml");
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success(), "{said}");
        let now: Value = serde_json::from_slice(&output.stdout).unwrap();
        let then = json_in(&file.with_extension("json"));
        assert!(now["hash"] == then["hash"] || said.contains("rules have changed"), "{said}");
    }
}

#[test]
fn on_a_drawn_map_the_same_steps_lead_to_the_same_places_and_report_the_same_fields() {
    for file in each("scenarios", "toml", 6) {
        let now = crate::support::trace(&fs::read_to_string(&file).unwrap());
        let then = fs::read_to_string(file.with_extension("path")).unwrap();
        assert_eq!(now.len(), then.lines().count(), "{}", file.display());
        for (now, then) in now.iter().zip(then.lines()) {
            let place = format!("{} {} {}", now["tick"], now["player"]["x"], now["player"]["y"]);
            assert_eq!(place, then, "{}", file.display());
        }
        let (now, then) = (now.last().unwrap(), json_in(&file.with_extension("json")));
        assert!(has_shape(now, &then), "{}: {then} has become {now}", file.display());
    }
}

#[test]
fn a_mod_loads_and_plays() {
    let file = frozen("mods/attic.toml");
    let scenario = Scenario::load_with_content(&file, frozen("mods/attic")).unwrap();
    let (now, then) = (report_of(&scenario), json_in(&frozen("mods/attic.json")));
    let played = "/room /player/x /player/y /player/coins /build /beacons /quests/lodger /people";
    assert_keeps(&now, &then, played, &file);
    assert!(holds(&now["inventory"], &json!(["attic-key"])) && has_shape(&now, &then));
    let frame = scenario.frame(FrameOptions::default()).unwrap().to_text();
    assert!(frame.contains("The Attic") && frame.contains("Early"), "{frame}");
}

#[test]
fn every_key_and_every_id_of_the_content_still_resolves() {
    let folder = Folder::new();
    folder.write("s.toml", "map = '''\n.P.\n###'''\nsteps = ['wait 5']");
    for name in ["mods/every-key", "mods/every-id"] {
        let scenario = Scenario::load_with_content(folder.path("s.toml"), frozen(name)).unwrap();
        assert_eq!(report_of(&scenario)["tick"], 5);
    }
}

#[test]
fn every_command_and_flag_is_still_accepted() {
    let folder = Folder::new();
    let accepts = |line: &str| folder.output(&format!("{line} --help")).status.success();
    assert!(!accepts("frame s.toml --format oil") && !accepts("run s.toml --faster"));
    for line in fs::read_to_string(frozen("commands.txt")).unwrap().lines() {
        assert!(accepts(line), "{line}");
    }
}

#[cfg(all(feature = "ssh", target_os = "linux"))]
mod hosting {
    use std::process::Command;

    use super::*;
    use crate::support::servers::{Server, connect, key};

    /// The SHA-256 fingerprint in hex, by OpenSSH's own reckoning.
    fn id_of(public_key: &Path) -> String {
        let script = "ssh-keygen -lf \"$0\" | sed 's/.*SHA256:\\([^ ]*\\).*/\\1=/' | base64 -d";
        let bytes =
            Command::new("sh").args(["-c", script]).arg(public_key).output().unwrap().stdout;
        bytes.iter().map(|byte| format!("{byte:02x}")).collect()
    }

    #[test]
    fn a_data_folder_keeps_its_host_key_and_resumes_its_player() {
        let folder = Folder::new();
        // The player's private key is not kept, so their folder is given to a new one.
        let [old, new] =
            [frozen("host-player.pub"), key(&folder, "ada").into()].map(|key| id_of(&key));
        for file in files_under(&frozen("host")) {
            let name = file.strip_prefix(frozen("host")).unwrap().to_str().unwrap();
            folder.write(&name.replace(&old, &new), fs::read(&file).unwrap());
        }
        let mut server = Server::hosting(&folder, "");
        server.logs("SHA256:FnMTgbhzZNhWUFk/F3turIKl0HDkncZQhhNPlHLhyyw");
        connect(&folder, server.port, "ada").sees("▸ Resume").send("\r").sees("Hold to run");
    }
}
