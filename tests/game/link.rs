//! What the real binary sends, and how it takes to the terminal and the link that it finds.

use std::time::Duration;

use wornlight::FrameOptions;

use crate::real_terminal::walks_past;
use crate::support::pty::{Pty, Setup, game};
use crate::support::relay::Relay;
use crate::support::town::{PLAY, STREET, town};
use crate::support::{Folder, number};

fn over(relay: &Relay, folder: &Folder, arguments: &str) -> Pty {
    let script = format!("SSH_CONNECTION=far exec {}", game(arguments));
    Pty::run(&script, folder, Setup { relay: Some(relay.clone()), ..Setup::answering() })
}

/// Lean has no shade glyphs in truecolor, and full has them round the tunnel of sight.
fn is_full(pty: &mut Pty) -> bool {
    pty.screen().contents().matches(['░', '▒', '▓']).count() > 100
}

#[test]
fn quality_steps_down_on_a_slow_link_and_back_up_on_a_fast_one() {
    let (folder, relay) = (Folder::town(), Relay::new(256, 100));
    folder.write("s.toml", "time = 0.8\nat = [600, 512]");
    let mut pty = over(&relay, &folder, "play --scenario s.toml --content town --trace trace");
    pty.sees("The link is slow").until("lean", |pty| !is_full(pty));
    relay.set_speed(100_000);
    pty.until("full quality", |pty| {
        let x = number(&folder.reports("trace").pop().unwrap(), "player.x");
        is_full(pty.send(if x > 900.0 {
            "a"
        } else if x < 650.0 {
            "d"
        } else {
            ""
        }))
    });
}

#[test]
fn a_quality_that_is_chosen_is_kept_whatever_the_link() {
    let folder = Folder::town();
    folder.write("s.toml", "time = 0.8").write("settings.toml", "quality = 'Lean'");
    let mut pty = over(
        &Relay::new(256, 100),
        &folder,
        "play --scenario s.toml --content town --trace trace --quality full",
    );
    walks_past(pty.sees(STREET).send("d"), &folder, 900.0);
    assert!(is_full(&mut pty) && !pty.written().contains("is slow"));
    let mut pty = Pty::start(&folder, "play --scenario s.toml --content town");
    pty.until("a second of frames", |pty| pty.frames() > 15);
    assert!(!is_full(&mut pty));
}

#[test]
fn frames_are_dropped_on_a_slow_link_and_its_answers_never_reach_the_shell() {
    let (folder, relay) = (Folder::town(), Relay::new(256, 100));
    let script = format!(
        "{}; echo ready; read -r line; echo \"got [$line]\"; read -r line",
        game(&format!("{PLAY} --quality full"))
    );
    let mut pty = Pty::run(&script, &folder, Setup { relay: Some(relay), ..Setup::answering() });
    walks_past(pty.sees(STREET).send("d"), &folder, 1000.0);
    pty.send("\x03").sees("ready").send("x\r").sees("got [x]");
    assert!(pty.frames() * 3 < folder.reports("trace").len());
}

#[test]
fn a_remote_game_pauses_when_the_link_goes_silent() {
    let folder = Folder::town();
    let mut pty = over(&Relay::new(100_000, 0), &folder, PLAY);
    walks_past(pty.sees(STREET).send("d"), &folder, 260.0);
    pty.stall().until("a pause", |_| folder.reports("trace").pop().unwrap()["paused"] == true);
}

#[test]
fn nothing_is_sent_in_a_menu() {
    for (arguments, keys, menu) in
        [("", "", "New Game"), ("play --scenario s.toml --content town", "d\x1b", "Resume")]
    {
        let folder = Folder::town();
        let mut pty = Pty::start(folder.write("s.toml", ""), arguments);
        pty.until("a frame", |pty| pty.frames() > 0).send(keys).catches(menu);
        assert_eq!(pty.bytes_in(Duration::from_millis(1500)), 0, "at {menu}");
    }
}

#[test]
fn after_play_a_paused_screen_is_exactly_the_frame_that_is_exported() {
    let scenario = "steps = ['right 100', 'right+jump 30', 'left 20', 'pause']";
    let frame = town(scenario, "").frame(FrameOptions::default()).unwrap();
    let mut expected = vt100::Parser::new(24, 80, 0);
    expected.process(frame.to_ansi().trim_end().replace('\n', "\r\n").as_bytes());
    let look = |screen: &vt100::Screen| -> Vec<_> {
        let cells = (0..24 * 80).map(|index| screen.cell(index / 80, index % 80).unwrap());
        cells
            .map(|cell| {
                (
                    cell.bgcolor(),
                    (cell.contents() != " ").then(|| (cell.contents().to_owned(), cell.fgcolor())),
                )
            })
            .collect()
    };
    let folder = Folder::town();
    let mut pty =
        Pty::start(folder.write("s.toml", scenario), "play --scenario s.toml --content town");
    pty.until("the same cells", |pty| look(pty.screen()) == look(expected.screen()));
    assert!(pty.written().contains("\x1b[P"), "rows were shifted on the way");
}

#[test]
fn late_answers_bring_truecolor_repeats_or_ascii() {
    let folder = Folder::town();
    let mut pty = Pty::start_after("unset COLORTERM", &folder, PLAY);
    let since = |pty: &mut Pty, answer: &str| {
        let before = pty.written().len();
        pty.send(answer);
        move |pty: &Pty| pty.written()[before..].to_owned()
    };
    pty.sees(STREET);
    assert!(pty.written().contains("38;5;") && !pty.written().contains("38;2;"));
    let news = since(&mut pty, "\x1bP1$r0;48:2::1:2:3m\x1b\\");
    pty.until("truecolor", |pty| news(pty).contains("38;2;"));
    let repeats = |text: String| {
        text.split("\x1b[")
            .any(|sequence| sequence.trim_start_matches(char::is_numeric).starts_with('b'))
    };
    assert!(!repeats(news(&pty)));
    let news = since(&mut pty, "\x1b[2;2R\x1b[3;7R\x0c");
    pty.until("a repeat", |pty| repeats(news(pty)));
    pty.send("\x1b[2;3R").until("ASCII", |pty| {
        pty.screen().contents().is_ascii() && pty.screen().contents().contains(STREET)
    });
}

#[test]
fn a_lesser_terminal_is_sent_nothing_that_it_lacks() {
    let cases = [
        ("export NO_COLOR=1", "", &["38;5;", "48;", "\x1b[31m"][..]),
        ("true", "--color 256", &["38;2;", "48;2;"]),
        ("true", "--color 16 --ascii", &["38;5;", "48;", "▀", "♥", "·"]),
    ];
    for (preparation, flags, lacking) in cases {
        let folder = Folder::town();
        let mut pty = Pty::start_after(preparation, &folder, &format!("{PLAY} {flags}"));
        walks_past(pty.sees(STREET).send("d"), &folder, 300.0);
        assert_eq!(
            lacking.iter().find(|text| pty.written().contains(**text)),
            None,
            "{preparation} {flags}"
        );
    }
}
