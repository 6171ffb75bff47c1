//! The shape of the files in `content/story/`. docs/story.md explains each key.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use super::cutscene::Cutscene;
use super::rules::{Condition, Consequence, Test};
use super::tuning::sections;
use crate::base::geometry::Pair;
use crate::base::ids::{
    BackgroundId, DialogueId, MarkId, MessageId, QuestId, RoomId, SpriteId, StepId, ThingId,
    TopicId, VerbId,
};
use crate::base::named::named_enum;
use crate::base::text::Text;
use crate::base::units::{Fraction, Tiles};
use crate::model::action::Action;
use crate::model::character::Relationship;
use crate::model::options::Scheme;

pub type Conditions = Vec<Spanned<Condition>>;
pub type Consequences = Vec<Spanned<Consequence>>;
pub type Musings = BTreeMap<BackgroundId, Text>;

named_enum! {
    pub enum ThingKind as "kind of thing" { Person = "person", Object = "object", Item = "item" }
}

named_enum! {
    pub enum TopicKind as "kind of topic" { Person = "person", Place = "place", Thing = "thing", Fact = "fact" }
}

named_enum! {
    pub enum Noise as "noise" { Loud = "loud", Quiet = "quiet" }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Story {
    pub things: BTreeMap<ThingId, Thing>,
    /// Once loaded, it has a topic for every thing and enemy too. `Content::topic` adds beacons.
    pub topics: BTreeMap<TopicId, Topic>,
    pub verbs: BTreeMap<VerbId, Verb>,
    pub dialogue: BTreeMap<DialogueId, Passage>,
    pub quests: BTreeMap<QuestId, Quest>,
    pub messages: BTreeMap<MessageId, Message>,
    pub beginnings: BTreeMap<BackgroundId, Consequences>,
    /// The fairy points to the first that holds.
    pub leads: Vec<Lead>,
    /// She makes each once, and then its id is a mark.
    pub remarks: BTreeMap<MarkId, Remark>,
    /// Each shows until one of its keys is pressed there, and then its id is a mark.
    pub lessons: BTreeMap<MarkId, Lesson>,
    /// Each plays once, and then its id is a mark.
    pub scenes: BTreeMap<MarkId, Cutscene>,
    pub credits: Vec<Credit>,
}

sections! {
    Thing {
        kind: ThingKind, name: Text, about: Text, #[serde(default)] links: Vec<Spanned<TopicId>>,
        art: Spanned<SpriteId>, walking: Option<Spanned<SpriteId>>, stranger: Option<Text>,
        portrait: Option<Spanned<SpriteId>>, #[serde(default)] shown: Conditions,
        feature: Option<Spanned<SpriteId>>, figure: Option<Spanned<SpriteId>>,
        relationship: Option<Relationship>, noise: Option<Noise>,
        flagged: Option<Conditions>, #[serde(default)] musings: Musings,
        #[serde(default)] verbs: Vec<Affordance>, #[serde(default)] observations: Vec<Observation>,
        #[serde(rename = "use")] used: Option<Spanned<DialogueId>>,
    }
    Affordance {
        verb: Spanned<VerbId>, label: Option<Spanned<Text>>,
        #[serde(default, rename = "if")] when: Conditions, dialogue: Spanned<DialogueId>,
    }
    Observation {
        #[serde(default, rename = "if")] when: Conditions, text: Text,
        #[serde(default, rename = "do")] then: Consequences,
    }
    Topic {
        kind: TopicKind, name: Text, about: Text, #[serde(default)] links: Vec<Spanned<TopicId>>,
        #[serde(default)] musings: Musings,
    }
    Verb { label: Spanned<Text>, #[serde(default)] needs: Conditions }
    Passage {
        #[serde(default)] instead: Vec<Detour>, speaker: Option<Spanned<ThingId>>,
        #[serde(default)] lines: Vec<Text>, #[serde(default, rename = "do")] then: Consequences,
        #[serde(default)] replies: Vec<Reply>, next: Option<Spanned<DialogueId>>,
    }
    Detour { #[serde(default, rename = "if")] when: Conditions, next: Spanned<DialogueId> }
    Reply {
        text: Spanned<Text>, #[serde(default, rename = "if")] when: Conditions,
        #[serde(default, rename = "do")] then: Consequences, next: Option<Spanned<DialogueId>>,
    }
    Quest {
        name: Text, about: Text, #[serde(default)] repeatable: bool, steps: BTreeMap<StepId, Text>,
        ending: Option<Text>,
    }
    Lead {
        #[serde(default, rename = "if")] when: Conditions, room: Spanned<RoomId>, at: Pair,
        goal: Option<Spanned<Text>>, text: Spanned<Text>,
    }
    Remark { #[serde(rename = "if")] when: Conditions, text: Spanned<Text> }
    Lesson {
        #[serde(default, rename = "if")] when: Conditions, room: Spanned<RoomId>, at: Pair,
        within: Tiles, keys: Vec<Action>, text: Text, scheme: Option<Scheme>,
    }
    Credit {
        #[serde(default, rename = "if")] when: Conditions, room: Spanned<RoomId>, at: Pair,
        time: Fraction, heading: Text, text: Text,
    }
    Message { from: Text, text: Text }
}

/// The speaker who is the player.
pub const YOU: &str = "you";
pub const FAIRY: &str = "fairy";

impl Story {
    /// Adds a file's entries, replacing any of the same id.
    pub fn add(&mut self, file: Self) {
        self.topics.extend(file.things.iter().map(|(id, thing)| (id.into(), thing.topic())));
        self.things.extend(file.things);
        self.topics.extend(file.topics);
        self.verbs.extend(file.verbs);
        self.dialogue.extend(file.dialogue);
        self.quests.extend(file.quests);
        self.messages.extend(file.messages);
        self.beginnings.extend(file.beginnings);
        self.leads.splice(0..0, file.leads);
        self.remarks.extend(file.remarks);
        self.lessons.extend(file.lessons);
        self.scenes.extend(file.scenes);
        if !file.credits.is_empty() {
            self.credits = file.credits;
        }
    }

    pub fn conditions(&self) -> impl Iterator<Item = &Spanned<Condition>> {
        let of_things = self.things.values().flat_map(|thing| {
            let verbs = thing.verbs.iter().map(|verb| &verb.when);
            verbs
                .chain(thing.observations.iter().map(|each| &each.when))
                .chain(&thing.flagged)
                .chain([&thing.shown])
        });
        let of_dialogue = self.dialogue.values().flat_map(|passage| {
            let detours = passage.instead.iter().map(|detour| &detour.when);
            detours.chain(passage.replies.iter().map(|reply| &reply.when))
        });
        of_things
            .chain(of_dialogue)
            .chain(self.verbs.values().map(|verb| &verb.needs))
            .chain(self.leads.iter().map(|lead| &lead.when))
            .chain(self.remarks.values().map(|remark| &remark.when))
            .chain(self.lessons.values().map(|lesson| &lesson.when))
            .chain(self.scenes.values().map(|scene| &scene.when))
            .chain(self.credits.iter().map(|card| &card.when))
            .flatten()
    }

    pub fn consequences(&self) -> impl Iterator<Item = &Spanned<Consequence>> {
        let observations = self.things.values().flat_map(|thing| &thing.observations);
        let replies = self.dialogue.values().flat_map(|passage| &passage.replies);
        let beats = self.scenes.values().flat_map(|scene| scene.beats.get_ref());
        observations
            .map(|each| &each.then)
            .chain(self.dialogue.values().map(|passage| &passage.then))
            .chain(replies.map(|reply| &reply.then))
            .chain(beats.map(|beat| &beat.then))
            .chain(self.beginnings.values())
            .flatten()
    }
}

impl Remark {
    pub fn is_about_an_enemy(&self) -> bool {
        let mut tests = self.when.iter().flat_map(|condition| &condition.get_ref().0);
        tests.any(|test| matches!(test, (Test::Sees(_) | Test::Fighting(..), true)))
    }
}

impl Thing {
    pub fn is_person(&self) -> bool {
        self.kind == ThingKind::Person
    }

    fn topic(&self) -> Topic {
        let Self { name, about, links, musings, .. } = self.clone();
        let kind = if self.is_person() { TopicKind::Person } else { TopicKind::Thing };
        Topic { kind, name, about, links, musings }
    }
}
