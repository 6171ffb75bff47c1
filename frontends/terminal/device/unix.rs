//! Bytes and signals from a Unix terminal. crossterm's own reader is not used: it spins at end of
//! file, blocks on half a sequence, and misreads the replies that the game depends on.

use std::io::{self, Read};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGSTOP, SIGTERM, SIGTSTP, SIGWINCH};
use signal_hook::iterator::Signals;

use super::super::size::ScreenSize;
use super::Heard;
use super::decode::Decoder;
use crate::input::Input;

/// How many reads may wait, which bounds memory under a flood of input.
const BACKLOG: usize = 256;

pub struct Reader {
    /// An empty read is the end of input.
    reads: Receiver<Vec<u8>>,
    signals: Signals,
    decoder: Decoder,
    last_read: Instant,
}

impl Reader {
    pub fn start() -> io::Result<Self> {
        let signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH])?;
        let (sender, reads) = sync_channel(BACKLOG);
        std::thread::Builder::new()
            .name("terminal input".into())
            .spawn(move || read_all(&sender))?;
        Ok(Self { reads, signals, decoder: Decoder::default(), last_read: Instant::now() })
    }

    pub fn listen(&mut self, wait: Duration) -> Vec<Heard> {
        let mut heard = Vec::new();
        let first = self.reads.recv_timeout(wait).ok();
        for bytes in first.into_iter().chain(self.reads.try_iter().take(BACKLOG)) {
            self.last_read = Instant::now();
            self.decoder.feed(&bytes, &mut heard);
            heard.extend(bytes.is_empty().then_some(Heard::Input(Input::Quit)));
        }
        self.decoder.silence(self.last_read.elapsed(), &mut heard);
        heard.extend(self.signals.pending().map(|signal| match signal {
            SIGTSTP => Heard::Suspend,
            SIGWINCH => Heard::Disturbed,
            _ => Heard::Input(Input::Quit),
        }));
        heard
    }

    pub fn size() -> ScreenSize {
        // `terminal::size` would run `tput` on every frame of a terminal that has no size.
        let size = crossterm::terminal::window_size();
        size.map_or(ScreenSize { columns: 0, rows: 0 }, |size| ScreenSize {
            columns: size.columns,
            rows: size.rows,
        })
    }

    /// Returns when the shell continues the process.
    pub fn stop_process() {
        let _ = signal_hook::low_level::raise(SIGSTOP);
    }
}

fn read_all(sender: &SyncSender<Vec<u8>>) {
    let mut bytes = [0; 4096];
    loop {
        let count = match io::stdin().read(&mut bytes) {
            Err(cause) if cause.kind() == io::ErrorKind::Interrupted => continue,
            read => read.unwrap_or(0),
        };
        if sender.send(bytes[..count].to_vec()).is_err() || count == 0 {
            return;
        }
    }
}
