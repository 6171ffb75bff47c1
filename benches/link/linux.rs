//! Each measurement, through a pty.

use std::time::{Duration, Instant};

use crate::support::pty::{Pty, Setup, game};
use crate::support::relay::Relay;
use crate::support::servers::{Server, begins};
use crate::support::{Folder, drawn, field};

const PLAY: &str = include_str!("../play.toml");

pub fn measure(filter: &str) {
    let all: [(&str, fn()); _] =
        [("start", start), ("still", still), ("keys", keys), ("crowd", crowd)];
    all.iter().filter(|(name, _)| name.contains(filter)).for_each(|(_, measure)| measure());
}

fn percentiles(times: &[Duration]) -> String {
    let mut times = times.to_vec();
    times.sort();
    let millis = |percent: usize| times[(times.len() - 1) * percent / 100].as_secs_f64() * 1e3;
    format!("median {:.0} ms, 95th percentile {:.0} ms, of {}", millis(50), millis(95), times.len())
}

fn peak_memory(pid: u32) -> String {
    let status = std::fs::read_to_string(format!("/proc/{pid}/status")).unwrap();
    status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap().trim().to_owned()
}

fn played(folder: &Folder, scenario: &str, setup: Setup, flags: &str) -> Pty {
    folder.write("s.toml", scenario);
    let remote = if setup.relay.is_some() { "SSH_CONNECTION=far" } else { "" };
    Pty::run(
        &format!("{remote} exec {}", game(&format!("play --scenario s.toml {flags}"))),
        folder,
        setup,
    )
}

fn start() {
    let folder = Folder::new();
    let time = |_| {
        let began = Instant::now();
        Pty::run(&format!("exec {}", game("")), &folder, Setup::default()).catches("New Game");
        began.elapsed()
    };
    println!("start to first frame: {}", percentiles(&(0..40).map(time).collect::<Vec<_>>()));
    let mut pty = played(&folder, PLAY, Setup::answering(), "");
    pty.bytes_in(Duration::from_secs(25));
    println!("peak memory over the play: {}", peak_memory(pty.pid()));
}

fn still() {
    let places = [
        ("an empty room", drawn(&field(), "", "")),
        ("the street, among ghosts and passers-by", String::new()),
    ];
    for (place, scenario) in places {
        for (link, relay) in [("locally", None), ("remotely", Some(Relay::new(100_000, 0)))] {
            let folder = Folder::new();
            let mut pty = played(&folder, &scenario, Setup { relay, ..Setup::answering() }, "");
            pty.bytes_in(Duration::from_secs(2));
            let standing = pty.bytes_in(Duration::from_secs(20)) as f32 / 20e3;
            pty.send("\x1b").bytes_in(Duration::from_secs(1));
            let paused = pty.bytes_in(Duration::from_secs(3));
            println!("standing in {place}, {link}: {standing:.1} kB/s; paused: {paused} bytes");
        }
    }
}

/// Runs up and down, and times keys that change the stance until a whole frame shows it.
fn time_keys(pty: &mut Pty, what: &str, seconds: u64) {
    pty.catches("Tallow Street").bytes_in(Duration::from_secs(2));
    let (began, frames, bytes) = (Instant::now(), pty.frames(), pty.written().len());
    let (mut times, mut last) = (Vec::new(), Vec::new());
    for (index, (key, stance)) in [("v", "Sprint"), ("c", "Walk")].iter().cycle().enumerate() {
        let elapsed = began.elapsed();
        if elapsed.as_secs() >= seconds {
            break;
        }
        // Gaps that vary keep the keys from falling in step with the frames.
        pty.send(["d", "a"][elapsed.as_secs() as usize / 3 % 2])
            .bytes_in(Duration::from_millis(130 + index as u64 * 37 % 100));
        let pressed = Instant::now();
        pty.send(key).catches(stance);
        if elapsed.as_secs() < 60 { &mut times } else { &mut last }.push(pressed.elapsed());
    }
    let per_second = |count: usize| count as f32 / began.elapsed().as_secs_f32();
    let (frames, bytes) =
        (per_second(pty.frames() - frames), per_second(pty.written().len() - bytes));
    println!(
        "key to picture, {what}: {}; {frames:.1} frames and {:.1} kB a second",
        percentiles(&times),
        bytes / 1e3
    );
    if !last.is_empty() {
        println!("  after a minute: {}", percentiles(&last));
    }
}

fn keys() {
    let (folder, slow) = (Folder::new(), || Relay::new(256, 100));
    let among_ghosts = format!("time = 0.55\n{}", &PLAY[..PLAY.find("steps = ").unwrap()]);
    time_keys(&mut played(&folder, &among_ghosts, Setup::answering(), ""), "locally", 20);
    let setup = Setup { relay: Some(slow()), ..Setup::answering() };
    time_keys(
        &mut played(&folder, &among_ghosts, setup, ""),
        "256 kbit/s and 100 ms, uncompressed",
        90,
    );
    let (server, relay) = (Server::hosting(&folder, "--color truecolor"), slow());
    time_keys(
        &mut begins(&folder, relay.before(server.port), "ada", "Ada"),
        "256 kbit/s and 100 ms, to `serve`",
        90,
    );
    println!("  carried: {:.1} kB a second", relay.carried() as f32 / 92e3);
}

fn crowd() {
    const SECONDS: u32 = 21;
    let folder = Folder::new();
    let server = Server::hosting(&folder, "--color truecolor");
    let mut players: Vec<Pty> =
        (0..32).map(|number| begins(&folder, server.port, &format!("p{number}"), "Ada")).collect();
    let busy = || {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", server.pid())).unwrap();
        stat.split(' ')
            .skip(13)
            .take(2)
            .map(|hundredths| hundredths.parse::<f32>().unwrap() / 100.0)
            .sum::<f32>()
    };
    let (began, was_busy, before) =
        (Instant::now(), busy(), players.iter().map(Pty::frames).collect::<Vec<_>>());
    for way in ["d", "a"].iter().cycle().take(SECONDS as usize / 3) {
        players.iter_mut().for_each(|pty| _ = pty.send(way));
        std::thread::sleep(Duration::from_secs(3));
    }
    let seconds = began.elapsed().as_secs_f32();
    let mut rates: Vec<f32> = players
        .iter()
        .zip(before)
        .map(|(pty, before)| (pty.frames() - before) as f32 / seconds)
        .collect();
    rates.sort_by(f32::total_cmp);
    println!(
        "32 players running: {:.1} frames a second at least, {:.1} at the median; the server takes {:.2} cores and {}",
        rates[0],
        rates[16],
        (busy() - was_busy) / seconds,
        peak_memory(server.pid()),
    );
}
