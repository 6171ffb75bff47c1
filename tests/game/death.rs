//! The corpse, the void, jars, and what a lantern brings back.

use serde_json::{Value, json};
use wornlight::Scenario;
use wornlight::frontend::Layer;

use crate::support::keyboard::Keyboard;
use crate::support::town::in_room;
use crate::support::{Playable, drawn, enemy_hp, number, run, spawns};

const YARD: &str = "\
............................................
.P...L....J..J..J..J.....................^^.
##################################..########";
/// Between the town's yard and its vault, either way.
const THROUGH_THE_DOOR: &str = "@goto 512 128, up, wait 60";
const DIE: &str = "@hurt 99, wait 180";

fn after(steps: &str) -> Value {
    run(&drawn(YARD, "coins = 100", steps))
}

fn corpse(x: f64, coins: u32) -> Value {
    json!({ "room": "map", "x": x, "y": 64.0, "coins": coins })
}

#[test]
fn a_second_death_keeps_half_of_the_first_corpse() {
    let first = format!("@goto 800 64, {DIE}");
    assert_eq!(after(&first)["corpse"], corpse(800.0, 100));
    for reload in ["", "@reload"] {
        let report = after(&format!("{first}, {reload}, @coins 40, @goto 900 64, {DIE}, {reload}"));
        assert_eq!(
            (&report["corpse"], &report["player"]["coins"]),
            (&corpse(900.0, 90), &json!(0))
        );
    }
    let odd = after(&format!("@coins 1, {first}, @goto 900 64, {DIE}"));
    assert_eq!(odd["corpse"]["coins"], 50, "rounded down");
}

#[test]
fn touching_the_corpse_takes_the_coins_back_once() {
    let report = after(&format!("@goto 800 64, {DIE}, @reload, @coins 5, right 240, left 100"));
    assert_eq!((&report["corpse"], &report["player"]["coins"]), (&Value::Null, &json!(105)));
}

#[test]
fn the_void_leaves_no_corpse_and_spares_an_older_one() {
    let fall = "@goto 1120 64, wait 240, @reload";
    let report = after(fall);
    assert_eq!((&report["corpse"], &report["player"]["coins"]), (&Value::Null, &json!(0)));
    let report = after(&format!("@goto 800 64, {DIE}, @coins 40, {fall}"));
    assert_eq!((&report["corpse"], &report["player"]["coins"]), (&corpse(800.0, 100), &json!(0)));
}

#[test]
fn a_corpse_settles_where_it_can_be_reached() {
    assert_eq!(after(&format!("@goto 800 64, jump 20, {DIE}"))["corpse"], corpse(800.0, 100));
    for (from, steps) in [(1040.0, "right+jump 22"), (1250.0, "right+jump 22")] {
        let report = after(&format!("@goto {from} 64, {steps}, {DIE}"));
        assert_eq!(report["corpse"], corpse(from, 100), "over the void, and over spikes");
    }
}

#[test]
fn quitting_while_dead_neither_saves_the_coins_nor_loses_the_corpse() {
    let report = after("@goto 800 64, @hurt 99, wait 5, @reload");
    assert_eq!((&report["corpse"], &report["player"]["coins"]), (&corpse(800.0, 100), &json!(0)));
}

#[test]
fn the_fairy_waits_over_a_corpse_and_points_to_a_far_one() {
    let fairy = |steps: &str| {
        let scenario = drawn(YARD, "coins = 1", &format!("@goto 800 64, {DIE}, {steps}, wait 90"));
        let scene = Keyboard::watch(&Scenario::parse(&scenario).unwrap());
        scene.view.sprites.iter().find(|sprite| sprite.layer == Layer::Fairy).unwrap().at.x
    };
    assert!(fairy("wait") < 48.0 && fairy("guide") > 180.0);
    assert!((fairy("@goto 600 64") - 800.0).abs() < 4.0);
}

#[test]
fn three_jars_are_carried_and_each_fills_flow() {
    assert_eq!(after("right 200, @reload")["player"]["jars"], 3);
    let player = &after("right 90, @flow 5, jar")["player"];
    assert_eq!((number(player, "jars"), number(player, "flow")), (0.0, 100.0));
    assert_eq!(after("right 90, jar")["player"]["jars"], 1, "it is not wasted on full Flow");
}

#[test]
fn jars_are_lost_on_death_and_restock_on_loading_but_not_at_this_rooms_lantern() {
    let jars = |between: &str| {
        after(&format!("@goto 336 64, wait, @goto 176 64, {between}, @goto 336 64, wait"))["player"]
            ["jars"]
            .clone()
    };
    assert_eq!([jars("wait"), jars("lantern"), jars("@reload")], [1, 1, 2]);
    assert_eq!([jars(DIE), jars(&format!("{DIE}, @reload"))], [0, 1]);
}

#[test]
fn the_slain_stay_dead_through_a_reload_and_come_back_at_a_lantern_or_a_death() {
    let keys = spawns(&[("patroller", [800, 64], "hp = 1")]);
    let alive = |then: &str| {
        let report = run(&drawn(
            YARD,
            &keys,
            &format!("@goto 760 64, strike, wait 30, @goto 176 64, {then}"),
        ));
        (enemy_hp(&report).len(), number(&report, "player.coins"))
    };
    assert_eq!([alive("wait"), alive("@reload"), alive("lantern")], [(0, 4.0), (0, 4.0), (1, 4.0)]);
    assert_eq!(alive(DIE).0, 1);
}

#[test]
fn a_lantern_in_another_room_restocks_a_jar() {
    let jars = |rest: &str| {
        let (jar, door) = ("@goto 272 128, wait", THROUGH_THE_DOOR);
        let steps = format!("{jar}, {door}, @goto 112 128, {rest}, {door}, {jar}");
        run(&in_room("yard", &steps))["player"]["jars"].clone()
    };
    assert_eq!([jars("wait"), jars("lantern")], [1, 2]);
}

#[test]
fn rune_stones_carry_the_player_between_those_found() {
    let stone = "@goto 400 128, wait";
    let at_the_second = |first: &str| {
        in_room("yard", &format!("{first}, {THROUGH_THE_DOOR}, @reload, {stone}, lantern"))
    };
    assert_eq!(run(&at_the_second("wait").then("confirm"))["room"], "test-vault");
    assert_eq!(run(&at_the_second(stone).then("choose Sample Yard"))["room"], "test-yard");
}
