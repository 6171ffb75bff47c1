//! A room as the game uses it. `room_file` reads one from its file.

use std::sync::Arc;

use glam::{IVec2, Vec2};
use toml::Spanned;

use super::combat::Price;
use super::enemies::{EnemyKind, Spawn};
use super::game_file::GameFile;
use super::locked_fight::LockedFight;
use super::machines::signals::{Signal, SignalSet};
use super::machines::{Machine, MachineKind};
use super::map::Map;
use super::opening::Opening;
use super::rules::Condition;
use super::skies::{Air, Sky};
use super::solution::Solution;
use super::story::Conditions;
use super::terrain::Terrain;
use super::tuning::sections;
use crate::base::colour::Rgb;
use crate::base::geometry::{Bounds, Facing, Pair};
use crate::base::ids::{
    BeaconId, ExitId, MarkId, MaterialId, RegionId, RoomId, SkylineId, SpriteId, ThingId, WalkerId,
    ZoneId,
};
use crate::base::named::named_enum;
use crate::base::scatter::scatter;
use crate::base::text::Text;
use crate::base::units::{Px, TILE, Tiles};
use crate::model::gear::Gear;
use crate::model::period::Period;
use crate::model::run::Run;

pub const MOST_RUNS: usize = 64;
pub const MOST_SPAWNS: usize = 200;

#[derive(Clone, Debug)]
pub struct Room {
    pub id: RoomId,
    pub name: String,
    pub stage: Arc<Stage>,
    pub start: Vec2,
    pub lanterns: Vec<Vec2>,
    pub jars: Vec<Vec2>,
    pub rune_stones: Vec<Vec2>,
    pub spawns: Vec<Spawn>,
    pub fights: Vec<LockedFight>,
    pub machines: Vec<Machine>,
    pub signals: Vec<Signal>,
    pub solutions: Vec<Solution>,
    pub overlooked: Vec<Overlooked>,
    /// Who waits at the most worn spot, once a route here has become a habit.
    pub waylayer: Option<Arc<EnemyKind>>,
    pub finds: Vec<Find>,
    pub purses: Vec<Purse>,
    pub gates: Vec<Gated>,
    /// Shade drains no Flow here.
    pub shade_area: bool,
    /// The first is the way in, which matters where there is a boss.
    pub exits: Vec<Exit>,
    pub beacons: Vec<Beacon>,
    pub echoes: Vec<EchoZone>,
    pub crowds: Vec<Crowd>,
    pub authored_runs: Vec<AuthoredRun>,
    pub records: bool,
    /// It is a scenario's own `map`.
    pub is_drawn: bool,
    /// Replaces the distance at which proximity reaches 0.
    pub reach: Option<Px>,
    pub inverted: bool,
    pub things: Vec<Placement>,
    /// The props that are there only while their conditions hold.
    pub passing_props: Vec<(Prop, Conditions)>,
    pub passing_signs: Vec<(Sign, Conditions)>,
    pub region: Option<RegionId>,
    pub zone: ZoneId,
    /// Where its top left tile is on the map screen.
    pub chart_at: Option<IVec2>,
}

sections! {
    Placement {
        id: Spanned<ThingId>, at: Spanned<Pair>, facing: Option<Facing>, paces: Option<Tiles>,
        #[serde(default, rename = "if")] when: Conditions,
    }
    Find { gear: Spanned<Gear>, at: Spanned<Pair>, #[serde(default, rename = "if")] when: Conditions }
    Purse { at: Spanned<Pair>, coins: Price, #[serde(default, rename = "if")] when: Conditions }
    Overlooked { id: Spanned<MarkId>, at: Spanned<Pair>, text: Option<Text> }
    Gated { needs: Spanned<Gear>, at: Pair }
}

#[derive(Clone, Debug)]
pub struct AuthoredRun {
    pub run: Run,
    /// Whose it is, if not the player's own.
    pub by: Option<WalkerId>,
}

/// The part of a room that never moves and hides nothing, which frontends may hold.
#[derive(Debug)]
pub struct Stage {
    /// With every gate shut.
    pub terrain: Arc<Terrain>,
    pub skyline: Option<SkylineId>,
    /// The row of tiles, in px, at which the skyline stands when seen from there.
    pub horizon: f32,
    /// Indoors this replaces the light of the sky.
    pub light: Option<Rgb>,
    /// Underground this replaces the sky itself, at every hour.
    pub air: Option<Air>,
    pub walls: Vec<Wall>,
    pub openings: Vec<Opening>,
    pub props: Vec<Prop>,
    pub signs: Vec<Sign>,
}

impl Stage {
    /// The light that falls on everything.
    pub fn ambient(&self, sky: &Sky) -> Rgb {
        self.light.unwrap_or(sky.light)
    }

    /// Whether the lamp or window at `at` is lit. They come on one by one as the light goes.
    pub fn is_lit(&self, sky: &Sky, at: Vec2) -> bool {
        self.terrain.roofed || scatter(0, at.x as i32, at.y as i32) < sky.lamps.0
    }
}

#[derive(Debug)]
pub struct Wall {
    pub material: MaterialId,
    pub bounds: Bounds,
    /// It passes before the openings, as a pipe or a rope does, and is not cut by them.
    pub in_front: bool,
}

#[derive(Clone, Debug)]
pub struct Prop {
    pub art: SpriteId,
    pub at: Vec2,
    pub facing: Facing,
    /// One with conditions otherwise stands out as a fixture does.
    pub is_backdrop: bool,
}

impl Prop {
    /// How long it has been animating. Copies of one prop do not move in step.
    pub fn age(&self, ticks: u64) -> u64 {
        ticks.wrapping_add((scatter(4, self.at.x as i32, self.at.y as i32) * 600.0) as u64)
    }
}

#[derive(Clone, Debug)]
pub struct Sign {
    pub text: Text,
    pub at: Vec2,
    pub ink: Rgb,
    pub board: Rgb,
}

#[derive(Clone, Debug)]
pub struct Exit {
    pub id: ExitId,
    pub at: Vec2,
    pub way: Way,
    pub to_room: RoomId,
    pub to_exit: ExitId,
    /// The exit that it arrives at need not lead back.
    pub is_one_way: bool,
    pub lock: Option<Lock>,
    /// The fairy leads nobody this way without it.
    pub needs: Option<Gear>,
}

/// It holds until its door has been passed, in either direction.
#[derive(Clone, Debug)]
pub struct Lock {
    /// What a player who tries the door is told.
    pub text: Text,
    /// Without these, it opens only from the far side.
    pub opens_when: Option<Conditions>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Way {
    /// Entered with Up.
    Door,
    /// Walked through, at the room's side, up to `height` px above the exit's feet.
    Edge { side: Facing, height: f32 },
}

named_enum! {
    pub enum BeaconKind as "kind of beacon" {
        Door = "door",
        Streetlight = "streetlight",
        Plant = "plant",
        Mailbox = "mailbox",
        Window = "window",
    }
}

named_enum! {
    pub enum Reward as "reward" { HealthShard = "health-shard", FlowShard = "flow-shard" }
}

#[derive(Clone, Debug)]
pub struct Beacon {
    pub id: BeaconId,
    pub kind: BeaconKind,
    pub art: SpriteId,
    pub at: Vec2,
    pub colour: Rgb,
    /// The one period in which it exists, or none if it always does.
    pub period: Option<Period>,
    pub name: Text,
    pub story: Text,
    pub fact: Option<Text>,
    pub reward: Option<Reward>,
}

impl Beacon {
    pub fn exists_in(&self, period: Period) -> bool {
        self.period.is_none_or(|own| own == period)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct EchoZone {
    pub centre: Vec2,
    pub radius: f32,
}

/// A level stretch that passers-by walk up and down.
#[derive(Clone, Copy, Debug)]
pub struct Crowd {
    pub from: Vec2,
    pub length: f32,
    pub people: u32,
}

impl Room {
    pub fn conditions(&self) -> impl Iterator<Item = &Spanned<Condition>> {
        let locks = self.exits.iter().filter_map(|exit| exit.lock.as_ref()?.opens_when.as_ref());
        locks
            .chain(self.things.iter().map(|thing| &thing.when))
            .chain(self.finds.iter().map(|find| &find.when))
            .chain(self.passing_props.iter().map(|(_, when)| when))
            .chain(self.passing_signs.iter().map(|(_, when)| when))
            .chain(self.purses.iter().map(|purse| &purse.when))
            .chain(self.spawns.iter().map(|spawn| &spawn.when))
            .chain(self.fights.iter().map(|fight| &fight.when))
            .chain(self.signals.iter().flat_map(|signal| &signal.when))
            .flatten()
    }

    /// An outdoor room with nothing in it but its map.
    pub fn bare(map: Map, game: &GameFile) -> Self {
        let skyline = Some(game.drawn_room_skyline.get_ref().clone());
        let start = map.start.unwrap_or_else(|| first_footing(&map.terrain));
        let stage = Stage {
            horizon: start.y,
            terrain: Arc::new(map.terrain),
            skyline,
            light: None,
            air: None,
            walls: Vec::new(),
            openings: Vec::new(),
            props: Vec::new(),
            signs: Vec::new(),
        };
        Self {
            id: RoomId::drawn(),
            name: String::new(),
            things: Vec::new(),
            passing_props: Vec::new(),
            region: None,
            zone: game.default_zone.get_ref().clone(),
            chart_at: None,
            stage: Arc::new(stage),
            start,
            lanterns: map.lanterns,
            jars: map.jars,
            rune_stones: map.rune_stones,
            spawns: Vec::new(),
            fights: Vec::new(),
            machines: Vec::new(),
            signals: Vec::new(),
            solutions: Vec::new(),
            overlooked: Vec::new(),
            waylayer: None,
            passing_signs: Vec::new(),
            finds: Vec::new(),
            purses: Vec::new(),
            gates: Vec::new(),
            shade_area: false,
            exits: Vec::new(),
            beacons: Vec::new(),
            echoes: Vec::new(),
            crowds: Vec::new(),
            authored_runs: Vec::new(),
            records: true,
            is_drawn: true,
            reach: None,
            inverted: false,
        }
    }

    /// What it remembers before the player has ever been in it.
    pub fn first_runs(&self) -> Vec<Run> {
        self.authored_runs.iter().map(|authored| authored.run.clone()).collect()
    }

    /// Whether a body there is in the way of a jet, a shutter or the like.
    pub fn has_unsafe_machine_at(&self, body: Bounds) -> bool {
        self.machines.iter().any(|machine| machine.is_unsafe() && machine.range.overlaps(body))
    }

    /// The signal that is on at high water, if the tide comes here.
    pub fn tide_signal(&self) -> SignalSet {
        SignalSet::from(self.signals.first().is_some_and(|signal| signal.is_tide))
    }

    pub fn is_tidal(&self) -> bool {
        self.tide_signal() != 0
    }

    /// Each with the index of its machine.
    pub fn fairy_rings(&self) -> impl Iterator<Item = (usize, &Machine)> {
        self.machines
            .iter()
            .enumerate()
            .filter(|(_, own)| matches!(own.kind, MachineKind::FairyRing))
    }

    pub fn terrain(&self) -> &Arc<Terrain> {
        &self.stage.terrain
    }

    /// The edge that a body `half_width` wide has walked into.
    pub fn edge_reached(&self, feet: Vec2, facing: Facing, half_width: f32) -> Option<usize> {
        let middle = self.terrain().size().x / 2.0;
        self.exits.iter().position(|exit| match exit.way {
            Way::Door => false,
            Way::Edge { side, height } => {
                facing == side
                    && (feet.x - middle) * side.sign() >= middle - half_width
                    && (exit.at.y - height..=exit.at.y).contains(&feet.y)
            }
        })
    }

    /// `at`, if the player can be put there.
    pub fn holding(&self, at: Vec2) -> Result<Vec2, String> {
        let size = self.terrain().size();
        let outside = || {
            format!("[{}, {}] is outside the room, which is {} x {} px", at.x, at.y, size.x, size.y)
        };
        self.terrain().holds(at).then_some(at).ok_or_else(outside)
    }

    pub fn door_within(&self, reach: Tiles, feet: Vec2) -> Option<&Exit> {
        self.exits.iter().find(|exit| exit.way == Way::Door && exit.at.distance(feet) <= reach.px())
    }

    pub fn exit(&self, id: &ExitId) -> Option<&Exit> {
        self.exits.iter().find(|exit| exit.id == *id)
    }
}

/// The lowest place to stand in the leftmost column that has one.
pub(super) fn first_footing(terrain: &Terrain) -> Vec2 {
    let stands = |&(column, row): &(i32, i32)| {
        terrain.is_footing(column, row) && terrain.tile(column, row - 1) == super::Tile::Air
    };
    let mut tiles = (0..terrain.columns).flat_map(|x| (0..terrain.rows).rev().map(move |y| (x, y)));
    let (column, row) = tiles.find(stands).unwrap_or((0, 1));
    Vec2::new(column as f32 + 0.5, row as f32) * TILE
}
