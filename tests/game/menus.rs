//! The menus, by keyboard.

use wornlight::frontend::{Feature, Hotspot, Input, Scene, Value};

use crate::support::keyboard::{Keyboard, key_line, player_in};
use crate::support::town::town;
use crate::support::{Folder, alone, shipped};

fn entries(scene: &Scene) -> Vec<(&str, bool)> {
    let entries = &scene.menu.as_ref().unwrap().entries;
    entries.iter().map(|entry| (entry.label.as_str(), entry.enabled)).collect()
}

/// The player has gone as far as D takes a new game in 31 ticks, wherever it starts.
pub fn assert_runs_right(scene: &Scene) {
    let x = |keyboard: Keyboard| player_in(&keyboard.wait(30).play(&Folder::new())).x;
    let usual = x(Keyboard::in_new_game().keys("d"));
    assert!(player_in(scene).x == usual && usual > x(Keyboard::in_new_game()));
}

#[test]
fn select_game_and_wipe_are_greyed_out_until_there_is_a_save() {
    let folder = Folder::new();
    let expect = |saved| {
        let scene = Keyboard::default().play(&folder);
        let always = [("New Game", true), ("Settings", true), ("Quit", true)];
        let expected = [&always[..], &[("Select Game", saved), ("Wipe all saves", saved)]].concat();
        let shown = entries(&scene);
        assert!(expected.iter().all(|entry| shown.contains(entry)), "{shown:?}");
        assert!(shown.iter().all(|(label, _)| !["Undo a wipe", "More colours?"].contains(label)));
    };
    expect(false);
    Keyboard::in_new_game().play(&folder);
    expect(true);
}

#[test]
fn a_new_game_cannot_take_the_name_of_an_old_one() {
    let folder = Folder::new();
    Keyboard::in_new_game().play(&folder);
    let scene = Keyboard::default().choose("New Game").typing("ADA").keys("enter").play(&folder);
    assert!(entries(&scene).contains(&("Begin", false)));
    assert!(scene.menu.unwrap().entries[0].detail[0].contains("already a game called ADA"));
}

#[test]
fn bound_keys_are_only_letters_in_a_name() {
    let scene = Keyboard::default().choose("New Game").typing("swap n").play(&Folder::new());
    assert_eq!(scene.menu.unwrap().entries[0].value, Value::Field("swap n".into()));
}

#[test]
fn a_rebound_key_works_in_the_next_sitting_and_the_players_comments_stay() {
    let folder = Folder::new();
    folder.write("settings.toml", "# mine\nascii = true # my font\n");
    Keyboard::in_settings("Controls").choose("Right").keys("l").play(&folder);
    let written = folder.read("settings.toml");
    assert!(written.starts_with("# mine\nascii = true # my font\n"), "{written}");
    assert!(written.contains(r#"right = ["l", "right", "pad-right"]"#), "{written}");
    let scene = Keyboard::in_new_game().keys("l").wait(30).play(&folder);
    assert_runs_right(&scene);
    assert!(key_line(&folder).contains("A L"));
}

#[test]
fn settings_are_offered_only_for_what_the_frontend_has() {
    let offered = |features: &[Feature]| {
        let keyboard = features.iter().fold(Keyboard::default(), |k, has| k.send(Input::Has(*has)));
        let scene = keyboard.choose("Settings").play(&Folder::new());
        ["Colour", "Fullscreen", "Music"].map(|label| entries(&scene).contains(&(label, true)))
    };
    assert_eq!(offered(&[]), [true, false, false]);
    assert_eq!(offered(&[Feature::Window, Feature::Sound]), [false, true, true]);
}

#[test]
fn a_mouse_changes_a_choice_both_ways_and_cannot_click_what_is_greyed_out() {
    use Hotspot::{Close, Entry, Previous};
    let folder = Folder::new();
    type Part = fn(usize) -> Hotspot;
    let clicks: [(Part, _); _] = [
        (Entry, "Select Game"),
        (Entry, "Settings"),
        (Entry, "Music"),
        (Previous, "City sounds"),
        (Previous, "City sounds"),
    ];
    let keyboard = Keyboard::default().send(Input::Has(Feature::Sound));
    let clicked =
        clicks.into_iter().fold(keyboard, |mouse, (part, label)| mouse.click_on(part, label));
    let scene = clicked.click(Close).play(&folder);
    assert_eq!(
        folder.read("settings.toml"),
        "version = 1\nmusic_volume = 8\nambience_volume = 5\n"
    );
    assert!(entries(&scene).contains(&("Select Game", false)));
}

#[test]
fn the_journal_tells_the_story_of_a_found_beacon() {
    let frame =
        town("at = [160, 288]", "wait, journal").frame(Default::default()).unwrap().to_text();
    let all: usize =
        ["content/rooms", "tests/content/town/rooms"].map(shipped::beacon_count).iter().sum();
    for text in [&format!("1 of {all} beacons"), "A pot on the roof", "The roofs are in use."] {
        assert!(frame.contains(text), "{frame}");
    }
}

#[test]
fn a_trace_has_a_line_for_each_tick_pause_and_resume() {
    let reports = crate::support::trace(&alone("wait 2, pause, wait 5, confirm"));
    let lines: Vec<String> =
        reports.iter().map(|r| format!("{} {}", r["tick"], r["paused"])).collect();
    assert_eq!(lines, ["1 false", "2 false", "2 true", "2 false", "3 false"]);
}
