//! All that the bot has: keys to press, and a view of the game that may be some ticks old.

use std::collections::{BTreeSet, VecDeque};
use std::sync::mpsc::SyncSender;

use crate::base::ids::RoomId;
use crate::base::named::Named;
use crate::content::Content;
use crate::input::Input;
use crate::input::press_only::PressOnly;
use crate::model::action::Action;
use crate::model::key::Key;
use crate::model::options::RunMode;
use crate::scene::Scene;
use crate::session::Session;
use crate::sim::player::health::Status;
use crate::sim::world::World;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Keyboard {
    /// Keys go down and come up, and nothing is late.
    Held,
    /// As in tmux over a slow link.
    PressOnly { late: usize },
}

pub struct BotPlayer {
    pub session: Session,
    keyboard: Keyboard,
    /// Oldest first, and only the oldest may be looked at.
    views: VecDeque<World>,
    /// The bot thinks in presses. On a held keyboard these turn them into keys to hold.
    fingers: PressOnly,
    down: BTreeSet<Action>,
    pub ticks: u64,
    pub hearts_lost: u32,
    /// In a fight it then thinks seldom, and presses later than it meant to.
    pub is_clumsy: bool,
    /// Each room that it has come into, in order.
    pub road: Vec<RoomId>,
    /// Takes the scene of every second tick.
    pub audience: Option<SyncSender<Scene>>,
}

impl BotPlayer {
    pub fn at(mut session: Session, keyboard: Keyboard) -> Self {
        if keyboard == Keyboard::Held {
            session.handle(Input::ReportsReleases).unwrap();
        }
        let views = VecDeque::from([session.world().clone()]);
        let (fingers, down, road) = Default::default();
        Self {
            session,
            keyboard,
            views,
            fingers,
            down,
            ticks: 0,
            hearts_lost: 0,
            is_clumsy: false,
            road,
            audience: None,
        }
    }

    pub fn late(&self) -> usize {
        match self.keyboard {
            Keyboard::Held => 0,
            Keyboard::PressOnly { late } => late,
        }
    }

    pub fn view(&self) -> &World {
        if self.late() == 0 { self.session.world() } else { &self.views[0] }
    }

    /// One tick, with these keys pressed.
    pub fn tick(&mut self, presses: &[Action]) {
        match self.keyboard {
            Keyboard::Held => self.hold(presses),
            _ => {
                // After some other key, a second press of one of these is never taken for a held one.
                let is_toggle = |action: &Action| matches!(action, Action::Lantern | Action::Scout);
                let before = presses.iter().any(is_toggle).then_some(Action::KeepPrompts);
                before
                    .iter()
                    .chain(presses)
                    .for_each(|action| self.send(Input::Press(key_of(*action))))
            }
        }
        let was_rehearsing = self.session.world().is_rehearsing();
        let hp = self.session.world().avatar.health.hp;
        self.session.tick().unwrap();
        self.hearts_lost += hp.saturating_sub(self.session.world().avatar.health.hp);
        if was_rehearsing && !self.session.world().is_rehearsing() {
            self.fingers.halt();
            for action in std::mem::take(&mut self.down) {
                self.send(Input::Release(key_of(action)));
            }
        }
        self.ticks += 1;
        let room = self.session.world().room.id();
        if self.road.last() != Some(room) {
            self.road.push(room.clone());
        }
        if let Some(audience) = self.audience.as_ref().filter(|_| self.ticks.is_multiple_of(2)) {
            audience.send(self.session.scene(0.0)).unwrap();
        }
        if self.late() > 0 {
            self.views.push_back(self.session.world().clone());
            self.views.drain(..self.views.len().saturating_sub(self.late() + 1));
        }
    }

    pub fn wait(&mut self, ticks: usize) {
        (0..ticks).for_each(|_| self.tick(&[]));
    }

    /// Waits until the view shows what the last keys did.
    pub fn look(&mut self) {
        self.wait(self.late());
    }

    pub fn tap(&mut self, action: Action) {
        self.tap_key(key_of(action));
    }

    pub fn tap_key(&mut self, key: Key) {
        self.send(Input::Press(key));
        if let Key::Char(character) = key {
            self.send(Input::Text(character));
        }
        if self.keyboard == Keyboard::Held {
            self.send(Input::Release(key));
        }
        while self.session.held_key().is_in_doubt() {
            self.wait(1);
        }
        self.wait(1 + self.late());
    }

    /// With a key that means nothing else, in case the scene is over already.
    pub fn skip_scene(&mut self) {
        self.fingers.halt();
        self.tap_key(Key::Function(9));
        self.wait(20);
    }

    /// Ends any run. Down alone would drop through a platform if there were none.
    pub fn stop(&mut self) {
        match self.session.world().avatar.is_scouting() {
            true => self.tick(&[]),
            false => self.tick(&[Action::Left, Action::Down]),
        }
        // Or the next Down would be taken for a repeat of this one.
        self.fingers = PressOnly::default();
    }

    fn hold(&mut self, presses: &[Action]) {
        let (world, tuning) = (self.session.world(), &Content::shipped().tuning);
        if world.avatar.health.status != Status::Able || world.profile.story.conversation.is_some()
        {
            self.fingers.halt();
        }
        let wanted = self.fingers.tick(presses, world.avatar.posture(), RunMode::Latched, tuning);
        let (player, is_scouting) = (&world.avatar.player, world.avatar.is_scouting());
        let heeds_down = player.is_climbing() || player.is_flung || is_scouting;
        for action in Action::ALL.iter().copied() {
            // Down in mid-air only means to stop, which letting go does, except after a swing.
            let holds = wanted.presses(action)
                || (wanted.holds(action) && (action != Action::Down || heeds_down));
            if (!holds || wanted.presses(action)) && self.down.remove(&action) {
                self.send(Input::Release(key_of(action)));
            }
            if holds && self.down.insert(action) {
                self.send(Input::Press(key_of(action)));
            }
        }
    }

    fn send(&mut self, input: Input) {
        self.session.handle(input).unwrap();
    }
}

fn key_of(action: Action) -> Key {
    Content::shipped().default_keys.keys(action)[0]
}
