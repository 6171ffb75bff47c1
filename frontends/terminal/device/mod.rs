//! The terminal that the process runs in.

#[cfg(any(not(unix), test))]
mod console;
mod output;
#[cfg(unix)]
mod unix;

use std::io::{self, IsTerminal};
use std::time::Duration;

#[cfg(not(unix))]
use self::console::Reader;
use self::output::Output;
#[cfg(unix)]
use self::unix::Reader;
use super::live::{Heard, Line, Premises, Terminal, colours};
use super::paint::Painter;
use super::size::ScreenSize;
use crate::base::error::{Error, Result};

pub struct Tty {
    reader: Reader,
    output: Output,
    is_remote: bool,
}

impl Tty {
    pub fn open(painter: Painter, is_remote: bool) -> Result<Terminal<Self>> {
        if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
            let advice =
                "over SSH, use `ssh -t`; in a script, use `wornlight run` or `wornlight frame`";
            return Err(Error::new(format!("playing needs a terminal (a tty): {advice}")));
        }
        let unusable = |cause| Error::new(format!("the terminal cannot be set up: {cause}"));
        let (reader, output) =
            (Reader::start().map_err(unusable)?, Output::open().map_err(unusable)?);
        let premises = Premises {
            colours: colours::from_environment(|name| std::env::var(name).ok()),
            is_remote,
            can_be_asked: cfg!(unix),
            largest: ScreenSize::LARGEST,
        };
        Ok(Terminal::new(Self { reader, output, is_remote }, premises, painter))
    }
}

impl Line for Tty {
    fn listen(&mut self, wait: Duration) -> Vec<Heard> {
        let mut heard = self.reader.listen(wait);
        if heard.contains(&Heard::Continued) {
            self.output.step_aside(|| ());
        }
        heard.extend(self.output.is_closed().then_some(Heard::Closed));
        heard
    }

    fn size(&self) -> ScreenSize {
        Reader::size()
    }

    fn send(&mut self, text: String) {
        self.output.send(text);
    }

    fn is_busy(&self) -> bool {
        self.output.is_busy()
    }

    fn suspend(&mut self) {
        self.output.step_aside(|| self.reader.stop_process(self.is_remote));
    }
}
