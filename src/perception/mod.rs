//! What the character can see, has seen, and is attending to.

pub mod attention;
pub mod explored;
mod foes;
pub mod sight;
mod target;
