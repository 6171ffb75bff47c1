//! Ways to play the game from a test.

pub mod cells;
#[cfg(all(feature = "gpu", target_os = "linux"))]
pub mod desktop;
pub mod keyboard;
pub mod mods;
mod playable;
#[cfg(unix)]
pub mod pty;
#[cfg(unix)]
pub mod relay;
#[cfg(all(feature = "ssh", target_os = "linux"))]
pub mod servers;
pub mod shipped;
pub mod town;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;
use tempfile::TempDir;
use wornlight::FrameOptions;

pub use self::playable::Playable;

pub const BINARY: &str = env!("CARGO_BIN_EXE_wornlight");
pub const TILE: f64 = 32.0;

pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Every file in a folder and below it, in order.
pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    let mut files: Vec<PathBuf> = paths
        .flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] })
        .collect();
    files.sort();
    files
}

/// A scratch folder that the binary runs in, and keeps its saves in.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    /// The whole lines of a trace, which may still be growing.
    pub fn reports(&self, name: &str) -> Vec<Value> {
        let text = fs::read_to_string(self.path(name)).unwrap_or_default();
        text.lines().filter_map(|line| serde_json::from_str(line).ok()).collect()
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(BINARY);
        command.args(arguments.split(' ')).args(["--data-dir", "."]).current_dir(self.0.path());
        command
    }

    pub fn output(&self, arguments: &str) -> Output {
        self.command(arguments).output().unwrap()
    }

    /// What a command prints, which must succeed.
    pub fn printed(&self, arguments: &str) -> String {
        let output = self.output(arguments);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// What a command complains of, which must fail without a panic.
    pub fn complaint(&self, arguments: &str) -> String {
        let output = self.output(arguments);
        let complaint = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(1), "{complaint}");
        complaint
    }
}

/// The last report of a scenario.
pub fn run(scenario: &(impl Playable + ?Sized)) -> Value {
    serde_json::to_value(scenario.scenario().run().unwrap()).unwrap()
}

/// Compares a scenario's frame, with its colours, to the one that was accepted.
#[track_caller]
pub fn snapshot(name: &str, scenario: &(impl Playable + ?Sized)) {
    snapshot_with(name, scenario, FrameOptions::default());
}

#[track_caller]
pub fn snapshot_with(name: &str, scenario: &(impl Playable + ?Sized), options: FrameOptions) {
    wornlight::assert_frame!(name, scenario.scenario().frame(options).unwrap());
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

/// Every report of a scenario, from the real binary.
pub fn trace(scenario: &str) -> Vec<Value> {
    let folder = Folder::new();
    folder.write("s.toml", scenario).printed("run s.toml --trace t.jsonl");
    folder.reports("t.jsonl")
}

/// The same, in the tests' own rooms.
pub fn trace_in_town(keys: &str, steps: &str) -> Vec<Value> {
    let folder = Folder::town();
    folder.write("s.toml", format!("{keys}\n{}", stepping(steps)));
    folder.printed("run s.toml --trace t.jsonl --content town");
    folder.reports("t.jsonl")
}

/// A scenario in a drawn room. `steps` are separated by commas.
pub fn drawn(map: &str, keys: &str, steps: &str) -> String {
    format!("{keys}\nmap = '''\n{map}\n'''\n{}", stepping(steps))
}

pub fn stepping(steps: &str) -> String {
    let steps: Vec<&str> = steps.split(',').map(str::trim).filter(|s| !s.is_empty()).collect();
    format!("steps = {steps:?}\n")
}

/// A level floor 60 tiles long, whose surface is at y = 384. The player starts at x = 48.
pub fn field() -> String {
    let air = format!("{}\n", ".".repeat(60));
    format!("{}.P{}\n{}", air.repeat(11), ".".repeat(58), "#".repeat(60))
}

/// A scenario in the `field`, with nothing else in it.
pub fn alone(steps: &str) -> String {
    drawn(&field(), "", steps)
}

/// A `spawn` key. Each entry is a kind, a place in px, and any more keys.
pub fn spawns(entries: &[(&str, [u32; 2], &str)]) -> String {
    let entry = |(kind, at, more): &(&str, [u32; 2], &str)| {
        let comma = if more.is_empty() { "" } else { "," };
        format!("{{ kind = '{kind}', at = {at:?}{comma} {more} }},")
    };
    format!("spawn = [{}]\n", entries.iter().map(entry).collect::<String>())
}

/// The last report of play in the `field`, with these abilities and enemies.
pub fn skirmish(abilities: &[&str], enemies: &[(&str, [u32; 2], &str)], steps: &str) -> Value {
    run(&in_field(abilities, enemies, steps))
}

pub fn in_field(abilities: &[&str], enemies: &[(&str, [u32; 2], &str)], steps: &str) -> String {
    drawn(&field(), &format!("abilities = {abilities:?}\n{}", spawns(enemies)), steps)
}

/// The HP of each enemy that lives.
pub fn enemy_hp(report: &Value) -> Vec<u64> {
    report["enemies"]
        .as_array()
        .unwrap()
        .iter()
        .map(|enemy| enemy["hp"].as_u64().unwrap())
        .collect()
}

/// The number at a path such as `player.x`.
pub fn number(report: &Value, path: &str) -> f64 {
    let found = path
        .split('.')
        .fold(report, |value, key| key.parse().map_or(&value[key], |index: usize| &value[index]));
    found.as_f64().unwrap_or_else(|| panic!("no number at {path} in {report}"))
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64, within: f64) {
    assert!((found - expected).abs() <= within, "expected {expected} ± {within}, found {found}");
}

/// Where the report's `player` or `double` is, in tiles.
pub fn tile_of(report: &Value, who: &str) -> [f64; 2] {
    ["x", "y"].map(|axis| number(report, &format!("{who}.{axis}")) / TILE)
}
