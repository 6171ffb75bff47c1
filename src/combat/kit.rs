//! What the player carries into a fight, and the numbers that follow from it.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::base::named::named_enum;
use crate::base::units::{Coins, Seconds};
use crate::content::combat::{Combat, LEVELS};
use crate::model::action::Action;

named_enum! {
    pub enum Gear as "ability" {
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
        GemHaste = "gem-haste",
        GemRefund = "gem-refund",
        GemDecoy = "gem-decoy",
        GemPierce = "gem-pierce",
        GemBurst = "gem-burst",
        GemTally = "gem-tally",
        GemAnchor = "gem-anchor",
        GemNet = "gem-net",
    }
}

named_enum! {
    /// What the smith can upgrade, and the ring has a socket for.
    pub enum Spell as "spell" { Dash = "dash", Bolt = "bolt", Tether = "tether" }
}

impl Gear {
    /// What `action` cannot be done without.
    pub fn for_action(action: Action) -> Option<Self> {
        Some(match action {
            Action::Dash => Self::Dash,
            Action::Bolt => Self::Bolt,
            Action::Tether => Self::Tether,
            Action::Slam => Self::Slam,
            Action::Form => Self::Shade,
            _ => return None,
        })
    }

    /// The socket that it fits, if it is a gem.
    pub fn socket(self) -> Option<Spell> {
        match self {
            Self::GemHaste | Self::GemRefund | Self::GemDecoy => Some(Spell::Dash),
            Self::GemPierce | Self::GemBurst | Self::GemTally => Some(Spell::Bolt),
            Self::GemAnchor | Self::GemNet => Some(Spell::Tether),
            _ => None,
        }
    }
}

impl Spell {
    pub fn gear(self) -> Gear {
        match self {
            Self::Dash => Gear::Dash,
            Self::Bolt => Gear::Bolt,
            Self::Tether => Gear::Tether,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Kit {
    pub coins: Coins,
    pub jars: u32,
    pub gear: BTreeSet<Gear>,
    pub ring: BTreeMap<Spell, Gear>,
    /// The spell that the smith's levels are on.
    pub tempered: Option<Spell>,
    pub levels: usize,
}

/// A change that is chosen from a menu.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BuildChange {
    Temper(Spell),
    Upgrade,
    Socket(Spell, Option<Gear>),
}

/// What the spells do, with the smith's levels and the ring's gems counted in.
#[derive(Clone, Copy, Debug)]
pub struct Stats {
    pub dash_cooldown: Seconds,
    pub bolt_damage: u32,
    pub bolt_cost: f32,
    pub tether_time: Seconds,
    pub tether_cost: f32,
    pub tether_threshold: u32,
}

impl Kit {
    pub fn owns(&self, gear: Gear) -> bool {
        self.gear.contains(&gear)
    }

    pub fn wears(&self, gem: Gear) -> bool {
        gem.socket().is_some_and(|spell| self.ring.get(&spell) == Some(&gem))
    }

    /// A gem goes straight into its socket, if that is empty. Returns whether it was new.
    pub fn gain(&mut self, gear: Gear) -> bool {
        let is_new = self.gear.insert(gear);
        if let Some(spell) = gear.socket().filter(|_| is_new) {
            self.ring.entry(spell).or_insert(gear);
        }
        is_new
    }

    pub fn earn(&mut self, coins: Coins) {
        self.coins = self.coins.saturating_add(coins);
    }

    pub fn level(&self, spell: Spell) -> usize {
        if self.tempered == Some(spell) { self.levels.min(LEVELS) } else { 0 }
    }

    /// None if it cannot be done at any price.
    pub fn price(&self, refit: BuildChange, rules: &Combat) -> Option<Coins> {
        match refit {
            BuildChange::Temper(spell)
                if !self.owns(spell.gear()) || self.tempered == Some(spell) =>
            {
                None
            }
            BuildChange::Temper(_) => Some(self.tempered.map_or(0, |_| rules.smith.change_price.0)),
            BuildChange::Upgrade => {
                self.tempered.and(rules.smith.prices.get(self.levels)).map(|p| p.0)
            }
            BuildChange::Socket(spell, gem) => {
                gem.is_none_or(|gem| self.owns(gem) && gem.socket() == Some(spell)).then_some(0)
            }
        }
    }

    /// The kit as it would be, leaving the price aside.
    pub fn refitted(&self, refit: BuildChange) -> Self {
        let mut kit = self.clone();
        match refit {
            BuildChange::Temper(spell) => kit.tempered = Some(spell),
            BuildChange::Upgrade => kit.levels += 1,
            BuildChange::Socket(spell, Some(gem)) => drop(kit.ring.insert(spell, gem)),
            BuildChange::Socket(spell, None) => drop(kit.ring.remove(&spell)),
        }
        kit
    }

    /// Returns whether it could be done and paid for.
    pub fn refit(&mut self, refit: BuildChange, rules: &Combat) -> bool {
        let left = self.price(refit, rules).and_then(|price| self.coins.checked_sub(price));
        left.map(|coins| *self = Self { coins, ..self.refitted(refit) }).is_some()
    }

    pub fn stats(&self, rules: &Combat) -> Stats {
        let mut stats = Stats {
            dash_cooldown: rules.dash.cooldowns[self.level(Spell::Dash)],
            bolt_damage: rules.bolt.damages[self.level(Spell::Bolt)].0,
            bolt_cost: rules.bolt.cost.0,
            tether_time: rules.tether.times[self.level(Spell::Tether)],
            tether_cost: rules.tether.cost.0,
            tether_threshold: rules.tether.threshold.0,
        };
        let gems = &rules.gems;
        for gem in self.ring.values().filter(|gem| self.wears(**gem)) {
            match gem {
                Gear::GemHaste => stats.dash_cooldown.0 *= gems.haste.cooldown.0,
                Gear::GemRefund => stats.dash_cooldown.0 *= gems.refund.cooldown.0,
                Gear::GemDecoy => stats.dash_cooldown.0 *= gems.decoy.cooldown.0,
                Gear::GemPierce => stats.bolt_cost *= gems.pierce.cost.0,
                Gear::GemBurst => stats.bolt_cost *= gems.burst.cost.0,
                Gear::GemTally => {
                    stats.bolt_damage =
                        stats.bolt_damage.saturating_sub(gems.tally.damage_lost.0).max(1)
                }
                Gear::GemAnchor => stats.tether_cost *= gems.anchor.cost.0,
                Gear::GemNet => {
                    stats.tether_threshold = gems.net.threshold.0;
                    stats.tether_time.0 *= gems.net.time.0;
                }
                _ => {}
            }
        }
        stats
    }
}
