//! Every room by its id. Each is read from its file when it is first needed, and let go of when
//! it has not been used for a while.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Mutex, OnceLock, Weak};

use super::files::RoomSource;
use super::outline::Outline;
use super::room::Room;
use crate::base::error::{Error, Result};
use crate::base::ids::RoomId;
use crate::base::named::unknown;

/// So many tiles' worth of the latest rooms are kept, for a player who turns back.
const KEPT_TILES: i32 = 30_000;

/// Copies share what has been read.
#[derive(Clone, Debug, Default)]
pub struct Rooms {
    slots: BTreeMap<RoomId, Arc<Slot>>,
    /// Newest first.
    latest: Arc<Mutex<VecDeque<Arc<Room>>>>,
}

#[derive(Debug)]
struct Slot {
    is_built_in: bool,
    backing: Backing,
    /// Empty inside if the room cannot be read.
    outline: OnceLock<Option<Box<Outline>>>,
}

#[derive(Debug)]
enum Backing {
    File {
        file: RoomSource,
        in_use: Mutex<Weak<Room>>,
    },
    /// It is never read again: a scenario's own room, say, or one that a tool has read with faults.
    Kept(Arc<Room>),
}

impl Rooms {
    pub(super) fn add_file(&mut self, id: RoomId, file: RoomSource) {
        self.add(id, !file.is_own(), Backing::File { file, in_use: Mutex::default() });
    }

    /// In place of any room that has its id.
    pub fn insert(&mut self, room: Room) {
        self.add(room.id.clone(), self.is_built_in(&room.id), Backing::Kept(Arc::new(room)));
    }

    pub(super) fn remove(&mut self, id: &RoomId) {
        self.slots.remove(id);
    }

    pub fn contains(&self, id: &RoomId) -> bool {
        self.slots.contains_key(id)
    }

    pub fn is_built_in(&self, id: &RoomId) -> bool {
        self.slots.get(id).is_some_and(|slot| slot.is_built_in)
    }

    pub fn ids(&self) -> impl ExactSizeIterator<Item = &RoomId> + Clone {
        self.slots.keys()
    }

    /// Whoever already has the room shares it, and otherwise it is made by `read`.
    pub(super) fn get_or_read(
        &self,
        id: &RoomId,
        read: impl FnOnce(&RoomSource) -> Result<Room>,
    ) -> Result<Arc<Room>> {
        let missing = || Error::new(unknown("room", id.as_ref(), self.ids()));
        let (file, in_use) = match &self.slots.get(id).ok_or_else(missing)?.backing {
            Backing::Kept(room) => return Ok(room.clone()),
            Backing::File { file, in_use } => (file, in_use),
        };
        let shared = locked(in_use).upgrade();
        let room = shared.map_or_else(|| read(file).map(Arc::new), Ok)?;
        *locked(in_use) = Arc::downgrade(&room);
        self.keep_for_a_while(&room);
        Ok(room)
    }

    /// `read` is called once at most, and only if nobody has the room.
    pub(super) fn outline_or_read(
        &self,
        id: &RoomId,
        read: impl FnOnce(&RoomSource) -> Option<Room>,
    ) -> Option<&Outline> {
        let slot = self.slots.get(id)?;
        let outline = || match &slot.backing {
            Backing::Kept(room) => Some(Outline::of(room)),
            Backing::File { file, in_use } => {
                let shared = locked(in_use).upgrade();
                shared.or_else(|| read(file).map(Arc::new)).map(|room| Outline::of(&room))
            }
        };
        slot.outline.get_or_init(|| outline().map(Box::new)).as_deref()
    }

    /// In the order that is cheapest to search: those whose outlines are at hand, then the
    /// built-in ones, then the rest.
    pub(super) fn ids_nearest_first(&self) -> impl Iterator<Item = &RoomId> {
        let rank = |slot: &Slot| match slot.outline.get() {
            Some(_) => 0,
            None if slot.is_built_in => 1,
            None => 2,
        };
        let of_rank = move |wanted| self.slots.iter().filter(move |(_, slot)| rank(slot) <= wanted);
        (0..3).flat_map(of_rank).map(|(id, _)| id)
    }

    fn add(&mut self, id: RoomId, is_built_in: bool, backing: Backing) {
        self.slots.insert(id, Arc::new(Slot { is_built_in, backing, outline: OnceLock::new() }));
    }

    fn keep_for_a_while(&self, room: &Arc<Room>) {
        let (mut latest, mut tiles) = (locked(&self.latest), 0);
        latest.retain(|other| !Arc::ptr_eq(other, room));
        latest.push_front(room.clone());
        latest.retain(|room| {
            tiles += room.terrain().columns * room.terrain().rows;
            tiles <= KEPT_TILES
        });
    }
}

/// One player's crash on a host must not take the rooms from the rest.
fn locked<T>(mutex: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
