//! Exits that do not meet.

use std::sync::Arc;

use super::{List, Site};
use crate::base::faults::Faults;
use crate::base::units::TILE;
use crate::content::Content;
use crate::content::files::ContentFiles;
use crate::content::room::{Exit, Room, Way};

pub fn check(content: &Content, rooms: &[Arc<Room>], files: &ContentFiles, faults: &mut Faults) {
    for room in rooms.iter() {
        for (index, exit) in room.exits.iter().enumerate() {
            let other = content.outline(&exit.to_room).and_then(|to| to.exit(&exit.to_exit));
            for cause in misplaced(exit, room)
                .into_iter()
                .chain(other.and_then(|other| unmet(exit, room, other, content)))
            {
                faults.add(Site::Entry(List::Exits, index).blame(
                    files,
                    &room.id,
                    format!("exit `{}` {cause}", exit.id),
                ));
            }
        }
    }
}

fn misplaced(exit: &Exit, room: &Room) -> Option<String> {
    let middle = room.terrain().size().x / 2.0;
    match exit.way {
        Way::Door if !room.terrain().bears(exit.at) => Some("has nothing to stand on".into()),
        Way::Edge { side, .. } if (exit.at.x - middle) * side.sign() < middle - 2.0 * TILE => {
            Some(format!("is not at the room's {side} edge"))
        }
        _ => None,
    }
}

fn unmet(exit: &Exit, room: &Room, other: &Exit, content: &Content) -> Option<String> {
    let there = format!("`{}` of `{}`", other.id, exit.to_room);
    // One that leads nowhere has been told of already.
    let leads_somewhere =
        content.outline(&other.to_room).is_some_and(|to| to.exit(&other.to_exit).is_some());
    match (exit.way, other.way) {
        (Way::Edge { side, .. }, Way::Edge { side: same, .. }) if side == same => {
            Some(format!("and {there} are both on the {side}"))
        }
        _ if exit.is_one_way
            || !leads_somewhere
            || (&other.to_room, &other.to_exit) == (&room.id, &exit.id) =>
        {
            None
        }
        _ => Some(format!(
            "arrives at {there}, which leads to `{}` of `{}` and not back: mend one, or give this `one_way = true`",
            other.to_exit, other.to_room
        )),
    }
}
