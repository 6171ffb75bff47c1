//! A frontend with no screen and no keys, which keeps the last scene.

use std::time::Duration;

use glam::Vec2;

use crate::base::error::Result;
use crate::input::Input;
use crate::scene::Scene;
use crate::session::game_loop::{Pace, Renderer};

pub struct Headless {
    size: Vec2,
    /// What to tell the game first, to stand in for another frontend.
    pub announcements: Vec<Input>,
    pub last_scene: Option<Scene>,
}

impl Headless {
    pub fn new(size: Vec2) -> Self {
        Self { size, announcements: Vec::new(), last_scene: None }
    }
}

impl Renderer for Headless {
    fn pace(&self) -> Pace {
        Pace::Unpaced
    }

    fn view_size(&self) -> Option<Vec2> {
        Some(self.size)
    }

    fn poll(&mut self, _: Duration, inputs: &mut Vec<Input>) -> Result<()> {
        inputs.append(&mut self.announcements);
        Ok(())
    }

    fn draw(&mut self, scene: &Scene) -> Result<()> {
        self.last_scene = Some(scene.clone());
        Ok(())
    }
}
