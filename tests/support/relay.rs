//! A slow link: so many bits a second, a delay, and buffers with no end.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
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

    /// Returns a loopback port that leads to `port`, for one connection.
    pub fn before(&self, port: u16) -> u16 {
        let (listener, relay) = (TcpListener::bind("127.0.0.1:0").unwrap(), self.clone());
        let own = listener.local_addr().unwrap().port();
        spawn(move || {
            let ends =
                [listener.accept().unwrap().0, TcpStream::connect(("127.0.0.1", port)).unwrap()];
            for from in 0..2 {
                let [mut source, sink] = [from, 1 - from].map(|end| ends[end].try_clone().unwrap());
                sink.set_nodelay(true).unwrap();
                let mut sink = Closing(sink);
                let mut pass = relay.toward(move |bytes| sink.write(bytes));
                spawn(move || {
                    let mut bytes = [0; 8192];
                    while let Ok(count @ 1..) = source.read(&mut bytes) {
                        pass(&bytes[..count]);
                    }
                });
            }
        });
        own
    }
}

struct Closing(TcpStream);

impl Closing {
    fn write(&mut self, bytes: &[u8]) {
        let _ = self.0.write_all(bytes);
    }
}

impl Drop for Closing {
    fn drop(&mut self) {
        let _ = self.0.shutdown(Shutdown::Write);
    }
}
