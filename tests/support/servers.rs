//! `wornlight serve` and OpenSSH's `sshd` on loopback, and OpenSSH's client to reach them.

use std::io::{BufRead, BufReader, Lines};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, ChildStdout, Command, ExitStatus, Output, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};

use super::Folder;
use super::pty::{Pty, Setup};

pub struct Server {
    child: Child,
    pub port: u16,
    log: Option<Lines<BufReader<ChildStdout>>>,
}

impl Server {
    pub fn hosting(folder: &Folder, flags: &str) -> Self {
        let mut command = folder.command(format!("serve --listen 127.0.0.1:0 {flags}").trim());
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let log = Some(BufReader::new(child.stdout.take().unwrap()).lines());
        let mut server = Self { child, port: 0, log };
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
        let (mut server, began) = (Self { child, port, log: None }, Instant::now());
        while TcpStream::connect(("127.0.0.1", port)).is_err() {
            assert!(server.child.try_wait().unwrap().is_none() && began.elapsed().as_secs() < 60);
            std::thread::sleep(Duration::from_millis(20));
        }
        server
    }

    /// The next line of the log that holds `text`.
    pub fn logs(&mut self, text: &str) -> String {
        self.log.as_mut().unwrap().map(Result::unwrap).find(|line| line.contains(text)).unwrap()
    }

    pub fn pid(&self) -> u32 {
        self.child.id()
    }

    pub fn terminate(&mut self) -> ExitStatus {
        kill_process(Pid::from_child(&self.child), Signal::TERM).unwrap();
        self.child.wait().unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}

/// The path of a private key, which is made the first time. A name may end in its type.
fn key(folder: &Folder, name: &str) -> String {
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

/// Runs `ssh` with no terminal.
pub fn ask(folder: &Folder, port: u16, arguments: &str) -> Output {
    let line = format!("{} {arguments}", ssh_line(folder, port, "ada"));
    let mut command = Command::new("/bin/sh");
    command.args(["-c", &line]).current_dir(folder.path("")).stdin(Stdio::null()).output().unwrap()
}
