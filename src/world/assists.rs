//! Rules that a player may switch off. They belong to the settings, and not to a save.

use super::World;
use crate::base::named::named_enum;

named_enum! {
    pub enum Assist as "assist" {
        /// A hit still throws the player, and the void sets them back.
        NoDamage = "no-damage",
        EndlessFlow = "endless-flow",
        /// Death leaves no corpse.
        KeepCoins = "keep-coins",
    }
}

impl World {
    pub fn is_assisted(&self, by: Assist) -> bool {
        self.assists.contains(&by)
    }
}
