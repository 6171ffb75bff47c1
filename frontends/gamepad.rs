//! Gamepads, as presses and releases of `Key::Pad`.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use gilrs::{Axis, EventType, Gilrs};
use glam::Vec2;

use super::device_traits::Accessory;
use crate::input::Input;
use crate::model::key::{Button, Key};

/// How far the stick must lean to begin a direction, and how far back it must come to end it.
/// Up and Down ask for more, or a run that drifts downward would drop through a platform.
const LEAN: Vec2 = Vec2::new(0.4, 0.7);
const RETURN: Vec2 = Vec2::new(0.3, 0.5);
/// The right stick is four buttons, and a diagonal is none of them.
const FLICK: f32 = 0.8;
const FIRST_REPEAT: Duration = Duration::from_millis(400);
const NEXT_REPEAT: Duration = Duration::from_millis(110);

struct Gamepads {
    gilrs: Gilrs,
    hands: Hands,
}

/// A system on which gamepads cannot be looked for plays as one that has none.
pub fn open() -> Option<Box<dyn Accessory>> {
    Some(Box::new(Gamepads { gilrs: Gilrs::new().ok()?, hands: Hands::default() }))
}

impl Accessory for Gamepads {
    fn poll(&mut self, inputs: &mut Vec<Input>) {
        let now = Instant::now();
        while let Some(event) = self.gilrs.next_event() {
            self.hands.feel(event.id.into(), event.event, now, inputs);
        }
        self.hands.repeat(now, inputs);
    }
}

/// What is held, on all pads together.
#[derive(Default)]
struct Hands {
    pads: BTreeMap<usize, Pad>,
    repeating: Option<(Button, Instant)>,
    /// The pad that was pressed last.
    in_use: Option<usize>,
}

#[derive(Default)]
struct Pad {
    buttons: BTreeSet<Button>,
    leans: BTreeSet<Button>,
}

impl Hands {
    fn feel(&mut self, pad: usize, event: EventType, now: Instant, inputs: &mut Vec<Input>) {
        let before = self.held();
        self.pads.entry(pad).or_default().feel(event);
        if event == EventType::Disconnected {
            self.pads.remove(&pad);
            inputs.extend(self.in_use.take_if(|in_use| *in_use == pad).map(|_| Input::Interrupted));
        }
        let after = self.held();
        inputs.extend(before.difference(&after).map(|button| Input::Release(Key::Pad(*button))));
        for button in after.difference(&before) {
            inputs.push(Input::Press(Key::Pad(*button)));
            (self.repeating, self.in_use) = (Some((*button, now + FIRST_REPEAT)), Some(pad));
        }
        self.repeating.take_if(|(button, _)| !after.contains(button));
    }

    /// A held button repeats as a key does, which is what scrolls a menu.
    fn repeat(&mut self, now: Instant, inputs: &mut Vec<Input>) {
        if let Some((button, due)) = self.repeating.as_mut().filter(|(_, due)| *due <= now) {
            inputs.push(Input::Repeat(Key::Pad(*button)));
            *due = now + NEXT_REPEAT;
        }
    }

    fn held(&self) -> BTreeSet<Button> {
        self.pads.values().flat_map(|pad| &pad.buttons | &pad.leans).collect()
    }
}

impl Pad {
    fn feel(&mut self, event: EventType) {
        match event {
            EventType::ButtonPressed(button, _) => self.buttons.extend(named(button)),
            EventType::ButtonReleased(button, _) => {
                self.buttons.retain(|held| Some(*held) != named(button))
            }
            EventType::AxisChanged(Axis::LeftStickX, x, _) => {
                self.lean([(Button::Right, x), (Button::Left, -x)], LEAN.x, RETURN.x)
            }
            EventType::AxisChanged(Axis::LeftStickY, y, _) => {
                self.lean([(Button::Up, y), (Button::Down, -y)], LEAN.y, RETURN.y)
            }
            EventType::AxisChanged(Axis::RightStickX, x, _) => self.lean(
                [(Button::RightStickRight, x), (Button::RightStickLeft, -x)],
                FLICK,
                RETURN.y,
            ),
            EventType::AxisChanged(Axis::RightStickY, y, _) => self.lean(
                [(Button::RightStickUp, y), (Button::RightStickDown, -y)],
                FLICK,
                RETURN.y,
            ),
            _ => {}
        }
    }

    fn lean(&mut self, ways: [(Button, f32); 2], begins: f32, ends: f32) {
        for (way, amount) in ways {
            if amount >= begins {
                self.leans.insert(way);
            } else if amount < ends {
                self.leans.remove(&way);
            }
        }
    }
}

fn named(button: gilrs::Button) -> Option<Button> {
    use gilrs::Button as Theirs;
    Some(match button {
        Theirs::DPadLeft => Button::Left,
        Theirs::DPadRight => Button::Right,
        Theirs::DPadUp => Button::Up,
        Theirs::DPadDown => Button::Down,
        Theirs::South => Button::A,
        Theirs::East => Button::B,
        Theirs::West => Button::X,
        Theirs::North => Button::Y,
        Theirs::LeftTrigger => Button::LeftBumper,
        Theirs::RightTrigger => Button::RightBumper,
        Theirs::LeftTrigger2 => Button::LeftTrigger,
        Theirs::RightTrigger2 => Button::RightTrigger,
        Theirs::LeftThumb => Button::LeftStick,
        Theirs::RightThumb => Button::RightStick,
        Theirs::Select => Button::Back,
        Theirs::Start => Button::Start,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use gilrs::Button::{DPadRight, South};

    use super::*;

    const RIGHT: Key = Key::Pad(Button::Right);

    fn code() -> gilrs::ev::Code {
        South.to_nec().unwrap()
    }

    fn stick(axis: Axis, value: f32) -> EventType {
        EventType::AxisChanged(axis, value, code())
    }

    fn felt(hands: &mut Hands, events: &[EventType], now: Instant) -> Vec<Input> {
        let mut inputs = Vec::new();
        events.iter().for_each(|event| hands.feel(0, *event, now, &mut inputs));
        inputs
    }

    #[test]
    fn a_stick_that_trembles_at_the_threshold_is_one_press() {
        let events = [0.2, 0.41, 0.39, 0.42, 0.35, 1.0, 0.1].map(|x| stick(Axis::LeftStickX, x));
        let inputs = felt(&mut Hands::default(), &events, Instant::now());
        assert_eq!(inputs, [Input::Press(RIGHT), Input::Release(RIGHT)]);
    }

    #[test]
    fn a_run_that_drifts_downward_is_not_down() {
        let events = [stick(Axis::LeftStickX, 0.8), stick(Axis::LeftStickY, -0.6)];
        assert_eq!(felt(&mut Hands::default(), &events, Instant::now()), [Input::Press(RIGHT)]);
    }

    #[test]
    fn the_stick_and_the_d_pad_hold_one_direction_between_them() {
        let events = [
            EventType::ButtonPressed(DPadRight, code()),
            stick(Axis::LeftStickX, 1.0),
            EventType::ButtonReleased(DPadRight, code()),
        ];
        assert_eq!(felt(&mut Hands::default(), &events, Instant::now()), [Input::Press(RIGHT)]);
    }

    #[test]
    fn unplugging_a_second_pad_neither_pauses_nor_lets_go() {
        let (mut hands, now, mut inputs) = (Hands::default(), Instant::now(), Vec::new());
        felt(&mut hands, &[stick(Axis::LeftStickX, 1.0)], now);
        for event in [stick(Axis::LeftStickX, 0.02), EventType::Disconnected] {
            hands.feel(1, event, now, &mut inputs);
        }
        assert_eq!(inputs, []);
    }

    #[test]
    fn a_held_direction_repeats_and_unplugging_pauses() {
        let (mut hands, began) = (Hands::default(), Instant::now());
        assert_eq!(felt(&mut hands, &[EventType::Disconnected], began), [], "an idle pad");
        felt(&mut hands, &[stick(Axis::LeftStickX, 1.0)], began);
        let mut inputs = Vec::new();
        for millis in [100, 400, 450, 520] {
            hands.repeat(began + Duration::from_millis(millis), &mut inputs);
        }
        assert_eq!(inputs, [Input::Repeat(RIGHT); 2]);
        let unplugged = felt(&mut hands, &[EventType::Disconnected], began);
        assert_eq!(unplugged, [Input::Interrupted, Input::Release(RIGHT)]);
    }
}
