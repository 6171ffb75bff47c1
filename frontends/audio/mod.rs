//! Sound, all of it synthesised from `content/sound.toml`.

mod mixer;
mod score;
mod synth;

use std::num::NonZero;
use std::sync::mpsc::{Receiver, SyncSender, TryRecvError, sync_channel};
use std::time::Duration;

use rodio::cpal::BufferSize;
use rodio::{ChannelCount, DeviceSinkBuilder, MixerDeviceSink, SampleRate, Source};

use self::mixer::{BLOCK, Mixer};
pub use self::score::Score;
use self::synth::RATE;
use super::desk::Accessory;
use crate::base::error::Result;
use crate::content::shelf::Shelf;
use crate::input::{Feature, Input};
use crate::scene::Scene;
use crate::scene::sound::Soundscape;

struct Speakers {
    /// Sound stops when this is dropped.
    sink: MixerDeviceSink,
    to_mixer: SyncSender<Soundscape>,
    announced: bool,
}

/// A broken score is an error; a missing sound device is only silence.
pub fn open_speakers(shelf: &Shelf) -> Result<Option<Box<dyn Accessory>>> {
    let score = Score::load(shelf)?;
    let Some(mut sink) = open_device() else { return Ok(None) };
    sink.log_on_drop(false);
    Ok(Some(Box::new(Speakers { to_mixer: play(score, &sink), sink, announced: false })))
}

/// It plays until the sender is dropped.
fn play(score: Score, sink: &MixerDeviceSink) -> SyncSender<Soundscape> {
    let (to_mixer, from_game) = sync_channel(64);
    sink.mixer().add(Stream { mixer: Mixer::new(score), from_game, block: Vec::new().into_iter() });
    to_mixer
}

fn open_device() -> Option<MixerDeviceSink> {
    /// About 20 ms, so that a jump is heard as it is seen.
    const BUFFER: BufferSize = BufferSize::Fixed(1024);
    // ALSA and rodio both complain on standard error, which is the player's screen.
    #[cfg(target_os = "linux")]
    let _complaints = alsa::Output::local_error_handler();
    let builder = DeviceSinkBuilder::from_default_device().ok()?;
    builder.with_buffer_size(BUFFER).with_error_callback(|_| {}).open_sink_or_fallback().ok()
}

impl Accessory for Speakers {
    fn poll(&mut self, inputs: &mut Vec<Input>) {
        if !std::mem::replace(&mut self.announced, true) {
            inputs.push(Input::Has(Feature::Sound));
        }
    }

    fn follow(&mut self, scene: &Scene) {
        // A device that has stalled or been unplugged must not stall the game.
        let _ = self.to_mixer.try_send(scene.sound.clone());
    }

    fn redress(&mut self, shelf: &Shelf) -> Result<()> {
        self.to_mixer = play(Score::load(shelf)?, &self.sink);
        Ok(())
    }
}

/// The mixer, on the device's own thread.
struct Stream {
    mixer: Mixer,
    from_game: Receiver<Soundscape>,
    block: std::vec::IntoIter<f32>,
}

impl Iterator for Stream {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        self.block.next().or_else(|| {
            loop {
                match self.from_game.try_recv() {
                    Ok(scape) => self.mixer.hear(scape),
                    Err(TryRecvError::Empty) => break,
                    Err(TryRecvError::Disconnected) => return None,
                }
            }
            let block: [[f32; 2]; BLOCK] = self.mixer.block();
            self.block = block.concat().into_iter();
            self.block.next()
        })
    }
}

impl Source for Stream {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        const { NonZero::new(2).unwrap() }
    }

    fn sample_rate(&self) -> SampleRate {
        const { NonZero::new(RATE as u32).unwrap() }
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
