//! Ghost paths: recording runs, keeping them, playing them back and measuring how near they are.

pub mod memory;
pub mod playback;
pub mod proximity;
pub mod reading;
pub mod straying;
pub mod visit;
