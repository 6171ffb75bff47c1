//! The files as they are being edited, with their history and the content that they make.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::room_text::RoomText;
use crate::base::error::{Error, Result};
use crate::base::faults::Faults;
use crate::base::files::{SAVE_LIMIT, TOML_LIMIT, read_text, write_whole};
use crate::base::ids::RoomId;
use crate::base::source::Source;
use crate::content::Content;
use crate::content::files::ContentFiles;
use crate::content::room::Room;

const MOST_UNDONE: usize = 500;

/// Texts by their paths below the content folder.
type Texts = BTreeMap<String, Arc<str>>;

pub struct Draft {
    pub id: RoomId,
    folder: PathBuf,
    /// As it was opened, or last saved.
    saved: ContentFiles,
    /// With the edits laid over it.
    pub files: ContentFiles,
    pub content: Content,
    pub faults: Vec<Error>,
    room: Arc<Room>,
    pub text: RoomText,
    texts: Texts,
    earlier: Vec<Texts>,
    later: Vec<Texts>,
}

/// What some files make, when they are laid over the saved ones.
struct Reread {
    files: ContentFiles,
    content: Content,
    faults: Vec<Error>,
    text: RoomText,
}

impl Reread {
    /// Fails if the room cannot be read at all.
    fn of(texts: &Texts, id: &RoomId, saved: &ContentFiles, folder: &Path) -> Result<Self> {
        let (mut files, mut faults) = (saved.clone(), Faults::default());
        for (name, text) in texts {
            let path = path_of(name, saved, folder);
            if text.len() as u64 > TOML_LIMIT {
                return Err(Error::in_file(&path, "would be over the limit of a file's size"));
            }
            files.lay_over(name, Source::new(path, text));
        }
        let (content, name) = (Content::examine(&files, &mut faults)?, file_of(id));
        let (faults, path) = (faults.into_sorted(), path_of(&name, saved, folder));
        if !content.rooms.contains(id) {
            let own = faults.into_iter().rfind(|fault| fault.file() == Some(&path));
            return Err(own.unwrap_or_else(|| Error::in_file(&path, "cannot be read")));
        }
        let text = RoomText(texts[&name].parse().map_err(|cause| Error::in_file(&path, cause))?);
        Ok(Self { files, content, faults, text })
    }
}

impl Draft {
    /// `blank` is the text of a room that does not exist yet.
    pub fn open(id: RoomId, folder: &Path, saved: ContentFiles, blank: &str) -> Result<Self> {
        let written = saved.room(&id).map_or(blank, |source| &source.text);
        let texts = Texts::from([(file_of(&id), written.into())]);
        let Reread { files, content, faults, text } = Reread::of(&texts, &id, &saved, folder)?;
        let (folder, earlier, later) = (folder.to_owned(), Vec::new(), Vec::new());
        Ok(Self {
            room: content.room(&id)?,
            id,
            folder,
            saved,
            files,
            content,
            faults,
            text,
            texts,
            earlier,
            later,
        })
    }

    pub fn room(&self) -> &Room {
        &self.room
    }

    pub fn room_file(&self) -> String {
        file_of(&self.id)
    }

    /// `continues` makes it one step of the history with the change before it.
    pub fn change_room(
        &mut self,
        continues: bool,
        change: impl FnOnce(&mut RoomText),
    ) -> Result<bool> {
        let mut text = self.text.clone();
        change(&mut text);
        // Writing a document out may itself alter it a little.
        if text.0.to_string() == self.text.0.to_string() {
            return Ok(false);
        }
        self.change_file(&self.room_file(), &text.0.to_string(), continues).map(|()| true)
    }

    pub fn change_file(&mut self, name: &str, text: &str, continues: bool) -> Result<()> {
        let mut before = self.texts.clone();
        let mut texts = before.clone();
        texts.insert(name.to_owned(), text.into());
        self.take_up(texts)?;
        if let Some(original) = self.saved.file(name) {
            for texts in self.earlier.iter_mut().chain([&mut before]) {
                texts.entry(name.to_owned()).or_insert_with(|| original.text.as_str().into());
            }
        }
        self.earlier.extend((!continues).then_some(before));
        self.earlier.drain(..self.earlier.len().saturating_sub(MOST_UNDONE));
        self.later.clear();
        Ok(())
    }

    /// Returns whether there was a step to take.
    pub fn step(&mut self, is_back: bool) -> Result<bool> {
        let Some(texts) = if is_back { &mut self.earlier } else { &mut self.later }.pop() else {
            return Ok(false);
        };
        let left = self.texts.clone();
        self.take_up(texts)?;
        if is_back { &mut self.later } else { &mut self.earlier }.push(left);
        Ok(true)
    }

    /// Fails, and changes nothing, if the room could no longer be read at all.
    fn take_up(&mut self, texts: Texts) -> Result<()> {
        let Reread { files, content, faults, text } =
            Reread::of(&texts, &self.id, &self.saved, &self.folder)?;
        self.room = content.room(&self.id)?;
        (self.files, self.content, self.faults) = (files, content, faults);
        (self.text, self.texts) = (text, texts);
        Ok(())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        path_of(name, &self.saved, &self.folder)
    }

    fn unsaved(&self) -> impl Iterator<Item = (&String, &Arc<str>)> {
        self.texts.iter().filter(|(name, text)| {
            self.saved.file(name).is_none_or(|source| source.text != ***text)
        })
    }

    pub fn is_unsaved(&self) -> bool {
        self.unsaved().next().is_some()
    }

    /// A file that saving would replace, and that something else has written since it was read.
    pub fn changed_outside(&self) -> Option<PathBuf> {
        let is_changed = |name: &&String| {
            let now =
                self.path(name).exists().then(|| read_text(&self.path(name), TOML_LIMIT).ok());
            now.is_some_and(|now| {
                now.as_ref() != self.saved.own_file(name).map(|source| &source.text)
            })
        };
        self.unsaved().map(|(name, _)| name).find(is_changed).map(|name| self.path(name))
    }

    /// A room that is only built in is copied to the folder, changed or not.
    pub fn save(&mut self) -> Result<()> {
        let room = self.room_file();
        let copied = self.texts.get_key_value(&room).filter(|_| !self.path(&room).exists());
        let due: Texts =
            self.unsaved().chain(copied).map(|(name, text)| (name.clone(), text.clone())).collect();
        for (name, text) in due {
            let path = self.path(&name);
            write_whole(
                &path,
                encoded_like(&fs::read(&path).unwrap_or_default(), &text).as_bytes(),
            )?;
            self.saved.lay_over(&name, Source::new(path, &text));
        }
        self.forget_rescue();
        Ok(())
    }

    /// The game does not read a hidden file.
    fn rescue_path(&self) -> PathBuf {
        self.folder.join(format!(".unsaved-{}.json", self.id))
    }

    /// Puts unsaved work aside, for an editor that is told to quit and cannot ask.
    pub fn rescue(&self) -> Result<PathBuf> {
        let texts: BTreeMap<_, _> = self.unsaved().collect();
        let json = serde_json::to_vec_pretty(&texts).expect("texts are plain data");
        write_whole(&self.rescue_path(), &json).map(|()| self.rescue_path())
    }

    /// Returns whether there was anything to bring back.
    pub fn restore(&mut self) -> Result<bool> {
        let path = self.rescue_path();
        if !path.exists() {
            return Ok(false);
        }
        let texts: Texts = serde_json::from_str(&read_text(&path, SAVE_LIMIT)?)
            .map_err(|cause| Error::in_file(&path, cause))?;
        let known = |name: &String| self.files.file(name).is_some();
        let texts: Vec<_> = texts.into_iter().filter(|(name, _)| known(name)).collect();
        texts
            .iter()
            .enumerate()
            .try_for_each(|(index, (name, text))| self.change_file(name, text, index > 0))?;
        Ok(self.is_unsaved())
    }

    pub fn forget_rescue(&self) {
        let _ = fs::remove_file(self.rescue_path());
    }
}

fn file_of(room: &RoomId) -> String {
    format!("rooms/{room}.toml")
}

/// A file that the folder already has keeps its own letter case.
fn path_of(name: &str, saved: &ContentFiles, folder: &Path) -> PathBuf {
    saved.own_file(name).map_or_else(|| folder.join(name), |source| source.path.clone())
}

/// With the line endings and the byte order mark that the file had.
fn encoded_like(old: &[u8], text: &str) -> String {
    let mark = if old.starts_with("\u{feff}".as_bytes()) { "\u{feff}" } else { "" };
    mark.to_owned()
        + &if old.contains(&b'\r') { text.replace('\n', "\r\n") } else { text.to_owned() }
}
