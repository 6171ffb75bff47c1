//! All that lasts from room to room, and is saved. Ids that the content lacks are carried along.

pub mod belongings;
pub mod clock;
pub mod kit;
pub mod knowledge;
pub mod map_notes;
pub mod practice;
pub mod progress;
pub mod records;

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec2;

use self::clock::Clock;
use self::kit::Kit;
use self::map_notes::MapNotes;
use self::progress::Progress;
use self::records::Records;
use crate::base::geometry::tile_at;
use crate::base::ids::{BackgroundId, BeaconId, QuestId, RegionId, RoomId};
use crate::base::units::Flow;
use crate::content::Content;
use crate::content::room::{Beacon, Reward};
use crate::content::rules::Standing;
use crate::model::period::Period;
use crate::model::place::Place;
use crate::sim::ghosts::memory::RoomMemory;
use crate::sim::sight::explored::Explored;

/// What the HUD has room for.
const MOST_HEARTS: u32 = 20;

#[derive(Clone, Debug)]
pub struct Profile {
    pub seed: u64,
    pub background: BackgroundId,
    /// How long this game has been played.
    pub ticks: u64,
    pub clock: Clock,
    pub lantern: Option<Place>,
    pub beacons: FoundBeacons,
    pub memories: BTreeMap<RoomId, RoomMemory>,
    pub explored: BTreeMap<RoomId, Explored>,
    pub map: MapNotes,
    pub story: Progress,
    pub kit: Kit,
    pub records: Records,
}

#[derive(Clone, Debug, Default)]
pub struct FoundBeacons {
    /// In the order found.
    ids: Vec<BeaconId>,
    /// What they held. It is worked out from the content, and not saved.
    rewards: Vec<Reward>,
}

/// The most health and Flow that the player can have.
#[derive(Clone, Copy, Debug)]
pub struct Capacity {
    pub hp: u32,
    pub flow: f32,
}

impl Profile {
    pub fn new(seed: u64, background: BackgroundId) -> Self {
        Self {
            seed,
            background,
            ticks: 0,
            clock: Clock::first_dawn(),
            lantern: None,
            beacons: FoundBeacons::default(),
            memories: BTreeMap::new(),
            explored: BTreeMap::new(),
            map: MapNotes::default(),
            story: Progress::default(),
            kit: Kit::default(),
            records: Records::default(),
        }
    }

    pub fn health_shards(&self) -> u32 {
        self.story.shards.saturating_add(self.beacons.count_of(Reward::HealthShard))
    }

    pub fn capacity(&self, content: &Content) -> Capacity {
        let (health, flow) = (&content.tuning.health, &content.combat.flow);
        let earned = self.health_shards() / health.shards_per_heart.0;
        let shards = self.beacons.count_of(Reward::FlowShard) as f32;
        Capacity {
            hp: health.hearts.0.saturating_add(earned).min(MOST_HEARTS),
            flow: (flow.most.0 + flow.per_shard.0 * shards).min(Flow::MOST),
        }
    }

    pub fn period(&self, content: &Content) -> Period {
        self.clock.period(&content.tuning.day)
    }

    pub fn has_explored(&self, room: &RoomId, feet: Vec2) -> bool {
        self.explored.get(room).is_some_and(|explored| explored.contains(tile_at(feet - Vec2::Y)))
    }

    pub fn has_maps_of(&self, region: Option<&RegionId>, content: &Content) -> bool {
        region.is_some_and(|id| self.story.knowledge.knows(content.game.regions[id].maps.get_ref()))
    }

    pub fn standing(&self, id: &QuestId, content: &Content) -> Standing {
        let repeatable = content.story.quests.get(id).is_some_and(|quest| quest.repeatable);
        match self.story.quests.get(id) {
            None => Standing::New,
            Some(quest) if quest.step.is_some() => Standing::Active,
            Some(quest) if repeatable && quest.finished_on_day < self.clock.day() => Standing::New,
            Some(_) => Standing::Done,
        }
    }
}

impl FoundBeacons {
    /// They count for nothing until their rewards have been looked up.
    pub fn of_ids(ids: Vec<BeaconId>) -> Self {
        Self { ids, rewards: Vec::new() }
    }

    pub fn look_up_rewards(&mut self, content: &Content) {
        let each_once: BTreeSet<&BeaconId> = self.ids.iter().collect();
        self.rewards = each_once.into_iter().filter_map(|id| content.beacon(id)?.reward).collect();
    }

    pub fn add(&mut self, beacon: &Beacon) {
        self.ids.push(beacon.id.clone());
        self.rewards.extend(beacon.reward);
    }

    pub fn ids(&self) -> &[BeaconId] {
        &self.ids
    }

    pub fn contains(&self, id: &BeaconId) -> bool {
        self.ids.contains(id)
    }

    fn count_of(&self, reward: Reward) -> u32 {
        self.rewards.iter().filter(|each| **each == reward).count() as u32
    }
}
