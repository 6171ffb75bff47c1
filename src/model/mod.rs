//! The words that every other layer shares.

pub mod action;
pub mod bindings;
pub mod character;
pub mod cue;
pub mod game_name;
pub mod gear;
pub mod interface;
pub mod key;
pub mod options;
pub mod period;
pub mod pin;
pub mod place;
pub mod run;
