//! A frontend written against the public interface alone: it types on a timetable, and keeps the
//! last scene.

use std::collections::VecDeque;
use std::time::Duration;

use serde_json::{Value, json};
use wornlight::frontend::{
    self, Gesture, Hotspot, Input, Key, Layer, Menu, Pace, Pointer, Renderer, Scene, Vec2,
};
use wornlight::{Error, Scenario};

use super::playable::{downs_to, index_of};
use super::{Folder, Playable, in_repository, run, shipped};

type Answer = Box<dyn FnOnce(&Menu) -> Vec<Input>>;

enum Beat {
    Send(Input),
    Tick,
    Do(Box<dyn FnOnce()>),
    /// Input that depends on what the open menu shows.
    Look(Answer),
}

#[derive(Default)]
pub struct Keyboard {
    beats: VecDeque<Beat>,
    last: Option<Scene>,
    /// Whether `last` was drawn after all the input so far.
    is_fresh: bool,
    size: Option<Vec2>,
}

impl Keyboard {
    /// The last scene of a scenario, in a view the size of an 80x24 terminal's.
    pub fn watch(scenario: &Scenario) -> Scene {
        let mut keyboard = Self::default();
        scenario.play_on(&mut keyboard).unwrap();
        keyboard.last.unwrap()
    }

    pub fn sized(size: Vec2) -> Self {
        Self { size: Some(size), ..Self::default() }
    }

    pub fn last_scene(self) -> Scene {
        self.last.unwrap()
    }

    /// From a main menu with no saves into a new game called Ada.
    pub fn in_new_game() -> Self {
        Self::default().begin("Ada")
    }

    pub fn begin(self, name: &str) -> Self {
        self.choose("New Game").typing(name).choose("Begin")
    }

    /// From the main menu to a page of the settings.
    pub fn in_settings(page: &str) -> Self {
        Self::default().choose("Settings").choose(page)
    }

    /// From the main menu into the game that was played last.
    pub fn in_last_game() -> Self {
        Self::default().choose("Select Game").keys("enter")
    }

    /// From the main menu, through wiping the saves that are in `folder`.
    pub fn wiping(folder: &Folder) -> Self {
        let asked = || Self::default().choose("Wipe all saves");
        let label = asked().play(folder).menu.unwrap().entries.remove(0).label;
        asked().typing(label.rsplit(' ').next().unwrap()).keys("enter").choose("Wipe them all")
    }

    /// As a keyboard with no releases sends it: once, and after half a second 30 times a second.
    pub fn holding(self, name: &str, repeats: usize) -> Self {
        (0..repeats).fold(self.keys(name).wait(28), |held, _| held.wait(1).keys(name)).wait(30)
    }

    pub fn send(mut self, input: Input) -> Self {
        self.beats.push_back(Beat::Send(input));
        self
    }

    pub fn wait(mut self, ticks: usize) -> Self {
        self.beats.extend((0..ticks).map(|_| Beat::Tick));
        self
    }

    /// Presses each named key, with a tick after each.
    pub fn keys(self, names: &str) -> Self {
        names.split(' ').fold(self, |keyboard, name| keyboard.send(Input::Press(key(name))).wait(1))
    }

    pub fn typing(self, text: &str) -> Self {
        text.chars().fold(self, |keyboard, letter| {
            keyboard.send(Input::Press(Key::typing(letter))).send(Input::Text(letter))
        })
    }

    /// Moves to the entry of the open menu that has this label.
    pub fn select(self, label: &str) -> Self {
        self.select_by(vec![Input::Press(Key::Down)], label)
    }

    pub fn choose(self, label: &str) -> Self {
        self.select(label).keys("enter")
    }

    /// Presses and releases each named button of a gamepad.
    pub fn tapping(self, buttons: &str) -> Self {
        let names = buttons.split(' ').map(|name| format!("pad-{name}"));
        names.fold(self, |pad, name| pad.keys(&name).send(Input::Release(key(&name))))
    }

    pub fn choose_by_pad(self, label: &str) -> Self {
        let down = key("pad-down");
        self.select_by(vec![Input::Press(down), Input::Release(down)], label).tapping("a")
    }

    fn select_by(self, down: Vec<Input>, label: &str) -> Self {
        let label = label.to_owned();
        self.looking(move |menu| vec![down; downs_to(menu, &label)].concat())
    }

    pub fn click(self, hotspot: Hotspot) -> Self {
        self.send(click(hotspot)).wait(1)
    }

    /// Clicks a part of the entry that has this label.
    pub fn click_on(self, part: fn(usize) -> Hotspot, label: &str) -> Self {
        let label = label.to_owned();
        self.looking(move |menu| vec![click(part(index_of(menu, &label)))]).wait(1)
    }

    fn looking(mut self, answer: impl FnOnce(&Menu) -> Vec<Input> + 'static) -> Self {
        self.beats.push_back(Beat::Look(Box::new(answer)));
        self
    }

    /// Does something to the files between two ticks.
    pub fn meanwhile(mut self, act: impl FnOnce() + 'static) -> Self {
        self.beats.push_back(Beat::Do(Box::new(act)));
        self
    }

    /// Takes over from a scenario, quits, and gives the last scene.
    pub fn play_from(self, scenario: &(impl Playable + ?Sized)) -> Scene {
        let mut keyboard = self.send(Input::Quit);
        scenario.scenario().hand_over_to(&mut keyboard).unwrap();
        keyboard.last_scene()
    }

    /// Plays from the main menu, quits, and gives the last scene.
    pub fn play(self, folder: &Folder) -> Scene {
        let (outcome, scene) = self.try_play(folder);
        outcome.unwrap();
        scene.unwrap()
    }

    pub fn try_play(self, folder: &Folder) -> (Result<(), Error>, Option<Scene>) {
        let mut keyboard = self.send(Input::Quit);
        (frontend::play(&mut keyboard, Some(&folder.path(""))), keyboard.last)
    }
}

pub fn key(name: &str) -> Key {
    name.parse().unwrap()
}

fn click(hotspot: Hotspot) -> Input {
    Input::Pointer(Pointer::new(Gesture::Click, Vec2::ZERO, Some(hotspot)))
}

/// The line that names the keys under a folder's settings. An enemy nearby would change it.
pub fn key_line(folder: &Folder) -> String {
    let sample = std::fs::read(in_repository("saves/version-1.json")).unwrap();
    let mut save: Value = serde_json::from_slice(&sample).unwrap();
    let room = shipped::room_without_enemies();
    let start = &run(&format!("room = '{room}'"))["player"];
    (save["room"], save["player"]["at"]) = (json!(room), json!([start["x"], start["y"]]));
    folder.write("saves/sample.json", save.to_string());
    Keyboard::default().choose("Select Game").choose("Sample").play(folder).hud.unwrap().keys
}

pub fn player_in(scene: &Scene) -> Vec2 {
    scene.view.sprites.iter().find(|sprite| sprite.layer == Layer::Player).unwrap().at
}

impl Renderer for Keyboard {
    fn pace(&self) -> Pace {
        let will_look = self.beats.iter().any(|beat| matches!(beat, Beat::Look(_)));
        if will_look { Pace::Stepped } else { Pace::Unpaced }
    }

    fn view_size(&self) -> Option<Vec2> {
        self.size.or(Some(Vec2::new(640.0, 352.0)))
    }

    fn poll(&mut self, _: Duration, inputs: &mut Vec<Input>) -> Result<(), Error> {
        let was_fresh = std::mem::take(&mut self.is_fresh);
        loop {
            match self.beats.pop_front() {
                Some(Beat::Send(input)) => inputs.push(input),
                Some(Beat::Do(act)) => act(),
                Some(Beat::Look(answer)) if was_fresh && inputs.is_empty() => {
                    let menu = self.last.as_ref().and_then(|scene| scene.menu.as_ref());
                    inputs.extend(answer(menu.expect("no menu is open")));
                }
                Some(look @ Beat::Look(_)) => {
                    self.beats.push_front(look);
                    return Ok(());
                }
                Some(Beat::Tick) | None => return Ok(()),
            }
        }
    }

    fn draw(&mut self, scene: &Scene) -> Result<(), Error> {
        (self.last, self.is_fresh) = (Some(scene.clone()), true);
        Ok(())
    }
}
