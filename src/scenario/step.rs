//! One entry of a scenario's `steps`.

use std::str::FromStr;

use glam::Vec2;

use crate::base::named::{Named, unknown};
use crate::base::units::{Coordinate, Ticks};
use crate::input::action::Action;
use crate::menu::Move;

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// Presses the actions, holds them for the ticks, and lets go.
    Play {
        actions: Vec<Action>,
        ticks: Ticks,
    },
    /// One tick in which the open menu gets this move.
    Menu(Move),
    Hold(Vec<Action>),
    Release(Vec<Action>),
    SetUp(SetUp),
}

/// A step that takes no ticks.
#[derive(Clone, Debug, PartialEq)]
pub enum SetUp {
    Goto(Vec2),
    Hurt(u32),
    Reload,
    MainMenu,
    Type(String),
}

const SET_UPS: [(&str, &str); 7] = [
    ("@goto", "@goto X Y"),
    ("@hurt", "@hurt N"),
    ("@reload", "@reload"),
    ("@hold", "@hold ACTION"),
    ("@release", "@release ACTION"),
    ("@menu", "@menu"),
    ("@type", "@type TEXT"),
];

impl Step {
    pub fn ticks(&self) -> Ticks {
        match self {
            Self::Play { ticks, .. } => *ticks,
            Self::Menu(_) => 1,
            Self::Hold(_) | Self::Release(_) | Self::SetUp(_) => 0,
        }
    }
}

impl FromStr for Step {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let joined = text.split('+').map(str::trim).collect::<Vec<_>>().join("+").to_lowercase();
        let words: Vec<&str> = joined.split_whitespace().collect();
        Ok(match words[..] {
            [] => return Err("a step is empty".into()),
            ["@goto", x, y] => Self::SetUp(SetUp::Goto(Vec2::new(coordinate(x)?, coordinate(y)?))),
            ["@hurt", damage] => Self::SetUp(SetUp::Hurt(whole(damage)?)),
            ["@reload"] => Self::SetUp(SetUp::Reload),
            ["@menu"] => Self::SetUp(SetUp::MainMenu),
            ["@type", _, ..] => {
                Self::SetUp(SetUp::Type(text.trim()["@type".len()..].trim().to_owned()))
            }
            ["@hold", list] => Self::Hold(actions(list)?),
            ["@release", list] => Self::Release(actions(list)?),
            [name, ..] if name.starts_with('@') => {
                return Err(match SET_UPS.iter().find(|(known, _)| *known == name) {
                    Some((_, usage)) => format!("write this step as `{usage}`"),
                    None => unknown("step", name, SET_UPS.map(|(known, _)| known)),
                });
            }
            ["confirm"] => Self::Menu(Move::Confirm),
            ["back"] => Self::Menu(Move::Back),
            [list] => Self::Play { actions: actions(list)?, ticks: 1 },
            [list, ticks] => Self::Play { actions: actions(list)?, ticks: whole(ticks)? },
            _ => return Err("write a step as actions joined by `+`, then a number of ticks".into()),
        })
    }
}

fn actions(list: &str) -> Result<Vec<Action>, String> {
    let known = || Action::ALL.iter().map(|action| action.name()).chain(["wait"]);
    let action = |word: &str| word.parse().map_err(|_| unknown("action", word, known()));
    list.split('+').filter(|word| *word != "wait").map(action).collect()
}

fn whole(word: &str) -> Result<u32, String> {
    word.parse().map_err(|_| format!("`{word}` is not a whole number from 0 to {}", u32::MAX))
}

fn coordinate(word: &str) -> Result<f32, String> {
    let number: f32 =
        word.trim_end_matches(',').parse().map_err(|_| format!("`{word}` is not a number"))?;
    Ok(Coordinate::try_from(number)?.0)
}
