//! Each kind of machine, signals, water, Rebound and rings. `physics` has plain movers and winds.

use serde_json::{Value, json};

use crate::support::mods::hall;
use crate::support::town::workshop;
use crate::support::{
    Folder, Playable, assert_near, enemy_hp, number, run, snapshot, spawns, tile_of,
};

/// Every report of play in a hall 40 tiles long, whose floor is row 10, from `x` on that floor.
fn in_hall(machines: &str, x: f64, keys: &str, steps: &str) -> Vec<Value> {
    Folder::new()
        .room("yard", &hall(40), machines)
        .play_mod(&format!("room = 'yard'\nat = [{}, 320]\n{keys}", x * 32.0), steps)
}

fn end_in_hall(machines: &str, x: f64, keys: &str, steps: &str) -> Value {
    in_hall(machines, x, keys, steps).pop().unwrap()
}

fn highest(reports: &[Value]) -> f64 {
    reports.iter().map(|report| tile_of(report, "player")[1]).fold(f64::MAX, f64::min)
}

#[test]
fn a_wheel_and_a_pendulum_carry_the_player_round_and_back() {
    let wheel = in_hall(
        "wheels = [{ at = [10, 6], radius = 3, width = 3, decks = 2, time = 4 }]",
        10.0,
        "",
        "@goto 320 288, wait 240",
    );
    assert_eq!(
        [60, 120, 240].map(|tick| tile_of(&wheel[tick - 1], "player").map(f64::round)),
        [[7.0, 6.0], [10.0, 3.0], [10.0, 9.0]]
    );
    let pendulum = "pendulums = [{ at = [10, 1], length = 8, degrees = 30, width = 3, time = 2 }]";
    let swung = in_hall(pendulum, 6.0, "", "@goto 192 253, wait 120");
    assert_eq!(
        [30, 60, 120].map(|tick| tile_of(&swung[tick - 1], "player").map(f64::round)),
        [[10.0, 9.0], [14.0, 8.0], [6.0, 8.0]]
    );
}

#[test]
fn a_corpse_and_a_placed_item_ride_on_a_mover() {
    const BARGE: &str =
        "movers = [{ at = [4, 7], size = [4, 1], path = [[24, 7]], time = 10, wait = 1 }]";
    let placed = end_in_hall(
        BARGE,
        2.0,
        "",
        "@goto 192 224, wait 120, place 1, wait 120, @reload, wait 60, @goto 830 224, wait 5",
    );
    assert_eq!(placed["insert"]["verbs"][0], "Take");
    let died = "@goto 192 224, wait 120, @hurt 5, wait 100";
    assert_eq!(
        end_in_hall(BARGE, 2.0, "coins = 9", &format!("{died}, wait 200, @goto 192 224, wait"))["player"]
            ["coins"],
        0
    );
    assert_eq!(
        end_in_hall(BARGE, 2.0, "coins = 9", &format!("{died}, wait 310, @goto 832 224, wait 2"))["player"]
            ["coins"],
        9
    );
}

#[test]
fn a_crumbling_ledge_gives_way_and_comes_back() {
    let height = |steps: &str| {
        tile_of(
            &end_in_hall(
                "crumbles = [{ at = [4, 7], width = 3 }]",
                5.5,
                "",
                &format!("@goto 176 224, {steps}"),
            ),
            "player",
        )[1]
    };
    assert_eq!(
        [
            height("wait 46"),
            height("wait 90"),
            height("wait 90, jump 60"),
            height("wait 200, jump 45")
        ],
        [7.0, 10.0, 10.0, 7.0]
    );
}

#[test]
fn a_spring_throws_the_player_its_height_with_no_key_held() {
    let bounced = in_hall(
        "springs = [{ at = [4, 9], width = 3, height = 6 }]",
        5.5,
        "",
        "@goto 176 250, wait 120",
    );
    assert_near(highest(&bounced), 3.0, 0.1);
}

#[test]
fn a_conveyor_slides_the_player_and_a_lever_reverses_it() {
    const BELT: &str = "conveyors = [{ at = [4, 9], width = 20, speed = 3, toward = 'right', reverses = 'back' }]\n\
                        levers = [{ at = [15, 10], signal = 'back' }]";
    let x = |steps: &str| {
        tile_of(&end_in_hall(BELT, 14.0, "", &format!("{steps}, @goto 448 288, wait 60")), "player")
            [0]
    };
    assert_near(x("wait"), 17.0, 0.1);
    assert_near(x("strike 25"), 11.0, 0.1);
    assert_near(x("strike 25, strike 25"), 17.0, 0.1);
}

#[test]
fn a_jet_warns_before_it_burns_and_sets_the_player_down_clear_of_it() {
    const JET: &str = "jets = [{ at = [10, 7], size = [2, 3], every = 3, lasts = 1 }]";
    let stood = in_hall(JET, 6.0, "", "right 44, wait 150");
    assert_eq!(stood.iter().position(|report| report["player"]["hp"] == 4), Some(119));
    assert!(tile_of(stood.last().unwrap(), "player")[0] < 9.0);
    let warned = |ticks: u32| {
        workshop("ledges", [19.0, 13.0], "", &format!("wait {ticks}")).scene().view.warnings.len()
    };
    assert_eq!([warned(70), warned(74), warned(130), warned(185)], [0, 1, 1, 0]);
    snapshot("jet-warning", &workshop("ledges", [19.0, 13.0], "", "wait 100"));
}

#[test]
fn a_timed_wind_blows_only_in_its_turn() {
    let blown = in_hall(
        "winds = [{ at = [4, 4], size = [20, 6], push = [4, 0], every = 2, lasts = 0.5 }]",
        6.0,
        "",
        "wait 200",
    );
    assert_eq!([80, 200].map(|tick| tile_of(&blown[tick - 1], "player")[0].round()), [6.0, 8.0]);
}

#[test]
fn signals_are_momentary_timed_or_latched_and_only_the_last_outlives_the_room() {
    let signals = |entry: &str, steps: &str| {
        let machines = format!(
            "treadles = [{{ at = [6, 10], signal = 's' }}]\nsignals = [{{ id = 's', {entry} }}]"
        );
        end_in_hall(&machines, 6.0, "", &format!("wait 5, @goto 600 320, {steps}"))["signals"]
            == json!(["s"])
    };
    assert!(!signals("latched = false", "wait 3"));
    assert!(
        signals("lasts = 1", "wait 55")
            && signals("lasts = 1", "wait 20, @reload, wait 35")
            && !signals("lasts = 1", "wait 65")
    );
    assert!(signals("latched = true", "@hurt 5, wait 120, @goto 600 320, @reload, wait 9"));
    assert!(!signals("latched = true", "wait 3, @do lower s, wait 3"));
}

#[test]
fn the_story_reads_and_sets_signals_and_spawns_purses_and_signs_take_conditions() {
    const ROOM: &str = "signals = [{ id = 'pump', latched = true }, { id = 'tide', if = ['during night', 'signal pump'] }]\n\
                        purses = [{ at = [6, 10], coins = 7, if = ['signal tide'] }]\n\
                        spawns = [{ kind = 'moth', at = [35, 5], if = ['signal pump'] }]";
    let after = |keys: &str, steps: &str| end_in_hall(ROOM, 6.0, keys, steps);
    assert_eq!(after("time = 0.9", "wait 5")["player"]["coins"], 0);
    assert_eq!(after("time = 0.1", "@do raise pump, wait 5")["player"]["coins"], 0);
    let night = after("time = 0.9", "@do raise pump, wait 5");
    assert_eq!((&night["player"]["coins"], enemy_hp(&night)), (&json!(7), vec![]));
    assert_eq!(enemy_hp(&after("", "@do raise pump, @reload, wait")), [2]);
}

#[test]
fn a_gate_never_closes_on_anyone_and_stops_a_bolt_that_would_ring_a_bell() {
    const GATE: &str = "treadles = [{ at = [9, 10], signal = 'g' }]\nshutters = [{ at = [11, 0], size = [1, 10], signal = 'g' }]\n\
                        bells = [{ at = [18, 6], signal = 'b' }]";
    let signals = |x: f64, steps: &str| {
        end_in_hall(GATE, x, "abilities = ['bolt']", steps)["signals"].clone()
    };
    assert_eq!(signals(6.0, "bolt 45"), json!([]));
    assert_eq!(signals(9.0, "wait 20, bolt 45"), json!(["b", "g"]));
    assert_eq!(signals(9.0, "wait 20, right 22, wait 60, bolt 45"), json!(["b"]));
}

#[test]
fn the_player_floats_dives_under_a_wall_and_leaps_out() {
    let swum = |steps: &str| run(&workshop("pool", [11.5, 13.0], "", &format!("wait 90, {steps}")));
    let afloat = swum("wait 600");
    assert!(afloat["player"]["swimming"] == true && afloat["player"]["hp"] == 5);
    assert_near(tile_of(&afloat, "player")[1], 14.0 + 26.0 / 32.0, 0.001);
    assert!(tile_of(&swum("right 120"), "player")[0] < 14.0);
    let across = swum("down, wait 12, right 125, right+jump 50");
    assert!(tile_of(&across, "player")[0] > 23.0 && across["player"]["grounded"] == true);
    snapshot("swimming", &workshop("pool", [11.5, 13.0], "", "wait 90"));
}

#[test]
fn water_that_drains_lets_a_swimmer_down_and_is_still_drained_on_the_next_visit() {
    let drained =
        run(&workshop("pool", [18.5, 13.0], "", "wait 90, @do raise shop-drain, wait 200"));
    assert_eq!(
        (tile_of(&drained, "player")[1], &drained["player"]["swimming"]),
        (21.0, &json!(false))
    );
    let again = "@do raise shop-drain, up 2, wait 60, up 2, @goto 600 416, wait 45";
    assert_eq!(tile_of(&run(&workshop("pool", [1.5, 13.0], "", again)), "player")[1], 21.0);
}

#[test]
fn a_current_carries_a_swimmer() {
    let carried = end_in_hall(
        "waters = [{ at = [0, 6], size = [40, 4], current = [3, 0] }]",
        5.0,
        "",
        "wait 120",
    );
    assert_near(tile_of(&carried, "player")[0], 11.0, 0.1);
}

#[test]
fn rebound_goes_as_high_from_an_early_press_as_from_a_late_one_and_readies_dash() {
    const LAMP: &str = "lamps = [{ at = [10, 9.25] }]";
    let rise = |keys: &str, early: u32| {
        highest(
            &in_hall(LAMP, 10.0, keys, &format!("@goto 320 160, wait {early}, strike 70"))[30..],
        )
    };
    for early in [1, 8, 16] {
        assert_near(rise("abilities = ['rebound']", early), 8.0 - 4.2, 0.1);
    }
    assert!(rise("", 8) > 8.0);
    let dashed = |strike: &str| {
        let steps = format!("@goto 192 160, dash 10, wait 8, {strike} 16, dash 12");
        tile_of(&end_in_hall(LAMP, 6.0, "abilities = ['rebound', 'dash']", &steps), "player")[0]
    };
    assert!(dashed("strike") > dashed("wait") + 3.0);
}

#[test]
fn rebound_bounces_off_an_enemy_and_hurts_it() {
    let keys = format!("abilities = ['rebound']\n{}", spawns(&[("jack", [320, 320], "hp = 5")]));
    let reports = in_hall("", 10.0, &keys, "@goto 320 160, wait 6, strike 60");
    assert!(highest(&reports[25..]) < 4.5 && enemy_hp(reports.last().unwrap()) == [4]);
}

#[test]
fn tether_swings_on_one_ring_and_is_pulled_to_another_for_no_flow() {
    let on_a_ring =
        |x: f64, steps: &str| run(&workshop("rings", [x, 13.0], "abilities = ['tether']", steps));
    for late in [8, 16, 24] {
        let swung = on_a_ring(7.5, &format!("right 6, right+jump {late}, tether 110"));
        assert!(
            tile_of(&swung, "player")[0] > 21.0 && swung["player"]["hp"] == 5,
            "{late}: {swung}"
        );
        assert_eq!(swung["player"]["flow"], 100.0);
    }
    assert_eq!(tile_of(&on_a_ring(29.0, "tether 22, right 45"), "player")[1], 6.0);
    assert_eq!(number(&on_a_ring(25.0, "face-left, tether 30"), "player.x"), 800.0);
}

#[test]
fn a_machine_with_a_fault_names_its_line() {
    for (keys, cause) in [
        (
            "shutters = [{ at = [3, 3], size = [1, 2], signal = 'gaet' }]\nlevers = [{ at = [5, 10], signal = 'gate' }]",
            "gate",
        ),
        ("levers = [{ at = [5, 4], signal = 'gate' }]", "nothing to stand on"),
        (
            "jets = [{ at = [3, 3], size = [1, 2], every = 1, lasts = 0.5 }]",
            "must be off for its warning",
        ),
        ("winds = [{ at = [3, 3], size = [1, 2], push = [1, 0], every = 1 }]", "both `every` and"),
        ("movers = [{ at = [3, 3], size = [1, 1], path = [[5, 3]] }]", "a `speed` or a `time`"),
        (
            "movers = [{ at = [3, 3], size = [1, 1], path = [[5, 3]], time = 1, wait = 1 }]",
            "leave none of its `time`",
        ),
        ("wheels = [{ at = [9, 5], radius = 4, width = 2, decks = 2, time = 0.1 }]", "too fast"),
        ("signals = [{ id = 'a' }, { id = 'A' }]", "a second signal"),
        ("solutions = [{ from = [3, 10], to = [5, 10], steps = ['soon jump'] }]", "is not a cue"),
        (
            "solutions = [{ from = [3, 10], to = [5, 10], steps = [], needs = ['dobule'] }]",
            "double",
        ),
    ] {
        let said =
            Folder::new().room("yard", &hall(40), keys).fault_of_mod("room = 'yard'", "wait");
        assert!(said.contains("yard.toml:15: ") && said.contains(cause), "{said}");
    }
}

#[test]
fn light_step_is_readied_on_a_deck_that_is_rising() {
    const LIFT: &str = "movers = [{ at = [4, 9], size = [4, 1], path = [[4, 7]], time = 30 }]";
    let rise = |second: &str| {
        let twice = "jump 12, jump 12, wait 70";
        let steps = format!("@goto 192 280, wait 60, {twice}, jump 12, {second} 12, wait 20");
        let reports = in_hall(LIFT, 2.0, "abilities = ['light-step']", &steps);
        highest(&reports[reports.len() - 40..])
    };
    assert!(rise("jump") < rise("wait") - 1.0);
}
