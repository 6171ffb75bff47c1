//! Keys, with releases and without. The player starts at x = 208 on a street at y = 672.

use wornlight::frontend::{Input, Scene};

use crate::support::keyboard::{Keyboard, key, player_in};
use crate::support::{Folder, assert_near};

const STEP: f64 = 7.0 * 32.0 / 60.0;

fn walked(keyboard: Keyboard, settings: &str) -> f64 {
    f64::from(player_in(&played(keyboard, settings)).x - 208.0)
}

fn played(keyboard: Keyboard, settings: &str) -> Scene {
    keyboard.play(Folder::new().write("settings.toml", settings))
}

fn repeating(keyboard: Keyboard, name: &str, times: usize) -> Keyboard {
    (0..times).fold(keyboard, |keyboard, _| keyboard.keys(name).wait(1))
}

#[test]
fn a_latched_run_goes_on_through_a_jump_until_down_stops_it() {
    let running = || Keyboard::in_new_game().keys("d").wait(29).keys("space").wait(59);
    assert_near(walked(running(), ""), 90.0 * STEP, 12.0);
    assert_near(walked(running().keys("s").wait(60), ""), 90.0 * STEP, 12.0);
}

#[test]
fn a_jump_without_releases_is_full_height() {
    let scene = played(Keyboard::in_new_game().keys("space").wait(22), "");
    assert_near(f64::from(672.0 - player_in(&scene).y) / 32.0, 3.3, 0.05);
}

#[test]
fn the_opposite_direction_reverses_a_latched_run() {
    let turned = Keyboard::in_new_game().keys("d").wait(59).keys("a").wait(36);
    assert_near(walked(turned, ""), 30.0 * STEP, 12.0);
}

#[test]
fn a_held_key_with_a_jump_among_its_repeats_is_one_unbroken_run() {
    for settings in ["run_mode = 'latched'", "run_mode = 'hold'"] {
        let held = repeating(Keyboard::in_new_game().keys("d").wait(29), "d", 15);
        assert_near(walked(held.keys("space").wait(39), settings), 100.0 * STEP, 12.0);
    }
}

#[test]
fn hold_to_run_stops_when_the_repeats_do() {
    let held = repeating(Keyboard::in_new_game().keys("d").wait(29), "d", 15);
    assert_near(walked(held.wait(120), "run_mode = 'hold'"), 67.0 * STEP, 12.0);
}

#[test]
fn a_key_turns_on_the_spot_and_then_takes_a_small_step() {
    assert_eq!(walked(Keyboard::in_new_game().keys(",").wait(30), ""), 0.0);
    assert_near(walked(Keyboard::in_new_game().keys(".").wait(30), ""), 20.0, 6.0);
}

#[test]
fn with_releases_a_run_lasts_from_the_press_to_the_release() {
    let held = Keyboard::in_new_game().send(Input::ReportsReleases).keys("d").wait(59);
    assert_near(walked(held.send(Input::Release(key("d"))).wait(60), ""), 60.0 * STEP, 8.0);
}

#[test]
fn losing_focus_lets_go_and_pauses() {
    let away = || Keyboard::in_new_game().keys("d").wait(29).send(Input::Interrupted).wait(60);
    assert_eq!(played(away(), "").menu.unwrap().title, "Paused");
    assert_near(walked(away().keys("enter").wait(60), ""), 30.0 * STEP, 8.0);
}

#[test]
fn a_latched_key_ends_its_lesson_and_a_key_in_the_radial_ends_none() {
    let prompt = |keyboard: Keyboard| keyboard.play(&Folder::new()).hud.unwrap().prompt;
    let asked = prompt(Keyboard::in_new_game().wait(2)).unwrap().verb;
    let after = |keys| prompt(Keyboard::in_new_game().keys(keys).wait(2)).map(|it| it.verb);
    assert_eq!(after("q d esc"), Some(asked.clone()));
    assert_ne!(after("d s a s"), Some(asked));
}
