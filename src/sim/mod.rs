//! The simulation. The same content, seed and actions give the same `World` on every machine.
//! docs/architecture.md says which of these folders may import which.

pub mod bosses;
pub mod combat;
pub mod enemies;
pub mod events;
pub mod ghosts;
pub mod machines;
pub mod perception;
pub mod player;
pub mod profile;
pub mod queries;
pub mod room;
pub mod sight;
pub mod state;
pub mod story;
pub mod world;
