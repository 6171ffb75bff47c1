//! Kinds of enemy, as the files in `content/enemies/` give them. docs/enemies.md explains each key.

mod attack;
mod behaviour;
mod file;
mod spawn;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;
use toml::Spanned;

pub use self::attack::{Attack, AttackKind};
pub use self::behaviour::{
    Behaviour, Defence, Gait, Idle, LightSense, MechanicKind, Reaction, Response, Stimulus,
    Summons, Tactic,
};
pub(super) use self::file::read_enemies;
pub use self::spawn::{Spawn, SpawnEntry};
use crate::base::ids::{EnemyId, RoomId, SpriteId};
use crate::base::named::named_enum;
use crate::base::text::Text;
use crate::base::units::{Coins, Count, Factor, Seconds, Speed, Tiles};
use crate::content::combat::Hp;
use crate::content::story::{Noise, Topic, TopicKind};
use crate::content::tuning::sections;

named_enum! {
    pub enum Detection as "kind of detection" { Radius = "radius", LineOfSight = "los" }
}

named_enum! {
    pub enum EnemyPose as "pose" {
        Idle = "idle",
        Move = "move",
        WindUp = "windup",
        Attack = "attack",
        Hurt = "hurt",
        Buried = "buried",
        Rest = "rest",
    }
}

named_enum! {
    pub enum Difficulty as "difficulty" { Normal = "normal", Hard = "hard" }
}

pub type EnemyKinds = BTreeMap<EnemyId, Arc<EnemyKind>>;

#[derive(Debug)]
pub struct EnemyKind {
    pub id: EnemyId,
    pub name: Text,
    pub about: Text,
    pub sprites: BTreeMap<EnemyPose, SpriteId>,
    /// In px.
    pub size: Vec2,
    hp: Hp,
    pub coins: Coins,
    pub detection: Detection,
    pub range: Tiles,
    pub looks_ahead: bool,
    pub steadfast: bool,
    pub armoured: bool,
    pub blocks: bool,
    pub prickly: bool,
    pub deaf: bool,
    pub commands: bool,
    pub sees_shade: bool,
    pub light: Option<LightSense>,
    /// How high it carries the lamp of its room's borne beams.
    pub lamp: Option<Tiles>,
    /// How long that stays out, once it has got up from being dazzled.
    pub relights: Option<Seconds>,
    pub shuts_after: Option<Hp>,
    pub turns_in: Option<Seconds>,
    pub calls: Option<Tiles>,
    pub noise: Noise,
    /// Those of every phase.
    pub attacks: Vec<Attack>,
    /// From full health down. There is always one.
    pub phases: Vec<Phase>,
    pub boss: Option<Boss>,
}

/// How a kind fights from some share of its HP down.
#[derive(Clone, Debug)]
pub struct Phase {
    percent: u32,
    pub behaviour: Behaviour,
    /// At ease, and alert.
    pub speeds: [Speed; 2],
    pub pause: Seconds,
    pub defences: Vec<Defence>,
    /// How far beside and above the player it likes to be, in px.
    pub keeps: Option<Vec2>,
    /// Indices of the kind's attacks.
    pub attacks: Range<usize>,
    /// The attack that ends each cycle of a boss that counts its skills.
    pub slam: Option<usize>,
}

sections! {
    Boss {
        token: Spanned<SpriteId>, token_name: Text, #[serde(default)] skills: Vec<Threshold>,
        hard: Hard,
    }
    Hard {
        room: Spanned<RoomId>, hp: Hp, pace: Factor, #[serde(default)] skills: Vec<Threshold>,
        phase: Option<Count<1, 100>>, damage: Option<Count<1, 20>>,
    }
    Threshold { percent: Count<0, 100>, count: Count<1, 16> }
}

impl EnemyKind {
    pub fn is_boss(&self) -> bool {
        self.boss.is_some()
    }

    pub fn full_hp(&self, difficulty: Difficulty) -> u32 {
        self.hard(difficulty).map_or(self.hp, |hard| hard.hp).0
    }

    pub fn hard(&self, difficulty: Difficulty) -> Option<&Hard> {
        self.boss.as_ref().map(|boss| &boss.hard).filter(|_| difficulty == Difficulty::Hard)
    }

    /// How many skills a boss uses in a cycle with this much HP left, if it counts them.
    pub fn skills(&self, hp: u32, difficulty: Difficulty) -> Option<u32> {
        let table = self.hard(difficulty).map_or(&self.boss.as_ref()?.skills, |hard| &hard.skills);
        let passed = table.iter().filter(|row| self.is_down_to(row.percent.0, hp, difficulty));
        passed.min_by_key(|row| row.percent.0).map(|row| row.count.0)
    }

    /// The index of the last phase that so little HP has reached.
    pub fn phase_at(&self, hp: u32, difficulty: Difficulty) -> usize {
        let has_begun = |phase: &Phase| self.is_down_to(phase.percent, hp, difficulty);
        self.phases.iter().rposition(has_begun).unwrap_or(0)
    }

    /// The index of the phase that it begins in.
    pub fn first_phase(&self, difficulty: Difficulty) -> usize {
        let given = self.hard(difficulty).and_then(|hard| hard.phase);
        given.map_or(1, |phase| phase.0 as usize).min(self.phases.len()) - 1
    }

    /// The kinds that it can bring into its room.
    pub fn summoned(&self) -> impl Iterator<Item = EnemyId> {
        let reactions = self.phases.iter().flat_map(|phase| &phase.behaviour.reactions);
        let summons = reactions.filter_map(Reaction::summons);
        summons.chain(self.attacks.iter().filter_map(Attack::summons)).map(|summons| summons.kind)
    }

    pub fn topic(&self) -> Topic {
        let (name, about) = (self.name.clone(), self.about.clone());
        Topic { kind: TopicKind::Thing, name, about, links: Vec::new(), musings: BTreeMap::new() }
    }

    fn is_down_to(&self, percent: u32, hp: u32, difficulty: Difficulty) -> bool {
        let full = self.full_hp(difficulty);
        hp.min(full) * 100 <= percent * full
    }
}
