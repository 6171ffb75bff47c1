//! A server that is stopped, cannot write, or meets a slow or unusual client.

use std::path::PathBuf;
use std::time::Duration;

use rustix::process::Signal;

use crate::hosting::{has_moved, runs_a_while, saves};
use crate::support::pty::{Pty, Setup};
use crate::support::servers::{Server, begins, connect, key, ssh_line};
use crate::support::{Folder, files_under};

fn players(folder: &Folder) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder.path("players")).into_iter().flatten();
    entries.map(|entry| entry.unwrap().path()).collect()
}

/// An option that comes first wins over the usual ones.
fn connect_with(options: &str, folder: &Folder, server: &Server) -> Pty {
    let line = ssh_line(folder, server.port, "ada").replacen("ssh", &format!("ssh {options}"), 1);
    Pty::run(&format!("exec {line} 127.0.0.1"), folder, Setup::answering())
}

#[test]
fn every_signal_that_would_end_it_saves_and_restores_everyone() {
    for signal in [Signal::HUP, Signal::QUIT, Signal::INT, Signal::USR1] {
        let folder = Folder::new();
        let mut server = Server::hosting(&folder, "");
        let mut ada = begins(&folder, server.port, "ada", "Ada");
        runs_a_while(&mut ada);
        assert!(server.signal(signal).exit().success(), "{signal:?}");
        ada.sees("shutting down. Your game is saved.").exits_restored();
        assert!(has_moved(&saves(&folder)[0]));
    }
}

#[test]
fn under_nohup_a_hang_up_does_not_stop_it() {
    let folder = Folder::new();
    let mut server = Server::hosting_after("trap '' HUP", &folder, "");
    runs_a_while(&mut begins(&folder, server.signal(Signal::HUP).port, "ada", "Ada"));
}

#[test]
fn a_person_has_time_for_each_prompt_and_a_client_that_falls_silent_later_is_dropped() {
    let folder = Folder::new();
    folder.write("mod/hosting.toml", "limits.silence_time = 4");
    let mut server = Server::hosting(&folder, "--content mod");
    let mut lock = std::process::Command::new("ssh-keygen");
    assert!(
        lock.args(["-p", "-N", "secret", "-f", &key(&folder, "ada")])
            .output()
            .unwrap()
            .status
            .success()
    );
    let mut ada = connect_with("-oStrictHostKeyChecking=ask", &folder, &server);
    ada.sees("(yes/no").bytes_in(Duration::from_secs(33));
    ada.send("yes\r").sees("passphrase").bytes_in(Duration::from_secs(3));
    ada.send("secret\r").sees("▸ New Game").bytes_in(Duration::from_secs(6));
    ada.send("\r").sees("Type a name").signal(Signal::STOP);
    server.logs("has left: dropped");
}

#[test]
fn a_client_with_only_ecdh_is_let_in() {
    let folder = Folder::new();
    let server = Server::hosting(&folder, "");
    for bits in [256, 384, 521] {
        connect_with(&format!("-oKexAlgorithms=ecdh-sha2-nistp{bits}"), &folder, &server)
            .sees("▸ New Game");
    }
}

#[test]
fn a_full_folder_is_told_of_at_the_start_and_in_the_log_and_the_exit() {
    let folder = Folder::new();
    // A limit on file size stands in for a full disk, which root would not be stopped by.
    let mut server = Server::hosting_after("ulimit -f 1", &folder, "");
    assert!(server.logged.contains("warning: ./players: cannot be written"), "{}", server.logged);
    let mut ada = connect(&folder, server.port, "ada");
    ada.sees("▸ New Game").send("\r").sees("Type a name").send("Ada\r\r\r").sees("Not saved");
    assert!(server.logs("ada.json: cannot be written").contains("./players/"));
    assert_eq!(server.terminate().code(), Some(1));
    server.logs("has left: closing, and is not saved");
    assert!(!ada.sees("could not be saved").exits() && !ada.written().contains("players"));
}

#[test]
fn a_player_whose_folder_cannot_be_made_is_refused_and_the_log_says_why() {
    let folder = Folder::new();
    let mut server = Server::hosting(folder.write("players", "in the way"), "");
    assert!(server.logged.contains("warning"));
    let mut ada = connect(&folder, server.port, "ada");
    assert!(!ada.sees("cannot keep games").exits() && !ada.written().contains("players"));
    assert!(server.logs("was refused").contains("claim: cannot be written"));
    connect(&folder, server.port, "").sees("You are a guest");
    assert_eq!(server.terminate().code(), Some(1));
}

#[test]
fn a_last_save_that_fails_in_a_folder_that_was_sound_is_a_failure_too() {
    let folder = Folder::new();
    let mut server = Server::hosting(&folder, "");
    let _ada = begins(&folder, server.port, "ada", "Ada");
    let saves = players(&folder)[0].join("saves");
    std::fs::rename(&saves, folder.path("aside")).unwrap();
    std::fs::write(saves, "in the way").unwrap();
    assert_eq!(server.terminate().code(), Some(1));
}

#[test]
fn settings_that_cannot_be_read_lock_nobody_out_and_are_kept_aside() {
    let folder = Folder::new();
    let mut server = Server::hosting(&folder, "");
    begins(&folder, server.port, "ada", "Ada").send("\x03").exits_restored();
    let file = players(&folder)[0].join("settings.toml");
    std::fs::write(&file, "ascii = maybe").unwrap();
    let mut ada = connect(&folder, server.port, "ada");
    ada.sees("▸ Select Game").sees("settings could not be read");
    server.logs("settings.toml:1:");
    ada.choose("Settings").sees("ASCII only").choose("ASCII only").sees("> ASCII only");
    assert_eq!(std::fs::read_to_string(&file).unwrap(), "version = 1\nascii = true\n");
    assert_eq!(
        std::fs::read_to_string(file.with_extension("toml.damaged")).unwrap(),
        "ascii = maybe"
    );
}

#[test]
fn a_keys_files_are_bounded_however_often_it_makes_and_wipes_games() {
    let folder = Folder::new();
    let server = Server::hosting(&folder, "");
    let mut ada = connect(&folder, server.port, "ada");
    let counts: Vec<usize> = (0..14)
        .map(|count| {
            ada.sees("▸ New Game")
                .send("\r")
                .sees("Type a name")
                .send(&format!("Ada {count}\r\r\r"));
            ada.sees("Latched")
                .send("p")
                .sees("▸ Resume")
                .choose("Main menu")
                .sees("▸ Select Game");
            ada.choose("Wipe all saves").confirms_wipe().sees("▸ New Game");
            files_under(&folder.path("players")).len()
        })
        .collect();
    assert_eq!(counts, [&[4, 6][..], &[8; 12]].concat());
}

#[test]
fn a_key_that_only_saw_the_title_leaves_nothing_even_if_the_server_is_killed() {
    let folder = Folder::new();
    let mut server = Server::hosting(&folder, "");
    let mut first = connect(&folder, server.port, "ada");
    first.sees("▸ New Game");
    connect(&folder, server.port, "ada").sees("▸ New Game").send("\x03").exits_restored();
    server.logs("has left: quit");
    assert_eq!(players(&folder), [""; 0].map(PathBuf::from));
    let mut second = connect(&folder, server.port, "bo");
    second.sees("▸ New Game");
    server.signal(Signal::KILL).exit();
    Server::hosting(&folder, "");
    assert!(players(&folder).is_empty());
}
