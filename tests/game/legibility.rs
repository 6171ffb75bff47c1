//! The player, footing and text stand out by brightness alone.

use wornlight::frontend::{Layer, Tile, Vec2};
use wornlight::{ColourMode, FrameOptions};

use crate::support::cells::{Colour, Shot, in_linear_light, luma};
use crate::support::stepping;

const COLOURS: [ColourMode; 4] =
    [ColourMode::Truecolor, ColourMode::Ansi256, ColourMode::Ansi16, ColourMode::Mono];
const PLACES: [(&str, u32, u32); 5] = [
    ("commute", 1504, 672),
    ("commute", 1952, 416),
    ("bridge", 1056, 896),
    ("tower", 448, 1504),
    ("cafe", 768, 544),
];

/// Each place at four hours, on and off the path, in each colour mode.
fn for_each_shot(check: impl Fn(&Shot, &str)) {
    for (room, x, y) in PLACES {
        for (time, ghost_y) in [0.0, 0.35, 0.7, 1.0].into_iter().flat_map(|t| [(t, y), (t, 0)]) {
            let scenario = format!(
                "room = '{room}'\nat = [{x}, {y}]\ntime = {time:?}\n\
                 ghosts = [[[0, {ghost_y}], [3000, {ghost_y}]]]"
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

fn contrast(one: Colour, other: Colour) -> f32 {
    let [one, other] = [one, other].map(|colour| {
        let [red, green, blue] = in_linear_light(colour);
        0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
    });
    one.max(other) / one.min(other)
}

#[test]
fn the_text_of_the_interface_has_a_contrast_of_4_point_5() {
    let screens = [
        "wait",
        "stance",
        "wait, journal",
        "pause",
        "pause, up, up, confirm",
        "@menu",
        "@visit tilly, wait",
        "@visit tilly, interact",
        "radial, up",
        "map",
        "pause, up, up, confirm, down, confirm",
    ];
    for (steps, colour) in screens.into_iter().flat_map(|steps| COLOURS.map(|c| (steps, c))) {
        let map = "map = '''\n.PL\n###'''";
        let place = if steps == "stance" { map } else { "at = [160, 448]" };
        let scenario = format!("{place}\n{}", stepping(steps));
        let shot = Shot::of(&scenario, FrameOptions::default().colour(colour));
        // Signs in the street are scenery, and are written in capitals.
        let is_text = |glyph: &str| glyph.chars().all(|c| c.is_lowercase() || c.is_numeric());
        for cell in shot.rows.iter().flatten().filter(|cell| is_text(&cell.glyph)) {
            let ratio = contrast(cell.ink(), cell.ground());
            assert!(ratio >= 4.5, "`{}` has {ratio} after `{steps}` in {colour}", cell.glyph);
        }
    }
}
