//! What each key and each gesture of the mouse does to the room.

use glam::{IVec2, ivec2};

use super::panels::Page;
use super::{Editor, Errand, HOURS};
use crate::base::geometry::tile_at;
use crate::base::units::Seconds;
use crate::input::Input;
use crate::input::pointer::{Gesture, Pointer};
use crate::model::key::Key;

/// The characters that may be commands.
pub const BOUND: &str = "abcdefghijklmnopqrstuvwxyz[]";
const AIR: char = '.';
const FAR: IVec2 = ivec2(16, 8);

impl Editor {
    pub(super) fn handle(&mut self, input: Input) {
        self.held_key.taps_before(input).for_each(|key| self.key_down(key));
        match input {
            Input::Quit => self.errand = Some(Errand::Abandon),
            Input::ReportsReleases | Input::Release(_) => self.has_releases = true,
            Input::Press(key) => {
                let acts_once = !self.has_releases && self.acts_once(key);
                let tuning = &self.draft.content.tuning.press_only;
                if self.held_key.judge(key, acts_once, tuning) == Some(input) {
                    self.key_down(key);
                } else {
                    self.is_typing = false;
                }
            }
            Input::Repeat(key) if self.acts_once(key) => self.is_typing = false,
            Input::Repeat(key) => self.key_down(key),
            Input::Paste(character) => self.type_in(character),
            Input::Text(character) if self.is_typing => self.type_in(character),
            Input::Text('?') if self.panels.is_empty() => self.show(Page::Help),
            Input::Pointer(pointer) if self.panels.is_empty() => self.point(pointer),
            Input::Pointer(pointer) => self.point_in_panel(pointer),
            _ => {}
        }
    }

    pub(super) fn time_keys(&mut self, passed: Seconds) {
        let taps = self.held_key.taps_after(passed, &self.draft.content.tuning.press_only);
        taps.for_each(|key| self.key_down(key));
    }

    /// Only moving, painting, typing and stepping through a list repeat.
    fn acts_once(&self, key: Key) -> bool {
        match key {
            Key::Up | Key::Down | Key::Tab | Key::Backspace => false,
            Key::Char(_) if self.takes_text() => false,
            _ if !self.panels.is_empty() => true,
            Key::Char(' ') => self.carried.is_some(),
            Key::Char(command) => !"xuyt[]".contains(command),
            _ => way_of(key).is_none(),
        }
    }

    fn key_down(&mut self, key: Key) {
        let overwrites = std::mem::take(&mut self.may_overwrite);
        (self.notice, self.stroke, self.is_typing) = (None, None, self.takes_text());
        if !self.panels.is_empty() {
            self.press_in_panel(key);
        } else if let Some(way) = way_of(key) {
            self.cursor += way;
            self.keep_cursor_in_view();
        } else {
            self.command(key, overwrites);
        }
    }

    fn command(&mut self, key: Key, overwrites: bool) {
        let words = &self.config.words;
        match key {
            Key::Escape => (self.mark, self.carried) = (None, None),
            Key::Char(' ') | Key::Enter if self.carried.is_some() => self.put_down(),
            _ if self.carried.is_some() => {}
            Key::Char(' ') => self.paint(self.brush),
            Key::Char('x') | Key::Backspace => self.paint(AIR),
            Key::Char('v') => self.mark = self.mark.xor(Some(self.cursor)),
            Key::Char('b') => self.show(Page::Brushes),
            Key::Char('[') => self.next_brush(-1),
            Key::Char(']') => self.next_brush(1),
            Key::Char('i') => {
                self.brush = self.draft.text.rows()[self.cursor.y as usize][self.cursor.x as usize]
            }
            Key::Char('a') => self.show(Page::Add),
            Key::Tab => self.go_to_next(),
            Key::Enter | Key::Delete | Key::Char('m' | 'd') => match (self.object_here(), key) {
                (None, _) => self.tell(words.nothing_here.to_string()),
                (Some(object), Key::Enter) => self.show(Page::Form(Some(object))),
                (Some(object), Key::Char('m')) => self.carried = Some(object),
                (Some(object), _) => self.remove(object),
            },
            Key::Char('e') => self.switch_detection(),
            Key::Char('o') => self.show(Page::Form(None)),
            Key::Char('t') => self.hour = (self.hour + 1) % (HOURS + 1),
            Key::Char('p') => self.errand = Some(Errand::Play),
            Key::Char('r') => self.errand = Some(Errand::Record),
            Key::Char('g') => {
                self.has_abilities ^= true;
                self.tell(
                    if self.has_abilities { &words.abilities_on } else { &words.abilities_off }
                        .to_string(),
                );
            }
            Key::Char('c') => {
                self.tell(self.config.words.checking.to_string());
                self.is_check_due = true;
            }
            Key::Char('u') => self.step(true),
            Key::Char('y') => self.step(false),
            Key::Char('s') => _ = self.save(overwrites),
            Key::Char('q') if self.draft.is_unsaved() => self.show(Page::Leaving),
            Key::Char('q') => self.errand = Some(Errand::Quit),
            Key::Char('h') | Key::Function(1) => self.show(Page::Help),
            _ => {}
        }
    }

    fn point(&mut self, Pointer { gesture, at, .. }: Pointer) {
        let (tile, before) = (self.corner + tile_at(at), self.cursor);
        let is_inside =
            at.y >= 0.0 && at.y < self.view_size.y && tile.cmplt(self.draft.text.size()).all();
        match gesture {
            Gesture::WheelUp => return self.next_brush(-1),
            Gesture::WheelDown => return self.next_brush(1),
            Gesture::Click | Gesture::RightDown if is_inside => {
                (self.cursor, self.notice, self.stroke) = (tile, None, Some(false))
            }
            Gesture::Drag if is_inside && self.stroke.is_some() => self.cursor = tile,
            _ => return,
        }
        match (gesture, self.object_at(self.cursor)) {
            (Gesture::RightDown, _) => self.paint(AIR),
            (Gesture::Drag, _) => self.paint_line(before, self.brush),
            _ if self.carried.is_some() => self.put_down(),
            // A second click on a thing opens it. Walls and props are everywhere, so they take Enter.
            (_, Some(object))
                if self.config.kinds[object.kind].label.is_some() && before == tile =>
            {
                self.show(Page::Form(Some(object)))
            }
            (_, Some(object)) if self.config.kinds[object.kind].label.is_some() => {}
            _ => self.paint(self.brush),
        }
    }
}

fn way_of(key: Key) -> Option<IVec2> {
    Some(match key {
        Key::Left => -IVec2::X,
        Key::Right => IVec2::X,
        Key::Up => -IVec2::Y,
        Key::Down => IVec2::Y,
        Key::Home => -FAR.with_y(0),
        Key::End => FAR.with_y(0),
        Key::PageUp => -FAR.with_x(0),
        Key::PageDown => FAR.with_x(0),
        _ => return None,
    })
}
