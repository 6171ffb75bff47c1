//! Sound, all of it synthesised from `content/sound.toml`, `music.toml` and `music/`.

mod conductor;
mod device;
mod mixer;
#[cfg(test)]
mod music_tests;
mod notation;
mod piece;
mod repertoire;
mod score;
mod synth;

use self::device::Device;
use self::repertoire::Repertoire;
use self::score::Score;
use super::device_traits::Accessory;
use crate::base::error::Result;
use crate::content::Content;
use crate::content::files::ContentFiles;
use crate::input::{Feature, Input};
use crate::scene::Scene;

struct Speakers {
    device: Device,
    announced: bool,
}

pub fn check(files: &ContentFiles, content: &Content) -> Result<()> {
    Score::load(files)?;
    Repertoire::check_bosses(files, content)
}

/// A broken score is an error; a missing sound device is only silence.
pub fn open_speakers(files: &ContentFiles) -> Result<Box<dyn Accessory>> {
    Ok(Box::new(Speakers { device: Device::playing(Score::load(files)?), announced: false }))
}

impl Accessory for Speakers {
    fn poll(&mut self, inputs: &mut Vec<Input>) {
        if self.device.has_opened() && !std::mem::replace(&mut self.announced, true) {
            inputs.push(Input::Has(Feature::Sound));
        }
    }

    fn follow(&mut self, scene: &Scene) {
        self.device.play(scene.sound.clone());
    }

    fn redress(&mut self, files: &ContentFiles) -> Result<()> {
        self.device = Device::playing(Score::load(files)?);
        Ok(())
    }
}
