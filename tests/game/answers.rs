//! Each kind of enemy has an answer, in `tests/scenarios/answers`, that running and striking is not.

use std::fs;

use serde_json::Value;

use crate::support::shipped::ENEMIES;
use crate::support::town::with_hide;
use crate::support::{enemy_hp, in_repository, number, run, stepping};

/// To be past every enemy by this far is to have got by, in px.
const CLEAR: f64 = 128.0;

fn is_unhurt(end: &Value) -> bool {
    end["player"]["hp"] == end["player"]["max_hp"] && end["player"]["coins"] != 0
}

fn has_got_by(end: &Value) -> bool {
    let mut enemies = end["enemies"].as_array().unwrap().iter();
    enemies.all(|enemy| number(enemy, "x") + CLEAR < number(end, "player.x"))
}

/// It runs for `running` ticks and then stands, and strikes all the while.
fn plain(running: u64, ticks: u64) -> String {
    let swing = |start: u64| if start < running { "right+strike 10," } else { "strike 10," };
    (0..ticks).step_by(10).map(swing).collect()
}

#[test]
fn each_kinds_answer_works_and_running_and_striking_for_longer_does_not() {
    let mut as_good = Vec::new();
    for kind in ENEMIES.iter().filter(|kind| !kind.is_boss).map(|kind| &kind.id) {
        let text =
            fs::read_to_string(in_repository(&format!("tests/scenarios/answers/{kind}.toml")));
        // A death, which mends every heart, shows as the loss of this coin.
        let text =
            format!("coins = 1\n{}", text.unwrap_or_else(|_| panic!("`{kind}` has no answer")));
        // A drawn map has no reeds.
        let run = |text: &String| match text.contains("room = ") {
            true => run(&with_hide(text)),
            false => run(text),
        };
        let (answer, (keys, _)) = (run(&text), text.split_once("steps = ").unwrap());
        let is_a_kill = enemy_hp(&answer).is_empty();
        let works = |end: &Value| {
            is_unhurt(end) && (enemy_hp(end).is_empty() || (!is_a_kill && has_got_by(end)))
        };
        assert!(keys.contains(&format!("\"{kind}\"")) && works(&answer), "{kind}: {answer}");
        let ticks = answer["tick"].as_u64().unwrap() + 240;
        for running in [30, 50, 70, 90, ticks] {
            let end = run(&format!("{keys}{}", stepping(&plain(running, ticks))));
            as_good.extend(works(&end).then(|| format!("{kind}, running for {running}")));
        }
    }
    assert_eq!(as_good, [""; 0]);
}
