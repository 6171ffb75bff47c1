//! The HUD's content.

use super::Observer;
use crate::content::Content;
use crate::content::room::{Beacon, Reward};
use crate::input::action::Action;
use crate::input::bindings::Bindings;
use crate::input::controls::Scheme;
use crate::scene::interface::{Card, Hud, Prompt};
use crate::world::World;

impl Observer {
    pub fn hud(&self, world: &World, keys: &Bindings, scheme: Scheme, content: &Content) -> Hud {
        let (words, room) = (&content.words, content.room(&world.room));
        let period = world.clock.period(&content.tuning.day);
        let found = room.beacons.iter().filter(|beacon| world.found.contains(&beacon.id)).count();
        Hud {
            hp: world.health.hp,
            max_hp: world.max_hp(content),
            stance: self.stance,
            stance_name: words.stances[&self.stance].to_string(),
            stance_changed: self.stance_highlight > 0,
            period,
            period_name: words.periods[&period].to_string(),
            place: room.name.clone(),
            beacons: (found, room.beacons.len()),
            keys: keys.spell(scheme.device(), &words.schemes[&scheme].line),
            prompt: prompt(world, |action| keys.label(scheme.device(), action), content),
            card: self.card.as_ref().map(|(card, _)| card.clone()),
        }
    }
}

fn prompt(world: &World, label: impl Fn(Action) -> String, content: &Content) -> Option<Prompt> {
    let words = &content.words.play;
    if let Some(door) = world.door_in_reach(content) {
        let verb = words.enter.with(&[("place", &content.room(&door.to_room).name)]);
        return Some(Prompt { at: door.at, key: label(Action::Up), verb });
    }
    let at = world.lantern_in_reach(content)?;
    Some(Prompt { at, key: label(Action::Lantern), verb: words.rest.to_string() })
}

pub fn discovery(beacon: &Beacon, world: &World, content: &Content) -> Card {
    let words = &content.words.play;
    let needed = content.tuning.health.shards_per_heart.0;
    let footnote = match (beacon.reward, world.health_shards(content) % needed) {
        (Some(Reward::HealthShard), 0) => words.new_heart.to_string(),
        (Some(Reward::HealthShard), held) => {
            words.shard.with(&[("held", &held), ("needed", &needed)])
        }
        (None, _) => beacon.fact.as_ref().map(ToString::to_string).unwrap_or_default(),
    };
    let (title, text) = (beacon.name.to_string(), beacon.story.to_string());
    Card { title, text, footnote, colour: Some(beacon.colour) }
}
