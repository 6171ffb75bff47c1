//! `wornlight check`: every fault of the content, and a proof by play that it can be finished.

pub mod barriers;
mod cache;
pub mod flights;
pub mod graph;
mod links;
mod machine_manoeuvres;
pub mod manoeuvres;
mod marks;
pub mod performance;
pub mod proof;
mod puzzles;
mod solutions;
pub mod solving;
mod spots;
mod story;
pub mod survey;
pub mod surveying;
mod targets;
mod tester;

use std::collections::BTreeMap;

use glam::IVec2;

use self::marks::Marks;
use self::surveying::CheckOptions;
use crate::base::error::{Error, Result};
use crate::base::faults::Faults;
use crate::base::ids::{BackgroundId, RoomId};
use crate::base::named::{Named, named_enum};
use crate::base::source::Source;
use crate::content::Content;
use crate::content::files::ContentFiles;
use crate::model::gear::{Abilities, Ability};

pub struct Findings {
    pub content: Content,
    /// Absent if the content has faults that keep it from being played.
    pub proof: Option<Proof>,
}

#[derive(Default)]
pub struct Proof {
    /// For each background, the abilities in the earliest order found.
    pub orders: BTreeMap<BackgroundId, Vec<Ability>>,
    /// Each as the tile that the feet are in.
    pub spots: BTreeMap<RoomId, BTreeMap<[i32; 2], Standing>>,
    pub manoeuvres: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Unreached,
    Reached,
    Trap,
}

pub fn check(files: &ContentFiles, options: CheckOptions, faults: &mut Faults) -> Result<Findings> {
    let mut own = Faults::default();
    let content = Content::examine(files, &mut own)?;
    let rooms = content.every_room();
    // One misspelt mark would be told as every room and quest that it shuts.
    let marks = own.is_empty().then(|| Marks::of(&content, &rooms, files));
    marks.iter().flat_map(Marks::never_set).for_each(|fault| own.add(fault));
    let is_playable = own.is_empty();
    faults.join(own);
    files.strays().for_each(|fault| faults.add(fault));
    links::check(&content, &rooms, files, faults);
    let mut proof = None;
    if is_playable {
        let mut found = Faults::default();
        story::check(&content, &rooms, files, &mut found);
        let surveys = surveying::survey_all(&rooms, &content, files, options, &mut found);
        let surveys = faults.note(surveys);
        proof = surveys.map(|surveys| proof::prove(&content, files, &surveys, &mut found));
        if !found.is_empty() {
            marks.iter().flat_map(Marks::never_tested).for_each(|fault| found.add(fault));
        }
        faults.join(found);
    }
    Ok(Findings { content, proof })
}

named_enum! {
    /// The lists of a room's file whose entries a player must be able to get to.
    enum List as "list" {
        Beacons = "beacons",
        Exits = "exits",
        Fights = "fights",
        Finds = "finds",
        Gates = "gates",
        Overlooked = "overlooked",
        Purses = "purses",
        Solutions = "solutions",
        Spawns = "spawns",
        Things = "things",
    }
}

/// A place in a room's file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Site {
    Room,
    Entry(List, usize),
    Row(i32),
}

impl Site {
    fn blame(self, files: &ContentFiles, room: &RoomId, cause: impl std::fmt::Display) -> Error {
        let source: &Source = files.room(room).expect("a room that has been read has a file");
        let line = match self {
            Self::Room => None,
            Self::Entry(list, index) => source.line_of_entry(list.name(), index),
            Self::Row(row) => source.line_of_row("map", row.max(0) as usize),
        };
        source.blame_line(line.unwrap_or(1), cause)
    }
}

/// The tile that the feet of someone standing at a spot are in.
fn feet_tile(spot: IVec2) -> [i32; 2] {
    [spot.x, spot.y - 1]
}

fn listed(gear: Abilities) -> String {
    let names: Vec<String> = gear.iter().map(|gear| format!("`{gear}`")).collect();
    if names.is_empty() { "no abilities".into() } else { names.join(", ") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_beacons_stand_at_least_200_px_from_every_authored_run() {
        for room in Content::shipped().every_room() {
            for (beacon, run) in
                room.beacons.iter().flat_map(|b| room.authored_runs.iter().map(move |r| (b, r)))
            {
                assert!(
                    run.run.nearest(beacon.at).0 >= 200.0,
                    "{} is too near the path",
                    beacon.id
                );
            }
        }
    }
}
