//! The tide, and what `check` makes of it, of fairy holes and rings, and of crawlways and beams.

use serde_json::json;

use crate::support::town::marsh;
use crate::support::{Folder, Playable, assert_near, run, snapshot, tile_of};

/// What `check` says of the marsh's files, with one of its rooms changed.
fn faults_with(room: &str, changes: &[(&str, &str)]) -> String {
    let (folder, name) = (Folder::marsh(), format!("mod/rooms/marsh-{room}.toml"));
    let changed = changes.iter().fold(folder.read(&name), |text, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replace(old, new)
    });
    // The game's own rooms cannot be reached from here, which is a fault too.
    let said = folder.write(&name, changed).complaint("check mod");
    said.lines().filter(|line| line.starts_with("mod")).collect::<Vec<_>>().join("\n")
}

#[test]
fn each_wait_turns_it() {
    let tides: Vec<_> = (0..7)
        .map(|waits| {
            run(&marsh(
                "tide",
                [18.5, 5.0],
                "",
                &format!("wait, {} wait", "pass-time,".repeat(waits)),
            ))["tide"]
                .clone()
        })
        .collect();
    assert_eq!(tides, ["high", "low", "high", "low", "high", "low", "high"]);
}

#[test]
fn it_is_where_the_hour_says_on_entry_and_carries_a_swimmer_as_it_turns() {
    let level = |keys, steps| tile_of(&run(&marsh("tide", [8.5, 14.0], keys, steps)), "player")[1];
    assert_eq!(level("time = 0.25", "wait 200"), 14.0);
    assert_near(level("time = 0.4", "wait 200"), 6.8, 0.05);
    assert_eq!(level("", "wait 3900"), 14.0, "the first day's morning lasts a minute");
    let turning = |steps| marsh("tide", [18.5, 5.0], "", steps);
    assert_eq!(run(&turning("pass-time, wait 99, @reload, wait"))["signals"], json!([]));
    assert!(
        turning("wait, pass-time, wait 9")
            .scene()
            .hud
            .unwrap()
            .news
            .contains(&"The tide is going out.".into())
    );
    snapshot("the_tide_about_to_turn", &turning("wait 2900"));
}

#[test]
fn check_finds_its_own_way_by_latch_ring_crawlway_mirror_and_tide() {
    assert_eq!(faults_with("holes", &[]), "");
    let closed = faults_with(
        "holes",
        &[(
            "###########@################################\n.",
            "############################################\n.",
        )],
    );
    assert!(
        closed.contains("this purse cannot be reached")
            && closed.contains("`bond` cannot be reached"),
        "{closed}"
    );
    let always_high = faults_with(
        "tide",
        &[
            (", signal = \"not high-tide\", drains = 8, time = 4", ""),
            ("signal = \"not high-tide\"", "signal = 'x'"),
            ("tidal = true", "tidal = true\nsignals = [{ id = 'x' }]"),
        ],
    );
    assert!(
        always_high.contains("this purse cannot be reached")
            && always_high.contains("work without `tide`"),
        "{always_high}"
    );
}

#[test]
fn check_finds_a_ring_that_leads_round_a_gate_or_into_a_trap() {
    let one_way = faults_with(
        "holes",
        &[("{ at = [39.5, 10] }, { at = [33.5, 10] }", "{ at = [39.5, 10] }")],
    );
    assert!(one_way.contains("a trap: a player with `scout`, `bond`"), "{one_way}");
    let round = faults_with(
        "reeds",
        &[("covers =", "fairy_rings = [{ at = [13.5, 10] }, { at = [6.5, 10] }]\ncovers =")],
    );
    assert!(round.contains("this gate does not hold: it is passed without `prone`"), "{round}");
}

#[test]
fn check_finds_a_trap_that_only_one_tide_leads_into() {
    let pit = [(
        "#......................#\n#..............#########\n#..............#########\n#..............#########\n#..............#########\n#.P..H.........#########",
        "#......................#\n#..............######..#\n#..............######..#\n#..............######..#\n#..............######..#\n#.P..H.........######..#",
    )];
    let said = faults_with("tide", &pit);
    assert!(said.contains("a trap") && said.contains("column 2"), "{said}");
}

#[test]
fn a_tide_that_is_named_in_a_room_without_one_is_a_fault() {
    let said = faults_with("reeds", &[("needs = [\"prone\"]", "tide = 'low'")]);
    assert!(said.contains("this names a `tide`, and the room is not `tidal`"), "{said}");
}

#[test]
fn a_swimmer_can_wait_for_it() {
    let end = run(&marsh("tide", [8.5, 6.8], "", "wait 60, pass-time, wait 400"));
    assert_eq!((&end["tide"], tile_of(&end, "player")[1]), (&json!("low"), 14.0));
}
