//! Asks a terminal all that the game can, and waits for the answers: for `wornlight doctor`.

use std::time::{Duration, Instant};

use super::sequences::{ASK_COLOURS, ask_glyphs};
use super::{Line, Terminal};
use crate::input::Input;
use crate::settings::ColourMode;

pub struct Answers {
    pub columns: u16,
    pub rows: u16,
    pub is_playable: bool,
    pub colours: ColourMode,
    pub has_releases: bool,
    pub has_wide_blocks: bool,
    /// Absent if it never answered.
    pub round_trip: Option<Duration>,
}

impl<L: Line> Terminal<L> {
    pub fn interview(mut self) -> Answers {
        const PATIENCE: Duration = Duration::from_secs(2);
        let (began, mut inputs) = (Instant::now(), Vec::new());
        if self.premises.can_be_asked {
            self.send(ASK_COLOURS.to_owned() + &ask_glyphs('▀'));
        }
        while !self.link.has_answered_all()
            && began.elapsed() < PATIENCE
            && self.premises.can_be_asked
            && !self.is_closed
        {
            for heard in self.line.listen(Duration::from_millis(2)) {
                self.hear(heard, &mut inputs);
            }
        }
        Answers {
            columns: self.size.columns,
            rows: self.size.rows,
            is_playable: self.size.is_playable(),
            colours: self.premises.colours,
            has_releases: inputs.contains(&Input::ReportsReleases),
            has_wide_blocks: self.has_wide_blocks,
            round_trip: self.link.has_answered_all().then(|| began.elapsed()),
        }
    }
}
