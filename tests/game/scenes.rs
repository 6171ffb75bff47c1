//! Scenes that content directs.

use serde_json::{Value, json};
use wornlight::Scenario;
use wornlight::frontend::{Input, Key, Layer};

use crate::support::keyboard::Keyboard;
use crate::support::mods::hall;
use crate::support::{Folder, Playable, assert_near, enemy_hp, number, snapshot, stepping};

const SCENES: &str = "
[scenes.yard-dash]
room = 'yard'
on = 'gains dash'
beats = [
  { time = 1, title = 'Dash', text = 'Press {dash}.', look = [40, 6], actors = [{ art = 'osk-walk', at = [36, 10], to = [44, 10] }] },
  { time = 1, hour = 0.75, do = ['earn 5'] },
  { time = 1, do = ['earn 7'], show = { at = [10, 10], steps = ['wait 10', 'dash'] } },
]
[scenes.yard-boss]
room = 'yard'
on = 'wakes dredger'
relative = true
beats = [{ time = 2, title = 'The Dredger', look = [0, -3] }]";
const ROOM: &str = "finds = [{ gear = 'dash', at = [5, 10] }]
spawns = [{ kind = 'dredger', at = [70, 10] }, { kind = 'patroller', at = [25, 10] }]";
const KEYS: &str = "room = 'yard'\nat = [64, 320]\nscenes = true";
/// Which ends a tick into the scene.
const FIND: &str = "@goto 160 320, wait";

fn yard(scenes: &str) -> Folder {
    let folder = Folder::new();
    folder.room("yard", &hall(80), ROOM).write("mod/story/scenes.toml", scenes);
    folder
}

fn after(steps: &str) -> Value {
    yard(SCENES).end_of(KEYS, steps)
}

fn staged(folder: &Folder, steps: &str) -> Scenario {
    let file = folder.write("s.toml", format!("{}{KEYS}", stepping(steps))).path("s.toml");
    Scenario::load_with_content(file, folder.path("mod")).unwrap()
}

fn outcome(report: &Value) -> Value {
    json!([report["player"]["coins"], report["period"]])
}

#[test]
fn a_scene_holds_the_player_and_the_enemies_and_then_lets_go() {
    let held = |ticks: u32| after(&format!("@hold right, wait, {FIND}, wait {ticks}"));
    let (early, late) = (held(20), held(170));
    assert_eq!(
        [&early["player"]["x"], &early["enemies"]],
        [&late["player"]["x"], &late["enemies"]]
    );
    assert!(number(&held(200), "player.x") > number(&late, "player.x") + 32.0);
}

#[test]
fn it_changes_the_same_whether_it_is_watched_skipped_or_left_or_a_scenario_has_not_asked_for_it() {
    assert_eq!(outcome(&after(&format!("{FIND}, wait 30"))), json!([0, "morning"]));
    for rest in ["wait 200", "wait 30, jump", "wait 90, jump", "wait 90, @reload, wait"] {
        assert_eq!(outcome(&after(&format!("{FIND}, {rest}"))), json!([12, "evening"]), "{rest}");
    }
    let unasked = yard(SCENES).end_of(&KEYS.replace("true", "false"), FIND);
    assert_eq!(outcome(&unasked), json!([12, "evening"]));
}

#[test]
fn any_key_skips_it_but_not_at_once_and_not_one_that_was_being_held() {
    let folder = yard(SCENES);
    let coins = |keys: Keyboard| {
        let report =
            staged(&folder, FIND).hand_over_to(&mut keys.wait(1).send(Input::Quit)).unwrap();
        number(&serde_json::to_value(report).unwrap(), "player.coins")
    };
    assert_eq!(coins(Keyboard::default().wait(10).keys("j")), 0.0);
    for key in ["j", "d", "1", "f9"] {
        assert_eq!(coins(Keyboard::default().wait(45).keys(key).wait(5)), 12.0, "{key}");
    }
    let held = (0..25)
        .fold(Keyboard::default(), |keys, _| keys.send(Input::Press(Key::Char('d'))).wait(1));
    assert_eq!(coins(held), 0.0);
}

#[test]
fn the_camera_goes_where_it_looks_and_comes_back() {
    let folder = yard(SCENES);
    let middle = |ticks: u32| {
        let view = staged(&folder, &format!("{FIND}, wait {ticks}")).scene().view;
        f64::from(view.corner.x + view.size.x / 2.0) / 32.0
    };
    assert_near(middle(70), 40.0, 0.1);
    assert_near(middle(230), 10.0, 0.1);
    snapshot("a_scene", &staged(&folder, &format!("{FIND}, wait 55")));
}

#[test]
fn a_vision_shows_the_move_and_leaves_the_player_where_they_were_with_no_card() {
    let folder = yard(SCENES);
    let seen = staged(&folder, &format!("{FIND}, wait 170"));
    let shown = seen.scene().view.sprites.into_iter().find(|sprite| sprite.layer == Layer::Player);
    assert!(shown.unwrap().at.x >= 14.0 * 32.0);
    assert_eq!(number(&after(&format!("{FIND}, wait 200")), "player.x"), 160.0);
    let card =
        |rest: &str| staged(&folder, &format!("{FIND}, {rest}, wait 5")).scene().hud.unwrap().card;
    assert!(card("wait 200").is_none() && card("wait 50, jump").is_some());
}

#[test]
fn an_entrance_is_not_played_again_on_a_retry() {
    let meet = "@goto 2100 320, wait 100";
    let has_begun = |steps: &str| after(steps)["enemies"][0]["doing"] == "winding-up";
    assert!(!has_begun(meet) && has_begun(&format!("{meet}, @hurt 99, wait 200, {meet}")));
    assert_eq!(enemy_hp(&after(meet)).len(), 2);
}

#[test]
fn the_step_that_a_recording_writes_for_a_skip_ends_it() {
    let (folder, steps) = (yard(SCENES), format!("{FIND}, wait 50, @now skip, right 30"));
    assert!(number(&folder.end_of(KEYS, &steps), "player.x") > 230.0);
}

#[test]
fn a_scene_that_names_nothing_or_goes_on_too_long_is_refused_at_its_line() {
    for (old, new, fault) in [
        ("gains dash", "gains dush", "4: unknown ability `dush`"),
        ("wakes dredger", "wakes moth", "12: `moth` is no boss"),
        ("gains dash", "sneezes", "4: `sneezes` starts no scene"),
        ("osk-walk", "osk-wlak", "6: unknown sprite `osk-wlak`"),
        ("'wait 10'", "'wait long'", "8: `long` is no number of ticks"),
        ("time = 2", "time = 61", "14: a scene may last 60 s at most"),
    ] {
        let said = yard(&SCENES.replace(old, new)).fault_of_mod(KEYS, "wait");
        assert!(said.contains(&format!("scenes.toml:{fault}")), "{said}");
    }
}
