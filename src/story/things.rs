//! The people, objects and items that are in the room now.

use glam::Vec2;

use crate::base::geometry::{Bounds, Facing};
use crate::base::ids::ThingId;
use crate::base::units::{TICK, TILE};
use crate::content::Content;
use crate::content::room::Placement;
use crate::content::story::{Thing, ThingKind};
use crate::world::{Place, World};

#[derive(Clone, Copy)]
pub struct Present<'a> {
    pub id: &'a ThingId,
    pub thing: &'a Thing,
    pub at: Vec2,
    pub facing: Facing,
    pub is_walking: bool,
}

impl Present<'_> {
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

impl World {
    pub fn things<'a>(&self, content: &'a Content) -> Vec<Present<'a>> {
        let belongings = &self.story.belongings;
        let authored = content.room(&self.room).things.iter().filter(|placement| {
            !belongings.moved.contains(placement.id.get_ref())
                && self.meets(&placement.when, content)
        });
        let placed = belongings.placed.iter().filter(|(_, place)| place.room == self.room);
        let placed = placed.filter_map(|(id, place)| {
            let (id, thing) = content.story.things.get_key_value(id)?;
            Some(Present {
                id,
                thing,
                at: place.at.as_given(),
                facing: Facing::Right,
                is_walking: false,
            })
        });
        authored.map(|placement| self.present(placement, content)).chain(placed).collect()
    }

    /// Where it has been put down, or else where a room has it just now.
    pub fn whereabouts(&self, id: &ThingId, content: &Content) -> Option<Place> {
        let authored = content.rooms.values().find_map(|room| {
            let is_it =
                |each: &&Placement| each.id.get_ref() == id && self.meets(&each.when, content);
            let placement = room.things.iter().find(is_it)?;
            Some(Place::new(room.id.clone(), placement.at.get_ref().tiles_to_px()))
        });
        self.story.belongings.placed.get(id).cloned().or(authored)
    }

    /// People who pace stop for a player who comes near, and everyone turns to look.
    fn present<'a>(&self, placement: &'a Placement, content: &'a Content) -> Present<'a> {
        let (id, tuning) = (placement.id.get_ref(), &content.tuning);
        let (thing, at) = (&content.story.things[id], placement.at.get_ref().tiles_to_px());
        let facing = placement.facing.unwrap_or(Facing::Right);
        let mut present = Present { id, thing, at, facing, is_walking: placement.paces.is_some() };
        if let Some(length) = placement.paces {
            let ticks = self.strolls.get(id).copied().unwrap_or(0);
            let walked = f64::from(ticks) * f64::from(tuning.speed.stroll.px_per_second() * TICK);
            let lap = (walked / f64::from(length.px()) % 2.0) as f32;
            present.at.x += lap.min(2.0 - lap) * length.px();
            present.facing = if lap < 1.0 { Facing::Right } else { Facing::Left };
        }
        if thing.is_person() && self.player.is_within(tuning.reach.notice, present.at) {
            present.facing = Facing::of(self.player.at.x - present.at.x).unwrap_or(present.facing);
            present.is_walking = false;
        }
        present
    }

    pub fn stroll(&mut self, things: &[Present]) {
        for walker in things.iter().filter(|present| present.is_walking) {
            let ticks = self.strolls.entry(walker.id.clone()).or_default();
            *ticks = ticks.wrapping_add(1);
        }
    }

    pub fn is_flagged(&self, thing: &Thing, content: &Content) -> bool {
        thing.flagged.as_ref().is_some_and(|when| self.meets(when, content))
    }

    /// What the character would call it.
    pub fn name_of<'a>(&self, id: &ThingId, thing: &'a Thing) -> &'a str {
        let stranger = thing.stranger.as_ref().filter(|_| !self.story.knowledge.knows(&id.into()));
        stranger.unwrap_or(&thing.name)
    }
}
