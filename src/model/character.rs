//! States of the character.

use crate::base::geometry::Facing;
use crate::base::named::{Named, named_enum};

named_enum! {
    /// How the player moves, from fastest to most careful.
    #[non_exhaustive]
    pub enum Stance as "stance" {
        Sprint = "sprint",
        Walk = "walk",
        Careful = "careful",
        Crouch = "crouch",
        Prone = "prone",
    }
}

impl Stance {
    /// It wraps, and leaves Prone out until that has been learnt.
    pub(crate) fn stepped_down(self, can_lie: bool) -> Self {
        match self.cycled(1) {
            Self::Prone if !can_lie => Self::Sprint,
            next => next,
        }
    }

    pub(crate) fn stepped_up(self) -> Self {
        Self::ALL[self.index().saturating_sub(1)]
    }
}

named_enum! {
    /// What the player is made of just now.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Form as "form" {
        #[default]
        Light = "light",
        Shade = "shade",
    }
}

named_enum! {
    /// How the character regards someone.
    #[non_exhaustive]
    pub enum Relationship as "relationship" {
        Friend = "friend",
        Acquaintance = "acquaintance",
        OfInterest = "of-interest",
        Hostile = "hostile",
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Support {
    Ground,
    Air,
    Water,
    Ladder { column: i32 },
}

/// As much of the player's body as the controls need to know.
#[derive(Clone, Copy)]
pub struct Posture {
    pub support: Support,
    pub facing: Facing,
    pub is_scouting: bool,
    /// The scout is.
    pub is_at_ring: bool,
}

impl Posture {
    pub fn is_grounded(self) -> bool {
        self.support == Support::Ground
    }

    pub fn is_climbing(self) -> bool {
        matches!(self.support, Support::Ladder { .. })
    }
}

named_enum! {
    /// Why something that the player tried did nothing.
    pub enum Refusal as "refusal" {
        NoFlow = "no-flow",
        FlowFull = "flow-full",
        NoJar = "no-jar",
        Unhurt = "unhurt",
        NoTarget = "no-target",
        TooStrong = "too-strong",
        InDoor = "in-door",
        Learning = "learning",
        TooWarm = "too-warm",
        Hunted = "hunted",
        Armoured = "armoured",
        Rehearsing = "rehearsing",
        Shielded = "shielded",
        Shelled = "shelled",
        Mirrored = "mirrored",
        Unlit = "unlit",
        Shut = "shut",
        Guarded = "guarded",
        Stone = "stone",
        Prone = "prone",
        Unsteady = "unsteady",
        Cramped = "cramped",
        NoBond = "no-bond",
        RingShut = "ring-shut",
        TooSmall = "too-small",
    }
}
