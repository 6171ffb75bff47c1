//! The state of a game at one tick, as scripts read it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::base::error::{Error, Result};
use crate::base::geometry::Facing;
use crate::base::ids::{
    BeaconId, EnemyId, GemId, QuestId, RoomId, SignalId, StepId, ThingId, TopicId,
};
use crate::base::text::Text;
use crate::base::units::Coins;
use crate::content::Content;
use crate::content::enemies::AttackKind;
use crate::content::machines::MachineKind;
use crate::content::rules::Standing;
use crate::model::character::{Form, Relationship, Stance};
use crate::model::gear::{Gear, Spell};
use crate::model::period::{Period, Tide};
use crate::scene::grade::ColourPocket;
use crate::sim::enemies::Enemy;
use crate::sim::profile::progress::QuestState;
use crate::sim::profile::records::Corpse;
use crate::sim::queries::seeing::{recognised, sees_thing};
use crate::sim::queries::talk::{offers, replies_on_offer};
use crate::sim::queries::things::{Present, target, things_here};
use crate::sim::world::World;
use crate::sim::world::digest::Digest;

/// What `wornlight run` prints. Read it through [`Report::to_json`] or `serde`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Report {
    tick: u64,
    room: RoomId,
    time: f64,
    day: u32,
    period: Period,
    paused: bool,
    hash: String,
    player: PlayerReport,
    ghost: GhostReport,
    corpse: Option<CorpseReport>,
    enemies: Vec<EnemyReport>,
    build: BuildReport,
    bosses: Vec<EnemyId>,
    beacons: Vec<BeaconId>,
    inventory: Vec<ThingId>,
    knows: Vec<TopicId>,
    quests: BTreeMap<QuestId, QuestReport>,
    people: Vec<PersonReport>,
    insert: InsertReport,
    dialogue: Option<DialogueReport>,
    /// How many ticks of it have been recorded.
    rehearsal: Option<usize>,
    double: Option<DoubleReport>,
    signals: BTreeSet<SignalId>,
    footing: Vec<bool>,
    tide: Tide,
    /// While the fairy is steered.
    scout: Option<ScoutReport>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct ScoutReport {
    x: f64,
    y: f64,
    leash: f64,
    at_ring: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct DoubleReport {
    x: f64,
    y: f64,
    finished: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct CorpseReport {
    room: RoomId,
    x: f64,
    y: f64,
    coins: Coins,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct EnemyReport {
    kind: EnemyId,
    x: f64,
    y: f64,
    hp: u32,
    alert: bool,
    doing: &'static str,
    attack: Option<AttackKind>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct BuildReport {
    abilities: Vec<Gear>,
    ring: BTreeMap<Spell, GemId>,
    spell: Option<Spell>,
    level: usize,
}

impl EnemyReport {
    fn of(enemy: &Enemy) -> Self {
        Self {
            kind: enemy.kind.id.clone(),
            x: rounded(enemy.at.x, 3),
            y: rounded(enemy.at.y, 3),
            hp: enemy.hp,
            alert: enemy.is_alert(),
            doing: enemy.activity.name(),
            attack: enemy.attack().map(|(attack, _)| attack.kind()),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct QuestReport {
    state: Standing,
    step: Option<StepId>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct PersonReport {
    id: ThingId,
    seen: bool,
    recognised: Option<Relationship>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct InsertReport {
    on: bool,
    aiming: bool,
    target: Option<ThingId>,
    verbs: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct DialogueReport {
    text: Option<Text>,
    replies: Vec<Text>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct PlayerReport {
    x: f64,
    y: f64,
    hp: u32,
    max_hp: u32,
    flow: f64,
    form: Form,
    coins: Coins,
    jars: u32,
    stance: Stance,
    facing: Facing,
    grounded: bool,
    swimming: bool,
    striding: bool,
    hidden: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct GhostReport {
    runs: usize,
    proximity: f64,
    saturation: f64,
    vignette: f64,
    habit: u32,
    strayed: u32,
}

impl Report {
    pub(crate) fn of(world: &World, tick: u64, paused: bool, content: &Content) -> Self {
        let (player, day, reading) =
            (&world.avatar.player, &content.tuning.day, world.reading(&content.tuning));
        let middle = player.bounds(&content.tuning.body).centre();
        let saturation =
            world.room.layout.echoes.iter().fold(reading.saturation, |saturation, zone| {
                ColourPocket::of_echo(zone, reading.echo_saturation, &content.tuning)
                    .raise(saturation, middle)
            });
        let (story, target) = (&world.profile.story, target(world, content));
        let in_reach = target.iter().filter(|target| world.avatar.attention.can_act_on(target.id));
        let room = &world.room;
        let signals = room.layout.signals.iter().zip(&room.machinery.signals);
        let signals_on = signals.filter(|(_, left)| **left > 0).map(|(signal, _)| &signal.id);
        let machines = room.layout.machines.iter().zip(&room.machinery.states);
        let footing =
            machines.filter(|(machine, _)| matches!(machine.kind, MachineKind::Footing { .. }));
        let quest = |(id, quest): (&QuestId, &QuestState)| {
            (
                id.clone(),
                QuestReport {
                    state: world.profile.standing(id, content),
                    step: quest.step.clone(),
                },
            )
        };
        let person = |present: &Present| PersonReport {
            id: present.id.clone(),
            seen: sees_thing(world, present),
            recognised: recognised(world, present.id, content),
        };
        Self {
            tick,
            room: world.room.id().clone(),
            time: rounded(world.profile.clock.time(day), 6),
            day: world.profile.clock.day(),
            period: world.profile.clock.period(day),
            paused,
            hash: Digest::of(world).to_string(),
            player: PlayerReport {
                x: rounded(player.at.x, 3),
                y: rounded(player.at.y, 3),
                hp: world.avatar.health.hp,
                max_hp: world.profile.capacity(content).hp,
                flow: rounded(world.avatar.flow, 3),
                form: world.avatar.form,
                coins: world.profile.kit.coins,
                jars: world.profile.kit.jars,
                stance: player.stance(),
                facing: player.facing,
                grounded: player.is_grounded(),
                swimming: player.is_swimming(),
                striding: world.avatar.stride.is_on(&content.tuning),
                hidden: world.avatar.is_hidden(&room.space, &content.tuning),
            },
            ghost: GhostReport {
                runs: world.memory().runs.len(),
                proximity: rounded(reading.proximity, 4),
                saturation: rounded(saturation, 4),
                vignette: rounded(reading.vignette, 4),
                habit: world.memory().habit,
                strayed: story.straying.percent(),
            },
            corpse: world.profile.records.corpse.as_ref().map(|Corpse { place, coins }| {
                let [x, y] = place.at.to_array().map(|axis| rounded(axis, 3));
                CorpseReport { room: place.room.clone(), x, y, coins: *coins }
            }),
            enemies: world.room.battle.enemies.iter().map(EnemyReport::of).collect(),
            build: BuildReport {
                abilities: world.profile.kit.gear(&content.combat).into_iter().cloned().collect(),
                ring: world.profile.kit.ring.clone(),
                spell: world.profile.kit.tempered,
                level: world.profile.kit.levels,
            },
            bosses: world.profile.records.diary.keys().cloned().collect(),
            beacons: world.profile.beacons.ids().to_vec(),
            inventory: story.belongings.pockets.iter().flatten().cloned().collect(),
            knows: story.knowledge.known(content).map(|(id, _)| id.clone()).collect(),
            quests: story.quests.iter().map(quest).collect(),
            people: things_here(world, content)
                .iter()
                .filter(|each| each.thing.is_person())
                .map(person)
                .collect(),
            insert: InsertReport {
                on: !story.insert_off,
                aiming: world.avatar.attention.is_aiming,
                target: target.map(|target| target.id.clone()),
                verbs: in_reach
                    .flat_map(|target| offers(world, target, content))
                    .map(|offer| offer.label.into())
                    .collect(),
            },
            rehearsal: room.take.as_ref().map(|take| take.beats.len()),
            double: room.double.as_ref().map(|double| {
                let [x, y] = double.at.to_array().map(|axis| rounded(axis, 3));
                DoubleReport { x, y, finished: double.is_finished() }
            }),
            signals: signals_on.chain(&world.profile.records.signals).cloned().collect(),
            footing: footing.map(|(_, state)| state.count > 0).collect(),
            tide: day.tide(world.profile.clock.period(day)),
            scout: world.avatar.is_scouting().then(|| {
                let [x, y] = world.avatar.fairy.at.to_array().map(|axis| rounded(axis, 3));
                let leash = rounded(world.avatar.leash(&content.tuning.fairy), 3);
                ScoutReport { x, y, leash, at_ring: world.avatar.fairy.ring.is_some() }
            }),
            dialogue: story.conversation.as_ref().map(|talk| DialogueReport {
                text: talk.pages.front().map(|page| page.text.clone()),
                replies: replies_on_offer(world, content)
                    .iter()
                    .map(|reply| reply.text.get_ref().clone())
                    .collect(),
            }),
        }
    }

    /// The report as one line of JSON.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a report is plain data")
    }
}

/// So that 0.6 prints as 0.6.
fn rounded(value: f32, decimals: u32) -> f64 {
    let scale = f64::from(10_u32.pow(decimals));
    (f64::from(value) * scale).round() / scale + 0.0
}

/// A file of reports, one a line. It is not buffered, so another program can follow it.
pub struct Trace {
    path: PathBuf,
    file: File,
}

impl Trace {
    pub fn create(path: &Path) -> Result<Self> {
        let file = File::create(path).map_err(|cause| Error::unwritable(path, cause))?;
        Ok(Self { path: path.to_owned(), file })
    }

    pub fn write(&mut self, report: &Report) -> Result<()> {
        let line = report.to_json() + "\n";
        self.file.write_all(line.as_bytes()).map_err(|cause| Error::unwritable(&self.path, cause))
    }
}
