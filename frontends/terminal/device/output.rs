//! Standard output in raw mode. A thread does the writing, so that a terminal which has stopped
//! reading holds up neither the game nor its saving.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Once};
use std::time::Duration;

use crossterm::terminal::{disable_raw_mode, enable_raw_mode};

use super::super::live::sequences::{LEAVE, POP_FLAGS};

/// Whether the game has the terminal. The panic hook takes it away, and so does a failed write.
static IS_OURS: AtomicBool = AtomicBool::new(false);

pub struct Output {
    messages: Sender<String>,
    unwritten: Arc<AtomicUsize>,
}

impl Output {
    pub fn open() -> io::Result<Self> {
        static HOOK: Once = Once::new();
        HOOK.call_once(restore_on_panic);
        let (messages, waiting) = channel::<String>();
        let output = Self { messages, unwritten: Arc::default() };
        let (mut out, unwritten) = (unbuffered()?, output.unwritten.clone());
        take_over()?;
        IS_OURS.store(true, Ordering::SeqCst);
        std::thread::Builder::new().name("terminal output".into()).spawn(move || {
            for text in waiting {
                let mut write = || out.write_all(text.as_bytes()).and_then(|()| out.flush());
                if IS_OURS.load(Ordering::SeqCst) && write().is_err() {
                    IS_OURS.store(false, Ordering::SeqCst);
                }
                unwritten.fetch_sub(1, Ordering::SeqCst);
            }
        })?;
        Ok(output)
    }

    pub fn send(&self, text: String) {
        self.unwritten.fetch_add(1, Ordering::SeqCst);
        let _ = self.messages.send(text);
    }

    pub fn is_busy(&self) -> bool {
        self.unwritten.load(Ordering::SeqCst) > 0
    }

    pub fn is_closed(&self) -> bool {
        !IS_OURS.load(Ordering::SeqCst)
    }

    /// Gives the tty its own settings back for as long as `meanwhile` takes.
    pub fn step_aside(&self, meanwhile: impl FnOnce()) {
        give_back();
        meanwhile();
        IS_OURS.fetch_and(take_over().is_ok(), Ordering::SeqCst);
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        IS_OURS.store(false, Ordering::SeqCst);
        give_back();
    }
}

/// `Stdout` would break a frame into two writes at its last line feed.
#[cfg(unix)]
fn unbuffered() -> io::Result<impl Write> {
    use std::os::fd::AsFd;
    Ok(std::fs::File::from(io::stdout().as_fd().try_clone_to_owned()?))
}

#[cfg(not(unix))]
fn unbuffered() -> io::Result<impl Write> {
    Ok(io::stdout())
}

fn take_over() -> io::Result<()> {
    // On Windows this also turns escape sequences on.
    #[cfg(windows)]
    crossterm::ansi_support::supports_ansi();
    enable_raw_mode()?;
    #[cfg(windows)]
    crossterm::execute!(io::stdout(), crossterm::event::EnableMouseCapture)?;
    Ok(())
}

/// The terminal may have been closed, and then there is nothing to give back.
fn give_back() {
    #[cfg(windows)]
    let _ = crossterm::execute!(io::stdout(), crossterm::event::DisableMouseCapture);
    let _ = disable_raw_mode();
}

/// Unwinding would restore it too, but after the message had been printed on the game's screen.
fn restore_on_panic() {
    const ANSWERS_ON_THEIR_WAY: Duration = Duration::from_millis(250);
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if IS_OURS.swap(false, Ordering::SeqCst) {
            std::thread::sleep(ANSWERS_ON_THEIR_WAY);
            let leave = [if cfg!(unix) { POP_FLAGS } else { "" }, LEAVE].concat();
            let _ = io::stdout().write_all(leave.as_bytes()).and_then(|()| io::stdout().flush());
            give_back();
        }
        report(panic);
    }));
}
