//! What keeping to the path gives and takes: company, Stride, what is overlooked, and waylayers.

use serde_json::Value;
use wornlight::Scenario;
use wornlight::frontend::{Layer, Scene};

use crate::support::town::workshop;
use crate::support::{Playable, assert_near, enemy_hp, number, run, snapshot, tile_of};

/// Along the street and out by its door, and then in again.
const A_VISIT: &str = "right 240, left 245, up 2, wait 60, up 2, wait 5,";

fn street(keys: &str, steps: &str) -> Scenario {
    workshop("street", [1.5, 13.0], keys, steps)
}

fn ghosts_near(scene: &Scene) -> Vec<String> {
    let player = scene.view.sprites.iter().find(|sprite| sprite.layer == Layer::Player).unwrap().at;
    let ghosts = scene.view.sprites.iter().filter(|sprite| sprite.layer == Layer::Ghost);
    ghosts
        .filter(|ghost| ghost.at.distance(player) < 7.0 * 32.0)
        .map(|ghost| ghost.art.to_string())
        .collect()
}

#[test]
fn a_ghost_sets_off_beside_a_player_on_a_run_and_not_one_off_it() {
    assert!(!ghosts_near(&street("", "wait 250, right 40").scene()).is_empty());
    assert!(ghosts_near(&street("", "@goto 200 160, wait 250, right 40").scene()).is_empty());
    snapshot("company", &street("", "right 70"));
}

#[test]
fn an_authored_run_is_drawn_as_whoever_it_is_by() {
    let mut ghosts = ghosts_near(&street("", "right 20").scene());
    ghosts.sort();
    assert_eq!(ghosts, ["lamplighter-run", "smuggler-run"]);
}

#[test]
fn stride_makes_a_run_on_the_path_a_quarter_faster_after_a_second() {
    let speed = |keys: &str, before: &str| {
        let [from, to] = [0, 30].map(|more| {
            tile_of(&run(&street(keys, &format!("{before}, ~right {}", 1 + more))), "player")[0]
        });
        (to - from) * 2.0
    };
    const STRIDE: &str = "abilities = ['stride']";
    assert_near(speed(STRIDE, "right 20"), 7.0, 0.01);
    assert_near(speed(STRIDE, "right 80"), 8.75, 0.01);
    assert_near(speed(STRIDE, "right 80, wait 40, right 10"), 7.0, 0.01);
    assert_near(speed("", "right 80"), 7.0, 0.01);
    assert_near(speed(&format!("{STRIDE}\nghosts = []"), "right 80"), 7.0, 0.01);
    assert_near(
        speed(&format!("{STRIDE}\nghosts = [[[0, 100], [1900, 100]]]"), "right 80"),
        7.0,
        0.01,
    );
}

#[test]
fn stride_makes_no_jump_longer_than_a_sprints() {
    let flown = |keys: &str| {
        let [from, to] = ["right+jump 12", "right+jump 42"].map(|jump| {
            tile_of(&run(&street(keys, &format!("stance-up, right 150, {jump}"))), "player")[0]
        });
        to - from
    };
    assert_near(flown("abilities = ['stride']"), flown(""), 0.01);
}

#[test]
fn the_flow_gauge_shows_the_paths_bonus() {
    let comfort = |steps: &str| street("abilities = ['bolt']", steps).scene().hud.unwrap().comfort;
    assert_eq!([comfort("wait 40"), comfort("@goto 200 160, wait 40")], [1.0, 0.0]);
}

#[test]
fn what_is_overlooked_shows_only_off_the_path_and_then_for_good() {
    let coins = |keys: &str, steps: &str| number(&run(&street(keys, steps)), "player.coins");
    assert_eq!(coins("", "right 100"), 0.0);
    assert_eq!(coins("ghosts = []", "right 100"), 7.0);
    assert_eq!(coins("", "@goto 200 160, wait 2, @goto 48 416, @reload, right 100"), 7.0);
    let (signed, text) = ("@goto 200 160, wait 2, @goto 100 416, wait 5", |steps| {
        street("", steps).frame(Default::default()).unwrap().to_text()
    });
    assert!(text(signed).contains("HERE") && !text("wait 5").contains("HERE"));
}

#[test]
fn a_false_wall_is_solid_until_it_is_noticed() {
    let reached = |keys: &str| tile_of(&run(&street(keys, "@goto 400 160, right 40")), "player")[0];
    assert!(reached("ghosts = [[[0, 160], [440, 160]]]") < 14.0 && reached("") > 16.0);
}

fn with_a_habit(steps: &str) -> Scenario {
    street("", &format!("{A_VISIT} {A_VISIT} {steps}"))
}

#[test]
fn a_waylayer_comes_with_a_habit_and_is_unseen_from_the_path_until_its_warning() {
    assert_eq!(enemy_hp(&run(&street("", A_VISIT))), [0; 0]);
    let waiting: Value = run(&with_a_habit(""));
    assert_eq!(
        (&waiting["ghost"]["habit"], &waiting["enemies"][0]["kind"]),
        (&2.into(), &"waylayer".into())
    );
    let (x, from) = (number(&waiting, "enemies.0.x"), |back: f64, x: f64| {
        format!("@goto {} 416, wait 10", x - back * 32.0)
    });
    let near = with_a_habit(&from(6.5, x)).scene().view;
    assert!(near.foes.is_empty() && near.figures.is_empty() && near.warnings.is_empty());
    let sprung = with_a_habit(&from(5.0, x)).scene().view;
    assert_eq!((sprung.foes.len(), sprung.warnings.is_empty()), (1, false));
    assert_eq!(run(&with_a_habit("right 400"))["player"]["hp"], 4);
}

#[test]
fn from_off_the_path_a_waylayer_is_plain_and_unaware() {
    let x = number(&run(&with_a_habit("")), "enemies.0.x");
    let above = with_a_habit(&format!("@goto {} 280, wait 3", x - 32.0)).scene().view;
    assert!(above.foes.len() == 1 && !above.foes[0].is_alert);
}

#[test]
fn the_epilogue_counts_only_steps_that_follow_no_run_at_all() {
    let strayed = |ghosts: &str| {
        number(&run(&street(&format!("ghosts = {ghosts}"), "right 200")), "ghost.strayed")
    };
    const ALOFT: &str = "[[0, 100], [1900, 100]]";
    assert_eq!(strayed(&format!("[[[0, 416], [1900, 416]], {ALOFT}, {ALOFT}, {ALOFT}]")), 0.0);
    assert_eq!(strayed(&format!("[{ALOFT}]")), 100.0);
}
