//! What a save holds, and how it becomes a world again. Older versions are migrated in `parse`.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::ser::{Formatter, PrettyFormatter};

use crate::base::error::{Error, Result};
use crate::base::files::{SAVE_LIMIT, read_text};
use crate::base::geometry::{Facing, Pair};
use crate::base::ids::{BackgroundId, BeaconId, RoomId};
use crate::base::lookalikes;
use crate::base::units::Flow;
use crate::combat::kit::Kit;
use crate::combat::traces::Traces;
use crate::content::Content;
use crate::ghosts::memory::{Ending, RoomMemory};
use crate::model::character::{Form, Stance};
use crate::model::game_name::GameName;
use crate::perception::explored::Explored;
use crate::story::Progress;
use crate::world::clock::Clock;
use crate::world::{Place, World};

const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Save {
    version: u32,
    pub name: GameName,
    pub background: BackgroundId,
    seed: u64,
    pub ticks: u64,
    pub clock: Clock,
    pub room: RoomId,
    player: SavedPlayer,
    lantern: Option<Place>,
    /// Ids that this content lacks are carried along, here and in `rooms`.
    pub beacons: Vec<BeaconId>,
    story: Progress,
    kit: Kit,
    traces: Traces,
    rooms: BTreeMap<RoomId, RoomMemory>,
    explored: BTreeMap<RoomId, Explored>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct SavedPlayer {
    at: Pair,
    facing: Facing,
    stance: Stance,
    hp: u32,
    flow: Flow,
    form: Form,
}

/// The part that every version shares.
#[derive(Deserialize)]
struct Header {
    version: u32,
}

impl Save {
    /// The game as it would be if the player quit now: on safe footing, with this run ended.
    pub fn of(world: &World, name: GameName, content: &Content) -> Self {
        let mut world = world.clone();
        if world.health.is_dead() {
            world.respawn(content);
        } else if let Some(outside) = world.outside_arena(content) {
            world.enter(&outside, content);
        }
        world.end_visit(Ending::Left, content);
        let player = SavedPlayer {
            at: Pair::of(world.player.safe_ground),
            facing: world.player.facing,
            stance: world.player.chosen_stance,
            hp: world.health.hp,
            flow: Flow(world.flow),
            form: world.form,
        };
        let World {
            background,
            seed,
            ticks,
            clock,
            room,
            lantern,
            found,
            memories,
            story,
            explored,
            kit,
            traces,
            ..
        } = world;
        let (version, beacons, rooms) = (VERSION, found, memories);
        Self {
            version,
            name,
            background,
            seed,
            ticks,
            clock,
            room,
            player,
            lantern,
            beacons,
            story,
            kit,
            traces,
            rooms,
            explored,
        }
    }

    pub fn into_world(self, content: &Content) -> World {
        let mut world = World::new(self.seed, self.background, Place::start(content), content);
        (world.ticks, world.clock, world.lantern) = (self.ticks, self.clock, self.lantern);
        (world.found, world.memories) = (self.beacons, self.rooms);
        (world.story, world.explored) = (self.story, self.explored);
        (world.kit, world.traces, world.form) = (self.kit, self.traces, self.player.form);
        world.kit.jars = world.kit.jars.min(content.combat.finds.jars.0);
        world.flow = self.player.flow.0.min(world.max_flow(content));
        world.health.hp = self.player.hp.clamp(1, world.max_hp(content));
        (world.player.facing, world.player.chosen_stance) =
            (self.player.facing, self.player.stance);
        let left = Place { room: self.room, at: self.player.at };
        let place = if left.exists_in(content) { left } else { world.respawn_point(content) };
        world.begin_at(&place, content);
        world.recover_what_was_left(content);
        world
    }

    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(path, &read_text(path, SAVE_LIMIT)?)
    }

    /// Whether a later Wornlight wrote it, which is no damage.
    pub fn is_newer(path: &Path) -> bool {
        let header =
            read_text(path, SAVE_LIMIT).ok().and_then(|text| serde_json::from_str(&text).ok());
        header.is_some_and(|Header { version }| version > VERSION)
    }

    pub fn parse(path: &Path, text: &str) -> Result<Self> {
        let locate = |fault: serde_json::Error| {
            let place = format!(" at line {} column {}", fault.line(), fault.column());
            let (line, column) = (text.lines().nth(fault.line().max(1) - 1), fault.column());
            let cause = line
                .filter(|_| fault.is_syntax())
                .and_then(|line| lookalikes::near(line, column.saturating_sub(1)..column))
                .unwrap_or_else(|| fault.to_string().replace(&place, ""));
            Error::at_line(path, fault.line().max(1), format!("this save is damaged: {cause}"))
        };
        match serde_json::from_str::<Header>(text).map_err(locate)?.version {
            VERSION => serde_json::from_str(text).map_err(locate),
            other => {
                let line =
                    text.lines().position(|line| line.contains("\"version\"")).unwrap_or(0) + 1;
                let advice = if other > VERSION { ": it needs a newer Wornlight" } else { "" };
                let cause =
                    format!("this save is version {other}, and this game reads {VERSION}{advice}");
                Err(Error::at_line(path, line, cause))
            }
        }
    }

    pub fn to_line(&self) -> String {
        serde_json::to_string(self).expect("a save is plain data")
    }

    pub fn to_json(&self) -> String {
        let mut bytes = Vec::new();
        let mut writer = serde_json::Serializer::with_formatter(&mut bytes, FlatLists::default());
        self.serialize(&mut writer).expect("a save is plain data");
        String::from_utf8_lossy(&bytes).into_owned() + "\n"
    }
}

/// Gives each field a line but keeps lists flat, or a run would take thousands of lines.
#[derive(Default)]
struct FlatLists(PrettyFormatter<'static>);

impl Formatter for FlatLists {
    fn begin_object<W: ?Sized + io::Write>(&mut self, to: &mut W) -> io::Result<()> {
        self.0.begin_object(to)
    }

    fn end_object<W: ?Sized + io::Write>(&mut self, to: &mut W) -> io::Result<()> {
        self.0.end_object(to)
    }

    fn begin_object_key<W: ?Sized + io::Write>(
        &mut self,
        to: &mut W,
        first: bool,
    ) -> io::Result<()> {
        self.0.begin_object_key(to, first)
    }

    fn begin_object_value<W: ?Sized + io::Write>(&mut self, to: &mut W) -> io::Result<()> {
        self.0.begin_object_value(to)
    }

    fn end_object_value<W: ?Sized + io::Write>(&mut self, to: &mut W) -> io::Result<()> {
        self.0.end_object_value(to)
    }
}

#[cfg(any(test, feature = "bench"))]
impl Save {
    /// The ending's game with every room's runs as long and as wild as they can be.
    pub fn fullest(content: &Content) -> Self {
        use crate::base::scatter::scatter;
        let ending = include_str!("../../saves/smuggler-ending.json");
        let mut world =
            Save::parse(Path::new("ending"), ending).expect("it is tested").into_world(content);
        let ghosts = &content.tuning.ghosts;
        for room in content.rooms.values().filter(|room| room.records) {
            let mut run = crate::model::run::Run::starting_at(room.start);
            for step in 1..ghosts.most_points.0 as i32 {
                let way = glam::Vec2::new(scatter(1, step, 0), scatter(2, step, 0)) - 0.5;
                run.push(run.last() + way.normalize_or_zero() * 3.0 * ghosts.sample_px.0, 30);
            }
            let runs = vec![run; ghosts.kept_runs.0 as usize];
            world.memories.insert(room.id.clone(), RoomMemory { runs, habit: 0 });
        }
        Self::of(&world, "fullest".parse().expect("it is a name"), content)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_amount_of_play_makes_a_save_of_a_megabyte() {
        let bytes = Save::fullest(Content::shipped()).to_json().len();
        println!("{bytes} bytes");
        assert!(bytes < 1_000_000, "{bytes}");
    }
}
