//! Keeps the mixer playing on whatever sound device there is, as devices come and go.

use std::num::NonZero;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, SyncSender, channel, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use rodio::cpal::{BufferSize, StreamError};
use rodio::{ChannelCount, DeviceSinkBuilder, MixerDeviceSink, SampleRate, Source};

use super::Score;
use super::mixer::Mixer;
use super::synth::{BLOCK, RATE};
use crate::scene::sound::Soundscape;

/// How often a missing device is looked for, and a working one looked at.
const LOOK_EVERY: Duration = Duration::from_secs(1);

/// Sound stops when this is dropped.
pub struct Device {
    to_mixer: SyncSender<Soundscape>,
    has_opened: Arc<AtomicBool>,
    _keeps_playing: Sender<()>,
}

/// It outlasts a device, so that the music goes on from where it was.
type Feed = Arc<Mutex<(Mixer, Receiver<Soundscape>)>>;

impl Device {
    /// The opening is done on a thread of its own, since a sound server can hang in it.
    pub fn playing(score: Score) -> Self {
        let ((to_mixer, from_game), (keeps_playing, until)) = (sync_channel(64), channel());
        let device = Self { to_mixer, has_opened: Arc::default(), _keeps_playing: keeps_playing };
        let (feed, has_opened) =
            (Feed::new((Mixer::new(score), from_game).into()), device.has_opened.clone());
        let keep = move || keep_open(&feed, &has_opened, &until);
        // With no thread there is only silence.
        let _ = std::thread::Builder::new().name("sound".into()).spawn(keep);
        device
    }

    pub fn has_opened(&self) -> bool {
        self.has_opened.load(Ordering::SeqCst)
    }

    pub fn play(&self, scape: Soundscape) {
        // A device that has stalled or been unplugged must not stall the game.
        let _ = self.to_mixer.try_send(scape);
    }
}

fn keep_open(feed: &Feed, has_opened: &AtomicBool, until: &Receiver<()>) {
    let goes_on = || until.recv_timeout(LOOK_EVERY) == Err(RecvTimeoutError::Timeout);
    loop {
        // ALSA complains on standard error, which is the player's screen.
        #[cfg(target_os = "linux")]
        let _complaints = alsa::Output::local_error_handler();
        let has_failed = Arc::<AtomicBool>::default();
        let sink = open(has_failed.clone());
        if let Some(sink) = &sink {
            // What happened in the silence is not heard late.
            feed.lock().unwrap_or_else(PoisonError::into_inner).1.try_iter().for_each(drop);
            sink.mixer().add(Stream { feed: feed.clone(), block: Vec::new().into_iter() });
            has_opened.store(true, Ordering::SeqCst);
        }
        let mut is_wanted = goes_on();
        while is_wanted && sink.is_some() && !has_failed.load(Ordering::SeqCst) {
            is_wanted = goes_on();
        }
        if let Some(sink) = sink {
            // Closing waits for cpal's thread, which never gives up on a write that has failed.
            let _ = std::thread::Builder::new().spawn(move || drop(sink));
        }
        if !is_wanted {
            return;
        }
    }
}

fn open(has_failed: Arc<AtomicBool>) -> Option<MixerDeviceSink> {
    /// About 20 ms, so that a jump is heard as it is seen.
    const BUFFER: BufferSize = BufferSize::Fixed(1024);
    let on_error = move |error| {
        if error != StreamError::BufferUnderrun {
            has_failed.store(true, Ordering::SeqCst);
            // cpal tries again as soon as this returns.
            std::thread::sleep(LOOK_EVERY);
        }
    };
    let builder = DeviceSinkBuilder::from_default_device().ok()?.with_buffer_size(BUFFER);
    let mut sink = builder.with_error_callback(on_error).open_sink_or_fallback().ok()?;
    sink.log_on_drop(false);
    Some(sink)
}

/// The mixer, on the device's own thread.
struct Stream {
    feed: Feed,
    block: std::vec::IntoIter<f32>,
}

impl Iterator for Stream {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        self.block.next().or_else(|| {
            let (mixer, from_game) = &mut *self.feed.lock().ok()?;
            from_game.try_iter().for_each(|scape| mixer.hear(scape));
            let block: [[f32; 2]; BLOCK] = mixer.block();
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
