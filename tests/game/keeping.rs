//! Nothing is lost: not to a kill, a full disk, damage, a second copy of the game or an odd name.

use std::fs;

use proptest::prelude::*;
use serde_json::{Value, json};
use wornlight::frontend::Scene;

use crate::support::keyboard::Keyboard;
use crate::support::{Folder, in_repository, seeded, shipped};

fn sample() -> String {
    fs::read_to_string(in_repository("saves/version-1.json")).unwrap()
}

/// All but the locks, which are empty.
fn files_in_saves(folder: &Folder) -> Vec<String> {
    let entries = fs::read_dir(folder.path("saves")).unwrap();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<String> = names.filter(|name| !name.ends_with(".lock")).collect();
    names.sort();
    names
}

fn notice(scene: Scene) -> String {
    scene.notice.unwrap().text
}

/// A new game whose folder can no longer be written to, even by root. Windows will not move a
/// folder that holds an open file, as this one holds the lock.
#[cfg(unix)]
fn blocked(folder: &Folder) -> Keyboard {
    let (saves, aside) = (folder.path("saves"), folder.path("aside"));
    Keyboard::in_new_game().meanwhile(move || {
        fs::rename(&saves, aside).unwrap();
        fs::write(saves, "a file where the folder was").unwrap();
    })
}

#[cfg(unix)]
#[test]
fn a_failed_write_tells_the_player_and_quitting_asks_first() {
    let folder = Folder::new();
    let (outcome, scene) = blocked(&folder).keys("esc").choose("Save").try_play(&folder);
    let notice = scene.unwrap().notice.unwrap();
    assert!(notice.is_failure && notice.text.contains("ada.json: cannot be written"), "{notice:?}");
    assert!(outcome.is_err());

    let folder = Folder::new();
    let (_, scene) = blocked(&folder).keys("esc").choose("Quit").try_play(&folder);
    assert_eq!(scene.unwrap().menu.unwrap().title, "Not saved");
}

#[test]
fn a_game_begins_in_a_folder_that_cannot_be_written_and_is_saved_once_it_can_be() {
    let folder = Folder::new();
    folder.write("saves", "a file where the folder should be");
    let (_, scene) = Keyboard::in_new_game().keys("d").wait(30).try_play(&folder);
    assert!(
        scene.clone().unwrap().hud.is_some() && notice(scene.unwrap()).starts_with("Not saved")
    );
    let saves = folder.path("saves");
    Keyboard::in_new_game().meanwhile(|| fs::remove_file(saves).unwrap()).play(&folder);
    assert_eq!(folder.json("saves/ada.json")["name"], "Ada");
}

#[cfg(unix)]
#[test]
fn a_saves_folder_that_cannot_be_read_does_not_pass_for_an_empty_one() {
    let folder = Folder::new();
    // A link to itself stops even root.
    std::os::unix::fs::symlink("saves", folder.path("saves")).unwrap();
    assert!(notice(Keyboard::default().wait(1).play(&folder)).contains("saves: cannot be read"));
}

#[test]
fn a_stop_with_no_warning_loses_half_a_minute_at_most() {
    let folder = Folder::new();
    let save = folder.path("saves/ada.json");
    let is_saved = move || {
        let ticks =
            || serde_json::from_slice::<Value>(&fs::read(&save).unwrap()).unwrap()["ticks"] == 1800;
        let mut naps = (0..3000).map(|_| std::thread::sleep(std::time::Duration::from_millis(10)));
        assert!(naps.any(|()| ticks()));
    };
    Keyboard::in_new_game().wait(1801).meanwhile(is_saved).play(&folder);
}

#[test]
fn a_game_in_use_is_locked_on_every_system() {
    let folder = Folder::new();
    let mut second = folder.write("saves/sample.json", sample()).command("play --name sample");
    let is_refused = move || {
        let complaint = String::from_utf8(second.output().unwrap().stderr).unwrap();
        assert!(complaint.contains("open in another copy"), "{complaint}");
    };
    Keyboard::in_last_game().meanwhile(is_refused).play(&folder);
}

#[test]
fn a_damaged_or_newer_save_is_named_and_left_untouched() {
    let newer = sample().replace("\"version\": 1", "\"version\": 99");
    let cases =
        [(&sample()[..200], "this save is damaged"), (&newer, ":2: this save is version 99")];
    for (text, cause) in cases {
        let folder = Folder::new();
        if text == newer {
            folder.write("saves/sample.json.backup", sample());
        }
        let scene = Keyboard::in_last_game().play(folder.write("saves/sample.json", text));
        let detail = &scene.menu.unwrap().entries[0].detail[0];
        assert!(detail.contains("sample.json:") && detail.contains(cause), "{detail}");
        assert!(folder.complaint("play --name sample").contains(cause));
        assert_eq!(folder.read("saves/sample.json"), text);
    }
}

#[test]
fn a_damaged_save_offers_its_backup_and_is_kept_aside() {
    let folder = Folder::new();
    Keyboard::in_new_game().keys("d").wait(10).keys("s").wait(50).play(&folder);
    let stood = folder.json("saves/ada.json")["player"].clone();
    for (count, damage) in [(1, ""), (2, "{\"version\": 1, \"na")] {
        folder.write("saves/ada.json", damage);
        assert!(folder.complaint("play --name Ada").contains("It has a backup"));
        let aside = format!("ada.json.damaged-{count}");
        assert!(notice(Keyboard::in_last_game().play(&folder)).contains(&aside));
        assert_eq!(folder.read(&format!("saves/{aside}")), damage);
        assert_eq!(folder.json("saves/ada.json")["player"], stood);
    }
}

#[test]
fn a_save_that_names_what_the_content_lacks_opens_and_keeps_it() {
    let mut save: Value = serde_json::from_str(&sample()).unwrap();
    let (runs, place) =
        (save["rooms"]["commute"].clone(), json!({ "room": "atlantis", "at": [48.0, 64.0] }));
    let strangers = [
        ("/rooms", "atlantis", runs),
        ("/explored", "atlantis", json!([[0, 4]])),
        (
            "/story/quests",
            "grail",
            json!({ "step": "seek", "times_finished": 0, "finished_on_day": 0 }),
        ),
        ("/story/opened", "atlantis", json!(["gate"])),
        ("/traces/diary", "kraken", json!({ "has_token": true, "best": { "normal": 99 } })),
        ("", "lantern", place),
        ("", "beacons", json!(["lost-light"])),
        ("/story", "messages", json!(["bottle-post"])),
    ];
    for (table, key, value) in &strangers {
        save.pointer_mut(table).unwrap()[key] = value.clone();
    }
    save["story"]["belongings"]["pockets"][8] = json!("trident");
    save["room"] = json!("atlantis");
    let folder = Folder::new();
    folder.write("saves/sample.json", save.to_string());
    let pages = "n right right right right esc m esc i esc 9 esc esc";
    Keyboard::in_last_game().wait(5).keys(pages).wait(5).play(&folder);
    let kept = folder.json("saves/sample.json");
    for (table, key, value) in &strangers {
        assert_eq!(&kept.pointer(table).unwrap()[key], value, "{table}/{key}");
    }
    assert_eq!(kept["set_aside"], json!({"trident": 8}));
    assert_eq!(kept["room"], shipped::start_room());
}

#[test]
fn names_in_any_script_each_get_a_file_of_their_own_in_the_saves_folder() {
    let names = [
        "../é",
        "李小龍",
        "می\u{200c}رود",
        "Жанна",
        "👩\u{200d}🚀",
        "O'Neil \"Jr.\"",
        "C:\\x",
        "con",
        "..",
        "a b",
        "a_20_b",
        &"𝔸".repeat(24),
    ];
    let folder = Folder::new();
    for name in names {
        Keyboard::default().begin(name).play(&folder);
    }
    let saves = files_in_saves(&folder).into_iter().filter(|file| file.ends_with(".json"));
    let mut kept: Vec<Value> =
        saves.map(|file| folder.json(&format!("saves/{file}"))["name"].clone()).collect();
    kept.retain(|name| names.contains(&name.as_str().unwrap()));
    assert_eq!(kept.len(), names.len());
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 1);
}

#[cfg(unix)]
mod with_processes {
    use rustix::process::Signal;

    use super::*;
    use crate::support::pty::Pty;

    #[test]
    fn a_write_that_fails_half_way_leaves_the_old_save_whole_and_play_goes_on() {
        let folder = Folder::town();
        let mut at_a_door: Value = serde_json::from_str(&sample()).unwrap();
        at_a_door["room"] = json!("test-street");
        at_a_door["player"]["at"] = json!([384.0, 512.0]);
        folder.write("saves/sample.json", at_a_door.to_string());
        // A limit on file size stands in for a full disk.
        let mut pty = Pty::start_after("ulimit -f 1", &folder, "play --name sample --content town");
        pty.sees("Welcome back").send("w").sees("Not saved; the last save is still whole");
        pty.send("p").sees("▸ Resume");
        assert_eq!(folder.read("saves/sample.json"), at_a_door.to_string());
        assert_eq!(files_in_saves(&folder), ["sample.json"]);
    }

    #[test]
    fn a_second_copy_can_neither_open_nor_wipe_a_game_in_use_until_the_first_is_killed() {
        let folder = Folder::new();
        folder.write("saves/sample.json", sample()).write("saves/other.json", sample());
        let mut first = Pty::start(&folder, "play --name sample");
        first.sees("Welcome back");
        assert!(folder.complaint("play --name SAMPLE").contains("open in another copy"));
        let wipes = || Keyboard::wiping(&folder).play(&folder);
        assert!(notice(wipes()).contains("open in another copy"));
        assert_eq!(files_in_saves(&folder), ["other.json", "sample.json"]);

        first.signal(Signal::KILL).exits();
        fs::remove_file(folder.path("saves/other.json")).unwrap();
        assert!(notice(Keyboard::in_last_game().play(&folder)).starts_with("Welcome back"));
        wipes();
        assert_eq!(files_in_saves(&folder), [""; 0]);
    }

    /// `WORNLIGHT_KILLS` sets how many times.
    #[test]
    fn a_game_killed_while_it_saves_always_leaves_a_whole_save() {
        let kills = std::env::var("WORNLIGHT_KILLS").map_or(30, |count| count.parse().unwrap());
        let folder = Folder::new();
        folder.write(
            "saves/wren.json",
            fs::read(in_repository("saves/smuggler-ending.json")).unwrap(),
        );
        let mut caught_writing = 0;
        for kill in 0..kills {
            let mut pty = Pty::start(&folder, "play --name wren");
            pty.sees("Welcome back").send("p").sees("▸ Resume").choose("Save").sees("Saved.");
            // Each Enter is one more save, so that it does little else until it is killed.
            pty.send(&format!("sw{}", "\r".repeat(2000)));
            std::thread::sleep(std::time::Duration::from_micros(20_000 + kill * 7919 % 20_000));
            pty.signal(Signal::KILL).exits();
            for file in ["saves/wren.json", "saves/wren.json.backup"] {
                assert_eq!(folder.json(file)["name"], "wren", "after kill {kill}");
            }
            let drafts = files_in_saves(&folder).len() - 2;
            assert!(drafts <= 1, "each start clears up after the last");
            caught_writing += drafts;
        }
        println!("{caught_writing} of {kills} kills left a half-written draft");
    }
}

/// `text` with a few bytes replaced, cut out or put in.
fn mutated(text: &str) -> impl Strategy<Value = Vec<u8>> + use<> {
    let junk = prop_oneof![
        prop::collection::vec(any::<u8>(), 0..3),
        prop::sample::select(&["-", "0", "99999999999", "1e38", "\"", "null", "[", "\n", "."][..])
            .prop_map(|word| word.as_bytes().to_vec()),
    ];
    let (whole, edit) =
        (text.as_bytes().to_vec(), (any::<prop::sample::Index>(), 0..3_usize, junk));
    prop::collection::vec(edit, 1..3).prop_map(move |edits| {
        let mut bytes = whole.clone();
        for (at, cut, junk) in edits {
            let at = at.index(bytes.len() - cut);
            bytes.splice(at..at + cut, junk);
        }
        bytes
    })
}

/// It must play, or else fail with the file's name and a line. A panic exits with 101.
fn assert_plays_or_blames(folder: &Folder, arguments: &str, file: &str) {
    let output = folder.output(arguments);
    let complaint = String::from_utf8_lossy(&output.stderr);
    let names_a_line = complaint.split(':').any(|part| part.parse::<u32>().is_ok());
    let is_blamed = output.status.code() == Some(1) && complaint.contains(file) && names_a_line;
    assert!(
        output.status.success() || is_blamed || complaint.contains("needs a terminal"),
        "{complaint}"
    );
}

const SETTINGS: &str = "version = 1\ncolor = 'auto'\nascii = false\nmusic_volume = 7\nrun_mode = 'hold'\n\
                        [keys]\nleft = ['a', 'left', 'pad-left']\njump = ['space']\n";

fn content_file() -> impl Strategy<Value = (&'static str, Vec<u8>)> {
    let files = vec![
        ("rooms/test-inn.toml", in_repository("tests/content/town/rooms/test-inn.toml")),
        ("story/quests.toml", in_repository("content/story/quests.toml")),
        ("enemies/leaper.toml", shipped::enemy("leaper").file.clone()),
        ("tuning.toml", in_repository("content/tuning.toml")),
        ("art/terminal/foes.toml", in_repository("content/art/terminal/foes.toml")),
    ];
    prop::sample::select(files)
        .prop_flat_map(|(name, file)| (Just(name), mutated(&fs::read_to_string(file).unwrap())))
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn a_mutated_save_plays_or_names_its_line(bytes in mutated(&sample())) {
        let folder = Folder::new();
        let steps = "['right+jump 20', 'journal', 'back', 'map', 'back', '@reload', '@hurt 99', 'wait 150']";
        folder.write("s.json", bytes).write("s.toml", format!("save = 's.json'\nsteps = {steps}"));
        let played = wornlight::Scenario::load(folder.path("s.toml")).and_then(|scenario| scenario.frame(Default::default()));
        if let Err(error) = played {
            prop_assert!(error.cause().split_once("s.json:").is_some_and(|(_, rest)| rest.starts_with(|c: char| c.is_ascii_digit())), "{error}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn mutated_settings_load_or_name_their_line_and_are_left_alone(bytes in mutated(SETTINGS)) {
        let folder = Folder::new();
        assert_plays_or_blames(folder.write("settings.toml", &bytes), "play", "settings.toml");
        prop_assert_eq!(fs::read(folder.path("settings.toml")).unwrap(), bytes);
    }

    #[test]
    fn mutated_content_plays_or_names_a_line((file, bytes) in content_file()) {
        let folder = Folder::town();
        let scenario = "room = 'test-inn'\nspawn = [{ kind = 'leaper', at = [300, 416] }]\nsteps = ['right+jump 90']";
        folder.write(&format!("town/{file}"), bytes).write("s.toml", scenario);
        assert_plays_or_blames(&folder, "frame s.toml --content town", ".toml");
    }
}
