//! What the player can do, and the small command that each tick receives.

use enumset::{EnumSet, EnumSetType};
use glam::Vec2;

use crate::base::named::named_enum;
use crate::base::units::Ticks;

named_enum! {
    #[derive(EnumSetType)]
    #[enumset(no_super_impls)]
    pub enum Action as "action" {
        Left = "left",
        Right = "right",
        Up = "up",
        Down = "down",
        Jump = "jump",
        Strike = "strike",
        Dash = "dash",
        Bolt = "bolt",
        Tether = "tether",
        /// Down and then Strike in mid-air does the same.
        Slam = "slam",
        Form = "form",
        Heal = "heal",
        Jar = "jar",
        /// Asks the fairy the way.
        Guide = "guide",
        /// Passes control to the fairy, and back.
        Scout = "scout",
        /// Steps down the ladder of stances, and wraps.
        Stance = "stance",
        StanceUp = "stance-up",
        Lantern = "lantern",
        /// Does the highlighted verb.
        Interact = "interact",
        NextVerb = "next-verb",
        NextTarget = "next-target",
        Radial = "radial",
        Pockets = "pockets",
        Map = "map",
        /// Switches aiming on or off.
        Aim = "aim",
        /// Aiming hides prompts unless this is held, or the next has been pressed.
        ShowPrompts = "show-prompts",
        KeepPrompts = "keep-prompts",
        /// Turns on the spot.
        FaceLeft = "face-left",
        FaceRight = "face-right",
        Journal = "journal",
        Pause = "pause",
    }
}

impl Action {
    /// Whether it switches, chooses or uses something up, which a held key must not go on doing.
    pub fn acts_once(self) -> bool {
        use Action::*;
        let moves = matches!(self, Left | Right | Up | Down | FaceLeft | FaceRight | Jump | Dash);
        !(moves || matches!(self, Strike | Bolt | Tether | Slam | ShowPrompts))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Actions {
    held: EnumSet<Action>,
    pressed: EnumSet<Action>,
    /// In the room, while a mouse is in use.
    pub pointer: Option<Vec2>,
}

impl Actions {
    /// Begins the action on this tick.
    pub fn press(&mut self, action: Action) {
        self.pressed |= action;
        self.hold(action);
    }

    pub fn hold(&mut self, action: Action) {
        self.held |= action;
    }

    pub fn without(self, action: Action) -> Self {
        Self { held: self.held - action, pressed: self.pressed - action, ..self }
    }

    /// Only these, and the pointer.
    pub fn only(self, kept: EnumSet<Action>) -> Self {
        Self { held: self.held & kept, pressed: self.pressed & kept, ..self }
    }

    /// Where the direction keys point, with -1, 0 or 1 on each axis.
    pub fn heading(self) -> Vec2 {
        Vec2::new(self.axis(Action::Left, Action::Right), self.axis(Action::Up, Action::Down))
    }

    pub fn presses(self, action: Action) -> bool {
        self.pressed.contains(action)
    }

    pub fn holds(self, action: Action) -> bool {
        self.held.contains(action)
    }

    /// Also true if nothing is held.
    pub fn holds_only(self, action: Action) -> bool {
        (self.held - action).is_empty()
    }

    /// -1, 0 or 1.
    pub fn axis(self, negative: Action, positive: Action) -> f32 {
        f32::from(self.holds(positive)) - f32::from(self.holds(negative))
    }
}

/// Presses that came a moment too early, and still count.
#[derive(Clone, Debug, Default)]
pub struct Buffer(Vec<(Action, Ticks)>);

impl Buffer {
    pub fn remember(&mut self, actions: Actions, for_ticks: Ticks) {
        self.0.retain_mut(|(action, left)| {
            *left -= 1;
            *left > 0 && !actions.presses(*action)
        });
        self.0.extend(actions.pressed.iter().map(|action| (action, for_ticks)));
    }

    /// As if it had been pressed on this tick alone.
    pub fn add(&mut self, action: Action) {
        self.0.push((action, 1));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn holds(&self, action: Action) -> bool {
        self.0.iter().any(|(waiting, _)| *waiting == action)
    }

    /// Uses up a waiting press, if there is one.
    pub fn take(&mut self, action: Action) -> bool {
        let found = self.0.iter().position(|(waiting, _)| *waiting == action);
        found.map(|index| self.0.remove(index)).is_some()
    }
}
