//! Saved games: one JSON file each.

pub mod claim;
pub mod format;
pub mod store;
pub mod wiped;
pub mod writer;
