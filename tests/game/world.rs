//! What joins the rooms into one game: locks, lessons, and how the player has moved.

use wornlight::Scenario;

use crate::support::keyboard::Keyboard;
use crate::support::town::{in_room, town};
use crate::support::{Folder, Playable, enemy_hp, number, run, skirmish};

fn prompt(scenario: &Scenario) -> Option<String> {
    scenario.scene().hud.unwrap().prompt.map(|prompt| format!("{} {}", prompt.key, prompt.verb))
}

#[test]
fn a_locked_door_says_why_opens_to_its_key_and_stays_open() {
    let at_door = |steps: &str| in_room("yard", "@goto 640 128").then(steps);
    let tried = run(&at_door("up"));
    assert!(
        tried["room"] == "test-yard"
            && tried["dialogue"]["text"].as_str().unwrap().contains("keyhole")
    );
    assert_eq!(prompt(&at_door("wait")).unwrap(), "W Locked");
    let there_and_back = "@do give lamp-key, up, wait 60, up, wait 60, @do take lamp-key, @reload";
    assert_eq!(run(&at_door(there_and_back))["room"], "test-yard");
    assert_eq!(run(&at_door(&format!("{there_and_back}, up")))["room"], "test-vault");
}

#[test]
fn a_bolted_door_opens_only_from_its_far_side() {
    assert_eq!(run(&in_room("yard", "@goto 768 128, up"))["room"], "test-yard");
    let from_behind =
        |steps: &str| run(&in_room("vault", "@goto 768 128").then(steps))["room"].clone();
    assert_eq!([from_behind("up"), from_behind("up, wait 60, up")], ["test-yard", "test-vault"]);
}

#[test]
fn a_turnkey_cannot_be_hurt_and_its_door_gives_only_while_it_is_tethered() {
    let struck =
        skirmish(&["bolt"], &[("turnkey", [100, 384], "")], "strike, wait 25, bolt, wait 20");
    assert_eq!(enemy_hp(&struck), [3]);
    let is_through = |steps: &str| {
        let steps = format!("wait 5, {steps}, @goto 752 128, up");
        number(&run(&town("room = 'test-lock'\nabilities = ['tether']", &steps)), "player.x")
            > 850.0
    };
    assert_eq!(
        ["wait", "tether", "tether, @goto 112 128, wait 200"].map(is_through),
        [false, true, false]
    );
}

#[test]
fn a_lock_in_the_wrong_place_is_blamed_on_its_line() {
    let complaint = |keys: &str| {
        let room = format!(
            "name = 'Yard'\nmap = '''\n.P.\n###\n'''\n[[exits]]\nid = 'out'\nat = [0.5, 1]\nto = 'yard'\narrive = 'out'\n{keys}"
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
    let at_the_lesson = |steps: &str| prompt(&town("", "@goto 1536 512").then(steps));
    assert_eq!(at_the_lesson("wait").unwrap(), "Space Jump");
    assert_eq!(at_the_lesson("jump, wait 60, @reload"), None);

    let with_only_arrows = || {
        let controls = Keyboard::default().keys("p").choose("Controls");
        let cleared = controls.select("Left").keys("backspace").select("Right").keys("backspace");
        cleared.keys("esc").choose("Resume")
    };
    let shown = |keyboard: Keyboard| keyboard.play_from(&town("", "")).hud.unwrap().prompt.unwrap();
    assert_eq!(shown(with_only_arrows()).key, "← →");
    assert_eq!(shown(with_only_arrows().keys("right").wait(70)).verb, "Stop");
}

/// Whether a condition holds after these steps, by an item that asks.
fn holds(condition: &str, keys: &str, steps: &str) -> bool {
    let folder = Folder::town();
    let story = format!(
        "[dialogue.use-manifest]\ninstead = [{{ if = ['{condition}'], next = 'manifest-pell' }}]"
    );
    folder.write("town/story/ask.toml", story).write("s.toml", keys);
    let scenario = Scenario::load_with_content(folder.path("s.toml"), folder.path("town")).unwrap();
    !run(&scenario.then(steps).then("use 1"))["dialogue"].is_null()
}

#[test]
fn the_story_knows_whether_the_player_has_kept_to_the_path() {
    let (street, roofs) = ("at = [100, 512]", "at = [20, 288]");
    assert!(holds("not astray", street, "right 60") && holds("astray", roofs, "right 60"));
    let both = "right 60, @goto 100 512, right 60, @reload";
    assert!(holds("strayed 35", roofs, both) && holds("not strayed 65", roofs, both));
    assert!(holds("beacons 1", roofs, "right 60") && holds("not beacons 2", roofs, "right 60"));
}

#[test]
fn being_noticed_is_remembered_until_the_room_is_entered_again() {
    let keys = "spawn = [{ kind = 'patroller', at = [900, 512], hp = 1 }]";
    let seen = "@goto 860 512, wait 5, @goto 1400 512, wait 5";
    assert!(holds("unnoticed", keys, "wait 5") && holds("not unnoticed", keys, seen));
    assert!(holds("not cleared", keys, "wait") && holds("cleared", "", "wait"));
}

#[test]
fn a_lesson_is_learnt_by_a_key_that_opens_a_menu() {
    let prompt = |steps: &str| {
        town("", "@goto 1792 512").then(steps).scene().hud.unwrap().prompt.map(|prompt| prompt.verb)
    };
    assert_eq!(prompt("pause, back, wait 5").unwrap(), "Map, journal");
    assert_eq!(prompt("map, back, wait 5"), None);
}
