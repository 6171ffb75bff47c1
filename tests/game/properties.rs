//! Seeded random play and randomly damaged files.

use proptest::prelude::*;
use serde_json::Value;
use wornlight::frontend::{Tile, Vec2};
use wornlight::{ColourMode, FrameOptions, Scenario};

use crate::support::keyboard::{Keyboard, player_in};
use crate::support::shipped::{self, ENEMIES};
use crate::support::town::{in_room, town};
use crate::support::{drawn, in_repository, number, run, seeded, spawns, trace};

/// A room of the town, and steps.
fn play() -> impl Strategy<Value = (&'static str, String)> {
    const ACTIONS: [&str; 12] = [
        "left",
        "right",
        "right",
        "right+jump",
        "right+jump",
        "left+jump",
        "jump",
        "up",
        "down",
        "stance",
        "lantern",
        "right+up",
    ];
    let step = (prop::sample::select(&ACTIONS[..]), 1..50_u32);
    let room = prop::sample::select(&["street", "warehouse", "shaft", "inn"][..]);
    (room, prop::collection::vec(step, 0..80)).prop_map(|(room, steps)| {
        let steps: String = steps.iter().map(|(does, ticks)| format!("{does} {ticks},")).collect();
        (room, steps)
    })
}

const PIT: &str = "\
..........#.............................
..........#.....===......####...........
....===...#..................#....===...
..........:..........%.......#..........
.P..J..L..:....##....%..^^...:..........
######***##################..###########
#..............#########################
#..............#########################
########################################";

fn brawl() -> impl Strategy<Value = String> {
    let actions = "left right right right+jump left+jump jump strike strike right+strike dash right+dash bolt \
                   bolt tether slam form heal jar lantern stance down next-target";
    let gear = shipped::gear();
    let (kinds, owned) = (ENEMIES.iter().map(|kind| kind.id.as_str()), gear.len() / 2..=gear.len());
    let step = (prop::sample::select(Vec::from_iter(actions.split_whitespace())), 1..30_u32);
    let enemy = (prop::sample::select(Vec::from_iter(kinds)), 20..900_u32, 20..260_u32, 1..5_u32);
    let (steps, enemies) =
        (prop::collection::vec(step, 40..120), prop::collection::vec(enemy, 1..7));
    (prop::sample::subsequence(gear, owned), enemies, steps).prop_map(|(gear, enemies, steps)| {
        let hp: Vec<String> = enemies.iter().map(|(.., hp)| format!("hp = {hp}")).collect();
        let enemies: Vec<_> = enemies
            .iter()
            .zip(&hp)
            .map(|((kind, x, y, _), hp)| (*kind, [*x, *y], hp.as_str()))
            .collect();
        let steps: String = steps.iter().map(|(does, ticks)| format!("{does} {ticks},")).collect();
        drawn(PIT, &format!("coins = 50\nabilities = {gear:?}\n{}", spawns(&enemies)), &steps)
    })
}

/// Whether a body overlaps any of these map symbols.
fn is_within(symbols: &str, body: &Value, [width, height]: [f64; 2]) -> bool {
    let (x, y) = (number(body, "x") / 32.0, number(body, "y") / 32.0);
    let tiles = |from: f64, to: f64| {
        (from + 0.001).floor().max(0.0) as usize..(to - 0.001).ceil().max(0.0) as usize
    };
    let rows: Vec<&str> = PIT.lines().collect();
    let rows = tiles(y - height, y).filter_map(|row| rows.get(row));
    rows.into_iter().any(|row| {
        row[tiles(x - width / 2.0, x + width / 2.0)].contains(|tile| symbols.contains(tile))
    })
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn random_fighting_puts_nobody_in_a_wall_and_makes_no_coins_from_nowhere(scenario in brawl()) {
        let reports = trace(&scenario);
        let enemies = |report: &Value| report["enemies"].as_array().unwrap().clone();
        let kind = |enemy: &Value| shipped::enemy(enemy["kind"].as_str().unwrap());
        let bounty = |report: &Value| enemies(report).iter().map(|enemy| kind(enemy).coins).sum::<f64>();
        let wealth = |report: &Value| number(report, "player.coins") + report["corpse"]["coins"].as_f64().unwrap_or(0.0);
        for pair in reports.windows(2) {
            let (before, now) = (&pair[0], &pair[1]);
            let walls = if now["player"]["form"] == "shade" { "#" } else { "#:" };
            prop_assert!(!is_within(walls, &now["player"], [0.625, 0.875]), "{now}");
            for enemy in enemies(now) {
                prop_assert!(!is_within("#:", &enemy, kind(&enemy).size), "{now}");
            }
            prop_assert!(wealth(now) - wealth(before) <= (bounty(before) - bounty(now)).max(0.0), "{now}");
            prop_assert!((0.0..=100.0).contains(&number(now, "player.flow")));
        }
        prop_assert_eq!(&run(&scenario)["hash"], &reports.last().unwrap()["hash"]);
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn random_play_repeats_exactly_and_never_ends_in_a_wall((room, steps) in play()) {
        let scenario = in_room(room, &steps);
        prop_assert_eq!(scenario.run().unwrap(), scenario.run().unwrap());
        let scene = Keyboard::watch(&scenario);
        for corner in [(-9.9, -0.1), (9.9, -0.1), (-9.9, -27.9), (9.9, -27.9)] {
            let tile = ((player_in(&scene) + Vec2::from(corner)) / 32.0).floor().as_ivec2();
            prop_assert_ne!(scene.view.tile(tile.x, tile.y), Tile::Solid);
        }
    }

    #[test]
    fn any_screen_is_filled_exactly(
        columns in 0..130_u16,
        rows in 0..50_u16,
        colour in prop::sample::select(&[ColourMode::Truecolor, ColourMode::Ansi16][..]),
        steps in prop::sample::select(&["@menu", "pause", "wait, journal", "wait", "pause, choose Settings", "map", "radial", "use 1", "@visit tilly, wait", "pockets"][..]),
    ) {
        let scenario = town("at = [160, 288]", steps);
        let options = FrameOptions::default().size(columns, rows).colour(colour).ascii(true);
        let text = scenario.frame(options).unwrap().to_text();
        prop_assert!(text.is_ascii());
        let widths: Vec<usize> = text.lines().map(str::len).collect();
        prop_assert_eq!(widths, vec![usize::from(columns); usize::from(rows)]);
    }

    #[test]
    fn a_damaged_scenario_plays_or_names_a_line(at in any::<prop::sample::Index>(), junk in "[ -~\n]{0,3}") {
        let mut text = std::fs::read_to_string(in_repository("tests/scenarios/yard.toml")).unwrap();
        let at = at.index(text.len());
        text.replace_range(at..=at, &junk);
        if let Err(error) = Scenario::parse(&text).and_then(|scenario| scenario.run()) {
            prop_assert!(error.line().is_some_and(|line| line <= text.lines().count() + 1), "{error}");
        }
    }
}
