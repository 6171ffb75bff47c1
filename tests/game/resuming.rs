//! Quitting gains and loses nothing, and a save fits itself to content that has changed.

use serde_json::{Value, json};

use crate::support::keyboard::Keyboard;
use crate::support::mods::hall;
use crate::support::town::town;
use crate::support::{Folder, enemy_hp, in_field, in_repository, number, run};

/// A released save of a game that has just begun, moved into the room `yard`.
fn save_in_yard(at: [u32; 2]) -> Value {
    let text = std::fs::read(in_repository("tests/released/9542afb/saves/smuggler-start.json"));
    let mut save: Value = serde_json::from_slice(&text.unwrap()).unwrap();
    (save["room"], save["player"]["at"]) = (json!("yard"), json!(at));
    save
}

fn resumed(folder: &Folder, save: &Value, steps: &str) -> Vec<Value> {
    folder.write("a.json", save.to_string()).play_mod("save = 'a.json'", steps)
}

/// The save as it is once it has been opened and left again with the built-in content.
fn written_back(save: &Value) -> Value {
    let folder = Folder::new();
    Keyboard::default()
        .choose("Select Game")
        .choose("wren")
        .play(folder.write("saves/a.json", save.to_string()));
    folder.json("saves/a.json")
}

fn place(of: &Value) -> [f64; 2] {
    [number(of, "x"), number(of, "y")]
}

#[test]
fn a_player_and_a_lantern_move_off_spikes_and_out_of_walls_pits_and_sealed_cells() {
    let exit = "exits = [{ id = 'a', at = [0.5, 4], to = 'yard', arrive = 'a' }]\nindoors = true";
    let mut save = save_in_yard([240, 128]);
    save["lantern"] = json!({"room": "yard", "at": [240, 128]});
    for map in [
        "..........\n..........\n..........\n......^^^.\n##########",
        "..........\n..........\n..........\n......^L..\n#######^##\n##########",
        "..........\n..........\n..........\n..........\n######...#",
        "..........\n......####\n......#..#\n......#..#\n##########",
        "....\n....\n....\n....\n####",
    ] {
        let folder = Folder::new();
        let reports = resumed(folder.room("yard", map, exit), &save, "wait 90, @hurt 99, wait 400");
        for report in [&reports[89], &reports[300], &reports[489]] {
            let player = &report["player"];
            assert!(
                report["room"] == "yard" && player["hp"] == 5 && player["grounded"] == true,
                "{map}\n{report}"
            );
            assert!(
                !(192.0..288.0).contains(&number(player, "x")) || map.contains('L'),
                "{map}\n{player}"
            );
        }
    }
}

#[test]
fn a_lantern_and_a_rune_stone_are_followed_to_where_they_now_stand() {
    let mut save = save_in_yard([48, 64]);
    save["lantern"] = json!({"room": "yard", "at": [48, 64]});
    save["traces"]["rune_stones"] = json!([{"room": "yard", "at": [112, 64]}]);
    let folder = Folder::new();
    folder.room("yard", "....................\n..........L......R..\n####################", "");
    assert_eq!(place(&resumed(&folder, &save, "@hurt 99, wait 200")[199]["player"]), [336.0, 64.0]);
    folder.write("s.toml", "save = 'a.json'\nsteps = ['@goto 560 64', 'wait', 'lantern']");
    let page = folder.printed("frame s.toml --content mod");
    assert_eq!(page.matches("yard").count(), 2, "the HUD's and one stone's\n{page}");
}

#[test]
fn a_corpse_and_a_placed_item_move_to_where_they_can_be_picked_up() {
    let mut save = save_in_yard([48, 96]);
    let among_spikes = json!({"room": "yard", "at": [304, 96]});
    save["traces"]["corpse"] = json!({"place": among_spikes, "coins": 40});
    save["story"]["belongings"]["placed"] = json!({"wick": among_spikes});
    let folder = Folder::new();
    folder.room("yard", "...........\n...........\n........^^^\n###########", "");
    let reports = resumed(&folder, &save, "wait, @visit wick, wait 2, verb take");
    assert!(number(&reports[0], "corpse.x") < 256.0 && reports[0]["corpse"]["y"] == 96.0);
    let end = reports.last().unwrap();
    assert!(end["inventory"].as_array().unwrap().contains(&json!("wick")));
    assert_eq!(json!([end["player"]["coins"], end["player"]["hp"]]), json!([40, 5]));
}

#[test]
fn having_been_noticed_is_remembered() {
    let folder = Folder::new();
    let prize = "finds = [{ gear = 'dash', at = [38, 10], if = ['unnoticed'] }]";
    folder.room(
        "yard",
        &hall(40),
        &format!("{prize}\nspawns = [{{ kind = 'patroller', at = [3, 10], hp = 1 }}]"),
    );
    let gained = |start: u32| {
        let steps = "wait 5, @goto 900 320, wait 300, @reload, @goto 1216 320, wait";
        folder.end_of(&format!("room = 'yard'\nat = [{start}, 320]"), steps)["build"]["abilities"]
            .clone()
    };
    assert_eq!([gained(900), gained(30)], [json!(["dash"]), json!([])]);
}

#[test]
fn enemies_keep_their_wounds_places_alarm_and_tethers() {
    let enemies = [("patroller", [200, 384], "hp = 5"), ("patroller", [1500, 384], "hp = 3")];
    let after = |steps: &str| {
        run(&in_field(
            &["bolt", "tether"],
            &enemies,
            &format!("bolt, wait 40, tether, wait 20, {steps}"),
        ))
    };
    let before = after("");
    assert_eq!((enemy_hp(&before), &before["enemies"][0]["doing"]), (vec![3, 3], &json!("bound")));
    assert_eq!(after("@reload")["enemies"], before["enemies"]);
    assert_ne!(after("@reload, wait 175")["enemies"][0]["doing"], "bound");
}

#[test]
fn spent_armour_stays_spent_and_a_tally_stays_counted() {
    let spikes = |steps| {
        run(&crate::support::drawn("......\n.P...^\n######", "abilities = ['armour']", steps))
    };
    assert_eq!(spikes("right 36, wait 90, @reload, @goto 176 64, wait 2")["player"]["hp"], 4);
    let enemies = [("patroller", [150, 384], "hp = 1"), ("watcher", [400, 384], "hp = 9")];
    let after = |steps| enemy_hp(&run(&in_field(&["bolt", "gem-tally"], &enemies, steps)));
    assert_eq!(after("bolt, wait 40, @reload, bolt, wait 60"), [7]);
}

#[test]
fn leaving_a_refight_gives_back_no_health_or_flow() {
    let won = "left 40, wait 61, bolt, wait 220, left 90, wait 60";
    let refight = "pause, choose Boss Diary, choose The Brute, choose Fight it again";
    let vitals = |steps: String| {
        let player =
            run(&town("room = 'test-arena'\nabilities = ['bolt']", &steps))["player"].clone();
        [number(&player, "hp"), number(&player, "flow").round()]
    };
    let weak = format!("{won}, @hurt 4, wait 20, @flow 10, {refight}");
    assert_eq!(vitals(weak.clone()), [5.0, 100.0]);
    assert_eq!(vitals(format!("{weak}, @reload")), [1.0, 10.0]);
    assert_eq!(vitals(format!("{won}, {refight}, @hurt 3, @reload"))[0], 2.0);
}

#[test]
fn an_item_that_the_content_lacks_leaves_its_pocket_and_comes_back_with_its_mod() {
    let mut save = save_in_yard([48, 320]);
    save["story"]["belongings"]["pockets"][4] = json!("kazoo");
    save["kit"]["gear"] = json!(["bolt", "leech"]);
    save["kit"]["ring"] = json!({"bolt": "leech"});
    let kept = written_back(&save);
    assert_eq!(
        (&kept["story"]["belongings"]["pockets"][4], &kept["set_aside"]),
        (&Value::Null, &json!({"kazoo": 4}))
    );
    assert_eq!(kept["kit"], save["kit"]);

    let folder = Folder::new();
    folder.write(
        "mod/story/a.toml",
        "[things.kazoo]\nkind = 'item'\nname = 'K'\nabout = 'K'\nart = 'purse'",
    );
    assert_eq!(resumed(&folder, &kept, "wait")[0]["inventory"][3], "kazoo");
}

#[test]
fn a_slain_enemy_stays_slain_when_its_room_gains_others_or_moves_it() {
    let (jack, cat) =
        ("{ kind = 'jack', at = [30, 10] }", "{ id = 'tom', kind = 'leaper', at = [35, 10] }");
    let alive = |slain: Value, spawns: &str| {
        let mut save = written_back(&save_in_yard([48, 320]));
        (save["room"], save["player"]["at"]) = (json!("yard"), json!([48, 320]));
        save["traces"]["slain"] = json!({"yard": slain});
        let folder = Folder::new();
        let report =
            resumed(folder.room("yard", &hall(40), &format!("spawns = [{spawns}]")), &save, "wait")
                .remove(0);
        report["enemies"]
            .as_array()
            .unwrap()
            .iter()
            .map(|each| each["kind"].clone())
            .collect::<Vec<_>>()
    };
    let more = format!("{{ kind = 'moth', at = [25, 5] }}, {}, {jack}", cat.replace("35", "22"));
    assert_eq!(alive(json!(["jack-30-10"]), &more), ["moth", "leaper"]);
    assert_eq!(alive(json!(["tom"]), &more), ["moth", "jack"]);
}

#[test]
fn enemies_that_version_1_numbered_are_given_ids_or_kept_until_their_room_is_back() {
    let mut save = save_in_yard([48, 320]);
    save["traces"]["slain"] = json!({"slipway": [0], "yard": [1]});
    let kept = written_back(&save);
    assert_eq!(
        (&kept["version"], &kept["traces"]["slain"]),
        (&json!(2), &json!({"slipway": ["patroller-76-20"], "yard": ["1"]}))
    );
    let folder = Folder::new();
    folder.room(
        "yard",
        &hall(40),
        "spawns = [{ kind = 'jack', at = [30, 10] }, { kind = 'moth', at = [35, 5] }]",
    );
    assert_eq!(resumed(&folder, &save, "wait")[0]["enemies"].as_array().unwrap().len(), 1);
    assert_eq!(resumed(&folder, &save, "wait")[0]["enemies"][0]["kind"], "jack");
}
