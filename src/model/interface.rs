//! Parts of the interface that the content gives words and looks to.

use glam::Vec2;

use super::action::Action;
use super::key::{Button, Key};
use crate::base::named::named_enum;

named_enum! {
    /// What the cursor is, or is turning into.
    #[non_exhaustive]
    pub enum CursorState as "state of the cursor" {
        Default = "default",
        Person = "person",
        Object = "object",
        Aiming = "aiming",
    }
}

named_enum! {
    /// A spoke of the radial, clockwise from the top.
    #[non_exhaustive]
    pub enum Spoke as "spoke" { Observe = "observe", Insert = "insert", Comms = "comms", Wait = "wait" }
}

impl Spoke {
    pub(crate) fn way(self) -> Vec2 {
        match self {
            Self::Observe => -Vec2::Y,
            Self::Insert => Vec2::X,
            Self::Comms => Vec2::Y,
            Self::Wait => -Vec2::X,
        }
    }
}

named_enum! {
    pub enum Chapter as "chapter" {
        Quests = "quests",
        Messages = "messages",
        People = "people",
        Notes = "notes",
        Beacons = "beacons",
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MenuInput {
    Up,
    Down,
    Left,
    Right,
    Confirm,
    Back,
}

impl MenuInput {
    pub fn of_action(action: Action) -> Option<Self> {
        match action {
            Action::Up => Some(Self::Up),
            Action::Down => Some(Self::Down),
            Action::Left => Some(Self::Left),
            Action::Right => Some(Self::Right),
            Action::Jump | Action::Interact => Some(Self::Confirm),
            Action::Pause | Action::Journal | Action::Map | Action::Pockets => Some(Self::Back),
            _ => None,
        }
    }

    /// These keys work in menus however the actions are bound.
    pub fn of_key(key: Key) -> Option<Self> {
        match key {
            Key::Up | Key::Pad(Button::Up) => Some(Self::Up),
            Key::Down | Key::Pad(Button::Down) => Some(Self::Down),
            Key::Left | Key::Pad(Button::Left) => Some(Self::Left),
            Key::Right | Key::Pad(Button::Right) => Some(Self::Right),
            Key::Enter | Key::Pad(Button::A) => Some(Self::Confirm),
            Key::Escape | Key::Pad(Button::B) => Some(Self::Back),
            _ => None,
        }
    }
}
