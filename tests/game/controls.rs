//! Keys, with releases and without. The player starts at x = 208 on a floor at y = 384.

use wornlight::frontend::{Input, Scene};

use crate::support::keyboard::{Keyboard, key, player_in};
use crate::support::town::town;
use crate::support::{assert_near, drawn, field};

const STEP: f64 = 7.0 * 32.0 / 60.0;

fn walked(keyboard: Keyboard) -> f64 {
    f64::from(player_in(&played(keyboard)).x - 208.0)
}

fn played(keyboard: Keyboard) -> Scene {
    keyboard.play_from(&drawn(&field(), "at = [208, 384]", ""))
}

fn with_hold_to_run() -> Keyboard {
    let changed = Keyboard::default().keys("p").choose("Settings").select("Running").keys("right");
    changed.keys("esc").choose("Resume")
}

fn repeating(keyboard: Keyboard, name: &str, times: usize) -> Keyboard {
    (0..times).fold(keyboard, |keyboard, _| keyboard.keys(name).wait(1))
}

#[test]
fn a_latched_run_goes_on_through_a_jump_until_down_stops_it() {
    let running = || Keyboard::default().keys("d").wait(29).keys("space").wait(59);
    assert_near(walked(running()), 90.0 * STEP, 12.0);
    assert_near(walked(running().keys("s").wait(60)), 90.0 * STEP, 12.0);
}

#[test]
fn a_jump_without_releases_is_full_height() {
    let scene = played(Keyboard::default().keys("space").wait(22));
    assert_near(f64::from(384.0 - player_in(&scene).y) / 32.0, 3.3, 0.05);
}

#[test]
fn the_opposite_direction_reverses_a_latched_run() {
    let turned = Keyboard::default().keys("d").wait(59).keys("a").wait(36);
    assert_near(walked(turned), 30.0 * STEP, 12.0);
}

#[test]
fn a_held_key_with_a_jump_among_its_repeats_is_one_unbroken_run() {
    for keyboard in [Keyboard::default(), with_hold_to_run()] {
        let held = repeating(keyboard.keys("d").wait(29), "d", 15);
        assert_near(walked(held.keys("space").wait(39)), 100.0 * STEP, 12.0);
    }
}

#[test]
fn hold_to_run_stops_when_the_repeats_do() {
    let held = repeating(with_hold_to_run().keys("d").wait(29), "d", 15);
    assert_near(walked(held.wait(120)), 67.0 * STEP, 12.0);
}

#[test]
fn a_key_turns_on_the_spot_and_then_takes_a_small_step() {
    assert_eq!(walked(Keyboard::default().keys(",").wait(30)), 0.0);
    assert_near(walked(Keyboard::default().keys(".").wait(30)), 20.0, 6.0);
}

#[test]
fn with_releases_a_run_lasts_from_the_press_to_the_release() {
    let held = Keyboard::default().send(Input::ReportsReleases).keys("d").wait(59);
    assert_near(walked(held.send(Input::Release(key("d"))).wait(60)), 60.0 * STEP, 8.0);
}

#[test]
fn losing_focus_lets_go_and_pauses() {
    let away = || Keyboard::default().keys("d").wait(29).send(Input::Interrupted).wait(60);
    assert_eq!(played(away()).menu.unwrap().title, "Paused");
    assert_near(walked(away().choose("Resume").wait(60)), 30.0 * STEP, 8.0);
}

#[test]
fn a_latched_key_ends_its_lesson_and_a_key_in_the_radial_ends_none() {
    let prompt = |keyboard: Keyboard| keyboard.play_from(&town("", "")).hud.unwrap().prompt;
    let asked = prompt(Keyboard::default().wait(2)).unwrap().verb;
    let after = |keys| prompt(Keyboard::default().keys(keys).wait(2)).map(|it| it.verb);
    assert_eq!(after("q d esc"), Some(asked.clone()));
    assert_ne!(after("d s a s"), Some(asked));
}
