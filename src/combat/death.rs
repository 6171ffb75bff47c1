//! What dying costs, and the corpse that holds it.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::base::units::Coins;
use crate::content::Content;
use crate::model::options::Assist;
use crate::world::{Place, World};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Corpse {
    pub place: Place,
    pub coins: Coins,
}

impl World {
    pub fn forfeit(&mut self, content: &Content) {
        self.kit.jars = 0;
        self.battle.dangers = Default::default();
        if self.is_assisted(Assist::KeepCoins) {
            return;
        }
        let carried = std::mem::take(&mut self.kit.coins);
        if self.is_in_void(content) {
            return;
        }
        let share = f64::from(content.combat.finds.corpse_share.0);
        let kept =
            self.traces.corpse.take().map_or(0, |old| (f64::from(old.coins) * share) as Coins);
        let coins = carried.saturating_add(kept);
        self.traces.corpse = (coins > 0).then(|| Corpse { place: self.grave(content), coins });
    }

    pub fn corpse_here(&self) -> Option<Vec2> {
        let corpse = self.traces.corpse.as_ref().filter(|corpse| corpse.place.room == self.room);
        corpse.map(|corpse| corpse.place.at.as_given())
    }

    /// Under the player, unless that is among spikes, over the void or in a gate.
    fn grave(&self, content: &Content) -> Place {
        let below = self.terrain().ground_below(self.player.at);
        match below.filter(|at| self.refight.is_none() && self.is_safe_ground(*at, content)) {
            Some(at) => Place::new(self.room.clone(), at),
            None => self.lasting_place(content),
        }
    }
}
