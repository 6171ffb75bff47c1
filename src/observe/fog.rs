//! The fog as it is shown: eased from tile to tile, and breathing.

use fastnoise_lite::{FastNoiseLite, NoiseType};
use glam::{IVec2, Vec2, ivec2};

use crate::base::geometry::{approach, grid, lerp, sway, tile_at};
use crate::base::units::{Seconds, TILE};
use crate::content::{Content, Tile};
use crate::model::gear::Ability;
use crate::scene::fog::{Fog, Mist};
use crate::sim::queries::seeing::cone;
use crate::sim::sight::cone::Cone;
use crate::sim::world::World;

#[derive(Clone, Debug)]
pub struct EasedFog {
    /// The room's, row by row.
    tiles: Vec<Mist>,
    size: IVec2,
    /// For each tile of solid ground that is drawn, one more than the steps that it reaches on.
    rock: Vec<u8>,
    /// The cone that every tile has caught up with, if they all have.
    settled_on: Option<Cone>,
}

impl EasedFog {
    pub fn settled(world: &World, content: &Content) -> Self {
        let terrain = world.room.layout.terrain();
        let size = ivec2(terrain.columns, terrain.rows);
        let mut fog = Self {
            tiles: vec![Mist::default(); size.element_product() as usize],
            size,
            rock: vec![0; size.element_product() as usize],
            settled_on: None,
        };
        fog.ease(IVec2::ZERO, size, 1.0, world, content);
        fog
    }

    pub fn tick(&mut self, world: &World, content: &Content) {
        /// Farther than a falling player goes while a tile fades.
        const SLACK: i32 = 6;
        let (middle, reach) =
            (tile_at(world.avatar.steered_at()), content.tuning.sight.range.0 as i32 + SLACK);
        // What the scout saw fades too, once she is back.
        let reach = reach
            + i32::from(world.profile.kit.can(Ability::Scout))
                * content.tuning.fairy.prone_leash.0 as i32;
        self.ease(
            middle - reach,
            middle + reach,
            content.tuning.fog.ease_time.per_tick(),
            world,
            content,
        );
    }

    fn ease(&mut self, first: IVec2, end: IVec2, step: f32, world: &World, content: &Content) {
        let cone = cone(world, content);
        // The hour shortens the cone by a hair each tick, which is not worth a pass.
        if self.settled_on.is_some_and(|settled| settled.is_close_to(&cone)) {
            return;
        }
        let (first, end, explored) =
            (first.max(IVec2::ZERO), end.min(self.size), &world.profile.explored[world.room.id()]);
        self.reach_into_rock(first, end, world, content);
        let mut settled = true;
        for tile in grid(first, end) {
            let seen = world.avatar.attention.sight.sees(tile);
            let clear = cone.clarity((tile.as_vec2() + 0.5) * TILE);
            let index = (tile.y * self.size.x + tile.x) as usize;
            let (mist, is_rock) = (&mut self.tiles[index], self.rock[index] > 0);
            let wanted = [clear, f32::from(seen), f32::from(is_rock || explored.contains(tile))];
            if [mist.clear, mist.sight, mist.known] == wanted {
                continue;
            }
            for (shown, wanted) in
                [&mut mist.clear, &mut mist.sight, &mut mist.known].into_iter().zip(wanted)
            {
                *shown = approach(*shown, wanted, step);
                settled &= *shown == wanted;
            }
        }
        self.settled_on = settled.then_some(cone);
    }

    /// Solid ground goes on behind what has been seen of it, so that it is stone and not a void.
    /// It stops short of any face that is unexplored, which would give away the room beyond.
    fn reach_into_rock(&mut self, first: IVec2, end: IVec2, world: &World, content: &Content) {
        const WAYS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
        let (terrain, explored) =
            (world.room.layout.terrain(), &world.profile.explored[world.room.id()]);
        let is_solid = |tile: IVec2| terrain.tile(tile.x, tile.y) == Tile::Solid;
        let is_buried = |tile: IVec2| {
            let mut beside = WAYS.iter().map(|way| tile + way);
            is_solid(tile) && beside.all(|next| is_solid(next) || next.y == terrain.rows)
        };
        let mut front: Vec<IVec2> = Vec::new();
        let mut raise = |tile: IVec2, reach: u8, is_reached: &dyn Fn(IVec2) -> bool| {
            let own = &mut self.rock[(tile.y * terrain.columns + tile.x) as usize];
            let is_raised = *own < reach && is_reached(tile);
            *own = if is_raised { reach } else { *own };
            is_raised
        };
        let depth = content.tuning.fog.rock_depth.0 as u8;
        let is_seen = |tile: IVec2| is_solid(tile) && explored.contains(tile);
        front.extend(grid(first, end).filter(|tile| raise(*tile, depth + 1, &is_seen)));
        for reach in (1..=depth).rev() {
            let beside = front.iter().flat_map(|tile| WAYS.map(|way| tile + way));
            front = beside
                .filter(|tile| terrain.square(tile.x, tile.y).is_some())
                .filter(|tile| raise(*tile, reach, &is_buried))
                .collect();
        }
    }

    /// Something other than the cone has changed what can be seen.
    pub fn stir(&mut self) {
        self.settled_on = None;
    }

    pub fn at(&self, tile: IVec2) -> Mist {
        let tile = tile.clamp(IVec2::ZERO, self.size - 1);
        self.tiles[(tile.y * self.size.x + tile.x) as usize]
    }

    /// The view's size is given exactly, since the window keeps a texture of that many tiles.
    pub fn over(&self, corner: Vec2, view: Vec2, world: &World, content: &Content) -> Fog {
        let (look, room) = (&content.tuning.fog, &world.room.layout);
        let mut perlin = FastNoiseLite::with_seed(world.profile.seed as i32);
        perlin.set_noise_type(Some(NoiseType::Perlin));
        perlin.set_frequency(Some(1.0 / look.noise_size.0));
        // Going round a circle in the noise is what makes it a cycle.
        let drift = |cycle: Seconds| {
            let turned = cycle.phase(world.profile.ticks);
            Vec2::new(sway(turned), sway(turned + 0.25)) * look.noise_size.0 * 0.5
        };
        let (near, far) = (drift(look.peripheral_cycle), drift(look.remembered_cycle));
        let first = tile_at(corner) - 1;
        let size = Fog::tiles_over(view);
        let mist = |tile: IVec2| {
            let noise =
                |drift: Vec2| perlin.get_noise_2d(tile.x as f32 + drift.x, tile.y as f32 + drift.y);
            let mist = self.at(tile);
            let peripheral = noise(near) * look.peripheral_noise.0 * (1.0 - mist.clear);
            Mist {
                breath: lerp(noise(far) * look.remembered_noise.0, peripheral, mist.sight),
                ..mist
            }
        };
        Fog {
            first,
            size,
            tiles: grid(first, first + size).map(mist).collect(),
            is_mapped: !world.profile.story.insert_off
                && world.profile.has_maps_of(room.region.as_ref(), content),
            tint: content.game.zones[&room.zone],
            look: look.clone(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fog_has_as_many_tiles_wherever_the_camera_is() {
        let (content, room) =
            (Content::shipped().clone(), Content::shipped().start_room().unwrap());
        let background = content.game.default_background.get_ref().clone();
        let world = World::new(0, background, room.clone(), room.start, &content);
        let (fog, view) = (EasedFog::settled(&world, &content), Vec2::new(640.0, 352.0));
        for corner in (0..500).map(|step| Vec2::splat(step as f32 * 1.37)) {
            assert_eq!(fog.over(corner, view, &world, &content).size, ivec2(23, 14), "{corner}");
        }
    }
}
