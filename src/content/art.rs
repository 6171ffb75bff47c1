//! An art set: every picture that one frontend draws with, under the names that rooms use.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use serde::Deserialize;
use toml::Spanned;

use super::files::{BuiltInFile, ContentFiles};
use super::map::Legend;
use super::picture::{Inks, Picture, PictureEntry};
use crate::base::error::Result;
use crate::base::faults::Faults;
use crate::base::ids::{MaterialId, SkylineId, SpriteId};
use crate::base::source::Source;
use crate::base::units::{Coordinate, Fraction};

#[derive(Debug, Default)]
pub struct ArtSet {
    /// Each with the file that it is decoded from, if that has been put off.
    files: Vec<(OnceLock<Pictures>, Option<BuiltInFile>)>,
    /// Which file has each picture.
    sprites: BTreeMap<SpriteId, usize>,
    materials: BTreeMap<MaterialId, usize>,
    skylines: BTreeMap<SkylineId, usize>,
}

/// The pictures of one file.
#[derive(Debug, Default)]
struct Pictures {
    sprites: BTreeMap<SpriteId, Picture>,
    materials: BTreeMap<MaterialId, Material>,
    skylines: BTreeMap<SkylineId, Vec<Distance>>,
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
    /// It repeats upward and downward too.
    pub stacks: bool,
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
    #[serde(default)]
    stacks: bool,
}

impl ArtSet {
    /// The pictures under `folder`. A built-in file is decoded when one of its pictures is first
    /// wanted, and the folder's own files at once, so that their faults are told.
    pub fn open(files: &ContentFiles, folder: &str, faults: &mut Faults) -> Self {
        let mut art = Self::default();
        files.built_in_under(folder).for_each(|file| art.add_unread(file));
        files.own_under(folder).for_each(|(_, source)| art.add(Pictures::decode(source, faults)));
        art
    }

    /// The same with every file decoded. A picture that is broken is left empty, so that its name
    /// is still known.
    pub fn examine(files: &ContentFiles, folder: &str, faults: &mut Faults) -> Self {
        let mut art = Self::default();
        files.under(folder).for_each(|(_, source)| art.add(Pictures::decode(source, faults)));
        art
    }

    /// The pictures of one file, whose faults are told elsewhere.
    #[cfg(feature = "gpu")]
    pub fn of_file(source: &Source) -> Self {
        let mut art = Self::default();
        art.add(Pictures::decode(source, &mut Faults::default()));
        art
    }

    /// Frees the pictures that can be decoded again.
    #[cfg(feature = "gpu")]
    pub fn drop_decoded(&mut self) {
        for (pictures, _) in self.files.iter_mut().filter(|(_, file)| file.is_some()) {
            pictures.take();
        }
    }

    pub fn sprite(&self, id: &SpriteId) -> Option<&Picture> {
        self.pictures(self.sprites.get(id))?.sprites.get(id)
    }

    pub fn material(&self, id: &MaterialId) -> Option<&Material> {
        self.pictures(self.materials.get(id))?.materials.get(id)
    }

    pub fn skyline(&self, id: &SkylineId) -> Option<&Vec<Distance>> {
        self.pictures(self.skylines.get(id))?.skylines.get(id)
    }

    pub fn sprite_ids(&self) -> impl Iterator<Item = &SpriteId> + Clone {
        self.sprites.keys()
    }

    pub fn material_ids(&self) -> impl Iterator<Item = &MaterialId> + Clone {
        self.materials.keys()
    }

    pub fn skyline_ids(&self) -> impl Iterator<Item = &SkylineId> + Clone {
        self.skylines.keys()
    }

    pub fn has_sprite(&self, id: &SpriteId) -> bool {
        self.sprites.contains_key(id)
    }

    pub fn known_sprite(&self, source: &Source, id: &Spanned<SpriteId>) -> Result<SpriteId> {
        source.known_key("sprite", &self.sprites, id)
    }

    pub fn known_material(&self, source: &Source, id: &Spanned<MaterialId>) -> Result<MaterialId> {
        source.known_key("material", &self.materials, id)
    }

    pub fn known_skyline(&self, source: &Source, id: &Spanned<SkylineId>) -> Result<SkylineId> {
        source.known_key("skyline", &self.skylines, id)
    }

    pub fn check_legend(&self, source: &Source, legend: &Legend, faults: &mut Faults) {
        let materials = legend.values().filter_map(|symbol| symbol.material.as_ref());
        faults.sift(materials.map(|id| self.known_material(source, id)));
    }

    fn pictures(&self, index: Option<&usize>) -> Option<&Pictures> {
        let (pictures, file) = &self.files[*index?];
        let decode = |file: &BuiltInFile| Pictures::decode(&file.read(), &mut Faults::default());
        Some(pictures.get_or_init(|| file.as_ref().map(decode).unwrap_or_default()))
    }

    /// A later file's picture replaces an earlier one of the same name.
    fn add(&mut self, pictures: Pictures) {
        let index = self.files.len();
        self.sprites.extend(pictures.sprites.keys().map(|id| (id.clone(), index)));
        self.materials.extend(pictures.materials.keys().map(|id| (id.clone(), index)));
        self.skylines.extend(pictures.skylines.keys().map(|id| (id.clone(), index)));
        self.files.push((pictures.into(), None));
    }

    /// Each built-in picture has a header of its own, such as `[sprites.ID]`, which a test checks.
    fn add_unread(&mut self, file: BuiltInFile) {
        let index = self.files.len();
        for header in file.text().lines().filter(|line| line.starts_with('[')) {
            let mut words = header.trim_matches(['[', ']']).split('.');
            match (words.next(), words.next().unwrap_or_default()) {
                (Some("sprites"), id) => self.sprites.extend(id.parse().map(|id| (id, index))),
                (Some("materials"), id) => self.materials.extend(id.parse().map(|id| (id, index))),
                (Some("skylines"), id) => self.skylines.extend(id.parse().map(|id| (id, index))),
                _ => {}
            }
        }
        self.files.push((OnceLock::new(), Some(file)));
    }
}

impl Pictures {
    fn decode(source: &Source, faults: &mut Faults) -> Self {
        let mut pictures = Self::default();
        let Some(file) = faults.read(source, source.parse::<ArtFile>()) else { return pictures };
        let mut build = |entry: &PictureEntry, name: std::ops::Range<usize>| {
            faults.note(entry.build(source, &file.palette, name)).unwrap_or(Picture::EMPTY)
        };
        for (id, entry) in &file.sprites {
            pictures.sprites.insert(id.get_ref().clone(), build(entry, id.span()));
        }
        for (id, entry) in &file.materials {
            let [fill, top] = [&entry.fill, &entry.top]
                .map(|part| part.as_ref().map(|part| build(part, id.span())));
            pictures.materials.insert(id.get_ref().clone(), Material { fill, top });
        }
        for (id, entries) in &file.skylines {
            let layer = |entry: &DistanceEntry| Distance {
                picture: build(&entry.picture, id.span()),
                parallax: entry.parallax.0,
                haze: entry.haze.0,
                lift: entry.lift.map_or(0.0, |lift| lift.0),
                drift: entry.drift.map_or(0.0, |drift| drift.0),
                stacks: entry.stacks,
            };
            pictures.skylines.insert(id.get_ref().clone(), entries.iter().map(layer).collect());
        }
        pictures
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_headers_of_the_built_in_files_name_every_picture() {
        let (files, mut faults) = (ContentFiles::open(None).unwrap(), Faults::default());
        for folder in ["art/terminal/", "art/window/"] {
            let [unread, read] =
                [ArtSet::open, ArtSet::examine].map(|way| way(&files, folder, &mut faults));
            assert!(unread.files.iter().all(|(pictures, _)| pictures.get().is_none()));
            assert_eq!(
                (unread.sprites, unread.materials, unread.skylines),
                (read.sprites, read.materials, read.skylines)
            );
        }
        assert_eq!(faults.into_sorted(), []);
    }

    #[cfg(feature = "gpu")]
    #[test]
    fn only_built_in_files_are_dropped_and_they_are_decoded_again() {
        let mut files = ContentFiles::open(None).unwrap();
        let own = Source::new("mod", "[sprites.dot]\npixels = 'w'\npalette.w = '#ffffff'");
        files.lay_over("art/window/dot.toml", own);
        let mut art = ArtSet::open(&files, "art/window/", &mut Faults::default());
        let decoded =
            |art: &ArtSet| art.files.iter().filter(|(own, _)| own.get().is_some()).count();
        for _ in 0..2 {
            assert!(["dot", "heart"].iter().all(|id| art.sprite(&id.parse().unwrap()).is_some()));
            assert_eq!(decoded(&art), 2);
            art.drop_decoded();
            assert_eq!(decoded(&art), 1);
        }
    }
}
