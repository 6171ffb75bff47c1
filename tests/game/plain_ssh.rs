//! `ssh -t host wornlight`, through OpenSSH's own server, and inside tmux.

use crate::real_terminal::walks_past;
use rustix::process::Signal;

use crate::support::pty::{Pty, Setup, game};
use crate::support::servers::{Server, ask, ssh_line};
use crate::support::town::PLAY;
use crate::support::{Folder, number};

fn remotely(folder: &Folder, server: &Server, command: &str) -> Pty {
    folder.write(
        "remote.sh",
        format!("cd '{}'\nexport LANG=C.UTF-8\n{command}", folder.path("").display()),
    );
    let script = format!(
        "exec {} -t 127.0.0.1 exec sh {}",
        ssh_line(folder, server.port, "ada"),
        folder.path("remote.sh").display()
    );
    Pty::run(&script, folder, Setup::answering())
}

fn saved_x(folder: &Folder) -> f64 {
    number(&folder.json("saves/ada.json"), "player.at.0")
}

#[test]
fn a_player_walks_resizes_and_quits_and_ctrl_z_only_pauses() {
    let folder = Folder::town();
    let server = Server::openssh(&folder);
    let mut pty = remotely(&folder, &server, &format!("exec {}", game(PLAY)));
    walks_past(pty.sees("Latched").send("d"), &folder, 400.0);
    assert!(pty.written().contains("38;5;"), "TERM tells of 256 colours, and COLORTERM is dropped");
    pty.send("\x1a").sees("▸ Resume").resize(50, 10).sees("this is 50 x 10");
    pty.resize(80, 24).sees("▸ Resume").send("\x03").exits_restored();
    assert!(saved_x(&folder) > 400.0);
}

#[test]
fn a_dropped_connection_saves() {
    let folder = Folder::town();
    let server = Server::openssh(&folder);
    let mut pty = remotely(&folder, &server, &format!("exec {}", game(PLAY)));
    walks_past(pty.sees("Latched").send("d"), &folder, 400.0);
    pty.signal(Signal::KILL).until("a save", |_| folder.path("saves/ada.json").exists());
    assert!(saved_x(&folder) > 400.0);
}

#[test]
fn it_plays_inside_tmux() {
    let folder = Folder::town();
    let server = Server::openssh(&folder);
    let tmux = format!("exec tmux -S socket -f /dev/null new-session {}", game(PLAY));
    let mut pty = remotely(&folder, &server, &tmux);
    walks_past(pty.sees("Latched").send("\x1b[C "), &folder, 400.0);
    assert!(folder.reports("trace").iter().any(|report| number(report, "player.y") < 440.0));
    assert!(pty.send("\x1b").sees("▸ Resume").send("\x03").exits());
    assert!(saved_x(&folder) > 400.0);
}

#[test]
fn without_a_terminal_it_says_to_use_one() {
    let folder = Folder::new();
    let server = Server::openssh(&folder);
    let output = ask(&folder, server.port, &format!("127.0.0.1 {}", game("")));
    assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains("ssh -t"));
}
