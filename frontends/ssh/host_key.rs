//! The key by which clients know the server from one start to the next.

use std::io::{self, Write};
use std::path::Path;

use russh::keys::ssh_key::LineEnding;
use russh::keys::{Algorithm, PrivateKey};

use crate::base::error::{Error, Result};
use crate::base::files::{TOML_LIMIT, read_text};

pub fn read_or_make(path: &Path) -> Result<PrivateKey> {
    if !path.exists() {
        make(path).map_err(|cause| Error::unwritable(path, cause))?;
    }
    let key = PrivateKey::from_openssh(read_text(path, TOML_LIMIT)?.trim());
    match key.map_err(|cause| cause.to_string()) {
        Ok(key) if key.is_encrypted() => {
            Err(Error::in_file(path, "a host key may have no passphrase"))
        }
        Ok(key) => Ok(key),
        Err(cause) => Err(Error::in_file(path, format!("is not an OpenSSH private key: {cause}"))),
    }
}

fn make(path: &Path) -> io::Result<()> {
    let key = PrivateKey::random(&mut rand::rng(), Algorithm::Ed25519).map_err(io::Error::other)?;
    let folder = path.parent().unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    // Only its owner can read a temporary file.
    let mut draft = tempfile::Builder::new().prefix(".draft-").tempfile_in(folder)?;
    draft.write_all(key.to_openssh(LineEnding::LF).map_err(io::Error::other)?.as_bytes())?;
    draft.as_file().sync_all()?;
    match draft.persist_noclobber(path) {
        // Another server on the same volume has made one first, and both will use that.
        Err(refused) if refused.error.kind() != io::ErrorKind::AlreadyExists => Err(refused.error),
        _ => Ok(()),
    }
}
