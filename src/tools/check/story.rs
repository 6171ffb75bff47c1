//! What a story can come to. It takes every choice at once and forgets nothing, so whatever it
//! cannot reach, no player can.

use std::collections::BTreeSet;
use std::sync::Arc;

use toml::Spanned;

use super::manoeuvres::{TRAVERSAL, traversal};
use super::{List, Site};
use crate::base::faults::Faults;
use crate::base::ids::{
    BackgroundId, DialogueId, EnemyId, MarkId, MessageId, QuestId, RoomId, SignalId, StepId,
    ThingId, TopicId,
};
use crate::content::Content;
use crate::content::enemies::EnemyKind;
use crate::content::files::ContentFiles;
use crate::content::machines::signals::Signal;
use crate::content::room::{Lock, Room};
use crate::content::rules::{Condition, Consequence, Standing, Test};
use crate::content::story::{Conditions, ThingKind};
use crate::model::character::{Form, Relationship};
use crate::model::gear::{Ability, Gear};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Fact {
    Known(TopicId),
    Met(ThingId),
    Held(ThingId),
    Regarded(ThingId, Relationship),
    Marked(MarkId),
    Reached(QuestId, StepId),
    Begun(QuestId),
    Finished(QuestId),
    Heard(DialogueId),
    Sent(MessageId),
    Visited(RoomId),
    Fought(EnemyId),
    Owned(Gear),
    Raised(SignalId),
    /// An ability that changes where the player can go, which the proof gives in its own time.
    Offered(Ability),
}

#[derive(Clone)]
pub struct StoryFacts<'a> {
    content: &'a Content,
    background: &'a BackgroundId,
    facts: BTreeSet<Fact>,
}

pub fn check(content: &Content, rooms: &[Arc<Room>], files: &ContentFiles, faults: &mut Faults) {
    let mut facts = BTreeSet::new();
    for background in content.game.backgrounds.keys() {
        let begun = StoryFacts::begun(background.get_ref(), content);
        let mut story_facts = TRAVERSAL.iter().fold(begun, |facts, ability| facts.owning(ability));
        // Whether they can be got to is for the proof to say.
        let everywhere = rooms.iter().flat_map(|room| {
            let sites = super::targets::of(room, content).into_iter().map(|target| target.site);
            sites.chain([Site::Room]).map(move |site| (&**room, site))
        });
        story_facts.advance(everywhere);
        facts.extend(story_facts.facts);
    }
    let mut lacks = |fact: Fact, table: &str, id: &str, cause: &str| {
        let place = || {
            files
                .under("story/")
                .filter_map(|(_, source)| Some((source, source.line_of_key(table, id)?)))
                .last()
        };
        if let Some((source, line)) = (!facts.contains(&fact)).then(place).flatten() {
            faults.add(source.blame_line(line, cause.replace("{}", &format!("`{id}`"))));
        }
    };
    let story = &content.story;
    story.dialogue.keys().for_each(|id| {
        lacks(Fact::Heard(id.clone()), "dialogue", id.as_ref(), "nothing leads to dialogue {}")
    });
    story.topics.keys().for_each(|id| {
        lacks(Fact::Known(id.clone()), "topics", id.as_ref(), "nobody can learn {}")
    });
    story.things.keys().for_each(|id| {
        lacks(
            Fact::Met(id.clone()),
            "things",
            id.as_ref(),
            "{} is neither placed in a room nor given",
        )
    });
    story.messages.keys().for_each(|id| {
        lacks(Fact::Sent(id.clone()), "messages", id.as_ref(), "nothing sends message {}")
    });
    story.remarks.keys().for_each(|id| {
        lacks(
            Fact::Marked(id.clone()),
            "remarks",
            id.as_ref(),
            "the conditions of remark {} never hold",
        )
    });
    story.scenes.keys().for_each(|id| {
        let cause = "the conditions of scene {} never hold";
        lacks(Fact::Marked(id.clone()), "scenes", id.as_ref(), cause)
    });
    story.quests.keys().for_each(|id| {
        lacks(Fact::Finished(id.clone()), "quests", id.as_ref(), "nobody can finish quest {}")
    });
}

impl<'a> StoryFacts<'a> {
    pub fn begun(background: &'a BackgroundId, content: &'a Content) -> Self {
        let mut story_facts = Self { content, background, facts: BTreeSet::new() };
        content
            .story
            .beginnings
            .get(background)
            .into_iter()
            .for_each(|then| story_facts.bring_about(then));
        story_facts
    }

    pub fn owning(&self, ability: Ability) -> Self {
        let mut story_facts = self.clone();
        story_facts.facts.insert(Fact::Owned(ability.into()));
        story_facts
    }

    pub fn owns(&self, gear: &Gear) -> bool {
        self.facts.contains(&Fact::Owned(gear.clone()))
    }

    pub fn offered(&self) -> impl Iterator<Item = Ability> {
        TRAVERSAL.iter().filter(|gear| self.facts.contains(&Fact::Offered(*gear)))
    }

    pub fn refights(&self) -> impl Iterator<Item = &'a RoomId> {
        let beaten = self
            .content
            .enemies
            .iter()
            .filter(|(id, _)| self.facts.contains(&Fact::Fought((*id).clone())));
        beaten.filter_map(|(_, kind)| Some(kind.boss.as_ref()?.hard.room.get_ref()))
    }

    /// Whether what is at `site` can ever be there.
    pub fn allows(&self, room: &Room, site: Site) -> bool {
        match site {
            Site::Entry(List::Finds, index) => self.may_hold(&room.finds[index].when),
            Site::Entry(List::Things, index) => self.may_hold(&room.things[index].when),
            Site::Entry(List::Fights, index) => self.may_hold(&room.fights[index].when),
            Site::Entry(List::Purses, index) => self.may_hold(&room.purses[index].when),
            Site::Entry(List::Spawns, index) => self.may_hold(&room.spawns[index].when),
            _ => true,
        }
    }

    pub fn raise(&mut self, id: &SignalId) {
        self.facts.insert(Fact::Raised(id.clone()));
    }

    /// Whether anything but its own room's switches can turn it on.
    pub fn may_set(&self, signal: &Signal) -> bool {
        // Every fight is taken as won, and so as over.
        let outlasts_fights = |condition: &Spanned<Condition>| {
            condition.get_ref().0.iter().any(|test| !matches!(test, (Test::Fighting(..), true)))
        };
        let may_last = |when: &Conditions| self.may_hold(when) && when.iter().all(outlasts_fights);
        self.facts.contains(&Fact::Raised(signal.id.clone()))
            || signal.when.as_ref().is_some_and(may_last)
    }

    /// Whether a lock can ever be opened from its own side.
    pub fn opens(&self, lock: &Lock) -> bool {
        lock.opens_when.as_ref().is_some_and(|when| self.may_hold(when))
    }

    /// Does everything that can be done at these places, until nothing more comes of it.
    pub fn advance(&mut self, places: impl Iterator<Item = (&'a Room, Site)>) {
        let (places, story): (Vec<_>, _) = (places.collect(), &self.content.story);
        loop {
            let before = self.facts.len();
            places.iter().for_each(|(room, site)| self.visit(room, *site));
            for fact in self.facts.clone() {
                match fact {
                    Fact::Met(id) => self.meet(&id),
                    Fact::Heard(id) => self.hear(&id),
                    _ => {}
                }
            }
            for (id, remark) in &story.remarks {
                self.facts.extend(self.may_hold(&remark.when).then(|| Fact::Marked(id.clone())));
            }
            for (id, lesson) in &story.lessons {
                let is_there = self.facts.contains(&Fact::Visited(lesson.room.get_ref().clone()));
                if is_there && self.may_hold(&lesson.when) {
                    self.facts.insert(Fact::Marked(id.clone()));
                }
            }
            for (id, scene) in &story.scenes {
                let is_there = self.facts.contains(&Fact::Visited(scene.room.get_ref().clone()));
                if is_there && self.may_hold(&scene.when) {
                    self.facts.insert(Fact::Marked(id.clone()));
                    scene.beats.get_ref().iter().for_each(|beat| self.bring_about(&beat.then));
                }
            }
            if self.facts.len() == before {
                return;
            }
        }
    }

    fn visit(&mut self, room: &Room, site: Site) {
        let fight = |kind: &Arc<EnemyKind>| {
            let kinds = kind.summoned().chain([kind.id.clone()]);
            kinds
                .flat_map(|kind| [Fact::Known((&kind).into()), Fact::Fought(kind)])
                .collect::<Vec<_>>()
        };
        match site {
            _ if !self.allows(room, site) => {}
            Site::Room => {
                self.facts.extend([Fact::Visited(room.id.clone()), Fact::Known((&room.id).into())]);
                let lesser = room
                    .spawns
                    .iter()
                    .filter(|spawn| !spawn.kind.is_boss() && self.may_hold(&spawn.when));
                let kinds = lesser.map(|spawn| &spawn.kind).chain(&room.waylayer);
                let fought: Vec<Fact> = kinds.flat_map(fight).collect();
                self.facts.extend(fought);
            }
            Site::Entry(List::Spawns, index) => self.facts.extend(fight(&room.spawns[index].kind)),
            Site::Entry(List::Fights, index) => {
                let entrants = room.fights[index].waves.iter().flatten();
                self.facts.extend(entrants.flat_map(|(kind, _)| fight(kind)));
                self.facts.insert(Fact::Marked(room.fights[index].id.clone()));
            }
            Site::Entry(List::Overlooked, index) => {
                self.facts.extend([Fact::Marked(room.overlooked[index].id.get_ref().clone())])
            }
            Site::Entry(List::Beacons, index) => {
                self.facts.extend([Fact::Known((&room.beacons[index].id).into())])
            }
            Site::Entry(List::Things, index) => {
                self.facts.extend([Fact::Met(room.things[index].id.get_ref().clone())])
            }
            Site::Entry(List::Finds, index)
                if traversal(room.finds[index].gear.get_ref()).is_none() =>
            {
                self.facts.extend([Fact::Owned(room.finds[index].gear.get_ref().clone())])
            }
            _ => {}
        }
    }

    fn meet(&mut self, id: &ThingId) {
        let story = &self.content.story;
        let thing = &story.things[id];
        let usual = thing.relationship.unwrap_or(Relationship::Acquaintance);
        self.facts.extend([Fact::Known(id.into()), Fact::Regarded(id.clone(), usual)]);
        self.facts.extend((thing.kind == ThingKind::Item).then(|| Fact::Held(id.clone())));
        self.lead_to(&thing.used);
        for verb in &thing.verbs {
            if self.may_hold(&verb.when) && self.may_hold(&story.verbs[verb.verb.get_ref()].needs) {
                self.lead_to([&verb.dialogue]);
            }
        }
        for observation in &thing.observations {
            if self.may_hold(&observation.when) {
                self.bring_about(&observation.then);
            }
        }
    }

    fn hear(&mut self, id: &DialogueId) {
        let passage = &self.content.story.dialogue[id];
        for detour in &passage.instead {
            if self.may_hold(&detour.when) {
                self.lead_to([&detour.next]);
            }
        }
        self.bring_about(&passage.then);
        self.lead_to(&passage.next);
        for reply in &passage.replies {
            if self.may_hold(&reply.when) {
                self.bring_about(&reply.then);
                self.lead_to(&reply.next);
            }
        }
    }

    fn lead_to<'b>(&mut self, ids: impl IntoIterator<Item = &'b Spanned<DialogueId>>) {
        self.facts.extend(ids.into_iter().map(|id| Fact::Heard(id.get_ref().clone())));
    }

    fn bring_about(&mut self, consequences: &[Spanned<Consequence>]) {
        for consequence in consequences {
            self.facts.extend(match consequence.get_ref().clone() {
                Consequence::Learn(id) => vec![Fact::Known(id)],
                Consequence::Regard(id, how) => {
                    vec![Fact::Known((&id).into()), Fact::Regarded(id, how)]
                }
                Consequence::Give(id) => vec![Fact::Met(id)],
                Consequence::Mark(id) => vec![Fact::Marked(id)],
                Consequence::Quest(id, step) => {
                    vec![Fact::Begun(id.clone()), Fact::Reached(id, step)]
                }
                Consequence::Raise(id) => vec![Fact::Raised(id)],
                Consequence::Finish(id) => vec![Fact::Finished(id)],
                Consequence::Message(id) => vec![Fact::Sent(id)],

                Consequence::Gain(gear) => {
                    vec![traversal(&gear).map_or(Fact::Owned(gear), Fact::Offered)]
                }
                _ => Vec::new(),
            });
        }
    }

    fn may_hold(&self, conditions: &[Spanned<Condition>]) -> bool {
        conditions.iter().all(|condition| {
            condition.get_ref().0.iter().any(|(test, wanted)| self.may_answer(test, *wanted))
        })
    }

    fn may_answer(&self, test: &Test, wanted: bool) -> bool {
        let fact = match test.clone() {
            Test::Tethered(id) if wanted => {
                return self.owns(&Ability::Tether.into())
                    && self.facts.contains(&Fact::Fought(id));
            }
            Test::Is(id) => return (id == *self.background) == wanted,
            // Whatever has become true was once false.
            _ if !wanted => return true,
            Test::Marks(least, start) => {
                let is_one = |fact: &&Fact| matches!(fact, Fact::Marked(id) if id.as_ref().starts_with(start.as_ref()));
                return self.facts.iter().filter(is_one).count() >= least;
            }
            Test::Scouting => Fact::Owned(Ability::Scout.into()),
            Test::Hidden => Fact::Owned(Ability::Prone.into()),
            Test::Knows(id) => Fact::Known(id),
            Test::Has(id) => Fact::Held(id),
            Test::Marked(id) => Fact::Marked(id),
            Test::Quest(id, Standing::Active) => Fact::Begun(id),
            Test::Quest(id, Standing::Done) => Fact::Finished(id),
            Test::QuestAt(id, step) => Fact::Reached(id, step),
            Test::Regards(id, how) => Fact::Regarded(id, how),
            Test::In(id) => Fact::Visited(id),
            Test::Near(id) => Fact::Met(id),
            Test::Owns(gear) => Fact::Owned(gear),
            Test::Form(Form::Shade) => Fact::Owned(Ability::Shade.into()),
            Test::Beaten(id) | Test::Sees(id) | Test::Fighting(id, _) => Fact::Fought(id),
            _ => return true,
        };
        self.facts.contains(&fact)
    }
}
