//! Saved games: one JSON file each.

pub mod format;
pub mod name;
pub mod store;
