//! How near a position is to the paths of a room's runs.

use glam::Vec2;
use serde::Serialize;

use super::run::Run;
use crate::base::geometry::smoothstep;
use crate::base::named::named_enum;
use crate::content::room::Room;
use crate::content::tuning::Tuning;

named_enum! {
    pub enum ProximityModel as "proximity model" {
        /// The mean closeness to each run's line.
        Worn = "worn",
        /// Closeness to the mean of the points nearby in x.
        Average = "average",
    }
}

named_enum! {
    pub enum Falloff as "falloff" { Linear = "linear", EaseInOut = "ease-in-out" }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct ProximityRule {
    pub model: ProximityModel,
    pub falloff: Falloff,
}

impl ProximityRule {
    pub fn chosen(
        model: Option<ProximityModel>,
        falloff: Option<Falloff>,
        tuning: &Tuning,
    ) -> Self {
        Self {
            model: model.unwrap_or(tuning.proximity.model),
            falloff: falloff.unwrap_or(tuning.proximity.falloff),
        }
    }

    /// From 0, far from every run, to 1. A room with no runs gives 1.
    pub fn measure(self, at: Vec2, runs: &[Run], room: &Room, tuning: &Tuning) -> f32 {
        if runs.is_empty() {
            return 1.0;
        }
        let reach = room.reach.unwrap_or(tuning.proximity.reach_px).0;
        let closeness = |distance: f32| {
            let linear = (1.0 - distance / reach).clamp(0.0, 1.0);
            match self.falloff {
                Falloff::Linear => linear,
                Falloff::EaseInOut => smoothstep(0.0, 1.0, linear),
            }
        };
        match self.model {
            ProximityModel::Worn => {
                runs.iter().map(|run| closeness(run.nearest(at).0)).sum::<f32>() / runs.len() as f32
            }
            ProximityModel::Average => {
                let window = tuning.proximity.average_window_px.0;
                let nearby =
                    runs.iter().flat_map(Run::points).filter(|p| (p.x - at.x).abs() < window);
                let (sum, count) = nearby.fold((Vec2::ZERO, 0), |(sum, n), p| (sum + p, n + 1));
                if count == 0 { 0.0 } else { closeness((sum / count as f32).distance(at)) }
            }
        }
    }
}
