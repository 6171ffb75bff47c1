//! Tells a held key from a tapped one, on a keyboard that reports only presses.
//!
//! A held key comes once, again after a long delay, and then in a quick stream. Its first repeat
//! looks just like a second tap, so where it matters that press waits to see whether more follow.

use std::iter::repeat_n;

use super::Input;
use super::pointer::Gesture;
use crate::base::units::Seconds;
use crate::content::tuning::PressOnly;
use crate::model::key::Key;

/// Presses this close came in one piece, from a script or a slow link, and have no rhythm.
const TOGETHER: Seconds = Seconds(0.025);
/// No finger taps as fast as this.
const SURELY_REPEATING: Seconds = Seconds(0.07);
/// A slower stream, or one with no delay before it, must last this long to be a held key.
const LONG_STREAM: Seconds = Seconds(0.25);

#[derive(Clone, Default)]
pub struct HeldKey {
    latest: Option<Key>,
    /// In seconds, as `stream` is.
    silence: f32,
    /// How long the key has been coming quickly.
    stream: f32,
    began_with_delay: bool,
    is_held: bool,
    /// Presses that wait to be judged.
    doubtful: usize,
}

impl HeldKey {
    /// What a press really was, if that can be told yet. Only a key that `acts_once` ever waits
    /// or is called a repeat. Call [`Self::taps_before`] first.
    pub fn judge(&mut self, key: Key, acts_once: bool, tuning: &PressOnly) -> Option<Input> {
        let gap = std::mem::take(&mut self.silence);
        let quick = if self.is_held { tuning.next_repeat } else { tuning.slowest_repeat };
        let is_again = self.latest == Some(key) && gap <= tuning.longest_delay.0;
        if !is_again || gap > quick.0 {
            *self = Self {
                latest: Some(key),
                began_with_delay: is_again,
                doubtful: self.doubtful,
                ..Self::default()
            };
        } else if gap > TOGETHER.0 || self.doubtful > 0 {
            self.stream += gap;
            let is_sure = self.began_with_delay && (TOGETHER.0..=SURELY_REPEATING.0).contains(&gap);
            self.is_held |= is_sure || self.stream >= LONG_STREAM.0;
        }
        if self.is_held {
            self.doubtful = 0;
            return Some(if acts_once { Input::Repeat(key) } else { Input::Press(key) });
        }
        let waits = acts_once && is_again && (gap > TOGETHER.0 || self.doubtful > 0);
        self.doubtful += usize::from(waits);
        (!waits).then_some(Input::Press(key))
    }

    /// The waiting presses, if `input` shows that no repeat is coming.
    pub fn taps_before(&mut self, input: Input) -> impl Iterator<Item = Key> + use<> {
        let is_over = match input {
            Input::Press(key) => self.latest != Some(key),
            Input::Pointer(pointer) => pointer.gesture != Gesture::Move,
            Input::Text(_) | Input::Has(_) => false,
            _ => true,
        };
        self.taps_if(is_over)
    }

    /// Lets time pass, and gives the waiting presses once no repeat has followed them.
    pub fn taps_after(
        &mut self,
        time: Seconds,
        tuning: &PressOnly,
    ) -> impl Iterator<Item = Key> + use<> {
        self.silence += time.0;
        self.taps_if(self.silence > tuning.slowest_repeat.0)
    }

    #[cfg(test)]
    pub fn is_in_doubt(&self) -> bool {
        self.doubtful > 0
    }

    fn taps_if(&mut self, is_over: bool) -> impl Iterator<Item = Key> + use<> {
        let count = if is_over { std::mem::take(&mut self.doubtful) } else { 0 };
        repeat_n(self.latest, count).flatten()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Content;

    /// The ticks at which a toggle acts, when its key comes after each of these gaps in ticks.
    fn acts_at(gaps: &[u32]) -> Vec<u32> {
        let (tuning, key) = (&Content::shipped().tuning.press_only, Key::Char('m'));
        let (mut held, mut acts, mut now) = (HeldKey::default(), Vec::new(), 0);
        for (index, gap) in gaps.iter().chain(&[60]).enumerate() {
            for _ in 0..*gap {
                now += 1;
                acts.extend(held.taps_after(Seconds(1.0 / 60.0), tuning).map(|_| now));
            }
            if index < gaps.len() && held.judge(key, true, tuning) == Some(Input::Press(key)) {
                acts.push(now);
            }
        }
        acts
    }

    #[test]
    fn a_held_key_acts_once_at_any_usual_delay_and_rate() {
        for (delay, gap) in
            [12, 15, 30, 40, 60].into_iter().flat_map(|delay| (1..=6).map(move |gap| (delay, gap)))
        {
            assert_eq!(acts_at(&[&[0, delay][..], &[gap; 40]].concat()), [0], "{delay}, {gap}");
        }
        assert_eq!(acts_at(&[0, 30, 2]), [0], "let go after two repeats");
        assert_eq!(acts_at(&[&[0][..], &[2; 30]].concat()), [0], "with no delay");
    }

    #[test]
    fn a_link_that_bunches_and_stalls_does_not_make_taps_of_repeats() {
        assert_eq!(acts_at(&[0, 30, 0, 4, 0, 0, 8, 0, 0, 20, 0, 0, 0, 2, 2, 2]), [0]);
    }

    #[test]
    fn every_tap_counts() {
        assert_eq!(acts_at(&[0, 10, 10, 30]), [0, 17, 27, 57]);
        assert_eq!(acts_at(&[0, 100]), [0, 100]);
        assert_eq!(acts_at(&[0, 0, 0, 1, 1]), [0, 0, 0, 1, 2], "from a script");
        assert_eq!(acts_at(&[0, 30, 0, 0]).len(), 4);
        assert_eq!(acts_at(&[0, 30, 2, 2, 2, 20]), [0, 63], "after a hold");
    }
}
