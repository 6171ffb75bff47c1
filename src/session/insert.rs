//! The mouse in play, the radial, and the keys of a conversation.

use glam::Vec2;

use super::Session;
use crate::base::named::Named;
use crate::base::units::{TILE, Ticks};
use crate::combat::kit::Gear;
use crate::input::pointer::{Gesture, Hotspot, Pointer};
use crate::menu::Page;
use crate::model::action::Action;
use crate::model::cue::Cue;
use crate::model::interface::{Chapter, MenuInput, Spoke};
use crate::observe::story::{REPLIES_SHOWN, first_reply_shown};
use crate::scenario::command::PlayerCommand;
use crate::scene::insert::Radial;
use crate::story::orders::Order;

#[derive(Default)]
pub struct Mouse {
    /// From the view's corner, while it is in use.
    at: Option<Vec2>,
    /// Over a list it holds the target that the list belongs to.
    is_over_verbs: bool,
    /// Ticks that the player has spent moving since the mouse last did.
    neglected: Ticks,
}

/// Positions are from the view's corner.
pub struct OpenRadial {
    centre: Vec2,
    /// Where the mouse opened it. Nothing is chosen until the mouse has left there.
    pressed_at: Option<Vec2>,
    chosen: Option<Spoke>,
}

impl Session {
    /// Whether a conversation or the radial has the keys.
    pub(super) fn is_waiting(&self) -> bool {
        self.radial.is_some() || self.world.story.conversation.is_some()
    }

    pub(super) fn order(&mut self, order: Order) {
        self.perform(PlayerCommand::Order(order));
    }

    /// Where the mouse is in the room. One that is left alone gives the gaze back to the keys.
    pub(super) fn pointer_in_room(&mut self, asks_for_target: bool) -> Option<Vec2> {
        self.mouse.neglected +=
            Ticks::from(self.world.player.velocity != Vec2::ZERO && self.mouse.at.is_some());
        if asks_for_target || self.mouse.neglected > self.content.tuning.cursor.mouse_rest.ticks() {
            self.mouse = Mouse::default();
        }
        let held = self.world.target(&self.content).filter(|_| self.mouse.is_over_verbs);
        held.map(|target| target.bounds().centre()).or(self.mouse.at.map(|at| at + self.corner()))
    }

    pub(super) fn point(&mut self, pointer: Pointer) {
        let is_over_verbs = matches!(pointer.over, Some(Hotspot::Verb(_)));
        self.mouse = Mouse { at: Some(pointer.at), is_over_verbs, neglected: 0 };
        let first_reply = first_reply_shown(&self.world);
        match (pointer.gesture, pointer.over) {
            _ if self.radial.is_some() => self.point_in_radial(pointer),
            (Gesture::Move, Some(Hotspot::Reply(row))) => {
                self.perform(PlayerCommand::SelectReply(first_reply + row))
            }
            (Gesture::Click, Some(Hotspot::Reply(row))) => {
                self.order(Order::Reply(first_reply + row))
            }
            (Gesture::WheelUp, _) if self.is_waiting() => self.steer(MenuInput::Up),
            (Gesture::WheelDown, _) if self.is_waiting() => self.steer(MenuInput::Down),
            (Gesture::Click, _) if self.world.is_reading() => self.steer(MenuInput::Confirm),
            _ if self.is_waiting() => {}
            (Gesture::Move, Some(Hotspot::Verb(index))) => {
                self.perform(PlayerCommand::HighlightVerb(index))
            }
            (Gesture::Click, Some(Hotspot::Verb(index))) => self.order(Order::Verb(index)),
            (Gesture::Click, Some(Hotspot::Slot(slot))) => self.open_page(Page::Pocket(slot)),
            (Gesture::Click, _) => {
                // The click may have come with no move before it.
                let at = pointer.at + self.corner();
                self.perform(PlayerCommand::Look(at));
                if self.world.marked_foe().is_some() || !self.world.attention.shows_prompts() {
                    let is_armed = self.world.kit.owns(Gear::Bolt);
                    self.controls.tap(if is_armed { Action::Bolt } else { Action::Strike });
                } else if self
                    .world
                    .target(&self.content)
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
        match self.world.story.conversation {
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
            (MenuInput::Confirm, None) => return self.perform(PlayerCommand::TurnPage),
            (MenuInput::Up, None) => return self.perform(PlayerCommand::SelectPreviousReply),
            (MenuInput::Down, None) => return self.perform(PlayerCommand::SelectNextReply),
            (MenuInput::Left | MenuInput::Right | MenuInput::Back, None) => return,
        };
        self.choose_spoke(Some(spoke));
    }

    pub(super) fn open_radial(&mut self, pressed_at: Option<Vec2>) {
        // Room for the labels of the side spokes.
        let margin = (Radial::RADIUS + Vec2::new(2.5, 1.3) * TILE).min(self.view_size / 2.0);
        let above_player = self.world.player.at - Vec2::Y * 4.5 * TILE - self.corner();
        let centre = pressed_at.unwrap_or(above_player).clamp(margin, self.view_size - margin);
        self.radial = Some(OpenRadial { centre, pressed_at, chosen: None });
        self.controls.let_go();
        self.sounds.play(Cue::MenuChoose);
    }

    pub(super) fn describe_radial(&self, corner: Vec2) -> Option<Radial> {
        let OpenRadial { centre, chosen, .. } = self.radial.as_ref()?;
        let labelled = |spoke: &Spoke| (*spoke, self.content.words.spokes[spoke].to_string());
        Some(Radial {
            at: corner + centre,
            spokes: Spoke::ALL.iter().map(labelled).collect(),
            chosen: *chosen,
        })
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
        const DEAD_ZONE: f32 = 0.7 * TILE;
        let Some(radial) = &mut self.radial else { return };
        radial.pressed_at.take_if(|pressed| {
            pressed.distance(pointer.at) > DEAD_ZONE || pointer.gesture == Gesture::Click
        });
        let offset = pointer.at - radial.centre;
        let nearest = Spoke::ALL
            .iter()
            .copied()
            .max_by(|a, b| a.way().dot(offset).total_cmp(&b.way().dot(offset)));
        let chosen = nearest.filter(|_| radial.pressed_at.is_none() && offset.length() > DEAD_ZONE);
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

    fn corner(&self) -> Vec2 {
        self.observer.corner(&self.world, self.view_size, 0.0, &self.content)
    }
}
