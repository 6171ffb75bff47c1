//! The part of the content's graph that one character knows.

use std::collections::BTreeMap;

use crate::base::ids::{ThingId, TopicId};
use crate::content::Content;
use crate::content::story::{Thing, Topic};
use crate::model::character::Relationship;
use crate::sim::events::{Events, News};

#[derive(Clone, Debug, Default)]
pub struct Knowledge {
    /// In the order learnt.
    pub topics: Vec<TopicId>,
    /// Where it differs from how the content says that they are first met.
    pub regard: BTreeMap<ThingId, Relationship>,
}

impl Knowledge {
    pub fn knows(&self, id: &TopicId) -> bool {
        self.topics.contains(id)
    }

    /// Learns without remark. Returns whether it was new.
    pub fn note(&mut self, id: TopicId) -> bool {
        let is_new = !self.knows(&id);
        self.topics.extend(is_new.then_some(id));
        is_new
    }

    pub fn learn(&mut self, id: TopicId, events: &mut Events) {
        if self.note(id.clone()) {
            events.push(News::Learnt(id));
        }
    }

    /// Those that the content has.
    pub fn known<'a>(
        &'a self,
        content: &'a Content,
    ) -> impl DoubleEndedIterator<Item = (&'a TopicId, &'a Topic)> {
        self.topics.iter().filter_map(|id| Some((id, content.topic(id)?)))
    }

    /// The known topics that an edge joins to this one, whichever end it was written at.
    pub fn neighbours<'a>(
        &'a self,
        of: &'a TopicId,
        content: &'a Content,
    ) -> impl Iterator<Item = &'a Topic> {
        let links = |from: &Topic, to: &TopicId| from.links.iter().any(|link| link.get_ref() == to);
        let own = content.topic(of);
        self.known(content)
            .filter(move |(id, other)| links(other, of) || own.is_some_and(|own| links(own, id)))
            .map(|(_, other)| other)
    }

    /// None for a stranger.
    pub fn relationship(&self, id: &ThingId, content: &Content) -> Option<Relationship> {
        let person = content
            .story
            .things
            .get(id)
            .filter(|thing| thing.is_person() && self.knows(&id.into()))?;
        Some(
            self.regard
                .get(id)
                .copied()
                .or(person.relationship)
                .unwrap_or(Relationship::Acquaintance),
        )
    }

    /// What the character would call it.
    pub fn name_of<'a>(&self, id: &ThingId, thing: &'a Thing) -> &'a str {
        thing.stranger.as_ref().filter(|_| !self.knows(&id.into())).unwrap_or(&thing.name)
    }
}
