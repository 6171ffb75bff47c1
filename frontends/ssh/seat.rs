//! A player's folder, which one session has at a time. Sessions agree through its files, so a
//! newcomer takes over in the same way from this server and from another on the same volume.

use std::fmt;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use russh::keys::{HashAlg, PublicKey};

use crate::base::error::{Error, Result};
use crate::base::files::{remove_drafts_of, write_whole};
use crate::base::lock::Lock;
use crate::model::game_name::GameName;

/// Locked by the session that is playing. The system lets go of it if the server dies.
const LOCK: &str = "lock";
/// Names the newest session. One that finds another's name there saves and leaves.
const CLAIM: &str = "claim";
/// Names the game that was being played when a session was cut off.
const RESUME: &str = "resume";

/// The SHA-256 fingerprint of a public key, in hex, which is safe as a folder's name anywhere.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PlayerId(String);

impl From<&PublicKey> for PlayerId {
    fn from(key: &PublicKey) -> Self {
        Self(
            key.fingerprint(HashAlg::Sha256)
                .as_bytes()
                .iter()
                .map(|byte| format!("{byte:02x}"))
                .collect(),
        )
    }
}

impl fmt::Display for PlayerId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

pub struct Seat {
    pub folder: PathBuf,
    claim: String,
    /// Absent until the earlier session has left.
    lock: Option<Lock>,
}

impl Seat {
    /// Absent if the earlier session has not left within `patience`, or a later one has come.
    pub fn take(players: &Path, id: &PlayerId, patience: Duration) -> Result<Option<Self>> {
        let (folder, claim) = (players.join(&id.0), format!("{:016x}", rand::random::<u64>()));
        let mut seat = Self { folder, claim, lock: None };
        let write_claim = || write_whole(&seat.folder.join(CLAIM), seat.claim.as_bytes());
        // A session that is leaving may take the folder away at that very moment.
        write_claim().or_else(|_| write_claim())?;
        let (path, began) = (seat.folder.join(LOCK), Instant::now());
        while began.elapsed() < patience && !seat.is_wanted() {
            let lock = Lock::take(&path).or_else(|_| Lock::take(&path));
            seat.lock =
                lock.map_err(|cause| Error::in_file(&path, format!("cannot be locked: {cause}")))?;
            if seat.lock.is_some() {
                return Ok(Some(seat));
            }
            std::thread::sleep(Duration::from_millis(25));
        }
        Ok(None)
    }

    /// Whether a later session is waiting for it.
    pub fn is_wanted(&self) -> bool {
        fs::read_to_string(self.folder.join(CLAIM)).is_ok_and(|claim| claim != self.claim)
    }

    pub fn game_to_resume(&self) -> Option<GameName> {
        fs::read_to_string(self.folder.join(RESUME)).ok()?.parse().ok()
    }

    pub fn leave(self, resume: Option<&GameName>) -> Result<()> {
        let path = self.folder.join(RESUME);
        remove_drafts_of(&path);
        match resume {
            Some(name) => write_whole(&path, name.to_string().as_bytes()),
            None if path.exists() => {
                fs::remove_file(&path).map_err(|cause| Error::unwritable(&path, cause))
            }
            None => Ok(()),
        }
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        match self.lock.take() {
            Some(lock) if !self.is_wanted() => remove_if_bare(&self.folder, lock),
            Some(_) => {}
            // It goes only if the claim could not even be written.
            None => _ = fs::remove_dir(&self.folder),
        }
    }
}

/// Clears up after sessions that kept nothing, on a server that was killed.
pub fn remove_bare_folders(players: &Path) {
    let folders = fs::read_dir(players).into_iter().flatten().flatten().map(|entry| entry.path());
    for folder in folders.filter(|folder| is_bare(folder)) {
        if let Ok(Some(lock)) = Lock::take(&folder.join(LOCK)) {
            remove_if_bare(&folder, lock);
        }
    }
}

fn remove_if_bare(folder: &Path, lock: Lock) {
    let _ = fs::remove_dir(folder.join("saves"));
    if is_bare(folder) {
        [CLAIM, RESUME].iter().for_each(|file| _ = fs::remove_file(folder.join(file)));
        drop(lock);
        let _ = fs::remove_dir(folder);
    }
}

/// Whether it holds only what seats a player.
fn is_bare(folder: &Path) -> bool {
    let seats =
        |entry: fs::DirEntry| [LOCK, CLAIM, RESUME].iter().any(|name| entry.file_name() == *name);
    fs::read_dir(folder).is_ok_and(|mut entries| entries.all(|entry| entry.is_ok_and(seats)))
}
