//! `cargo bench --bench scale [-- NAME]`: how the real binary's costs grow with the game. The
//! methods are in docs/performance.md. `WORNLIGHT_BINARY` names another build to measure.

#![allow(clippy::disallowed_methods, reason = "it is a stopwatch")]

#[cfg(target_os = "linux")]
#[path = "../tests/support/mod.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod support;

fn main() {
    #[cfg(target_os = "linux")]
    linux::measure(
        &std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default(),
    );
    #[cfg(not(target_os = "linux"))]
    eprintln!("This benchmark needs Linux.");
}

#[cfg(target_os = "linux")]
mod linux {
    use std::fs;
    use std::process::Command;
    use std::time::{Duration, Instant};

    use crate::support::pty::{Pty, Setup};
    use crate::support::{BINARY, Folder, files_under, in_field, in_repository};

    pub fn measure(filter: &str) {
        let all: [(&str, fn()); _] = [("rooms", rooms), ("check", check), ("ticks", ticks)];
        all.iter().filter(|(name, _)| name.contains(filter)).for_each(|(_, measure)| measure());
    }

    fn binary() -> String {
        std::env::var("WORNLIGHT_BINARY").unwrap_or(BINARY.into())
    }

    fn median(count: usize, time: impl FnMut(usize) -> Duration) -> Duration {
        let mut times: Vec<Duration> = (0..count).map(time).collect();
        times.sort();
        times[count / 2]
    }

    fn timed(folder: &Folder, arguments: &str) -> Duration {
        let mut command = Command::new(binary());
        command.args(arguments.split(' ')).args(["--data-dir", "."]).current_dir(folder.path(""));
        let began = Instant::now();
        let output = command.output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        began.elapsed()
    }

    /// The built-in rooms over and over, without what may be in only one room.
    fn copies(count: usize) -> Folder {
        let (folder, rooms) = (Folder::new(), files_under(&in_repository("content/rooms")));
        for (number, file) in rooms.iter().cycle().take(count).enumerate() {
            let mut room: toml_edit::DocumentMut =
                fs::read_to_string(file).unwrap().parse().unwrap();
            room.retain(|key, _| !["beacons", "things"].contains(&key));
            folder.write(&format!("mod/rooms/copy-{number}.toml"), room.to_string());
        }
        folder
    }

    fn rooms() {
        let vast = Folder::new();
        let map =
            format!("name = 'Vast'\nmap = '''\n{}'''", (".".repeat(1000) + "\n").repeat(1000));
        (0..33).for_each(|number| _ = vast.write(&format!("mod/rooms/vast-{number}.toml"), &map));
        let mods = [
            ("no mod", Folder::new()),
            ("a mod of 16 rooms", copies(16)),
            ("a mod of 35 rooms", copies(35)),
            ("a mod of 350 rooms", copies(350)),
            ("a mod of 33 rooms of 1000x1000", vast),
        ];
        for (what, folder) in mods {
            fs::create_dir_all(folder.path("mod")).unwrap();
            let (script, mut peak) =
                (format!("exec '{}' --content mod --data-dir .", binary()), String::new());
            let start = median(21, |_| {
                let began = Instant::now();
                let mut game = Pty::run(&script, &folder, Setup::default());
                game.catches("New Game");
                let (took, status) =
                    (began.elapsed(), fs::read_to_string(format!("/proc/{}/status", game.pid())));
                peak = status
                    .unwrap()
                    .lines()
                    .find_map(|line| line.strip_prefix("VmHWM:"))
                    .unwrap()
                    .trim()
                    .into();
                took
            });
            println!("start with {what}: median {start:.0?} of 21, {peak} at the most");
        }
    }

    /// Each change puts a ledge in the sky of the largest room.
    fn check() {
        let cold = median(3, |_| timed(&Folder::new(), "check"));
        let (folder, rooms) = (Folder::new(), files_under(&in_repository("content/rooms")));
        let map_of =
            |text: &str| text.parse::<toml::Table>().unwrap()["map"].as_str().unwrap().to_owned();
        let texts = rooms.iter().map(|file| (file, fs::read_to_string(file).unwrap()));
        let (file, text) = texts.max_by_key(|(_, text)| map_of(text).len()).unwrap();
        let (name, map) = (file.file_name().unwrap().to_str().unwrap(), map_of(&text));
        timed(&folder, "check");
        let changed = median(5, |turn| {
            let ledge = map.replacen(&".".repeat(turn + 2), &(".".repeat(turn + 1) + "="), 1);
            timed(
                folder.write(&format!("mod/rooms/{name}"), text.replace(&map, &ledge)),
                "check mod",
            )
        });
        println!(
            "check: median {cold:.2?} of 3 from cold, and {changed:.2?} of 5 after a change to {name}"
        );
    }

    /// The time of a long scenario, less that of the same one with no steps.
    fn ticks() {
        const LAP: &str = "right 250, right+jump 40, strike 20, right 290, left 290, left+jump 40, bolt 20, left 250";
        let kinds = ["patroller", "leaper", "burrower", "moth", "bailiff", "gannet"];
        let enemies: Vec<_> =
            kinds.iter().zip(1..).map(|(kind, n)| (*kind, [n * 250, 384], "hp = 9999")).collect();
        let in_the_street =
            |steps: &str| format!("time = 0.9\n{}", crate::support::stepping(steps));
        let in_a_fight = |steps: &str| {
            format!(
                "accessibility = {{ no_damage = true }}\n{}",
                in_field(&["bolt", "gem-pierce"], &enemies, steps)
            )
        };
        type OfSteps<'a> = &'a dyn Fn(&str) -> String;
        let plays: [(&str, OfSteps); _] =
            [("the opening street", &in_the_street), ("a fight with six", &in_a_fight)];
        for (what, scenario) in plays {
            let (folder, laps) = (Folder::new(), [LAP; 50].join(","));
            folder.write("long.toml", scenario(&laps)).write("none.toml", scenario(""));
            let [long, none] =
                ["run long.toml", "run none.toml"].map(|run| median(7, |_| timed(&folder, run)));
            println!(
                "a tick of {what}: {:.1?}, by the median of 7 runs of 60,000",
                (long - none) / 60_000
            );
        }
    }
}
