//! The player's side of a fight: forms, moves, what they carry, and what they stand to lose.

pub mod arena;
mod blows;
pub mod dangers;
pub mod death;
pub mod finds;
pub mod flow;
pub mod gates;
pub mod kit;
pub mod moves;
mod spells;
pub mod traces;

use glam::Vec2;
use serde::Serialize;

use self::dangers::Dangers;
use self::kit::Gear;
use self::spells::Bolt;
use crate::base::geometry::Facing;
use crate::base::ids::EnemyId;
use crate::base::units::Ticks;
use crate::content::Content;
use crate::enemies::Enemy;
use crate::enemies::habit::Lair;
use crate::model::character::Refusal;
use crate::story::News;
use crate::world::health::Condition;
use crate::world::{Event, World};

/// Whatever is fighting in this room. None of it is saved.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Battle {
    pub enemies: Vec<Enemy>,
    pub bolts: Vec<Bolt>,
    pub dangers: Dangers,
    pub lair: Option<Lair>,
    /// The short freeze of a blow that has landed.
    pub freeze: Ticks,
    /// How long a boss has been fought for.
    pub duel: Ticks,
    /// Until a refight that has been won sends the player back.
    victory: Option<Ticks>,
    /// How far the noise that the player has made on this tick carries, in px.
    pub din: f32,
    /// Whether any enemy has been alert since they were mustered.
    pub was_noticed: bool,
}

/// Something that happened in a fight, for effects and sounds to answer.
#[derive(Clone, Debug, PartialEq)]
pub enum CombatEvent {
    Swung,
    Dashed,
    Cast,
    Tethered(Vec2),
    Slammed(Vec2),
    Stepped,
    ChangedForm,
    BeganHealing,
    Healed,
    Drank,
    Warded,
    Hit(Vec2),
    Deflected(Vec2),
    Burst(Vec2),
    Slain { kind: EnemyId, at: Vec2, facing: Facing },
    Noticed,
    WoundUp,
    Loosed,
    Thudded(Vec2),
    Crumbled(Vec2),
    Paid(Vec2),
    TookJar,
    Gained(Gear),
    TookToken(EnemyId),
    WokeRune(Vec2),
    BossWoke,
    BossFell,
}

impl World {
    /// The rules of a fight that apply once the player has moved, in their order.
    pub fn fight(&mut self, content: &Content) {
        self.follow_through(content);
        self.fly_bolts(content);
        self.run_enemies(content);
        self.battle.was_noticed |= self.is_hunted();
        self.suffer_dangers(content);
        self.keep_arena(content);
        if !self.health.is_dead() {
            self.gather(content);
            self.regain_flow(content);
        }
    }

    pub fn tell(&mut self, event: CombatEvent) {
        self.events.push(Event::Combat(event));
    }

    pub fn refuse(&mut self, why: Refusal) {
        self.events.push(Event::News(News::Refused(why)));
    }

    /// Whether a blow, given or taken, has stopped everything for a moment.
    pub fn is_frozen(&self) -> bool {
        self.battle.freeze > 0 || self.health.condition != Condition::Able
    }

    pub fn is_hunted(&self) -> bool {
        self.battle.enemies.iter().any(Enemy::is_alert)
    }
}
