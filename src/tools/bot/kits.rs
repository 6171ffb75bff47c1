//! The bosses of the content, and what a player has on coming to each.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::in_repository;
use super::route::ROOMS;
use crate::base::ids::GemId;
use crate::content::Content;
use crate::content::combat::LEVELS;
use crate::content::enemies::{Difficulty, EnemyKind};
use crate::content::room::Room;
use crate::content::rules::{Consequence, Test};
use crate::model::gear::{Ability, Gear, Spell};
use crate::save::format::Save;
use crate::sim::profile::Profile;
use crate::sim::world::World;

pub struct Duel {
    pub boss: Arc<EnemyKind>,
    pub room: &'static Room,
}

/// In the order in which the main road comes to them.
pub fn duels(difficulty: Difficulty) -> Vec<Duel> {
    let spawns = ROOMS.iter().flat_map(|room| room.spawns.iter().map(move |spawn| (room, spawn)));
    let bosses = spawns.filter(|(_, spawn)| spawn.kind.is_boss() && spawn.difficulty == difficulty);
    let mut duels: Vec<Duel> =
        bosses.map(|(room, spawn)| Duel { boss: spawn.kind.clone(), room }).collect();
    duels.sort_by_cached_key(|duel| duel.on_the_main_road().profile.ticks);
    assert_eq!(
        duels.len(),
        Content::shipped().enemies.values().filter(|kind| kind.is_boss()).count()
    );
    duels
}

impl Duel {
    /// The save of the chapter that has the boss's id.
    pub fn at_the_lantern(&self) -> World {
        let chapter = in_repository(&format!("saves/smuggler-{}.json", self.boss.id));
        Save::read(&chapter).unwrap().into_world(Content::shipped()).unwrap()
    }

    /// At its door.
    pub fn on_the_main_road(&self) -> World {
        let (content, mut world) = (Content::shipped(), self.at_the_lantern());
        let at = self.room.exits.first().map_or(self.room.start, |exit| exit.at);
        world.edit().rules.plays_scenes = false;
        world.begin_at(content.room(&self.room.id).unwrap(), at, content);
        let capacity = world.profile.capacity(content);
        world.edit().avatar.refresh(capacity);
        world
    }

    /// With more than anyone could have by then: all that lies in the regions so far or that anyone
    /// there gives, the smith's last level, and every jar. `choice` decides which gems are worn.
    pub fn with_everything(&self, choice: usize) -> World {
        let (content, mut world) = (Content::shipped(), self.on_the_main_road());
        let state = world.edit();
        let Profile { kit, beacons, story, memories, .. } = &mut state.profile;
        let visited = ROOMS.iter().filter(|room| memories.contains_key(&room.id));
        let regions: BTreeSet<_> = visited.map(|room| &room.region).collect();
        for room in ROOMS.iter().filter(|room| regions.contains(&room.region)) {
            let new = room.beacons.iter().filter(|beacon| !beacons.contains(&beacon.id));
            new.collect::<Vec<_>>().into_iter().for_each(|beacon| beacons.add(beacon));
            let is_a_prize = |(test, _): &(Test, bool)| matches!(test, Test::Beaten(_));
            for find in &room.finds {
                if !find.when.iter().any(|each| each.get_ref().0.iter().any(is_a_prize)) {
                    kit.gain(find.gear.get_ref(), &content.combat);
                }
            }
        }
        let gifts = gifts_in(ROOMS.iter().filter(|room| regions.contains(&room.region)));
        story.shards =
            gifts.iter().filter(|gift| matches!(gift, Consequence::Shard)).count() as u32;
        for gift in gifts {
            if let Consequence::Gain(gear) = gift {
                kit.gain(gear, &content.combat);
            }
        }
        for spell in [Spell::Dash, Spell::Bolt] {
            let fits =
                |gem: &&GemId| content.combat.socket_of(&Gear::Gem((*gem).clone())) == Some(spell);
            let gems: Vec<_> = kit.gems.iter().filter(fits).cloned().collect();
            kit.ring.extend(gems.get(choice % gems.len().max(1)).map(|gem| (spell, gem.clone())));
        }
        assert!(kit.can(Ability::Bolt));
        (kit.tempered, kit.levels, kit.jars) =
            (Some(Spell::Bolt), LEVELS, content.combat.finds.jars.0);
        let capacity = state.profile.capacity(content);
        state.avatar.refresh(capacity);
        world
    }
}

/// All that comes of any talk with anything in `rooms`, whatever its conditions.
fn gifts_in<'a>(rooms: impl Iterator<Item = &'a Arc<Room>>) -> Vec<&'static Consequence> {
    let story = &Content::shipped().story;
    let things =
        rooms.flat_map(|room| &room.things).map(|placed| &story.things[placed.id.get_ref()]);
    let mut ahead: Vec<_> =
        things.flat_map(|thing| &thing.verbs).map(|verb| &verb.dialogue).collect();
    let (mut heard, mut gifts) = (BTreeSet::new(), Vec::new());
    while let Some(id) = ahead.pop() {
        let passage = &story.dialogue[id.get_ref()];
        if heard.insert(id.get_ref()) {
            let replies = &passage.replies;
            gifts.extend(replies.iter().flat_map(|reply| &reply.then).chain(&passage.then));
            ahead.extend(replies.iter().flat_map(|reply| &reply.next).chain(&passage.next));
            ahead.extend(passage.instead.iter().map(|detour| &detour.next));
        }
    }
    gifts.into_iter().map(|gift| gift.get_ref()).collect()
}
