//! Where a hazard puts the player.

use glam::Vec2;

use crate::base::geometry::Facing;
use crate::content::tuning::Tuning;
use crate::model::action::Action;
use crate::sim::state::State;

/// On their last safe ground, a step back from its edge, and with the run that took them over it
/// stopped. A scenario's drawn map does neither, since its places are promised to stay.
pub(super) fn set_back(state: &mut State, tuning: &Tuning) {
    /// In px, between the places that are tried.
    const STEP: f32 = 4.0;
    let State { room, avatar, .. } = state;
    let (edge, way) = (avatar.player.safe_ground, avatar.player.facing);
    if room.layout.is_drawn {
        return avatar.move_to(edge, &room.space, tuning);
    }
    let is_safe = |at: &Vec2| {
        let body = tuning.body.bounds(*at, false);
        room.is_safe_ground(body, room.space.firm(), tuning) && !room.space.firm().blocks(body)
    };
    let wanted = tuning.health.setback.px();
    let spare = |side: f32| {
        let steps = (1..=(2.0 * wanted / STEP) as u32).map(|count| count as f32 * STEP);
        steps.take_while(|far| is_safe(&(edge + Vec2::X * side * far))).last().unwrap_or(0.0)
    };
    let (left, right) = (-spare(-1.0), spare(1.0));
    let margin = wanted.min((right - left) / 2.0);
    avatar.move_to(
        edge + Vec2::X * 0f32.max(left + margin).min(right - margin),
        &room.space,
        tuning,
    );
    avatar.player.balks_at = Some(if way == Facing::Left { Action::Left } else { Action::Right });
}
