//! What the character knows, carries and has undertaken, and how talking and looking change it.

pub mod belongings;
pub mod dialogue;
pub mod knowledge;
mod lessons;
pub mod orders;
mod rules;
pub mod things;
pub mod verbs;

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use self::belongings::Belongings;
use self::dialogue::Conversation;
use self::knowledge::Knowledge;
use crate::base::ids::{
    DialogueId, ExitId, MarkId, MessageId, QuestId, RoomId, StepId, ThingId, TopicId,
};
use crate::ghosts::straying::Straying;
use crate::model::character::Refusal;

/// All of it is saved. Ids that this content lacks are carried along.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub knowledge: Knowledge,
    pub belongings: Belongings,
    pub quests: BTreeMap<QuestId, QuestState>,
    /// Oldest first.
    pub messages: Vec<MessageId>,
    pub shards: u32,
    pub insert_off: bool,
    /// Saved so that quitting between two pages loses nothing that the second would give.
    pub conversation: Option<Conversation>,
    /// The locked doors that have been passed.
    pub opened: BTreeMap<RoomId, BTreeSet<ExitId>>,
    pub straying: Straying,
    /// They wait for the conversation to close.
    pub credits_due: bool,
    marks: BTreeSet<MarkId>,
    /// The verbs that are no longer new, by the dialogue that each begins.
    tried: BTreeMap<ThingId, BTreeSet<DialogueId>>,
}

impl Progress {
    pub fn is_marked(&self, id: &MarkId) -> bool {
        self.marks.contains(id)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct QuestState {
    /// Absent once it is finished.
    pub step: Option<StepId>,
    pub times_finished: u32,
    finished_on_day: u32,
}

/// Something that the player should be told in passing.
#[derive(Clone, Debug, PartialEq)]
pub enum News {
    Learnt(TopicId),
    Regards(ThingId),
    Gained(ThingId),
    SetDown(ThingId),
    PocketsFull(ThingId),
    QuestMoved(QuestId),
    QuestFinished(QuestId),
    Message(MessageId),
    Shard,
    CannotWait,
    Refused(Refusal),
}
