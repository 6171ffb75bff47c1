//! What the player does by choosing from something, where a key or a click names the choice.

use super::dialogue::Talk;
use crate::model::character::Refusal;
use crate::sim::events::{Event, News};
use crate::sim::queries::conditions::meets;
use crate::sim::queries::seeing::things_in_sight;
use crate::sim::queries::talk::{VerbEffect, offers};
use crate::sim::queries::things::{Present, target_in_reach};
use crate::sim::state::State;

pub const IN_DIALOGUE: &str = "a dialogue is open, which `read` or `reply` goes through";
pub const NO_DIALOGUE: &str = "no dialogue is open";

/// Indices count from 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    Verb(usize),
    Reply(usize),
    Use(usize),
    Place(usize),
    Observe,
    Wait,
    SwitchInsert,
}

pub fn obey(order: Order, talk: &mut Talk) {
    let (state, content) = (&mut *talk.state, talk.content);
    let in_slot = |slot: usize| {
        content
            .story
            .things
            .get_key_value(state.profile.story.belongings.pockets.get(slot)?.as_ref()?)
    };
    match order {
        Order::Reply(index) => talk.reply(index),
        Order::SwitchInsert => state.profile.story.insert_off ^= true,
        _ if state.is_rehearsing() => talk.events.push(Refusal::Rehearsing),
        _ if hindrance_to(state, order).is_some() => {}
        Order::Verb(index) => do_verb(index, talk),
        Order::Use(slot) => match in_slot(slot).map(|(id, item)| (id, item, &item.used)) {
            Some((.., Some(dialogue))) => talk.converse(dialogue.get_ref()),
            Some((id, item, None)) => talk.narrate([(id, &item.about)]),
            None => {}
        },
        Order::Place(slot) => {
            in_slot(slot).into_iter().for_each(|(id, _)| talk.change().set_down(id))
        }
        Order::Observe => observe(talk),
        Order::Wait
            if (state.avatar.is_on_footing(&state.room.space, &content.tuning)
                || state.avatar.player.is_swimming())
                && !state.is_hunted() =>
        {
            state.profile.clock.skip_to_next_period(&content.tuning.day);
            talk.events.push(Event::Waited);
        }
        Order::Wait => talk.events.push(News::CannotWait),
    }
}

/// Why `order` would do nothing just now.
pub fn hindrance_to(state: &State, order: Order) -> Option<&'static str> {
    let story = &state.profile.story;
    let is_empty = |slot: usize| story.belongings.pockets.get(slot).is_none_or(Option::is_none);
    match order {
        Order::Reply(_) => (!story.is_talking()).then_some(NO_DIALOGUE),
        Order::SwitchInsert => None,
        _ if state.is_rehearsing() => Some("the player is rehearsing"),
        _ if story.is_talking() => Some(IN_DIALOGUE),
        _ if !state.avatar.health.is_able() => Some("the player is hurt or dead"),
        Order::Use(slot) | Order::Place(slot) if is_empty(slot) => Some("that pocket is empty"),
        _ => None,
    }
}

/// Does one of the target's verbs, if the target is in reach.
pub fn do_verb(index: usize, talk: &mut Talk) {
    let Some(present) = target_in_reach(talk.state, talk.content) else { return };
    let Some(effect) =
        offers(talk.state, &present, talk.content).get(index).map(|offer| offer.effect)
    else {
        return;
    };
    talk.state.avatar.attention.verb = 0;
    match effect {
        VerbEffect::Take if talk.state.avatar.is_scouting() => {
            return talk.events.push(Refusal::TooSmall);
        }
        VerbEffect::Take if talk.change().pocket(present.id) => {}
        VerbEffect::Take => talk.events.push(News::PocketsFull(present.id.clone())),
        VerbEffect::Look => talk.narrate([(present.id, &present.thing.about)]),
        VerbEffect::Begin(dialogue) => {
            talk.state
                .profile
                .story
                .tried
                .entry(present.id.clone())
                .or_default()
                .insert(dialogue.clone());
            // It begins before the thing is known, so that a first meeting can be told apart.
            talk.converse(dialogue);
        }
    }
    talk.state.profile.story.knowledge.learn(present.id.into(), talk.events);
}

/// Studies the nearest few things in sight. A face is not a name, so people stay strangers.
fn observe(talk: &mut Talk) {
    const MOST: usize = 3;
    let content = talk.content;
    let mut studied = things_in_sight(talk.state, content);
    studied.retain(|present| {
        talk.state.avatar.attends_within(content.tuning.reach.observe, present.at)
    });
    let mut remarks = Vec::new();
    for Present { id, thing, .. } in studied.into_iter().take(MOST) {
        let observation =
            thing.observations.iter().find(|each| meets(talk.state, &each.when, content));
        observation.into_iter().for_each(|each| talk.change().apply_all(&each.then));
        remarks.push((id, observation.map_or(&thing.about, |each| &each.text)));
        if !thing.is_person() {
            talk.state.profile.story.knowledge.learn(id.into(), talk.events);
        }
    }
    match content.story.topics.get(&talk.state.room.id().into()) {
        _ if !remarks.is_empty() => talk.narrate(remarks),
        Some(place) => talk.say(&place.about),
        None => talk.say(&content.words.insert.nothing_to_observe),
    }
}
