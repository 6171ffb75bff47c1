//! Scenario files: a starting point, and steps to play from it.

pub mod command;
pub mod recording;
pub mod report;
pub mod script;
mod step;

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
use crate::combat::kit::{Gear, Spell};
use crate::content::Content;
use crate::content::combat::LEVELS;
use crate::content::enemies::SpawnEntry;
use crate::content::map::read_map;
use crate::content::room::{MOST_RUNS, MOST_SPAWNS, Room};
use crate::content::tuning::sections;
use crate::ghosts::memory::RoomMemory;
use crate::model::options::{Falloff, ProximityModel};
use crate::model::run::Run;
use crate::save::format::Save;
use crate::settings::Accessibility;
use crate::world::{Place, World};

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
    coins: Option<Coins>,
    abilities: Option<Vec<Gear>>,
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
        let mut world = file.base_world(source, room.as_ref(), &content)?;
        file.add_spawns(source, room.as_ref().unwrap_or(&world.room), &mut content)?;
        file.place_player(source, room, &mut world, &content)?;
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
    fn choose_room(&self, source: &Source, content: &mut Content) -> Result<Option<RoomId>> {
        match (&self.room, &self.map) {
            (Some(room), Some(_)) => Err(source.blame(room, "give `room` or `map`, not both")),
            (Some(room), None) => Ok(Some(content.find_room(source, room)?.id.clone())),
            (None, Some(drawn)) => {
                let map = read_map(source, drawn, &content.game.legend)?;
                let room = Room::bare(map, &content.game);
                content.rooms.insert(RoomId::drawn(), room);
                Ok(Some(RoomId::drawn()))
            }
            (None, None) => Ok(None),
        }
    }

    fn base_world(
        &self,
        source: &Source,
        room: Option<&RoomId>,
        content: &Content,
    ) -> Result<World> {
        let Some(save) = self.save(source)? else {
            let background = self.background.as_ref().unwrap_or(&content.game.default_background);
            let start = room.map_or(content.start_room(), |id| content.room(id));
            let start = Place::new(start.id.clone(), start.start);
            let mut world = World::new(0, background.get_ref().clone(), start, content);
            // `at` may be far from the room's own start.
            world.explored.clear();
            return Ok(world);
        };
        Ok(save.into_world(content))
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

    /// They join the room itself, so that a lantern or a reload brings them back.
    fn add_spawns(&self, source: &Source, room: &RoomId, content: &mut Content) -> Result<()> {
        if let Some(extra) = self.spawn.get(MOST_SPAWNS) {
            let cause = format!("a scenario may have at most {MOST_SPAWNS} spawns");
            return Err(source.blame(&extra.kind, cause));
        }
        let Some(room) = content.rooms.get_mut(room) else { return Ok(()) };
        for entry in &self.spawn {
            let at = within(room, entry.at.get_ref().as_given());
            let at = at.map_err(|cause| source.blame(&entry.at, cause))?;
            room.spawns.push(entry.build(at, source, &content.enemies)?);
        }
        Ok(())
    }

    fn place_player(
        &self,
        source: &Source,
        room: Option<RoomId>,
        world: &mut World,
        content: &Content,
    ) -> Result<()> {
        let (room, usual) = match room {
            Some(id) => (content.room(&id), content.room(&id).start),
            None => (content.room(&world.room), world.player.at),
        };
        let at = match &self.at {
            Some(at) => {
                within(room, at.get_ref().as_given()).map_err(|cause| source.blame(at, cause))?
            }
            None => usual,
        };
        let place = Place::new(room.id.clone(), at);
        world.begin_at(&place, content);
        if (self.save.is_none() && self.saved.is_none())
            || self.room.is_some()
            || self.map.is_some()
        {
            world.start = place;
        }
        Ok(())
    }

    fn override_world(&self, source: &Source, world: &mut World, content: &Content) -> Result<()> {
        world.seed = self.seed.unwrap_or(world.seed);
        world.proximity_rule = content.tuning.proximity.rule(self.proximity, self.falloff);
        if let Some(background) = &self.background {
            world.background = background.get_ref().clone();
        }
        world.assists = self.accessibility.unwrap_or_default().assists();
        world.kit.coins = self.coins.unwrap_or(world.kit.coins);
        if let Some(abilities) = &self.abilities {
            (world.kit.gear, world.kit.ring) = Default::default();
            abilities.iter().for_each(|gear| _ = world.kit.gain(*gear));
        }
        if let Some(Smithing { spell, level }) = self.smith {
            (world.kit.tempered, world.kit.levels) = (Some(spell), level.0 as usize);
        }
        if let Some(time) = self.time {
            world.clock.hold_at(time);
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
            let runs = ghosts.iter().map(run).collect::<Result<_>>()?;
            world
                .memories
                .insert(world.room.clone(), RoomMemory { runs, ..world.memory().clone() });
        }
        Ok(())
    }
}

/// `at`, if the player can be put there.
pub fn within(room: &Room, at: Vec2) -> Result<Vec2, String> {
    let size = room.terrain().size();
    let outside =
        || format!("[{}, {}] is outside the room, which is {} x {} px", at.x, at.y, size.x, size.y);
    room.terrain().holds(at).then_some(at).ok_or_else(outside)
}
