//! Where the character is looking, what the cursor is on, and whom they have had time to recognise.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec2;

use crate::base::geometry::{Bounds, tile_at};
use crate::base::ids::{EnemyKey, ThingId};
use crate::base::units::Ticks;
use crate::sim::sight::line_of_sight::Sight;

#[derive(Clone, Debug, Default)]
pub struct Attention {
    /// In the room, while a mouse is in use.
    pub pointer: Option<Vec2>,
    /// Up (-1) or down (1), and for how much longer: a terminal cannot hold a key.
    pub glance: (f32, Ticks),
    /// How far each person who is seen or sensed is toward being recognised, from 0 to 1.
    pub recognition: BTreeMap<ThingId, f32>,
    pub in_reach: BTreeSet<ThingId>,
    pub target: Option<ThingId>,
    /// The enemy that a spell would be cast at, and whether the player chose it.
    pub enemy: Option<(EnemyKey, bool)>,
    /// The player chose the target, so something nearer does not take its place.
    pub is_pinned: bool,
    /// How much longer a target is kept after the pointer has left it for its verbs.
    pub lingering: Ticks,
    /// The highlighted entry of the verb list.
    pub verb: usize,
    pub is_offered_new_verb: bool,
    pub is_aiming: bool,
    pub prompts_latched: bool,
    pub prompts_held: bool,
    pub sight: Sight,
}

impl Attention {
    pub fn shows_prompts(&self) -> bool {
        !self.is_aiming || self.prompts_latched || self.prompts_held
    }

    pub fn can_act_on(&self, id: &ThingId) -> bool {
        self.in_reach.contains(id) && self.shows_prompts()
    }

    pub fn rest_cursor_on(&mut self, id: &ThingId) {
        (self.target, self.verb, self.is_pinned) = (Some(id.clone()), 0, true);
    }

    /// Keeps only what the player has switched on.
    pub fn forget_room(&mut self) {
        let Self { is_aiming, prompts_latched, .. } = *self;
        *self = Self { is_aiming, prompts_latched, ..Self::default() };
    }

    /// Whether something that stands at `feet` is in line of sight.
    pub fn sees(&self, feet: Vec2) -> bool {
        self.sight.sees(tile_at(feet - Vec2::Y))
    }

    /// Its feet, its head or either side is enough.
    pub fn sees_body(&self, bounds: Bounds) -> bool {
        let body = bounds.grown(-Vec2::splat(2.0));
        let corners =
            [body.min, body.max, body.min.with_y(body.max.y), body.max.with_y(body.min.y)];
        corners.into_iter().any(|corner| self.sight.sees(tile_at(corner)))
    }
}
