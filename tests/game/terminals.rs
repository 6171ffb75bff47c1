//! Terminals that have less than they say, more, or no size at all.

use crate::real_terminal::walks_past;
use crate::support::Folder;
use crate::support::pty::{Mimic, Pty, Setup, game};
use crate::support::town::PLAY;

fn started(preparation: &str, folder: &Folder, arguments: &str, terminal: Mimic) -> Pty {
    Pty::run(&format!("{preparation}; exec {}", game(arguments)), folder, Setup::like(terminal))
}

#[test]
fn gnu_screen_is_sent_256_colours_whatever_the_terminal_outside_has() {
    for inside in
        ["TERM=screen.xterm-256color", "TERM=screen.xterm-kitty", "TERM=screen", "STY=1.pts"]
    {
        let folder = Folder::new();
        let mut pty = Pty::start_after(&format!("export {inside}"), &folder, "");
        let written = pty.sees("New Game").written();
        assert!(written.contains("38;5;") && !written.contains("8;2;"), "{inside}");
    }
}

#[test]
fn a_terminal_without_utf_8_gets_ascii_whatever_the_locale_says() {
    for locale in ["C", "", "C.UTF-8"] {
        let folder = Folder::new();
        let mut pty = started(&format!("export LANG={locale}"), &folder, "", Mimic::XtermInLatin1);
        pty.until("ASCII", |pty| {
            pty.screen().contents().is_ascii() && pty.screen().contents().contains("> New Game")
        });
        pty.send("\x03").exits_restored();
    }
    let folder = Folder::new();
    let script = format!("LANG=C {}; read -r line", game("doctor"));
    Pty::run(&script, &folder, Setup::like(Mimic::XtermInLatin1)).sees("lacks UTF-8");
    started("export LANG=C", &folder, "", Mimic::Xterm).sees("▸ New Game");
}

#[test]
fn putty_gets_truecolor() {
    let folder = Folder::new();
    let mut pty = started("export TERM=xterm; unset COLORTERM", &folder, "", Mimic::Putty);
    pty.until("truecolor", |pty| pty.written().contains("38;2;"));
}

#[test]
fn a_terminal_that_admits_to_16_colours_is_offered_more_on_the_first_screen() {
    let folder = Folder::new();
    let mut pty = started("export TERM=xterm; unset COLORTERM", &folder, "", Mimic::Xterm);
    pty.sees("More colours?").choose("More colours?").sees("< Automatic >");
    assert!(!pty.written().contains("38;2;"));
    pty.send("\x1b[C").until("truecolor", |pty| pty.written().contains("38;2;"));
    assert!(folder.read("settings.toml").contains("color = \"truecolor\""));
}

#[test]
fn a_size_of_zero_means_80x24_or_the_last_that_was_known() {
    let folder = Folder::town();
    let mut pty = Pty::start_after("stty rows 0 columns 0", &folder, PLAY);
    assert_eq!(pty.find("Latched").1, 23);
    pty.resize(100, 30).until("30 rows", |pty| pty.find("Latched").1 == 29);
    for (size, x) in [((0, 0), 300.0), ((0, 30), 400.0), ((100, 0), 500.0)] {
        pty.tell_size(size.0, size.1).send("d");
        walks_past(&mut pty, &folder, x);
    }
    assert_eq!(pty.find("Latched").1, 29);
    assert!(folder.reports("trace").iter().all(|report| report["paused"] == false));
}

#[test]
fn a_terminal_with_one_screen_is_left_clear_with_its_text_in_the_scrollback() {
    for (arguments, keys) in [("", "\x03"), ("edit commute --content mod", "q")] {
        let folder = Folder::new();
        let script = format!("echo earlier; {}; echo prompt; read -r line", game(arguments));
        let mut pty = Pty::run(&script, &folder, Setup::answering());
        pty.until("a frame", |pty| pty.frames() > 0).send(keys).sees("prompt");
        let mut plain = vt100::Parser::new(24, 80, 100);
        plain.process(
            pty.written().replace("\x1b[?1049h", "").replace("\x1b[?1049l", "").as_bytes(),
        );
        assert_eq!(plain.screen().contents().trim(), "prompt");
        plain.screen_mut().set_scrollback(100);
        assert!(plain.screen().contents().starts_with("earlier"));
        assert_eq!(pty.screen().contents().trim(), "earlier\nprompt");
    }
}

#[test]
fn a_game_that_is_suspended_and_then_killed_has_been_saved() {
    let folder = Folder::town();
    let mut pty = Pty::start(&folder, PLAY);
    walks_past(pty.sees("Latched").send("d"), &folder, 300.0);
    pty.send("\x1a").until("a save", |_| folder.path("saves/ada.json").exists());
    pty.signal(rustix::process::Signal::KILL).exits();
    assert!(folder.json("saves/ada.json")["player"]["at"][0].as_f64().unwrap() > 300.0);
}
