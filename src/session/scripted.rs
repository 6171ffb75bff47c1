//! A session while a scenario's script has the controls.

use std::path::Path;

use super::{Role, Session};
use crate::base::error::{Error, Result};
use crate::input::action::Actions;
use crate::observe::Observer;
use crate::save::format::Save;
use crate::scenario::script::{Cue, Script, SetUp};
use crate::scenario::{Staged, within};
use crate::settings::Settings;

/// What follows a script's last step.
#[derive(Clone, Copy, PartialEq)]
pub enum Afterwards {
    End,
    HandOver,
}

impl Session {
    /// A session that never reads or writes the player's files.
    pub fn of_scenario(staged: Staged, settings: Settings, afterwards: Afterwards) -> Result<Self> {
        let mut session = Self::new(staged.content, settings, None);
        session.take_up(staged.world, Role::Scenario);
        session.script = Some(staged.script);
        session.hands_over = afterwards == Afterwards::HandOver;
        if !session.hands_over {
            // A script holds and lets go, as keys with releases do.
            session.controls.believe_in_releases();
        }
        session.set_up()?;
        Ok(session)
    }

    pub(super) fn is_scripted(&self) -> bool {
        self.script.is_some() && !self.script_waits
    }

    pub(super) fn cue(&mut self) -> Result<Actions> {
        self.set_up()?;
        Ok(match self.script.as_mut().and_then(Script::cue) {
            Some(Cue::Tick(actions)) => self.route(actions),
            Some(Cue::Menu(made)) => {
                self.in_menus(|menus, context| menus.make(made, context));
                Actions::default()
            }
            None => Actions::default(),
        })
    }

    /// Carries out the steps that take no time, and notices the script's end.
    pub(super) fn set_up(&mut self) -> Result<()> {
        let Some(mut script) = self.script.take_if(|_| !self.script_waits) else { return Ok(()) };
        while let Some(step) = script.set_up() {
            self.carry_out(step).map_err(|cause| script.blame(cause))?;
            self.answer_events();
        }
        self.over |= script.is_finished() && !self.hands_over;
        self.script = Some(script).filter(|script| !script.is_finished());
        Ok(())
    }

    fn carry_out(&mut self, step: SetUp) -> Result<()> {
        match step {
            SetUp::Goto(at) => {
                let at = within(self.content.room(&self.world.room), at).map_err(Error::new)?;
                self.world.put_player_at(at, &self.content);
                self.world.fairy.rejoin(&self.world.player, &self.content.tuning.fairy);
                self.observer = Observer::new(&self.world, &self.content);
            }
            SetUp::Hurt(damage) => self.world.hurt(damage, &self.content),
            SetUp::Reload => {
                let name = "scenario".parse().map_err(Error::new)?;
                let json = Save::of(&self.world, name, &self.content).to_json();
                let mut world = Save::parse(Path::new("@reload"), &json)?.into_world(&self.content);
                // These belong to the scenario, not to a save.
                world.clock.keep_hold_of(&self.world.clock);
                (world.start, world.proximity_rule) =
                    (self.world.start.clone(), self.world.proximity_rule);
                self.take_up(world, Role::Scenario);
            }
            SetUp::MainMenu => self.open_main_menu(),
            SetUp::Type(text) => text.chars().for_each(|character| self.menus.type_in(character)),
        }
        Ok(())
    }
}
