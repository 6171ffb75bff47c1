//! The pins that the player puts on the map.

use super::place::Place;
use crate::base::named::named_enum;

named_enum! {
    pub enum PinShape as "shape of pin" { Round = "round", Square = "square", Coin = "coin", Cross = "cross" }
}

/// Its place is measured from a room, so that it moves with the room if the map is rearranged.
#[derive(Clone, Debug, PartialEq)]
pub struct Pin {
    pub shape: PinShape,
    pub place: Place,
}

#[derive(Clone, Debug, PartialEq)]
pub enum PinChange {
    /// It replaces any pin in the very same place.
    Put(Pin),
    /// By its index.
    Remove(usize),
}
