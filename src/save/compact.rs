//! How runs and explored ground are written, which is most of a save. Each is checked as it is
//! read, while the line is still known.

use serde::{Deserialize, Serialize};

use crate::base::units::Ticks;
use crate::content::map::LONGEST_SIDE;
use crate::model::run::Run;
use crate::sim::sight::explored::Explored;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "Deltas", try_from = "Deltas")]
pub struct SavedRun(Run);

/// A start, then `[dx, dy, ticks]` for each later point, in hundredths of a px.
#[derive(Serialize, Deserialize)]
struct Deltas {
    start: [i32; 2],
    steps: Vec<(i32, i32, Ticks)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "Spans", try_from = "Spans")]
pub struct SavedExplored(Explored);

/// For each row, the columns at which unexplored turns to explored and back.
type Spans = Vec<Vec<usize>>;

impl From<Run> for SavedRun {
    fn from(run: Run) -> Self {
        Self(run)
    }
}

impl From<SavedRun> for Run {
    fn from(saved: SavedRun) -> Self {
        saved.0
    }
}

impl From<SavedRun> for Deltas {
    fn from(SavedRun(run): SavedRun) -> Self {
        let (start, steps) = run.to_deltas();
        Self { start, steps }
    }
}

impl TryFrom<Deltas> for SavedRun {
    type Error = String;

    fn try_from(deltas: Deltas) -> Result<Self, String> {
        Run::from_deltas(deltas.start, deltas.steps).map(Self)
    }
}

impl From<Explored> for SavedExplored {
    fn from(explored: Explored) -> Self {
        Self(explored)
    }
}

impl From<SavedExplored> for Explored {
    fn from(saved: SavedExplored) -> Self {
        saved.0
    }
}

impl From<SavedExplored> for Spans {
    fn from(SavedExplored(explored): SavedExplored) -> Self {
        let turns = |row: &Vec<bool>| {
            let seen = |x: usize| row.get(x).copied().unwrap_or(false);
            (0..=row.len()).filter(|x| seen(*x) != seen(x.wrapping_sub(1))).collect()
        };
        explored.rows.iter().map(turns).collect()
    }
}

impl TryFrom<Spans> for SavedExplored {
    type Error = String;

    fn try_from(spans: Spans) -> Result<Self, String> {
        let fits = |row: &Vec<usize>| {
            row.is_sorted() && row.last().is_none_or(|last| *last <= LONGEST_SIDE)
        };
        if spans.len() > LONGEST_SIDE || !spans.iter().all(fits) {
            return Err("explored ground is out of order, or larger than any room".into());
        }
        let row = |turns: Vec<usize>| {
            turns.into_iter().enumerate().fold(Vec::new(), |mut row, (index, until)| {
                row.resize(until, index % 2 == 1);
                row
            })
        };
        Ok(Self(Explored { rows: spans.into_iter().map(row).collect() }))
    }
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;

    #[test]
    fn a_run_is_saved_as_deltas_and_comes_back_the_same() {
        let mut run = Run::starting_at(vec2(48.5, 96.0));
        run.push(vec2(98.75, 90.0), 13);
        let json = serde_json::to_string(&SavedRun(run.clone())).unwrap();
        assert_eq!(json, r#"{"start":[4850,9600],"steps":[[5025,-600,13]]}"#);
        assert_eq!(serde_json::from_str::<SavedRun>(&json).unwrap().0, run);
    }
}
