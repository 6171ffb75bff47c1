//! A conversation, while the world waits for it.

use std::collections::VecDeque;

use toml::Spanned;

use super::consequences::StoryChange;
use crate::base::ids::{DialogueId, ThingId};
use crate::base::text::Text;
use crate::content::Content;
use crate::content::story::Reply;
use crate::sim::events::{Event, Events};
use crate::sim::profile::progress::{Conversation, DialoguePage};
use crate::sim::queries::conditions::meets;
use crate::sim::queries::talk::replies_on_offer;
use crate::sim::state::State;

/// What three rows of the smallest terminal hold.
const PAGE_LENGTH: usize = 150;
/// Passages with nothing to show are followed this far, so that a loop of them ends.
const MOST_HOPS: usize = 64;

/// It has the whole state, since a passage's conditions may ask about any of it.
pub struct Talk<'a> {
    pub state: &'a mut State,
    pub events: &'a mut Events,
    pub content: &'a Content,
}

fn pages<'a>(
    speaker: Option<&'a ThingId>,
    text: &Text,
) -> impl Iterator<Item = DialoguePage> + use<'a> {
    text.split_to(PAGE_LENGTH)
        .into_iter()
        .map(move |text| DialoguePage { speaker: speaker.cloned(), text })
}

impl<'a> Talk<'a> {
    pub fn change(&mut self) -> StoryChange<'_> {
        StoryChange::of(self.state, self.events, self.content)
    }

    /// Shows a few words about each of some things.
    pub fn narrate<'b>(&mut self, remarks: impl IntoIterator<Item = (&'b ThingId, &'b Text)>) {
        self.begin(
            remarks.into_iter().flat_map(|(id, text)| pages(Some(id), text)).collect(),
            None,
        );
    }

    pub fn say(&mut self, text: &Text) {
        self.begin(pages(None, text).collect(), None);
    }

    pub fn converse(&mut self, mut id: &'a DialogueId) {
        let content = self.content;
        for _ in 0..MOST_HOPS {
            let passage = &content.story.dialogue[id];
            if let Some(detour) =
                passage.instead.iter().find(|each| meets(self.state, &each.when, content))
            {
                id = detour.next.get_ref();
                continue;
            }
            self.change().apply_all(&passage.then);
            let speaker = passage.speaker.as_ref().map(|speaker| speaker.get_ref());
            self.begin(
                passage.lines.iter().flat_map(|line| pages(speaker, line)).collect(),
                Some(id.clone()),
            );
            if self.has_more_to_say() {
                return;
            }
            let Some(next) = &passage.next else { break };
            id = next.get_ref();
        }
        *self.conversation() = None;
    }

    /// Turns the page, or gives the selected reply.
    pub fn read_on(&mut self) {
        let Some(talk) = self.conversation() else { return };
        let (was_reading, selected, passage) =
            (talk.pages.pop_front().is_some(), talk.selected, talk.passage.clone());
        self.events.push(Event::Spoke);
        if !self.has_more_to_say() {
            let passage = passage.and_then(|id| self.content.story.dialogue.get(&id));
            self.go_on_to(passage.and_then(|passage| passage.next.as_ref()));
        } else if !was_reading {
            self.reply(selected.min(self.replies().len() - 1));
        }
    }

    pub fn reply(&mut self, index: usize) {
        let is_asked = self.conversation().as_ref().is_some_and(|talk| talk.pages.is_empty());
        if let Some(reply) = self.replies().get(index).filter(|_| is_asked) {
            self.change().apply_all(&reply.then);
            self.go_on_to(reply.next.as_ref());
        }
    }

    pub fn select_reply(&mut self, choose: impl FnOnce(usize) -> isize) {
        let count = self.replies().len().max(1);
        if let Some(talk) = self.conversation().as_mut().filter(|talk| talk.pages.is_empty()) {
            talk.selected =
                choose(talk.selected.min(count - 1)).rem_euclid(count as isize) as usize;
        }
    }

    fn conversation(&mut self) -> &mut Option<Conversation> {
        &mut self.state.profile.story.conversation
    }

    fn replies(&self) -> Vec<&'a Reply> {
        replies_on_offer(self.state, self.content)
    }

    fn go_on_to(&mut self, next: Option<&'a Spanned<DialogueId>>) {
        *self.conversation() = None;
        next.into_iter().for_each(|next| self.converse(next.get_ref()));
    }

    fn begin(&mut self, pages: VecDeque<DialoguePage>, passage: Option<DialogueId>) {
        *self.conversation() = Some(Conversation { pages, selected: 0, passage });
        self.state.avatar.player.velocity.x = 0.0;
        self.events.push(Event::Spoke);
    }

    fn has_more_to_say(&self) -> bool {
        self.state.profile.story.is_reading() || !self.replies().is_empty()
    }
}
