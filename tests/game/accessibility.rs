//! Each cue has a second channel or a dial, and the assists do what they say and no more.

use std::time::{Duration, Instant};

use wornlight::frontend::{FogState, Hud, Input, Layer, Pace, Renderer, Scene, Vec2};
use wornlight::{Error, FrameOptions, Scenario};

use crate::support::cells::{Colour, Shot, chroma, in_linear_light, luma};
use crate::support::keyboard::Keyboard;
use crate::support::town::town;
use crate::support::{
    Folder, Playable, alone, drawn, field, in_field, number, run, snapshot, stepping,
};

const ON_THE_PATH: &str = "ghosts = [[[0, 384], [3000, 384]]]";
const OFF_THE_PATH: &str = "ghosts = [[[0, 0], [3000, 0]]]";
const YARD: &str = "\
.P.....^^.........
############..####";

fn with(wishes: &str, scenario: &str) -> String {
    format!("accessibility = {{ {wishes} }}\n{scenario}")
}

fn hud(scenario: &str) -> Hud {
    scenario.scene().hud.unwrap()
}

fn night(path: &str, steps: &str) -> String {
    drawn(&field(), &format!("time = 1.0\nat = [976, 384]\n{path}"), steps)
}

fn shot(wishes: &str, path: &str) -> Shot {
    Shot::of(&with(wishes, &night(path, "")), FrameOptions::default())
}

fn per_cent(share: f32) -> u32 {
    (share * 100.0).round() as u32
}

fn mean(shot: &Shot, of: fn(Colour) -> f32) -> f32 {
    let all: Vec<f32> = shot.world().flat_map(|(_, cell)| cell.halves().map(of)).collect();
    all.iter().sum::<f32>() / all.len() as f32
}

#[test]
fn the_vignette_and_the_drain_go_down_by_steps_to_nothing() {
    let on = |strength| shot(&format!("vignette = {strength}"), ON_THE_PATH);
    assert_eq!([100, 50, 0].map(|each| per_cent(on(each).scene.view.grade.vignette)), [90, 45, 0]);
    assert!(on(100).world().filter(|(_, cell)| cell.is_blank()).count() > 300);
    assert!(!on(0).world().any(|(_, cell)| cell.is_blank()));

    let off = |strength| shot(&format!("drain = {strength}"), OFF_THE_PATH);
    assert_eq!(
        [100, 50, 0].map(|each| per_cent(off(each).scene.view.grade.saturation)),
        [0, 50, 100]
    );
    assert!(mean(&off(0), chroma) > 5.0 * mean(&off(100), chroma));
}

#[test]
fn with_no_fog_all_the_scenery_is_clear_but_nobody_more_is_seen() {
    let inn = |strength: u32| {
        let keys = with(&format!("fog = {strength}"), "room = 'test-inn'\nat = [700, 416]");
        town(&keys, "wait 30").scene().view
    };
    let share_in = |strength, states: &[FogState]| {
        let view = inn(strength);
        let places = (0..220).map(|n| Vec2::new((n % 20) as f32, (n / 20) as f32) * 32.0);
        let fog = view.fog.unwrap();
        places.filter(|at| states.contains(&fog.state_at(view.corner + *at))).count() as f32 / 220.0
    };
    let unexplored = [FogState::Unknown, FogState::Mapped];
    assert!(share_in(75, &unexplored) > 0.1 && share_in(50, &unexplored) == 0.0);
    assert_eq!(share_in(0, &[FogState::Clear]), 1.0);
    assert_eq!(inn(0).sprites.len(), inn(100).sprites.len());
}

#[test]
fn brightness_moves_the_whole_picture_and_high_contrast_parts_footing_from_scenery() {
    let light = |wishes| mean(&shot(wishes, OFF_THE_PATH), luma);
    assert!(
        light("brightness = 50") < 0.7 * light("") && light("brightness = 200") > 1.4 * light("")
    );
    let in_street = |wishes, steps| town(&with(wishes, "time = 1.0\nat = [1120, 512]"), steps);
    let [usual, stark] = ["", "high_contrast = true"]
        .map(|each| Shot::of(&in_street(each, ""), FrameOptions::default()));
    let at = |shot: &Shot, x: f32, y: f32| luma(shot.dot(shot.player() + Vec2::new(x, y)).unwrap());
    let (far_lip, wall) = ((300.0, 4.0), (-40.0, -110.0));
    assert!(at(&usual, far_lip.0, far_lip.1) < 0.2 && at(&stark, far_lip.0, far_lip.1) > 0.7);
    assert!(at(&stark, wall.0, wall.1) < 0.5 * at(&usual, wall.0, wall.1));
    let aids = "high_contrast = true, routine_meter = true, run_timer = true, captions = true";
    snapshot("accessible", &in_street(aids, "right 30"));
}

/// For total protanopia, deuteranopia and tritanopia (Machado, Oliveira and Fernandes, 2009).
const SIGHTS: [[[f32; 3]; 3]; 3] = [
    [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
];

#[test]
fn each_palette_parts_the_relationships_for_the_eyes_that_it_is_for() {
    let colours = |palette: &str| {
        ["friend", "acquaintance", "of-interest", "hostile"].map(|how| {
            let steps = stepping(&format!("@do regard tilly {how}, @visit tilly, wait 90"));
            let cursor = hud(&with(&format!("palette = '{palette}'"), &steps)).cursor.unwrap();
            in_linear_light(cursor.colour.0)
        })
    };
    let least_apart = |palette: &str, sight: [[f32; 3]; 3]| {
        let seen = colours(palette).map(|colour| {
            sight.map(|row| (0..3).map(|i| row[i] * colour[i]).sum::<f32>().clamp(0.0, 1.0).sqrt())
        });
        let apart = |(a, b): (usize, usize)| {
            (0..3).map(|i| (seen[a][i] - seen[b][i]).powi(2)).sum::<f32>().sqrt()
        };
        (0..4).flat_map(|a| (0..a).map(move |b| (a, b))).map(apart).fold(1.0, f32::min)
    };
    for (palette, sight) in ["red-green", "red-green", "blue-yellow"].into_iter().zip(SIGHTS) {
        let (own, usual) = (least_apart(palette, sight), least_apart("usual", sight));
        println!("{palette}: {own} against {usual}");
        assert!(own > 0.3 && own > usual, "{palette}: {own} against {usual}");
    }
}

#[test]
fn flashes_shake_and_noise_each_have_a_switch_of_their_own() {
    let hit = |wishes| {
        Shot::of(&with(wishes, &night(OFF_THE_PATH, "@hurt 1, wait")), FrameOptions::default())
    };
    let [all, no_flash, no_shake] = ["", "flash = false", "shake = false"].map(hit);
    let x = |shot: &Shot| shot.scene.view.corner.x;
    assert!(mean(&all, luma) > mean(&no_flash, luma) + 0.1 && x(&all) == x(&no_flash));
    assert!(mean(&no_shake, luma) > mean(&no_flash, luma) + 0.1);
    assert!((x(&all) - x(&no_shake)).abs() > 2.0);

    let blinks = |wishes| {
        (20..30).any(|wait| {
            let view = with(wishes, &alone(&format!("@hurt 1, wait {wait}"))).scene().view;
            view.sprites.iter().any(|it| it.layer == Layer::Player && it.opacity < 1.0)
        })
    };
    assert!(blinks("") && !blinks("flash = false"));

    let grain = |wishes| {
        let shot = shot(wishes, ON_THE_PATH);
        shot.world().filter(|(_, cell)| "▓▒░".contains(&cell.glyph)).count()
    };
    assert!(grain("") > 200 && grain("noise = false") < grain("") / 10);
}

#[test]
fn the_meter_the_timer_and_the_captions_show_only_when_asked_for() {
    let plain = hud(&alone("wait"));
    assert!(plain.routine.is_none() && plain.timer.is_none() && plain.captions.is_empty());
    let meter = |ghosts: &str| {
        let meter = hud(&with("routine_meter = true", &night(ghosts, ""))).routine;
        meter.map(|meter| format!("{} {}", meter.name, per_cent(meter.share))).unwrap()
    };
    assert_eq!(
        [ON_THE_PATH, OFF_THE_PATH, "ghosts = []"].map(meter),
        ["Routine 100", "Astray 0", "New ground 0"]
    );
    let timed = with("run_timer = true", &alone("wait 90, pause, wait 500"));
    assert_eq!(hud(&timed).timer.unwrap(), "0:01.5");
}

#[test]
fn captions_name_the_place_the_fight_the_unseen_and_the_thinning_of_the_city() {
    let captions = |scenario: &str| hud(&with("captions = true", scenario)).captions;
    assert_eq!(captions("room = 'tower'"), ["[A great clock ticks]"]);
    let astray = night(OFF_THE_PATH, "wait 90");
    assert!(captions(&astray).contains(&"[The city sounds thin and far off]".into()));
    let jumping = night(ON_THE_PATH, "jump 45, wait 10, jump 45");
    assert!(!captions(&jumping).concat().contains("thin"));
    let heard = |map: &str, steps| {
        let spawn = "spawn = [{ kind = 'patroller', at = [200, 64], facing = 'left' }]";
        captions(&drawn(map, spawn, steps))
    };
    let in_sight = heard("........\n.P......\n########", "wait 60");
    assert!(in_sight.contains(&"[Something has noticed you]".into()), "{in_sight:?}");
    let walled_off = heard("...#....\n.P.#....\n########", "wait 300");
    assert!(walled_off.iter().any(|line| line.ends_with("noise →]")), "{walled_off:?}");
}

#[test]
fn with_no_damage_spikes_and_the_void_only_set_the_player_back() {
    for (steps, furthest) in
        [("right 60, wait 30", 224.0), ("@goto 350 32, right 20, wait 90", 384.0)]
    {
        let after = |wishes| run(&with(wishes, &drawn(YARD, "coins = 9", steps)));
        let (usual, spared) = (after(""), after("no_damage = true"));
        assert!(number(&usual, "player.hp") < 5.0);
        assert_eq!([number(&spared, "player.hp"), number(&spared, "player.coins")], [5.0, 9.0]);
        assert!(number(&spared, "player.x") < furthest && spared["player"]["grounded"] == true);
    }
}

#[test]
fn endless_flow_pays_for_every_spell_and_kept_coins_outlast_any_death() {
    let casting =
        in_field(&["bolt", "shade"], &[], &format!("form, {}", "bolt, wait 40,".repeat(9)));
    let flow = |wishes| number(&run(&with(wishes, &casting)), "player.flow");
    assert!(flow("") < 50.0 && flow("endless_flow = true") == 100.0);
    for death in ["@goto 330 32, @hurt 99, wait 180", "@goto 410 32, wait 300, @reload"] {
        let after = |wishes| run(&with(wishes, &drawn(YARD, "coins = 9", death)));
        let kept = after("keep_coins = true");
        assert_eq!([number(&after(""), "player.coins"), number(&kept, "player.coins")], [0.0, 9.0]);
        assert!(kept["corpse"].is_null());
    }
}

#[test]
fn what_is_set_in_the_menus_is_written_down_and_holds_in_the_next_sitting() {
    let folder = Folder::new();
    folder.write("settings.toml", "\u{feff}[Accessibility]\r\nFog = 50 # enough\r\n");
    let dimmed = Keyboard::in_settings("Accessibility").select("Tunnel of sight").keys("left");
    dimmed.select("Fog").keys("left").choose("Captions").play(&folder);
    let slowed = Keyboard::in_settings("Assists").select("Game speed").keys("left left");
    slowed.choose("No damage").play(&folder);
    let written = folder.read("settings.toml");
    for line in
        ["Fog = 25 # enough", "vignette = 75", "captions = true", "speed = 80", "no_damage = true"]
    {
        assert!(written.contains(line), "{written}");
    }
    let shown = Keyboard::in_new_game().wait(2).play(&folder).hud.unwrap().captions;
    assert_eq!(shown, hud(&with("captions = true", &stepping("wait 3"))).captions);
    assert!(!shown.is_empty());
}

#[test]
fn an_assist_that_is_switched_on_in_the_middle_of_play_holds_at_once() {
    let steps = "pause, choose Settings, choose Assists, choose No damage, back, back, back";
    let report = run(&drawn(YARD, "", "@hurt 1, wait 9").then(steps).then("@hurt 2, wait"));
    assert_eq!(number(&report, "player.hp"), 4.0);
}

struct Stopwatch;

impl Renderer for Stopwatch {
    fn pace(&self) -> Pace {
        Pace::RealTime { ticks_per_frame: 1 }
    }

    fn view_size(&self) -> Option<Vec2> {
        Some(Vec2::new(640.0, 352.0))
    }

    fn poll(&mut self, wait: Duration, _: &mut Vec<Input>) -> Result<(), Error> {
        std::thread::sleep(wait);
        Ok(())
    }

    fn draw(&mut self, _: &Scene) -> Result<(), Error> {
        Ok(())
    }
}

/// Only the least time is checked, which no machine can get under.
#[test]
fn half_speed_spaces_the_ticks_out_and_changes_none_of_them() {
    let steps = alone("right 11, right+jump 20");
    let began = Instant::now();
    let slow = Scenario::parse(&with("speed = 50", &steps)).unwrap().play_on(&mut Stopwatch);
    assert!(began.elapsed() >= Duration::from_millis(990));
    assert_eq!(serde_json::to_value(slow.unwrap()).unwrap(), run(&steps));
}

#[test]
fn the_second_key_is_changed_and_cleared_apart_from_the_first() {
    let folder = Folder::new();
    let after = |keyboard: Keyboard| {
        keyboard.play(&folder);
        let written = folder.read("settings.toml");
        written.lines().find_map(|line| line.strip_prefix("jump = ")).unwrap().to_owned()
    };
    let jump = |keys: &str| after(Keyboard::in_settings("Controls").select("Jump").keys(keys));
    assert_eq!(jump("right enter /"), r#"["space", "/", "pad-a"]"#);
    assert_eq!(jump("enter /"), r#"["/", "space", "pad-a"]"#);
    assert_eq!(jump("right backspace"), r#"["/", "pad-a"]"#);
    assert_eq!(jump("backspace"), r#"["/", "pad-a"]"#, "the last key stays");
    let restored = after(Keyboard::in_settings("Controls").choose("Restore the usual keys"));
    assert_eq!(restored, r#"["space", "pad-a"]"#);
}

#[test]
fn a_key_that_is_taken_from_another_action_says_so() {
    let said = |keys: &str| {
        let at_jump = Keyboard::in_settings("Controls").select("Jump");
        at_jump.keys(keys).play(&Folder::new()).notice.map(|notice| notice.text)
    };
    assert_eq!(said("enter l").unwrap(), "L is taken from Dash, which now has Z.");
    assert_eq!(said("enter k").unwrap(), "K is taken from Bolt, which now has Space.");
    assert_eq!(said("right enter k").unwrap(), "K is taken from Bolt, which now has no key.");
    assert_eq!(said("enter 1").unwrap(), "1 no longer uses a pocket or gives an answer.");
    assert_eq!(said("backspace").unwrap(), "Jump has only this key. Enter changes it.");
    assert_eq!([said("enter ="), said("enter space"), said("enter l enter =")], [None, None, None]);
}
