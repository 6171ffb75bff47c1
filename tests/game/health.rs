//! Hazards, death, lanterns, shards and the fairy.

use wornlight::Scenario;
use wornlight::frontend::Layer;

use crate::support::keyboard::{Keyboard, player_in};
use crate::support::town::town;
use crate::support::{drawn, field, number, run};

const YARD: &str = ".P...L....^^....\n##############.#";

fn state(steps: &str) -> (f64, f64) {
    let report = run(&drawn(YARD, "", steps));
    (number(&report, "player.hp"), number(&report, "player.x"))
}

#[test]
fn a_hazard_costs_a_heart_and_returns_the_player_to_safe_ground() {
    let (hp, x) = state("right 76, wait 60");
    assert_eq!(hp, 4.0);
    assert!((250.0..290.0).contains(&x), "{x}");
}

#[test]
fn death_ends_within_3_s_at_the_start_or_the_last_lantern() {
    assert_eq!(state("right 36, @hurt 99, wait 180"), (5.0, 48.0));
    assert_eq!(state("right 36, lantern, @hurt 99, wait 180"), (5.0, 176.0));
    assert_eq!(state("right 36, lantern, @goto 464 32, wait 240"), (5.0, 176.0), "the void");
}

#[test]
fn a_lantern_heals_only_from_beside_it() {
    assert_eq!(state("@hurt 3, wait 20, lantern, wait 20").0, 2.0);
    assert_eq!(state("@hurt 3, wait 20, right 36, lantern").0, 5.0);
}

#[test]
fn three_shards_make_a_heart() {
    let two = "@goto 832 192, wait, @goto 1936 192, wait,";
    let third = "@goto 384 512, up, wait, @goto 112 192, wait, @reload";
    assert_eq!(run(&town("", two))["player"]["max_hp"], 5);
    let player = &run(&town("", &format!("{two} {third}")))["player"];
    assert_eq!((number(player, "hp"), number(player, "max_hp")), (6.0, 6.0));
}

#[test]
fn the_fairy_changes_sides_as_the_player_turns() {
    let offset = |steps: &str| {
        let scene = Keyboard::watch(&Scenario::parse(&drawn(&field(), "", steps)).unwrap());
        let fairy = scene.view.sprites.iter().find(|sprite| sprite.layer == Layer::Fairy).unwrap();
        fairy.at - player_in(&scene)
    };
    let (behind, turned) = (offset("right 60, wait 60"), offset("right 60, face-left, wait 60"));
    assert!(behind.x < -20.0 && turned.x > 20.0 && behind.y < -40.0, "{behind} {turned}");
}
