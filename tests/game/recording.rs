//! `play --record`, replays, and films.

use crate::real_terminal::walks_past;
use crate::support::pty::Pty;
use crate::support::town::{IN_THE_WAREHOUSE, PLAY, STREET};
use crate::support::{Folder, alone, drawn, field, files_under, number};

/// The replay ends on the hash that the live game's trace ended on.
fn assert_replays(folder: &Folder) {
    let live = folder.reports("trace").pop().unwrap();
    let elsewhere = Folder::town();
    let replayed =
        elsewhere.write("r.toml", folder.read("r.toml")).printed("run r.toml --content town");
    let replayed: serde_json::Value = serde_json::from_str(&replayed).unwrap();
    assert_eq!((&replayed["hash"], &replayed["player"]), (&live["hash"], &live["player"]));
}

fn ticks_on(pty: &mut Pty, folder: &Folder) {
    let ticks = folder.reports("trace").len();
    pty.until("more ticks", |_| folder.reports("trace").len() > ticks + 10);
}

#[test]
fn a_new_game_and_then_its_save_replay_to_the_same_hash() {
    let folder = Folder::town();
    for (keys, x) in [("d ", 500.0), ("\x1b[?15u\x1b[100u\x1b[32u", 800.0)] {
        let _ = std::fs::remove_file(folder.path("trace"));
        let mut pty = Pty::start(&folder, &format!("{PLAY} --record r.toml"));
        walks_past(pty.sees(STREET).send(keys), &folder, x);
        ticks_on(pty.send("\x1b").sees("▸ Resume").send("\r").send("jv"), &folder);
        pty.send("\x03").exits_restored();
        assert_replays(&folder);
    }
    assert!(folder.read("r.toml").contains("saved = "));
}

#[test]
fn a_scenario_with_the_mouse_a_conversation_and_the_radial_replays_to_the_same_hash() {
    let folder = Folder::town();
    folder.write("s.toml", format!("{IN_THE_WAREHOUSE}\nsteps = ['@coins 5', 'wait 3']\n[[spawn]]\nkind = 'moth'\nat = [40, 40]"));
    let mut pty =
        Pty::start(&folder, "play --scenario s.toml --record r.toml --trace trace --content town");
    pty.sees("Tilly").until("the script's end", |_| folder.reports("trace").len() > 5);
    let verb = pty.mouse(35, (22, 15), 'M').find("Show the manifest");
    pty.mouse(35, verb, 'M').mouse(0, verb, 'M').sees("to go on");
    pty.until("the talk's end", |pty| {
        pty.send("\x1b[B\r");
        folder.reports("trace").pop().unwrap()["dialogue"].is_null()
    });
    ticks_on(pty.send("q").sees("Comms"), &folder);
    ticks_on(pty.send("\x1b[D\r").sees("Midmorning").send("a"), &folder);
    pty.send("\x03").exits_restored();
    assert_replays(&folder);
}

#[test]
fn a_replay_that_drifts_says_at_which_tick() {
    let folder = Folder::new();
    folder.write("s.toml", drawn(&field(), "at = [208, 384]", "right 100, jump 30, lantern"));
    let mut pty = Pty::start(&folder, "play --scenario s.toml --record r.toml --trace trace");
    pty.until("the script's end", |_| folder.reports("trace").len() > 140)
        .send("\x03")
        .exits_restored();
    folder.write("mod/tuning.toml", "jump.height = 2");
    let complaint = folder.complaint("run r.toml --content mod");
    assert!(
        complaint.contains("r.toml:")
            && complaint.contains("drifts from the recording at tick 101:"),
        "{complaint}"
    );
    let unchecked = folder.read("r.toml").split("hash =").next().unwrap().to_owned();
    let report = folder.write("r.toml", unchecked).printed("run r.toml --content mod");
    assert!(number(&serde_json::from_str(&report).unwrap(), "player.x") > 500.0);
}

const STROLL: &str = "steps = ['right 45', 'right+jump 15']";

#[test]
fn an_asciicast_ends_on_the_scenarios_last_frame() {
    let folder = Folder::town();
    let progress =
        folder.write("s.toml", STROLL).output("export s.toml --content town --out s.cast").stderr;
    assert!(String::from_utf8(progress).unwrap().ends_with("s.cast: 100 % of 60 ticks\n"));
    let events = folder.reports("s.cast");
    assert_eq!((&events[0]["version"], &events[0]["width"]), (&2.into(), &80.into()));
    assert!((0.95..1.0).contains(&number(events.last().unwrap(), "0")) && events.len() > 20);
    let mut emulator = vt100::Parser::new(24, 80, 0);
    events[1..].iter().for_each(|event| emulator.process(event[2].as_str().unwrap().as_bytes()));
    let last = events.last().unwrap()[2].as_str().unwrap();
    assert!(
        !emulator.screen().hide_cursor() && last.contains("\x1b[?7h"),
        "it restores the terminal"
    );
    let shown: Vec<String> = emulator.screen().rows(0, 80).map(|row| format!("{row:80}")).collect();
    assert_eq!(shown, folder.printed("frame s.toml --content town").lines().collect::<Vec<_>>());
}

#[test]
fn a_gif_lasts_as_long_as_the_scenario_and_ends_on_its_last_frame() {
    let folder = Folder::town();
    folder
        .write("s.toml", STROLL)
        .printed("export s.toml --content town --out s.gif --fps 10 --from 30");
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder =
        options.read_info(std::fs::File::open(folder.path("s.gif")).unwrap()).unwrap();
    let (mut shown, mut delays) = (vec![[0; 3]; 720 * 432], Vec::new());
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        delays.push(frame.delay);
        for (index, pixel) in frame.buffer.chunks(4).enumerate().filter(|(_, pixel)| pixel[3] > 0) {
            let (x, y) = (index % usize::from(frame.width), index / usize::from(frame.width));
            shown[(usize::from(frame.top) + y) * 720 + usize::from(frame.left) + x]
                .copy_from_slice(&pixel[..3]);
        }
    }
    assert_eq!(delays[..5], [10; 5]);
    let png = folder.output("frame s.toml --content town --format png").stdout;
    folder.output("frame s.toml --content town --out last.PNG");
    assert_eq!(std::fs::read(folder.path("last.PNG")).unwrap(), png, "the name chooses the format");
    let mut reader = png::Decoder::new(std::io::Cursor::new(png)).read_info().unwrap();
    let mut exact = vec![0; 720 * 432 * 3];
    reader.next_frame(&mut exact).unwrap();
    let error: u64 = shown
        .as_flattened()
        .iter()
        .zip(&exact)
        .map(|(shown, exact)| u64::from(shown.abs_diff(*exact)))
        .sum();
    assert!(error < 4 * exact.len() as u64, "{error}");
}

#[test]
fn a_failed_export_leaves_the_old_file() {
    let folder = Folder::new();
    folder
        .write("s.toml", "steps = ['wait 5', 'verb 1']\nmap = '''\n.P.\n###'''")
        .write("s.gif", "old");
    assert!(
        folder.complaint("export s.toml --out s.gif").contains("s.toml:1: nothing is in reach")
    );
    assert!(folder.complaint("export s.toml --out s.mp4").contains(".gif or .cast"));
    assert_eq!(folder.read("s.gif"), "old");
}

#[test]
fn an_export_that_is_stopped_leaves_nothing() {
    use rustix::process::Signal;
    for signal in [None, Some(Signal::TERM), Some(Signal::HUP)] {
        let folder = Folder::new();
        folder.write("s.toml", alone("right 100000"));
        let mut pty = Pty::start(&folder, "export s.toml --out s.gif");
        pty.sees("0 % of");
        match signal {
            Some(signal) => pty.signal(signal),
            None => pty.send("\x03"),
        };
        assert!(!pty.exits());
        assert_eq!(files_under(&folder.path("")), [folder.path("s.toml")]);
    }
}
