//! An art set: every picture that one frontend draws with, under the names that rooms use.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use toml::Spanned;

use super::files::ContentFiles;
use super::map::Legend;
use super::picture::{Inks, Picture, PictureEntry};
use crate::base::error::Result;
use crate::base::faults::Faults;
use crate::base::ids::{MaterialId, SkylineId, SpriteId};
use crate::base::source::Source;
use crate::base::units::{Coordinate, Fraction};

#[derive(Debug, Default)]
pub struct ArtSet {
    pub sprites: BTreeMap<SpriteId, Picture>,
    pub materials: BTreeMap<MaterialId, Material>,
    pub skylines: BTreeMap<SkylineId, Vec<Distance>>,
}

/// A surface that tiles. `top` runs along its upper edge; on footing its first row is the lip.
#[derive(Debug)]
pub struct Material {
    pub fill: Option<Picture>,
    pub top: Option<Picture>,
}

/// One layer of a skyline, which repeats sideways.
#[derive(Debug)]
pub struct Distance {
    pub picture: Picture,
    /// 0 stays with the sky and 1 moves with the street.
    pub parallax: f32,
    pub haze: f32,
    /// How far above the horizon its bottom edge is, in tiles.
    pub lift: f32,
    /// Tiles a second. A layer that drifts floats; any other reaches down to the ground.
    pub drift: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ArtFile {
    #[serde(default)]
    palette: Inks,
    #[serde(default)]
    sprites: BTreeMap<Spanned<SpriteId>, PictureEntry>,
    #[serde(default)]
    materials: BTreeMap<Spanned<MaterialId>, MaterialEntry>,
    #[serde(default)]
    skylines: BTreeMap<Spanned<SkylineId>, Vec<DistanceEntry>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct MaterialEntry {
    fill: Option<PictureEntry>,
    top: Option<PictureEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct DistanceEntry {
    picture: PictureEntry,
    parallax: Fraction,
    haze: Fraction,
    lift: Option<Coordinate>,
    drift: Option<Coordinate>,
}

impl ArtSet {
    /// Every picture in the files under `folder`.
    #[cfg(feature = "gpu")]
    pub fn load(files: &ContentFiles, folder: &str) -> Result<Self> {
        let mut faults = Faults::default();
        let art = Self::examine(files, folder, &mut faults);
        faults.or_first(art)
    }

    /// A picture that is broken is left empty, so that its name is still known.
    pub fn examine(files: &ContentFiles, folder: &str, faults: &mut Faults) -> Self {
        let mut art = Self::default();
        files.under(folder).for_each(|(_, source)| art.add(source, faults));
        art
    }

    /// Adds a file's pictures, replacing any of the same name.
    fn add(&mut self, source: &Source, faults: &mut Faults) {
        let Some(file) = faults.read(source, source.parse::<ArtFile>()) else { return };
        let mut build = |entry: &PictureEntry, name: std::ops::Range<usize>| {
            faults.note(entry.build(source, &file.palette, name)).unwrap_or(Picture::EMPTY)
        };
        for (id, entry) in &file.sprites {
            self.sprites.insert(id.get_ref().clone(), build(entry, id.span()));
        }
        for (id, entry) in &file.materials {
            let [fill, top] = [&entry.fill, &entry.top]
                .map(|part| part.as_ref().map(|part| build(part, id.span())));
            self.materials.insert(id.get_ref().clone(), Material { fill, top });
        }
        for (id, entries) in &file.skylines {
            let layer = |entry: &DistanceEntry| Distance {
                picture: build(&entry.picture, id.span()),
                parallax: entry.parallax.0,
                haze: entry.haze.0,
                lift: entry.lift.map_or(0.0, |lift| lift.0),
                drift: entry.drift.map_or(0.0, |drift| drift.0),
            };
            self.skylines.insert(id.get_ref().clone(), entries.iter().map(layer).collect());
        }
    }

    pub fn names(&self) -> ArtNames {
        ArtNames {
            sprites: self.sprites.keys().cloned().collect(),
            materials: self.materials.keys().cloned().collect(),
            skylines: self.skylines.keys().cloned().collect(),
        }
    }
}

/// The names that other content may use.
pub struct ArtNames {
    sprites: BTreeSet<SpriteId>,
    materials: BTreeSet<MaterialId>,
    skylines: BTreeSet<SkylineId>,
}

impl ArtNames {
    pub fn has_sprite(&self, id: &SpriteId) -> bool {
        self.sprites.contains(id)
    }

    pub fn sprite(&self, source: &Source, id: &Spanned<SpriteId>) -> Result<SpriteId> {
        source.known("sprite", self.sprites.iter(), id)
    }

    pub fn material(&self, source: &Source, id: &Spanned<MaterialId>) -> Result<MaterialId> {
        source.known("material", self.materials.iter(), id)
    }

    pub fn skyline(&self, source: &Source, id: &Spanned<SkylineId>) -> Result<SkylineId> {
        source.known("skyline", self.skylines.iter(), id)
    }

    pub fn check_legend(&self, source: &Source, legend: &Legend, faults: &mut Faults) {
        faults.sift(
            legend
                .values()
                .filter_map(|symbol| Some(self.material(source, symbol.material.as_ref()?))),
        );
    }
}
