//! Decides whom a key is for: a menu, a conversation, the radial or the world.

use super::Session;
use super::credits::Tour;
use crate::base::named::Named;
use crate::base::units::{Seconds, TICKS_PER_SECOND};
use crate::input::held::HeldKey;
use crate::input::{Feature, Input};
use crate::menu::{Command, FULLSCREEN, Page};
use crate::model::action::{Action, Actions};
use crate::model::gear::Ability;
use crate::model::interface::MenuInput;
use crate::model::key::Key;
use crate::sim::queries::reach::door_in_reach;
use crate::sim::queries::talk::lessons_due;
use crate::sim::world::command::WorldCommand;

impl Session {
    /// For a session that a key has begun, which may still be down.
    pub fn carry_on_from(&mut self, held_key: HeldKey) {
        self.held_key = held_key;
    }

    #[cfg(test)]
    pub fn held_key(&self) -> &HeldKey {
        &self.held_key
    }

    pub(super) fn press(&mut self, key: Key) {
        self.controls.turn_to(key.device());
        let acts_once = !self.controls.has_releases() && self.acts_once(key);
        self.typing = false;
        if let Some(judged) = self.held_key.judge(key, acts_once, &self.content.tuning.press_only) {
            self.key_down(key, judged == Input::Repeat(key));
        }
    }

    pub(super) fn time_keys(&mut self) {
        let tick = Seconds(1.0 / (TICKS_PER_SECOND as f32 * self.speed()));
        let taps = self.held_key.taps_after(tick, &self.content.tuning.press_only);
        taps.for_each(|key| self.key_down(key, false));
    }

    /// Whether holding `key` should do no more than pressing it, as things now stand.
    fn acts_once(&self, key: Key) -> bool {
        match self.settings.keys.action(key) {
            _ if self.menus.is_open() => self.menus.acts_once(key, &self.menu_context()),
            _ if self.world.staging.is_some() => true,
            action if self.is_waiting() => {
                let made = MenuInput::of_key(key).or(action.and_then(MenuInput::of_action));
                !matches!(
                    made,
                    Some(MenuInput::Up | MenuInput::Down | MenuInput::Left | MenuInput::Right)
                )
            }
            // Or it would go back through the door that it came in by.
            Some(Action::Up) => door_in_reach(&self.world, &self.content).is_some(),
            Some(action) => action.acts_once(),
            None => true,
        }
    }

    pub(super) fn key_down(&mut self, key: Key, repeated: bool) {
        self.typing = self.menus.is_typing();
        self.controls.turn_to(key.device());
        if key == Key::Function(11) && !repeated && self.features.contains(&Feature::Window) {
            return self.obey(Command::Change(FULLSCREEN, 1));
        }
        let is_in_play = !self.menus.is_open() && !self.is_waiting();
        match (self.action_of(key), key) {
            (Some(Action::Pause), _) if self.is_scripted() && !repeated => self.interrupt(),
            _ if self.is_scripted() || Tour::has_just_begun(self.tour.as_ref(), &self.menus) => {}
            (Some(action), _) if repeated && is_in_play => self.controls.hold(key, action),
            (action, _)
                if self.world.staging.is_some() && is_in_play && action != Some(Action::Pause) =>
            {
                action.into_iter().for_each(|action| self.controls.hold(key, action));
                if !repeated {
                    self.ask_to_skip_scene();
                }
            }
            _ if repeated && self.acts_once(key) => {}
            _ if self.menus.is_open() => self.in_menus(|menus, context| menus.key(key, context)),
            (None, Key::Char(digit @ '1'..='9')) => self.number(digit as usize - '1' as usize),
            (Some(action), _) if self.takes_action(action, MenuInput::of_key(key)) => {}
            (Some(action), _) => {
                self.controls.press(key, action);
                self.heed_lessons(action);
            }
            (None, _) if self.is_waiting() => {
                MenuInput::of_key(key).into_iter().for_each(|made| self.steer(made))
            }
            (None, _) => {}
        }
    }

    fn action_of(&self, key: Key) -> Option<Action> {
        let (keys, can_scout) = (&self.settings.keys, self.world.profile.kit.can(Ability::Scout));
        let scouts = |action: Action| can_scout && action == keys.for_scouting(key.device());
        keys.action(key).map(|action| if scouts(action) { Action::Scout } else { action })
    }

    /// A key that was already on its way as the scene began skips nothing.
    pub(super) fn ask_to_skip_scene(&mut self) {
        let grace = self.content.tuning.interface.scene_grace.ticks();
        if self.world.staging.as_ref().is_some_and(|staging| staging.age >= grace) {
            self.perform(WorldCommand::SkipScene);
        }
    }

    /// Gives a script's presses to whatever is open, and returns what is left for the world.
    pub(super) fn route(&mut self, actions: Actions) -> Actions {
        let for_world = !self.menus.is_open() && !self.is_waiting();
        for action in Action::ALL.iter().copied().filter(|action| actions.presses(*action)) {
            if for_world && self.world.staging.is_some() && action != Action::Pause {
                self.perform(WorldCommand::SkipScene);
            }
            match self.menus.is_open() {
                true => self.in_menus(|menus, context| menus.act(action, context)),
                false => drop(self.takes_action(action, None)),
            }
        }
        if for_world { actions } else { Actions::default() }
    }

    pub(super) fn menu_input(&mut self, made: MenuInput) {
        match self.menus.is_open() {
            true => self.in_menus(|menus, context| menus.make(made, context)),
            false if self.is_waiting() => self.steer(made),
            false => {}
        }
    }

    pub(super) fn open_page(&mut self, page: Page) {
        self.controls.let_go();
        self.in_menus(|menus, context| {
            menus.open_at_latest(page, context);
            None
        });
    }

    /// The world never sees a key that opens a menu, nor every press of a latched one.
    pub(super) fn heed_lessons(&mut self, pressed: Action) {
        let lessons = lessons_due(&self.world, &self.content);
        if lessons.iter().any(|(_, lesson)| lesson.keys.contains(&pressed)) {
            self.perform(WorldCommand::Learn(pressed));
        }
    }

    /// Acts on a press that is not for the world, and says whether it was one. `fixed` is what
    /// its key means in every menu.
    fn takes_action(&mut self, action: Action, fixed: Option<MenuInput>) -> bool {
        let is_talking = self.radial.is_none() && self.is_waiting();
        match action {
            Action::Pause if self.radial.is_none() => self.open_page(Page::Pause),
            Action::Journal if self.radial.is_none() => self.open_page(Page::Journal(self.chapter)),
            Action::Radial if is_talking => return true,
            _ if self.is_waiting() => {
                let made = fixed.or(self.input_while_waiting(action));
                made.into_iter().for_each(|made| self.steer(made));
                return true;
            }
            Action::Map => self.open_page(Page::map()),
            Action::Pockets => self.open_page(Page::Pockets),
            Action::Radial => self.open_radial(None),
            _ => return false,
        }
        self.heed_lessons(action);
        true
    }
}
