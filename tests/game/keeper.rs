//! The Keeper: its mirrors, its lamp, and what is seen of them.

use serde_json::Value;
use wornlight::Scenario;
use wornlight::frontend::{Layer, Scene};

use crate::support::{Playable, run, snapshot};

const TO_THE_MIRROR: &str = "scout, left 110, wait 10";

/// Lying in the reeds, with the Keeper awake.
fn on_the_ness(steps: &str) -> Scenario {
    let keys = "room = 'ness'\nat = [640, 448]\ntime = 0.3\nabilities = ['scout', 'prone']\n\
                [accessibility]\nno_damage = true";
    keys.then(&format!("down, wait 60, {steps}"))
}

fn mirrors(scene: &Scene) -> Vec<String> {
    let arts = scene.view.sprites.iter().map(|sprite| sprite.art.to_string());
    arts.filter(|art| art.starts_with("beam-mirror")).collect()
}

fn is_flashing(report: &Value) -> bool {
    report["signals"].as_array().unwrap().contains(&"flashed".into())
}

#[test]
fn the_view_leaves_the_scout_to_see_it_dazzled() {
    let dazzled = on_the_ness(TO_THE_MIRROR);
    assert!(is_flashing(&run(&dazzled)));
    let view = dazzled.then("wait 30").scene().view;
    let keeper = view.sprites.iter().find(|sprite| sprite.layer == Layer::Enemy).unwrap();
    assert!(keeper.at.x < view.corner.x + view.size.x, "{}", keeper.at);
    snapshot("the_keeper_dazzled", &dazzled);
}

#[test]
fn a_mirror_stays_sooted_until_the_other_is_used_and_its_lamp_is_out_for_a_while() {
    let up_again = on_the_ness(&format!("{TO_THE_MIRROR}, scout, wait 400, @goto 300 448"));
    let first_mirror = |game: &Scenario| mirrors(&game.then("@goto 300 448, wait 60").scene());
    assert_eq!(first_mirror(&up_again.then("wait 2000")), ["beam-mirror-sooted"]);
    let try_the_other = |ticks: u32| {
        let steps = "@goto 1690 448, down, wait 9, scout, right 40, wait 260, @steer body";
        first_mirror(&up_again.then(&format!("wait {ticks}, {steps}")))
    };
    assert_eq!([10, 400].map(try_the_other), [["beam-mirror-sooted"], ["beam-mirror"]]);
}

#[test]
fn what_stands_in_its_beam_is_drawn_in_front_of_it() {
    snapshot("a_mirror_in_the_beam", &on_the_ness("scout, left 88"));
}
