//! What the terminal shows.

use wornlight::frontend::{Layer, Vec2};
use wornlight::{ColourMode, FrameOptions};

use crate::support::cells::{Shot, chroma, luma};
use crate::support::town::town;
use crate::support::{Folder, Playable, snapshot_with};

const ON_THE_PATH: &str = "at = [700, 512]\nsteps = ['wait 20']";

fn shot(time: f32, place: &str) -> Shot {
    Shot::of(&town(&format!("time = {time:?}\n{place}"), ""), FrameOptions::default())
}

fn ansi(scenario: &str, options: FrameOptions) -> String {
    scenario.scenario().frame(options).unwrap().to_ansi()
}

#[test]
fn the_lesser_colour_modes() {
    for colour in [ColourMode::Ansi256, ColourMode::Ansi16, ColourMode::Mono] {
        let options = FrameOptions::default().colour(colour).ascii(colour == ColourMode::Mono);
        snapshot_with(
            &format!("evening_in_{colour}"),
            &town(&format!("time = 0.7\n{ON_THE_PATH}"), ""),
            options,
        );
    }
}

#[test]
fn at_the_end_of_night_off_the_path_only_beacons_echoes_the_fairy_and_the_player_have_colour() {
    const ECHO: Vec2 = Vec2::new(1152.0, 176.0);
    let shot = shot(1.0, "at = [820, 192]\nsteps = ['@goto 980, 224']");
    let (beacons, fairy) = (shot.positions(Layer::Beacon), shot.positions(Layer::Fairy)[0]);
    let in_halo =
        |at: Vec2| beacons.iter().any(|beacon| (beacon - Vec2::Y * 16.0).distance(at) < 72.0);
    let places: [&dyn Fn(Vec2) -> bool; 3] = [&in_halo, &|at| at.distance(ECHO) < 124.0, &|at| {
        at.distance(fairy) < 32.0 || at.distance(shot.player() - Vec2::Y * 24.0) < 40.0
    }];
    let coloured: Vec<Vec2> = shot
        .world()
        .filter(|(_, cell)| cell.has_colour() && cell.glyph != "◆")
        .map(|(at, _)| at)
        .collect();
    for at in &coloured {
        assert!(places.iter().any(|holds| holds(*at)), "colour at {at}");
    }
    assert!(places.iter().all(|holds| coloured.iter().any(|at| holds(*at))));
    let bled = shot.dot(Vec2::new(832.0 - 36.0, 170.0)).unwrap();
    assert!(chroma(bled) > 0.05, "the sky beside a beacon has colour");
    assert!(shot.rows[0].iter().any(|cell| cell.glyph == "♥" && chroma(cell.ink()) > 0.5));
}

#[test]
fn at_the_end_of_night_on_the_path_the_edges_are_masked() {
    let shot = shot(1.0, ON_THE_PATH);
    let middle = shot.player() - Vec2::Y * 22.0;
    let beyond = |at: Vec2| ((at - middle) / shot.scene.view.size).length() > 0.5;
    let mut edges = shot.world().filter(|(at, cell)| beyond(*at) && cell.glyph != "◆").peekable();
    assert!(edges.peek().is_some() && edges.all(|(_, cell)| cell.is_blank()));
    for mask in ["▓", "▒", "░"] {
        assert!(shot.world().any(|(_, cell)| cell.glyph == mask));
    }
}

#[test]
fn the_player_is_lit_at_a_rooms_edge() {
    for x in [12, 2024] {
        let shot = shot(1.0, &format!("at = [{x}, 512]\nghosts = [[[0, 512], [2048, 512]]]"));
        assert_eq!(shot.scene.view.grade.vignette, 0.9);
        assert!(luma(shot.dot(shot.player() - Vec2::Y * 20.0).unwrap()) > 0.8);
        assert!(luma(shot.dot(shot.player() + Vec2::Y * 4.0).unwrap()) > 0.6);
    }
}

#[test]
fn the_drain_and_the_vignette_read_with_no_colour_at_all() {
    let mono = |ghost_y: u32| {
        let keys =
            format!("time = 1\nghosts = [[[0, {ghost_y}], [3000, {ghost_y}]]]\n{ON_THE_PATH}");
        Shot::of(&town(&keys, ""), FrameOptions::default().colour(ColourMode::Mono))
    };
    let (on, off) = (mono(512), mono(0));
    assert!(on.rows.iter().flatten().all(|cell| cell.fg.is_none() && cell.bg.is_none()));
    let inked = |shot: &Shot| shot.world().filter(|(_, cell)| cell.glyph != " ").count();
    assert!(inked(&on) * 4 < inked(&off) * 3);
    let dim_nearby = |shot: &Shot| {
        shot.world().filter(|(at, cell)| cell.dim && at.distance(shot.player()) < 100.0).count()
    };
    assert!(dim_nearby(&off) > dim_nearby(&on) + 20);
}

#[test]
fn on_and_off_the_path_differ_in_a_quarter_of_the_cells_in_every_mode() {
    let folder = Folder::town();
    for (name, ghost_y) in [("on", 512), ("off", 0)] {
        let keys =
            format!("time = 0.7\nghosts = [[[0, {ghost_y}], [3000, {ghost_y}]]]\n{ON_THE_PATH}");
        folder.write(name, keys);
    }
    for colour in ["truecolor", "256", "16", "mono"] {
        for flags in ["full", "full --ascii", "lean", "lean --ascii"] {
            let [on, off] = ["on", "off"].map(|name| {
                folder.printed(&format!(
                    "frame {name} --content town --format cells --out cells --color {colour} --quality {flags}"
                ));
                serde_json::from_value::<Vec<Vec<serde_json::Value>>>(
                    folder.json("cells")["rows"].take(),
                )
                .unwrap()
                .concat()
            });
            let differing = on.iter().zip(&off).filter(|(on, off)| on != off).count();
            assert!(differing * 4 > on.len(), "{differing} in {colour} {flags}");
        }
    }
}

#[test]
fn lean_quality() {
    let folder = Folder::town();
    folder.write("s.toml", format!("time = 0.7\n{ON_THE_PATH}"));
    let frame = folder.printed("frame s.toml --format snapshot --quality lean --content town");
    insta::with_settings!({ snapshot_path => "../snapshots", prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!("evening_in_lean", frame);
    });
}

#[test]
fn a_beacon_just_off_screen_glints_at_the_edge() {
    let glints =
        |time| shot(time, "at = [744, 512]").world().filter(|(_, cell)| cell.glyph == "◆").count();
    assert_eq!(glints(0.0), glints(0.3) + 1, "one is there only in the morning");
}

#[test]
fn the_command_writes_each_format_whatever_the_environment() {
    let folder = Folder::new();
    folder.write("s.toml", "");
    let text = folder.printed("frame s.toml --size 100x30");
    assert_eq!((text.lines().count(), text.contains('\x1b')), (30, false));
    let mut command = folder.command("frame s.toml --format ansi");
    let printed = command.env("NO_COLOR", "1").env("TERM", "dumb").output().unwrap().stdout;
    assert_eq!(printed, ansi("", FrameOptions::default()).into_bytes());
    folder.printed("frame s.toml --format cells --out cells.json");
    let cells = folder.json("cells.json");
    assert_eq!((&cells["width"], &cells["rows"][0][1]["glyph"]), (&80.into(), &"♥".into()));
}

#[test]
fn a_png_shows_the_colours_of_the_cells() {
    let scenario = town(&format!("time = 0.0\n{ON_THE_PATH}"), "");
    let bytes = scenario.frame(FrameOptions::default()).unwrap().to_png();
    let mut reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    assert_eq!(reader.next_frame(&mut pixels).unwrap().width, 80 * 9);
    for (y, row) in shot(0.0, ON_THE_PATH).rows.iter().enumerate() {
        for (x, cell) in row.iter().enumerate().filter(|(_, cell)| " ▀▄█".contains(&cell.glyph))
        {
            for (half, colour) in cell.halves().into_iter().enumerate() {
                let found = &pixels[((y * 18 + 4 + half * 9) * 720 + x * 9 + 4) * 3..][..3];
                assert_eq!(found, colour.map(|channel| (channel * 255.0).round() as u8));
            }
        }
    }
}
