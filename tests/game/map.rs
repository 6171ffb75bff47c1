//! The map screen: regions, exits, the goal, zoom and pins.

use wornlight::frontend::{Gesture, Hotspot, Input, Menu, Pointer, Vec2};
use wornlight::{ColourMode, FrameOptions, Scenario};

use crate::support::cells::{Shot, chroma};
use crate::support::keyboard::Keyboard;
use crate::support::town::atlas;
use crate::support::{Folder, Playable, run};

const TO_THE_YARD_AND_BACK: &str = "up, wait 60, up, wait 60";
const TO_THE_CELLAR: &str = "@goto 1616 320, wait, up, wait 60";

fn text(scenario: &Scenario) -> String {
    scenario.frame(FrameOptions::default()).unwrap().to_text()
}

/// How many times a symbol is on the rooms of the map, which lie between the goal and the caption.
fn count(symbol: char, frame: &str) -> usize {
    frame.lines().take(20).skip(3).map(|line| line.matches(symbol).count()).sum()
}

fn caption(menu: &Menu) -> &str {
    &menu.entries[menu.selected].detail[0]
}

fn after(keyboard: Keyboard, steps: &str) -> Menu {
    keyboard.wait(12).play_from(&atlas(steps)).menu.unwrap()
}

fn in_map() -> Keyboard {
    Keyboard::default().wait(200).keys("m")
}

#[test]
fn the_goal_is_marked_and_told_without_giving_away_its_room() {
    let open = atlas("map");
    let frame = text(&open);
    assert!(frame.contains("Climb to the top of the house") && !frame.contains("Loft"), "{frame}");
    assert_eq!((count('★', &frame), count('@', &frame)), (1, 1), "{frame}");
    assert!(count('·', &frame) > 0, "no dots lead to it:\n{frame}");
    let menu = open.then("up").scene().menu.unwrap();
    assert_eq!((menu.entries.len(), menu.tabs.len(), caption(&menu)), (1, 1, "Uncharted · Goal"));
}

#[test]
fn a_goal_in_another_region_is_marked_at_the_exit_that_leads_there() {
    let menu = atlas("@do gain dash, map").scene().menu.unwrap();
    assert!(caption(&menu).contains("The way to the goal"), "{}", caption(&menu));
    assert_eq!(menu.tabs, ["Upstairs"]);
}

#[test]
fn an_exit_is_unexplored_until_it_is_taken_even_if_both_its_ends_are_known() {
    let doors = |steps: &str| {
        let frame = text(&atlas(steps).then("@reload, @goto 900 320, map, stance-up"));
        ['?', '╬', '▯', '»'].map(|symbol| count(symbol, &frame))
    };
    assert_eq!(doors(""), [3, 1, 0, 0]);
    assert_eq!(doors(TO_THE_YARD_AND_BACK), [2, 1, 1, 0]);
    assert_eq!(doors(&format!("{TO_THE_CELLAR}, up, wait")), [2, 1, 0, 1]);
}

#[test]
fn the_legend_has_only_what_is_drawn() {
    let legend = |steps: &str| text(&atlas(steps)).lines().nth(21).unwrap().to_owned();
    let (hall, cellar) = (legend("map"), legend(&format!("{TO_THE_CELLAR}, map")));
    assert!(["You", "Goal", "Locked", "Lantern"].iter().all(|name| hall.contains(name)), "{hall}");
    assert!(!["Corpse", "Pin", "Stone"].iter().any(|name| hall.contains(name)), "{hall}");
    assert!(cellar.contains("Way out") && !cellar.contains("Lantern"), "{cellar}");
}

#[test]
fn the_map_opens_on_the_players_region_and_turns_to_another() {
    let shown = |keyboard: Keyboard| {
        let menu = after(keyboard, TO_THE_CELLAR);
        assert_eq!(menu.tabs, ["Upstairs", "lower"]);
        (menu.tab, menu.entries[menu.selected].label.clone())
    };
    assert_eq!(shown(in_map()), (1, "Cellar".into()));
    for turned in [in_map().keys("tab"), in_map().tapping("lb"), in_map().click(Hotspot::Tab(0))] {
        assert_eq!(shown(turned), (0, "Hall".into()));
    }
}

#[test]
fn the_cursor_goes_by_rooms_and_then_by_steps_once_zoomed_in() {
    let named = |keyboard: Keyboard| caption(&after(keyboard, TO_THE_YARD_AND_BACK)).to_owned();
    assert!(named(in_map().keys("left")).starts_with("Yard"));
    let wheel = Input::Pointer(Pointer::new(Gesture::WheelUp, Vec2::ZERO, None));
    for zoomed in [in_map().keys("+"), in_map().tapping("rt"), in_map().send(wheel)] {
        assert_eq!(named(zoomed.keys("right right")), "Hall · Lantern");
    }
    assert!(named(in_map().keys("+ - left")).starts_with("Yard"));
    assert_eq!(named(in_map().keys("+").click(Hotspot::Tile(34, -591))), "Hall · Locked");
}

#[test]
fn a_pin_is_put_down_changed_saved_and_removed() {
    let pinned = atlas("map, stance-up, right, right, right, confirm, right, confirm");
    assert_eq!(caption(&pinned.scene().menu.unwrap()), "Hall · Square pin");
    let kept = pinned.then("back, @reload, map");
    assert!(text(&kept).contains("Pins 1/20") && count('■', &text(&kept)) == 1);
    let changed = text(&kept.then("confirm, left, confirm"));
    assert!(changed.contains("Pins 1/20") && changed.contains("Cross pin"), "{changed}");
    assert!(text(&kept.then("confirm, confirm")).contains("Pins 0/20"));
    assert!(text(&kept.then("confirm, back")).contains("Pins 1/20"));
}

#[test]
fn a_mouse_pins_the_place_that_it_clicks_twice() {
    let spot = Hotspot::Tile(44, -596);
    let clicked = in_map().keys("+").click(spot).click(spot).click(Hotspot::Pin(2));
    assert_eq!(caption(&after(clicked, "")), "Hall · Coin pin");
}

#[test]
fn there_are_only_so_many_pins() {
    let all: String = (0..25).map(|x| format!("@now pin round atlas-cellar {x} 0, ")).collect();
    let full = atlas(&format!("{all} map"));
    assert!(text(&full.then("confirm")).contains("All 20 pins are in use"));
    assert!(text(&full.then("confirm, confirm")).contains("Pins 20/20"));
}

#[test]
fn a_pin_is_in_the_digest_only_while_it_is_there() {
    let hash = |steps: &str| run(&atlas(steps))["hash"].clone();
    let pin = "@now pin coin atlas-hall 64 64";
    assert_ne!(hash(pin), hash(""));
    let nothing = "@now pin coin nowhere 0 0, @now unpin 7";
    assert_eq!([hash(&format!("{pin}, @now unpin 1")), hash(nothing)], [hash(""), hash("")]);
}

#[test]
fn in_256_colours_the_map_has_no_hue_that_it_lacks_in_truecolor() {
    let scenario = atlas("map");
    let [full, few] = [ColourMode::Truecolor, ColourMode::Ansi256]
        .map(|colour| Shot::of(&scenario, FrameOptions::default().colour(colour)).rows);
    for (full, few) in full[3..20].iter().flatten().zip(few[3..20].iter().flatten()) {
        for (full, few) in full.halves().into_iter().zip(few.halves()) {
            assert!(chroma(few) <= chroma(full) + 0.06, "{full:?} became {few:?}");
        }
    }
}

#[test]
fn a_region_of_twenty_rooms_fits_the_smallest_screen() {
    let folder = Folder::new();
    let (map, mut pins) =
        (format!("{}\n.P{}\n{}", ".".repeat(60), ".".repeat(58), "#".repeat(60)), String::new());
    for index in 0..20 {
        let at = [index % 5 * 200, index / 5 * 60];
        folder.room(&format!("r{index}"), &map, &format!("region = 'wide'\nchart_at = {at:?}"));
        pins += &format!("@now pin square r{index} 900 64, ");
    }
    folder.write("mod/game.toml", "regions.wide.maps = 'quay-maps'").write("s.toml", "room = 'r0'");
    let scenario = Scenario::load_with_content(folder.path("s.toml"), folder.path("mod")).unwrap();
    let open = scenario.then(&format!("@do learn quay-maps, {pins} map"));
    let frame = open.frame(FrameOptions::default().size(60, 18)).unwrap().to_text();
    let pins: usize = frame.lines().take(14).skip(3).map(|line| line.matches('■').count()).sum();
    assert_eq!(pins, 20, "{frame}");
}
