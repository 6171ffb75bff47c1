//! What is spared the dark and the fog, so that the player can always see what they must.

use super::Layer;
use crate::content::Tile;

/// How far something is spared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Guard {
    None,
    /// Near the player, it shows through both the dark and the fog.
    Footing,
    /// Lit as footing is, so that it can be found, but not spared the fog.
    Thing,
    /// Only the drain touches it.
    Player,
    /// Nothing touches it.
    Shining,
}

impl Guard {
    /// Of a tile of terrain. Its lip is the first rows of its material's top.
    pub(crate) fn of_tile(tile: Tile, is_lip: bool) -> Self {
        match tile {
            Tile::Air => Self::None,
            Tile::Ladder | Tile::Hazard => Self::Footing,
            _ if is_lip => Self::Footing,
            Tile::Solid | Tile::Platform | Tile::LowerHalf | Tile::UpperHalf => Self::None,
        }
    }

    /// Whether the dark falls on it, but never hides it near the player.
    pub(crate) fn is_partly_spared(self) -> bool {
        matches!(self, Self::Footing | Self::Thing)
    }
}

impl Layer {
    pub(crate) fn guard(self) -> Guard {
        match self {
            Self::PasserBy | Self::Scenery | Self::Ghost => Guard::None,
            Self::Fixture | Self::Thing | Self::Person => Guard::Thing,
            Self::Enemy | Self::Footing | Self::Water => Guard::Footing,
            Self::Player => Guard::Player,
            Self::Beacon | Self::Attack | Self::Fairy => Guard::Shining,
        }
    }
}
