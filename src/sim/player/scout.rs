//! The fairy as a body that is steered. She fits fairy holes, and keeps out of water.

use glam::Vec2;

use super::Avatar;
use crate::base::units::TICK;
use crate::content::tuning::{FairyTuning, Tuning};
use crate::model::character::Form;
use crate::physics::{Body, Meets, Space, carry};

/// Whether the scout could be there.
pub fn has_room(body: Body, at: Vec2, space: &Space) -> bool {
    space.fits(body, at) && !is_wet(body.moved_to(at), space)
}

fn is_wet(body: Body, space: &Space) -> bool {
    space.water_at(body.bounds().centre()).is_some()
}

/// Where she ends that goes along each axis in turn.
fn glide(mut body: Body, step: Vec2, space: &Space) -> Vec2 {
    for part in [step.with_y(0.0), step.with_x(0.0)] {
        let next = body.moved_to(space.slide(body, part));
        body = if is_wet(next, space) && !is_wet(body, space) { body } else { next };
    }
    body.at
}

/// How far she must go to one side to get on along `way`, so that a hole takes no aiming.
fn to_opening(body: Body, way: Vec2, space: &Space, tuning: &FairyTuning) -> Option<Vec2> {
    const STEP: f32 = 2.0;
    let search = |side: Vec2| {
        let shifts = (1..=(tuning.corner_help.px() / STEP) as u32).map(|n| side * n as f32 * STEP);
        let mut open = shifts.take_while(|shift| has_room(body, body.at + *shift, space));
        open.find(|shift| has_room(body, body.at + *shift + way * body.size.x, space))
    };
    let openings = [way.perp(), -way.perp()].into_iter().filter_map(search);
    openings.min_by(|a, b| a.length().total_cmp(&b.length()))
}

impl Avatar {
    pub fn scout(&self, tuning: &FairyTuning) -> Body {
        let mask = Body::FLIER | Meets::FairyHoles;
        let mask = if self.form == Form::Shade { mask - Meets::ShadeDoors } else { mask };
        Body { at: self.fairy.at, size: Vec2::splat(tuning.size_px.0), mask }
    }

    /// What her leash is tied to, and where she sets out from.
    pub fn anchor(&self, tuning: &Tuning) -> Vec2 {
        let player = &self.player;
        let middle = match player.is_swimming() {
            true => player.eye(&tuning.body),
            false => player.bounds(&tuning.body).centre(),
        };
        middle + Vec2::Y * tuning.fairy.size_px.0 / 2.0
    }

    /// In px.
    pub fn leash(&self, tuning: &FairyTuning) -> f32 {
        let lies_still = self.player.is_flat && self.player.velocity.x == 0.0;
        if lies_still { tuning.prone_leash } else { tuning.leash }.px()
    }

    /// One tick of flight along `way`. Returns whether she can stay out.
    pub fn fly(&mut self, way: Vec2, space: &Space, tuning: &Tuning) -> bool {
        let (rules, anchor) = (&tuning.fairy, self.anchor(tuning));
        let (mut body, stride) = (self.scout(rules), rules.speed.px_per_second() * TICK);
        body.at = carry(space, body).at;
        if is_wet(body, space) {
            body.at = space.slide(body, -Vec2::Y * stride);
        }
        let mut to = glide(body, way.normalize_or_zero() * stride, space);
        if to == body.at && way.length() == 1.0 {
            let shift = to_opening(body, way, space, rules).unwrap_or_default();
            to = glide(body, shift.clamp_length_max(stride), space);
        }
        let leashed = anchor + (to - anchor).clamp_length_max(self.leash(rules));
        let pull = (leashed - to).clamp_length_max(4.0 * stride);
        let pulled =
            if leashed.distance(to) < 0.01 { to } else { glide(body.moved_to(to), pull, space) };
        // A wall may keep the leash from drawing her back, and must not let her slip along it.
        let is_slipping =
            pulled.distance(anchor) > self.leash(rules).max(body.at.distance(anchor)) + 0.01;
        let was_at =
            std::mem::replace(&mut self.fairy.at, if is_slipping { body.at } else { pulled });
        self.fairy.heading = way.try_normalize().or(self.fairy.heading);
        let is_drowned = is_wet(self.scout(rules), space) && self.fairy.at.y >= was_at.y;
        !is_drowned && self.fairy.at.distance(anchor) <= self.leash(rules) + rules.snags_beyond.px()
    }
}
