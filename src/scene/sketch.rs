//! What the makers' tools lay over a room. Only the terminal draws it.

use glam::{IVec2, Vec2};

use crate::base::colour::Rgb;

#[derive(Clone, Debug, Default)]
pub struct Sketch {
    /// Tiles, each washed with a colour.
    pub tints: Vec<(IVec2, Rgb)>,
    /// Words centred on places, back to front.
    pub labels: Vec<(Vec2, String, Rgb)>,
    /// The first tile and the last that the cursor covers.
    pub cursor: Option<[IVec2; 2]>,
    /// The left and the right of the top line.
    pub status: [String; 2],
    pub hint: String,
}
