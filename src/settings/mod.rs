//! The player's `settings.toml`.

mod accessibility;

use std::path::Path;

use serde::Deserialize;
use toml::Spanned;
use toml_edit::{Array, DocumentMut, Table, Value};

pub use self::accessibility::Accessibility;
use crate::base::document::{set, spelling};
use crate::base::error::{Error, Result};
use crate::base::files::{TOML_LIMIT, check_size, write_whole};
use crate::base::named::Named;
use crate::base::source::Source;
use crate::base::units::Count;
use crate::content::Content;
use crate::model::action::Action;
use crate::model::bindings::{Bindings, KeyLists};
use crate::model::options::{ColourMode, Falloff, ProximityModel, ProximityRule, Quality, RunMode};

const VERSION: u32 = 1;

/// How a terminal is drawn to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Display {
    pub colour: ColourMode,
    pub ascii: bool,
    pub quality: Quality,
}

impl Display {
    /// With too few colours for pictures, the world is drawn in outline.
    pub fn is_line_art(self) -> bool {
        matches!(self.colour, ColourMode::Ansi16 | ColourMode::Mono)
    }
}

/// Flags win over the settings file, and are not written to it.
#[derive(Clone, Copy, Default)]
pub struct Overrides {
    pub colour: Option<ColourMode>,
    pub ascii: bool,
    pub quality: Option<Quality>,
}

impl Overrides {
    pub fn laid_over(self, mut settings: Settings) -> Settings {
        let Display { colour, ascii, quality } = settings.display;
        settings.display = Display {
            colour: self.colour.unwrap_or(colour),
            ascii: self.ascii || ascii,
            quality: self.quality.unwrap_or(quality),
        };
        settings
    }
}

/// From 0, which is silence, to 10.
pub type Volume = Count<0, 10>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Volumes {
    pub music: Volume,
    pub ambience: Volume,
    pub effects: Volume,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub display: Display,
    pub fullscreen: bool,
    pub volumes: Volumes,
    pub run_mode: RunMode,
    pub accessibility: Accessibility,
    pub proximity: ProximityRule,
    pub keys: Bindings,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct SettingsFile {
    #[serde(rename = "version")]
    _version: Option<u32>,
    #[serde(alias = "colour")]
    color: Option<Spanned<toml::Value>>,
    ascii: bool,
    quality: Option<Quality>,
    fullscreen: bool,
    music_volume: Option<Volume>,
    ambience_volume: Option<Volume>,
    effects_volume: Option<Volume>,
    run_mode: Option<RunMode>,
    proximity: Option<ProximityModel>,
    falloff: Option<Falloff>,
    accessibility: Accessibility,
    keys: KeyLists,
}

/// Read before the rest, so that a newer file is refused for its version and not for a new key.
#[derive(Deserialize)]
struct Header {
    version: Option<Spanned<u32>>,
}

impl Settings {
    pub fn usual(content: &Content) -> Self {
        Self {
            display: Display { colour: ColourMode::Auto, ascii: false, quality: Quality::Auto },
            fullscreen: false,
            volumes: Volumes { music: Count(7), ambience: Count(7), effects: Count(7) },
            run_mode: RunMode::Latched,
            accessibility: Accessibility::default(),
            proximity: content.tuning.proximity.rule(None, None),
            keys: content.default_keys.clone(),
        }
    }

    pub fn load(path: &Path, content: &Content) -> Result<Self> {
        Self::read(&read_if_there(path)?, content)
    }

    fn read(source: &Source, content: &Content) -> Result<Self> {
        if let Some(version) = source.parse::<Header>()?.version.filter(|v| *v.get_ref() > VERSION)
        {
            let cause = format!(
                "these settings are from a newer Wornlight; this one reads version {VERSION}"
            );
            return Err(source.blame(&version, cause));
        }
        let (file, usual): (SettingsFile, _) = (source.parse()?, Self::usual(content));
        // `color = 256` is as natural to write as `color = "256"`.
        let colour = file.color.map(|given| {
            let word =
                given.get_ref().as_str().map_or_else(|| given.get_ref().to_string(), str::to_owned);
            word.parse().map_err(|cause: String| source.blame(&given, cause))
        });
        Ok(Self {
            display: Display {
                colour: colour.transpose()?.unwrap_or(usual.display.colour),
                ascii: file.ascii,
                quality: file.quality.unwrap_or(usual.display.quality),
            },
            fullscreen: file.fullscreen,
            volumes: Volumes {
                music: file.music_volume.unwrap_or(usual.volumes.music),
                ambience: file.ambience_volume.unwrap_or(usual.volumes.ambience),
                effects: file.effects_volume.unwrap_or(usual.volumes.effects),
            },
            run_mode: file.run_mode.unwrap_or(usual.run_mode),
            accessibility: file.accessibility,
            proximity: content.tuning.proximity.rule(file.proximity, file.falloff),
            keys: usual.keys.with(&file.keys, source)?,
        })
    }

    /// Writes what differs from `before`, and leaves the rest of the file as the player wrote it.
    pub fn store_changes(&self, before: &Self, path: &Path, content: &Content) -> Result<()> {
        let source = read_if_there(path)?;
        source.parse::<SettingsFile>()?;
        let mut document: DocumentMut =
            source.text.parse().map_err(|cause| Error::in_file(path, cause))?;
        let root = document.as_table_mut();
        set(root, "version", i64::from(VERSION).into());
        for ((key, new), (_, old)) in self.values().into_iter().zip(before.values()) {
            if new.to_string() != old.to_string() {
                set(root, key, new);
            }
        }
        for ((key, new), (_, old)) in self.wishes().into_iter().zip(before.wishes()) {
            if new.to_string() != old.to_string() {
                set_within(root, "accessibility", &key, new);
            }
        }
        for action in
            Action::ALL.iter().filter(|each| self.keys.keys(**each) != before.keys.keys(**each))
        {
            let names: Array = self.keys.keys(*action).iter().map(ToString::to_string).collect();
            set_within(root, "keys", action.name(), names.into());
        }
        // Another copy of the game may have written what cannot stand beside this change.
        let changed = Source::new(path, &document.to_string());
        check_size(path, changed.text.len(), TOML_LIMIT)?;
        Self::read(&changed, content)?;
        write_whole(path, changed.text.as_bytes())
    }

    /// Makes way for a new file, where the player has no means to mend the old. One from a newer
    /// Wornlight is not damaged, and stays.
    pub fn put_aside_if_damaged(path: &Path, content: &Content) -> Result<()> {
        let header = read_if_there(path).and_then(|source| source.parse::<Header>());
        let version = header.ok().and_then(|header| header.version);
        if version.is_some_and(|version| *version.get_ref() > VERSION)
            || Self::load(path, content).is_ok()
        {
            return Ok(());
        }
        let aside = path.with_extension("toml.damaged");
        std::fs::rename(path, &aside).map_err(|cause| Error::unwritable(&aside, cause))
    }

    fn wishes(&self) -> Vec<(String, Value)> {
        let table = toml::Table::try_from(self.accessibility).unwrap_or_default();
        let entry = |(key, value): (_, toml::Value)| Some((key, value.to_string().parse().ok()?));
        table.into_iter().filter_map(entry).collect()
    }

    fn values(&self) -> [(&'static str, Value); 10] {
        [
            ("color", self.display.colour.name().into()),
            ("ascii", self.display.ascii.into()),
            ("quality", self.display.quality.name().into()),
            ("fullscreen", self.fullscreen.into()),
            ("music_volume", i64::from(self.volumes.music.0).into()),
            ("ambience_volume", i64::from(self.volumes.ambience.0).into()),
            ("effects_volume", i64::from(self.volumes.effects.0).into()),
            ("run_mode", self.run_mode.name().into()),
            ("proximity", self.proximity.model.name().into()),
            ("falloff", self.proximity.falloff.name().into()),
        ]
    }
}

fn set_within(root: &mut Table, table: &str, key: &str, value: Value) {
    let table = root.entry(&spelling(root, table)).or_insert_with(toml_edit::table);
    table.as_table_like_mut().into_iter().for_each(|table| set(table, key, value.clone()));
}

fn read_if_there(path: &Path) -> Result<Source> {
    if path.exists() { Source::read(path) } else { Ok(Source::new(path, "")) }
}
