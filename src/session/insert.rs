//! The mouse in play, the radial, and the keys of a conversation.

use glam::Vec2;

use super::Session;
use super::pointing::{Mouse, OpenRadial};
use crate::input::pointer::{Gesture, Hotspot, Pointer};
use crate::menu::Page;
use crate::model::action::Action;
use crate::model::cue::Cue;
use crate::model::gear::Ability;
use crate::model::interface::{Chapter, MenuInput, Spoke};
use crate::observe::story::{REPLIES_SHOWN, first_reply_shown};
use crate::sim::queries::things::target;
use crate::sim::story::orders::Order;
use crate::sim::world::command::WorldCommand;

impl Session {
    /// Whether a conversation or the radial has the keys.
    pub(super) fn is_waiting(&self) -> bool {
        self.radial.is_some() || self.world.profile.story.conversation.is_some()
    }

    pub(super) fn order(&mut self, order: Order) {
        self.perform(WorldCommand::Order(order));
    }

    pub(super) fn point(&mut self, pointer: Pointer) {
        self.mouse = Mouse::at(pointer);
        let first_reply = first_reply_shown(&self.world);
        match (pointer.gesture, pointer.over) {
            (Gesture::Click, _) if self.world.staging.is_some() => self.ask_to_skip_scene(),
            _ if self.world.staging.is_some() => {}
            _ if self.radial.is_some() => self.point_in_radial(pointer),
            (Gesture::Move, Some(Hotspot::Reply(row))) => {
                self.perform(WorldCommand::SelectReply(first_reply + row))
            }
            (Gesture::Click, Some(Hotspot::Reply(row))) => {
                self.order(Order::Reply(first_reply + row))
            }
            (Gesture::WheelUp, _) if self.is_waiting() => self.steer(MenuInput::Up),
            (Gesture::WheelDown, _) if self.is_waiting() => self.steer(MenuInput::Down),
            (Gesture::Click, _) if self.world.profile.story.is_reading() => {
                self.steer(MenuInput::Confirm)
            }
            _ if self.is_waiting() => {}
            (Gesture::Move, Some(Hotspot::Verb(index))) => {
                self.perform(WorldCommand::HighlightVerb(index))
            }
            (Gesture::Click, Some(Hotspot::Verb(index))) => self.order(Order::Verb(index)),
            (Gesture::Click, Some(Hotspot::Slot(slot))) => self.open_page(Page::Pocket(slot)),
            (Gesture::Click, _) => {
                // The click may have come with no move before it.
                let at = pointer.at + self.corner();
                self.perform(WorldCommand::Look(at));
                if self.world.marked_enemy().is_some()
                    || !self.world.avatar.attention.shows_prompts()
                {
                    let is_armed = self.world.profile.kit.can(Ability::Bolt);
                    self.controls.tap(if is_armed { Action::Bolt } else { Action::Strike });
                } else if target(&self.world, &self.content)
                    .is_some_and(|target| target.bounds().contains(at))
                {
                    self.order(Order::Verb(0));
                }
            }
            (Gesture::RightDown, _) => {
                self.open_radial(Some(pointer.at));
                self.heed_lessons(Action::Radial);
            }
            _ => {}
        }
    }

    /// A number key answers in a conversation, and otherwise uses an item.
    pub(super) fn number(&mut self, index: usize) {
        match self.world.profile.story.conversation {
            _ if self.radial.is_some() => {}
            Some(_) if index < REPLIES_SHOWN => {
                self.order(Order::Reply(first_reply_shown(&self.world) + index))
            }
            Some(_) => {}
            None => self.order(Order::Use(index)),
        }
    }

    /// A key's meaning while the world waits.
    pub(super) fn input_while_waiting(&self, action: Action) -> Option<MenuInput> {
        match action {
            Action::NextVerb if self.radial.is_none() => Some(MenuInput::Down),
            Action::Radial => Some(MenuInput::Back),
            other => MenuInput::of_action(other),
        }
    }

    pub(super) fn steer(&mut self, made: MenuInput) {
        let spoke = match (made, &self.radial) {
            (MenuInput::Confirm, Some(_)) => return self.close_radial(),
            (MenuInput::Back, Some(_)) => return self.radial = None,
            (MenuInput::Up, Some(_)) => Spoke::Observe,
            (MenuInput::Right, Some(_)) => Spoke::Insert,
            (MenuInput::Down, Some(_)) => Spoke::Comms,
            (MenuInput::Left, Some(_)) => Spoke::Wait,
            (MenuInput::Confirm, None) => return self.perform(WorldCommand::TurnPage),
            (MenuInput::Up, None) => return self.perform(WorldCommand::SelectPreviousReply),
            (MenuInput::Down, None) => return self.perform(WorldCommand::SelectNextReply),
            (MenuInput::Left | MenuInput::Right | MenuInput::Back, None) => return,
        };
        self.choose_spoke(Some(spoke));
    }

    pub(super) fn open_radial(&mut self, pressed_at: Option<Vec2>) {
        let player = self.world.avatar.player.at - self.corner();
        self.radial = Some(OpenRadial::new(pressed_at, player, self.view_size));
        self.controls.let_go();
        self.sounds.play(Cue::MenuChoose);
    }

    pub(super) fn take_spoke(&mut self, spoke: Spoke) {
        match spoke {
            Spoke::Observe => self.order(Order::Observe),
            Spoke::Insert => self.open_page(Page::Insert),
            Spoke::Comms => self.open_page(Page::Journal(Chapter::Messages)),
            Spoke::Wait => self.order(Order::Wait),
        }
    }

    fn point_in_radial(&mut self, pointer: Pointer) {
        let chosen = self.radial.as_mut().and_then(|radial| radial.spoke_under(pointer));
        self.choose_spoke(chosen);
        match pointer.gesture {
            // A release that has gone nowhere is the first half of click-and-click.
            Gesture::RightUp if chosen.is_some() => self.close_radial(),
            Gesture::Click | Gesture::RightDown => self.close_radial(),
            _ => {}
        }
    }

    fn choose_spoke(&mut self, spoke: Option<Spoke>) {
        if let Some(radial) = self.radial.as_mut().filter(|radial| radial.chosen != spoke) {
            radial.chosen = spoke;
            self.sounds.play(Cue::MenuMove);
        }
    }

    fn close_radial(&mut self) {
        if let Some(spoke) = self.radial.take().and_then(|radial| radial.chosen) {
            self.take_spoke(spoke);
        }
    }

    pub(super) fn corner(&self) -> Vec2 {
        self.observer.corner(&self.world, self.view_size, 0.0, &self.content)
    }
}
