//! Enemies. Each is a kind from the content, run by one of a few behaviours.

mod attacks;
mod behaviour;
mod body;
pub mod habit;
mod senses;

use glam::Vec2;
use serde::{Deserialize, Serialize};

pub use self::attacks::Plan;
use self::habit::Lair;
pub use self::senses::watched_tiles;
use self::senses::{Quarry, Suspicion};
use crate::base::geometry::{Bounds, Facing};
use crate::base::ids::EnemyId;
use crate::base::units::{Seconds, TICK, Ticks, Tiles};
use crate::combat::Battle;
use crate::combat::dangers::Dangers;
use crate::content::Content;
use crate::content::combat::{Combat, Hits};
use crate::content::enemies::{Behaviour, Detection, Difficulty, EnemyKind, Spawn};
use crate::content::terrain::Terrain;
use crate::model::character::Form;
use crate::world::{Event, World};

/// One enemy of a room: the place of its spawn in the room's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct EnemyKey(pub usize);

#[derive(Clone, Debug, Serialize)]
pub enum Activity {
    /// Whatever its behaviour says, until it can attack.
    Roaming,
    Buried,
    WindingUp(Plan),
    Attacking(Plan),
    Recovering {
        lasts: Ticks,
    },
    /// A boss that cannot slam comes down to rest all the same.
    Landing {
        rests: Ticks,
    },
    Dodging {
        speed: f32,
        lasts: Ticks,
    },
    Staggered {
        speed: f32,
        lasts: Ticks,
    },
    Bound {
        lasts: Ticks,
    },
    Frightened {
        lasts: Ticks,
    },
}

#[derive(Clone, Debug, Serialize)]
pub struct Enemy {
    pub id: EnemyKey,
    pub kind: EnemyId,
    /// The middle of its feet.
    pub at: Vec2,
    /// Where it was a tick ago.
    pub was_at: Vec2,
    pub facing: Facing,
    pub hp: u32,
    pub difficulty: Difficulty,
    pub doing: Activity,
    /// How long it has been doing that.
    pub age: Ticks,
    /// How much longer a hit shows on it.
    pub flash: Ticks,
    pub suspicion: Option<Suspicion>,
    size: Vec2,
    home: Vec2,
    /// How far it patrols each way from home, in px.
    paces: f32,
    detection: Detection,
    falling: f32,
    /// Until it may attack, walk on and dodge.
    pause: Ticks,
    halt: Ticks,
    dodge_rest: Ticks,
    /// How long it has been ready to attack.
    waited: Ticks,
    /// Attacks are taken in turn.
    next_attack: usize,
    /// Since its last slam.
    skills_used: u32,
}

/// One enemy's tick, with the parts of the world that it may touch.
struct Turn<'a> {
    enemy: &'a mut Enemy,
    kind: &'a EnemyKind,
    quarry: &'a Quarry,
    terrain: &'a Terrain,
    lair: Option<&'a Lair>,
    rules: &'a Combat,
    dangers: &'a mut Dangers,
    events: &'a mut Vec<Event>,
}

impl Enemy {
    fn new(id: EnemyKey, spawn: &Spawn, terrain: &Terrain, content: &Content) -> Self {
        let kind = &content.enemies[&spawn.kind];
        let (size, full) = (kind.size.px(), kind.full_hp(spawn.difficulty));
        let at = terrain.nearest_room_for(spawn.at, size);
        Self {
            id,
            kind: spawn.kind.clone(),
            at,
            was_at: at,
            facing: spawn.facing,
            hp: spawn.hp.map_or(full, |hp| hp.0),
            difficulty: spawn.difficulty,
            doing: Activity::at_ease(kind),
            age: 0,
            flash: 0,
            suspicion: None,
            size,
            home: at,
            paces: spawn.paces.unwrap_or(content.combat.enemies.patrol).px(),
            detection: spawn.detection.unwrap_or(kind.detection),
            falling: 0.0,
            pause: 0,
            halt: 0,
            dodge_rest: 0,
            waited: 0,
            next_attack: 0,
            skills_used: 0,
        }
    }

    pub fn kind<'a>(&self, content: &'a Content) -> &'a EnemyKind {
        &content.enemies[&self.kind]
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::standing(self.at, self.size)
    }

    /// The share of its HP that it has left.
    pub fn health(&self, content: &Content) -> f32 {
        (self.hp as f32 / self.kind(content).full_hp(self.difficulty) as f32).min(1.0)
    }

    pub fn is_alert(&self) -> bool {
        self.suspicion.is_some()
    }

    pub fn is_off_guard(&self, content: &Content) -> bool {
        !self.is_alert() && self.kind(content).boss.is_none()
    }

    pub fn is_buried(&self) -> bool {
        matches!(self.doing, Activity::Buried)
    }

    pub fn is_tethered(&self) -> bool {
        matches!(self.doing, Activity::Bound { .. } | Activity::Frightened { .. })
    }

    pub fn tether(&mut self, form: Form, time: Seconds) {
        let lasts = time.ticks();
        self.begin(match form {
            Form::Light => Activity::Bound { lasts },
            Form::Shade => Activity::Frightened { lasts },
        });
    }

    /// A blow spoils a windup, but neither an attack that is under way nor a tether.
    pub fn stagger(&mut self, from: Vec2, distance: Tiles, rules: &Hits) {
        if !matches!(
            self.doing,
            Activity::Attacking(_) | Activity::Bound { .. } | Activity::Frightened { .. }
        ) {
            let (speed, lasts) = self.slide_from(from, distance, rules.stagger_time);
            self.begin(Activity::Staggered { speed, lasts });
        }
    }

    /// The speed and the ticks that take it `distance` away from `from`.
    fn slide_from(&self, from: Vec2, distance: Tiles, time: Seconds) -> (f32, Ticks) {
        let away = Facing::of(self.at.x - from.x).unwrap_or(self.facing.reversed());
        (away.sign() * distance.px() / (time.ticks() as f32 * TICK), time.ticks())
    }

    fn begin(&mut self, doing: Activity) {
        (self.doing, self.age, self.waited) = (doing, 0, 0);
    }
}

impl Activity {
    fn at_ease(kind: &EnemyKind) -> Self {
        if kind.behaviour == Behaviour::BurrowAndShoot { Self::Buried } else { Self::Roaming }
    }

    pub fn plan(&self) -> Option<&Plan> {
        match self {
            Self::WindingUp(plan) | Self::Attacking(plan) => Some(plan),
            _ => None,
        }
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Roaming => "roaming",
            Self::Buried => "buried",
            Self::WindingUp(_) => "winding-up",
            Self::Attacking(_) => "attacking",
            Self::Recovering { .. } => "recovering",
            Self::Landing { .. } => "landing",
            Self::Dodging { .. } => "dodging",
            Self::Staggered { .. } => "staggered",
            Self::Bound { .. } => "bound",
            Self::Frightened { .. } => "frightened",
        }
    }
}

impl World {
    /// Fills the room with whoever lives in it and has not been slain.
    pub fn muster(&mut self, content: &Content) {
        let (terrain, slain) = (&self.ground.firm, self.traces.slain.get(&self.room));
        let lives = |(id, spawn): &(EnemyKey, &Spawn)| match spawn.difficulty {
            Difficulty::Hard => true,
            normal => {
                !self.traces.has_beaten(&spawn.kind, normal)
                    && slain.is_none_or(|slain| !slain.contains(id))
            }
        };
        let spawns = (0..).map(EnemyKey).zip(&content.room(&self.room).spawns).filter(lives);
        let enemies: Vec<Enemy> =
            spawns.map(|(id, spawn)| Enemy::new(id, spawn, terrain, content)).collect();
        let haunter =
            enemies.iter().find(|enemy| enemy.kind(content).behaviour == Behaviour::Haunt);
        let lair = haunter.map(|haunter| Lair::new(haunter.id, terrain, &content.combat.habit));
        self.battle = Battle::default();
        (self.battle.enemies, self.battle.lair) = (enemies, lair);
    }

    pub fn enemy(&self, id: EnemyKey) -> Option<&Enemy> {
        self.battle.enemies.iter().find(|enemy| enemy.id == id)
    }

    pub fn enemy_mut(&mut self, id: EnemyKey) -> Option<&mut Enemy> {
        self.battle.enemies.iter_mut().find(|enemy| enemy.id == id)
    }

    pub fn run_enemies(&mut self, content: &Content) {
        let (quarry, rules) = (self.quarry(content), &content.combat);
        let is_haunted = self.lair().is_some();
        let (battle, terrain) = (&mut self.battle, &*self.ground.firm);
        battle.din = 0.0;
        if let Some(lair) = battle.lair.as_mut().filter(|_| is_haunted) {
            lair.tick(&self.player, &rules.habit);
        }
        for enemy in &mut battle.enemies {
            let (kind, lair, dangers) =
                (enemy.kind(content), battle.lair.as_ref(), &mut battle.dangers);
            Turn {
                enemy,
                kind,
                quarry: &quarry,
                terrain,
                lair,
                rules,
                dangers,
                events: &mut self.events,
            }
            .tick();
        }
        let void = terrain.size().y + content.tuning.health.void_depth.px();
        battle.enemies.retain(|enemy| enemy.at.y <= void);
        self.spread_alarm(content);
    }
}
