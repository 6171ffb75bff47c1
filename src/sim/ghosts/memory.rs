//! What a room remembers of the player.

use super::visit::Visit;
use crate::content::room::Room;
use crate::content::tuning::Tuning;
use crate::model::run::Run;

#[derive(Clone, Debug, PartialEq)]
pub struct RoomMemory {
    /// Oldest first. A room's authored runs start here and are pushed out like any other.
    pub runs: Vec<Run>,
    /// How many runs in a row have kept to the path.
    pub habit: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    Left,
    Died,
}

impl RoomMemory {
    pub fn authored(room: &Room) -> Self {
        Self { runs: room.first_runs(), habit: 0 }
    }

    pub fn keep(&mut self, visit: Visit, ending: Ending, tuning: &Tuning) {
        let mean_proximity = visit.mean_proximity();
        let run = visit.into_run();
        let ghosts = &tuning.ghosts;
        if run.length() < ghosts.short_run.px()
            && run.first().distance(run.last()) <= ghosts.near_start.px()
        {
            return;
        }
        if ending == Ending::Left && !self.runs.is_empty() {
            let variations = &tuning.variations;
            let kept_to_the_path = mean_proximity >= variations.habit_threshold.0;
            let grown = self.habit.saturating_add(1).min(variations.habit_most.0);
            self.habit = if kept_to_the_path { grown } else { 0 };
        }
        self.add(run, tuning);
    }

    pub fn add(&mut self, run: Run, tuning: &Tuning) {
        self.runs.push(run);
        self.runs.drain(..self.runs.len().saturating_sub(tuning.ghosts.kept_runs.0 as usize));
    }
}
