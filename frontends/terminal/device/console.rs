//! Input from a Windows console, through crossterm. It is compiled for tests everywhere.

use std::time::Duration;

use crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};

use super::super::live::Heard;
use super::super::size::ScreenSize;
use crate::input::Input;
use crate::input::key::Key;
use crate::input::pointer::Gesture;

pub struct Reader;

#[cfg_attr(unix, expect(dead_code))]
impl Reader {
    pub fn start() -> std::io::Result<Self> {
        Ok(Self)
    }

    pub fn listen(&mut self, mut wait: Duration) -> Vec<Heard> {
        let mut heard = vec![Heard::Input(Input::ReportsReleases)];
        loop {
            match event::poll(wait).and_then(|ready| ready.then(event::read).transpose()) {
                Ok(Some(event)) => heard.extend(translate(&event)),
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
}

fn translate(event: &Event) -> Vec<Heard> {
    match event {
        Event::Key(key) => inputs(key).into_iter().map(Heard::Input).collect(),
        Event::Mouse(mouse) => {
            let gesture = match mouse.kind {
                MouseEventKind::Down(MouseButton::Left) => Gesture::Click,
                MouseEventKind::Down(MouseButton::Right) => Gesture::RightDown,
                MouseEventKind::Up(MouseButton::Right) => Gesture::RightUp,
                MouseEventKind::Drag(MouseButton::Left) => Gesture::Drag,
                MouseEventKind::ScrollUp => Gesture::WheelUp,
                MouseEventKind::ScrollDown => Gesture::WheelDown,
                _ => Gesture::Move,
            };
            vec![Heard::Mouse(gesture, (mouse.column, mouse.row).into())]
        }
        Event::FocusLost => vec![Heard::Input(Input::Interrupted)],
        Event::Resize(..) => vec![Heard::Disturbed],
        _ => Vec::new(),
    }
}

fn inputs(event: &KeyEvent) -> Vec<Input> {
    let key = match event.code {
        KeyCode::Char('c' | 'C') if event.modifiers.contains(KeyModifiers::CONTROL) => {
            return vec![Input::Quit];
        }
        KeyCode::Char(character) => Key::typing(character),
        KeyCode::F(number) => Key::Function(number),
        KeyCode::Esc => Key::Escape,
        // The remaining keys have the same names here as in the settings.
        other => match format!("{other:?}").parse() {
            Ok(key) => key,
            Err(_) => return Vec::new(),
        },
    };
    let text = event.code.as_char().map(Input::Text);
    match event.kind {
        KeyEventKind::Press => [Input::Press(key)].into_iter().chain(text).collect(),
        KeyEventKind::Repeat => [Input::Repeat(key)].into_iter().chain(text).collect(),
        KeyEventKind::Release => vec![Input::Release(key)],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn console_keys_become_the_games_keys() {
        let heard = |code, modifiers, kind| {
            translate(&Event::Key(KeyEvent::new_with_kind(code, modifiers, kind)))
        };
        let shifted = heard(KeyCode::Char('D'), KeyModifiers::SHIFT, KeyEventKind::Press);
        assert_eq!(shifted, [Input::Press(Key::Char('d')), Input::Text('D')].map(Heard::Input));
        let released = heard(KeyCode::PageUp, KeyModifiers::NONE, KeyEventKind::Release);
        assert_eq!(released, [Heard::Input(Input::Release(Key::PageUp))]);
        let interrupt = heard(KeyCode::Char('c'), KeyModifiers::CONTROL, KeyEventKind::Press);
        assert_eq!(interrupt, [Heard::Input(Input::Quit)]);
    }
}
