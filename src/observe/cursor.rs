//! The cursor's four states, its changes between them, and the verb list beside it.

use glam::Vec2;

use super::making_way::MakingWay;
use crate::base::colour::Rgb;
use crate::base::geometry::{Bounds, approach};
use crate::base::ids::{EnemyKey, ThingId};
use crate::base::units::TILE;
use crate::content::Content;
use crate::content::picture::Picture;
use crate::model::character::Relationship;
use crate::model::gear::Ability;
use crate::model::interface::CursorState;
use crate::scene::insert::{Cursor, Verb, VerbList};
use crate::sim::queries::seeing::{cone, recognised};
use crate::sim::queries::talk::offers;
use crate::sim::queries::things::{Present, is_flagged, target};
use crate::sim::world::World;

#[derive(Clone, Debug)]
pub struct Reticle {
    from: Cursor,
    to: Cursor,
    /// From 0 to 1.
    progress: f32,
    /// What `to` is on.
    on: Option<Mark>,
}

#[derive(Clone, Debug, PartialEq)]
enum Mark {
    Thing(ThingId),
    Foe(EnemyKey),
}

impl Reticle {
    pub fn settled(world: &World, content: &Content) -> Self {
        let (to, on) = wanted(world, MakingWay::SETTLED, content);
        Self { from: to, to, progress: 1.0, on }
    }

    pub fn tick(&mut self, world: &World, aside: MakingWay, content: &Content) {
        let (to, on) = wanted(world, aside, content);
        if (to.state, &on) != (self.to.state, &self.on) {
            let at_once = [to.state, self.to.state].contains(&CursorState::Aiming);
            (self.from, self.progress) = (self.now(), f32::from(at_once));
            if self.from.opacity == 0.0 {
                self.from.at = to.at;
            }
        }
        (self.to, self.on) = (to, on);
        // A hair more, so that whole ticks add up to 1.
        self.progress =
            approach(self.progress, 1.0, content.tuning.cursor.change_time.per_tick() + 1e-6);
        if to.opacity == 0.0 {
            self.to.at = self.from.at;
        }
    }

    pub fn shown(&self) -> Option<Cursor> {
        Some(self.now()).filter(|cursor| cursor.opacity > 0.0)
    }

    fn now(&self) -> Cursor {
        self.from.mix(self.to, self.progress)
    }
}

pub fn colour_of(present: &Present, world: &World, content: &Content) -> Rgb {
    let cursor = &content.tuning.cursor;
    match recognised(world, present.id, content) {
        Some(relationship) => content.tuning.cues().relationships[&relationship],
        None if present.thing.is_person() => cursor.colour,
        None if is_flagged(world, present.thing, content) => cursor.flagged,
        None => cursor.object,
    }
}

/// A thing's picture may be larger than the part of it that can be pointed at.
fn pictured(present: &Present, content: &Content) -> Bounds {
    let size =
        |picture: &Picture| Vec2::new(picture.width as f32, picture.height as f32) * TILE / 4.0;
    let picture = content.art.sprite(present.thing.art.get_ref());
    picture.map_or(present.bounds(), |picture| Bounds::standing(present.at, size(picture)))
}

/// What the cursor rests on: its place, the state that it calls for, and its colour.
fn marked(
    world: &World,
    aside: MakingWay,
    content: &Content,
) -> Option<(Mark, Bounds, CursorState, Rgb)> {
    let is_pointed_at = |thing: &Present| {
        world.avatar.attention.pointer.is_none_or(|at| thing.bounds().contains(at))
    };
    let thing = target(world, content).filter(is_pointed_at).map(|thing| {
        let state = if thing.thing.is_person() { CursorState::Person } else { CursorState::Object };
        let step = aside.step(thing.thing.art.get_ref(), thing.at, world, content);
        (
            Mark::Thing(thing.id.clone()),
            pictured(&thing, content).moved(step * f32::from(thing.thing.is_person())),
            state,
            colour_of(&thing, world, content),
        )
    });
    // Until there is a spell to cast, an enemy is nothing to point at.
    let can_cast =
        [Ability::Bolt, Ability::Tether].into_iter().any(|spell| world.profile.kit.can(spell));
    let foe =
        world.marked_enemy().filter(|_| can_cast || world.avatar.attention.is_aiming).map(|foe| {
            let hostile = content.tuning.cues().relationships[&Relationship::Hostile];
            (Mark::Foe(foe.key), foe.bounds(), CursorState::Person, hostile)
        });
    if world.avatar.attention.is_aiming || world.is_hunted() {
        foe.or(thing)
    } else {
        thing.or(foe)
    }
}

fn wanted(world: &World, aside: MakingWay, content: &Content) -> (Cursor, Option<Mark>) {
    let (tuning, target) = (&content.tuning.cursor, marked(world, aside, content));
    let (state, colour) = match &target {
        _ if world.avatar.attention.is_aiming => (CursorState::Aiming, tuning.aiming),
        Some((.., state, colour)) => (*state, *colour),
        None => (CursorState::Default, tuning.colour),
    };
    let (shape, cone) = (&tuning.shapes[&state], cone(world, content));
    let bounds = target.as_ref().map(|(_, bounds, ..)| *bounds);
    let at = bounds.map(Bounds::centre).or(world.avatar.attention.pointer);
    let cursor = Cursor {
        state,
        at: at.unwrap_or(cone.eye + cone.gaze * 4.0 * TILE),
        colour,
        turn: f32::from(state == CursorState::Object),
        gap: shape.gap_px.0,
        length: shape.length_px.0,
        thickness: shape.thickness_px.0,
        // With no mouse and nothing to rest on, there is no cursor.
        opacity: if at.is_some() || state == CursorState::Aiming { shape.opacity.0 } else { 0.0 },
        bloom: f32::from(state != CursorState::Aiming),
        // Ticks are enough for an enemy, whose outline must be read.
        brackets: f32::from(
            state == CursorState::Person && matches!(target, Some((Mark::Thing(_), ..))),
        ),
        frame: f32::from(state == CursorState::Object),
        reach: bounds.map_or(Vec2::ZERO, |bounds| bounds.size() / 2.0 + 6.0),
    };
    (cursor, target.map(|(mark, ..)| mark))
}

pub fn verb_list(world: &World, keys: [String; 2], content: &Content) -> Option<VerbList> {
    let is_shown = !world.profile.story.insert_off && world.avatar.attention.shows_prompts();
    let target = target(world, content).filter(|_| is_shown)?;
    let (in_reach, offers) =
        (world.avatar.attention.can_act_on(target.id), offers(world, &target, content));
    let shown = if in_reach { offers.len() } else { 1 };
    Some(VerbList {
        name: world.profile.story.knowledge.name_of(target.id, target.thing).to_owned(),
        verbs: offers[..shown]
            .iter()
            .map(|offer| Verb { label: offer.label.into(), is_new: offer.is_new })
            .collect(),
        selected: in_reach.then_some(world.avatar.attention.verb % shown),
        keys,
        new_word: content.words.insert.new.to_string(),
        next_word: content.words.insert.next.to_string(),
        at: target.at,
        colour: colour_of(&target, world, content),
    })
}
