//! The clock and the beacons that follow it.

use serde_json::json;

use crate::support::town::town;
use crate::support::{alone, assert_near, drawn, field, number, run};

const MINUTE: u32 = 3600;

#[test]
fn the_first_day_takes_six_minutes_and_later_ones_twelve() {
    let dawn_ends = 7 * MINUTE + 181;
    let moments = [
        (MINUTE + 10, 1, "midmorning", 1.0 / 6.0),
        (3 * MINUTE + 10, 1, "afternoon", 0.5),
        (7 * MINUTE - 10, 1, "night", 1.0),
        (dawn_ends + 1, 2, "morning", 0.0),
        (dawn_ends + 4 * MINUTE + 10, 2, "noon", 1.0 / 3.0),
    ];
    for (ticks, day, period, time) in moments {
        let report = run(&alone(&format!("wait {ticks}")));
        assert_eq!((&report["day"], &report["period"]), (&json!(day), &json!(period)));
        assert_near(number(&report, "time"), time, 0.001);
    }
}

#[test]
fn dawn_eases_in() {
    let half_way = run(&alone(&format!("wait {}", 7 * MINUTE + 90)));
    assert_near(number(&half_way, "time"), 0.5, 0.03);
}

#[test]
fn a_scenario_can_hold_the_clock() {
    assert_eq!(run(&drawn(&field(), "time = 0.5", "wait 600, @reload, wait 600"))["time"], 0.5);
}

#[test]
fn a_beacon_is_found_only_in_its_period() {
    let beacons =
        [("test-morning", 448, 0.1), ("test-evening", 1472, 0.7), ("test-night", 1696, 0.9)];
    for (id, x, its_time) in beacons {
        let found = |time: f32| {
            run(&town(&format!("time = {time}"), &format!("@goto {x} 288, wait")))["beacons"]
                .clone()
        };
        assert_eq!((found(its_time), found(0.4)), (json!([id]), json!([])));
    }
}
