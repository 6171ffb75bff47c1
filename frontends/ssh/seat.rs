//! A player's folder, which one session has at a time. Sessions agree through its files, so a
//! newcomer takes over in the same way from this server and from another on the same volume.

use std::fmt;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use russh::keys::{HashAlg, PublicKey};

use crate::base::error::{Error, Result};
use crate::base::files::write_whole;
use crate::save::name::GameName;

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
    lock: File,
}

impl Seat {
    /// Absent if the earlier session has not left within `patience`, or a later one has come.
    pub fn take(players: &Path, id: &PlayerId, patience: Duration) -> Result<Option<Self>> {
        let (folder, claim) = (players.join(&id.0), format!("{:016x}", rand::random::<u64>()));
        write_whole(&folder.join(CLAIM), claim.as_bytes())?;
        let path = folder.join(LOCK);
        // Windows will not lock a file that is open only to be added to.
        let lock = File::options().create(true).read(true).append(true).open(&path);
        let seat =
            Self { folder, claim, lock: lock.map_err(|cause| Error::unwritable(&path, cause))? };
        let began = Instant::now();
        while began.elapsed() < patience && !seat.is_wanted() {
            match seat.lock.try_lock() {
                Ok(()) => return Ok(Some(seat)),
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(25)),
                Err(cause) => {
                    return Err(Error::in_file(&path, format!("cannot be locked: {cause}")));
                }
            }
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
        let text = resume.map(ToString::to_string).unwrap_or_default();
        write_whole(&self.folder.join(RESUME), text.as_bytes())
    }
}
