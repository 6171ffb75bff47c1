//! One tick of running, jumping and climbing.

use glam::Vec2;

use super::body::Player;
use crate::base::geometry::{Facing, approach, tile_of};
use crate::base::units::{TICK, TILE};
use crate::content::Tile;
use crate::content::terrain::{SKIN, Terrain};
use crate::content::tuning::Tuning;
use crate::model::action::{Action, Actions};
use crate::model::character::{Stance, Support};
use crate::physics::{Body, Mask, Space, Surface, carry};
use crate::sim::events::{Event, Events, MachineEvent};

/// Less than a tile a tick, so that no speed carries a body through a wall.
pub(super) const LONGEST_STEP: f32 = TILE - 2.0;

/// What moves the body on this tick. Speeds are in px a second.
#[derive(Clone, Copy)]
pub enum Drive {
    /// The player's own keys, at so many times the stance's speed.
    Own {
        pace: f32,
    },
    /// Only the speed that it has, and gravity.
    Coasting,
    Dashing(f32),
    Plunging(f32),
    /// On a line to a ring.
    Hauled(Vec2),
}

pub struct Movement<'a> {
    pub drive: Drive,
    /// It bears weight where nothing else does.
    pub light_step: Option<Surface>,
    pub mask: Mask,
    /// Prone has been learnt.
    pub can_lie: bool,
    pub player: &'a mut Player,
    pub actions: Actions,
    pub space: &'a Space,
    pub tuning: &'a Tuning,
    pub events: &'a mut Events,
}

impl Movement<'_> {
    pub fn tick(mut self) {
        self.be_carried();
        self.change_stance();
        match self.drive {
            Drive::Own { pace } => self.steer(pace),
            Drive::Coasting => {
                self.step_sideways();
                self.fall();
            }
            Drive::Dashing(speed) => {
                self.player.velocity = Vec2::X * speed;
                self.step_sideways();
            }
            Drive::Plunging(speed) => {
                self.player.velocity = Vec2::Y * speed;
                self.descend((speed * TICK).min(LONGEST_STEP));
            }
            Drive::Hauled(velocity) => {
                let step = (velocity * TICK).clamp_length_max(LONGEST_STEP);
                self.player.at = self.space.slide(self.body(), step);
                (self.player.velocity, self.player.support) = (velocity, Support::Air);
            }
        }
    }

    fn be_carried(&mut self) {
        let (carried, player) = (carry(self.space, self.body()), &mut *self.player);
        if player.is_climbing() {
            return player.lent = 0.0;
        }
        player.at = carried.at;
        if carried.is_lifted {
            player.velocity.y = player.velocity.y.min(0.0);
        }
        match carried.ride {
            Some(step) => player.lent = step.x,
            None if player.is_grounded() => player.lent = 0.0,
            None => self.player.at = self.space.slide(self.body(), Vec2::X * self.player.lent),
        }
    }

    fn steer(&mut self, pace: f32) {
        self.grab_ladder();
        if self.swim(pace) {
            return;
        }
        self.jump();
        if let Support::Ladder { column } = self.player.support {
            return self.climb(column);
        }
        self.drop_through();
        self.duck();
        self.run(pace);
        self.fall();
    }

    fn change_stance(&mut self) {
        let (before, player) = (self.player.chosen_stance, &mut *self.player);
        if player.buffer.take(Action::Stance) {
            player.chosen_stance = player.chosen_stance.stepped_down(self.can_lie);
        }
        if player.buffer.take(Action::StanceUp) {
            player.chosen_stance = player.chosen_stance.stepped_up();
        }
        if player.chosen_stance != before {
            self.events.push(Event::ChangedStance);
        }
    }

    fn grab_ladder(&mut self) {
        let player = &*self.player;
        if player.is_flat {
            return;
        }
        // Holding Up through a jump must not catch the ladder that was just left.
        let up = player.buffer.holds(Action::Up)
            || (self.actions.holds(Action::Up) && player.velocity.y >= 0.0);
        let row = match (player.support, up, self.actions.holds(Action::Down)) {
            (Support::Ladder { .. }, ..)
            | (_, false, false)
            | (Support::Air | Support::Water, false, _) => return,
            (_, true, _) => tile_of(player.at.y - 1.0),
            (Support::Ground, false, true) => tile_of(player.at.y + 1.0),
        };
        let off_centre = |column: i32| (centre_of(column) - player.at.x).abs();
        let within_reach = |column: &i32| {
            self.terrain().tile(*column, row) == Tile::Ladder
                && off_centre(*column) <= self.tuning.jump.ladder_reach_px.0 as f32
                && self.fits(player.at.with_x(centre_of(*column)))
        };
        let here = tile_of(player.at.x);
        if let Some(column) = [here, here - 1, here + 1].into_iter().find(within_reach) {
            self.player.support = Support::Ladder { column };
            self.player.velocity = Vec2::ZERO;
            self.player.buffer.take(Action::Up);
            self.player.buffer.take(Action::Down);
        }
    }

    fn climb(&mut self, column: i32) {
        let vertical = self.actions.axis(Action::Up, Action::Down);
        let speed = self.tuning.speed.climb.px_per_second();
        self.player.coyote = self.tuning.jump.coyote_time.ticks();
        self.player.velocity.y = vertical * speed;
        if vertical == 0.0 && self.actions.axis(Action::Left, Action::Right) != 0.0 {
            self.player.support = Support::Air;
            return;
        }
        self.player.at.x = approach(self.player.at.x, centre_of(column), 2.0 * speed * TICK);
        if self.player.columns(&self.tuning.body) != (column..=column) {
            return;
        }
        let next =
            self.player.at + Vec2::Y * (vertical * speed * TICK).clamp(-LONGEST_STEP, LONGEST_STEP);
        let row = tile_of(next.y);
        match self.terrain().tile(column, row) {
            Tile::Solid | Tile::Platform if vertical > 0.0 => self.stand_on(row),
            _ if !self.fits(next) => {}
            Tile::Ladder => self.player.at = next,
            _ if vertical < 0.0 => self.stand_on(row + 1),
            _ if vertical > 0.0 => self.player.support = Support::Air,
            _ => {}
        }
    }

    fn jump(&mut self) {
        let player = &mut *self.player;
        let supported = player.support != Support::Air || player.coyote > 0;
        if supported && player.buffer.take(Action::Jump) {
            player.velocity.y = -self.tuning.jump.launch_speed();
            (player.support, player.coyote, player.is_launched) = (Support::Air, 0, false);
            self.events.push(Event::Jumped);
        }
    }

    fn drop_through(&mut self) {
        if self.player.is_grounded()
            && self.player.buffer.holds(Action::Down)
            && self.fits(self.player.at + Vec2::Y * (1.0 + SKIN))
        {
            self.player.buffer.take(Action::Down);
            self.player.at.y += 1.0;
            self.player.support = Support::Air;
            self.player.coyote = 0;
        }
    }

    pub(super) fn run(&mut self, pace: f32) {
        let (run, steered) = (&self.tuning.run, self.actions.axis(Action::Left, Action::Right));
        let player = &mut *self.player;
        player.is_flung &=
            steered == 0.0 && player.support == Support::Air && !self.actions.holds(Action::Down);
        let direction = if player.is_flung { player.facing.sign() } else { steered };
        let top_speed = match player.support {
            Support::Water => self.tuning.swim.speed.px_per_second(),
            _ => self.tuning.speed.of(player.stance()).px_per_second(),
        };
        let braking = direction * player.velocity.x < 0.0 || direction * pace == 0.0;
        let change_time = match (player.is_grounded(), braking) {
            (false, _) => run.air_time,
            (true, true) => run.stop_time,
            (true, false) => run.start_time,
        };
        let change = top_speed.max(player.velocity.x.abs()) * change_time.per_tick();
        player.velocity.x = approach(player.velocity.x, direction * top_speed * pace, change);
        for (action, side) in [(Action::FaceLeft, Facing::Left), (Action::FaceRight, Facing::Right)]
        {
            if player.buffer.take(action) {
                player.facing = side;
            }
        }
        player.facing = Facing::of(direction).unwrap_or(player.facing);
        self.step_sideways();
    }

    fn step_sideways(&mut self) {
        let step = (self.player.velocity.x * TICK).clamp(-LONGEST_STEP, LONGEST_STEP);
        if step == 0.0 {
            return;
        }
        let next = self.player.at + Vec2::X * step;
        if self.would_break_cover(next) {
            return self.player.velocity.x = 0.0;
        }
        if self.player.chosen_stance == Stance::Careful && self.player.is_grounded() {
            let toes = [0.0, self.tuning.body.half_width() * step.signum()];
            if !toes
                .into_iter()
                .any(|ahead| self.space.has_footing_at(self.mask, next + Vec2::new(ahead, 1.0)))
            {
                self.player.velocity.x = 0.0;
                return;
            }
        }
        let sweep = self.space.sweep(self.body(), Vec2::X * step);
        let ledge = sweep.obstacle.map(|wall| next.with_y(wall.min.y)).filter(|ledge| {
            let is_just_short = next.y - ledge.y <= self.tuning.jump.ledge_boost_px.0 as f32;
            self.player.velocity.y >= 0.0 && is_just_short && self.fits(*ledge)
        });
        self.player.at = ledge.unwrap_or(sweep.at);
        if sweep.obstacle.is_some() && ledge.is_none() {
            self.player.velocity.x = 0.0;
        }
    }

    fn fall(&mut self) {
        let (jump, before) = (&self.tuning.jump, self.player.velocity.y);
        self.player.is_launched &= before < self.tuning.jump.hang_speed.px_per_second();
        let weight =
            match (before < 0.0, self.actions.holds(Action::Jump) || self.player.is_launched) {
                (true, false) => jump.cut_gravity.0,
                (false, true) if before < jump.hang_speed.px_per_second() => jump.hang_gravity.0,
                _ => 1.0,
            };
        let after = before + jump.gravity() * weight * TICK;
        self.player.velocity.y = after.min(self.tuning.speed.fall.px_per_second());
        // The mean of the two speeds makes the arc exact, so the jump is as high as it is tuned.
        let step =
            ((before + self.player.velocity.y) / 2.0 * TICK).clamp(-LONGEST_STEP, LONGEST_STEP);
        if step < 0.0 { self.rise(step) } else { self.descend(step) }
    }

    fn rise(&mut self, step: f32) {
        let (next, sweep) =
            (self.player.at + Vec2::Y * step, self.space.sweep(self.body(), Vec2::Y * step));
        self.player.at = sweep.at;
        if sweep.obstacle.is_none() {
            return;
        }
        // A nudge never goes against the way that the player is steering.
        let steering = self.actions.axis(Action::Left, Action::Right);
        let nudges =
            (1..=self.tuning.jump.corner_nudge_px.0).flat_map(|px| [px as f32, -(px as f32)]);
        let mut ways =
            nudges.filter(|nudge| nudge * steering >= 0.0).map(|nudge| next + Vec2::X * nudge);
        match ways.find(|way| self.fits(*way)) {
            Some(way) => self.player.at = way,
            None => self.player.velocity.y = 0.0,
        }
    }

    fn descend(&mut self, step: f32) {
        let sweep = self.space.sweep(self.body(), Vec2::Y * step);
        let light = self.light_step.filter(|light| light.catches(self.body(), sweep.at.y));
        if let Some(footing) = sweep.obstacle.or(light.map(|light| light.bounds)) {
            if self.player.support == Support::Air {
                self.events.push(Event::Landed { speed: self.player.velocity.y });
            }
            self.stand_at(footing.min.y);
            let bounce =
                self.space.surface_under(self.body()).map_or(0.0, |surface| surface.bounce);
            if bounce > 0.0 {
                self.player.launch(bounce, &self.tuning.jump);
                self.events.push(MachineEvent::Sprang);
            }
        } else {
            self.player.at = sweep.at;
            if self.player.support == Support::Air {
                self.player.coyote = self.player.coyote.saturating_sub(1);
            }
            self.player.support = Support::Air;
        }
    }

    fn stand_on(&mut self, row: i32) {
        self.stand_at(row as f32 * TILE);
    }

    fn stand_at(&mut self, level: f32) {
        self.player.at.y = level;
        self.player.velocity.y = 0.0;
        (self.player.support, self.player.is_launched) = (Support::Ground, false);
        self.player.coyote = self.tuning.jump.coyote_time.ticks();
    }

    pub(super) fn body(&self) -> Body {
        self.player.body(self.mask, &self.tuning.body)
    }

    fn terrain(&self) -> &Terrain {
        self.space.terrain(self.mask)
    }

    fn fits(&self, feet: Vec2) -> bool {
        self.space.fits(self.body(), feet)
    }
}

fn centre_of(column: i32) -> f32 {
    (column as f32 + 0.5) * TILE
}
