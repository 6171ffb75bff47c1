//! A session while a scenario's script has the controls.

use super::reload::saved_and_loaded;
use super::{Role, Session};
use crate::base::error::{Error, Result};
use crate::base::ids::ThingId;
use crate::base::named::{Named, unknown};
use crate::combat::kit::Gear;
use crate::model::action::{Action, Actions};
use crate::model::interface::MenuInput;
use crate::observe::Observer;
use crate::scenario::command::PlayerCommand;
use crate::scenario::script::{Choice, Cue, Instant, Script, SetUp};
use crate::scenario::{LoadedScenario, within};
use crate::settings::Settings;
use crate::story::orders::{IN_DIALOGUE, NO_DIALOGUE, Order};

/// What follows a script's last step.
#[derive(Clone, Copy, PartialEq)]
pub enum Afterwards {
    End,
    HandOver,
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
        session.take_up(staged.world, Role::Scenario);
        session.script = Some(staged.script);
        session.hands_over = afterwards == Afterwards::HandOver;
        if !session.hands_over {
            // A script holds and lets go, as keys with releases do.
            session.controls.believe_in_releases();
        }
        session
    }

    pub(super) fn is_scripted(&self) -> bool {
        self.script.is_some() && !self.script_waits
    }

    pub(super) fn check_for_drift(&self) -> Result<()> {
        self.script
            .as_ref()
            .map_or(Ok(()), |script| script.checks.at_tick(self.ticks, || self.world.hash()))
    }

    pub(super) fn cue(&mut self) -> Result<Actions> {
        self.set_up()?;
        let Some(mut script) = self.script.take() else { return Ok(Actions::default()) };
        let mut actions = Actions::default();
        let cue = script.cue();
        if let Some(cause) = cue.as_ref().and_then(|cue| self.hindrance_to(cue)) {
            self.note_idle_step(&script, cause);
        }
        match cue {
            Some(Cue::Tick(own)) => actions = self.route(own),
            Some(Cue::Menu(made)) => self.menu_input(made),
            Some(Cue::Choose(choice)) => {
                self.choose(choice).map_err(|cause| script.blame(cause))?
            }
            None => {}
        }
        actions.pointer = script.pointer;
        self.script = Some(script);
        Ok(actions)
    }

    /// The first of the script's steps that have done nothing.
    pub fn idle_steps(&self) -> &[Error] {
        &self.idle_steps
    }

    fn note_idle_step(&mut self, script: &Script, cause: &str) {
        const MOST: usize = 20;
        // A recording holds whatever its player tried.
        if script.checks.are_recorded() {
            return;
        }
        let warning = script.warning(cause);
        if self.hands_over {
            self.warn(warning.without_folders().to_string());
        }
        if self.idle_steps.len() < MOST && !self.idle_steps.contains(&warning) {
            self.idle_steps.push(warning);
        }
    }

    fn hindrance_to(&self, cue: &Cue) -> Option<&'static str> {
        let is_talking = self.world.story.conversation.is_some() && self.radial.is_none();
        match cue {
            Cue::Choose(Choice::Verb(_)) => self.world.hindrance_to(Order::Verb(0)),
            Cue::Choose(Choice::Order(order)) => self.world.hindrance_to(*order),
            Cue::Choose(Choice::Read) => {
                self.world.story.conversation.is_none().then_some(NO_DIALOGUE)
            }
            Cue::Choose(Choice::Reply(_)) => None,
            Cue::Menu(_) => (!self.menus.is_open() && !self.is_waiting())
                .then_some("no menu or dialogue is open"),
            Cue::Tick(actions) => {
                let mut pressed = Action::ALL
                    .iter()
                    .copied()
                    .filter(|action| actions.presses(*action))
                    .peekable();
                pressed.peek()?;
                if self.menus.is_open() {
                    return pressed
                        .all(|action| MenuInput::of_action(action).is_none())
                        .then_some("a menu is open");
                }
                let steers = |action| {
                    matches!(action, Action::Pause | Action::Journal)
                        || matches!(
                            self.input_while_waiting(action),
                            Some(MenuInput::Up | MenuInput::Down | MenuInput::Confirm)
                        )
                };
                if is_talking {
                    return (!pressed.any(steers)).then_some(IN_DIALOGUE);
                }
                let lacks = |action| {
                    Gear::for_action(action).is_some_and(|gear| !self.world.kit.owns(gear))
                };
                pressed.all(lacks).then_some("the player has not got that ability")
            }
        }
    }

    fn choose(&mut self, choice: Choice) -> Result<(), String> {
        /// A conversation that goes round for ever is left open.
        const MOST_PAGES: usize = 1000;
        let (world, content) = (&self.world, self.content.clone());
        match choice {
            Choice::Order(order) => self.order(order),
            Choice::Verb(words) => {
                let target = world.target(&content).filter(|target| world.can_act_on(target));
                let offers = world.offers(&target.ok_or("nothing is in reach")?, &content);
                self.order(Order::Verb(pick(
                    "verb",
                    &words,
                    offers.iter().map(|offer| offer.label),
                )?));
            }
            Choice::Reply(words) => {
                self.choose(Choice::Read)?;
                let replies = self.world.replies(&content);
                self.order(Order::Reply(pick(
                    "reply",
                    &words,
                    replies.iter().map(|reply| &**reply.text.get_ref()),
                )?));
            }
            Choice::Read => {
                for _ in 0..MOST_PAGES {
                    if self.world.is_reading() {
                        self.steer(MenuInput::Confirm);
                    }
                }
            }
        }
        Ok(())
    }

    fn visit(&mut self, id: &ThingId) -> Result<()> {
        let nowhere = || Error::new(format!("`{id}` is not in any room"));
        let place = self.world.whereabouts(id, &self.content).ok_or_else(nowhere)?;
        self.world.enter(&place, &self.content);
        self.world.rest_cursor_on(id);
        self.answer_events();
        self.observer = Observer::new(&self.world, &self.content);
        Ok(())
    }

    /// Carries out the steps that take no time, and notices the script's end.
    pub fn set_up(&mut self) -> Result<()> {
        let Some(mut script) = self.script.take_if(|_| !self.script_waits) else { return Ok(()) };
        while let Some(step) = script.set_up() {
            match step {
                Instant::SetUp(step, text) => {
                    if !matches!(step, SetUp::MainMenu | SetUp::Type(_)) {
                        self.record(&text);
                    }
                    if matches!(step, SetUp::Type(_)) && !self.menus.is_typing() {
                        self.note_idle_step(&script, "no text field is selected");
                    }
                    self.carry_out(step).map_err(|cause| script.blame(cause))?;
                    self.answer_events();
                }
                Instant::PlayerCommand(command) => {
                    if let PlayerCommand::Order(order) = command
                        && let Some(cause) = self.world.hindrance_to(order)
                    {
                        self.note_idle_step(&script, cause);
                    }
                    self.perform(command);
                }
            }
        }
        if script.is_finished() {
            script.checks.at_end(self.ticks, || self.world.hash())?;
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
                self.world.refocus(&self.content);
                self.world.fairy.rejoin(&self.world.player, &self.content.tuning.fairy);
                self.observer = Observer::new(&self.world, &self.content);
            }
            SetUp::Visit(id) => self.visit(&id)?,
            SetUp::Do(consequence) => {
                self.content.check_consequence(&consequence).map_err(Error::new)?;
                self.world.apply(&consequence, &self.content);
            }
            SetUp::Hurt(damage) => self.world.hurt(damage, &self.content),
            SetUp::Flow(amount) => {
                self.world.add_flow(amount as f32 - self.world.flow, &self.content)
            }
            SetUp::Reload => {
                let world = saved_and_loaded(&self.world, &self.content, &self.content)?;
                self.take_up(world, Role::Scenario);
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
