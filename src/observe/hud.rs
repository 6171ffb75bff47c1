//! The HUD's content.

use super::{NEWS_SHOWN, Observer, cursor, story};
use crate::content::Content;
use crate::content::room::{Beacon, Reward};
use crate::input::action::Action;
use crate::input::bindings::Bindings;
use crate::input::controls::Scheme;
use crate::scene::insert::Radial;
use crate::scene::interface::{Card, Hud, Prompt};
use crate::world::World;

impl Observer {
    pub fn hud(
        &self,
        world: &World,
        keys: &Bindings,
        scheme: Scheme,
        radial: Option<Radial>,
        content: &Content,
    ) -> Hud {
        let (words, room) = (&content.words, content.room(&world.room));
        let period = world.clock.period(&content.tuning.day);
        let found = room.beacons.iter().filter(|beacon| world.found.contains(&beacon.id)).count();
        let (device, dialogue) = (scheme.device(), story::dialogue(world, content));
        let label = |action| keys.label(device, action);
        let hint = match &dialogue {
            Some(dialogue) if dialogue.replies.is_empty() => &words.hints[&device].talking,
            Some(_) => &words.hints[&device].replying,
            None if radial.is_some() => &words.hints[&device].radial,
            None if world.attention.is_aiming => &words.hints[&device].aiming,
            None => &words.schemes[&scheme].line,
        };
        let is_free = dialogue.is_none() && radial.is_none();
        let verb_keys = [Action::Interact, Action::NextVerb].map(label);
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
            keys: keys.spell(device, hint),
            prompt: prompt(world, label, content)
                .filter(|_| is_free && world.attention.shows_prompts()),
            card: self.card.as_ref().filter(|_| is_free).map(|(card, _)| card.clone()),
            cursor: self.reticle.shown().filter(|_| is_free),
            verbs: cursor::verb_list(world, verb_keys, content).filter(|_| is_free),
            thought: self.monologue.line().filter(|_| is_free && self.card.is_none()),
            news: self
                .news
                .iter()
                .take(NEWS_SHOWN)
                .map(|(text, _)| keys.spell(device, text))
                .collect(),
            pockets: story::pockets(world, content),
            radial,
            dialogue,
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

pub fn shard_count(world: &World, content: &Content) -> String {
    let (words, needed) = (&content.words.play, content.tuning.health.shards_per_heart.0);
    match world.health_shards(content) % needed {
        0 => words.new_heart.to_string(),
        held => words.shard.with(&[("held", &held), ("needed", &needed)]),
    }
}

pub fn discovery(beacon: &Beacon, world: &World, content: &Content) -> Card {
    let footnote = match beacon.reward {
        Some(Reward::HealthShard) => shard_count(world, content),
        None => beacon.fact.as_ref().map(ToString::to_string).unwrap_or_default(),
    };
    let (title, text) = (beacon.name.to_string(), beacon.story.to_string());
    Card { title, text, footnote, colour: Some(beacon.colour) }
}
