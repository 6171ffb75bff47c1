//! Small types that every part of the game shares.

pub mod colour;
pub mod error;
pub mod files;
pub mod geometry;
pub mod ids;
pub mod named;
pub mod scatter;
pub mod source;
pub mod text;
pub mod units;
