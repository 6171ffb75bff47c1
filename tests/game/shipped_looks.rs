//! How the shipped rooms look, and that the player and the footing in them stand out.

use wornlight::FrameOptions;
use wornlight::frontend::{Layer, Tile, Vec2};

use crate::legibility::COLOURS;
use crate::support::cells::{Shot, luma};
use crate::support::{Playable, number, run, shipped, snapshot};

#[test]
fn morning_and_night_on_and_off_the_path() {
    for (period, time) in [("morning", 0), ("night", 1)] {
        for (side, place) in [("on", [1500, 672]), ("off", [1950, 416])] {
            let scenario = format!("time = {time}\nat = {place:?}\nsteps = ['wait 20']");
            snapshot(&format!("{period}_{side}_the_path"), &scenario);
        }
    }
}

#[test]
fn the_main_menu() {
    snapshot("the_main_menu", "steps = ['@menu']");
}

#[test]
fn the_map() {
    let (room, at) = shipped::place_of("geranium");
    let found = format!("room = '{room}'\nat = {at:?}");
    snapshot("the_map", &found.then("wait, @visit hesper, @visit tilly, map"));
}

/// Four rooms and a roof at four hours, on and off the path, in each colour mode.
fn for_each_shot(check: impl Fn(&Shot, &str)) {
    let by_lanterns = ["commute", "bridge", "cafe"].map(|room| (room, shipped::lantern_in(room)));
    let start = &run("room = 'tower'")["player"];
    let others = [("tower", ["x", "y"].map(|axis| number(start, axis))), shipped::place_of("wick")];
    for (room, [x, y]) in by_lanterns.into_iter().chain(others) {
        for (time, ghost_y) in [0.0, 0.35, 0.7, 1.0].into_iter().flat_map(|t| [(t, y), (t, 0.0)]) {
            let scenario = format!(
                "room = '{room}'\nat = [{x}, {y}]\ntime = {time:?}\n\
                 ghosts = [[[0, {ghost_y}], [{}, {ghost_y}]]]",
                x + 1000.0
            );
            for colour in COLOURS {
                let shot = Shot::of(&scenario, FrameOptions::default().colour(colour));
                check(&shot, &format!("in {colour}:\n{scenario}"));
            }
        }
    }
}

fn body_luma(shot: &Shot, feet: Vec2) -> f32 {
    let dots = [(-4.0, 12.0), (4.0, 12.0), (-4.0, 20.0), (4.0, 20.0), (-4.0, 28.0), (4.0, 28.0)];
    let lumas = dots.map(|(x, up)| shot.dot(feet + Vec2::new(x, -up)).map_or(0.0, luma));
    lumas.iter().sum::<f32>() / lumas.len() as f32
}

#[test]
fn the_player_and_the_footing_near_them_stand_out() {
    for_each_shot(|shot, case| {
        let (player, view) = (shot.player(), &shot.scene.view);
        assert!(body_luma(shot, player) > 0.75, "a dull player {case}");
        for other in [Layer::Ghost, Layer::PasserBy].into_iter().flat_map(|l| shot.positions(l)) {
            let outshone = body_luma(shot, other) < body_luma(shot, player) - 0.12;
            assert!(outshone || other.distance(player) < 32.0, "a bright figure {case}");
        }
        let here = (player / 32.0).as_ivec2();
        for (x, y) in (-4..=4).flat_map(|x| (-4..=4).map(move |y| (here.x + x, here.y + y))) {
            let lip = Vec2::new(x as f32 + 0.4, y as f32 + 0.1) * 32.0;
            let footing = matches!(view.tile(x, y), Tile::Solid | Tile::Platform)
                && view.tile(x, y - 1) == Tile::Air;
            let covered = view.sprites.iter().any(|sprite| sprite.at.distance(lip) < 40.0);
            if footing && !covered && lip.distance(player - Vec2::Y * 22.0) < 5.0 * 32.0 {
                let (own, above) = (shot.dot(lip), shot.dot(lip - Vec2::Y * 8.0));
                let apart =
                    own.zip(above).is_none_or(|(own, above)| luma(own) - luma(above) > 0.12);
                assert!(apart, "the lip of tile {x}, {y} is {own:?} under {above:?} {case}");
            }
        }
    });
}
