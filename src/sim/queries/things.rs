//! The people, objects and items that are in the room now.

use glam::Vec2;

use super::conditions::meets;
use crate::base::geometry::{Bounds, Facing};
use crate::base::ids::ThingId;
use crate::base::units::{TICK, TILE};
use crate::content::Content;
use crate::content::room::Placement;
use crate::content::story::{Thing, ThingKind};
use crate::model::place::Place;
use crate::sim::state::State;

#[derive(Clone, Copy)]
pub struct Present<'a> {
    pub id: &'a ThingId,
    pub thing: &'a Thing,
    pub at: Vec2,
    pub facing: Facing,
    pub is_walking: bool,
}

impl<'a> Present<'a> {
    fn standing(id: &ThingId, at: Vec2, content: &'a Content) -> Option<Self> {
        let (id, thing) = content.story.things.get_key_value(id)?;
        Some(Self { id, thing, at, facing: Facing::Right, is_walking: false })
    }

    /// What a pointer must be over.
    pub fn bounds(&self) -> Bounds {
        let tiles = match self.thing.kind {
            ThingKind::Person => Vec2::new(1.25, 1.75),
            ThingKind::Object => Vec2::new(1.5, 1.5),
            ThingKind::Item => Vec2::new(1.0, 1.0),
        };
        Bounds::standing(self.at, tiles * TILE)
    }
}

pub fn things_here<'a>(state: &State, content: &'a Content) -> Vec<Present<'a>> {
    let belongings = &state.profile.story.belongings;
    let authored = state.room.layout.things.iter().filter(|placement| {
        !belongings.moved.contains(placement.id.get_ref()) && meets(state, &placement.when, content)
    });
    let placed = belongings.placed.iter().filter(|(_, place)| place.room == *state.room.id());
    let placed = placed.filter_map(|(id, place)| {
        Present::standing(id, state.room.carried(place.at, &content.tuning), content)
    });
    authored.filter_map(|placement| present(state, placement, content)).chain(placed).collect()
}

/// What the cursor rests on.
pub fn target<'a>(state: &State, content: &'a Content) -> Option<Present<'a>> {
    let id = state.avatar.attention.target.as_ref()?;
    things_here(state, content).into_iter().find(|present| present.id == id)
}

/// The same, if its verbs can be done from here.
pub fn target_in_reach<'a>(state: &State, content: &'a Content) -> Option<Present<'a>> {
    target(state, content).filter(|target| state.avatar.attention.can_act_on(target.id))
}

/// Where it has been put down, or else where a room has it just now.
pub fn whereabouts(state: &State, id: &ThingId, content: &Content) -> Option<Place> {
    state.profile.story.belongings.placed.get(id).cloned().or_else(|| {
        content.outlines().find_map(|room| {
            let is_it =
                |each: &&Placement| each.id.get_ref() == id && meets(state, &each.when, content);
            Some(Place::new(&room.id, room.things.iter().find(is_it)?.at.get_ref().tiles_to_px()))
        })
    })
}

pub fn is_flagged(state: &State, thing: &Thing, content: &Content) -> bool {
    thing.flagged.as_ref().is_some_and(|when| meets(state, when, content))
}

/// People who pace stop for a player who comes near, and everyone turns to look.
fn present<'a>(state: &State, placement: &Placement, content: &'a Content) -> Option<Present<'a>> {
    let (player, tuning) = (&state.avatar.player, &content.tuning);
    let mut present =
        Present::standing(placement.id.get_ref(), placement.at.get_ref().tiles_to_px(), content)?;
    present.facing = placement.facing.unwrap_or(present.facing);
    if let Some(length) = placement.paces {
        let ticks = state.room.strolls.get(present.id).copied().unwrap_or(0);
        let walked = f64::from(ticks) * f64::from(tuning.speed.stroll.px_per_second() * TICK);
        let lap = (walked / f64::from(length.px()) % 2.0) as f32;
        present.at.x += lap.min(2.0 - lap) * length.px();
        present.facing = if lap < 1.0 { Facing::Right } else { Facing::Left };
        present.is_walking = true;
    }
    if present.thing.is_person() && player.is_within(tuning.reach.notice, present.at) {
        present.facing = Facing::of(player.at.x - present.at.x).unwrap_or(present.facing);
        present.is_walking = false;
    }
    Some(present)
}
