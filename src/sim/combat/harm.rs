//! Being hurt. Each function returns whether it has killed the player.

use glam::Vec2;

use crate::base::geometry::Facing;
use crate::content::Content;
use crate::content::gear::Trigger;
use crate::model::character::Support;
use crate::model::options::Assist;
use crate::physics::Space;
use crate::physics::safety::{is_in_void, touches_harm};
use crate::sim::enemies::dangers::{Dangers, Hit};
use crate::sim::events::{CombatEvent, Event, Events};
use crate::sim::player::fighter::{Act, Timed};
use crate::sim::player::health::Status;
use crate::sim::player::{Avatar, Steered};
use crate::sim::profile::kit::Kit;
use crate::sim::profile::{Capacity, Profile};
use crate::sim::room::RoomState;
use crate::sim::state::Rules;

pub struct Harm<'a> {
    avatar: &'a mut Avatar,
    kit: &'a Kit,
    capacity: Capacity,
    takes_damage: bool,
    events: &'a mut Events,
    content: &'a Content,
}

impl<'a> Harm<'a> {
    pub fn to(
        avatar: &'a mut Avatar,
        profile: &'a Profile,
        rules: &Rules,
        events: &'a mut Events,
        content: &'a Content,
    ) -> Self {
        let (capacity, takes_damage) =
            (profile.capacity(content), !rules.assists.contains(Assist::NoDamage));
        Self { avatar, kit: &profile.kit, capacity, takes_damage, events, content }
    }

    /// Takes `damage` whatever the safety.
    pub fn hurt(&mut self, damage: u32) -> bool {
        if self.avatar.health.is_dead() || damage == 0 {
            return false;
        }
        self.avatar.steer(Steered::Body);
        let (Avatar { health, fighter, player, .. }, tuning) =
            (&mut *self.avatar, &self.content.tuning.health);
        if self.takes_damage {
            health.hp = health.hp.saturating_sub(damage);
        }
        (fighter.act, fighter.kills) = (None, 0);
        self.events.push(Event::Hurt);
        if health.hp == 0 {
            (health.status, player.velocity) =
                (Status::Dead { left: tuning.death_time.ticks() }, Vec2::ZERO);
            self.events.push(Event::Died);
            return true;
        }
        health.safety = tuning.safety_time.ticks();
        health.status = Status::Reeling { left: tuning.freeze_time.ticks(), thrown_back: false };
        self.avatar.set_off(Trigger::Hurt, self.kit, self.capacity, &self.content.combat);
        false
    }

    /// Spikes and the void. Away from them, it notes the ground that they send the player back to.
    pub fn meet_hazards(&mut self, room: &RoomState) -> bool {
        let space = &room.space;
        let (tuning, terrain) = (&self.content.tuning, space.terrain(self.avatar.mask()));
        let Avatar { player, health, .. } = &mut *self.avatar;
        let (body, hp) = (player.bounds(&tuning.body), health.hp);
        let has_died = if is_in_void(player.at, terrain, tuning) {
            self.hurt(hp)
        } else if touches_harm(body, space, tuning) {
            health.safety == 0 && self.suffer(tuning.health.hazard_damage.0)
        } else {
            if player.is_grounded() && room.is_safe_ground(body, terrain, tuning) {
                player.safe_ground = player.at;
            }
            return false;
        };
        if !self.avatar.health.is_dead() {
            self.avatar.health.status =
                Status::Reeling { left: tuning.health.freeze_time.ticks(), thrown_back: true };
        }
        has_died
    }

    /// Moves the enemies' shots on, and takes whatever meets the player.
    pub fn meet_dangers(&mut self, dangers: &mut Dangers, space: &Space) -> bool {
        /// A graze is forgiven.
        const GRAZE: Vec2 = Vec2::new(3.0, 4.0);
        let Avatar { player, health, fighter, .. } = &*self.avatar;
        let can_be_hit = health.is_able() && health.safety == 0 && fighter.guard == 0;
        let body = can_be_hit.then(|| player.bounds(&self.content.tuning.body).grown(-GRAZE));
        let Some(Hit { damage, from, cause }) = dangers.tick(body, space) else { return false };
        cause.into_iter().for_each(|cause| self.events.push(CombatEvent::StruckBy(cause)));
        let has_died = self.suffer(damage);
        if !has_died {
            let (hits, player) = (&self.content.combat.hits, &mut self.avatar.player);
            let away = Facing::of(player.at.x - from.x).unwrap_or(player.facing.reversed());
            let [back, up] = hits.thrown.map(|speed| speed.px_per_second());
            (player.velocity, player.support) = (Vec2::new(away.sign() * back, -up), Support::Air);
            self.avatar.fighter.act = Timed::of(Act::Thrown, hits.thrown_time);
        }
        has_died
    }

    /// Takes damage, unless Awakened armour is ready to.
    fn suffer(&mut self, damage: u32) -> bool {
        if !self.avatar.is_warded(self.kit) {
            return self.hurt(damage);
        }
        self.avatar.steer(Steered::Body);
        self.avatar.fighter.ward_rest = self.content.combat.hits.ward_time.ticks();
        self.avatar.health.safety = self.content.tuning.health.safety_time.ticks();
        self.events.push(CombatEvent::Warded);
        false
    }
}
