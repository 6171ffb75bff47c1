//! What keeping to the path gives and takes: the run itself, Stride, what is overlooked, and the
//! waylayer.

use glam::Vec2;

use crate::base::geometry::{Bounds, Facing, tile_at};
use crate::base::ids::SpawnId;
use crate::base::units::TILE;
use crate::content::Content;
use crate::content::enemies::{Difficulty, Spawn};
use crate::content::terrain::Gate;
use crate::content::tuning::Tuning;
use crate::model::gear::Ability;
use crate::sim::events::{Event, Events};
use crate::sim::ghosts::worn_spot::most_worn_spot;
use crate::sim::sight::line_of_sight::Sight;
use crate::sim::state::State;

pub(super) fn record_run(state: &mut State, tuning: &Tuning) {
    let Some(mut visit) = state.room.visit.take() else { return };
    let (mut sampled, at) = (None, state.avatar.player.at);
    visit.follow(at, || *sampled.insert(state.proximity(tuning)), &tuning.ghosts);
    if let Some(proximity) = sampled.filter(|_| !state.memory().runs.is_empty()) {
        visit.straying.count(proximity < tuning.variations.astray_below.0);
        // To follow any one run is a choice to keep to the path, however many others there are.
        let beyond = tuning.routine.strayed_beyond.px();
        let is_new_ground = state.memory().runs.iter().all(|run| run.nearest(at).0 > beyond);
        state.profile.story.straying.count(is_new_ground);
    }
    state.room.visit = Some(visit);
}

pub(super) fn keep_stride(state: &mut State, events: &mut Events, tuning: &Tuning) {
    let mut stride = state.avatar.stride;
    if state.profile.kit.can(Ability::Stride)
        && stride.tick(&state.avatar.player, state.room.ticks, || state.routine(tuning), tuning)
    {
        events.push(Event::HitStride);
    }
    state.avatar.stride = stride;
}

/// Marks whatever is in sight of a player who is off the path, and opens any false wall there.
pub(super) fn notice_overlooked(state: &mut State, events: &mut Events, content: &Content) {
    let (layout, tuning) = (state.room.layout.clone(), &content.tuning);
    for (index, each) in layout.overlooked.iter().enumerate() {
        let (at, player) = (each.at.get_ref().tiles_to_px(), &state.avatar.player);
        if player.is_within(tuning.routine.notice_within, at)
            && !state.profile.story.is_marked(each.id.get_ref())
            && state.avatar.attention.sight.sees(tile_at(at - Vec2::Y))
            && player.velocity.y == 0.0
            && state.routine(tuning) < tuning.variations.astray_below.0
        {
            state.profile.story.marks.insert(each.id.get_ref().clone());
            state.room.shatter(Gate::Overlooked, false_wall_at(at), tuning, events);
            state.avatar.attention.sight = Sight::default();
            events.push(Event::Noticed(index));
        }
    }
}

/// What noticing something at `at` would open.
pub fn false_wall_at(at: Vec2) -> Bounds {
    Bounds::standing(at, Vec2::splat(TILE))
}

pub(super) fn waylayer(state: &State, tuning: &Tuning) -> Option<Spawn> {
    let (room, memory, player) = (&state.room, state.memory(), state.avatar.player.at);
    let kind =
        room.layout.waylayer.clone().filter(|_| memory.habit >= tuning.routine.waylayer_habit.0)?;
    let at = most_worn_spot(&memory.runs, player, &room.layout, room.space.firm(), tuning)?;
    Some(Spawn {
        id: SpawnId::of_waylayer(),
        kind,
        at,
        facing: Facing::of(player.x - at.x).unwrap_or(Facing::Left),
        paces: None,
        detection: None,
        hp: None,
        difficulty: Difficulty::Normal,
        when: Vec::new(),
    })
}
