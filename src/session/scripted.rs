//! A session while a scenario's script has the controls.

use super::idle_steps::Open;
use super::reload::saved_and_loaded;
use super::{Role, Session};
use crate::base::error::{Error, Result};
use crate::base::named::unknown;
use crate::model::action::Actions;
use crate::model::gear::Gear;
use crate::model::interface::MenuInput;
use crate::observe::Observer;
use crate::scenario::LoadedScenario;
use crate::scenario::command::PlayerCommand;
use crate::scenario::script::{Instant, Script, ScriptCue};
use crate::scenario::step::{Choice, SetUp};
use crate::settings::Settings;
use crate::sim::profile::kit::BuildChange;
use crate::sim::queries::talk::{offers, replies_on_offer};
use crate::sim::queries::things::target;
use crate::sim::story::orders::{Order, hindrance_to};
use crate::sim::world::World;
use crate::sim::world::command::{Cheat, WorldCommand};
use crate::sim::world::digest::Digest;

/// What follows a script's last step.
#[derive(Clone, Copy, PartialEq)]
pub enum Afterwards {
    End,
    HandOver,
}

/// A session's script, and what has come of it.
#[derive(Default)]
pub struct Scripting {
    /// Absent once it has ended.
    pub script: Option<Script>,
    /// Whether the session ends with it.
    ends_session: bool,
    /// The player has paused in the middle of it.
    pub waits: bool,
    /// The first of its steps that have done nothing, and anything else that it is told in passing.
    warnings: Vec<Error>,
    failure: Option<Error>,
}

impl Scripting {
    /// With nobody to hand over to, the fault ends it.
    pub fn fail(&mut self, fault: &Error) {
        self.failure = self.ends_session.then(|| fault.clone());
    }

    pub fn check_tick(&self, tick: u64, world: &World) -> Result<()> {
        self.script
            .as_ref()
            .map_or(Ok(()), |script| script.checks.at_tick(tick, || Digest::of(world)))
    }
}

impl Session {
    /// A session that never reads or writes the player's files.
    pub fn of_scenario(
        staged: LoadedScenario,
        settings: Settings,
        afterwards: Afterwards,
    ) -> Result<Self> {
        let mut session = Self::before_scenario(staged, settings, afterwards);
        session.set_up()?;
        Ok(session)
    }

    /// The same, before even the steps that take no time.
    pub fn before_scenario(
        staged: LoadedScenario,
        mut settings: Settings,
        afterwards: Afterwards,
    ) -> Self {
        if let Some(own) = staged.accessibility {
            settings.accessibility = own.no_harsher_than(settings.accessibility);
        }
        let mut session = Self::new(staged.content, settings, None);
        session.take_up(staged.world, Role::Played);
        session.scripting.ends_session = afterwards == Afterwards::End;
        staged
            .script
            .checks
            .warning()
            .into_iter()
            .for_each(|warning| session.note_warning(warning));
        session.scripting.script = Some(staged.script);
        if session.scripting.ends_session {
            // A script holds and lets go, as keys with releases do.
            session.controls.believe_in_releases();
        }
        session
    }

    pub(super) fn is_scripted(&self) -> bool {
        self.scripting.script.is_some() && !self.scripting.waits
    }

    pub(super) fn cue(&mut self) -> Result<Actions> {
        self.set_up()?;
        let Some(mut script) = self.scripting.script.take() else { return Ok(Actions::default()) };
        let mut actions = Actions::default();
        let cue = script.cue();
        let open = Open { menus: &self.menus, radial: self.radial.is_some() };
        if let Some(cause) =
            cue.as_ref().and_then(|cue| super::idle_steps::why_idle(cue, &self.world, open))
        {
            self.note_idle_step(&script, cause);
        }
        match cue {
            Some(ScriptCue::Tick(own)) => actions = self.route(own),
            Some(ScriptCue::Menu(made)) => self.menu_input(made),
            Some(ScriptCue::Choose(choice)) => {
                self.choose(choice).map_err(|cause| script.blame(cause))?
            }
            None => {}
        }
        actions.pointer = script.pointer;
        self.scripting.script = Some(script);
        Ok(actions)
    }

    pub fn script_warnings(&self) -> &[Error] {
        &self.scripting.warnings
    }

    fn note_idle_step(&mut self, script: &Script, cause: &str) {
        // A recording holds whatever its player tried.
        if !script.checks.are_recorded() {
            self.note_warning(script.warning(cause));
        }
    }

    fn note_warning(&mut self, warning: Error) {
        const MOST: usize = 20;
        if !self.scripting.ends_session {
            self.warn(warning.without_folders().to_string());
        }
        let warnings = &mut self.scripting.warnings;
        if warnings.len() < MOST && !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }

    fn choose(&mut self, choice: Choice) -> Result<(), String> {
        /// A conversation that goes round for ever is left open.
        const MOST_PAGES: usize = 1000;
        let (world, content) = (&self.world, self.content.clone());
        match choice {
            Choice::Order(order) => self.order(order),
            Choice::Verb(words) => {
                let target = target(world, &content)
                    .filter(|target| world.avatar.attention.can_act_on(target.id));
                let offers = offers(world, &target.ok_or("nothing is in reach")?, &content);
                self.order(Order::Verb(pick(
                    "verb",
                    &words,
                    offers.iter().map(|offer| offer.label),
                )?));
            }
            Choice::Reply(words) => {
                self.choose(Choice::Read)?;
                let replies = replies_on_offer(&self.world, &content);
                self.order(Order::Reply(pick(
                    "reply",
                    &words,
                    replies.iter().map(|reply| &**reply.text.get_ref()),
                )?));
            }
            Choice::Read => {
                for _ in 0..MOST_PAGES {
                    if self.world.profile.story.is_reading() {
                        self.steer(MenuInput::Confirm);
                    }
                }
            }
        }
        Ok(())
    }

    /// Carries out the steps that take no time, and notices the script's end.
    pub fn set_up(&mut self) -> Result<()> {
        self.scripting.failure.take().map_or(Ok(()), Err)?;
        let Some(mut script) = self.scripting.script.take_if(|_| !self.scripting.waits) else {
            return Ok(());
        };
        while let Some(step) = script.set_up() {
            match step {
                Instant::SetUp(step, text) => {
                    if !matches!(step, SetUp::MainMenu | SetUp::Type(_)) {
                        self.recorder.note(&text);
                    }
                    if matches!(step, SetUp::Type(_)) && !self.menus.is_typing() {
                        self.note_idle_step(&script, "no text field is selected");
                    }
                    self.carry_out(step).map_err(|cause| script.blame(cause))?;
                    self.answer_events();
                }
                Instant::Command(PlayerCommand::CloseMenus) => {
                    self.recorder.note(&format!("@now {}", PlayerCommand::CloseMenus));
                    self.menus.close_all();
                }
                Instant::Command(PlayerCommand::World(command)) => {
                    if let WorldCommand::Order(order) = command
                        && let Some(cause) = hindrance_to(&self.world, order)
                    {
                        self.note_idle_step(&script, cause);
                    }
                    if let WorldCommand::ChangeBuild(BuildChange::Socket(_, Some(gem))) = &command {
                        let known = self.content.combat.check_gear(&Gear::Gem(gem.clone()));
                        known.map_err(|cause| script.blame(cause))?;
                    }
                    self.perform(command);
                }
            }
        }
        if script.is_finished() {
            script.checks.at_end(self.ticks, || Digest::of(&self.world))?;
        }
        self.over |= script.is_finished() && self.scripting.ends_session;
        self.scripting.script = Some(script).filter(|script| !script.is_finished());
        Ok(())
    }

    fn carry_out(&mut self, step: SetUp) -> Result<()> {
        match step {
            SetUp::Cheat(cheat) => {
                self.world.cheat(&cheat, &self.content)?;
                if matches!(cheat, Cheat::Visit(_)) {
                    self.answer_events();
                }
                if matches!(cheat, Cheat::Visit(_) | Cheat::Goto(_)) {
                    self.observer = Observer::new(&self.world, &self.content);
                }
            }
            SetUp::Reload => {
                let world = saved_and_loaded(&self.world, &self.content, &self.content)?;
                self.take_up(world, Role::Played);
            }
            SetUp::MainMenu => self.open_main_menu(),
            SetUp::Type(text) => text.chars().for_each(|character| self.menus.type_in(character)),
        }
        Ok(())
    }
}

/// The entry with this number, or the first that holds these words.
fn pick<'a>(
    what: &str,
    words: &str,
    labels: impl Iterator<Item = &'a str> + Clone,
) -> Result<usize, String> {
    let is_meant = |(index, label): (usize, &str)| match words.parse::<usize>() {
        Ok(number) => number == index + 1,
        Err(_) => label.to_lowercase().contains(words),
    };
    labels.clone().enumerate().position(is_meant).ok_or_else(|| unknown(what, words, labels))
}
