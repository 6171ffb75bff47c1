//! Scout and Bond, and what lying flat forbids.

use glam::Vec2;

use super::moves::Moves;
use crate::base::geometry::Bounds;
use crate::base::units::TICK;
use crate::content::gear::{Stat, Trigger};
use crate::model::action::{Action, Actions};
use crate::model::character::{Form, Refusal, Stance, Support};
use crate::model::gear::Ability;
use crate::physics::Body;
use crate::sim::events::{Event, ScoutEvent};
use crate::sim::player::Steered;
use crate::sim::player::fighter::Timed;
use crate::sim::player::scout::has_room;

impl Moves<'_> {
    /// Sends the fairy out, flies her, or brings the two together again.
    pub(super) fn scout(&mut self, actions: Actions) {
        if !self.avatar.is_scouting() {
            return self.send_out();
        }
        let (tuning, buffer) = (&self.content.tuning, &mut self.avatar.player.buffer);
        if buffer.take(Action::Scout) {
            return self.call_back(actions);
        }
        if buffer.take(Action::Jump) && self.bond(actions) {
            return;
        }
        let can_stay = self.avatar.fly(actions.heading(), &self.room.space, tuning);
        self.avatar.add_flow(-self.stat(Stat::ScoutDrain) * TICK, self.capacity);
        self.avatar.fairy.ring = self.room.ring_at(self.avatar.scout(&tuning.fairy), true, tuning);
        let (scout, is_alight) =
            (self.avatar.scout(&tuning.fairy), self.avatar.form == Form::Light);
        self.room.machinery.touch(scout.bounds(), is_alight, &self.room.layout, self.events);
        if !can_stay || self.avatar.flow == 0.0 {
            let why = if can_stay { Refusal::NoFlow.into() } else { ScoutEvent::Snagged.into() };
            self.events.0.push(why);
            self.come_home(actions);
        }
    }

    fn send_out(&mut self) {
        let (tuning, avatar) = (&self.content.tuning, &*self.avatar);
        if avatar.fighter.act.is_some() || !avatar.player.buffer.holds(Action::Scout) {
            return;
        }
        let from = avatar.anchor(tuning);
        let is_steady = avatar.player.support != Support::Air
            && has_room(avatar.scout(&tuning.fairy).moved_to(from), from, &self.room.space);
        if !self.asks_for(Action::Scout) {
            return;
        }
        if !is_steady {
            self.events.push(Refusal::Unsteady);
        } else if self.can_afford(self.content.combat.scout.least_flow.0) {
            self.avatar.steer(Steered::Fairy);
            self.avatar.fairy.at = from;
            self.avatar.player.buffer = Default::default();
            self.events.push(ScoutEvent::SetOut);
        }
    }

    /// Called back before she has flown, she shows the way, so that one button can do both.
    fn call_back(&mut self, actions: Actions) {
        match self.avatar.fairy.heading {
            Some(_) => self.set_off(Trigger::Recall),
            None if self.room.battle.is_hunting() => {}
            None => self.avatar.player.buffer.add(Action::Guide),
        }
        self.come_home(actions);
    }

    fn come_home(&mut self, actions: Actions) {
        self.events.push(ScoutEvent::CameBack(self.avatar.fairy.at));
        self.avatar.steer(Steered::Body);
        self.balk(actions);
    }

    /// A key that was flying her must not walk the body off its ledge.
    fn balk(&mut self, actions: Actions) {
        let sideways = [Action::Left, Action::Right];
        self.avatar.player.balks_at = sideways.into_iter().find(|way| actions.holds(*way));
    }

    /// Returns whether the player has come to her.
    fn bond(&mut self, actions: Actions) -> bool {
        let (tuning, rules) = (&self.content.tuning, &self.content.combat);
        let Some(ring) = self.avatar.fairy.ring else {
            if self.room.ring_at(self.avatar.scout(&tuning.fairy), false, tuning).is_some() {
                self.events.push(Refusal::RingShut);
            }
            return false;
        };
        let (from, to) = (self.avatar.player.at, self.room.layout.machines[ring].bounds.feet());
        let (cost, body) = (self.stat(Stat::BondCost), tuning.body.bounds(to, false));
        let mut solids = self.room.space.surfaces.iter().filter(|surface| surface.is_solid);
        if !self.kit.can(Ability::Bond) {
            self.events.push(Refusal::NoBond);
            return false;
        }
        if solids.any(|solid| solid.bounds.overlaps(body.grown(-Vec2::ONE))) {
            self.events.push(Refusal::Cramped);
            return false;
        }
        if !self.can_afford(cost) {
            return false;
        }
        let (safe_ground, avatar) = (self.avatar.player.safe_ground, &mut *self.avatar);
        avatar.move_to(to, &self.room.space, tuning);
        (avatar.player.safe_ground, avatar.flow) = (safe_ground, avatar.flow - cost);
        avatar.fighter.find_footing();
        if !avatar.player.is_grounded() && self.room.space.water_at(to - Vec2::Y).is_none() {
            let size = rules.light_step.size.px();
            let step = Bounds::standing(to + Vec2::Y * size.y, size);
            avatar.fighter.light_step = Timed::of(step, rules.scout.step_time);
        }
        self.set_off(Trigger::Bond);
        self.balk(actions);
        self.events.0.extend([ScoutEvent::Bonded { from, to }.into(), Event::Displaced]);
        true
    }

    /// Someone who has only ducked gets up to act. Otherwise, lying flat, nothing of the kind is done.
    pub(super) fn get_up(&mut self) {
        use Action::*;
        const UPRIGHT: [Action; 6] = [Jump, Strike, Dash, Bolt, Tether, Slam];
        let (size, mask) = (&self.content.tuning.body, self.avatar.mask());
        let player = &mut self.avatar.player;
        if !player.is_flat {
            return;
        }
        let mut rousing = UPRIGHT.into_iter().chain([Up, Action::Stance, StanceUp]);
        let has_room = self
            .room
            .space
            .fits(Body { size: size.size(true), ..player.body(mask, size) }, player.at);
        if player.is_ducking && has_room && rousing.any(|action| player.buffer.holds(action)) {
            player.is_ducking = false;
            player.is_flat = player.chosen_stance == self::Stance::Prone;
            player.buffer.take(Up);
        }
        if player.is_flat && UPRIGHT.map(|action| player.buffer.take(action)).contains(&true) {
            self.events.push(Refusal::Prone);
        }
    }
}
