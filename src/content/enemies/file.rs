//! Reads and checks the files of `content/enemies/`.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;
use toml::Spanned;

use super::attack::{Attack, AttackKind};
use super::behaviour::{
    Behaviour, BehaviourEntry, Defence, Gait, Idle, LightSense, MechanicKind, Reaction, Response,
    Tactic,
};
use super::{Boss, Detection, EnemyKind, EnemyKinds, EnemyPose, Phase};
use crate::base::error::Result;
use crate::base::faults::Faults;
use crate::base::geometry::Pair;
use crate::base::ids::{BehaviourId, EnemyId, RoomId, SpriteId};
use crate::base::named::Named;
use crate::base::source::Source;
use crate::base::text::Text;
use crate::base::units::{Count, Seconds, Speed, Tiles};
use crate::content::art::ArtSet;
use crate::content::combat::{EnemyRules, Hp, Price, Size};
use crate::content::files::ContentFiles;
use crate::content::story::Noise;
use crate::content::tuning::sections;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct EnemiesFile {
    behaviours: BTreeMap<BehaviourId, BehaviourEntry>,
    enemies: BTreeMap<EnemyId, EnemyEntry>,
}

sections! {
    EnemyEntry {
        name: Text, about: Text, art: Spanned<SpriteId>, size: Size, hp: Hp, coins: Price,
        behaviour: Option<Spanned<BehaviourId>>, gait: Option<Gait>, idle: Option<Idle>,
        tactic: Option<Tactic>, reactions: Option<Vec<Reaction>>, mechanic: Option<MechanicKind>,
        speeds: [Speed; 2], detection: Detection, range: Tiles,
        #[serde(default)] looks_ahead: bool, #[serde(default)] steadfast: bool, calls: Option<Tiles>,
        #[serde(default)] armoured: bool, noise: Noise, pause: Seconds, keeps: Option<Pair>,
        #[serde(default)] defences: Vec<Defence>, #[serde(default)] blocks: bool,
        #[serde(default)] prickly: bool, #[serde(default)] deaf: bool,
        #[serde(default)] commands: bool, turns_in: Option<Seconds>, shuts_after: Option<Hp>,
        #[serde(default)] sees_shade: bool, light: Option<LightSense>, lamp: Option<Tiles>,
        relights: Option<Seconds>,
        attacks: Vec<Attack>, #[serde(default)] phases: Vec<PhaseEntry>, boss: Option<Boss>,
    }
    PhaseEntry {
        percent: Spanned<Count<1, 99>>, behaviour: Option<Spanned<BehaviourId>>, gait: Option<Gait>,
        idle: Option<Idle>, tactic: Option<Tactic>, reactions: Option<Vec<Reaction>>,
        speeds: Option<[Speed; 2]>, pause: Option<Seconds>, keeps: Option<Pair>,
        defences: Option<Vec<Defence>>, attacks: Option<Vec<Attack>>,
    }
}

/// What an entry is checked against and built with.
struct Builder<'a> {
    presets: &'a BTreeMap<BehaviourId, Behaviour>,
    art: &'a ArtSet,
    rules: &'a EnemyRules,
    source: &'a Source,
    faults: &'a mut Faults,
}

/// `rooms` are those that a boss may name for its refight.
pub fn read_enemies(
    files: &ContentFiles,
    art: &ArtSet,
    rules: &EnemyRules,
    rooms: &[&RoomId],
    faults: &mut Faults,
) -> EnemyKinds {
    let sources = files.under("enemies/").map(|(_, source)| source);
    let parsed: Vec<(EnemiesFile, &Source)> =
        sources.filter_map(|source| Some((faults.read(source, source.parse())?, source))).collect();
    let presets = parsed.iter().flat_map(|(file, _)| &file.behaviours);
    let presets = presets.map(|(id, entry)| (id.clone(), Behaviour::PLAIN.with(entry))).collect();
    let mut kinds = EnemyKinds::new();
    for (file, source) in &parsed {
        for (id, entry) in &file.enemies {
            let refight = entry.boss.iter().map(|boss| &boss.hard.room);
            faults.sift(refight.map(|id| source.known("room", rooms.iter().copied(), id)));
            let mut builder = Builder { presets: &presets, art, rules, source, faults };
            kinds.insert(id.clone(), Arc::new(builder.kind(id, entry)));
        }
    }
    for (file, source) in &parsed {
        check_summons(file, source, &kinds, faults);
    }
    kinds
}

fn check_summons(file: &EnemiesFile, source: &Source, kinds: &EnemyKinds, faults: &mut Faults) {
    let phases = || file.enemies.values().flat_map(|entry| &entry.phases);
    let reactions = file.behaviours.values().map(|entry| &entry.reactions);
    let reactions = reactions
        .chain(file.enemies.values().map(|entry| &entry.reactions))
        .chain(phases().map(|phase| &phase.reactions));
    let attacks = file.enemies.values().map(|entry| &entry.attacks);
    let attacks = attacks.chain(phases().flat_map(|phase| &phase.attacks)).flatten();
    let mut named: Vec<_> = attacks.flat_map(|attack| &attack.summons).collect();
    for reaction in reactions.flatten().flatten() {
        if *reaction.response.get_ref() == Response::Summon && reaction.summons.is_none() {
            faults.add(
                source.blame(&reaction.response, "a `summon` needs the kind that it `summons`"),
            );
        }
        named.extend(&reaction.summons);
    }
    for id in named {
        if faults
            .note(source.known("enemy", kinds.keys(), id))
            .is_some_and(|id| kinds[&id].is_boss())
        {
            faults.add(
                source.blame(id, format!("`{}` is a boss, so cannot be summoned", id.get_ref())),
            );
        }
    }
}

impl Builder<'_> {
    fn kind(&mut self, id: &EnemyId, entry: &EnemyEntry) -> EnemyKind {
        let tokens = entry.boss.iter().map(|boss| self.art.known_sprite(self.source, &boss.token));
        self.faults.sift(tokens);
        if entry.commands && entry.calls.is_none() {
            let cause = "a kind that `commands` needs `calls`, to say how far";
            self.faults.add(self.source.blame(&entry.art, cause));
        }
        let (phases, attacks) = self.phases(entry);
        let sprites = self.sprites(&entry.art);
        EnemyKind {
            id: id.clone(),
            name: entry.name.clone(),
            about: entry.about.clone(),
            sprites: self.faults.note(sprites).unwrap_or_default(),
            size: entry.size.px(),
            hp: entry.hp,
            coins: entry.coins.0,
            detection: entry.detection,
            sees_shade: entry.sees_shade,
            light: entry.light,
            lamp: entry.lamp,
            relights: entry.relights,
            range: entry.range,
            looks_ahead: entry.looks_ahead,
            steadfast: entry.steadfast,
            armoured: entry.armoured,
            blocks: entry.blocks,
            prickly: entry.prickly,
            deaf: entry.deaf,
            commands: entry.commands,
            shuts_after: entry.shuts_after,
            turns_in: entry.turns_in,
            calls: entry.calls,
            noise: entry.noise,
            attacks,
            phases,
            boss: entry.boss.clone(),
        }
    }

    /// Each phase is the one before it, with whatever it gives.
    fn phases(&mut self, entry: &EnemyEntry) -> (Vec<Phase>, Vec<Attack>) {
        let EnemyEntry { gait, idle, tactic, mechanic, .. } = *entry;
        let own =
            BehaviourEntry { gait, idle, tactic, reactions: entry.reactions.clone(), mechanic };
        let mut attacks = entry.attacks.clone();
        let mut phases = vec![Phase {
            percent: 100,
            behaviour: self.preset(&entry.behaviour).unwrap_or(Behaviour::PLAIN).with(&own),
            speeds: entry.speeds,
            pause: entry.pause,
            defences: entry.defences.clone(),
            keeps: entry.keeps.map(Pair::tiles_to_px),
            attacks: 0..attacks.len(),
            slam: slam_among(&attacks, 0),
        }];
        self.check_tactic(&phases[0].behaviour, &entry.art);
        for later in &entry.phases {
            let (PhaseEntry { gait, idle, tactic, .. }, before) =
                (later.clone(), &phases[phases.len() - 1]);
            if later.percent.get_ref().0 >= before.percent {
                let cause = "a phase's `percent` must be lower than that of the one before";
                self.faults.add(self.source.blame(&later.percent, cause));
            }
            let own = BehaviourEntry {
                gait,
                idle,
                tactic,
                reactions: later.reactions.clone(),
                mechanic: None,
            };
            let mut phase = Phase {
                percent: later.percent.get_ref().0,
                behaviour: self
                    .preset(&later.behaviour)
                    .as_ref()
                    .unwrap_or(&before.behaviour)
                    .with(&own),
                speeds: later.speeds.unwrap_or(before.speeds),
                pause: later.pause.unwrap_or(before.pause),
                defences: later.defences.as_ref().unwrap_or(&before.defences).clone(),
                keeps: later.keeps.map(Pair::tiles_to_px).or(before.keeps),
                ..before.clone()
            };
            if let Some(own) = &later.attacks {
                phase.attacks = attacks.len()..attacks.len() + own.len();
                phase.slam = slam_among(own, attacks.len());
                attacks.extend(own.iter().cloned());
            }
            self.check_tactic(&phase.behaviour, &later.percent);
            phases.push(phase);
        }
        let least = match entry.boss {
            Some(_) => self.rules.least_boss_windup,
            None => self.rules.least_windup,
        };
        let has_mechanic = phases[0].behaviour.mechanic.is_some();
        self.faults.sift(
            attacks.iter().map(|each| each.check(self.source, self.art, least, has_mechanic)),
        );
        (phases, attacks)
    }

    fn preset(&mut self, id: &Option<Spanned<BehaviourId>>) -> Option<Behaviour> {
        let id = id.as_ref()?;
        let plain = |id: &BehaviourId| id.as_ref().replace('_', "-");
        let found = self.presets.iter().find(|(each, _)| plain(each) == plain(id.get_ref()));
        if found.is_none() {
            self.faults.note(self.source.known("behaviour", self.presets.keys(), id));
        }
        found.map(|(_, behaviour)| behaviour.clone())
    }

    fn check_tactic<T>(&mut self, behaviour: &Behaviour, place: &Spanned<T>) {
        if matches!(behaviour.tactic, Tactic::Hover | Tactic::Follow | Tactic::Soar)
            && !behaviour.flies()
        {
            let cause = format!("the tactic `{}` needs the gait `fly`", behaviour.tactic);
            self.faults.add(self.source.blame(place, cause));
        }
    }

    /// The last two poses are optional.
    fn sprites(&self, stem: &Spanned<SpriteId>) -> Result<BTreeMap<EnemyPose, SpriteId>> {
        let mut sprites = BTreeMap::new();
        for pose in EnemyPose::ALL.iter().copied() {
            let name = format!("{}-{pose}", stem.get_ref()).parse();
            let name = name.map_err(|cause: String| self.source.blame(stem, cause))?;
            let sprite = match pose >= EnemyPose::Buried && !self.art.has_sprite(&name) {
                true => SpriteId::clone(&sprites[&EnemyPose::Idle]),
                false => self.art.known_sprite(self.source, &Spanned::new(stem.span(), name))?,
            };
            sprites.insert(pose, sprite);
        }
        Ok(sprites)
    }
}

/// The one that says so. A list in which none says either way has its first leap, as released
/// files expect.
fn slam_among(attacks: &[Attack], first: usize) -> Option<usize> {
    let is_said = attacks.iter().any(|attack| attack.slam.is_some());
    let is_slam =
        |attack: &Attack| attack.slam.unwrap_or(!is_said && attack.kind() == AttackKind::Leap);
    attacks.iter().position(is_slam).map(|index| first + index)
}
