//! The parts of the view that the player must be able to see, and that words keep off.

use glam::{IVec2, Vec2, vec2};

use crate::base::geometry::{Bounds, Facing, grid, tile_at};
use crate::base::units::TILE;
use crate::content::Tile;
use crate::content::machines::MachineKind;
use crate::content::tuning::Tuning;
use crate::scene::placed::board_of;
use crate::scene::{Layer, View};
use crate::sim::world::World;

/// How far above and below its level the lip of footing is drawn.
const LIP: [f32; 2] = [4.0, 8.0];
/// How far into water a fall goes before the player swims.
const FLOATING: f32 = 1.25 * TILE;
/// More than any picture of the player.
const PLAYER: Vec2 = vec2(1.5 * TILE, 1.75 * TILE);
/// How far behind them a player on footing may be heading.
const BEHIND: f32 = 2.0 * TILE;

pub struct Play {
    /// The player, enemies, warnings and hazards.
    pub vital: Vec<Bounds>,
    /// Whatever can be stood on, climbed or bounced from. Any of it may be where they are heading.
    pub footing: Vec<Bounds>,
    /// Where a jump would take the player as they are, or all of the view once they are in the air.
    ahead: Bounds,
}

impl Play {
    pub fn of(world: &World, view: &View, tuning: &Tuning) -> Self {
        let shown = view.bounds().grown(Vec2::splat(TILE));
        let mut vital = vec![Bounds::standing(view.focus, PLAYER)];
        vital.extend(view.warnings.iter().map(|warning| warning.bounds));
        let scout = world.avatar.is_scouting().then_some(world.avatar.fairy.at);
        vital.extend(scout.map(|at| Bounds::around(at, 2.0 * PLAYER)));
        vital.extend(
            view.shafts.iter().map(|shaft| Bounds::standing(shaft.spot, Vec2::splat(shaft.width))),
        );
        vital.extend(view.foes.iter().map(|foe| foe.bounds));
        let mut footing = Vec::new();
        for tile in grid(tile_at(shown.min), tile_at(shown.max) + 1) {
            let whole = Bounds::sized(tile.as_vec2() * TILE, Vec2::splat(TILE));
            match view.tile(tile.x, tile.y) {
                Tile::Hazard => vital.push(whole),
                Tile::Ladder => footing.push(whole),
                _ => footing.extend(open_level(tile, view).map(|level| lip(whole, level))),
            }
        }
        let space = &world.room.space;
        let tops = space.surfaces.iter().map(|surface| surface.bounds);
        footing.extend(tops.map(|top| lip(top, top.min.y)));
        let waters = space.waters.iter().map(|water| lip(water.bounds, water.bounds.min.y));
        footing.extend(waters.map(|top| top.joined(top.moved(Vec2::Y * FLOATING))));
        for machine in &world.room.layout.machines {
            match machine.kind {
                MachineKind::Jet(_) => vital.push(machine.bounds),
                // These two may have moved by the time that the player comes down.
                MachineKind::Mover(_) => footing.push(machine.range),
                MachineKind::Water { drains, .. } if drains > 0.0 => {
                    let top = lip(machine.bounds, machine.bounds.min.y);
                    footing.push(top.joined(top.moved(Vec2::Y * (drains + FLOATING))))
                }
                MachineKind::Lamp | MachineKind::Bell | MachineKind::Ring(_) => {
                    footing.push(machine.bounds)
                }
                // These may be there by then, though they are not now.
                MachineKind::Crumble | MachineKind::Footing { .. } | MachineKind::Shutter => {
                    footing.push(lip(machine.bounds, machine.bounds.min.y))
                }
                _ => {}
            }
        }
        // A toe on an edge or a hand on a ladder leaves the rest of the body beside it.
        let overhang = tuning.body.size(false).with_y(0.0);
        footing.iter_mut().for_each(|area| *area = area.grown(overhang));
        [&mut vital, &mut footing]
            .into_iter()
            .for_each(|all| all.retain(|area| area.overlaps(shown)));
        let ahead = match world.avatar.player.facing {
            _ if view.is_airborne => shown,
            Facing::Left => Bounds { max: shown.max.with_x(view.focus.x + BEHIND), ..shown },
            Facing::Right => Bounds { min: shown.min.with_x(view.focus.x - BEHIND), ..shown },
        };
        Self { vital, footing, ahead }
    }

    /// What even the gauges give way to.
    pub fn pressing(&self) -> impl Iterator<Item = Bounds> {
        let ahead = self.footing.iter().filter(|area| area.overlaps(self.ahead));
        self.vital.iter().chain(ahead).copied()
    }

    pub fn all(&self) -> impl Iterator<Item = Bounds> {
        self.vital.iter().chain(&self.footing).copied()
    }
}

/// What is better left uncovered, if there is a choice: signs, people, things and fixtures.
pub fn sights(view: &View) -> Vec<Bounds> {
    let signs = view.signs().map(board_of);
    let stands_out = |layer| matches!(layer, Layer::Person | Layer::Thing | Layer::Beacon);
    let sprites = view.sprites.iter().filter(|sprite| stands_out(sprite.layer));
    let fixtures = view.sprites.iter().filter(|sprite| sprite.layer == Layer::Fixture);
    let fixtures = fixtures.map(|sprite| Bounds::standing(sprite.at, vec2(1.5, 2.9) * TILE));
    signs.chain(sprites.map(|sprite| Bounds::standing(sprite.at, PLAYER))).chain(fixtures).collect()
}

fn open_level(tile: IVec2, view: &View) -> Option<f32> {
    let level = view.terrain.footing_level(tile.x, tile.y)?;
    (!view.terrain.is_solid_at(vec2((tile.x as f32 + 0.5) * TILE, level - 1.0))).then_some(level)
}

fn lip(of: Bounds, level: f32) -> Bounds {
    Bounds { min: of.min.with_y(level - LIP[0]), max: of.max.with_y(level + LIP[1]) }
}
