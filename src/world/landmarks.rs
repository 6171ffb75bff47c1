//! What the player finds by going there: lanterns, rune stones and beacons.

use glam::Vec2;

use super::{Event, Place, World};
use crate::content::Content;
use crate::content::room::Beacon;
use crate::model::action::Action;

impl World {
    pub fn lantern_in_reach(&self, content: &Content) -> Option<Vec2> {
        self.in_reach(&content.room(&self.room).lanterns, content)
    }

    pub fn rune_stone_in_reach(&self, content: &Content) -> Option<Vec2> {
        self.in_reach(&content.room(&self.room).rune_stones, content)
    }

    /// Neither can be used in a boss fight, nor in the room of a refight, which has no way out for
    /// someone who wakes there.
    fn in_reach(&self, places: &[Vec2], content: &Content) -> Option<Vec2> {
        let is_near = |at: &Vec2| self.player.is_within(content.tuning.reach.lantern, *at);
        let is_free = |_: &Vec2| self.refight.is_none() && self.duellist(content).is_none();
        places.iter().copied().find(is_near).filter(is_free)
    }

    pub(super) fn use_landmarks(&mut self, content: &Content) {
        let (lantern, stone) = (self.lantern_in_reach(content), self.rune_stone_in_reach(content));
        let (buffer, is_alone) = (&mut self.player.buffer, self.attention.in_reach.is_empty());
        // A gamepad has no button to spare for lanterns.
        let mut asks =
            || buffer.take(Action::Lantern) || (is_alone && buffer.take(Action::Interact));
        match (lantern, stone) {
            (Some(at), _) if asks() => self.rest_at(at, content),
            (None, Some(at)) if asks() => {
                // It can be used from farther off than it wakes by itself.
                self.wake_rune_stone(at);
                self.events.push(Event::TouchedRuneStone);
            }
            _ => {}
        }
    }

    fn rest_at(&mut self, at: Vec2, content: &Content) {
        self.lantern = Some(Place::new(self.room.clone(), at));
        self.refresh(content);
        self.emptied_jars.retain(|jar| jar.room == self.room);
        self.traces.slain.clear();
        self.muster(content);
        self.events.push(Event::Rested { at });
    }

    /// The beacons of this room that exist at this hour.
    pub fn beacons<'a>(&self, content: &'a Content) -> impl Iterator<Item = &'a Beacon> + use<'a> {
        let period = self.clock.period(&content.tuning.day);
        content.room(&self.room).beacons.iter().filter(move |beacon| beacon.exists_in(period))
    }

    pub(super) fn find_beacons(&mut self, content: &Content) {
        for beacon in self.beacons(content) {
            let reached = self.player.is_within(content.tuning.reach.beacon, beacon.at);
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::source::Source;
    use crate::model::action::Actions;
    use crate::scenario::LoadedScenario;

    fn staged(scenario: &str) -> LoadedScenario {
        LoadedScenario::new(&Source::new("landmarks", scenario), Content::shipped().clone())
            .unwrap()
    }

    #[test]
    fn a_rune_stone_used_from_the_edge_of_its_reach_can_be_come_back_to() {
        let LoadedScenario { mut world, content, .. } =
            staged("at = [67, 64]\nmap = '''\n......\n.P.R..\n######'''");
        world.tick(Actions::default(), &content);
        assert!(world.traces.rune_stones.is_empty());
        let mut actions = Actions::default();
        actions.press(Action::Lantern);
        for _ in 0..2 {
            world.tick(actions, &content);
            assert_eq!(world.traces.rune_stones.len(), 1);
        }
    }

    #[test]
    fn a_lantern_in_the_room_of_a_refight_cannot_be_rested_at() {
        let LoadedScenario { mut world, content, .. } = staged("map = '''\n....\n.PL.\n####'''");
        assert!(world.lantern_in_reach(&content).is_some());
        world.refight = Some(Place::start(&content));
        assert_eq!(world.lantern_in_reach(&content), None);
    }
}
