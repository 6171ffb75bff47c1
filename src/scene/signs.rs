//! Signs, as painted boards.

use crate::base::colour::Rgb;
use crate::content::room::Sign;

/// The colours of a sign's face and its frame. A dark board is stained `wood`, since light letters
/// on black are how the interface speaks.
pub(crate) fn timber(sign: &Sign, wood: Rgb) -> [Rgb; 2] {
    let is_dark = sign.board.luma() < sign.ink.luma();
    [sign.board.mix(wood, if is_dark { 0.55 } else { 0.1 }), wood * 0.45]
}
