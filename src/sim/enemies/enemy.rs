//! One enemy, and what can be done to it.

use std::sync::Arc;

use glam::Vec2;

use super::aim::AttackPlan;
use super::senses::Suspicion;
use crate::base::geometry::{Bounds, Facing};
use crate::base::ids::{EnemyId, EnemyKey, SpawnId};
use crate::base::units::{Seconds, TICK, Ticks, Tiles};
use crate::content::combat::{Combat, Dodge, Hits};
use crate::content::enemies::{
    Attack, Behaviour, Detection, Difficulty, EnemyKind, Gait, Phase, Response, Spawn, Stimulus,
    Summons,
};
use crate::content::terrain::Terrain;
use crate::model::character::Form;
use crate::physics::Space;

#[derive(Clone, Debug)]
pub enum Activity {
    /// Whatever its tactic says, until it can attack.
    Roaming,
    Buried,
    WindingUp(AttackPlan),
    Attacking(AttackPlan),
    Recovering {
        lasts: Ticks,
        /// Its defences are down.
        is_exposed: bool,
        /// In place of its phase's.
        pause: Option<Seconds>,
    },
    /// A boss that begins a later phase. Nothing hurts it meanwhile.
    Roaring {
        lasts: Ticks,
    },
    /// A flier that has been downed, or a boss that cannot slam and comes down to rest all the same.
    Landing {
        rests: Ticks,
        is_exposed: bool,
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

#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    Spawn(SpawnId),
    SummonedBy(EnemyKey),
    /// Of a locked fight.
    Wave,
}

#[derive(Clone, Debug)]
pub struct Enemy {
    pub key: EnemyKey,
    pub origin: Origin,
    pub kind: Arc<EnemyKind>,
    /// The middle of its feet.
    pub at: Vec2,
    /// Where it was a tick ago.
    pub was_at: Vec2,
    pub facing: Facing,
    pub hp: u32,
    pub difficulty: Difficulty,
    /// An index into its kind's.
    pub phase: usize,
    pub activity: Activity,
    /// How long it has been doing that.
    pub age: Ticks,
    /// How much longer a hit shows on it.
    pub flash: Ticks,
    /// How much longer a Bolt has lit it for.
    pub lit: Ticks,
    /// How much longer it is drawn to a light, or if it shuns light, is not stone.
    pub swayed: Ticks,
    /// How much longer its lamp stays out, and no light draws it.
    pub lamp_out: Ticks,
    /// The HP that it has lost since it was last open afresh.
    pub smarting: u32,
    pub suspicion: Option<Suspicion>,
    /// It is a waylayer that has yet to spring, and so cannot be seen from the path.
    pub lies_in_wait: bool,
    pub is_unseen: bool,
    /// Those that it has called for and that have yet to come, with where they will stand.
    pub summoning: Vec<(EnemyId, Vec2)>,
    /// How many that it has summoned are alive.
    pub minions: usize,
    pub(super) home: Vec2,
    /// How far it patrols each way from home, in px.
    pub(super) paces: f32,
    pub(super) detection: Detection,
    pub(super) falling: f32,
    /// Until it may attack, walk on and react.
    pub(super) pause: Ticks,
    pub(super) halt: Ticks,
    pub(super) reaction_rest: Ticks,
    /// Until a plain blow can stagger it again.
    pub(super) poise: Ticks,
    /// How long it has wanted to face the other way.
    pub(super) turning: Ticks,
    /// How long it has been ready to attack.
    pub(super) waited: Ticks,
    /// Attacks are taken in turn.
    pub(super) next_attack: usize,
    /// Since its last slam.
    pub(super) skills_used: u32,
}

impl Enemy {
    /// At full health, as near to `at` as it fits.
    pub fn new(
        key: EnemyKey,
        origin: Origin,
        kind: Arc<EnemyKind>,
        at: Vec2,
        terrain: &Terrain,
        rules: &Combat,
    ) -> Self {
        let at = terrain.nearest_room_for(at, kind.size);
        Self {
            key,
            origin,
            at,
            was_at: at,
            facing: Facing::Left,
            hp: kind.full_hp(Difficulty::Normal),
            difficulty: Difficulty::Normal,
            phase: 0,
            activity: Activity::at_ease(&kind.phases[0]),
            age: 0,
            flash: 0,
            lit: 0,
            swayed: 0,
            lamp_out: 0,
            smarting: 0,
            poise: 0,
            turning: 0,
            suspicion: None,
            lies_in_wait: false,
            is_unseen: false,
            summoning: Vec::new(),
            minions: 0,
            home: at,
            paces: rules.enemies.patrol.px(),
            detection: kind.detection,
            falling: 0.0,
            pause: 0,
            halt: 0,
            reaction_rest: 0,
            waited: 0,
            next_attack: 0,
            skills_used: 0,
            kind,
        }
    }

    pub fn of_spawn(key: EnemyKey, spawn: &Spawn, terrain: &Terrain, rules: &Combat) -> Self {
        let origin = Origin::Spawn(spawn.id.clone());
        let usual = Self::new(key, origin, spawn.kind.clone(), spawn.at, terrain, rules);
        Self {
            facing: spawn.facing,
            hp: spawn.hp.map_or(spawn.kind.full_hp(spawn.difficulty), |hp| hp.0),
            difficulty: spawn.difficulty,
            phase: spawn.kind.first_phase(spawn.difficulty),
            paces: spawn.paces.map_or(usual.paces, Tiles::px),
            detection: spawn.detection.unwrap_or(usual.detection),
            ..usual
        }
    }

    pub fn behaviour(&self) -> &Behaviour {
        &self.kind.phases[self.phase].behaviour
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::standing(self.at, self.kind.size)
    }

    /// The one that it is winding up or making, and how.
    pub fn attack(&self) -> Option<(&Attack, &AttackPlan)> {
        let (Activity::WindingUp(plan) | Activity::Attacking(plan)) = &self.activity else {
            return None;
        };
        Some((&self.kind.attacks[plan.attack], plan))
    }

    /// The share of its HP that it has left.
    pub fn health(&self) -> f32 {
        (self.hp as f32 / self.kind.full_hp(self.difficulty) as f32).min(1.0)
    }

    pub fn is_alert(&self) -> bool {
        self.suspicion.is_some()
    }

    /// It is alert, and not to the double.
    pub fn is_after_player(&self) -> bool {
        self.suspicion.is_some_and(|suspicion| !suspicion.is_fooled)
    }

    pub fn is_off_guard(&self) -> bool {
        !self.is_after_player() && !self.kind.is_boss()
    }

    pub fn is_buried(&self) -> bool {
        matches!(self.activity, Activity::Buried)
    }

    /// The form that it was tethered in, and how much longer that lasts.
    pub fn tether(&self) -> Option<(Form, Ticks)> {
        match self.activity {
            Activity::Bound { lasts } => Some((Form::Light, lasts.saturating_sub(self.age))),
            Activity::Frightened { lasts } => Some((Form::Shade, lasts.saturating_sub(self.age))),
            _ => None,
        }
    }

    pub fn be_tethered(&mut self, form: Form, lasts: Ticks) {
        self.begin(match form {
            Form::Light => Activity::Bound { lasts },
            Form::Shade => Activity::Frightened { lasts },
        });
    }

    pub fn enter_phase(&mut self, phase: usize) {
        (self.phase, self.next_attack, self.skills_used) =
            (phase.min(self.kind.phases.len() - 1), 0, 0);
        self.begin(Activity::at_ease(&self.kind.phases[self.phase]));
    }

    /// A blow spoils a windup, but neither an attack that is under way nor a tether.
    pub fn stagger(&mut self, from: Vec2, distance: Tiles, rules: &Hits) {
        if self.can_be_interrupted() {
            let (speed, lasts) = self.slide_from(from, distance, rules.stagger_time);
            self.begin(Activity::Staggered { speed, lasts });
        }
    }

    /// One blow in a while staggers it, so that a flurry does not keep it from ever answering.
    pub fn flinch(&mut self, from: Vec2, space: &Space, rules: &Hits) {
        let is_recovering = matches!(self.activity, Activity::Recovering { .. });
        if self.poise == 0 && !is_recovering && self.can_be_interrupted() {
            self.poise = rules.poise_time.ticks();
            self.stagger(from, rules.knockback, rules);
        } else if self.attack().is_none() {
            self.travel(Vec2::X * (self.at.x - from.x).signum() * rules.nudge.px(), space);
        }
    }

    pub fn face_toward(&mut self, at: Vec2) {
        self.facing = Facing::of(at.x - self.at.x).unwrap_or(self.facing);
    }

    /// It drops to the ground, and lies open there.
    pub fn be_downed(&mut self, time: Seconds) {
        if self.tether().is_none() {
            self.smarting = 0;
            self.begin(Activity::Landing { rests: time.ticks(), is_exposed: true });
        }
    }

    /// Its commander has fallen.
    pub fn falter(&mut self, time: Seconds) {
        if self.can_be_interrupted() {
            self.begin(Activity::Staggered { speed: 0.0, lasts: time.ticks() });
        }
    }

    /// Does all that its behaviour says to, about a player who is at `player`.
    pub fn react(&mut self, to: Stimulus, player: Vec2, rules: &Dodge) {
        let recurs = matches!(to, Stimulus::Approached | Stimulus::Hit);
        if recurs && (self.reaction_rest > 0 || self.tether().is_some()) {
            return;
        }
        let kind = self.kind.clone();
        for reaction in
            kind.phases[self.phase].behaviour.reactions.iter().filter(|each| each.when == to)
        {
            self.reaction_rest = rules.cooldown.ticks();
            match reaction.response.get_ref() {
                Response::Dodge if self.can_be_interrupted() => {
                    let (speed, lasts) = self.slide_from(player, rules.distance, rules.time);
                    self.begin(Activity::Dodging { speed, lasts });
                }
                Response::Dodge => {}
                Response::Retaliate => self.pause = 0,
                Response::Summon => reaction.summons().into_iter().for_each(|summons| {
                    self.summon(&summons.kind, self.places_for(&summons));
                }),
            }
        }
    }

    /// Where as many as it may still have would stand.
    pub(super) fn places_for(&self, summons: &Summons) -> Vec<Vec2> {
        let offsets = summons.offsets.iter().take(summons.most.saturating_sub(self.minions));
        offsets.map(|offset| self.at + Vec2::X * *offset).collect()
    }

    pub(super) fn summon(&mut self, kind: &EnemyId, places: Vec<Vec2>) {
        self.minions += places.len();
        self.summoning.extend(places.into_iter().map(|at| (kind.clone(), at)));
    }

    pub(super) fn begin(&mut self, activity: Activity) {
        (self.activity, self.age, self.waited) = (activity, 0, 0);
    }

    fn can_be_interrupted(&self) -> bool {
        !matches!(self.activity, Activity::Attacking(_)) && self.tether().is_none()
    }

    /// The speed and the ticks that take it `distance` away from `from`.
    fn slide_from(&self, from: Vec2, distance: Tiles, time: Seconds) -> (f32, Ticks) {
        let away = Facing::of(self.at.x - from.x).unwrap_or(self.facing.reversed());
        (away.sign() * distance.px() / (time.ticks() as f32 * TICK), time.ticks())
    }
}

impl Activity {
    pub(super) fn at_ease(phase: &Phase) -> Self {
        if phase.behaviour.gait == Gait::Burrow { Self::Buried } else { Self::Roaming }
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Roaming => "roaming",
            Self::Buried => "buried",
            Self::WindingUp(_) => "winding-up",
            Self::Attacking(_) => "attacking",
            Self::Recovering { .. } => "recovering",
            Self::Roaring { .. } => "roaring",
            Self::Landing { .. } => "landing",
            Self::Dodging { .. } => "dodging",
            Self::Staggered { .. } => "staggered",
            Self::Bound { .. } => "bound",
            Self::Frightened { .. } => "frightened",
        }
    }
}
