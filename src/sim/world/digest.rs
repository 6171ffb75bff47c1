//! A fingerprint of a game, by which a replay knows that it has drifted. It covers exactly what is
//! listed here, so rearranging the state does not change it.

use crate::base::named::Named;
use std::fmt;

use glam::Vec2;
use xxhash_rust::xxh3::xxh3_64;

use crate::model::gear::{Ability, Spell};
use crate::model::options::Assist;
use crate::model::place::Place;
use crate::sim::player::Avatar;
use crate::sim::profile::Profile;
use crate::sim::room::RoomState;
use crate::sim::state::State;

/// Raise it whenever a released recording would no longer match: when this file changes, or the
/// rules, or the built-in rooms. The hashes of the first release carry no version.
const RULES_VERSION: u64 = 2;
const VERSION_SHIFT: u32 = 48;

/// The top 16 bits are the version of the rules that made it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Digest(pub u64);

impl Digest {
    pub fn of(state: &State) -> Self {
        let mut bytes = Bytes(Vec::with_capacity(4096));
        bytes.profile(&state.profile);
        bytes.avatar(&state.avatar);
        bytes.room(&state.room);
        bytes.whole(state.staging.iter().map(|staging| staging.age));
        bytes.words(state.rules.assists.iter().map(Assist::name));
        bytes.words([state.rules.proximity.model.name(), state.rules.proximity.falloff.name()]);
        for run in &state.memory().runs {
            bytes.points([run.first(), run.last()]).whole([run.duration()]);
        }
        Self(RULES_VERSION << VERSION_SHIFT | xxh3_64(&bytes.0) >> (64 - VERSION_SHIFT))
    }

    pub fn is_of_these_rules(self) -> bool {
        self.0 >> VERSION_SHIFT == RULES_VERSION
    }

    /// What a recording keeps of each tick's.
    pub fn low_byte(self) -> u8 {
        self.0 as u8
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

/// The same on every machine. Each list ends with a mark, so that two never run together.
struct Bytes(Vec<u8>);

impl Bytes {
    fn profile(&mut self, profile: &Profile) {
        let Profile {
            seed,
            background,
            ticks,
            clock,
            lantern,
            beacons,
            memories,
            explored: _,
            map,
            story,
            kit,
            records,
        } = profile;
        self.whole([*seed, *ticks, clock.day().into()]).numbers([clock.hour()]).words([background]);
        self.places(lantern).words(beacons.ids());
        self.whole(memories.values().flat_map(|memory| [memory.runs.len() as u32, memory.habit]));
        self.words(&story.knowledge.topics)
            .words(story.knowledge.regard.values().map(|how| how.name()));
        self.words(
            story.belongings.pockets.iter().map(|slot| slot.as_ref().map_or("", AsRef::as_ref)),
        );
        self.places(story.belongings.placed.values()).words(&story.marks).words(&story.messages);
        for (id, quest) in &story.quests {
            self.words([id]).words(&quest.step).whole([quest.times_finished]);
        }
        if let Some(talk) = &story.conversation {
            self.words(&talk.passage).whole([talk.pages.len() as u64, talk.selected as u64]);
        }
        self.whole([story.shards, story.insert_off.into(), story.straying.on, story.straying.off]);
        self.words(story.opened.values().flatten());
        self.whole([kit.coins, kit.jars, kit.levels as u32]).words(kit.tempered.map(Spell::name));
        self.words(kit.abilities.iter().map(Ability::name))
            .words(&kit.gems)
            .words(kit.ring.values());
        self.places(records.corpse.iter().map(|corpse| &corpse.place)).places(&records.rune_stones);
        self.words(&records.signals);
        for pin in &map.pins {
            self.words([pin.shape.name()]).places([&pin.place]);
        }
        self.words(records.diary.keys()).words(records.slain.values().flatten());
        self.whole(
            records.broken.values().chain(records.looted.values()).map(|all| all.len() as u64),
        );
    }

    fn avatar(&mut self, avatar: &Avatar) {
        let Avatar { player, fighter, health, form, flow, fairy, steered, attention, stride } =
            avatar;
        self.whole([stride.kept, fighter.rebounding]);
        self.points([player.at, player.velocity, player.safe_ground, fairy.at]).numbers([*flow]);
        self.words([player.facing.name(), player.stance().name(), form.name(), steered.name()]);
        self.whole([health.hp, health.safety, player.coyote, fighter.kills, fighter.ward_rest]);
        self.whole([
            fighter.strike_rest,
            fighter.dash_rest,
            fighter.bolt_rest,
            fighter.steps_taken,
        ]);
        self.whole(fighter.act.map(|act| act.left))
            .whole([attention.verb as u64, attention.is_aiming.into()]);
        self.words(&attention.target).points(attention.pointer);
    }

    fn room(&mut self, room: &RoomState) {
        let battle = &room.battle;
        self.words([room.id()]).whole([
            room.ticks,
            battle.freeze.into(),
            battle.was_noticed.into(),
        ]);
        self.whole(room.machinery.states.iter().map(|state| state.count));
        self.whole(room.machinery.signals.iter().copied());
        self.whole(room.take.as_ref().map(|take| take.beats.len() as u64));
        self.points(room.double.as_ref().map(|double| double.at));
        self.whole(battle.lockup.iter().flat_map(|lockup| [lockup.wave as u32, lockup.wait]));
        for enemy in &battle.enemies {
            self.words([enemy.kind.id.as_ref(), enemy.activity.name(), enemy.facing.name()]);
            self.points([enemy.at]).points(enemy.suspicion.map(|suspicion| suspicion.at));
            self.whole([enemy.hp, enemy.age, enemy.phase as u32]);
        }
        self.points(battle.bolts.iter().map(|bolt| bolt.missile.at));
        self.points(battle.dangers.shots.iter().map(|shot| shot.missile.at));
        self.points(battle.dangers.areas.iter().map(|area| area.bounds.min));
    }

    fn whole(&mut self, all: impl IntoIterator<Item = impl Into<u64>>) -> &mut Self {
        self.0.extend(all.into_iter().flat_map(|each| each.into().to_le_bytes()).chain([0xff]));
        self
    }

    /// Adding zero makes the two zeroes one.
    fn numbers(&mut self, all: impl IntoIterator<Item = f32>) -> &mut Self {
        self.whole(all.into_iter().map(|each| (each + 0.0).to_bits()))
    }

    fn points(&mut self, all: impl IntoIterator<Item = Vec2>) -> &mut Self {
        self.numbers(all.into_iter().flat_map(|point| point.to_array()))
    }

    fn words(&mut self, all: impl IntoIterator<Item = impl AsRef<str>>) -> &mut Self {
        all.into_iter().for_each(|word| self.0.extend(word.as_ref().bytes().chain([0])));
        self.0.push(0xff);
        self
    }

    fn places<'a>(&mut self, all: impl IntoIterator<Item = &'a Place>) -> &mut Self {
        all.into_iter().for_each(|place| _ = self.words([&place.room]).points([place.at]));
        self.words([""; 0])
    }
}
