//! Gathers errors, so that all of them can be told at once.

use super::error::{Error, Result};
use super::named::unknown_word;
use super::source::Source;

#[derive(Default)]
pub struct Faults {
    found: Vec<Error>,
    /// The names and texts of files that could not be read.
    unread: String,
}

impl Faults {
    pub fn add(&mut self, fault: Error) {
        // What an unreadable file may define is not also blamed on each place that names it.
        let mut words = self.unread.split(|c: char| !c.is_alphanumeric() && !"-_".contains(c));
        if unknown_word(fault.cause()).is_none_or(|name| !words.any(|word| word == name)) {
            self.found.push(fault);
        }
    }

    pub fn note<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|fault| self.add(fault)).ok()
    }

    /// Those that went well.
    pub fn sift<T>(&mut self, results: impl IntoIterator<Item = Result<T>>) -> Vec<T> {
        results.into_iter().filter_map(|result| self.note(result)).collect()
    }

    /// As `note`, where a failure is the file's own doing and loses everything that it defines.
    pub fn read<T>(&mut self, source: &Source, result: Result<T>) -> Option<T> {
        let read = result.map_err(|fault| self.found.push(fault)).ok();
        if read.is_none() {
            self.unread += &format!("{} {} ", source.path.display(), source.text).to_lowercase();
        }
        read
    }

    /// Takes all that `other` has found.
    pub fn join(&mut self, other: Self) {
        self.found.extend(other.found);
    }

    pub fn is_empty(&self) -> bool {
        self.found.is_empty()
    }

    /// For a caller that needs everything to be right.
    pub fn or_first<T>(self, value: T) -> Result<T> {
        self.found.into_iter().next().map_or(Ok(value), Err)
    }

    /// By file and line, each once.
    pub fn into_sorted(mut self) -> Vec<Error> {
        self.found.sort_by_cached_key(|fault| {
            (fault.file().map(ToOwned::to_owned), fault.line(), fault.cause().to_owned())
        });
        self.found.dedup();
        self.found
    }
}
