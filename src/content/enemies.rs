//! The shape of the files in `content/enemies/`. docs/enemies.md explains each key.

use std::collections::BTreeMap;

use glam::Vec2;
use toml::Spanned;

use super::art::ArtNames;
use super::combat::{EnemyRules, Hp, Price, Size};
use super::story::{Noise, Topic, TopicKind};
use super::tuning::sections;
use crate::base::error::Result;
use crate::base::faults::Faults;
use crate::base::geometry::{Facing, Pair};
use crate::base::ids::{EnemyId, RoomId, SpriteId};
use crate::base::named::{Named, named_enum};
use crate::base::source::Source;
use crate::base::text::Text;
use crate::base::units::{Count, Factor, Seconds, Speed, Tiles};

named_enum! {
    pub enum Behaviour as "behaviour" {
        Patrol = "patrol",
        DodgeAndLeap = "dodge-and-leap",
        BurrowAndShoot = "burrow-and-shoot",
        Fly = "fly",
        Stand = "stand",
        /// It flies, and warms the perches of its room.
        Haunt = "haunt",
    }
}

named_enum! {
    pub enum Detection as "kind of detection" { Radius = "radius", LineOfSight = "los" }
}

named_enum! {
    pub enum AttackKind as "move" {
        Charge = "charge",
        Leap = "leap",
        Shot = "shot",
        /// A shot along the ground.
        Wave = "wave",
        /// Columns at the player's feet, whatever the cover.
        Rain = "rain",
        /// Falls on the warmest perches.
        Recall = "recall",
    }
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

sections! {
    EnemiesFile { enemies: BTreeMap<EnemyId, EnemyKind> }
    EnemyKind {
        name: Text, about: Text, art: Spanned<SpriteId>, size: Size, hp: Hp, coins: Price,
        behaviour: Behaviour, speeds: [Speed; 2], detection: Detection, range: Tiles,
        #[serde(default)] looks_ahead: bool, #[serde(default)] steadfast: bool, calls: Option<Tiles>,
        #[serde(default)] armoured: bool,
        noise: Noise, pause: Seconds, keeps: Option<Pair>, attacks: Vec<Attack>, boss: Option<Boss>,
        #[serde(skip)] sprites: BTreeMap<EnemyPose, SpriteId>,
    }
    Attack {
        name: Option<Text>, about: Option<Text>, #[serde(rename = "move")] kind: Spanned<AttackKind>,
        triggers: Vec<Pair>, windup: Spanned<Seconds>, time: Seconds, recovery: Seconds, size: Size,
        distance: Option<Tiles>, count: Option<Count<1, 16>>, spread: Option<Tiles>,
        damage: Option<Count<1, 20>>, art: Option<Spanned<SpriteId>>, leaves: Option<Puddle>,
    }
    Puddle { art: Spanned<SpriteId>, time: Seconds, size: Size }
    Boss {
        token: Spanned<SpriteId>, token_name: Text, #[serde(default)] skills: Vec<Threshold>,
        hard: Hard,
    }
    Hard { room: Spanned<RoomId>, hp: Hp, pace: Factor, #[serde(default)] skills: Vec<Threshold> }
    Threshold { percent: Count<0, 100>, count: Count<1, 16> }
    SpawnEntry {
        kind: Spanned<EnemyId>, at: Spanned<Pair>, facing: Option<Facing>, paces: Option<Tiles>,
        detection: Option<Detection>, hp: Option<Hp>, #[serde(default)] hard: bool,
    }
}

/// Where an enemy starts, and how it differs from its kind.
#[derive(Clone, Debug)]
pub struct Spawn {
    pub kind: EnemyId,
    pub at: Vec2,
    pub facing: Facing,
    pub paces: Option<Tiles>,
    pub detection: Option<Detection>,
    pub hp: Option<Hp>,
    pub difficulty: Difficulty,
}

pub type EnemyKinds = BTreeMap<EnemyId, EnemyKind>;

impl SpawnEntry {
    /// `at` is in px, however the file gave it.
    pub fn build(&self, at: Vec2, source: &Source, kinds: &EnemyKinds) -> Result<Spawn> {
        let kind = source.known("enemy", kinds.keys(), &self.kind)?;
        if self.hard && kinds[&kind].boss.is_none() {
            return Err(source.blame(&self.kind, format!("`{kind}` is no boss, so has no `hard`")));
        }
        Ok(Spawn {
            kind,
            at,
            facing: self.facing.unwrap_or(Facing::Left),
            paces: self.paces,
            detection: self.detection,
            hp: self.hp,
            difficulty: if self.hard { Difficulty::Hard } else { Difficulty::Normal },
        })
    }
}

impl EnemyKind {
    /// Checks it, and finds its picture for each pose.
    pub fn finish(
        &mut self,
        source: &Source,
        art: &ArtNames,
        rules: &EnemyRules,
        faults: &mut Faults,
    ) {
        faults.note(self.find_sprites(source, art));
        faults.sift(self.boss.iter().map(|boss| art.sprite(source, &boss.token)));
        let least = if self.boss.is_some() { rules.least_boss_windup } else { rules.least_windup };
        faults.sift(
            self.attacks.iter().map(|attack| attack.check(source, art, least, self.behaviour)),
        );
    }

    fn find_sprites(&mut self, source: &Source, art: &ArtNames) -> Result<()> {
        for pose in EnemyPose::ALL.iter().copied() {
            let name = format!("{}-{pose}", self.art.get_ref()).parse();
            let name = name.map_err(|cause: String| source.blame(&self.art, cause))?;
            let sprite = match pose >= EnemyPose::Buried && !art.has_sprite(&name) {
                true => self.sprites[&EnemyPose::Idle].clone(),
                false => art.sprite(source, &Spanned::new(self.art.span(), name))?,
            };
            self.sprites.insert(pose, sprite);
        }
        Ok(())
    }

    pub fn flies(&self) -> bool {
        matches!(self.behaviour, Behaviour::Fly | Behaviour::Haunt)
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
        let full = self.full_hp(difficulty);
        let passed = table.iter().filter(|row| hp.min(full) * 100 <= row.percent.0 * full);
        passed.min_by_key(|row| row.percent.0).map(|row| row.count.0)
    }

    pub fn topic(&self) -> Topic {
        let (name, about) = (self.name.clone(), self.about.clone());
        Topic { kind: TopicKind::Thing, name, about, links: Vec::new(), musings: BTreeMap::new() }
    }
}

impl Attack {
    pub fn kind(&self) -> AttackKind {
        *self.kind.get_ref()
    }

    pub fn distance(&self) -> f32 {
        self.distance.map_or(0.0, Tiles::px)
    }

    /// How far each of its shots or columns lies to one side of the middle one, in px.
    pub fn offsets(&self) -> impl Iterator<Item = f32> {
        let (count, spread) = (self.count.map_or(1, |n| n.0), self.spread.map_or(0.0, Tiles::px));
        (0..count).map(move |index| (index as f32 - (count - 1) as f32 / 2.0) * spread)
    }

    fn check(&self, source: &Source, art: &ArtNames, least: Seconds, by: Behaviour) -> Result<()> {
        if *self.windup.get_ref() < least {
            let cause = format!("a windup must last {} s or more, to be answered", least.0);
            return Err(source.blame(&self.windup, cause));
        }
        let lacks = match self.kind() {
            AttackKind::Shot | AttackKind::Wave | AttackKind::Rain if self.art.is_none() => {
                Some("an `art`")
            }
            AttackKind::Charge | AttackKind::Shot | AttackKind::Wave if self.distance.is_none() => {
                Some("a `distance`")
            }
            AttackKind::Recall if by != Behaviour::Haunt => Some("the behaviour `haunt`"),
            _ => None,
        };
        if let Some(lacks) = lacks {
            return Err(source.blame(&self.kind, format!("a `{}` needs {lacks}", self.kind())));
        }
        let mut pictures = self.art.iter().chain(self.leaves.iter().map(|puddle| &puddle.art));
        pictures.try_for_each(|id| art.sprite(source, id).map(drop))
    }
}
