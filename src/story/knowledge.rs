//! The part of the content's graph that one character knows.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::News;
use crate::base::ids::{ThingId, TopicId};
use crate::content::Content;
use crate::content::story::Topic;
use crate::model::character::Relationship;
use crate::world::{Event, World};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Knowledge {
    /// In the order learnt.
    topics: Vec<TopicId>,
    /// Where it differs from how the content says that they are first met.
    regard: BTreeMap<ThingId, Relationship>,
}

impl Knowledge {
    pub fn knows(&self, id: &TopicId) -> bool {
        self.topics.contains(id)
    }

    pub fn topics<'a>(
        &'a self,
        content: &'a Content,
    ) -> impl DoubleEndedIterator<Item = (&'a TopicId, &'a Topic)> {
        self.topics.iter().filter_map(|id| content.story.topics.get_key_value(id))
    }

    /// The known topics that an edge joins to this one, whichever end it was written at.
    pub fn neighbours<'a>(
        &'a self,
        of: &'a TopicId,
        content: &'a Content,
    ) -> impl Iterator<Item = &'a Topic> {
        let links = |from: &Topic, to: &TopicId| from.links.iter().any(|link| link.get_ref() == to);
        let own = content.story.topics.get(of);
        self.topics(content)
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
}

impl World {
    pub fn learn(&mut self, id: TopicId, content: &Content) {
        if self.note(id.clone(), content) {
            self.events.push(Event::News(News::Learnt(id)));
        }
    }

    /// Learns without remark. Returns whether it was new.
    pub fn note(&mut self, id: TopicId, content: &Content) -> bool {
        let is_new = content.story.topics.contains_key(&id) && !self.story.knowledge.knows(&id);
        self.story.knowledge.topics.extend(is_new.then_some(id));
        is_new
    }

    pub(super) fn regard(&mut self, id: &ThingId, how: Relationship, content: &Content) {
        if self.story.knowledge.relationship(id, content) != Some(how) {
            self.note(id.into(), content);
            self.story.knowledge.regard.insert(id.clone(), how);
            self.events.push(Event::News(News::Regards(id.clone())));
        }
    }
}
