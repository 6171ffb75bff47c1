//! The real binary with an ALSA device that writes to a file, one that cannot be opened, and one
//! that comes and goes.

use std::io::Read;
use std::process::{Child, Command, Stdio};

use crate::support::Folder;
use crate::support::pty::Pty;

fn in_settings(folder: &Folder, device: &str) -> Pty {
    in_settings_after("true", folder, device)
}

fn in_settings_after(preparation: &str, folder: &Folder, device: &str) -> Pty {
    folder.write("alsa.conf", format!("pcm.default {{ {device} }}"));
    let mut pty = Pty::start_after(
        &format!("{preparation}; export ALSA_CONFIG_PATH=$PWD/alsa.conf"),
        folder,
        "",
    );
    pty.sees("▸ New Game").choose("Settings").sees("Falloff");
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

/// A PulseAudio of the test's own, which ends with it.
struct SoundServer(Child);

impl SoundServer {
    fn start(folder: &Folder) -> Self {
        let socket = format!(
            "module-native-protocol-unix auth-anonymous=1 socket={}",
            folder.path("socket").display()
        );
        let mut command = Command::new("pulseaudio");
        command.args([
            "-n",
            "--exit-idle-time=-1",
            "--use-pid-file=no",
            "-L",
            "module-null-sink",
            "-L",
            &socket,
        ]);
        command.env_clear().env("HOME", folder.path("")).env("XDG_RUNTIME_DIR", folder.path(""));
        Self(
            command
                .stderr(Stdio::null())
                .spawn()
                .expect("this test needs the packages that .ci/run installs"),
        )
    }
}

impl Drop for SoundServer {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

#[test]
fn a_sound_server_that_stops_leaves_silence_and_is_played_to_again_when_it_returns() {
    let folder = Folder::new();
    let address = format!("unix:{}", folder.path("socket").display());
    let mut server = SoundServer::start(&folder);
    let listens = format!("until pactl -s {address} info >/dev/null 2>&1; do sleep 0.1; done");
    let mut pty = in_settings_after(&listens, &folder, &format!("type pulse server \"{address}\""));
    let is_heard = |_: &mut Pty| {
        let mut list = Command::new("pactl");
        list.args(["-s", &address, "list", "short", "sink-inputs"]).env("HOME", folder.path(""));
        !list.output().unwrap().stdout.is_empty()
    };
    // One that spins is never found asleep.
    let sound_threads_rest = |pty: &mut Pty| {
        let threads = std::fs::read_dir(format!("/proc/{}/task", pty.pid())).unwrap().flatten();
        let mut states =
            threads.flat_map(|thread| std::fs::read_to_string(thread.path().join("stat")));
        !states.any(|state| state.contains("(cpal_alsa_out) R"))
    };
    for _ in 0..2 {
        pty.until("sound", is_heard).sees("City sounds");
        drop(server);
        pty.until("rest", |pty| (0..200).all(|_| sound_threads_rest(pty)));
        server = SoundServer::start(&folder);
    }
    pty.send("\x03").exits_restored();
    assert!(!pty.written().contains("ALSA"));
}
