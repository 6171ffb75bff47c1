//! Small types that every part of the game shares.

pub mod colour;
pub mod document;
pub mod error;
pub mod faults;
pub mod files;
pub mod geometry;
pub mod ids;
pub mod lock;
pub mod lookalikes;
pub mod named;
pub mod parallel;
pub mod play_time;
pub mod scatter;
pub mod source;
pub mod text;
pub mod units;
