//! The HUD's content.

use glam::Vec2;

use super::hurry::Hurry;
use super::passages::Passage;
use super::placing::Moment;
use super::play::Play;
use super::{NEWS_SHOWN, Observer, battle, cursor, story};
use crate::base::named::Named;
use crate::base::play_time::PlayTime;
use crate::content::Content;
use crate::content::room::{Beacon, Reward};
use crate::model::action::Action;
use crate::model::bindings::Bindings;
use crate::model::character::{Form, Stance};
use crate::model::gear::Ability;
use crate::model::key::Device;
use crate::model::options::Scheme;
use crate::model::period::Tide;
use crate::scene::View;
use crate::scene::insert::Radial;
use crate::scene::interface::{Card, Hud, Meter, Prompt};
use crate::scene::placed::{BottomLine, Need, Placed};
use crate::scene::roles::ColourRole;
use crate::settings::Settings;
use crate::sim::events::{Cause, CombatEvent};
use crate::sim::queries::pickups::{Pickup, pickups_here};
use crate::sim::queries::reach::{
    clock_in_reach, clocks, cold_lantern_near, door_in_reach, is_passing, lantern_in_reach,
    lock_on, rune_stone_in_reach,
};
use crate::sim::queries::talk::lessons_due;
use crate::sim::world::World;

impl Observer {
    pub fn hud(
        &mut self,
        world: &World,
        view: &View,
        settings: &Settings,
        scheme: Scheme,
        radial: Option<Radial>,
        content: &Content,
    ) -> Hud {
        let (words, room) = (&content.words, &world.room.layout);
        let (keys, wishes) = (&settings.keys, &settings.accessibility);
        let period = world.profile.clock.period(&content.tuning.day);
        let found =
            room.beacons.iter().filter(|beacon| world.profile.beacons.contains(&beacon.id)).count();
        let (device, dialogue) =
            (scheme.device(), story::dialogue(world, self.last_page.as_ref(), content));
        let label = |action| keys.label(device, action);
        let of_mode = match &dialogue {
            Some(dialogue) if dialogue.replies.is_empty() => Some(&words.hints[&device].talking),
            Some(_) => Some(&words.hints[&device].replying),
            None if radial.is_some() => Some(&words.hints[&device].radial),
            None => world.avatar.attention.is_aiming.then_some(&words.hints[&device].aiming),
        };
        let mut hint = match of_mode {
            Some(text) => {
                BottomLine { text: text.to_string(), role: ColourRole::Quiet, need: Need::Hint }
            }
            None => self.hints.line(world, scheme, content),
        };
        let numbers = match dialogue.as_ref().map_or(0, |dialogue| dialogue.replies.len()) {
            ..=1 => "1".into(),
            last => format!("1-{last}"),
        };
        let is_free = dialogue.is_none() && radial.is_none() && world.staging.is_none();
        let spell = |text: &String| {
            text.parse().map_or_else(|_| text.clone(), |text| keys.spell(device, &text))
        };
        hint.text = spell(&hint.text).replace("{numbers}", &numbers);
        let showing = self.passages.showing(world).filter(|_| is_free);
        let (card, voice) = match showing {
            Some((Passage::Card(card) | Passage::Epitaph(card), _)) => (Some(card), None),
            Some((Passage::Voice(speech), _)) => (None, Some(&speech.text)),
            None => (None, None),
        };
        let practice = &world.profile.story.practice;
        let is_fighting = world.room.battle.is_locked();
        let verb_keys = [Action::Interact, Action::NextVerb].map(label);
        let hud = Hud {
            hp: world.avatar.health.hp,
            max_hp: world.profile.capacity(content).hp,
            ward: world
                .profile
                .kit
                .can(Ability::Armour)
                .then(|| world.avatar.is_warded(&world.profile.kit)),
            flow: has_use_for_flow(world, content)
                .then(|| world.avatar.flow / world.profile.capacity(content).flow.max(1.0)),
            comfort: match world.memory().runs.is_empty() || world.avatar.form == Form::Shade {
                true => 0.0,
                false => self.shown.proximity,
            },
            rehearsal: rehearsal_bar(world, self.hurry, keys, device, content).filter(|_| is_free),
            form: world.avatar.form,
            form_name: if world.profile.kit.can(Ability::Shade) {
                &words.forms[&world.avatar.form]
            } else {
                &words.fight.flow
            }
            .to_string(),
            gauge_name: words.fight.flow.to_string(),
            coins: world.profile.kit.coins,
            jars: world.profile.kit.jars,
            boss: battle::boss_bar(world, content).filter(|_| is_free),
            stance: self.stance,
            stance_name: match world.avatar.is_hidden(&world.room.space, &content.tuning) {
                true => words.scout.hidden.to_string(),
                false => words.stances[&self.stance].to_string(),
            },
            stance_changed: self.stance_highlight > 0,
            shows_stance: self.stance != Stance::Walk
                || practice.of(Action::Stance) + practice.of(Action::StanceUp) > 0,
            shows_beacons: !world.profile.beacons.ids().is_empty(),
            period,
            period_name: words.periods[&period].to_string(),
            tide: room.is_tidal().then(|| tide(world, content)),
            place: room.name.clone(),
            beacons: (found, room.beacons.len()),
            keys: hint.text.clone(),
            prompt: prompt(world, keys, device, content)
                .or_else(|| lesson(world, keys, scheme, content))
                .or_else(|| invitation(world, content))
                .filter(|_| is_free && world.avatar.attention.shows_prompts()),
            card: card.map(|card| Card {
                text: spell(&card.text),
                footnote: spell(&card.footnote),
                ..card.clone()
            }),
            cursor: self.reticle.shown().filter(|_| is_free),
            verbs: cursor::verb_list(world, verb_keys, content).filter(|_| is_free && !is_fighting),
            thought: self
                .monologue
                .line()
                .filter(|_| is_free && card.is_none() && voice.is_none() && !world.is_busy())
                .map(|line| words.play.thought.with(&[("line", &line)])),
            voice: voice.map(|line| spell(&words.fight.fairy.with(&[("line", line)]))),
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
            timer: wishes.run_timer.then(|| {
                PlayTime(world.profile.records.finished.unwrap_or(world.profile.ticks)).to_string()
            }),
            waves: battle::waves_left(world, content).filter(|_| is_free),
            letterbox: self.letterbox(world, spell, content),
            pockets: story::pockets(world, content).into(),
            radial,
            dialogue,
            placed: Placed::default(),
        };
        let now = Moment {
            read: showing.map_or(self.monologue.read(content), |(_, read)| read),
            is_still: self.still >= content.tuning.interface.settle_time.ticks(),
            shows_pockets: self.hints.shows_pockets(),
        };
        let play = Play::of(world, view, &content.tuning);
        Hud { placed: self.placing.place(&hud, hint, play, view, now), ..hud }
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

fn tide(world: &World, content: &Content) -> (Tide, String) {
    let (words, day, clock) = (&content.words.tide, &content.tuning.day, &world.profile.clock);
    let (period, is_due) = (clock.period(day), clock.is_turning(day.tide_warning, day));
    let tide = day.tide(period);
    let turns = is_due && day.tide(period.cycled(1)) != tide;
    (tide, if turns { &words.turning } else { &words.names[&tide] }.to_string())
}

/// A double that has yet to move would otherwise seem not to be there.
fn rehearsal_bar(
    world: &World,
    hurry: Hurry,
    keys: &Bindings,
    device: Device,
    content: &Content,
) -> Option<Meter> {
    let (words, room) = (&content.words.play, &world.room);
    let (name, done, whole) = match (&room.take, &room.double) {
        (Some(take), _) => {
            let name = words.rehearsing.with(&[("key", &use_key(keys, device))]);
            (name, take.beats.len(), content.tuning.rehearsal.time.ticks() as usize)
        }
        (None, Some(double)) if !double.is_finished() => {
            let name = match (hurry.is_on, Hurry::is_offered(world)) {
                (true, _) => words.hurrying.to_string(),
                (_, true) => words.may_hurry.with(&[("key", &keys.label(device, Action::Up))]),
                _ => words.performing.to_string(),
            };
            (name, double.age, double.take.beats.len())
        }
        _ => return None,
    };
    Some(Meter { name, share: 1.0 - done as f32 / whole as f32 })
}

fn has_use_for_flow(world: &World, content: &Content) -> bool {
    !(world.profile.kit.abilities - Ability::Stride).is_empty()
        || !world.profile.kit.gems.is_empty()
        || world.avatar.health.hp < world.profile.capacity(content).hp
        || world.avatar.flow < world.profile.capacity(content).flow
}

fn prompt(world: &World, keys: &Bindings, device: Device, content: &Content) -> Option<Prompt> {
    let (words, label) = (&content.words.play, |action| keys.label(device, action));
    if let Some(ring) = world.avatar.fairy.ring.filter(|_| world.profile.kit.can(Ability::Bond)) {
        let at = world.room.layout.machines[ring].bounds.feet();
        return Some(Prompt {
            at,
            key: label(Action::Jump),
            verb: content.words.scout.bond.to_string(),
        });
    }
    if let Some(door) = door_in_reach(world, content) {
        let verb = match lock_on(world, world.room.id(), door, content) {
            Some(_) => words.locked.to_string(),
            None if door.to_room == *world.room.id() => words.go_through.to_string(),
            None => words.enter.with(&[(
                "place",
                &content.outline(&door.to_room).map_or(door.to_room.as_ref(), |room| &room.name),
            )]),
        };
        return Some(Prompt { at: door.at, key: label(Action::Up), verb });
    }
    let lantern = lantern_in_reach(world, content).map(|at| {
        (
            at,
            if cold_lantern_near(world, content) == Some(at) {
                &words.wake_here
            } else {
                &words.rest
            },
        )
    });
    let (at, verb) = lantern
        .or(rune_stone_in_reach(world, content).map(|at| (at, &content.words.runes.title)))
        .or(clock_in_reach(world, content).map(|at| (at, &words.rehearse)))?;
    Some(Prompt { at, key: use_key(keys, device), verb: verb.to_string() })
}

/// Names a landmark or a find that is being passed, before it is in reach.
fn invitation(world: &World, content: &Content) -> Option<Prompt> {
    if world.is_busy() {
        return None;
    }
    let (words, room) = (&content.words.play, &world.room);
    let is_near = |at: &Vec2| is_passing(world, *at, content);
    let clock = clocks(world).find(is_near).filter(|_| !room.has_rehearsed);
    let jar = || {
        let mut jars = room.layout.jars.iter().copied().filter(|_| world.profile.kit.jars == 0);
        jars.find(|at| is_near(at) && !world.emptied_jars.contains(&room.place(*at)))
    };
    let find = || {
        pickups_here(world, content).into_iter().find_map(|(at, pickup)| match pickup {
            Pickup::Gear(gear) if is_near(&at) => {
                Some((at, words.find.with(&[("name", &content.combat.gear[&gear].name)])))
            }
            Pickup::Corpse if is_near(&at) => Some((at, words.corpse.to_string())),
            _ => None,
        })
    };
    let landmark = (cold_lantern_near(world, content).map(|at| (at, &words.cold_lantern)))
        .or(clock.map(|at| (at, &words.clock)))
        .or_else(|| jar().map(|at| (at, &words.jar)));
    let (at, verb) = landmark.map(|(at, name)| (at, name.to_string())).or_else(find)?;
    Some(Prompt { at, key: String::new(), verb })
}

/// For lanterns, rune stones and punch clocks.
fn use_key(keys: &Bindings, device: Device) -> String {
    let has_own_key = keys.keys_on(device, Action::Lantern).next().is_some();
    keys.label(device, if has_own_key { Action::Lantern } else { Action::Interact })
}

fn lesson(world: &World, keys: &Bindings, scheme: Scheme, content: &Content) -> Option<Prompt> {
    let mut due = lessons_due(world, content).into_iter().map(|(_, lesson)| lesson);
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
            (&entry.name, &entry.about, entry.socket.map(|_| &words.gem))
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

/// What it was that killed the player, so that they can do better.
pub fn epitaph(Cause(kind, attack): &Cause, content: &Content) -> Card {
    let (kind, words) = (&content.enemies[kind], &content.words.fight);
    let attack = attack.map(|index| &kind.attacks[index]);
    let (title, text) = match attack.and_then(|own| own.name.as_ref().zip(own.about.as_ref())) {
        Some((name, about)) => {
            (words.felled_with.with(&[("name", &kind.name), ("attack", name)]), about)
        }
        None => (words.felled.with(&[("name", &kind.name)]), &kind.about),
    };
    Card { title, text: text.to_string(), footnote: String::new(), colour: None }
}

pub fn shard_count(world: &World, content: &Content) -> String {
    let (words, needed) = (&content.words.play, content.tuning.health.shards_per_heart.0);
    match world.profile.health_shards() % needed {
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
