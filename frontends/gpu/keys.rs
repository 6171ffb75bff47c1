//! winit's keys as the game's.

use std::collections::HashMap;

use ggez::winit::event::{ElementState, KeyEvent};
use ggez::winit::keyboard::{self, KeyCode, KeyLocation, ModifiersState, NamedKey, PhysicalKey};
use ggez::winit::platform::modifier_supplement::KeyEventExtModifierSupplement;

use crate::frontends::keyboard::{Layout, Legend};
use crate::input::Input;
use crate::model::key::Key;

#[derive(Default)]
pub struct Keys {
    pub modifiers: ModifiersState,
    pub layout: Layout,
    /// A release must name what its press did, even if the layout has changed meanwhile.
    down: HashMap<PhysicalKey, Key>,
}

impl Keys {
    pub fn translate(&mut self, event: &KeyEvent, inputs: &mut Vec<Input>) {
        if event.state == ElementState::Released {
            return inputs.extend(self.down.remove(&event.physical_key).map(Input::Release));
        }
        // Num Lock counts as a modifier, and without it the keypad is arrows.
        let own = match event.location {
            KeyLocation::Numpad => event.logical_key.clone(),
            _ => event.key_without_modifiers(),
        };
        let text =
            event.text.iter().flat_map(|text| text.chars()).filter(|each| !each.is_control());
        let commanded = self.modifiers.control_key() || self.modifiers.super_key();
        let key = match self.bound_as(&own, text.clone().next(), event.physical_key) {
            Some(Key::Char('c' | 'q')) if commanded => return inputs.push(Input::Quit),
            // Such as Ctrl+V, which asks for a paste and not for a stance.
            Some(Key::Char(letter)) if commanded && letter != ' ' => return,
            Some(Key::Enter) if self.modifiers.alt_key() => Key::Function(11),
            Some(Key::Tab | Key::Function(4)) if self.modifiers.alt_key() => return,
            Some(key) => key,
            None => return inputs.extend(text.map(Input::Paste)),
        };
        let held = self.down.get(&event.physical_key).copied().filter(|_| event.repeat);
        inputs.push(match held {
            Some(held) => Input::Repeat(held),
            None if event.repeat => Input::Repeat(key),
            None => Input::Press(key),
        });
        self.down.insert(event.physical_key, held.unwrap_or(key));
        inputs.extend(text.map(Input::Text));
    }

    fn bound_as(
        &mut self,
        own: &keyboard::Key,
        typed: Option<char>,
        at: PhysicalKey,
    ) -> Option<Key> {
        let place = on_us_keyboard(at);
        match own {
            keyboard::Key::Character(own) => {
                Some(self.layout.key(Legend { own: own.chars().next()?, typed, place }))
            }
            keyboard::Key::Named(NamedKey::Space) => Some(Key::Char(' ')),
            // The remaining keys have nearly the same names here as in the settings.
            keyboard::Key::Named(named) => {
                format!("{named:?}").trim_start_matches("Arrow").parse().ok()
            }
            keyboard::Key::Dead(_) | keyboard::Key::Unidentified(_) => place.map(Key::Char),
        }
    }
}

fn on_us_keyboard(at: PhysicalKey) -> Option<char> {
    let PhysicalKey::Code(code) = at else { return None };
    match code {
        KeyCode::Semicolon => Some(';'),
        KeyCode::Comma => Some(','),
        KeyCode::Period => Some('.'),
        _ => {
            let name = format!("{code:?}").to_lowercase();
            name.strip_prefix("key").or(name.strip_prefix("digit"))?.parse().ok()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn layouts_never_break_a_binding() {
        let at = |code, key| Keys::default().bound_as(&key, None, PhysicalKey::Code(code));
        let typing = |text: &str| keyboard::Key::Character(text.into());
        assert_eq!(at(KeyCode::KeyD, typing("в")), Some(Key::Char('d')));
        assert_eq!(at(KeyCode::KeyD, typing("E")), Some(Key::Char('e')));
        assert_eq!(at(KeyCode::Digit1, typing("&")), Some(Key::Char('1')));
        assert_eq!(at(KeyCode::Comma, typing("б")), Some(Key::Char(',')));
        assert_eq!(at(KeyCode::Semicolon, keyboard::Key::Dead(None)), Some(Key::Char(';')));
        let named = [NamedKey::ArrowLeft, NamedKey::Escape, NamedKey::F11, NamedKey::Control];
        let expected = [Some(Key::Left), Some(Key::Escape), Some(Key::Function(11)), None];
        assert_eq!(named.map(|name| at(KeyCode::KeyD, keyboard::Key::Named(name))), expected);
    }
}
