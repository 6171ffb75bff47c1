//! Punch clocks, the double, and warm and cold footing.

use serde_json::{Value, json};
use wornlight::frontend::{Input, Layer};
use wornlight::{ColourMode, FrameOptions, Scenario};

use crate::support::keyboard::{Keyboard, key, player_in};
use crate::support::town::workshop;
use crate::support::{
    Folder, Playable, assert_near, enemy_hp, number, run, snapshot, snapshot_with, spawns, tile_of,
};

/// From the clock to the treadle.
const TO_THE_TREADLE: &str = "lantern, left 42, wait 10";

fn at_the_gate(keys: &str, steps: &str) -> Scenario {
    workshop("gate", [11.5, 13.0], keys, steps)
}

fn at_the_pool(keys: &str, steps: &str) -> Value {
    run(&workshop("footing", [5.5, 13.0], keys, steps))
}

#[test]
fn a_gate_that_shuts_as_the_treadle_is_left_is_held_by_the_double() {
    assert!(tile_of(&run(&at_the_gate("", "left 42, wait 30, right 150")), "player")[0] < 17.0);
    let held = run(&at_the_gate("", &format!("{TO_THE_TREADLE}, lantern, wait 60, right 90")));
    assert!(tile_of(&held, "player")[0] > 18.0);
    assert_eq!((&held["double"]["finished"], &held["signals"]), (&json!(true), &json!(["gate"])));
    snapshot("rehearsing", &at_the_gate("", TO_THE_TREADLE));
    snapshot("double", &at_the_gate("", &format!("{TO_THE_TREADLE}, lantern, wait 60, right 12")));
}

#[test]
fn a_room_with_no_runs_keeps_its_colour_after_a_rehearsal() {
    let away = format!("{TO_THE_TREADLE}, lantern, wait 60, right 200, wait 40");
    let end = at_the_gate("time = 0.6\nghosts = []", &away);
    assert!(number(&run(&end), "ghost.proximity") < 0.5);
    assert_eq!(end.scene().view.grade.saturation, 1.0);
}

#[test]
fn the_double_is_where_the_player_was_on_every_tick() {
    for ticks in [1, 17, 40, 63] {
        let path = format!("right+jump {}, left {}", ticks.min(30), ticks.max(31) - 30);
        let length = ticks.min(30) + ticks.max(31) - 30;
        let rehearsed = run(&at_the_gate("", &format!("lantern, {path}")));
        let performed =
            run(&at_the_gate("", &format!("lantern, {path}, left 40, lantern, wait {length}")));
        assert_eq!(tile_of(&performed, "double"), tile_of(&rehearsed, "player"));
    }
}

#[test]
fn it_ends_by_the_key_by_harm_or_by_time_and_costs_nothing() {
    let keys = format!("abilities = ['bolt']\n{}", spawns(&[("patroller", [130, 416], "hp = 50")]));
    let before = run(&at_the_gate(&keys, "lantern"));
    for steps in ["left 20, bolt 30, lantern", "left 20, bolt 30, @hurt 5"] {
        let after = run(&at_the_gate(&keys, &format!("lantern, {steps}")));
        assert!(after["rehearsal"].is_null() && after["double"].is_object(), "{steps}");
        assert_eq!(
            (&after["player"], &after["enemies"]),
            (&before["player"], &before["enemies"]),
            "{steps}"
        );
    }
    assert_eq!(run(&at_the_gate("", "lantern, right 20, wait 1179"))["rehearsal"], 1199);
    let timed_out = run(&at_the_gate("", "lantern, right 20, wait 1180"));
    assert!(timed_out["rehearsal"].is_null() && tile_of(&timed_out, "player") == [11.5, 13.0]);
    let struck = run(&at_the_gate(&keys, "lantern, left 45, wait 330"));
    assert!(struck["double"].is_object() && struck["player"]["hp"] == 5);
}

#[test]
fn nothing_is_taken_latched_or_left_by_a_door_in_a_rehearsal() {
    let by_the_door = run(&at_the_gate("", "lantern, left 88, up 5, wait 5"));
    assert!(by_the_door["room"] == "shop-gate" && by_the_door["rehearsal"].is_number());
    let beyond = "lantern, @goto 720 416, strike 20, right 45";
    let during = run(&at_the_gate("", beyond));
    assert!(
        during["player"]["coins"] == 0
            && during["signals"].as_array().unwrap().contains(&json!("shop-gate"))
    );
    assert_eq!(
        run(&at_the_gate("", &format!("{beyond}, lantern, lantern, lantern, @reload")))["signals"],
        json!([])
    );
}

#[test]
fn the_double_repeats_strikes_and_bolts() {
    let keys = format!("abilities = ['bolt']\n{}", spawns(&[("watcher", [470, 416], "hp = 50")]));
    let (script, after) = ("lantern, bolt 20, right 14, strike 15, lantern", |steps: &str| {
        enemy_hp(&run(&at_the_gate(&keys, steps)))
    });
    assert_eq!(after(script), [50]);
    assert!(after(&format!("{script}, wait 50"))[0] <= 47);
    let rung =
        run(&workshop("bells", [16.5, 13.0], "", "lantern, left 82, strike 5, lantern, wait 90"));
    assert_eq!(rung["signals"], json!(["west"]));
}

#[test]
fn the_double_can_be_ridden_and_stays_in_the_air_where_it_ended() {
    let ridden = run(&workshop(
        "head",
        [8.5, 13.0],
        "",
        "lantern, wait 80, jump 23, lantern, jump 40, wait 200",
    ));
    let ([_, feet], [_, double]) = (tile_of(&ridden, "player"), tile_of(&ridden, "double"));
    assert_near(double, 13.0 - 3.3, 0.05);
    assert_near(feet, double - 44.0 / 32.0, 0.001);
    assert_eq!(ridden["player"]["grounded"], true);
}

#[test]
fn enemies_go_for_the_double_and_do_not_see_the_player_meanwhile() {
    let watched = |steps: &str| run(&workshop("decoy", [5.5, 13.0], "", steps));
    assert_eq!(watched("right 120")["signals"], json!(["alarm", "shut"]));
    let fooled = watched("lantern, right 92, lantern, wait 40, right 210");
    assert!(
        fooled["enemies"][0]["alert"] == true && tile_of(&fooled, "player")[0] > 28.0,
        "{fooled}"
    );
}

#[test]
fn trying_again_replaces_the_last_try_and_an_empty_one_clears_the_slate() {
    let again = format!("{TO_THE_TREADLE}, lantern, ").repeat(3);
    assert_eq!(run(&at_the_gate("", &again))["ghost"]["runs"], 1);
    let cleared = run(&at_the_gate("", &format!("{again} lantern, wait 30, lantern")));
    assert_eq!((&cleared["ghost"]["runs"], &cleared["double"]), (&json!(0), &Value::Null));
}

#[test]
fn a_ghost_fades_out_before_a_shut_gate_and_goes_through_an_open_one() {
    let is_one_beyond = |steps: &str| {
        (0..12).any(|moment| {
            let steps = format!("{steps}, wait {}", 1 + 20 * moment);
            let view = at_the_gate("ghosts = [[[300, 416], [800, 416]]]", &steps).scene().view;
            view.sprites.iter().any(|each| each.layer == Layer::Ghost && each.at.x > 17.0 * 32.0)
        })
    };
    assert!(!is_one_beyond("right 30") && is_one_beyond("@do raise shop-gate, right 30"));
}

#[test]
fn standing_still_in_a_rehearsal_shows_the_gate_that_is_being_worked() {
    let shows_gate = |steps: &str| {
        let view = at_the_gate("", steps).scene().view;
        view.corner.x + view.size.x > 20.5 * 32.0
    };
    assert!(shows_gate(&format!("{TO_THE_TREADLE}, wait 60")));
    assert!(
        !shows_gate("left 42, wait 70")
            && !shows_gate(&format!("{TO_THE_TREADLE}, wait 60, left 30"))
    );
}

/// The double has 5 s to go.
const DAWDLED: &str = "lantern, left 20, wait 280, lantern, wait 5";

#[test]
fn a_player_who_stands_still_hurries_the_double_until_they_move_or_it_is_done() {
    let says = |steps: &str, words: &str| {
        let frame = at_the_gate("", &format!("{DAWDLED}, {steps}")).frame(FrameOptions::default());
        frame.unwrap().to_text().contains(words)
    };
    assert!(says("wait", "W hurries it") && !says("right 10", "hurries"));
    assert!(says("up, wait 100", "Hurrying"));
    for steps in ["up, strike, wait 30", "up, right 3, wait 30", "jump 10, up", "up, wait 300"] {
        assert!(!says(steps, "Hurrying"), "{steps}");
    }
}

#[test]
fn a_key_that_is_held_as_a_rehearsal_ends_moves_nobody_until_it_is_pressed_again() {
    let held = || {
        let rehearsing = Keyboard::default()
            .wait(2)
            .send(Input::ReportsReleases)
            .keys("f")
            .wait(3)
            .keys("a")
            .wait(20);
        rehearsing
            .send(Input::Release(key("f")))
            .keys("f")
            .wait(5)
            .send(Input::Repeat(key("a")))
            .wait(20)
    };
    let x = |keyboard: Keyboard| player_in(&keyboard.play_from(&at_the_gate("", "wait"))).x / 32.0;
    assert_eq!(x(held()), 11.5);
    assert!(x(held().send(Input::Release(key("a"))).keys("a").wait(20)) < 10.0);
}

/// Three warm ledges over the pool, and then two cold ones above its bank.
#[test]
fn footing_goes_by_the_newest_run_and_changes_only_with_a_rehearsal() {
    const SWUM: &str = "[[176, 416], [288, 416], [320, 474], [560, 474]]";
    const ALOFT: &str = "[[340, 224], [400, 224]]";
    assert_eq!(at_the_pool("", "")["footing"], json!([false, false, false, true, true]));
    let (swum, aloft) =
        (format!("ghosts = [{ALOFT}, {SWUM}]"), format!("ghosts = [{SWUM}, {ALOFT}]"));
    assert_eq!(at_the_pool(&swum, "")["footing"], json!([true, true, false, false, true]));
    assert_eq!(at_the_pool(&aloft, "")["footing"], json!([false, false, false, true, false]));
    let unchanged = at_the_pool("", "")["footing"].clone();
    for steps in ["right 240", "right 240, @reload", "lantern, right 240"] {
        assert_eq!(at_the_pool("", steps)["footing"], unchanged, "{steps}");
    }
    assert_eq!(
        at_the_pool("", "lantern, right 240, lantern")["footing"],
        json!([true, true, true, false, true])
    );
    assert_eq!(at_the_pool(&swum, "lantern, wait 2, lantern")["footing"], unchanged);
    let next_visit = at_the_pool("", "right 240, @goto 48 416, up 2, wait 60, up 2");
    assert_eq!(next_visit["footing"].as_array().unwrap()[..3], [true; 3]);
}

#[test]
fn the_player_is_told_when_footing_will_change_and_that_a_rehearsal_starts_it_afresh() {
    let says = |steps: &str, words: &str| {
        let frame = workshop("footing", [5.5, 13.0], "", steps).frame(FrameOptions::default());
        frame.unwrap().to_text().contains(words)
    };
    assert!(says("right 60", "solid on your next visit"));
    assert!(says("lantern, right 60", "solid after this rehearsal"));
    assert!(!says("lantern, wait 5", "forget"));
    assert!(says("lantern, right 60, lantern, wait 5, lantern, wait 5", "forget"));
}

#[test]
fn footing_shows_what_it_will_become_with_colour_and_without() {
    let scenario = workshop("footing", [5.5, 13.0], "", "lantern, right 80");
    snapshot("footing", &scenario);
    snapshot_with("footing-mono", &scenario, FrameOptions::default().colour(ColourMode::Mono));
}

#[test]
fn a_rehearsal_goes_on_from_where_it_was_after_a_pause_or_a_save() {
    let end = |pause: &str| {
        let report = run(&at_the_gate(
            "",
            &format!(
                "lantern, left 42, wait 10, jump 10, {pause} ~jump 50, lantern, wait 130, right 90"
            ),
        ));
        json!([report["player"], report["double"], report["signals"]])
    };
    assert_eq!(end("pause, back,"), end(""));
    assert_eq!(end("@reload,"), end(""));
    let performing = |pause: &str| {
        run(&at_the_gate("", &format!("{TO_THE_TREADLE}, lantern, wait 20, {pause} wait 15")))["double"].clone()
    };
    assert_eq!(performing("@reload,"), performing(""));
}

#[test]
fn what_a_rehearsal_spent_is_given_back_after_a_save_too() {
    let keys = format!("abilities = ['bolt']\n{}", spawns(&[("watcher", [470, 416], "hp = 2")]));
    let during = "lantern, bolt 20, @reload";
    assert_eq!(enemy_hp(&run(&at_the_gate(&keys, during))), [0; 0]);
    let after = run(&at_the_gate(&keys, &format!("{during}, lantern")));
    assert_eq!(
        (enemy_hp(&after), number(&after, "player.flow"), number(&after, "player.coins")),
        (vec![2], 100.0, 0.0)
    );
}

#[cfg(unix)]
mod in_a_terminal {
    use super::*;
    use crate::support::pty::Pty;

    const PLAY: &str = "play --name Ada --trace trace --content shop";

    fn folder() -> Folder {
        let folder = Folder::workshop();
        let gate = folder.read("shop/rooms/shop-gate.toml").replacen(
            "\n..............................\n####",
            "\n...........P..................\n####",
            1,
        );
        folder
            .write("shop/rooms/shop-gate.toml", gate)
            .write("shop/game.toml", "start_room = 'shop-gate'");
        folder
    }

    fn last(folder: &Folder) -> Value {
        folder.reports("trace").pop().unwrap_or_default()
    }

    /// It has run into the west wall.
    fn rehearse(pty: &mut Pty, folder: &Folder) {
        pty.sees("Rehearse").send("f").sees("ends it").send("a");
        pty.until("the wall", |_| last(folder)["player"]["x"].as_f64().is_some_and(|x| x < 20.0));
    }

    #[test]
    fn a_rehearsal_outlives_quitting_and_a_terminal_that_goes_away() {
        for hangs_up in [false, true] {
            let folder = folder();
            let mut pty = Pty::start(&folder, PLAY);
            rehearse(&mut pty, &folder);
            match hangs_up {
                true => _ = pty.close().exits(),
                false => pty.send("\x03").exits_restored(),
            }
            std::fs::remove_file(folder.path("trace")).unwrap();
            let mut pty = Pty::start(&folder, PLAY);
            pty.sees("ends it")
                .send("f")
                .until("the double", |_| last(&folder)["double"]["finished"] == true);
            assert!(
                number(&last(&folder), "double.x") < 20.0 && last(&folder)["player"]["x"] == 368.0
            );
        }
    }

    #[test]
    fn a_recording_that_begins_in_a_rehearsal_replays_to_the_same_hash() {
        let folder = folder();
        for is_resumed in [false, true] {
            let mut pty = Pty::start(&folder, &format!("{PLAY} --record r.toml"));
            if is_resumed {
                pty.sees("ends it")
                    .send("f")
                    .until("the double", |_| last(&folder)["double"].is_object());
            } else {
                rehearse(&mut pty, &folder);
            }
            pty.send("\x03").exits_restored();
            let replayed: Value =
                serde_json::from_str(&folder.printed("run r.toml --content shop")).unwrap();
            assert_eq!(replayed["hash"], last(&folder)["hash"]);
        }
    }
}
