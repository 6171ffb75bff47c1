//! Puts the terminal into the game's modes, and takes it out of them however the game ends.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::terminal::{disable_raw_mode, enable_raw_mode};

/// The alternate screen, no cursor, no wrapping, focus reports, and every move of the mouse.
const ENTER: &str = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1004h\x1b[?1003h\x1b[?1006h";
/// Pushes keyboard flags and asks which took, then sets a 24-bit colour and asks what it became.
/// Nothing waits for the answers.
const ASK: &str = "\x1b[>15u\x1b[?u\x1b[48;2;1;2;3m\x1bP$qm\x1b\\\x1b[0m";
/// Each screen has its own stack of keyboard flags, so they are popped before leaving this one.
const POP_FLAGS: &str = "\x1b[<u";
const LEAVE: &str =
    "\x1b[?2026l\x1b[0m\x1b[?1006l\x1b[?1003l\x1b[?1004l\x1b[?7h\x1b[?25h\x1b[?1049l";

/// Shared with the panic hook, which must restore the terminal before the message is printed.
static ENTERED: AtomicBool = AtomicBool::new(false);

pub struct Modes(());

impl Modes {
    pub fn enter() -> io::Result<Self> {
        let report_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report_panic(panic);
        }));
        let modes = Self(());
        take_over()?;
        Ok(modes)
    }

    /// Gives the terminal back for as long as `meanwhile` takes.
    pub fn step_aside(&mut self, meanwhile: impl FnOnce()) -> io::Result<()> {
        restore();
        meanwhile();
        take_over()
    }
}

impl Drop for Modes {
    fn drop(&mut self) {
        restore();
    }
}

fn take_over() -> io::Result<()> {
    // On Windows this also turns escape sequences on.
    #[cfg(windows)]
    crossterm::ansi_support::supports_ansi();
    enable_raw_mode()?;
    #[cfg(windows)]
    crossterm::execute!(io::stdout(), crossterm::event::EnableMouseCapture)?;
    ENTERED.store(true, Ordering::SeqCst);
    send(&[ENTER, if cfg!(unix) { ASK } else { "" }])
}

fn restore() {
    if ENTERED.swap(false, Ordering::SeqCst) {
        // The terminal may have been closed, and then there is nothing to restore.
        let _ = send(&[if cfg!(unix) { POP_FLAGS } else { "" }, LEAVE]);
        #[cfg(windows)]
        let _ = crossterm::execute!(io::stdout(), crossterm::event::DisableMouseCapture);
        let _ = disable_raw_mode();
    }
}

fn send(sequences: &[&str]) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(sequences.concat().as_bytes())?;
    out.flush()
}
