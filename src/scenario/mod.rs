//! Scenario files: a starting point, and steps to play from it.

pub mod command;
pub mod recording;
pub mod report;
pub mod script;
pub mod step;

use std::path::Path;
use std::sync::Arc;

use glam::Vec2;
use serde::Deserialize;
use toml::Spanned;
use toml_edit::{DocumentMut, value};

use self::recording::Checks;
use self::script::Script;
use crate::base::error::{Error, Result};
use crate::base::files::{TOML_LIMIT, check_size};
use crate::base::geometry::Pair;
use crate::base::ids::{BackgroundId, RoomId};
use crate::base::source::Source;
use crate::base::units::{Coins, Count, Fraction};
use crate::content::Content;
use crate::content::combat::LEVELS;
use crate::content::enemies::SpawnEntry;
use crate::content::map::read_map;
use crate::content::room::{MOST_RUNS, MOST_SPAWNS, Room};
use crate::content::tuning::sections;
use crate::model::gear::{Gear, Spell};
use crate::model::options::{Falloff, ProximityModel};
use crate::model::place::Place;
use crate::model::run::Run;
use crate::save::format::Save;
use crate::settings::Accessibility;
use crate::sim::state::State;
use crate::sim::world::World;

sections! {
    Smithing { spell: Spell, level: Count<0, { LEVELS as u32 }> }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ScenarioFile {
    seed: Option<u64>,
    background: Option<Spanned<BackgroundId>>,
    time: Option<Fraction>,
    save: Option<Spanned<String>>,
    /// A save's own text.
    saved: Option<Spanned<String>>,
    hash: Option<Spanned<String>>,
    checks: Option<Spanned<String>>,
    room: Option<Spanned<RoomId>>,
    map: Option<Spanned<String>>,
    at: Option<Spanned<Pair>>,
    ghosts: Option<Vec<Spanned<Vec<Pair>>>>,
    proximity: Option<ProximityModel>,
    falloff: Option<Falloff>,
    accessibility: Option<Accessibility>,
    #[serde(default)]
    scenes: bool,
    coins: Option<Coins>,
    abilities: Option<Vec<Spanned<Gear>>>,
    smith: Option<Smithing>,
    #[serde(default)]
    spawn: Vec<SpawnEntry>,
    #[serde(default)]
    steps: Vec<Spanned<String>>,
}

/// A scenario that has been read, checked and set up.
#[derive(Clone)]
pub struct LoadedScenario {
    /// With the scenario's own room in it, if it drew one.
    pub content: Arc<Content>,
    pub world: World,
    pub script: Script,
    pub accessibility: Option<Accessibility>,
}

impl LoadedScenario {
    pub fn new(source: &Source, mut content: Content) -> Result<Self> {
        // It may have been given as text, which no reading has measured.
        check_size(&source.path, source.text.len(), TOML_LIMIT)?;
        let file: ScenarioFile = source.parse()?;
        let mut script = Script::parse(source, &file.steps)?;
        script.checks = Arc::new(Checks::read(source, file.checks.as_ref(), file.hash.as_ref())?);
        let room = file.choose_room(source, &mut content)?;
        if let Some(background) = &file.background {
            content
                .game
                .check_background(background.get_ref())
                .map_err(|cause| source.blame(background, cause))?;
        }
        let mut world = file.base_world(source, room.clone(), &content)?;
        file.place_player(source, room, &mut world, &mut content)?;
        file.override_world(source, &mut world, &content)?;
        Ok(Self { content: Arc::new(content), world, script, accessibility: file.accessibility })
    }

    /// The scenario without its steps, and with its save inside it.
    pub fn opening_of(source: &Source) -> Result<DocumentMut> {
        let mut document: DocumentMut =
            source.text.parse().map_err(|cause| Error::in_file(&source.path, cause))?;
        document.retain(|key, _| {
            !["steps", "checks", "hash", "save", "saved"]
                .contains(&key.trim().to_lowercase().as_str())
        });
        if let Some(save) = source.parse::<ScenarioFile>()?.save(source)? {
            document["saved"] = value(save.to_line());
        }
        Ok(document)
    }
}

impl ScenarioFile {
    fn choose_room(&self, source: &Source, content: &mut Content) -> Result<Option<Arc<Room>>> {
        match (&self.room, &self.map) {
            (Some(room), Some(_)) => Err(source.blame(room, "give `room` or `map`, not both")),
            (Some(room), None) => content.find_room(source, room).map(Some),
            (None, Some(drawn)) => {
                let map = read_map(source, drawn, &content.game.legend)?;
                content.rooms.insert(Room::bare(map, &content.game));
                content.room(&RoomId::drawn()).map(Some)
            }
            (None, None) => Ok(None),
        }
    }

    fn base_world(
        &self,
        source: &Source,
        room: Option<Arc<Room>>,
        content: &Content,
    ) -> Result<World> {
        if let Some(save) = self.save(source)? {
            return save.into_world(content);
        }
        let background = self.background.as_ref().unwrap_or(&content.game.default_background);
        let room = room.map_or_else(|| content.start_room(), Ok)?;
        let mut world =
            World::new(0, background.get_ref().clone(), room.clone(), room.start, content);
        // `at` may be far from the room's own start.
        world.edit().profile.explored.clear();
        Ok(world)
    }

    fn save(&self, source: &Source) -> Result<Option<Save>> {
        let folder = source.path.parent().unwrap_or(Path::new(""));
        let (given, save) = match (&self.save, &self.saved) {
            (Some(relative), Some(_)) => {
                return Err(source.blame(relative, "give `save` or `saved`, not both"));
            }
            (Some(relative), None) => {
                (relative, Save::read(&folder.join(relative.get_ref().replace('\\', "/"))))
            }
            (None, Some(text)) => (text, Save::parse(Path::new("saved"), text.get_ref())),
            (None, None) => return Ok(None),
        };
        save.map(Some).map_err(|cause| source.blame(given, cause))
    }

    /// They join the room itself, so that a lantern or a death brings them back.
    fn with_spawns(
        &self,
        source: &Source,
        room: Arc<Room>,
        content: &mut Content,
    ) -> Result<Arc<Room>> {
        if let Some(extra) = self.spawn.get(MOST_SPAWNS) {
            let cause = format!("a scenario may have at most {MOST_SPAWNS} spawns");
            return Err(source.blame(&extra.kind, cause));
        }
        let (id, mut room) = (room.id.clone(), Arc::unwrap_or_clone(room));
        for entry in &self.spawn {
            let at = room.holding(entry.at.get_ref().as_given());
            let at = at.map_err(|cause| source.blame(&entry.at, cause))?;
            room.spawns.push(entry.build(at, &room.spawns, source, &content.enemies)?);
        }
        content.rooms.insert(room);
        content.room(&id)
    }

    /// A save that is given no other place resumes just as it would in play.
    fn place_player(
        &self,
        source: &Source,
        room: Option<Arc<Room>>,
        world: &mut World,
        content: &mut Content,
    ) -> Result<()> {
        let starts_afresh = room.is_some() || (self.save.is_none() && self.saved.is_none());
        if !starts_afresh && self.at.is_none() && self.spawn.is_empty() {
            return Ok(());
        }
        let usual = room.as_ref().map_or(world.avatar.player.at, |room| room.start);
        let room =
            self.with_spawns(source, room.unwrap_or_else(|| world.room.layout.clone()), content)?;
        let given = |at: &Spanned<Pair>| {
            room.holding(at.get_ref().as_given()).map_err(|cause| source.blame(at, cause))
        };
        let at = self.at.as_ref().map_or(Ok(usual), given)?;
        world.edit().rules.start = starts_afresh.then(|| Place::new(&room.id, at));
        world.begin_at(room, at, content);
        Ok(())
    }

    fn override_world(&self, source: &Source, world: &mut World, content: &Content) -> Result<()> {
        if let Some(time) = self.time {
            world.hold_clock_at(time, content);
        }
        let State { profile, rules, room, .. } = world.edit();
        profile.seed = self.seed.unwrap_or(profile.seed);
        rules.proximity = content.tuning.proximity.rule(self.proximity, self.falloff);
        rules.plays_scenes = self.scenes;
        rules.assists = self.accessibility.unwrap_or_default().assists();
        if let Some(background) = &self.background {
            profile.background = background.get_ref().clone();
        }
        let kit = &mut profile.kit;
        kit.coins = self.coins.unwrap_or(kit.coins);
        if let Some(abilities) = &self.abilities {
            (kit.abilities, kit.gems, kit.ring) = Default::default();
            for gear in abilities {
                content
                    .combat
                    .check_gear(gear.get_ref())
                    .map_err(|cause| source.blame(gear, cause))?;
                kit.gain(gear.get_ref(), &content.combat);
            }
        }
        if let Some(Smithing { spell, level }) = self.smith {
            (kit.tempered, kit.levels) = (Some(spell), level.0 as usize);
        }
        if let Some(ghosts) = &self.ghosts {
            if let Some(extra) = ghosts.get(MOST_RUNS) {
                return Err(
                    source.blame(extra, format!("a scenario may have at most {MOST_RUNS} ghosts"))
                );
            }
            let run = |ghost: &Spanned<Vec<Pair>>| {
                let points: Vec<Vec2> =
                    ghost.get_ref().iter().map(|pair| pair.as_given()).collect();
                Run::through(&points, content.tuning.speed.walk.px_per_second())
                    .map_err(|cause| source.blame(ghost, cause))
            };
            let runs: Vec<Run> = ghosts.iter().map(run).collect::<Result<_>>()?;
            room.machinery.lay_footing_by(runs.last(), &room.layout, &content.tuning);
            room.place_machines(&content.tuning);
            profile.memories.entry(room.id().clone()).and_modify(|memory| memory.runs = runs);
        }
        Ok(())
    }
}
