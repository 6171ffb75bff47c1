//! Frames as `--format cells` gives them.

use serde::Deserialize;
use wornlight::FrameOptions;
use wornlight::frontend::{Layer, Scene, Vec2};

use super::Playable;

#[derive(Deserialize)]
pub struct Cell {
    pub glyph: String,
    pub fg: Option<String>,
    pub bg: Option<String>,
    pub dim: bool,
}

pub type Colour = [f32; 3];

fn channels(hex: Option<&str>, default: f32) -> Colour {
    let channel = |hex: &str, at| f32::from(u8::from_str_radix(&hex[at..at + 2], 16).unwrap());
    hex.map_or([default; 3], |hex| [1, 3, 5].map(|at| channel(hex, at) / 255.0))
}

pub fn luma([red, green, blue]: Colour) -> f32 {
    0.299 * red + 0.587 * green + 0.114 * blue
}

pub fn in_linear_light(colour: Colour) -> Colour {
    colour.map(|c| if c <= 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) })
}

pub fn chroma([red, green, blue]: Colour) -> f32 {
    red.max(green).max(blue) - red.min(green).min(blue)
}

impl Cell {
    pub fn ink(&self) -> Colour {
        channels(self.fg.as_deref(), 0.85)
    }

    pub fn ground(&self) -> Colour {
        channels(self.bg.as_deref(), 0.0)
    }

    /// The colours of the upper and the lower half.
    pub fn halves(&self) -> [Colour; 2] {
        let (ink, ground) = (self.ink(), self.ground());
        let woven = |share: f32| [[0, 1, 2].map(|i| ground[i] + (ink[i] - ground[i]) * share); 2];
        match self.glyph.as_str() {
            "▀" => [ink, ground],
            "▄" => [ground, ink],
            "█" => [ink; 2],
            "▓" => woven(0.75),
            "▒" => woven(0.5),
            "░" => woven(0.25),
            _ => [ground; 2],
        }
    }

    pub fn has_colour(&self) -> bool {
        chroma(self.ground()) > 0.01 || (self.glyph != " " && chroma(self.ink()) > 0.01)
    }

    pub fn is_blank(&self) -> bool {
        self.glyph == " " && luma(self.ground()) == 0.0
    }
}

/// A frame at 80x24, with the scene that it was drawn from.
pub struct Shot {
    pub rows: Vec<Vec<Cell>>,
    pub scene: Scene,
}

impl Shot {
    pub fn of(scenario: &(impl Playable + ?Sized), options: FrameOptions) -> Self {
        #[derive(Deserialize)]
        struct Cells {
            rows: Vec<Vec<Cell>>,
        }
        let scenario = scenario.scenario();
        let json = scenario.frame(options).unwrap().to_cells_json();
        let Cells { rows } = serde_json::from_str(&json).unwrap();
        Self { rows, scene: scenario.scene() }
    }

    /// The cells between the two bars, less the inventory's corner, each with its middle in px of the room.
    pub fn world(&self) -> impl Iterator<Item = (Vec2, &Cell)> {
        let rows = self.rows[1..self.rows.len() - 1].iter().enumerate();
        rows.flat_map(move |(y, row)| {
            row.iter().enumerate().take(if y < 20 { 80 } else { 62 }).map(move |(x, cell)| {
                (self.corner() + Vec2::new(x as f32 + 0.5, y as f32 + 0.5) * CELL, cell)
            })
        })
    }

    /// The colour of the half cell at a position in the room.
    pub fn dot(&self, at: Vec2) -> Option<Colour> {
        let own = (at - self.corner()) / CELL.x;
        let inside = own.cmpge(Vec2::ZERO).all() && own.cmplt(Vec2::new(80.0, 44.0)).all();
        let (x, y) = (own.x as usize, own.y as usize);
        inside.then(|| self.rows[1 + y / 2][x].halves()[y % 2])
    }

    pub fn positions(&self, layer: Layer) -> Vec<Vec2> {
        let sprites = self.scene.view.sprites.iter().filter(|sprite| sprite.layer == layer);
        sprites.map(|sprite| sprite.at).collect()
    }

    pub fn player(&self) -> Vec2 {
        self.positions(Layer::Player)[0]
    }

    fn corner(&self) -> Vec2 {
        (self.scene.view.corner / CELL).round() * CELL
    }
}

const CELL: Vec2 = Vec2::new(8.0, 16.0);
