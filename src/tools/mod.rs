//! What the makers of content use: the checker, the editor, and the bot that plays in tests.

#[cfg(test)]
pub mod bot;
pub mod check;
pub mod editor;
