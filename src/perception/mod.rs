//! What the character can see, has seen, and is attending to.

pub mod attention;
pub mod explored;
pub mod sight;
mod target;
