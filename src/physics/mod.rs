//! How boxes move through a room. [`Space::sweep`] is the one collision routine, and [`carry`]
//! is what moving surfaces and zones do with it.

mod body;
mod carrying;
mod glare;
pub mod safety;
mod space;

pub use self::body::{Body, Mask, Meets};
pub use self::carrying::carry;
pub use self::glare::Glare;
pub use self::space::{Space, Surface, Zone};
