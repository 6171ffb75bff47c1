//! What one connection may ask for. russh refuses whatever has no method here, which covers every
//! kind of forwarding.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::SyncSender;
use std::time::{Duration, Instant};

use russh::server::{
    Auth, ChannelOpenHandle, Handle, Handler, Msg, Response, Session, VerifiedPublicKey,
};
use russh::{Channel, ChannelId, Error, Pty};
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};
use tokio::sync::watch;
use tokio::time::{sleep, timeout};

use super::super::terminal::ScreenSize;
use super::super::terminal::live::abilities::{self, Abilities};
use super::super::terminal::live::inbox::Inbox;
use super::connection::Connection;
use super::host::Host;
use super::line::{LineState, Outgoing, Remote, SharedLine};
use super::rules::Parting;
use super::seat::PlayerId;

/// The one user name that needs no key and no prompt, for clients that will try neither.
const GUEST: &str = "guest";

pub struct Client {
    host: Arc<Host>,
    state: watch::Sender<LineState>,
    player: Option<PlayerId>,
    has_channel: bool,
    has_pty: bool,
    /// Only what tells of its terminal.
    environment: BTreeMap<String, String>,
    size: watch::Sender<ScreenSize>,
    shared: Option<Arc<SharedLine>>,
    keys: Option<SyncSender<Vec<u8>>>,
    /// How many bytes of input it could send at that instant.
    allowance: (f32, Instant),
}

impl Client {
    pub fn new(host: Arc<Host>, state: watch::Sender<LineState>) -> Self {
        Self {
            allowance: (host.rules.limits.input_burst.0 as f32, Instant::now()),
            host,
            state,
            player: None,
            has_channel: false,
            has_pty: false,
            environment: BTreeMap::new(),
            size: watch::Sender::new(ScreenSize::USUAL),
            shared: None,
            keys: None,
        }
    }

    /// Answers a request to start something, which a connection may do once.
    fn start(
        &mut self,
        channel: ChannelId,
        session: &mut Session,
    ) -> Result<Option<Arc<SharedLine>>, Error> {
        if self.shared.is_some() {
            return session.channel_failure(channel).map(|()| None);
        }
        session.channel_success(channel)?;
        let (outgoing, messages) = unbounded_channel();
        let shared = SharedLine::new(outgoing, self.state.clone());
        self.state.send_replace(LineState::Playing);
        tokio::spawn(deliver(messages, shared.clone(), session.handle(), channel));
        let silence = self.host.rules.limits.silence_time.duration();
        tokio::spawn(drop_when_silent(session.handle(), self.state.clone(), silence));
        Ok(Some(self.shared.insert(shared).clone()))
    }

    fn refuse(&self, shared: &SharedLine, cause: &str, words: &str) {
        self.host.log.add(format!("a connection was refused: {cause}"));
        shared.end(words, false);
    }

    fn resize(&mut self, columns: u32, rows: u32) {
        let [columns, rows] = [columns, rows].map(|side| side.try_into().unwrap_or(u16::MAX));
        self.size.send_replace(ScreenSize { columns, rows });
    }

    fn note(&mut self, name: &str, value: &str) -> bool {
        const LONGEST: usize = 64;
        let is_wanted = abilities::VARIABLES.contains(&name);
        self.environment
            .extend(is_wanted.then(|| (name.into(), value.chars().take(LONGEST).collect())));
        is_wanted
    }
}

/// Waits for the client, so that the player's thread never does.
async fn deliver(
    mut messages: UnboundedReceiver<Outgoing>,
    shared: Arc<SharedLine>,
    handle: Handle,
    channel: ChannelId,
) {
    let is_well = loop {
        match messages.recv().await {
            Some(Outgoing::Text(text)) => drop(handle.data(channel, text).await),
            Some(Outgoing::Exit(is_well)) => break is_well,
            None => return,
        }
        shared.unsent.fetch_sub(1, Ordering::SeqCst);
    };
    let _ = handle.exit_status_request(channel, u32::from(!is_well)).await;
    let _ = (handle.eof(channel).await, handle.close(channel).await);
}

async fn drop_when_silent(handle: Handle, state: watch::Sender<LineState>, silence: Duration) {
    while !state.is_closed() {
        sleep(silence / 3).await;
        // Any request would do that a client must answer, and this is one that russh can make.
        let refusal = handle.cancel_forward_tcpip(String::new(), 0);
        if timeout(silence * 2 / 3, refusal).await.is_err() {
            state.send_replace(LineState::Over);
        }
    }
}

impl Handler for Client {
    type Error = Error;

    /// Every client tries this first, so accepting it for all would make guests of those with keys.
    async fn auth_none(&mut self, user: &str) -> Result<Auth, Error> {
        Ok(if user == GUEST { Auth::Accept } else { Auth::reject() })
    }

    async fn auth_publickey(&mut self, _: &str, key: VerifiedPublicKey<'_>) -> Result<Auth, Error> {
        self.player = Some(key.public_key.into());
        Ok(Auth::Accept)
    }

    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        _: &str,
        _: &str,
        _: Option<Response<'a>>,
    ) -> Result<Auth, Error> {
        Ok(Auth::Accept)
    }

    async fn auth_password(&mut self, _: &str, _: &str) -> Result<Auth, Error> {
        Ok(Auth::Accept)
    }

    async fn channel_open_session(
        &mut self,
        _: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Error> {
        // Dropping the reply refuses it.
        if !std::mem::replace(&mut self.has_channel, true) {
            reply.accept().await;
        }
        Ok(())
    }

    async fn pty_request(
        &mut self,
        channel: ChannelId,
        term: &str,
        columns: u32,
        rows: u32,
        _: u32,
        _: u32,
        _: &[(Pty, u32)],
        session: &mut Session,
    ) -> Result<(), Error> {
        self.has_pty = true;
        self.note("TERM", term);
        self.resize(columns, rows);
        session.channel_success(channel)
    }

    async fn window_change_request(
        &mut self,
        _: ChannelId,
        columns: u32,
        rows: u32,
        _: u32,
        _: u32,
        _: &mut Session,
    ) -> Result<(), Error> {
        self.resize(columns, rows);
        Ok(())
    }

    async fn env_request(
        &mut self,
        channel: ChannelId,
        name: &str,
        value: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        if self.note(name, value) {
            session.channel_success(channel)
        } else {
            session.channel_failure(channel)
        }
    }

    async fn shell_request(
        &mut self,
        channel: ChannelId,
        session: &mut Session,
    ) -> Result<(), Error> {
        let Some(shared) = self.start(channel, session)? else { return Ok(()) };
        let (host, words) = (self.host.clone(), &self.host.rules.words);
        match host.admit(self.player.as_ref()) {
            _ if !self.has_pty => self.refuse(&shared, "it has no terminal", &words.needs_terminal),
            None => self.refuse(&shared, "the server is full", &words.full),
            Some(ticket) => {
                let (keys, inbox) = Inbox::new();
                self.keys = Some(keys);
                let abilities =
                    Abilities::from_environment(|name| self.environment.get(name).cloned());
                let line = Remote { inbox, size: self.size.subscribe(), shared };
                Connection { host, player: self.player.clone(), abilities, line }.begin(ticket);
            }
        }
        Ok(())
    }

    async fn exec_request(
        &mut self,
        channel: ChannelId,
        _: &[u8],
        session: &mut Session,
    ) -> Result<(), Error> {
        let shared = self.start(channel, session)?;
        let words = &self.host.rules.words.only_the_game;
        shared.into_iter().for_each(|shared| self.refuse(&shared, "it asked for a command", words));
        Ok(())
    }

    async fn subsystem_request(
        &mut self,
        channel: ChannelId,
        _: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_failure(channel)
    }

    async fn x11_request(
        &mut self,
        channel: ChannelId,
        _: bool,
        _: &str,
        _: &str,
        _: u32,
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_failure(channel)
    }

    async fn data(&mut self, _: ChannelId, bytes: &[u8], _: &mut Session) -> Result<(), Error> {
        let (limits, (left, then)) = (&self.host.rules.limits, self.allowance);
        let earned = then.elapsed().as_secs_f32() * limits.input_rate.0 as f32;
        let left = (left + earned).min(limits.input_burst.0 as f32) - bytes.len() as f32;
        self.allowance = (left, Instant::now());
        if let Some((keys, shared)) = self.keys.as_ref().zip(self.shared.as_ref())
            && (left < 0.0 || keys.try_send(bytes.to_vec()).is_err())
        {
            shared.part(Parting::Flooding);
        }
        Ok(())
    }

    async fn channel_close(&mut self, _: ChannelId, _: &mut Session) -> Result<(), Error> {
        self.keys = None;
        Ok(())
    }
}
