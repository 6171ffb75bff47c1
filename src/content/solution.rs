//! A room's own proof that a place can be reached: key presses, each with the cue for it.

use std::str::FromStr;

use glam::Vec2;
use serde::{Deserialize, Deserializer};
use toml::Spanned;

use super::tuning::sections;
use crate::base::geometry::Pair;
use crate::base::ids::SignalId;
use crate::base::named::{Named, from_text, named_enum, unknown};
use crate::base::units::{Coordinate, TILE, Ticks};
use crate::model::action::Action;
use crate::model::gear::{Abilities, Ability};
use crate::model::period::Tide;

pub const MOST_SOLUTIONS: usize = 32;
pub const MOST_STEPS: usize = 200;
const TIDE: &str = "tide";

sections! {
    Solution {
        from: Spanned<Pair>, to: Spanned<Pair>, #[serde(default)] needs: Vec<Need>,
        #[serde(default)] with: Vec<Ability>, #[serde(default)] enemies: bool,
        #[serde(default)] given: Vec<Spanned<SignalId>>, tide: Option<Tide>, steps: Vec<Spanned<SolutionStep>>,
    }
}

named_enum! {
    /// What a player's own runs can do for them.
    pub enum GhostHelp as "need" { Double = "double", Warm = "warm", Cold = "cold" }
}

/// What a puzzle cannot be done without.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    Ability(Ability),
    Ghost(GhostHelp),
    /// The solution's own, and not the other.
    Tide,
}

#[derive(Clone, Debug)]
pub struct SolutionStep {
    pub cue: StepCue,
    pub keys: Vec<Action>,
    /// The player leaves the room, and comes back to where they began.
    pub returns: bool,
}

/// In px and ticks.
#[derive(Clone, Debug)]
pub enum StepCue {
    After(Ticks),
    PastX(f32),
    PastY(f32),
    /// The top of a jump.
    Top,
    Landed,
    /// A machine has just come to this place, or has just left it.
    On(Vec2),
    Off(Vec2),
    Signal(SignalId),
    /// The rehearsal is over.
    Back,
    /// The scout has come to a fairy ring.
    Ring,
}

impl Solution {
    pub fn abilities(&self) -> Abilities {
        let needed = self.needs.iter().filter_map(|need| match need {
            Need::Ability(ability) => Some(*ability),
            Need::Ghost(_) | Need::Tide => None,
        });
        needed.chain(self.with.iter().copied()).collect()
    }

    #[cfg(test)]
    pub fn takes_two_visits(&self) -> bool {
        self.steps.iter().any(|step| step.get_ref().returns)
    }
}

impl FromStr for Need {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        if word.eq_ignore_ascii_case(TIDE) {
            return Ok(Self::Tide);
        }
        let known = GhostHelp::ALL.iter().map(|help| help.name()).chain([TIDE]);
        let known = known.chain(Ability::ALL.iter().map(|ability| ability.name()));
        let need = word.parse().map(Self::Ghost).or_else(|_| word.parse().map(Self::Ability));
        need.map_err(|_| unknown("need", word, known))
    }
}

impl std::fmt::Display for Need {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Ability(ability) => ability.fmt(f),
            Self::Ghost(help) => help.fmt(f),
            Self::Tide => TIDE.fmt(f),
        }
    }
}

impl FromStr for SolutionStep {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        const LONGEST_WAIT: Ticks = 1800;
        let px = |word: &str| {
            let tiles: f32 = word.parse().map_err(|_| format!("`{word}` is not a number"))?;
            Coordinate::try_from(tiles).map(|tiles| tiles.0 * TILE)
        };
        let text = text.to_lowercase();
        let words: Vec<&str> = text.split_whitespace().collect();
        let (last, cue) = words.split_last().ok_or("a step is empty")?;
        let wait =
            |word: &str| word.parse().ok().filter(|ticks| (1..=LONGEST_WAIT).contains(ticks));
        let cue = match *cue {
            [] => StepCue::After(1),
            ["x", x] => StepCue::PastX(px(x)?),
            ["y", y] => StepCue::PastY(px(y)?),
            ["top"] => StepCue::Top,
            ["landed"] => StepCue::Landed,
            ["ring"] => StepCue::Ring,
            ["back"] => StepCue::Back,
            ["on", x, y] => StepCue::On(Vec2::new(px(x)?, px(y)?)),
            ["off", x, y] => StepCue::Off(Vec2::new(px(x)?, px(y)?)),
            ["signal", id] => StepCue::Signal(id.parse()?),
            _ => match *cue {
                [ticks] => wait(ticks).map(StepCue::After),
                _ => None,
            }
            .ok_or(format!(
                "`{}` is not a cue: use 1 to {LONGEST_WAIT} ticks, `x N`, `y N`, `top`, `landed`, \
                 `back`, `ring`, `on X Y`, `off X Y` or `signal NAME`",
                cue.join(" ")
            ))?,
        };
        let keys = last.split('+').filter(|word| !["wait", "return"].contains(word));
        Ok(Self {
            cue,
            keys: keys.map(str::parse).collect::<Result<_, _>>()?,
            returns: *last == "return",
        })
    }
}

impl<'de> Deserialize<'de> for Need {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from_text(from)
    }
}

impl<'de> Deserialize<'de> for SolutionStep {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from_text(from)
    }
}
