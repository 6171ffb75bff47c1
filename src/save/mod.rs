//! Saved games: one JSON file each.

pub mod claim;
mod compact;
mod conversion;
pub mod format;
mod machinery;
pub mod store;
mod version_1;
pub mod version_2;
pub mod wiped;
pub mod writer;
