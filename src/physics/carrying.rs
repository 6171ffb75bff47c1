//! What moving surfaces and zones do to a body before it moves by itself. They move it by sweeps,
//! so they never put it into a wall: one that is pinned stays where it is, and is passed through.

use glam::Vec2;

use super::body::{Body, Meets};
use super::space::{Space, Surface};
use crate::base::units::TICK;
use crate::content::terrain::SKIN;

#[derive(Clone, Copy, Debug)]
pub struct Carried {
    pub at: Vec2,
    /// The step of the surface that it rides on.
    pub ride: Option<Vec2>,
    /// Whether a zone is holding it up.
    pub is_lifted: bool,
}

pub fn carry(space: &Space, mut body: Body) -> Carried {
    let (mut ride, mut is_lifted) = (None, false);
    for surface in &space.surfaces {
        if ride.is_none() && is_riding(body, surface) {
            let top = surface.bounds.min.y;
            let step = surface.moved + Vec2::X * surface.drift;
            body.at = space.slide(body, step.with_y(top - body.at.y));
            // Standing is exact, and the sum above need not be.
            if (body.at.y - top).abs() < SKIN {
                (body.at.y, ride) = (top, Some(step));
            }
        } else if surface.is_solid
            && body.bounds().grown(-Vec2::splat(SKIN)).overlaps(surface.bounds)
        {
            body.at = space.slide(body, surface.moved);
        }
    }
    for zone in &space.zones {
        if body.meets(Meets::Zones) && zone.bounds.contains(body.bounds().centre()) {
            body.at = space.slide(body, zone.push * TICK);
            is_lifted |= zone.push.y < 0.0;
        }
    }
    Carried { at: body.at, ride, is_lifted }
}

/// Its feet were on the surface a tick ago, or the surface has come up under them.
fn is_riding(body: Body, surface: &Surface) -> bool {
    let (was, own) = (surface.bounds.moved(-surface.moved), body.bounds());
    let heights = was.min.y.min(surface.bounds.min.y) - SKIN..=was.min.y + SKIN;
    body.meets(Meets::Carriers)
        && heights.contains(&body.at.y)
        && own.min.x < was.max.x
        && was.min.x < own.max.x
}
