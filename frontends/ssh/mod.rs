//! `wornlight serve`: the terminal frontend, for anyone with an SSH client.

mod client;
mod connection;
mod greeting;
mod host;
mod host_key;
mod line;
mod log;
mod rules;
mod seat;

use std::borrow::Cow;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use russh::keys::{HashAlg, PrivateKey};
use russh::server::{Config, start_stream};
use russh::{MethodKind, Preferred, SshId, compression, kex};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{Semaphore, watch};
use tokio::time::{sleep, timeout};

use self::client::Client;
use self::host::Host;
use self::line::LineState;
use super::hosting::Hosting;
use crate::base::error::{Error, Result};
use crate::base::units::Seconds;
use crate::content::files::ContentFiles;
use crate::settings::Overrides;

/// How long a client has to read its last words and hang up.
const LINGER: Duration = Duration::from_secs(2);

/// Serves until it is told to stop, and fails if any player's game could not be kept.
pub fn serve(
    hosting: &Hosting,
    files: &ContentFiles,
    folder: &Path,
    overrides: Overrides,
) -> Result<()> {
    let mut host = Host::new(files, folder, overrides)?;
    let limits = &mut host.rules.limits;
    limits.sessions.0 = hosting.max_sessions.unwrap_or(limits.sessions.0);
    limits.saves.0 = hosting.max_saves.unwrap_or(limits.saves.0);
    limits.idle_time.0 = hosting.idle_timeout.map_or(limits.idle_time.0, |seconds| seconds as f32);
    let stop = told_to_stop().map_err(Error::new)?;
    let key = host_key::read_or_make(&folder.join("host_key"))?;
    let (host, runtime) = (Arc::new(host), tokio::runtime::Runtime::new().map_err(Error::new)?);
    // Guests need no folder, and a full disk may be cleared.
    let unusable = host.check_folder().err();
    if let Some(cause) = &unusable {
        let _ = writeln!(io::stderr(), "wornlight: warning: {cause}. No player's game can be kept");
    }
    seat::remove_bare_folders(&host.players);
    let served = runtime.block_on(listen(&hosting.listen, host.clone(), key, stop));
    host.log.drain();
    served.map_err(|cause| Error::new(format!("cannot listen on {}: {cause}", hosting.listen)))?;
    match host.unsaved.load(Ordering::SeqCst) {
        0 => unusable.map_or(Ok(()), |_| host.check_folder()),
        count => Err(Error::new(format!(
            "sessions that ended with no save: {count}. The log has the causes"
        ))),
    }
}

pub fn check(files: &ContentFiles) -> Result<()> {
    files.merged::<rules::Rules>("hosting.toml").map(drop)
}

async fn listen(
    address: &str,
    host: Arc<Host>,
    key: PrivateKey,
    stop: impl Future<Output = ()>,
) -> io::Result<()> {
    /// Beside the players', for those who are logging in, taking over or being turned away.
    const SPARE_CONNECTIONS: usize = 64;
    let mut stop = std::pin::pin!(stop);
    let listener = match address.parse::<u16>() {
        Ok(port) => TcpListener::bind(("127.0.0.1", port)).await?,
        Err(_) => TcpListener::bind(address).await?,
    };
    host.log.add(format!("Listening on {}", listener.local_addr()?));
    host.log.add(format!("The host key is {}", key.fingerprint(HashAlg::Sha256)));
    let configs = [false, true].map(|compresses| Arc::new(config(&key, compresses)));
    let most = host.rules.limits.sessions.0 as usize + SPARE_CONNECTIONS;
    let places = Arc::new(Semaphore::new(most));
    loop {
        let accepted = tokio::select! {
            () = &mut stop => break,
            accepted = listener.accept() => accepted,
        };
        match (accepted, places.clone().try_acquire_owned()) {
            (Ok((socket, _)), Ok(place)) => {
                let attending = attend(socket, host.clone(), configs.clone());
                tokio::spawn(async move { (attending.await, drop(place)) });
            }
            (Ok(_), Err(_)) => {}
            // Such as too many open files, which passes.
            (Err(_), _) => sleep(Duration::from_millis(100)).await,
        }
    }
    drop(listener);
    host.is_closing.store(true, Ordering::SeqCst);
    while !host.is_empty() {
        sleep(Duration::from_millis(10)).await;
    }
    let _ = timeout(LINGER / 2, places.acquire_many(most as u32)).await;
    Ok(())
}

/// The connection closes when this returns, and its player is then saved.
async fn attend(socket: TcpStream, host: Arc<Host>, configs: [Arc<Config>; 2]) {
    let (state, mut reached) = watch::channel(LineState::LoggingIn);
    let [login_time, silence_time] =
        [host.rules.limits.login_time, host.rules.limits.silence_time].map(Seconds::duration);
    let talk = async {
        let (stream, has_zlib) = greeting::greet(socket, silence_time).await?;
        let config = configs[usize::from(has_zlib)].clone();
        start_stream(config, stream, Client::new(host, state)).await?.1.await
    };
    let outstay = async {
        if timeout(login_time, reached.wait_for(|state| *state >= LineState::Playing)).await.is_ok()
        {
            let _ = reached.wait_for(|state| *state == LineState::Over).await;
            sleep(LINGER).await;
        }
    };
    tokio::select! {
        _ = talk => {}
        () = outstay => {}
    }
}

fn config(key: &PrivateKey, compresses: bool) -> Config {
    let methods = [MethodKind::PublicKey, MethodKind::KeyboardInteractive, MethodKind::Password];
    let compression = if compresses { &[compression::ZLIB_LEGACY] } else { &[compression::NONE] };
    let ecdh = [kex::ECDH_SHA2_NISTP256, kex::ECDH_SHA2_NISTP384, kex::ECDH_SHA2_NISTP521];
    let kex = [&Preferred::DEFAULT.kex[..], &ecdh].concat().into();
    Config {
        server_id: SshId::Standard(greeting::SERVER_ID.into()),
        keys: vec![key.clone()],
        methods: methods.as_slice().into(),
        auth_rejection_time: Duration::from_millis(100),
        auth_rejection_time_initial: Some(Duration::ZERO),
        preferred: Preferred {
            compression: Cow::Borrowed(compression),
            kex,
            ..Preferred::default()
        },
        // russh would also time and probe a login, and end it while a person reads a prompt.
        keepalive_interval: None,
        inactivity_timeout: None,
        event_buffer_size: 1,
        ..Config::default()
    }
}

#[cfg(unix)]
fn told_to_stop() -> io::Result<impl Future<Output = ()>> {
    let (tell, told) = tokio::sync::oneshot::channel();
    super::signals::on_stop(|signal| _ = tell.send(signal))?;
    Ok(async { drop(told.await) })
}

#[cfg(not(unix))]
fn told_to_stop() -> io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}
