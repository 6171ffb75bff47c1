//! The cursor, the verb list, the radial and aiming, by keyboard and by pointer.

use serde_json::{Value, json};
use wornlight::Scenario;
use wornlight::frontend::{Cursor, CursorState, Hud};

use crate::support::keyboard::Keyboard;
use crate::support::town::{IN_THE_WAREHOUSE, town};
use crate::support::{Playable, alone, assert_near, run, snapshot, stepping};

const NOWHERE: &str = "@point 732 244, wait 40";
const ON_TILLY: &str = "@point 608 360";
const ON_THE_CAGE: &str = "@point 488 360";

fn scenario(steps: &str) -> Scenario {
    town(&format!("time = 0.1\n{IN_THE_WAREHOUSE}"), steps)
}

fn hud(steps: &str) -> Hud {
    scenario(steps).scene().hud.unwrap()
}

fn cursor(steps: &str) -> Cursor {
    hud(steps).cursor.unwrap()
}

fn insert(steps: &str) -> Value {
    run(&scenario(steps))["insert"].clone()
}

#[test]
fn the_cursor_has_four_states() {
    let states = [
        (CursorState::Default, NOWHERE.to_owned(), [0xc8, 0xd0, 0xe0]),
        (CursorState::Person, format!("{ON_TILLY}, wait 20"), [0x58, 0xe0, 0x80]),
        (CursorState::Object, format!("face-left, {ON_THE_CAGE}, wait 20"), [0xe8, 0xc5, 0x47]),
        (CursorState::Aiming, format!("{ON_TILLY}, wait 20, aim"), [0xf0, 0xe8, 0xd8]),
    ];
    for (state, steps, colour) in states {
        assert_eq!((cursor(&steps).state, cursor(&steps).colour.to_bytes()), (state, colour));
        snapshot(&format!("the_cursor_{state}"), &scenario(&steps));
    }
    assert_eq!(cursor("@visit wick, wait 20").colour.to_bytes(), [0x8b, 0x8b, 0xa0], "not flagged");
}

#[test]
fn the_cursor_changes_linearly_in_150_ms() {
    let after = |ticks| format!("{NOWHERE}, {ON_THE_CAGE}, wait {ticks}");
    for ticks in 1..=10 {
        assert_near(cursor(&after(ticks)).turn.into(), (f64::from(ticks) / 9.0).min(1.0), 1e-4);
    }
    snapshot("the_cursor_half_way_to_an_object", &scenario(&after(5)));
}

#[test]
fn the_cursor_needs_line_of_sight() {
    assert_eq!(insert(&format!("@goto 810 384, {ON_TILLY}, wait 40"))["target"], Value::Null);
}

#[test]
fn with_no_mouse_it_rests_on_the_nearest_thing_and_a_key_steps_on() {
    let targets = ["wait", "next-target", "next-target, next-target"]
        .map(|steps| insert(steps)["target"].clone());
    assert_eq!(targets, ["tilly", "brannoch", "bond-cage"]);
}

#[test]
fn verbs_need_a_reach_of_two_tiles_and_beyond_it_there_is_only_a_tooltip() {
    let far = format!("{ON_THE_CAGE}, wait, interact, wait 10");
    let list = hud(&far).verbs.unwrap();
    assert_eq!(
        (list.verbs.len(), list.selected, &run(&scenario(&far))["dialogue"]),
        (1, None, &Value::Null)
    );
}

#[test]
fn each_background_thinks_of_its_own_verbs() {
    let verbs = |background: &str| {
        let keys = format!("background = '{background}'\n{}", stepping("@visit bond-cage, wait"));
        run(&keys)["insert"]["verbs"].as_array().unwrap().contains(&json!("Read the chalk"))
    };
    assert!(verbs("smuggler") && !verbs("detective"));
}

#[test]
fn a_new_verb_glows_until_it_is_used_and_stays_used_after_a_reload() {
    let chalk = |steps: &str| {
        let list = hud(&format!("@goto 488 384, wait, {steps}")).verbs.unwrap();
        list.verbs.iter().any(|verb| verb.label == "Read the chalk" && verb.is_new)
    };
    assert!(chalk("wait") && !chalk("verb chalk, read, @reload, wait"));
    snapshot("a_list_with_a_new_verb", &scenario("wait 20"));
}

#[test]
fn a_key_moves_down_the_list() {
    let said = |steps: &str| run(&scenario(steps))["dialogue"]["text"].clone();
    assert_eq!(said("wait, next-verb, interact"), said("wait, verb 2"));
    assert_ne!(said("wait, interact"), said("wait, verb 2"));
}

#[test]
fn switched_off_the_list_goes_but_the_first_verb_and_the_radial_work() {
    let switch_off = "radial, right, confirm, choose Switch the Insert off, wait";
    assert!(hud(switch_off).verbs.is_none() && insert(switch_off)["on"] == false);
    assert!(hud(&format!("{switch_off}, interact")).dialogue.is_some());
    assert!(hud(&format!("{switch_off}, @reload, radial")).radial.is_some());
    assert_eq!(insert(&format!("{switch_off}, @reload"))["on"], false);
}

#[test]
fn aiming_hides_prompts_unless_they_are_asked_for() {
    let shown = |steps: &str| hud(&format!("wait, aim, {steps}")).verbs.is_some();
    let cases = ["wait", "show-prompts", "show-prompts, wait", "keep-prompts, wait", "aim"];
    assert_eq!(cases.map(shown), [false, true, false, true, true]);
}

#[test]
fn each_spoke_does_its_work_by_keyboard() {
    snapshot("the_radial", &scenario("wait 20, radial, up"));
    assert!(hud("radial, up, confirm").dialogue.is_some());
    let menu = |steps: &str| scenario(steps).scene().menu.unwrap();
    assert_eq!(menu("radial, right, confirm").title, "Insert");
    let comms = menu("radial, down, confirm");
    assert_eq!((&*comms.tabs[comms.tab], comms.entries.len()), ("Messages", 2));
    assert_eq!(run(&scenario("radial, left, confirm"))["period"], "midmorning");
    assert_eq!(run(&scenario("radial, left, back"))["period"], "morning");
}

#[test]
fn waiting_needs_safe_ground_and_goes_round_to_the_next_day() {
    let in_the_air = "jump 10, pass-time";
    assert_eq!(run(&scenario(in_the_air))["period"], "morning");
    assert_eq!(hud(in_the_air).news, ["This is no place to wait."]);
    let report = run(&alone(&"pass-time,".repeat(7)));
    assert_eq!((&report["day"], &report["period"]), (&json!(2), &json!("midmorning")));
}

#[test]
fn real_keys_open_the_radial_use_an_item_and_turn_its_pages() {
    let after = |keyboard: Keyboard| keyboard.play_from(&alone("")).hud.unwrap();
    let played = |keys: &str| after(Keyboard::default().keys(keys));
    assert_eq!(played("q a enter").period_name, "Midmorning");
    assert!(played("1").dialogue.is_some() && played("4").dialogue.is_none());
    assert!(played("1 enter enter enter enter").dialogue.is_none());
    let placed = Keyboard::default().keys("i").choose("Manifest copy").choose("Place it here");
    assert!(after(placed).pockets[0].is_none());
}

#[test]
fn the_footer_names_as_many_numbers_as_there_are_replies() {
    for (count, footer) in [(1, " 1 answer"), (2, " 1-2 answer"), (5, " 1-3 answer")] {
        let story = format!(
            "[things.note]\nkind = 'item'\nname = 'Note'\nabout = 'Short.'\nart = 'badge'\nuse = 'note'\n\
             [dialogue.note]\nreplies = [{}]\n[beginnings]\nsmuggler = ['give note']",
            "{ text = 'Yes' },".repeat(count)
        );
        let folder = crate::support::Folder::new();
        folder.write("mod/story/note.toml", story).write("s.toml", "steps = ['use 1']");
        let frame = folder.printed("frame s.toml --content mod");
        assert!(frame.lines().last().unwrap().starts_with(footer), "{frame}");
    }
}
