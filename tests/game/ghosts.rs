//! Recording, proximity, the drain and the six variations.

use serde_json::Value;
use wornlight::frontend::{Layer, Sprite, Vec2};
use wornlight::{FrameOptions, Scenario};

use crate::support::cells::{Shot, chroma};
use crate::support::keyboard::Keyboard;
use crate::support::town::{in_room, town};
use crate::support::{
    Folder, Playable, assert_near, drawn, field, number, run, stepping, trace, trace_in_town,
};

const FLOOR_RUN: &str = "[[48, 384], [1800, 384]]";
const HIGH_RUN: &str = "[[48, 100], [1800, 100]]";
/// Sixteen tiles along the field, ended as quitting ends a run, and then back to the start.
const LAP: &str = "right 140, @reload, @goto 48 384, @reload,";

fn in_field(keys: &str, steps: &str) -> Value {
    run(&drawn(&field(), keys, steps))
}

fn ghosts_of(scenario: &impl Playable) -> Vec<Sprite> {
    let mut sprites = scenario.scene().view.sprites;
    sprites.retain(|sprite| sprite.layer == Layer::Ghost);
    sprites
}

#[test]
fn the_command_reproduces_the_table_of_the_day() {
    let table =
        [(0.6, 0.3), (0.5, 0.4), (0.4, 0.5), (0.3, 0.6), (0.2, 0.7), (0.1, 0.8), (0.0, 0.9)];
    let folder = Folder::new();
    for (sixths, (saturation_off, vignette_on)) in table.into_iter().enumerate() {
        let ghost = |run: &str| {
            let keys = format!("time = {:?}\nghosts = [{run}]", sixths as f64 / 6.0);
            let printed = folder.write("s.toml", drawn(&field(), &keys, "")).printed("run s.toml");
            let report: Value = serde_json::from_str(&printed).unwrap();
            ["proximity", "saturation", "vignette"].map(|key| number(&report["ghost"], key))
        };
        assert_eq!(ghost(FLOOR_RUN), [1.0, 1.0, vignette_on]);
        assert_eq!(ghost(HIGH_RUN), [0.0, saturation_off, 0.0]);
    }
}

#[test]
fn retracing_a_recorded_flat_run_holds_proximity_at_1() {
    let reports = trace(&drawn(&field(), "", &format!("{LAP} right 139")));
    for report in &reports[140..] {
        assert_eq!([number(report, "ghost.runs"), number(report, "ghost.proximity")], [1.0, 1.0]);
    }
}

#[test]
fn climbing_the_shaft_holds_proximity_at_1_where_the_average_model_fails() {
    let lowest = |model: &str| {
        let keys = format!("room = 'test-shaft'\nat = [176, 768]\nproximity = '{model}'");
        let reports = trace_in_town(&keys, "up 240");
        assert_eq!(number(reports.last().unwrap(), "player.y"), 128.0);
        reports.iter().map(|report| number(report, "ghost.proximity")).fold(1.0, f64::min)
    };
    assert_eq!((lowest("worn"), lowest("average")), (1.0, 0.0));
}

#[test]
fn a_fork_shares_proximity_between_its_arms() {
    let fork = format!("ghosts = [{HIGH_RUN}, {HIGH_RUN}, {HIGH_RUN}, {FLOOR_RUN}, {FLOOR_RUN}]");
    let at = |y| number(&in_field(&format!("{fork}\nat = [600, {y}]"), ""), "ghost.proximity");
    assert_eq!((at(100), at(384)), (0.6, 0.4));
}

#[test]
fn each_model_and_falloff_gives_its_formula() {
    let cases = [
        ("ghosts = [[[0, 334], [900, 334]]]", 0.75),
        ("ghosts = [[[0, 334], [900, 334]]]\nfalloff = 'ease-in-out'", 0.8438),
        ("ghosts = [[[8, 384], [128, 384], [148, 0]]]\nproximity = 'average'", 0.9),
        ("ghosts = [[[148, 384], [900, 384]]]\nproximity = 'average'", 0.0),
    ];
    for (keys, expected) in cases {
        assert_eq!(number(&in_field(keys, ""), "ghost.proximity"), expected, "{keys}");
    }
}

#[test]
fn only_a_first_visit_has_both_colour_and_sight() {
    let ghost = &in_field("time = 1", "right 30")["ghost"];
    assert_eq!(["proximity", "saturation", "vignette"].map(|k| number(ghost, k)), [1.0, 1.0, 0.0]);
}

#[test]
fn a_run_is_kept_unless_it_is_short_and_ends_near_its_start() {
    let runs = |steps: &str| number(&in_field("", steps), "ghost.runs");
    assert_eq!(runs("right 40, left 40, @reload"), 0.0);
    assert_eq!(runs("right 40, @reload"), 1.0);
    assert_eq!(runs("right 70, left 70, @reload"), 1.0);
    assert_eq!(runs("right 40, @hurt 99, wait 200"), 1.0);
    assert_eq!(runs(&LAP.repeat(7)), 5.0);
}

#[test]
fn leaving_a_room_ends_its_run() {
    let there_and_back = "right 100, left 96, wait 10, up, wait 60, up, wait 5";
    let report = run(&in_room("inn", there_and_back));
    assert_eq!((&report["room"], number(&report, "ghost.runs")), (&"test-inn".into(), 3.0));
}

#[test]
fn a_room_can_switch_recording_off_and_set_its_own_reach() {
    let room = format!("name = 'X'\nrecords = false\nreach_px = 400\nmap = '''\n{}'''", field());
    let scenario = format!(
        "room = 'x'\nghosts = [[[0, 184], [900, 184]]]\n{}",
        stepping("right 140, @reload")
    );
    let folder = Folder::new();
    folder.write("mod/rooms/x.toml", room).write("s.toml", scenario);
    let report: Value = serde_json::from_str(&folder.printed("run s.toml --content mod")).unwrap();
    assert_eq!([number(&report, "ghost.runs"), number(&report, "ghost.proximity")], [1.0, 0.5]);
}

#[test]
fn ghosts_walk_at_their_own_pace_apart_from_each_other() {
    let keys = format!("at = [600, 384]\nghosts = [{FLOOR_RUN}, {FLOOR_RUN}]");
    let (before, after) =
        (ghosts_of(&drawn(&field(), &keys, "")), ghosts_of(&drawn(&field(), &keys, "wait 30")));
    assert_near((after[0].at.x - before[0].at.x).into(), 3.5 * 32.0, 1.0);
    assert!(before[0].at.distance(before[1].at) > 64.0);
    assert_eq!(before[0].opacity, 0.3);
}

#[test]
fn ghosts_that_coincide_glow_brighter() {
    let keys = format!("at = [600, 384]\nghosts = [{FLOOR_RUN}, [[1800, 384], [48, 384]]]");
    let meeting = |ticks| ghosts_of(&drawn(&field(), &keys, &format!("wait {ticks}")));
    // One ghost is ahead going right and the other starts further right, coming back.
    let scenes: Vec<_> = (0..8).map(|step| meeting(step * 4)).collect();
    let opacities = |together: bool| {
        let fits = move |g: &&Vec<Sprite>| (g[0].at.distance(g[1].at) < 20.0) == together;
        scenes.iter().filter(fits).map(|ghosts| ghosts[0].opacity).fold(0.0, f32::max)
    };
    assert_near(opacities(false).into(), 0.3, 1e-6);
    assert_near(opacities(true).into(), 0.45, 1e-6);
}

#[test]
fn habit_grows_on_the_path_to_a_limit_and_a_run_off_it_clears_it() {
    let vignette = |keys: &str, steps: &str| {
        number(&in_field(&format!("time = 0\n{keys}"), steps), "ghost.vignette")
    };
    assert_eq!(vignette("", LAP), 0.3, "a first run counts for nothing");
    assert_eq!(vignette("", &LAP.repeat(3)), 0.5);
    assert_eq!(vignette("", &LAP.repeat(8)), 0.8);
    assert_eq!(vignette("", &format!("{LAP} right 140, @hurt 99, wait 200")), 0.3);
    let strayed = in_field("", &format!("{} @goto 1000 384, right 140, @reload", LAP.repeat(3)));
    assert_eq!(number(&strayed, "ghost.habit"), 0.0);
}

#[test]
fn an_echo_zone_raises_saturation_above_1_off_the_path() {
    let saturation =
        |x| number(&run(&town("time = 1", &format!("@goto {x} 224"))), "ghost.saturation");
    assert_eq!((saturation(1152), saturation(1470)), (1.6, 0.0));
}

#[test]
fn an_inverted_room_shows_ghosts_only_on_the_path() {
    let ghosts = |at: &str| {
        ghosts_of(&town("room = 'test-shaft'\ntime = 0.5", &format!("@goto {at}"))).len()
    };
    assert_eq!((ghosts("176 448"), ghosts("420 448")), (2, 0));
}

#[test]
fn colour_lingers_on_the_ghosts_after_the_world_has_lost_it() {
    // The player steps off a ledge that the run keeps to, and lands just out of its reach.
    let map = format!("{}\n.P{}\n==={}\n{}", ".".repeat(30), ".".repeat(28), ".".repeat(27), {
        format!("{}\n", ".".repeat(30)).repeat(3) + &"#".repeat(30)
    });
    let keys = "time = 1\nghosts = [[[48, -10], [240, -10], [48, -10], [240, -10], [48, -10]]]";
    let ghost_colour = |ticks| {
        let steps = format!("right 30, wait {ticks}");
        let shot = Shot::of(&drawn(&map, keys, &steps), FrameOptions::default());
        assert_eq!(shot.scene.view.grade.saturation, 0.0);
        chroma(shot.dot(shot.positions(Layer::Ghost)[0] - Vec2::Y * 20.0).unwrap())
    };
    assert!(ghost_colour(35) > 0.02);
    assert_eq!(ghost_colour(180), 0.0);
}

#[test]
fn what_is_shown_takes_its_time_to_follow_the_formulas() {
    let keys = "time = 1\nat = [48, 100]\nghosts = [[[48, 100], [900, 100]]]";
    let shown = |ticks| {
        let scenario = Scenario::parse(&drawn(&field(), keys, &format!("wait {ticks}"))).unwrap();
        Keyboard::watch(&scenario).view.grade.saturation
    };
    assert_eq!((shown(0), shown(90)), (1.0, 0.0));
    for ticks in (0..48).step_by(6) {
        assert!(shown(ticks) - shown(ticks + 6) <= 0.25, "a full swing took under 0.4 s");
    }
}
