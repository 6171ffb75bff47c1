//! One player's session, on a thread of its own.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use glam::Vec2;

use super::super::terminal::ScreenSize;
use super::super::terminal::live::abilities::Abilities;
use super::super::terminal::live::{Terminal, TerminalSetup};
use super::host::{Host, Ticket};
use super::line::{Remote, SharedLine};
use super::rules::Parting;
use super::seat::{PlayerId, Seat};
use crate::base::error::{Error, Result};
use crate::input::Input;
use crate::save::store::{Hosted, Store};
use crate::scene::Scene;
use crate::session::Session;
use crate::session::game_loop::{self, Pace, Renderer};
use crate::settings::Settings;

pub struct Connection {
    pub host: Arc<Host>,
    /// Absent for a guest.
    pub player: Option<PlayerId>,
    pub abilities: Abilities,
    pub line: Remote,
}

/// How a session that did not crash came to its end.
enum Outcome {
    Left {
        has_saved: bool,
    },
    Unsaved(Error),
    /// The player's folder could not be used.
    Refused(Error),
    /// The player's earlier session did not leave.
    StillPlaying,
}

impl Connection {
    pub fn begin(self, ticket: Ticket) {
        let (host, shared) = (self.host.clone(), self.line.shared.clone());
        let thread = std::thread::Builder::new().name("player".into());
        let begun = thread.spawn(move || {
            let (host, shared) = (self.host.clone(), self.line.shared.clone());
            see_out(&host, &shared, ticket, |name| self.play(name));
        });
        if begun.is_err() {
            shared.end(&host.rules.words.full, false);
        }
    }

    /// `name` is the session's, for the log.
    fn play(self, name: &str) -> Outcome {
        let Self { host, player, abilities, line } = self;
        let (limits, shared) = (&host.rules.limits, line.shared.clone());
        let seat = match player
            .map(|id| Seat::take(&host.players, &id, limits.takeover_time.duration()))
        {
            None => None,
            Some(Ok(Some(seat))) => Some(seat),
            Some(Ok(None)) => return Outcome::StillPlaying,
            Some(Err(cause)) => return Outcome::Refused(cause),
        };
        let mut session = session(&host, seat.as_ref(), name);
        let largest = ScreenSize { columns: limits.columns.0 as u16, rows: limits.rows.0 as u16 };
        let setup = TerminalSetup { abilities, is_remote: true, can_be_asked: true, largest };
        let mut terminal = Terminal::new(line, setup, host.painter.clone());
        let now = Instant::now();
        let (terminal, seated) = (&mut terminal, seat.as_ref());
        let mut watched = Watched {
            terminal,
            host: &host,
            shared: &shared,
            seat: seated,
            active: now,
            looked: now,
        };
        let played = game_loop::run(&mut session, &mut watched);
        let game = session.game_name().cloned();
        // Whoever takes the seat next must find the game free.
        drop(session);
        // Before the terminal is restored, which waits for a client that may be gone.
        let resume = game.as_ref().filter(|_| shared.parting.get().is_some());
        if let Some(Err(cause)) = seat.map(|seat| seat.leave(resume)) {
            host.log.add(format!("{name}: {cause}"));
        }
        played.map_or_else(Outcome::Unsaved, |()| Outcome::Left { has_saved: game.is_some() })
    }
}

fn session(host: &Host, seat: Option<&Seat>, name: &str) -> Session {
    let usual = || Settings::usual(&host.content);
    let Some(seat) = seat else {
        return Session::of_guest(host.content.clone(), host.overrides.laid_over(usual()));
    };
    let (limits, log, name) = (&host.rules.limits, host.log.clone(), name.to_owned());
    let terms = Hosted {
        most_saves: limits.saves.0 as usize,
        most_wipes: limits.wipes.0 as usize,
        log: Arc::new(move |cause| log.add(format!("{name}: {cause}"))),
    };
    let store = Store::hosted(&seat.folder, terms);
    // A player here cannot mend the file, so it must not keep them out.
    let stored = Settings::load(&store.settings_path(), &host.content)
        .map_err(|cause| store.for_player(cause));
    let settings = host.overrides.laid_over(stored.clone().unwrap_or_else(|_| usual()));
    let mut session = Session::new(host.content.clone(), settings, Some(store));
    seat.game_to_resume().into_iter().for_each(|name| session.resume_paused(&name));
    if let Err(cause) = stored {
        session.warn(host.rules.words.settings_unread.with(&[("cause", &cause)]));
    }
    session
}

/// Tells the player and the log how `play` ended, even if it was by a panic.
fn see_out(host: &Host, shared: &SharedLine, ticket: Ticket, play: impl FnOnce(&str) -> Outcome) {
    let (words, name) = (&host.rules.words, ticket.to_string());
    host.log.add(format!("{name} has come"));
    let outcome = catch_unwind(AssertUnwindSafe(|| play(&name)));
    let parting = if outcome.is_err() { Some(&Parting::Crashed) } else { shared.parting.get() };
    let left = format!("has left: {}", parting.map_or("quit".into(), ToString::to_string));
    let (logged, told): (String, &str) = match &outcome {
        Ok(Outcome::Left { has_saved: true }) => (left, &words.saved),
        Ok(Outcome::Left { has_saved: false }) | Err(_) => (left, ""),
        Ok(Outcome::Unsaved(cause)) => {
            host.unsaved.fetch_add(1, Ordering::SeqCst);
            (format!("{left}, and is not saved: {cause}"), &words.unsaved)
        }
        Ok(Outcome::Refused(cause)) => (format!("was refused: {cause}"), &words.cannot_keep),
        Ok(Outcome::StillPlaying) => {
            ("was refused: another session of theirs has the game".into(), &words.still_playing)
        }
    };
    host.log.add(format!("{name} {logged}"));
    drop(ticket);
    let reason = parting.map_or("", |parting| &words.partings[parting]);
    shared.end(format!("{reason} {told}").trim(), matches!(outcome, Ok(Outcome::Left { .. })));
}

/// A terminal that also quits for the server's reasons.
struct Watched<'a> {
    terminal: &'a mut Terminal<Remote>,
    host: &'a Host,
    shared: &'a SharedLine,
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
        if inputs.iter().any(|input| {
            matches!(
                input,
                Input::Press(_) | Input::Repeat(_) | Input::Paste(_) | Input::Pointer(_)
            )
        }) {
            self.active = Instant::now();
        }
        self.reason_to_part().into_iter().for_each(|parting| self.shared.part(parting));
        inputs.extend(self.shared.parting.get().map(|_| Input::Quit));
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
    use super::super::line::{LineState, Outgoing};
    use super::*;
    use crate::content::files::ContentFiles;

    #[test]
    fn a_panic_restores_that_players_terminal_and_frees_their_seat_and_their_place() {
        let folder = tempfile::tempdir().unwrap();
        let mut host =
            Host::new(&ContentFiles::open(None).unwrap(), folder.path(), Default::default())
                .unwrap();
        host.rules.limits.sessions.0 = 1;
        let host = Arc::new(host);
        let key = super::super::host_key::read_or_make(&folder.path().join("key")).unwrap();
        let player = PlayerId::from(key.public_key());
        let take_seat = || Seat::take(&host.players, &player, Duration::from_secs(5)).unwrap();
        let (outgoing, mut sent) = tokio::sync::mpsc::unbounded_channel();
        let (shared, (_keys, inbox)) = (
            SharedLine::new(outgoing, tokio::sync::watch::Sender::new(LineState::Playing)),
            Inbox::new(),
        );
        let size = tokio::sync::watch::channel(ScreenSize::USUAL).1;

        see_out(&host, &shared, host.admit(Some(&player)).unwrap(), |_| {
            let _seat = take_seat().unwrap();
            assert!(host.admit(None).is_none());
            let (abilities, largest) = (Abilities::from_environment(|_| None), ScreenSize::USUAL);
            let setup = TerminalSetup { abilities, is_remote: true, can_be_asked: true, largest };
            let _terminal = Terminal::new(
                Remote { inbox, size, shared: shared.clone() },
                setup,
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
