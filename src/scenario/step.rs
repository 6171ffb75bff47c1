//! One entry of a scenario's `steps`.

use std::str::FromStr;

use glam::Vec2;

use super::command::PlayerCommand;
use crate::base::named::{Named, unknown};
use crate::base::units::{Coordinate, Ticks};
use crate::content::rules::Consequence;
use crate::model::action::Action;
use crate::model::interface::MenuInput;
use crate::sim::profile::belongings::SLOTS;
use crate::sim::story::orders::Order;
use crate::sim::world::command::Cheat;

#[derive(Clone, Debug)]
pub enum Step {
    /// Presses the actions, holds them for the ticks, and lets go.
    Play {
        actions: Vec<Action>,
        /// Written with `~`: these are held, but were pressed before.
        kept: Vec<Action>,
        ticks: Ticks,
    },
    /// One tick in which the open menu gets this move.
    Menu(MenuInput),
    /// One tick in which the player chooses something.
    Choose(Choice),
    Point(Option<Vec2>),
    Hold(Vec<Action>),
    Release(Vec<Action>),
    SetUp(SetUp),
    Now(PlayerCommand),
}

#[derive(Clone, Debug)]
pub enum Choice {
    Order(Order),
    /// By its number, or by some of its words.
    Verb(String),
    Reply(String),
    /// Every page, up to the next replies or the end.
    Read,
}

/// A step that takes no ticks.
#[derive(Clone, Debug)]
pub enum SetUp {
    Cheat(Cheat),
    Reload,
    MainMenu,
    Type(String),
}

const SET_UPS: [(&str, &str); 14] = [
    ("@now", "@now DEED"),
    ("@visit", "@visit THING"),
    ("@do", "@do CONSEQUENCE"),
    ("@point", "@point X Y` or `@point off"),
    ("@goto", "@goto X Y"),
    ("@hurt", "@hurt N"),
    ("@coins", "@coins N"),
    ("@flow", "@flow N"),
    ("@steer", "@steer fairy` or `@steer body"),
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
            Self::Menu(_) | Self::Choose(_) => 1,
            Self::Point(_) | Self::Hold(_) | Self::Release(_) | Self::SetUp(_) | Self::Now(_) => 0,
        }
    }
}

impl FromStr for Step {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let joined = text.split('+').map(str::trim).collect::<Vec<_>>().join("+").to_lowercase();
        let words: Vec<&str> = joined.split_whitespace().collect();
        let cheat = |cheat| Self::SetUp(SetUp::Cheat(cheat));
        Ok(match words[..] {
            [] => return Err("a step is empty".into()),
            ["@goto", x, y] => cheat(Cheat::Goto(point(x, y)?)),
            ["@hurt", damage] => cheat(Cheat::Hurt(whole(damage)?)),
            ["@coins", coins] => cheat(Cheat::Do(Consequence::Earn(whole(coins)?))),
            ["@flow", amount] => cheat(Cheat::Flow(whole(amount)?)),
            ["@steer", whom] => cheat(Cheat::Steer(whom.parse()?)),
            ["@visit", id] => cheat(Cheat::Visit(id.parse()?)),
            ["@do", ref rest @ ..] => cheat(Cheat::Do(rest.join(" ").parse()?)),
            ["@now", ref rest @ ..] => Self::Now(rest.join(" ").parse()?),
            ["@point", "off"] => Self::Point(None),
            ["@point", x, y] => Self::Point(Some(point(x, y)?)),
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
            ["verb", ref rest @ ..] if !rest.is_empty() => {
                Self::Choose(Choice::Verb(rest.join(" ")))
            }
            ["reply", ref rest @ ..] if !rest.is_empty() => {
                Self::Choose(Choice::Reply(rest.join(" ")))
            }
            ["read"] => Self::Choose(Choice::Read),
            ["use", number] => Self::Choose(Choice::Order(Order::Use(slot(number)?))),
            ["place", number] => Self::Choose(Choice::Order(Order::Place(slot(number)?))),
            ["observe"] => Self::Choose(Choice::Order(Order::Observe)),
            ["pass-time"] => Self::Choose(Choice::Order(Order::Wait)),
            ["insert"] => Self::Choose(Choice::Order(Order::SwitchInsert)),
            ["confirm"] => Self::Menu(MenuInput::Confirm),
            ["back"] => Self::Menu(MenuInput::Back),
            [word @ ("read" | "observe" | "pass-time" | "insert" | "confirm" | "back"), _] => {
                return Err(format!("`{word}` takes no number of ticks"));
            }
            [list] => play(list, 1)?,
            [list, ticks] => play(list, whole(ticks)?)?,
            _ => return Err("write a step as actions joined by `+`, then a number of ticks".into()),
        })
    }
}

fn play(list: &str, ticks: Ticks) -> Result<Step, String> {
    let of_kind = |is_kept: bool| {
        let words = list.split('+').filter(|word| word.starts_with('~') == is_kept);
        words
            .map(|word| actions(word.trim_start_matches('~')))
            .collect::<Result<Vec<_>, _>>()
            .map(|all| all.concat())
    };
    Ok(Step::Play { actions: of_kind(false)?, kept: of_kind(true)?, ticks })
}

fn actions(list: &str) -> Result<Vec<Action>, String> {
    let known = || Action::ALL.iter().map(|action| action.name()).chain(["wait"]);
    let action = |word: &str| word.parse().map_err(|_| unknown("action", word, known()));
    list.split('+').filter(|word| *word != "wait").map(action).collect()
}

pub(super) fn slot(word: &str) -> Result<usize, String> {
    let number = word.parse().ok().filter(|number| (1..=SLOTS).contains(number));
    number
        .map(|number| number - 1)
        .ok_or_else(|| format!("`{word}` is not a slot: use 1 to {SLOTS}"))
}

pub(super) fn whole(word: &str) -> Result<u32, String> {
    word.parse().map_err(|_| format!("`{word}` is not a whole number from 0 to {}", u32::MAX))
}

pub(super) fn point(x: &str, y: &str) -> Result<Vec2, String> {
    Ok(Vec2::new(coordinate(x)?, coordinate(y)?))
}

fn coordinate(word: &str) -> Result<f32, String> {
    let number: f32 =
        word.trim_end_matches(',').parse().map_err(|_| format!("`{word}` is not a number"))?;
    Ok(Coordinate::try_from(number)?.0)
}
