//! What the character sees, senses and recognises.

use glam::Vec2;

use super::things::{Present, things_here};
use crate::base::geometry::tile_at;
use crate::base::ids::ThingId;
use crate::base::units::TILE;
use crate::content::room::Beacon;
use crate::content::{Content, Tile};
use crate::model::character::Relationship;
use crate::sim::enemies::Enemy;
use crate::sim::player::Avatar;
use crate::sim::sight::cone::Cone;
use crate::sim::state::State;

pub fn cone(state: &State, content: &Content) -> Cone {
    let (tuning, Avatar { player, attention, fairy, .. }) = (&content.tuning, &state.avatar);
    let ((eye, _), (upward, glancing)) = (state.avatar.eye(tuning), attention.glance);
    let ahead = fairy.heading.unwrap_or(Vec2::X * player.facing.sign());
    let by_keys = if glancing > 0 { Vec2::new(ahead.x * 0.4, upward).normalize() } else { ahead };
    let pointed = attention.pointer.and_then(|at| (at - eye).try_normalize());
    Cone::new(eye, pointed.unwrap_or(by_keys), state.reading(tuning).vignette, &tuning.sight)
}

/// A head that shows over a crate is enough.
pub fn sees_thing(state: &State, present: &Present) -> bool {
    let (attention, head) = (&state.avatar.attention, tile_at(present.at - Vec2::Y * (TILE + 1.0)));
    let is_open = state.terrain().tile(head.x, head.y) != Tile::Solid;
    attention.sees(present.at)
        || (present.thing.is_person() && is_open && attention.sight.sees(head))
}

/// Seen, or near enough to be felt through a wall.
pub fn senses_person(state: &State, present: &Present, content: &Content) -> bool {
    let felt = state.avatar.attends_within(content.tuning.figures.sensed_within, present.at);
    present.thing.is_person() && (felt || sees_thing(state, present))
}

/// Those that are near enough to be felt, and are not seen.
pub fn enemies_sensed<'a>(
    state: &'a State,
    content: &Content,
) -> impl Iterator<Item = &'a Enemy> + use<'a> {
    let (avatar, within) = (&state.avatar, content.tuning.figures.sensed_within);
    state.room.battle.enemies.iter().filter(move |enemy| {
        !avatar.attention.sees_body(enemy.bounds())
            && !enemy.is_buried()
            && !enemy.is_unseen
            && avatar.player.is_within(within, enemy.at)
    })
}

/// How someone is regarded, once there has been time to place them.
pub fn recognised(state: &State, id: &ThingId, content: &Content) -> Option<Relationship> {
    let had_time = state.avatar.attention.recognition.get(id).is_some_and(|share| *share >= 1.0);
    state.profile.story.knowledge.relationship(id, content).filter(|_| had_time)
}

/// Nearest first.
pub fn things_in_sight<'a>(state: &State, content: &'a Content) -> Vec<Present<'a>> {
    let (mut things, player) = (things_here(state, content), state.avatar.steered_at());
    things.retain(|present| sees_thing(state, present));
    things.sort_by(|a, b| a.at.distance(player).total_cmp(&b.at.distance(player)));
    things
}

/// The beacons of this room that exist at this hour.
pub fn beacons_here<'a>(
    state: &'a State,
    content: &Content,
) -> impl Iterator<Item = &'a Beacon> + use<'a> {
    let period = state.profile.period(content);
    state.room.layout.beacons.iter().filter(move |beacon| beacon.exists_in(period))
}
