//! The mouse. A frontend lays out the interface, so it is the one that says what was hit.

use glam::Vec2;

/// One thing that the mouse did.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pointer {
    /// What it did.
    pub gesture: Gesture,
    /// Where it is, in px from the view's top left corner.
    pub at: Vec2,
    /// The part of the interface that it is over.
    pub over: Option<Hotspot>,
}

impl Pointer {
    /// See the fields.
    pub fn new(gesture: Gesture, at: Vec2, over: Option<Hotspot>) -> Self {
        Self { gesture, at, over }
    }
}

/// What a mouse can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Gesture {
    /// It moved.
    Move,
    /// It moved with the left button down.
    Drag,
    /// The left button went down.
    Click,
    /// The right button went down.
    RightDown,
    /// The right button came up.
    RightUp,
    /// The wheel turned a notch away from the player.
    WheelUp,
    /// The wheel turned a notch toward the player.
    WheelDown,
}

/// A part of the interface that answers to the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hotspot {
    /// An entry of the open menu.
    Entry(usize),
    /// The arrow that steps an entry's choice backward.
    Previous(usize),
    /// What closes the open menu.
    Close,
    /// A chapter's tab.
    Tab(usize),
    /// An entry of the verb list.
    Verb(usize),
    /// One of the replies that are showing.
    Reply(usize),
    /// A slot of the inventory.
    Slot(usize),
    /// A place on the map: the column and row of a tile of the whole city.
    Tile(i32, i32),
    /// One of the choices that the map offers for a pin.
    Pin(usize),
}
