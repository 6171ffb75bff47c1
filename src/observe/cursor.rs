//! The cursor's four states, its changes between them, and the verb list beside it.

use glam::Vec2;

use crate::base::colour::Rgb;
use crate::base::geometry::approach;
use crate::base::ids::ThingId;
use crate::base::units::TILE;
use crate::content::Content;
use crate::scene::insert::{Cursor, CursorState, Verb, VerbList};
use crate::story::things::Present;
use crate::world::World;

#[derive(Clone, Debug)]
pub struct Reticle {
    from: Cursor,
    to: Cursor,
    /// From 0 to 1.
    progress: f32,
    /// The thing that `to` is on.
    on: Option<ThingId>,
}

impl Reticle {
    pub fn settled(world: &World, content: &Content) -> Self {
        let (to, on) = wanted(world, content);
        Self { from: to, to, progress: 1.0, on }
    }

    pub fn tick(&mut self, world: &World, content: &Content) {
        let (to, on) = wanted(world, content);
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
    let (cursor, figures) = (&content.tuning.cursor, &content.tuning.figures);
    match world.recognised(present.id, content) {
        Some(relationship) => figures.colours[&relationship],
        None if present.thing.is_person() => cursor.colour,
        None if world.is_flagged(present.thing, content) => cursor.flagged,
        None => cursor.object,
    }
}

fn wanted(world: &World, content: &Content) -> (Cursor, Option<ThingId>) {
    let (tuning, pointer) = (&content.tuning.cursor, world.attention.pointer);
    let target = world
        .target(content)
        .filter(|target| pointer.is_none_or(|at| target.bounds().contains(at)));
    let state = match target {
        _ if world.attention.is_aiming => CursorState::Aiming,
        Some(target) if target.thing.is_person() => CursorState::Person,
        Some(_) => CursorState::Object,
        None => CursorState::Default,
    };
    let (shape, cone) = (&tuning.shapes[&state], world.cone(content));
    let at = target.map(|target| target.bounds().centre()).or(pointer);
    let cursor = Cursor {
        state,
        at: at.unwrap_or(cone.eye + cone.gaze * 4.0 * TILE),
        colour: match target {
            _ if state == CursorState::Aiming => tuning.aiming,
            Some(target) => colour_of(&target, world, content),
            None => tuning.colour,
        },
        turn: f32::from(state == CursorState::Object),
        gap: shape.gap_px.0,
        length: shape.length_px.0,
        thickness: shape.thickness_px.0,
        // With no mouse and nothing to rest on, there is no cursor.
        opacity: if at.is_some() || state == CursorState::Aiming { shape.opacity.0 } else { 0.0 },
        bloom: f32::from(state != CursorState::Aiming),
        brackets: f32::from(state == CursorState::Person),
        frame: f32::from(state == CursorState::Object),
        reach: target
            .map_or(Vec2::splat(shape.gap_px.0), |target| target.bounds().size() / 2.0 + 6.0),
    };
    (cursor, target.map(|target| target.id.clone()))
}

pub fn verb_list(world: &World, keys: [String; 2], content: &Content) -> Option<VerbList> {
    let is_shown = !world.story.insert_off && world.attention.shows_prompts();
    let target = world.target(content).filter(|_| is_shown)?;
    let (in_reach, offers) = (world.can_act_on(&target), world.offers(&target, content));
    let shown = if in_reach { offers.len() } else { 1 };
    Some(VerbList {
        name: world.name_of(target.id, target.thing).to_owned(),
        verbs: offers[..shown]
            .iter()
            .map(|offer| Verb { label: offer.label.into(), is_new: offer.is_new })
            .collect(),
        selected: in_reach.then_some(world.attention.verb % shown),
        keys,
        at: target.at.with_y(if in_reach {
            target.at.y.min(world.player.at.y)
        } else {
            target.at.y
        }) - Vec2::Y * 2.75 * TILE,
        colour: colour_of(&target, world, content),
    })
}
