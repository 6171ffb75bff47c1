//! What the player carries into a fight, and the numbers that follow from it.

use std::collections::BTreeMap;

use crate::base::ids::GemId;
use crate::base::units::{Amount, Coins};
use crate::content::combat::{Combat, LEVELS};
use crate::content::gear::{GearEntry, Modifier, Stat};
use crate::model::character::Form;
use crate::model::gear::{Abilities, Ability, Gear, Spell};

#[derive(Clone, Debug, Default)]
pub struct Kit {
    pub coins: Coins,
    pub jars: u32,
    pub abilities: Abilities,
    /// In the order found.
    pub gems: Vec<GemId>,
    pub ring: BTreeMap<Spell, GemId>,
    /// The spell that the smith's levels are on.
    pub tempered: Option<Spell>,
    pub levels: usize,
}

/// A change that is chosen from a menu.
#[derive(Clone, Debug, PartialEq)]
pub enum BuildChange {
    Temper(Spell),
    Upgrade,
    Socket(Spell, Option<GemId>),
}

/// What a modifier may depend on. The default leaves out every modifier that depends on anything.
#[derive(Clone, Copy, Default)]
pub struct Wearer {
    pub form: Option<Form>,
    /// Since they were last hurt.
    pub kills: u32,
}

impl Kit {
    pub fn can(&self, ability: Ability) -> bool {
        self.abilities.contains(ability)
    }

    pub fn owns(&self, gear: &Gear) -> bool {
        match gear {
            Gear::Ability(ability) => self.can(*ability),
            Gear::Gem(gem) => self.gems.contains(gem),
        }
    }

    /// Whatever of it the content has, in the content's order.
    pub fn gear<'a>(&self, rules: &'a Combat) -> Vec<&'a Gear> {
        rules.all_gear().into_iter().filter(|gear| self.owns(gear)).collect()
    }

    /// The gem in a socket, if the content has it and it fits there.
    pub fn worn<'a>(&self, spell: Spell, rules: &'a Combat) -> Option<(&'a Gear, &'a GearEntry)> {
        let gem = rules.gear.get_key_value(&Gear::Gem(self.ring.get(&spell)?.clone()));
        gem.filter(|(_, entry)| entry.socket == Some(spell))
    }

    pub fn all_worn<'a>(
        &self,
        rules: &'a Combat,
    ) -> impl Iterator<Item = (&'a Gear, &'a GearEntry)> {
        self.ring.keys().filter_map(|spell| self.worn(*spell, rules))
    }

    /// A gem goes straight into its socket, if that is empty. Returns whether it was new.
    pub fn gain(&mut self, gear: &Gear, rules: &Combat) -> bool {
        let is_new = !self.owns(gear);
        match gear {
            Gear::Ability(ability) => self.abilities |= *ability,
            Gear::Gem(gem) if is_new => {
                self.gems.push(gem.clone());
                let empty =
                    rules.socket_of(gear).filter(|spell| self.worn(*spell, rules).is_none());
                self.ring.extend(empty.map(|spell| (spell, gem.clone())));
            }
            Gear::Gem(_) => {}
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
    pub fn price(&self, change: &BuildChange, rules: &Combat) -> Option<Coins> {
        match change {
            BuildChange::Temper(spell)
                if !self.can(spell.ability()) || self.tempered == Some(*spell) =>
            {
                None
            }
            BuildChange::Temper(_) => Some(self.tempered.map_or(0, |_| rules.smith.change_price.0)),
            BuildChange::Upgrade => {
                self.tempered.and(rules.smith.prices.get(self.levels)).map(|p| p.0)
            }
            BuildChange::Socket(spell, gem) => {
                let fits = |gem: Gear| self.owns(&gem) && rules.socket_of(&gem) == Some(*spell);
                gem.clone().map(Gear::Gem).is_none_or(fits).then_some(0)
            }
        }
    }

    /// The kit as it would be, leaving the price aside.
    pub fn changed(&self, change: &BuildChange) -> Self {
        let mut kit = self.clone();
        match change.clone() {
            BuildChange::Temper(spell) => kit.tempered = Some(spell),
            BuildChange::Upgrade => kit.levels += 1,
            BuildChange::Socket(spell, Some(gem)) => drop(kit.ring.insert(spell, gem)),
            BuildChange::Socket(spell, None) => drop(kit.ring.remove(&spell)),
        }
        kit
    }

    /// Returns whether it could be done and paid for.
    pub fn change(&mut self, change: &BuildChange, rules: &Combat) -> bool {
        let left = self.price(change, rules).and_then(|price| self.coins.checked_sub(price));
        left.map(|coins| *self = Self { coins, ..self.changed(change) }).is_some()
    }

    /// With the smith's levels and the ring's gems counted in.
    pub fn stat(&self, stat: Stat, wearer: Wearer, rules: &Combat) -> f32 {
        let modifiers = self.all_worn(rules).filter_map(|(_, gem)| gem.modifiers.get(&stat));
        let applies =
            |modifier: &&Modifier| modifier.form.is_none() || modifier.form == wearer.form;
        modifiers.filter(applies).fold(self.plain_stat(stat, rules), |value, modifier| {
            let amount = |amount: Option<Amount>| amount.map_or(0.0, |amount| amount.0);
            let sum = modifier.set.map_or(value, |set| set.0) + amount(modifier.add);
            let product = sum * modifier.times.map_or(1.0, |times| times.0);
            let kills = modifier.most_kills.map_or(wearer.kills, |most| wearer.kills.min(most.0));
            (product.max(stat.least()) + amount(modifier.per_kill) * kills as f32).max(stat.least())
        })
    }

    fn plain_stat(&self, stat: Stat, rules: &Combat) -> f32 {
        match stat {
            Stat::RunSpeed | Stat::TetherBossTime => 1.0,
            Stat::BoltPierce | Stat::BoltBurst | Stat::TetherBossThreshold => 0.0,
            Stat::StrikeDamage => rules.strike.damage.0 as f32,
            Stat::StrikeFlow => rules.strike.flow.0,
            Stat::DashCooldown => rules.dash.cooldowns[self.level(Spell::Dash)].0,
            Stat::BoltDamage => rules.bolt.damages[self.level(Spell::Bolt)].0 as f32,
            Stat::BoltCost => rules.bolt.cost.0,
            Stat::TetherTime => rules.tether.times[self.level(Spell::Tether)].0,
            Stat::TetherCost => rules.tether.cost.0,
            Stat::TetherThreshold => rules.tether.threshold.0 as f32,
            Stat::HealCost => rules.heal.cost.0,
            Stat::ScoutDrain => rules.scout.drain.0,
            Stat::BondCost => rules.scout.bond_cost.0,
        }
    }
}
