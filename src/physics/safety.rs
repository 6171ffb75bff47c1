//! Where the player can be put, and left.

use glam::{IVec2, Vec2};

use super::{Glare, Space};
use crate::base::geometry::{Bounds, tile_at, tile_of};
use crate::base::units::TILE;
use crate::content::Tile;
use crate::content::room::Room;
use crate::content::terrain::{Gate, Terrain, span};
use crate::content::tuning::{BodySize, Tuning};

const GRAZE: f32 = 4.0;

/// Spikes, a jet that is burning, or a beam.
pub fn touches_harm(bounds: Bounds, space: &Space, tuning: &Tuning) -> bool {
    let inner = bounds.grown(-Vec2::splat(GRAZE));
    space.hazards.iter().any(|hazard| hazard.overlaps(inner))
        || touches_hazard(bounds, space.firm(), tuning)
        || space.glares.iter().any(|glare| is_caught(bounds, *glare, space, tuning))
}

pub fn is_caught(body: Bounds, glare: Glare, space: &Space, tuning: &Tuning) -> bool {
    glare.lights(body.centre(), space) && !is_hidden(body, space, tuning)
}

/// Whether a body is lying flat in cover.
pub fn is_hidden(body: Bounds, space: &Space, tuning: &Tuning) -> bool {
    body.size().y < tuning.body.lying().y + 1.0 && space.is_covered(body.centre())
}

/// Whether someone who lies flat at `feet` is in a crawlway.
pub fn is_in_crawlway(feet: Vec2, terrain: &Terrain, tuning: &BodySize) -> bool {
    terrain.blocks(tuning.bounds(feet, true))
        && !terrain.blocks(Bounds::standing(feet, tuning.lying()))
        && terrain.footing_level(tile_of(feet.x), tile_of(feet.y)) == Some(feet.y)
}

/// A hazard fills only the bottom of its tile, and a graze of its side is forgiven.
pub fn touches_hazard(bounds: Bounds, terrain: &Terrain, tuning: &Tuning) -> bool {
    let size = Vec2::new(TILE - 2.0 * GRAZE, tuning.health.hazard_height_px.0 as f32);
    let points = |column: i32, row: i32| {
        Bounds::standing(Vec2::new(column as f32 + 0.5, row as f32 + 1.0) * TILE, size)
    };
    terrain
        .tiles_under(bounds)
        .any(|(x, y, tile)| tile == Tile::Hazard && bounds.overlaps(points(x, y)))
}

pub fn is_in_void(feet: Vec2, terrain: &Terrain, tuning: &Tuning) -> bool {
    feet.y > terrain.size().y + tuning.health.void_depth.px()
}

/// Whether both feet of `body` are on footing that will stay there, well clear of hazards.
pub fn is_safe_ground(body: Bounds, terrain: &Terrain, tuning: &Tuning) -> bool {
    let (level, margin) = (body.max.y, Vec2::X * tuning.health.safe_ground_margin_px.0 as f32);
    span(body.min.x, body.max.x).all(|x| terrain.footing_level(x, tile_of(level)) == Some(level))
        && terrain.gates_under(body.grown(Vec2::Y)).next().is_none()
        && !touches_hazard(body.grown(margin), terrain, tuning)
}

/// Tells where something that was left in a room now belongs, for the room may have changed.
pub struct SafeGround<'a> {
    room: &'a Room,
    /// With Shade doors shut.
    terrain: &'a Terrain,
    tuning: &'a Tuning,
    /// Whether open space joins each tile to an exit or the start, row by row.
    is_joined: Vec<bool>,
}

impl<'a> SafeGround<'a> {
    pub fn new(room: &'a Room, terrain: &'a Terrain, tuning: &'a Tuning) -> Self {
        let mut is_joined = vec![false; (terrain.columns * terrain.rows) as usize];
        let rings = room.fairy_rings().map(|(_, ring)| ring.bounds.feet());
        let ways_in = room.exits.iter().map(|exit| exit.at).chain([room.start]).chain(rings);
        let mut ahead: Vec<IVec2> = ways_in
            .map(|at| tile_at(at - Vec2::Y).clamp(IVec2::ZERO, terrain.last_tile()))
            .collect();
        // Outdoors, whatever is open to the sky may be come at over the top. A room with no exits
        // is a scenario's, whose player may have been put anywhere.
        let is_open = |tile: &IVec2| room.exits.is_empty() || (tile.y == 0 && !terrain.roofed);
        ahead.extend(terrain.all_tiles().filter(is_open));
        while let Some(tile) = ahead.pop() {
            let square = terrain.square(tile.x, tile.y);
            let opens = |gate: Gate| gate != Gate::Fairy;
            if square.is_some_and(|own| own.tile != Tile::Solid || own.gate.is_some_and(opens))
                && !std::mem::replace(
                    &mut is_joined[(tile.y * terrain.columns + tile.x) as usize],
                    true,
                )
            {
                ahead.extend(IVec2::AXES.into_iter().flat_map(|way| [tile + way, tile - way]));
            }
        }
        Self { room, terrain, tuning, is_joined }
    }

    /// `at` if a player who is put there comes to rest unhurt, and is not walled in.
    pub fn for_player(&self, at: Vec2) -> Vec2 {
        let size = self.tuning.body.size(true);
        if is_in_crawlway(at, self.terrain, &self.tuning.body) && self.is_joined_at(at) {
            return at;
        }
        let fitted = self.terrain.nearest_room_for(at, size);
        let sides = [0.0, -0.49, 0.49].map(|side| Vec2::X * side * size.x);
        let rest = sides.into_iter().filter_map(|side| self.terrain.ground_below(fitted + side));
        let is_sound = self.terrain.holds(at)
            && self.is_joined_at(fitted)
            && rest.map(|ground| ground.y).reduce(f32::min).is_some_and(|level| {
                let fall =
                    Bounds::standing(fitted.with_y(level), size + Vec2::Y * (level - fitted.y));
                !touches_hazard(fall, self.terrain, self.tuning)
                    && !self.room.has_unsafe_machine_at(fall)
            });
        if is_sound { at } else { self.nearest_to(at) }
    }

    /// `at` if something lies there on footing, where it can be picked up unhurt.
    pub fn for_thing(&self, at: Vec2) -> Vec2 {
        let is_sound = self.terrain.ground_below(at) == Some(at) && self.is_joined_at(at);
        let rides = self.room.machines.iter().any(|machine| machine.carries(at));
        if is_sound || rides { at } else { self.nearest_to(at) }
    }

    fn nearest_to(&self, at: Vec2) -> Vec2 {
        let feet = self.terrain.all_tiles().filter_map(|tile| {
            Some(Vec2::new(
                (tile.x as f32 + 0.5) * TILE,
                self.terrain.footing_level(tile.x, tile.y)?,
            ))
        });
        let is_safe = |feet: &Vec2| {
            let body = self.tuning.body.bounds(*feet, false);
            self.is_joined_at(*feet)
                && !self.terrain.blocks(body)
                && !self.room.has_unsafe_machine_at(body)
                && is_safe_ground(body, self.terrain, self.tuning)
        };
        let nearest = feet.filter(is_safe).min_by(|a, b| a.distance(at).total_cmp(&b.distance(at)));
        nearest.unwrap_or(self.room.start)
    }

    fn is_joined_at(&self, feet: Vec2) -> bool {
        let tile = tile_at(feet - Vec2::Y);
        match self.terrain.square(tile.x, tile.y) {
            Some(_) => self.is_joined[(tile.y * self.terrain.columns + tile.x) as usize],
            None => tile.y < 0 && !self.terrain.roofed,
        }
    }
}
