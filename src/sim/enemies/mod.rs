//! Enemies. Each is a kind from the content: a gait, a tactic and reactions, for each of its phases.

mod aim;
mod attacks;
mod behaviour;
pub mod dangers;
mod defences;
mod enemy;
mod gait;
pub mod groups;
mod light;
pub mod missile;
mod senses;

pub use self::behaviour::EnemyTurn;
pub use self::defences::Means;
pub use self::enemy::{Activity, Enemy, Origin};
pub use self::senses::{Lure, Prey, spread_alarm, watched_tiles};
