//! `wornlight serve` and OpenSSH's `sshd` on loopback, and OpenSSH's client to reach them.

use std::io::{BufRead, BufReader, Lines, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::process::{Child, ChildStdout, Command, ExitStatus, Output, Stdio};
use std::thread::spawn;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};

use super::pty::{Pty, Setup, game};
use super::relay::Relay;
use super::{Folder, shipped};

pub struct Server {
    child: Child,
    pub port: u16,
    log: Option<Lines<BufReader<ChildStdout>>>,
    /// All of the log that has been read.
    pub logged: String,
}

impl Server {
    pub fn hosting(folder: &Folder, flags: &str) -> Self {
        Self::hosting_after("true", folder, flags)
    }

    /// From a shell that has run `preparation`. Its standard error is in the log too.
    pub fn hosting_after(preparation: &str, folder: &Folder, flags: &str) -> Self {
        let serve = game(&format!("serve --listen 127.0.0.1:0 {flags}"));
        let mut command = Command::new("env");
        command.args([
            "--default-signal",
            "sh",
            "-c",
            &format!("{preparation}; exec {serve} 2>&1"),
        ]);
        let mut child =
            command.current_dir(folder.path("")).stdout(Stdio::piped()).spawn().unwrap();
        let log = Some(BufReader::new(child.stdout.take().unwrap()).lines());
        let mut server = Self { child, port: 0, log, logged: String::new() };
        server.port =
            server.logs("Listening on 127.0.0.1:").rsplit(':').next().unwrap().parse().unwrap();
        server
    }

    /// It lets in the key called `ada`, as the user who runs the tests.
    pub fn openssh(folder: &Folder) -> Self {
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let [host_key, allowed] = [key(folder, "host"), key(folder, "ada") + ".pub"];
        let config = format!(
            "ListenAddress 127.0.0.1:{port}\nHostKey {host_key}\nAuthorizedKeysFile {allowed}\n\
             StrictModes no\nPidFile none\nLogLevel ERROR\n"
        );
        let mut command = Command::new("/usr/sbin/sshd");
        command
            .args(["-D", "-e", "-f"])
            .arg(folder.write("sshd_config", config).path("sshd_config"));
        let child = command.spawn().expect("this test needs openssh-server");
        let (mut server, began) =
            (Self { child, port, log: None, logged: String::new() }, Instant::now());
        while TcpStream::connect(("127.0.0.1", port)).is_err() {
            assert!(server.child.try_wait().unwrap().is_none() && began.elapsed().as_secs() < 60);
            std::thread::sleep(Duration::from_millis(20));
        }
        server
    }

    /// The next line of the log that holds `text`.
    pub fn logs(&mut self, text: &str) -> String {
        let lines = self.log.as_mut().unwrap().map(Result::unwrap);
        lines.inspect(|line| self.logged += line).find(|line| line.contains(text)).unwrap()
    }

    pub fn pid(&self) -> u32 {
        self.child.id()
    }

    pub fn terminate(&mut self) -> ExitStatus {
        self.signal(Signal::TERM).exit()
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Self {
        kill_process(Pid::from_raw(self.pid() as i32).unwrap(), signal).unwrap();
        self
    }

    pub fn exit(&mut self) -> ExitStatus {
        self.child.wait().unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}

/// The path of a private key, which is made the first time. A name may end in its type.
pub fn key(folder: &Folder, name: &str) -> String {
    let path = folder.path(&format!("key-{name}"));
    let kind = name.split_once('.').map_or("ed25519", |(_, kind)| kind);
    if !path.exists() {
        let made =
            Command::new("ssh-keygen").args(["-q", "-N", "", "-t", kind, "-f"]).arg(&path).status();
        assert!(made.expect("this test needs openssh-client").success());
    }
    path.to_str().unwrap().to_owned()
}

/// `ssh` with no configuration but a key of this name, or none for an empty name.
pub fn ssh_line(folder: &Folder, port: u16, name: &str) -> String {
    let identity = if name.is_empty() {
        "-oPubkeyAuthentication=no".into()
    } else {
        format!("-i {}", key(folder, name))
    };
    format!(
        "ssh -F none -p {port} {identity} -oIdentitiesOnly=yes -oIdentityAgent=none -oLogLevel=ERROR \
         -oStrictHostKeyChecking=accept-new -oHostKeyAlias=game -oUserKnownHostsFile=known_hosts"
    )
}

pub fn connect(folder: &Folder, port: u16, name: &str) -> Pty {
    Pty::run(
        &format!("exec {} 127.0.0.1", ssh_line(folder, port, name)),
        folder,
        Setup::answering(),
    )
}

/// Connects, and starts a new game.
pub fn begins(folder: &Folder, port: u16, key: &str, name: &str) -> Pty {
    let mut pty = connect(folder, port, key);
    pty.sees("▸ New Game")
        .send("\r")
        .sees("Type a name")
        .send(name)
        .send("\r\r\r")
        .sees(&shipped::start_name());
    pty
}

/// Runs `ssh` with no terminal.
pub fn ask(folder: &Folder, port: u16, arguments: &str) -> Output {
    let line = format!("{} {arguments}", ssh_line(folder, port, "ada"));
    let mut command = Command::new("/bin/sh");
    command.args(["-c", &line]).current_dir(folder.path("")).stdin(Stdio::null()).output().unwrap()
}

impl Relay {
    /// Returns a loopback port that leads to `port`, for one connection.
    pub fn before(&self, port: u16) -> u16 {
        let (listener, relay) = (TcpListener::bind("127.0.0.1:0").unwrap(), self.clone());
        let own = listener.local_addr().unwrap().port();
        spawn(move || {
            let ends =
                [listener.accept().unwrap().0, TcpStream::connect(("127.0.0.1", port)).unwrap()];
            for from in 0..2 {
                let [mut source, sink] = [from, 1 - from].map(|end| ends[end].try_clone().unwrap());
                sink.set_nodelay(true).unwrap();
                let mut sink = Closing(sink);
                let mut pass = relay.toward(move |bytes| sink.write(bytes));
                spawn(move || {
                    let mut bytes = [0; 8192];
                    while let Ok(count @ 1..) = source.read(&mut bytes) {
                        pass(&bytes[..count]);
                    }
                });
            }
        });
        own
    }
}

struct Closing(TcpStream);

impl Closing {
    fn write(&mut self, bytes: &[u8]) {
        let _ = self.0.write_all(bytes);
    }
}

impl Drop for Closing {
    fn drop(&mut self) {
        let _ = self.0.shutdown(Shutdown::Write);
    }
}
