//! Between a snapshot and the latest version of the file. Both are taken apart field by field, so
//! that a new field cannot be lost in silence.

use std::collections::{BTreeMap, BTreeSet};

use super::machinery::{SavedDouble, SavedTake};
use super::version_1::{
    SavedBelongings, SavedBoss, SavedClock, SavedConversation, SavedCorpse, SavedKit,
    SavedKnowledge, SavedMemory, SavedPage, SavedPlace, SavedQuest, SavedRecords, SavedStory,
    SavedStraying,
};
use super::version_2::{
    PlayerV2, SaveV2, SavedEnemy, SavedPin, SavedRehearsal, SavedScouting, SavedVisit,
};
use crate::base::ids::{GemId, SpawnId, ThingId};
use crate::base::units::Flow;
use crate::model::game_name::GameName;
use crate::model::gear::{Gear, Spell};
use crate::model::pin::Pin;
use crate::model::place::Place;
use crate::sim::ghosts::memory::RoomMemory;
use crate::sim::ghosts::straying::Straying;
use crate::sim::profile::belongings::Belongings;
use crate::sim::profile::clock::Clock;
use crate::sim::profile::kit::Kit;
use crate::sim::profile::knowledge::Knowledge;
use crate::sim::profile::map_notes::MapNotes;
use crate::sim::profile::practice::Practice;
use crate::sim::profile::progress::{Conversation, DialoguePage, Progress, QuestState};
use crate::sim::profile::records::{BossRecord, Corpse, Records};
use crate::sim::profile::{FoundBeacons, Profile};
use crate::sim::world::snapshot::{
    AvatarSnapshot, EnemySnapshot, RehearsalSnapshot, RoomSnapshot, Scouting, Snapshot,
};

fn each<A, B: From<A>, All: FromIterator<B>>(all: impl IntoIterator<Item = A>) -> All {
    all.into_iter().map(B::from).collect()
}

fn values<K: Ord, A, B: From<A>>(map: BTreeMap<K, A>) -> BTreeMap<K, B> {
    map.into_iter().map(|(key, value)| (key, value.into())).collect()
}

/// Two types with the same fields. Each is converted by the function after it, or else by `into`.
macro_rules! twins {
    ($($live:ident = $saved:ident { $($field:ident $(by $convert:expr)?),+ $(,)? })+) => {$(
        impl From<$live> for $saved {
            fn from($live { $($field),+ }: $live) -> Self {
                Self { $($field: twins!(@convert $field $($convert)?)),+ }
            }
        }

        impl From<$saved> for $live {
            fn from($saved { $($field),+ }: $saved) -> Self {
                Self { $($field: twins!(@convert $field $($convert)?)),+ }
            }
        }
    )+};
    (@convert $field:ident) => { $field.into() };
    (@convert $field:ident $convert:expr) => { $convert($field) };
}

fn maybe<A, B: From<A>>(value: Option<A>) -> Option<B> {
    value.map(B::from)
}

twins! {
    Place = SavedPlace { room, at }
    Pin = SavedPin { shape, place }
    RoomMemory = SavedMemory { runs by each, habit }
    Knowledge = SavedKnowledge { topics, regard }
    QuestState = SavedQuest { step, times_finished, finished_on_day }
    Conversation = SavedConversation { pages by each, selected, passage }
    DialoguePage = SavedPage { speaker, text }
    Straying = SavedStraying { on, off }
    Corpse = SavedCorpse { place, coins }
    BossRecord = SavedBoss { has_token, best }
    EnemySnapshot = SavedEnemy { spawn, summoned, kind, at, facing, hp, phase, suspects by maybe, tether }
}

pub fn to_file(snapshot: Snapshot, name: GameName) -> SaveV2 {
    let Snapshot { profile, avatar, room: visit, rehearsal } = snapshot;
    let AvatarSnapshot { place, facing, stance, hp, flow, form, ward_rest, kills, scouting } =
        avatar;
    let Profile {
        seed,
        background,
        ticks,
        clock,
        lantern,
        beacons,
        memories,
        explored,
        map: MapNotes { pins, taken },
        story,
        kit,
        records,
    } = profile;
    let (day, time, night_ticks) = clock.parts();
    let practice = story.practice.0.clone();
    let (story, set_aside) = story_to_file(story);
    SaveV2 {
        version: 2,
        name,
        background,
        seed,
        ticks,
        clock: SavedClock { day, time, night_ticks },
        room: place.room,
        player: PlayerV2 {
            at: place.at.into(),
            facing,
            stance,
            hp,
            flow: Flow(flow),
            form,
            ward_rest,
            kills,
            scouting: saved_scouting(scouting),
        },
        lantern: maybe(lantern),
        beacons: beacons.ids().to_vec(),
        story,
        set_aside,
        practice,
        kit: kit.into(),
        signals: records.signals.clone(),
        traces: records.into(),
        rehearsal: maybe(rehearsal),
        visit: visit.into(),
        rooms: values(memories),
        explored: values(explored),
        pins: each(pins),
        exits_taken: taken,
    }
}

pub fn from_file(file: SaveV2) -> Snapshot {
    let SaveV2 {
        version: _,
        name: _,
        background,
        seed,
        ticks,
        clock,
        room,
        player,
        lantern,
        beacons,
        story,
        set_aside,
        practice,
        kit,
        traces,
        visit,
        rooms,
        explored,
        signals,
        rehearsal,
        pins,
        exits_taken,
    } = file;
    let PlayerV2 { at, facing, stance, hp, flow, form, ward_rest, kills, scouting } = player;
    let profile = Profile {
        seed,
        background,
        ticks,
        clock: clock.into(),
        lantern: maybe(lantern),
        beacons: FoundBeacons::of_ids(beacons),
        memories: values(rooms),
        explored: values(explored),
        map: MapNotes { pins: each(pins), taken: exits_taken },
        story: Progress { practice: Practice(practice), ..story_from_file(story, set_aside) },
        kit: kit.into(),
        records: Records { signals, ..traces.into() },
    };
    let place = Place { room, at: at.into() };
    let (flow, scouting) = (flow.0, scouting_of(scouting));
    let avatar =
        AvatarSnapshot { place, facing, stance, hp, flow, form, ward_rest, kills, scouting };
    Snapshot { profile, avatar, room: visit.into(), rehearsal: maybe(rehearsal) }
}

fn story_to_file(story: Progress) -> (SavedStory, BTreeMap<ThingId, usize>) {
    let Progress {
        knowledge,
        belongings,
        quests,
        messages,
        shards,
        insert_off,
        conversation,
        opened,
        straying,
        credits_due,
        marks,
        tried,
        practice: _,
    } = story;
    let Belongings { pockets, placed, moved, set_aside } = belongings;
    let story = SavedStory {
        knowledge: knowledge.into(),
        belongings: SavedBelongings { pockets, placed: values(placed), moved },
        quests: values(quests),
        messages,
        shards,
        insert_off,
        conversation: maybe(conversation),
        opened,
        straying: straying.into(),
        credits_due,
        marks,
        tried,
    };
    (story, set_aside)
}

fn story_from_file(story: SavedStory, set_aside: BTreeMap<ThingId, usize>) -> Progress {
    let SavedStory {
        knowledge,
        belongings,
        quests,
        messages,
        shards,
        insert_off,
        conversation,
        opened,
        straying,
        credits_due,
        marks,
        tried,
    } = story;
    let SavedBelongings { pockets, placed, moved } = belongings;
    Progress {
        knowledge: knowledge.into(),
        belongings: Belongings { pockets, placed: values(placed), moved, set_aside },
        quests: values(quests),
        messages,
        shards,
        insert_off,
        conversation: maybe(conversation),
        opened,
        straying: straying.into(),
        credits_due,
        marks,
        tried,
        practice: Practice::default(),
    }
}

impl From<RoomSnapshot> for SavedVisit {
    fn from(
        RoomSnapshot { ticks, noticed, straying, enemies, machinery, double }: RoomSnapshot,
    ) -> Self {
        let (straying, enemies, machinery) = (straying.into(), each(enemies), machinery.into());
        Self { ticks, noticed, straying, enemies, machinery, double: maybe(double) }
    }
}

impl From<SavedVisit> for RoomSnapshot {
    fn from(
        SavedVisit { ticks, noticed, straying, enemies, machinery, double }: SavedVisit,
    ) -> Self {
        let (straying, enemies, machinery) = (straying.into(), each(enemies), machinery.into());
        let double = double.and_then(SavedDouble::into_double);
        Self { ticks, noticed, straying, enemies, machinery, double }
    }
}

impl From<RehearsalSnapshot> for SavedRehearsal {
    fn from(
        RehearsalSnapshot { take, velocity, form, flow, scouting, broken, room }: RehearsalSnapshot,
    ) -> Self {
        let (take, flow, scouting) = (SavedTake(take), Flow(flow), saved_scouting(scouting));
        Self { take, velocity: velocity.into(), form, flow, scouting, broken, visit: room.into() }
    }
}

impl From<SavedRehearsal> for RehearsalSnapshot {
    fn from(
        SavedRehearsal { take, velocity, form, flow, scouting, broken, visit }: SavedRehearsal,
    ) -> Self {
        Self {
            take: take.0,
            velocity: velocity.into(),
            form,
            flow: flow.0,
            scouting: scouting_of(scouting),
            broken,
            room: visit.into(),
        }
    }
}

fn saved_scouting(Scouting { at, is_ducking }: Scouting) -> Option<SavedScouting> {
    (at.is_some() || is_ducking)
        .then(|| SavedScouting { at: at.map(Into::into), ducking: is_ducking })
}

fn scouting_of(saved: Option<SavedScouting>) -> Scouting {
    let of =
        |SavedScouting { at, ducking }| Scouting { at: at.map(Into::into), is_ducking: ducking };
    saved.map(of).unwrap_or_default()
}

impl From<SavedClock> for Clock {
    fn from(SavedClock { day, time, night_ticks }: SavedClock) -> Self {
        Self::of_parts(day, time, night_ticks)
    }
}

impl From<Kit> for SavedKit {
    fn from(Kit { coins, jars, abilities, gems, ring, tempered, levels }: Kit) -> Self {
        let gear = abilities.iter().map(Gear::Ability).chain(gems.into_iter().map(Gear::Gem));
        Self { coins, jars, gear: gear.collect(), ring: values(ring), tempered, levels }
    }
}

impl From<SavedKit> for Kit {
    fn from(SavedKit { coins, jars, gear, ring, tempered, levels }: SavedKit) -> Self {
        let gems: Vec<GemId> = gear.iter().filter_map(Gear::gem).cloned().collect();
        let owned = |(spell, gem): (Spell, Gear)| {
            Some((spell, gem.gem().filter(|gem| gems.contains(gem))?.clone()))
        };
        let ring = ring.into_iter().filter_map(owned).collect();
        Self {
            coins,
            jars,
            abilities: gear.iter().filter_map(Gear::ability).collect(),
            gems,
            ring,
            tempered,
            levels,
        }
    }
}

impl From<Records> for SavedRecords<SpawnId> {
    fn from(
        Records { corpse, deaths, finished, rune_stones, diary, broken, looted, slain, signals: _ }: Records,
    ) -> Self {
        let slain = slain.into_iter().map(|(room, all)| (room, Vec::from_iter(all))).collect();
        let (corpse, rune_stones, diary) = (maybe(corpse), each(rune_stones), values(diary));
        Self { corpse, deaths, finished, rune_stones, diary, broken, looted, slain }
    }
}

impl From<SavedRecords<SpawnId>> for Records {
    fn from(saved: SavedRecords<SpawnId>) -> Self {
        let SavedRecords { corpse, deaths, finished, rune_stones, diary, broken, looted, slain } =
            saved;
        let slain = slain.into_iter().map(|(room, all)| (room, BTreeSet::from_iter(all))).collect();
        let (corpse, rune_stones, diary) = (maybe(corpse), each(rune_stones), values(diary));
        Self {
            corpse,
            deaths,
            finished,
            rune_stones,
            diary,
            broken,
            looted,
            slain,
            signals: BTreeSet::new(),
        }
    }
}
