//! The short scenes that a story's files direct. docs/scenes.md explains each key.

use std::str::FromStr;

use serde::{Deserialize, Deserializer};
use toml::Spanned;

use super::story::{Conditions, Consequences};
use super::tuning::sections;
use crate::base::geometry::{Facing, Pair};
use crate::base::ids::{EnemyId, RoomId, SpriteId, TopicId};
use crate::base::named::from_text;
use crate::base::text::Text;
use crate::base::units::{Fraction, Seconds, Ticks, Tiles};
use crate::model::action::{Action, Actions};
use crate::model::cue::Cue;
use crate::model::gear::Gear;

const LONGEST: Seconds = Seconds(60.0);

sections! {
    Cutscene {
        room: Spanned<RoomId>, on: Option<Spanned<Occasion>>, near: Option<Vicinity>,
        #[serde(default, rename = "if")] when: Conditions, #[serde(default)] relative: bool,
        #[serde(default)] hides: Vec<Spanned<TopicId>>, beats: Spanned<Vec<SceneBeat>>,
    }
    Vicinity { at: Pair, within: Tiles }
    SceneBeat {
        time: Seconds, look: Option<Pair>, title: Option<Spanned<Text>>, text: Option<Spanned<Text>>,
        cue: Option<Cue>, #[serde(default)] shake: bool, #[serde(default)] sparks: Vec<Pair>,
        hour: Option<Fraction>, #[serde(default, rename = "do")] then: Consequences,
        #[serde(default)] actors: Vec<Actor>, show: Option<Demonstration>, #[serde(default)] fixed: bool,
    }
    Actor {
        art: Spanned<SpriteId>, at: Pair, to: Option<Pair>, arc: Option<Tiles>, facing: Option<Facing>,
    }
    Demonstration { at: Pair, facing: Option<Facing>, steps: Vec<HeldKeys> }
}

/// What starts a scene on the tick that it happens.
#[derive(Clone, Debug, PartialEq)]
pub enum Occasion {
    Gains(Gear),
    Wakes(EnemyId),
    Falls(EnemyId),
}

/// Written as a scenario's step is, such as `right+jump 20`.
#[derive(Clone, Debug)]
pub struct HeldKeys {
    keys: Vec<Action>,
    ticks: Ticks,
}

pub(super) fn check_length(beats: &[SceneBeat]) -> Result<(), String> {
    match beats.iter().map(|beat| beat.time.0).sum::<f32>() {
        _ if beats.is_empty() => Err("a scene needs a beat".into()),
        time if time > LONGEST.0 => Err(format!("a scene may last {} s at most", LONGEST.0)),
        _ => Ok(()),
    }
}

impl Demonstration {
    pub fn actions_at(&self, mut tick: Ticks) -> Actions {
        let mut actions = Actions::default();
        for step in &self.steps {
            if tick < step.ticks {
                let act = if tick == 0 { Actions::press } else { Actions::hold };
                step.keys.iter().for_each(|key| act(&mut actions, *key));
                break;
            }
            tick -= step.ticks;
        }
        actions
    }
}

impl FromStr for Occasion {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
            ["gains", gear] => gear.parse().map(Self::Gains),
            ["wakes", boss] => boss.parse().map(Self::Wakes),
            ["falls", boss] => boss.parse().map(Self::Falls),
            _ => Err(format!("`{text}` starts no scene: begin with gains, wakes or falls")),
        }
    }
}

impl FromStr for HeldKeys {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.to_lowercase();
        let (keys, ticks) = text.trim().split_once(' ').unwrap_or((text.trim(), "1"));
        let keys = keys.split('+').filter(|word| *word != "wait").map(str::parse);
        Ok(Self {
            keys: keys.collect::<Result<_, _>>()?,
            ticks: ticks.trim().parse().map_err(|_| format!("`{ticks}` is no number of ticks"))?,
        })
    }
}

impl<'de> Deserialize<'de> for Occasion {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from_text(from)
    }
}

impl<'de> Deserialize<'de> for HeldKeys {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from_text(from)
    }
}
