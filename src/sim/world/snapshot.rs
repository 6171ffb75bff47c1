//! A game as it is left and taken up again. Quitting gains and loses nothing.

use glam::Vec2;

pub use super::room_snapshot::{EnemySnapshot, RoomSnapshot};
use super::{World, death, places, refight, rehearsal, travel};
use crate::base::error::Result;
use crate::base::geometry::Facing;
use crate::base::units::Ticks;
use crate::content::Content;
use crate::content::terrain::TileSet;
use crate::model::character::{Form, Stance};
use crate::model::gear::Ability;
use crate::model::place::Place;
use crate::sim::events::Events;
use crate::sim::ghosts::memory::Ending;
use crate::sim::ghosts::take::Take;
use crate::sim::perception::settle_attention;
use crate::sim::player::scout::has_room;
use crate::sim::player::{Avatar, Steered};
use crate::sim::profile::Profile;
use crate::sim::state::State;
use crate::sim::story::scenes::skip_scene;

#[derive(Clone, Debug)]
pub struct Snapshot {
    pub profile: Profile,
    pub avatar: AvatarSnapshot,
    pub room: RoomSnapshot,
    pub rehearsal: Option<RehearsalSnapshot>,
}

#[derive(Clone, Debug)]
pub struct AvatarSnapshot {
    /// The last safe footing.
    pub place: Place,
    pub facing: Facing,
    pub stance: Stance,
    pub hp: u32,
    pub flow: f32,
    pub form: Form,
    pub ward_rest: Ticks,
    pub kills: u32,
    pub scouting: Scouting,
}

/// Where the scout is, if she is out, and whether the player has lain down, which her leash goes by.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scouting {
    pub at: Option<Vec2>,
    pub is_ducking: bool,
}

impl Scouting {
    fn of(avatar: &Avatar) -> Self {
        Self {
            at: avatar.is_scouting().then_some(avatar.fairy.at),
            is_ducking: avatar.player.is_ducking,
        }
    }

    /// She stays at home if her place has become a wall, or is out of the leash's reach.
    fn resume(self, State { avatar, room, profile, .. }: &mut State, content: &Content) {
        let (tuning, player) = (&content.tuning, &mut avatar.player);
        if self.is_ducking && player.is_grounded() && profile.kit.can(Ability::Prone) {
            (player.is_ducking, player.is_flat, player.low) = (true, true, true);
        }
        let is_sound = |at: &Vec2| {
            has_room(avatar.scout(&tuning.fairy), *at, &room.space)
                && at.distance(avatar.anchor(tuning)) <= avatar.leash(&tuning.fairy) + 1.0
        };
        if let Some(at) = self.at.filter(is_sound) {
            avatar.steer(Steered::Fairy);
            avatar.fairy.at = at;
            avatar.fairy.ring = room.ring_at(avatar.scout(&tuning.fairy), true, tuning);
        }
    }
}

/// A rehearsal that is under way. The rest of the snapshot is what it will be put back to.
#[derive(Clone, Debug)]
pub struct RehearsalSnapshot {
    pub take: Take,
    pub velocity: Vec2,
    pub form: Form,
    pub flow: f32,
    pub scouting: Scouting,
    pub broken: TileSet,
    pub room: RoomSnapshot,
}

impl Snapshot {
    /// The game as it would be if the player quit now: on safe footing, with this run ended.
    pub fn of(world: &World, content: &Content) -> Self {
        let (mut state, events) = (world.state.clone(), &mut Events::default());
        let under_way = RehearsalSnapshot::of(&state);
        rehearsal::put_back(&mut state);
        skip_scene(&mut state, events, content);
        if state.avatar.health.is_dead() {
            death::respawn(&mut state, events, content);
        } else if let Some(outside) = refight::outside_arena(&state.room, content) {
            refight::give_up(&mut state.avatar, &state.room);
            travel::carry_to(&mut state, &outside, events, content);
        }
        let room = RoomSnapshot::of(&state.room);
        travel::end_visit(&mut state, Ending::Left, &content.tuning);
        // Every field is named, so that a new one must be saved or left out on purpose.
        let State {
            profile,
            room: here,
            avatar,
            rules: _,
            emptied_jars: _,
            before_rehearsal: _,
            staging: _,
        } = state;
        let scouting = Scouting::of(&avatar);
        let Avatar {
            player,
            fighter,
            health,
            form,
            flow,
            fairy: _,
            steered: _,
            attention: _,
            stride: _,
        } = avatar;
        let avatar = AvatarSnapshot {
            place: here.place(player.safe_ground),
            facing: player.facing,
            stance: player.chosen_stance,
            hp: health.hp,
            flow,
            form,
            ward_rest: fighter.ward_rest,
            kills: fighter.kills,
            scouting,
        };
        Self { profile, avatar, room, rehearsal: under_way }
    }

    /// Every place in it is checked against its room as that now is. It fails if the player's
    /// room has a fault in its file.
    pub fn resume(self, content: &Content) -> Result<World> {
        let Self { mut profile, avatar, room: left, rehearsal: under_way } = self;
        let AvatarSnapshot { place, facing, stance, hp, flow, form, ward_rest, kills, scouting } =
            avatar;
        profile.beacons.look_up_rewards(content);
        profile.kit.jars = profile.kit.jars.min(content.combat.finds.jars.0);
        places::follow_landmarks(&mut profile, content);
        let (room, at) = if content.rooms.contains(&place.room) {
            let room = content.room(&place.room)?;
            let at = places::checked(&room, &profile.records, content, |ground| {
                ground.for_player(place.at)
            });
            (room, at)
        } else {
            places::waking_place(&profile, None, content)?
        };
        let (capacity, mut world) =
            (profile.capacity(content), World::outside(profile, room.clone(), content));
        let avatar = &mut world.state.avatar;
        (avatar.player.facing, avatar.player.chosen_stance, avatar.form) = (facing, stance, form);
        (avatar.health.hp, avatar.flow) = (hp.clamp(1, capacity.hp), flow.min(capacity.flow));
        avatar.fighter.ward_rest = ward_rest.min(content.combat.hits.ward_time.ticks());
        avatar.fighter.kills = kills;
        world.begin_at(room, at, content);
        let state = &mut world.state;
        let is_same_room = *state.room.id() == place.room;
        if is_same_room {
            left.restore(&mut state.room, content);
            scouting.resume(state, content);
        }
        places::recover_what_was_left(
            &mut state.profile,
            &state.room.lasting_place(&state.avatar.player),
            content,
        );
        if let Some(under_way) = under_way.filter(|_| is_same_room) {
            under_way.resume(state, content);
        }
        settle_attention(state, content);
        Ok(world)
    }
}

impl RehearsalSnapshot {
    fn of(state: &State) -> Option<Self> {
        let State { room, avatar, .. } = state;
        Some(Self {
            take: room.take.clone()?,
            velocity: avatar.player.velocity,
            form: avatar.form,
            flow: avatar.flow,
            scouting: Scouting::of(avatar),
            broken: room.broken.clone(),
            room: RoomSnapshot::of(room),
        })
    }

    /// It is dropped if the room has changed under it.
    fn resume(self, state: &mut State, content: &Content) {
        let (tuning, last) = (&content.tuning, self.take.beats.last().copied());
        if !self.room.machinery.fits(&state.room.layout)
            || last.is_some_and(|beat| !state.room.space.firm().holds(beat.at))
        {
            return;
        }
        rehearsal::begin(state, &mut Events::default(), content);
        let (capacity, State { room, avatar, .. }) = (state.profile.capacity(content), &mut *state);
        room.set_broken(self.broken, tuning);
        room.battle.enemies.retain(|enemy| self.room.has(enemy));
        self.room.restore(room, content);
        room.take = Some(self.take);
        if let Some(beat) = last {
            avatar.player.facing = beat.facing;
            avatar.move_to(beat.at, &room.space, tuning);
            avatar.fairy.rejoin(&avatar.player, &tuning.fairy);
        }
        (avatar.player.velocity, avatar.form) = (self.velocity, self.form);
        avatar.flow = self.flow.min(capacity.flow);
        self.scouting.resume(state, content);
    }
}
