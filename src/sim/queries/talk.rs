//! What the player could say, do or be taught just now.

use super::conditions::meets;
use super::things::Present;
use crate::base::ids::{DialogueId, MarkId};
use crate::content::Content;
use crate::content::story::{Affordance, Lesson, Reply, ThingKind};
use crate::sim::state::State;

const MOST_VERBS: usize = 4;

#[derive(Clone, Copy)]
pub enum VerbEffect<'a> {
    Begin(&'a DialogueId),
    Take,
    Look,
}

pub struct Offer<'a> {
    pub label: &'a str,
    /// Something has unlocked it, and it has not been tried.
    pub is_new: bool,
    pub effect: VerbEffect<'a>,
}

/// What a thing affords, less what this character would not think of. Never empty.
pub fn offers<'a>(state: &State, present: &Present<'a>, content: &'a Content) -> Vec<Offer<'a>> {
    let (thing, words) = (present.thing, &content.words.insert);
    let offer = |affordance: &'a Affordance| {
        let (verb, dialogue) =
            (&content.story.verbs[affordance.verb.get_ref()], affordance.dialogue.get_ref());
        let was_locked = !verb.needs.is_empty() || !affordance.when.is_empty();
        let tried =
            state.profile.story.tried.get(present.id).is_some_and(|tried| tried.contains(dialogue));
        (meets(state, &affordance.when, content) && meets(state, &verb.needs, content)).then(|| {
            Offer {
                label: affordance.label.as_ref().unwrap_or(&verb.label).get_ref(),
                is_new: was_locked && !tried,
                effect: VerbEffect::Begin(dialogue),
            }
        })
    };
    let plain = |label: &'a str, effect| Offer { label, is_new: false, effect };
    let mut offers: Vec<Offer> = thing.verbs.iter().filter_map(offer).collect();
    offers.sort_by_key(|offer| !offer.is_new);
    if thing.kind == ThingKind::Item {
        offers.insert(0, plain(&words.take, VerbEffect::Take));
    }
    if !thing.is_person() || offers.is_empty() {
        offers.push(plain(&words.look, VerbEffect::Look));
    }
    offers.truncate(MOST_VERBS);
    offers
}

/// Those on offer, whether or not the pages before them have been read.
pub fn replies_on_offer<'a>(state: &State, content: &'a Content) -> Vec<&'a Reply> {
    let talk = state.profile.story.conversation.as_ref();
    let passage = talk.and_then(|talk| content.story.dialogue.get(talk.passage.as_ref()?));
    let replies = passage.into_iter().flat_map(|passage| &passage.replies);
    replies.filter(|reply| meets(state, &reply.when, content)).collect()
}

/// Those that the player is near and has yet to learn.
pub fn lessons_due<'a>(state: &State, content: &'a Content) -> Vec<(&'a MarkId, &'a Lesson)> {
    let is_due = |(id, lesson): &(&MarkId, &Lesson)| {
        lesson.room.get_ref() == state.room.id()
            && state.avatar.player.is_within(lesson.within, lesson.at.tiles_to_px())
            && !state.profile.story.is_marked(id)
            && meets(state, &lesson.when, content)
    };
    content.story.lessons.iter().filter(is_due).collect()
}
