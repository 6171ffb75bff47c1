//! The avatar: the player's body, their fairy, and which of the two is steered.

pub mod attention;
pub mod body;
pub mod fairy;
pub mod fighter;
pub mod health;
mod lying;
pub mod movement;
pub mod scout;
pub mod stride;
mod swimming;

use glam::Vec2;

use self::attention::Attention;
use self::body::Player;
use self::fairy::Fairy;
use self::fighter::{Act, Fighter, Timed};
use self::health::{Health, Status};
use self::stride::Stride;
use crate::base::geometry::Facing;
use crate::base::named::named_enum;
use crate::base::units::Tiles;
use crate::content::combat::Combat;
use crate::content::game_file::Pose;
use crate::content::gear::{Stat, Trigger, TriggerEffect};
use crate::content::tuning::Tuning;
use crate::model::action::{Action, Actions};
use crate::model::character::{Form, Posture, Stance, Support};
use crate::model::gear::Ability;
use crate::physics::safety::is_hidden;
use crate::physics::{Body, Mask, Meets, Space, Surface};
use crate::sim::events::{CombatEvent, Events};
use crate::sim::profile::Capacity;
use crate::sim::profile::kit::{Kit, Wearer};
use crate::sim::sight::line_of_sight::Sight;

named_enum! {
    /// Whom the direction keys move.
    pub enum Steered as "thing to steer" { Body = "body", Fairy = "fairy" }
}

#[derive(Clone, Debug)]
pub struct Avatar {
    pub player: Player,
    pub fighter: Fighter,
    pub health: Health,
    pub form: Form,
    pub flow: f32,
    pub fairy: Fairy,
    pub steered: Steered,
    pub attention: Attention,
    pub stride: Stride,
}

impl Avatar {
    /// Whole, and nowhere yet.
    pub fn new(capacity: Capacity) -> Self {
        Self {
            player: Player::at_rest(Vec2::ZERO, Facing::Right, Stance::Walk),
            fighter: Fighter::default(),
            health: Health::with(capacity.hp),
            form: Form::Light,
            flow: capacity.flow,
            fairy: Fairy::default(),
            steered: Steered::Body,
            attention: Attention::default(),
            stride: Stride::default(),
        }
    }

    pub fn mask(&self) -> Mask {
        match self.form {
            Form::Light => Body::WALKER,
            Form::Shade => Body::WALKER - Meets::ShadeDoors,
        }
    }

    pub fn is_scouting(&self) -> bool {
        self.steered == Steered::Fairy
    }

    pub fn posture(&self) -> Posture {
        let (Player { support, facing, .. }, is_scouting) = (&self.player, self.is_scouting());
        let is_at_ring = is_scouting && self.fairy.ring.is_some();
        Posture { support: *support, facing: *facing, is_scouting, is_at_ring }
    }

    /// Remembers the presses that mean something to whoever is steered.
    pub fn take_in(&mut self, actions: Actions, tuning: &Tuning) {
        use Action::*;
        let for_scout = Scout | Jump | Form | Jar | Lantern | Interact | NextVerb | NextTarget;
        let heeded = if self.is_scouting() { actions.only(for_scout) } else { actions };
        self.player.buffer.remember(heeded, tuning.jump.buffer_time.ticks());
    }

    pub fn steer(&mut self, steered: Steered) {
        if std::mem::replace(&mut self.steered, steered) != steered {
            (self.fairy.heading, self.fairy.ring, self.fairy.errand) = (None, None, None);
            self.attention.sight = Sight::default();
        }
    }

    /// The feet of whoever is steered, by whom the character attends to things.
    pub fn steered_at(&self) -> Vec2 {
        if self.is_scouting() { self.fairy.at } else { self.player.at }
    }

    pub fn attends_within(&self, reach: Tiles, of: Vec2) -> bool {
        of.distance(self.steered_at()) <= reach.px()
    }

    /// Where the character sees from, and what stops their sight.
    pub fn eye(&self, tuning: &Tuning) -> (Vec2, Mask) {
        let scout = self.scout(&tuning.fairy);
        match self.steered {
            Steered::Body => (self.player.eye(&tuning.body), self.mask()),
            Steered::Fairy => (scout.bounds().centre(), scout.mask),
        }
    }

    /// The middle of the scout, while she is out and is a light.
    pub fn lure(&self, tuning: &Tuning) -> Option<Vec2> {
        (self.is_scouting() && self.form == Form::Light).then(|| self.eye(tuning).0)
    }

    pub fn is_hidden(&self, space: &Space, tuning: &Tuning) -> bool {
        is_hidden(self.player.bounds(&tuning.body), space, tuning)
    }

    /// Standing on the room itself, and not on a step of light.
    pub fn is_on_footing(&self, space: &Space, tuning: &Tuning) -> bool {
        let body = self.player.body(self.mask(), &tuning.body);
        // Early in a tick a deck has moved, and its rider has not.
        let is_ridden = |deck: &Surface| {
            let at = body.at + deck.moved;
            deck.catches(body.moved_to(at - Vec2::Y), at.y + 1.0)
        };
        self.player.is_grounded()
            && (space.is_standing(body) || space.surfaces.iter().any(is_ridden))
    }

    pub fn move_to(&mut self, at: Vec2, space: &Space, tuning: &Tuning) {
        let Player { facing, chosen_stance, .. } = self.player;
        self.player = Player::placed(at, facing, chosen_stance, space, &tuning.body);
        self.fighter.displace();
        self.stride = Stride::default();
        self.steer(Steered::Body);
    }

    pub fn pose(&self) -> Pose {
        let player = &self.player;
        let acting = self.fighter.act().map(|act| match act {
            Act::Strike => Pose::Strike,
            Act::Cast => Pose::Cast,
            Act::Haul => Pose::Jump,
            Act::Dash => Pose::Dash,
            Act::Slam => Pose::Slam,
            Act::Heal => Pose::Crouch,
            Act::Thrown => Pose::Hurt,
        });
        let moving =
            match (self.health.status, player.support, player.low, player.velocity.x != 0.0) {
                (Status::Dead { .. }, ..) => Pose::Fallen,
                (.., true) if player.is_flat => Pose::Slither,
                _ if player.is_flat => Pose::Prone,
                (Status::Reeling { .. }, ..) => Pose::Hurt,
                (_, Support::Ladder { .. }, ..) => Pose::Climb,
                (_, Support::Water, _, true) => Pose::Run,
                (_, Support::Water, _, false) => Pose::Fall,
                (_, Support::Ground, true, true) => Pose::Crawl,
                (_, _, true, _) => Pose::Crouch,
                (_, Support::Air, ..) if player.velocity.y < 0.0 => Pose::Jump,
                (_, Support::Air, ..) => Pose::Fall,
                (_, Support::Ground, false, true) => Pose::Run,
                (_, Support::Ground, false, false) => Pose::Idle,
            };
        acting.unwrap_or(moving)
    }

    pub fn add_flow(&mut self, amount: f32, capacity: Capacity) {
        self.flow = (self.flow + amount).clamp(0.0, capacity.flow);
    }

    pub fn heal(&mut self, hearts: u32, capacity: Capacity) {
        self.health.hp = (self.health.hp + hearts).min(capacity.hp);
    }

    /// Fills health and Flow, and readies the armour.
    pub fn refresh(&mut self, capacity: Capacity) {
        (self.health.hp, self.flow, self.fighter.ward_rest) = (capacity.hp, capacity.flow, 0);
    }

    pub fn take_form(&mut self, form: Form, events: &mut Events) {
        (self.form, self.fighter.light_step) = (form, None);
        self.attention.sight = Sight::default();
        events.push(CombatEvent::ChangedForm);
    }

    pub fn is_warded(&self, kit: &Kit) -> bool {
        kit.can(Ability::Armour) && self.fighter.ward_rest == 0
    }

    /// As it is at this moment.
    pub fn stat(&self, stat: Stat, kit: &Kit, rules: &Combat) -> f32 {
        let wearer = Wearer { form: Some(self.form), kills: self.fighter.kills };
        (kit.stat(stat, wearer, rules) + self.fighter.boost_to(stat)).max(stat.least())
    }

    /// Does whatever the worn gems do on `trigger`.
    pub fn set_off(&mut self, trigger: Trigger, kit: &Kit, capacity: Capacity, rules: &Combat) {
        for (gem, entry) in kit.all_worn(rules) {
            let Some(effect) = entry.triggers.get(&trigger) else { continue };
            let TriggerEffect { flow, heal, ready, decoy, boost } = effect;
            flow.iter().for_each(|amount| self.add_flow(amount.0, capacity));
            heal.iter().for_each(|hearts| self.heal(hearts.0, capacity));
            ready.iter().for_each(|spell| self.fighter.ready(*spell));
            boost.iter().for_each(|boost| self.fighter.add_boost(gem, boost));
            if let Some(time) = decoy {
                self.fighter.decoy = Timed::of((self.player.at, self.player.facing), *time);
            }
        }
    }
}
