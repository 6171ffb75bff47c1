//! What all of a server's sessions share.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::super::terminal::Painter;
use super::rules::Rules;
use super::seat::PlayerId;
use crate::base::error::Result;
use crate::content::Content;
use crate::content::shelf::Shelf;
use crate::settings::Overrides;

pub struct Host {
    pub content: Arc<Content>,
    pub painter: Painter,
    pub rules: Rules,
    pub overrides: Overrides,
    /// Holds a folder for each key.
    pub players: PathBuf,
    pub is_closing: AtomicBool,
    sessions: Mutex<BTreeMap<u64, Who>>,
    issued: AtomicU64,
    log: SyncSender<String>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Who {
    Player(PlayerId),
    Guest(u64),
}

/// A place among the sessions, until it is dropped.
pub struct Ticket {
    host: Arc<Host>,
    number: u64,
    who: Who,
}

impl Host {
    pub fn new(shelf: &Shelf, folder: &Path, overrides: Overrides) -> Result<Self> {
        let content = Arc::new(Content::load(shelf)?);
        let (log, lines) = sync_channel::<String>(1024);
        std::thread::spawn(move || {
            lines.iter().try_for_each(|line| writeln!(std::io::stdout(), "{line}"))
        });
        Ok(Self {
            painter: Painter::new(shelf, &content)?,
            rules: shelf.merged("hosting.toml")?.0,
            content,
            overrides,
            players: folder.join("players"),
            is_closing: AtomicBool::new(false),
            sessions: Mutex::default(),
            issued: AtomicU64::new(1),
            log,
        })
    }

    /// A player who is taking over from their own session needs no second place.
    pub fn admit(self: &Arc<Self>, player: Option<&PlayerId>) -> Option<Ticket> {
        let number = self.issued.fetch_add(1, Ordering::SeqCst);
        let who = player.cloned().map_or(Who::Guest(number), Who::Player);
        let mut sessions = self.sessions();
        let people: BTreeSet<&Who> = sessions.values().chain([&who]).collect();
        if people.len() > self.rules.limits.sessions.0 as usize {
            return None;
        }
        sessions.insert(number, who.clone());
        Some(Ticket { host: self.clone(), number, who })
    }

    pub fn is_empty(&self) -> bool {
        self.sessions().is_empty()
    }

    /// A log that nobody is reading loses lines, and holds up no player.
    pub fn log(&self, line: String) {
        let _ = self.log.try_send(line);
    }

    fn sessions(&self) -> MutexGuard<'_, BTreeMap<u64, Who>> {
        self.sessions.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Display for Ticket {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.who {
            Who::Player(id) => write!(f, "session {} of player {id}", self.number),
            Who::Guest(_) => write!(f, "session {} of a guest", self.number),
        }
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.host.sessions().remove(&self.number);
    }
}
