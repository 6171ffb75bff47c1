//! Input from a Windows console, through crossterm. It is compiled for tests everywhere.

use std::time::Duration;

use crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};

use super::super::live::Heard;
use super::super::live::typing::{Motion, looks_pasted};
use super::super::size::ScreenSize;
use crate::frontends::keyboard::Legend;
use crate::input::Input;
use crate::input::pointer::Gesture;
use crate::model::key::Key;

#[derive(Default)]
pub struct Reader {
    /// The key that went down last, while it is down. A console gives its repeats as presses.
    repeating: Option<KeyCode>,
}

#[cfg_attr(unix, expect(dead_code))]
impl Reader {
    pub fn start() -> std::io::Result<Self> {
        Ok(Self::default())
    }

    pub fn listen(&mut self, mut wait: Duration) -> Vec<Heard> {
        let mut events = Vec::new();
        loop {
            match event::poll(wait).and_then(|ready| ready.then(event::read).transpose()) {
                Ok(Some(event)) => events.push(event),
                Ok(None) => break,
                Err(_) => return vec![Heard::Closed],
            }
            wait = Duration::ZERO;
        }
        [vec![Heard::Input(Input::ReportsReleases)], self.translate_all(&events)].concat()
    }

    pub fn size() -> ScreenSize {
        let (columns, rows) = crossterm::terminal::size().unwrap_or_default();
        ScreenSize { columns, rows }
    }

    /// A console has no job control.
    pub fn stop_process(&mut self, _is_remote: bool) {}

    /// A console types a paste out as keys, all at once.
    fn translate_all(&mut self, events: &[Event]) -> Vec<Heard> {
        let typed = |event: &Event| match event.as_key_press_event()?.code {
            KeyCode::Enter => Some('\r'),
            code => code.as_char(),
        };
        let text: String = events.iter().filter_map(typed).collect();
        let is_paste = looks_pasted(&text);
        let others = events.iter().filter(|event| !(is_paste && event.is_key_press()));
        let heard = others.flat_map(|event| self.translate(event));
        heard.chain(is_paste.then_some(Heard::Pasted(text))).collect()
    }

    fn translate(&mut self, event: &Event) -> Vec<Heard> {
        match event {
            Event::Key(key) => self.key(key),
            Event::Mouse(mouse) => {
                vec![Heard::Mouse(gesture(mouse.kind), (mouse.column, mouse.row).into())]
            }
            Event::FocusLost => {
                self.repeating = None;
                vec![Heard::Focus(false)]
            }
            Event::FocusGained => vec![Heard::Focus(true)],
            Event::Resize(..) => vec![Heard::Disturbed],
            _ => Vec::new(),
        }
    }

    fn key(&mut self, event: &KeyEvent) -> Vec<Heard> {
        let code = match event.code {
            KeyCode::Char(typed) => KeyCode::Char(typed.to_lowercase().next().unwrap_or(typed)),
            // Tab, when Shift is down, which it may be for the release alone.
            KeyCode::BackTab => KeyCode::Tab,
            other => other,
        };
        let motion = match event.kind {
            KeyEventKind::Release => {
                self.repeating.take_if(|repeating| *repeating == code);
                Motion::Release
            }
            _ if self.repeating.replace(code) == Some(code) => Motion::Repeat,
            _ => Motion::Press,
        };
        // AltGr, which types characters, comes as Ctrl with Alt.
        let has_control = event.modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL;
        let legend =
            code.as_char().map(|own| Legend { own, typed: event.code.as_char(), place: None });
        Vec::from_iter(match (legend, motion) {
            (Some(legend), Motion::Press) if has_control => Some(Heard::Control(legend)),
            (Some(_), Motion::Repeat) if has_control => None,
            (Some(legend), _) => Some(Heard::Key(legend, motion)),
            (None, _) => key_of(code).map(|key| Heard::Input(motion.of(key))),
        })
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
        KeyCode::F(number) => Some(Key::Function(number)),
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
        let typed =
            |own, text| [Heard::Key(Legend { own, typed: Some(text), place: None }, Motion::Press)];
        let (none, control) = (KeyModifiers::NONE, KeyModifiers::CONTROL);
        assert_eq!(heard(KeyCode::Char('D'), KeyModifiers::SHIFT, Press), typed('d', 'D'));
        assert_eq!(heard(KeyCode::Char('в'), none, Press), typed('в', 'в'));
        assert_eq!(heard(KeyCode::Char('@'), control | KeyModifiers::ALT, Press), typed('@', '@'));
        assert_eq!(heard(KeyCode::Esc, none, Press), [Heard::Input(Input::Press(Key::Escape))]);
        let released = heard(KeyCode::PageUp, none, Release);
        assert_eq!(released, [Heard::Input(Input::Release(Key::PageUp))]);
        assert_eq!(heard(KeyCode::Char('c'), control, Press), [Heard::Control(Legend::of('c'))]);
    }

    #[test]
    fn a_word_that_is_typed_all_at_once_is_a_paste() {
        let heard = |text: &str| {
            let press = |letter| stroke(KeyCode::Char(letter), KeyModifiers::NONE, Press);
            Reader::default().translate_all(&text.chars().map(press).collect::<Vec<_>>())
        };
        assert_eq!(heard("western"), [Heard::Pasted("western".into())]);
        assert_eq!(heard("dj").len(), 2);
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
        ];
        let mut reader = Reader::default();
        for (event, expected) in steps {
            assert_eq!(reader.translate(&event), [Heard::Input(expected)]);
        }
        assert_eq!(reader.translate(&Event::FocusLost), [Heard::Focus(false)]);
        assert_eq!(reader.translate(&up(Press)), [Heard::Input(press)]);
    }
}
