//! Moving surfaces, zones and half tiles, for the player, enemies and missiles alike.

use serde_json::Value;
use wornlight::frontend::Layer;
use wornlight::{FrameOptions, Scenario};

use crate::support::mods::hall;
use crate::support::{Folder, Playable, assert_near, drawn, number, run};

/// Twelve tiles long, with its top at y = 192. It goes right at 1 px a tick.
const BARGE: &str =
    "movers = [{ art = 'deck', at = [2, 6], size = [12, 1], path = [[22, 6]], speed = 1.875 }]";
/// It stands, and sends a wave at 2 px a tick that lasts 100 ticks.
const DRUMMER: &str = "[enemies.drummer]\nname = 'D'\nabout = 'D'\nart = 'patroller'\nsize = [1, 1]\nhp = 3\n\
    coins = 0\ngait = 'still'\nspeeds = [1, 1]\ndetection = 'radius'\nrange = 7\nnoise = 'quiet'\npause = 60\n\
    attacks = [{ move = 'wave', art = 'spit', triggers = [[0, 7]], windup = 0.6, time = 1.6667, \
    recovery = 60, distance = 6.25, size = [0.5, 0.5] }]";

fn yard(keys: &str) -> Folder {
    let folder = Folder::new();
    folder.room("yard", &hall(40), keys).write("mod/enemies/drummer.toml", DRUMMER);
    folder
}

fn from(x: u32, y: u32) -> String {
    format!("room = 'yard'\nat = [{x}, {y}]")
}

fn place(report: &Value, whose: &str) -> [f64; 2] {
    ["x", "y"].map(|axis| number(report, &format!("{whose}.{axis}")))
}

#[test]
fn the_player_rides_a_barge_and_a_jump_keeps_its_speed() {
    let folder = yard(BARGE);
    let rode = folder.end_of(&from(200, 192), "wait 100");
    assert_near(place(&rode, "player")[0], 300.0, 0.01);
    assert!(place(&rode, "player")[1] == 192.0 && rode["player"]["grounded"] == true);
    let jumped = folder.play_mod(&from(200, 192), "wait 10, jump 30, wait 60");
    assert!(jumped.iter().any(|report| place(report, "player")[1] < 100.0));
    assert_near(place(&jumped[99], "player")[0], 300.0, 1.01);
    assert_eq!(place(&folder.end_of(&from(200, 192), "wait 5, down, wait 60"), "player")[1], 320.0);
}

#[test]
fn a_lift_bears_the_player_up_and_down_on_every_tick() {
    let lift = "movers = [{ art = 'deck', at = [2, 9], size = [3, 1], path = [[2, 2]], speed = 11, wait = 0.2 }]";
    let reports = yard(lift).play_mod(&from(112, 288), "wait 150");
    let heights = reports.iter().map(|report| place(report, "player")[1]);
    assert_eq!(
        heights.fold([f64::MAX, 0.0], |[low, high], y| [low.min(y), high.max(y)]),
        [64.0, 288.0]
    );
    assert!(reports.iter().all(|report| report["player"]["grounded"] == true));
}

#[test]
fn an_enemy_rides_a_barge_and_keeps_its_beat_on_it() {
    let spawns = "spawns = [{ kind = 'drummer', at = [4, 6] }, { kind = 'patroller', at = [9, 6], paces = 40 }]";
    let reports = yard(&format!("{BARGE}\n{spawns}")).play_mod(&from(1250, 320), "wait 600");
    assert_near(place(&reports[599], "enemies.0")[0], 128.0 + 600.0, 0.1);
    let along: Vec<f64> =
        reports.iter().map(|each| place(each, "enemies.1")[0] - number(each, "tick")).collect();
    assert!(along.iter().all(|x| (64.0..448.0).contains(x)) && along.iter().any(|x| *x < 100.0));
    assert!(reports.iter().all(|report| place(report, "enemies.1")[1] == 192.0));
}

#[test]
fn a_barge_and_its_rider_are_where_they_were_after_saving_and_loading() {
    let folder = yard(&format!("{BARGE}\nspawns = [{{ kind = 'drummer', at = [4, 6] }}]"));
    let rider = |steps| place(&folder.end_of(&from(1250, 320), steps), "enemies.0");
    let [resumed, unbroken] = ["wait 500, @reload, wait 60", "wait 560"].map(rider);
    assert_near(resumed[0], unbroken[0], 0.1);
    assert_eq!((resumed[1], unbroken[1]), (192.0, 192.0));
}

#[test]
fn a_wave_rides_the_barge_that_it_runs_along() {
    let folder = yard(&format!("{BARGE}\nspawns = [{{ kind = 'drummer', at = [3, 6] }}]"));
    folder.write("s.toml", from(96 + 190, 192));
    let scenario = Scenario::load_with_content(folder.path("s.toml"), folder.path("mod")).unwrap();
    let wave_after = |ticks: u32| {
        let sprites = scenario.then(&format!("wait {ticks}")).scene().view.sprites;
        f64::from(sprites.iter().find(|sprite| sprite.layer == Layer::Attack).unwrap().at.x)
    };
    assert_near(wave_after(90) - wave_after(70), 20.0 * (2.0 + 1.0), 0.1);
    // It goes 200 px, which reaches a player who is borne away only because it is borne too.
    assert_eq!(run(&scenario.then("wait 170"))["player"]["hp"], 4);
}

#[test]
fn a_solid_mover_stops_bodies_and_bolts_and_never_pushes_into_a_wall() {
    let ram = "movers = [{ art = 'deck', at = [6, 8], size = [2, 2], path = [[0, 8]], speed = 3, wait = 1, solid = true }]";
    let folder = yard(&format!("{ram}\nspawns = [{{ kind = 'drummer', at = [12, 10], hp = 9 }}]"));
    let armed = format!("{}\nabilities = ['bolt']", from(100, 320));
    let blocked = folder.end_of(&armed, "bolt, right 50");
    assert_eq!(
        (place(&blocked, "player"), &blocked["enemies"][0]["hp"]),
        ([182.0, 320.0], &9.into())
    );
    let pushed = folder.play_mod(&armed, "wait 400");
    assert!(
        pushed
            .iter()
            .all(|report| place(report, "player")[0] >= 10.0 && report["player"]["hp"] == 5)
    );
    assert!(pushed.iter().any(|report| place(report, "player")[0] == 10.0));
}

#[test]
fn wind_pushes_the_player_and_enemies_and_an_updraught_lifts() {
    let wind = |push: &str| {
        yard(&format!(
            "winds = [{{ art = 'spit', at = [0, 4], size = [40, 6], push = {push} }}]\n\
             spawns = [{{ kind = 'drummer', at = [30, 10] }}]"
        ))
        .end_of(&from(100, 320), "wait 60")
    };
    let blown = wind("[2, 0]");
    assert_near(place(&blown, "player")[0], 164.0, 0.01);
    assert_near(place(&blown, "enemies.0")[0], 1024.0, 0.01);
    assert!(place(&wind("[0, -4]"), "player")[1] < 220.0);
}

#[test]
fn a_half_tile_is_solid_in_its_half_only() {
    let legend = "legend = { l = { tile = 'lower-half', material = 'masonry' }, u = { tile = 'upper-half', material = 'masonry' } }";
    let folder = Folder::new();
    folder.room(
        "yard",
        &format!("{}.......uu...\n.P.lll......\n############", "............\n".repeat(5)),
        legend,
    );
    let at = |start: &str, steps| {
        place(&folder.end_of(&format!("room = 'yard'\n{start}"), steps), "player")
    };
    assert_eq!(at("", "right 40"), [86.0, 224.0]);
    assert_eq!(at("at = [140, 60]", "wait 60"), [140.0, 208.0]);
    assert_eq!(at("at = [256, 60]", "wait 60"), [256.0, 160.0]);
    let under = folder.play_mod("room = 'yard'\nat = [256, 224]", "jump 30");
    assert_eq!(under.iter().map(|each| place(each, "player")[1]).fold(224.0, f64::min), 220.0);
    let scenario = Scenario::load_with_content(folder.path("s.toml"), folder.path("mod")).unwrap();
    wornlight::assert_frame!("half_tiles", scenario.frame(FrameOptions::default()).unwrap());
}

#[test]
fn a_steered_fairy_flies_as_a_body_and_harm_calls_her_back() {
    let played = |steps| drawn("........#...\n........#...\n.P......#...\n############", "", steps);
    let fairy = |steps| {
        played(steps)
            .scene()
            .view
            .sprites
            .into_iter()
            .find(|each| each.layer == Layer::Fairy)
            .unwrap()
            .at
    };
    assert_eq!(fairy("@steer fairy, right 120").x, 252.0);
    assert_eq!(run(&played("@steer fairy, right+jump 120"))["player"]["x"], 48.0);
    assert!(number(&run(&played("@steer fairy, @hurt 1, right 60")), "player.x") > 100.0);
}

#[test]
fn a_machine_that_is_wrong_is_named_with_its_line() {
    let fault = |keys: &str| yard(keys).fault_of_mod("", "");
    assert!(
        fault(&BARGE.replace("[22, 6]", "[99, 6]"))
            .contains("yard.toml:15: this is outside the map")
    );
    assert!(
        fault(&BARGE.replace("[[22, 6]]", "[]"))
            .contains("yard.toml:15: a path has 1 to 100 stops")
    );
    assert!(
        fault("winds = [{ art = 'spit', at = [0, 0], size = [1, 1], push = [99, 0] }]")
            .contains("yard.toml:15: its speed of 99")
    );
}
