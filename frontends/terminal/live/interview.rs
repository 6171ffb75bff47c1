//! Asks a terminal all that the game can, and waits for the answers: for `wornlight doctor`.

use std::time::{Duration, Instant};

use super::super::size::ScreenSize;
use super::abilities::Abilities;
use super::{Line, Terminal};
use crate::input::Input;
use crate::model::options::{ColourMode, Quality};
use crate::settings::Display;

pub struct Answers {
    pub size: ScreenSize,
    pub abilities: Abilities,
    pub has_releases: bool,
    /// Absent if it never answered.
    pub round_trip: Option<Duration>,
}

impl<L: Line> Terminal<L> {
    pub fn interview(mut self) -> Answers {
        const PATIENCE: Duration = Duration::from_secs(2);
        let (mut asked, mut inputs) = (Instant::now(), Vec::new());
        // A console that cannot be asked still has something to tell, so it is heard once.
        loop {
            // One answer may raise another question.
            let questions = self.questions(Display {
                colour: ColourMode::Auto,
                ascii: false,
                quality: Quality::Auto,
            });
            if !questions.is_empty() {
                asked = Instant::now();
                self.send(questions);
            } else if self.link.has_answered_all() {
                break;
            }
            for heard in self.line.listen(Duration::from_millis(2)) {
                self.hear(heard, &mut inputs);
            }
            let may_answer = self.setup.can_be_asked && !self.is_closed;
            if !may_answer || asked.elapsed() >= PATIENCE {
                break;
            }
        }
        Answers {
            size: self.size,
            abilities: self.setup.abilities.clone(),
            has_releases: inputs.contains(&Input::ReportsReleases),
            round_trip: self.link.has_answered_all().then(|| asked.elapsed()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::super::Painter;
    use super::super::{Heard, TerminalSetup};
    use super::*;
    use crate::content::Content;
    use crate::content::files::ContentFiles;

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
        let painter = Painter::new(&ContentFiles::open(None).unwrap(), Content::shipped()).unwrap();
        let (abilities, largest) = (Abilities::from_environment(|_| None), ScreenSize::LARGEST);
        let setup = TerminalSetup { abilities, is_remote: false, can_be_asked: false, largest };
        assert!(Terminal::new(Console, setup, painter).interview().has_releases);
    }
}
