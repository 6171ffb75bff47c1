//! What all of a server's sessions share.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::super::terminal::Painter;
use super::log::Log;
use super::rules::Rules;
use super::seat::PlayerId;
use crate::base::error::{Error, Result};
use crate::content::Content;
use crate::content::files::ContentFiles;
use crate::settings::Overrides;

pub struct Host {
    pub content: Arc<Content>,
    pub painter: Painter,
    pub rules: Rules,
    pub overrides: Overrides,
    /// Holds a folder for each key.
    pub players: PathBuf,
    pub is_closing: AtomicBool,
    /// How many sessions have ended with a game that could not be saved.
    pub unsaved: AtomicU64,
    pub log: Log,
    sessions: Mutex<BTreeMap<u64, Who>>,
    issued: AtomicU64,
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
    pub fn new(files: &ContentFiles, folder: &Path, overrides: Overrides) -> Result<Self> {
        let content = Arc::new(Content::load(files)?);
        Ok(Self {
            painter: Painter::new(files, &content)?,
            rules: files.merged("hosting.toml")?.0,
            content,
            overrides,
            players: folder.join("players"),
            is_closing: AtomicBool::new(false),
            sessions: Mutex::default(),
            issued: AtomicU64::new(1),
            unsaved: AtomicU64::new(0),
            log: Log::start(),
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

    /// Tries a write as large as a save, and leaves nothing behind.
    pub fn check_folder(&self) -> Result<()> {
        let folder = self.players.ancestors().find(|each| each.is_dir()).unwrap_or(".".as_ref());
        let written = tempfile::tempfile_in(folder)
            .and_then(|mut file| file.write_all(&[b' '; 64 << 10]).and_then(|()| file.sync_all()));
        let blocked =
            self.players.is_file().then_some(Err(std::io::ErrorKind::NotADirectory.into()));
        blocked.unwrap_or(written).map_err(|cause| Error::unwritable(&self.players, cause.kind()))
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
