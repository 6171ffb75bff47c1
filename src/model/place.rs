//! A point in the city.

use glam::Vec2;

use crate::base::ids::RoomId;

#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub room: RoomId,
    /// In px.
    pub at: Vec2,
}

impl Place {
    pub fn new(room: &RoomId, at: Vec2) -> Self {
        Self { room: room.clone(), at }
    }
}
