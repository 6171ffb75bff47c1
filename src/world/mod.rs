//! The simulation. The same content, seed and actions give the same `World` on every machine.

pub mod assists;
pub mod clock;
pub mod fairy;
pub mod health;
mod landmarks;
pub mod movement;
pub mod player;
mod travel;

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec2;
use serde::{Deserialize, Serialize};

use self::clock::Clock;
use self::fairy::Fairy;
use self::health::{Condition, Health};
use self::movement::Movement;
use self::player::Player;
use crate::base::geometry::{Facing, Pair, tile_at};
use crate::base::ids::{BackgroundId, BeaconId, RoomId, ThingId};
use crate::base::text::Text;
use crate::base::units::Ticks;
use crate::combat::gates::Ground;
use crate::combat::kit::Kit;
use crate::combat::moves::Fighter;
use crate::combat::traces::Traces;
use crate::combat::{Battle, CombatEvent};
use crate::content::Content;
use crate::content::room::Room;
use crate::ghosts::memory::RoomMemory;
use crate::ghosts::reading::Reading;
use crate::ghosts::visit::Visit;
use crate::model::action::Actions;
use crate::model::character::{Form, Stance};
use crate::model::options::{Assist, ProximityRule};
use crate::perception::attention::Attention;
use crate::perception::explored::Explored;
use crate::story::{News, Progress};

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
    /// A conversation began or turned a page.
    Spoke,
    Waited,
    News(News),
    Combat(CombatEvent),
    FairySpoke(Text),
    /// The world asks for a page of the menus.
    AskedSmith,
    TouchedRuneStone,
    Ended,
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
    pub form: Form,
    pub flow: f32,
    pub fighter: Fighter,
    pub kit: Kit,
    pub traces: Traces,
    pub battle: Battle,
    /// Jars come back when a game is loaded, so these are not saved.
    pub emptied_jars: Vec<Place>,
    /// Where the player came from, while they are in the room of a refight.
    pub refight: Option<Place>,
    #[serde(skip)]
    pub ground: Ground,
    pub fairy: Fairy,
    /// Where the player comes back to until a lantern has been used.
    pub start: Place,
    pub lantern: Option<Place>,
    /// In the order found.
    pub found: Vec<BeaconId>,
    pub memories: BTreeMap<RoomId, RoomMemory>,
    pub proximity_rule: ProximityRule,
    pub assists: BTreeSet<Assist>,
    pub story: Progress,
    pub explored: BTreeMap<RoomId, Explored>,
    pub attention: Attention,
    /// How long each person in this room has been pacing for.
    pub strolls: BTreeMap<ThingId, Ticks>,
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
            form: Form::Light,
            flow: content.combat.flow.most.0,
            fighter: Fighter::default(),
            kit: Kit::default(),
            traces: Traces::default(),
            battle: Battle::default(),
            emptied_jars: Vec::new(),
            refight: None,
            ground: Ground::of(room.terrain(), None),
            fairy: Fairy::beside(&player, &tuning.fairy),
            player,
            start: start.clone(),
            lantern: None,
            found: Vec::new(),
            memories: BTreeMap::new(),
            proximity_rule: tuning.proximity.rule(None, None),
            assists: BTreeSet::new(),
            story: Progress::default(),
            explored: BTreeMap::new(),
            attention: Attention::default(),
            strolls: BTreeMap::new(),
            visit: None,
            door_rest: 0,
            events: Vec::new(),
        };
        if let Some(beginning) = content.story.beginnings.get(&world.background) {
            world.bring_about(beginning, content);
        }
        world.begin_at(&start, content);
        world
    }

    /// Puts the player at `place` as if the game had opened there.
    pub fn begin_at(&mut self, place: &Place, content: &Content) {
        self.visit = None;
        self.enter(place, content);
        self.settle_attention(content);
        self.events.clear();
    }

    /// The rules, in the order in which they apply.
    pub fn tick(&mut self, actions: Actions, content: &Content) {
        self.ticks = self.ticks.wrapping_add(1);
        self.clock.tick(&content.tuning.day);
        self.player.buffer.remember(actions, content.tuning.jump.buffer_time.ticks());
        if self.is_frozen() {
            self.battle.freeze = self.battle.freeze.saturating_sub(1);
        } else {
            self.tick_body(actions, content);
            self.fight(content);
        }
        self.recover(content);
        self.perceive(actions, content);
        if self.health.condition == Condition::Able {
            self.use_insert(actions, content);
            self.heed_fairy(content);
            self.learn_lessons(|key| actions.presses(key), content);
        }
        if self.story.conversation.is_none() && std::mem::take(&mut self.story.credits_due) {
            self.traces.finished.get_or_insert(self.ticks);
            self.events.push(Event::Ended);
        }
        self.fly_fairy(&content.tuning.fairy);
    }

    /// A tick of the player's body, with nothing else in the world: for `check`.
    pub fn move_alone(&mut self, actions: Actions, content: &Content) {
        self.player.buffer.remember(actions, content.tuning.jump.buffer_time.ticks());
        self.move_body(actions, content);
        self.follow_through(content);
    }

    fn tick_body(&mut self, actions: Actions, content: &Content) {
        self.move_body(actions, content);
        self.record_run(content);
        self.find_beacons(content);
        self.use_landmarks(content);
        self.take_exit(content);
        self.meet_dangers(content);
    }

    fn move_body(&mut self, actions: Actions, content: &Content) {
        self.use_abilities(actions, content);
        Movement {
            drive: self.drive(content),
            terrain: &self.terrain().clone(),
            light_step: self.fighter.light_step.map(|step| step.what),
            player: &mut self.player,
            actions,
            tuning: &content.tuning,
            events: &mut self.events,
        }
        .tick();
    }

    pub fn memory(&self) -> &RoomMemory {
        &self.memories[&self.room]
    }

    pub fn has_explored(&self, room: &RoomId, feet: Vec2) -> bool {
        self.explored.get(room).is_some_and(|explored| explored.contains(tile_at(feet - Vec2::Y)))
    }

    pub fn has_maps_of(&self, room: &Room, content: &Content) -> bool {
        let region = room.region.as_ref().map(|id| &content.game.regions[id]);
        region.is_some_and(|region| self.story.knowledge.knows(region.maps.get_ref()))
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
        crate::ghosts::proximity::proximity(
            self.proximity_rule,
            self.player.at,
            &self.memory().runs,
            room,
            &content.tuning,
        )
    }

    /// How far the player is keeping to old runs. Where there are none, there is no routine.
    pub fn routine(&self, content: &Content) -> f32 {
        if self.memory().runs.is_empty() { 0.0 } else { self.proximity(content) }
    }

    /// Whether most of this visit has been off the path.
    pub fn is_astray(&self) -> bool {
        self.visit.as_ref().is_some_and(|visit| visit.straying.percent() >= 50)
    }

    fn record_run(&mut self, content: &Content) {
        if let Some(mut visit) = self.visit.take() {
            let (tuning, mut sampled) = (&content.tuning.ghosts, None);
            visit.follow(self.player.at, || *sampled.insert(self.proximity(content)), tuning);
            if let Some(proximity) = sampled.filter(|_| !self.memory().runs.is_empty()) {
                let is_off = proximity < content.tuning.variations.astray_below.0;
                visit.straying.count(is_off);
                self.story.straying.count(is_off);
            }
            self.visit = Some(visit);
        }
    }
}
