//! Plays a scenario's steps as if they were a controller.

use std::collections::VecDeque;
use std::fmt::Display;
use std::path::PathBuf;
use std::sync::Arc;

use glam::Vec2;
use toml::Spanned;

use super::command::PlayerCommand;
use super::recording::Checks;
use super::step::{Choice, SetUp, Step};
use crate::base::error::{Error, Result};
use crate::base::source::Source;
use crate::base::units::Ticks;
use crate::model::action::{Action, Actions};
use crate::model::interface::MenuInput;

/// About four and a half hours of play.
pub const MOST_TICKS: u64 = 1_000_000;

#[derive(Clone, Debug)]
pub struct Script {
    path: PathBuf,
    /// Each with its line and its text.
    steps: VecDeque<(Step, usize, String)>,
    pub checks: Arc<Checks>,
    /// Of the step that was last given out.
    line: usize,
    text: String,
    ticks_into_step: Ticks,
    held: Vec<Action>,
    newly_held: Vec<Action>,
    pub pointer: Option<Vec2>,
}

/// A step that takes no ticks.
pub enum Instant {
    /// With its text.
    SetUp(SetUp, String),
    Command(PlayerCommand),
}

pub enum ScriptCue {
    Tick(Actions),
    Menu(MenuInput),
    Choose(Choice),
}

impl Script {
    pub fn parse(source: &Source, written: &[Spanned<String>]) -> Result<Self> {
        let (mut steps, mut ticks) = (VecDeque::new(), 0);
        // Lines are counted on from the last step, since a scenario may have many thousands.
        let (mut line, mut counted) = (1, 0);
        for text in written {
            let start = text.span().start;
            line += source.text.get(counted..start).map_or(0, |gap| gap.matches('\n').count());
            counted = start;
            let step: Step =
                text.get_ref().parse().map_err(|cause: String| source.blame_line(line, cause))?;
            ticks += u64::from(step.ticks());
            if ticks > MOST_TICKS {
                return Err(source.blame_line(line, too_long()));
            }
            steps.push_back((step, line, text.get_ref().clone()));
        }
        let path = source.path.clone();
        Ok(Self {
            path,
            steps,
            checks: Arc::default(),
            line: 1,
            text: String::new(),
            ticks_into_step: 0,
            held: Vec::new(),
            newly_held: Vec::new(),
            pointer: None,
        })
    }

    /// The next set-up step, if one is due before the next tick.
    pub fn set_up(&mut self) -> Option<Instant> {
        while self.steps.front()?.0.ticks() == 0 {
            let step;
            (step, self.line, self.text) = self.steps.pop_front()?;
            match step {
                Step::SetUp(set_up) => return Some(Instant::SetUp(set_up, self.text.clone())),
                Step::Now(command) => return Some(Instant::Command(command)),
                Step::Hold(actions) => self.newly_held.extend(actions),
                Step::Release(actions) => {
                    self.held.retain(|action| !actions.contains(action));
                    self.newly_held.retain(|action| !actions.contains(action));
                }
                Step::Point(at) => self.pointer = at,
                Step::Play { .. } | Step::Menu(_) | Step::Choose(_) => {}
            }
        }
        None
    }

    /// What happens on the next tick. Call `set_up` until it gives nothing first.
    pub fn cue(&mut self) -> Option<ScriptCue> {
        let mut actions = Actions::default();
        self.held.iter().for_each(|action| actions.hold(*action));
        self.newly_held.iter().for_each(|action| actions.press(*action));
        self.held.append(&mut self.newly_held);
        self.held.sort();
        self.held.dedup();
        let (step, line, text) = self.steps.front()?;
        self.line = *line;
        self.text.clone_from(text);
        let cue = match step {
            Step::Menu(made) => ScriptCue::Menu(*made),
            Step::Choose(choice) => ScriptCue::Choose(choice.clone()),
            Step::Play { actions: own, kept, .. } => {
                kept.iter().for_each(|action| actions.hold(*action));
                let act = if self.ticks_into_step == 0 { Actions::press } else { Actions::hold };
                own.iter().for_each(|action| act(&mut actions, *action));
                ScriptCue::Tick(actions)
            }
            _ => ScriptCue::Tick(actions),
        };
        self.ticks_into_step += 1;
        if self.ticks_into_step >= step.ticks() {
            self.steps.pop_front();
            self.ticks_into_step = 0;
        }
        Some(cue)
    }

    /// Adds a step, after which a recording's last hash no longer holds.
    pub fn push(&mut self, text: &str) -> Result<()> {
        let step: Step = text.parse().map_err(Error::new)?;
        if self.ticks() + u64::from(step.ticks()) > MOST_TICKS {
            return Err(Error::new(too_long()));
        }
        let line = self.steps.back().map_or(1, |(_, line, _)| *line);
        self.steps.push_back((step, line, text.to_owned()));
        Arc::make_mut(&mut self.checks).last = None;
        Ok(())
    }

    pub fn ticks(&self) -> u64 {
        self.steps.iter().map(|(step, ..)| u64::from(step.ticks())).sum()
    }

    pub fn is_finished(&self) -> bool {
        self.steps.is_empty()
    }

    /// An error at the step that was last given out.
    pub fn blame(&self, cause: impl Display) -> Error {
        Error::at_line(&self.path, self.line, cause)
    }

    /// Says that the step that was last given out has done nothing.
    pub fn warning(&self, cause: &str) -> Error {
        self.blame(format!("warning: the step `{}` did nothing: {cause}", self.text))
    }
}

fn too_long() -> String {
    format!("the steps pass the limit of {MOST_TICKS} ticks")
}
