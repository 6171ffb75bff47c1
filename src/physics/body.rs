//! A thing that moves, as much of it as collision needs.

use enumset::{EnumSet, EnumSetType};
use glam::Vec2;

use crate::base::geometry::Bounds;

/// What a body may or may not heed. Walls and solid surfaces stop every body.
#[derive(Debug, EnumSetType)]
pub enum Meets {
    ShadeDoors,
    /// It comes to rest on footing, and so on platforms too.
    Footing,
    /// It goes with a moving surface that it rests on.
    Carriers,
    Zones,
    /// It is small enough to go into them.
    FairyHoles,
}

pub type Mask = EnumSet<Meets>;

#[derive(Clone, Copy, Debug)]
pub struct Body {
    /// The middle of its feet.
    pub at: Vec2,
    /// Zero for a point, which grazes past corners.
    pub size: Vec2,
    pub mask: Mask,
}

impl Body {
    pub const WALKER: Mask =
        enumset::enum_set!(Meets::ShadeDoors | Meets::Footing | Meets::Carriers | Meets::Zones);
    pub const FLIER: Mask = enumset::enum_set!(Meets::ShadeDoors | Meets::Zones);

    pub fn bounds(self) -> Bounds {
        Bounds::standing(self.at, self.size)
    }

    pub fn moved_to(self, at: Vec2) -> Self {
        Self { at, ..self }
    }

    pub fn meets(self, what: Meets) -> bool {
        self.mask.contains(what)
    }
}
