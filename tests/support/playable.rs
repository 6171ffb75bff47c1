//! Scenarios, given as text or ready to play, and steps that find a menu's entry by its label.

use wornlight::Scenario;
use wornlight::frontend::{Menu, Scene};

use super::keyboard::Keyboard;

pub trait Playable {
    fn scenario(&self) -> Scenario;

    fn scene(&self) -> Scene {
        Keyboard::watch(&self.scenario())
    }

    /// With more steps, separated by commas. Besides the game's own there are `select LABEL`,
    /// which moves to that entry of the open menu, and `choose LABEL`, which also confirms it.
    fn then(&self, steps: &str) -> Scenario {
        let add = |scenario: Scenario, step: &str| scenario.step(step).unwrap();
        let select = |scenario: Scenario, label: &str| {
            let menu = scenario.scene().menu.unwrap_or_else(|| panic!("no menu for `{label}`"));
            std::iter::repeat_n("down", downs_to(&menu, label)).fold(scenario, add)
        };
        let steps = steps.split(',').map(str::trim).filter(|step| !step.is_empty());
        steps.fold(self.scenario(), |scenario, step| match step.split_once(' ') {
            Some(("select", label)) => select(scenario, label),
            Some(("choose", label)) => add(select(scenario, label), "confirm"),
            _ => add(scenario, step),
        })
    }
}

impl Playable for Scenario {
    fn scenario(&self) -> Scenario {
        self.clone()
    }
}

impl Playable for str {
    fn scenario(&self) -> Scenario {
        Scenario::parse(self).unwrap()
    }
}

impl Playable for String {
    fn scenario(&self) -> Scenario {
        self.as_str().scenario()
    }
}

/// The entry with this label, or else the first whose label begins so.
pub fn index_of(menu: &Menu, label: &str) -> usize {
    let labels: Vec<&str> = menu.entries.iter().map(|entry| entry.label.as_str()).collect();
    let exact = labels.iter().position(|own| *own == label);
    let found = exact.or_else(|| labels.iter().position(|own| own.starts_with(label)));
    found.unwrap_or_else(|| panic!("no `{label}` among {labels:?}"))
}

/// How many presses of Down select an entry. They pass over what is greyed out, and go round.
pub fn downs_to(menu: &Menu, label: &str) -> usize {
    let (wanted, count) = (index_of(menu, label), menu.entries.len());
    let round = (0..count).map(|step| (menu.selected + step) % count);
    let downs = round.filter(|index| menu.entries[*index].enabled).position(|at| at == wanted);
    downs.unwrap_or_else(|| panic!("`{label}` is greyed out"))
}
