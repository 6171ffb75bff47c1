//! Rooms that are read when they are needed, and surveys that are kept between checks.

use std::fs;

use crate::support::mods::hall;
use crate::support::{Folder, files_under};

const START: &str = "room = 'yard'\nat = [48, 320]";

/// `yard` has a door to `annex`, among more rooms than are read at the start.
fn large_mod(annex: &str) -> Folder {
    let (folder, door) = (Folder::new(), |to| {
        format!("exits = [{{ id = 'a', at = [1.5, 10], to = '{to}', arrive = 'a' }}]")
    });
    (0..20).for_each(|number| _ = folder.room(&format!("spare-{number}"), &hall(10), ""));
    folder.room("yard", &hall(10), &door("annex")).room(
        "annex",
        &hall(10),
        &format!("{}\n{annex}", door("yard")),
    );
    folder
}

#[test]
fn a_large_mods_room_is_read_and_checked_when_it_is_entered() {
    assert_eq!(large_mod("").end_of(START, "up, wait")["room"], "annex");
    for (keys, said) in [
        ("nonsense", "annex.toml:16: "),
        ("things = [{ id = 'nobody', at = [3, 10] }]", "annex.toml:16: unknown thing `nobody`"),
    ] {
        let folder = large_mod(keys);
        assert_eq!(folder.end_of(START, "right 5")["room"], "yard");
        assert!(
            folder.fault_of_mod(START, "up, wait").contains(said),
            "{}",
            folder.fault_of_mod(START, "up, wait")
        );
        assert!(folder.fault_of_mod("room = 'annex'", "").contains(said));
        assert!(folder.complaint("check mod").contains(said));
    }
}

#[test]
fn a_beacon_of_a_room_that_has_not_been_read_is_known_to_the_story_and_to_a_save() {
    let beacon = "beacons = [{ id = 'sill', kind = 'plant', art = 'purse', at = [1.5, 10], colour = '#ffffff', \
                  name = 'Sill', story = 'S', fact = 'F', reward = 'flow-shard' }]";
    let folder = large_mod(beacon);
    folder.write("mod/story/a.toml", "[remarks.sill-seen]\nif = ['knows sill']\ntext = 'Ah.'");
    let end = folder.end_of(START, "up, wait 60, up, wait, @reload, @flow 999, wait");
    assert!(end["room"] == "yard" && end["player"]["flow"] == 115.0, "{end}");
    assert!(end["knows"].as_array().unwrap().contains(&"sill".into()));
}

#[cfg(unix)]
#[test]
fn a_player_is_told_of_a_room_that_cannot_be_read_and_plays_on() {
    let folder = large_mod("nonsense");
    let mut game = crate::support::pty::Pty::start(
        folder.write("s.toml", START),
        "play --scenario s.toml --content mod",
    );
    game.sees("yard").send("w").sees("annex.toml:16").send("\x03").exits_restored();
}

#[test]
fn a_check_plays_again_only_the_rooms_whose_ground_has_changed() {
    let folder = large_mod("purses = [{ at = [8.5, 10], coins = 1 }]");
    folder.write("mod/game.toml", "start_room = 'yard'");
    let faults =
        || folder.complaint("check mod").lines().filter(|line| line.contains("annex")).count();
    let surveys = || {
        let written = |file: &std::path::PathBuf| fs::metadata(file).unwrap().modified().unwrap();
        files_under(&folder.path("cache")).iter().map(written).collect::<Vec<_>>()
    };
    let (first, cold) = (folder.complaint("check mod"), surveys());
    let annex = folder.read("mod/rooms/annex.toml");
    folder.write("mod/rooms/annex.toml", annex.replace("name = 'annex'", "name = 'Annex'"));
    assert_eq!(
        (folder.complaint("check mod"), surveys(), cold.len()),
        (first.clone(), cold.clone(), 2)
    );

    folder.write("mod/rooms/annex.toml", annex.replace("..........\n", ".....#....\n"));
    assert_eq!(faults(), 1, "the purse is walled off");
    assert!(surveys()[0] != cold[0] && surveys()[1] == cold[1]);

    folder
        .write("mod/rooms/annex.toml", &annex)
        .write("cache/surveys/room-yard.survey", "damaged beyond all reading");
    assert_eq!(folder.complaint("check mod"), first);
    let before = surveys();
    folder.write("mod/tuning.toml", "jump.height = 4").complaint("check mod");
    assert!(surveys().iter().zip(before).all(|(now, before)| *now != before));
}

#[cfg(unix)]
#[test]
fn a_check_on_a_terminal_shows_how_far_it_has_come() {
    let folder = large_mod("");
    let mut check = crate::support::pty::Pty::start(
        folder.write("mod/game.toml", "start_room = 'yard'"),
        "check mod",
    );
    check.sees("faults");
    assert!(check.written().contains("Playing from 10 of 20 places to stand"));
    assert!(!check.screen().contents().contains("places to stand"));
}
