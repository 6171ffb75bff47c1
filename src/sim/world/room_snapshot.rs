//! The room in play, as a game that is left keeps it.

use glam::Vec2;

use crate::base::geometry::Facing;
use crate::base::ids::{EnemyId, EnemyKey, SpawnId};
use crate::base::units::Ticks;
use crate::content::Content;
use crate::content::combat::Combat;
use crate::content::room::MOST_SPAWNS;
use crate::model::character::Form;
use crate::physics::Space;
use crate::sim::enemies::{Enemy, Origin};
use crate::sim::events::Events;
use crate::sim::ghosts::double::Double;
use crate::sim::ghosts::straying::Straying;
use crate::sim::machines::Machinery;
use crate::sim::room::RoomState;

#[derive(Clone, Debug, Default)]
pub struct RoomSnapshot {
    pub ticks: u64,
    pub machinery: Machinery,
    pub double: Option<Double>,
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

impl RoomSnapshot {
    pub(super) fn of(room: &RoomState) -> Self {
        let RoomState {
            battle,
            visit,
            layout: _,
            ticks,
            space: _,
            broken: _,
            strolls: _,
            refight: _,
            machinery,
            double,
            take: _,
            has_rehearsed: _,
            waylayer: _,
        } = room;
        let spawn_of = |enemy: &Enemy| match &enemy.origin {
            Origin::Spawn(id) => Some(id.clone()),
            Origin::SummonedBy(_) | Origin::Wave => None,
        };
        let snapshot = |enemy: &Enemy| EnemySnapshot {
            spawn: match enemy.origin {
                Origin::SummonedBy(key) => battle.enemy(key).and_then(spawn_of),
                Origin::Spawn(_) | Origin::Wave => spawn_of(enemy),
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
        // A boss fight or a locked one is begun again from its start, without what was summoned.
        let is_set_piece = |enemy: &Enemy| enemy.kind.is_boss() || enemy.origin == Origin::Wave;
        let is_begun_again = |enemy: &Enemy| match enemy.origin {
            Origin::SummonedBy(key) => battle.enemy(key).is_some_and(is_set_piece),
            Origin::Spawn(_) | Origin::Wave => is_set_piece(enemy),
        };
        Self {
            ticks: *ticks,
            machinery: machinery.clone(),
            double: double.clone(),
            noticed: battle.was_noticed,
            straying: visit.as_ref().map(|visit| visit.straying).unwrap_or_default(),
            enemies: battle
                .enemies
                .iter()
                .filter(|enemy| !is_begun_again(enemy))
                .map(snapshot)
                .collect(),
        }
    }

    /// Whether it was still alive.
    pub(super) fn has(&self, enemy: &Enemy) -> bool {
        let is_it = |saved: &EnemySnapshot| {
            saved.spawn.clone().map(Origin::Spawn).as_ref() == Some(&enemy.origin)
        };
        enemy.kind.is_boss() || self.enemies.iter().any(is_it)
    }

    pub(super) fn restore(self, room: &mut RoomState, content: &Content) {
        room.ticks = self.ticks;
        if self.machinery.fits(&room.layout) {
            room.machinery = Machinery { held: room.machinery.held, ..self.machinery };
            room.double = self.double.filter(|_| !room.layout.machines.is_empty());
            room.place_machines(&content.tuning);
        }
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
                        battle.add(
                            Origin::SummonedBy(summoner),
                            kind.clone(),
                            saved.at,
                            space,
                            rules,
                        ),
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
