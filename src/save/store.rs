//! The player's data directory: `saves/` and `settings.toml`.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};

use super::claim::{Claim, backup_of};
use super::format::Save;
use super::name::GameName;
use crate::base::error::{Error, Result};
use crate::base::files::{has_extension, is_hidden};

#[derive(Clone, Debug)]
pub struct Store {
    folder: PathBuf,
    /// Whether the folder is on a server, and not the player's own.
    is_hosted: bool,
    most_saves: Option<usize>,
}

/// A file in `saves/`. One that cannot be opened is still listed, and is never written over.
pub struct Listing {
    pub path: PathBuf,
    pub save: Result<Save>,
    /// Only for a save that is damaged.
    pub backup: Option<Save>,
}

impl Listing {
    fn of(path: PathBuf) -> Self {
        let save = Save::read(&path);
        let is_damaged = save.is_err() && !Save::is_newer(&path);
        let backup = is_damaged.then(|| Save::read(&backup_of(&path)).ok()).flatten();
        Self { path, save, backup }
    }

    pub fn is_called(&self, name: &GameName) -> bool {
        self.is_filed_as(name)
            || self.save.as_ref().is_ok_and(|save| save.name.file_stem() == name.file_stem())
    }

    fn is_filed_as(&self, name: &GameName) -> bool {
        self.path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(name.file_stem()))
    }
}

impl Store {
    /// `folder`, or else the platform's data directory.
    pub fn at(folder: Option<&Path>) -> Result<Self> {
        let usual = || {
            directories::ProjectDirs::from("", "", "wornlight")
                .map(|dirs| dirs.data_dir().to_owned())
        };
        let folder = folder.map(Path::to_owned).or_else(usual);
        let folder = folder
            .ok_or_else(|| Error::new("there is no home directory to save in: give --data-dir"))?;
        Ok(Self { folder, is_hosted: false, most_saves: None })
    }

    /// As a server keeps it for one of its players.
    #[cfg(feature = "ssh")]
    pub fn hosted(self, saves: usize) -> Self {
        Self { is_hosted: true, most_saves: Some(saves), ..self }
    }

    pub fn has_room_beside(&self, saves: usize) -> bool {
        self.most_saves.is_none_or(|most| saves < most)
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn settings_path(&self) -> PathBuf {
        self.folder.join("settings.toml")
    }

    /// The most recently played first.
    pub fn list(&self) -> Vec<Listing> {
        let mut paths = self.paths();
        paths.sort_by_cached_key(|path| {
            (Reverse(fs::metadata(path).and_then(|file| file.modified()).ok()), path.clone())
        });
        paths.into_iter().map(Listing::of).collect()
    }

    /// Where a new game of this name goes.
    pub fn path_for(&self, name: &GameName) -> PathBuf {
        self.folder.join("saves").join(name.file_stem() + ".json")
    }

    /// The file that bears this name, or else one that was renamed but holds a game of this name.
    pub fn find(&self, name: &GameName) -> Option<Listing> {
        let mut listings = self.list();
        let by_file = listings.iter().position(|listing| listing.is_filed_as(name));
        let index =
            by_file.or_else(|| listings.iter().position(|listing| listing.is_called(name)))?;
        Some(listings.swap_remove(index))
    }

    /// If any is in use, none is deleted.
    pub fn wipe(&self) -> Result<()> {
        let claims: Result<Vec<Claim>> = self.paths().into_iter().map(Claim::on).collect();
        claims?.into_iter().try_for_each(Claim::delete)
    }

    /// A player on a server is not told where it keeps its files.
    pub fn for_player(&self, error: Error) -> Error {
        if self.is_hosted { error.without_folders() } else { error }
    }

    fn paths(&self) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.folder.join("saves")).into_iter().flatten().flatten();
        let is_save =
            |path: &PathBuf| has_extension(path, "json") && !is_hidden(path) && path.is_file();
        entries.map(|entry| entry.path()).filter(is_save).collect()
    }
}
