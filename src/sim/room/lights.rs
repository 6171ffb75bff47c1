//! The lights of the room: what draws beams and creatures, and the rings that the scout can rest in.

use glam::Vec2;

use super::RoomState;
use crate::content::Content;
use crate::content::tuning::Tuning;
use crate::physics::Body;
use crate::physics::safety::is_caught;
use crate::sim::enemies::dangers::HarmfulArea;
use crate::sim::events::{Cause, Event, Events, MachineEvent};
use crate::sim::machines::beams::{Sights, beams};
use crate::sim::player::Avatar;

impl RoomState {
    /// The scout, and then the wicks that are burning.
    pub fn lures(&self, avatar: &Avatar, tuning: &Tuning) -> Vec<Vec2> {
        avatar.lure(tuning).into_iter().chain(self.machinery.flames(&self.layout)).collect()
    }

    /// The index of the fairy ring that the scout is at, of those that are open or those that are not.
    pub fn ring_at(&self, scout: Body, is_open: bool, tuning: &Tuning) -> Option<usize> {
        let from = scout.bounds().centre();
        let mut rings =
            self.layout.fairy_rings().filter(|(_, own)| self.machinery.powers(own.wire) == is_open);
        let found = rings.find(|(_, ring)| {
            let middle = ring.bounds.centre();
            middle.distance(from) <= tuning.fairy.ring_reach.px()
                && self.space.lit_to(from, middle) == middle
        });
        found.map(|(index, _)| index)
    }

    /// An enemy whose own beam meets a mirror is dazzled.
    pub(super) fn turn_beams(&mut self, avatar: &Avatar, content: &Content, events: &mut Events) {
        let tuning = &content.tuning;
        if beams(&self.layout).next().is_none() {
            return;
        }
        let bearer = self.battle.enemies.iter().position(|enemy| enemy.lamp().is_some());
        self.machinery.borne_lamp = bearer.and_then(|index| self.battle.enemies[index].lamp());
        let mut lures = self.lures(avatar, tuning);
        lures.extend(self.double.iter().map(|double| double.bounds(tuning).centre()));
        let (body, since) = (avatar.player.bounds(&tuning.body), events.0.len());
        let quarry = (!avatar.is_hidden(&self.space, tuning)).then_some(body.centre());
        let sights = Sights { lures: &lures, quarry };
        self.machinery.turn_beams(&sights, &self.layout, &self.space, tuning, events);
        let Some(bearer) = bearer.map(|index| &mut self.battle.enemies[index]) else { return };
        let flash = events.0[since..].iter().find_map(|event| match event {
            Event::Machine(MachineEvent::Flashed(mirror)) => Some(*mirror),
            _ => None,
        });
        if let Some((mirror, lamp)) = flash.zip(self.machinery.borne_lamp) {
            events.push(MachineEvent::Dazzled { mirror, lamp });
            return bearer.be_dazzled(content.combat.enemies.dazzled_time);
        }
        let borne =
            beams(&self.layout).filter(|(index, own)| own.is_borne && self.machinery.burns(*index));
        let mut glares =
            borne.filter_map(|(index, own)| self.machinery.glare(index, own, &self.layout));
        if let Some(glare) = glares.find(|glare| is_caught(body, *glare, &self.space, tuning)) {
            // It throws the player away from the lamp.
            let area = body.moved(Vec2::X * (glare.lamp.x - body.centre().x).signum());
            let least = bearer.kind.hard(bearer.difficulty).and_then(|hard| hard.damage);
            let damage = least.map_or(tuning.health.hazard_damage.0, |least| least.0);
            let cause = Some(Cause(bearer.kind.id.clone(), None));
            self.battle.dangers.areas.push(HarmfulArea::for_a_tick(area, damage, cause));
        }
    }
}
