//! What the character knows, carries and has undertaken.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::belongings::Belongings;
use super::knowledge::Knowledge;
use super::practice::Practice;
use crate::base::ids::{DialogueId, ExitId, MarkId, MessageId, QuestId, RoomId, StepId, ThingId};
use crate::base::text::Text;
use crate::sim::ghosts::straying::Straying;

#[derive(Clone, Debug, Default)]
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
    pub marks: BTreeSet<MarkId>,
    /// The verbs that are no longer new, by the dialogue that each begins.
    pub tried: BTreeMap<ThingId, BTreeSet<DialogueId>>,
    pub practice: Practice,
}

#[derive(Clone, Debug, Default)]
pub struct QuestState {
    /// Absent once it is finished.
    pub step: Option<StepId>,
    pub times_finished: u32,
    pub finished_on_day: u32,
}

#[derive(Clone, Debug)]
pub struct Conversation {
    /// Once these have been read, the passage's replies are offered.
    pub pages: VecDeque<DialoguePage>,
    pub selected: usize,
    pub passage: Option<DialogueId>,
}

#[derive(Clone, Debug)]
pub struct DialoguePage {
    pub speaker: Option<ThingId>,
    pub text: Text,
}

impl Progress {
    pub fn is_marked(&self, id: &MarkId) -> bool {
        self.marks.contains(id)
    }

    pub fn is_talking(&self) -> bool {
        self.conversation.is_some()
    }

    pub fn is_reading(&self) -> bool {
        self.conversation.as_ref().is_some_and(|talk| !talk.pages.is_empty())
    }
}
