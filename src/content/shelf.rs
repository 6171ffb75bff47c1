//! Finds content files: those built into the binary, and a folder laid over them.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use include_dir::{Dir, DirEntry, include_dir};
use serde::de::DeserializeOwned;

use crate::base::error::{Error, Result};
use crate::base::files::{decode, has_extension, is_hidden};
use crate::base::source::Source;

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/content");

/// `art/terminal/people.toml` is as deep as content goes.
const DEEPEST: usize = 2;

/// Files by their lower-case path below the content folder.
type Files = BTreeMap<String, Source>;

pub struct Shelf {
    built_in: Files,
    laid_over: Files,
}

impl Shelf {
    pub fn open(folder: Option<&Path>) -> Result<Self> {
        let mut shelf = Self { built_in: Files::new(), laid_over: Files::new() };
        add_built_in(&BUILT_IN, &mut shelf.built_in)?;
        if let Some(folder) = folder {
            add_folder(folder, "", &mut shelf.laid_over)?;
        }
        Ok(shelf)
    }

    /// Parses a single file, with the folder's keys in place of the built-in ones. The source
    /// returned is the one to blame for what is wrong with it.
    pub fn merged<T: DeserializeOwned>(&self, name: &str) -> Result<(T, &Source)> {
        let base = &self.built_in[name];
        match self.laid_over.get(name) {
            Some(own) => Ok((own.parse_over(base)?, own)),
            None => Ok((base.parse()?, base)),
        }
    }

    /// Every file under `prefix` with its stem, the built-in ones first.
    pub fn under<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = (&'a str, &'a Source)> {
        self.built_in.iter().chain(&self.laid_over).filter_map(move |(name, source)| {
            Some((name.strip_prefix(prefix)?.strip_suffix(".toml")?, source))
        })
    }
}

fn add_built_in(folder: &Dir, files: &mut Files) -> Result<()> {
    for entry in folder.entries() {
        match entry {
            DirEntry::Dir(inner) => add_built_in(inner, files)?,
            DirEntry::File(file) if is_content(file.path()) => {
                let name = file.path().to_string_lossy().replace('\\', "/");
                let path = Path::new("content").join(file.path());
                files.insert(name, Source { text: decode(&path, file.contents())?, path });
            }
            DirEntry::File(_) => {}
        }
    }
    Ok(())
}

fn add_folder(folder: &Path, prefix: &str, files: &mut Files) -> Result<()> {
    let unreadable = |cause| Error::in_file(folder, format!("cannot be read as a folder: {cause}"));
    for entry in fs::read_dir(folder).map_err(unreadable)? {
        let entry = entry.map_err(unreadable)?;
        let path = entry.path();
        let name = format!("{prefix}{}", entry.file_name().to_string_lossy().to_lowercase());
        if path.is_dir() {
            if !is_hidden(&path) && prefix.matches('/').count() < DEEPEST {
                add_folder(&path, &format!("{name}/"), files)?;
            }
        } else if is_content(&path) && files.insert(name, Source::read(&path)?).is_some() {
            return Err(Error::in_file(&path, "another file differs from it only in letter case"));
        }
    }
    Ok(())
}

fn is_content(path: &Path) -> bool {
    has_extension(path, "toml") && !is_hidden(path)
}
