//! The real binary in a pseudo-terminal, with an emulator reading its screen.

use std::io::{Read, Write};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process, waitid};
use rustix::termios::LocalModes;

use super::relay::Relay;
use super::{BINARY, Folder};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

type Sink = Box<dyn FnMut(&[u8]) + Send>;

/// What kind of terminal it is. The default answers nothing.
#[derive(Default)]
pub struct Setup {
    /// Whether it answers `CSI 5 n`.
    pub answers: bool,
    pub relay: Option<Relay>,
    /// Whether closing it sends no SIGHUP.
    pub is_detached: bool,
    /// It then tells where its cursor is and what it is, too.
    pub mimics: Option<Mimic>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Mimic {
    Xterm,
    /// As under `LANG=C`: each byte is a character.
    XtermInLatin1,
    Putty,
}

impl Setup {
    pub fn answering() -> Self {
        Self { answers: true, ..Self::default() }
    }

    pub fn like(terminal: Mimic) -> Self {
        Self { mimics: Some(terminal), ..Self::answering() }
    }
}

#[derive(Default)]
struct Shared {
    keys: Mutex<Option<Sink>>,
    frames: AtomicUsize,
    is_stalled: AtomicBool,
    is_closed: AtomicBool,
}

impl Shared {
    fn send(&self, keys: &str) {
        self.keys.lock().unwrap().iter_mut().for_each(|sink| sink(keys.as_bytes()));
    }
}

pub struct Pty {
    master: Option<Box<dyn MasterPty + Send>>,
    shared: Arc<Shared>,
    child: Box<dyn Child + Send + Sync>,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
    written: Vec<u8>,
    tty_before: String,
}

/// The command that starts the game in a test's folder.
pub fn game(arguments: &str) -> String {
    format!("'{BINARY}' {arguments} --data-dir .")
}

impl Pty {
    pub fn start(folder: &Folder, arguments: &str) -> Self {
        Self::start_after("true", folder, arguments)
    }

    /// Starts the game from a shell that has run `preparation`.
    pub fn start_after(preparation: &str, folder: &Folder, arguments: &str) -> Self {
        Self::run(&format!("{preparation}; exec {}", game(arguments)), folder, Setup::default())
    }

    pub fn run(script: &str, folder: &Folder, setup: Setup) -> Self {
        let size = PtySize { rows: 24, cols: 80, ..PtySize::default() };
        let pair = native_pty_system().openpty(size).unwrap();
        let tty_before = settings_of(&*pair.master);
        let mut command = CommandBuilder::new("/bin/sh");
        command.args(["-c", script]);
        command.cwd(folder.path(""));
        command.env_clear();
        command.env("HOME", folder.path(""));
        command.env("PATH", "/usr/local/bin:/usr/bin:/bin");
        command.env("TERM", "xterm-256color");
        command.env("COLORTERM", "truecolor");
        command.set_controlling_tty(!setup.is_detached);
        let child = pair.slave.spawn_command(command).unwrap();
        let relayed = |sink: Sink| match &setup.relay {
            Some(relay) => Box::new(relay.toward(sink)),
            None => sink,
        };
        let (shared, (sender, output)) = (Arc::<Shared>::default(), channel());
        let mut writer = pair.master.take_writer().unwrap();
        *shared.keys.lock().unwrap() =
            Some(relayed(Box::new(move |keys| drop(writer.write_all(keys)))));
        let mut show = relayed(screen(shared.clone(), setup.answers, sender));
        if let Some(terminal) = setup.mimics {
            show = mimic(terminal, shared.clone(), show);
        }
        let (mut reader, own) = (pair.master.try_clone_reader().unwrap(), shared.clone());
        std::thread::spawn(move || {
            let mut bytes = [0; 8192];
            while !own.is_closed.load(Ordering::SeqCst) {
                if own.is_stalled.load(Ordering::SeqCst) {
                    std::thread::sleep(Duration::from_millis(10));
                    continue;
                }
                let Ok(count @ 1..) = reader.read(&mut bytes) else { return };
                show(&bytes[..count]);
            }
        });
        let (master, emulator) = (Some(pair.master), vt100::Parser::new(24, 80, 0));
        Self { master, shared, child, output, emulator, written: Vec::new(), tty_before }
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.shared.send(keys);
        self
    }

    /// As a terminal does: between marks only if it has been asked for them.
    pub fn paste(&mut self, text: &str) -> &mut Self {
        match self.screen().bracketed_paste() {
            true => self.send(&format!("\x1b[200~{text}\x1b[201~")),
            false => self.send(text),
        }
    }

    /// Stops reading, as a frozen terminal does.
    pub fn stall(&mut self) -> &mut Self {
        self.shared.is_stalled.store(true, Ordering::SeqCst);
        self
    }

    /// Closes the terminal, once the game next writes to it.
    pub fn close(&mut self) -> &mut Self {
        self.shared.is_closed.store(true, Ordering::SeqCst);
        (self.master, *self.shared.keys.lock().unwrap()) = (None, None);
        self
    }

    pub fn pid(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    /// How many whole frames have arrived.
    pub fn frames(&self) -> usize {
        self.shared.frames.load(Ordering::SeqCst)
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.emulator.screen()
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Self {
        kill_process(Pid::from_raw(self.pid() as i32).unwrap(), signal).unwrap();
        self
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.emulator.screen_mut().set_size(rows.max(2), cols.max(2));
        self.tell_size(cols, rows)
    }

    /// Tells the game of a size, and stays as large as it was.
    pub fn tell_size(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.master.as_ref().unwrap().resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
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

    /// Presses Down until the entry with this label is marked. Its menu must have been seen.
    #[track_caller]
    pub fn select(&mut self, label: &str) -> &mut Self {
        let mut passed = Vec::new();
        loop {
            let mut marked = None;
            self.until("another entry", |pty| {
                marked = pty.marked().filter(|now| Some(now) != passed.last());
                marked.is_some()
            });
            let marked = marked.unwrap();
            if marked.1.starts_with(label) {
                return self;
            }
            assert!(!passed.contains(&marked), "no `{label}` among {passed:?}");
            passed.push(marked);
            self.send("\x1b[B");
        }
    }

    #[track_caller]
    pub fn choose(&mut self, label: &str) -> &mut Self {
        self.select(label).send("\r")
    }

    /// The row and the label of the marked entry, unless a frame is half drawn.
    fn marked(&self) -> Option<(usize, String)> {
        let written = self.written();
        if written.rfind("\x1b[?2026h") > written.rfind("\x1b[?2026l") {
            return None;
        }
        self.screen().rows(0, self.screen().size().1).enumerate().find_map(|(row, line)| {
            let is_of_label = |c: &char| c.is_alphanumeric() || c.is_ascii() || *c == '·';
            let rest: String = line.split_once("▸ ")?.1.chars().take_while(is_of_label).collect();
            Some((row, rest.split("  ").next()?.to_owned()))
        })
    }

    /// Goes through the page that wipes the saves, which has just been opened.
    pub fn confirms_wipe(&mut self) -> &mut Self {
        const BEFORE: &str = "To be sure, type ";
        let screen = self.sees(BEFORE).sees("Keep them").screen().contents();
        self.send(&screen.split_once(BEFORE).unwrap().1[..4]).send("\r\r")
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

    /// Waits for text as `sees` does, but looks after every read, and only at whole frames.
    #[track_caller]
    pub fn catches(&mut self, text: &str) -> &mut Self {
        let began = Instant::now();
        while !(self.written.ends_with(b"\x1b[5n") && self.screen().contents().contains(text)) {
            assert!(began.elapsed() < PATIENCE, "no frame shows `{text}`");
            let bytes = self.output.recv_timeout(PATIENCE).unwrap();
            self.take_in(&bytes);
        }
        self
    }

    /// Reads for a while, and returns how many bytes came.
    pub fn bytes_in(&mut self, time: Duration) -> usize {
        let (before, end) = (self.written.len(), Instant::now() + time);
        while let Some(Ok(bytes)) =
            end.checked_duration_since(Instant::now()).map(|left| self.output.recv_timeout(left))
        {
            self.take_in(&bytes);
        }
        self.written.len() - before
    }

    pub fn written(&self) -> std::borrow::Cow<'_, str> {
        String::from_utf8_lossy(&self.written)
    }

    pub fn is_restored(&self) -> bool {
        let (screen, written) = (self.screen(), self.written());
        let in_order = |first: &str, then: &str| written.rfind(first) < written.rfind(then);
        !screen.alternate_screen()
            && !screen.hide_cursor()
            && !screen.bracketed_paste()
            && in_order("\x1b[?1004h", "\x1b[?1004l")
            && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
            && in_order("\x1b[?7l", "\x1b[?7h")
            && in_order("\x1b[>15u", "\x1b[<u")
            && in_order("\x1b[<u", "\x1b[?1049l")
            && settings_of(self.master.as_deref().unwrap()) == self.tty_before
    }

    /// Waits for a clean exit that leaves the terminal as it was found.
    #[track_caller]
    pub fn exits_restored(&mut self) {
        assert!(self.exits());
        self.until("a restored terminal", |pty| pty.is_restored());
    }

    /// Waits until the process has stopped itself, so that one signal is enough to continue it.
    #[track_caller]
    pub fn stops(&mut self) -> &mut Self {
        let pid = Pid::from_raw(self.pid() as i32).unwrap();
        let options = WaitIdOptions::STOPPED | WaitIdOptions::NOHANG;
        self.until("a stop", |_| waitid(WaitId::Pid(pid), options).unwrap().is_some())
    }

    /// Waits for an exit, and returns whether it was a clean one.
    #[track_caller]
    pub fn exits(&mut self) -> bool {
        self.until("an exit", |pty| pty.child.try_wait().unwrap().is_some());
        self.child.wait().unwrap().success()
    }

    fn take_in(&mut self, bytes: &[u8]) {
        self.emulator.process(bytes);
        self.written.extend(bytes);
    }
}

/// Less `PENDIN`, which is no setting: macOS raises it by itself on leaving raw mode.
fn settings_of<M: MasterPty + ?Sized>(master: &M) -> String {
    let tty = master.get_termios().unwrap();
    let local = tty.local_flags.bits() & !LocalModes::PENDIN.bits();
    format!(
        "{:?}",
        (tty.input_flags, tty.output_flags, tty.control_flags, local, tty.control_chars)
    )
}

/// Counts frames and answers questions at once, whenever the test gets round to looking.
fn screen(shared: Arc<Shared>, answers: bool, output: Sender<Vec<u8>>) -> Sink {
    let (mut sequence, mut pending) = (Vec::new(), Vec::new());
    Box::new(move |bytes| {
        for piece in bytes.split_inclusive(|byte| b"ln".contains(byte)) {
            sequence.drain(..sequence.len().saturating_sub(8));
            sequence.extend(piece);
            pending.extend(piece);
            shared.frames.fetch_add(sequence.ends_with(b"\x1b[?2026l").into(), Ordering::SeqCst);
            if sequence.ends_with(b"\x1b[5n") {
                shared.send(if answers { "\x1b[0n" } else { "" });
                let _ = output.send(std::mem::take(&mut pending));
            }
        }
        let _ = output.send(std::mem::take(&mut pending));
    })
}

fn mimic(terminal: Mimic, shared: Arc<Shared>, mut show: Sink) -> Sink {
    let (mut emulator, mut pending) = (avt::Terminal::new(80, 24).unwrap(), Vec::new());
    Box::new(move |bytes| {
        for piece in bytes.split_inclusive(|byte| b"cln".contains(byte)) {
            pending.extend(piece);
            // A character may have been cut in two.
            if !pending.last().is_some_and(u8::is_ascii) {
                continue;
            }
            let bytes = std::mem::take(&mut pending);
            let text: String = match terminal {
                Mimic::XtermInLatin1 => bytes.into_iter().map(char::from).collect(),
                _ => String::from_utf8(bytes).unwrap(),
            };
            // The emulator that tests read cannot repeat a glyph, so only PuTTY says that it can.
            emulator.feed([text
                .replace(if terminal == Mimic::Putty { "\0" } else { "\x1b[5b" }, "")
                .as_str()]);
            if text.ends_with("\x1b[6n") {
                let cursor = emulator.cursor();
                shared.send(&format!("\x1b[{};{}R", cursor.row + 1, cursor.col + 1));
            } else if text.ends_with("\x1b[>c") {
                shared.send(if terminal == Mimic::Putty {
                    "\x1b[>0;136;0c"
                } else {
                    "\x1b[>41;379;0c"
                });
            }
            show(text.as_bytes());
        }
    })
}

impl Drop for Pty {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            self.signal(Signal::KILL);
        }
    }
}
