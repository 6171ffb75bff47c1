//! The player's side of a fight.

pub mod blows;
pub mod double;
pub mod flow;
pub mod harm;
pub mod locked_fights;
pub mod moves;
pub mod rebound;
pub mod rings;
mod scouting;
mod spells;
pub mod spoils;
pub mod strikes;
