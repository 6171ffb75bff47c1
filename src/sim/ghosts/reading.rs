//! What proximity and the hour do to colour and sight.

use super::memory::RoomMemory;
use crate::base::geometry::lerp;
use crate::content::tuning::Tuning;

/// The values of the formulas at one instant, before any easing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading {
    pub proximity: f32,
    pub saturation: f32,
    /// What saturation is inside an echo zone.
    pub echo_saturation: f32,
    pub vignette: f32,
}

impl Reading {
    pub fn take(proximity: f32, time: f32, memory: &RoomMemory, tuning: &Tuning) -> Self {
        let (drain, variations) = (&tuning.drain, &tuning.variations);
        let off_the_path = lerp(drain.saturation[0].0, drain.saturation[1].0, time);
        let habit = memory.habit.min(variations.habit_most.0) as f32 * variations.habit_step.0;
        let on_the_path = lerp((drain.vignette[0].0 + habit).min(1.0), drain.vignette[1].0, time);
        Self {
            proximity,
            saturation: lerp(off_the_path, 1.0, proximity),
            echo_saturation: lerp(variations.echo_saturation.0, 1.0, proximity),
            vignette: if memory.runs.is_empty() { 0.0 } else { on_the_path * proximity },
        }
    }
}
