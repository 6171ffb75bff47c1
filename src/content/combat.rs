//! The shape of `content/combat.toml`, where each number is explained.

use std::collections::BTreeMap;

use glam::Vec2;
use serde::Deserialize;
use toml::Spanned;

use super::art::ArtNames;
use super::tuning::sections;
use crate::base::colour::Rgb;
use crate::base::faults::Faults;
use crate::base::ids::SpriteId;
use crate::base::source::Source;
use crate::base::text::Text;
use crate::base::units::{Count, Factor, Flow, Fraction, Seconds, Speed, Tiles};
use crate::combat::kit::Gear;
use crate::model::character::Stance;

pub type Hp = Count<1, 10_000>;
pub type Price = Count<0, 100_000>;
/// How many times the smith can upgrade a spell.
pub const LEVELS: usize = 3;
type Art = Spanned<SpriteId>;

/// `[width, height]`, in tiles.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Size([Tiles; 2]);

impl Size {
    pub fn px(self) -> Vec2 {
        Vec2::from(self.0.map(Tiles::px))
    }
}

sections! {
    Combat {
        flow: FlowRules, strike: Strike, dash: Dash, bolt: Bolt, tether: Tether, slam: Slam,
        light_step: LightStep, heal: Heal, smith: Smith, gems: Gems, stealth: Stealth,
        enemies: EnemyRules, hits: Hits, finds: Finds, habit: Habit, art: Pictures, colours: Colours,
        gear: BTreeMap<Gear, GearEntry>,
    }
    FlowRules {
        most: Flow, per_shard: Flow, in_light: Flow, by_fairy: Flow, creep: Flow,
        creep_share: Fraction, comfort: Fraction, shade_drain: Flow, daylight: Fraction,
        fairy_near: Tiles, door_reach: Tiles,
    }
    Strike {
        damage: Hp, unawares: Count<1, 100>, time: Seconds, cooldown: Seconds, size: Size,
        heard_within: Tiles,
    }
    Dash { distance: Tiles, time: Seconds, cooldowns: [Seconds; LEVELS + 1] }
    Bolt {
        cost: Flow, damages: [Hp; LEVELS + 1], speed: Speed, distance: Tiles, time: Seconds,
        cooldown: Seconds,
    }
    Tether { cost: Flow, threshold: Hp, times: [Seconds; LEVELS + 1], reach: Tiles }
    Slam {
        damage: Hp, speed: Speed, size: Size, down_time: Seconds, guard_time: Seconds,
        knockback: Tiles, heard_within: Tiles,
    }
    LightStep { size: Size, time: Seconds, long_time: Seconds }
    Heal { cost: Flow, time: Seconds }
    Smith { prices: [Price; LEVELS], change_price: Price }
    Gems {
        haste: Haste, refund: Refund, decoy: Decoy, pierce: Pierce, burst: Burst, tally: Tally,
        anchor: Anchor, net: Net,
    }
    Haste { gain: Fraction, most: Count<1, 20>, time: Seconds, cooldown: Factor }
    Refund { flow: Flow, cooldown: Factor }
    Decoy { time: Seconds, cooldown: Factor }
    Pierce { cost: Factor }
    Burst { radius: Tiles, cost: Factor }
    Tally { most: Count<1, 100>, damage_lost: Count<0, 100> }
    Anchor { threshold: Fraction, time: Factor, cost: Factor }
    Net { threshold: Hp, time: Factor }
    Stealth {
        heard_within: BTreeMap<Stance, Tiles>, shade_sight: Tiles, sight_behind: Tiles,
        startle_time: Seconds, memory_time: Seconds,
    }
    EnemyRules {
        least_windup: Seconds, least_boss_windup: Seconds, attack_within: [Tiles; 3],
        boss_attack_within: [Tiles; 3], patrol: Tiles, turn_time: Seconds, watch_time: Seconds,
        gravity: Speed, patience: Seconds, dodge: Dodge,
    }
    Dodge { within: Tiles, distance: Tiles, time: Seconds, cooldown: Seconds }
    Hits {
        freeze_time: Seconds, kill_freeze_time: Seconds, flash_time: Seconds, knockback: Tiles,
        stagger_time: Seconds, thrown: [Speed; 2], thrown_time: Seconds, ward_time: Seconds,
    }
    Finds { reach: Tiles, jars: Count<0, 9>, corpse_share: Fraction, victory_time: Seconds }
    Habit {
        widest_perch: Count<1, 100>, learning_time: Seconds, standing: Fraction, arriving: Fraction,
        hitting: Fraction, cooling: Fraction, cold_below: Fraction, saturation: Fraction,
        echoes: Count<0, 16>, echo_time: Seconds,
    }
    Pictures {
        slash: Art, bolt: Art, burst: Art, light_step: Art, tether: Art, shockwave: Art, jar: Art,
        empty_jar: Art, rune_stone: Art, lit_rune_stone: Art, purse: Art, bars: Art,
    }
    Colours { light: Rgb, shade: Rgb, coin: Rgb, corpse: Rgb }
    GearEntry { name: Text, art: Art, about: Text }
}

impl Combat {
    pub fn check(&self, source: &Source, names: &ArtNames, faults: &mut Faults) {
        let art = &self.art;
        let effects =
            [&art.slash, &art.bolt, &art.burst, &art.light_step, &art.tether, &art.shockwave];
        let fixtures =
            [&art.jar, &art.empty_jar, &art.rune_stone, &art.lit_rune_stone, &art.purse, &art.bars];
        let all = effects.into_iter().chain(fixtures).chain(self.gear.values().map(|g| &g.art));
        faults.sift(all.map(|id| names.sprite(source, id)));
    }
}
