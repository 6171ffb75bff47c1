//! The real binary with an ALSA device that writes to a file, and with one that cannot be opened.

use std::io::Read;

use crate::support::Folder;
use crate::support::pty::Pty;

fn in_settings(folder: &Folder, device: &str) -> Pty {
    folder.write("alsa.conf", format!("pcm.default {{ {device} }}"));
    let mut pty = Pty::start_after("export ALSA_CONFIG_PATH=$PWD/alsa.conf", folder, "");
    pty.sees("▸ New Game").send("s\r").sees("Falloff");
    pty
}

#[test]
fn a_local_terminal_plays_sound_and_offers_its_volumes() {
    let folder = Folder::new();
    let mut pty = in_settings(&folder, "type file slave.pcm { type null } file heard format raw");
    pty.sees("City sounds").until("a sound", |_| {
        let heard = std::fs::File::open(folder.path("heard")).map(std::io::BufReader::new);
        heard.is_ok_and(|heard| heard.bytes().any(|byte| byte.is_ok_and(|byte| byte != 0)))
    });
    pty.send("\x03").exits_restored();
}

#[test]
fn no_device_means_silence_and_no_complaint() {
    let folder = Folder::new();
    let mut pty = in_settings(&folder, "type hw card 99");
    pty.send("\x03").exits_restored();
    assert!(!pty.written().contains("ALSA") && !pty.written().contains("City sounds"));
}
