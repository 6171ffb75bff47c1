//! What the character is not attending to. Every frontend draws it by these formulas.

use glam::{IVec2, Vec2, Vec4};

use crate::base::colour::Rgb;
use crate::base::geometry::{grid, smoothstep};
use crate::base::units::TILE;
use crate::content::tuning;

/// How well the character knows a place just now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FogState {
    /// In the cone, or close by.
    Clear,
    /// In sight, outside the cone.
    Peripheral,
    /// Explored, and out of sight.
    Remembered,
    /// Unexplored, with the region's maps.
    Mapped,
    /// Unexplored, without them.
    Unknown,
}

/// The fog over the view, tile by tile. It never falls on the sky or the far city. Underground
/// it hides the far layers where the room is unexplored, and leaves them clear elsewhere.
#[derive(Clone, Debug)]
pub struct Fog {
    /// The first tile, and how many there are each way.
    pub(crate) first: IVec2,
    pub(crate) size: IVec2,
    pub(crate) tiles: Vec<Mist>,
    pub(crate) is_mapped: bool,
    pub(crate) tint: Rgb,
    pub(crate) look: tuning::Fog,
}

/// The fog at one place. The first three run from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mist {
    pub clear: f32,
    pub sight: f32,
    pub known: f32,
    /// The share of brightness that the fog's breathing adds or takes.
    pub breath: f32,
}

impl Mist {
    pub const NONE: Self = Self { clear: 1.0, sight: 1.0, known: 1.0, breath: 0.0 };
}

impl Fog {
    /// Clears this `share` of it within `radius` of a place.
    pub(crate) fn part(&mut self, at: Vec2, radius: f32, share: f32) {
        let tiles = grid(self.first, self.first + self.size).zip(&mut self.tiles);
        for (tile, mist) in tiles.filter(|_| share > 0.0) {
            let away = ((tile.as_vec2() + 0.5) * TILE).distance(at);
            let least = share * (1.0 - smoothstep(0.7 * radius, radius, away));
            for value in [&mut mist.clear, &mut mist.sight, &mut mist.known] {
                *value = value.max(least);
            }
        }
    }

    /// The state that holds most at a position in the room.
    pub fn state_at(&self, at: Vec2) -> FogState {
        self.state_of(self.mist_at(at))
    }

    /// What becomes of scenery of this colour at a position in the room, before the drain.
    pub fn apply(&self, colour: Rgb, at: Vec2) -> Rgb {
        self.veil(colour, self.mist_at(at), 0.0)
    }

    /// Enough tiles for a view of this size, wherever its corner falls.
    pub(crate) fn tiles_over(view: Vec2) -> IVec2 {
        (view / TILE).ceil().as_ivec2() + 3
    }

    pub(crate) fn state_of(&self, mist: Mist) -> FogState {
        match mist {
            Mist { known: ..0.5, .. } if self.is_mapped => FogState::Mapped,
            Mist { known: ..0.5, .. } => FogState::Unknown,
            Mist { sight: ..0.5, .. } => FogState::Remembered,
            Mist { clear: ..0.5, .. } => FogState::Peripheral,
            _ => FogState::Clear,
        }
    }

    /// Blended between the middles of the four nearest tiles.
    pub(crate) fn mist_at(&self, at: Vec2) -> Mist {
        let place = at / TILE - 0.5 - self.first.as_vec2();
        let place = place.max(Vec2::ZERO);
        let (low, share) = (place.as_ivec2(), place - place.as_ivec2().as_vec2());
        let tile = |x: i32, y: i32| {
            let own = (low + IVec2::new(x, y)).clamp(IVec2::ZERO, self.size - 1);
            let Mist { clear, sight, known, breath } =
                self.tiles[(own.y * self.size.x + own.x) as usize];
            Vec4::new(clear, sight, known, breath)
        };
        let row = |y: i32| tile(0, y).lerp(tile(1, y), share.x);
        let [clear, sight, known, breath] = row(0).lerp(row(1), share.y).to_array();
        Mist { clear, sight, known, breath }
    }

    /// `guard` is 1 for what is vivid and for footing close to the player, which the fog mostly spares.
    pub(crate) fn veil(&self, colour: Rgb, mist: Mist, guard: f32) -> Rgb {
        let look = &self.look;
        let peripheral = colour.saturated(look.peripheral_saturation.0) * look.peripheral_light.0;
        let remembered = (colour.saturated(look.remembered_saturation.0) * look.remembered_light.0)
            .mix(self.tint, look.tint_share.0);
        let veiled =
            remembered.mix(peripheral.mix(colour, mist.clear), mist.sight) * (1.0 + mist.breath);
        look.unknown.mix(veiled.mix(colour, guard * look.footing_spared.0), mist.known).clamped()
    }
}
