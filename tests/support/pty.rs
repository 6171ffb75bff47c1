//! The real binary in a pseudo-terminal, with an emulator reading its screen.

use std::io::{Read, Write};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use rustix::process::{Pid, Signal, kill_process};

use super::{BINARY, Folder};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Pty {
    master: Box<dyn MasterPty + Send>,
    keys: Box<dyn Write + Send>,
    child: Box<dyn Child + Send + Sync>,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
    written: Vec<u8>,
    tty_before: String,
}

impl Pty {
    pub fn start(folder: &Folder, arguments: &str) -> Self {
        Self::start_after("true", folder, arguments)
    }

    /// Starts the game from a shell that has run `preparation`.
    pub fn start_after(preparation: &str, folder: &Folder, arguments: &str) -> Self {
        let size = PtySize { rows: 24, cols: 80, ..PtySize::default() };
        let pair = native_pty_system().openpty(size).unwrap();
        let tty_before = format!("{:?}", pair.master.get_termios().unwrap());
        let mut command = CommandBuilder::new("/bin/sh");
        command.args(["-c", &format!("{preparation}; exec \"$0\" \"$@\""), BINARY]);
        command.args(arguments.split_whitespace().chain(["--data-dir", "."]));
        command.cwd(folder.path(""));
        command.env_clear();
        command.env("HOME", folder.path(""));
        command.env("TERM", "xterm-256color");
        command.env("COLORTERM", "truecolor");
        let child = pair.slave.spawn_command(command).unwrap();
        let (sender, output) = channel();
        let mut reader = pair.master.try_clone_reader().unwrap();
        std::thread::spawn(move || {
            let mut bytes = [0; 8192];
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                let _ = sender.send(bytes[..count].to_vec());
            }
        });
        Self {
            keys: pair.master.take_writer().unwrap(),
            master: pair.master,
            child,
            output,
            emulator: vt100::Parser::new(24, 80, 0),
            written: Vec::new(),
            tty_before,
        }
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.keys.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Self {
        let pid = Pid::from_raw(self.child.process_id().unwrap() as i32).unwrap();
        kill_process(pid, signal).unwrap();
        self
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.emulator.screen_mut().set_size(rows, cols);
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    /// Sends an SGR mouse report: a button's number, then `M` for down or a move and `m` for up.
    pub fn mouse(&mut self, button: u8, (column, row): (u16, u16), kind: char) -> &mut Self {
        assert_eq!(
            self.emulator.screen().mouse_protocol_mode(),
            vt100::MouseProtocolMode::AnyMotion
        );
        self.send(&format!("\x1b[<{button};{};{}{kind}", column + 1, row + 1))
    }

    /// The column and row at which some text begins, once it is on the screen.
    #[track_caller]
    pub fn find(&mut self, text: &str) -> (u16, u16) {
        let mut found = None;
        self.until(text, |pty| {
            let mut rows = pty.emulator.screen().rows(0, 80).zip(0..);
            found = rows.find_map(|(line, row)| {
                Some((line[..line.find(text)?].chars().count() as u16, row))
            });
            found.is_some()
        });
        found.unwrap()
    }

    #[track_caller]
    pub fn sees(&mut self, text: &str) -> &mut Self {
        self.until(text, |pty| pty.emulator.screen().contents().contains(text))
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, mut holds: impl FnMut(&mut Self) -> bool) -> &mut Self {
        let began = Instant::now();
        while !holds(self) {
            let screen = self.emulator.screen().contents();
            assert!(began.elapsed() < PATIENCE, "waited in vain for {what}:\n{screen}");
            std::thread::sleep(Duration::from_millis(10));
            let bytes: Vec<u8> = self.output.try_iter().flatten().collect();
            self.take_in(&bytes);
        }
        self
    }

    #[cfg(all(feature = "audio", target_os = "linux"))]
    pub fn has_written(&self, text: &str) -> bool {
        String::from_utf8_lossy(&self.written).contains(text)
    }

    pub fn is_restored(&self) -> bool {
        let (screen, written) = (self.emulator.screen(), String::from_utf8_lossy(&self.written));
        let in_order = |first: &str, then: &str| written.rfind(first) < written.rfind(then);
        !screen.alternate_screen()
            && !screen.hide_cursor()
            && in_order("\x1b[?1004h", "\x1b[?1004l")
            && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
            && in_order("\x1b[?7l", "\x1b[?7h")
            && in_order("\x1b[>15u", "\x1b[<u")
            && in_order("\x1b[<u", "\x1b[?1049l")
            && format!("{:?}", self.master.get_termios().unwrap()) == self.tty_before
    }

    /// Waits for a clean exit that leaves the terminal as it was found.
    #[track_caller]
    pub fn exits_restored(&mut self) {
        self.until("an exit", |pty| pty.child.try_wait().unwrap().is_some());
        assert!(self.child.wait().unwrap().success());
        self.until("a restored terminal", |pty| pty.is_restored());
    }

    fn take_in(&mut self, bytes: &[u8]) {
        self.emulator.process(bytes);
        self.written.extend(bytes);
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            self.signal(Signal::KILL);
        }
    }
}
