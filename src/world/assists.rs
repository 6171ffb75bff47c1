//! Rules that a player may switch off. They belong to the settings, and not to a save.

use super::World;
use crate::model::options::Assist;

impl World {
    pub fn is_assisted(&self, by: Assist) -> bool {
        self.assists.contains(&by)
    }
}
