//! The simulation. The same content, seed and actions give the same `World` on every machine.

pub mod clock;
mod fairy;
pub mod health;
mod landmarks;
mod movement;
pub mod player;
#[cfg(test)]
mod reachability;
mod travel;

use std::collections::BTreeMap;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use self::clock::Clock;
use self::fairy::Fairy;
use self::health::{Condition, Health};
use self::movement::Movement;
use self::player::{Player, Stance};
use crate::base::geometry::{Facing, Pair};
use crate::base::ids::{BackgroundId, BeaconId, RoomId};
use crate::base::units::Ticks;
use crate::content::Content;
use crate::ghosts::memory::RoomMemory;
use crate::ghosts::proximity::ProximityRule;
use crate::ghosts::reading::Reading;
use crate::ghosts::visit::Visit;
use crate::input::action::Actions;

/// Something that happened, for effects, controls and autosaves to answer.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Jumped,
    Landed {
        speed: f32,
    },
    Hurt,
    Died,
    Respawned,
    /// The player was put somewhere, and should not carry on running from there.
    Displaced,
    EnteredRoom,
    UsedDoor,
    ChangedStance,
    Rested {
        at: Vec2,
    },
    Found(BeaconId),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub room: RoomId,
    /// In px.
    pub at: Pair,
}

impl Place {
    pub fn new(room: RoomId, at: Vec2) -> Self {
        Self { room, at: Pair::of(at) }
    }

    pub fn start(content: &Content) -> Self {
        Self::new(content.start_room().id.clone(), content.start_room().start)
    }

    pub fn exists_in(&self, content: &Content) -> bool {
        content.rooms.get(&self.room).is_some_and(|room| room.terrain().holds(self.at.as_given()))
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct World {
    pub seed: u64,
    pub background: BackgroundId,
    /// How long this game has been played.
    pub ticks: u64,
    pub clock: Clock,
    pub room: RoomId,
    pub player: Player,
    pub health: Health,
    pub fairy: Fairy,
    /// Where the player comes back to until a lantern has been used.
    pub start: Place,
    pub lantern: Option<Place>,
    /// In the order found.
    pub found: Vec<BeaconId>,
    pub memories: BTreeMap<RoomId, RoomMemory>,
    pub proximity_rule: ProximityRule,
    visit: Option<Visit>,
    door_rest: Ticks,
    #[serde(skip)]
    pub events: Vec<Event>,
}

impl World {
    pub fn new(seed: u64, background: BackgroundId, start: Place, content: &Content) -> Self {
        let (tuning, room) = (&content.tuning, content.room(&start.room));
        let at = start.at.as_given();
        let player = Player::placed(at, Facing::Right, Stance::Walk, room.terrain(), &tuning.body);
        let mut world = Self {
            seed,
            background,
            ticks: 0,
            clock: Clock::first_dawn(),
            room: start.room.clone(),
            health: Health::with(tuning.health.hearts.0),
            fairy: Fairy::beside(&player, &tuning.fairy),
            player,
            start: start.clone(),
            lantern: None,
            found: Vec::new(),
            memories: BTreeMap::new(),
            proximity_rule: ProximityRule::chosen(None, None, tuning),
            visit: None,
            door_rest: 0,
            events: Vec::new(),
        };
        world.begin_at(&start, content);
        world
    }

    /// Puts the player at `place` as if the game had opened there.
    pub fn begin_at(&mut self, place: &Place, content: &Content) {
        self.visit = None;
        self.enter(place, content);
        self.events.clear();
    }

    /// The rules, in the order in which they apply.
    pub fn tick(&mut self, actions: Actions, content: &Content) {
        let tuning = &content.tuning;
        self.ticks = self.ticks.wrapping_add(1);
        self.clock.tick(&tuning.day);
        self.player.buffer.remember(actions, tuning.jump.buffer_time.ticks());
        if self.health.condition == Condition::Able {
            let terrain = content.room(&self.room).terrain();
            Movement {
                player: &mut self.player,
                actions,
                terrain,
                tuning,
                events: &mut self.events,
            }
            .tick();
            self.record_run(content);
            self.find_beacons(content);
            self.use_lantern(content);
            self.take_exit(content);
            self.meet_dangers(content);
        }
        self.recover(content);
        self.fairy.follow(&self.player, self.ticks, &tuning.fairy);
    }

    pub fn memory(&self) -> &RoomMemory {
        &self.memories[&self.room]
    }

    pub fn reading(&self, content: &Content) -> Reading {
        let time = self.clock.time(&content.tuning.day);
        Reading::take(self.proximity(content), time, self.memory(), &content.tuning)
    }

    /// A digest of the whole state.
    pub fn hash(&self) -> u64 {
        xxhash_rust::xxh3::xxh3_64(&serde_json::to_vec(self).expect("a world is plain data"))
    }

    fn proximity(&self, content: &Content) -> f32 {
        let room = content.room(&self.room);
        self.proximity_rule.measure(self.player.at, &self.memory().runs, room, &content.tuning)
    }

    fn record_run(&mut self, content: &Content) {
        if let Some(mut visit) = self.visit.take() {
            visit.follow(self.player.at, || self.proximity(content), &content.tuning.ghosts);
            self.visit = Some(visit);
        }
    }
}
