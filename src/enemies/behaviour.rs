//! What an enemy does between attacks.

use glam::Vec2;

use super::{Activity, Turn};
use crate::base::geometry::Facing;
use crate::base::units::{TICK, TILE, Ticks};
use crate::content::enemies::Behaviour;

/// Near enough to where it wants to be, so that it does not tremble there.
const SLACK: f32 = TILE / 4.0;

impl Turn<'_> {
    pub(super) fn tick(mut self) {
        let enemy = &mut *self.enemy;
        (enemy.was_at, enemy.age) = (enemy.at, enemy.age.saturating_add(1));
        for left in [&mut enemy.flash, &mut enemy.pause, &mut enemy.halt, &mut enemy.dodge_rest] {
            *left = left.saturating_sub(1);
        }
        self.notice();
        match self.enemy.doing {
            Activity::Roaming | Activity::Buried => self.roam(),
            Activity::WindingUp(_) | Activity::Attacking(_) => self.carry_on_attacking(),
            Activity::Landing { rests } => self.land(rests),
            Activity::Recovering { lasts }
            | Activity::Dodging { lasts, .. }
            | Activity::Staggered { lasts, .. }
            | Activity::Bound { lasts }
            | Activity::Frightened { lasts }
                if self.enemy.age >= lasts =>
            {
                self.resume()
            }
            Activity::Dodging { speed, .. } | Activity::Staggered { speed, .. } => {
                drop(self.step(speed))
            }
            Activity::Frightened { .. } => self.flee(),
            Activity::Recovering { .. } | Activity::Bound { .. } => {}
        }
        if self.kind.behaviour == Behaviour::Haunt && !self.enemy.is_tethered() {
            self.enemy.suspicion.into_iter().for_each(|suspicion| self.hover_by(suspicion.at));
        }
        if !self.kind.flies() && !self.is_leaping() {
            self.enemy.fall(self.rules.enemies.gravity.px_per_second(), self.terrain);
        }
    }

    fn resume(&mut self) {
        if matches!(self.enemy.doing, Activity::Recovering { .. }) {
            let pace = self.kind.hard(self.enemy.difficulty).map_or(1.0, |hard| hard.pace.0);
            self.enemy.pause = (self.kind.pause.ticks() as f32 / pace) as u32;
        }
        self.enemy.begin(Activity::at_ease(self.kind));
    }

    fn roam(&mut self) {
        let Some(suspicion) = self.enemy.suspicion else { return self.pass_time() };
        self.face(suspicion.at);
        if self.dodge() || (suspicion.is_fresh() && self.try_attack(suspicion.at)) {
            return;
        }
        match self.kind.behaviour {
            Behaviour::Stand | Behaviour::Haunt => {}
            Behaviour::Fly => self.hover_by(suspicion.at),
            _ if self.enemy.halt > 0 => {}
            Behaviour::Patrol | Behaviour::DodgeAndLeap | Behaviour::BurrowAndShoot => {
                self.stalk(suspicion.at)
            }
        }
    }

    fn pass_time(&mut self) {
        let (rules, enemy) = (&self.rules.enemies, &mut *self.enemy);
        match self.kind.behaviour {
            _ if self.kind.boss.is_some() => {}
            Behaviour::BurrowAndShoot | Behaviour::Haunt => {}
            Behaviour::Stand if enemy.age.is_multiple_of(rules.watch_time.ticks()) => {
                enemy.facing = enemy.facing.reversed()
            }
            Behaviour::Stand => {}
            Behaviour::Patrol | Behaviour::DodgeAndLeap | Behaviour::Fly => self.patrol(),
        }
    }

    /// It stands a moment at each end of its beat, and turns as it sets off again.
    fn patrol(&mut self) {
        let (speed, way) = (self.easy_speed(), self.enemy.facing.sign());
        let is_on_beat = (self.enemy.at.x - self.enemy.home.x) * way < self.enemy.paces;
        if self.enemy.halt == 1 {
            self.enemy.facing = self.enemy.facing.reversed();
        } else if self.enemy.halt == 0 && !(is_on_beat && self.step(speed * way)) {
            self.enemy.halt = self.rules.enemies.turn_time.ticks();
        }
        if self.kind.flies() {
            let climb = (self.enemy.home.y - self.enemy.at.y).clamp(-speed * TICK, speed * TICK);
            self.enemy.glide(Vec2::Y * climb, self.terrain);
        }
    }

    /// Closes on `at`, and backs off again if it is of a kind that keeps its distance.
    fn stalk(&mut self, at: Vec2) {
        let wanted =
            self.kind.keeps.map_or(self.enemy.size.x / 2.0 + TILE, |keeps| keeps.tiles_to_px().x);
        let spare = (at.x - self.enemy.at.x).abs() - wanted;
        let speed = self.alert_speed() * self.enemy.facing.sign();
        if spare > SLACK {
            self.step(speed);
        } else if spare < -SLACK && self.kind.behaviour == Behaviour::BurrowAndShoot {
            self.step(-speed);
        }
    }

    /// Takes its station to one side of `at`: the side that it is on, if there is room there.
    fn hover_by(&mut self, at: Vec2) {
        self.face(at);
        let keeps = self.kind.keeps.map_or(Vec2::ZERO, |keeps| keeps.tiles_to_px());
        let level = if at == self.quarry.body.feet() { self.quarry.ground.y } else { at.y };
        let station = |side: Facing| Vec2::new(at.x + side.sign() * keeps.x, level - keeps.y);
        let [near, far] = [self.enemy.facing.reversed(), self.enemy.facing].map(station);
        let is_cornered =
            !self.enemy.fits(near, self.terrain) && self.enemy.fits(far, self.terrain);
        let way = if is_cornered { far } else { near } - self.enemy.at;
        // A boss that has been left behind hurries, so that it stays in view.
        let hurry =
            if self.kind.boss.is_some() { (way.length() / (3.0 * TILE)).max(1.0) } else { 1.0 };
        let step = way.clamp_length_max(self.alert_speed() * TICK * hurry);
        // It climbs over a wall that keeps it far from its station.
        let before = self.enemy.at.x;
        if !self.enemy.glide(step, self.terrain)
            && self.enemy.at.x == before
            && way.x.abs() > 2.0 * TILE
        {
            self.enemy.glide(-Vec2::Y * (step.length() + step.y.max(0.0)), self.terrain);
        }
    }

    /// Hops clear of a player who has come near enough to swing.
    fn dodge(&mut self) -> bool {
        let (rules, feet) = (&self.rules.enemies.dodge, self.quarry.body.feet());
        let within = rules.within.px() + f32::from(self.quarry.is_swinging) * TILE;
        let dodges = self.kind.behaviour == Behaviour::DodgeAndLeap
            && self.enemy.dodge_rest == 0
            && feet.distance(self.enemy.at) <= within;
        if dodges {
            let (speed, lasts) = self.enemy.slide_from(feet, rules.distance, rules.time);
            self.enemy.dodge_rest = rules.cooldown.ticks();
            self.enemy.begin(Activity::Dodging { speed, lasts });
        }
        dodges
    }

    fn flee(&mut self) {
        self.face(self.quarry.body.feet());
        self.enemy.facing = self.enemy.facing.reversed();
        if self.kind.behaviour != Behaviour::Stand {
            self.step(self.alert_speed() * self.enemy.facing.sign());
        }
    }

    fn land(&mut self, rests: Ticks) {
        self.enemy.fall(self.rules.enemies.gravity.px_per_second(), self.terrain);
        if self.enemy.is_grounded(self.terrain) {
            self.enemy.begin(Activity::Recovering { lasts: rests });
        }
    }

    fn face(&mut self, at: Vec2) {
        if (at.x - self.enemy.at.x).abs() > SLACK {
            self.enemy.facing = Facing::of(at.x - self.enemy.at.x).unwrap_or(self.enemy.facing);
        }
    }

    fn easy_speed(&self) -> f32 {
        self.kind.speeds[0].px_per_second()
    }

    fn alert_speed(&self) -> f32 {
        self.kind.speeds[1].px_per_second()
    }

    /// Goes sideways for a tick. Returns whether it could.
    fn step(&mut self, speed: f32) -> bool {
        match self.kind.flies() {
            true => self.enemy.glide(Vec2::X * speed * TICK, self.terrain),
            false => self.enemy.walk(speed * TICK, self.terrain),
        }
    }
}
