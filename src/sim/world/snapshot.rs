//! A game as it is left and taken up again. Quitting gains and loses nothing.

use glam::Vec2;

use super::{World, death, places, refight, travel};
use crate::base::error::Result;
use crate::base::geometry::Facing;
use crate::base::ids::{EnemyId, EnemyKey, SpawnId};
use crate::base::units::Ticks;
use crate::content::Content;
use crate::content::combat::Combat;
use crate::content::room::MOST_SPAWNS;
use crate::model::character::{Form, Stance};
use crate::model::place::Place;
use crate::physics::Space;
use crate::sim::enemies::{Enemy, Origin};
use crate::sim::events::Events;
use crate::sim::ghosts::memory::Ending;
use crate::sim::ghosts::straying::Straying;
use crate::sim::perception::settle_attention;
use crate::sim::player::Avatar;
use crate::sim::profile::Profile;
use crate::sim::room::RoomState;
use crate::sim::state::State;

#[derive(Clone, Debug)]
pub struct Snapshot {
    pub profile: Profile,
    pub avatar: AvatarSnapshot,
    pub room: RoomSnapshot,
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
}

#[derive(Clone, Debug, Default)]
pub struct RoomSnapshot {
    /// Which says where the machines are.
    pub ticks: u64,
    pub noticed: bool,
    /// Of the visit so far.
    pub straying: Straying,
    pub enemies: Vec<EnemySnapshot>,
}

/// An attack that was under way is dropped, and must be wound up again.
#[derive(Clone, Debug)]
pub struct EnemySnapshot {
    /// Its own, or if it was summoned, its summoner's if that is alive.
    pub spawn: Option<SpawnId>,
    pub summoned: bool,
    pub kind: EnemyId,
    pub at: Vec2,
    pub facing: Facing,
    pub hp: u32,
    pub phase: usize,
    /// Where it believes that the player is.
    pub suspects: Option<Vec2>,
    pub tether: Option<(Form, Ticks)>,
}

impl Snapshot {
    /// The game as it would be if the player quit now: on safe footing, with this run ended.
    pub fn of(world: &World, content: &Content) -> Self {
        let (mut state, events) = (world.state.clone(), &mut Events::default());
        if state.avatar.health.is_dead() {
            death::respawn(&mut state, events, content);
        } else if let Some(outside) = refight::outside_arena(&state.room, content) {
            refight::give_up(&mut state.avatar, &state.room);
            travel::carry_to(&mut state, &outside, events, content);
        }
        let room = RoomSnapshot::of(&state.room);
        travel::end_visit(&mut state, Ending::Left, &content.tuning);
        // Every field is named, so that a new one must be saved or left out on purpose.
        let State { profile, room: here, avatar, rules: _, emptied_jars: _ } = state;
        let Avatar { player, fighter, health, form, flow, fairy: _, steered: _, attention: _ } =
            avatar;
        let avatar = AvatarSnapshot {
            place: here.place(player.safe_ground),
            facing: player.facing,
            stance: player.chosen_stance,
            hp: health.hp,
            flow,
            form,
            ward_rest: fighter.ward_rest,
            kills: fighter.kills,
        };
        Self { profile, avatar, room }
    }

    /// Every place in it is checked against its room as that now is. It fails if the player's
    /// room has a fault in its file.
    pub fn resume(self, content: &Content) -> Result<World> {
        let Self { mut profile, avatar, room: left } = self;
        let AvatarSnapshot { place, facing, stance, hp, flow, form, ward_rest, kills } = avatar;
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
        if *state.room.id() == place.room {
            left.restore(&mut state.room, content);
        }
        places::recover_what_was_left(
            &mut state.profile,
            &state.room.lasting_place(&state.avatar.player),
            content,
        );
        settle_attention(state, content);
        Ok(world)
    }
}

impl RoomSnapshot {
    fn of(room: &RoomState) -> Self {
        let RoomState {
            battle,
            visit,
            layout: _,
            ticks,
            space: _,
            broken: _,
            strolls: _,
            refight: _,
        } = room;
        let spawn_of = |enemy: &Enemy| match &enemy.origin {
            Origin::Spawn(id) => Some(id.clone()),
            Origin::SummonedBy(_) => None,
        };
        let snapshot = |enemy: &Enemy| EnemySnapshot {
            spawn: match enemy.origin {
                Origin::SummonedBy(key) => battle.enemy(key).and_then(spawn_of),
                Origin::Spawn(_) => spawn_of(enemy),
            },
            summoned: spawn_of(enemy).is_none(),
            kind: enemy.kind.id.clone(),
            at: enemy.at,
            facing: enemy.facing,
            hp: enemy.hp,
            phase: enemy.phase,
            suspects: enemy.suspicion.map(|suspicion| suspicion.at),
            tether: enemy.tether(),
        };
        // A boss fight is begun again from its start, and with it whatever the boss summoned.
        let is_of_boss = |enemy: &Enemy| match enemy.origin {
            Origin::SummonedBy(key) => battle.enemy(key).is_some_and(|boss| boss.kind.is_boss()),
            Origin::Spawn(_) => enemy.kind.is_boss(),
        };
        Self {
            ticks: *ticks,
            noticed: battle.was_noticed,
            straying: visit.as_ref().map(|visit| visit.straying).unwrap_or_default(),
            enemies: battle
                .enemies
                .iter()
                .filter(|enemy| !is_of_boss(enemy))
                .map(snapshot)
                .collect(),
        }
    }

    fn restore(self, room: &mut RoomState, content: &Content) {
        room.run_machines_to(self.ticks);
        let (RoomState { battle, visit, space, .. }, rules) = (room, &content.combat);
        battle.was_noticed = self.noticed;
        visit.iter_mut().for_each(|visit| visit.straying = self.straying);
        for saved in self.enemies.into_iter().take(2 * MOST_SPAWNS) {
            let origin = saved.spawn.clone().map(Origin::Spawn);
            let spawned =
                battle.enemies.iter_mut().find(|enemy| Some(&enemy.origin) == origin.as_ref());
            let kind = content.enemies.get(&saved.kind).filter(|kind| !kind.is_boss());
            match (kind, spawned) {
                (Some(kind), summoner) if saved.summoned && space.firm().holds(saved.at) => {
                    let summoner = summoner.map_or(EnemyKey::NOBODY, |summoner| {
                        summoner.minions += 1;
                        summoner.key
                    });
                    saved.restore(
                        battle.add_minion(summoner, kind.clone(), saved.at, space, rules),
                        space,
                        rules,
                    );
                }
                (Some(_), Some(enemy)) if !saved.summoned && enemy.kind.id == saved.kind => {
                    saved.restore(enemy, space, rules)
                }
                _ => {}
            }
        }
    }
}

impl EnemySnapshot {
    /// One whose place has become a wall or a drop starts from its spawn.
    fn restore(&self, enemy: &mut Enemy, space: &Space, rules: &Combat) {
        enemy.enter_phase(self.phase);
        let terrain = space.firm();
        let is_borne = enemy.behaviour().flies()
            || terrain.ground_below(self.at).is_some()
            || space.is_standing(enemy.body().moved_to(self.at));
        if is_borne && terrain.holds(self.at) && space.fits(enemy.body(), self.at) {
            (enemy.at, enemy.was_at) = (self.at, self.at);
        }
        (enemy.facing, enemy.hp) = (self.facing, self.hp.clamp(1, enemy.hp));
        self.suspects.into_iter().for_each(|at| enemy.alert_to(at, rules, &mut Events::default()));
        self.tether.into_iter().for_each(|(form, left)| enemy.be_tethered(form, left));
    }
}
