//! Play and menus with a gamepad alone, beside a keyboard that reports no releases.

use wornlight::frontend::Input;

use crate::support::keyboard::{Keyboard, key, player_in};
use crate::support::{Folder, alone};

fn in_new_game() -> Keyboard {
    Keyboard::default().choose_by_pad("New Game").tapping("a right a right").choose_by_pad("Begin")
}

/// Whether a button lifts the player as far as Space does, wherever the game starts.
fn jumps(button: &str, folder: &Folder) -> bool {
    let y = |keyboard: Keyboard, folder| player_in(&keyboard.wait(20).play(folder)).y;
    let [still, jumped] = [Folder::new(), Folder::new()];
    let jumped = y(in_new_game().keys("space"), &jumped);
    y(in_new_game().keys(button), folder) == jumped && jumped < y(in_new_game(), &still)
}

#[test]
fn a_game_is_named_begun_and_quit() {
    let folder = Folder::new();
    in_new_game().play(&folder);
    assert_eq!(folder.json("saves/ines.json")["background"], "detective");
    let scene = Keyboard::default().choose_by_pad("Select Game").tapping("a start").play(&folder);
    assert_eq!(scene.menu.unwrap().hint, "↑↓ choose · A select · B back");
}

#[test]
fn a_run_ends_with_the_release() {
    let ran = Keyboard::default().keys("pad-right").wait(59).send(Input::Release(key("pad-right")));
    let scene = ran.wait(60).play_from(&alone(""));
    assert!((260.0..280.0).contains(&player_in(&scene).x));
    assert!(scene.hud.unwrap().keys.starts_with("Gamepad: ← → run · A jump"));
}

#[test]
fn the_keyboard_stays_latched_after_a_gamepad_has_been_used() {
    let scene = Keyboard::default().tapping("start a").keys("d").wait(60).play_from(&alone(""));
    assert!(player_in(&scene).x > 260.0 && scene.hud.unwrap().keys.starts_with("Latched"));
}

#[test]
fn a_button_is_rebound_without_touching_the_keys() {
    let folder = Folder::new();
    let in_controls = Keyboard::default().choose_by_pad("Settings").choose_by_pad("Controls");
    in_controls.choose_by_pad("Jump").tapping("lt").play(&folder);
    assert!(folder.read("settings.toml").contains(r#"jump = ["space", "pad-lt"]"#));
    assert!(jumps("pad-lt", &folder));
}

#[test]
fn settings_that_list_only_keys_keep_the_buttons() {
    let folder = Folder::new();
    folder.write("settings.toml", "[keys]\njump = ['z']");
    assert!(jumps("pad-a", &folder));
}
