//! Checks the places that a profile holds against their rooms as they now are.

use std::sync::Arc;

use glam::Vec2;

use crate::base::error::Result;
use crate::base::ids::ThingId;
use crate::content::Content;
use crate::content::room::Room;
use crate::model::place::Place;
use crate::physics::safety::SafeGround;
use crate::sim::profile::Profile;
use crate::sim::profile::records::Records;

/// Where the player comes back to: the lantern, or else a scenario's `start`, or else the game's.
pub(super) fn waking_place(
    profile: &Profile,
    start: Option<&Place>,
    content: &Content,
) -> Result<(Arc<Room>, Vec2)> {
    let exists = |place: &&Place| content.rooms.contains(&place.room);
    if let Some(lantern) = profile.lantern.as_ref().filter(exists) {
        let room = content.room(&lantern.room)?;
        let at = checked(&room, &profile.records, content, |ground| ground.for_player(lantern.at));
        return Ok((room, at));
    }
    match start.filter(exists) {
        Some(start) => Ok((content.room(&start.room)?, start.at)),
        None => content.start_room().map(|room| (room.clone(), room.start)),
    }
}

/// A lantern or a rune stone that has been moved is followed to its new place in the room.
pub(super) fn follow_landmarks(profile: &mut Profile, content: &Content) {
    let follow = |place: &Place, of: fn(&Room) -> &Vec<Vec2>, records: &Records| {
        let Ok(room) = content.room(&place.room) else { return place.clone() };
        let nearest =
            of(&room).iter().min_by(|a, b| a.distance(place.at).total_cmp(&b.distance(place.at)));
        let ground = || checked(&room, records, content, |ground| ground.for_player(place.at));
        Place::new(&room.id, nearest.copied().unwrap_or_else(ground))
    };
    profile.lantern = profile
        .lantern
        .as_ref()
        .map(|place| follow(place, |room| &room.lanterns, &profile.records));
    for stone in std::mem::take(&mut profile.records.rune_stones) {
        let stone = follow(&stone, |room| &room.rune_stones, &profile.records);
        profile.records.wake_rune_stone(stone);
    }
}

/// Moves the corpse and placed items to where they can be picked up. What lay in a room that has
/// gone comes to `here`.
pub(super) fn recover_what_was_left(profile: &mut Profile, here: &Place, content: &Content) {
    let recover = |place: &mut Place, records: &Records| match content.room(&place.room) {
        Ok(room) => {
            place.at = checked(&room, records, content, |ground| ground.for_thing(place.at))
        }
        Err(_) if content.rooms.contains(&place.room) => {}
        Err(_) => *place = here.clone(),
    };
    let (exists, belongings) =
        (|id: &ThingId| content.story.things.contains_key(id), &mut profile.story.belongings);
    belongings.match_content(exists, here);
    for (_, place) in belongings.placed.iter_mut().filter(|(id, _)| exists(id)) {
        recover(place, &profile.records);
    }
    if let Some(mut corpse) = profile.records.corpse.take() {
        recover(&mut corpse.place, &profile.records);
        profile.records.corpse = Some(corpse);
    }
}

pub(super) fn checked(
    room: &Room,
    records: &Records,
    content: &Content,
    ask: impl FnOnce(SafeGround) -> Vec2,
) -> Vec2 {
    let terrain = room.terrain().opened(records.broken.get(&room.id), false);
    ask(SafeGround::new(room, &terrain, &content.tuning))
}
