//! Signs, as painted boards.

use crate::base::colour::Rgb;
use crate::content::room::Sign;

/// The paints of a sign, which is then lit and fogged as scenery is.
pub(crate) struct Timber {
    pub face: Rgb,
    pub frame: Rgb,
    pub ink: Rgb,
}

impl Timber {
    /// A dark board is stained `wood`, since light letters on black are how the interface speaks.
    /// Its letters are paled, so that they can still be read out of the corner of the eye.
    pub fn of(sign: &Sign, wood: Rgb) -> Self {
        let (face, ink) = match sign.board.luma() < sign.ink.luma() {
            true => (sign.board.mix(wood, 0.55), sign.ink.mix(Rgb::WHITE, 0.4)),
            false => (sign.board, sign.ink),
        };
        Self { face, frame: wood * 0.45, ink }
    }
}
