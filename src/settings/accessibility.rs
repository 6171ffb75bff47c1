//! The `[accessibility]` table of the settings, which a scenario may have too.

use enumset::EnumSet;
use serde::{Deserialize, Serialize};

use crate::base::units::Count;
use crate::model::options::{Assist, Palette};

/// In per cent of how the game was made.
pub type Strength = Count<0, 100>;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Accessibility {
    pub vignette: Strength,
    pub drain: Strength,
    pub fog: Strength,
    /// In per cent, as is `speed`.
    pub brightness: Count<50, 200>,
    pub high_contrast: bool,
    pub palette: Palette,
    pub flash: bool,
    pub shake: bool,
    pub noise: bool,
    pub routine_meter: bool,
    pub captions: bool,
    pub run_timer: bool,
    pub speed: Count<50, 100>,
    pub no_damage: bool,
    pub endless_flow: bool,
    pub keep_coins: bool,
}

impl Default for Accessibility {
    fn default() -> Self {
        Self {
            vignette: Count(100),
            drain: Count(100),
            fog: Count(100),
            brightness: Count(100),
            high_contrast: false,
            palette: Palette::Usual,
            flash: true,
            shake: true,
            noise: true,
            routine_meter: false,
            captions: false,
            run_timer: false,
            speed: Count(100),
            no_damage: false,
            endless_flow: false,
            keep_coins: false,
        }
    }
}

impl Accessibility {
    /// Somebody else's scenario must not switch on what may harm this player.
    pub fn no_harsher_than(self, own: Self) -> Self {
        let (flash, shake) = (self.flash && own.flash, self.shake && own.shake);
        Self { flash, shake, noise: self.noise && own.noise, ..self }
    }

    /// The part that changes the rules. The rest changes only how they are shown and paced.
    pub fn assists(&self) -> EnumSet<Assist> {
        let all = [
            (self.no_damage, Assist::NoDamage),
            (self.endless_flow, Assist::EndlessFlow),
            (self.keep_coins, Assist::KeepCoins),
        ];
        all.into_iter().filter_map(|(is_on, assist)| is_on.then_some(assist)).collect()
    }
}
