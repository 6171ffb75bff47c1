//! A room as squares that bar, bear or lift this player.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::{IVec2, Vec2};

use super::signals::Possible;
use crate::base::geometry::{Bounds, grid, tile_at};
use crate::base::units::{TICK, TILE};
use crate::content::machines::signals::Wire;
use crate::content::machines::{Machine, MachineKind};
use crate::content::room::Room;
use crate::content::solution::Solution;
use crate::content::terrain::{Gate, Terrain};
use crate::content::{Content, Tile};
use crate::model::gear::Ability;
use crate::sim::profile::kit::Kit;
use crate::sim::state::State;

/// Rows of open air that are searched above a room with no roof.
const SKY: i32 = 4;

#[derive(Clone, Copy, Default)]
pub struct Square {
    pub is_barred: bool,
    is_shuttered: bool,
    is_hole: bool,
    /// Nothing passes through its bottom.
    pub has_floor: bool,
    /// How many tiles a leap from here rises, if one can be made from here.
    pub leap: Option<f32>,
    /// What it costs over a plain step, in steps.
    pub toll: u32,
}

#[derive(Clone)]
pub struct Switch {
    pub at: Vec2,
    pub signal: usize,
    /// From how far off it can be worked, in px.
    pub reach: f32,
    /// For the scout's: the squares from which she could be sent to it, nearest first.
    pub scouted_from: Option<Vec<IVec2>>,
}

#[derive(Clone)]
pub struct Ground {
    pub terrain: Arc<Terrain>,
    pub frame: Frame,
    squares: Vec<Square>,
    /// In tiles: how far the player can go across in the air, and rise on steps of light.
    pub drift: f32,
    pub extra_rise: f32,
    pub switches: Vec<Switch>,
    /// From where to where the room's solutions go.
    pub puzzles: Vec<[IVec2; 2]>,
}

/// The squares that are searched, numbered row by row.
#[derive(Clone, Copy)]
pub struct Frame {
    first: IVec2,
    size: IVec2,
}

impl Frame {
    pub fn count(self) -> usize {
        self.size.element_product() as usize
    }

    pub fn index(self, tile: IVec2) -> Option<usize> {
        let own = tile - self.first;
        let is_inside = own.cmpge(IVec2::ZERO).all() && own.cmplt(self.size).all();
        is_inside.then(|| (own.y * self.size.x + own.x) as usize)
    }

    pub fn nearest(self, tile: IVec2) -> IVec2 {
        tile.clamp(self.first, self.first + self.size - 1)
    }
}

pub fn square_of_feet(feet: Vec2) -> IVec2 {
    tile_at(feet - Vec2::Y)
}

impl Ground {
    pub fn of(room: &Room, signals: Possible, state: &State, content: &Content) -> Self {
        let (kit, jump) = (&state.profile.kit, &content.tuning.jump);
        let terrain = room.terrain().opened(state.profile.records.broken.get(&room.id), false);
        let first = IVec2::Y * if terrain.roofed { 0 } else { -SKY };
        let frame = Frame { first, size: terrain.last_tile() + 1 - first };
        let count = |ability| f32::from(kit.can(ability));
        let steps = count(Ability::LightStep) * (1.0 + count(Ability::SecondStep));
        let one_jump = content.tuning.speed.walk.px_per_second() * 2.0 * jump.rise_time.0 / TILE;
        let plain = |tile| plain_square(tile, &terrain, kit, jump.height.0);
        let is_known = |solution: &&Solution| {
            let given = solution
                .given
                .iter()
                .map(|id| room.signals.iter().position(|signal| signal.id == *id.get_ref()));
            solution.abilities().is_subset(kit.abilities)
                && given.flatten().all(|signal| signals.allows(Wire { signal, is_inverted: false }))
        };
        let ends = |solution: &Solution| {
            [&solution.from, &solution.to].map(|at| square_of_feet(at.get_ref().tiles_to_px()))
        };
        let mut ground = Self {
            squares: grid(first, first + frame.size).map(plain).collect(),
            drift: one_jump * (1.0 + steps) + count(Ability::Dash) * content.combat.dash.distance.0,
            extra_rise: steps * jump.height.0,
            switches: Vec::new(),
            puzzles: room.solutions.iter().filter(is_known).map(ends).collect(),
            terrain,
            frame,
        };
        room.machines.iter().for_each(|machine| ground.add(machine, signals, kit, content));
        for machine in room.machines.iter().filter(|_| kit.can(Ability::Scout)) {
            ground.add_for_scout(machine, signals, kit, content);
        }
        ground
    }

    /// A fairy ring is taken for a puzzle that begins wherever the leash would reach it from.
    fn add_for_scout(
        &mut self,
        machine: &Machine,
        signals: Possible,
        kit: &Kit,
        content: &Content,
    ) {
        let (at, fairy) = (machine.bounds.centre(), &content.tuning.fairy);
        let leash = if kit.can(Ability::Prone) { fairy.prone_leash } else { fairy.leash };
        let works = machine.wire.is_none_or(|wire| signals.allows(wire));
        if matches!(machine.kind, MachineKind::FairyRing) && works && kit.can(Ability::Bond) {
            let ring = square_of_feet(machine.bounds.feet());
            let from = self.footing_round(ring, leash.0 - 1.0);
            self.puzzles.extend(from.into_iter().map(|from| [from, ring]));
        } else if let Some(wire) = machine.wire.filter(|_| machine.is_scouts_switch()) {
            let scouted_from = Some(self.footing_round(tile_at(at), leash.0 - 1.0));
            self.switches.push(Switch { at, signal: wire.signal, reach: leash.px(), scouted_from });
        }
    }

    /// The footing within `reach` tiles of `middle` that a fairy comes to from there. Her way may
    /// go as far again beyond it.
    fn footing_round(&self, middle: IVec2, reach: f32) -> Vec<IVec2> {
        let (mut is_seen, mut ahead) = (vec![false; self.frame.count()], VecDeque::from([middle]));
        let mut found = Vec::new();
        while let Some(tile) = ahead.pop_front() {
            let Some(index) = self.frame.index(tile) else { continue };
            let square = self.squares[index];
            let is_open = !square.is_barred || square.is_hole;
            let far = (tile - middle).as_vec2().length();
            if is_open && far <= 2.0 * reach && !std::mem::replace(&mut is_seen[index], true) {
                found.extend(
                    square.leap.filter(|_| !square.is_barred && far <= reach).map(|_| tile),
                );
                ahead.extend(IVec2::AXES.into_iter().flat_map(|way| [tile + way, tile - way]));
            }
        }
        found
    }

    pub fn square(&self, tile: IVec2) -> Option<Square> {
        self.frame.index(tile).map(|index| self.squares[index])
    }

    /// Whether a Bolt would fly from one place to the other.
    pub fn sees(&self, from: Vec2, to: Vec2) -> bool {
        let steps = (from.distance(to) / TILE * 2.0).ceil().max(1.0);
        let along = (0..steps as u32).map(|step| tile_at(from.lerp(to, step as f32 / steps)));
        along.filter_map(|tile| self.square(tile)).all(|square| !square.is_shuttered)
            && self.terrain.is_clear(from, to, |_| false)
    }

    /// For the fairy herself, who fits between bars, and into fairy holes.
    pub fn unshuttered(&self) -> Self {
        let mut open = self.clone();
        open.squares
            .iter_mut()
            .for_each(|square| square.is_barred &= !square.is_shuttered && !square.is_hole);
        open
    }

    fn add(&mut self, machine: &Machine, signals: Possible, kit: &Kit, content: &Content) {
        /// In ticks, between the places of a mover that are taken for footing.
        const SAMPLE: usize = (0.05 / TICK) as usize;
        let (bounds, jump) = (machine.bounds, content.tuning.jump.height.0);
        let works = machine.wire.is_none_or(|wire| signals.allows(wire));
        let top = |deck: Bounds| {
            Bounds::standing(deck.centre().with_y(deck.min.y), deck.size().with_y(2.0))
        };
        match &machine.kind {
            MachineKind::Mover(mover) => {
                for tick in (0..=if works { mover.lap } else { 0 }).step_by(SAMPLE) {
                    self.bear(
                        Bounds::standing(mover.top_at(tick), bounds.size().with_y(2.0)),
                        jump,
                    );
                }
            }
            MachineKind::Shutter if !works => {
                self.change(bounds, |square| {
                    (square.is_barred, square.is_shuttered) = (true, true)
                });
                self.bear(top(bounds), jump);
            }
            MachineKind::Shutter if machine.wire.is_some_and(|wire| signals.can_fail(wire)) => {
                self.bear(top(bounds), jump)
            }
            MachineKind::Jet(None) if !machine.wire.is_some_and(|wire| signals.can_fail(wire)) => {
                self.change(bounds, |square| square.is_barred = true)
            }
            MachineKind::Crumble | MachineKind::Conveyor { .. } | MachineKind::Footing { .. } => {
                self.bear(top(bounds), jump)
            }
            MachineKind::Spring { height, .. } => self.bear(top(bounds), height / TILE),
            MachineKind::Wind { push, .. } if works && push.y < 0.0 => self.bear(bounds, 1.0),
            MachineKind::Water { .. } => self.bear(bounds, jump),
            MachineKind::Lamp | MachineKind::Bell if kit.can(Ability::Rebound) => {
                self.bear(top(bounds), content.combat.rebound.height.0)
            }
            MachineKind::Ring(_) if kit.can(Ability::Tether) => {
                let swept = bounds.grown(Vec2::splat(content.combat.rings.line.px() / 2.0));
                self.bear(swept.moved(Vec2::Y * TILE), jump)
            }
            _ => {}
        }
        if let Some(wire) =
            machine.wire.filter(|_| machine.is_switch() && !machine.is_scouts_switch())
        {
            let takes_bolt =
                kit.can(Ability::Bolt) && !matches!(machine.kind, MachineKind::Treadle);
            let reach = if takes_bolt { content.combat.bolt.distance.px() } else { 1.5 * TILE };
            self.switches.push(Switch {
                at: bounds.centre(),
                signal: wire.signal,
                reach,
                scouted_from: None,
            });
        }
    }

    fn bear(&mut self, area: Bounds, leap: f32) {
        self.change(area, |square| square.leap = Some(square.leap.unwrap_or(0.0).max(leap)));
    }

    fn change(&mut self, area: Bounds, change: impl Fn(&mut Square)) {
        let tiles = grid(tile_at(area.min + 0.5), tile_at(area.max - 0.5) + 1);
        tiles
            .filter_map(|tile| self.frame.index(tile))
            .for_each(|at| change(&mut self.squares[at]));
    }
}

fn plain_square(at: IVec2, terrain: &Terrain, kit: &Kit, jump: f32) -> Square {
    /// She gives a false wall away only where there is no other way.
    const SECRET: u32 = 200;
    let tile = terrain.square(at.x, at.y).map_or(Tile::Air, |square| square.tile);
    let gate = terrain.gate(at.x, at.y);
    let opens = gate.is_some_and(|gate| match gate {
        Gate::Strike | Gate::Overlooked => true,
        Gate::Slam => kit.can(Ability::Slam),
        Gate::Shade => kit.can(Ability::Shade),
        Gate::Fairy => false,
    }) || (terrain.is_crawlway(at.x, at.y) && kit.can(Ability::Prone));
    let bears =
        matches!(tile, Tile::Ladder | Tile::LowerHalf) || terrain.is_footing(at.x, at.y + 1);
    Square {
        is_barred: matches!(tile, Tile::Solid | Tile::UpperHalf | Tile::Hazard) && !opens,
        is_shuttered: false,
        is_hole: gate == Some(Gate::Fairy),
        has_floor: tile == Tile::LowerHalf,
        leap: bears.then_some(jump),
        toll: if gate == Some(Gate::Overlooked) { SECRET } else { 0 },
    }
}
