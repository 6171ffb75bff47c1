//! What the player finds by going there: lanterns and beacons.

use glam::Vec2;

use super::{Event, Place, World};
use crate::content::Content;
use crate::content::room::Beacon;
use crate::input::action::Action;

impl World {
    pub fn lantern_in_reach(&self, content: &Content) -> Option<Vec2> {
        let reach = content.tuning.reach.lantern.px();
        let mut lanterns = content.room(&self.room).lanterns.iter().copied();
        lanterns.find(|lantern| lantern.distance(self.player.at) <= reach)
    }

    pub(super) fn use_lantern(&mut self, content: &Content) {
        if let Some(at) = self.lantern_in_reach(content)
            && self.player.buffer.take(Action::Lantern)
        {
            self.lantern = Some(Place::new(self.room.clone(), at));
            self.health.hp = self.max_hp(content);
            self.events.push(Event::Rested { at });
        }
    }

    /// The beacons of this room that exist at this hour.
    pub fn beacons<'a>(&self, content: &'a Content) -> impl Iterator<Item = &'a Beacon> + use<'a> {
        let period = self.clock.period(&content.tuning.day);
        content.room(&self.room).beacons.iter().filter(move |beacon| beacon.exists_in(period))
    }

    pub(super) fn find_beacons(&mut self, content: &Content) {
        for beacon in self.beacons(content) {
            let reached = beacon.at.distance(self.player.at) <= content.tuning.reach.beacon.px();
            if reached && !self.found.contains(&beacon.id) {
                let before = self.max_hp(content);
                self.found.push(beacon.id.clone());
                self.health.hp += self.max_hp(content) - before;
                self.note((&beacon.id).into(), content);
                self.events.push(Event::Found(beacon.id.clone()));
            }
        }
    }
}
