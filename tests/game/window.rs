//! The real window and the real shaders, under Xvfb.

use serde_json::Value;
use wornlight::Scenario;
use wornlight::frontend::{FogState, Layer, Rgb, Tile, Vec2, View};

use crate::support::cells::{chroma, luma};
use crate::support::desktop::{Desktop, Photo, until};
use crate::support::keyboard::Keyboard;
use crate::support::pty::Pty;
use crate::support::town::{IN_THE_WAREHOUSE, town};
use crate::support::{Folder, files_under, in_repository, number, run, stepping};

/// At this size a pixel of the frame is a px of the room.
const SMALL: &str = "--size=640x352";
const ROOF: u32 = 288;
/// A ghost that runs here is too far from the roof to count.
const FAR_BELOW: u32 = ROOF + 288;

/// On a roof of the town, whose surface is at `ROOF`.
fn street(time: f32, ghosts: &str) -> String {
    format!("room = 'test-street'\ntime = {time:?}\nat = [1536, {ROOF}]\nghosts = [{ghosts}]")
}

fn run_at(y: u32) -> String {
    format!("[[0, {y}], [2040, {y}]]")
}

fn in_town(desktop: &Desktop, scenario: &str) -> Photo {
    desktop.photograph(scenario, |game| _ = game.args([SMALL, "--content=town"])).0
}

fn view_of(scenario: &str) -> View {
    Keyboard::watch(&town(scenario, "")).view
}

fn colour(pixel: [u8; 3]) -> [f32; 3] {
    pixel.map(|channel| f32::from(channel) / 255.0)
}

fn at(photo: &Photo, view: &View, place: Vec2) -> [u8; 3] {
    let pixel = place - view.corner.round();
    photo.pixels[pixel.y as usize * photo.width + pixel.x as usize]
}

/// Whether the plain formulas hold here: not under the HUD, a sprite, or the lip of footing.
fn is_scenery(view: &View, place: Vec2) -> bool {
    let tile = (place / 32.0).floor().as_ivec2();
    (24.0..310.0).contains(&(place.y - view.corner.y))
        && view.tile(tile.x, tile.y) == Tile::Air
        && view.sprites.iter().all(|sprite| (sprite.at - Vec2::Y * 32.0).distance(place) > 50.0)
}

#[test]
fn the_shaders_agree_with_the_formulas_over_times_and_proximities() {
    let desktop = Desktop::start();
    // Ghosts and glints are added light, and numbness moves the fog: neither is in the formulas.
    desktop.folder.add_town().write(
        "town/tuning.toml",
        "ghosts.opacity = 0\ncamera.glint_range = 0.01\nsight.numbness = 0",
    );
    let photograph = |scenario: &str| in_town(&desktop, scenario);
    for time in [0.0, 0.35, 0.7, 1.0] {
        let ungraded = photograph(&street(time, ""));
        for (proximity, y) in [(1.0, ROOF), (0.5, ROOF + 100), (0.0, FAR_BELOW)] {
            let scenario = street(time, &run_at(y));
            assert_eq!(number(&run(&town(&scenario, "")), "ghost.proximity"), proximity);
            let graded = photograph(&scenario);
            let view = view_of(&scenario);
            let pixels =
                (0..352).flat_map(|y| (0..640).map(move |x| Vec2::new(x as f32, y as f32)));
            let places = pixels.map(|pixel| view.corner.round() + pixel + 0.5);
            let errors = places.filter(|place| is_scenery(&view, *place)).map(|place| {
                let expected = view.grade.apply(Rgb(colour(at(&ungraded, &view, place))), place);
                let found = at(&graded, &view, place);
                (0..3).map(|i| expected.to_bytes()[i].abs_diff(found[i])).max().unwrap()
            });
            let errors: Vec<u8> = errors.collect();
            let worst = errors.iter().max().unwrap();
            println!(
                "time {time}, proximity {proximity}: off by {worst} of {} pixels",
                errors.len()
            );
            assert!(errors.len() > 110_000 && *worst <= 2);
        }
    }
}

#[test]
fn the_shader_agrees_with_the_formula_for_brightness_and_high_contrast() {
    let desktop = Desktop::start();
    desktop.folder.add_town();
    let bare = format!("accessibility.fog = 0\n{}", street(0.7, ""));
    let toned =
        format!("accessibility.brightness = 160\naccessibility.high_contrast = true\n{bare}");
    let [before, after] = [&bare, &toned].map(|each| in_town(&desktop, each));
    let view = view_of(&toned);
    let pixels = (0..352).flat_map(|y| (0..640).map(move |x| Vec2::new(x as f32, y as f32)));
    let places = pixels.map(|pixel| view.corner.round() + pixel + 0.5);
    let agrees = places.filter(|place| is_scenery(&view, *place)).map(|place| {
        let expected = view.grade.apply(Rgb(colour(at(&before, &view, place))), place).to_bytes();
        (0..3).all(|i| expected[i].abs_diff(at(&after, &view, place)[i]) <= 2)
    });
    let (agreeing, differing): (Vec<_>, Vec<_>) = agrees.partition(|agrees| *agrees);
    // Signs and glints are not darkened.
    assert!(agreeing.len() > 110_000 && differing.len() < 5000, "{} differ", differing.len());
}

#[test]
fn the_fog_shader_agrees_with_the_formula_in_every_state() {
    let desktop = Desktop::start();
    let scenario = format!(
        "room = 'test-inn'\nghosts = []\nat = [700, 416]\n{}",
        stepping("insert, @goto 800 544, wait 400")
    );
    let no_fog = "[fog]\nperipheral_saturation = 1\nperipheral_light = 1\nperipheral_noise = 0\n\
                  remembered_saturation = 1\nremembered_light = 1\nremembered_noise = 0\ntint_share = 0";
    let photograph = || in_town(&desktop, &scenario);
    desktop.folder.add_town();
    let fogged = photograph();
    desktop.folder.write("town/tuning.toml", no_fog);
    let clear = photograph();
    let view = view_of(&scenario);
    let (fog, mut states) = (view.fog.as_ref().unwrap(), Vec::new());
    let near =
        |place: Vec2, others: &[Vec2]| others.iter().any(|other| other.distance(place) < 90.0);
    let figures: Vec<Vec2> = view.figures.iter().map(|figure| figure.at).collect();
    for pixel in (0..352)
        .step_by(3)
        .flat_map(|y| (0..640).step_by(3).map(move |x| Vec2::new(x as f32, y as f32)))
    {
        let place = view.corner.round() + pixel + 0.5;
        // Half-known ground is half-veiled in both pictures.
        let is_unknown = |offset: &Vec2| fog.state_at(place + *offset) == FogState::Unknown;
        let around = [-1.0, 1.0].map(|x| [-1.0, 1.0].map(|y| Vec2::new(x, y) * 32.0));
        let is_edge =
            (1..4).contains(&around.as_flattened().iter().filter(|each| is_unknown(each)).count());
        if is_scenery(&view, place) && !is_edge && !near(place, &figures) && pixel.y > 50.0 {
            let expected = fog.apply(Rgb(colour(at(&clear, &view, place))), place).to_bytes();
            let found = at(&fogged, &view, place);
            states.push((fog.state_at(place), (0..3).all(|i| expected[i].abs_diff(found[i]) <= 2)));
        }
    }
    for state in [FogState::Clear, FogState::Peripheral, FogState::Remembered, FogState::Unknown] {
        let [agreeing, differing] = [true, false]
            .map(|agrees| states.iter().filter(|each| **each == (state, agrees)).count());
        // The sky and the beacons' light are never fogged.
        assert!(
            agreeing > 50 && differing * 20 < agreeing,
            "{state:?}: {agreeing} against {differing}"
        );
    }
}

#[test]
fn the_mouse_works_the_insert() {
    let desktop = Desktop::with_window_manager();
    desktop.folder.add_town().write("s.toml", IN_THE_WAREHOUSE);
    let view = view_of(IN_THE_WAREHOUSE);
    let _game = desktop.open(&mut desktop.game("play --scenario s.toml --content town"));
    let point = |x: f32, y: f32, then: &str| {
        let [x, y] = ((Vec2::new(x, y) - view.corner) * 2.0).to_array();
        desktop.xdotool(&format!("getactivewindow mousemove --window %1 {x} {y} {then}"));
    };
    point(704.0, 360.0, "sleep 0");
    desktop.reports("a hover", |report| report["insert"]["target"] == "brannoch");
    point(832.0, 264.0, "mousedown 3");
    point(762.0, 264.0, "mouseup 3");
    desktop.reports("the wait", |report| report["period"] == "midmorning");
    point(608.0, 360.0, "click 1");
    desktop.reports("a conversation", |report| report["dialogue"].is_object());
}

#[test]
fn a_beacon_is_above_the_passes_and_a_ghost_adds_light() {
    let desktop = Desktop::start();
    desktop.folder.add_town();
    let shot = |ghosts: &str| {
        let scenario = street(1.0, ghosts);
        (in_town(&desktop, &scenario), view_of(&scenario))
    };
    let [(plain, view), (on, on_view), (off, _)] =
        ["", &run_at(ROOF), &run_at(FAR_BELOW)].map(shot);
    let beacon = Vec2::new(1696.0, 250.0);
    assert!(chroma(colour(at(&plain, &view, beacon))) > 0.2);
    assert_eq!([at(&on, &view, beacon), at(&off, &view, beacon)], [at(&plain, &view, beacon); 2]);
    let ghost = on_view.sprites.iter().find(|sprite| sprite.layer == Layer::Ghost).unwrap();
    let chest = ghost.at - Vec2::Y * 22.0;
    let (behind, with_ghost) = (at(&plain, &view, chest), at(&on, &view, chest));
    assert!((0..3).all(|i| with_ghost[i] > behind[i] + 20), "{behind:?} {with_ghost:?}");
}

#[test]
fn ghosts_that_coincide_do_not_burn_to_white() {
    let desktop = Desktop::start();
    desktop.folder.add_town().write("town/tuning.toml", "ghosts.stagger_time = 0.01");
    let near_white = |ghosts: usize| {
        let photo = in_town(&desktop, &street(1.0, &vec![run_at(ROOF); ghosts].join(",")));
        photo.pixels.iter().filter(|pixel| pixel.iter().all(|channel| *channel > 200)).count()
    };
    // Their scarves are white whatever the limit is.
    let (one, five) = (near_white(1), near_white(5));
    desktop.folder.write("town/window.toml", "shading.brightest_ghost = 1");
    let unlimited = near_white(5);
    assert!(one < five && 3 * (five - one) < unlimited - one, "{one} {five} {unlimited}");
}

#[test]
fn a_remark_keeps_clear_of_the_bar_of_a_double() {
    let desktop = Desktop::start();
    let remark =
        "[remarks.long]\nif = ['marked ready']\ntext = 'This is long enough to reach the bar.'";
    desktop.folder.add_workshop().write("shop/story/remark.toml", remark);
    let [silent, spoken] = ["other", "ready"].map(|mark| {
        let scenario = format!(
            "room = 'shop-gate'\nat = [368, 416]\n\
             steps = ['lantern', 'left 20', 'wait 200', 'lantern', '@do mark {mark}', 'wait 90']"
        );
        desktop.photograph(&scenario, |game| _ = game.args([SMALL, "--content=shop"])).0.pixels
    });
    let middle = silent.len() / 2;
    assert!(silent[..middle] == spoken[..middle] && silent[middle..] != spoken[middle..]);
}

#[test]
fn broken_shaders_leave_a_plain_picture_that_still_drains_and_darkens() {
    let desktop = Desktop::start();
    desktop.folder.add_town().write("unparsed/grade.wgsl", "fn (").write("unlinked/light.wgsl", "");
    let [on, off] = [("unparsed", ROOF), ("unlinked", FAR_BELOW)].map(|(folder, y)| {
        let (photo, said) = desktop.photograph(&street(1.0, &run_at(y)), |game| {
            game.args([SMALL, "--content=town"]).env("WORNLIGHT_SHADERS", folder);
        });
        assert!(said.contains("the shaders could not be built"), "{said}");
        photo
    });
    let [near, far] =
        [(230, 300), (600, 280)].map(|(x, y)| [&on, &off].map(|p| colour(p.pixels[y * 640 + x])));
    assert!(chroma(near[0]) > 0.1 && chroma(near[1]) < 0.01, "{near:?}");
    assert!(luma(far[0]) < 0.4 * luma(far[1]), "{far:?}");
}

#[test]
fn a_half_tile_is_drawn_in_its_half_with_its_lip_on_top() {
    let desktop = Desktop::start();
    let art = "palette = { m = 'glow #ff00ff', b = 'glow #0000ff' }\n[materials.flag]\n\
               top.pixels = \"m\\nm\"\nfill.pixels = 'b'";
    let room = format!(
        "name = 'Yard'\nlegend.l = {{ tile = 'lower-half', material = 'flag' }}\n\
         legend.u = {{ tile = 'upper-half', material = 'flag' }}\nmap = '''\n{}{}\n{}'''",
        "....................\n".repeat(7),
        ".....ll.....uu......\n....................\n.........P..........",
        "#".repeat(20),
    );
    let folder = desktop.folder.write("mod/rooms/yard.toml", room);
    folder.write("mod/art/window/flag.toml", art).write("mod/art/terminal/flag.toml", art);
    let scenario = "room = 'yard'\ntime = 0.35\naccessibility.fog = 0";
    let photo = desktop.photograph(scenario, |game| _ = game.args([SMALL, "--content=mod"])).0;
    let staged = Scenario::load_with_content(folder.path("s.toml"), folder.path("mod")).unwrap();
    let view = Keyboard::watch(&staged).view;
    // Down a tile, with a letter for each pixel of art.
    let column = |x: f32| -> String {
        let letter = |row| match at(&photo, &view, Vec2::new(x, 225.0 + 2.0 * row as f32)) {
            [250..=255, ..100, 250..=255] => 'm',
            [..100, ..100, 250..=255] => 'b',
            _ => '.',
        };
        (0..16).map(letter).collect()
    };
    assert_eq!([column(176.0), column(400.0)], ["........mmbbbbbb", "mmbbbbbb........"]);
    let across_the_joint = [189.0, 191.0, 193.0].map(|x| at(&photo, &view, Vec2::new(x, 252.0)));
    assert!(across_the_joint.iter().all(|pixel| pixel[1] < 20), "a rim in {across_the_joint:?}");
}

/// A sprite that only the terminal has. In the window it takes a quarter of the largest atlas.
fn huge_sprite(id: &str, [red, green, blue]: [u8; 3]) -> String {
    let rows = format!("{}\n", "x".repeat(500)).repeat(220);
    let ink = format!("glow #{red:02x}{green:02x}{blue:02x}");
    format!("[sprites.{id}]\npalette.x = '{ink}'\npixels = '''\n{rows}'''")
}

/// A room with those sprites as its props.
fn hall(props: &[String], keys: &str) -> String {
    let props: String =
        props.iter().map(|art| format!("{{ art = '{art}', at = [1, 2] }},")).collect();
    format!("name = 'Hall'\nprops = [{props}]\nmap = '''\n...\n.P.\n###'''\n{keys}")
}

#[test]
fn rooms_with_more_art_than_one_atlas_holds_are_each_drawn() {
    let desktop = Desktop::with_window_manager();
    let colours =
        [[255, 255, 255], [0, 255, 0], [0, 0, 255], [255, 255, 0], [255, 0, 255], [0, 255, 255]];
    for (index, colour) in colours.into_iter().enumerate() {
        let (id, next) = (format!("hall-{index}"), (index + 1) % colours.len());
        let door = format!(
            "exits = [{{ id = 'door', at = [1.5, 2], to = 'hall-{next}', arrive = 'door', one_way = true }}]"
        );
        desktop.folder.write(&format!("mod/art/terminal/{id}.toml"), huge_sprite(&id, colour));
        desktop.folder.write(&format!("mod/rooms/{id}.toml"), hall(&[id], &door));
    }
    desktop.folder.write("s.toml", "room = 'hall-0'\naccessibility.fog = 0");
    let _game = desktop.open(&mut desktop.game("play --scenario s.toml --content mod"));
    for (index, colour) in colours.into_iter().enumerate().cycle().take(colours.len() + 1) {
        until(&format!("{colour:?}"), || {
            let reports = desktop.folder.reports("trace");
            let Some(last) = reports.last() else { return false };
            // On a busy machine a key can come too soon for a door, or a stall can pause the game.
            let key = match last["paused"] == true {
                true => "Escape",
                false if last["room"] != format!("hall-{index}") => "Up",
                false => return desktop.count_on_screen(colour) > 50_000,
            };
            desktop.xdotool(&format!("key {key}"));
            let least = reports.len() + if key == "Up" { 60 } else { 1 };
            until("the key's effect", || {
                let now = desktop.folder.reports("trace");
                now.len() >= least || (key == "Up" && now[now.len() - 1]["paused"] == true)
            });
            false
        });
    }
}

#[test]
fn art_that_cannot_fit_at_once_is_named() {
    let desktop = Desktop::start();
    let folder = desktop.folder.write("s.toml", "room = 'hall'");
    let ids: Vec<String> = (0..5).map(|index| format!("huge-{index}")).collect();
    for id in &ids {
        folder.write(&format!("mod/art/terminal/{id}.toml"), huge_sprite(id, [255; 3]));
    }
    folder
        .write("mod/rooms/hall.toml", hall(&ids, ""))
        .write("mod/game.toml", "start_room = 'hall'");
    let checked = String::from_utf8(folder.output("check mod").stderr).unwrap();
    assert!(checked.contains("hall.toml: with the sprite `huge-"), "{checked}");
    for said in [checked, folder.complaint("frame s.toml --gpu --content mod")] {
        assert!(said.contains("the window's art is over the limit of 8192 x 2048"), "{said}");
    }

    let tall =
        format!("[sprites.tall]\npalette.x = '#ffffff'\npixels = '''\n{}'''", "x\n".repeat(600));
    folder.write("mod/art/terminal/tall.toml", tall);
    let said = String::from_utf8(folder.output("check mod").stderr).unwrap();
    assert!(said.contains("tall.toml: with the sprite `tall`"), "{said}");
}

#[test]
fn a_frame_is_1280x720_unless_it_is_given_a_size() {
    let (photo, said) = Desktop::start().photograph("", |_| {});
    assert_eq!((photo.width, photo.pixels.len(), said.as_str()), (1280, 1280 * 720, ""));
}

#[test]
fn a_game_goes_from_the_window_to_the_terminal_and_back() {
    let desktop = Desktop::with_window_manager();
    let (folder, x) = (desktop.folder.add_town(), |report: &Value| number(report, "player.x"));
    let saved_x = || folder.json("saves/ada.json")["player"]["at"][0].as_f64().unwrap();
    let mut game = desktop.open(&mut desktop.game("play --content town"));
    desktop.begin_game("key A d a");
    desktop.xdotool("keydown d");
    desktop.reports("a walk", |report| x(report) > 400.0);
    desktop.xdotool("keyup d key alt+F4");
    game.exits_cleanly();
    let left_window_at = saved_x();
    assert!(left_window_at > 400.0);

    let mut pty = Pty::start(folder, "play --name Ada --trace typed --content town");
    pty.sees("Welcome back, Ada.").send("a");
    pty.until("a walk", |_| folder.reports("typed").last().is_some_and(|report| x(report) < 200.0));
    pty.send("\x03").exits_restored();
    assert!((x(&folder.reports("typed")[0]) - left_window_at).abs() < 0.01);

    let mut game = desktop.open(&mut desktop.game("play --name Ada --content town"));
    desktop.reports("the same place", |report| {
        (x(report) - saved_x()).abs() < 0.01 && x(report) < 200.0
    });
    game.terminate().exits_cleanly();
}

#[test]
fn a_scenario_has_the_same_hash_on_every_tick_in_both_frontends() {
    let desktop = Desktop::with_window_manager();
    let folder = &desktop.folder;
    folder.write("s.toml", std::fs::read(in_repository("tests/scenarios/yard.toml")).unwrap());
    folder.printed("run s.toml --trace headless");
    let ticks = folder.reports("headless").len();
    let hashes = |trace: &str| {
        until("the last step", || folder.reports(trace).len() >= ticks);
        folder.reports(trace)[..ticks]
            .iter()
            .map(|report| report["hash"].clone())
            .collect::<Vec<_>>()
    };
    let _game = desktop.open(&mut desktop.game("play --scenario s.toml"));
    let _pty = Pty::start(folder, "play --scenario s.toml --trace terminal");
    assert_eq!([hashes("trace"), hashes("terminal")], [hashes("headless"), hashes("headless")]);
}

#[test]
fn the_menus_answer_to_the_mouse_on_a_dense_screen() {
    let desktop = Desktop::with_window_manager();
    desktop.folder.add_town();
    let mut game = desktop.game("play --name Ada --content town");
    let _game = desktop.open(game.env("WINIT_X11_SCALE_FACTOR", "1.25"));
    assert!(desktop.xdotool("getactivewindow getwindowgeometry").contains("1600x900"));
    desktop.xdotool("key Escape");
    desktop.reports("a pause", |report| report["paused"] == true);
    let pause = Keyboard::in_new_game().keys("esc").play(&Folder::new()).menu.unwrap();
    // It can be hit only once a frame has laid it out.
    until("a save", || {
        desktop.click_on(&pause, "Save");
        desktop.folder.path("saves/ada.json").exists()
    });
    desktop.xdotool("click 3");
    desktop.reports("play", |report| report["paused"] == false);
}

#[test]
fn the_window_fills_the_screen_is_resized_and_pauses_when_it_loses_focus() {
    let desktop = Desktop::with_window_manager();
    let mut game = desktop.open(&mut desktop.game("play --name Ada"));
    let becomes = |size: &str| {
        until(size, || desktop.xdotool("getactivewindow getwindowgeometry").contains(size));
    };
    desktop.xdotool("key F11");
    becomes("1920x1200");
    assert!(desktop.folder.read("settings.toml").contains("fullscreen = true"));
    desktop.xdotool("key alt+Return");
    becomes("1280x720");
    desktop.xdotool("getactivewindow windowsize 701 433");
    becomes("701x433");
    desktop.reports("play", |report| report["paused"] == false);
    desktop.xdotool("getactivewindow windowminimize");
    desktop.reports("a pause", |report| report["paused"] == true);
    game.terminate().exits_cleanly();
}

#[test]
fn what_is_missing_is_named_with_a_way_round_it() {
    let desktop = Desktop::start();
    let cases = [
        ("DISPLAY", "", "there is no display"),
        ("DISPLAY", "not a display", "there is no display"),
        ("VK_ICD_FILENAMES", "none.json", "mesa-vulkan-drivers"),
    ];
    for (variable, value, expected) in cases {
        let output = desktop.game("play --name Ada").env(variable, value).output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(1), "{said}");
        assert!(said.contains(expected) && said.contains("play in the terminal"), "{said}");
        assert!(!said.contains(".rs:"), "{said}");
    }
    assert!(
        Folder::new()
            .write("s.toml", "")
            .complaint("frame s.toml --gpu --format text")
            .contains("png")
    );
}

#[test]
fn the_window_takes_up_an_edit_to_the_content() {
    let desktop = Desktop::with_window_manager();
    let yard = |rows: &str| format!("name = 'Yard'\nmap = '''\n...\n.P.\n{rows}\n'''");
    let folder = desktop.folder.write("s.toml", "room = 'yard'");
    folder.write("mod/rooms/yard.toml", yard("###\n###"));
    let mut game = desktop.open(&mut desktop.game("play --scenario s.toml --content mod"));
    desktop.reports("the first floor", |report| report["player"]["y"] == 64.0);
    folder.write("mod/art/window/new.toml", "[sprites.dot]\npixels = 'w'\npalette.w = '#ffffff'");
    folder.write("mod/rooms/yard.toml", yard("...\n###"));
    desktop.reports("the lower floor", |report| report["player"]["y"] == 96.0);
    game.terminate().exits_cleanly();
}

#[test]
fn the_window_fits_a_screen_that_is_too_small_for_its_scale() {
    let desktop = Desktop::with_window_manager();
    let _game = desktop.open(desktop.game("play").env("WINIT_X11_SCALE_FACTOR", "2"));
    let geometry = desktop.xdotool("getactivewindow getwindowgeometry");
    assert!(geometry.contains("1728x972"), "{geometry}");
}

#[test]
fn a_french_keyboard_types_a_name_with_its_keypad_and_dead_keys_and_uses_an_item() {
    let desktop = Desktop::with_window_manager();
    desktop.use_layout("fr");
    desktop.folder.add_town();
    let mut game = desktop.open(&mut desktop.game("play --content town"));
    // By their places: Num Lock, N, O, the dead circumflex, E, and 4 and 2 on the keypad.
    desktop.begin_game("key --delay 150 77 57 32 34 26 83 88 77");
    desktop.reports("a game", |report| report["paused"] == false);
    desktop.xdotool("key shift+10");
    desktop.reports("an item in use", |report| !report["dialogue"].is_null());
    game.terminate().exits_cleanly();
    let save = files_under(&desktop.folder.path("saves")).remove(0);
    assert!(std::fs::read_to_string(save).unwrap().contains("\"name\": \"noê42\""));
}
