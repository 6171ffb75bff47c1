//! Where each kept run's ghost is.

use glam::Vec2;

use crate::base::geometry::{Facing, tile_of};
use crate::base::units::{TILE, Ticks};
use crate::content::Tile;
use crate::content::game_file::Pose;
use crate::content::terrain::Terrain;
use crate::content::tuning::{Ghosts, Tuning};
use crate::model::run::Run;

#[derive(Clone, Debug, Default)]
pub struct Playback {
    /// One for each run, going round and round, and then those that have set off as company.
    walkers: Vec<Walker>,
    /// Since the player came in, and since a ghost was last near them.
    elapsed: u64,
    alone: Ticks,
}

#[derive(Clone, Debug)]
struct Walker {
    run: usize,
    /// How far into its run it would have been when the player came in.
    head_start: f64,
    /// When it set off, if it walks its run only once.
    set_off: Option<u64>,
}

pub struct Ghost {
    /// The index of its run.
    pub run: usize,
    pub at: Vec2,
    pub facing: Facing,
    pub pose: Pose,
    /// Ticks into its run.
    pub age: u64,
    /// 0 at either end of the run, so that the loop does not jump.
    pub presence: f32,
}

impl Playback {
    /// Starts each ghost a few steps before or after the point where its run passes the player,
    /// the newest nearest. Ghosts walk as fast as the player, who would never meet one that
    /// started far away.
    pub fn staggered(runs: &[Run], player: Vec2, tuning: &Ghosts) -> Self {
        let gap = tuning.stagger_time.ticks() as f32;
        let mut free: Vec<f32> =
            (1..=runs.len() + 4).flat_map(|n| [n as f32 * gap, n as f32 * -gap]).collect();
        let mut walkers = Vec::new();
        for (index, run) in runs.iter().enumerate().rev() {
            let passes = run.nearest(player).1;
            let still_walking = 0.0..=run.duration() as f32 - 2.0 * gap;
            let slot = free.iter().position(|offset| still_walking.contains(&(passes + offset)));
            let head_start = f64::from(passes + free.remove(slot.unwrap_or(0)));
            walkers.insert(0, Walker { run: index, head_start, set_off: None });
        }
        Self { walkers, elapsed: 0, alone: 0 }
    }

    /// Sends a ghost after a player who is on a run and has none in view. `heading` is their speed
    /// sideways.
    pub fn tick(&mut self, runs: &[Run], player: Vec2, heading: f32, tuning: &Tuning) {
        /// Looking for a run is dear, and need not be done on every tick.
        const GLANCE: u64 = 4;
        let ghosts = &tuning.ghosts;
        self.elapsed += 1;
        let elapsed = self.elapsed as f64;
        let place = |walker: &Walker| {
            let run = runs.get(walker.run)?;
            Some(run.moment(walker.tick(run, elapsed, ghosts)?).at)
        };
        self.walkers.retain(|walker| {
            walker.set_off.is_none()
                || place(walker).is_some_and(|at| at.distance(player) < ghosts.fade_to.px())
        });
        let is_in_view = |at: Vec2| (at - player).abs().cmple(ghosts.in_view.px()).all();
        self.alone = match self.walkers.iter().filter_map(place).any(is_in_view) {
            true => 0,
            false => self.alone.saturating_add(1),
        };
        if self.alone < ghosts.escort_wait.ticks() || !self.elapsed.is_multiple_of(GLANCE) {
            return;
        }
        let is_overdue = self.alone >= ghosts.company_wait.ticks();
        let company = runs.iter().enumerate().rev().filter_map(|(index, run)| {
            let (distance, passes) = run.nearest(player);
            let is_alike = run.moment(passes).velocity.x * heading > 0.0;
            let has_way_left =
                passes + 2.0 * (ghosts.fade_time.ticks() as f32) < run.duration() as f32;
            let is_due = distance <= tuning.routine.strayed_beyond.px() && (is_alike || is_overdue);
            (is_due && has_way_left).then_some((!is_alike, index, passes))
        });
        if let Some((_, run, passes)) = company.min_by_key(|(is_unlike, ..)| *is_unlike) {
            let behind = (passes - ghosts.escort_gap.ticks() as f32).max(0.0);
            let head_start = f64::from(behind) - elapsed * f64::from(ghosts.speed.0);
            self.walkers.push(Walker { run, head_start, set_off: Some(self.elapsed) });
        }
    }

    /// As they were `lag` of a tick ago.
    pub fn ghosts(&self, runs: &[Run], lag: f32, terrain: &Terrain, tuning: &Ghosts) -> Vec<Ghost> {
        let (fade, elapsed) = (tuning.fade_time.ticks(), self.elapsed as f64 - f64::from(lag));
        let ghost = |walker: &Walker| {
            let run = runs.get(walker.run)?;
            let tick = walker.tick(run, elapsed, tuning)?;
            let moment = run.moment(tick);
            let (at, pose) = posed(moment.at, moment.velocity, terrain);
            let arrived =
                walker.set_off.map_or(1.0, |since| (elapsed - since as f64) as f32 / fade as f32);
            Some(Ghost {
                run: walker.run,
                at,
                facing: Facing::of(moment.heading).unwrap_or(Facing::Right),
                pose,
                age: tick as u64,
                presence: presence(tick, length_of(run, tuning), fade).min(arrived),
            })
        };
        self.walkers.iter().filter_map(ghost).collect()
    }
}

impl Walker {
    /// How far into its run it is, unless it has finished.
    fn tick(&self, run: &Run, elapsed: f64, tuning: &Ghosts) -> Option<f32> {
        let played = self.head_start + elapsed * f64::from(tuning.speed.0);
        let length = f64::from(length_of(run, tuning));
        (self.set_off.is_none() || played < length).then_some(played.rem_euclid(length) as f32)
    }
}

/// Long enough to fade in and out.
fn length_of(run: &Run, tuning: &Ghosts) -> Ticks {
    run.duration().max(4 * tuning.fade_time.ticks())
}

fn presence(tick: f32, duration: Ticks, fade: Ticks) -> f32 {
    (tick.min(duration as f32 - tick) / fade as f32).clamp(0.0, 1.0)
}

/// A run holds only positions, so the pose is read off the ground that it passes over.
fn posed(at: Vec2, velocity: Vec2, terrain: &Terrain) -> (Vec2, Pose) {
    const DAWDLE: f32 = 0.6;
    let column = tile_of(at.x);
    if velocity.y.abs() > velocity.x.abs()
        && terrain.tile(column, tile_of(at.y - 1.0)) == Tile::Ladder
    {
        return (at, Pose::Climb);
    }
    // The straight line between two points cuts corners, so feet near the ground are put on it.
    let row = tile_of(at.y + TILE / 3.0);
    let ground = row as f32 * TILE;
    if !terrain.is_footing(column, row) || (ground - at.y).abs() > TILE / 3.0 {
        return (at, if velocity.y < 0.0 { Pose::Jump } else { Pose::Fall });
    }
    let pose = match (terrain.tile(column, row - 2), velocity.length() < DAWDLE) {
        (Tile::Solid, _) => Pose::Crawl,
        (_, true) => Pose::Idle,
        (_, false) => Pose::Run,
    };
    (Vec2::new(at.x, ground), pose)
}
