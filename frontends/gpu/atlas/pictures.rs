//! From a picture of an art set to regions of the atlas.

use std::fmt;
use std::sync::Arc;

use glam::{IVec2, ivec2};

use super::packer::{CLEAR, Full, Packer, Region, Texel};
use crate::base::colour::Rgb;
use crate::base::error::Result;
use crate::base::faults::Faults;
use crate::base::ids::{MaterialId, SkylineId, SpriteId};
use crate::base::scatter::scatter;
use crate::content::Content;
use crate::content::art::{ArtSet, Distance, Material};
use crate::content::files::ContentFiles;
use crate::content::picture::{Ink, Picture};

/// How many pixels of the window's art one dot of the terminal's covers.
const DOT: i32 = 4;
/// A skyline's windows light up in this many turns.
pub const LAMP_TURNS: usize = 4;

/// The widest kinds come first, which packs best.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ArtId {
    Skyline(SkylineId),
    Material(MaterialId),
    Sprite(SpriteId),
}

impl fmt::Display for ArtId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Skyline(id) => write!(f, "the skyline `{id}`"),
            Self::Material(id) => write!(f, "the material `{id}`"),
            Self::Sprite(id) => write!(f, "the sprite `{id}`"),
        }
    }
}

pub enum Packed {
    Skyline(Vec<FarLayer>),
    Material(Surfacing),
    Sprite(Animation),
    /// No art set has it, or it does not fit.
    Absent,
}

/// One frame of a picture, and what is drawn over it to shine.
pub struct Still {
    pub paint: Region,
    pub glow: Option<Region>,
    pub lamps: Vec<Region>,
}

pub struct Animation {
    stills: Vec<Still>,
    frame_ticks: u64,
}

impl Animation {
    pub fn at(&self, age: u64) -> &Still {
        &self.stills[(age / self.frame_ticks % self.stills.len() as u64) as usize]
    }
}

pub struct Surfacing {
    pub fill: Option<Animation>,
    pub top: Option<Animation>,
}

pub struct FarLayer {
    pub picture: Animation,
    pub parallax: f32,
    pub haze: f32,
    pub lift: f32,
    pub drift: f32,
    pub stacks: bool,
}

impl Packed {
    /// Of every region that it takes, in the order in which they were packed.
    pub fn sizes(&self) -> Vec<IVec2> {
        let animations: Vec<&Animation> = match self {
            Self::Skyline(layers) => layers.iter().map(|layer| &layer.picture).collect(),
            Self::Material(Surfacing { fill, top }) => fill.iter().chain(top).collect(),
            Self::Sprite(animation) => vec![animation],
            Self::Absent => Vec::new(),
        };
        let stills = animations.into_iter().flat_map(|animation| &animation.stills);
        let regions = stills
            .flat_map(|still| [&still.paint].into_iter().chain(&still.glow).chain(&still.lamps));
        regions.map(|region| region.size).filter(|size| *size != IVec2::ZERO).collect()
    }
}

/// Where the window's pictures come from.
pub struct Art {
    own: ArtSet,
    terminal: Arc<ArtSet>,
}

impl Art {
    pub fn open(files: &ContentFiles, content: &Content) -> Result<Self> {
        let mut faults = Faults::default();
        let own = ArtSet::open(files, "art/window/", &mut faults);
        faults.or_first(Self { own, terminal: content.art.clone() })
    }

    pub fn drop_decoded(&mut self) {
        self.own.drop_decoded();
    }

    pub fn pack(&self, id: &ArtId, packer: &mut Packer) -> Result<Packed, Full> {
        packer.all_or_none(|packer| {
            let packed = match id {
                ArtId::Skyline(id) => self
                    .find(|set| set.skyline(id))
                    .map(|(art, zoom)| skyline(art, zoom, packer).map(Packed::Skyline)),
                ArtId::Material(id) => self
                    .find(|set| set.material(id))
                    .map(|(art, zoom)| surfacing(art, zoom, packer).map(Packed::Material)),
                ArtId::Sprite(id) => self
                    .find(|set| set.sprite(id))
                    .map(|(art, zoom)| animation(art, zoom, 1, packer).map(Packed::Sprite)),
            };
            packed.unwrap_or(Ok(Packed::Absent))
        })
    }

    /// With its zoom: a picture that only the terminal's set has, as a mod's may, is enlarged.
    fn find<T>(&self, look: impl Fn(&ArtSet) -> Option<&T>) -> Option<(&T, i32)> {
        look(&self.own).zip(Some(1)).or_else(|| look(&self.terminal).zip(Some(DOT)))
    }
}

fn animation(
    picture: &Picture,
    zoom: i32,
    turns: usize,
    packer: &mut Packer,
) -> Result<Animation, Full> {
    let size = ivec2(picture.width, picture.height);
    let mut add = |texels: &[Texel]| {
        let is_used = texels.iter().any(|[.., opacity]| *opacity > 0);
        is_used.then(|| packer.add_rows(size, texels, zoom)).transpose()
    };
    let mut stills = Vec::new();
    for frame in 0..picture.pixels.as_ref().map_or(1, |pixels| pixels.count()) {
        let layer = |colour_of: fn(Ink) -> Option<Rgb>| {
            let texel = |ink| colour_of(ink).map(Rgb::to_bytes).map(|[r, g, b]| [r, g, b, 255]);
            picture.pixels.as_ref().and_then(|all| all.converted(frame, texel)).unwrap_or_default()
        };
        let paint = add(&layer(|ink| Some(ink.under(Rgb::WHITE, false))))?.unwrap_or_default();
        let glow = add(&layer(|ink| ink.glows(false).then(|| ink.under(Rgb::WHITE, false))))?;
        let lit = layer(|ink| if let Ink::Lamp { lit, .. } = ink { Some(lit) } else { None });
        let mut by_turn = vec![Vec::new(); turns];
        for (index, texel) in lit.iter().enumerate().filter(|(_, texel)| texel[3] > 0) {
            let dot = ivec2(index as i32 % size.x, index as i32 / size.x) * zoom / DOT;
            let own = &mut by_turn[(scatter(3, dot.x, dot.y) * turns as f32) as usize];
            if own.is_empty() {
                *own = vec![CLEAR; lit.len()];
            }
            own[index] = *texel;
        }
        let lamps = by_turn.iter().filter_map(|texels| add(texels).transpose());
        stills.push(Still { paint, glow, lamps: lamps.collect::<Result<_, _>>()? });
    }
    Ok(Animation { stills, frame_ticks: picture.frame_ticks().into() })
}

fn surfacing(material: &Material, zoom: i32, packer: &mut Packer) -> Result<Surfacing, Full> {
    let mut part = |part: &Option<Picture>| {
        let drawn = part.as_ref().filter(|picture| picture.pixels.is_some());
        drawn.map(|picture| animation(picture, zoom, 1, packer)).transpose()
    };
    Ok(Surfacing { fill: part(&material.fill)?, top: part(&material.top)? })
}

fn skyline(layers: &[Distance], zoom: i32, packer: &mut Packer) -> Result<Vec<FarLayer>, Full> {
    let layer = |&Distance { ref picture, parallax, haze, lift, drift, stacks }: &Distance| {
        let picture = animation(picture, zoom, LAMP_TURNS, packer)?;
        Ok(FarLayer { picture, parallax, haze, lift, drift, stacks })
    };
    layers.iter().map(layer).collect()
}
