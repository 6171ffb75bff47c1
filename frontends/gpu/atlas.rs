//! Every picture in one texture, so that a frame is a few draw calls.

use std::collections::BTreeMap;

use glam::{IVec2, ivec2};

use crate::base::colour::Rgb;
use crate::base::error::{Error, Result};
use crate::base::geometry::grid;
use crate::base::ids::{MaterialId, SkylineId, SpriteId};
use crate::base::scatter::scatter;
use crate::content::art::{ArtSet, Distance, Material};
use crate::content::picture::{Ink, Picture};

/// The longest side that wgpu promises.
const WIDTH: i32 = 8192;
/// The texture is this tall once for each `Band`.
const TALLEST: i32 = WIDTH / BANDS;
pub const BANDS: i32 = 4;
/// How many pixels of the window's art one dot of the terminal's covers.
const DOT: i32 = 4;
const LARGEST_RING: i32 = 48;
/// A skyline's windows light up in this many turns.
pub const LAMP_TURNS: usize = 4;

/// Copies of the atlas, one above the other.
#[derive(Clone, Copy, PartialEq)]
pub enum Band {
    Colour,
    /// Silhouettes.
    White,
    Grey,
    /// Silhouettes that are fainter where the picture is dark, so that limbs show.
    Spectre,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Region {
    pub corner: IVec2,
    pub size: IVec2,
}

impl Region {
    pub fn part(self, corner: IVec2, size: IVec2) -> Self {
        Self { corner: self.corner + corner, size }
    }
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
}

/// Packs each picture as near the top as it will go.
#[derive(Default)]
pub struct Packer {
    texels: Vec<[u8; 4]>,
    /// How far down each strip of the atlas is taken.
    depths: Vec<i32>,
}

impl Packer {
    /// `texel` gives a colour and an opacity.
    pub fn add(&mut self, size: IVec2, texel: impl Fn(IVec2) -> (Rgb, f32)) -> Result<Region> {
        let region = self.reserve(size)?;
        for own in grid(IVec2::ZERO, size) {
            let ((colour, opacity), at) = (texel(own), region.corner + own);
            let [red, green, blue] = colour.to_bytes();
            self.texels[(at.y * WIDTH + at.x) as usize] =
                [red, green, blue, (opacity * 255.0) as u8];
        }
        Ok(region)
    }

    /// Pictures stand at least a pixel apart.
    fn reserve(&mut self, size: IVec2) -> Result<Region> {
        const STRIP: i32 = 4;
        self.depths.resize((WIDTH / STRIP) as usize, 0);
        let (depths, strips) = (&self.depths, (size.x / STRIP + 1).min(WIDTH / STRIP) as usize);
        let steps = (0..=depths.len() - strips).filter(|x| *x == 0 || depths[*x] != depths[x - 1]);
        let places = steps.filter_map(|x| Some((*depths[x..x + strips].iter().max()?, x)));
        let fits = |(top, _): &(i32, usize)| size.x <= WIDTH && top + size.y < TALLEST;
        let Some((top, first)) = places.min().filter(fits) else {
            let limit = format!("the limit of {WIDTH} x {TALLEST} pixels in all");
            return Err(Error::new(format!("the window's art is over {limit}")));
        };
        self.depths[first..first + strips].fill(top + size.y + 1);
        self.texels.resize((self.height().max(top + size.y + 1) * WIDTH) as usize, [0; 4]);
        Ok(Region { corner: ivec2(first as i32 * STRIP, top), size })
    }

    pub fn height(&self) -> i32 {
        self.texels.len() as i32 / WIDTH
    }

    pub fn size(&self) -> IVec2 {
        ivec2(WIDTH, self.height() * BANDS)
    }

    /// Every band, as RGBA.
    pub fn bytes(&self) -> Vec<u8> {
        let count = self.texels.len();
        let mut bands = vec![[0; 4]; count * BANDS as usize];
        // Most of the atlas is clear, and the rest is long runs of one colour.
        let (mut last, mut grey) = ([0; 3], 0);
        for (index, &[red, green, blue, opacity]) in self.texels.iter().enumerate() {
            if opacity == 0 {
                continue;
            }
            if [red, green, blue] != last {
                last = [red, green, blue];
                [grey, _, _] = Rgb::from_bytes(last).saturated(0.0).to_bytes();
            }
            let mut put = |band: Band, texel| bands[band as usize * count + index] = texel;
            put(Band::Colour, [red, green, blue, opacity]);
            put(Band::White, [255, 255, 255, opacity]);
            put(Band::Grey, [grey, grey, grey, opacity]);
            put(Band::Spectre, [255, 255, 255, opacity.min(grey.saturating_add(80))]);
        }
        bands.into_flattened()
    }

    fn animation(&mut self, picture: &Picture, zoom: i32, turns: usize) -> Result<Animation> {
        let size = ivec2(picture.width, picture.height) * zoom;
        let mut layer = |frame: usize, colour_of: &dyn Fn(Ink, IVec2) -> Option<Rgb>| {
            let colour = |at: IVec2| colour_of(picture.pixel(frame, at.x / zoom, at.y / zoom)?, at);
            let used = grid(IVec2::ZERO, size).any(|at| colour(at).is_some());
            let texel = |at| colour(at).map_or((Rgb::BLACK, 0.0), |colour| (colour, 1.0));
            used.then(|| self.add(size, texel)).transpose()
        };
        let shines = picture.pixels.as_ref().is_some_and(|all| all.holds(|ink| ink.glows(true)));
        let (mut stills, turns) = (Vec::new(), if shines { turns } else { 0 });
        for frame in 0..picture.pixels.as_ref().map_or(1, |pixels| pixels.count()) {
            let paint = layer(frame, &|ink, _| Some(ink.under(Rgb::WHITE, false)))?;
            let shine = |ink: Ink, _| ink.glows(false).then(|| ink.under(Rgb::WHITE, false));
            let glow = if shines { layer(frame, &shine)? } else { None };
            let mut lamps = Vec::new();
            for turn in 0..turns {
                let is_due = |at: IVec2| {
                    (scatter(3, at.x / DOT, at.y / DOT) * turns as f32) as usize == turn
                };
                lamps.extend(layer(frame, &|ink, at| match ink {
                    Ink::Lamp { lit, .. } if is_due(at) => Some(lit),
                    _ => None,
                })?);
            }
            stills.push(Still { paint: paint.unwrap_or_default(), glow, lamps });
        }
        Ok(Animation { stills, frame_ticks: picture.frame_ticks().into() })
    }

    fn surfacing(&mut self, material: &Material, zoom: i32) -> Result<Surfacing> {
        let mut part = |part: &Option<Picture>| {
            let drawn = part.as_ref().filter(|picture| picture.pixels.is_some());
            drawn.map(|picture| self.animation(picture, zoom, 1)).transpose()
        };
        Ok(Surfacing { fill: part(&material.fill)?, top: part(&material.top)? })
    }

    fn skyline(&mut self, layers: &[Distance], zoom: i32) -> Result<Vec<FarLayer>> {
        let layer = |&Distance { ref picture, parallax, haze, lift, drift }: &Distance| {
            Ok(FarLayer {
                picture: self.animation(picture, zoom, LAMP_TURNS)?,
                parallax,
                haze,
                lift,
                drift,
            })
        };
        layers.iter().map(layer).collect()
    }
}

pub struct Atlas {
    sprites: BTreeMap<SpriteId, Animation>,
    pub materials: BTreeMap<MaterialId, Surfacing>,
    pub skylines: BTreeMap<SkylineId, Vec<FarLayer>>,
    /// One white pixel.
    pub solid: Region,
    /// A white disc that fades to its rim.
    pub halo: Region,
    /// Thin white circles; the radius of each is one more than its index.
    pub rings: Vec<Region>,
}

impl Atlas {
    pub fn still(&self, id: &SpriteId, age: u64) -> Option<&Still> {
        self.sprites.get(id).map(|art| art.at(age))
    }

    /// A picture that only the terminal's set has, as a mod's may, is enlarged from there.
    pub fn pack(own: &ArtSet, terminal: &ArtSet, packer: &mut Packer) -> Result<Self> {
        const HALO: i32 = 48;
        let halo = |at: IVec2| {
            let from_middle = (at.as_vec2() + 0.5) / HALO as f32 * 2.0 - 1.0;
            (Rgb::WHITE, (1.0 - from_middle.length()).max(0.0).powi(3))
        };
        Ok(Self {
            skylines: each(&own.skylines, &terminal.skylines, |art, zoom| {
                packer.skyline(art, zoom)
            })?,
            materials: each(&own.materials, &terminal.materials, |art, zoom| {
                packer.surfacing(art, zoom)
            })?,
            sprites: each(&own.sprites, &terminal.sprites, |art, zoom| {
                packer.animation(art, zoom, 1)
            })?,
            rings: (1..=LARGEST_RING).map(|radius| ring(radius, packer)).collect::<Result<_>>()?,
            solid: packer.add(IVec2::ONE, |_| (Rgb::WHITE, 1.0))?,
            halo: packer.add(IVec2::splat(HALO), halo)?,
        })
    }
}

fn ring(radius: i32, packer: &mut Packer) -> Result<Region> {
    let is_on = |at: IVec2| ((at - radius).as_vec2().length() - radius as f32).abs() < 0.5;
    packer.add(IVec2::splat(2 * radius + 1), |at| (Rgb::WHITE, f32::from(is_on(at))))
}

fn each<Id: Ord + Clone, Art, Packed>(
    own: &BTreeMap<Id, Art>,
    terminal: &BTreeMap<Id, Art>,
    mut pack: impl FnMut(&Art, i32) -> Result<Packed>,
) -> Result<BTreeMap<Id, Packed>> {
    let borrowed = terminal.iter().filter(|(id, _)| !own.contains_key(id)).map(|art| (art, DOT));
    let all = own.iter().map(|art| (art, 1)).chain(borrowed);
    all.map(|((id, art), zoom)| Ok((id.clone(), pack(art, zoom)?))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Content;
    use crate::content::files::ContentFiles;

    #[test]
    fn the_art_leaves_a_third_of_the_atlas_for_mods() {
        let (own, mut packer) = (
            ArtSet::load(&ContentFiles::open(None).unwrap(), "art/window/").unwrap(),
            Packer::default(),
        );
        Atlas::pack(&own, &Content::shipped().art, &mut packer).unwrap();
        assert!(packer.height() < TALLEST * 2 / 3, "{}", packer.height());
    }

    #[test]
    fn the_window_has_its_own_picture_of_everything() {
        let own = ArtSet::load(&ContentFiles::open(None).unwrap(), "art/window/").unwrap();
        let terminal = &Content::shipped().art;
        assert_eq!(terminal.sprites.keys().find(|id| !own.sprites.contains_key(id)), None);
        assert_eq!(terminal.materials.keys().find(|id| !own.materials.contains_key(id)), None);
        assert_eq!(terminal.skylines.keys().find(|id| !own.skylines.contains_key(id)), None);
    }
}
