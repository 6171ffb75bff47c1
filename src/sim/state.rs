//! Everything that the simulation holds, in parts by how long each lives.

use std::sync::Arc;

use enumset::EnumSet;
use glam::Vec2;

use super::enemies::Enemy;
use super::ghosts::memory::RoomMemory;
use super::ghosts::reading::Reading;
use super::player::Avatar;
use super::profile::Profile;
use super::room::RoomState;
use crate::base::geometry::Pair;
use crate::base::ids::MarkId;
use crate::base::units::Ticks;
use crate::content::Content;
use crate::content::cutscene::{Cutscene, SceneBeat};
use crate::content::terrain::Terrain;
use crate::content::tuning::Tuning;
use crate::model::options::{Assist, ProximityRule};
use crate::model::place::Place;

#[derive(Clone, Debug)]
pub struct State {
    pub profile: Profile,
    pub room: RoomState,
    pub avatar: Avatar,
    pub rules: Rules,
    /// These outlast a room, but fill again when a game is loaded.
    pub emptied_jars: Vec<Place>,
    pub before_rehearsal: Option<Arc<BeforeRehearsal>>,
    pub staging: Option<Staging>,
}

/// The scene that is playing.
#[derive(Clone, Debug)]
pub struct Staging {
    pub id: MarkId,
    /// An index into its beats, and how long that one has run.
    pub beat: usize,
    pub beat_age: Ticks,
    pub age: Ticks,
    /// What its places are measured from, in px.
    pub origin: Vec2,
}

impl Staging {
    pub fn scene<'a>(&self, content: &'a Content) -> &'a Cutscene {
        &content.story.scenes[&self.id]
    }

    pub fn beat<'a>(&self, content: &'a Content) -> &'a SceneBeat {
        &self.scene(content).beats.get_ref()[self.beat]
    }

    pub fn place(&self, at: Pair) -> Vec2 {
        self.origin + at.tiles_to_px()
    }
}

/// All that a rehearsal can change, as it was when the clock was punched.
#[derive(Clone, Debug)]
pub struct BeforeRehearsal {
    pub avatar: Avatar,
    pub room: RoomState,
    pub jars: u32,
}

/// What the settings or a scenario decide. None of it is saved.
#[derive(Clone, Debug)]
pub struct Rules {
    pub proximity: ProximityRule,
    pub assists: EnumSet<Assist>,
    /// Where the player comes back to until a lantern has been used, if not the game's start.
    pub start: Option<Place>,
    /// Otherwise each is skipped as it begins.
    pub plays_scenes: bool,
}

impl Rules {
    pub fn usual(content: &Content) -> Self {
        let proximity = content.tuning.proximity.rule(None, None);
        Self { proximity, assists: EnumSet::empty(), start: None, plays_scenes: true }
    }
}

impl State {
    /// As the player meets it.
    pub fn terrain(&self) -> &Arc<Terrain> {
        self.room.space.terrain(self.avatar.mask())
    }

    pub fn memory(&self) -> &RoomMemory {
        &self.profile.memories[self.room.id()]
    }

    /// Whether a blow, given or taken, has stopped everything for a moment.
    pub fn is_frozen(&self) -> bool {
        self.room.battle.freeze > 0 || !self.avatar.health.is_able()
    }

    pub fn is_rehearsing(&self) -> bool {
        self.before_rehearsal.is_some()
    }

    pub fn is_hunted(&self) -> bool {
        self.room.battle.is_hunting()
    }

    /// The player has no mind to spare for what can wait.
    pub fn is_busy(&self) -> bool {
        self.is_hunted() || self.is_rehearsing() || self.room.battle.is_locked()
    }

    /// Nearest first.
    pub fn enemies_in_sight(&self) -> Vec<&Enemy> {
        self.room.battle.enemies_seen_by(&self.avatar)
    }

    pub fn marked_enemy(&self) -> Option<&Enemy> {
        self.room.battle.marked_by(&self.avatar.attention)
    }

    pub fn proximity(&self, tuning: &Tuning) -> f32 {
        let (runs, room) = (&self.memory().runs, &self.room.layout);
        crate::sim::ghosts::proximity::proximity(
            self.rules.proximity,
            self.avatar.player.at,
            runs,
            room,
            tuning,
        )
    }

    /// How far the player is keeping to old runs. Where there are none, there is no routine.
    pub fn routine(&self, tuning: &Tuning) -> f32 {
        if self.memory().runs.is_empty() { 0.0 } else { self.proximity(tuning) }
    }

    pub fn reading(&self, tuning: &Tuning) -> Reading {
        Reading::take(
            self.proximity(tuning),
            self.profile.clock.time(&tuning.day),
            self.memory(),
            tuning,
        )
    }
}
