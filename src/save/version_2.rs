//! Version 2 of the save file, and the migration from version 1.

use std::collections::{BTreeMap, BTreeSet};

use super::compact::SavedExplored;
use super::machinery::{SavedDouble, SavedMachinery, SavedTake};
use super::version_1::{
    PlayerV1, SaveV1, SavedClock, SavedKit, SavedMemory, SavedPlace, SavedRecords, SavedStory,
    SavedStraying, saved,
};
use crate::base::geometry::{Facing, Pair};
use crate::base::ids::{
    BackgroundId, BeaconId, EnemyId, ExitId, RoomId, SignalId, SpawnId, ThingId,
};
use crate::base::units::{Flow, Ticks};
use crate::content::Content;
use crate::model::action::Action;
use crate::model::character::{Form, Stance};
use crate::model::game_name::GameName;
use crate::model::pin::PinShape;

saved! {
    SaveV2 {
        version: u32, name: GameName, background: BackgroundId, seed: u64, ticks: u64,
        clock: SavedClock, room: RoomId, player: PlayerV2, lantern: Option<SavedPlace>,
        beacons: Vec<BeaconId>, story: SavedStory, set_aside: BTreeMap<ThingId, usize>,
        #[serde(default)] practice: BTreeMap<Action, u8>,
        kit: SavedKit, traces: SavedRecords<SpawnId>, visit: SavedVisit,
        rooms: BTreeMap<RoomId, SavedMemory>, explored: BTreeMap<RoomId, SavedExplored>,
        #[serde(default)] signals: BTreeSet<SignalId>, #[serde(default)] rehearsal: Option<SavedRehearsal>,
        #[serde(default)] pins: Vec<SavedPin>, #[serde(default)] exits_taken: BTreeMap<RoomId, BTreeSet<ExitId>>,
    }
    SavedPin { shape: PinShape, place: SavedPlace }
    PlayerV2 {
        at: Pair, facing: Facing, stance: Stance, hp: u32, flow: Flow, form: Form, ward_rest: Ticks,
        kills: u32, #[serde(default, skip_serializing_if = "Option::is_none")] scouting: Option<SavedScouting>,
    }
    SavedScouting { at: Option<Pair>, ducking: bool }
    SavedVisit {
        ticks: u64, noticed: bool, straying: SavedStraying, enemies: Vec<SavedEnemy>,
        #[serde(default)] machinery: SavedMachinery, #[serde(default)] double: Option<SavedDouble>,
    }
    SavedRehearsal {
        take: SavedTake, velocity: Pair, form: Form, flow: Flow, broken: BTreeSet<[i32; 2]>,
        visit: SavedVisit, #[serde(default, skip_serializing_if = "Option::is_none")] scouting: Option<SavedScouting>,
    }
    SavedEnemy {
        spawn: Option<SpawnId>, summoned: bool, kind: EnemyId, at: Pair, facing: Facing, hp: u32,
        phase: usize, suspects: Option<Pair>, tether: Option<(Form, Ticks)>,
    }
}

impl From<SaveV1> for SaveV2 {
    fn from(old: SaveV1) -> Self {
        let SaveV1 {
            name,
            background,
            seed,
            ticks,
            clock,
            room,
            player,
            lantern,
            beacons,
            story,
            kit,
            traces,
            rooms,
            explored,
        } = old;
        let PlayerV1 { at, facing, stance, hp, flow, form } = player;
        let SavedRecords { corpse, deaths, finished, rune_stones, diary, broken, looted, slain } =
            traces;
        let numbered = |(room, all): (RoomId, Vec<usize>)| {
            (room, all.into_iter().map(SpawnId::of_index).collect())
        };
        let slain = slain.into_iter().map(numbered).collect();
        Self {
            version: 2,
            name,
            background,
            seed,
            ticks,
            clock,
            room,
            player: PlayerV2 {
                at,
                facing,
                stance,
                hp,
                flow,
                form,
                ward_rest: 0,
                kills: 0,
                scouting: None,
            },
            lantern,
            beacons,
            story,
            set_aside: BTreeMap::new(),
            practice: BTreeMap::new(),
            kit,
            traces: SavedRecords {
                corpse,
                deaths,
                finished,
                rune_stones,
                diary,
                broken,
                looted,
                slain,
            },
            visit: SavedVisit {
                ticks: 0,
                noticed: false,
                straying: SavedStraying { on: 0, off: 0 },
                enemies: Vec::new(),
                machinery: SavedMachinery::default(),
                double: None,
            },
            signals: BTreeSet::new(),
            rehearsal: None,
            pins: Vec::new(),
            exits_taken: BTreeMap::new(),
            rooms,
            explored,
        }
    }
}

/// Gives ids to the enemies that version 1 numbered. A built-in room's are numbered as they were
/// released, and a mod's as they are now. Those of a room that the content lacks stay as they are.
pub fn name_numbered_spawns(slain: &mut BTreeMap<RoomId, BTreeSet<SpawnId>>, content: &Content) {
    let released = |room: &RoomId| {
        let mut lists = include_str!("version_1_spawns.txt").lines().map(str::split_whitespace);
        let list =
            lists.find_map(|mut words| (words.next() == Some(room.as_ref())).then_some(words));
        list.into_iter().flatten().filter_map(|id| id.parse().ok()).collect()
    };
    for (id, spawns) in
        slain.iter_mut().filter(|(_, all)| all.iter().any(|id| id.index().is_some()))
    {
        let list: Vec<SpawnId> = match content.room(id) {
            Ok(_) if content.rooms.is_built_in(id) => released(id),
            Ok(room) => room.spawns.iter().map(|spawn| spawn.id.clone()).collect(),
            Err(_) => continue,
        };
        let named = |id: &SpawnId| id.index().map_or(Some(id), |index| list.get(index)).cloned();
        *spawns = spawns.iter().filter_map(named).collect();
    }
}
