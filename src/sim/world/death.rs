//! What dying costs, and coming back.

use glam::Vec2;

use super::{places, refight, travel};
use crate::base::geometry::Bounds;
use crate::base::units::Coins;
use crate::content::Content;
use crate::content::tuning::Tuning;
use crate::model::character::Form;
use crate::model::options::Assist;
use crate::model::place::Place;
use crate::physics::safety::is_in_void;
use crate::sim::enemies::dangers::Dangers;
use crate::sim::events::{Event, Events};
use crate::sim::ghosts::memory::Ending;
use crate::sim::player::health::{Health, Status};
use crate::sim::profile::Profile;
use crate::sim::profile::records::Corpse;
use crate::sim::queries::reach::can_return_to_lantern;
use crate::sim::state::State;

pub(super) fn forfeit(state: &mut State, content: &Content) {
    travel::end_visit(state, Ending::Died, &content.tuning);
    let (grave, is_lost) = (
        grave(state, &content.tuning),
        is_in_void(state.avatar.player.at, state.terrain(), &content.tuning),
    );
    let Profile { kit, records, .. } = &mut state.profile;
    (kit.jars, records.deaths) = (0, records.deaths.saturating_add(1));
    state.room.battle.dangers = Dangers::default();
    if state.rules.assists.contains(Assist::KeepCoins) {
        return;
    }
    let carried = std::mem::take(&mut kit.coins);
    if !is_lost {
        let share = f64::from(content.combat.finds.corpse_share.0);
        let kept = records.corpse.take().map_or(0, |old| (f64::from(old.coins) * share) as Coins);
        let coins = carried.saturating_add(kept);
        records.corpse = (coins > 0).then_some(Corpse { place: grave, coins });
    }
}

pub(super) fn respawn(state: &mut State, events: &mut Events, content: &Content) {
    let State { avatar, profile, .. } = state;
    (avatar.health, avatar.form) = (Health::with(0), Form::Light);
    avatar.refresh(profile.capacity(content));
    profile.records.slain.clear();
    wake(state, events, content);
    events.push(Event::Respawned);
}

pub(super) fn return_to_lantern(state: &mut State, events: &mut Events, content: &Content) {
    if can_return_to_lantern(state) {
        refight::give_up(&mut state.avatar, &state.room);
        wake(state, events, content);
        state.avatar.health.status = Status::Able;
    }
}

fn wake(state: &mut State, events: &mut Events, content: &Content) {
    let here = || (state.room.layout.clone(), state.room.layout.start);
    let (room, at) = places::waking_place(&state.profile, state.rules.start.as_ref(), content)
        .unwrap_or_else(|fault| {
            events.push(Event::RoomUnreadable(fault));
            here()
        });
    travel::enter(state, room, at, events, content);
}

/// On the mover or the ground under the player, unless that is among spikes, under water, past a
/// machine, over the void or in a gate.
fn grave(state: &State, tuning: &Tuning) -> Place {
    let (room, player, terrain) = (&state.room, &state.avatar.player, state.terrain());
    let is_safe = |at: &Vec2| {
        room.is_safe_ground(Bounds::standing(*at, player.size(&tuning.body)), terrain, tuning)
            && room.space.water_at(*at - Vec2::Y).is_none()
            && room.space.ground_below(player.at) == Some(*at)
    };
    (room.place_on_mover(player.body(state.avatar.mask(), &tuning.body)))
        .or(terrain.ground_below(player.at).filter(is_safe))
        .filter(|_| room.refight.is_none())
        .map_or_else(|| room.lasting_place(player), |at| room.place(at))
}
