//! The smith, the ring, and what each upgrade and gem does in a fight.

use serde_json::{Value, json};

use crate::support::{Playable, drawn, enemy_hp, field, in_field, number, run, skirmish, trace};

type Enemies<'a> = &'a [(&'a str, [u32; 2], &'a str)];

/// The same play without `extra`, and with it.
fn compare<T>(
    base: &[&str],
    extra: &str,
    enemies: Enemies,
    steps: &str,
    measure: impl Fn(&Value) -> T,
) -> [T; 2] {
    [base.to_vec(), [base, &[extra]].concat()]
        .map(|abilities| measure(&skirmish(&abilities, enemies, steps)))
}

fn at_each_level<T>(
    spell: &str,
    enemies: Enemies,
    steps: &str,
    measure: impl Fn(&[Value]) -> T,
) -> [T; 4] {
    [0, 1, 2, 3].map(|level| {
        let smith = format!("smith = {{ spell = '{spell}', level = {level} }}\n");
        measure(&trace(&(smith + &in_field(&[spell], enemies, steps))))
    })
}

fn ticks_bound(reports: &[Value]) -> usize {
    reports.iter().filter(|report| report["enemies"][0]["doing"] == "bound").count()
}

fn x(report: &Value) -> f64 {
    number(report, "player.x")
}

#[test]
fn each_of_the_smiths_levels_does_more() {
    let dashes =
        at_each_level("dash", &[], &"dash 4,".repeat(40), |all| (x(&all[159]) / 140.0).floor());
    assert!(dashes.is_sorted_by(|a, b| a < b), "{dashes:?}");
    let watcher = [("watcher", [300, 384], "hp = 7")];
    assert_eq!(
        at_each_level("bolt", &watcher, "bolt, wait 40", |all| enemy_hp(&all[40])),
        [[5], [4], [3], [2]]
    );
    let patroller = [("patroller", [200, 384], "hp = 3")];
    assert_eq!(
        at_each_level("tether", &patroller, "wait, tether, wait 500", ticks_bound),
        [179, 269, 359, 479]
    );
}

#[test]
fn changing_the_smiths_spell_costs_coins_and_keeps_the_levels() {
    let after = |coins: u32, steps: &str| {
        let keys = format!("coins = {coins}\nabilities = ['dash', 'bolt']");
        let report = run(&drawn(&field(), &keys, "@do smith").then(steps));
        json!([report["build"]["spell"], report["build"]["level"], report["player"]["coins"]])
    };
    let (dash, bolt) = ("choose Work on Dash", "choose Work on Bolt");
    let twice = &format!("{dash}, choose Raise it, choose Raise it");
    assert_eq!(after(200, dash), json!(["dash", 0, 200]), "the first choice is free");
    assert_eq!(after(280, twice), json!(["dash", 2, 80]));
    assert_eq!(after(280, &format!("{twice}, {bolt}, back, @reload")), json!(["bolt", 2, 50]));
    assert_eq!(
        after(225, &format!("{twice}, choose Raise it, {bolt}")),
        json!(["dash", 2, 25]),
        "too poor"
    );
    assert_eq!(after(999, &format!("{twice}, choose Raise it, confirm")), json!(["dash", 3, 519]));
}

#[test]
fn the_build_screen_shows_a_change_in_numbers_before_it_is_made() {
    let keys = "abilities = ['bolt', 'gem-pierce', 'gem-tally']";
    let open = drawn(&field(), keys, "")
        .then("pause, choose Build, choose Bolt socket, select Tally garnet");
    let menu = open.scene().menu.unwrap();
    assert_eq!(menu.entries[menu.selected].detail[0], "Damage 2 → 1 · Flow 25 → 20");
    let ring = |steps: &str| run(&open.then(steps).then("@reload"))["build"]["ring"].clone();
    assert_eq!(
        [ring("back"), ring("confirm"), ring("choose Empty")],
        [json!({"bolt": "gem-pierce"}), json!({"bolt": "gem-tally"}), json!({})]
    );
}

#[test]
fn the_gems_of_dash() {
    let [plain, quick] =
        compare(&["dash"], "gem-haste", &[], "dash, right 65, dash, right 65, dash, right 65", x);
    assert!(quick > plain + 150.0, "{plain} {quick}");

    let prey = [("patroller", [230, 384], "hp = 1")];
    let steps = "@flow 50, dash, wait 9, strike, wait 19, dash, wait 12";
    let [plain, refunded] =
        compare(&["dash"], "gem-refund", &prey, steps, |end| (x(end), number(end, "player.flow")));
    assert!(refunded.0 > plain.0 + 120.0 && refunded.1 > plain.1 + 14.0, "{plain:?} {refunded:?}");

    let hunter = [("leaper", [200, 384], "")];
    let hp = compare(
        &["dash"],
        "gem-decoy",
        &hunter,
        "@goto 100 384, face-left, wait, face-right, dash, right 30, wait 90",
        |end| number(end, "enemies.0.x") < 150.0,
    );
    assert_eq!(hp, [false, true], "it pounces on the afterimage");
}

#[test]
fn the_gems_of_bolt() {
    let row = [("watcher", [300, 384], ""), ("watcher", [340, 384], "")];
    let hits = |gem: &str, form: &str| {
        compare(&["bolt", "shade"], gem, &row, &format!("{form}, bolt, wait 45"), enemy_hp)
    };
    assert_eq!(hits("gem-pierce", "wait"), [[2, 4], [2, 2]]);
    assert_eq!(hits("gem-pierce", "form"), [[2, 4], [2, 4]]);
    assert_eq!(hits("gem-burst", "form"), [[2, 4], [2, 2]]);
    assert_eq!(hits("gem-burst", "wait"), [[2, 4], [2, 4]]);

    let weak = |x: u32| ("watcher", [x, 384], "hp = 1, facing = 'right'");
    let queue =
        [weak(300), weak(330), weak(360), ("watcher", [390, 384], "hp = 9, facing = 'right'")];
    let three = "bolt, wait 44,".repeat(3);
    assert_eq!(
        compare(&["bolt"], "gem-tally", &queue, &format!("{three} bolt, wait 44"), enemy_hp),
        [[7], [5]]
    );
    let hurt = format!("{three} @hurt 1, wait 20, bolt, wait 44");
    assert_eq!(compare(&["bolt"], "gem-tally", &queue, &hurt, enemy_hp), [[7], [8]]);
}

#[test]
fn the_gems_of_tether() {
    let binds = |gem: &str, kind: &str, hp: &str| {
        compare(&["tether"], gem, &[(kind, [240, 384], hp)], "wait, tether, wait 9", |end| {
            end["enemies"][0]["doing"] == "bound"
        })
    };
    assert_eq!(binds("gem-net", "bailiff", "hp = 7"), [false, true]);
    assert_eq!(binds("gem-anchor", "dredger", "hp = 48"), [false, true]);
    assert_eq!(binds("gem-anchor", "dredger", "hp = 49"), [false, false]);
    assert_eq!(binds("gem-net", "dredger", "hp = 2"), [false, false]);
}

#[test]
fn the_found_upgrades_of_slam_and_light_step() {
    let bailiff = [("bailiff", [340, 384], "")];
    let [stood, thrown] =
        compare(&["slam"], "slam-knockback", &bailiff, "@goto 300 350, slam, wait 22", |end| {
            number(end, "enemies.0.x")
        });
    assert!(thrown > stood + 100.0);
    let late = "@goto 280 384, wait 55, jump 6, slam, wait 30";
    assert_eq!(
        compare(&["slam"], "slam-guard", &bailiff, late, |end| number(end, "player.hp")),
        [4.0, 5.0]
    );
    let patroller = [("patroller", [150, 384], "")];
    let waits =
        compare(&["light-step"], "long-hold", &patroller, "jump 23, jump 23, wait 170", |end| {
            number(end, "player.y") < 300.0
        });
    assert_eq!(waits, [false, true], "out of reach on a step that lasts");
}

#[test]
fn awakened_armour_takes_one_blow_and_is_ready_again_in_time() {
    let bailiff = [("bailiff", [110, 384], "")];
    let hp = |steps: &str| compare(&[], "armour", &bailiff, steps, |end| number(end, "player.hp"));
    assert_eq!(hp("wait 100"), [4.0, 5.0]);
    assert_eq!(hp("wait 270"), [3.0, 4.0]);
    let spikes = "@goto 112 32, wait 20";
    let again = |wait: u32| {
        let steps = format!("{spikes}, @goto 48 32, wait {wait}, {spikes}");
        number(&run(&drawn(".P.^.\n#####", "abilities = ['armour']", &steps)), "player.hp")
    };
    assert_eq!([again(600), again(1200)], [4.0, 5.0]);
}
