//! What the player's body does: it begins a move, is moved, and follows through.

use glam::Vec2;

use super::flow::is_by_shade_door;
use crate::base::geometry::{Bounds, Facing};
use crate::base::units::{Seconds, TICK, TILE};
use crate::content::Content;
use crate::content::gear::{Stat, Trigger};
use crate::model::action::{Action, Actions};
use crate::model::character::{Form, Refusal, Support};
use crate::model::gear::Ability;
use crate::physics::Surface;
use crate::sim::events::{CombatEvent, Events};
use crate::sim::player::Avatar;
use crate::sim::player::fighter::{Act, Timed};
use crate::sim::player::movement::{Drive, Movement};
use crate::sim::profile::Capacity;
use crate::sim::profile::kit::Kit;
use crate::sim::room::RoomState;

/// It needs no profile but the kit, so a copy of the avatar and the room can be played by itself.
pub struct Moves<'a> {
    pub avatar: &'a mut Avatar,
    pub room: &'a mut RoomState,
    pub kit: &'a mut Kit,
    pub capacity: Capacity,
    pub events: &'a mut Events,
    pub content: &'a Content,
}

impl Moves<'_> {
    /// `aim` is the middle of the thing that the player is aiming at, if there is one.
    pub fn act_and_move(&mut self, actions: Actions, aim: Option<Vec2>) {
        let (was_scouting, was_flat) = (self.avatar.is_scouting(), self.avatar.player.is_flat);
        self.scout(actions);
        let is_left_alone = was_scouting || self.avatar.is_scouting();
        let actions = if is_left_alone { Actions::default() } else { actions };
        self.get_up();
        self.begin(actions, aim);
        let (drive, mask) = (self.drive(), self.avatar.mask());
        Movement {
            drive,
            mask,
            can_lie: self.kit.can(Ability::Prone),
            light_step: self
                .avatar
                .fighter
                .light_step
                .map(|step| Surface::still_platform(step.what)),
            player: &mut self.avatar.player,
            actions,
            space: &self.room.space,
            tuning: &self.content.tuning,
            events: self.events,
        }
        .tick();
        self.give_way();
        if was_flat && !self.avatar.player.is_flat {
            self.set_off(Trigger::Rise);
        }
        let body = self.avatar.player.body(mask, &self.content.tuning.body);
        if self.avatar.player.is_launched
            && let Some(spring) =
                self.room.space.surface_under(body).filter(|each| each.bounce > 0.0)
        {
            spring
                .machine
                .into_iter()
                .for_each(|index| self.room.machinery.recoil(index, &self.content.tuning));
            self.avatar.fighter.find_footing();
            self.avatar.fighter.act.take_if(|act| act.what == Act::Slam);
        }
    }

    /// Out of any enemy that blocks the way, to whichever side of it the player is on.
    fn give_way(&mut self) {
        let (mask, size) = (self.avatar.mask(), &self.content.tuning.body);
        let player = &mut self.avatar.player;
        for enemy in self.room.battle.enemies.iter().filter(|enemy| enemy.is_solid()) {
            let (own, other) = (player.bounds(size), enemy.bounds());
            if own.overlaps(other) {
                let is_left = player.at.x < enemy.at.x;
                let way = if is_left { other.min.x - own.max.x } else { other.max.x - own.min.x };
                let step = Vec2::X * way.clamp(-TILE / 2.0, TILE / 2.0);
                player.at = self.room.space.sweep(player.body(mask, size), step).at;
            }
        }
    }

    /// What an act does once the body has moved, and when it ends.
    pub fn follow_through(&mut self) {
        self.rebound();
        let Some(Timed { what, left }) = self.avatar.fighter.act else { return };
        match what {
            Act::Slam => return self.plunge(),
            Act::Strike => self.sweep(),
            Act::Haul => self.let_go_if_due(left),
            Act::Dash if left == 1 => {
                let player = &mut self.avatar.player;
                let run = self.content.tuning.speed.of(player.stance()).px_per_second();
                player.velocity.x = player.velocity.x.clamp(-run, run);
            }
            Act::Heal if left == 1 && self.can_afford(self.stat(Stat::HealCost)) => {
                self.avatar.flow -= self.stat(Stat::HealCost);
                self.avatar.heal(1, self.capacity);
                self.events.push(CombatEvent::Healed);
            }
            _ => {}
        }
        Timed::age(&mut self.avatar.fighter.act);
    }

    pub(super) fn stat(&self, stat: Stat) -> f32 {
        self.avatar.stat(stat, self.kit, &self.content.combat)
    }

    pub(super) fn set_off(&mut self, trigger: Trigger) {
        self.avatar.set_off(trigger, self.kit, self.capacity, &self.content.combat);
    }

    /// Whether the player has the ability and has asked for it, which uses up the press.
    pub(super) fn asks_for(&mut self, action: Action) -> bool {
        Ability::for_action(action).is_none_or(|ability| self.kit.can(ability))
            && self.avatar.player.buffer.take(action)
    }

    /// Says why not, if there is too little.
    pub(super) fn can_afford(&mut self, cost: f32) -> bool {
        if self.avatar.flow < cost {
            self.events.push(Refusal::NoFlow);
        }
        self.avatar.flow >= cost
    }

    fn begin(&mut self, actions: Actions, aim: Option<Vec2>) {
        let player = &self.avatar.player;
        let is_held_up = player.is_climbing()
            || player.is_swimming()
            || self.avatar.is_on_footing(&self.room.space, &self.content.tuning);
        let Avatar { fighter, player, .. } = &mut *self.avatar;
        fighter.age();
        if is_held_up {
            fighter.find_footing();
        } else if actions.holds(Action::Down) {
            fighter.diving = self.content.combat.slam.down_time.ticks();
        }
        let stirs = [Action::Left, Action::Right, Action::Strike, Action::Bolt];
        if stirs.into_iter().any(|action| actions.holds(action)) || !player.is_grounded() {
            fighter.act.take_if(|act| act.what == Act::Heal);
        }
        if player.buffer.is_empty() {
            return;
        }
        self.change_form();
        self.drink();
        if !matches!(
            self.avatar.fighter.act(),
            Some(Act::Dash | Act::Slam | Act::Thrown | Act::Haul)
        ) {
            self.step_on_light();
            self.dash(actions);
        }
        let in_order: [&dyn Fn(&mut Self); 5] =
            [&Self::slam, &|own| own.cast_bolt(aim), &Self::cast_tether, &Self::heal, &|own| {
                own.strike(actions)
            }];
        for begin in in_order {
            if self.avatar.fighter.act.is_none() {
                begin(self);
            }
        }
    }

    /// How what the player is doing moves them.
    fn drive(&self) -> Drive {
        let (rules, player) = (&self.content.combat, &self.avatar.player);
        match self.avatar.fighter.act() {
            Some(Act::Dash) => {
                let speed = rules.dash.distance.px() / (rules.dash.time.ticks() as f32 * TICK);
                Drive::Dashing(speed * player.facing.sign())
            }
            Some(Act::Slam) => Drive::Plunging(rules.slam.speed.px_per_second()),
            Some(Act::Thrown) => Drive::Coasting,
            Some(Act::Haul) => Drive::Hauled(self.haul()),
            Some(Act::Strike | Act::Heal) if player.is_grounded() => Drive::Own { pace: 0.0 },
            _ => Drive::Own {
                pace: self.stat(Stat::RunSpeed)
                    * self.avatar.stride.pace(player, &self.content.tuning),
            },
        }
    }

    fn change_form(&mut self) {
        if !self.asks_for(Action::Form) {
            return;
        }
        let rules = &self.content.combat.flow;
        let is_by_door =
            |within| is_by_shade_door(self.avatar, within, &self.room.space, self.content);
        let is_free = is_by_door(rules.door_reach.px()) || self.room.layout.shade_area;
        match self.avatar.form {
            Form::Shade if is_by_door(0.0) => self.events.push(Refusal::InDoor),
            Form::Shade => self.avatar.take_form(Form::Light, self.events),
            Form::Light if is_free || self.avatar.flow >= rules.shade_drain.0 => {
                self.avatar.take_form(Form::Shade, self.events)
            }
            Form::Light => self.events.push(Refusal::NoFlow),
        }
    }

    fn drink(&mut self) {
        if !self.asks_for(Action::Jar) {
            return;
        }
        match self.kit.jars {
            0 => self.events.push(Refusal::NoJar),
            _ if self.avatar.flow >= self.capacity.flow => self.events.push(Refusal::FlowFull),
            jars => {
                (self.kit.jars, self.avatar.flow) = (jars - 1, self.capacity.flow);
                self.events.push(CombatEvent::Drank);
            }
        }
    }

    fn dash(&mut self, actions: Actions) {
        if self.avatar.fighter.dash_rest > 0
            || self.avatar.fighter.has_dashed
            || !self.asks_for(Action::Dash)
        {
            return;
        }
        let cooldown = Seconds(self.stat(Stat::DashCooldown));
        let Avatar { player, fighter, .. } = &mut *self.avatar;
        player.facing =
            Facing::of(actions.axis(Action::Left, Action::Right)).unwrap_or(player.facing);
        player.let_go_of_ladder();
        fighter.act = Timed::of(Act::Dash, self.content.combat.dash.time);
        (fighter.dash_rest, fighter.has_dashed) = (cooldown.ticks(), true);
        self.set_off(Trigger::Dash);
        self.events.push(CombatEvent::Dashed);
    }

    /// Lays a step under a jump in mid-air, and leaves the jump itself to be made from it.
    fn step_on_light(&mut self) {
        let (rules, Avatar { player, fighter, form, .. }) =
            (&self.content.combat.light_step, &mut *self.avatar);
        let steps = 1 + u32::from(self.kit.can(Ability::SecondStep));
        let is_adrift = player.support == Support::Air && player.coyote == 0;
        let can = self.kit.can(Ability::LightStep) && *form == Form::Light;
        if can && is_adrift && fighter.steps_taken < steps && player.buffer.holds(Action::Jump) {
            let size = rules.size.px();
            let step = Bounds::standing(player.at + Vec2::Y * size.y, size);
            let time = if self.kit.can(Ability::LongHold) { rules.long_time } else { rules.time };
            (fighter.light_step, player.coyote) = (Timed::of(step, time), 1);
            fighter.steps_taken += 1;
            self.events.push(CombatEvent::Stepped);
        }
    }

    fn heal(&mut self) {
        if !self.avatar.player.is_grounded() || !self.asks_for(Action::Heal) {
            return;
        }
        if self.avatar.health.hp >= self.capacity.hp {
            self.events.push(Refusal::Unhurt);
        } else if self.can_afford(self.stat(Stat::HealCost)) {
            self.avatar.fighter.act = Timed::of(Act::Heal, self.content.combat.heal.time);
            self.events.push(CombatEvent::BeganHealing);
        }
    }
}
