//! Something that flies straight until it meets a wall or has gone its distance.

use glam::Vec2;

use crate::base::geometry::Bounds;
use crate::base::units::{TICK, TILE};
use crate::physics::{Body, Mask, Meets, Space, carry};

#[derive(Clone, Debug)]
pub struct Missile {
    /// Its middle.
    pub at: Vec2,
    pub velocity: Vec2,
    size: Vec2,
    /// In px.
    left: f32,
    mask: Mask,
}

impl Missile {
    /// No wind turns it, since its line has been shown or aimed.
    pub fn new(at: Vec2, velocity: Vec2, distance: f32, size: Vec2) -> Self {
        Self { at, velocity, size, left: distance, mask: Meets::ShadeDoors.into() }
    }

    /// It runs along footing, and so rides on footing that moves.
    pub fn along_the_ground(self) -> Self {
        Self { mask: self.mask | Meets::Carriers, ..self }
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.at, self.size)
    }

    pub fn be_carried(&mut self, space: &Space) {
        if self.mask.contains(Meets::Carriers) {
            let body = Body { at: self.bounds().feet(), size: self.size, mask: self.mask };
            self.at += carry(space, body).at - body.at;
        }
    }

    /// Its box at steps along the way that it will go.
    pub fn course(&self, space: &Space) -> Vec<Bounds> {
        const APART: f32 = TILE * 0.7;
        let (mut ahead, mut marked, mut boxes) = (self.clone(), self.at, Vec::new());
        while ahead.fly(space) {
            if ahead.at.distance(marked) >= APART {
                marked = ahead.at;
                boxes.push(ahead.bounds());
            }
        }
        boxes
    }

    /// Returns whether it is still flying. Only its middle meets walls.
    pub fn fly(&mut self, space: &Space) -> bool {
        let middle = Body { at: self.at, size: Vec2::ZERO, mask: self.mask };
        let sweep = space.sweep(middle, self.velocity * TICK);
        self.at = sweep.at;
        self.left -= self.velocity.length() * TICK;
        self.left > 0.0 && sweep.obstacle.is_none()
    }
}
