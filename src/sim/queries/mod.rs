//! Questions about the whole state. None of them changes anything.

pub mod conditions;
pub mod goal;
pub mod meeting;
pub mod mouths;
pub mod pickups;
pub mod reach;
pub mod seeing;
pub mod talk;
pub mod things;
pub mod way;
