//! Rehearsing at a punch clock. The room and the player are put back afterwards, so nothing that
//! happens in it counts, except to the double.

use std::sync::Arc;

use crate::content::Content;
use crate::model::action::Action;
use crate::sim::events::{Event, Events};
use crate::sim::ghosts::double::Double;
use crate::sim::ghosts::take::{Beat, Take};
use crate::sim::perception::refocus;
use crate::sim::room::RoomState;
use crate::sim::sight::line_of_sight::Sight;
use crate::sim::state::{BeforeRehearsal, State};

/// The last double goes as the next begins.
pub(super) fn begin(state: &mut State, events: &mut Events, content: &Content) {
    let State { room, avatar, profile, .. } = state;
    room.double = None;
    room.place_machines(&content.tuning);
    let before =
        BeforeRehearsal { avatar: avatar.clone(), room: room.clone(), jars: profile.kit.jars };
    (room.take, room.visit) = (Some(Take::default()), None);
    room.machinery.forget_passing();
    state.before_rehearsal = Some(Arc::new(before));
    events.push(Event::RehearsalBegan);
}

/// Notes this tick, and ends the rehearsal if the player asks or its time is up.
pub(super) fn carry_on(state: &mut State, events: &mut Events, content: &Content) {
    note_beat(state);
    let (Some(take), buffer) = (&state.room.take, &mut state.avatar.player.buffer) else { return };
    if take.beats.len() >= content.tuning.rehearsal.time.ticks() as usize
        || buffer.take(Action::Lantern)
        || buffer.take(Action::Interact)
    {
        end(state, events, content);
    }
}

fn note_beat(state: &mut State) {
    let (player, pose) = (&state.avatar.player, state.avatar.pose());
    if let Some(take) = &mut state.room.take {
        take.beats.push(Beat { at: player.at, facing: player.facing, pose });
    }
}

pub(super) fn end(state: &mut State, events: &mut Events, content: &Content) {
    let (from, tuning) = (state.avatar.player.at, &content.tuning);
    let Some(mut rehearsed) = put_back(state) else { return };
    let State { room, avatar, profile, .. } = state;
    let take = rehearsed.take.take().filter(|take| !take.is_empty(tuning));
    if take.is_none() {
        rehearsed.machinery.forget_passing();
    }
    room.machinery.lay_footing_as(&rehearsed.machinery, &room.layout);
    if let Some(memory) = profile.memories.get_mut(room.id()).filter(|_| room.layout.records) {
        // Trying again and again must not push every older run out.
        if std::mem::take(&mut room.has_rehearsed) {
            memory.runs.pop();
        }
        if let Some(run) = take.as_ref().and_then(|take| take.to_run(tuning)) {
            memory.add(run, tuning);
            room.has_rehearsed = true;
        }
    }
    room.double = take.and_then(Double::of);
    room.place_machines(tuning);
    let safe_ground = avatar.player.safe_ground;
    avatar.move_to(avatar.player.at, &room.space, tuning);
    avatar.player.safe_ground = safe_ground;
    avatar.fairy.rejoin(&avatar.player, &tuning.fairy);
    avatar.attention.sight = Sight::default();
    refocus(state, content);
    events.0.extend([Event::RehearsalEnded { from }, Event::Displaced]);
}

/// Returns the room as the rehearsal had left it, if there was one.
pub(super) fn put_back(state: &mut State) -> Option<RoomState> {
    let BeforeRehearsal { avatar, room, jars } =
        Arc::unwrap_or_clone(state.before_rehearsal.take()?);
    (state.avatar, state.profile.kit.jars) = (avatar, jars);
    Some(std::mem::replace(&mut state.room, room))
}
