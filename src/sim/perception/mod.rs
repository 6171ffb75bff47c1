//! Keeps the character's attention up to date: sight, recognition and the cursor.

pub mod cursor;

use crate::base::geometry::tile_at;
use crate::base::ids::ThingId;
use crate::content::Content;
use crate::model::action::{Action, Actions};
use crate::sim::player::Steered;
use crate::sim::queries::seeing::{senses_person, things_in_sight};
use crate::sim::queries::things::{Present, things_here};
use crate::sim::sight::line_of_sight::Sight;
use crate::sim::state::State;

/// One tick of looking about.
pub fn perceive(state: &mut State, actions: Actions, content: &Content) {
    let (tuning, attention) = (&content.tuning, &mut state.avatar.attention);
    attention.pointer = actions.pointer;
    attention.glance = match actions.axis(Action::Up, Action::Down) {
        _ if state.avatar.steered == Steered::Fairy => (0.0, 0),
        0.0 => (attention.glance.0, attention.glance.1.saturating_sub(1)),
        upward => (upward, tuning.sight.glance_time.ticks()),
    };
    let things = things_here(state, content);
    for walker in things.iter().filter(|present| present.is_walking) {
        let ticks = state.room.strolls.entry(walker.id.clone()).or_default();
        *ticks = ticks.wrapping_add(1);
    }
    refocus(state, content);
    let slowness = 1.0 + state.routine(tuning) * tuning.figures.routine_slowing.0;
    // A hair more, so that whole ticks add up to 1.
    recognise(
        state,
        tuning.figures.recognition_time.per_tick() / slowness + 1e-6,
        &things,
        content,
    );
}

/// Forgets the last room, and takes in this one.
pub fn look_round(state: &mut State, content: &Content) {
    let (profile, room) = (&mut state.profile, &state.room.layout);
    state.avatar.attention.forget_room();
    if content.story.topics.contains_key(&(&room.id).into()) {
        profile.story.knowledge.note((&room.id).into());
    }
    profile.explored.entry(room.id.clone()).or_default().add_open_air(room.terrain());
    refocus(state, content);
}

/// As if the character had been standing here for a while.
pub fn settle_attention(state: &mut State, content: &Content) {
    refocus(state, content);
    recognise(state, 1.0, &things_here(state, content), content);
}

/// Brings sight, reach and the cursor up to date with where the player is.
pub fn refocus(state: &mut State, content: &Content) {
    let State { avatar, room, profile, .. } = state;
    let (tuning, (eye, mask)) = (&content.tuning, avatar.eye(&content.tuning));
    let (eye, terrain, sight) =
        (tile_at(eye), room.space.terrain(mask), &mut avatar.attention.sight);
    if !sight.is_from(eye) {
        *sight = Sight::from(eye, tuning.sight.range.0 as i32, terrain);
        let explored = profile.explored.entry(room.id().clone()).or_default();
        explored.add(sight.tiles(), terrain);
        explored.add_nearby(eye, tuning.sight.round_corners.0, terrain);
    }
    // Nothing is taken or said in a rehearsal, so there is nothing for the cursor to rest on.
    let seen = if state.is_rehearsing() { Vec::new() } else { things_in_sight(state, content) };
    let avatar = &mut state.avatar;
    let near = seen.iter().filter(|present| avatar.attends_within(tuning.reach.thing, present.at));
    avatar.attention.in_reach = near.map(|present| present.id.clone()).collect();
    cursor::choose_target(avatar, &seen, &tuning.reach);
    cursor::choose_enemy(avatar, &state.room.battle, &tuning.reach);
}

fn recognise(state: &mut State, gain: f32, things: &[Present], content: &Content) {
    let so_far = |id: &ThingId| state.avatar.attention.recognition.get(id).copied().unwrap_or(0.0);
    let sensed = things.iter().filter(|present| senses_person(state, present, content));
    state.avatar.attention.recognition =
        sensed.map(|present| (present.id.clone(), (so_far(present.id) + gain).min(1.0))).collect();
}
