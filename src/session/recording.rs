//! Everything but a tick that a player does to the world goes through here, so that it can be recorded.

use toml_edit::{DocumentMut, value};

use super::{Role, Session};
use crate::base::error::Result;
use crate::base::source::Source;
use crate::model::action::Actions;
use crate::model::cue::Cue;
use crate::scenario::LoadedScenario;
use crate::scenario::command::PlayerCommand;
use crate::scenario::recording::Recording;

impl Session {
    /// Records each game that is taken up from now on, over the one before. `scenario` is the one
    /// that the session has been made from, if any.
    pub fn record_to(&mut self, mut recording: Recording, scenario: Option<&Source>) -> Result<()> {
        if let Some(source) = scenario {
            recording.begin(&LoadedScenario::opening_of(source)?);
        }
        self.recording = Some(recording);
        Ok(())
    }

    pub(super) fn perform(&mut self, command: PlayerCommand) {
        self.record(&format!("@now {command}"));
        let (world, content) = (&mut self.world, &*self.content);
        match command {
            PlayerCommand::Order(order) => {
                world.obey(order, content);
                world.refocus(content);
            }
            PlayerCommand::TurnPage => {
                world.read_on(content);
                world.refocus(content);
            }
            PlayerCommand::SelectReply(index) => world.select_reply(|_| index as isize, content),
            PlayerCommand::SelectNextReply => world.select_reply(|now| now as isize + 1, content),
            PlayerCommand::SelectPreviousReply => {
                world.select_reply(|now| now as isize - 1, content)
            }
            PlayerCommand::HighlightVerb(index) => world.attention.verb = index,
            PlayerCommand::Look(at) => {
                world.attention.pointer = Some(at);
                world.refocus(content);
            }
            PlayerCommand::Learn(action) => world.learn_lessons(|key| key == action, content),
            PlayerCommand::BuildChange(refit) => {
                let is_done = world.kit.refit(refit, &content.combat);
                self.sounds.play(if is_done { Cue::Pocket } else { Cue::Failure });
            }
            PlayerCommand::ReturnToLantern => world.return_to_lantern(content),
            PlayerCommand::Travel(place) => {
                _ = place.exists_in(content) && world.travel_to(&place, content)
            }
            PlayerCommand::Refight(boss) => world.begin_refight(&boss, content),
            PlayerCommand::Measure(rule) => world.proximity_rule = rule,
            PlayerCommand::Assist(assists) => world.assists = assists,
            PlayerCommand::CloseMenus => self.menus.close_all(),
        }
        self.answer_events();
    }

    pub(super) fn record(&mut self, step: &str) {
        self.recorder().into_iter().for_each(|recording| recording.note(step));
    }

    pub(super) fn record_tick(&mut self, actions: Actions) {
        self.recorder().into_iter().for_each(|recording| recording.tick(actions));
    }

    pub(super) fn record_outcome(&mut self) {
        let Some(hash) = self.recorder().is_some().then(|| self.world.hash()) else { return };
        let Some(recording) = self.recorder() else { return };
        let (is_due, is_full) = (recording.check(hash), recording.is_full());
        if is_full {
            self.end_recording();
        } else if is_due {
            self.write_recording_or_warn();
        }
    }

    /// Starts the game just taken up again from `opening`, so that it is as a replay will find it.
    pub(super) fn begin_recording(&mut self, opening: impl FnOnce(&mut DocumentMut)) {
        let Some(recording) = &mut self.recording else { return };
        let (mut document, rule) = (DocumentMut::new(), self.world.proximity_rule);
        opening(&mut document);
        (document["proximity"], document["falloff"]) =
            (value(rule.model.to_string()), value(rule.falloff.to_string()));
        match LoadedScenario::new(
            &Source::new("recording", &document.to_string()),
            (*self.content).clone(),
        ) {
            Ok(staged) => {
                recording.begin(&document);
                self.world = staged.world;
            }
            Err(cause) => self.warn(cause.to_string()),
        }
    }

    pub(super) fn write_recording(&self) -> Result<()> {
        let recording = self.recording.as_ref().filter(|_| !matches!(self.role, Role::Backdrop));
        recording.map_or(Ok(()), |recording| recording.write(self.world.hash()))
    }

    pub(super) fn write_recording_or_warn(&mut self) {
        if let Err(cause) = self.write_recording() {
            self.warn(cause.to_string());
        }
    }

    pub(super) fn end_recording(&mut self) {
        if self.recording.is_some() {
            self.notify(self.content.words.play.recording_ended.to_string());
            self.write_recording_or_warn();
            self.recording = None;
        }
    }

    /// Nothing is recorded behind the main menu.
    fn recorder(&mut self) -> Option<&mut Recording> {
        self.recording.as_mut().filter(|_| !matches!(self.role, Role::Backdrop))
    }
}
