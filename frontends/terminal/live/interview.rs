//! Asks a terminal all that the game can, and waits for the answers: for `wornlight doctor`.

use std::time::{Duration, Instant};

use super::super::size::ScreenSize;
use super::sequences::{ASK_COLOURS, ask_glyphs};
use super::{Line, Terminal};
use crate::input::Input;
use crate::settings::ColourMode;

pub struct Answers {
    pub size: ScreenSize,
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
        // A console that cannot be asked still has something to tell, so it is heard once.
        loop {
            for heard in self.line.listen(Duration::from_millis(2)) {
                self.hear(heard, &mut inputs);
            }
            let may_answer = self.premises.can_be_asked && !self.is_closed;
            if !may_answer || self.link.has_answered_all() || began.elapsed() >= PATIENCE {
                break;
            }
        }
        Answers {
            size: self.size,
            colours: self.premises.colours,
            has_releases: inputs.contains(&Input::ReportsReleases),
            has_wide_blocks: self.has_wide_blocks,
            round_trip: self.link.has_answered_all().then(|| began.elapsed()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::super::Painter;
    use super::super::{Heard, Premises};
    use super::*;
    use crate::content::Content;
    use crate::content::shelf::Shelf;

    struct Console;

    impl Line for Console {
        fn listen(&mut self, _: Duration) -> Vec<Heard> {
            vec![Heard::Input(Input::ReportsReleases)]
        }

        fn size(&self) -> ScreenSize {
            ScreenSize::USUAL
        }

        fn send(&mut self, _: String) {}

        fn is_busy(&self) -> bool {
            false
        }
    }

    #[test]
    fn a_console_that_cannot_be_asked_is_still_known_to_report_releases() {
        let painter = Painter::new(&Shelf::open(None).unwrap(), Content::shipped()).unwrap();
        let (colours, largest) = (ColourMode::Truecolor, ScreenSize::LARGEST);
        let premises = Premises { colours, is_remote: false, can_be_asked: false, largest };
        assert!(Terminal::new(Console, premises, painter).interview().has_releases);
    }
}
