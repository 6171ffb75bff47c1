//! The five states of the fog, figures, recognition and pings.

use wornlight::frontend::{FogState, Layer, Relationship, Rgb, Scene, Vec2};
use wornlight::{FrameOptions, Scenario};

use crate::support::cells::{Shot, chroma, luma};
use crate::support::keyboard::{Keyboard, player_in};
use crate::support::town::town;
use crate::support::{Playable, drawn, field, snapshot, trace_in_town};

/// Against the outside of the warehouse, with Brannoch and Tilly behind its wall.
const AT_THE_WALL: &str = "room = 'test-warehouse'\ntime = 0.1\nat = [810, 384]\n";
/// On the inn's gallery. The back room stays unexplored.
const IN_THE_INN: &str = "room = 'test-inn'\nghosts = []\nat = [400, 192]\n";
const FROM_THE_CELLAR: &str = "@goto 624 544, @goto 700 416, wait 30";

fn scene(keys: &str, steps: &str) -> Scene {
    town(keys, steps).scene()
}

fn state(scene: &Scene, tiles: (f32, f32)) -> FogState {
    scene.view.fog.as_ref().unwrap().state_at(Vec2::from(tiles) * 32.0)
}

fn figures(scene: &Scene) -> Vec<Option<Relationship>> {
    scene.view.figures.iter().map(|figure| figure.relationship).collect()
}

#[test]
fn the_smuggler_sees_friends_where_the_detective_sees_blobs_until_they_have_met() {
    let detective = format!("background = 'detective'\n{AT_THE_WALL}");
    let met = "@goto 700 384, wait, verb talk, read, @goto 810 384, @reload";
    let cases = [
        ("smuggler", AT_THE_WALL, "", [Some(Relationship::Friend); 2]),
        ("detective", &detective, "", [None; 2]),
        ("detective_who_has_met_one", &detective, met, [Some(Relationship::Acquaintance), None]),
    ];
    for (name, keys, steps, expected) in cases {
        let steps = format!("{steps}, face-left, wait 20");
        assert_eq!(figures(&scene(keys, &steps)), expected, "{name}");
        snapshot(&format!("the_warehouse_wall_to_the_{name}"), &town(keys, &steps));
    }
}

#[test]
fn a_person_behind_a_wall_is_nowhere_in_the_scene_but_as_a_figure_or_a_ping() {
    for background in ["smuggler", "detective"] {
        let keys = format!("background = '{background}'\n{AT_THE_WALL}");
        let mut scene = scene(&keys, "@point 704 364, next-target, wait 200");
        assert_eq!(std::mem::take(&mut scene.view.figures).len(), 2);
        let everything = format!("{scene:?}").to_lowercase();
        assert!(everything.contains("osk"), "someone in the open is there to be found");
        assert!(!everything.contains("brannoch") && !everything.contains("tilly"));
        assert!(!everything.contains("bond-cage"));
        let inside = |at: Vec2| (192.0..768.0).contains(&at.x) && at.y > 192.0;
        let people = scene
            .view
            .sprites
            .iter()
            .filter(|sprite| matches!(sprite.layer, Layer::Person | Layer::PasserBy));
        assert!(!people.map(|sprite| sprite.at).any(inside));
    }
}

#[test]
fn each_state_is_where_it_should_be() {
    let steps = FROM_THE_CELLAR;
    let (inn, mapped) = (scene(IN_THE_INN, steps), &format!("@do learn quay-maps, {steps}"));
    assert_eq!(state(&inn, (27.5, 11.5)), FogState::Clear);
    assert_eq!(state(&inn, (19.5, 12.5)), FogState::Clear, "close behind");
    assert_eq!(state(&inn, (15.5, 11.5)), FogState::Peripheral);
    assert_eq!(state(&inn, (20.5, 15.5)), FogState::Remembered);
    assert_eq!(state(&inn, (33.5, 9.5)), FogState::Unknown);
    assert_eq!(state(&scene(IN_THE_INN, mapped), (33.5, 9.5)), FogState::Mapped);
    assert_eq!(
        state(&scene(IN_THE_INN, &format!("insert, {mapped}")), (33.5, 9.5)),
        FogState::Unknown
    );
    assert_eq!(
        state(&scene(IN_THE_INN, &format!("{steps}, @reload")), (20.5, 15.5)),
        FogState::Remembered
    );
}

#[test]
fn the_states_as_a_terminal_shows_them() {
    snapshot("clear_and_peripheral", &town(IN_THE_INN, "@goto 400 416, wait 30"));
    snapshot(
        "remembered",
        &town(AT_THE_WALL, "@goto 608 384, wait, @goto 810 384, face-left, wait 20"),
    );
    snapshot("mapped", &town(IN_THE_INN, "@do learn quay-maps, @goto 940 416, wait 400"));
    snapshot("unknown", &town(IN_THE_INN, "@goto 940 416, wait 400"));
}

#[test]
fn each_state_has_its_look() {
    let inn = scene(IN_THE_INN, FROM_THE_CELLAR);
    let brick = Rgb([0.8, 0.4, 0.2]);
    let seen =
        |tiles: (f32, f32)| inn.view.fog.as_ref().unwrap().apply(brick, Vec2::from(tiles) * 32.0);
    assert_eq!(seen((25.5, 12.5)).to_bytes(), brick.to_bytes());
    let saturation =
        |colour: Rgb| chroma(colour.0) / luma(colour.0) / (chroma(brick.0) / luma(brick.0));
    assert!((0.5..=0.6).contains(&saturation(seen((13.5, 11.5)))));
    assert!((0.6..0.8).contains(&(luma(seen((13.5, 11.5)).0) / luma(brick.0))));
    assert!(luma(seen((20.5, 15.5)).0) < luma(seen((13.5, 11.5)).0));
    assert_eq!(seen((33.5, 9.5)).to_bytes(), [0x12, 0x14, 0x1a]);
}

#[test]
fn the_fog_breathes_on_its_cycle() {
    let behind = |ticks: u32| {
        let scenario = drawn(&field(), "at = [900, 384]", &format!("wait {ticks}"));
        let scene = Keyboard::watch(&Scenario::parse(&scenario).unwrap());
        scene.view.fog.unwrap().apply(Rgb([0.5; 3]), Vec2::new(680.0, 370.0))
    };
    assert_eq!(behind(30), behind(30 + 9 * 60));
    assert_ne!(behind(30), behind(30 + 3 * 60));
}

#[test]
fn the_cone_follows_facing_up_and_the_pointer_and_routine_shortens_it() {
    let look = |keys: &str, steps: &str, tiles| {
        let scenario = drawn(&field(), &format!("time = 1\nat = [976, 384]\n{keys}"), steps);
        let mut wide = Keyboard::sized(Vec2::new(1400.0, 700.0));
        Scenario::parse(&scenario).unwrap().play_on(&mut wide).unwrap();
        state(&wide.last_scene(), tiles) == FogState::Clear
    };
    let (ahead, behind, above) = ((42.5, 10.5), (21.5, 10.5), (30.5, 3.5));
    assert_eq!([ahead, behind, above].map(|tiles| look("", "", tiles)), [true, false, false]);
    assert!(look("", "face-left, wait 20", behind) && look("", "up 20", above));
    assert!(look("", "@point 0 380, wait 20", behind));
    let on_the_path = "ghosts = [[[0, 384], [1900, 384]]]";
    assert!(!look(on_the_path, "", ahead) && look(on_the_path, "", (37.5, 10.5)));
}

#[test]
fn fog_leaves_the_sky_and_the_landing_while_the_drain_takes_both() {
    let shot = |facing: &str| {
        let scenario =
            drawn(&field(), "time = 0.3\nat = [976, 384]", &format!("face-{facing}, wait 30"));
        Shot::of(&scenario, FrameOptions::default())
    };
    let (attended, ignored) = (shot("right"), shot("left"));
    let dot = |shot: &Shot, offset: Vec2| shot.dot(player_in(&shot.scene) + offset).unwrap();
    let (sky, lip, ground) =
        (Vec2::new(250.0, -200.0), Vec2::new(140.0, 4.0), Vec2::new(250.0, 20.0));
    assert_eq!(dot(&attended, sky), dot(&ignored, sky));
    assert!(luma(dot(&ignored, lip)) > 0.9 * luma(dot(&attended, lip)));
    assert!(luma(dot(&ignored, ground)) < 0.85 * luma(dot(&attended, ground)));
}

#[test]
fn recognition_takes_0_point_6_s_and_twice_that_on_the_path() {
    let ticks_to_recognise = |ghosts: &str| {
        let keys = format!("room = 'test-warehouse'\nat = [1260, 384]\nghosts = [{ghosts}]");
        let reports = trace_in_town(&keys, "wait, @goto 810 384, wait 100");
        let is_placed = |person: &serde_json::Value| {
            person["id"] == "brannoch" && person["recognised"] == "friend"
        };
        reports.iter().position(|report| report["people"].as_array().unwrap().iter().any(is_placed))
    };
    assert_eq!(ticks_to_recognise("[[0, 0], [3000, 0]]"), Some(36));
    assert_eq!(ticks_to_recognise("[[0, 384], [3000, 384]]"), Some(72));
}

#[test]
fn a_loud_noise_is_three_bright_rings_and_a_quiet_one_a_faint_one() {
    let pings_over_time = |first: &str| {
        let scenes =
            (1..=14).map(|step| scene(AT_THE_WALL, &format!("{first}, wait {}", step * 25)));
        scenes.flat_map(|scene| scene.view.pings).collect::<Vec<_>>()
    };
    let pings = pings_over_time("wait");
    assert!(pings.iter().all(|ping| ping.at.x < 810.0), "they come from the west");
    let [loud, quiet] = [704.0, 618.0].map(|x| {
        let own = pings.iter().filter(|ping| (ping.at.x - x).abs() < 1.0);
        let strongest =
            own.clone().flat_map(|ping| &ping.rings).map(|ring| ring.1).fold(0.0, f32::max);
        (own.map(|ping| ping.rings.len()).max(), strongest > 0.5)
    });
    assert_eq!([loud, quiet], [(Some(3), true), (Some(1), false)]);
    assert!(pings_over_time("insert").is_empty());
}
