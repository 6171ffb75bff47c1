//! Input from a Windows console, through crossterm. It is compiled for tests everywhere.

use std::time::Duration;

use crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};

use super::super::live::Heard;
use super::super::live::layouts::typing_key;
use super::super::size::ScreenSize;
use crate::input::Input;
use crate::input::key::Key;
use crate::input::pointer::Gesture;

#[derive(Default)]
pub struct Reader {
    /// The key that went down last, while it is down. A console gives its repeats as presses.
    repeating: Option<Key>,
}

#[cfg_attr(unix, expect(dead_code))]
impl Reader {
    pub fn start() -> std::io::Result<Self> {
        Ok(Self::default())
    }

    pub fn listen(&mut self, mut wait: Duration) -> Vec<Heard> {
        let mut heard = vec![Heard::Input(Input::ReportsReleases)];
        loop {
            match event::poll(wait).and_then(|ready| ready.then(event::read).transpose()) {
                Ok(Some(event)) => heard.extend(self.translate(&event)),
                Ok(None) => return heard,
                Err(_) => return vec![Heard::Closed],
            }
            wait = Duration::ZERO;
        }
    }

    pub fn size() -> ScreenSize {
        let (columns, rows) = crossterm::terminal::size().unwrap_or_default();
        ScreenSize { columns, rows }
    }

    /// A console has no job control.
    pub fn stop_process(&mut self, _is_remote: bool) {}

    fn translate(&mut self, event: &Event) -> Vec<Heard> {
        match event {
            Event::Key(key) => self.key(key),
            Event::Mouse(mouse) => {
                vec![Heard::Mouse(gesture(mouse.kind), (mouse.column, mouse.row).into())]
            }
            Event::FocusLost => {
                self.repeating = None;
                vec![Heard::Input(Input::Interrupted)]
            }
            Event::Resize(..) => vec![Heard::Disturbed],
            _ => Vec::new(),
        }
    }

    fn key(&mut self, event: &KeyEvent) -> Vec<Heard> {
        let Some(key) = key_of(event.code) else { return Vec::new() };
        if event.kind == KeyEventKind::Release {
            self.repeating.take_if(|repeating| *repeating == key);
            return vec![Heard::Input(Input::Release(key))];
        }
        // AltGr, which types characters, comes as Ctrl with Alt.
        let has_control = event.modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL;
        match key {
            Key::Char('c') if has_control => vec![Heard::Input(Input::Quit)],
            Key::Char('l') if has_control => vec![Heard::Disturbed],
            Key::Char(_) if has_control => Vec::new(),
            _ => {
                let is_repeat = self.repeating.replace(key) == Some(key);
                let down = if is_repeat { Input::Repeat(key) } else { Input::Press(key) };
                let text = event.code.as_char().map(Input::Text);
                [down].into_iter().chain(text).map(Heard::Input).collect()
            }
        }
    }
}

fn gesture(kind: MouseEventKind) -> Gesture {
    match kind {
        MouseEventKind::Down(MouseButton::Left) => Gesture::Click,
        MouseEventKind::Down(MouseButton::Right) => Gesture::RightDown,
        MouseEventKind::Up(MouseButton::Right) => Gesture::RightUp,
        MouseEventKind::Drag(MouseButton::Left) => Gesture::Drag,
        MouseEventKind::ScrollUp => Gesture::WheelUp,
        MouseEventKind::ScrollDown => Gesture::WheelDown,
        _ => Gesture::Move,
    }
}

fn key_of(code: KeyCode) -> Option<Key> {
    match code {
        KeyCode::Char(character) => Some(typing_key(character)),
        KeyCode::F(number) => Some(Key::Function(number)),
        // Tab, when Shift is down, which it may be for the release alone.
        KeyCode::BackTab => Some(Key::Tab),
        // The remaining keys have the same names here as in the settings.
        other => format!("{other:?}").parse().ok(),
    }
}

#[cfg(test)]
mod tests {
    use KeyEventKind::{Press, Release};

    use super::*;

    fn stroke(code: KeyCode, modifiers: KeyModifiers, kind: KeyEventKind) -> Event {
        Event::Key(KeyEvent::new_with_kind(code, modifiers, kind))
    }

    #[test]
    fn console_keys_become_the_games_keys() {
        let heard =
            |code, modifiers, kind| Reader::default().translate(&stroke(code, modifiers, kind));
        let typed = |key, text| [Input::Press(Key::Char(key)), Input::Text(text)].map(Heard::Input);
        let (none, control) = (KeyModifiers::NONE, KeyModifiers::CONTROL);
        assert_eq!(heard(KeyCode::Char('D'), KeyModifiers::SHIFT, Press), typed('d', 'D'));
        assert_eq!(heard(KeyCode::Char('в'), none, Press), typed('d', 'в'));
        assert_eq!(heard(KeyCode::Char('@'), control | KeyModifiers::ALT, Press), typed('@', '@'));
        assert_eq!(heard(KeyCode::Esc, none, Press), [Heard::Input(Input::Press(Key::Escape))]);
        let released = heard(KeyCode::PageUp, none, Release);
        assert_eq!(released, [Heard::Input(Input::Release(Key::PageUp))]);
        assert_eq!(heard(KeyCode::Char('c'), control, Press), [Heard::Input(Input::Quit)]);
        assert!(heard(KeyCode::Char('d'), control, Press).is_empty());
    }

    #[test]
    fn a_held_key_is_pressed_once_and_then_repeats() {
        let up = |kind| stroke(KeyCode::Up, KeyModifiers::NONE, kind);
        let (press, repeat) = (Input::Press(Key::Up), Input::Repeat(Key::Up));
        let steps = [
            (up(Press), press),
            (up(Press), repeat),
            (stroke(KeyCode::Left, KeyModifiers::NONE, Release), Input::Release(Key::Left)),
            (up(Press), repeat),
            (up(Release), Input::Release(Key::Up)),
            (up(Press), press),
            (Event::FocusLost, Input::Interrupted),
            (up(Press), press),
        ];
        let mut reader = Reader::default();
        for (event, expected) in steps {
            assert_eq!(reader.translate(&event), [Heard::Input(expected)]);
        }
    }
}
