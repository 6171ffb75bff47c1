//! Ghost paths: recording runs, keeping them, playing them back and measuring how near they are.

pub mod double;
pub mod memory;
pub mod playback;
pub mod proximity;
pub mod reading;
pub mod straying;
pub mod take;
pub mod visit;
pub mod worn_spot;
