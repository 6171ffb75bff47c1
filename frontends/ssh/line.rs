//! The way between a player's thread and their connection.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use tokio::sync::mpsc::UnboundedSender;
use tokio::sync::watch;

use super::super::terminal::ScreenSize;
use super::super::terminal::live::inbox::Inbox;
use super::super::terminal::live::{Heard, Line};
use super::rules::Parting;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum LineState {
    LoggingIn,
    Playing,
    Over,
}

pub enum Outgoing {
    Text(String),
    /// The last message: whether the session ended well.
    Exit(bool),
}

/// What both ends see.
pub struct SharedLine {
    outgoing: UnboundedSender<Outgoing>,
    state: watch::Sender<LineState>,
    pub unsent: AtomicUsize,
    /// The first reason to end is the one that counts.
    pub parting: OnceLock<Parting>,
}

impl SharedLine {
    pub fn new(outgoing: UnboundedSender<Outgoing>, state: watch::Sender<LineState>) -> Arc<Self> {
        Arc::new(Self { outgoing, state, unsent: AtomicUsize::new(0), parting: OnceLock::new() })
    }

    pub fn send(&self, text: String) {
        self.unsent.fetch_add(1, Ordering::SeqCst);
        let _ = self.outgoing.send(Outgoing::Text(text));
    }

    pub fn part(&self, parting: Parting) {
        self.parting.get_or_init(|| parting);
    }

    /// Prints `words` under the player's prompt, and closes the channel.
    pub fn end(&self, words: &str, is_well: bool) {
        if !words.is_empty() {
            self.send(format!("{words}\r\n"));
        }
        let _ = self.outgoing.send(Outgoing::Exit(is_well));
        self.state.send_replace(LineState::Over);
    }
}

pub struct Remote {
    pub inbox: Inbox,
    pub size: watch::Receiver<ScreenSize>,
    pub shared: Arc<SharedLine>,
}

impl Line for Remote {
    fn listen(&mut self, wait: Duration) -> Vec<Heard> {
        let mut heard = self.inbox.listen(wait);
        if heard.contains(&Heard::Closed) {
            self.shared.part(Parting::Dropped);
        }
        if self.size.has_changed().unwrap_or(false) {
            self.size.mark_unchanged();
            heard.push(Heard::Disturbed);
        }
        heard
    }

    fn size(&self) -> ScreenSize {
        *self.size.borrow()
    }

    fn send(&mut self, text: String) {
        self.shared.send(text);
    }

    fn is_busy(&self) -> bool {
        self.shared.unsent.load(Ordering::SeqCst) > 0
    }
}
