//! Where each item is. There is one of each, and it is always somewhere that it can be had from.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::News;
use crate::base::ids::ThingId;
use crate::content::Content;
use crate::world::{Event, Place, World};

pub const SLOTS: usize = 9;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Belongings {
    /// Items keep their slots.
    pub pockets: [Option<ThingId>; SLOTS],
    pub placed: BTreeMap<ThingId, Place>,
    /// Those that no longer lie where a room put them.
    pub moved: BTreeSet<ThingId>,
}

impl Belongings {
    pub fn has(&self, id: &ThingId) -> bool {
        self.pockets.iter().flatten().any(|held| held == id)
    }

    pub(super) fn remove(&mut self, id: &ThingId) {
        self.pockets.iter_mut().for_each(|slot| drop(slot.take_if(|held| held == id)));
        self.placed.remove(id);
        self.moved.insert(id.clone());
    }
}

impl World {
    /// Returns whether it is now in a pocket. If not, it is where it was.
    pub(super) fn pocket(&mut self, id: &ThingId, content: &Content) -> bool {
        let belongings = &mut self.story.belongings;
        if let Some(free) =
            belongings.pockets.iter().position(Option::is_none).filter(|_| !belongings.has(id))
        {
            belongings.remove(id);
            belongings.pockets[free] = Some(id.clone());
            self.note(id.into(), content);
            self.events.push(Event::News(News::Gained(id.clone())));
        }
        self.story.belongings.has(id)
    }

    /// Puts it on the last safe footing, never in mid-air or among spikes.
    pub(super) fn set_down(&mut self, id: &ThingId, content: &Content) {
        self.note(id.into(), content);
        self.story.belongings.remove(id);
        let place = self.lasting_place(content);
        self.story.belongings.placed.insert(id.clone(), place);
        self.events.push(Event::News(News::SetDown(id.clone())));
    }

    /// Where something that is left now can be come back for, as the room of a refight cannot.
    pub fn lasting_place(&self, content: &Content) -> Place {
        self.refight
            .clone()
            .unwrap_or_else(|| Place::new(self.room.clone(), self.resting_place(content)))
    }

    /// The last safe footing, which is in mid-air only if a scenario began there.
    fn resting_place(&self, content: &Content) -> Vec2 {
        self.ground
            .firm
            .ground_below(self.player.safe_ground)
            .unwrap_or(content.room(&self.room).start)
    }

    /// Moves what a save left in a room that has since changed to where it can be picked up.
    pub fn recover_what_was_left(&mut self, content: &Content) {
        let here = self.lasting_place(content);
        let corpse = self.traces.corpse.iter_mut().map(|corpse| &mut corpse.place);
        for place in self.story.belongings.placed.values_mut().chain(corpse) {
            let broken = self.traces.broken.get(&place.room);
            let terrain =
                content.rooms.get(&place.room).map(|room| room.terrain().opened(broken, false));
            if !terrain.is_some_and(|terrain| terrain.bears(place.at.as_given())) {
                *place = here.clone();
            }
        }
    }
}
