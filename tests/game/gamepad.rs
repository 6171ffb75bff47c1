//! Play and menus with a gamepad alone, beside a keyboard that reports no releases.

use wornlight::frontend::Input;

use crate::support::Folder;
use crate::support::keyboard::{Keyboard, key, player_in};

fn tapping(keyboard: Keyboard, buttons: &str) -> Keyboard {
    buttons
        .split(' ')
        .map(|name| format!("pad-{name}"))
        .fold(keyboard, |keyboard, name| keyboard.keys(&name).send(Input::Release(key(&name))))
}

fn in_new_game() -> Keyboard {
    tapping(Keyboard::default(), "a a right a right a a")
}

#[test]
fn a_game_is_named_begun_played_and_quit() {
    let folder = Folder::new();
    let ran = in_new_game().keys("pad-right").wait(59).send(Input::Release(key("pad-right")));
    let scene = ran.wait(60).play(&folder);
    assert!((420.0..440.0).contains(&player_in(&scene).x), "the run ends with the release");
    assert!(scene.hud.unwrap().keys.starts_with("Gamepad: ← → run · A jump"));
    assert_eq!(folder.json("saves/ines.json")["background"], "detective");
    let scene = tapping(Keyboard::default(), "a a start").play(&folder);
    assert_eq!(scene.menu.unwrap().hint, "↑↓ choose · A select · B back");
}

#[test]
fn the_keyboard_stays_latched_after_a_gamepad_has_been_used() {
    let scene = in_new_game().keys("d").wait(60).play(&Folder::new());
    assert!(player_in(&scene).x > 420.0 && scene.hud.unwrap().keys.starts_with("Latched"));
}

#[test]
fn a_button_is_rebound_without_touching_the_keys() {
    let folder = Folder::new();
    tapping(Keyboard::default(), "down a a down down down down a lt").play(&folder);
    assert!(folder.read("settings.toml").contains(r#"jump = ["space", "pad-lt"]"#));
    assert!(player_in(&in_new_game().keys("pad-lt").wait(20).play(&folder)).y < 600.0);
}

#[test]
fn settings_that_list_only_keys_keep_the_buttons() {
    let folder = Folder::new();
    folder.write("settings.toml", "[keys]\njump = ['z']");
    assert!(player_in(&in_new_game().keys("pad-a").wait(20).play(&folder)).y < 600.0);
}
