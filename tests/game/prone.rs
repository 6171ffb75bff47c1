//! Prone, and the reeds and beams that it is for.

use serde_json::{Value, json};
use wornlight::frontend::Input;
use wornlight::{ColourMode, FrameOptions, Scenario};

use crate::support::keyboard::{Keyboard, key, player_in};
use crate::support::town::marsh;
use crate::support::{
    Playable, assert_near, drawn, in_field, number, run, snapshot, snapshot_with, spawns, tile_of,
};

const CRAWLWAY: &str = "....###.....\n....###.....\n.P..```.....\n############";
const ALL: &str = "abilities = ['prone', 'scout', 'shade']";

fn stance(abilities: &[&str], steps: &str) -> Value {
    run(&in_field(abilities, &[], steps))["player"]["stance"].clone()
}

fn in_the_reeds(keys: &str, steps: &str) -> Scenario {
    marsh("reeds", [22.5, 10.0], &format!("{ALL}\n{keys}"), steps)
}

#[test]
fn c_steps_as_it_did_until_prone_is_learnt() {
    let ladder = |abilities: &[&str]| -> Vec<Value> {
        (1..=5).map(|count| stance(abilities, &"stance,".repeat(count))).collect()
    };
    assert_eq!(ladder(&[]), ["careful", "crouch", "sprint", "walk", "careful"]);
    assert_eq!(ladder(&["prone"]), ["careful", "crouch", "prone", "sprint", "walk"]);
    assert_eq!((stance(&[], "down"), stance(&["prone"], "down")), (json!("walk"), json!("prone")));
}

#[test]
fn in_the_stance_the_player_crawls_and_neither_jumps_nor_strikes() {
    let foe = [("turnkey", [1600, 384], "")];
    let lying = |steps: &str| {
        run(&in_field(
            &["prone", "dash", "bolt"],
            &foe,
            &format!("stance, stance, stance, {steps}"),
        ))
    };
    assert_near(tile_of(&lying("right 120"), "player")[0], 4.5, 0.1);
    let tried = lying("jump 10, dash 10, bolt 10, strike 10, jump 5");
    assert_eq!((tile_of(&tried, "player"), number(&tried, "player.flow")), ([1.5, 12.0], 100.0));
}

#[test]
fn someone_who_has_only_ducked_gets_up_for_whatever_they_do_next() {
    for next in ["right 5", "jump 5", "strike", "up"] {
        assert_eq!(stance(&["prone"], &format!("down, wait 9, {next}")), "walk", "{next}");
    }
}

#[test]
fn with_down_held_a_direction_crawls_in_the_open_and_out_of_cover() {
    let open = run(&in_field(&["prone"], &[], "down, @hold down, right 120"));
    assert_eq!(open["player"]["stance"], "prone");
    assert_near(tile_of(&open, "player")[0], 4.5, 0.1);
    let out = run(&in_the_reeds("", "down, @hold down, right 120"));
    assert_near(tile_of(&out, "player")[0], 25.5, 0.1);
}

#[test]
fn someone_who_lies_down_just_short_of_cover_crawls_into_it() {
    let stance = |x: f64| marsh("reeds", [x, 10.0], ALL, "down, wait 5, right 60").scene().hud;
    assert_eq!([19.4, 14.0].map(|x| stance(x).unwrap().stance_name), ["Hidden", "Walk"]);
}

#[test]
fn cover_hides_the_player_in_a_locked_fight_too() {
    let is_hunted = |steps: &str| {
        let yard = "room = 'long-reeds'\nat = [5072, 672]\nabilities = ['prone']\n\
                    [accessibility]\nno_damage = true";
        run(&yard.then(steps))["enemies"].as_array().unwrap().last().unwrap()["alert"] == true
    };
    assert_eq!(["wait 600", "down, wait 600"].map(is_hunted), [true, false]);
}

#[test]
fn a_crawlway_takes_prone_and_nobody_stands_up_in_it() {
    let end = |keys, steps| run(&drawn(CRAWLWAY, keys, steps));
    assert!(tile_of(&end("", "right 300"), "player")[0] < 4.0);
    let through = end(ALL, "right 300");
    assert!(tile_of(&through, "player")[0] > 7.5 && through["player"]["stance"] == "walk");
    let inside = end(ALL, "right 90, jump 9, up 9, stance-up 9, strike 9, @reload, wait 9");
    assert_eq!(
        (tile_of(&inside, "player")[1], &inside["player"]["stance"]),
        (3.0, &json!("prone"))
    );
    assert_near(
        tile_of(&inside, "player")[0],
        tile_of(&end(ALL, "right 90, wait 9"), "player")[0],
        0.05,
    );
    snapshot("in_a_crawlway", &drawn(CRAWLWAY, ALL, "right 90"));
}

#[test]
fn by_presses_and_by_gamepad_down_lies_down_once_the_run_has_stopped() {
    let name = |keyboard: Keyboard| {
        keyboard.wait(9).play_from(&in_field(&["prone"], &[], "")).hud.unwrap().stance_name
    };
    let stopped = || Keyboard::default().keys("d").wait(20).keys("s").wait(12);
    assert_eq!((name(stopped()), name(stopped().keys("s"))), ("Walk".into(), "Prone".into()));
    assert_eq!(
        name(Keyboard::default().keys("pad-down").send(Input::Release(key("pad-down")))),
        "Prone"
    );
    let to_the_edge =
        Keyboard::default().keys("s").wait(9).keys("d").wait(200).play_from(&in_the_reeds("", ""));
    assert_near(f64::from(player_in(&to_the_edge).x) / 32.0, 24.0, 0.1);
    assert_eq!(to_the_edge.hud.unwrap().stance_name, "Hidden");
}

#[test]
fn reeds_hide_someone_who_lies_in_them_from_sight_but_not_from_every_sense() {
    let is_noticed = |kind: &str, steps: &str| {
        let keys = spawns(&[(kind, [928, 320], "paces = 0.1")]);
        let steps = format!("@do raise marsh-mirror, {steps}, wait 5");
        let out_of_range = marsh("reeds", [14.5, 10.0], &format!("{ALL}\n{keys}"), &steps);
        run(&out_of_range)["enemies"][0]["alert"] == true
    };
    let lying = "stance, stance, stance, wait, @goto 760 320";
    assert!(
        !is_noticed("heron", lying)
            && is_noticed("heron", "stance, stance, stance, wait, @goto 790 320")
    );
    assert!(is_noticed("heron", "form, @goto 760 320"), "it sees Shade");
    assert!(is_noticed("salt-wife", &format!("{lying}, form")), "it goes by radius");
}

#[test]
fn a_beam_burns_whoever_is_not_hidden_and_puts_them_out_of_its_way() {
    let after = |steps: &str| {
        run(&marsh(
            "reeds",
            [13.5, 10.0],
            ALL,
            &format!("wait 240, right 72, wait 9, {steps}, wait 300"),
        ))
    };
    for exposed in ["wait", "form", "stance, stance"] {
        let end = after(exposed);
        assert!(end["player"]["hp"] == 4 && tile_of(&end, "player")[0] < 16.5, "{exposed}: {end}");
    }
    let hidden = after("down");
    assert_eq!((&hidden["player"]["hp"], &hidden["player"]["hidden"]), (&json!(5), &json!(true)));
    snapshot("under_a_beam", &in_the_reeds("", "down, wait 130"));
    snapshot_with(
        "under_a_beam_in_mono",
        &in_the_reeds("", "down, wait 130"),
        FrameOptions::default().colour(ColourMode::Mono),
    );
}

#[test]
fn a_mirror_answers_only_to_a_beam_that_the_scout_has_drawn_in_light() {
    let signals = |steps: &str| run(&marsh("reeds", [32.5, 10.0], ALL, steps))["signals"].clone();
    assert_eq!(signals("wait 500"), json!([]));
    assert_eq!(signals("scout, form, right 72, wait 200"), json!([]));
    assert_eq!(signals("scout, right 72, wait 90")[0], "marsh-mirror");
}

#[test]
fn a_mirror_does_not_answer_to_a_beam_that_is_drawn_past_it() {
    let signals = |steps: &str| run(&marsh("reeds", [32.5, 10.0], ALL, steps))["signals"].clone();
    // By then the beam is beyond the mirror, and she stops short of it.
    assert_eq!(signals("wait 170, scout, right 42, wait 200"), json!([]));
}
