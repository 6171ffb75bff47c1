//! Finds content files: those built into the binary, and a folder laid over them.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, OnceLock};

use include_dir::{Dir, DirEntry, File, include_dir};
use serde::de::DeserializeOwned;

use crate::base::error::{Error, Result};
use crate::base::faults::Faults;
use crate::base::files::{TOML_LIMIT, check_size, has_extension, is_hidden};
use crate::base::ids::RoomId;
use crate::base::named::unknown;
use crate::base::source::Source;

static BUILT_IN: LazyLock<ByPath<BuiltIn>> = LazyLock::new(|| {
    static FOLDER: Dir = include_dir!("$CARGO_MANIFEST_DIR/content");
    let mut files = ByPath::new();
    add_built_in(&FOLDER, &mut files);
    files
});

/// `art/terminal/people.toml` is as deep as content goes.
const DEEPEST: usize = 2;

const MOST_FILES: usize = 1000;
const MOST_BYTES: u64 = 32 << 20;
/// A folder with no more rooms than this, and no more bytes in them, has them checked at the start.
const FEW_ROOMS: (usize, u64) = (16, TOML_LIMIT);
const FOLDERS: [&str; 6] =
    ["art/terminal/", "art/window/", "enemies/", "music/", "rooms/", "story/"];

/// ByPath by their lower-case path below the content folder.
type ByPath<T> = BTreeMap<String, T>;

/// It is read when first wanted, and then kept.
struct BuiltIn {
    file: BuiltInFile,
    source: OnceLock<Source>,
}

#[derive(Clone, Copy, Debug)]
pub struct BuiltInFile(&'static File<'static>);

/// A room's file, which is not kept in memory unless it must be.
#[derive(Clone, Debug)]
pub enum RoomSource {
    BuiltIn(BuiltInFile),
    Read(Source),
    Unread(PathBuf),
}

impl BuiltIn {
    fn source(&self) -> &Source {
        self.source.get_or_init(|| self.file.read())
    }
}

impl BuiltInFile {
    pub fn text(self) -> &'static str {
        self.0.contents_utf8().expect("built-in content is text")
    }

    pub fn read(self) -> Source {
        Source::new(self.path(), self.text())
    }

    fn path(self) -> PathBuf {
        Path::new("content").join(self.0.path())
    }
}

impl RoomSource {
    pub fn read(&self) -> Result<Source> {
        match self {
            Self::BuiltIn(file) => Ok(file.read()),
            Self::Read(source) => Ok(source.clone()),
            Self::Unread(path) => Source::read(path),
        }
    }

    pub fn path(&self) -> PathBuf {
        match self {
            Self::BuiltIn(file) => file.path(),
            Self::Read(Source { path, .. }) | Self::Unread(path) => path.clone(),
        }
    }

    pub fn is_own(&self) -> bool {
        !matches!(self, Self::BuiltIn(_))
    }
}

#[derive(Clone)]
pub struct ContentFiles {
    laid_over: ByPath<Source>,
    /// The folder's rooms, if it has more than a few.
    unread: ByPath<PathBuf>,
}

impl ContentFiles {
    /// For play. If the folder has many rooms, each is left on the disk until it is needed.
    pub fn open(folder: Option<&Path>) -> Result<Self> {
        let mut faults = Faults::default();
        let files = Self::list(folder, true, &mut faults)?;
        faults.or_first(files)
    }

    /// For tools. It reads every file, and leaves out those that cannot be read.
    pub fn examine(folder: Option<&Path>, faults: &mut Faults) -> Result<Self> {
        Self::list(folder, false, faults)
    }

    fn list(folder: Option<&Path>, may_put_off: bool, faults: &mut Faults) -> Result<Self> {
        let found = folder.map(files_in).transpose()?.unwrap_or_default();
        let sizes: Vec<u64> =
            found.iter().map(|(_, path)| fs::metadata(path).map_or(0, |file| file.len())).collect();
        let rooms = || found.iter().zip(&sizes).filter(|((name, _), _)| name.starts_with("rooms/"));
        let puts_off = may_put_off
            && (rooms().count() > FEW_ROOMS.0
                || rooms().map(|(_, size)| size).sum::<u64>() > FEW_ROOMS.1);
        let (mut files, mut bytes) = (Self { laid_over: ByPath::new(), unread: ByPath::new() }, 0);
        for ((name, path), size) in found.into_iter().zip(sizes) {
            if faults.note(check_size(&path, size as usize, TOML_LIMIT)).is_none() {
                continue;
            }
            bytes += size;
            if bytes > MOST_BYTES {
                let cause =
                    format!("the folder is over the limit of {} MiB in all", MOST_BYTES >> 20);
                return Err(Error::in_file(&path, cause));
            }
            let is_twin = if puts_off && name.starts_with("rooms/") {
                files.unread.insert(name, path.clone()).is_some()
            } else {
                let source = faults.note(Source::read(&path));
                source.is_some_and(|source| files.laid_over.insert(name, source).is_some())
            };
            if is_twin {
                faults
                    .add(Error::in_file(&path, "another file differs from it only in letter case"));
            }
        }
        Ok(files)
    }

    /// Whether there is a folder, and all of it has been read.
    pub(super) fn has_few_rooms_of_its_own(&self) -> bool {
        !self.laid_over.is_empty() && self.unread.is_empty()
    }

    /// By stem, with the folder's in place of built-in ones.
    pub(super) fn rooms(&self) -> BTreeMap<&str, RoomSource> {
        let built_in =
            stems(&BUILT_IN, "rooms/").map(|(stem, own)| (stem, RoomSource::BuiltIn(own.file)));
        let read =
            self.own_under("rooms/").map(|(stem, own)| (stem, RoomSource::Read(own.clone())));
        let unread = stems(&self.unread, "rooms/")
            .map(|(stem, own)| (stem, RoomSource::Unread(own.clone())));
        built_in.chain(read).chain(unread).collect()
    }

    /// ByPath of the folder that nothing reads, which are likely to be misnamed.
    pub fn strays(&self) -> impl Iterator<Item = Error> {
        let is_stray = |name: &String| {
            !BUILT_IN.contains_key(name) && !FOLDERS.iter().any(|folder| name.starts_with(folder))
        };
        self.laid_over.iter().filter(move |(name, _)| is_stray(name)).map(|(name, source)| {
            let cause = match name.rsplit_once('/') {
                Some((folder, _)) => {
                    unknown("folder", folder, FOLDERS.map(|known| known.trim_end_matches('/')))
                }
                None => unknown("file", name, BUILT_IN.keys().filter(|known| !known.contains('/'))),
            };
            source.blame_line(1, format!("the game does not read this: {cause}"))
        })
    }

    /// The folder's file of this name, or else the built-in one.
    pub fn file(&self, name: &str) -> Option<&Source> {
        self.laid_over.get(name).or_else(|| BUILT_IN.get(name).map(BuiltIn::source))
    }

    pub fn own_file(&self, name: &str) -> Option<&Source> {
        self.laid_over.get(name)
    }

    /// Whether it is the folder's, which is the one to blame when it clashes with a built-in file.
    pub fn is_own(&self, source: &Source) -> bool {
        self.laid_over.values().any(|own| std::ptr::eq(own, source))
    }

    pub fn room(&self, id: &RoomId) -> Option<&Source> {
        self.file(&format!("rooms/{id}.toml"))
    }

    pub fn lay_over(&mut self, name: &str, source: Source) {
        self.laid_over.insert(name.to_owned(), source);
    }

    /// As `merged`, but a file that cannot be read is noted and passed over.
    pub fn merged_if_sound<T: DeserializeOwned>(
        &self,
        name: &str,
        faults: &mut Faults,
    ) -> Result<(T, &Source)> {
        let base = BUILT_IN[name].source();
        let merged = faults.read(self.laid_over.get(name).unwrap_or(base), self.merged(name));
        merged.map_or_else(|| Ok((base.parse()?, base)), Ok)
    }

    /// Parses a single file, with the folder's keys in place of the built-in ones. The source
    /// returned is the one to blame for what is wrong with it.
    pub fn merged<T: DeserializeOwned>(&self, name: &str) -> Result<(T, &Source)> {
        let base = BUILT_IN[name].source();
        match self.laid_over.get(name) {
            Some(own) => Ok((own.parse_over(base)?, own)),
            None => Ok((base.parse()?, base)),
        }
    }

    /// Every file under `prefix` with its stem, the built-in ones first.
    pub fn under<'a>(&'a self, prefix: &str) -> impl Iterator<Item = (&'a str, &'a Source)> {
        let built_in = stems(&BUILT_IN, prefix).map(|(stem, file)| (stem, file.source()));
        built_in.chain(self.own_under(prefix))
    }

    pub fn own_under<'a>(&'a self, prefix: &str) -> impl Iterator<Item = (&'a str, &'a Source)> {
        stems(&self.laid_over, prefix)
    }

    pub(super) fn built_in_under(&self, prefix: &str) -> impl Iterator<Item = BuiltInFile> {
        stems(&BUILT_IN, prefix).map(|(_, own)| own.file)
    }
}

fn stems<'a, T>(files: &'a ByPath<T>, prefix: &str) -> impl Iterator<Item = (&'a str, &'a T)> {
    files.iter().filter_map(move |(name, file)| {
        Some((name.strip_prefix(prefix)?.strip_suffix(".toml")?, file))
    })
}

fn add_built_in(folder: &'static Dir, files: &mut ByPath<BuiltIn>) {
    for entry in folder.entries() {
        match entry {
            DirEntry::Dir(inner) => add_built_in(inner, files),
            DirEntry::File(file) if is_content(file.path()) => {
                let name = file.path().to_string_lossy().replace('\\', "/");
                files.insert(name, BuiltIn { file: BuiltInFile(file), source: OnceLock::new() });
            }
            DirEntry::File(_) => {}
        }
    }
}

/// The content files of a folder, each with its lower-case path below it.
pub fn files_in(root: &Path) -> Result<Vec<(String, PathBuf)>> {
    let (mut files, mut folders) = (Vec::new(), vec![(String::new(), root.to_owned())]);
    while let Some((prefix, folder)) = folders.pop() {
        let unreadable =
            |cause| Error::in_file(&folder, format!("cannot be read as a folder: {cause}"));
        for entry in fs::read_dir(&folder).map_err(unreadable)? {
            let entry = entry.map_err(unreadable)?;
            let (name, path) = (
                format!("{prefix}{}", entry.file_name().to_string_lossy().to_lowercase()),
                entry.path(),
            );
            if path.is_dir() && !is_hidden(&path) && prefix.matches('/').count() < DEEPEST {
                folders.push((name + "/", path));
            } else if is_content(&path) {
                files.push((name, path));
            }
            if files.len() > MOST_FILES {
                return Err(Error::in_file(
                    root,
                    format!("is over the limit of {MOST_FILES} content files"),
                ));
            }
        }
    }
    files.sort();
    Ok(files)
}

fn is_content(path: &Path) -> bool {
    has_extension(path, "toml") && !is_hidden(path)
}
