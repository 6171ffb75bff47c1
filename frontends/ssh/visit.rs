//! One player's session, on a thread of its own.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use glam::Vec2;

use super::super::terminal::ScreenSize;
use super::super::terminal::live::{Premises, Terminal};
use super::host::{Host, Ticket};
use super::line::{Remote, Tie};
use super::rules::Parting;
use super::seat::{PlayerId, Seat};
use crate::base::error::{Error, Result};
use crate::game_loop::{self, Pace, Renderer};
use crate::input::Input;
use crate::save::store::Store;
use crate::scene::Scene;
use crate::session::Session;
use crate::settings::{ColourMode, Settings};

pub struct Visit {
    pub host: Arc<Host>,
    /// Absent for a guest.
    pub player: Option<PlayerId>,
    pub colours: ColourMode,
    pub line: Remote,
}

impl Visit {
    pub fn begin(self, ticket: Ticket) {
        let (host, tie) = (self.host.clone(), self.line.tie.clone());
        let thread = std::thread::Builder::new().name("player".into());
        let begun = thread.spawn(move || {
            let (host, tie) = (self.host.clone(), self.line.tie.clone());
            see_out(&host, &tie, ticket, || self.play());
        });
        if begun.is_err() {
            tie.end(&host.rules.words.full, false);
        }
    }

    /// Returns whether a game was saved.
    fn play(self) -> Result<bool> {
        let Self { host, player, colours, line } = self;
        let (limits, tie) = (&host.rules.limits, line.tie.clone());
        let take = |id| {
            let seat = Seat::take(&host.players, id, limits.takeover_time.duration())?;
            seat.ok_or_else(|| Error::new(&host.rules.words.still_playing))
        };
        let seat = player.as_ref().map(take).transpose()?;
        let mut session = session(&host, seat.as_ref())?;
        let largest = ScreenSize { columns: limits.columns.0 as u16, rows: limits.rows.0 as u16 };
        let premises = Premises { colours, is_remote: true, can_be_asked: true, largest };
        let mut terminal = Terminal::new(line, premises, host.painter.clone());
        let now = Instant::now();
        let (terminal, seated) = (&mut terminal, seat.as_ref());
        let mut watched =
            Watched { terminal, host: &host, tie: &tie, seat: seated, active: now, looked: now };
        game_loop::run(&mut session, &mut watched)?;
        let game = session.game_name().cloned();
        // Whoever takes the seat next must find the game free.
        drop(session);
        // Before the terminal is restored, which waits for a client that may be gone.
        seat.map_or(Ok(()), |seat| {
            seat.leave(game.as_ref().filter(|_| tie.parting.get().is_some()))
        })?;
        Ok(game.is_some())
    }
}

fn session(host: &Host, seat: Option<&Seat>) -> Result<Session> {
    let Some(seat) = seat else {
        let settings = host.overrides.laid_over(Settings::usual(&host.content));
        return Ok(Session::of_guest(host.content.clone(), settings));
    };
    let store = Store::at(Some(&seat.folder))?.hosted(host.rules.limits.saves.0 as usize);
    let settings = host.overrides.laid_over(Settings::load(&store.settings_path(), &host.content)?);
    let mut session = Session::new(host.content.clone(), settings, Some(store));
    seat.game_to_resume().into_iter().for_each(|name| session.resume_paused(&name));
    Ok(session)
}

/// Tells the player and the log how `play` ended, even if it was by a panic.
fn see_out(host: &Host, tie: &Tie, ticket: Ticket, play: impl FnOnce() -> Result<bool>) {
    let words = &host.rules.words;
    host.log(format!("{ticket} has come"));
    let outcome = catch_unwind(AssertUnwindSafe(play));
    let parting = if outcome.is_err() { Some(&Parting::Crashed) } else { tie.parting.get() };
    let reason = parting.map_or("", |parting| &words.partings[parting]);
    let (last_words, is_well) = match outcome {
        Ok(Ok(true)) => (format!("{reason} {}", words.saved), true),
        Ok(Ok(false)) => (reason.to_owned(), true),
        Ok(Err(error)) => {
            host.log(format!("{ticket}: {error}"));
            // The server's paths are none of the player's business.
            (format!("{reason} {}", error.without_folders()), false)
        }
        Err(_) => (reason.to_owned(), false),
    };
    host.log(format!("{ticket} has left: {}", parting.map_or("quit".into(), ToString::to_string)));
    drop(ticket);
    tie.end(last_words.trim(), is_well);
}

/// A terminal that also quits for the server's reasons.
struct Watched<'a> {
    terminal: &'a mut Terminal<Remote>,
    host: &'a Host,
    tie: &'a Tie,
    seat: Option<&'a Seat>,
    active: Instant,
    looked: Instant,
}

impl Watched<'_> {
    fn reason_to_part(&mut self) -> Option<Parting> {
        const LOOK_EVERY: Duration = Duration::from_millis(200);
        if self.host.is_closing.load(Ordering::SeqCst) {
            return Some(Parting::Closing);
        }
        if self.looked.elapsed() < LOOK_EVERY {
            return None;
        }
        self.looked = Instant::now();
        let is_idle = self.active.elapsed() > self.host.rules.limits.idle_time.duration();
        let is_wanted = self.seat.is_some_and(Seat::is_wanted);
        is_wanted.then_some(Parting::TakenOver).or(is_idle.then_some(Parting::Idle))
    }
}

impl Renderer for Watched<'_> {
    fn pace(&self) -> Pace {
        self.terminal.pace()
    }

    fn view_size(&self) -> Option<Vec2> {
        self.terminal.view_size()
    }

    fn poll(&mut self, wait: Duration, inputs: &mut Vec<Input>) -> Result<()> {
        self.terminal.poll(wait, inputs)?;
        if inputs
            .iter()
            .any(|input| matches!(input, Input::Press(_) | Input::Repeat(_) | Input::Pointer(_)))
        {
            self.active = Instant::now();
        }
        self.reason_to_part().into_iter().for_each(|parting| self.tie.part(parting));
        inputs.extend(self.tie.parting.get().map(|_| Input::Quit));
        Ok(())
    }

    fn draw(&mut self, scene: &Scene) -> Result<()> {
        self.terminal.draw(scene)
    }
}

#[cfg(test)]
mod tests {
    use super::super::super::terminal::live::inbox::Inbox;
    use super::super::super::terminal::live::sequences::LEAVE;
    use super::super::line::{Outgoing, Stage};
    use super::*;
    use crate::content::shelf::Shelf;

    #[test]
    fn a_panic_restores_that_players_terminal_and_frees_their_seat_and_their_place() {
        let folder = tempfile::tempdir().unwrap();
        let mut host =
            Host::new(&Shelf::open(None).unwrap(), folder.path(), Default::default()).unwrap();
        host.rules.limits.sessions.0 = 1;
        let host = Arc::new(host);
        let key = super::super::host_key::read_or_make(&folder.path().join("key")).unwrap();
        let player = PlayerId::from(key.public_key());
        let take_seat = || Seat::take(&host.players, &player, Duration::from_secs(5)).unwrap();
        let (outgoing, mut sent) = tokio::sync::mpsc::unbounded_channel();
        let (tie, (_keys, inbox)) =
            (Tie::new(outgoing, tokio::sync::watch::Sender::new(Stage::Playing)), Inbox::new());
        let size = tokio::sync::watch::channel(ScreenSize::USUAL).1;

        see_out(&host, &tie, host.admit(Some(&player)).unwrap(), || {
            let _seat = take_seat().unwrap();
            assert!(host.admit(None).is_none());
            let (colours, largest) = (ColourMode::Mono, ScreenSize::USUAL);
            let premises = Premises { colours, is_remote: true, can_be_asked: true, largest };
            let _terminal = Terminal::new(
                Remote { inbox, size, tie: tie.clone() },
                premises,
                host.painter.clone(),
            );
            panic!("a fault in the game");
        });

        let mut texts = String::new();
        while let Ok(Outgoing::Text(text)) = sent.try_recv() {
            texts += &text;
        }
        assert!(texts.split_once(LEAVE).unwrap().1.contains("crashed"));
        assert!(take_seat().is_some() && host.admit(None).is_some());
    }
}
