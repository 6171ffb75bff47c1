//! The HUD's content.

use super::{NEWS_SHOWN, Observer, battle, cursor, story};
use crate::base::play_time::PlayTime;
use crate::base::text::Text;
use crate::combat::CombatEvent;
use crate::combat::kit::Gear;
use crate::content::Content;
use crate::content::room::{Beacon, Reward};
use crate::enemies::Enemy;
use crate::model::action::Action;
use crate::model::bindings::Bindings;
use crate::model::key::Device;
use crate::model::options::Scheme;
use crate::scene::insert::Radial;
use crate::scene::interface::{Card, Hud, Meter, Prompt};
use crate::settings::Settings;
use crate::world::World;

impl Observer {
    pub fn hud(
        &self,
        world: &World,
        settings: &Settings,
        scheme: Scheme,
        radial: Option<Radial>,
        content: &Content,
    ) -> Hud {
        let (words, room) = (&content.words, content.room(&world.room));
        let (keys, wishes) = (&settings.keys, &settings.accessibility);
        let period = world.clock.period(&content.tuning.day);
        let found = room.beacons.iter().filter(|beacon| world.found.contains(&beacon.id)).count();
        let (device, dialogue) = (scheme.device(), story::dialogue(world, content));
        let label = |action| keys.label(device, action);
        let fighting = fighting_keys(world, content);
        let hint = match &dialogue {
            Some(dialogue) if dialogue.replies.is_empty() => &words.hints[&device].talking,
            Some(_) => &words.hints[&device].replying,
            None if radial.is_some() => &words.hints[&device].radial,
            None if world.attention.is_aiming => &words.hints[&device].aiming,
            None => fighting.as_ref().unwrap_or(&words.schemes[&scheme].line),
        };
        let numbers = match dialogue.as_ref().map_or(0, |dialogue| dialogue.replies.len()) {
            ..=1 => "1".into(),
            last => format!("1-{last}"),
        };
        let is_free = dialogue.is_none() && radial.is_none();
        let spell = |text: &String| {
            text.parse().map_or_else(|_| text.clone(), |text| keys.spell(device, &text))
        };
        let card = self.cards.first().filter(|_| is_free && !world.is_hunted());
        let voice = self.voice.as_ref().filter(|_| is_free && card.is_none());
        let verb_keys = [Action::Interact, Action::NextVerb].map(label);
        Hud {
            hp: world.health.hp,
            max_hp: world.max_hp(content),
            ward: world.kit.owns(Gear::Armour).then(|| world.is_warded()),
            flow: has_use_for_flow(world, content)
                .then(|| world.flow / world.max_flow(content).max(1.0)),
            form: world.form,
            form_name: if world.kit.owns(Gear::Shade) {
                &words.forms[&world.form]
            } else {
                &words.fight.flow
            }
            .to_string(),
            coins: world.kit.coins,
            jars: world.kit.jars,
            boss: battle::boss_bar(world, content).filter(|_| is_free),
            stance: self.stance,
            stance_name: words.stances[&self.stance].to_string(),
            stance_changed: self.stance_highlight > 0,
            period,
            period_name: words.periods[&period].to_string(),
            place: room.name.clone(),
            beacons: (found, room.beacons.len()),
            keys: keys.spell(device, hint).replace("{numbers}", &numbers),
            prompt: prompt(world, keys, device, content)
                .or_else(|| lesson(world, keys, scheme, content))
                .filter(|_| is_free && world.attention.shows_prompts()),
            card: card.map(|(card, _)| Card {
                text: spell(&card.text),
                footnote: spell(&card.footnote),
                ..card.clone()
            }),
            cursor: self.reticle.shown().filter(|_| is_free),
            verbs: cursor::verb_list(world, verb_keys, content).filter(|_| is_free),
            thought: self
                .monologue
                .line()
                .filter(|_| is_free && card.is_none() && voice.is_none() && !world.is_hunted()),
            voice: voice.map(|(line, _)| spell(&words.fight.fairy.with(&[("line", line)]))),
            news: self
                .news
                .iter()
                .take(NEWS_SHOWN)
                .map(|(text, _)| keys.spell(device, text))
                .collect(),
            captions: match wishes.captions && is_free {
                true => self.captions.lines(content),
                false => Vec::new(),
            },
            routine: wishes.routine_meter.then(|| self.routine(world, content)),
            timer: wishes
                .run_timer
                .then(|| PlayTime(world.traces.finished.unwrap_or(world.ticks)).to_string()),
            pockets: story::pockets(world, content).into(),
            radial,
            dialogue,
        }
    }

    fn routine(&self, world: &World, content: &Content) -> Meter {
        let (words, share) = (&content.words.accessibility, self.shown.proximity);
        let (name, share) = match world.memory().runs.is_empty() {
            true => (&words.no_path, 0.0),
            false if share < content.tuning.variations.astray_below.0 => (&words.off_path, share),
            false => (&words.on_path, share),
        };
        Meter { name: name.to_string(), share }
    }
}

fn has_use_for_flow(world: &World, content: &Content) -> bool {
    !world.kit.gear.is_empty()
        || world.health.hp < world.max_hp(content)
        || world.flow < world.max_flow(content)
}

/// While an enemy is near, the keys that the player can use on it.
fn fighting_keys(world: &World, content: &Content) -> Option<Text> {
    let is_near = |foe: &&Enemy| world.player.is_within(content.tuning.reach.aim, foe.at);
    if !world.is_hunted() && !world.foes_in_sight().iter().any(is_near) {
        return None;
    }
    let can = |action: &Action| match action {
        Action::Dash => world.kit.owns(Gear::Dash),
        Action::Bolt => world.kit.owns(Gear::Bolt),
        Action::Tether => world.kit.owns(Gear::Tether),
        Action::Slam => world.kit.owns(Gear::Slam),
        Action::Form => world.kit.owns(Gear::Shade),
        Action::Jar => world.kit.jars > 0,
        _ => true,
    };
    let hints = content.words.fight.keys.iter().filter(|(action, _)| can(action));
    hints.map(|(_, hint)| &**hint).collect::<Vec<_>>().join(" · ").parse().ok()
}

fn prompt(world: &World, keys: &Bindings, device: Device, content: &Content) -> Option<Prompt> {
    let (words, label) = (&content.words.play, |action| keys.label(device, action));
    if let Some(door) = world.door_in_reach(content) {
        let verb = match world.lock_on(&world.room, door, content) {
            Some(_) => words.locked.to_string(),
            None if door.to_room == world.room => words.go_through.to_string(),
            None => words.enter.with(&[("place", &content.room(&door.to_room).name)]),
        };
        return Some(Prompt { at: door.at, key: label(Action::Up), verb });
    }
    let lantern = world.lantern_in_reach(content).map(|at| (at, &words.rest));
    let (at, verb) = lantern
        .or(world.rune_stone_in_reach(content).map(|at| (at, &content.words.runes.title)))?;
    let has_own_key = keys.keys_on(device, Action::Lantern).next().is_some();
    let key = label(if has_own_key { Action::Lantern } else { Action::Interact });
    Some(Prompt { at, key, verb: verb.to_string() })
}

fn lesson(world: &World, keys: &Bindings, scheme: Scheme, content: &Content) -> Option<Prompt> {
    let mut due = world.lessons(content).into_iter().map(|(_, lesson)| lesson);
    let lesson = due.find(|lesson| lesson.scheme.is_none_or(|own| own == scheme))?;
    let labels: Vec<_> = lesson.keys.iter().map(|key| keys.label(scheme.device(), *key)).collect();
    Some(Prompt {
        at: lesson.at.tiles_to_px(),
        key: labels.join(" "),
        verb: lesson.text.to_string(),
    })
}

/// The card for something that has been won or found.
pub fn prize(event: &CombatEvent, content: &Content) -> Option<Card> {
    let words = &content.words.fight;
    let (title, text, footnote) = match event {
        CombatEvent::Gained(gear) => {
            let entry = &content.combat.gear[gear];
            (&entry.name, &entry.about, gear.socket().map(|_| &words.gem))
        }
        CombatEvent::TookToken(boss) => {
            let kind = &content.enemies[boss];
            (&kind.boss.as_ref()?.token_name, &kind.about, Some(&words.token))
        }
        CombatEvent::WokeRune(_) => (&words.rune.label, &words.rune.about, None),
        _ => return None,
    };
    let footnote = footnote.map(ToString::to_string).unwrap_or_default();
    Some(Card { title: title.to_string(), text: text.to_string(), footnote, colour: None })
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
        Some(Reward::FlowShard) => content.words.fight.flow_shard.to_string(),
        None => beacon.fact.as_ref().map(ToString::to_string).unwrap_or_default(),
    };
    let (title, text) = (beacon.name.to_string(), beacon.story.to_string());
    Card { title, text, footnote, colour: Some(beacon.colour) }
}
