//! What is perceived of a fight. Positions are in px of the room.

use crate::base::colour::Rgb;
use crate::base::geometry::Bounds;

/// An enemy that is in sight.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Foe {
    /// Its body, which is harmless to touch unless it bristles.
    pub bounds: Bounds,
    /// The share of its HP that it has left.
    pub health: f32,
    /// Whether it has seen or heard the player.
    pub is_alert: bool,
    /// Whether it can see them now.
    pub(crate) is_sure: bool,
    /// Its health and its mood are then in the HUD.
    pub(crate) is_boss: bool,
}

/// A place that is about to hurt, or does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Warning {
    /// Where.
    pub bounds: Bounds,
    /// From 0 when the windup begins to 1 when the blow is under way.
    pub progress: f32,
}

/// A stretch of footing in the Habit's arena.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Perch {
    /// Its top edge.
    pub edge: Bounds,
    /// From 0 to 1.
    pub warmth: f32,
    /// Whether the Habit can be hurt from it.
    pub is_cold: bool,
    pub(crate) colour: Rgb,
}

/// The boss that is being fought.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BossBar {
    /// Its name, and what it is doing if that needs saying.
    pub name: String,
    /// The share of its HP that it has left.
    pub health: f32,
    /// Whether it cannot be hurt just now.
    pub is_guarded: bool,
}
