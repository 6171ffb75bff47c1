//! A TOML file that can say on which of its lines a fault lies.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

use super::error::{Error, Result};
use super::files::{TOML_LIMIT, plain_lines, read_text};
use super::lookalikes;
use super::named::unknown;

#[derive(Clone, Debug)]
pub struct Source {
    pub path: PathBuf,
    pub text: String,
}

/// One line of a multi-line string, such as a row of a map.
pub struct Row<'a> {
    pub line: usize,
    pub text: &'a str,
}

impl Source {
    pub fn new(path: impl Into<PathBuf>, text: &str) -> Self {
        Self { path: path.into(), text: plain_lines(text) }
    }

    pub fn read(path: &Path) -> Result<Self> {
        Ok(Self { path: path.to_owned(), text: read_text(path, TOML_LIMIT)? })
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        self.deserialize(self.table()?)
    }

    /// Parses this file laid over `base`, so that it need hold only the keys that it changes.
    pub fn parse_over<T: DeserializeOwned>(&self, base: &Self) -> Result<T> {
        let own = self.table()?;
        let span = own.span();
        let mut merged = base.table()?.into_inner();
        lay_over(&mut merged, own.into_inner());
        self.deserialize(Spanned::new(span, merged))
    }

    pub fn line_of(&self, span: Range<usize>) -> usize {
        self.text.bytes().take(span.start).filter(|byte| *byte == b'\n').count() + 1
    }

    /// The line of `[table.key]`.
    pub fn line_of_key(&self, table: &str, key: &str) -> Option<usize> {
        let root = self.table().ok()?;
        let (key, _) = root.get_ref().get(table)?.get_ref().as_table()?.get_key_value(key)?;
        Some(self.line_of(key.span()))
    }

    pub fn line_of_entry(&self, list: &str, index: usize) -> Option<usize> {
        Some(self.line_of(
            self.table().ok()?.get_ref().get(list)?.get_ref().as_array()?.get(index)?.span(),
        ))
    }

    pub fn line_of_row(&self, grid: &str, row: usize) -> Option<usize> {
        let root = self.table().ok()?;
        let value = root.get_ref().get(grid)?;
        let grid = Spanned::new(value.span(), value.get_ref().as_str()?.to_owned());
        self.rows(&grid).get(row).map(|row| row.line)
    }

    pub fn blame<T>(&self, value: &Spanned<T>, cause: impl Display) -> Error {
        self.blame_line(self.line_of(value.span()), cause)
    }

    /// `id`, if it is among `names`.
    pub fn known<'a, Id: PartialEq + Clone + Display + 'a>(
        &self,
        what: &str,
        names: impl Iterator<Item = &'a Id> + Clone,
        id: &Spanned<Id>,
    ) -> Result<Id> {
        let found = names.clone().find(|name| *name == id.get_ref()).cloned();
        found.ok_or_else(|| self.blame(id, unknown(what, &id.get_ref().to_string(), names)))
    }

    /// The same, among the keys of a map.
    pub fn known_key<Id: Ord + Clone + Display, T>(
        &self,
        what: &str,
        all: &BTreeMap<Id, T>,
        id: &Spanned<Id>,
    ) -> Result<Id> {
        let found = all.get_key_value(id.get_ref()).map(|(key, _)| key.clone());
        found.map_or_else(|| self.known(what, all.keys(), id), Ok)
    }

    pub fn blame_line(&self, line: usize, cause: impl Display) -> Error {
        Error::at_line(&self.path, line, cause)
    }

    /// The lines of a drawn grid, without blank lines round it or spaces round each.
    pub fn rows<'a>(&self, grid: &'a Spanned<String>) -> Vec<Row<'a>> {
        let written = self.text.get(grid.span()).unwrap_or_default();
        // TOML drops the line break that follows the opening quotes.
        let first = self.line_of(grid.span()) + usize::from(written.get(3..4) == Some("\n"));
        let last = first + written.matches('\n').count();
        let row = |(index, text): (usize, &'a str)| Row {
            line: (first + index).min(last),
            text: text.trim(),
        };
        grid.get_ref().lines().enumerate().map(row).filter(|row| !row.text.is_empty()).collect()
    }

    fn table(&self) -> Result<Spanned<DeTable<'_>>> {
        let mut table = DeTable::parse(&self.text).map_err(|fault| {
            let span = fault.span().unwrap_or_default();
            let lookalike = lookalikes::near(&self.text, span.clone());
            lookalike.map_or_else(
                || self.locate(&fault),
                |cause| self.blame_line(self.line_of(span), cause),
            )
        })?;
        self.lower_keys(table.get_mut())?;
        Ok(table)
    }

    fn deserialize<T: DeserializeOwned>(&self, table: Spanned<DeTable>) -> Result<T> {
        T::deserialize(Deserializer::from(table)).map_err(|fault| self.locate(&fault))
    }

    fn locate(&self, fault: &toml::de::Error) -> Error {
        let line = self.line_of(fault.span().unwrap_or_default());
        let cause = fault.message().trim().replace('\n', "; ");
        let plain_words = [
            ("f32", "a number"),
            ("f64", "a number"),
            ("i64", "a whole number"),
            ("u32", "a whole number, 0 or more"),
            ("u64", "a whole number, 0 or more"),
            ("a sequence", "a list in [ ]"),
        ];
        let cause = plain_words.iter().fold(cause, |cause, (jargon, plain)| {
            cause.replace(&format!("expected {jargon}"), &format!("expected {plain}"))
        });
        self.blame_line(line, cause)
    }

    /// Keys of one character are palette and map symbols, where case is meaning.
    fn lower_keys(&self, table: &mut DeTable) -> Result<()> {
        for (mut key, mut value) in std::mem::take(table) {
            self.lower_keys_within(value.get_mut())?;
            if key.get_ref().chars().count() > 1 {
                *key.get_mut() = key.get_ref().trim().to_lowercase().into();
            }
            if table.contains_key(&key) {
                return Err(self.blame(&key, format!("`{}` is given twice", key.get_ref())));
            }
            table.insert(key, value);
        }
        Ok(())
    }

    fn lower_keys_within(&self, value: &mut DeValue) -> Result<()> {
        match value {
            DeValue::Table(table) => self.lower_keys(table),
            DeValue::Array(items) => {
                items.iter_mut().try_for_each(|item| self.lower_keys_within(item.get_mut()))
            }
            _ => Ok(()),
        }
    }
}

fn lay_over<'a>(base: &mut DeTable<'a>, top: DeTable<'a>) {
    for (key, value) in top {
        let span = value.span();
        let value = match (base.remove(&key).map(Spanned::into_inner), value.into_inner()) {
            (Some(DeValue::Table(mut under)), DeValue::Table(over)) => {
                lay_over(&mut under, over);
                DeValue::Table(under)
            }
            (_, over) => over,
        };
        base.insert(key, Spanned::new(span, value));
    }
}
