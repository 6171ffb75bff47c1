//! A held key switches or chooses once, with key releases and without.

use wornlight::frontend::{Input, MenuKind, Scene, Stance};

use crate::support::keyboard::{Keyboard, key};
use crate::support::town::{STREET, in_room};
use crate::support::{Folder, Playable, drawn, field};

/// The last scenes of a hold with an odd and an even number of repeats, on both kinds of keyboard.
fn after_holding(
    name: &str,
    before: fn() -> Keyboard,
    play: impl Fn(Keyboard) -> Scene,
) -> Vec<Scene> {
    let with_releases = |repeats| {
        let pressed = before().send(Input::ReportsReleases).keys(name);
        (0..repeats).fold(pressed, |held, _| held.wait(2).send(Input::Repeat(key(name)))).wait(30)
    };
    let keyboards =
        [20, 21].map(|repeats| [before().holding(name, repeats), with_releases(repeats)]);
    keyboards.into_iter().flatten().map(play).collect()
}

fn from(scenario: impl Playable) -> impl Fn(Keyboard) -> Scene {
    move |keyboard| keyboard.play_from(&scenario)
}

fn from_title(keyboard: Keyboard) -> Scene {
    keyboard.play(&Folder::new())
}

#[test]
fn in_play_each_switch_is_thrown_once() {
    type IsRight = fn(Scene) -> bool;
    let cases: [(_, IsRight); _] = [
        ("m", |scene| scene.menu.is_some_and(|menu| matches!(menu.kind, MenuKind::Map(_)))),
        ("n", |scene| scene.menu.is_some()),
        ("i", |scene| scene.menu.is_some()),
        ("esc", |scene| scene.menu.is_some()),
        ("q", |scene| scene.hud.unwrap().radial.is_some()),
        ("t", |scene| scene.hud.unwrap().keys.starts_with("Aiming")),
        ("c", |scene| scene.hud.unwrap().stance == Stance::Careful),
        ("o", |scene| scene.hud.unwrap().form_name == "Shade"),
    ];
    let play = from(drawn(&field(), "abilities = ['shade']", ""));
    for (name, is_right) in cases {
        assert!(after_holding(name, Keyboard::default, &play).into_iter().all(is_right), "{name}");
    }
}

#[test]
fn a_page_is_turned_once() {
    let play = from(drawn(&field(), "background = 'detective'", "use 2"));
    let text = |scene: Scene| scene.hud.unwrap().dialogue.map(|dialogue| dialogue.text);
    let ready = || Keyboard::default().wait(2);
    let second = text(play(ready().keys("e"))).unwrap();
    for name in ["e", "enter", "space"] {
        assert!(
            after_holding(name, ready, &play)
                .into_iter()
                .all(|scene| text(scene).as_ref() == Some(&second))
        );
    }
}

#[test]
fn a_door_is_gone_through_once() {
    let play = from(in_room("inn", ""));
    for scene in after_holding("w", || Keyboard::default().wait(60), play) {
        assert_eq!(scene.hud.unwrap().place, STREET);
    }
}

#[test]
fn in_a_menu_a_choice_is_made_once_and_a_list_still_scrolls() {
    let menus = |name, before| {
        after_holding(name, before, from_title).into_iter().map(|scene| scene.menu.unwrap())
    };
    assert!(
        menus("enter", || Keyboard::default().select("Settings"))
            .all(|menu| menu.title == "Settings")
    );
    let at_ascii = || Keyboard::default().choose("Settings").select("ASCII only");
    assert!(
        menus("right", at_ascii)
            .all(|menu| format!("{:?}", menu.entries[menu.selected].value).contains("On"))
    );
    let in_controls = || Keyboard::in_settings("Controls");
    assert_eq!(
        menus("down", in_controls).map(|menu| menu.selected).collect::<Vec<_>>(),
        [21, 21, 22, 22]
    );
    let at_right = || Keyboard::in_settings("Controls").select("Right");
    assert!(menus("enter", at_right).all(|menu| menu.hint.starts_with("Press the new key")));
}

#[test]
fn two_taps_are_two_presses() {
    let play = from(drawn(&field(), "", ""));
    for gap in [8, 15, 30, 90] {
        assert!(
            play(Keyboard::default().keys("m").wait(gap).keys("m").wait(10)).menu.is_none(),
            "{gap}"
        );
    }
}
