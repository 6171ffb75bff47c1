//! The player's body alone in a copy of a room, for whatever tries moves out.

use std::sync::Arc;

use glam::Vec2;

use super::World;
use crate::base::units::TILE;
use crate::content::Content;
use crate::content::room::Room;
use crate::content::terrain::Terrain;
use crate::model::action::Actions;
use crate::model::gear::Ability;
use crate::model::options::ProximityRule;
use crate::model::run::Run;
use crate::sim::combat::blows::fly_bolts;
use crate::sim::combat::double::repeat_deeds;
use crate::sim::combat::moves::Moves;
use crate::sim::events::Events;
use crate::sim::ghosts::proximity::proximity;
use crate::sim::player::Avatar;
use crate::sim::profile::kit::Kit;
use crate::sim::profile::{Capacity, Profile};
use crate::sim::room::RoomState;
use crate::sim::room::battle::Battle;
use crate::sim::state::State;

/// In px. It is farther than a body moves, or feels for footing, in a tick.
const FELT_WITHIN: f32 = 3.0 * TILE;

#[derive(Clone)]
pub struct Trial {
    pub avatar: Avatar,
    pub room: RoomState,
    pub kit: Kit,
    capacity: Capacity,
    /// Those of the last tick.
    pub events: Events,
    /// What Stride goes by.
    runs: Arc<[Run]>,
    proximity: ProximityRule,
}

impl Trial {
    /// With a new game's body, which has yet to be put anywhere.
    pub fn in_room(room: Arc<Room>, content: &Content) -> Self {
        let profile = Profile::new(0, content.game.default_background.get_ref().clone());
        Self::from_state(&World::outside(profile, room, content), content)
    }

    pub fn from_state(state: &State, content: &Content) -> Self {
        let (avatar, kit) = (state.avatar.clone(), state.profile.kit.clone());
        let room = RoomState { battle: Battle::default(), visit: None, ..state.room.clone() };
        Self {
            avatar,
            room,
            kit,
            capacity: state.profile.capacity(content),
            events: Events::default(),
            runs: state
                .profile
                .memories
                .get(state.room.id())
                .map(|memory| memory.runs[..].into())
                .unwrap_or_default(),
            proximity: state.rules.proximity,
        }
    }

    pub fn terrain(&self) -> &Terrain {
        self.room.space.terrain(self.avatar.mask())
    }

    pub fn tick(&mut self, actions: Actions, content: &Content) {
        let (Self { avatar, room, kit, capacity, events, runs, proximity: rule }, tuning) =
            (self, &content.tuning);
        events.0.clear();
        avatar.take_in(actions, tuning);
        let is_alone =
            room.double.is_none() && room.battle.bolts.is_empty() && !avatar.is_scouting();
        let around = avatar.player.bounds(&tuning.body).grown(Vec2::splat(FELT_WITHIN));
        room.run_machines(avatar, is_alone.then_some(around), content, events);
        if kit.can(Ability::Stride) && !runs.is_empty() {
            let routine = || proximity(*rule, avatar.player.at, runs, &room.layout, tuning);
            avatar.stride.tick(&avatar.player, room.ticks, routine, tuning);
        }
        let mut moves = Moves { avatar, room, kit, capacity: *capacity, events, content };
        moves.act_and_move(actions, None);
        moves.follow_through();
        repeat_deeds(room, content, events);
        fly_bolts(avatar.player.at, room, content, events);
    }
}
