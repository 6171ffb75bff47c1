//! Starting a scene, going through its beats, and skipping it.

use glam::Vec2;

use super::consequences::StoryChange;
use crate::base::ids::MarkId;
use crate::content::Content;
use crate::content::cutscene::{Cutscene, Occasion};
use crate::sim::events::{CombatEvent, Event, Events};
use crate::sim::queries::conditions::meets;
use crate::sim::state::{Staging, State};

/// Starts the first that is due. The events from `since` on are this tick's.
pub fn cue_scene(state: &mut State, events: &mut Events, since: usize, content: &Content) {
    if state.is_rehearsing() || state.avatar.health.is_dead() || state.profile.story.is_talking() {
        return;
    }
    let is_due = |(id, scene): (&MarkId, &Cutscene)| {
        let is_new = scene.room.get_ref() == state.room.id() && !state.profile.story.is_marked(id);
        let place = is_new.then(|| place_of_cue(scene, state, &events.0[since..])).flatten()?;
        let origin = if scene.relative { place } else { Vec2::ZERO };
        meets(state, &scene.when, content).then(|| Staging {
            id: id.clone(),
            beat: 0,
            beat_age: 0,
            age: 0,
            origin,
        })
    };
    let Some(staging) = content.story.scenes.iter().find_map(is_due) else { return };
    state.profile.story.marks.insert(staging.id.clone());
    if !state.rules.plays_scenes {
        return bring_about(&staging, 0, state, events, content);
    }
    state.avatar.fighter.act = None;
    events.push(Event::SceneBegan);
    begin_beat(staging, state, events, content);
}

/// The footing under whatever starts the scene now, if anything does.
fn place_of_cue(scene: &Cutscene, state: &State, events: &[Event]) -> Option<Vec2> {
    let (player, battle) = (&state.avatar.player, &state.room.battle);
    let place = |on: &Occasion, event: &Event| match (on, event) {
        (Occasion::Gains(gear), Event::Combat(CombatEvent::Gained(own))) if gear == own => {
            Some(player.at)
        }
        (Occasion::Wakes(id), Event::Combat(CombatEvent::BossWoke)) => {
            battle.active_boss().filter(|boss| boss.kind.id == *id).map(|boss| boss.at)
        }
        (Occasion::Falls(id), Event::Combat(CombatEvent::Slain { kind, at, .. })) if id == kind => {
            Some(*at)
        }
        _ => None,
    };
    let is_at_ease = || state.room.space.firm().bears(player.at) && !state.is_hunted();
    let at = match &scene.on {
        Some(on) => events.iter().find_map(|event| place(on.get_ref(), event))?,
        None => is_at_ease().then_some(player.at)?,
    };
    let is_near =
        scene.near.iter().all(|near| player.is_within(near.within, near.at.tiles_to_px()));
    is_near.then(|| state.room.space.ground_below(at).unwrap_or(at))
}

/// One tick of the scene that is playing.
pub fn play_scene(state: &mut State, events: &mut Events, content: &Content) {
    let Some(mut staging) = state.staging.take() else { return };
    let (beat, beats) = (staging.beat(content), staging.scene(content).beats.get_ref().len());
    if let Some(hour) = beat.hour {
        state.profile.clock.turn_toward(hour, beat.time.ticks() - staging.beat_age);
    }
    (staging.age, staging.beat_age) = (staging.age + 1, staging.beat_age + 1);
    if staging.beat_age < beat.time.ticks() {
        state.staging = Some(staging);
    } else if staging.beat + 1 < beats {
        let next = Staging { beat: staging.beat + 1, beat_age: 0, ..staging };
        begin_beat(next, state, events, content);
    } else {
        events.push(Event::SceneEnded);
    }
}

/// All that it would have changed is changed at once.
pub fn skip_scene(state: &mut State, events: &mut Events, content: &Content) {
    let Some(staging) = state.staging.take() else { return };
    staging
        .beat(content)
        .hour
        .into_iter()
        .for_each(|hour| state.profile.clock.turn_toward(hour, 1));
    bring_about(&staging, staging.beat + 1, state, events, content);
    events.push(Event::SceneEnded);
}

fn begin_beat(mut staging: Staging, state: &mut State, events: &mut Events, content: &Content) {
    let beat = staging.beat(content);
    if beat.fixed {
        staging.origin = Vec2::ZERO;
    }
    StoryChange::of(state, events, content).apply_all(&beat.then);
    events.0.extend(beat.cue.map(Event::Sounded));
    events.0.extend(beat.shake.then_some(Event::Shook));
    events.0.extend(beat.sparks.iter().map(|at| Event::Sparkled(staging.place(*at))));
    state.staging = Some(staging);
}

fn bring_about(
    staging: &Staging,
    first_beat: usize,
    state: &mut State,
    events: &mut Events,
    content: &Content,
) {
    for beat in &staging.scene(content).beats.get_ref()[first_beat..] {
        StoryChange::of(state, events, content).apply_all(&beat.then);
        beat.hour.into_iter().for_each(|hour| state.profile.clock.turn_toward(hour, 1));
    }
}
