//! The `[gear]` of `content/combat.toml`. A gem is its modifiers and triggers, which
//! docs/combat.md explains.

use std::collections::BTreeMap;

use toml::Spanned;

use super::tuning::sections;
use crate::base::ids::SpriteId;
use crate::base::named::named_enum;
use crate::base::text::Text;
use crate::base::units::{Amount, Count, Factor, Seconds};
use crate::model::character::Form;
use crate::model::gear::{Gear, Spell};

named_enum! {
    /// A number that a gem can change.
    pub enum Stat as "stat" {
        /// Times the stance's speed.
        RunSpeed = "run-speed",
        StrikeDamage = "strike-damage",
        /// What a blow that lands gives back.
        StrikeFlow = "strike-flow",
        DashCooldown = "dash-cooldown",
        BoltDamage = "bolt-damage",
        BoltCost = "bolt-cost",
        /// How many enemies it passes through.
        BoltPierce = "bolt-pierce",
        /// The radius of its burst.
        BoltBurst = "bolt-burst",
        TetherTime = "tether-time",
        TetherCost = "tether-cost",
        TetherThreshold = "tether-threshold",
        /// The share of its HP at which a boss can be held, and the share of the time for which.
        TetherBossThreshold = "tether-boss-threshold",
        TetherBossTime = "tether-boss-time",
        HealCost = "heal-cost",
        /// The Flow that scouting takes each second.
        ScoutDrain = "scout-drain",
        BondCost = "bond-cost",
    }
}

named_enum! {
    pub enum Trigger as "trigger" {
        Dash = "dash",
        Bolt = "bolt",
        Tether = "tether",
        /// A blow that does damage.
        Hit = "hit",
        Kill = "kill",
        Hurt = "hurt",
        /// The player calls the scout back.
        Recall = "recall",
        Bond = "bond",
        /// Getting up from Prone.
        Rise = "rise",
    }
}

sections! {
    GearEntry {
        name: Text, art: Spanned<SpriteId>, about: Text, socket: Option<Spell>, order: Option<u32>,
        #[serde(default)] modifiers: BTreeMap<Stat, Modifier>,
        #[serde(default)] triggers: BTreeMap<Trigger, TriggerEffect>,
    }
    Modifier {
        set: Option<Amount>, add: Option<Amount>, times: Option<Factor>, per_kill: Option<Amount>,
        most_kills: Option<Count<1, 100>>, form: Option<Form>,
    }
    TriggerEffect {
        flow: Option<Amount>, heal: Option<Count<1, 20>>, ready: Option<Spell>,
        decoy: Option<Seconds>, boost: Option<Boost>,
    }
    Boost { stat: Stat, add: Amount, most: Count<1, 20>, time: Seconds }
}

impl Stat {
    /// What no gem can take it below.
    pub fn least(self) -> f32 {
        match self {
            Self::StrikeDamage | Self::BoltDamage => 1.0,
            Self::RunSpeed => 0.1,
            _ => 0.0,
        }
    }
}

impl GearEntry {
    pub(super) fn check(&self, gear: &Gear) -> Result<(), String> {
        let has_effects = !self.modifiers.is_empty() || !self.triggers.is_empty();
        match gear {
            Gear::Gem(id) if self.socket.is_none() => {
                Err(format!("`{id}` is no ability, so it is a gem, and needs a `socket`"))
            }
            Gear::Ability(ability) if self.socket.is_some() || has_effects => Err(format!(
                "`{ability}` is an ability, and only a gem has a `socket`, `modifiers` or `triggers`"
            )),
            _ => Ok(()),
        }
    }
}
