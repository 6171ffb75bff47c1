//! What the player can find and keep: abilities, which are rules, and gems, which are content.

use std::fmt;
use std::str::FromStr;

use enumset::{EnumSet, EnumSetType};
use serde::{Deserialize, Deserializer, Serialize};

use super::action::Action;
use crate::base::ids::GemId;
use crate::base::named::{from_text, named_enum};

named_enum! {
    #[derive(EnumSetType)]
    #[enumset(no_super_impls, serialize_repr = "u64")]
    pub enum Ability as "ability" {
        Dash = "dash",
        Bolt = "bolt",
        Tether = "tether",
        Slam = "slam",
        LightStep = "light-step",
        Shade = "shade",
        SlamKnockback = "slam-knockback",
        SlamGuard = "slam-guard",
        SecondStep = "second-step",
        LongHold = "long-hold",
        Armour = "armour",
        Stride = "stride",
        Rebound = "rebound",
        Scout = "scout",
        Bond = "bond",
        Prone = "prone",
    }
}

pub type Abilities = EnumSet<Ability>;

named_enum! {
    /// What the smith can upgrade, and the ring has a socket for.
    pub enum Spell as "spell" { Dash = "dash", Bolt = "bolt", Tether = "tether" }
}

/// Any name that is not an ability's is taken for a gem's, and checked against the content.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gear {
    Ability(Ability),
    Gem(GemId),
}

impl Ability {
    /// What `action` cannot be done without.
    pub fn for_action(action: Action) -> Option<Self> {
        Some(match action {
            Action::Dash => Self::Dash,
            Action::Bolt => Self::Bolt,
            Action::Tether => Self::Tether,
            Action::Slam => Self::Slam,
            Action::Form => Self::Shade,
            Action::Scout => Self::Scout,
            _ => return None,
        })
    }
}

impl Spell {
    pub fn ability(self) -> Ability {
        match self {
            Self::Dash => Ability::Dash,
            Self::Bolt => Ability::Bolt,
            Self::Tether => Ability::Tether,
        }
    }
}

impl Gear {
    pub fn ability(&self) -> Option<Ability> {
        if let Self::Ability(ability) = self { Some(*ability) } else { None }
    }

    pub fn gem(&self) -> Option<&GemId> {
        if let Self::Gem(gem) = self { Some(gem) } else { None }
    }
}

impl From<Ability> for Gear {
    fn from(ability: Ability) -> Self {
        Self::Ability(ability)
    }
}

impl From<GemId> for Gear {
    fn from(gem: GemId) -> Self {
        Self::Gem(gem)
    }
}

impl FromStr for Gear {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        word.parse().map(Self::Ability).or_else(|_| word.replace('_', "-").parse().map(Self::Gem))
    }
}

impl fmt::Display for Gear {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Ability(ability) => ability.fmt(f),
            Self::Gem(gem) => gem.fmt(f),
        }
    }
}

impl Serialize for Gear {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Gear {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from_text(from)
    }
}
