//! Finds each picture a place in the atlas, and keeps its texels until the device is sent them.

use std::borrow::Cow;

use glam::{IVec2, ivec2};

use crate::base::colour::Rgb;
use crate::base::geometry::grid;

/// The texture is as tall as the atlas once for each `Band`.
pub const BANDS: [Band; 4] = [Band::Colour, Band::White, Band::Grey, Band::Spectre];
/// The atlas is given out in upright strips of this width.
const STRIP: i32 = 4;

/// Red, green, blue and opacity.
pub type Texel = [u8; 4];
pub const CLEAR: Texel = [0; 4];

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

/// New texels for a region, row by row.
#[derive(Clone)]
pub struct Patch {
    pub region: Region,
    texels: Vec<Texel>,
}

impl Patch {
    pub fn in_band(&self, band: Band) -> Cow<'_, [Texel]> {
        let grey = |[red, green, blue, _]: Texel| {
            Rgb::from_bytes([red, green, blue]).saturated(0.0).to_bytes()[0]
        };
        match band {
            Band::Colour => Cow::Borrowed(&self.texels),
            Band::White => self.converted(|[.., opacity]| [255, 255, 255, opacity]),
            Band::Grey => self.converted(|own| [grey(own), grey(own), grey(own), own[3]]),
            Band::Spectre => {
                self.converted(|own| [255, 255, 255, own[3].min(grey(own).saturating_add(80))])
            }
        }
    }

    fn converted(&self, convert: impl Fn(Texel) -> Texel) -> Cow<'_, [Texel]> {
        let mut texels = vec![CLEAR; self.texels.len()];
        // Much of a picture is clear, and the rest is long runs of one colour.
        let (mut last, mut converted) = (0, CLEAR);
        for (index, own) in self.texels.iter().enumerate() {
            if own[3] > 0 {
                if u32::from_ne_bytes(*own) != last {
                    (last, converted) = (u32::from_ne_bytes(*own), convert(*own));
                }
                texels[index] = converted;
            }
        }
        Cow::Owned(texels)
    }
}

pub fn white(opacity: f32) -> Texel {
    match (opacity * 255.0) as u8 {
        0 => CLEAR,
        opacity => [255, 255, 255, opacity],
    }
}

/// There is no place for a picture.
#[derive(Debug)]
pub struct Full;

/// Packs each picture as near the top as it will go.
#[derive(Clone)]
pub struct Packer {
    size: IVec2,
    /// How far down each strip is taken.
    depths: Vec<i32>,
    unsent: Vec<Patch>,
}

impl Packer {
    pub fn new(size: IVec2) -> Self {
        Self { size, depths: vec![0; (size.x / STRIP) as usize], unsent: Vec::new() }
    }

    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// The same pictures in the same places, in an atlas that is no smaller.
    pub fn enlarged(&self, size: IVec2) -> Self {
        let mut packer = Self { size, ..self.clone() };
        packer.depths.resize((size.x / STRIP) as usize, 0);
        packer
    }

    pub fn share_taken(&self) -> f32 {
        (self.depths.iter().sum::<i32>() * STRIP) as f32 / self.size.element_product() as f32
    }

    pub fn add(&mut self, size: IVec2, texel: impl Fn(IVec2) -> Texel) -> Result<Region, Full> {
        self.add_rows(size, &grid(IVec2::ZERO, size).map(texel).collect::<Vec<_>>(), 1)
    }

    /// Adds a picture of `size`, enlarged by `zoom`.
    pub fn add_rows(&mut self, size: IVec2, rows: &[Texel], zoom: i32) -> Result<Region, Full> {
        let region = self.reserve(size * zoom)?;
        // With a clear border, since the texture may still have older pictures there.
        let corner = (region.corner - 1).max(IVec2::ZERO);
        let bordered = (region.corner + region.size + 1).min(self.size) - corner;
        let mut texels = vec![CLEAR; bordered.element_product() as usize];
        let (inset, zoom) = ((region.corner - corner).as_usizevec2(), zoom as usize);
        let mut lines = texels.chunks_mut(bordered.x as usize).skip(inset.y);
        for row in rows.chunks(size.x as usize) {
            let row: Cow<[Texel]> = match zoom {
                1 => row.into(),
                _ => row.iter().flat_map(|texel| std::iter::repeat_n(*texel, zoom)).collect(),
            };
            for line in lines.by_ref().take(zoom) {
                line[inset.x..][..row.len()].copy_from_slice(&row);
            }
        }
        self.unsent.push(Patch { region: Region { corner, size: bordered }, texels });
        Ok(region)
    }

    /// Pictures stand at least a pixel apart.
    pub fn reserve(&mut self, size: IVec2) -> Result<Region, Full> {
        let depths = &self.depths;
        let strips = ((size.x / STRIP + 1) as usize).min(depths.len());
        let steps = (0..=depths.len() - strips).filter(|x| *x == 0 || depths[*x] != depths[x - 1]);
        let places = steps.filter_map(|x| Some((*depths[x..x + strips].iter().max()?, x)));
        let fits = |(top, _): &(i32, usize)| size.x <= self.size.x && top + size.y < self.size.y;
        let (top, first) = places.min().filter(fits).ok_or(Full)?;
        self.depths[first..first + strips].fill(top + size.y + 1);
        Ok(Region { corner: ivec2(first as i32 * STRIP, top), size })
    }

    /// Keeps all that `add` adds, or none of it.
    pub fn all_or_none<T>(
        &mut self,
        add: impl FnOnce(&mut Self) -> Result<T, Full>,
    ) -> Result<T, Full> {
        let (depths, count) = (self.depths.clone(), self.unsent.len());
        add(self).inspect_err(|_| {
            self.depths = depths;
            self.unsent.truncate(count);
        })
    }

    /// Makes one patch of all there are, since a thousand glyphs are slow to send one by one.
    pub fn join_patches(&mut self) {
        let size = self.size.with_y(self.depths.iter().copied().max().unwrap_or(0));
        let mut texels = vec![CLEAR; size.element_product() as usize];
        for Patch { region, texels: own } in &self.unsent {
            for (y, row) in (region.corner.y..).zip(own.chunks(region.size.x as usize)) {
                texels[(y * size.x + region.corner.x) as usize..][..row.len()].copy_from_slice(row);
            }
        }
        self.unsent = vec![Patch { region: Region { corner: IVec2::ZERO, size }, texels }];
    }

    /// They are to be written in this order.
    pub fn take_patches(&mut self) -> Vec<Patch> {
        std::mem::take(&mut self.unsent)
    }
}
