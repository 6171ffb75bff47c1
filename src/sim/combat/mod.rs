//! The player's side of a fight.

pub mod blows;
pub mod flow;
pub mod harm;
pub mod moves;
mod spells;
pub mod spoils;
