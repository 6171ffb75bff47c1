//! Where each item is. There is one of each, and it is always somewhere that it can be had from.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::ids::ThingId;
use crate::model::place::Place;

pub const SLOTS: usize = 9;

#[derive(Clone, Debug, Default)]
pub struct Belongings {
    /// Items keep their slots.
    pub pockets: [Option<ThingId>; SLOTS],
    pub placed: BTreeMap<ThingId, Place>,
    /// Those that no longer lie where a room put them.
    pub moved: BTreeSet<ThingId>,
    /// Carried items that the content lacks, each with the slot that it had.
    pub set_aside: BTreeMap<ThingId, usize>,
}

impl Belongings {
    pub fn has(&self, id: &ThingId) -> bool {
        self.pockets.iter().flatten().any(|held| held == id)
    }

    pub fn remove(&mut self, id: &ThingId) {
        self.pockets.iter_mut().for_each(|slot| drop(slot.take_if(|held| held == id)));
        self.placed.remove(id);
        self.moved.insert(id.clone());
    }

    pub fn free_slot(&self) -> Option<usize> {
        self.pockets.iter().position(Option::is_none)
    }

    /// Frees the slots of items that no longer exist, and brings back any that exist again. One
    /// that finds every pocket full is put down at `feet`.
    pub fn match_content(&mut self, exists: impl Fn(&ThingId) -> bool, feet: &Place) {
        for (slot, pocket) in self.pockets.iter_mut().enumerate() {
            self.set_aside.extend(pocket.take_if(|id| !exists(id)).map(|id| (id, slot)));
        }
        for (id, slot) in std::mem::take(&mut self.set_aside) {
            let own = self.pockets.get(slot).filter(|pocket| pocket.is_none()).map(|_| slot);
            match own.or(self.free_slot()) {
                _ if !exists(&id) => _ = self.set_aside.insert(id, slot),
                _ if self.has(&id) => {}
                Some(slot) => self.pockets[slot] = Some(id),
                None => _ = self.placed.insert(id, feet.clone()),
            }
        }
    }
}
