//! The `[gems]` table of `combat.toml`: released names for the numbers of the first eight gems.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::combat::Hp;
use super::gear::{GearEntry, Stat, Trigger};
use super::tuning::sections;
use crate::base::ids::GemId;
use crate::base::units::{Amount, Count, Factor, Flow, Fraction, Seconds, Tiles};
use crate::model::gear::Gear;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GemShorthand {
    haste: Option<HasteKeys>,
    refund: Option<RefundKeys>,
    decoy: Option<DecoyKeys>,
    pierce: Option<PierceKeys>,
    burst: Option<BurstKeys>,
    tally: Option<TallyKeys>,
    anchor: Option<AnchorKeys>,
    net: Option<NetKeys>,
}

sections! {
    HasteKeys {
        gain: Option<Fraction>, most: Option<Count<1, 20>>, time: Option<Seconds>,
        cooldown: Option<Factor>,
    }
    RefundKeys { flow: Option<Flow>, cooldown: Option<Factor> }
    DecoyKeys { time: Option<Seconds>, cooldown: Option<Factor> }
    PierceKeys { cost: Option<Factor> }
    BurstKeys { radius: Option<Tiles>, cost: Option<Factor> }
    TallyKeys { most: Option<Count<1, 100>>, damage_lost: Option<Count<0, 100>> }
    AnchorKeys { threshold: Option<Fraction>, time: Option<Factor>, cost: Option<Factor> }
    NetKeys { threshold: Option<Hp>, time: Option<Factor> }
}

impl GemShorthand {
    /// Writes each number that is given into the modifier or trigger that it stands for.
    pub fn apply_to(&self, gear: &mut BTreeMap<Gear, GearEntry>) {
        for (id, gem) in gear {
            match id.gem().map_or("", GemId::as_ref) {
                "gem-haste" => self.haste.iter().for_each(|keys| {
                    multiply(gem, Stat::DashCooldown, keys.cooldown);
                    let effect = gem.triggers.get_mut(&Trigger::Dash);
                    if let Some(boost) = effect.and_then(|effect| effect.boost.as_mut()) {
                        boost.add = keys.gain.map_or(boost.add, |gain| Amount(gain.0));
                        boost.most = keys.most.unwrap_or(boost.most);
                        boost.time = keys.time.unwrap_or(boost.time);
                    }
                }),
                "gem-refund" => self.refund.iter().for_each(|keys| {
                    multiply(gem, Stat::DashCooldown, keys.cooldown);
                    if let Some(effect) = gem.triggers.get_mut(&Trigger::Kill) {
                        effect.flow = keys.flow.map(|flow| Amount(flow.0)).or(effect.flow);
                    }
                }),
                "gem-decoy" => self.decoy.iter().for_each(|keys| {
                    multiply(gem, Stat::DashCooldown, keys.cooldown);
                    if let Some(effect) = gem.triggers.get_mut(&Trigger::Dash) {
                        effect.decoy = keys.time.or(effect.decoy);
                    }
                }),
                "gem-pierce" => {
                    self.pierce.iter().for_each(|keys| multiply(gem, Stat::BoltCost, keys.cost))
                }
                "gem-burst" => self.burst.iter().for_each(|keys| {
                    multiply(gem, Stat::BoltCost, keys.cost);
                    replace(gem, Stat::BoltBurst, keys.radius.map(|radius| radius.0));
                }),
                "gem-tally" => self.tally.iter().for_each(|keys| {
                    if let Some(modifier) = gem.modifiers.get_mut(&Stat::BoltDamage) {
                        let lost = keys.damage_lost.map(|lost| Amount(-(lost.0 as f32)));
                        modifier.add = lost.or(modifier.add);
                        modifier.most_kills = keys.most.or(modifier.most_kills);
                    }
                }),
                "gem-anchor" => self.anchor.iter().for_each(|keys| {
                    replace(gem, Stat::TetherBossThreshold, keys.threshold.map(|share| share.0));
                    multiply(gem, Stat::TetherBossTime, keys.time);
                    multiply(gem, Stat::TetherCost, keys.cost);
                }),
                "gem-net" => self.net.iter().for_each(|keys| {
                    replace(gem, Stat::TetherThreshold, keys.threshold.map(|hp| hp.0 as f32));
                    multiply(gem, Stat::TetherTime, keys.time);
                }),
                _ => {}
            }
        }
    }
}

fn multiply(gem: &mut GearEntry, stat: Stat, times: Option<Factor>) {
    gem.modifiers.entry(stat).and_modify(|modifier| modifier.times = times.or(modifier.times));
}

fn replace(gem: &mut GearEntry, stat: Stat, with: Option<f32>) {
    gem.modifiers
        .entry(stat)
        .and_modify(|modifier| modifier.set = with.map(Amount).or(modifier.set));
}
