//! Finds content files: those built into the binary, and a folder laid over them.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, OnceLock};

use include_dir::{Dir, DirEntry, File, include_dir};
use serde::de::DeserializeOwned;

use crate::base::error::{Error, Result};
use crate::base::faults::Faults;
use crate::base::files::{decode, has_extension, is_hidden};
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
const MOST_BYTES: usize = 32 << 20;
const FOLDERS: [&str; 5] = ["art/terminal/", "art/window/", "enemies/", "rooms/", "story/"];

/// ByPath by their lower-case path below the content folder.
type ByPath<T> = BTreeMap<String, T>;

/// It is read when first wanted: most of the bytes are art that a terminal never draws.
struct BuiltIn {
    file: &'static File<'static>,
    source: OnceLock<Source>,
}

impl BuiltIn {
    fn source(&self) -> &Source {
        self.source.get_or_init(|| {
            let path = Path::new("content").join(self.file.path());
            let text = decode(&path, self.file.contents()).expect("built-in content is text");
            Source { text, path }
        })
    }
}

#[derive(Clone)]
pub struct ContentFiles {
    laid_over: ByPath<Source>,
}

impl ContentFiles {
    pub fn open(folder: Option<&Path>) -> Result<Self> {
        let mut faults = Faults::default();
        let files = Self::examine(folder, &mut faults)?;
        faults.or_first(files)
    }

    /// Leaves out the files that cannot be read.
    pub fn examine(folder: Option<&Path>, faults: &mut Faults) -> Result<Self> {
        let (mut files, mut bytes) = (Self { laid_over: ByPath::new() }, 0);
        for (name, path) in folder.map(files_in).transpose()?.unwrap_or_default() {
            let Some(source) = faults.note(Source::read(&path)) else { continue };
            bytes += source.text.len();
            if bytes > MOST_BYTES {
                return Err(Error::in_file(
                    &path,
                    format!("the folder is over the limit of {} MiB in all", MOST_BYTES >> 20),
                ));
            }
            if files.laid_over.insert(name, source).is_some() {
                faults
                    .add(Error::in_file(&path, "another file differs from it only in letter case"));
            }
        }
        Ok(files)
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
    pub fn under<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = (&'a str, &'a Source)> {
        let stem = move |name: &'a String| name.strip_prefix(prefix)?.strip_suffix(".toml");
        let built_in =
            BUILT_IN.iter().filter_map(move |(name, file)| Some((stem(name)?, file.source())));
        built_in
            .chain(self.laid_over.iter().filter_map(move |(name, own)| Some((stem(name)?, own))))
    }
}

fn add_built_in(folder: &'static Dir, files: &mut ByPath<BuiltIn>) {
    for entry in folder.entries() {
        match entry {
            DirEntry::Dir(inner) => add_built_in(inner, files),
            DirEntry::File(file) if is_content(file.path()) => {
                let name = file.path().to_string_lossy().replace('\\', "/");
                files.insert(name, BuiltIn { file, source: OnceLock::new() });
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
