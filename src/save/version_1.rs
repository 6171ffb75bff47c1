//! Version 1 of the save file, which is released and so never changes. Later versions use those
//! of its parts that they keep.

use std::collections::{BTreeMap, BTreeSet};

use super::compact::{SavedExplored, SavedRun};
use crate::base::geometry::{Facing, Pair};
use crate::base::ids::{
    BackgroundId, BeaconId, DialogueId, EnemyId, ExitId, MarkId, MessageId, QuestId, RoomId,
    StepId, ThingId, TopicId,
};
use crate::base::text::Text;
use crate::base::units::{Coins, Flow, Ticks};
use crate::content::enemies::Difficulty;
use crate::model::character::{Form, Relationship, Stance};
use crate::model::game_name::GameName;
use crate::model::gear::{Gear, Spell};

type Tiles = BTreeSet<[i32; 2]>;

/// A part of a save. Fields that it does not know are passed over.
macro_rules! saved {
    ($($(#[$doc:meta])* $name:ident $(<$part:ident>)? { $($(#[$option:meta])* $field:ident: $kind:ty),+ $(,)? })+) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
        pub struct $name $(<$part>)? { $($(#[$option])* pub $field: $kind),+ }
    )+};
}
pub(super) use saved;

saved! {
    SaveV1 {
        name: GameName, background: BackgroundId, seed: u64, ticks: u64, clock: SavedClock,
        room: RoomId, player: PlayerV1, lantern: Option<SavedPlace>, beacons: Vec<BeaconId>,
        story: SavedStory, kit: SavedKit, traces: SavedRecords<usize>,
        rooms: BTreeMap<RoomId, SavedMemory>, explored: BTreeMap<RoomId, SavedExplored>,
    }
    PlayerV1 { at: Pair, facing: Facing, stance: Stance, hp: u32, flow: Flow, form: Form }
    SavedClock { day: u32, time: f64, night_ticks: Ticks }
    SavedPlace { room: RoomId, at: Pair }
    SavedMemory { runs: Vec<SavedRun>, habit: u32 }
    SavedStory {
        knowledge: SavedKnowledge, belongings: SavedBelongings,
        quests: BTreeMap<QuestId, SavedQuest>, messages: Vec<MessageId>, shards: u32,
        insert_off: bool, conversation: Option<SavedConversation>,
        opened: BTreeMap<RoomId, BTreeSet<ExitId>>, straying: SavedStraying, credits_due: bool,
        marks: BTreeSet<MarkId>, tried: BTreeMap<ThingId, BTreeSet<DialogueId>>,
    }
    SavedKnowledge { topics: Vec<TopicId>, regard: BTreeMap<ThingId, Relationship> }
    SavedBelongings {
        pockets: [Option<ThingId>; 9], placed: BTreeMap<ThingId, SavedPlace>, moved: BTreeSet<ThingId>,
    }
    SavedQuest { step: Option<StepId>, times_finished: u32, finished_on_day: u32 }
    SavedConversation { pages: Vec<SavedPage>, selected: usize, passage: Option<DialogueId> }
    SavedPage { speaker: Option<ThingId>, text: Text }
    SavedStraying { on: u32, off: u32 }
    SavedKit {
        coins: Coins, jars: u32, gear: Vec<Gear>, ring: BTreeMap<Spell, Gear>,
        tempered: Option<Spell>, levels: usize,
    }
    /// Version 1 names a slain enemy by its place in its room's list.
    SavedRecords<Slain> {
        corpse: Option<SavedCorpse>, deaths: u32,
        #[serde(default, skip_serializing_if = "Option::is_none")] finished: Option<u64>,
        rune_stones: Vec<SavedPlace>, diary: BTreeMap<EnemyId, SavedBoss>,
        broken: BTreeMap<RoomId, Tiles>, looted: BTreeMap<RoomId, Tiles>,
        slain: BTreeMap<RoomId, Vec<Slain>>,
    }
    SavedCorpse { place: SavedPlace, coins: Coins }
    SavedBoss { has_token: bool, best: BTreeMap<Difficulty, Ticks> }
}
