//! What a key does in the menus, and what it must not do when it is held or stray.

use super::controls::Slot;
use super::map_view::MapInput;
use super::{Command, Context, Effect, Item, Menus, Page, pages, wipe};
use crate::base::named::Named;
use crate::base::text::is_steering;
use crate::model::action::Action;
use crate::model::game_name::GameName;
use crate::model::interface::MenuInput;
use crate::model::key::{Button, Key};

impl Menus {
    pub fn key(&mut self, key: Key, context: &Context) -> Option<Command> {
        match self.0.last_mut()? {
            (Page::Controls(Slot { rank, asking: asking @ Some(_) }), _) => {
                let action = asking.take_if(|_| key.can_be_shown())?;
                return (!key.is_reserved()).then_some(Command::Rebind(action, *rank, key));
            }
            (Page::Controls(Slot { rank, .. }), selected)
                if matches!(key, Key::Backspace | Key::Delete | Key::Pad(Button::X)) =>
            {
                return Some(Command::Unbind(*Action::ALL.get(*selected)?, *rank));
            }
            (Page::Wipe { typed }, _) if key == Key::Pad(Button::X) => {
                *typed = wipe::number(context)
            }
            (Page::Map(_), _) => return self.steer_map(map_input(key, context)?, context),
            _ => {}
        }
        if let (Some(text), Key::Backspace) = (self.field(), key) {
            return text.pop().and(None);
        }
        let made = self.move_of(key, context)?;
        let may_be_stray = made == MenuInput::Confirm && matches!(key, Key::Char(_));
        if may_be_stray && self.takes_enter_only(context) { None } else { self.make(made, context) }
    }

    /// Whether holding `key` does no more than pressing it. Only typing, scrolling and dials repeat.
    pub fn acts_once(&self, key: Key, context: &Context) -> bool {
        let Some((page, _)) = self.0.last() else { return false };
        match (page, self.move_of(key, context)) {
            (Page::Controls(Slot { asking: Some(_), .. }), _) => true,
            (Page::Map(_), _) => !matches!(
                map_input(key, context),
                Some(MapInput::Usual(
                    MenuInput::Up | MenuInput::Down | MenuInput::Left | MenuInput::Right
                ))
            ),
            (_, None) => !self.is_typing(),
            (_, Some(MenuInput::Up | MenuInput::Down)) => false,
            (_, Some(MenuInput::Left | MenuInput::Right)) => {
                !self.selected_item(context).is_some_and(|item| item.is_dial)
            }
            (_, Some(MenuInput::Confirm | MenuInput::Back)) => true,
        }
    }

    pub fn type_in(&mut self, character: char) {
        let longest = match self.0.last() {
            Some((Page::Wipe { .. }, _)) if character.is_ascii_digit() => wipe::DIGITS,
            Some((Page::NewGame { .. }, _)) if !is_steering(character) => GameName::LONGEST,
            _ => return,
        };
        if let Some(text) = self.field().filter(|text| text.chars().count() < longest) {
            text.push(character);
        }
    }

    pub fn is_typing(&self) -> bool {
        matches!(self.0.last(), Some((Page::NewGame { .. } | Page::Wipe { .. }, 0)))
    }

    fn field(&mut self) -> Option<&mut String> {
        match self.0.last_mut()? {
            (Page::NewGame { name: text, .. } | Page::Wipe { typed: text }, 0) => Some(text),
            _ => None,
        }
    }

    fn move_of(&self, key: Key, context: &Context) -> Option<MenuInput> {
        match key {
            Key::Char(_) | Key::Backspace if self.is_typing() => None,
            Key::Tab => Some(MenuInput::Down),
            _ => MenuInput::of_key(key)
                .or_else(|| MenuInput::of_action(context.settings.keys.action(key)?)),
        }
    }

    /// Letters that were meant for another window must neither open a game nor lose anything.
    fn takes_enter_only(&self, context: &Context) -> bool {
        use Command::{Begin, BringBack, Leave, Load, ResetKeys, Restore, Wipe};
        let is_weighty = |item: Item| {
            matches!(
                item.effect,
                Effect::Do(
                    Begin(..) | Load(_) | Restore(_) | BringBack(_) | Wipe | ResetKeys | Leave(_)
                )
            )
        };
        matches!(self.0.last(), Some((Page::Title, _)))
            || self.selected_item(context).is_some_and(is_weighty)
    }

    fn selected_item(&self, context: &Context) -> Option<Item> {
        let (page, selected) = self.0.last()?;
        let mut layout = pages::lay_out(page, *selected, context);
        let here = layout.enabled_from(*selected, 1);
        Some(layout.items.swap_remove(here))
    }
}

/// A sign that the player has bound to a direction still moves.
fn map_input(key: Key, context: &Context) -> Option<MapInput> {
    let (fixed, action) = (MapInput::of_key(key), context.settings.keys.action(key));
    let bound = action.and_then(MapInput::of_action);
    if matches!(key, Key::Char(_)) { bound.or(fixed) } else { fixed.or(bound) }
}
