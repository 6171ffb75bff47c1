//! Everything in front of one player: a screen, and whatever speakers and gamepads are beside it.

use std::time::Duration;

use glam::Vec2;

use super::device_traits::{Accessory, Screen};
use super::gpu;
use super::terminal::live::Terminal;
use super::terminal::{Painter, Tty};
use crate::base::error::Result;
use crate::content::Content;
use crate::content::files::ContentFiles;
use crate::input::Input;
use crate::scene::Scene;
use crate::session::game_loop::{Pace, Renderer};

impl Screen for Terminal<Tty> {
    fn redress(&mut self, files: &ContentFiles, content: &Content) -> Result<()> {
        Painter::new(files, content).map(|painter| self.paint_with(painter))
    }

    fn has_focus(&self) -> bool {
        Terminal::has_focus(self)
    }
}

pub fn is_remote() -> bool {
    std::env::var_os("SSH_CONNECTION").is_some()
}

pub struct Devices {
    screen: Box<dyn Screen>,
    accessories: Vec<Box<dyn Accessory>>,
}

impl Devices {
    pub fn open(in_window: bool, files: &ContentFiles, content: &Content) -> Result<Self> {
        // Over SSH this machine's speakers and gamepads are not the player's.
        let is_remote = is_remote();
        let accessories = if is_remote { Vec::new() } else { accessories(files)? };
        let screen = match in_window {
            true => gpu::open_window(files, content)?,
            false => Box::new(Tty::open(Painter::new(files, content)?, is_remote)?),
        };
        Ok(Self { screen, accessories })
    }

    pub fn redress(&mut self, files: &ContentFiles, content: &Content) -> Result<()> {
        check_sound(files, content)?;
        self.screen.redress(files, content)?;
        self.accessories.iter_mut().try_for_each(|accessory| accessory.redress(files))
    }
}

#[cfg_attr(not(feature = "audio"), expect(unused_variables))]
pub fn check_sound(files: &ContentFiles, content: &Content) -> Result<()> {
    #[cfg(feature = "audio")]
    super::audio::check(files, content)?;
    Ok(())
}

#[cfg_attr(not(feature = "audio"), expect(unused_variables))]
fn accessories(files: &ContentFiles) -> Result<Vec<Box<dyn Accessory>>> {
    let found: [Option<Box<dyn Accessory>>; _] = [
        #[cfg(feature = "audio")]
        Some(super::audio::open_speakers(files)?),
        #[cfg(feature = "gamepad")]
        super::gamepad::open(),
    ];
    Ok(found.into_iter().flatten().collect())
}

impl Renderer for Devices {
    fn pace(&self) -> Pace {
        self.screen.pace()
    }

    fn view_size(&self) -> Option<Vec2> {
        self.screen.view_size()
    }

    fn poll(&mut self, wait: Duration, inputs: &mut Vec<Input>) -> Result<()> {
        self.screen.poll(wait, inputs)?;
        let mut beside = Vec::new();
        self.accessories.iter_mut().for_each(|accessory| accessory.poll(&mut beside));
        // A gamepad is heard by every program, and is meant for the one that has the focus.
        let is_meant = |input: &Input| !matches!(input, Input::Press(_) | Input::Repeat(_));
        inputs
            .extend(beside.into_iter().filter(|input| self.screen.has_focus() || is_meant(input)));
        Ok(())
    }

    fn draw(&mut self, scene: &Scene) -> Result<()> {
        self.accessories.iter_mut().for_each(|accessory| accessory.follow(scene));
        self.screen.draw(scene)
    }
}

#[cfg(test)]
mod tests {
    use super::super::headless::Headless;
    use super::*;
    use crate::model::key::{Button, Key};

    const A: Key = Key::Pad(Button::A);

    /// It has the focus while it has any size.
    impl Screen for Headless {
        fn redress(&mut self, _: &ContentFiles, _: &Content) -> Result<()> {
            Ok(())
        }

        fn has_focus(&self) -> bool {
            self.view_size() != Some(Vec2::ZERO)
        }
    }

    struct Pad;

    impl Accessory for Pad {
        fn poll(&mut self, inputs: &mut Vec<Input>) {
            inputs.extend([Input::Press(A), Input::Repeat(A), Input::Release(A)]);
        }
    }

    #[test]
    fn a_gamepad_presses_nothing_while_the_screen_lacks_focus() {
        let heard = |size| {
            let (screen, mut inputs) = (Box::new(Headless::new(size)), Vec::new());
            Devices { screen, accessories: vec![Box::new(Pad)] }
                .poll(Duration::ZERO, &mut inputs)
                .unwrap();
            inputs
        };
        assert_eq!(heard(Vec2::ONE).len(), 3);
        assert_eq!(heard(Vec2::ZERO), [Input::Release(A)]);
    }
}
