//! What a player can choose in the settings.

use enumset::EnumSetType;

use super::key::Device;
use crate::base::named::named_enum;

named_enum! {
    /// How many colours a terminal is sent.
    #[non_exhaustive]
    pub enum ColourMode as "colour mode" {
        /// A live terminal is asked; a drawn frame gets truecolor.
        Auto = "auto",
        Truecolor = "truecolor",
        Ansi256 = "256",
        Ansi16 = "16",
        Mono = "mono",
    }
}

named_enum! {
    /// How much a terminal is sent.
    pub enum Quality as "quality" {
        /// Lean while the link is slow.
        Auto = "auto",
        Full = "full",
        Lean = "lean",
    }
}

named_enum! {
    /// Which colours carry meaning.
    #[derive(Default)]
    pub enum Palette as "palette" {
        #[default]
        Usual = "usual",
        RedGreen = "red-green",
        BlueYellow = "blue-yellow",
    }
}

named_enum! {
    #[derive(EnumSetType)]
    #[enumset(no_super_impls)]
    pub enum Assist as "assist" {
        /// A hit still throws the player, and the void sets them back.
        NoDamage = "no-damage",
        EndlessFlow = "endless-flow",
        /// Death leaves no corpse.
        KeepCoins = "keep-coins",
    }
}

named_enum! {
    pub enum ProximityModel as "proximity model" {
        /// The mean closeness to each run's line.
        Worn = "worn",
        /// Closeness to the mean of the points nearby in x.
        Average = "average",
    }
}

named_enum! {
    pub enum Falloff as "falloff" { Linear = "linear", EaseInOut = "ease-in-out" }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ProximityRule {
    pub model: ProximityModel,
    pub falloff: Falloff,
}

named_enum! {
    pub enum RunMode as "run mode" { Latched = "latched", Hold = "hold" }
}

named_enum! {
    pub enum Scheme as "scheme" {
        /// Keys are held and released.
        Held = "held",
        Latched = "latched",
        HoldToRun = "hold",
        Gamepad = "gamepad",
    }
}

impl Scheme {
    pub fn without_releases(mode: RunMode) -> Self {
        match mode {
            RunMode::Latched => Self::Latched,
            RunMode::Hold => Self::HoldToRun,
        }
    }

    pub fn device(self) -> Device {
        if self == Self::Gamepad { Device::Gamepad } else { Device::Keyboard }
    }
}
