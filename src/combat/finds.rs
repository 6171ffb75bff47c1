//! What is picked up by touching it.

use glam::Vec2;

use super::CombatEvent;
use super::kit::Gear;
use crate::base::geometry::tile_at;
use crate::base::ids::EnemyId;
use crate::base::units::Coins;
use crate::content::Content;
use crate::content::enemies::Spawn;
use crate::world::{Place, World};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pickup<'a> {
    Gear(Gear),
    Purse(Coins),
    Jar,
    Token(&'a EnemyId),
    Corpse,
    RuneStone,
}

impl World {
    /// Whatever is in this room and has not been had.
    pub fn pickups<'a>(&self, content: &'a Content) -> Vec<(Vec2, Pickup<'a>)> {
        let (room, looted) = (content.room(&self.room), self.traces.looted.get(&self.room));
        let finds = room.finds.iter();
        let finds =
            finds.filter(|find| !self.kit.owns(find.gear) && self.meets(&find.when, content));
        let purses = room.purses.iter().map(|each| (each.at.get_ref().tiles_to_px(), each.coins.0));
        let purses = purses.filter(|(at, _)| {
            looted.is_none_or(|looted| !looted.contains(&tile_at(*at).to_array()))
        });
        let is_among =
            |places: &[Place], at: &Vec2| places.contains(&Place::new(room.id.clone(), *at));
        let jars = room.jars.iter().filter(|at| !is_among(&self.emptied_jars, at));
        let stones = room.rune_stones.iter().filter(|at| !is_among(&self.traces.rune_stones, at));
        let has_dropped = |spawn: &&Spawn| {
            self.traces.diary.get(&spawn.kind).is_some_and(|record| !record.has_token)
        };
        let token = |spawn: &'a Spawn| {
            let at = self.ground.firm.ground_below(spawn.at).unwrap_or(room.start);
            (at, Pickup::Token(&spawn.kind))
        };
        finds
            .map(|find| (find.at.get_ref().tiles_to_px(), Pickup::Gear(find.gear)))
            .chain(purses.map(|(at, coins)| (at, Pickup::Purse(coins))))
            .chain(jars.map(|at| (*at, Pickup::Jar)))
            .chain(stones.map(|at| (*at, Pickup::RuneStone)))
            .chain(room.spawns.iter().filter(has_dropped).map(token))
            .chain(self.corpse_here().map(|at| (at, Pickup::Corpse)))
            .collect()
    }

    pub fn gain(&mut self, gear: Gear) {
        if self.kit.gain(gear) {
            self.tell(CombatEvent::Gained(gear));
        }
    }

    pub fn wake_rune_stone(&mut self, at: Vec2) {
        let place = Place::new(self.room.clone(), at);
        if !self.traces.rune_stones.contains(&place) {
            self.traces.rune_stones.push(place);
            self.tell(CombatEvent::WokeRune(at));
        }
    }

    pub(super) fn gather(&mut self, content: &Content) {
        for (at, pickup) in self.pickups(content) {
            if self.player.is_within(content.combat.finds.reach, at) {
                self.pick_up(pickup, at, content);
            }
        }
    }

    fn pick_up(&mut self, pickup: Pickup, at: Vec2, content: &Content) {
        let place = Place::new(self.room.clone(), at);
        let event = match pickup {
            Pickup::Gear(gear) => return self.gain(gear),
            Pickup::Jar if self.kit.jars >= content.combat.finds.jars.0 => return,
            Pickup::Jar => {
                self.kit.jars += 1;
                self.emptied_jars.push(place);
                CombatEvent::TookJar
            }
            Pickup::Purse(coins) => {
                self.traces.looted.entry(place.room).or_default().insert(tile_at(at).into());
                self.kit.earn(coins);
                CombatEvent::Paid(at)
            }
            Pickup::Corpse => {
                self.kit.earn(self.traces.corpse.take().map_or(0, |corpse| corpse.coins));
                CombatEvent::Paid(at)
            }
            Pickup::Token(boss) => {
                self.traces.diary.entry(boss.clone()).or_default().has_token = true;
                CombatEvent::TookToken(boss.clone())
            }
            Pickup::RuneStone => return self.wake_rune_stone(at),
        };
        self.tell(event);
    }
}
