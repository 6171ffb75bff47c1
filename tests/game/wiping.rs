//! Wiping the saves, and undoing it.

use std::fs;

use crate::support::keyboard::Keyboard;
use crate::support::{Folder, files_under};

fn undoing() -> Keyboard {
    Keyboard::default().choose("Undo a wipe").choose("Ada")
}

fn with_a_game() -> Folder {
    let folder = Folder::new();
    Keyboard::in_new_game().keys("d").wait(60).play(&folder);
    folder
}

#[test]
fn wiping_takes_the_number_that_it_shows_and_spares_the_settings() {
    let folder = with_a_game();
    folder.write("settings.toml", "ascii = true");
    let at_wipe = || Keyboard::default().select("Wipe all saves");
    for keys in ["enter enter enter", "enter down enter", "enter up enter", "e s e"] {
        at_wipe().keys(keys).play(&folder);
        assert!(folder.path("saves/ada.json").exists(), "{keys}");
    }
    at_wipe().keys("enter").typing("1111").keys("enter enter").play(&folder);
    assert!(folder.path("saves/ada.json").exists());
    Keyboard::wiping(&folder).play(&folder);
    assert_eq!(files_under(&folder.path("saves")), [""; 0].map(std::path::PathBuf::from));
    assert_eq!(folder.read("settings.toml"), "ascii = true");
}

#[test]
fn a_gamepad_can_wipe() {
    let folder = with_a_game();
    let taps =
        |names| Keyboard::default().choose_by_pad("Wipe all saves").tapping(names).play(&folder);
    taps("a a");
    assert!(folder.path("saves/ada.json").exists());
    taps("x a a");
    assert!(!folder.path("saves/ada.json").exists());
}

#[test]
fn a_wiped_game_is_brought_back_whole() {
    let folder = with_a_game();
    let before = folder.write("saves/ada.json.damaged-1", "{").read("saves/ada.json");
    Keyboard::wiping(&folder).play(&folder);
    let scene = undoing().play(&folder);
    assert_eq!(scene.notice.unwrap().text, "It is back, under Select Game.");
    assert_eq!(
        [folder.read("saves/ada.json"), folder.read("saves/ada.json.backup")],
        [&*before; 2]
    );
    assert!(folder.path("saves/ada.json.damaged-1").exists() && !folder.path("wiped").exists());
}

#[test]
fn bringing_a_game_back_spares_a_new_one_of_its_name() {
    let folder = with_a_game();
    let old = folder.read("saves/ada.json");
    Keyboard::wiping(&folder).play(&folder);
    Keyboard::in_new_game().play(&folder);
    let new = folder.read("saves/ada.json");
    let scene = undoing().choose("Select Game").play(&folder);
    assert_eq!([folder.read("saves/ada.json"), folder.read("saves/ada (2).json")], [new, old]);
    assert_eq!(scene.menu.unwrap().entries.iter().filter(|entry| entry.label == "Ada").count(), 2);
}

#[cfg(unix)]
#[test]
fn a_wipe_can_be_undone_for_30_days() {
    let folder = with_a_game();
    Keyboard::wiping(&folder).play(&folder);
    let after = |days: u64, keyboard: Keyboard| {
        let then =
            std::time::SystemTime::now() - std::time::Duration::from_secs(days * 86_400 + 60);
        fs::File::open(folder.path("wiped/1")).unwrap().set_modified(then).unwrap();
        keyboard.play(&folder)
    };
    let listed = after(29, Keyboard::default().choose("Undo a wipe"));
    assert!(listed.menu.unwrap().entries[0].detail[1].ends_with("Days left: 1."));
    after(30, Keyboard::default());
    assert!(!folder.path("wiped").exists());
}

#[test]
fn no_lock_outlasts_its_game() {
    let folder = with_a_game();
    Keyboard::default().play(folder.write("saves/.long-gone.json.lock", ""));
    assert_eq!(fs::read_dir(folder.path("saves")).unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
fn a_player_in_a_terminal_wipes_and_thinks_better_of_it() {
    let folder = with_a_game();
    let mut pty = crate::support::pty::Pty::start(&folder, "");
    pty.sees("▸ Select Game").choose("Wipe all saves").confirms_wipe().sees("All saves were wiped");
    assert!(!folder.path("saves/ada.json").exists());
    pty.choose("Undo a wipe").sees("▸ Ada").send("\r").sees("It is back");
    pty.choose("Select Game").sees("▸ Ada").send("\r").sees("Welcome back");
}
