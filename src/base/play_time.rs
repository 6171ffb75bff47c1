//! How long a game has been played, as people read it.

use std::fmt;

use super::units::TICKS_PER_SECOND;

/// In ticks. It is shown as `8:05.3`, or `1:08:05.3`.
#[derive(Clone, Copy)]
pub struct PlayTime(pub u64);

impl PlayTime {
    pub fn minutes(self) -> u64 {
        self.0 / u64::from(60 * TICKS_PER_SECOND)
    }
}

impl fmt::Display for PlayTime {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let tenths = self.0 / u64::from(TICKS_PER_SECOND / 10);
        match (self.minutes() / 60, self.minutes() % 60) {
            (0, minutes) => write!(f, "{minutes}")?,
            (hours, minutes) => write!(f, "{hours}:{minutes:02}")?,
        }
        write!(f, ":{:02}.{}", tenths / 10 % 60, tenths % 10)
    }
}

#[test]
fn hours_are_shown_only_once_there_are_any() {
    let shown = [0, 29_123, 216_000 + 3599].map(|ticks| PlayTime(ticks).to_string());
    assert_eq!(shown, ["0:00.0", "8:05.3", "1:00:59.9"]);
}
