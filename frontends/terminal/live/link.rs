//! Paces frames by the terminal's answers. Writes do not block on a slow link: buffers would
//! swallow seconds of frames, and the player would see the past.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

/// While messages are under this many bytes, an answer's delay is the round trip and little else.
const LIGHT: usize = 400;
/// From this many, a message takes long enough to tell how fast the link is.
const HEAVY: usize = 700;
/// A round trip is forgotten after this long, once there is a newer one.
const ROUND_TRIP_LIFE: Duration = Duration::from_secs(4);
/// Frames that take longer than this may be late only because the round trip has grown.
const DOUBTFUL: Duration = Duration::from_millis(90);
/// The speed in bytes a second that a link is allowed until it has been measured.
const SLOWEST: f32 = 4000.0;
const DELIVERIES_KEPT: usize = 6;
/// A frame may be sent this long before the link is free: half of a tick.
const LEAD: Duration = Duration::from_millis(8);
/// How late an answer may be before frames stop, whatever the link has been measured at.
const GRACE: Duration = Duration::from_millis(80);
/// How late it may be before it is taken as lost. Each loss in a row doubles this.
const PATIENCE: Duration = Duration::from_secs(1);
/// How late it may be before the player is taken to be cut off.
const SILENCE: Duration = Duration::from_secs(3);
const MOST_LOSSES: u32 = 5;
/// A terminal that has let this many questions go is asked no more.
const MOST_UNANSWERED: usize = 120;

#[derive(Clone, Copy)]
struct Sent {
    at: Instant,
    bytes: usize,
    is_light: bool,
}

#[derive(Default)]
pub struct Link {
    /// Oldest first.
    unanswered: VecDeque<Sent>,
    /// Absent for a terminal that does not answer, which is not paced.
    last_answer: Option<Instant>,
    /// Each with when it was measured, newest first.
    round_trips: VecDeque<(Instant, Duration)>,
    /// How many bytes each heavy message had, and how long it held the link for.
    deliveries: VecDeque<(usize, Duration)>,
    losses: u32,
}

impl Link {
    /// Notes a message, and says whether to follow it with a question.
    pub fn send(&mut self, bytes: usize, now: Instant) -> bool {
        if self.is_lost(now) {
            self.unanswered.clear();
            self.losses = (self.losses + 1).min(MOST_LOSSES);
        }
        let is_light = bytes < LIGHT && self.unanswered.iter().all(|sent| sent.bytes < LIGHT);
        let asks = self.unanswered.len() < MOST_UNANSWERED;
        self.unanswered.extend(asks.then_some(Sent { at: now, bytes, is_light }));
        asks
    }

    pub fn answer(&mut self, now: Instant) {
        let earlier = self.last_answer.replace(now);
        let is_in_step = std::mem::take(&mut self.losses) == 0;
        let Some(sent) = self.unanswered.pop_front().filter(|_| is_in_step) else { return };
        let took = now - sent.at;
        if sent.is_light || self.round_trips.iter().all(|(_, known)| took < *known) {
            self.round_trips.retain(|(at, known)| *known < took && now - *at < ROUND_TRIP_LIFE);
            self.round_trips.push_front((now, took));
        }
        if sent.bytes >= HEAVY {
            let unhindered = sent.at + self.round_trip();
            let began = earlier.map_or(unhindered, |earlier| earlier.max(unhindered));
            self.deliveries.push_front((sent.bytes, now - began));
            self.deliveries.truncate(DELIVERIES_KEPT);
        }
    }

    /// Keys that get through while answers do not mean that the terminal has stopped giving them.
    pub fn hear_key(&mut self, now: Instant) {
        if self.is_silent(now) {
            *self = Self::default();
        }
    }

    /// Whether answers have stopped for some seconds.
    pub fn is_silent(&self, now: Instant) -> bool {
        self.losses > 1 || self.lateness(now) > SILENCE
    }

    /// Whether to let the link drain and send a question alone, to measure the round trip again.
    pub fn needs_sounding(&self, now: Instant) -> bool {
        let is_slow = self.deliveries.iter().all(|(_, took)| *took > DOUBTFUL);
        let is_stale = self.round_trips.front().is_some_and(|(at, _)| now - *at > ROUND_TRIP_LIFE);
        let has_asked = self.unanswered.iter().any(|sent| sent.is_light);
        is_slow
            && is_stale
            && !has_asked
            && self.deliveries.len() == DELIVERIES_KEPT
            && self.losses == 0
    }

    /// Whether a frame sent now would not have to queue.
    pub fn is_clear(&self, now: Instant) -> bool {
        let Some(last_answer) = self.last_answer.filter(|_| self.owes_answers()) else {
            return true;
        };
        // When the answer to all that has been sent is expected.
        let round_trip = self.round_trip();
        let drained = self.unanswered.iter().fold(last_answer, |free, sent| {
            free.max(sent.at + round_trip) + self.time_for(sent.bytes)
        });
        // Until the link is measured, one heavy frame at most follows the first.
        let is_bounded = !self.deliveries.is_empty()
            || self.unanswered.iter().filter(|sent| sent.bytes >= HEAVY).count() < 2;
        let is_on_time = is_bounded
            && self.losses == 0
            && self.lateness(now) <= GRACE
            && !self.needs_sounding(now);
        (is_on_time && drained <= now + round_trip + LEAD) || self.is_lost(now)
    }

    /// Whether answers are on their way, which would otherwise be typed into the player's shell.
    pub fn owes_answers(&self) -> bool {
        self.last_answer.is_some() && !self.unanswered.is_empty()
    }

    pub fn has_answered_all(&self) -> bool {
        self.last_answer.is_some() && self.unanswered.is_empty()
    }

    /// In bytes a second. The slowest delivery is left out, since one hiccup is no slow link.
    pub fn speed(&self) -> Option<f32> {
        let slowest = (0..self.deliveries.len()).max_by_key(|index| self.deliveries[*index].1)?;
        let is_counted = |index: &usize| *index != slowest || self.deliveries.len() < 3;
        let counted =
            (0..self.deliveries.len()).filter(is_counted).map(|index| self.deliveries[index]);
        let (bytes, time) = counted.reduce(|sum, next| (sum.0 + next.0, sum.1 + next.1))?;
        Some(bytes as f32 / time.as_secs_f32().max(1e-4))
    }

    fn round_trip(&self) -> Duration {
        self.round_trips.back().map_or(Duration::ZERO, |(_, shortest)| *shortest)
    }

    fn time_for(&self, bytes: usize) -> Duration {
        self.speed().map_or(Duration::ZERO, |speed| Duration::from_secs_f32(bytes as f32 / speed))
    }

    /// How overdue the next answer is.
    fn lateness(&self, now: Instant) -> Duration {
        self.unanswered.front().zip(self.last_answer).map_or(
            Duration::ZERO,
            |(oldest, last_answer)| {
                let due =
                    last_answer.max(oldest.at + self.round_trip()) + self.time_for(oldest.bytes);
                // The first frame is the largest, and goes before anything is known of the link.
                let unmeasured =
                    if self.deliveries.is_empty() { oldest.bytes as f32 / SLOWEST } else { 0.0 };
                now.saturating_duration_since(due + Duration::from_secs_f32(unmeasured))
            },
        )
    }

    fn is_lost(&self, now: Instant) -> bool {
        self.lateness(now) > PATIENCE * (1 << self.losses)
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;

    const TICK: Duration = Duration::from_micros(16_667);

    /// A link with endless buffers, on a clock of its own.
    pub struct Model {
        pub link: Link,
        pub now: Instant,
        pub speed: f32,
        pub round_trip: Duration,
        pub answers: bool,
        free: Instant,
        coming: VecDeque<Instant>,
    }

    impl Model {
        pub fn new(speed: f32, round_trip_ms: u64) -> Self {
            let (now, round_trip) = (Instant::now(), Duration::from_millis(round_trip_ms));
            let (link, coming) = Default::default();
            let mut model = Self { link, now, speed, round_trip, answers: true, free: now, coming };
            model.send(60);
            model.send(20_000);
            model
        }

        /// Returns how long the message queues for.
        fn send(&mut self, bytes: usize) -> Duration {
            let queued = self.free.saturating_duration_since(self.now);
            self.free = self.now + queued + Duration::from_secs_f32(bytes as f32 / self.speed);
            if self.link.send(bytes, self.now) && self.answers {
                self.coming.push_back(self.free + self.round_trip);
            }
            queued
        }

        /// Offers 30 frames a second, and returns how long each that was sent queued for.
        pub fn play(&mut self, seconds: u32, bytes: usize) -> Vec<Duration> {
            let (mut queued, mut undrawn) = (Vec::new(), 0);
            for _ in 0..seconds * 60 {
                self.now += TICK;
                while let Some(at) = self.coming.front().copied().filter(|at| *at <= self.now) {
                    self.coming.pop_front();
                    self.link.answer(at);
                }
                undrawn += 1;
                if undrawn >= 2 && self.link.is_clear(self.now) {
                    if self.link.needs_sounding(self.now) {
                        self.send(0);
                        continue;
                    }
                    queued.push(self.send(bytes));
                    undrawn = 0;
                }
            }
            queued
        }
    }

    fn longest(queued: &[Duration]) -> u128 {
        queued.iter().max().unwrap().as_millis()
    }

    #[test]
    fn a_thin_link_is_kept_busy_and_nothing_queues_however_long_play_lasts() {
        let mut model = Model::new(32_000.0, 100);
        model.play(3, 1600);
        for _minute in 0..5 {
            let queued = model.play(60, 1600);
            assert!(
                queued.len() > 60 * 17 && longest(&queued) <= 10,
                "{}, {}",
                queued.len(),
                longest(&queued)
            );
        }
    }

    #[test]
    fn a_far_link_that_is_wide_loses_no_frames() {
        let mut model = Model::new(5e6, 300);
        model.play(1, 5000);
        assert_eq!(model.play(10, 5000).len(), 300);
    }

    #[test]
    fn a_link_that_changes_is_measured_again() {
        let mut model = Model::new(5e6, 20);
        model.play(2, 5000);
        model.speed = 32_000.0;
        model.play(3, 5000);
        assert!(longest(&model.play(10, 5000)) <= 10);
        (model.speed, model.round_trip) = (5e6, Duration::from_millis(200));
        model.play(8, 5000);
        assert_eq!(model.play(10, 5000).len(), 300);
    }

    #[test]
    fn a_terminal_that_never_answers_gets_every_frame() {
        let mut model = Model::new(5e6, 20);
        (model.answers, model.coming) = (false, VecDeque::new());
        assert_eq!(model.play(60, 5000).len(), 1800);
        assert!(model.link.unanswered.len() <= MOST_UNANSWERED && !model.link.owes_answers());
    }

    #[test]
    fn a_silent_link_gets_a_trickle_until_answers_or_keys_come() {
        for answers_again in [true, false] {
            let mut model = Model::new(5e6, 20);
            model.play(2, 5000);
            model.answers = false;
            assert!((3..12).contains(&model.play(10, 5000).len()));
            model.answers = answers_again;
            if !answers_again {
                model.link.hear_key(model.now);
            }
            model.play(8, 5000);
            assert_eq!(model.play(10, 5000).len(), 300);
        }
    }
}
