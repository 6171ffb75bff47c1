//! Everything in a room that stops or moves a body.

use std::sync::Arc;

use glam::Vec2;

use super::body::{Body, Mask, Meets};
use super::glare::Glare;
use crate::base::geometry::{Bounds, tile_of};
use crate::base::units::TILE;
use crate::content::terrain::{Gate, SKIN, Terrain, TileSet, span};

#[derive(Clone, Debug)]
pub struct Space {
    /// With Shade doors shut, and with them open.
    firm: Arc<Terrain>,
    in_shade: Arc<Terrain>,
    /// The same two, with fairy holes open.
    for_fairy: [Arc<Terrain>; 2],
    pub surfaces: Vec<Surface>,
    pub zones: Vec<Zone>,
    /// Each with its current.
    pub waters: Vec<Zone>,
    /// What hurts just now, and is no part of the grid.
    pub hazards: Vec<Bounds>,
    /// The beams that burn as a hazard does.
    pub glares: Vec<Glare>,
    /// Where someone who lies flat is hidden.
    pub covers: Vec<Bounds>,
}

/// Something to stand on that is no part of the grid.
#[derive(Clone, Copy, Debug)]
pub struct Surface {
    pub bounds: Bounds,
    /// How far it has come on this tick.
    pub moved: Vec2,
    /// If not, it bears weight from above only.
    pub is_solid: bool,
    /// How far its top slides whatever rests on it in a tick, as a belt does.
    pub drift: f32,
    /// How high it throws the player, in px.
    pub bounce: f32,
    /// The index of the machine that it is.
    pub machine: Option<usize>,
}

/// A place that moves whatever is in it.
#[derive(Clone, Copy, Debug)]
pub struct Zone {
    pub bounds: Bounds,
    /// In px a second.
    pub push: Vec2,
}

/// How a step came out.
#[derive(Clone, Copy, Debug)]
pub struct Sweep {
    pub at: Vec2,
    /// The box round whatever stopped it.
    pub obstacle: Option<Bounds>,
}

impl Sweep {
    /// Where it ends, if nothing was in the way.
    pub fn if_free(self) -> Option<Vec2> {
        self.obstacle.is_none().then_some(self.at)
    }
}

impl Surface {
    pub fn still_platform(bounds: Bounds) -> Self {
        Self { bounds, moved: Vec2::ZERO, is_solid: false, drift: 0.0, bounce: 0.0, machine: None }
    }

    /// Whether a body that sinks until its feet are at the height `to` comes down on it.
    pub fn catches(&self, body: Body, to: f32) -> bool {
        let (own, top) = (body.bounds(), self.bounds.min.y);
        (body.at.y..=to).contains(&top)
            && own.min.x < self.bounds.max.x
            && self.bounds.min.x < own.max.x
    }
}

impl Space {
    pub fn new(terrain: &Arc<Terrain>, broken: Option<&TileSet>) -> Self {
        let (firm, in_shade) = (terrain.opened(broken, false), terrain.opened(broken, true));
        let for_fairy = [&firm, &in_shade].map(|terrain| terrain.passing(Gate::Fairy));
        let (surfaces, zones, waters, hazards, glares, covers) = Default::default();
        Self { firm, in_shade, for_fairy, surfaces, zones, waters, hazards, glares, covers }
    }

    /// The terrain with its Shade doors shut.
    pub fn firm(&self) -> &Arc<Terrain> {
        &self.firm
    }

    pub fn terrain(&self, mask: Mask) -> &Arc<Terrain> {
        match (mask.contains(Meets::FairyHoles), mask.contains(Meets::ShadeDoors)) {
            (false, true) => &self.firm,
            (false, false) => &self.in_shade,
            (true, is_barred) => &self.for_fairy[usize::from(!is_barred)],
        }
    }

    /// How far light gets from one point toward another, before a wall or a solid surface.
    pub fn lit_to(&self, from: Vec2, to: Vec2) -> Vec2 {
        const STEP: f32 = 4.0;
        let (steps, way) = ((from.distance(to) / STEP).ceil(), Bounds::between(from, to));
        let is_near = |each: &&Surface| each.is_solid && each.bounds.overlaps(way.grown(Vec2::ONE));
        let screens: Vec<Bounds> =
            self.surfaces.iter().filter(is_near).map(|each| each.bounds).collect();
        let mut points = (1..steps as u32).map(|step| from.lerp(to, step as f32 / steps));
        let is_dark = |at: &Vec2| {
            self.firm.is_solid_at(*at) || screens.iter().any(|screen| screen.contains(*at))
        };
        points.find(is_dark).unwrap_or(to)
    }

    /// Whether `point` is in reeds or the like, that are not under water.
    pub fn is_covered(&self, point: Vec2) -> bool {
        self.covers.iter().any(|cover| cover.contains(point)) && self.water_at(point).is_none()
    }

    /// Moves a body by `step`, which is less than a tile. A box goes along one axis at a time, and
    /// ends against what stops it. A point goes any way, and ends inside what stops it.
    pub fn sweep(&self, body: Body, step: Vec2) -> Sweep {
        let to = body.at + step;
        if body.meets(Meets::Footing) && step.x == 0.0 && step.y >= 0.0 {
            let obstacle = self.landing(body, to.y);
            return Sweep { at: obstacle.map_or(to, |footing| to.with_y(footing.min.y)), obstacle };
        }
        let Some(obstacle) = self.obstacle(body, to) else {
            return Sweep { at: to, obstacle: None };
        };
        let at = match step {
            _ if body.size == Vec2::ZERO => to,
            Vec2 { x, .. } if x > 0.0 => to.with_x(obstacle.min.x - body.size.x / 2.0),
            Vec2 { x, .. } if x < 0.0 => to.with_x(obstacle.max.x + body.size.x / 2.0),
            Vec2 { y, .. } if y > 0.0 => to.with_y(obstacle.min.y),
            _ => to.with_y(obstacle.max.y + body.size.y),
        };
        // One that began inside a wall is not thrown out of its far side.
        let is_thrown = at.distance_squared(to) > (step.abs().max_element() + 1.0).powi(2);
        Sweep { at: if is_thrown { body.at } else { at }, obstacle: Some(obstacle) }
    }

    /// Where a box ends that goes along each axis in turn.
    pub fn slide(&self, mut body: Body, step: Vec2) -> Vec2 {
        for part in [step.with_x(0.0), step.with_y(0.0)] {
            if part != Vec2::ZERO {
                body.at = self.sweep(body, part).at;
            }
        }
        body.at
    }

    /// Whether the body could be at `at`.
    pub fn fits(&self, body: Body, at: Vec2) -> bool {
        self.obstacle(body, at).is_none()
    }

    /// Whether it rests on the terrain or on a surface.
    pub fn is_standing(&self, body: Body) -> bool {
        self.landing(body, body.at.y).is_some_and(|footing| footing.min.y == body.at.y)
    }

    /// The surface that it rests on.
    pub fn surface_under(&self, body: Body) -> Option<&Surface> {
        self.surfaces.iter().find(|surface| surface.catches(body, body.at.y))
    }

    pub fn water_at(&self, point: Vec2) -> Option<&Zone> {
        self.waters.iter().find(|water| water.bounds.contains(point))
    }

    /// Where something let go of at `from` comes to rest, on the terrain or on a surface.
    pub fn ground_below(&self, from: Vec2) -> Option<Vec2> {
        let is_under =
            |top: &Bounds| (top.min.x..top.max.x).contains(&from.x) && from.y <= top.min.y + SKIN;
        let tops = self.surfaces.iter().map(|surface| surface.bounds).filter(is_under);
        let levels = tops.map(|top| top.min.y).chain(self.firm.ground_below(from).map(|at| at.y));
        levels.reduce(f32::min).map(|level| from.with_y(level))
    }

    /// Whether there is footing at a point, or just above it: for a toe that feels for an edge.
    pub fn has_footing_at(&self, mask: Mask, point: Vec2) -> bool {
        let holds = |surface: &Surface| surface.bounds.grown(Vec2::Y).contains(point);
        self.terrain(mask).is_footing(tile_of(point.x), tile_of(point.y))
            || self.surfaces.iter().any(holds)
    }

    /// A surface that has moved into a body does not hold it there.
    fn obstacle(&self, body: Body, at: Vec2) -> Option<Bounds> {
        let (terrain, bounds) = (self.terrain(body.mask), body.moved_to(at).bounds());
        let wall = match body.size == Vec2::ZERO {
            true => {
                terrain.solid_box(tile_of(at.x), tile_of(at.y)).filter(|solid| solid.contains(at))
            }
            false => terrain.obstacle(bounds),
        };
        if self.surfaces.is_empty() {
            return wall;
        }
        let is_met = |surface: &&Surface| {
            let inner = surface.bounds.grown(-Vec2::splat(SKIN));
            let was_inside = body.size != Vec2::ZERO && inner.overlaps(body.bounds());
            surface.is_solid && inner.overlaps(bounds) && !was_inside
        };
        let met = self.surfaces.iter().filter(is_met).map(|surface| surface.bounds);
        met.chain(wall).reduce(Bounds::joined)
    }

    /// The highest footing that its feet reach as they sink to the height `to`.
    fn landing(&self, body: Body, to: f32) -> Option<Bounds> {
        let (terrain, bounds, from) = (self.terrain(body.mask), body.bounds(), body.at.y);
        let mut highest: Option<Bounds> = None;
        let mut consider = |footing: Bounds| {
            if highest.is_none_or(|best| footing.min.y < best.min.y) {
                highest = Some(footing);
            }
        };
        let (first, last) = span(bounds.min.x, bounds.max.x).into_inner();
        for row in tile_of(from)..tile_of(to) + 1 {
            for column in first..last + 1 {
                let Some(level) = terrain.footing_level(column, row) else { continue };
                let has_sunk_in =
                    || terrain.solid_box(column, row).is_some_and(|solid| to < solid.max.y);
                if level <= to && (from <= level || has_sunk_in()) {
                    consider(Bounds::sized(Vec2::new(column as f32 * TILE, level), Vec2::X * TILE));
                }
            }
        }
        let caught = self.surfaces.iter().filter(|surface| surface.catches(body, to));
        caught.for_each(|surface| consider(surface.bounds));
        highest
    }
}
