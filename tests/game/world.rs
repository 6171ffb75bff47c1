//! What joins the rooms into one game: locks, lessons, how the player has moved, and the ending.

use serde_json::{Value, json};
use wornlight::Scenario;
use wornlight::frontend::{MenuKind, Scene};

use crate::support::keyboard::Keyboard;
use crate::support::{Folder, enemy_hp, in_repository, number, run, skirmish, snapshot, stepping};

fn in_room(room: &str, keys: &str, steps: &str) -> String {
    format!("room = '{room}'\n{keys}\n{}", stepping(steps))
}

fn from_chapter(chapter: &str, steps: &str) -> String {
    format!(
        "save = '{}'\n{}",
        in_repository(&format!("saves/{chapter}.json")).display(),
        stepping(steps)
    )
}

fn scene(scenario: &str) -> Scene {
    Keyboard::watch(&Scenario::parse(scenario).unwrap())
}

fn prompt(scenario: &str) -> Option<String> {
    scene(scenario).hud.unwrap().prompt.map(|prompt| format!("{} {}", prompt.key, prompt.verb))
}

#[test]
fn a_locked_door_says_why_opens_to_its_key_and_stays_open() {
    let at_door = |steps: &str| in_room("market", "at = [2192, 704]", steps);
    let tried = run(&at_door("up"));
    assert!(
        tried["room"] == "market"
            && tried["dialogue"]["text"].as_str().unwrap().contains("keyhole")
    );
    assert_eq!(prompt(&at_door("wait")).unwrap(), "W Locked");
    let there_and_back = "@do give lamp-key, up, wait 60, up, wait 60, @do take lamp-key, @reload";
    assert_eq!(run(&at_door(there_and_back))["room"], "market");
    assert_eq!(run(&at_door(&format!("{there_and_back}, up")))["room"], "steps");
}

#[test]
fn a_bolted_door_opens_only_from_its_far_side() {
    assert_eq!(run(&in_room("bar", "at = [1072, 544]", "up"))["room"], "bar");
    let from_below =
        |steps: &str| run(&in_room("cistern", "at = [80, 256]", steps))["room"].clone();
    assert_eq!([from_below("up"), from_below("up, wait 60, up")], ["bar", "cistern"]);
}

#[test]
fn a_turnkey_cannot_be_hurt_and_its_door_gives_only_while_it_is_tethered() {
    let struck =
        skirmish(&["bolt"], &[("turnkey", [100, 384], "")], "strike, wait 25, bolt, wait 20");
    assert_eq!(enemy_hp(&struck), [3]);
    let is_through = |steps: &str| {
        let steps = format!("wait 5, {steps}, @goto 752 480, up");
        number(
            &run(&in_room("sluice", "at = [560, 480]\nabilities = ['tether']", &steps)),
            "player.x",
        ) > 850.0
    };
    assert_eq!(
        ["wait", "tether", "tether, @goto 112 384, wait 200"].map(is_through),
        [false, true, false]
    );
}

#[test]
fn a_lock_in_the_wrong_place_is_blamed_on_its_line() {
    let complaint = |keys: &str| {
        let room = format!(
            "name = 'Yard'\nmap = '''\n.P.\n###\n'''\n[[exits]]\nid = 'out'\nat = [0.5, 1]\nto = 'bar'\narrive = 'front'\n{keys}"
        );
        Folder::new()
            .write("mod/rooms/yard.toml", room)
            .write("s.toml", "")
            .complaint("run s.toml --content mod")
    };
    assert!(
        complaint("if = ['corpse']")
            .contains("yard.toml:7: exit `out` has an `if`, so it needs a `locked`")
    );
    assert!(
        complaint("locked = 'No.'\nedge = 'left'").contains("yard.toml:7: exit `out` is an edge")
    );
    assert!(
        complaint("locked = 'No.'\nif = ['has lamp-kye']")
            .contains("yard.toml:12: unknown item `lamp-kye`")
    );
}

#[test]
fn a_lesson_names_the_players_own_key_and_goes_once_it_is_pressed() {
    let by_crates = |steps: &str| prompt(&in_room("commute", "at = [1120, 672]", steps));
    assert_eq!(by_crates("wait").unwrap(), "Space Jump");
    assert_eq!(by_crates("jump, wait 60, @reload"), None);

    let folder = Folder::new();
    folder.write("settings.toml", "[keys]\nleft = ['left']\nright = ['right']");
    let shown = |keyboard: Keyboard| keyboard.play(&folder).hud.unwrap().prompt.unwrap();
    assert_eq!(shown(Keyboard::in_new_game()).key, "← →");
    assert_eq!(shown(Keyboard::in_last_game().keys("right").wait(50)).verb, "Stop");
}

/// Whether a condition holds after these steps, by an item that asks.
fn holds(condition: &str, keys: &str, steps: &str) -> bool {
    let folder = Folder::new();
    let story = format!(
        "[dialogue.use-manifest]\ninstead = [{{ if = ['{condition}'], next = 'manifest-pell' }}]"
    );
    folder
        .write("mod/story/ask.toml", story)
        .write("s.toml", format!("{keys}\n{}", stepping(&format!("{steps}, use 1"))));
    let scenario = Scenario::load_with_content(folder.path("s.toml"), folder.path("mod")).unwrap();
    !serde_json::to_value(scenario.run().unwrap()).unwrap()["dialogue"].is_null()
}

#[test]
fn the_story_knows_whether_the_player_has_kept_to_the_path() {
    let (street, roofs) = ("at = [100, 672]", "at = [20, 448]");
    assert!(holds("not astray", street, "right 60") && holds("astray", roofs, "right 60"));
    let both = "right 60, @goto 100 672, right 60, @reload";
    assert!(holds("strayed 35", roofs, both) && holds("not strayed 65", roofs, both));
    assert!(holds("beacons 1", roofs, "right 60") && holds("not beacons 2", roofs, "right 60"));
}

#[test]
fn being_noticed_is_remembered_until_the_room_is_entered_again() {
    let keys = "room = 'ropewalk'\nspawn = [{ kind = 'patroller', at = [2900, 672], hp = 1 }]";
    let seen = "@goto 2940 672, wait 5, @goto 3184 672, wait 5";
    assert!(
        holds("unnoticed", "room = 'ropewalk'", "wait 5") && holds("not unnoticed", keys, seen)
    );
    assert!(holds("not cleared", keys, "wait") && holds("cleared", "room = 'cafe'", "wait"));
}

#[test]
fn each_chapter_opens_where_its_name_says_with_what_had_been_won() {
    for background in ["smuggler", "detective"] {
        for (chapter, room, bosses) in [
            ("start", "commute", 0),
            ("dredger", "slipway", 0),
            ("sky-terror", "rooftops", 1),
            ("habit", "flies", 2),
            ("ending", "commute", 3),
        ] {
            let report = run(&from_chapter(&format!("{background}-{chapter}"), "wait 30"));
            let beaten = report["bosses"].as_array().unwrap().len();
            assert_eq!(
                json!([report["room"], beaten]),
                json!([room, bosses]),
                "{background}-{chapter}"
            );
        }
    }
}

const LIGHTS_THE_LAMP: &str = "wait, verb talk, reply light the lamp";

#[test]
fn the_ending_depends_on_how_far_the_player_strayed() {
    let third_page = |off: u32| {
        let mut save: Value = serde_json::from_str(
            &std::fs::read_to_string(in_repository("saves/smuggler-ending.json")).unwrap(),
        )
        .unwrap();
        save["story"]["straying"] = json!({ "on": 100 - off, "off": off });
        let folder = Folder::new();
        let steps = stepping(&format!("{LIGHTS_THE_LAMP}, confirm, confirm"));
        folder
            .write("end.json", save.to_string())
            .write("s.toml", format!("save = 'end.json'\n{steps}"));
        let report =
            serde_json::to_value(Scenario::load(folder.path("s.toml")).unwrap().run().unwrap())
                .unwrap();
        report["dialogue"]["text"].as_str().unwrap().to_owned()
    };
    assert!(third_page(39).contains("It is a good route"));
    assert!(third_page(40).contains("the other side of the tree"));
    assert!(third_page(65).contains("A magistrate is seen on the towpath"));
}

#[test]
fn the_credits_roll_after_the_last_page_even_over_a_reload_and_then_play_goes_on() {
    let after =
        |steps: &str| from_chapter("detective-ending", &format!("{LIGHTS_THE_LAMP}, {steps}"));
    let card =
        |steps: &str| scene(&after(steps)).menu.filter(|menu| menu.kind == MenuKind::Credits);
    assert!(card("wait 5").is_none());
    assert_eq!(card("@reload, read, wait 5").unwrap().title, "WORNLIGHT");
    assert_eq!(card("read, wait 430").unwrap().title, "Ottoline");
    let last = card("read, wait 9000").unwrap();
    assert!(last.entries[0].label.contains("Quests: 3 of 11"), "{}", last.entries[0].label);
    snapshot("credits", &after("read, wait 120"));

    let (before, later) =
        (run(&after("read, wait")), run(&after("read, wait 9000, confirm, left 30")));
    assert!(later["paused"] == false && number(&later, "player.x") < number(&before, "player.x"));
    assert_eq!(
        (&later["knows"], &later["room"]),
        (&before["knows"], &before["room"]),
        "the tour changes nothing"
    );
}

#[test]
fn a_lesson_is_learnt_by_a_key_that_opens_a_menu() {
    let prompt = |steps: &str| {
        let market = format!("room = 'market'\nat = [960, 704]\n{}", stepping(steps));
        scene(&market).hud.unwrap().prompt.map(|prompt| prompt.verb)
    };
    assert_eq!(prompt("pause, back, wait 5").unwrap(), "Map, journal");
    assert_eq!(prompt("map, back, wait 5"), None);
}

#[test]
fn the_run_timer_stops_at_the_ending_for_good() {
    let timer = |steps: &str| {
        let played = from_chapter("detective-ending", &format!("{LIGHTS_THE_LAMP}, read, {steps}"));
        scene(&format!("accessibility.run_timer = true\n{played}")).hud.unwrap().timer.unwrap()
    };
    assert_eq!(timer("wait 200, back"), timer("wait 200, back, wait 99, @reload, wait 99"));
}
