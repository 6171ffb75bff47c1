//! Pockets, conversations, quests, the journal, the map and the inner voice.

use proptest::prelude::*;
use serde_json::{Value, json};
use wornlight::frontend::Scene;
use wornlight::{FrameOptions, Scenario};

use crate::support::keyboard::Keyboard;
use crate::support::{Folder, run, seeded, snapshot, stepping};

const SMUGGLERS_WAY: &str = "@visit tilly, verb manifest, read, \
    @visit brannoch, verb way into the cage, reply mine, read, \
    @visit hesper, verb comm log, read, @visit bond-cage, verb access token, read,";
const DETECTIVES_WAY: &str = "@visit pell, verb badge, read, @visit customs-ledger, verb read, read, \
    verb notebook, read, @visit vane, verb cross your sevens, reply in the report, read, \
    @visit brannoch, verb release order, read, @visit bond-cage, verb open, read,";
const EELS: &str = "@visit hesper, verb about work, reply bucket, read, \
    @visit eel-trap, verb empty, read, @visit hesper, verb hand over, read,";
const FILL_POCKETS: &str = "@do give glove, @do give tide-table, @do give ticket, @do give bottle, \
    @do give spanner, @do give eel-bucket,";

fn played_as(background: &str, steps: &str) -> Value {
    run(&format!("background = '{background}'\n{}", stepping(steps)))
}

fn scene(steps: &str) -> Scene {
    Keyboard::watch(&Scenario::parse(&stepping(steps)).unwrap())
}

fn holds(list: &Value, id: &str) -> bool {
    list.as_array().unwrap().contains(&json!(id))
}

fn screen(steps: &str) -> String {
    Scenario::parse(&stepping(steps)).unwrap().frame(FrameOptions::default()).unwrap().to_text()
}

#[test]
fn each_background_starts_with_its_own_items() {
    assert_eq!(
        played_as("smuggler", "")["inventory"],
        json!(["manifest-copy", "access-token", "comm-log"])
    );
    assert_eq!(played_as("detective", "")["inventory"], json!(["badge", "case-notebook"]));
}

#[test]
fn each_background_solves_the_crate_its_own_way_and_not_the_others() {
    for (background, own, other) in
        [("smuggler", SMUGGLERS_WAY, DETECTIVES_WAY), ("detective", DETECTIVES_WAY, SMUGGLERS_WAY)]
    {
        let report = played_as(background, &own.replace("@visit", "@reload, @visit"));
        assert_eq!(report["quests"]["crate"]["state"], "done");
        assert!(holds(&report["inventory"], "lamp-key"));
        let wrong_way =
            Scenario::parse(&format!("background = '{background}'\n{}", stepping(other)));
        assert!(wrong_way.unwrap().run().unwrap_err().cause().contains("unknown verb"));
    }
}

#[test]
fn a_reply_has_consequences() {
    let brannoch = |reply: &str| {
        let steps = SMUGGLERS_WAY.replace("reply mine", reply) + "wait 100";
        let people = played_as("smuggler", &steps)["people"].clone();
        people.as_array().unwrap().iter().find(|each| each["id"] == "brannoch").unwrap()["recognised"].clone()
    };
    assert_eq!([brannoch("reply mine"), brannoch("reply tilly")], ["acquaintance", "friend"]);
}

#[test]
fn an_errand_comes_round_again_the_next_day() {
    let state = |steps: &str| played_as("detective", steps)["quests"]["eels"]["state"].clone();
    let overnight = "pass-time,".repeat(6);
    assert_eq!(state(EELS), "done");
    assert_eq!(state(&format!("{EELS} {overnight}")), "new");
    assert!(screen(&format!("{EELS} {overnight} {EELS} journal, down")).contains("(2 so far)"));
}

#[test]
fn a_tenth_item_is_refused_kindly_and_nothing_is_lost() {
    let refused = format!("{FILL_POCKETS} wait 700, @visit wick, verb take,");
    let report = played_as("smuggler", &refused);
    assert_eq!(report["inventory"], played_as("smuggler", FILL_POCKETS)["inventory"]);
    assert_eq!(report["insert"]["target"], "wick");
    assert!(
        scene(&refused).hud.unwrap().news[0]
            .starts_with("No pocket free. It will keep; I lets you")
    );
    let made_room =
        played_as("smuggler", &format!("{refused} @goto 208 672, place 4, @visit wick, verb take"));
    assert_eq!(made_room["inventory"][3], "wick");
}

#[test]
fn a_gift_to_full_pockets_waits_at_the_players_feet() {
    let report = played_as("smuggler", &format!("{FILL_POCKETS} @do give lamp-key, @reload, wait"));
    assert_eq!(
        (&report["insert"]["target"], holds(&report["inventory"], "lamp-key")),
        (&json!("lamp-key"), false)
    );
}

#[test]
fn items_keep_their_slots_and_stay_where_they_are_placed() {
    let placed = "right 60, wait 10, place 1, @visit ottoline, @reload,";
    let pockets = scene(placed).hud.unwrap().pockets;
    assert!(
        pockets[0].is_none()
            && pockets[1].as_ref().is_some_and(|item| item.art.as_ref() == "access-token")
    );
    assert!(screen(&format!("{placed} map")).contains("∙ Left here"));
    let back = played_as(
        "smuggler",
        &format!("{placed} @goto 96 544, up, wait, @goto 430 672, verb take"),
    );
    assert_eq!(back["inventory"][0], "manifest-copy");
}

#[test]
fn an_item_left_in_a_room_that_has_gone_comes_back_to_the_player() {
    let folder = Folder::new();
    Keyboard::in_new_game().keys("i enter down enter").play(&folder);
    let mut save = folder.json("saves/ada.json");
    save["story"]["belongings"]["placed"]["manifest-copy"]["room"] = json!("demolished");
    folder.write("saves/ada.json", save.to_string());
    assert!(Keyboard::in_last_game().keys("e").play(&folder).hud.unwrap().pockets[0].is_some());
}

proptest! {
    #![proptest_config(seeded(24))]

    /// Items are put down in mid-air, over spikes and while dying, and can all be fetched again.
    #[test]
    fn no_quest_item_is_ever_lost(
        steps in prop::collection::vec(prop::sample::select(&[
            "left 30", "right 30", "left+jump 25", "right+jump 25", "jump 12", "down", "wait 30",
            "place 1", "place 2", "place 3", "@hurt 99", "@reload",
        ][..]), 0..40),
        x in prop::sample::select(&[300, 700, 1500][..]),
    ) {
        let wander = format!("room = 'docks'\nat = [{x}, 500]\n");
        let mut steps = format!("{}, wait 200,", steps.join(","));
        for item in ["manifest-copy", "access-token", "comm-log"] {
            if !holds(&run(&format!("{wander}{}", stepping(&steps)))["inventory"], item) {
                steps += &format!("@visit {item}, wait 30, verb take,");
            }
        }
        let report = run(&format!("{wander}{}", stepping(&format!("{steps} {SMUGGLERS_WAY}"))));
        prop_assert_eq!(&report["quests"]["crate"]["state"], "done");
    }
}

#[test]
fn the_world_waits_for_a_conversation_which_a_save_keeps() {
    let asked = "@visit hesper, verb about work, read,";
    let (before, after) =
        (played_as("smuggler", asked), played_as("smuggler", &format!("{asked} right 100")));
    assert_eq!(before["hash"], after["hash"]);
    let resumed = played_as("smuggler", &format!("{asked} @reload, reply bucket, read"));
    assert_eq!(resumed["quests"]["eels"]["state"], "active");
}

#[test]
fn a_full_inventory_stands_beside_a_dialogue_of_four_rows() {
    let talking = format!("{FILL_POCKETS} wait 700, @visit hesper, left 10, verb about work,");
    for (name, steps) in [("a_page", talking.clone()), ("replies", format!("{talking} read"))] {
        snapshot(&format!("a_full_inventory_beside_{name}"), &stepping(&steps));
        let (text, dialogue) = (screen(&steps), scene(&steps).hud.unwrap().dialogue.unwrap());
        let rows: Vec<Vec<char>> = text.lines().map(|line| line.chars().collect()).collect();
        for slot in 0..9 {
            assert_eq!(rows[22 - slot / 3 * 2][63 + slot % 3 * 6], char::from(b'1' + slot as u8));
        }
        let boxed: String = rows[19..23].iter().flat_map(|row| &row[..61]).collect();
        let said = [dialogue.heading, dialogue.text, dialogue.replies.join(" ")].join(" ");
        assert!(said.split_whitespace().all(|word| boxed.contains(word)), "{text}");
    }
}

#[test]
fn more_than_three_replies_come_a_boxful_at_a_time() {
    let story = "[things.lamp-plate]\nkind = 'object'\nname = 'W'\nabout = 'W'\nart = 'wick'\n\
        verbs = [{ verb = 'talk', dialogue = 'x' }]\n[dialogue.x]\n\
        replies = [{ text = 'a' }, { text = 'b' }, { text = 'c' }, { text = 'd', do = ['learn docks'] }]";
    let folder = Folder::new();
    folder.write("mod/story/x.toml", story);
    let frame = |steps: &str| {
        folder
            .write("s.toml", stepping(&format!("@visit lamp-plate, verb 1, {steps}")))
            .printed("frame s.toml --content mod")
    };
    assert!(frame("wait").contains("3 c") && !frame("wait").contains(" d  "));
    assert!(frame("up").contains("▸ 1 d"));
    assert!(frame("up, confirm").contains("Noted: Gannet Docks"));
}

#[test]
fn observing_talking_reading_and_beacons_all_teach() {
    let known = |steps: &str| played_as("detective", steps)["knows"].as_array().unwrap().len();
    for steps in [
        "@visit lamp-plate, observe",
        "@visit osk, verb talk",
        "@visit notice-board, verb 1",
        "@goto 160 448, wait",
    ] {
        let only_going_there = steps.split(',').next().unwrap();
        assert!(known(steps) > known(only_going_there), "{steps}");
    }
}

#[test]
fn the_journal_shows_the_graph_and_the_next_step() {
    assert!(screen("journal").contains("Crate 114") && screen("journal").contains("Tilly"));
    let people = screen("journal, right, right, down, down, down, down");
    assert!(people.contains("A friend") && people.contains("See also:"), "{people}");
    snapshot("the_map", &stepping("@goto 160 448, wait, @visit hesper, @visit tilly, map"));
}

#[test]
fn the_inner_voice_keeps_each_stances_rate_and_each_backgrounds_words() {
    let thought = |background: &str, stance: &str, seconds: f32| {
        let steps = stepping(&format!("{stance}, wait {}", (seconds * 60.0) as u32));
        let scenario = Scenario::parse(&format!("background = '{background}'\n{steps}")).unwrap();
        Keyboard::watch(&scenario).hud.unwrap().thought
    };
    for (stance, rate) in
        [("stance-up", 0.4), ("wait", 1.0), ("stance", 1.5), ("stance, stance", 2.0)]
    {
        let due = 16.0 / rate;
        assert!(
            thought("smuggler", stance, due - 0.2).is_none()
                && thought("smuggler", stance, due + 0.2).is_some()
        );
    }
    assert_ne!(thought("smuggler", "wait", 17.0), thought("detective", "wait", 17.0));
}
