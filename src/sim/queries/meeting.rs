//! Whether the player has come to something that a new player is to be told about.

use glam::Vec2;

use super::mouths::{crawlway_mouths, hole_mouths};
use super::reach::{cold_lantern_near, is_passing, lock_on};
use super::seeing::{enemies_sensed, sees_thing, senses_person};
use super::things::things_here;
use crate::base::geometry::Bounds;
use crate::base::units::TILE;
use crate::content::Content;
use crate::content::machines::MachineKind;
use crate::content::rules::Meeting;
use crate::content::terrain::Gate;
use crate::sim::state::State;

pub fn is_meeting(state: &State, what: Meeting, content: &Content) -> bool {
    let (player, attention) = (&state.avatar.player, &state.avatar.attention);
    let (room, near) = (&state.room.layout, content.tuning.reach.invitation);
    let is_near = |feet: Vec2| is_passing(state, feet, content);
    let around = Bounds::sized(state.avatar.steered_at(), Vec2::ZERO).grown(Vec2::splat(near.px()));
    let gate = |wanted: Gate| {
        let mut gates = state.terrain().gates_under(around);
        gates.any(|(tile, gate)| gate == wanted && is_near((tile.as_vec2() + 0.5) * TILE))
    };
    // One that is on has been understood.
    let machine = |is_wanted: fn(&MachineKind) -> bool| {
        let mut machines = room.machines.iter().zip(&state.room.machinery.states);
        machines.any(|(each, now)| {
            is_wanted(&each.kind) && now.count == 0 && is_near(each.bounds.feet())
        })
    };
    match what {
        Meeting::Target => {
            attention.target.is_some()
                && !state.profile.story.insert_off
                && player.velocity.x == 0.0
        }
        Meeting::NewVerb => attention.is_offered_new_verb,
        Meeting::Figure => {
            let people = things_here(state, content).into_iter().filter(|present| {
                senses_person(state, present, content) && !sees_thing(state, present)
            });
            let enemies = enemies_sensed(state, content).map(|enemy| enemy.at);
            people.map(|person| person.at).chain(enemies).any(|at| player.is_within(near, at))
        }
        Meeting::LockedDoor => (room.exits.iter())
            .any(|exit| is_near(exit.at) && lock_on(state, &room.id, exit, content).is_some()),
        Meeting::Lantern => {
            state.profile.lantern.is_none() && cold_lantern_near(state, content).is_some()
        }
        Meeting::ShadeDoor => gate(Gate::Shade),
        Meeting::CrackedFloor => gate(Gate::Slam),
        Meeting::Ring => machine(|kind| matches!(kind, MachineKind::Ring(_))),
        Meeting::Lever => machine(|kind| matches!(kind, MachineKind::Lever)),
        Meeting::Bell => machine(|kind| matches!(kind, MachineKind::Bell)),
        Meeting::FairyHole => hole_mouths(state.terrain(), around).any(is_near),
        Meeting::Crawlway => crawlway_mouths(state.terrain(), around).any(|(at, _)| is_near(at)),
        Meeting::FairyRing => machine(|kind| matches!(kind, MachineKind::FairyRing)),
        Meeting::Wick => machine(|kind| matches!(kind, MachineKind::Wick(_))),
        Meeting::Latch => machine(|kind| matches!(kind, MachineKind::Latch)),
        Meeting::Mirror => machine(|kind| matches!(kind, MachineKind::Mirror(_))),
        Meeting::Cover => state.room.space.covers.iter().any(|cover| cover.overlaps(around)),
        Meeting::Beam => state.room.space.glares.iter().any(|glare| around.contains(glare.spot)),
    }
}
