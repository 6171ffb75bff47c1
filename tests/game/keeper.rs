//! The Keeper: its mirrors, its lamp, and what is seen of them.

use serde_json::Value;
use wornlight::Scenario;
use wornlight::frontend::{Layer, Scene};

use crate::support::{Playable, run, snapshot};

const TO_THE_MIRROR: &str = "scout, left 66, wait 30";

/// Lying in the western reeds, with the Keeper awake.
fn on_the_ness(steps: &str) -> Scenario {
    let keys = "room = 'ness'\nat = [464, 448]\ntime = 0.3\nabilities = ['scout', 'prone']\n\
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
    let used = on_the_ness(&format!("{TO_THE_MIRROR}, scout"));
    let long_after = used.then("wait 2000, @goto 400 448");
    assert_eq!(mirrors(&long_after.scene()), ["beam-mirror-sooted"]);
    let at_the_other = "@goto 1300 448, scout, right 40, wait 100";
    assert!(!is_flashing(&run(&used.then(&format!("wait 360, {at_the_other}")))));
    let both = long_after.then(&format!("{at_the_other}, scout, @goto 400 448, wait 60"));
    assert_eq!(mirrors(&both.scene()), ["beam-mirror"]);
}

#[test]
fn what_stands_in_its_beam_is_drawn_in_front_of_it() {
    snapshot("a_mirror_in_the_beam", &on_the_ness("scout, left 40, wait 40"));
}
