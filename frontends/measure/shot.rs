//! A picture as a grid of samples, whichever frontend drew it.

use glam::{IVec2, Vec2, ivec2};
use ratatui::buffer::Cell;
use ratatui::style::Modifier;

use super::super::terminal::{DOT, Painter, ScreenSize, rgb_of};
use crate::base::colour::Rgb;
use crate::base::error::Result;
use crate::base::geometry::{Bounds, grid};
use crate::model::options::ColourMode;
use crate::scene::Scene;
use crate::settings::Display;

pub type Camera<'a> = Box<dyn FnMut(&Scene) -> Result<Shot> + 'a>;

pub struct Shot {
    /// Where the first sample is in the room, and the side of each, in px.
    corner: Vec2,
    pub side: f32,
    pub size: IVec2,
    pub samples: Vec<Sample>,
    /// Where the HUD hides the picture, in px of the room.
    pub plates: Vec<Bounds>,
    /// How many rows of them each of the two bars takes.
    bar: i32,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Sample {
    pub mean: Rgb,
    /// The luma of a glyph's strokes, where there are any.
    pub ink: f32,
    glyph: Option<char>,
}

impl Sample {
    fn flat(colour: Rgb) -> Self {
        Self { mean: colour, ink: colour.luma(), glyph: None }
    }
}

impl Shot {
    #[cfg(all(feature = "gpu", feature = "bench"))]
    pub fn of_pixels(
        corner: Vec2,
        side: f32,
        size: IVec2,
        pixels: &[[u8; 3]],
        plates: Vec<Bounds>,
    ) -> Self {
        let samples = pixels.iter().map(|pixel| Sample::flat(Rgb::from_bytes(*pixel))).collect();
        Self { corner, side, size, samples, plates, bar: 0 }
    }

    pub fn at(&self, place: IVec2) -> Sample {
        self.samples[(place.y * self.size.x + place.x) as usize]
    }

    /// All but the bars.
    pub fn play_area(&self) -> &[Sample] {
        let bar = (self.bar * self.size.x) as usize;
        &self.samples[bar..self.samples.len() - bar]
    }

    /// The samples whose middles are in a part of the room.
    pub fn within(&self, area: Bounds) -> impl Iterator<Item = Sample> {
        let [min, max] =
            [area.min, area.max].map(|at| ((at - self.corner) / self.side).round().as_ivec2());
        grid(min.max(IVec2::ZERO), max.min(self.size)).map(|place| self.at(place))
    }
}

/// At 80x24, with a sample for each half of a cell.
pub fn in_terminal(painter: &Painter, colour: ColourMode) -> Camera<'_> {
    Box::new(move |scene| {
        let page = painter.paint(scene, ScreenSize::USUAL, Display { colour, ..scene.display });
        let size = ivec2(page.area.width.into(), 2 * i32::from(page.area.height));
        let mut samples = Vec::with_capacity(size.element_product() as usize);
        for row in page.content.chunks(page.area.width.into()) {
            let (upper, lower): (Vec<_>, Vec<_>) = row.iter().map(halves).unzip();
            samples.extend(upper.into_iter().chain(lower));
        }
        // The top bar is the first row.
        let corner = (page.camera - IVec2::Y).as_vec2() * Vec2::new(DOT, 2.0 * DOT);
        Ok(Shot { corner, side: DOT, size, samples, plates: page.plates(), bar: 2 })
    })
}

fn halves(cell: &Cell) -> (Sample, Sample) {
    const DEFAULT_INK: Rgb = Rgb([0.85; 3]);
    const DIMMED: f32 = 0.55;
    let (ink, ground) =
        (rgb_of(cell.fg).unwrap_or(DEFAULT_INK), rgb_of(cell.bg).unwrap_or_default());
    let ink = if cell.modifier.contains(Modifier::DIM) { ground.mix(ink, DIMMED) } else { ink };
    let woven =
        |share: f32| (Sample::flat(ground.mix(ink, share)), Sample::flat(ground.mix(ink, share)));
    match cell.symbol() {
        "▀" => (Sample::flat(ink), Sample::flat(ground)),
        "▄" => (Sample::flat(ground), Sample::flat(ink)),
        "█" => woven(1.0),
        "▓" => woven(0.75),
        "▒" => woven(0.5),
        "░" => woven(0.25),
        " " => woven(0.0),
        other => {
            let glyph = other.chars().next();
            [Sample { mean: ground.mix(ink, 0.2), ink: ink.luma(), glyph }; 2].into()
        }
    }
}
