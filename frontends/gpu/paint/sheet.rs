//! A list of quads, and ways to add to it in pixels of art.

use glam::{IVec2, UVec2, Vec2};

use super::super::atlas::{Atlas, Band, Region, Still};
use super::super::font::Font;
use crate::base::colour::Rgb;
use crate::base::geometry::Bounds;
use crate::scene::guard::Guard;

#[derive(Clone, Copy)]
pub struct Surface {
    /// What is far comes already lit.
    pub near: bool,
    pub guard: Guard,
    pub glows: bool,
    /// No ghost glows over it.
    pub is_sign: bool,
}

impl Surface {
    pub const FAR: Self = Self { near: false, ..Self::SCENERY };
    pub const SCENERY: Self = Self::guarded(Guard::None);

    pub const fn guarded(guard: Guard) -> Self {
        Self { near: true, guard, glows: false, is_sign: false }
    }
}

/// A piece of the atlas on the screen, in the screen's pixels.
#[derive(Clone, Copy)]
pub struct Quad {
    pub region: Region,
    pub band: Band,
    pub at: Vec2,
    pub size: Vec2,
    pub mirrored: bool,
    pub tint: Rgb,
    pub opacity: f32,
    /// A shadow has none: it stays a part of what it falls on.
    pub surface: Option<Surface>,
}

impl Quad {
    pub fn new(region: Region, at: Vec2, size: Vec2) -> Self {
        let (band, tint) = (Band::Colour, Rgb::WHITE);
        Self { region, band, at, size, mirrored: false, tint, opacity: 1.0, surface: None }
    }

    pub fn tinted(self, tint: Rgb) -> Self {
        Self { tint, ..self }
    }

    /// Its silhouette, in one colour.
    pub fn flat(self, tint: Rgb) -> Self {
        Self { band: Band::White, tint, ..self }
    }

    pub fn faded(self, share: f32) -> Self {
        Self { opacity: self.opacity * share, ..self }
    }

    pub fn on(self, surface: Surface) -> Self {
        Self { surface: Some(surface), ..self }
    }
}

pub struct Sheet<'a> {
    pub atlas: &'a Atlas,
    pub quads: Vec<Quad>,
    pub scale: f32,
    /// What is on screen.
    pub bounds: Bounds,
}

impl<'a> Sheet<'a> {
    pub fn new(atlas: &'a Atlas, screen: UVec2, scale: f32, corner: Vec2) -> Self {
        let bounds = Bounds::sized(corner, screen.as_vec2() / scale);
        Self { atlas, quads: Vec::new(), scale, bounds }
    }

    /// A quad for `region`, stretched over `bounds`.
    pub fn stretched(&self, region: Region, bounds: Bounds) -> Quad {
        let at = ((bounds.min - self.bounds.min) * self.scale).round();
        Quad::new(region, at, (bounds.size() * self.scale).round())
    }

    pub fn quad(&self, region: Region, corner: Vec2) -> Quad {
        self.stretched(region, Bounds::sized(corner, region.size.as_vec2()))
    }

    /// A quad with the middle of its bottom edge at `feet`.
    pub fn standing(&self, region: Region, feet: Vec2) -> Quad {
        self.quad(region, feet - IVec2::new(region.size.x / 2, region.size.y).as_vec2())
    }

    pub fn block(&self, bounds: Bounds, colour: Rgb) -> Quad {
        self.stretched(self.atlas.solid, bounds).flat(colour)
    }

    pub fn halo(&self, centre: Vec2, radius: f32, colour: Rgb) -> Quad {
        let bounds = Bounds::sized(centre, Vec2::ZERO).grown(Vec2::splat(radius));
        self.stretched(self.atlas.halo, bounds).flat(colour)
    }

    pub fn ring(&self, centre: Vec2, radius: f32, colour: Rgb) -> Quad {
        let ring = self.atlas.rings[(radius as usize).min(self.atlas.rings.len() - 1)];
        self.quad(ring, centre.round() - ring.size.as_vec2() / 2.0).flat(colour)
    }

    pub fn add(&mut self, quad: Quad) {
        let screen = Bounds::sized(Vec2::ZERO, self.bounds.size() * self.scale);
        if quad.opacity > 0.0
            && quad.size.min_element() > 0.0
            && screen.overlaps(Bounds::sized(quad.at, quad.size))
        {
            self.quads.push(quad);
        }
    }

    pub fn fill(&mut self, bounds: Bounds, colour: Rgb, opacity: f32) {
        self.add(self.block(bounds, colour).faded(opacity));
    }

    /// Adds `quad`, which shows some of `still`, and over it whatever shines there.
    pub fn add_lit(&mut self, quad: Quad, still: &Still, lamps_lit: usize) {
        self.add(quad);
        let within = quad.region.corner - still.paint.corner;
        for shining in still.glow.iter().chain(still.lamps.iter().take(lamps_lit)) {
            let surface = quad.surface.map(|surface| Surface { glows: true, ..surface });
            let region = shining.part(within, quad.region.size);
            self.add(Quad { region, surface, tint: Rgb::WHITE, ..quad });
        }
    }

    /// Covers `area` with copies of a picture, one of which has its corner at `origin`.
    pub fn tile(&mut self, still: &Still, area: Bounds, origin: Vec2, surface: Surface) {
        let size = still.paint.size;
        let min = area.min.max(self.bounds.min).floor().as_ivec2();
        let max = area.max.min(self.bounds.max).ceil().as_ivec2();
        let mut at = min;
        while at.y < max.y && min.x < max.x && size.min_element() > 0 {
            let within = (at - origin.as_ivec2()).rem_euclid(size);
            let piece = (size - within).min(max - at);
            self.add_lit(
                self.quad(still.paint.part(within, piece), at.as_vec2()).on(surface),
                still,
                1,
            );
            at.x += piece.x;
            if at.x == max.x {
                at = IVec2::new(min.x, at.y + piece.y);
            }
        }
    }

    pub fn write(
        &mut self,
        font: &Font,
        text: &str,
        corner: Vec2,
        ink: Rgb,
        surface: Option<Surface>,
    ) {
        let mut at = corner.round();
        for glyph in font.glyphs(text) {
            self.add(Quad { surface, ..self.quad(glyph, at).flat(ink) });
            at.x += glyph.size.x as f32 + 1.0;
        }
    }
}
