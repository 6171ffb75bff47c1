//! What enemies turn, how they share the player, and the Flow that comes of hitting them.

use serde_json::Value;

use crate::support::{
    Playable, assert_near, drawn, enemy_hp, field, in_field, number, run, skirmish, spawns, trace,
};

const HARDY: &str = "hp = 40";

fn hearts(report: &Value) -> f64 {
    number(report, "player.hp")
}

/// The ticks on which any enemy began to wind up.
fn windups(reports: &[Value]) -> Vec<usize> {
    let is_winding =
        |tick: usize, enemy: usize| reports[tick]["enemies"][enemy]["doing"] == "winding-up";
    let begins =
        |tick: &usize| (0..4).any(|enemy| is_winding(*tick, enemy) && !is_winding(tick - 1, enemy));
    (1..reports.len()).filter(begins).collect()
}

#[test]
fn in_a_fight_flow_comes_from_blows_that_do_harm_and_not_from_the_light() {
    let flow = |kind: &str, steps: &str| {
        let keys = format!("time = 0.4\n{}", spawns(&[(kind, [100, 384], HARDY)]));
        number(&run(&drawn(&field(), &keys, &format!("wait, @flow 50, {steps}"))), "player.flow")
    };
    assert_eq!(flow("watcher", "wait 40"), 50.0);
    assert_eq!(flow("watcher", "strike, wait 25, strike, wait 12"), 66.0);
    assert_eq!(flow("bailiff", "strike, wait 25"), 50.0, "a shield gives none");
    assert_near(flow("watcher", "@flow 0, wait 60"), 4.0, 0.1);
    assert_near(flow("dredger", "@flow 0, wait 60"), 1.0, 0.1);
}

#[test]
fn flow_creeps_back_far_enough_for_the_dearest_bolt() {
    let steps = format!("wait, @flow 0, {} bolt, wait 20", "wait 60, @do heal,".repeat(10));
    assert_eq!(
        enemy_hp(&skirmish(&["bolt", "gem-sun"], &[("gloom", [200, 384], HARDY)], &steps)),
        [36]
    );
}

#[test]
fn each_defence_turns_its_own_blows_until_its_owner_is_tethered() {
    let lost = |kind: &str, steps: &str| {
        let all = ["bolt", "slam", "tether", "gem-net"];
        7 - enemy_hp(&skirmish(
            &all,
            &[(kind, [300, 384], "hp = 7")],
            &format!("@goto 250 384, wait, {steps}"),
        ))[0]
    };
    let blows = [
        "strike, wait 12",
        "@goto 350 384, face-left, strike, wait 12",
        "bolt, wait 12",
        "@goto 300 280, slam, wait 12",
        "tether, wait 12, strike, wait 12",
    ];
    assert_eq!(blows.map(|blow| lost("bailiff", blow)), [0, 1, 0, 2, 1]);
    assert_eq!(blows.map(|blow| lost("jack", blow)), [0, 0, 0, 2, 1]);
    assert_eq!(blows.map(|blow| lost("reflector", blow)), [1, 1, 0, 2, 1]);
    assert_eq!(blows.map(|blow| lost("gloom", blow)), [0, 0, 2, 0, 1]);
}

#[test]
fn a_bolt_lights_a_gloom_for_four_seconds() {
    let hp = |wait: u32| {
        let steps =
            format!("wait, bolt, {} strike, wait 12", "wait 30, @do heal,".repeat(wait as usize));
        let cell = "#####\n#...#\n#P..#\n#####";
        enemy_hp(&run(&drawn(
            cell,
            &format!("abilities = ['bolt']\n{}", spawns(&[("gloom", [100, 96], HARDY)])),
            &steps,
        )))[0]
    };
    assert_eq!([hp(1), hp(10)], [37, 38]);
}

#[test]
fn a_bolt_that_is_sent_back_has_a_warning_as_any_attack_does() {
    // From beyond its sight, so that it makes no attack of its own in time.
    let scenario = |ticks: u32| {
        in_field(
            &["bolt"],
            &[("reflector", [400, 384], "paces = 0.01")],
            &format!("wait, bolt, wait {ticks}"),
        )
    };
    assert!(scenario(45).scene().view.warnings.len() > 5);
    assert_eq!([hearts(&run(&scenario(100))), hearts(&run(&scenario(125)))], [5.0, 4.0]);
}

#[test]
fn a_turnkey_stops_a_walk_and_a_dash_until_it_is_tethered() {
    let x = |steps: &str| {
        number(&skirmish(&["dash", "tether"], &[("turnkey", [130, 384], "")], steps), "player.x")
    };
    assert!(x("right 25") < 110.0 && x("dash, wait 12") < 110.0);
    assert!(x("wait, tether, right 45") < 400.0 && x("wait, tether, right 45") > 170.0);
}

#[test]
fn only_an_urchin_hurts_to_touch() {
    let touch = |kind: &str| hearts(&skirmish(&[], &[(kind, [48, 384], "")], "wait 5"));
    assert_eq!([touch("urchin"), touch("bailiff"), touch("dredger")], [4.0, 5.0, 5.0]);
}

#[test]
fn a_flurry_staggers_an_enemy_once_and_it_then_answers() {
    let flurry = "strike, right 3, wait 17,".repeat(6);
    assert_eq!(hearts(&skirmish(&[], &[("patroller", [100, 384], HARDY)], &flurry)), 4.0);
}

#[test]
fn an_attack_that_leads_falls_where_the_player_is_going() {
    let landing = |steps: &str| {
        let scene = in_field(&[], &[("gannet", [500, 260], "paces = 0.01")], steps).scene();
        let zone = scene.view.warnings[0].bounds;
        (zone.min.x + zone.max.x) / 2.0
    };
    assert_near(landing("@goto 400 384, wait 30").into(), 400.0, 1.0);
    assert!(landing("@goto 330 384, right 30") > 600.0);
}

#[test]
fn a_group_takes_turns_unless_it_is_commanded() {
    let gaps = |fourth: (&str, [u32; 2], &str)| {
        let worms = [
            ("burrower", [150, 384], ""),
            ("burrower", [450, 384], ""),
            ("burrower", [480, 384], ""),
            fourth,
        ];
        let steps = format!("@goto 300 384, {}", "wait 60, @do heal,".repeat(6));
        let starts = windups(&trace(&in_field(&[], &worms, &steps)));
        assert!(starts.len() > 4);
        starts.windows(2).map(|pair| pair[1] - pair[0]).min().unwrap()
    };
    assert!(gaps(("watcher", [1800, 384], "")) >= 42);
    assert!(gaps(("watcher", [540, 384], "")) < 42);
}

#[test]
fn those_who_wait_their_turn_stand_apart() {
    let queue = [500, 505, 510].map(|x| ("turnkey", [x, 384], ""));
    let steps = format!("@goto 330 384, {}", "wait 60, @do heal,".repeat(8));
    let spreads = trace(&in_field(&[], &queue, &steps)).into_iter().map(|report| {
        let places = [0, 1, 2].map(|index| number(&report, &format!("enemies.{index}.x")));
        places.iter().fold(f64::MIN, |a, b| a.max(*b))
            - places.iter().fold(f64::MAX, |a, b| a.min(*b))
    });
    let spreads: Vec<f64> = spreads.skip(120).collect();
    assert!(spreads.iter().sum::<f64>() / spreads.len() as f64 > 64.0);
}

#[test]
fn followers_falter_when_their_commander_falls() {
    let band = [("watcher", [100, 384], "hp = 1"), ("patroller", [330, 384], "")];
    assert_eq!(skirmish(&[], &band, "wait 5, strike, wait 60")["enemies"][0]["doing"], "staggered");
}

#[test]
fn a_boss_shuts_after_a_few_blows_and_is_unhurt_as_it_roars() {
    let blows =
        |count: usize| format!("@goto 680 384, face-left, {}", "strike, wait 24,".repeat(count));
    let end = |more: &str, steps: &str| {
        skirmish(&["slam"], &[("dredger", [600, 384], more)], steps)["enemies"][0].clone()
    };
    let slams = "@goto 600 280, slam, wait 14,".repeat(4);
    let shut = end("hp = 80", &format!("@goto 400 384, wait, {slams}"));
    assert_eq!((&shut["hp"], &shut["attack"]), (&74.into(), &"burst".into()));
    let roaring = end("hp = 30", &blows(2));
    assert_eq!((&roaring["hp"], &roaring["doing"]), (&30.into(), &"roaring".into()));
}

#[test]
fn a_death_is_explained_on_waking() {
    let scenario =
        in_field(&[], &[("dredger", [900, 384], "")], "@hurt 4, wait 70, @goto 780 384, wait 420");
    assert_eq!(scenario.scene().hud.unwrap().card.unwrap().title, "Felled by: The Dredger, Bucket");
}
