//! Reads and checks a file of `content/rooms/`. Positions in it are in tiles.

use std::sync::Arc;

use glam::Vec2;
use serde::Deserialize;
use toml::Spanned;

use super::Content;
use super::art::ArtSet;
use super::enemies::SpawnEntry;
use super::locked_fight::FightEntry;
use super::machines::entries::{
    BellEntry, ConveyorEntry, CrumbleEntry, FootingEntry, JetEntry, LeverEntry, MoverEntry,
    PendulumEntry, PlaceEntry, RingEntry, ShutterEntry, SpringEntry, TreadleEntry, WaterEntry,
    WheelEntry, WindEntry,
};
use super::machines::scout_entries::{
    BeamEntry, CoverEntry, FairyRingEntry, LatchEntry, MirrorEntry, WickEntry,
};
use super::machines::signals::SignalEntry;
use super::map::{Legend, read_map};
use super::opening::{Opening, Shape};
use super::room::{
    AuthoredRun, Beacon, BeaconKind, Crowd, EchoZone, Exit, Find, Gated, Lock, MOST_RUNS,
    MOST_SPAWNS, Overlooked, Placement, Prop, Purse, Reward, Room, Sign, Stage, Wall, Way,
    first_footing,
};
use super::room_machinery::checked_solution;
use super::solution::{MOST_SOLUTIONS, Solution};
use super::story::Conditions;
use super::terrain::Terrain;
use super::tuning::{Tuning, sections};
use crate::base::colour::Rgb;
use crate::base::error::Result;
use crate::base::faults::Faults;
use crate::base::geometry::{Bounds, Facing, Pair};
use crate::base::ids::{
    AirId, BeaconId, EnemyId, ExitId, MaterialId, RegionId, RoomId, SkylineId, SpriteId, WalkerId,
    ZoneId,
};
use crate::base::source::Source;
use crate::base::text::Text;
use crate::base::units::{Coordinate, Count, Factor, Px, TILE, Tiles};
use crate::model::gear::Gear;
use crate::model::period::Period;
use crate::model::run::Run;

/// Of any one list.
const MOST_ENTRIES: usize = 1000;
/// With their repeats counted.
const MOST_PROPS: u32 = 20_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RoomFile {
    name: Text,
    map: Spanned<String>,
    #[serde(default)]
    legend: Legend,
    #[serde(default)]
    indoors: bool,
    light: Option<Rgb>,
    skyline: Option<Spanned<SkylineId>>,
    horizon: Option<Coordinate>,
    air: Option<Spanned<AirId>>,
    records: Option<bool>,
    reach_px: Option<Px>,
    #[serde(default)]
    inverted: bool,
    #[serde(default)]
    walls: Vec<WallEntry>,
    #[serde(default)]
    openings: Vec<OpeningEntry>,
    #[serde(default)]
    props: Vec<PropEntry>,
    #[serde(default)]
    signs: Vec<SignEntry>,
    #[serde(default)]
    crowds: Vec<CrowdEntry>,
    #[serde(default)]
    echoes: Vec<EchoEntry>,
    #[serde(default)]
    pub exits: Vec<ExitEntry>,
    #[serde(default)]
    runs: Vec<RunEntry>,
    #[serde(default)]
    pub beacons: Vec<BeaconEntry>,
    #[serde(default)]
    pub things: Vec<Placement>,
    #[serde(default)]
    spawns: Vec<SpawnEntry>,
    #[serde(default)]
    fights: Vec<FightEntry>,
    #[serde(default)]
    pub(super) movers: Vec<MoverEntry>,
    #[serde(default)]
    pub(super) wheels: Vec<WheelEntry>,
    #[serde(default)]
    pub(super) pendulums: Vec<PendulumEntry>,
    #[serde(default)]
    pub(super) shutters: Vec<ShutterEntry>,
    #[serde(default)]
    pub(super) treadles: Vec<TreadleEntry>,
    #[serde(default)]
    pub(super) levers: Vec<LeverEntry>,
    #[serde(default)]
    pub(super) bells: Vec<BellEntry>,
    #[serde(default)]
    pub(super) lamps: Vec<PlaceEntry>,
    #[serde(default)]
    pub(super) rings: Vec<RingEntry>,
    #[serde(default)]
    pub(super) clocks: Vec<PlaceEntry>,
    #[serde(default)]
    pub(super) crumbles: Vec<CrumbleEntry>,
    #[serde(default)]
    pub(super) springs: Vec<SpringEntry>,
    #[serde(default)]
    pub(super) conveyors: Vec<ConveyorEntry>,
    #[serde(default)]
    pub(super) winds: Vec<WindEntry>,
    #[serde(default)]
    pub(super) jets: Vec<JetEntry>,
    #[serde(default)]
    pub(super) waters: Vec<WaterEntry>,
    #[serde(default)]
    pub(super) footings: Vec<FootingEntry>,
    #[serde(default)]
    pub(super) wicks: Vec<WickEntry>,
    #[serde(default)]
    pub(super) latches: Vec<LatchEntry>,
    #[serde(default)]
    pub(super) fairy_rings: Vec<FairyRingEntry>,
    #[serde(default)]
    pub(super) covers: Vec<CoverEntry>,
    #[serde(default)]
    pub(super) beams: Vec<BeamEntry>,
    #[serde(default)]
    pub(super) mirrors: Vec<MirrorEntry>,
    #[serde(default)]
    pub(super) tidal: bool,
    #[serde(default)]
    pub(super) signals: Vec<SignalEntry>,
    #[serde(default)]
    pub(super) solutions: Vec<Solution>,
    #[serde(default)]
    pub(super) overlooked: Vec<Overlooked>,
    waylayer: Option<Spanned<EnemyId>>,
    #[serde(default)]
    finds: Vec<Find>,
    #[serde(default)]
    purses: Vec<Purse>,
    #[serde(default)]
    gates: Vec<Gated>,
    #[serde(default)]
    shade_area: bool,
    region: Option<Spanned<RegionId>>,
    zone: Option<Spanned<ZoneId>>,
    chart_at: Option<Pair>,
}

sections! {
    WallEntry { material: Spanned<MaterialId>, at: Pair, size: [Tiles; 2], #[serde(default)] in_front: bool }
    OpeningEntry { shape: Shape, at: Pair, size: [Tiles; 2], rim: Option<Spanned<MaterialId>> }
    PropEntry {
        art: Spanned<SpriteId>, at: Pair, facing: Option<Facing>,
        repeat: Option<[Count<1, 100>; 2]>, step: Option<Pair>,
        #[serde(default, rename = "if")] when: Conditions, #[serde(default)] backdrop: bool,
    }
    SignEntry {
        text: Text, at: Pair, ink: Rgb, board: Rgb, #[serde(default, rename = "if")] when: Conditions,
    }
    CrowdEntry { from: Pair, length: Tiles, people: Count<1, 32> }
    EchoEntry { at: Pair, radius: Tiles }
    ExitEntry {
        id: Spanned<ExitId>, at: Spanned<Pair>, edge: Option<Facing>, height: Option<Tiles>,
        to: Spanned<RoomId>, arrive: Spanned<ExitId>, #[serde(default)] one_way: bool,
        locked: Option<Text>, #[serde(rename = "if")] when: Option<Conditions>, needs: Option<Spanned<Gear>>,
    }
    RunEntry { points: Spanned<Vec<Pair>>, pace: Option<Factor>, by: Option<Spanned<WalkerId>> }
    BeaconEntry {
        id: Spanned<BeaconId>, kind: BeaconKind, art: Spanned<SpriteId>, at: Spanned<Pair>,
        colour: Rgb, period: Option<Period>, name: Text, story: Text, fact: Option<Text>,
        reward: Option<Reward>,
    }
}

impl RoomFile {
    /// It fails only if there is no room to speak of. Other faults leave out what they are in.
    pub fn build(
        &self,
        id: RoomId,
        source: &Source,
        content: &Content,
        faults: &mut Faults,
    ) -> Result<Room> {
        self.check_counts(source)?;
        content.art.check_legend(source, &self.legend, faults);
        let mut legend = content.game.legend.clone();
        legend.extend(self.legend.clone());
        let mut map = read_map(source, &self.map, &legend)?;
        map.terrain.roofed = self.indoors;
        let terrain = &map.terrain;
        let exits = self.exits(source, terrain, &content.tuning, faults);
        let start = map.start.or(exits.first().map(|exit| exit.at));
        let start = start.unwrap_or_else(|| first_footing(terrain));
        let beacon = |entry: &BeaconEntry| entry.build(source, terrain, &content.art, faults);
        let beacons = self.beacons.iter().map(beacon).collect();
        let (things, finds) = (self.things.iter().map(|t| &t.at), self.finds.iter().map(|f| &f.at));
        for at in things.chain(finds).chain(self.purses.iter().map(|purse| &purse.at)) {
            if faults.note(terrain.inside(source, at)).is_some_and(|feet| !terrain.bears(feet)) {
                faults.add(source.blame(at, "there is nothing to stand on here"));
            }
        }
        let mut spawns = Vec::new();
        for entry in &self.spawns {
            let at = terrain.inside(source, &entry.at);
            let spawn = at.and_then(|at| entry.build(at, &spawns, source, &content.enemies));
            spawns.extend(faults.note(spawn));
        }
        let fights = self.fights.iter().map(|each| each.build(source, terrain, &content.enemies));
        let fights = faults.sift(fights);
        let (machines, signals) = self.machinery(source, terrain, content, faults);
        let solution = |each| checked_solution(each, &signals, source, terrain);
        let solutions = faults.sift(self.solutions.iter().map(solution));
        faults.sift(self.overlooked.iter().map(|each| terrain.inside(source, &each.at)));
        let waylayer = self.waylayer.as_ref().and_then(|id| {
            let id = faults.note(source.known("enemy", content.enemies.keys(), id))?;
            Some(content.enemies[&id].clone())
        });
        let passing_signs = self.signs.iter().filter(|entry| !entry.when.is_empty());
        let finds = self.finds.iter().filter(|find| is_known(&find.gear, source, content, faults));
        let finds = finds.cloned().collect();
        let needed = self.gates.iter().map(|gate| &gate.needs);
        for gear in needed.chain(self.exits.iter().flat_map(|exit| &exit.needs)) {
            is_known(gear, source, content, faults);
        }
        let game = &content.game;
        let zone = self
            .zone
            .as_ref()
            .and_then(|id| faults.note(source.known("zone", game.zones.keys(), id)));
        let passing = self.props.iter().filter(|entry| !entry.when.is_empty()).map(|entry| {
            let copies = entry.copies(content.art.known_sprite(source, &entry.art)?);
            Ok(copies.map(|prop| (prop, entry.when.clone())))
        });
        Ok(Room {
            things: self.things.clone(),
            passing_props: faults.sift(passing).into_iter().flatten().collect(),
            region: self
                .region
                .as_ref()
                .and_then(|id| faults.note(source.known("region", game.regions.keys(), id))),
            zone: zone.unwrap_or_else(|| game.default_zone.get_ref().clone()),
            chart_at: self.chart_at.map(|at| at.as_given().as_ivec2()),
            id,
            name: self.name.to_string(),
            start,
            exits,
            beacons,
            echoes: self.echoes.iter().map(EchoEntry::build).collect(),
            crowds: self.crowds.iter().map(CrowdEntry::build).collect(),
            authored_runs: faults.sift(self.runs.iter().map(|entry| entry.build(source, content))),
            records: self.records.unwrap_or(true),
            is_drawn: false,
            reach: self.reach_px,
            inverted: self.inverted,
            spawns,
            fights,
            machines,
            signals,
            solutions,
            waylayer,
            overlooked: self.overlooked.clone(),
            passing_signs: passing_signs.map(|entry| (entry.build(), entry.when.clone())).collect(),
            finds,
            purses: self.purses.clone(),
            gates: self.gates.clone(),
            shade_area: self.shade_area,
            lanterns: map.lanterns,
            jars: map.jars,
            rune_stones: map.rune_stones,
            stage: Arc::new(self.stage(source, map.terrain, start, content, faults)),
        })
    }

    /// Every `if` in it, other than those of its things.
    pub(super) fn conditions(&self) -> impl Iterator<Item = &Conditions> {
        (self.finds.iter().map(|each| &each.when))
            .chain(self.props.iter().map(|each| &each.when))
            .chain(self.signs.iter().map(|each| &each.when))
            .chain(self.purses.iter().map(|each| &each.when))
            .chain(self.spawns.iter().map(|each| &each.when))
            .chain(self.fights.iter().map(|each| &each.when))
            .chain(self.exits.iter().flat_map(|each| &each.when))
            .chain(self.signals.iter().flat_map(|each| &each.when))
    }

    fn check_counts(&self, source: &Source) -> Result<()> {
        let lists = [
            ("walls", self.walls.len()),
            ("openings", self.openings.len()),
            ("props", self.props.len()),
            ("signs", self.signs.len()),
            ("crowds", self.crowds.len()),
            ("echoes", self.echoes.len()),
            ("exits", self.exits.len()),
            ("beacons", self.beacons.len()),
            ("things", self.things.len()),
            ("finds", self.finds.len()),
            ("purses", self.purses.len()),
            ("fights", self.fights.len()),
            ("gates", self.gates.len()),
            ("overlooked", self.overlooked.len()),
        ];
        let lists = lists
            .into_iter()
            .chain(self.machine_counts())
            .map(|(list, count)| (list, count, MOST_ENTRIES));
        let mut lists = lists.chain([
            ("spawns", self.spawns.len(), MOST_SPAWNS),
            ("runs", self.runs.len(), MOST_RUNS),
            ("solutions", self.solutions.len(), MOST_SOLUTIONS),
        ]);
        if let Some((list, _, most)) = lists.find(|(_, count, most)| count > most) {
            let line = source.line_of_entry(list, most).unwrap_or(1);
            return Err(source.blame_line(line, format!("a room may have at most {most} {list}")));
        }
        let mut copies = 0;
        for entry in &self.props {
            copies += entry.repeat.map_or(1, |[across, down]| across.0 * down.0);
            if copies > MOST_PROPS {
                let cause =
                    format!("a room may have at most {MOST_PROPS} props, with their repeats");
                return Err(source.blame(&entry.art, cause));
            }
        }
        Ok(())
    }

    fn stage(
        &self,
        source: &Source,
        terrain: Terrain,
        start: Vec2,
        content: &Content,
        faults: &mut Faults,
    ) -> Stage {
        let (art, airs) = (&content.art, &content.skies.airs);
        let air =
            self.air.as_ref().and_then(|id| faults.note(source.known("air", airs.keys(), id)));
        let opening = |entry: &OpeningEntry| {
            let size = Vec2::from(entry.size.map(Tiles::px));
            let rim = entry.rim.as_ref().map(|id| art.known_material(source, id)).transpose()?;
            let bounds = Bounds::sized(entry.at.tiles_to_px(), size);
            Ok(Opening { shape: entry.shape, bounds, rim })
        };
        let wall = |entry: &WallEntry| {
            let min = entry.at.tiles_to_px();
            let max = min + Vec2::from(entry.size.map(Tiles::px));
            Ok(Wall {
                material: art.known_material(source, &entry.material)?,
                bounds: Bounds { min, max },
                in_front: entry.in_front,
            })
        };
        let props = self
            .props
            .iter()
            .filter(|entry| entry.when.is_empty())
            .map(|entry| Ok(entry.copies(art.known_sprite(source, &entry.art)?)));
        Stage {
            terrain: Arc::new(terrain),
            skyline: self
                .skyline
                .as_ref()
                .and_then(|id| faults.note(art.known_skyline(source, id))),
            horizon: self.horizon.map_or(start.y, |row| row.0 * TILE),
            light: self.light,
            air: air.map(|id| airs[&id].clone()),
            walls: faults.sift(self.walls.iter().map(wall)),
            openings: faults.sift(self.openings.iter().map(opening)),
            props: faults.sift(props).into_iter().flatten().collect(),
            signs: self
                .signs
                .iter()
                .filter(|entry| entry.when.is_empty())
                .map(SignEntry::build)
                .collect(),
        }
    }

    fn exits(
        &self,
        source: &Source,
        terrain: &Terrain,
        tuning: &Tuning,
        faults: &mut Faults,
    ) -> Vec<Exit> {
        const USUAL_HEIGHT: Tiles = Tiles(5.0);
        let body = Vec2::new(tuning.body.width_px.0 as f32, tuning.body.crouched_px.0 as f32);
        let mut exits: Vec<Exit> = Vec::new();
        for entry in &self.exits {
            let (id, at) = (entry.id.get_ref().clone(), entry.at.get_ref().tiles_to_px());
            if exits.iter().any(|exit| exit.id == id) {
                faults.add(source.blame(&entry.id, format!("a second exit is called `{id}`")));
            }
            if faults.note(terrain.inside(source, &entry.at)).is_some()
                && terrain.blocks(Bounds::standing(at, body))
            {
                faults.add(source.blame(&entry.at, format!("exit `{id}` is inside a wall")));
            }
            let height = entry.height.unwrap_or(USUAL_HEIGHT).px();
            let way = entry.edge.map_or(Way::Door, |side| Way::Edge { side, height });
            let (to_room, to_exit) = (entry.to.get_ref().clone(), entry.arrive.get_ref().clone());
            let lock =
                entry.locked.clone().map(|text| Lock { text, opens_when: entry.when.clone() });
            let misuse = match (&lock, way) {
                (None, _) if entry.when.is_some() => {
                    Some("has an `if`, so it needs a `locked` line to say why it is shut")
                }
                (Some(_), Way::Edge { .. }) => Some("is an edge, and only a door can be locked"),
                _ => None,
            };
            misuse.into_iter().for_each(|cause| {
                faults.add(source.blame(&entry.id, format!("exit `{id}` {cause}")))
            });
            let (is_one_way, needs) = (entry.one_way, entry.needs.clone().map(Spanned::into_inner));
            exits.push(Exit { id, at, way, to_room, to_exit, is_one_way, lock, needs });
        }
        exits
    }
}

fn is_known(gear: &Spanned<Gear>, source: &Source, content: &Content, faults: &mut Faults) -> bool {
    let checked = content.combat.check_gear(gear.get_ref());
    faults.note(checked.map_err(|cause| source.blame(gear, cause))).is_some()
}

impl PropEntry {
    fn copies(&self, art: SpriteId) -> impl Iterator<Item = Prop> {
        let [across, down] = self.repeat.map_or([1, 1], |counts| counts.map(|count| count.0));
        let step = self.step.map_or(Vec2::splat(TILE), Pair::tiles_to_px);
        (0..across * down).map(move |index| Prop {
            art: art.clone(),
            at: self.at.tiles_to_px()
                + step * Vec2::new((index % across) as f32, (index / across) as f32),
            facing: self.facing.unwrap_or(Facing::Right),
            is_backdrop: self.backdrop,
        })
    }
}

impl SignEntry {
    fn build(&self) -> Sign {
        Sign {
            text: self.text.clone(),
            at: self.at.tiles_to_px(),
            ink: self.ink,
            board: self.board,
        }
    }
}

impl CrowdEntry {
    fn build(&self) -> Crowd {
        Crowd { from: self.from.tiles_to_px(), length: self.length.px(), people: self.people.0 }
    }
}

impl EchoEntry {
    fn build(&self) -> EchoZone {
        EchoZone { centre: self.at.tiles_to_px(), radius: self.radius.px() }
    }
}

impl RunEntry {
    fn build(&self, source: &Source, content: &Content) -> Result<AuthoredRun> {
        let (tuning, walkers) = (&content.tuning, content.game.walkers.keys());
        let corners: Vec<Vec2> = self.points.get_ref().iter().map(|p| p.tiles_to_px()).collect();
        let speed = tuning.speed.walk.px_per_second() * self.pace.map_or(1.0, |pace| pace.0);
        Ok(AuthoredRun {
            run: Run::authored(&corners, speed, tuning.ghosts.sample_px.0)
                .map_err(|cause| source.blame(&self.points, cause))?,
            by: self.by.as_ref().map(|id| source.known("walker", walkers, id)).transpose()?,
        })
    }
}

impl BeaconEntry {
    fn build(
        &self,
        source: &Source,
        terrain: &Terrain,
        art: &ArtSet,
        faults: &mut Faults,
    ) -> Beacon {
        faults.note(art.known_sprite(source, &self.art));
        faults.note(terrain.inside(source, &self.at));
        Beacon {
            id: self.id.get_ref().clone(),
            kind: self.kind,
            art: self.art.get_ref().clone(),
            at: self.at.get_ref().tiles_to_px(),
            colour: self.colour,
            period: self.period,
            name: self.name.clone(),
            story: self.story.clone(),
            fact: self.fact.clone(),
            reward: self.reward,
        }
    }
}
