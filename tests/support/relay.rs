//! A slow link: so many bits a second, a delay, and buffers with no end.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::channel;
use std::thread::{sleep, spawn};
use std::time::{Duration, Instant};

#[derive(Clone)]
pub struct Relay {
    bits_a_second: Arc<AtomicU64>,
    round_trip: Duration,
    carried: Arc<AtomicU64>,
}

impl Relay {
    pub fn new(kbit_a_second: u64, round_trip_ms: u64) -> Self {
        let (bits_a_second, round_trip) = (Arc::default(), Duration::from_millis(round_trip_ms));
        let relay = Self { bits_a_second, round_trip, carried: Arc::default() };
        relay.set_speed(kbit_a_second);
        relay
    }

    pub fn set_speed(&self, kbit_a_second: u64) {
        self.bits_a_second.store(kbit_a_second * 1000, Ordering::SeqCst);
    }

    /// Bytes, both ways.
    #[cfg_attr(not(feature = "ssh"), expect(dead_code))]
    pub fn carried(&self) -> u64 {
        self.carried.load(Ordering::SeqCst)
    }

    /// One direction: what is given to the result reaches `deliver` in its own time.
    pub fn toward(
        &self,
        mut deliver: impl FnMut(&[u8]) + Send + 'static,
    ) -> impl FnMut(&[u8]) + Send + 'static {
        const PACKET: usize = 512;
        let ((sender, packets), relay) = (channel::<(Instant, Vec<u8>)>(), self.clone());
        spawn(move || {
            for (due, packet) in packets {
                sleep(due.saturating_duration_since(Instant::now()));
                deliver(&packet);
            }
        });
        let mut free = Instant::now();
        move |bytes| {
            for packet in bytes.chunks(PACKET) {
                let bits = packet.len() as f64 * 8.0;
                free = free.max(Instant::now())
                    + Duration::from_secs_f64(
                        bits / relay.bits_a_second.load(Ordering::SeqCst) as f64,
                    );
                relay.carried.fetch_add(packet.len() as u64, Ordering::SeqCst);
                let _ = sender.send((free + relay.round_trip / 2, packet.to_vec()));
            }
        }
    }
}
