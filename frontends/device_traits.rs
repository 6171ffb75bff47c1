//! What a screen and an accessory must do to be played on.

use crate::base::error::Result;
use crate::content::Content;
use crate::content::files::ContentFiles;
use crate::input::Input;
use crate::scene::Scene;
use crate::session::game_loop::Renderer;

pub trait Screen: Renderer {
    /// Takes its looks from new content, or fails and keeps the old.
    fn redress(&mut self, files: &ContentFiles, content: &Content) -> Result<()>;

    /// Whether the player's keys would come here.
    fn has_focus(&self) -> bool;
}

/// A device that works beside either screen.
pub trait Accessory {
    fn poll(&mut self, inputs: &mut Vec<Input>);

    fn follow(&mut self, _scene: &Scene) {}

    fn redress(&mut self, _files: &ContentFiles) -> Result<()> {
        Ok(())
    }
}
