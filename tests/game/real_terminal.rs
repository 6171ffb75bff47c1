//! The real binary in a pty.

use rustix::process::Signal;

use crate::support::pty::{Pty, Setup, game};
use crate::support::town::{IN_THE_WAREHOUSE, PLAY, STREET};
use crate::support::{Folder, number};

const ESC: &str = "\x1b";

pub fn walks_past(pty: &mut Pty, folder: &Folder, x: f64) {
    let past = |report: &serde_json::Value| number(report, "player.x") > x;
    pty.until("the walk", |_| folder.reports("trace").last().is_some_and(past));
}

#[test]
fn a_player_starts_walks_saves_quits_and_comes_back_to_their_own_ghost() {
    let folder = Folder::town();
    let mut pty = Pty::start(&folder, "--trace trace --content town");
    pty.sees("▸ New Game").send("\r").sees("Type a name").send("Ada\r");
    pty.sees("< Smuggler >").send("\x1b[C").sees("< Detective >").send("\r").sees("▸ Begin");
    pty.send("\r").sees(STREET).sees("Latched").send("d");
    walks_past(&mut pty, &folder, 700.0);
    pty.send(ESC).sees("▸ Resume").choose("Save").sees("Saved.");
    pty.choose("Quit").exits_restored();
    let left = folder.reports("trace").pop().unwrap();
    assert_eq!(number(&left, "ghost.runs"), 3.0);

    let mut pty = Pty::start(&folder, "--trace trace --content town");
    pty.sees("▸ Select Game").send("\r").sees("▸ Ada").sees("Detective").send("\r");
    pty.sees("Welcome back, Ada.").send("\x03").exits_restored();
    let back = folder.reports("trace").pop().unwrap();
    assert_eq!(back["player"]["x"], left["player"]["x"]);
    assert_eq!(number(&back, "ghost.runs"), 4.0);
}

#[test]
fn a_signal_saves_and_restores_the_terminal() {
    let stops = [Signal::TERM, Signal::HUP, Signal::INT, Signal::QUIT, Signal::USR1, Signal::XCPU];
    #[cfg(target_os = "linux")]
    let stops = [&stops[..], &[Signal::POWER, Signal::IO]].concat();
    for signal in stops {
        let folder = Folder::town();
        let mut pty = Pty::start(&folder, PLAY);
        pty.sees(STREET).send("d");
        walks_past(&mut pty, &folder, 260.0);
        pty.signal(signal).exits_restored();
        assert!(folder.json("saves/ada.json")["player"]["at"][0].as_f64().unwrap() > 260.0);
    }
}

#[test]
fn a_closed_terminal_saves_and_exits_with_or_without_a_hang_up() {
    for is_detached in [false, true] {
        let (folder, script) = (Folder::town(), format!("exec {}", game(PLAY)));
        let mut pty = Pty::run(&script, &folder, Setup { is_detached, ..Setup::answering() });
        walks_past(pty.sees(STREET).send("d"), &folder, 260.0);
        assert!(pty.close().exits());
        assert!(number(&folder.json("saves/ada.json"), "player.at.0") > 260.0);
    }
}

#[test]
fn a_frozen_terminal_holds_up_neither_play_nor_saving() {
    let folder = Folder::town();
    let mut pty = Pty::start(&folder, PLAY);
    walks_past(pty.sees(STREET).stall().send("d"), &folder, 900.0);
    assert!(pty.signal(Signal::TERM).exits());
    assert!(number(&folder.json("saves/ada.json"), "player.at.0") > 900.0);
}

#[test]
fn suspending_under_a_shell_stops_the_script_that_started_the_game_too() {
    let folder = Folder::town();
    folder.write("start.sh", game(PLAY) + "\necho over");
    let mut pty = Pty::run("PS1='ready> ' exec sh -i", &folder, Setup::answering());
    pty.sees("ready>").send("sh start.sh\r").sees(STREET).send("\x1a").sees("Stopped");
    pty.send("fg\r").sees("▸ Resume").send("\x03").sees("over");
}

#[test]
fn a_stop_from_outside_returns_paused_and_redrawn() {
    let folder = Folder::town();
    let mut pty = Pty::start(&folder, PLAY);
    pty.sees(STREET).signal(Signal::STOP).signal(Signal::CONT).sees("▸ Resume");
    pty.sees(STREET).send("\x03").exits_restored();
}

#[test]
fn any_size_is_survived() {
    let folder = Folder::town();
    let mut pty = Pty::start(&folder, PLAY);
    pty.sees(STREET).resize(1, 2);
    pty.until("a pause", |_| {
        folder.reports("trace").last().is_some_and(|last| last["paused"] == true)
    });
    for (columns, rows) in [(1, 1), (2, 300), (1200, 3), (1100, 40), (60, 18)] {
        let frames = pty.frames();
        pty.resize(columns, rows).until("a frame", |pty| pty.frames() > frames);
    }
    pty.resize(80, 24).sees(STREET).sees("▸ Resume").send("\x03").exits_restored();
}

#[test]
fn suspending_gives_the_terminal_back_and_returns_paused() {
    let folder = Folder::town();
    let mut pty = Pty::start(&folder, PLAY);
    pty.sees(STREET).send("\x1a").until("a restored terminal", |pty| pty.is_restored());
    pty.stops().signal(Signal::CONT);
    pty.sees("Paused").send("\x03").exits_restored();
}

#[test]
fn a_terminal_that_reports_releases_plays_with_held_keys() {
    let folder = Folder::town();
    let mut pty = Pty::start(&folder, PLAY);
    pty.sees("Latched").send("\x1b[?15u").sees("Held keys").send("\x1b[100u");
    walks_past(&mut pty, &folder, 260.0);
    pty.send("\x1b[100;1:3u").until("a standstill in the open street", |_| {
        let xs: Vec<f64> = folder.reports("trace").iter().map(|r| number(r, "player.x")).collect();
        xs[xs.len() - 10] == xs[xs.len() - 1] && xs[xs.len() - 1] < 1200.0
    });
}

#[test]
fn too_small_a_terminal_pauses_and_says_what_it_needs() {
    let folder = Folder::town();
    let mut pty = Pty::start(&folder, PLAY);
    pty.sees(STREET).resize(59, 10).sees("needs 60 x 18; this is 59 x 10");
    pty.resize(100, 30).sees("▸ Resume");
}

#[test]
fn a_scenario_hands_over_the_controls_and_saves_nothing() {
    let folder = Folder::town();
    folder.write("s.toml", "room = 'test-inn'\nsteps = ['right 10']");
    let mut pty = Pty::start(&folder, "play --scenario s.toml --content town --trace trace");
    pty.sees("Sample Inn").until("the script's end", |_| folder.reports("trace").len() > 10);
    walks_past(pty.send("d"), &folder, 200.0);
    pty.send("\x03").exits_restored();
    assert!(!folder.path("saves").exists());
}

const MOVE: u8 = 35;
const RIGHT_DRAG: u8 = 34;

/// Between Tilly, at column 22, and Brannoch, at column 34.
fn in_the_warehouse(folder: &Folder) -> Pty {
    folder.write("s.toml", IN_THE_WAREHOUSE);
    let mut pty = Pty::start(folder, "play --scenario s.toml --content town --trace trace");
    pty.sees("Tilly");
    pty
}

#[test]
fn the_mouse_hovers_over_someone_and_clicks_a_verb() {
    let folder = Folder::town();
    let mut pty = in_the_warehouse(&folder);
    let latest = || folder.reports("trace").pop().unwrap_or_default();
    pty.mouse(MOVE, (34, 15), 'M').sees("Brannoch");
    pty.mouse(MOVE, (70, 5), 'M').until("no target", |_| latest()["insert"]["target"].is_null());
    let verb = pty.mouse(MOVE, (22, 15), 'M').find("Show the manifest");
    let talk = (verb.0, verb.1 + 1);
    pty.mouse(MOVE, talk, 'M').sees("E Talk");
    let hovered = folder.reports("trace").len();
    pty.until("a long hover", |_| folder.reports("trace").len() > hovered + 60);
    pty.mouse(0, verb, 'M').mouse(0, verb, 'm').sees("to go on");
    pty.until("the quest to move on", |pty| {
        pty.mouse(0, (40, 10), 'M');
        latest()["quests"]["crate"]["step"] == "foreman"
    });
}

#[test]
fn the_radial_takes_a_drag_and_release_or_two_clicks() {
    let folder = Folder::town();
    let mut pty = in_the_warehouse(&folder);
    let wait = pty.mouse(2, (50, 10), 'M').find("Wait");
    pty.mouse(RIGHT_DRAG, wait, 'M').sees("[◔ Wait]").mouse(2, wait, 'm').sees("Midmorning");

    // A trackpad sends both halves of a right-click at once. Here it is too near the edge to centre on.
    let comms = pty.mouse(2, (78, 2), 'M').mouse(2, (78, 2), 'm').find("Comms");
    pty.mouse(MOVE, comms, 'M').sees("[≡ Comms]").mouse(0, comms, 'M').sees("[Messages]");
    let people = pty.find("People");
    let close = pty.mouse(0, people, 'M').sees("[People]").find("×");
    pty.mouse(0, close, 'M').sees("Space jump");
}

#[test]
fn a_flood_of_mouse_moves_does_not_swallow_a_jump() {
    let folder = Folder::town();
    let mut pty = in_the_warehouse(&folder);
    pty.send(&("\x1b[<35;9;9M".repeat(10_000) + " "));
    pty.until("a jump", |_| {
        folder.reports("trace").iter().any(|report| number(report, "player.y") < 374.0)
    });
}

#[test]
fn without_a_terminal_the_game_says_so_and_starts_nothing() {
    let folder = Folder::town();
    assert!(folder.complaint("play --name Ada").contains("needs a terminal"));
    assert!(!folder.path("saves").exists());
}
