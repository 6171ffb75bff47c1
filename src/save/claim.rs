//! One copy of the game's sole use of one save.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use super::format::Save;
use crate::base::error::{Error, Result};
use crate::base::files::{remove_drafts_of, write_whole};

/// The system lets go of its lock when the process ends, however it ends.
pub struct Claim {
    path: PathBuf,
    /// Absent while the folder cannot be written to, or on a file system with no locks.
    lock: Option<File>,
}

/// The file beside `save` that holds a second copy of it.
pub fn backup_of(save: &Path) -> PathBuf {
    beside(save, "", ".backup")
}

fn beside(save: &Path, prefix: &str, suffix: &str) -> PathBuf {
    let name = save.file_name().unwrap_or_default().to_string_lossy();
    save.with_file_name(format!("{prefix}{name}{suffix}"))
}

impl Claim {
    pub fn on(path: PathBuf) -> Result<Self> {
        let mut claim = Self { path, lock: None };
        claim.lock()?;
        Ok(claim)
    }

    pub fn read(&self) -> Result<Save> {
        Save::read(&self.path)
    }

    pub fn exists(&self) -> bool {
        self.path.exists()
    }

    pub fn write(&mut self, save: &Save) -> Result<()> {
        self.lock()?;
        let json = save.to_json();
        write_whole(&self.path, json.as_bytes())?;
        // The game is safe by now, and the last backup is still whole.
        let _ = write_whole(&backup_of(&self.path), json.as_bytes());
        Ok(())
    }

    /// Puts the backup in a damaged save's place, and returns where that has been kept.
    pub fn restore(&mut self) -> Result<PathBuf> {
        let backup = Save::read(&backup_of(&self.path))?;
        let mut names = (1..).map(|count| beside(&self.path, "", &format!(".damaged-{count}")));
        let aside = names.find(|name| !name.exists()).expect("the names do not run out");
        // A copy, so that the game is listed at every moment.
        fs::copy(&self.path, &aside).map_err(|cause| Error::unwritable(&aside, cause))?;
        write_whole(&self.path, backup.to_json().as_bytes()).map(|()| aside)
    }

    pub fn delete(self) -> Result<()> {
        let files = [backup_of(&self.path), self.path.clone()];
        files.iter().filter(|file| file.symlink_metadata().is_ok()).try_for_each(|file| {
            fs::remove_file(file)
                .map_err(|cause| Error::in_file(file, format!("cannot be deleted: {cause}")))
        })
    }

    fn lock(&mut self) -> Result<()> {
        if self.lock.is_some() {
            return Ok(());
        }
        // The save itself cannot bear the lock, because each write replaces it.
        let real = fs::canonicalize(&self.path).unwrap_or_else(|_| self.path.clone());
        let _ = real.parent().map(fs::create_dir_all);
        // Windows cannot lock a file that is open only for appending.
        let opened =
            File::options().create(true).read(true).append(true).open(beside(&real, ".", ".lock"));
        let Ok(file) = opened else { return Ok(()) };
        match file.try_lock() {
            Ok(()) => self.lock = Some(file),
            Err(TryLockError::WouldBlock) => {
                return Err(Error::in_file(
                    &self.path,
                    "this game is open in another copy of Wornlight",
                ));
            }
            Err(TryLockError::Error(_)) => return Ok(()),
        }
        remove_drafts_of(&real);
        remove_drafts_of(&backup_of(&self.path));
        Ok(())
    }
}

impl Drop for Claim {
    /// Closing the file is not enough while a process that is being started has a copy of it.
    fn drop(&mut self) {
        let _ = self.lock.as_ref().map(File::unlock);
    }
}
