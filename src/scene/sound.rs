//! What there is to hear.

use crate::base::named::named_enum;
use crate::settings::Volumes;
use crate::world::clock::Period;

named_enum! {
    /// A sound that something has just made.
    pub enum Cue as "effect" {
        Step = "step",
        Climb = "climb",
        Jump = "jump",
        Land = "land",
        Hurt = "hurt",
        Died = "died",
        Wake = "wake",
        Rest = "rest",
        Beacon = "beacon",
        Door = "door",
        Stance = "stance",
        Page = "page",
        Note = "note",
        Pocket = "pocket",
        Quest = "quest",
        MenuMove = "menu-move",
        MenuChoose = "menu-choose",
        Failure = "failure",
    }
}

#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "audio"), expect(dead_code, reason = "only the audio frontend listens"))]
pub struct Soundscape {
    /// Those since the last scene.
    pub cues: Vec<Cue>,
    /// Eased, as the picture's values are.
    pub proximity: f32,
    pub period: Period,
    pub indoors: bool,
    pub paused: bool,
    pub volumes: Volumes,
}
