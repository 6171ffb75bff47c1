//! What the player's body does in a fight: Strike, Dash, Ground slam, Light-step and healing.

use glam::Vec2;
use serde::Serialize;

use super::CombatEvent;
use super::blows::Blow;
use super::kit::Gear;
use crate::base::geometry::{Bounds, Facing};
use crate::base::units::{Seconds, TICK, Ticks};
use crate::content::Content;
use crate::content::terrain::Gate;
use crate::enemies::EnemyKey;
use crate::model::action::{Action, Actions};
use crate::model::character::{Form, Refusal, Support};
use crate::world::World;
use crate::world::movement::Drive;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Act {
    Strike,
    Cast,
    Dash,
    Slam,
    Heal,
    /// Knocked back by a hit.
    Thrown,
}

/// Something that lasts a while.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Passing<T> {
    pub what: T,
    pub left: Ticks,
}

impl<T> Passing<T> {
    pub fn of(what: T, time: Seconds) -> Option<Self> {
        Some(Self { what, left: time.ticks() })
    }

    fn age(passing: &mut Option<Self>) {
        passing.take_if(|passing| {
            passing.left -= 1;
            passing.left == 0
        });
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Fighter {
    pub act: Option<Passing<Act>>,
    pub light_step: Option<Passing<Bounds>>,
    pub decoy: Option<Passing<(Vec2, Facing)>>,
    /// How many dashes in a row have quickened the run.
    pub haste: Option<Passing<u32>>,
    /// Kills since the player was last hurt.
    pub tally: u32,
    /// Until each of these is ready again.
    pub ward_rest: Ticks,
    pub(super) strike_rest: Ticks,
    pub(super) dash_rest: Ticks,
    pub(super) bolt_rest: Ticks,
    /// How much longer a slam keeps the player from harm.
    pub(super) guard: Ticks,
    /// How much longer Strike would be a slam.
    diving: Ticks,
    /// Since the player last had real footing.
    has_dashed: bool,
    steps_taken: u32,
    /// Those that this swing or slam has reached already.
    struck: Vec<EnemyKey>,
}

impl Fighter {
    pub fn act(&self) -> Option<Act> {
        self.act.map(|act| act.what)
    }

    /// Drops whatever belongs to the place that the player has been taken from.
    pub fn displace(&mut self) {
        (self.act, self.light_step, self.decoy) = (None, None, None);
    }

    /// One swing or slam hits each enemy once.
    fn not_yet_struck(&mut self, mut met: Vec<EnemyKey>) -> Vec<EnemyKey> {
        met.retain(|id| !self.struck.contains(id));
        self.struck.extend(&met);
        met
    }

    fn age(&mut self) {
        let Self { ward_rest, strike_rest, dash_rest, bolt_rest, guard, diving, .. } = self;
        for left in [ward_rest, strike_rest, dash_rest, bolt_rest, guard, diving] {
            *left = left.saturating_sub(1);
        }
        Passing::age(&mut self.light_step);
        Passing::age(&mut self.decoy);
        Passing::age(&mut self.haste);
    }
}

impl World {
    /// Begins whatever the player has asked for and can do.
    pub fn use_abilities(&mut self, actions: Actions, content: &Content) {
        self.fighter.age();
        if self.player.is_climbing() || self.is_on_footing(content) {
            (self.fighter.has_dashed, self.fighter.steps_taken, self.fighter.diving) =
                (false, 0, 0);
        } else if actions.holds(Action::Down) {
            self.fighter.diving = content.combat.slam.down_time.ticks();
        }
        self.change_form(content);
        self.drink(content);
        let stirs = [Action::Left, Action::Right, Action::Strike, Action::Bolt];
        if stirs.into_iter().any(|action| actions.holds(action)) || !self.player.is_grounded() {
            self.fighter.act.take_if(|act| act.what == Act::Heal);
        }
        if !matches!(self.fighter.act(), Some(Act::Dash | Act::Slam | Act::Thrown)) {
            self.step_on_light(content);
            self.dash(actions, content);
        }
        let moves = [Self::slam, Self::cast_bolt, Self::cast_tether, Self::heal];
        for begin in moves {
            if self.fighter.act.is_none() {
                begin(self, content);
            }
        }
        self.strike(actions, content);
    }

    /// How what the player is doing moves them.
    pub fn drive(&self, content: &Content) -> Drive {
        let (rules, stacks) = (&content.combat, self.fighter.haste.map_or(0, |haste| haste.what));
        match self.fighter.act() {
            Some(Act::Dash) => {
                let speed = rules.dash.distance.px() / (rules.dash.time.ticks() as f32 * TICK);
                Drive::Dashing(speed * self.player.facing.sign())
            }
            Some(Act::Slam) => Drive::Plunging(rules.slam.speed.px_per_second()),
            Some(Act::Thrown) => Drive::Coasting,
            Some(Act::Strike | Act::Heal) if self.player.is_grounded() => Drive::Own { pace: 0.0 },
            _ => Drive::Own { pace: 1.0 + rules.gems.haste.gain.0 * stacks as f32 },
        }
    }

    /// What an act does once the body has moved, and when it ends.
    pub fn follow_through(&mut self, content: &Content) {
        let Some(Passing { what, left }) = self.fighter.act else { return };
        match what {
            Act::Slam => return self.plunge(content),
            Act::Strike => self.sweep(content),
            Act::Dash if left == 1 => {
                let run = content.tuning.speed.of(self.player.stance()).px_per_second();
                self.player.velocity.x = self.player.velocity.x.clamp(-run, run);
            }
            Act::Heal if left == 1 && self.can_afford(content.combat.heal.cost.0) => {
                self.flow -= content.combat.heal.cost.0;
                self.health.hp = (self.health.hp + 1).min(self.max_hp(content));
                self.tell(CombatEvent::Healed);
            }
            _ => {}
        }
        Passing::age(&mut self.fighter.act);
    }

    /// What a swing to `side` reaches.
    pub fn swing(&self, side: Facing, content: &Content) -> Bounds {
        let size = content.combat.strike.size.px();
        Bounds::standing(self.player.at + Vec2::X * side.sign() * size.x / 2.0, size)
    }

    fn strike(&mut self, actions: Actions, content: &Content) {
        let is_ready = self.fighter.act.is_none() && self.fighter.strike_rest == 0;
        if !is_ready || !self.player.buffer.take(Action::Strike) {
            return;
        }
        // With no key releases a turn on the spot is slow, so a swing turns to what is in reach.
        let (ahead, behind) = (self.player.facing, self.player.facing.reversed());
        let finds = |side| !self.enemies_within(self.swing(side, content)).is_empty();
        if actions.axis(Action::Left, Action::Right) == 0.0 && !finds(ahead) && finds(behind) {
            self.player.facing = behind;
        }
        let rules = &content.combat.strike;
        self.fighter.act = Passing::of(Act::Strike, rules.time);
        self.fighter.strike_rest = rules.cooldown.ticks();
        self.fighter.struck.clear();
        self.tell(CombatEvent::Swung);
    }

    fn sweep(&mut self, content: &Content) {
        let (rules, swing) = (&content.combat.strike, self.swing(self.player.facing, content));
        for id in self.fighter.not_yet_struck(self.enemies_within(swing)) {
            let is_unaware = self.enemy(id).is_some_and(|enemy| enemy.is_off_guard(content));
            let damage = rules.damage.0 * if is_unaware { rules.unawares.0 } else { 1 };
            self.land_blow(id, Blow::of(damage, self.player.at), content);
            self.make_din(rules.heard_within);
        }
        for at in self.battle.dangers.parry(swing) {
            self.tell(CombatEvent::Deflected(at));
        }
        if self.shatter(Gate::Strike, swing, content) {
            self.make_din(rules.heard_within);
        }
    }

    fn dash(&mut self, actions: Actions, content: &Content) {
        let is_ready = self.fighter.dash_rest == 0 && !self.fighter.has_dashed;
        if !is_ready || !self.kit.owns(Gear::Dash) || !self.player.buffer.take(Action::Dash) {
            return;
        }
        let (rules, player, fighter) = (&content.combat, &mut self.player, &mut self.fighter);
        player.facing =
            Facing::of(actions.axis(Action::Left, Action::Right)).unwrap_or(player.facing);
        player.let_go_of_ladder();
        fighter.act = Passing::of(Act::Dash, rules.dash.time);
        fighter.dash_rest = self.kit.stats(rules).dash_cooldown.ticks();
        fighter.has_dashed = true;
        if self.kit.wears(Gear::GemHaste) {
            let stacks = fighter.haste.map_or(1, |haste| haste.what + 1);
            fighter.haste = Passing::of(stacks.min(rules.gems.haste.most.0), rules.gems.haste.time);
        }
        if self.kit.wears(Gear::GemDecoy) {
            fighter.decoy = Passing::of((player.at, player.facing), rules.gems.decoy.time);
        }
        self.tell(CombatEvent::Dashed);
    }

    /// Lays a step under a jump in mid-air, and leaves the jump itself to be made from it.
    fn step_on_light(&mut self, content: &Content) {
        let (rules, player) = (&content.combat.light_step, &mut self.player);
        let steps = 1 + u32::from(self.kit.owns(Gear::SecondStep));
        let is_adrift = player.support == Support::Air && player.coyote == 0;
        let can = self.kit.owns(Gear::LightStep) && self.form == Form::Light;
        if can && is_adrift && self.fighter.steps_taken < steps && player.buffer.holds(Action::Jump)
        {
            let size = rules.size.px();
            let step = Bounds::standing(player.at + Vec2::Y * size.y, size);
            let time = if self.kit.owns(Gear::LongHold) { rules.long_time } else { rules.time };
            (self.fighter.light_step, player.coyote) = (Passing::of(step, time), 1);
            self.fighter.steps_taken += 1;
            self.tell(CombatEvent::Stepped);
        }
    }

    fn slam(&mut self, _: &Content) {
        let buffer = &mut self.player.buffer;
        if self.kit.owns(Gear::Slam)
            && self.player.support == Support::Air
            && (buffer.take(Action::Slam)
                || (self.fighter.diving > 0 && buffer.take(Action::Strike)))
        {
            (self.fighter.act, self.fighter.light_step) =
                (Some(Passing { what: Act::Slam, left: 1 }), None);
            self.fighter.struck.clear();
            self.tell(CombatEvent::Dashed);
        }
    }

    fn plunge(&mut self, content: &Content) {
        let (rules, feet) = (&content.combat.slam, self.player.at);
        if self.kit.owns(Gear::SlamGuard) {
            self.fighter.guard = rules.guard_time.ticks();
        }
        let mut blow = Blow { unearths: true, ..Blow::of(rules.damage.0, feet) };
        blow.throws = self.kit.owns(Gear::SlamKnockback).then_some(rules.knockback);
        let met = match self.player.is_grounded() {
            true => self.enemies_touching(Bounds::standing(feet, rules.size.px())),
            false => self.enemies_within(self.player.bounds(&content.tuning.body)),
        };
        for id in self.fighter.not_yet_struck(met) {
            self.land_blow(id, blow, content);
        }
        if !self.player.is_grounded() {
            return;
        }
        self.make_din(rules.heard_within);
        self.tell(CombatEvent::Slammed(feet));
        let underfoot = content.tuning.body.bounds(feet + Vec2::Y, true);
        if self.shatter(Gate::Slam, underfoot, content) {
            self.player.support = Support::Air;
        } else {
            self.fighter.act = None;
        }
    }

    fn heal(&mut self, content: &Content) {
        if !self.player.is_grounded() || !self.player.buffer.take(Action::Heal) {
            return;
        }
        if self.health.hp >= self.max_hp(content) {
            self.refuse(Refusal::Unhurt);
        } else if self.can_afford(content.combat.heal.cost.0) {
            self.fighter.act = Passing::of(Act::Heal, content.combat.heal.time);
            self.tell(CombatEvent::BeganHealing);
        }
    }
}
