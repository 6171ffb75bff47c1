//! The `Renderer` for a window.

use std::borrow::Cow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use ggez::winit::application::ApplicationHandler;
use ggez::winit::dpi::{PhysicalPosition, PhysicalSize};
use ggez::winit::event::{ElementState, Ime, MouseButton, MouseScrollDelta, WindowEvent};
use ggez::winit::event_loop::{ActiveEventLoop, EventLoop};
use ggez::winit::platform::pump_events::{EventLoopExtPumpEvents, PumpStatus};
use ggez::winit::window::{Fullscreen, WindowId};
use glam::{Vec2, uvec2};

use super::display;
use super::keys::Keys;
use super::layout::Layout;
use super::paint::Painter;
use super::screen::Screen;
use crate::base::error::Result;
use crate::base::geometry::Bounds;
use crate::content::Content;
use crate::content::files::ContentFiles;
use crate::input::pointer::{Gesture, Hotspot, Pointer};
use crate::input::{Feature, Input};
use crate::scene::Scene;
use crate::scene::interface::Value;
use crate::session::game_loop::{Pace, Renderer};

/// Longer than a frame of a 30 Hz screen. This many in a row turn the picture coarse for good.
const SLOW_FRAME: Duration = Duration::from_millis(40);
const MOST_SLOW_FRAMES: u32 = 5;

pub struct Window {
    // Dropped in this order: the surface must go before the connection that it is on.
    inside: Inside,
    events: EventLoop<()>,
    /// Set by a signal.
    told_to_stop: Arc<AtomicBool>,
}

struct Inside {
    screen: Screen,
    painter: Painter,
    layout: Layout,
    keys: Keys,
    /// While a text field has the keys: what an input method is in the middle of.
    composing: Option<String>,
    /// In pixels of the screen, as the hotspots are.
    mouse: Vec2,
    hotspots: Vec<(Bounds, Hotspot)>,
    /// In notches, of which a trackpad sends fractions.
    scrolled: f32,
    /// In a row.
    slow_frames: u32,
    focused: bool,
    hidden: bool,
    fullscreen: bool,
    inputs: Vec<Input>,
}

impl Window {
    pub fn open(files: &ContentFiles, content: &Content) -> Result<Self> {
        let painter = Painter::new(files, content)?;
        let told_to_stop = Arc::new(AtomicBool::new(false));
        #[cfg(unix)]
        {
            let told = told_to_stop.clone();
            super::super::signals::on_stop(move |_| told.store(true, Ordering::Relaxed))
                .map_err(crate::base::error::Error::new)?;
        }
        let (context, events) = display::open(true)?;
        let screen = Screen::new(context, &painter);
        let mut inputs = vec![Input::ReportsReleases, Input::Has(Feature::Window)];
        inputs.extend(screen.is_plain().then_some(Input::Has(Feature::PlainPicture)));
        let inside = Inside {
            layout: layout_of(&screen),
            screen,
            painter,
            keys: Keys::default(),
            composing: None,
            mouse: Vec2::ZERO,
            hotspots: Vec::new(),
            scrolled: 0.0,
            slow_frames: 0,
            focused: false,
            hidden: false,
            fullscreen: false,
            inputs,
        };
        Ok(Self { inside, events, told_to_stop })
    }

    /// How long the last frame took the game to prepare, without the driver's share.
    #[cfg(feature = "bench")]
    pub fn last_frame_work(&self) -> Duration {
        self.inside.screen.last_frame_work
    }
}

impl super::super::device_traits::Screen for Window {
    fn redress(&mut self, files: &ContentFiles, content: &Content) -> Result<()> {
        self.inside.painter = Painter::new(files, content)?;
        self.inside.screen.redress(&self.inside.painter);
        Ok(())
    }

    fn has_focus(&self) -> bool {
        self.inside.focused
    }
}

fn layout_of(screen: &Screen) -> Layout {
    let size = screen.context.gfx.window().inner_size();
    Layout::of(uvec2(size.width, size.height))
}

impl Renderer for Window {
    fn pace(&self) -> Pace {
        if self.inside.hidden { Pace::RealTime { ticks_per_frame: 4 } } else { Pace::Smooth }
    }

    fn view_size(&self) -> Option<Vec2> {
        self.inside.layout.is_playable().then(|| self.inside.layout.view())
    }

    fn poll(&mut self, wait: Duration, inputs: &mut Vec<Input>) -> Result<()> {
        let status = self.events.pump_app_events(Some(wait), &mut self.inside);
        inputs.append(&mut self.inside.inputs);
        let is_gone = matches!(status, PumpStatus::Exit(_));
        inputs
            .extend((is_gone || self.told_to_stop.load(Ordering::Relaxed)).then_some(Input::Quit));
        Ok(())
    }

    fn draw(&mut self, scene: &Scene) -> Result<()> {
        let inside = &mut self.inside;
        let scene = &*inside.follow_typing(scene);
        let window = inside.screen.context.gfx.window();
        if std::mem::replace(&mut inside.fullscreen, scene.fullscreen) != scene.fullscreen {
            window.set_fullscreen(scene.fullscreen.then_some(Fullscreen::Borderless(None)));
        }
        // ggez spins until a hidden window is shown again.
        if inside.hidden || !inside.layout.is_playable() {
            return Ok(());
        }
        let (painter, layout, hotspots) =
            (&mut inside.painter, inside.layout, &mut inside.hotspots);
        let began = Instant::now();
        inside.screen.show(scene, || {
            let mut painting = painter.paint(scene, layout);
            *hotspots = std::mem::take(&mut painting.hotspots);
            painting
        })?;
        inside.slow_frames = if began.elapsed() > SLOW_FRAME { inside.slow_frames + 1 } else { 0 };
        inside.layout.is_coarse |= inside.slow_frames >= MOST_SLOW_FRAMES;
        Ok(())
    }
}

impl Inside {
    /// Lets an input method have the keys only in a text field, and shows its unfinished text there.
    fn follow_typing<'a>(&mut self, scene: &'a Scene) -> Cow<'a, Scene> {
        self.keys.layout.bound.clone_from(&scene.bound);
        if scene.is_typing() != self.composing.is_some() {
            self.composing = scene.is_typing().then(String::new);
            let (window, middle) = (self.screen.context.gfx.window(), self.layout.size / 2);
            window.set_ime_allowed(scene.is_typing());
            window.set_ime_cursor_area(
                PhysicalPosition::new(middle.x, middle.y),
                PhysicalSize::new(1, 1),
            );
        }
        let mut scene = Cow::Borrowed(scene);
        if let Some(unfinished) = self.composing.as_ref().filter(|text| !text.is_empty())
            && let Some(menu) = &mut scene.to_mut().menu
            && let Value::Field(text) = &mut menu.entries[menu.selected].value
        {
            text.push_str(unfinished);
        }
        scene
    }

    fn point(&mut self, gesture: Gesture) {
        let hit = self.hotspots.iter().rfind(|(bounds, _)| bounds.contains(self.mouse));
        let at = self.mouse * self.layout.px_per_pixel();
        self.inputs.push(Input::Pointer(Pointer::new(gesture, at, hit.map(|(_, spot)| *spot))));
    }

    fn scroll(&mut self, delta: MouseScrollDelta) {
        const PIXELS_A_NOTCH: f32 = 40.0;
        self.scrolled += match delta {
            MouseScrollDelta::LineDelta(_, notches) => notches,
            MouseScrollDelta::PixelDelta(moved) => moved.y as f32 / PIXELS_A_NOTCH,
        };
        if self.scrolled.abs() >= 1.0 {
            self.point(if self.scrolled > 0.0 { Gesture::WheelUp } else { Gesture::WheelDown });
            self.scrolled = 0.0;
        }
    }
}

impl ApplicationHandler for Inside {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn window_event(&mut self, _: &ActiveEventLoop, mut id: WindowId, mut event: WindowEvent) {
        ggez::event::process_window_event(&mut self.screen.context, &mut id, &mut event);
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.inputs.push(Input::Quit),
            // A new window says that it has no focus before it is given any.
            WindowEvent::Focused(focused) => {
                let lost = std::mem::replace(&mut self.focused, focused) && !focused;
                self.inputs.extend(lost.then_some(Input::Interrupted));
            }
            WindowEvent::Occluded(hidden) => self.hidden = hidden,
            WindowEvent::Resized(_) => {
                self.layout = Layout { is_coarse: self.layout.is_coarse, ..layout_of(&self.screen) }
            }
            WindowEvent::ModifiersChanged(modifiers) => self.keys.modifiers = modifiers.state(),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                self.keys.translate(&event, &mut self.inputs)
            }
            WindowEvent::Ime(Ime::Preedit(text, _)) => {
                self.composing = self.composing.take().and(Some(text))
            }
            WindowEvent::Ime(Ime::Commit(text)) => {
                self.inputs.extend(text.chars().map(Input::Paste))
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.mouse = Vec2::new(position.x as f32, position.y as f32);
                self.point(Gesture::Move);
            }
            WindowEvent::MouseInput { state, button, .. } => match (button, state) {
                (MouseButton::Left, ElementState::Pressed) => self.point(Gesture::Click),
                (MouseButton::Right, ElementState::Pressed) => self.point(Gesture::RightDown),
                (MouseButton::Right, ElementState::Released) => self.point(Gesture::RightUp),
                _ => {}
            },
            WindowEvent::MouseWheel { delta, .. } => self.scroll(delta),
            _ => {}
        }
    }
}
