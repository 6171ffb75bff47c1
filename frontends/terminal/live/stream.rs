//! From one scene after another to bytes.

use std::borrow::Cow;

use glam::IVec2;
use ratatui::backend::Backend;
use ratatui::layout::{Position, Rect};

use super::super::paint::{Page, Painter};
use super::super::size::ScreenSize;
use super::super::wire::{Terms, Wire};
use super::steady::Steady;
use crate::input::pointer::Hotspot;
use crate::scene::Scene;
use crate::settings::Display;

pub struct Stream {
    pub painter: Painter,
    pub wire: Wire,
    hotspots: Vec<(Rect, Hotspot)>,
    steady: Steady,
    camera: IVec2,
    /// The game's tick when the camera last moved.
    scrolled: Option<u64>,
}

impl Stream {
    pub fn new(painter: Painter) -> Self {
        let (wire, hotspots, steady, camera, scrolled) = Default::default();
        Self { painter, wire, hotspots, steady, camera, scrolled }
    }

    /// What turns the screen into this scene.
    pub fn next(&mut self, scene: &Scene, size: ScreenSize, display: Display) -> String {
        self.encode(scene, size, display, scene.sketch.is_some())
    }

    /// The same, leaving no cell nearly right.
    pub fn next_exactly(&mut self, scene: &Scene, size: ScreenSize, display: Display) -> String {
        self.encode(scene, size, display, true)
    }

    fn encode(
        &mut self,
        scene: &Scene,
        size: ScreenSize,
        display: Display,
        is_exact: bool,
    ) -> String {
        /// A camera that moves slowly is still moving between its steps.
        const STILL_AFTER: u64 = 15;
        let mut scene = Cow::Borrowed(scene);
        if self.painter.detail(display).is_plain {
            self.steady.hold(&mut scene.to_mut().view);
        }
        let Page { buffer, hotspots, camera, focus, panels, actors } =
            self.painter.paint(&scene, size, display);
        let scroll = camera - std::mem::replace(&mut self.camera, camera);
        if scroll != IVec2::ZERO {
            self.scrolled = Some(scene.view.ticks);
        }
        let tolerance = &self.painter.detail(display).tolerance;
        let tolerance = match self.scrolled {
            _ if is_exact => 0,
            _ if scene.menu.is_some() => tolerance.paused,
            Some(tick) if scene.view.ticks.abs_diff(tick) < STILL_AFTER => tolerance.scrolling,
            _ => tolerance.still,
        };
        self.hotspots = hotspots;
        self.wire.resize(buffer.area.as_size());
        let terms = std::mem::take(&mut self.wire.terms);
        self.wire.terms =
            Terms { scroll, tolerance, focus, exact: panels, urgent: actors, ..terms };
        let cells = buffer.area.positions().zip(&buffer.content);
        let Ok(()) = self.wire.draw(cells.map(|(at, cell)| (at.x, at.y, cell)));
        let Ok(()) = self.wire.flush();
        self.wire.take()
    }

    pub fn hotspot_at(&self, cell: Position) -> Option<Hotspot> {
        self.hotspots.iter().rfind(|(area, _)| area.contains(cell)).map(|(_, hotspot)| *hotspot)
    }
}
