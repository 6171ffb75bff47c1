//! Where each kept run's ghost is.

use glam::Vec2;

use crate::base::geometry::{Facing, tile_of};
use crate::base::units::{TILE, Ticks};
use crate::content::Tile;
use crate::content::game_file::Pose;
use crate::content::terrain::Terrain;
use crate::content::tuning::Ghosts;
use crate::model::run::Run;

/// How far into its run each ghost was when the player came in.
#[derive(Clone, Debug, Default)]
pub struct Playback {
    head_starts: Vec<f32>,
}

pub struct Ghost {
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
        let mut head_starts = vec![0.0; runs.len()];
        for (index, run) in runs.iter().enumerate().rev() {
            let passes = run.nearest(player).1;
            let still_walking = 0.0..=run.duration() as f32 - 2.0 * gap;
            let slot = free.iter().position(|offset| still_walking.contains(&(passes + offset)));
            head_starts[index] = passes + free.remove(slot.unwrap_or(0));
        }
        Self { head_starts }
    }

    pub fn ghosts(
        &self,
        runs: &[Run],
        elapsed: f64,
        terrain: &Terrain,
        tuning: &Ghosts,
    ) -> Vec<Ghost> {
        let fade = tuning.fade_time.ticks();
        let ghost = |(run, head_start): (&Run, &f32)| {
            let duration = run.duration().max(4 * fade);
            let played = f64::from(*head_start) + elapsed * f64::from(tuning.speed.0);
            let tick = played.rem_euclid(f64::from(duration)) as f32;
            let moment = run.moment(tick);
            let (at, pose) = posed(moment.at, moment.velocity, terrain);
            let facing = Facing::of(moment.heading).unwrap_or(Facing::Right);
            Ghost { at, facing, pose, age: tick as u64, presence: presence(tick, duration, fade) }
        };
        runs.iter().zip(&self.head_starts).map(ghost).collect()
    }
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
