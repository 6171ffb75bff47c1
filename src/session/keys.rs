//! Decides whom a key is for: a menu, a conversation, the radial or the world.

use super::Session;
use crate::base::named::Named;
use crate::input::Feature;
use crate::input::action::{Action, Actions};
use crate::input::key::Key;
use crate::menu::{Command, FULLSCREEN, Move, Page};
use crate::scenario::deed::Deed;

impl Session {
    pub(super) fn key_down(&mut self, key: Key, repeated: bool) {
        self.typing = self.menus.is_typing();
        self.controls.turn_to(key.device());
        if key == Key::Function(11) && !repeated && self.features.contains(&Feature::Window) {
            return self.obey(Command::Change(FULLSCREEN, 1));
        }
        match (self.settings.keys.action(key), key) {
            (Some(Action::Pause), _) if self.is_scripted() => self.interrupt(),
            _ if self.is_scripted() || self.credits_have_just_begun() => {}
            _ if self.menus.is_open() => {
                self.in_menus(|menus, context| menus.key(key, repeated, context))
            }
            (Some(action), _) if repeated => self.controls.hold(key, action),
            _ if repeated => {}
            (None, Key::Char(digit @ '1'..='9')) => self.number(digit as usize - '1' as usize),
            (Some(action), _) if self.takes_action(action, Move::of_key(key)) => {}
            (Some(action), _) => {
                self.controls.press(key, action);
                self.heed_lessons(action);
            }
            (None, _) if self.is_waiting() => {
                Move::of_key(key).into_iter().for_each(|made| self.steer(made))
            }
            (None, _) => {}
        }
    }

    /// Gives a script's presses to whatever is open, and returns what is left for the world.
    pub(super) fn route(&mut self, actions: Actions) -> Actions {
        let for_world = !self.menus.is_open() && !self.is_waiting();
        for action in Action::ALL.iter().copied().filter(|action| actions.presses(*action)) {
            match Move::of_action(action) {
                Some(made) if self.menus.is_open() => self.make_move(made),
                _ if self.menus.is_open() => {}
                _ => drop(self.takes_action(action, None)),
            }
        }
        if for_world { actions } else { Actions::default() }
    }

    pub(super) fn make_move(&mut self, made: Move) {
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
        let lessons = self.world.lessons(&self.content);
        if lessons.iter().any(|(_, lesson)| lesson.keys.contains(&pressed)) {
            self.perform(Deed::Learn(pressed));
        }
    }

    /// Acts on a press that is not for the world, and says whether it was one. `fixed` is what
    /// its key means in every menu.
    fn takes_action(&mut self, action: Action, fixed: Option<Move>) -> bool {
        let is_talking = self.radial.is_none() && self.is_waiting();
        match action {
            Action::Pause if self.radial.is_none() => self.open_page(Page::Pause),
            Action::Journal if self.radial.is_none() => self.open_page(Page::Journal(self.chapter)),
            Action::Radial if is_talking => return true,
            _ if self.is_waiting() => {
                let made = fixed.or(self.move_while_waiting(action));
                made.into_iter().for_each(|made| self.steer(made));
                return true;
            }
            Action::Map => self.open_page(Page::Map),
            Action::Pockets => self.open_page(Page::Pockets),
            Action::Radial => self.open_radial(None),
            _ => return false,
        }
        self.heed_lessons(action);
        true
    }
}
