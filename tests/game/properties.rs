//! Seeded random play and randomly damaged files.

use proptest::prelude::*;
use wornlight::frontend::{Tile, Vec2};
use wornlight::{ColourMode, FrameOptions, Scenario};

use crate::support::keyboard::{Keyboard, player_in};
use crate::support::{in_repository, seeded, stepping};

fn play() -> impl Strategy<Value = String> {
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
    let room = prop::sample::select(&["commute", "bridge", "tower", "cafe"][..]);
    (room, prop::collection::vec(step, 0..80)).prop_map(|(room, steps)| {
        let steps: String = steps.iter().map(|(does, ticks)| format!("{does} {ticks},")).collect();
        format!("room = '{room}'\n{}", stepping(&steps))
    })
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn random_play_repeats_exactly_and_never_ends_in_a_wall(scenario in play()) {
        let scenario = Scenario::parse(&scenario).unwrap();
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
        steps in prop::sample::select(&["@menu", "pause", "wait, journal", "wait", "pause, up, up, confirm", "map", "radial", "use 1", "@visit tilly, wait", "pockets"][..]),
    ) {
        let steps = stepping(steps);
        let scenario = Scenario::parse(&format!("at = [160, 448]\n{steps}")).unwrap();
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
