//! Finds the line at which a story or a room names something that does not exist.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;

use toml::Spanned;

use super::Content;
use super::cutscene::{Cutscene, Occasion, check_length};
use super::room::Placement;
use super::room_file::RoomFile;
use super::rules::{Consequence, Test};
use super::story::{Conditions, Consequences, FAIRY, Passage, Story, Thing, ThingKind, YOU};
use crate::base::error::Result;
use crate::base::faults::Faults;
use crate::base::ids::{
    BackgroundId, BeaconId, DialogueId, QuestId, RoomId, StepId, ThingId, TopicId,
};
use crate::base::named::unknown;
use crate::base::source::Source;
use crate::base::text::Text;

/// What fits on one row of the smallest terminal.
const LONGEST_REPLY: usize = 52;
const LONGEST_LABEL: usize = 36;
const LONGEST_TITLE: usize = 24;
const LONGEST_GOAL: usize = 60;
/// And on two.
const LONGEST_REMARK: usize = 100;

pub struct References<'a> {
    pub content: &'a Content,
    pub source: &'a Source,
    pub faults: &'a mut Faults,
}

/// What may be in only one room, as far as the rooms that have been checked.
#[derive(Default)]
pub struct Placed {
    beacons: BTreeSet<BeaconId>,
    items: BTreeSet<ThingId>,
}

fn among<'a, Id: Ord + Display, T>(
    what: &str,
    all: &'a BTreeMap<Id, T>,
    id: &Id,
) -> Result<&'a T, String> {
    all.get(id).ok_or_else(|| unknown(what, &id.to_string(), all.keys()))
}

impl References<'_> {
    pub fn game(&mut self) {
        let (game, rooms) = (&self.content.game, self.content.rooms.ids());
        let named = [&game.start_room, &game.title.room];
        self.faults.sift(named.map(|id| self.source.known("room", rooms.clone(), id)));
        game.regions.values().for_each(|region| self.at(&region.maps, Content::check_topic));
    }

    pub fn room(&mut self, file: &RoomFile, is_built_in: bool, placed: &mut Placed) {
        let (content, source) = (self.content, self.source);
        for exit in &file.exits {
            let to = self.faults.note(source.known("room", content.rooms.ids(), &exit.to));
            // A mod's copy of a room may be older than a built-in door that leads to it.
            let may_be_older = |id: &RoomId| is_built_in && !content.rooms.is_built_in(id);
            if let Some(to) = to.filter(|id| !may_be_older(id)).and_then(|id| content.outline(&id))
            {
                let (what, known) = (format!("exit of room `{}`", to.id), to.exits.iter());
                self.faults.note(source.known(&what, known.map(|exit| &exit.id), &exit.arrive));
            }
        }
        for beacon in file.beacons.iter().map(|beacon| &beacon.id) {
            if !placed.beacons.insert(beacon.get_ref().clone()) {
                let cause = format!("a second beacon is called `{}`", beacon.get_ref());
                self.faults.add(source.blame(beacon, cause));
            }
        }
        self.placements(&file.things, &mut placed.items);
        file.conditions().for_each(|when| self.conditions(when));
    }

    pub fn story(&mut self, file: &Story) {
        file.things.values().for_each(|thing| self.thing(thing));
        file.topics.values().for_each(|topic| self.links(&topic.links));
        for verb in file.verbs.values() {
            self.short(&verb.label, LONGEST_LABEL);
            self.conditions(&verb.needs);
        }
        file.dialogue.values().for_each(|passage| self.passage(passage));
        self.faults.sift(
            file.leads
                .iter()
                .map(|lead| self.source.known("room", self.content.rooms.ids(), &lead.room)),
        );
        file.leads
            .iter()
            .flat_map(|lead| &lead.goal)
            .for_each(|goal| self.short(goal, LONGEST_GOAL));
        let leads = file.leads.iter().map(|lead| (&lead.when, &lead.text));
        for (when, text) in leads.chain(file.remarks.values().map(|each| (&each.when, &each.text)))
        {
            self.conditions(when);
            self.short(text, LONGEST_REMARK);
        }
        let lessons = file.lessons.values().map(|lesson| (&lesson.room, &lesson.when));
        for (room, when) in lessons.chain(file.credits.iter().map(|card| (&card.room, &card.when)))
        {
            self.faults.note(self.source.known("room", self.content.rooms.ids(), room));
            self.conditions(when);
        }
        file.scenes.values().for_each(|scene| self.scene(scene));
        for (id, then) in &file.beginnings {
            self.backgrounds("beginnings", id.as_ref(), [id]);
            self.consequences(then);
        }
        for (id, thing) in &file.things {
            self.backgrounds("things", id.as_ref(), thing.musings.keys());
        }
        for (id, topic) in &file.topics {
            self.backgrounds("topics", id.as_ref(), topic.musings.keys());
        }
    }

    /// They are keys, which keep no place in the file, so `[table.key]` is blamed.
    fn backgrounds<'a>(
        &mut self,
        table: &str,
        key: &str,
        ids: impl IntoIterator<Item = &'a BackgroundId>,
    ) {
        for cause in ids.into_iter().filter_map(|id| self.content.game.check_background(id).err()) {
            let line = self.source.line_of_key(table, key).unwrap_or(1);
            self.faults.add(self.source.blame_line(line, cause));
        }
    }

    fn placements(&mut self, placements: &[Placement], items: &mut BTreeSet<ThingId>) {
        for placement in placements {
            self.at(&placement.id, |content, id| {
                match among("thing", &content.story.things, id)?.kind {
                    ThingKind::Item if !items.insert(id.clone()) => {
                        Err(format!("`{id}` is placed twice"))
                    }
                    _ => Ok(()),
                }
            });
            self.conditions(&placement.when);
        }
    }

    fn at<T>(
        &mut self,
        value: &Spanned<T>,
        check: impl FnOnce(&Content, &T) -> Result<(), String>,
    ) {
        let checked = check(self.content, value.get_ref());
        self.faults.note(checked.map_err(|cause| self.source.blame(value, cause)));
    }

    fn thing(&mut self, thing: &Thing) {
        let pictures = [&thing.art]
            .into_iter()
            .chain(&thing.walking)
            .chain(&thing.feature)
            .chain(&thing.figure);
        let pictures = pictures.chain(&thing.portrait);
        self.faults.sift(pictures.map(|art| self.content.art.known_sprite(self.source, art)));
        self.links(&thing.links);
        self.conditions(&thing.shown);
        thing.flagged.iter().for_each(|when| self.conditions(when));
        for verb in &thing.verbs {
            self.at(&verb.verb, |content, id| among("verb", &content.story.verbs, id).map(drop));
            verb.label.iter().for_each(|label| self.short(label, LONGEST_LABEL));
            self.conditions(&verb.when);
        }
        for observation in &thing.observations {
            self.conditions(&observation.when);
            self.consequences(&observation.then);
        }
        self.passages(thing.verbs.iter().map(|verb| &verb.dialogue).chain(&thing.used));
    }

    fn passage(&mut self, passage: &Passage) {
        if let Some(speaker) = passage.speaker.as_ref()
            && ![YOU, FAIRY].contains(&speaker.get_ref().as_ref())
        {
            self.at(speaker, |content, id| among("speaker", &content.story.things, id).map(drop));
        }
        self.consequences(&passage.then);
        passage.instead.iter().for_each(|detour| self.conditions(&detour.when));
        for reply in &passage.replies {
            self.short(&reply.text, LONGEST_REPLY);
            self.conditions(&reply.when);
            self.consequences(&reply.then);
        }
        let replies = passage.replies.iter().flat_map(|reply| &reply.next);
        self.passages(
            passage.instead.iter().map(|detour| &detour.next).chain(replies).chain(&passage.next),
        );
    }

    fn scene(&mut self, scene: &Cutscene) {
        self.faults.note(self.source.known("room", self.content.rooms.ids(), &scene.room));
        self.conditions(&scene.when);
        if let Some(on) = &scene.on {
            self.at(on, |content, on| match on {
                Occasion::Gains(gear) => content.combat.check_gear(gear),
                Occasion::Wakes(id) | Occasion::Falls(id) => {
                    let kind = among("enemy", &content.enemies, id)?;
                    kind.is_boss().then_some(()).ok_or(format!("`{id}` is no boss"))
                }
            });
        }
        scene.hides.iter().for_each(|id| self.at(id, Content::check_topic));
        self.at(&scene.beats, |_, beats| check_length(beats));
        for beat in scene.beats.get_ref() {
            self.consequences(&beat.then);
            beat.title.iter().for_each(|title| self.short(title, LONGEST_TITLE));
            beat.text.iter().for_each(|text| self.short(text, LONGEST_REMARK));
            let art = beat.actors.iter().map(|actor| &actor.art);
            self.faults.sift(art.map(|id| self.content.art.known_sprite(self.source, id)));
        }
    }

    fn passages<'a>(&mut self, ids: impl Iterator<Item = &'a Spanned<DialogueId>>) {
        ids.for_each(|id| {
            self.at(id, |content, id| among("dialogue", &content.story.dialogue, id).map(drop))
        });
    }

    fn links(&mut self, links: &[Spanned<TopicId>]) {
        links.iter().for_each(|link| self.at(link, Content::check_topic));
    }

    fn short(&mut self, text: &Spanned<Text>, most: usize) {
        self.at(text, |_, text| match text.chars().count() {
            length if length > most => {
                Err(format!("this has {length} characters; the limit is {most}"))
            }
            _ => Ok(()),
        });
    }

    fn conditions(&mut self, when: &Conditions) {
        let (content, story) = (self.content, &self.content.story);
        let check = |(test, _): &(Test, bool)| match test {
            Test::Is(id) => content.game.check_background(id),
            Test::Knows(id) => content.check_topic(id),
            Test::Has(id) => content.check_thing(id, ThingKind::Item),
            Test::Quest(id, _) => among("quest", &story.quests, id).map(drop),
            Test::QuestAt(id, step) => content.check_step(id, step),
            Test::Regards(id, _) => content.check_thing(id, ThingKind::Person),
            Test::In(id) if content.rooms.contains(id) => Ok(()),
            Test::In(id) => Err(unknown("room", id.as_ref(), content.rooms.ids())),
            Test::Owns(gear) => content.combat.check_gear(gear),
            Test::Near(id) => among("thing", &story.things, id).map(drop),
            Test::Beaten(id) | Test::Sees(id) | Test::Tethered(id) | Test::Fighting(id, _) => {
                among("enemy", &content.enemies, id).map(drop)
            }
            Test::Marked(_)
            | Test::Signal(_)
            | Test::Watched
            | Test::Rehearsing
            | Test::During(_)
            | Test::Form(_)
            | Test::Coins(_)
            | Test::Jars(_)
            | Test::Wounded
            | Test::Unnoticed
            | Test::Cleared
            | Test::Astray
            | Test::Strayed(_)
            | Test::Beacons(_)
            | Test::Stance(_)
            | Test::Enemies(_)
            | Test::Meeting(_)
            | Test::Tide(_)
            | Test::Scouting
            | Test::Hidden
            | Test::Marks(..)
            | Test::Corpse => Ok(()),
        };
        when.iter().for_each(|each| self.at(each, |_, each| each.0.iter().try_for_each(check)));
    }

    fn consequences(&mut self, then: &Consequences) {
        then.iter().for_each(|each| self.at(each, Content::check_consequence));
    }
}

impl Content {
    pub fn check_consequence(&self, consequence: &Consequence) -> Result<(), String> {
        match consequence {
            Consequence::Learn(id) => self.check_topic(id),
            Consequence::Regard(id, _) => self.check_thing(id, ThingKind::Person),
            Consequence::Give(id) | Consequence::Take(id) => self.check_thing(id, ThingKind::Item),
            Consequence::Quest(id, step) => self.check_step(id, step),
            Consequence::Finish(id) => among("quest", &self.story.quests, id).map(drop),
            Consequence::Message(id) => among("message", &self.story.messages, id).map(drop),
            Consequence::Gain(gear) => self.combat.check_gear(gear),
            Consequence::Mark(_)
            | Consequence::Unmark(_)
            | Consequence::Raise(_)
            | Consequence::Lower(_)
            | Consequence::Heal
            | Consequence::Shard
            | Consequence::Jar
            | Consequence::Earn(_)
            | Consequence::Pay(_)
            | Consequence::Ending
            | Consequence::Smith => Ok(()),
        }
    }

    fn check_topic(&self, id: &TopicId) -> Result<(), String> {
        let missing = || {
            let of_beacons = self.outlines().flat_map(|outline| &outline.topics).map(|(id, _)| id);
            unknown("topic", id.as_ref(), self.story.topics.keys().chain(of_beacons))
        };
        self.topic(id).map(drop).ok_or_else(missing)
    }

    fn check_thing(&self, id: &ThingId, kind: ThingKind) -> Result<(), String> {
        let of_kind =
            || self.story.things.iter().filter(|(_, thing)| thing.kind == kind).map(|(id, _)| id);
        let missing = || unknown(&kind.to_string(), id.as_ref(), of_kind());
        of_kind().any(|each| each == id).then_some(()).ok_or_else(missing)
    }

    fn check_step(&self, id: &QuestId, step: &StepId) -> Result<(), String> {
        among("step", &among("quest", &self.story.quests, id)?.steps, step).map(drop)
    }
}
