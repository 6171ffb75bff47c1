//! Scout and Bond: what she sees and fits, her leash, and each way of steering her.

use proptest::prelude::*;
use serde_json::{Value, json};
use wornlight::frontend::{FogState, Input, Layer, Scene, Tile};
use wornlight::{ColourMode, FrameOptions, Scenario};

use crate::support::keyboard::{Keyboard, key, player_in};
use crate::support::town::marsh;
use crate::support::{
    Folder, Playable, assert_near, drawn, field, in_field, number, run, seeded, snapshot,
    snapshot_with, tile_of,
};

const BOTH: &str = "abilities = ['scout', 'bond']";
/// From under the burrow to its top.
const UP_THE_HOLE: &str = "scout, up 80";
/// From beside the last wall, through its hole, to the ring behind it.
const TO_THE_RING: &str = "scout, up 18, right 52, down 18";

fn under_the_hole(steps: &str) -> Scenario {
    marsh("holes", [10.5, 10.0], BOTH, steps)
}

fn by_the_wall(keys: &str, steps: &str) -> Scenario {
    marsh("holes", [33.5, 10.0], keys, steps)
}

fn in_the_open(abilities: &[&str], steps: &str) -> Value {
    run(&in_field(abilities, &[], steps))
}

fn fairy_in(scene: &Scene) -> [f32; 2] {
    let fairy = scene.view.sprites.iter().find(|sprite| sprite.layer == Layer::Fairy);
    (fairy.unwrap().at / 32.0).into()
}

fn length_of_leash(report: &Value) -> f64 {
    let ([x, y], [body_x, body_y]) = (tile_of(report, "scout"), tile_of(report, "player"));
    (x - body_x).hypot(y - body_y + 0.4)
}

#[test]
fn the_key_does_nothing_until_scout_is_found_and_then_the_body_stays() {
    assert!(in_the_open(&[], "scout, right 30")["scout"].is_null());
    let out = in_the_open(&["scout"], "scout, right+jump 60");
    assert_eq!(tile_of(&out, "player"), [1.5, 12.0]);
    assert_near(tile_of(&out, "scout")[0], 8.5, 0.1);
    assert_near(number(&out, "player.flow"), 98.0, 0.1);
    let back = in_the_open(&["scout"], "scout, right 60, scout, right 30");
    assert!(back["scout"].is_null() && tile_of(&back, "player")[0] > 4.0);
}

#[test]
fn she_goes_through_a_hole_that_stops_the_body_and_takes_no_aiming() {
    let tripped = run(&under_the_hole(&format!("{UP_THE_HOLE}, right 30, down 12")));
    assert_eq!(tripped["signals"], json!(["marsh-latch"]));
    assert_eq!(
        run(&under_the_hole(&format!("{UP_THE_HOLE}, left 50, down 20")))["player"]["coins"],
        9
    );
    let jumped = marsh("holes", [11.5, 10.0], BOTH, "jump 20");
    assert!(tile_of(&run(&jumped), "player")[1] > 7.0);
    snapshot("in_a_fairy_hole", &under_the_hole(UP_THE_HOLE));
    let mono = FrameOptions::default().colour(ColourMode::Mono);
    snapshot_with("in_a_fairy_hole_in_mono", &under_the_hole(UP_THE_HOLE), mono);
}

#[test]
fn what_she_sees_is_explored_for_good_and_can_be_observed() {
    let is_known = |steps: &str| {
        let fog = under_the_hole(steps).scene().view.fog.unwrap();
        fog.state_at([6.5 * 32.0, 3.5 * 32.0].into()) != FogState::Unknown
    };
    let there = format!("{UP_THE_HOLE}, left 50");
    assert!(!is_known("wait 60") && is_known(&format!("{there}, scout, wait 60, @reload, wait")));
    let knows =
        |steps: &str| run(&under_the_hole(steps))["knows"].to_string().contains("marsh-thimble");
    assert!(!knows("observe, read") && knows(&format!("{there}, observe, read")));
    assert_eq!(
        run(&under_the_hole(&format!("{there}, down 20")))["insert"]["target"],
        "marsh-thimble"
    );
}

#[test]
fn her_leash_is_twelve_tiles_and_twenty_for_a_player_who_lies_still() {
    assert_near(length_of_leash(&in_the_open(&["scout"], "scout, right 300")), 12.0, 0.2);
    let lying = in_the_open(&["scout", "prone"], "down, scout, right 300");
    assert_near(length_of_leash(&lying), 20.0, 0.2);
    assert_eq!(number(&lying, "scout.leash"), 640.0);
    snapshot("a_taut_leash", &in_field(&["scout"], &[], "scout, up 20, right 200"));
}

#[test]
fn harm_or_an_empty_gauge_calls_her_back() {
    let struck = run(&in_field(&["scout"], &[("patroller", [160, 384], "")], "scout, up 200"));
    assert!(struck["scout"].is_null() && number(&struck, "player.hp") < 5.0);
    assert!(in_the_open(&["scout"], "@flow 6, scout, up 170")["scout"].is_object());
    assert!(in_the_open(&["scout"], "@flow 6, scout, up 190")["scout"].is_null());
}

#[test]
fn water_stops_her_and_shade_lets_her_through_its_doors_but_lights_no_wick() {
    let over_water =
        marsh("tide", [16.5, 5.0], "time = 0\nabilities = ['scout']", "scout, left 40, down 90");
    assert_near(tile_of(&run(&over_water), "scout")[1], 6.0, 0.2);
    let by_a_door = |steps| {
        let map = "######\n#..:.#\n#P.:.#\n######";
        tile_of(&run(&drawn(map, "abilities = ['scout', 'shade']", steps)), "scout")[0]
    };
    assert!(by_a_door("scout, right 60") < 3.0 && by_a_door("scout, form, right 60") > 4.0);
    let lit = |steps| {
        run(&marsh("holes", [19.5, 10.0], "abilities = ['scout', 'shade']", steps))["signals"]
            .clone()
    };
    assert_eq!(lit("scout, up 20, scout, wait 200"), json!(["flame"]));
    assert_eq!(lit("scout, up 20, scout, wait 260"), json!([]));
    assert_eq!(lit("scout, form, up 20"), json!([]));
}

#[test]
fn bond_takes_a_ring_the_ability_and_flow() {
    let end =
        |keys: &str, before: &str| run(&by_the_wall(keys, &format!("{before}, jump, wait 5")));
    let bonded = end(BOTH, TO_THE_RING);
    assert_eq!((tile_of(&bonded, "player"), &bonded["scout"]), ([39.5, 10.0], &Value::Null));
    assert_near(number(&bonded, "player.flow"), 100.0 - 15.0 - 2.0, 0.5);
    for refused in [
        end("abilities = ['scout']", TO_THE_RING),
        end(BOTH, &format!("@flow 15, {TO_THE_RING}")),
        end(BOTH, "scout, up 18, right 80"),
    ] {
        assert_eq!(tile_of(&refused, "player"), [33.5, 10.0]);
        assert!(refused["scout"].is_object());
    }
    snapshot("at_a_fairy_ring", &by_the_wall(BOTH, TO_THE_RING));
}

#[test]
fn touching_a_ring_is_enough_and_one_that_is_shut_says_so() {
    let (folder, map) = (Folder::new(), "#########\n#.......#\n#.......#\n#P......#\n#########");
    let at_its_rim = |ring: &str| {
        let keys = format!("signals = [{{ id = 'x' }}]\nfairy_rings = [{{ at = [6.5, 4]{ring} }}]");
        let file =
            folder.room("cell", map, &keys).write("s.toml", format!("room = 'cell'\n{BOTH}"));
        let start = Scenario::load_with_content(file.path("s.toml"), file.path("mod")).unwrap();
        start.then("scout, right 32, jump, wait 2")
    };
    assert_eq!(tile_of(&run(&at_its_rim("")), "player"), [6.5, 4.0]);
    let news = at_its_rim(", signal = 'x'").scene().hud.unwrap().news;
    assert_eq!(news, ["This ring is shut. Follow its wire."]);
}

#[test]
fn a_ring_cannot_be_put_in_a_wall_nor_used_through_bars_or_inside_them() {
    let (folder, map) = (Folder::new(), "#########\n#.......#\n#P......#\n#########");
    folder.room("cell", map, "fairy_rings = [{ at = [8.5, 3] }]");
    assert!(
        folder.fault_of_mod("", "").contains("cell.toml:8: nobody could stand up in this ring")
    );
    for bars in [4, 5] {
        let keys = format!(
            "signals = [{{ id = 'x' }}]\nshutters = [{{ at = [{bars}, 1], size = [1, 2], signal = 'x' }}]\n\
             fairy_rings = [{{ at = [5.2, 3] }}]"
        );
        let end = folder
            .room("cell", map, &keys)
            .end_of(&format!("room = 'cell'\n{BOTH}"), "scout, right 60, jump");
        assert_eq!(tile_of(&end, "player"), [1.5, 3.0]);
    }
}

#[test]
fn saving_in_mid_scout_loses_nothing_even_in_a_rehearsal() {
    let out = "down, wait 5, scout, up 80, right 30, left 70, down 20";
    let play =
        |steps: &str| run(&marsh("holes", [10.5, 10.0], "abilities = ['scout', 'prone']", steps));
    let (before, after) = (play(out), play(&format!("{out}, @reload")));
    for part in ["scout", "player", "signals", "knows"] {
        assert_eq!(before[part], after[part], "{part}");
    }
    assert_eq!(
        (&after["player"]["coins"], &after["player"]["stance"]),
        (&json!(9), &json!("prone"))
    );
    let rehearsed = |steps| {
        run(&marsh(
            "holes",
            [24.5, 10.0],
            BOTH,
            &format!("lantern, right 20, wait 9, scout, up 9, {steps}"),
        ))
    };
    let (before, after) = (rehearsed(""), rehearsed("@reload"));
    assert!(
        after["scout"].is_object()
            && after["scout"] == before["scout"]
            && after["rehearsal"] == before["rehearsal"]
    );
}

#[test]
fn by_presses_alone_she_keeps_her_heading_until_she_is_stopped() {
    let start = in_field(&["scout"], &[], "@goto 640 384");
    let end = |keyboard: Keyboard| fairy_in(&keyboard.play_from(&start));
    let out = || Keyboard::default().keys("/").wait(10);
    let [x, y] = end(out());
    assert_near((end(out().keys("d").wait(59))[0] - x).into(), 7.0, 0.2);
    for stop in ["a", "space"] {
        assert_near((end(out().keys("d").wait(29).keys(stop).wait(60))[0] - x).into(), 3.5, 0.2);
    }
    let [turned, diagonal] = [20, 0].map(|gap| end(out().keys("d").wait(gap).keys("w").wait(40)));
    assert!(turned[0] - x < 2.6 && y - turned[1] > 4.5, "{turned:?}");
    assert!(diagonal[0] - x > 3.0 && y - diagonal[1] > 3.0, "{diagonal:?}");
}

#[test]
fn by_presses_alone_a_ring_stops_her_however_late_bond_comes() {
    let flown =
        Keyboard::default().keys("/").wait(10).keys("w").wait(17).keys("d").wait(50).keys("s");
    let scene = flown
        .wait(20)
        .keys("d")
        .wait(20)
        .keys("a")
        .wait(10)
        .keys("a")
        .wait(90)
        .keys("space")
        .wait(5);
    assert_eq!(player_in(&scene.play_from(&by_the_wall(BOTH, ""))).x, 39.5 * 32.0);
}

#[test]
fn a_gamepad_scouts_with_the_button_that_asks_the_way_which_twice_over_still_asks() {
    let pad = || Keyboard::default().tapping("rs-left").wait(5);
    let held = pad().keys("pad-right").wait(59).send(Input::Release(key("pad-right"))).wait(30);
    let scene = held.play_from(&in_field(&["scout"], &[], ""));
    assert_near(fairy_in(&scene)[0].into(), 8.5, 0.2);
    assert_eq!(player_in(&scene).x, 48.0);
    let asked = pad().tapping("rs-left").wait(5).play_from("abilities = ['scout']");
    assert!(asked.hud.unwrap().voice.unwrap().contains("Follow me"));
}

#[test]
fn a_key_that_was_flying_her_does_not_walk_the_body_off_afterwards() {
    let end = run(&drawn(&field(), BOTH, "scout, @hold right, wait 20, scout, wait 30"));
    assert_eq!(tile_of(&end, "player"), [1.5, 12.0]);
}

proptest! {
    #![proptest_config(seeded(24))]

    /// The latch is out of her reach from here, so the gate on the left never opens.
    #[test]
    fn nobody_is_ever_in_a_wall_past_the_leash_or_round_a_gate(
        steps in prop::collection::vec((0..12_usize, 1..40_u32), 20..60),
    ) {
        const KEYS: [&str; 12] = [
            "scout", "scout", "left", "right", "right", "up", "down", "jump", "right+jump", "left+up",
            "right+down", "stance",
        ];
        let steps: String = steps.iter().map(|(key, ticks)| format!("{} {ticks},", KEYS[*key])).collect();
        let (folder, keys) = (Folder::marsh(), "room = 'marsh-holes'\nat = [1072, 320]");
        let view = marsh("holes", [33.5, 10.0], "", "").scene().view;
        let is_solid = |x: f64, y: f64| view.tile(x as i32, y as i32) == Tile::Solid;
        for report in folder.play_mod(&format!("{keys}\n{BOTH}"), &steps) {
            let [x, y] = tile_of(&report, "player");
            if report["room"] != "marsh-holes" {
                break;
            }
            prop_assert!(!is_solid(x - 0.3, y - 0.1) && !is_solid(x + 0.3, y - 0.8) && x > 16.0);
            if report["scout"].is_object() {
                let [x, y] = tile_of(&report, "scout");
                prop_assert!(!is_solid(x, y - 0.1) || [x as i32, (y - 0.1) as i32] == [36, 7]);
                prop_assert!(length_of_leash(&report) < 12.4 && x > 16.0);
            }
        }
    }
}
