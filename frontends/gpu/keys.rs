//! winit's keys as the game's.

use std::collections::HashMap;

use ggez::winit::event::{ElementState, KeyEvent};
use ggez::winit::keyboard::{self, ModifiersState, NamedKey, PhysicalKey};
use ggez::winit::platform::modifier_supplement::KeyEventExtModifierSupplement;

use crate::input::Input;
use crate::input::key::Key;

#[derive(Default)]
pub struct Keys {
    pub modifiers: ModifiersState,
    /// A release must name what its press did, even if the layout has changed meanwhile.
    down: HashMap<PhysicalKey, Key>,
}

impl Keys {
    pub fn translate(&mut self, event: &KeyEvent, inputs: &mut Vec<Input>) {
        if event.state == ElementState::Released {
            return inputs.extend(self.down.remove(&event.physical_key).map(Input::Release));
        }
        let commanded = self.modifiers.control_key() || self.modifiers.super_key();
        let key = match bound_as(&event.key_without_modifiers(), event.physical_key) {
            Some(Key::Char('c' | 'q')) if commanded => return inputs.push(Input::Quit),
            Some(Key::Enter) if self.modifiers.alt_key() => Key::Function(11),
            Some(Key::Tab | Key::Function(4)) if self.modifiers.alt_key() => return,
            Some(key) => key,
            None => return,
        };
        self.down.insert(event.physical_key, key);
        inputs.push(if event.repeat { Input::Repeat(key) } else { Input::Press(key) });
        let text = event.text.iter().flat_map(|text| text.chars());
        inputs.extend(text.filter(|letter| !letter.is_control()).map(Input::Text));
    }
}

/// A Latin layout is bound by what its keys say; any other by where they are.
fn bound_as(key: &keyboard::Key, place: PhysicalKey) -> Option<Key> {
    match key {
        keyboard::Key::Character(text) => {
            let own = text.chars().next()?;
            let on_us_keyboard = match place {
                PhysicalKey::Code(code) if !own.is_ascii() => {
                    format!("{code:?}").strip_prefix("Key").and_then(|letter| letter.parse().ok())
                }
                _ => None,
            };
            Some(Key::typing(on_us_keyboard.unwrap_or(own)))
        }
        keyboard::Key::Named(NamedKey::Space) => Some(Key::Char(' ')),
        // The remaining keys have nearly the same names here as in the settings.
        keyboard::Key::Named(named) => {
            format!("{named:?}").trim_start_matches("Arrow").parse().ok()
        }
        keyboard::Key::Dead(_) | keyboard::Key::Unidentified(_) => None,
    }
}

#[cfg(test)]
mod tests {
    use ggez::winit::keyboard::KeyCode;

    use super::*;

    #[test]
    fn layouts_never_break_a_binding() {
        let at_d = |key| bound_as(&key, PhysicalKey::Code(KeyCode::KeyD));
        assert_eq!(at_d(keyboard::Key::Character("в".into())), Some(Key::Char('d')));
        assert_eq!(at_d(keyboard::Key::Character("E".into())), Some(Key::Char('e')));
        let named = [NamedKey::ArrowLeft, NamedKey::Escape, NamedKey::F11, NamedKey::Control];
        let expected = [Some(Key::Left), Some(Key::Escape), Some(Key::Function(11)), None];
        assert_eq!(named.map(|name| at_d(keyboard::Key::Named(name))), expected);
    }
}
