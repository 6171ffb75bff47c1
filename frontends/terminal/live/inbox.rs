//! A terminal's bytes, on their way from the thread that reads them to the game.

use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::time::{Duration, Instant};

use super::Heard;
use super::decode::Decoder;

/// How many reads may wait, which bounds memory under a flood of input.
const BACKLOG: usize = 1024;

pub struct Inbox {
    reads: Receiver<Vec<u8>>,
    decoder: Decoder,
    last_read: Instant,
}

impl Inbox {
    /// Dropping the sender closes the terminal.
    pub fn new() -> (SyncSender<Vec<u8>>, Self) {
        let (sender, reads) = sync_channel(BACKLOG);
        (sender, Self { reads, decoder: Decoder::default(), last_read: Instant::now() })
    }

    pub fn listen(&mut self, wait: Duration) -> Vec<Heard> {
        let mut heard = Vec::new();
        let first = match self.reads.recv_timeout(wait) {
            Err(RecvTimeoutError::Disconnected) => return vec![Heard::Closed],
            first => first.ok(),
        };
        for bytes in first.into_iter().chain(self.reads.try_iter().take(BACKLOG)) {
            self.last_read = Instant::now();
            self.decoder.feed(&bytes, &mut heard);
        }
        self.decoder.silence(self.last_read.elapsed(), &mut heard);
        heard
    }
}
