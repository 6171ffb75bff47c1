//! Running, jumping, climbing and the stances.

use std::time::Duration;

use wornlight::frontend::{Input, Pace, Renderer, Scene, Vec2};
use wornlight::{Error, Scenario};

use crate::support::keyboard::player_in;
use crate::support::town::town;
use crate::support::{TILE, assert_near, drawn, field, number, run, trace};

fn ends_at(map: &str, keys: &str, steps: &str) -> (f64, f64) {
    let report = run(&drawn(map, keys, steps));
    (number(&report, "player.x"), number(&report, "player.y"))
}

fn path(map: &str, keys: &str, steps: &str, axis: &str) -> Vec<f64> {
    trace(&drawn(map, keys, steps)).iter().map(|report| number(&report["player"], axis)).collect()
}

fn least(values: &[f64]) -> f64 {
    values.iter().copied().fold(f64::MAX, f64::min)
}

#[test]
fn each_stance_reaches_its_speed_in_a_tenth_of_a_second() {
    let stances = [
        ("stance-up", "sprint", 10.0),
        ("wait", "walk", 7.0),
        ("stance", "careful", 4.0),
        ("stance, stance", "crouch", 2.5),
        ("stance, stance, stance", "sprint", 10.0),
    ];
    for (keys, stance, speed) in stances {
        let reports = trace(&drawn(&field(), "", &format!("{keys}, right 6")));
        let [.., before, after] = &reports[..] else { panic!("too few ticks") };
        assert_eq!(after["player"]["stance"], stance);
        let step = number(after, "player.x") - number(before, "player.x");
        assert_near(step * 60.0 / TILE, speed, 0.01);
    }
}

#[test]
fn a_jump_rises_3_point_3_tiles_in_0_point_38_s_and_can_be_cut() {
    let full = path(&field(), "", "jump 70", "y");
    assert_near((384.0 - least(&full)) / TILE, 3.3, 0.02);
    let peak = full.iter().position(|y| *y == least(&full)).unwrap() + 1;
    assert_near(peak as f64 / 60.0, 0.38, 0.02);
    assert_eq!(full.last(), Some(&384.0));
    assert!((384.0 - least(&path(&field(), "", "jump, wait 40", "y"))) / TILE < 1.3);
}

const LEDGE: &str =
    "..........\n.P........\n###.......\n..........\n..........\n..........\n##########";

#[test]
fn a_jump_is_forgiven_for_100_ms_after_the_edge() {
    let leaves = path(LEDGE, "", "right 40", "y").iter().position(|y| *y > 64.0).unwrap();
    let jumps = |late: usize| {
        least(&path(LEDGE, "", &format!("right {}, jump 20", leaves + late), "y")) < 64.0
    };
    assert!(jumps(6) && !jumps(8));
}

#[test]
fn a_jump_is_remembered_for_130_ms_before_the_landing() {
    let keys = "at = [48, 200]";
    let lands = path(&field(), keys, "wait 60", "y").iter().position(|y| *y == 384.0).unwrap();
    let jumps = |early: usize| {
        ends_at(&field(), keys, &format!("wait {}, jump 20", lands + 1 - early)).1 < 384.0
    };
    assert!(jumps(7) && !jumps(9));
}

#[test]
fn a_ceiling_corner_nudges_a_jump_past_it() {
    let map = "....\n....\n##..\n....\n....\n####";
    let top = |x| least(&path(map, &format!("at = [{x}, 160]"), "jump 30", "y"));
    assert!(top(68) < 60.0);
    assert_eq!(top(50), 140.0);
}

#[test]
fn careful_does_not_walk_off_an_edge() {
    assert_eq!(ends_at(LEDGE, "", "stance, right 90").1, 64.0);
    assert_eq!(ends_at(LEDGE, "", "right 90").1, 192.0);
}

#[test]
fn a_low_gap_crouches_the_player_and_lets_them_stand_again() {
    let map = "...###....\n...###....\n.P........\n##########";
    assert_eq!(run(&drawn(map, "", "right 40"))["player"]["stance"], "crouch");
    let through = run(&drawn(map, "", "right 200"));
    assert_eq!(
        (&through["player"]["stance"], number(&through, "player.x")),
        (&"walk".into(), 310.0)
    );
}

#[test]
fn a_platform_bears_from_above_and_is_dropped_through() {
    let map = "...\n===\n...\n.P.\n###";
    assert_eq!(ends_at(map, "", "jump 60").1, 32.0);
    assert_eq!(ends_at(map, "", "jump 60, down, wait 40").1, 128.0);
}

#[test]
fn a_ladder_is_climbed_stood_on_and_descended() {
    let map = "...\n.H.\n.H.\n.H.\n.H.\n###";
    assert_eq!(ends_at(map, "at = [40, 160]", "up 60, wait 30"), (48.0, 32.0));
    assert_eq!(ends_at(map, "at = [40, 160]", "up 60, down 60"), (48.0, 160.0));
    let resting = ends_at(map, "at = [48, 160]", "up 20, wait 60").1;
    assert!((90.0..110.0).contains(&resting));
}

#[test]
fn a_step_can_hold_an_action_across_others() {
    let held = ends_at(&field(), "", "@hold right, wait 10, jump 10, @release right, wait");
    assert_near(held.0, ends_at(&field(), "", "right 10, right+jump 10, wait").0, 0.001);
}

#[test]
fn a_smooth_renderer_sees_the_player_between_ticks() {
    struct Watcher(Vec<f32>);

    impl Renderer for Watcher {
        fn pace(&self) -> Pace {
            Pace::Smooth
        }

        fn view_size(&self) -> Option<Vec2> {
            Some(Vec2::new(640.0, 360.0))
        }

        fn poll(&mut self, wait: Duration, _: &mut Vec<Input>) -> Result<(), Error> {
            std::thread::sleep(wait);
            Ok(())
        }

        fn draw(&mut self, scene: &Scene) -> Result<(), Error> {
            self.0.push(player_in(scene).x);
            Ok(())
        }
    }

    let (scenario, mut seen) = (drawn(&field(), "", "right 60"), Watcher(Vec::new()));
    let report = Scenario::parse(&scenario).unwrap().play_on(&mut seen).unwrap();
    assert_eq!(serde_json::to_value(report).unwrap(), run(&scenario));
    let on_ticks = path(&field(), "", "right 60", "x");
    let between =
        |x: &f32| *x > 49.0 && on_ticks.iter().all(|on| (on - f64::from(*x)).abs() > 0.01);
    assert!(seen.0.is_sorted() && seen.0.iter().any(between), "{:?}", seen.0);
}

#[test]
fn an_edge_leads_on_to_the_next_room_without_a_stop() {
    let report = run(&town("", "@goto 1964 512, right 40"));
    assert_eq!(report["room"], "test-yard");
    assert!(number(&report, "player.x") > 60.0);
}
