//! Where the character is looking, and whom they have had time to recognise.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec2;
use serde::Serialize;

use super::sight::Sight;
use crate::base::geometry::{smoothstep, tile_at};
use crate::base::ids::ThingId;
use crate::base::units::{TILE, Ticks};
use crate::content::tuning::SightTuning;
use crate::content::{Content, Tile};
use crate::enemies::EnemyKey;
use crate::model::action::{Action, Actions};
use crate::model::character::Relationship;
use crate::story::things::Present;
use crate::world::World;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Attention {
    /// In the room, while a mouse is in use.
    pub pointer: Option<Vec2>,
    /// Up (-1) or down (1), and for how much longer: a terminal cannot hold a key.
    glance: (f32, Ticks),
    /// How far each person who is seen or sensed is toward being recognised, from 0 to 1.
    recognition: BTreeMap<ThingId, f32>,
    pub in_reach: BTreeSet<ThingId>,
    pub(super) target: Option<ThingId>,
    /// The enemy that a spell would be cast at, and whether the player chose it.
    pub(super) foe: Option<(EnemyKey, bool)>,
    /// The player chose the target, so something nearer does not take its place.
    pub(super) is_pinned: bool,
    /// How much longer a target is kept after the pointer has left it for its verbs.
    pub(super) lingering: Ticks,
    /// The highlighted entry of the verb list.
    pub verb: usize,
    pub is_aiming: bool,
    pub(super) prompts_latched: bool,
    pub(super) prompts_held: bool,
    #[serde(skip)]
    pub sight: Sight,
}

impl Attention {
    pub fn shows_prompts(&self) -> bool {
        !self.is_aiming || self.prompts_latched || self.prompts_held
    }
}

/// The shape of clear sight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cone {
    pub eye: Vec2,
    pub gaze: Vec2,
    length: f32,
    /// The cosine and sine of half its angle.
    spread: Vec2,
    all_round: f32,
    edge: f32,
}

impl Cone {
    pub fn is_close_to(&self, other: &Self) -> bool {
        (self.eye, self.gaze) == (other.eye, other.gaze) && (self.length - other.length).abs() < 1.0
    }

    /// 1 inside and 0 outside, walls apart.
    pub fn clarity(&self, at: Vec2) -> f32 {
        let (offset, half) = (at - self.eye, self.edge / 2.0);
        let beside = offset.perp_dot(self.gaze).abs() * self.spread.x
            - offset.dot(self.gaze) * self.spread.y;
        let distance = offset.length();
        let outside = beside.max(distance - self.length).min(distance - self.all_round - half);
        1.0 - smoothstep(-half, half, outside)
    }
}

/// Bhaskara's cosine, which is the same on every machine and exact at 0, 60 and 90 degrees.
fn spread_of(sight: &SightTuning) -> Vec2 {
    let squared = (sight.cone_degrees.0 as f32 / 2.0).powi(2);
    let cosine = (32_400.0 - 4.0 * squared) / (32_400.0 + squared);
    Vec2::new(cosine, (1.0 - cosine * cosine).sqrt())
}

impl World {
    pub fn cone(&self, content: &Content) -> Cone {
        let (sight, eye) = (&content.tuning.sight, self.eye(content));
        let (upward, glancing) = self.attention.glance;
        let ahead = Vec2::X * self.player.facing.sign();
        let by_keys =
            if glancing > 0 { Vec2::new(ahead.x * 0.4, upward).normalize() } else { ahead };
        let pointed = self.attention.pointer.and_then(|at| (at - eye).try_normalize());
        Cone {
            eye,
            gaze: pointed.unwrap_or(by_keys),
            length: sight.cone_length.px()
                * (1.0 - sight.numbness.0 * self.reading(content).vignette),
            spread: spread_of(sight),
            all_round: sight.all_round.px(),
            edge: sight.soft_edge.px(),
        }
    }

    /// Whether something that stands at `feet` is in line of sight.
    pub fn sees(&self, feet: Vec2) -> bool {
        self.attention.sight.sees(tile_at(feet - Vec2::Y))
    }

    /// Seen, or near enough to be felt through a wall.
    pub fn senses(&self, present: &Present, content: &Content) -> bool {
        let felt = self.player.is_within(content.tuning.figures.sensed_within, present.at);
        present.thing.is_person() && (felt || self.sees_thing(present))
    }

    /// A head that shows over a crate is enough.
    pub fn sees_thing(&self, present: &Present) -> bool {
        let head = tile_at(present.at - Vec2::Y * (TILE + 1.0));
        let is_open = self.terrain().tile(head.x, head.y) != Tile::Solid;
        self.sees(present.at)
            || (present.thing.is_person() && is_open && self.attention.sight.sees(head))
    }

    /// How someone is regarded, once there has been time to place them.
    pub fn recognised(&self, id: &ThingId, content: &Content) -> Option<Relationship> {
        let had_time = self.attention.recognition.get(id).is_some_and(|share| *share >= 1.0);
        self.story.knowledge.relationship(id, content).filter(|_| had_time)
    }

    /// Nearest first.
    pub fn things_in_sight<'a>(&self, content: &'a Content) -> Vec<Present<'a>> {
        let mut things = self.things(content);
        things.retain(|present| self.sees_thing(present));
        things.sort_by(|a, b| {
            a.at.distance(self.player.at).total_cmp(&b.at.distance(self.player.at))
        });
        things
    }

    /// Forgets the last room, and takes in this one.
    pub fn look_round(&mut self, content: &Content) {
        let Attention { is_aiming, prompts_latched, .. } = self.attention;
        self.attention = Attention { is_aiming, prompts_latched, ..Attention::default() };
        self.strolls.clear();
        self.note((&self.room).into(), content);
        let terrain = content.room(&self.room).terrain();
        self.explored.entry(self.room.clone()).or_default().add_open_air(terrain);
        self.refocus(content);
    }

    /// As if the character had been standing here for a while.
    pub fn settle_attention(&mut self, content: &Content) {
        self.refocus(content);
        self.recognise(1.0, &self.things(content), content);
    }

    pub fn perceive(&mut self, actions: Actions, content: &Content) {
        let (tuning, attention) = (&content.tuning, &mut self.attention);
        attention.pointer = actions.pointer;
        attention.glance = match actions.axis(Action::Up, Action::Down) {
            0.0 => (attention.glance.0, attention.glance.1.saturating_sub(1)),
            upward => (upward, tuning.sight.glance_time.ticks()),
        };
        let things = self.things(content);
        self.stroll(&things);
        self.refocus(content);
        let slowness = 1.0 + self.routine(content) * tuning.figures.routine_slowing.0;
        // A hair more, so that whole ticks add up to 1.
        self.recognise(
            tuning.figures.recognition_time.per_tick() / slowness + 1e-6,
            &things,
            content,
        );
    }

    /// Brings sight, reach and the target up to date with where the player is.
    pub fn refocus(&mut self, content: &Content) {
        let (terrain, eye) = (&self.terrain().clone(), tile_at(self.eye(content)));
        if !self.attention.sight.is_from(eye) {
            self.attention.sight = Sight::from(eye, content.tuning.sight.range.0 as i32, terrain);
            let explored = self.explored.entry(self.room.clone()).or_default();
            explored.add(self.attention.sight.tiles(), terrain);
            explored.add_nearby(eye, content.tuning.sight.round_corners.0, terrain);
        }
        let seen = self.things_in_sight(content);
        let near = seen
            .iter()
            .filter(|present| self.player.is_within(content.tuning.reach.thing, present.at));
        self.attention.in_reach = near.map(|present| present.id.clone()).collect();
        self.choose_target(&seen, content);
        self.choose_foe(content);
    }

    fn recognise(&mut self, gain: f32, things: &[Present], content: &Content) {
        let so_far = |id: &ThingId| self.attention.recognition.get(id).copied().unwrap_or(0.0);
        let sensed = things.iter().filter(|present| self.senses(present, content));
        self.attention.recognition = sensed
            .map(|present| (present.id.clone(), (so_far(present.id) + gain).min(1.0)))
            .collect();
    }

    fn eye(&self, content: &Content) -> Vec2 {
        const BELOW_CROWN: f32 = 6.0;
        self.player.at.with_y(self.player.bounds(&content.tuning.body).min.y + BELOW_CROWN)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::Place;

    #[test]
    fn prompts_that_are_kept_while_aiming_stay_kept_in_the_next_room() {
        let content = Content::shipped();
        let (background, start) =
            (content.game.default_background.get_ref(), Place::start(content));
        let mut world = World::new(0, background.clone(), start.clone(), content);
        for action in [Action::Aim, Action::KeepPrompts] {
            let mut actions = Actions::default();
            actions.press(action);
            world.tick(actions, content);
        }
        world.enter(&start, content);
        assert!(world.attention.is_aiming && world.attention.shows_prompts());
    }
}
