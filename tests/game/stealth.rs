//! What enemies see and hear, and what is seen of them.

use wornlight::Scenario;
use wornlight::frontend::{Layer, Relationship};

use crate::support::keyboard::Keyboard;
use crate::support::{drawn, enemy_hp, in_field, number, run, skirmish, spawns, trace};

const WALLED: &str = "....#.......\n....#.......\n.P..#.......\n############";

fn notices(map: &str, at: [u32; 2], more: &str) -> bool {
    run(&drawn(map, &spawns(&[("patroller", at, more)]), "wait 3"))["enemies"][0]["alert"] == true
}

#[test]
fn a_wall_hides_the_player_from_line_of_sight_and_not_from_a_radius() {
    assert!(!notices(WALLED, [220, 96], "detection = 'los'"));
    assert!(notices(WALLED, [220, 96], "detection = 'radius'"));
    assert!(notices(&WALLED.replace(".#.", "..."), [220, 96], "detection = 'los'"));
    assert!(!notices(WALLED, [320, 96], "detection = 'radius'"), "out of range");
}

#[test]
fn an_enemys_own_platform_does_not_blind_it_though_another_does() {
    let ledge =
        "..........\n..........\n..######..\n..........\n..........\n....P.....\n##########";
    assert!(notices(ledge, [200, 64], ""));
    let two = "..........\n..........\n..######..\n.#######..\n..........\n....P.....\n##########";
    assert!(!notices(two, [200, 64], ""));
}

#[test]
fn feet_that_show_under_a_wall_are_enough() {
    // From its step the enemy's line to the player's middle meets the wall.
    let hanging = "....#...\n....#...\n....#...\n.P....##\n########";
    assert!(notices(hanging, [208, 96], "") || notices(hanging, [240, 96], ""));
    let to_the_ground = hanging.replace(".P....", ".P..#.");
    assert!(!notices(&to_the_ground, [240, 96], ""));
}

#[test]
fn shade_hides_beyond_two_tiles() {
    let alert = |x: u32, steps: &str| {
        let steps = format!("@goto 1500 384, {steps}, @goto 48 384, wait 2");
        skirmish(&["shade"], &[("patroller", [x, 384], "")], &steps)["enemies"][0]["alert"] == true
    };
    assert_eq!([alert(200, "wait"), alert(200, "form"), alert(100, "form")], [true, false, true]);
}

#[test]
fn each_stance_is_heard_from_its_own_distance_even_in_shade() {
    let heard_from = |stance: &str| {
        let steps = format!("form, {stance}, right 500");
        let reports = trace(&in_field(
            &["shade"],
            &[("watcher", [600, 384], "facing = 'right'")],
            &steps.replace("right 500", "right 200"),
        ));
        let first = reports.iter().find(|report| report["enemies"][0]["alert"] == true);
        first.map(|report| ((600.0 - number(report, "player.x")) / 32.0).round())
    };
    assert_eq!(heard_from("stance-up"), Some(10.0));
    assert_eq!(heard_from("wait"), Some(5.0));
    assert_eq!(heard_from("@goto 300 384, stance"), Some(2.0));
    assert_eq!(
        heard_from("@goto 300 384, stance, stance"),
        None,
        "a crouch ends a tile short of it"
    );
}

#[test]
fn an_enemy_forgets_what_it_has_lost() {
    let alert = |ticks: u32| {
        let steps = format!("wait 5, @goto 1500 384, wait {ticks}");
        skirmish(&[], &[("patroller", [200, 384], "")], &steps)["enemies"][0]["alert"] == true
    };
    assert_eq!([alert(120), alert(240)], [true, false]);
}

#[test]
fn an_enemy_that_is_crept_up_on_takes_five_times_as_much() {
    let hp = |facing: &str| {
        let more = format!("facing = '{facing}'");
        enemy_hp(&skirmish(&[], &[("bailiff", [110, 384], &more)], "wait 2, strike, wait 20"))
    };
    assert_eq!([hp("right"), hp("left")], [[2], [7]]);
}

#[test]
fn a_watcher_tells_those_who_cannot_see() {
    let alerts = |facing: &str| {
        let more = format!("facing = '{facing}'");
        let report = skirmish(
            &[],
            &[("watcher", [300, 384], &more), ("bailiff", [600, 384], "facing = 'right'")],
            "wait 5",
        );
        report["enemies"][1]["alert"] == true
    };
    assert_eq!([alerts("left"), alerts("right")], [true, false]);
}

#[test]
fn an_unseen_enemy_is_only_a_figure_and_a_ping() {
    let scene = |steps: &str| {
        let scenario = drawn(WALLED, &spawns(&[("bailiff", [260, 96], "")]), steps);
        Keyboard::watch(&Scenario::parse(&scenario).unwrap()).view
    };
    let view = scene("wait 5");
    assert!(view.foes.is_empty() && view.sprites.iter().all(|sprite| sprite.layer != Layer::Enemy));
    assert_eq!(view.figures.iter().map(|figure| figure.relationship).collect::<Vec<_>>(), [None]);
    assert_eq!(
        scene("@do learn bailiff, wait").figures[0].relationship,
        Some(Relationship::Hostile)
    );
    assert!([80, 160, 240].iter().any(|ticks| !scene(&format!("wait {ticks}")).pings.is_empty()));
    assert_eq!(scene("@goto 340 96, wait").foes.len(), 1);
}

#[test]
fn a_lower_stance_is_seen_from_nearer() {
    let seen_from = |stance: &str| {
        let steps = format!("{stance}, @goto 280 384, right 200");
        let reports = trace(&in_field(&[], &[("watcher", [600, 384], "")], &steps));
        let first = reports.iter().find(|report| report["enemies"][0]["alert"] == true).unwrap();
        ((600.0 - number(first, "player.x")) / 32.0).round()
    };
    assert_eq!(["wait", "stance", "stance, stance"].map(seen_from), [9.0, 6.0, 4.0]);
}

#[test]
fn a_kill_unawares_makes_no_noise_and_a_lesser_blow_does() {
    let is_heard = |hp: &str| {
        let (first, second) = (format!("facing = 'right', {hp}"), "facing = 'right'");
        let pair = [("patroller", [160, 384], second), ("patroller", [100, 384], &first)];
        skirmish(&[], &pair, "wait, strike, wait 12")["enemies"][0]["alert"] == true
    };
    assert_eq!([is_heard("hp = 5"), is_heard("hp = 6")], [false, true]);
}

#[test]
fn a_moth_is_deaf() {
    let report = skirmish(&["shade"], &[("moth", [400, 280], "")], "form, stance-up, right 90");
    assert_eq!(report["enemies"][0]["alert"], false);
}
