//! What is seen of machines. Most are their picture, once for each tile that they cover.

use glam::Vec2;

use crate::base::colour::Rgb;
use crate::base::geometry::{Bounds, Facing, grid, tile_at};
use crate::base::ids::SpriteId;
use crate::base::units::TILE;
use crate::content::machines::{Machine, MachineArt as Art, MachineKind, RingKind, Warmth};
use crate::content::{Content, Tile};
use crate::scene::battle::Warning;
use crate::scene::{Layer, Sprite};
use crate::sim::machines::MachineState;
use crate::sim::machines::presence::Presence;
use crate::sim::room::RoomState;

/// The machines of a room, as far as they are within `shown`.
pub struct MachineLooks<'a> {
    pub room: &'a RoomState,
    pub shown: Bounds,
    pub lag: f32,
    /// The ring or the switch that a key would be aimed at.
    pub marked: [Option<usize>; 2],
    /// The fairy ring that the scout is at.
    pub ring: Option<usize>,
    pub content: &'a Content,
}

/// Where the jets are that are burning, or about to.
pub fn warnings(room: &RoomState, content: &Content) -> Vec<Warning> {
    let time = content.tuning.machines.jet_warning.ticks();
    let warning = |(index, machine): (usize, &Machine)| {
        let wait = room.machinery.until_on(index, &room.layout).filter(|wait| *wait < time)?;
        let progress = 1.0 - wait as f32 / time as f32;
        let is_spent = machine.is_glancing && room.battle.dying.is_some();
        (matches!(machine.kind, MachineKind::Jet(_)) && !is_spent)
            .then_some(Warning { bounds: machine.bounds, progress })
    };
    room.layout.machines.iter().enumerate().filter_map(warning).collect()
}

impl MachineLooks<'_> {
    pub fn sprites(&self) -> Vec<Sprite> {
        /// A picture that hangs from a deck may reach this far from it.
        const OVERHANG: Vec2 = Vec2::splat(12.0 * TILE);
        let machines = self.room.layout.machines.iter().enumerate();
        let near =
            machines.filter(|(_, machine)| machine.range.grown(OVERHANG).overlaps(self.shown));
        near.flat_map(|(index, machine)| {
            let mut sprites = self.of_machine(index, machine);
            // A wash of nothing keeps its colour from the drain, so it is found off the path too.
            let wash = is_worked_by_hand(machine).then_some((Rgb::WHITE, 0.0));
            sprites.iter_mut().for_each(|sprite| sprite.wash = sprite.wash.or(wash));
            sprites
        })
        .collect()
    }

    fn of_machine(&self, index: usize, machine: &Machine) -> Vec<Sprite> {
        let (room, tuning) = (self.room, &self.content.tuning);
        let (state, bounds) = (room.machinery.states[index], machine.bounds);
        let presence = room.machinery.presence(index, &room.layout, tuning);
        let own = |usual: Art| machine.art.clone().unwrap_or_else(|| self.art(usual));
        let either = |is_on: bool, off: Art, on: Art| self.art(if is_on { on } else { off });
        let single = |art: SpriteId| {
            let outline = self.marked.contains(&Some(index)).then_some(tuning.cursor.aiming);
            vec![Sprite { outline, ..Sprite::new(art, Layer::Thing, bounds.feet(), room.ticks) }]
        };
        let (is_on, is_resting) = (state.count > 0, state.rest > 0);
        let is_latched = machine.wire.is_some_and(|wire| {
            room.layout.signals[wire.signal].is_latched && room.machinery.is_on(wire)
        });
        match (&machine.kind, presence) {
            (MachineKind::Mover(mover), Presence::Surface(deck)) => {
                let deck = deck.bounds.moved(-deck.moved * self.lag);
                let picture = mover.picture.iter().map(|(art, depth)| {
                    let at = deck.feet().with_y(deck.min.y + depth);
                    Sprite::new(art.clone(), Layer::Scenery, at, room.ticks)
                });
                picture.chain(self.tiled(own(Art::Deck), Layer::Footing, deck)).collect()
            }
            (MachineKind::Shutter, Presence::Surface(bars)) => {
                let drawn = bounds.moved(bars.bounds.max - bounds.max);
                let mut tiles = self.tiled(own(Art::Shutter), Layer::Fixture, drawn);
                tiles.retain(|tile| bounds.contains(tile.at - Vec2::Y * TILE / 2.0));
                tiles
            }
            (MachineKind::Treadle, _) => {
                self.tiled(either(is_on, Art::TreadleUp, Art::TreadleDown), Layer::Fixture, bounds)
            }
            (MachineKind::Lever, _) => single(either(is_on, Art::LeverOff, Art::LeverOn)),
            (MachineKind::Bell, _) => single(either(is_on, Art::Bell, Art::BellRinging)),
            (MachineKind::Lamp, _) => single(either(is_resting, Art::Lamp, Art::LampStruck)),
            (MachineKind::Ring(kind), _) => {
                single(either(*kind == RingKind::Pull, Art::SwingRing, Art::PullRing))
            }
            (MachineKind::PunchClock, _) => {
                let is_running = room.take.is_some() || room.is_double_performing();
                let art = either(is_running, Art::Clock, Art::ClockRunning);
                vec![Sprite::new(art, Layer::Fixture, bounds.feet(), room.ticks)]
            }
            (MachineKind::Crumble, Presence::Surface(_)) => {
                self.tiled(either(is_on, Art::Crumble, Art::CrumbleShaking), Layer::Footing, bounds)
            }
            (MachineKind::Crumble, _) => {
                self.tiled(self.art(Art::CrumbleGone), Layer::Fixture, bounds)
            }
            (MachineKind::Spring { is_awning: true, .. }, _) => self.tiled(
                either(is_resting, Art::Awning, Art::AwningSprung),
                Layer::Footing,
                bounds,
            ),
            (MachineKind::Spring { .. }, _) => self.tiled(
                either(is_resting, Art::Spring, Art::SpringSprung),
                Layer::Footing,
                bounds,
            ),
            (MachineKind::Conveyor { .. }, Presence::Surface(belt)) => {
                let art = either(belt.drift != 0.0, Art::ConveyorStill, Art::Conveyor);
                turned(self.tiled(art, Layer::Footing, bounds), belt.drift)
            }
            (MachineKind::Wind { push, .. }, _) => {
                let art = own(if push.y.abs() > push.x.abs() { Art::Steam } else { Art::Gust });
                turned(self.wind(index, art), push.x)
            }
            (MachineKind::Jet(_), _) => self.jet(index, own(Art::Jet)),
            (_, Presence::Water(water)) => self.water(water.bounds, water.push),
            (MachineKind::Footing { warmth, is_solid }, _) => {
                self.footing(bounds, *warmth, *is_solid, state)
            }
            (MachineKind::Wick(_), _) => {
                single(either(is_on || is_latched, Art::Wick, Art::WickLit))
            }
            (MachineKind::Latch, _) => {
                single(either(is_on || is_latched, Art::Latch, Art::LatchTripped))
            }
            (MachineKind::Mirror(_), _) if is_resting && !is_on => {
                single(self.art(Art::MirrorSooted))
            }
            (MachineKind::Mirror(_), _) => {
                single(either(is_on || is_latched, Art::Mirror, Art::MirrorLit))
            }
            (MachineKind::FairyRing, _) => {
                let art = match room.machinery.powers(machine.wire) {
                    true => either(self.ring == Some(index), Art::FairyRing, Art::FairyRingReady),
                    false => self.art(Art::FairyRingShut),
                };
                vec![Sprite::new(art, Layer::Fixture, bounds.feet(), room.ticks)]
            }
            (_, Presence::Cover(_)) => {
                let mut tiles = self.tiled(own(Art::Cover), Layer::Fixture, bounds);
                // The wind runs along it.
                tiles.iter_mut().for_each(|tile| tile.age += (tile.at.x / TILE) as u64 * 5);
                tiles.retain(|tile| room.space.is_covered(tile.at - Vec2::Y));
                tiles
            }
            (MachineKind::Beam(beam), _) if !beam.is_borne => {
                vec![Sprite::new(own(Art::BeamLamp), Layer::Fixture, bounds.feet(), room.ticks)]
            }
            _ => Vec::new(),
        }
    }

    /// A few streaks come before a gust.
    fn wind(&self, index: usize, art: SpriteId) -> Vec<Sprite> {
        let (room, warning) = (self.room, self.content.tuning.machines.jet_warning.ticks());
        let Some(wait) =
            room.machinery.until_on(index, &room.layout).filter(|wait| *wait < warning)
        else {
            return Vec::new();
        };
        let mut tiles = self.tiled(art, Layer::Scenery, room.layout.machines[index].bounds);
        tiles.retain(|tile| {
            let place = tile_at(tile.at - Vec2::Y);
            self.is_open(tile) && (wait == 0 || (place.x + 2 * place.y) % 4 == 0)
        });
        // Out of step, or the whole of it would pulse as one.
        tiles.iter_mut().for_each(|tile| tile.age += (tile.at.x / TILE) as u64 * 7);
        tiles
    }

    fn jet(&self, index: usize, flame: SpriteId) -> Vec<Sprite> {
        let (room, warning) = (self.room, self.content.tuning.machines.jet_warning.ticks());
        let bounds = room.layout.machines[index].bounds;
        let vent = Bounds { min: bounds.min.with_y(bounds.max.y - TILE), ..bounds };
        let mut tiles = self.tiled(self.art(Art::JetVent), Layer::Fixture, vent);
        // One that is a part of a boss's arena is there only from its time until the boss falls.
        let is_dormant = room.machinery.until_on(index, &room.layout).is_none();
        if room.layout.machines[index].is_glancing && (is_dormant || room.battle.dying.is_some()) {
            return Vec::new();
        }
        tiles.extend(match room.machinery.until_on(index, &room.layout) {
            Some(0) => self.tiled(flame, Layer::Attack, bounds),
            Some(wait) if wait < warning => {
                self.tiled(self.art(Art::JetWarning), Layer::Attack, bounds)
            }
            _ => Vec::new(),
        });
        tiles
    }

    fn water(&self, bounds: Bounds, current: Vec2) -> Vec<Sprite> {
        let body = self.art(if current.x == 0.0 { Art::Water } else { Art::Current });
        let mut tiles = turned(self.tiled(body, Layer::Scenery, bounds), current.x);
        tiles.retain(|tile| self.is_open(tile) && bounds.size().y >= 1.0);
        for tile in &mut tiles {
            tile.opacity = self.content.tuning.machines.water_opacity.0;
            let above = tile_at(tile.at - Vec2::Y * (TILE + 1.0));
            if tile.at.y < bounds.min.y + 1.5 * TILE
                && self.room.space.firm().tile(above.x, above.y) != Tile::Solid
            {
                (tile.art, tile.layer) = (self.art(Art::WaterTop), Layer::Water);
            }
        }
        tiles
    }

    /// What the run that is being made would change is marked. It stays an outline
    /// until it really bears weight, and whole until it really goes.
    fn footing(
        &self,
        bounds: Bounds,
        warmth: Warmth,
        is_solid: bool,
        state: MachineState,
    ) -> Vec<Sprite> {
        let [there, outline] = match (warmth, is_solid) {
            (Warmth::Warm, false) => [Art::WarmLedge, Art::WarmLedgeOutline],
            (Warmth::Warm, true) => [Art::WarmBlock, Art::WarmBlockOutline],
            (Warmth::Cold, false) => [Art::ColdLedge, Art::ColdLedgeOutline],
            (Warmth::Cold, true) => [Art::ColdBlock, Art::ColdBlockOutline],
        };
        let (is_there, cues) = (state.count > 0, self.content.tuning.cues());
        let will_change =
            state.will_change(warmth) && (state.is_passed || self.room.take.is_some());
        let with = |art: Art, layer: Layer, wash: Option<(Rgb, f32)>| {
            let tiles = self.tiled(self.art(art), layer, bounds).into_iter();
            tiles.map(move |tile| Sprite { wash, ..tile })
        };
        // A wash keeps its colour from the drain, and so warm is told from cold off the path too.
        let own_colour = (warmth == Warmth::Warm).then_some((cues.warm, 0.1));
        match (is_there, will_change) {
            (true, false) => with(there, Layer::Footing, own_colour).collect(),
            (true, true) => with(there, Layer::Footing, own_colour)
                .chain(with(Art::FootingGoing, Layer::Fixture, own_colour))
                .collect(),
            (false, false) => with(outline, Layer::Fixture, own_colour).collect(),
            (false, true) => with(Art::FootingComing, Layer::Fixture, own_colour).collect(),
        }
    }

    fn is_open(&self, tile: &Sprite) -> bool {
        !self.room.space.firm().is_solid_at(tile.at - Vec2::Y * TILE / 2.0)
    }

    fn art(&self, art: Art) -> SpriteId {
        self.content.game.machines[&art].get_ref().clone()
    }

    /// From the top of `bounds` down, since that is what is stood on.
    fn tiled(&self, art: SpriteId, layer: Layer, bounds: Bounds) -> Vec<Sprite> {
        let count = (bounds.size() / TILE).round().max(Vec2::ONE);
        let corner = bounds.min.with_x(bounds.centre().x - count.x * TILE / 2.0);
        let first = ((self.shown.min - corner) / TILE).floor().max(Vec2::ZERO);
        let last = ((self.shown.max - corner) / TILE).ceil().min(count);
        let tiles = grid(first.as_ivec2(), last.as_ivec2());
        let feet = tiles.map(|tile| corner + (tile.as_vec2() + Vec2::new(0.5, 1.0)) * TILE);
        feet.map(|at| Sprite::new(art.clone(), layer, at, self.room.ticks)).collect()
    }
}

/// Switches, the gates that they open, and what else a player must pick out from the scenery.
fn is_worked_by_hand(machine: &Machine) -> bool {
    use MachineKind::{Cover, FairyRing, Lamp, PunchClock, Ring, Shutter};
    machine.is_switch()
        || matches!(machine.kind, Cover | FairyRing | Lamp | PunchClock | Ring(_) | Shutter)
}

fn turned(mut tiles: Vec<Sprite>, toward: f32) -> Vec<Sprite> {
    tiles.iter_mut().for_each(|tile| tile.facing = Facing::of(toward).unwrap_or(Facing::Right));
    tiles
}
