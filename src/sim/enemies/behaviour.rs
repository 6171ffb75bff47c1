//! What an enemy does between attacks.

use glam::Vec2;

use super::dangers::{Dangers, HarmfulArea};
use super::enemy::{Activity, Enemy};
use super::groups::Standing;
use super::senses::Prey;
use crate::base::geometry::Facing;
use crate::base::units::{TICK, TILE, Ticks};
use crate::content::combat::Combat;
use crate::content::enemies::{EnemyKind, Gait, Idle, Phase, Stimulus, Tactic};
use crate::physics::Space;
use crate::sim::bosses::Mechanic;
use crate::sim::events::{Cause, CombatEvent, Events};

/// Near enough to where it wants to be, so that it does not tremble there.
const SLACK: f32 = TILE / 4.0;

/// One enemy's tick, with the parts of the room that it may touch.
pub struct EnemyTurn<'a> {
    pub enemy: &'a mut Enemy,
    pub kind: &'a EnemyKind,
    pub prey: &'a Prey,
    pub standing: Standing,
    pub space: &'a Space,
    pub mechanic: Option<&'a Mechanic>,
    pub rules: &'a Combat,
    pub dangers: &'a mut Dangers,
    pub events: &'a mut Events,
}

impl<'a> EnemyTurn<'a> {
    pub fn tick(mut self) {
        let enemy = &mut *self.enemy;
        (enemy.was_at, enemy.age) = (enemy.at, enemy.age.saturating_add(1));
        enemy.relight();
        let Enemy { flash, pause, halt, reaction_rest, lit, poise, .. } = enemy;
        *pause = pause.saturating_sub(self.standing.is_commanded.into());
        for left in [flash, pause, halt, reaction_rest, lit, poise] {
            *left = left.saturating_sub(1);
        }
        enemy.be_carried(self.space);
        if !self.heed_light() {
            self.notice();
        }
        match self.enemy.activity {
            _ if self.enemy.is_stone() => {}
            Activity::Roaming | Activity::Buried if self.is_due_a_phase() => {
                self.begin_next_phase()
            }
            Activity::Roaming | Activity::Buried => self.roam(),
            Activity::WindingUp(_) | Activity::Attacking(_) => self.carry_on_attacking(),
            Activity::Landing { rests, is_exposed } => self.land(rests, is_exposed),
            // Its lamp is lit again, so it does not stay down.
            Activity::Recovering { is_exposed: true, .. }
                if self.kind.lamp.is_some() && self.enemy.is_shut() =>
            {
                self.resume()
            }
            Activity::Recovering { lasts, .. }
            | Activity::Roaring { lasts }
            | Activity::Dodging { lasts, .. }
            | Activity::Staggered { lasts, .. }
            | Activity::Bound { lasts }
            | Activity::Frightened { lasts }
                if self.enemy.age >= lasts =>
            {
                self.resume()
            }
            Activity::Dodging { speed, .. } | Activity::Staggered { speed, .. } => {
                self.enemy.travel(Vec2::X * speed * TICK, self.space);
            }
            Activity::Frightened { .. } => self.flee(),
            Activity::Recovering { .. } | Activity::Roaring { .. } | Activity::Bound { .. } => {}
        }
        let keeps_its_line = self.enemy.attack().is_some_and(|(_, plan)| plan.from != plan.to);
        if self.phase().behaviour.tactic == Tactic::Follow
            && self.enemy.tether().is_none()
            && !keeps_its_line
        {
            self.enemy.suspicion.into_iter().for_each(|suspicion| self.hover_by(suspicion.at));
        }
        if !self.flies() && !self.is_leaping() {
            self.enemy.fall(self.rules.enemies.gravity.px_per_second(), self.space);
        }
        if self.kind.prickly && self.enemy.tether().is_none() {
            let cause = Some(Cause(self.kind.id.clone(), None));
            self.dangers.areas.push(HarmfulArea::for_a_tick(self.enemy.bounds(), 1, cause));
        }
    }

    pub(super) fn phase(&self) -> &'a Phase {
        &self.kind.phases[self.enemy.phase]
    }

    pub(super) fn flies(&self) -> bool {
        self.phase().behaviour.flies()
    }

    fn is_due_a_phase(&self) -> bool {
        self.kind.phase_at(self.enemy.hp, self.enemy.difficulty) > self.enemy.phase
    }

    /// One at a time, so that a heavy blow skips none.
    fn begin_next_phase(&mut self) {
        self.enemy.enter_phase(self.enemy.phase + 1);
        self.enemy.react(Stimulus::Entered, self.prey.body.feet(), &self.rules.enemies.dodge);
        if self.kind.is_boss() {
            self.enemy.begin(Activity::Roaring { lasts: self.rules.enemies.roar_time.ticks() });
        }
        self.events.push(CombatEvent::PhaseBegan);
    }

    fn resume(&mut self) {
        if let Activity::Recovering { pause, .. } = self.enemy.activity {
            let pace = self.kind.hard(self.enemy.difficulty).map_or(1.0, |hard| hard.pace.0);
            self.enemy.pause = (pause.unwrap_or(self.phase().pause).ticks() as f32 / pace) as u32;
        }
        self.enemy.begin(Activity::at_ease(self.phase()));
    }

    fn roam(&mut self) {
        let Some(suspicion) = self.enemy.suspicion else { return self.pass_time() };
        if self.enemy.is_shut() {
            self.enemy.pause = self.enemy.pause.min(self.rules.enemies.shut_pause.ticks());
        }
        if self.try_counter(suspicion.at) || !self.face(suspicion.at) {
            return;
        }
        if self.enemy.is_drawn() {
            return self.go_to_light(suspicion.at);
        }
        if self.dodges_an_approach() || (suspicion.is_fresh() && self.try_attack(suspicion.at)) {
            return;
        }
        match self.phase().behaviour.tactic {
            Tactic::Hold | Tactic::Follow => {}
            Tactic::Hover | Tactic::Soar => self.hover_by(suspicion.at),
            Tactic::Chase => self.stalk(suspicion.at, false),
            Tactic::KeepDistance => self.stalk(suspicion.at, true),
        }
    }

    fn pass_time(&mut self) {
        match self.phase().behaviour.idle {
            _ if self.kind.is_boss() || self.enemy.lies_in_wait => {}
            Idle::Patrol => self.patrol(),
            Idle::Watch if self.enemy.age.is_multiple_of(self.rules.enemies.watch_time.ticks()) => {
                self.enemy.facing = self.enemy.facing.reversed()
            }
            Idle::Watch | Idle::Wait => {}
        }
    }

    /// It stands a moment at each end of its beat, and turns as it sets off again.
    fn patrol(&mut self) {
        let (speed, way) = (self.phase().speeds[0].px_per_second(), self.enemy.facing.sign());
        let is_on_beat = (self.enemy.at.x - self.enemy.home.x) * way < self.enemy.paces;
        if self.enemy.halt == 1 {
            self.enemy.facing = self.enemy.facing.reversed();
        } else if self.enemy.halt == 0 && !(is_on_beat && self.step(speed * way)) {
            self.enemy.halt = self.rules.enemies.turn_time.ticks();
        }
        if self.flies() {
            let climb = (self.enemy.home.y - self.enemy.at.y).clamp(-speed * TICK, speed * TICK);
            self.enemy.travel(Vec2::Y * climb, self.space);
        }
    }

    fn stalk(&mut self, at: Vec2, backs_off: bool) {
        let wanted = self.phase().keeps.map_or(self.kind.size.x / 2.0 + TILE, |keeps| keeps.x);
        let spare = (at.x - self.enemy.at.x).abs() - wanted - self.room_for_others();
        let backs_off = backs_off || self.standing.rank > 0;
        let speed = self.alert_speed() * self.enemy.facing.sign();
        if self.enemy.halt == 0 && (spare > SLACK || (backs_off && spare < -SLACK)) {
            self.step(speed * spare.signum());
        }
    }

    /// It goes right under it, so that it can be led on to a treadle. A boss only stares.
    fn go_to_light(&mut self, at: Vec2) {
        let way = at - self.enemy.at;
        if self.flies() {
            self.enemy.travel(way.clamp_length_max(self.alert_speed() * TICK), self.space);
        } else if way.x.abs() > SLACK && !self.kind.is_boss() {
            self.step(self.alert_speed() * way.x.signum());
        }
    }

    /// How much farther off it keeps, for those that go before it.
    fn room_for_others(&self) -> f32 {
        self.standing.rank as f32 * self.rules.enemies.groups.spacing.px()
    }

    /// Takes its station to one side of `at`: the side that it is on, if there is room there.
    fn hover_by(&mut self, at: Vec2) {
        self.face(at);
        let keeps = self.phase().keeps.unwrap_or_default() + Vec2::X * self.room_for_others();
        let level = match self.phase().behaviour.tactic {
            Tactic::Soar => self.enemy.home.y,
            _ if at == self.prey.body.feet() => self.prey.ground.y,
            _ => at.y,
        };
        let station = |side: Facing| Vec2::new(at.x + side.sign() * keeps.x, level - keeps.y);
        let [near, far] = [self.enemy.facing.reversed(), self.enemy.facing].map(station);
        let is_cornered = !self.enemy.fits(near, self.space) && self.enemy.fits(far, self.space);
        let way = if is_cornered { far } else { near } - self.enemy.at;
        // A boss that has been left behind hurries, so that it stays in view.
        let hurry = if self.kind.is_boss() { (way.length() / (3.0 * TILE)).max(1.0) } else { 1.0 };
        let step = way.clamp_length_max(self.alert_speed() * TICK * hurry);
        // It climbs over a wall that keeps it far from its station.
        let before = self.enemy.at.x;
        if !self.enemy.travel(step, self.space)
            && self.enemy.at.x == before
            && way.x.abs() > 2.0 * TILE
        {
            self.enemy.travel(-Vec2::Y * (step.length() + step.y.max(0.0)), self.space);
        }
    }

    /// Reacts to a player who has come near enough to swing.
    fn dodges_an_approach(&mut self) -> bool {
        let (rules, feet) = (&self.rules.enemies.dodge, self.prey.body.feet());
        if feet.distance(self.enemy.at)
            <= rules.within.px() + f32::from(self.prey.is_swinging) * TILE
        {
            self.enemy.react(Stimulus::Approached, feet, rules);
        }
        matches!(self.enemy.activity, Activity::Dodging { .. })
    }

    fn flee(&mut self) {
        let away = Facing::of(self.enemy.at.x - self.prey.body.feet().x);
        self.enemy.facing = away.unwrap_or(self.enemy.facing);
        self.step(self.alert_speed() * self.enemy.facing.sign());
    }

    fn land(&mut self, rests: Ticks, is_exposed: bool) {
        self.enemy.fall(self.rules.enemies.gravity.px_per_second(), self.space);
        if self.enemy.is_grounded(self.space) {
            self.enemy.begin(Activity::Recovering { lasts: rests, is_exposed, pause: None });
        }
    }

    /// Returns whether it is facing that way yet.
    fn face(&mut self, at: Vec2) -> bool {
        let enemy = &mut *self.enemy;
        let is_behind = (at.x - enemy.at.x) * enemy.facing.sign() < -SLACK;
        enemy.turning = if is_behind { enemy.turning + 1 } else { 0 };
        if enemy.turning > self.kind.turns_in.map_or(0, |time| time.ticks()) {
            (enemy.facing, enemy.turning) = (enemy.facing.reversed(), 0);
        }
        enemy.turning == 0
    }

    fn alert_speed(&self) -> f32 {
        self.phase().speeds[1].px_per_second()
    }

    /// Goes sideways for a tick, of its own accord. Returns whether it could.
    fn step(&mut self, speed: f32) -> bool {
        self.phase().behaviour.gait != Gait::Still
            && self.enemy.travel(Vec2::X * speed * TICK, self.space)
    }
}
