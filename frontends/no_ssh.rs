//! Stands in for the SSH server in a build that has none.

use std::path::Path;

use super::hosting::Hosting;
use crate::base::error::{Error, Result};
use crate::content::files::ContentFiles;
use crate::settings::Overrides;

pub fn serve(_: &Hosting, _: &ContentFiles, _: &Path, _: Overrides) -> Result<()> {
    Err(Error::new("this build cannot host: build it with `--features ssh`"))
}

/// `hosting.toml` is checked by a build that can host.
pub fn check(_: &ContentFiles) -> Result<()> {
    Ok(())
}
