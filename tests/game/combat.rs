//! Flow, forms, moves, gates, and the ordinary enemies.

use serde_json::Value;
use wornlight::frontend::Input;
use wornlight::{ColourMode, FrameOptions, Scenario};

use crate::support::keyboard::Keyboard;
use crate::support::shipped::{ENEMIES, EnemyKind};
use crate::support::town::town;
use crate::support::{
    Folder, Playable, assert_near, drawn, enemy_hp, field, in_field, in_repository, number, run,
    skirmish, snapshot, snapshot_with, spawns, trace,
};

fn flow(keys: &str, steps: &str) -> f64 {
    number(&run(&drawn(&field(), keys, steps)), "player.flow")
}

fn highest(reports: &[Value]) -> f64 {
    (384.0 - reports.iter().map(|report| number(report, "player.y")).fold(384.0, f64::min)) / 32.0
}

#[test]
fn flow_returns_faster_in_light_by_the_fairy_and_on_the_path() {
    let (day, night) = ("time = 0.4\n", "time = 1\n");
    assert_near(flow(day, "@flow 50, wait 60"), 59.5, 0.1);
    assert_near(flow(night, "@flow 50, wait 60"), 52.5, 0.1);
    assert_near(
        flow(&format!("{day}ghosts = [[[0, 384], [900, 384]]]"), "@flow 50, wait 60"),
        64.25,
        0.1,
    );
    assert_near(flow(night, "@flow 0, wait 60"), 4.0, 0.1);
    let away = "@coins 1, @goto 250 384, @hurt 99, wait 240";
    assert_near(flow(night, &format!("{away}, @flow 0, wait 900")), 30.0, 0.1);
}

#[test]
fn shade_drains_flow_and_ends_with_it() {
    assert_near(flow("abilities = ['shade']", "form, wait 59"), 96.0, 0.1);
    assert_eq!(skirmish(&["shade"], &[], "@flow 8, form, wait 100")["player"]["form"], "shade");
    assert_eq!(skirmish(&["shade"], &[], "@flow 8, form, wait 130")["player"]["form"], "light");
    assert_eq!(skirmish(&["shade"], &[], "form, @reload")["player"]["form"], "shade");
}

#[test]
fn nothing_but_strike_works_until_it_is_found() {
    let report = skirmish(&[], &[], "dash, wait 20, bolt, wait 20, form, tether, wait 20");
    let player = &report["player"];
    assert_eq!(
        (number(player, "x"), number(player, "flow"), &player["form"]),
        (48.0, 100.0, &"light".into())
    );
}

#[test]
fn a_shade_door_opens_to_shade_never_shuts_on_it_and_always_lets_it_out() {
    let map = "#########\n...::....\n.P.::....\n#########";
    let after =
        |steps: &str| run(&drawn(map, "abilities = ['shade']\ntime = 1", steps))["player"].clone();
    assert_eq!(after("right 60")["x"], 86.0);
    assert!(number(&after("form, right 60"), "x") > 200.0);
    assert_eq!(after("form, right 20, form, wait 20")["form"], "shade");
    assert_eq!(after("form, right 20, @flow 0, wait 300")["form"], "shade");
    assert!(number(&after("form, right 20, wait 9, @reload"), "x") < 90.0, "a save is outside it");
    assert!(number(&after("@goto 180 96, @flow 0, form, left 60"), "x") < 60.0);
}

#[test]
fn cracked_doors_and_floors_yield_to_their_own_blows_and_stay_broken() {
    let door = "######\n...%..\n.P.%..\n######";
    let x =
        |steps: &str| number(&run(&drawn(door, "abilities = ['slam', 'bolt']", steps)), "player.x");
    assert_eq!(x("bolt, wait 30, right 40"), 86.0);
    assert_eq!(x("strike, wait 20, @reload, @hurt 99, wait 180, right 60"), 182.0);
    let floor = ".P...\n***##\n.....\n.....\n#####";
    let y = |steps: &str| number(&run(&drawn(floor, "abilities = ['slam']", steps)), "player.y");
    assert_eq!(y("jump 20, strike, wait 60"), 32.0);
    assert_eq!(y("jump 20, down, wait 10, strike, wait 60"), 128.0);
    assert_eq!(y("jump 20, slam, wait 60, @reload, @goto 80 32, wait 60"), 128.0);
}

#[test]
fn a_dash_is_four_tiles_in_nine_ticks_and_once_in_the_air() {
    assert_near(number(&skirmish(&["dash"], &[], "dash, wait 8"), "player.x"), 48.0 + 128.0, 0.01);
    let twice = skirmish(&["dash"], &[], "@goto 48 -1500, dash, wait 60, dash, wait 20");
    assert!(number(&twice, "player.x") < 220.0);
}

#[test]
fn light_step_is_one_more_jump_in_light_only() {
    let height = |abilities: &[&str], first: &str| {
        highest(&trace(&in_field(
            abilities,
            &[],
            &format!("{first}, jump 23, jump 23, jump 23, jump 23, wait 9"),
        )))
        .floor()
    };
    assert_eq!(height(&[], "wait"), 3.0);
    assert_eq!(height(&["light-step"], "wait"), 6.0);
    assert_eq!(height(&["light-step", "second-step"], "wait"), 9.0);
    assert_eq!(height(&["light-step", "shade"], "form"), 3.0);
}

#[test]
fn a_heal_is_slow_costs_flow_and_is_spoilt_by_moving() {
    let state = |steps: &str| {
        let report = run(&drawn(&field(), "time = 1", &format!("@hurt 2, wait 20, heal, {steps}")));
        (number(&report, "player.hp"), number(&report, "player.flow").round())
    };
    assert_eq!(
        [state("wait 60"), state("wait 72"), state("wait 30, right 2, wait 60")],
        [(3.0, 100.0), (4.0, 55.0), (3.0, 100.0)]
    );
}

#[test]
fn a_strike_freezes_knocks_back_and_turns_to_what_is_behind() {
    let reports =
        trace(&in_field(&[], &[("patroller", [100, 384], "hp = 9")], "wait, strike, wait 20"));
    let x = |tick: usize| number(&reports[tick], "enemies.0.x");
    assert_eq!((enemy_hp(&reports[1]), x(4)), (vec![8], x(1)));
    assert_near(x(20) - x(1), 24.0, 3.0);
    let behind = skirmish(
        &[],
        &[("patroller", [100, 384], "hp = 9")],
        "wait, @goto 150 384, wait, strike, wait 9",
    );
    assert_eq!((enemy_hp(&behind), &behind["player"]["facing"]), (vec![8], &"left".into()));
    let walled = drawn(
        "..#..\n.P#..\n#####",
        &spawns(&[("patroller", [112, 64], "hp = 3")]),
        "@goto 54 64, strike, wait 9",
    );
    assert_eq!(enemy_hp(&run(&walled)), [3]);
}

#[test]
fn a_bolt_goes_straight_to_the_cursors_target_or_the_pointer() {
    let moth = [("moth", [330, 280], "hp = 9, paces = 0.01")];
    assert_eq!(enemy_hp(&skirmish(&["bolt"], &moth, "wait, bolt, wait 40")), [7]);
    assert_eq!(enemy_hp(&skirmish(&["bolt"], &moth, "@point 330 370, wait, bolt, wait 40")), [9]);
    let two = [("watcher", [200, 384], ""), moth[0]];
    assert_eq!(enemy_hp(&skirmish(&["bolt"], &two, "wait, next-target, bolt, wait 40")), [4, 7]);
    assert_eq!(enemy_hp(&skirmish(&["bolt"], &moth, "@flow 10, bolt, wait 40")), [9]);
}

#[test]
fn a_tether_binds_in_light_frightens_in_shade_and_only_the_weak() {
    let after = |form: &str, hp: &str| {
        let report = skirmish(
            &["tether", "shade"],
            &[("patroller", [200, 384], hp)],
            &format!("{form}, tether, wait 60"),
        );
        (report["enemies"][0]["doing"].clone(), number(&report, "enemies.0.x"))
    };
    let ((bound, held_at), (frightened, fled_to)) =
        (after("wait", "hp = 3"), after("form", "hp = 3"));
    assert_eq!([bound, frightened], ["bound", "frightened"]);
    assert!(held_at > 195.0 && fled_to > 290.0);
    assert_ne!(after("wait", "hp = 4").0, "bound");
}

#[test]
fn every_enemy_hurts_a_player_who_stands_still_but_only_after_a_warning_on_screen() {
    for EnemyKind { id: kind, is_boss, .. } in ENEMIES.iter() {
        // A Fiddler keeps its post, and a Salt Wife is stone until the fairy leaves.
        let (x, steps) = match kind.as_str() {
            "fiddler" => (110, "wait 141, right 9,".repeat(6)),
            "salt-wife" => (200, "@steer fairy, up 60, wait 240,".repeat(3)),
            _ => (200, "wait 900".into()),
        };
        let reports = trace(&in_field(&[], &[(kind, [x, 384], "")], &steps));
        let doing = |report: &Value| report["enemies"][0]["doing"].clone();
        let spells: Vec<&[Value]> = reports.chunk_by(|a, b| doing(a) == doing(b)).collect();
        let least = if *is_boss { 48 } else { 36 };
        for pair in spells.windows(2).filter(|pair| doing(&pair[1][0]) == "attacking") {
            assert!(doing(&pair[0][0]) == "winding-up" && pair[0].len() >= least, "{kind}");
            assert!(
                (number(&pair[0][0], "enemies.0.x") - number(&pair[0][0], "player.x")).abs()
                    <= 9.0 * 32.0
            );
        }
        let hurt: Vec<usize> = (1..900)
            .filter(|n| number(&reports[*n], "player.hp") < number(&reports[n - 1], "player.hp"))
            .collect();
        assert!(hurt.len() >= 2 && hurt[0] > least, "{kind}: {hurt:?}");
        assert!(hurt.windows(2).all(|pair| pair[1] - pair[0] >= 60), "{kind}: a second of safety");
    }
}

#[test]
fn a_leaper_dodges_and_a_burrower_is_out_of_reach_until_it_is_slammed() {
    let leaper = skirmish(&[], &[("leaper", [110, 384], "hp = 3")], "wait 6, strike, wait 12");
    assert!(enemy_hp(&leaper) == [3] && number(&leaper, "enemies.0.x") > 180.0);
    let worm = |steps: &str| {
        enemy_hp(&skirmish(&["slam", "shade"], &[("burrower", [300, 384], "hp = 4")], steps))
    };
    assert_eq!(worm("@goto 270 384, strike, wait 12"), [4]);
    assert_eq!(worm("@goto 270 350, slam, wait 12"), [2]);
}

#[test]
fn down_and_then_strike_is_a_slam_with_no_key_releases() {
    let scenario =
        Scenario::parse(&drawn(".P...\n***##\n.....\n.....\n#####", "abilities = ['slam']", ""))
            .unwrap();
    let mut keys = Keyboard::default()
        .keys("space")
        .wait(12)
        .keys("s")
        .wait(12)
        .keys("j")
        .wait(40)
        .send(Input::Quit);
    let report = serde_json::to_value(scenario.hand_over_to(&mut keys).unwrap()).unwrap();
    assert_eq!(report["player"]["y"], 128.0);
}

#[test]
fn an_attack_too_quick_to_answer_and_an_unknown_enemy_are_refused_at_their_lines() {
    let folder = Folder::new();
    let boss =
        std::fs::read_to_string(in_repository("tests/content/town/enemies/test.toml")).unwrap();
    let lesser = boss.replace("boss = ", "# ");
    let line = lesser.lines().position(|line| line.contains("windup = 0.9")).unwrap() + 1;
    folder
        .write("mod/enemies/mine.toml", lesser.replace("windup = 0.9", "windup = 0.3"))
        .write("s.toml", "");
    assert!(
        folder
            .complaint("run s.toml --content mod")
            .contains(&format!("mine.toml:{line}: a windup must last 0.6 s"))
    );
    folder.write("s.toml", "[[spawn]]\nat = [9, 9]\nkind = 'dragon'");
    assert!(folder.complaint("run s.toml").contains("s.toml:3: unknown enemy `dragon`"));
}

#[test]
fn a_telegraph_reads_at_night_on_the_path_and_with_no_colour() {
    let enemies =
        spawns(&[("patroller", [395, 384], ""), ("gannet", [170, 260], "facing = 'right'")]);
    let keys = format!(
        "time = 1\nat = [300, 384]\nghosts = [[[0, 384], [900, 384]]]\nabilities = ['dash']\n{enemies}"
    );
    let scenario = drawn(&field(), &keys, "wait 58");
    snapshot("a_telegraph_at_night", &scenario);
    snapshot_with(
        "a_telegraph_in_mono",
        &scenario,
        FrameOptions::default().colour(ColourMode::Mono),
    );
}

#[test]
fn the_fairy_explains_a_new_enemy_once_and_names_the_way_when_asked() {
    let keys = in_field(&[], &[("patroller", [260, 384], "")], "");
    let voice = |steps: &str| town(&keys, steps).scene().hud.unwrap().voice;
    assert!(voice("wait 30").unwrap().ends_with("hit it with J."));
    assert_eq!(voice("wait 30, @reload, wait 30"), None);
    assert!(voice("wait 30, guide").unwrap().contains("Try the inn."));
}

#[test]
fn a_card_waits_for_the_one_before_it_and_for_a_fight_to_end() {
    let title = |enemies: &[_], ticks: u32| {
        let scenario =
            in_field(&[], enemies, &format!("@do gain dash, @do gain bolt, wait {ticks}"));
        Keyboard::watch(&Scenario::parse(&scenario).unwrap())
            .hud
            .unwrap()
            .card
            .map(|card| card.title)
    };
    assert_eq!([title(&[], 300), title(&[], 400)], [Some("Dash".into()), Some("Bolt".into())]);
    assert_eq!(title(&[("patroller", [200, 384], "")], 30), None);
}

#[test]
fn a_slam_hits_what_it_falls_through_and_nothing_twice() {
    let enemies = [("moth", [300, 250], "hp = 9"), ("bailiff", [300, 384], "")];
    assert_eq!(enemy_hp(&skirmish(&["slam"], &enemies, "@goto 300 200, slam, wait 40")), [7, 5]);
}
