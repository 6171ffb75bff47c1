//! A conversation, while the world waits for it.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::base::ids::{DialogueId, ThingId};
use crate::base::text::Text;
use crate::content::Content;
use crate::content::story::Reply;
use crate::world::{Event, World};

/// What three rows of the smallest terminal hold.
const PAGE_LENGTH: usize = 150;
/// Passages with nothing to show are followed this far, so that a loop of them ends.
const MOST_HOPS: usize = 64;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Conversation {
    /// Once these have been read, the passage's replies are offered.
    pub pages: VecDeque<Page>,
    pub selected: usize,
    passage: Option<DialogueId>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Page {
    pub speaker: Option<ThingId>,
    pub text: Text,
}

fn pages<'a>(speaker: Option<&'a ThingId>, text: &Text) -> impl Iterator<Item = Page> + use<'a> {
    text.split_to(PAGE_LENGTH).into_iter().map(move |text| Page { speaker: speaker.cloned(), text })
}

impl World {
    /// Shows a few words about each of some things.
    pub(super) fn narrate<'a>(
        &mut self,
        remarks: impl IntoIterator<Item = (&'a ThingId, &'a Text)>,
    ) {
        let pages: VecDeque<Page> =
            remarks.into_iter().flat_map(|(id, text)| pages(Some(id), text)).collect();
        self.begin_conversation(pages, None);
    }

    pub fn say(&mut self, text: &Text) {
        self.begin_conversation(pages(None, text).collect(), None);
    }

    pub(super) fn converse<'a>(&mut self, mut id: &'a DialogueId, content: &'a Content) {
        for _ in 0..MOST_HOPS {
            let passage = &content.story.dialogue[id];
            if let Some(detour) =
                passage.instead.iter().find(|detour| self.meets(&detour.when, content))
            {
                id = detour.next.get_ref();
                continue;
            }
            self.bring_about(&passage.then, content);
            let speaker = passage.speaker.as_ref().map(|speaker| speaker.get_ref());
            let pages = passage.lines.iter().flat_map(|line| pages(speaker, line)).collect();
            self.begin_conversation(pages, Some(id.clone()));
            if self.has_more_to_say(content) {
                return;
            }
            let Some(next) = &passage.next else { break };
            id = next.get_ref();
        }
        self.story.conversation = None;
    }

    /// Those on offer, whether or not the pages before them have been read.
    pub fn replies<'a>(&self, content: &'a Content) -> Vec<&'a Reply> {
        let passage = self
            .story
            .conversation
            .as_ref()
            .and_then(|talk| content.story.dialogue.get(talk.passage.as_ref()?));
        let replies = passage.into_iter().flat_map(|passage| &passage.replies);
        replies.filter(|reply| self.meets(&reply.when, content)).collect()
    }

    pub fn is_reading(&self) -> bool {
        self.story.conversation.as_ref().is_some_and(|talk| !talk.pages.is_empty())
    }

    /// Turns the page, or gives the selected reply.
    pub fn read_on(&mut self, content: &Content) {
        let Some(talk) = &mut self.story.conversation else { return };
        let (was_reading, selected, passage) =
            (talk.pages.pop_front().is_some(), talk.selected, talk.passage.clone());
        self.events.push(Event::Spoke);
        if !self.has_more_to_say(content) {
            let passage = passage.and_then(|id| content.story.dialogue.get(&id));
            self.go_on_to(
                passage.and_then(|passage| passage.next.as_ref()).map(|next| next.get_ref()),
                content,
            );
        } else if !was_reading {
            self.reply(selected.min(self.replies(content).len() - 1), content);
        }
    }

    pub(super) fn reply(&mut self, index: usize, content: &Content) {
        let is_asked = self.story.conversation.as_ref().is_some_and(|talk| talk.pages.is_empty());
        if let Some(reply) = self.replies(content).get(index).filter(|_| is_asked) {
            self.bring_about(&reply.then, content);
            self.go_on_to(reply.next.as_ref().map(|next| next.get_ref()), content);
        }
    }

    pub fn select_reply(&mut self, choose: impl FnOnce(usize) -> isize, content: &Content) {
        let count = self.replies(content).len().max(1);
        if let Some(talk) = self.story.conversation.as_mut().filter(|talk| talk.pages.is_empty()) {
            talk.selected =
                choose(talk.selected.min(count - 1)).rem_euclid(count as isize) as usize;
        }
    }

    fn go_on_to(&mut self, next: Option<&DialogueId>, content: &Content) {
        self.story.conversation = None;
        if let Some(next) = next {
            self.converse(next, content);
        }
    }

    fn begin_conversation(&mut self, pages: VecDeque<Page>, passage: Option<DialogueId>) {
        self.story.conversation = Some(Conversation { pages, selected: 0, passage });
        self.player.velocity.x = 0.0;
        self.events.push(Event::Spoke);
    }

    fn has_more_to_say(&self, content: &Content) -> bool {
        self.is_reading() || !self.replies(content).is_empty()
    }
}
