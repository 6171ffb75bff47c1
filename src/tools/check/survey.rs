//! Plays every manoeuvre from every standing spot of a room, with the game's own physics.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicUsize, Ordering};

use glam::{IVec2, Vec2, ivec2};

use super::Site;
use super::manoeuvres::{self, Abilities, Manoeuvre, Occasion};
use super::performance::perform;
use super::targets::{self, Target};
use crate::base::error::Result;
use crate::base::geometry::{Bounds, grid, tile_of};
use crate::base::ids::RoomId;
use crate::base::units::{TILE, Ticks};
use crate::content::files::ContentFiles;
use crate::content::room::Room;
use crate::content::terrain::{Gate, Terrain};
use crate::content::{Content, Tile};
use crate::model::character::Form;
use crate::world::player::Player;
use crate::world::{Place, World};

const MOST_SPOTS: usize = 20_000;

/// Some of a room's barriers, a bit for each.
pub type Barriers = u64;

/// Tiles of one kind of gate that touch, and so open together.
pub struct Barrier {
    pub gate: Gate,
    pub tiles: Vec<IVec2>,
    pub bounds: Bounds,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Transition {
    pub end: End,
    pub needs: Abilities,
    pub is_daring: bool,
    /// It is what happens while, of the barriers `near`, exactly those of `open` are broken.
    pub near: Barriers,
    pub open: Barriers,
    pub breaks: Barriers,
    /// Indices of targets.
    pub touches: Vec<usize>,
    pub ticks: Ticks,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum End {
    Spot(usize),
    Exit(usize),
}

pub struct Survey<'a> {
    pub room: &'a Room,
    /// The tiles that can be stood on, in order of row and then column.
    pub spots: Vec<IVec2>,
    pub moves: Vec<Vec<Transition>>,
    pub barriers: Vec<Barrier>,
    pub targets: Vec<Target>,
    /// Where the room's start comes to rest, and each of its exits.
    pub start: Option<usize>,
    pub arrivals: Vec<Option<usize>>,
    pub tried: usize,
}

fn check_limits(surveys: &[Survey], files: &ContentFiles) -> Result<()> {
    let blame =
        |survey: &Survey, cause: String| Err(Site::Row(0).blame(files, &survey.room.id, cause));
    if let Some(survey) = surveys.iter().find(|each| each.barriers.len() > Barriers::BITS as usize)
    {
        let (gates, most) = (survey.barriers.len(), Barriers::BITS);
        return blame(
            survey,
            format!("this room has {gates} gates, and the search stops at {most}"),
        );
    }
    let all: usize = surveys.iter().map(|survey| survey.spots.len()).sum();
    let is_own =
        |survey: &Survey| files.room(&survey.room.id).is_some_and(|file| files.is_own(file));
    match surveys.iter().max_by_key(|survey| (is_own(survey), survey.spots.len())) {
        Some(largest) if all > MOST_SPOTS => blame(
            largest,
            format!(
                "this room's {} places to stand bring the world to {all}, and the search stops at {MOST_SPOTS}",
                largest.spots.len()
            ),
        ),
        _ => Ok(()),
    }
}

pub fn all<'a>(content: &'a Content, files: &ContentFiles) -> Result<BTreeMap<RoomId, Survey<'a>>> {
    let mut surveys: Vec<Survey> =
        content.rooms.values().map(|room| Survey::unplayed(room, content)).collect();
    check_limits(&surveys, files)?;
    let (manoeuvres, next) = (manoeuvres::all(&content.tuning.jump), AtomicUsize::new(0));
    let linked = linked_rooms(content);
    let work = || {
        let mine = std::iter::from_fn(|| {
            Some(next.fetch_add(1, Ordering::SeqCst)).filter(|index| *index < surveys.len())
        });
        mine.filter(|index| linked.contains(&surveys[*index].room.id))
            .map(|index| (index, Tester::new(&surveys[index], content).play(&manoeuvres)))
            .collect::<Vec<_>>()
    };
    let played: Vec<_> = std::thread::scope(|scope| {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let workers: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
        workers
            .into_iter()
            .flat_map(|worker| worker.join().expect("the physics does not panic"))
            .collect()
    });
    for (index, (moves, tried)) in played {
        (surveys[index].moves, surveys[index].tried) = (moves, tried);
    }
    Ok(surveys.into_iter().map(|survey| (survey.room.id.clone(), survey)).collect())
}

/// Those that exits or a refight lead to from the start. The others need no playing.
fn linked_rooms(content: &Content) -> BTreeSet<&RoomId> {
    let (mut linked, mut unfollowed) = (BTreeSet::new(), vec![content.start_room()]);
    while let Some(room) = unfollowed.pop() {
        let bosses =
            room.spawns.iter().filter_map(|spawn| content.enemies[&spawn.kind].boss.as_ref());
        let onward = room
            .exits
            .iter()
            .map(|exit| &exit.to_room)
            .chain(bosses.map(|boss| boss.hard.room.get_ref()));
        if linked.insert(&room.id) {
            unfollowed.extend(onward.map(|id| content.room(id)));
        }
    }
    linked
}

impl<'a> Survey<'a> {
    fn unplayed(room: &'a Room, content: &Content) -> Self {
        let terrain = room.terrain();
        let is_clear = |tile: IVec2| match terrain.tile(tile.x, tile.y) {
            Tile::Solid => matches!(terrain.gate(tile.x, tile.y), Some(Gate::Strike | Gate::Slam)),
            tile => tile != Tile::Hazard,
        };
        let is_spot =
            |tile: &IVec2| terrain.is_footing(tile.x, tile.y) && is_clear(tile - IVec2::Y);
        let mut survey = Self {
            room,
            spots: terrain.all_tiles().filter(is_spot).collect(),
            moves: Vec::new(),
            barriers: barriers(terrain),
            targets: targets::of(room, content),
            start: None,
            arrivals: Vec::new(),
            tried: 0,
        };
        let body = content.tuning.body.bounds(Vec2::ZERO, true).size();
        let rest = |at: Vec2| {
            let at = terrain.nearest_room_for(at, body);
            let sides = [0.0, -0.49, 0.49].map(|side| at + Vec2::X * side * body.x);
            sides.into_iter().find_map(|at| survey.spot(terrain.ground_below(at)?))
        };
        (survey.start, survey.arrivals) =
            (rest(room.start), room.exits.iter().map(|exit| rest(exit.at)).collect());
        survey
    }

    pub fn spot(&self, feet: Vec2) -> Option<usize> {
        self.spots
            .binary_search_by_key(&[tile_of(feet.y), tile_of(feet.x)], |tile| [tile.y, tile.x])
            .ok()
    }

    pub fn feet(&self, spot: usize) -> Vec2 {
        (self.spots[spot].as_vec2() + Vec2::X / 2.0) * TILE
    }

    /// The cracked barriers that a body would have met anywhere within `swept`.
    fn cracked_within(&self, swept: Bounds) -> Barriers {
        self.barriers_where(|barrier| barrier.gate != Gate::Shade && barrier.bounds.overlaps(swept))
    }

    pub fn barriers_where(&self, holds: impl Fn(&Barrier) -> bool) -> Barriers {
        self.barriers
            .iter()
            .zip(0..)
            .map(|(barrier, bit)| Barriers::from(holds(barrier)) << bit)
            .sum()
    }

    pub fn broken_in(&self, world: &World) -> Barriers {
        let broken = world.traces.broken.get(&self.room.id);
        self.barriers_where(|barrier| {
            broken.is_some_and(|broken| broken.contains(&barrier.tiles[0].to_array()))
        })
    }

    pub fn tiles_of(&self, barriers: Barriers) -> impl Iterator<Item = &IVec2> {
        let chosen = self.barriers.iter().zip(0..).filter(move |(_, bit)| barriers >> bit & 1 == 1);
        chosen.flat_map(|(barrier, _)| &barrier.tiles)
    }
}

fn barriers(terrain: &Terrain) -> Vec<Barrier> {
    let (mut seen, mut all) = (BTreeSet::new(), Vec::new());
    for first in terrain.all_tiles() {
        let Some(gate) = terrain.gate(first.x, first.y) else { continue };
        let (mut tiles, mut unvisited) = (Vec::new(), vec![first]);
        while let Some(tile) = unvisited.pop() {
            if terrain.gate(tile.x, tile.y) == Some(gate) && seen.insert(tile.to_array()) {
                tiles.push(tile);
                unvisited.extend(IVec2::AXES.into_iter().flat_map(|way| [tile + way, tile - way]));
            }
        }
        let bounds = tiles
            .iter()
            .map(|tile| Bounds::sized(tile.as_vec2() * TILE, Vec2::splat(TILE)))
            .reduce(Bounds::joined);
        all.extend(bounds.map(|bounds| Barrier { gate, tiles, bounds }));
    }
    all
}

struct Tester<'a> {
    survey: &'a Survey<'a>,
    content: &'a Content,
    world: World,
    open: Barriers,
    /// The targets that are touched in passing, near enough to the spot being tried.
    nearby: Vec<usize>,
    tried: usize,
}

impl<'a> Tester<'a> {
    fn new(survey: &'a Survey, content: &'a Content) -> Self {
        let (room, background) = (survey.room, content.game.default_background.get_ref().clone());
        let mut world = World::new(0, background, Place::new(room.id.clone(), room.start), content);
        world.battle.enemies.clear();
        Self { survey, content, world, open: 0, nearby: Vec::new(), tried: 0 }
    }

    fn play(mut self, manoeuvres: &[Manoeuvre]) -> (Vec<Vec<Transition>>, usize) {
        let survey = self.survey;
        let from = |spot: usize| {
            let is_near = |index: &usize| {
                let target = &survey.targets[*index];
                target.is_touched && (target.at.x - survey.feet(spot).x).abs() < 40.0 * TILE
            };
            self.nearby = (0..survey.targets.len()).filter(is_near).collect();
            let mut moves = BTreeSet::new();
            for manoeuvre in manoeuvres.iter().filter(|each| suits(each, survey, spot)) {
                self.try_each_way(spot, manoeuvre, 0, 0, &mut moves);
            }
            // Of those that come to the same, the quickest is first.
            let mut moves = Vec::from_iter(moves);
            moves.dedup_by(|slower, kept| {
                Transition { ticks: kept.ticks, ..slower.clone() } == *kept
            });
            moves
        };
        ((0..survey.spots.len()).map(from).collect(), self.tried)
    }

    /// Tries it with the barriers `open` broken, and again with each other one that it meets.
    fn try_each_way(
        &mut self,
        spot: usize,
        manoeuvre: &Manoeuvre,
        open: Barriers,
        mut decided: Barriers,
        moves: &mut BTreeSet<Transition>,
    ) {
        const MOST_AT_ONCE: u32 = 3;
        let (made, swept) = self.attempt(spot, manoeuvre, open);
        let met = self.survey.cracked_within(swept.grown(Vec2::splat(2.0)))
            | made.as_ref().map_or(0, |made| made.breaks);
        for bit in (0..Barriers::BITS).map(|bit| 1 << bit).filter(|bit| met & bit != 0) {
            if decided & bit == 0 && open.count_ones() < MOST_AT_ONCE {
                decided |= bit;
                self.try_each_way(spot, manoeuvre, open | bit, decided, moves);
            }
        }
        moves.extend(made.map(|made| Transition { near: met | open, open, ..made }));
    }

    fn stand(&mut self, spot: usize, manoeuvre: &Manoeuvre, open: Barriers) -> bool {
        let (world, survey, body) = (&mut self.world, self.survey, &self.content.tuning.body);
        if std::mem::replace(&mut self.open, open) != open {
            let tiles = survey.tiles_of(open).map(IVec2::to_array);
            world.traces.broken.insert(world.room.clone(), tiles.collect());
            world.survey(self.content);
        }
        world.form = if manoeuvre.is_in_shade() { Form::Shade } else { Form::Light };
        world.kit.gear = manoeuvre.needs.gear().collect();
        world.fighter = Default::default();
        world.events.clear();
        let (feet, firm) = (survey.feet(spot), &world.ground.firm);
        let is_there = firm.bears(feet);
        if is_there {
            world.player = Player::placed(feet, manoeuvre.side, manoeuvre.stance, firm, body);
        }
        is_there
    }

    /// The move, if it ends at rest and unhurt, and the box round everywhere that the body went.
    fn attempt(
        &mut self,
        spot: usize,
        manoeuvre: &Manoeuvre,
        open: Barriers,
    ) -> (Option<Transition>, Bounds) {
        let (survey, content, tuning) = (self.survey, self.content, &self.content.tuning);
        let mut swept = tuning.body.bounds(survey.feet(spot), false);
        if !self.stand(spot, manoeuvre, open) {
            return (None, swept);
        }
        self.tried += 1;
        let (world, nearby, mut touches) = (&mut self.world, &self.nearby, Vec::new());
        let end = perform(manoeuvre, world, survey, content, |world, _| {
            swept = swept.joined(world.player.bounds(&tuning.body));
            let is_touched = |index: &&usize| {
                survey.targets[**index].at.distance(world.player.at)
                    <= survey.targets[**index].reach
            };
            touches.extend(nearby.iter().filter(is_touched));
        });
        self.open = survey.broken_in(world);
        touches.sort_unstable();
        touches.dedup();
        let (Manoeuvre { needs, is_daring, .. }, breaks) = (manoeuvre, self.open & !open);
        (
            end.map(|(end, ticks)| Transition {
                ticks,
                end,
                needs: *needs,
                is_daring: *is_daring,
                near: 0,
                open,
                breaks,
                touches,
            }),
            swept,
        )
    }
}

pub fn suits(manoeuvre: &Manoeuvre, survey: &Survey, spot: usize) -> bool {
    let (terrain, tile, feet) = (survey.room.terrain(), survey.spots[spot], survey.feet(spot));
    let is_by = |reach: f32, wanted: &dyn Fn(Gate) -> bool| {
        survey.barriers.iter().any(|barrier| {
            wanted(barrier.gate) && barrier.bounds.grown(Vec2::splat(reach * TILE)).contains(feet)
        })
    };
    let has_ladder_within = |columns: i32| {
        grid(tile - ivec2(columns, 4), tile + ivec2(columns + 1, 3))
            .any(|near| terrain.tile(near.x, near.y) == Tile::Ladder)
    };
    let ahead = tile + IVec2::X * manoeuvre.side.sign() as i32;
    let fits = match manoeuvre.occasion {
        Occasion::Anywhere => true,
        Occasion::Brink => {
            !terrain.is_footing(ahead.x, ahead.y) || terrain.gate(ahead.x, ahead.y).is_some()
        }
        Occasion::AtLadder => has_ladder_within(0),
        Occasion::ByLadder => has_ladder_within(5),
        Occasion::ByGate => is_by(3.0, &|_| true),
    };
    fits && (!manoeuvre.is_in_shade() || is_by(6.0, &|gate| gate == Gate::Shade))
}
