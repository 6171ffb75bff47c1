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
        Strike = "strike",
        Dash = "dash",
        Bolt = "bolt",
        Tether = "tether",
        Slam = "slam",
        LightStep = "light-step",
        Form = "form",
        Healing = "healing",
        Healed = "healed",
        Drink = "drink",
        Ward = "ward",
        Hit = "hit",
        Clink = "clink",
        Slain = "slain",
        Noticed = "noticed",
        Windup = "windup",
        Loosed = "loosed",
        Crumble = "crumble",
        Coins = "coins",
        Gear = "gear",
        Rune = "rune",
        Boss = "boss",
        Victory = "victory",
        MenuMove = "menu-move",
        MenuChoose = "menu-choose",
        Failure = "failure",
    }
}

/// Music that cuts in, and plays round and round.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Theme {
    Duel,
    Credits,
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
    /// The ids of the room and of its region.
    pub places: Vec<String>,
    pub paused: bool,
    pub theme: Option<Theme>,
    pub volumes: Volumes,
}
