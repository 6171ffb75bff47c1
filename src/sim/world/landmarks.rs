//! What the player finds by going there: lanterns, rune stones and beacons.

use glam::Vec2;

use crate::base::ids::TopicId;
use crate::content::Content;
use crate::model::action::Action;
use crate::sim::events::{CombatEvent, Event, Events};
use crate::sim::player::Avatar;
use crate::sim::queries::reach::{lantern_in_reach, rune_stone_in_reach};
use crate::sim::state::State;

pub(super) fn use_landmarks(state: &mut State, events: &mut Events, content: &Content) {
    let (lantern, stone) = (lantern_in_reach(state, content), rune_stone_in_reach(state, content));
    let mut asks = || is_asked_for(&mut state.avatar);
    match (lantern, stone) {
        (Some(at), _) if asks() => rest_at(at, state, events, content),
        (None, Some(at)) if asks() => {
            // It can be used from farther off than it wakes by itself.
            if state.profile.records.wake_rune_stone(state.room.place(at)) {
                events.push(CombatEvent::WokeRune(at));
            }
            events.push(Event::TouchedRuneStone);
        }
        _ => {}
    }
}

/// Uses up the press. A gamepad has no button to spare for lanterns and clocks.
pub(super) fn is_asked_for(Avatar { player, attention, .. }: &mut Avatar) -> bool {
    player.buffer.take(Action::Lantern)
        || (attention.in_reach.is_empty() && player.buffer.take(Action::Interact))
}

fn rest_at(at: Vec2, state: &mut State, events: &mut Events, content: &Content) {
    let State { profile, room, avatar, emptied_jars, .. } = state;
    profile.lantern = Some(room.place(at));
    avatar.refresh(profile.capacity(content));
    emptied_jars.retain(|jar| jar.room == *room.id());
    profile.records.slain.clear();
    super::upkeep::place_enemies(state, content);
    events.push(Event::Rested { at });
}

pub(super) fn find_beacons(state: &mut State, events: &mut Events, content: &Content) {
    let State { profile, room, avatar, .. } = state;
    for beacon in &room.layout.beacons {
        if avatar.player.is_within(content.tuning.reach.beacon, beacon.at)
            && beacon.exists_in(profile.period(content))
            && !profile.beacons.contains(&beacon.id)
        {
            let (before, topic) = (profile.capacity(content).hp, TopicId::from(&beacon.id));
            profile.beacons.add(beacon);
            avatar.health.hp += profile.capacity(content).hp - before;
            if beacon.fact.is_some() || content.story.topics.contains_key(&topic) {
                profile.story.knowledge.note(topic);
            }
            events.push(Event::Found(beacon.id.clone()));
        }
    }
}
