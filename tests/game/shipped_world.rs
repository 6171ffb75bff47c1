//! The shipped world as a whole: that it is sound, the saves that stand in it, and its ending.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};
use wornlight::Scenario;
use wornlight::frontend::MenuKind;

use crate::support::keyboard::Keyboard;
use crate::support::{
    BINARY, Folder, Playable, in_repository, number, run, shipped, snapshot, stepping, tile_of,
};

#[test]
#[ignore = "it takes a survey of every room, so .ci/run runs it apart"]
fn the_game_itself_has_no_faults_and_gives_its_abilities_in_order() {
    let folder = Folder::new();
    // The bot keeps its surveys here too, and playing every room twice would take a minute more.
    let shared = std::env::current_exe().unwrap().with_file_name("");
    let mut check = Command::new(BINARY);
    check
        .args(["check", "--map", "--out"])
        .arg(folder.path("map.png"))
        .arg("--data-dir")
        .arg(shared);
    let output = check.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let said = String::from_utf8(output.stdout).unwrap();
    for background in ["detective", "smuggler"] {
        assert!(
            said.contains(&format!(
                "The {background} reaches everything, gaining: bolt, dash, light-step, rebound, shade, "
            )),
            "{said}"
        );
    }
    assert!(std::fs::read(folder.path("map.png")).unwrap().starts_with(b"\x89PNG"));
}

/// The save less what the one tick between loading and quitting changes.
fn timeless(mut save: Value) -> Value {
    (save["ticks"], save["clock"]["time"]) = (Value::Null, Value::Null);
    save
}

#[test]
fn the_sample_of_version_1_opens_whole() {
    let sample = || fs::read_to_string(in_repository("saves/version-1.json")).unwrap();
    let folder = Folder::new();
    folder.write("saves/sample.json", sample()).write("s.toml", "save = 'saves/sample.json'");
    let report: Value = serde_json::from_str(&folder.printed("run s.toml")).unwrap();
    assert_eq!(report["room"], "commute");
    assert_eq!(report["beacons"], json!(["roof-cafe", "high-lamp"]));
    assert_eq!(number(&report, "ghost.runs"), 4.0);
    Keyboard::in_last_game().play(&folder);
    let (now, mut migrated) =
        (folder.json("saves/sample.json"), serde_json::from_str::<Value>(&sample()).unwrap());
    (migrated["version"], migrated["set_aside"]) = (json!(2), json!({}));
    (migrated["player"]["ward_rest"], migrated["player"]["kills"]) = (json!(0), json!(0));
    migrated["traces"]["slain"]["slipway"] = json!(["leaper-56-22", "patroller-76-20"]);
    (migrated["signals"], migrated["rehearsal"]) = (json!([]), Value::Null);
    migrated["lantern"]["at"] = json!(shipped::lantern_in("commute"));
    (migrated["exits_taken"], migrated["pins"], migrated["practice"]) =
        (json!({}), json!([]), json!({}));
    migrated["visit"] = now["visit"].clone();
    // The street has gained a fairy hole, so a little more of it is seen on waking.
    let rows = |save: &Value| -> Vec<Vec<u32>> {
        serde_json::from_value(save["explored"]["commute"].clone()).unwrap()
    };
    for (old, new) in rows(&migrated).iter().zip(rows(&now)) {
        let is_kept = |old: &[u32]| new.chunks(2).any(|new| new[0] <= old[0] && old[1] <= new[1]);
        assert!(old.chunks(2).all(is_kept), "{old:?} became {new:?}");
    }
    migrated["explored"]["commute"] = now["explored"]["commute"].clone();
    assert_eq!(timeless(now), timeless(migrated));
}

#[test]
fn a_door_to_a_mods_older_copy_of_a_room_leads_to_its_start() {
    let door = shipped::list(shipped::room("sail-loft"), "exits")[0].clone();
    let (to, at) = (door["to"].as_str().unwrap(), shipped::px_of(&door["at"]));
    let folder = Folder::new();
    folder.write(&format!("mod/rooms/{to}.toml"), "name = 'Old'\nmap = '''\n....\n..P.\n####'''");
    let end = folder.end_of(&format!("room = 'sail-loft'\nat = {at:?}"), "up 2, wait 40");
    assert_eq!((&end["room"], tile_of(&end, "player")), (&json!(to), [2.5, 2.0]));
}

#[test]
fn the_habits_arena_has_twelve_perches() {
    let (room, at) = shipped::place_of("habit");
    let met = format!("room = '{room}'\nat = {at:?}").then("wait 60");
    assert_eq!(met.scene().view.perches.len(), 12);
}

fn from_chapter(chapter: &str, steps: &str) -> String {
    format!(
        "save = '{}'\n{}",
        in_repository(&format!("saves/{chapter}.json")).display(),
        stepping(steps)
    )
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
            ("saltings", "commute", 3),
            ("keeper", "lighthouse", 3),
            ("jar", "weather-house", 4),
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

const LIGHTS_THE_LAMP: &str = "@visit winifred-home, wait, verb talk, reply light the lamp";

#[test]
fn the_ending_depends_on_how_far_the_player_strayed() {
    let third_page = |off: u32| {
        let mut save: Value = serde_json::from_str(
            &fs::read_to_string(in_repository("saves/smuggler-ending.json")).unwrap(),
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
    assert!(third_page(27).contains("It is a good route"));
    assert!(third_page(28).contains("the other side of the tree"));
    assert!(third_page(35).contains("A magistrate is seen on the towpath"));
}

#[test]
fn the_lamps_lead_on_to_the_boat_with_no_credits() {
    let lit = from_chapter("detective-ending", &format!("{LIGHTS_THE_LAMP}, read, wait 200"));
    assert!(lit.scene().menu.is_none());
    let asked = from_chapter("detective-saltings", "wait 400, guide, wait").scene();
    assert!(asked.hud.unwrap().voice.unwrap().contains("Take the boat"));
}

const OPENS_THE_JAR: &str = "@visit weather-jar, wait, verb lift the lid, reply collar";

#[test]
fn the_credits_roll_after_the_last_page_even_over_a_reload_and_then_play_goes_on() {
    let after = |steps: &str| from_chapter("detective-jar", &format!("{OPENS_THE_JAR}, {steps}"));
    let card =
        |steps: &str| after(steps).scene().menu.filter(|menu| menu.kind == MenuKind::Credits);
    assert!(card("wait 5").is_none());
    assert_eq!(card("@reload, read, wait 5").unwrap().title, "WORNLIGHT");
    assert_eq!(card("read, wait 430").unwrap().title, "Ottoline");
    let last = card("read, wait 9000").unwrap();
    let quests = format!("Quests: 4 of {}", shipped::quest_count());
    assert!(last.entries[0].label.contains(&quests), "{}", last.entries[0].label);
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
fn the_run_timer_stops_at_the_ending_for_good() {
    let timer = |steps: &str| {
        let played = from_chapter("detective-jar", &format!("{OPENS_THE_JAR}, read, {steps}"));
        format!("accessibility.run_timer = true\n{played}").scene().hud.unwrap().timer.unwrap()
    };
    assert_eq!(timer("wait 200, back"), timer("wait 200, back, wait 99, @reload, wait 99"));
}

#[test]
fn a_burn_never_puts_the_player_back_under_a_lamp_that_their_own_weight_lights() {
    let end = "room = 'lighthouse'\nat = [720, 2304]".then("wait 20, right 40, wait 600");
    assert_eq!(number(&run(&end), "player.hp"), 4.0);
}

#[test]
fn the_keepers_beam_is_harmless_while_its_entrance_plays() {
    let end = "room = 'ness'\nat = [640, 448]\nscenes = true".then("wait 480");
    let end = run(&end);
    assert_eq!(end["player"]["hp"], end["player"]["max_hp"]);
    assert_eq!(end["enemies"][0]["alert"], true);
}
