//! How near a position is to the paths of a room's runs.

use glam::Vec2;

use crate::base::geometry::smoothstep;
use crate::content::room::Room;
use crate::content::tuning::Tuning;
use crate::model::options::{Falloff, ProximityModel, ProximityRule};
use crate::model::run::Run;

/// From 0, far from every run, to 1. A room with no runs gives 1.
pub fn proximity(rule: ProximityRule, at: Vec2, runs: &[Run], room: &Room, tuning: &Tuning) -> f32 {
    if runs.is_empty() {
        return 1.0;
    }
    let reach = room.reach.unwrap_or(tuning.proximity.reach_px).0;
    let closeness = |distance: f32| {
        let linear = (1.0 - distance / reach).clamp(0.0, 1.0);
        match rule.falloff {
            Falloff::Linear => linear,
            Falloff::EaseInOut => smoothstep(0.0, 1.0, linear),
        }
    };
    match rule.model {
        ProximityModel::Worn => {
            runs.iter().map(|run| closeness(run.nearest(at).0)).sum::<f32>() / runs.len() as f32
        }
        ProximityModel::Average => {
            let window = tuning.proximity.average_window_px.0;
            let nearby = runs.iter().flat_map(Run::points).filter(|p| (p.x - at.x).abs() < window);
            let (sum, count) = nearby.fold((Vec2::ZERO, 0), |(sum, n), p| (sum + p, n + 1));
            if count == 0 { 0.0 } else { closeness((sum / count as f32).distance(at)) }
        }
    }
}
