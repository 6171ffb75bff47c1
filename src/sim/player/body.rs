//! The player's body. `movement` moves it.

use glam::Vec2;

use crate::base::geometry::{Bounds, Facing};
use crate::base::units::{Ticks, Tiles};
use crate::content::terrain::span;
use crate::content::tuning::{BodySize, Jump};
use crate::model::action::{Action, Actions, Buffer};
use crate::model::character::{Stance, Support};
use crate::physics::safety::is_in_crawlway;
use crate::physics::{Body, Mask, Space};

#[derive(Clone, Debug)]
pub struct Player {
    /// The middle of the feet.
    pub at: Vec2,
    /// In px a second.
    pub velocity: Vec2,
    /// What they last rode on went this far sideways in a tick, and so does their jump from it.
    pub lent: f32,
    /// Something has thrown them upward, so letting go of Jump does not cut it short.
    pub is_launched: bool,
    /// A swing has thrown them forward, and they fly on until they steer.
    pub is_flung: bool,
    pub facing: Facing,
    pub chosen_stance: Stance,
    /// Crouched, by choice or because the ceiling is low.
    pub low: bool,
    /// Lying flat, and so low too: by stance, by `is_ducking`, or in a crawlway.
    pub is_flat: bool,
    /// They lay down with Down, and get up for whatever they do next but crawling in cover.
    pub is_ducking: bool,
    pub support: Support,
    pub coyote: Ticks,
    pub buffer: Buffer,
    /// Where a hazard sends the player back to, and where a saved game resumes.
    pub safe_ground: Vec2,
    /// The direction that took them into a hazard. It does nothing until it is pressed anew.
    pub balks_at: Option<Action>,
}

impl Player {
    pub(super) fn at_rest(at: Vec2, facing: Facing, stance: Stance) -> Self {
        Self {
            at,
            velocity: Vec2::ZERO,
            lent: 0.0,
            is_launched: false,
            is_flung: false,
            facing,
            chosen_stance: stance,
            low: true,
            is_flat: false,
            is_ducking: false,
            support: Support::Air,
            coyote: 0,
            buffer: Buffer::default(),
            safe_ground: at,
            balks_at: None,
        }
    }

    /// A player at rest at `at`, or as near to it as a body fits in Light.
    pub fn placed(
        at: Vec2,
        facing: Facing,
        stance: Stance,
        space: &Space,
        size: &BodySize,
    ) -> Self {
        let is_cramped = is_in_crawlway(at, space.firm(), size);
        let at = if is_cramped { at } else { space.firm().nearest_room_for(at, size.size(true)) };
        let mut player = Self::at_rest(at, facing, stance);
        player.is_flat = is_cramped || stance == Stance::Prone;
        player.low = player.is_flat
            || stance == Stance::Crouch
            || space.firm().blocks(size.bounds(player.at, false));
        if space.is_standing(player.body(Body::WALKER, size)) {
            player.support = Support::Ground;
        }
        player
    }

    pub fn heed(&mut self, actions: Actions) -> Actions {
        self.balks_at = self.balks_at.filter(|way| actions.holds(*way) && !actions.presses(*way));
        self.balks_at.map_or(actions, |way| actions.without(way))
    }

    pub fn body(&self, mask: Mask, size: &BodySize) -> Body {
        Body { at: self.at, size: self.size(size), mask }
    }

    pub fn size(&self, size: &BodySize) -> Vec2 {
        if self.is_flat { size.lying() } else { size.size(self.low) }
    }

    pub fn eye(&self, size: &BodySize) -> Vec2 {
        const BELOW_CROWN: f32 = 6.0;
        self.at.with_y(self.bounds(size).min.y + BELOW_CROWN)
    }

    pub fn stance(&self) -> Stance {
        match (self.is_flat, self.low) {
            (true, _) => Stance::Prone,
            (false, true) => Stance::Crouch,
            (false, false) => self.chosen_stance,
        }
    }

    pub fn bounds(&self, body: &BodySize) -> Bounds {
        Bounds::standing(self.at, self.size(body))
    }

    pub fn columns(&self, body: &BodySize) -> std::ops::RangeInclusive<i32> {
        let bounds = self.bounds(body);
        span(bounds.min.x, bounds.max.x)
    }

    pub fn is_grounded(&self) -> bool {
        self.support == Support::Ground
    }

    pub fn is_swimming(&self) -> bool {
        self.support == Support::Water
    }

    /// Throws them so that they rise by `height` px.
    pub fn launch(&mut self, height: f32, jump: &Jump) {
        self.velocity.y = -(2.0 * jump.gravity() * height).sqrt();
        (self.support, self.coyote, self.is_launched) = (Support::Air, 0, true);
    }

    pub fn is_within(&self, reach: Tiles, of: Vec2) -> bool {
        of.distance(self.at) <= reach.px()
    }

    pub fn let_go_of_ladder(&mut self) {
        if self.is_climbing() {
            self.support = Support::Air;
        }
    }

    pub fn is_climbing(&self) -> bool {
        matches!(self.support, Support::Ladder { .. })
    }
}
