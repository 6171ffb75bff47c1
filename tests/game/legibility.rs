//! Text stands out by brightness alone.

use wornlight::{ColourMode, FrameOptions};

use crate::support::cells::{Colour, Shot, in_linear_light};
use crate::support::town::town;

pub const COLOURS: [ColourMode; 4] =
    [ColourMode::Truecolor, ColourMode::Ansi256, ColourMode::Ansi16, ColourMode::Mono];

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
        "pause, choose Settings",
        "@menu",
        "@visit tilly, wait",
        "@visit tilly, interact",
        "radial, up",
        "map",
        "pause, choose Settings, choose Accessibility",
    ];
    for (steps, colour) in screens.into_iter().flat_map(|steps| COLOURS.map(|c| (steps, c))) {
        let map = "map = '''\n.PL\n###'''";
        let place = if steps == "stance" { map } else { "at = [160, 288]" };
        let scenario = town(place, steps);
        let shot = Shot::of(&scenario, FrameOptions::default().colour(colour));
        // Signs in the street are scenery, and are written in capitals.
        let is_text = |glyph: &str| glyph.chars().all(|c| c.is_lowercase() || c.is_numeric());
        for cell in shot.rows.iter().flatten().filter(|cell| is_text(&cell.glyph)) {
            let ratio = contrast(cell.ink(), cell.ground());
            assert!(ratio >= 4.5, "`{}` has {ratio} after `{steps}` in {colour}", cell.glyph);
        }
    }
}
