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
use super::live::abilities::Abilities;
use super::live::{Heard, Line, Terminal, TerminalSetup};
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
        let setup = TerminalSetup {
            abilities: Abilities::from_environment(|name| std::env::var(name).ok()),
            is_remote,
            can_be_asked: cfg!(unix),
            largest: ScreenSize::LARGEST,
        };
        Ok(Terminal::new(Self { reader, output, is_remote }, setup, painter))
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

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    use super::*;
    use crate::content::Content;
    use crate::content::files::ContentFiles;

    /// The test runs itself again, in a pty.
    #[test]
    fn a_panic_restores_the_terminal_before_its_message_is_printed() {
        const IN_PTY: &str = "WORNLIGHT_TEST_IN_PTY";
        if std::env::var_os(IN_PTY).is_some() {
            let painter =
                Painter::new(&ContentFiles::open(None).unwrap(), Content::shipped()).unwrap();
            let terminal = Tty::open(painter, false).unwrap();
            std::thread::sleep(Duration::from_millis(100));
            std::hint::black_box(&terminal);
            panic!("a fault in the game");
        }
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let settings = || {
            let tty = pair.master.get_termios().unwrap();
            // macOS raises this one by itself on leaving raw mode.
            let local = tty.local_flags.bits() & !rustix::termios::LocalModes::PENDIN.bits();
            (tty.input_flags, tty.output_flags, tty.control_flags, local, tty.control_chars)
        };
        let (before, mut command) =
            (settings(), CommandBuilder::new(std::env::current_exe().unwrap()));
        command.args(["a_panic_restores_the_terminal", "--nocapture"]);
        command.env(IN_PTY, "yes");
        let mut child = pair.slave.spawn_command(command).unwrap();
        drop(pair.slave);
        let mut written = Vec::new();
        let _ = pair.master.try_clone_reader().unwrap().read_to_end(&mut written);
        assert!(!child.wait().unwrap().success());
        let written = String::from_utf8_lossy(&written);
        let (game, shell) = written.split_once("\x1b[?1049l").unwrap();
        assert!(
            game.contains("\x1b[<u") && game.contains("\x1b[?25h") && game.contains("\x1b[?1003l")
        );
        assert!(shell.contains("a fault in the game") && !shell.contains("\x1b[?1049"));
        assert_eq!(settings(), before);
    }
}
