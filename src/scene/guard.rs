//! What is spared the dark and the fog, so that the player can always see what they must.

use super::{Layer, Sprite};
use crate::content::Tile;

/// How far something is spared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Guard {
    None,
    /// Near the player, it shows through both the dark and the fog.
    Footing,
    /// Lit as footing is, so that it can be found, but not spared the fog.
    Thing,
    /// What must be told at a glance: people, enemies, hazards and landmarks. It is in full light,
    /// and keeps its colour through the fog and the drain. The dark falls on it as on footing.
    Vivid,
    /// Nothing darkens it, and it keeps its colour as what is vivid does.
    Player,
    /// Nothing touches it.
    Shining,
}

impl Guard {
    /// The least saturation that the drain leaves the player and what is vivid. `grade.wgsl` has it too.
    pub(crate) const VIVID_COLOUR: f32 = 0.9;

    /// Of a tile of terrain. Its lip is the first rows of its material's top.
    pub(crate) fn of_tile(tile: Tile, is_lip: bool) -> Self {
        match tile {
            Tile::Air => Self::None,
            Tile::Ladder => Self::Footing,
            Tile::Hazard => Self::Vivid,
            _ if is_lip => Self::Footing,
            Tile::Solid | Tile::Platform | Tile::LowerHalf | Tile::UpperHalf => Self::None,
        }
    }

    /// Whether the dark falls on it, but never hides it near the player.
    pub(crate) fn is_partly_spared(self) -> bool {
        matches!(self, Self::Footing | Self::Thing | Self::Vivid)
    }
}

impl Layer {
    pub(crate) fn guard(self) -> Guard {
        match self {
            Self::PasserBy | Self::Scenery | Self::Ghost => Guard::None,
            Self::Fixture | Self::Thing => Guard::Thing,
            Self::Person | Self::Enemy => Guard::Vivid,
            Self::Footing | Self::Water => Guard::Footing,
            Self::Player => Guard::Player,
            Self::Beacon | Self::Attack | Self::Fairy => Guard::Shining,
        }
    }
}

impl Sprite {
    #[cfg(feature = "gpu")]
    pub(crate) fn guard(&self) -> Guard {
        if self.is_landmark { Guard::Vivid } else { self.layer.guard() }
    }

    /// Whether it is someone to be noticed, and so has a contour and calm ground behind it.
    pub(crate) fn is_set_off(&self) -> bool {
        self.layer == Layer::Player
            || (matches!(self.layer, Layer::Person | Layer::Enemy) && self.opacity > 0.5)
    }
}
