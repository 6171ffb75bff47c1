//! How talking and looking change what the character knows, carries and has undertaken.

pub mod consequences;
pub mod dialogue;
pub mod guide;
pub mod orders;
pub mod scenes;
