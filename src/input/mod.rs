//! From what a device reports to what the player means.

pub mod controls;
pub mod flight;
pub mod held;
pub mod pointer;
pub mod press_only;

use self::pointer::Pointer;
use crate::model::key::Key;

/// Something that a frontend saw.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Input {
    /// A key went down. A device that cannot tell a repeat from a press sends this for both.
    Press(Key),
    /// A key is still down.
    Repeat(Key),
    /// A key came up.
    Release(Key),
    /// The character that the last press or repeat would type, in the player's own layout.
    Text(char),
    /// A character that came with no key: pasted, or from an input method. It goes into a text
    /// field, or nowhere.
    Paste(char),
    /// The mouse did something.
    Pointer(Pointer),
    /// The frontend has something that the menus should offer settings for, or tell of.
    Has(Feature),
    /// Every press will be followed by a release from now on.
    ReportsReleases,
    /// The player's attention is elsewhere: all keys are let go and the game pauses.
    Interrupted,
    /// Save and leave.
    Quit,
}

/// What only some frontends have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Feature {
    /// It is a window, which can fill the screen and has no colour modes.
    Window,
    /// Its shaders could not be built, so it draws a plainer picture.
    PlainPicture,
    /// Its link is slow, so it draws a plainer picture for now.
    SlowLink,
    /// It plays sound.
    Sound,
    /// It is a terminal that admits to only 16 colours, and may well have more.
    FewColours,
}
