//! Where the HUD's words go, so that they keep off the play. It is worked out in the terminal's
//! letters. The window's are smaller, and so fit in the same places.

use glam::{UVec2, Vec2, vec2};

use super::interface::Edge;
use super::roles::ColourRole;
use crate::base::geometry::Bounds;
use crate::base::units::TILE;
use crate::content::room::Sign;

/// The room that a letter takes, in px of the room.
pub(crate) const LETTER: Vec2 = vec2(TILE / 4.0, TILE / 2.0);

/// As large as a sign's board is in either frontend.
pub(crate) fn board_of(sign: &Sign) -> Bounds {
    Bounds::standing(sign.at, vec2(sign.text.chars().count() as f32 + 2.0, 1.0) * LETTER)
}
/// A pocket's icon with its number, in letters.
pub(crate) const POCKET: UVec2 = UVec2::new(6, 2);

pub(crate) type Line = (String, ColourRole);

#[derive(Clone, Debug, Default)]
pub(crate) struct Placed {
    /// A card or a voice, and the news.
    pub blocks: Vec<Block>,
    /// Each is absent if it had to go to the bottom line.
    pub prompt: Option<Spot>,
    pub verbs: Option<Spot>,
    pub shows_pockets: bool,
    pub bottom_line: Option<BottomLine>,
    pub dialogue_edge: Edge,
    /// All that words keep off, and the part of it that even the gauges give way to.
    #[cfg_attr(not(feature = "gpu"), expect(dead_code, reason = "a terminal has a bar for them"))]
    pub play: Vec<Bounds>,
    pub vital: Vec<Bounds>,
}

#[derive(Clone, Debug)]
pub(crate) struct Block {
    /// In px from the view's corner.
    pub spot: Spot,
    pub lines: Vec<Line>,
    /// Its first line is then a heading.
    pub is_card: bool,
}

/// A place that is clear, and the point of it that something smaller keeps to, in shares of its size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Spot {
    pub bounds: Bounds,
    pub anchor: Vec2,
}

#[derive(Clone, Debug)]
pub(crate) struct BottomLine {
    /// Clauses after ` · ` are left off if there is no room for them.
    pub text: String,
    pub role: ColourRole,
    #[cfg_attr(
        not(any(test, feature = "gpu", feature = "bench")),
        expect(dead_code, reason = "a terminal has a bar for it")
    )]
    pub need: Need,
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) enum Need {
    /// Only where it has a bar to itself.
    Standing,
    Hint,
    /// It has words that found no other place.
    Overflow,
}
