//! What can be seen from a place, and what has been.

pub mod cone;
pub mod explored;
pub mod line_of_sight;
