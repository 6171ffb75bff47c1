//! Pockets, conversations, quests, the journal, the map and the inner voice.

use proptest::prelude::*;
use serde_json::{Value, json};
use wornlight::FrameOptions;
use wornlight::frontend::Scene;

use crate::shipped_story::SMUGGLERS_WAY;
use crate::support::keyboard::Keyboard;
use crate::support::town::{in_room, town};
use crate::support::{Folder, Playable, run, seeded, snapshot, stepping};

const FILL_POCKETS: &str = "@do give glove, @do give tide-table, @do give ticket, @do give bottle, \
    @do give spanner, @do give eel-bucket,";

pub fn played_as(background: &str, steps: &str) -> Value {
    run(&town(&format!("background = '{background}'"), steps))
}

fn scene(steps: &str) -> Scene {
    town("", steps).scene()
}

pub fn holds(list: &Value, id: &str) -> bool {
    list.as_array().unwrap().contains(&json!(id))
}

pub fn screen(steps: &str) -> String {
    town("", steps).frame(FrameOptions::default()).unwrap().to_text()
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
    let made_room = played_as("smuggler", &format!("{refused} place 4, @visit wick, verb take"));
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
    let placed = "right 60, wait 10, place 1, @goto 384 512, up, wait 60, @reload,";
    let pockets = scene(placed).hud.unwrap().pockets;
    assert!(
        pockets[0].is_none()
            && pockets[1].as_ref().is_some_and(|item| item.art.as_ref() == "access-token")
    );
    assert!(screen(&format!("{placed} map")).contains("∙ Left here"));
    let back =
        played_as("smuggler", &format!("{placed} wait 60, up, wait, @goto 430 512, verb take"));
    assert_eq!(back["inventory"][0], "manifest-copy");
}

#[test]
fn an_item_left_in_a_room_that_has_gone_comes_back_to_the_player() {
    let folder = Folder::new();
    Keyboard::in_new_game().keys("i").choose("Manifest copy").choose("Place it here").play(&folder);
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
        x in prop::sample::select(&[90, 400, 700][..]),
    ) {
        let wander = |steps: &str| run(&in_room("warehouse", &format!("@goto {x} 100, {steps}")));
        let mut steps = format!("{}, wait 200,", steps.join(","));
        for item in ["manifest-copy", "access-token", "comm-log"] {
            if !holds(&wander(&steps)["inventory"], item) {
                steps += &format!("@visit {item}, wait 30, verb take,");
            }
        }
        let report = wander(&format!("{steps} {SMUGGLERS_WAY}"));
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
fn a_full_inventory_gives_way_to_a_dialogue_of_four_rows() {
    let beside =
        format!("{FILL_POCKETS} wait 700, @goto 384 512, up, wait, @goto 704 416, wait, left 10,");
    let rows_of =
        |text: &str| text.lines().map(|line| line.chars().collect()).collect::<Vec<Vec<char>>>();
    let rows = rows_of(&screen(&format!("{FILL_POCKETS} wait 700, @goto 384 512, wait 60")));
    for slot in 0..9 {
        assert_eq!(rows[22 - slot / 3 * 2][63 + slot % 3 * 6], char::from(b'1' + slot as u8));
    }
    let talking = format!("{beside} verb about work,");
    for (name, steps) in [("a_page", talking.clone()), ("replies", format!("{talking} read"))] {
        snapshot(&format!("dialogue_with_{name}"), &town("", &steps));
        let (text, dialogue) = (screen(&steps), scene(&steps).hud.unwrap().dialogue.unwrap());
        let boxed: String = rows_of(&text)[19..23].iter().flatten().collect();
        let said = [dialogue.text, dialogue.replies.join(" ")].join(" ");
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
        "@goto 160 288, wait",
    ] {
        let only_going_there = steps.split(',').next().unwrap();
        assert!(known(steps) > known(only_going_there), "{steps}");
    }
}

#[test]
fn the_journal_shows_the_graph_and_the_next_step() {
    assert!(screen("journal, select Crate 114").contains("Tilly"));
    let people = screen("journal, right, right, select Tilly");
    assert!(people.contains("A friend") && people.contains("See also:"), "{people}");
}

#[test]
fn the_inner_voice_keeps_each_stances_rate_and_each_backgrounds_words() {
    let thought = |background: &str, stance: &str, seconds: f32| {
        let steps = format!("{stance}, wait {}", (seconds * 60.0) as u32);
        town(&format!("background = '{background}'"), &steps).scene().hud.unwrap().thought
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
