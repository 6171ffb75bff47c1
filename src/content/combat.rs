//! The shape of `content/combat.toml`, where each number is explained.

use std::collections::BTreeMap;

use glam::Vec2;
use serde::Deserialize;
use toml::Spanned;

use super::art::ArtSet;
use super::gear::GearEntry;
use super::gem_shorthand::GemShorthand;
use super::tuning::sections;
use crate::base::colour::Rgb;
use crate::base::faults::Faults;
use crate::base::ids::SpriteId;
use crate::base::named::unknown;
use crate::base::source::Source;
use crate::base::units::{Count, Flow, Fraction, Seconds, Speed, Tiles};
use crate::model::character::Stance;
use crate::model::gear::{Gear, Spell};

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
        flow: FlowRules, strike: StrikeRules, dash: DashRules, bolt: BoltRules, tether: TetherRules, slam: SlamRules,
        light_step: LightStepRules, rebound: ReboundRules, rings: RingRules, scout: ScoutRules,
        heal: HealRules, smith: Smith, #[serde(default)] gems: GemShorthand, stealth: Stealth,
        enemies: EnemyRules, fights: FightRules, hits: Hits, finds: Finds, habit: HabitRules, art: CombatArt, colours: Colours,
        gear: BTreeMap<Gear, GearEntry>,
    }
    FlowRules {
        most: Flow, per_shard: Flow, in_light: Flow, by_fairy: Flow, creep: Flow, boss_creep: Flow,
        creep_share: Fraction, comfort: Fraction, shade_drain: Flow, daylight: Fraction,
        fairy_near: Tiles, door_reach: Tiles,
    }
    StrikeRules {
        damage: Hp, unawares: Count<1, 100>, time: Seconds, cooldown: Seconds, size: Size,
        heard_within: Tiles, flow: Flow, returned_damage: Hp,
    }
    DashRules { distance: Tiles, time: Seconds, cooldowns: [Seconds; LEVELS + 1] }
    BoltRules {
        cost: Flow, damages: [Hp; LEVELS + 1], speed: Speed, distance: Tiles, time: Seconds,
        cooldown: Seconds,
    }
    TetherRules { cost: Flow, threshold: Hp, times: [Seconds; LEVELS + 1], reach: Tiles }
    SlamRules {
        damage: Hp, speed: Speed, size: Size, down_time: Seconds, guard_time: Seconds,
        knockback: Tiles, heard_within: Tiles,
    }
    LightStepRules { size: Size, time: Seconds, long_time: Seconds }
    ReboundRules { size: Size, time: Seconds, height: Tiles }
    RingRules {
        reach: Tiles, pull_speed: Speed, swing_speed: Speed, line: Tiles, toss: Tiles,
        longest: Seconds, rest: Seconds,
    }
    ScoutRules { drain: Flow, least_flow: Flow, bond_cost: Flow, step_time: Seconds }
    HealRules { cost: Flow, time: Seconds }
    Smith { prices: [Price; LEVELS], change_price: Price }
    Stealth {
        heard_within: BTreeMap<Stance, Tiles>, shade_sight: Tiles, sight_behind: Tiles,
        seen_within: BTreeMap<Stance, Fraction>, startle_time: Seconds, memory_time: Seconds,
    }
    EnemyRules {
        least_windup: Seconds, least_boss_windup: Seconds, attack_within: [Tiles; 3],
        boss_attack_within: [Tiles; 3], patrol: Tiles, turn_time: Seconds, watch_time: Seconds,
        gravity: Speed, patience: Seconds, dodge: Dodge, groups: Groups, lit_time: Seconds,
        roar_time: Seconds, shut_pause: Seconds, downed_time: Seconds, reckoning_time: Seconds, turned_bolt_speed: Speed,
        drawn_time: Seconds, soft_time: Seconds, stilled_within: Tiles, dazzled_time: Seconds,
    }
    Groups { most_attackers: Count<1, 200>, gap: Seconds, spacing: Tiles, leaderless_time: Seconds }
    FightRules { depth: Tiles, arrival_time: Seconds, between_waves: Seconds }
    Dodge { within: Tiles, distance: Tiles, time: Seconds, cooldown: Seconds }
    Hits {
        freeze_time: Seconds, kill_freeze_time: Seconds, flash_time: Seconds, knockback: Tiles,
        stagger_time: Seconds, thrown: [Speed; 2], thrown_time: Seconds, ward_time: Seconds,
        heavy_freeze_time: Seconds, poise_time: Seconds, nudge: Tiles,
    }
    Finds { reach: Tiles, jars: Count<0, 9>, corpse_share: Fraction, victory_time: Seconds, dying_time: Seconds }
    HabitRules {
        widest_perch: Count<1, 100>, learning_time: Seconds, standing: Fraction, arriving: Fraction,
        hitting: Fraction, hurting: Fraction, cooling: Fraction, grace_time: Seconds, cold_below: Fraction, saturation: Fraction,
        echoes: Count<0, 16>, echo_time: Seconds,
    }
    CombatArt {
        slash: Art, bolt: Art, burst: Art, light_step: Art, tether: Art, shockwave: Art, jar: Art,
        empty_jar: Art, rune_stone: Art, lit_rune_stone: Art, purse: Art, bars: Art, cage: Art,
        impact: Art, clang: Art, footfall: Art, ring: Art, socket: Art, chosen_socket: Art,
        shut_socket: Art,
    }
    Colours { light: Rgb, shade: Rgb, coin: Rgb, corpse: Rgb }
}

impl Stealth {
    /// The share of its range within which an enemy that is at ease sees someone in `stance`.
    pub fn exposure(&self, stance: Stance) -> f32 {
        self.seen_within.get(&stance).map_or(1.0, |share| share.0)
    }
}

impl Combat {
    /// None for an ability, and for a gem that the content lacks.
    pub fn socket_of(&self, gear: &Gear) -> Option<Spell> {
        self.gear.get(gear)?.socket
    }

    /// The abilities, and then the gems in their `order`.
    pub fn all_gear(&self) -> Vec<&Gear> {
        let mut all: Vec<&Gear> = self.gear.keys().collect();
        all.sort_by_key(|gear| gear.gem().map(|_| self.gear[gear].order.unwrap_or(u32::MAX)));
        all
    }

    pub fn check_gear(&self, gear: &Gear) -> Result<(), String> {
        let missing = || unknown("ability", &gear.to_string(), self.all_gear());
        self.gear.get(gear).map(drop).ok_or_else(missing)
    }

    /// Checks it, and spells out its shorthand.
    pub(super) fn finish(&mut self, source: &Source, names: &ArtSet, faults: &mut Faults) {
        self.gems.apply_to(&mut self.gear);
        for (gear, entry) in &self.gear {
            let line = || source.line_of_key("gear", &gear.to_string()).unwrap_or(1);
            faults.note(entry.check(gear).map_err(|cause| source.blame_line(line(), cause)));
        }
        let art = &self.art;
        let effects =
            [&art.slash, &art.bolt, &art.burst, &art.light_step, &art.tether, &art.shockwave];
        let fixtures =
            [&art.jar, &art.empty_jar, &art.rune_stone, &art.lit_rune_stone, &art.purse, &art.bars];
        let marks = [&art.cage, &art.impact, &art.clang, &art.footfall];
        let ring = [&art.ring, &art.socket, &art.chosen_socket, &art.shut_socket];
        let all = effects
            .into_iter()
            .chain(fixtures)
            .chain(marks)
            .chain(ring)
            .chain(self.gear.values().map(|g| &g.art));
        faults.sift(all.map(|id| names.known_sprite(source, id)));
    }
}
