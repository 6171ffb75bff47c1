//! What only the map needs to remember. No rule depends on it.

use std::collections::{BTreeMap, BTreeSet};

use super::Profile;
use crate::base::ids::{ExitId, RoomId};
use crate::content::Content;
use crate::content::room::{Exit, Room};
use crate::model::pin::{Pin, PinChange};

#[derive(Clone, Debug, Default)]
pub struct MapNotes {
    /// The oldest first.
    pub pins: Vec<Pin>,
    /// A room has no entry until it is left or entered by an exit, nor in a save that did not keep these.
    pub taken: BTreeMap<RoomId, BTreeSet<ExitId>>,
}

impl MapNotes {
    /// Those in rooms that the content lacks cannot be seen or removed, so they do not count.
    pub fn pins_used(&self, content: &Content) -> usize {
        self.pins.iter().filter(|pin| content.rooms.contains(&pin.place.room)).count()
    }

    pub fn has_spare_pin(&self, content: &Content) -> bool {
        self.pins_used(content) < content.tuning.map.pins.0 as usize
    }

    pub fn change_pins(&mut self, change: &PinChange, content: &Content) {
        match change {
            PinChange::Put(new) => match self.pins.iter().position(|old| old.place == new.place) {
                Some(index) => self.pins[index].shape = new.shape,
                None if self.has_spare_pin(content) && content.rooms.contains(&new.place.room) => {
                    self.pins.push(new.clone())
                }
                None => {}
            },
            PinChange::Remove(index) if *index < self.pins.len() => drop(self.pins.remove(*index)),
            PinChange::Remove(_) => {}
        }
    }
}

impl Profile {
    /// Where nothing was noted, an exit counts as taken if both its ends have been seen.
    pub fn has_taken(&self, room: &RoomId, exit: &Exit, content: &Content) -> bool {
        if let Some(taken) = self.map.taken.get(room) {
            return taken.contains(&exit.id);
        }
        let far_end = || content.outline(&exit.to_room)?.exit(&exit.to_exit);
        self.has_explored(room, exit.at)
            && self.explored.contains_key(&exit.to_room)
            && far_end().is_some_and(|end| self.has_explored(&exit.to_room, end.at))
    }

    /// With no `exit`, it only settles what is known of the room so far.
    pub fn note_taken(&mut self, room: &Room, exit: Option<&ExitId>, content: &Content) {
        let before = room.exits.iter().filter(|each| self.has_taken(&room.id, each, content));
        let all: Vec<ExitId> = before.map(|each| &each.id).chain(exit).cloned().collect();
        self.map.taken.entry(room.id.clone()).or_default().extend(all);
    }
}
