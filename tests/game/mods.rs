//! `--content`: reloading while playing, limits, and files as people really save them.

use std::fs;
use std::path::Path;

use crate::support::keyboard::key_line;
use crate::support::pty::Pty;
use crate::support::{Folder, in_repository, run, shipped};

const SHED: &str =
    "name = 'Shed'\nmap = '''\n..........\n..........\n.P........\n##########\n'''\n";

#[test]
fn an_edit_is_taken_up_in_play_and_a_broken_one_keeps_the_last_good_content() {
    let folder = Folder::new();
    folder
        .write("mod/rooms/shed.toml", SHED)
        .write("s.toml", "room = 'shed'\ncoins = 7\nsteps = ['right 30']");
    let mut pty = Pty::start(&folder, "play --scenario s.toml --content mod --trace trace");
    pty.sees("Shed").until("the script's end", |_| folder.reports("trace").len() > 60);
    let before = folder.reports("trace").pop().unwrap();
    folder.write("mod/rooms/shed.toml", SHED.replace("Shed", "Barn"));
    pty.sees("Barn");
    folder.write("mod/rooms/shed.toml", SHED.replace(".P.", ".P?"));
    pty.sees("shed.toml:5: column 3").sees("Barn");
    folder.write("mod/rooms/shed.toml", SHED).write("mod/terminal.toml", "icons.heart = 'H'");
    pty.sees("Shed")
        .sees("HHHHH")
        .until("no error", |pty| !pty.screen().contents().contains("shed.toml"));
    let after = folder.reports("trace").pop().unwrap();
    assert_eq!(
        (&after["player"], &after["ghost"]["runs"]),
        (&before["player"], &before["ghost"]["runs"])
    );
    fs::remove_file(folder.path("mod/rooms/shed.toml")).unwrap();
    pty.sees("unknown room `shed`").send("\x03").exits_restored();
}

#[test]
fn a_saved_game_whose_room_is_deleted_goes_back_to_the_start() {
    let folder = Folder::new();
    folder.write("mod/rooms/shed.toml", SHED).write("mod/game.toml", "start_room = 'shed'");
    let mut pty = Pty::start(&folder, "play --name Ada --content mod");
    pty.sees("Shed").send("\x1b").sees("▸ Resume");
    ["mod/game.toml", "mod/rooms/shed.toml"]
        .iter()
        .for_each(|name| fs::remove_file(folder.path(name)).unwrap());
    pty.sees(&shipped::start_name()).sees("▸ Resume").send("\x03").exits_restored();
    let start = &run("")["player"];
    assert_eq!(
        folder.json("saves/ada.json")["player"]["at"],
        serde_json::json!([start["x"], start["y"]])
    );
}

#[test]
fn content_past_a_limit_is_refused() {
    let list = |key: &str, entry: &str, count| {
        format!("{SHED}{key} = [\n{}]", format!("{entry},\n").repeat(count))
    };
    let cases = [
        (
            list("spawns", "{ kind = 'moth', at = [1, 1] }", 201),
            "shed.toml:209: a room may have at most 200 spawns",
        ),
        (list("echoes", "{ at = [1, 1], radius = 1 }", 1001), "at most 1000 echoes"),
        (
            list("props", "{ art = 'cat', at = [1, 1], repeat = [100, 100] }", 3),
            "shed.toml:11: a room may have at most 20000 props",
        ),
        (format!("name = ''\nmap = '{}'", "#".repeat(1001)), "over the limit of 1000 a side"),
    ];
    let folder = Folder::new();
    for (room, cause) in cases {
        let complaint = folder
            .write("s.toml", "")
            .write("mod/rooms/shed.toml", room)
            .complaint("run s.toml --content mod");
        assert!(complaint.contains(cause), "{complaint}");
    }
    (0..1000).for_each(|number| _ = folder.write(&format!("mod/story/{number}.toml"), ""));
    assert!(folder.complaint("check mod").contains("limit of 1000 content files"));
}

/// CRLF, a byte order mark, trailing spaces, and `2` for `2.0`.
fn untidily(text: &str) -> String {
    let whole = [".0,", ".0]", ".0\n", ".0 "]
        .iter()
        .fold(text.to_owned(), |text, end| text.replace(end, &end[2..]));
    format!("\u{feff}{}", whole.replace('\n', " \t\r\n"))
}

fn copy_untidily(from: &Path, to: &str, folder: &Folder) {
    for path in fs::read_dir(from).unwrap().map(|entry| entry.unwrap().path()) {
        let to = format!("{to}/{}", path.file_name().unwrap().to_str().unwrap());
        match path.is_dir() {
            true => copy_untidily(&path, &to, folder),
            false => drop(folder.write(&to, untidily(&fs::read_to_string(path).unwrap()))),
        }
    }
}

#[test]
fn all_the_content_a_scenario_and_settings_mean_the_same_however_they_are_saved() {
    let folder = Folder::new();
    copy_untidily(&in_repository("content"), "mod", &folder);
    let scenarios = [
        "time = 1.0\nsteps = [\n'@visit tilly',\n'wait 20',\n'interact',\n]\n",
        "map = '''\n.....\n.P.L.\n#####\n'''\nghosts = [[[0.0, 64.0], [99.0, 64.0]]]\nsteps = ['right+jump 9']\n",
    ];
    for scenario in scenarios {
        folder.write("tidy.toml", scenario).write("untidy.toml", untidily(scenario));
        for command in ["run", "frame --format snapshot"] {
            assert_eq!(
                folder.printed(&format!("{command} untidy.toml --content mod")),
                folder.printed(&format!("{command} tidy.toml"))
            );
        }
    }
    folder.write(
        "settings.toml",
        untidily("run_mode = 'hold'\nmusic_volume = 3.0\n[keys]\njump = ['tab']\n"),
    );
    let hint = key_line(&folder);
    assert!(hint.starts_with("Hold to run") && hint.contains("Tab jump"), "{hint}");
}

#[test]
fn the_room_in_the_docs_is_sound_and_can_be_played() {
    let (folder, page) =
        (Folder::new(), fs::read_to_string(in_repository("docs/first-room.md")).unwrap());
    let room = page.split("```toml\n").nth(1).unwrap().split("```").next().unwrap();
    folder
        .write("mod/rooms/attic.toml", room)
        .write("s.toml", "room = 'attic'\nsteps = ['right 40']");
    let report: serde_json::Value =
        serde_json::from_str(&folder.printed("run s.toml --content mod")).unwrap();
    assert_eq!(
        (&report["beacons"][0], &report["enemies"][0]["kind"]),
        (&"attic-1".into(), &"patroller".into())
    );
}
