//! A save as text, and as a world. Older versions are migrated in `parse`.

use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize as _};
use serde_json::ser::{Formatter, PrettyFormatter};

use super::version_1::SaveV1;
use super::version_2::SaveV2;
use crate::base::error::{Error, Result};
use crate::base::files::{SAVE_LIMIT, read_text};
use crate::base::lookalikes;
use crate::content::Content;
use crate::model::game_name::GameName;
use crate::sim::world::World;
use crate::sim::world::snapshot::Snapshot;

const VERSION: u32 = 2;

/// Always of the latest version.
#[derive(Clone, Debug)]
pub struct Save(SaveV2);

/// The part that every version shares.
#[derive(Deserialize)]
struct Header {
    version: u32,
}

impl Save {
    /// The game as it would be if the player quit now.
    pub fn of(world: &World, name: GameName, content: &Content) -> Self {
        Self(super::conversion::to_file(Snapshot::of(world, content), name))
    }

    /// It fails if the room that it was left in has a fault in its file.
    pub fn into_world(self, content: &Content) -> Result<World> {
        let mut snapshot = super::conversion::from_file(self.0);
        super::version_2::name_numbered_spawns(&mut snapshot.profile.records.slain, content);
        snapshot.resume(content)
    }

    /// What a list of saves shows.
    pub fn file(&self) -> &SaveV2 {
        &self.0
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
            1 => serde_json::from_str::<SaveV1>(text).map(|old| Self(old.into())).map_err(locate),
            VERSION => serde_json::from_str(text).map(Self).map_err(locate),
            other => {
                let line =
                    text.lines().position(|line| line.contains("\"version\"")).unwrap_or(0) + 1;
                let advice = if other > VERSION { ": it needs a newer Wornlight" } else { "" };
                let cause = format!(
                    "this save is version {other}, and this game reads 1 to {VERSION}{advice}"
                );
                Err(Error::at_line(path, line, cause))
            }
        }
    }

    pub fn to_line(&self) -> String {
        serde_json::to_string(&self.0).expect("a save is plain data")
    }

    pub fn to_json(&self) -> String {
        let mut bytes = Vec::new();
        let mut writer = serde_json::Serializer::with_formatter(&mut bytes, FlatLists::default());
        self.0.serialize(&mut writer).expect("a save is plain data");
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
        use crate::sim::ghosts::memory::RoomMemory;
        let ending = include_str!("../../saves/smuggler-ending.json");
        let mut world = Save::parse(Path::new("ending"), ending)
            .expect("it is tested")
            .into_world(content)
            .expect("it is tested");
        let ghosts = &content.tuning.ghosts;
        for room in content.every_room().iter().filter(|room| room.records) {
            let mut run = crate::model::run::Run::starting_at(room.start);
            for step in 1..ghosts.most_points.0 as i32 {
                let way = glam::Vec2::new(scatter(1, step, 0), scatter(2, step, 0)) - 0.5;
                run.push(run.last() + way.normalize_or_zero() * 3.0 * ghosts.sample_px.0, 30);
            }
            let runs = vec![run; ghosts.kept_runs.0 as usize];
            world.edit().profile.memories.insert(room.id.clone(), RoomMemory { runs, habit: 0 });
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
