//! `wornlight serve`, met through OpenSSH's client.

use std::fs;
use std::io::Read;
use std::net::{TcpListener, TcpStream};
use std::os::unix::fs::PermissionsExt;
use std::time::Duration;

use rustix::process::Signal;
use serde_json::Value;

use crate::support::pty::{Pty, Setup};
use crate::support::relay::Relay;
use crate::support::servers::{Server, ask, begins, connect, ssh_line};
use crate::support::{Folder, number, run, shipped};

pub fn runs_a_while(pty: &mut Pty) -> &mut Pty {
    let frames = pty.send("d").frames();
    pty.until("a run", |pty| pty.frames() > frames + 20)
}

/// Every player's.
pub fn saves(folder: &Folder) -> Vec<Value> {
    let inside = |path| fs::read_dir(path).into_iter().flatten().map(|entry| entry.unwrap().path());
    let files = inside(folder.path("players")).flat_map(|player| inside(player.join("saves")));
    let files = files.filter(|path| path.extension().is_some_and(|kind| kind == "json"));
    let mut saves: Vec<Value> =
        files.filter_map(|path| serde_json::from_slice(&fs::read(path).ok()?).ok()).collect();
    saves.sort_by_key(|save| save["name"].to_string());
    saves
}

pub fn has_moved(save: &Value) -> bool {
    number(save, "player.at.0") > number(&run(""), "player.x") + 12.0
}

#[test]
fn each_key_has_its_own_saves_and_settings_and_wipes_only_those() {
    let folder = Folder::new();
    let server = Server::hosting(&folder, "");
    let mut ada = begins(&folder, server.port, "ada", "Ada");
    runs_a_while(&mut ada).send("\x03").sees("Your game is saved.").exits_restored();
    begins(&folder, server.port, "bo.ecdsa", "../Bo").send("\x03").exits_restored();
    assert_eq!(saves(&folder).len(), 2);

    let mut bo = connect(&folder, server.port, "bo.ecdsa");
    bo.sees("▸ Select Game").choose("Wipe all saves").confirms_wipe();
    bo.until("the wipe", |_| saves(&folder).len() == 1).sees("▸ New Game");
    bo.choose("Settings").sees("ASCII only").choose("ASCII only");
    bo.until("ASCII", |pty| pty.screen().contents().is_ascii());

    let mut ada = connect(&folder, server.port, "ada");
    ada.sees("▸ Select Game").send("\r").sees("▸ Ada");
    assert!(has_moved(&saves(&folder)[0]));
}

#[test]
fn a_guest_is_told_that_nothing_is_kept_and_nothing_is() {
    let folder = Folder::new();
    let server = Server::hosting(&folder, "");
    connect(&folder, server.port, "").sees("You are a guest: nothing is kept");
    begins(&folder, server.port, "", "Ada").sees("nothing is kept").send("\x03").exits_restored();
    let script =
        format!("exec {} -oBatchMode=yes guest@127.0.0.1", ssh_line(&folder, server.port, ""));
    Pty::run(&script, &folder, Setup::default()).sees("You are a guest");
    assert!(!folder.path("players").exists() && !folder.path("saves").exists());
}

#[test]
fn a_dropped_connection_saves_and_reconnecting_resumes_paused() {
    let folder = Folder::new();
    let mut server = Server::hosting(&folder, "");
    runs_a_while(&mut begins(&folder, server.port, "ada.rsa", "Ada")).signal(Signal::KILL);
    server.logs("has left: dropped");
    assert!(has_moved(&saves(&folder)[0]));
    connect(&folder, server.port, "ada.rsa").sees("▸ Resume").sees(&shipped::start_name());
}

#[test]
fn reconnecting_takes_over_from_a_stale_session_here_or_on_another_server() {
    let folder = Folder::new();
    let servers = [0, 1].map(|_| Server::hosting(&folder, "--max-sessions 1"));
    let mut first = begins(&folder, servers[0].port, "ada", "Ada");
    runs_a_while(&mut first).signal(Signal::STOP);
    let mut second = connect(&folder, servers[0].port, "ada");
    second.sees("▸ Resume");
    assert!(has_moved(&saves(&folder)[0]));
    connect(&folder, servers[1].port, "ada").sees("▸ Resume");
    second.sees("connected from somewhere else").exits_restored();
}

#[test]
fn sigterm_saves_everyone_and_the_host_key_is_kept() {
    let folder = Folder::new();
    let mut server = Server::hosting(&folder, "");
    let mut players = ["Ada", "Bo"].map(|name| begins(&folder, server.port, name, name));
    players.iter_mut().for_each(|pty| _ = runs_a_while(pty));
    players[1].signal(Signal::STOP);
    assert!(server.terminate().success());
    players[0].sees("shutting down. Your game is saved.").exits_restored();
    assert_eq!(saves(&folder).iter().filter(|save| has_moved(save)).count(), 2);
    assert_eq!(fs::metadata(folder.path("host_key")).unwrap().permissions().mode() & 0o077, 0);

    // The client has noted the first key, and would refuse another.
    let server = Server::hosting(&folder, "");
    connect(&folder, server.port, "Bo").sees("▸ Resume");
}

#[test]
fn a_stalled_client_disturbs_no_other() {
    let folder = Folder::new();
    let server = Server::hosting(&folder, "");
    let mut stalled = begins(&folder, server.port, "ada", "Ada");
    runs_a_while(&mut stalled).signal(Signal::STOP);
    runs_a_while(&mut begins(&folder, server.port, "bo", "Bo")).send("\x03").exits_restored();
    stalled.signal(Signal::CONT).send("\x03").exits_restored();
}

#[test]
fn it_offers_the_game_and_nothing_else() {
    let folder = Folder::new();
    let server = Server::hosting(&folder, "");
    let target = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = target.local_addr().unwrap().port();
    let cases = [
        ("127.0.0.1 touch made".to_owned(), "nothing else"),
        ("-tt 127.0.0.1 touch made".to_owned(), "nothing else"),
        ("-T 127.0.0.1".to_owned(), "ssh -t"),
        ("-s 127.0.0.1 sftp".to_owned(), "subsystem request failed"),
        (format!("-W 127.0.0.1:{port} 127.0.0.1"), "forwarding failed"),
        (
            format!("-N -oExitOnForwardFailure=yes -R 0:127.0.0.1:{port} 127.0.0.1"),
            "forwarding failed",
        ),
    ];
    for (arguments, refusal) in cases {
        let output = ask(&folder, server.port, &arguments);
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(!output.status.success() && said.contains(refusal), "{arguments}: {said}");
    }
    target.set_nonblocking(true).unwrap();
    assert!(target.accept().is_err() && !folder.path("made").exists());
}

#[test]
fn plain_ssh_gets_compression() {
    let folder = Folder::new();
    let (server, relay) = (Server::hosting(&folder, "--color truecolor"), Relay::new(100_000, 0));
    let mut pty = begins(&folder, relay.before(server.port), "ada", "Ada");
    let shown = runs_a_while(&mut pty).written().len() as u64;
    assert!(relay.carried() * 2 < shown, "{} for {shown}", relay.carried());
}

#[test]
fn sessions_saves_and_size_are_limited() {
    let folder = Folder::new();
    let server = Server::hosting(&folder, "--max-sessions 1 --max-saves 1");
    let mut ada = begins(&folder, server.port, "ada", "Ada");
    assert!(!connect(&folder, server.port, "bo").sees("The server is full").exits());
    let is_drawn = |pty: &Pty, row, column| {
        pty.screen().cell(row, column).unwrap().bgcolor() != vt100::Color::Default
    };
    ada.resize(260, 70).until("200x56", |pty| is_drawn(pty, 55, 199));
    runs_a_while(&mut ada);
    assert!((0..70).all(|row| !is_drawn(&ada, row, 200)) && !is_drawn(&ada, 56, 0));
    ada.send("\x03").exits_restored();
    let mut ada = connect(&folder, server.port, "ada");
    ada.sees("▸ Select Game").choose("New Game").sees("keeps no more games");
}

#[test]
fn idling_and_flooding_save_and_disconnect() {
    let folder = Folder::new();
    let server = Server::hosting(&folder, "--idle-timeout 4");
    begins(&folder, server.port, "ada", "Ada")
        .sees("idle for too long. Your game is saved.")
        .exits_restored();
    let server = Server::hosting(&folder, "");
    let mut ada = connect(&folder, server.port, "ada");
    ada.sees("▸ Resume").send(&"\x1b[<35;9;9M".repeat(10_000)).select("Save");
    ada.send(&"\0".repeat(300_000))
        .until("a complaint", |pty| pty.written().contains("too much input"));
}

#[test]
fn a_connection_that_never_logs_in_is_closed() {
    let folder = Folder::new();
    folder.write("mod/hosting.toml", "limits.login_time = 0.2");
    let server = Server::hosting(&folder, "--content mod");
    let (mut silent, mut said) =
        (TcpStream::connect(("127.0.0.1", server.port)).unwrap(), String::new());
    silent.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    silent.read_to_string(&mut said).unwrap();
    assert_eq!(said, "SSH-2.0-Wornlight\r\n");
}

#[test]
fn a_taken_port_or_a_damaged_host_key_is_named_and_left_alone() {
    let folder = Folder::new();
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap();
    assert!(
        folder
            .complaint(&format!("serve --listen {address}"))
            .contains(&format!("cannot listen on {address}"))
    );
    folder.write("host_key", "half a key");
    assert!(
        folder
            .complaint("serve --listen 127.0.0.1:0")
            .contains("host_key: is not an OpenSSH private key")
    );
    assert_eq!(folder.read("host_key"), "half a key");
}
