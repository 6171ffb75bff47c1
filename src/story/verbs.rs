//! What can be done to a thing: what it affords, less what this character would not think of.

use super::News;
use super::things::Present;
use crate::base::ids::DialogueId;
use crate::content::Content;
use crate::content::story::{Affordance, ThingKind};
use crate::world::{Event, World};

const MOST_SHOWN: usize = 4;

#[derive(Clone, Copy)]
enum VerbEffect<'a> {
    Begin(&'a DialogueId),
    Take,
    Look,
}

pub struct Offer<'a> {
    pub label: &'a str,
    /// Something has unlocked it, and it has not been tried.
    pub is_new: bool,
    effect: VerbEffect<'a>,
}

impl World {
    /// Never empty.
    pub fn offers<'a>(&self, present: &Present<'a>, content: &'a Content) -> Vec<Offer<'a>> {
        let (thing, words) = (present.thing, &content.words.insert);
        let offer = |affordance: &'a Affordance| {
            let (verb, dialogue) =
                (&content.story.verbs[affordance.verb.get_ref()], affordance.dialogue.get_ref());
            let was_locked = !verb.needs.is_empty() || !affordance.when.is_empty();
            let tried =
                self.story.tried.get(present.id).is_some_and(|tried| tried.contains(dialogue));
            (self.meets(&affordance.when, content) && self.meets(&verb.needs, content)).then(|| {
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
        offers.truncate(MOST_SHOWN);
        offers
    }

    /// Does one of the target's verbs, if the target is in reach.
    pub fn do_verb(&mut self, index: usize, content: &Content) {
        let Some(present) = self.target(content).filter(|target| self.can_act_on(target)) else {
            return;
        };
        let Some(effect) = self.offers(&present, content).get(index).map(|offer| offer.effect)
        else {
            return;
        };
        self.attention.verb = 0;
        match effect {
            VerbEffect::Take if self.pocket(present.id, content) => {}
            VerbEffect::Take => {
                self.events.push(Event::News(News::PocketsFull(present.id.clone())))
            }
            VerbEffect::Look => self.narrate([(present.id, &present.thing.about)]),
            VerbEffect::Begin(dialogue) => {
                self.story.tried.entry(present.id.clone()).or_default().insert(dialogue.clone());
                // It begins before the thing is known, so that a first meeting can be told apart.
                self.converse(dialogue, content);
            }
        }
        self.learn(present.id.into(), content);
    }

    pub fn can_act_on(&self, present: &Present) -> bool {
        self.attention.in_reach.contains(present.id) && self.attention.shows_prompts()
    }
}
