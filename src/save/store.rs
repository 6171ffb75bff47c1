//! The player's data directory: `saves/`, `wiped/` and `settings.toml`.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use super::claim::{Claim, backup_of, locked_by, move_save};
use super::format::Save;
use super::wiped::{WipedGame, Wipes};
use crate::base::error::{Error, Result};
use crate::base::files::{has_extension, is_hidden};
use crate::model::game_name::GameName;

#[derive(Clone)]
pub struct Store {
    folder: PathBuf,
    /// Absent when the folder is the player's own.
    hosted: Option<Hosted>,
}

/// The terms on which a server keeps a folder for one of its players.
#[derive(Clone)]
pub struct Hosted {
    pub most_saves: usize,
    pub most_wipes: usize,
    /// Hears in full of each failure that the player is told of.
    pub log: Arc<dyn Fn(&Error) + Send + Sync>,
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
            || self.save.as_ref().is_ok_and(|save| save.file().name.file_stem() == name.file_stem())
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
        Ok(Self { folder, hosted: None })
    }

    #[cfg(feature = "ssh")]
    pub fn hosted(folder: &Path, terms: Hosted) -> Self {
        Self { folder: folder.to_owned(), hosted: Some(terms) }
    }

    pub fn is_hosted(&self) -> bool {
        self.hosted.is_some()
    }

    pub fn has_room_beside(&self, saves: usize) -> bool {
        self.hosted.as_ref().is_none_or(|terms| saves < terms.most_saves)
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn settings_path(&self) -> PathBuf {
        self.folder.join("settings.toml")
    }

    /// The most recently played first.
    pub fn list(&self) -> Vec<Listing> {
        saves_in(&self.saves_folder())
    }

    /// A folder that cannot be read must not pass for an empty one.
    pub fn check_listable(&self) -> Result<()> {
        match fs::read_dir(self.saves_folder()) {
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => {
                Err(Error::in_file(&self.saves_folder(), format!("cannot be read: {cause}")))
            }
            _ => Ok(()),
        }
    }

    pub fn list_wiped(&self) -> Vec<WipedGame> {
        self.wipes().list()
    }

    /// Where a new game of this name goes.
    pub fn path_for(&self, name: &GameName) -> PathBuf {
        self.saves_folder().join(name.file_stem() + ".json")
    }

    /// The file that bears this name, or else one that was renamed but holds a game of this name.
    pub fn find(&self, name: &GameName) -> Option<Listing> {
        let mut listings = self.list();
        let by_file = listings.iter().position(|listing| listing.is_filed_as(name));
        let index =
            by_file.or_else(|| listings.iter().position(|listing| listing.is_called(name)))?;
        Some(listings.swap_remove(index))
    }

    /// Puts every save among the wiped. If any is in use, none is.
    pub fn wipe(&self) -> Result<()> {
        let claims: Result<Vec<Claim>> =
            save_files_in(&self.saves_folder()).map(Claim::on).collect();
        let folder = self.wipes().next_folder();
        claims?.into_iter().try_for_each(|claim| claim.move_into(&folder))
    }

    /// A game that has taken its name meanwhile stays too.
    pub fn bring_back(&self, wiped: &Path) -> Result<()> {
        let stem = wiped.file_stem().unwrap_or_default().to_string_lossy();
        let names = (1..).map(|count| match count {
            1 => format!("{stem}.json"),
            _ => format!("{stem} ({count}).json"),
        });
        let mut paths = names.map(|name| self.saves_folder().join(name));
        let free = |path: PathBuf| {
            let claim = Claim::on(path.clone()).ok().filter(|_| path.symlink_metadata().is_err());
            claim.map(|claim| (path, claim))
        };
        let (path, _claim) = paths.find_map(free).expect("the names do not run out");
        move_save(wiped, &path)
    }

    /// Removes old wipes, and the locks and drafts that a killed game left.
    pub fn tidy(&self) {
        self.wipes().clear_out(self.hosted.as_ref().map_or(usize::MAX, |terms| terms.most_wipes));
        let locked = files_in(&self.saves_folder()).filter_map(|file| locked_by(&file));
        locked.filter(|save| !save.exists()).for_each(|save| drop(Claim::on(save)));
    }

    /// A player on a server is not told where it keeps its files.
    pub fn for_player(&self, error: Error) -> Error {
        let Some(terms) = &self.hosted else { return error };
        (terms.log)(&error);
        error.without_folders()
    }

    fn saves_folder(&self) -> PathBuf {
        self.folder.join("saves")
    }

    fn wipes(&self) -> Wipes {
        Wipes(self.folder.join("wiped"))
    }
}

/// The most recently played first.
pub(super) fn saves_in(folder: &Path) -> Vec<Listing> {
    let mut paths: Vec<PathBuf> = save_files_in(folder).collect();
    paths.sort_by_cached_key(|path| {
        (Reverse(fs::metadata(path).and_then(|file| file.modified()).ok()), path.clone())
    });
    paths.into_iter().map(Listing::of).collect()
}

fn save_files_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    files_in(folder)
        .filter(|path| has_extension(path, "json") && !is_hidden(path) && path.is_file())
}

fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}
