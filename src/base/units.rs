//! The game's units, and numbers that refuse nonsense as they are read from a file.

use serde::{Deserialize, Serialize};

/// The side of a tile, in px.
pub const TILE: f32 = 32.0;
/// How many times a second the simulation advances.
pub const TICKS_PER_SECOND: u32 = 60;
/// The length of a tick, in seconds.
pub const TICK: f32 = 1.0 / TICKS_PER_SECOND as f32;

/// A span of simulation time.
pub type Ticks = u32;
/// An amount of money.
pub type Coins = u32;

macro_rules! quantity {
    ($(#[$doc:meta])* $name:ident, $least:literal ..= $most:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
        #[serde(try_from = "f32")]
        pub struct $name(pub f32);

        impl TryFrom<f32> for $name {
            type Error = String;

            fn try_from(value: f32) -> Result<Self, String> {
                if ($least..=$most).contains(&value) {
                    Ok(Self(value))
                } else {
                    Err(format!("{value} is out of range: use {} to {}", $least, $most))
                }
            }
        }
    };
}

quantity!(
    /// A duration.
    Seconds, 0.001..=86400.0
);
quantity!(
    /// A length in tiles.
    Tiles, 0.01..=1000.0
);
quantity!(
    /// A length in px.
    Px, 1.0..=32000.0
);
quantity!(
    /// A speed in tiles a second.
    Speed, 0.1..=60.0
);
quantity!(
    /// A share of a whole.
    Fraction, 0.0..=1.0
);
quantity!(
    /// A multiplier.
    Factor, 0.01..=100.0
);
quantity!(
    /// An amount of Flow, or so much a second.
    Flow, 0.0..=10000.0
);
quantity!(
    /// A value of a stat, or a change to one, in its own unit.
    Amount, -10000.0..=10000.0
);
quantity!(
    /// One axis of a position, in px or tiles as its place says.
    Coordinate, -100000.0..=100000.0
);

impl Seconds {
    #[cfg(feature = "ssh")]
    pub fn duration(self) -> std::time::Duration {
        std::time::Duration::from_secs_f32(self.0)
    }

    /// How far `ticks` is through a cycle of this length, from 0 to 1.
    pub fn phase(self, ticks: u64) -> f32 {
        (ticks % u64::from(self.ticks())) as f32 / self.ticks() as f32
    }

    pub fn ticks(self) -> Ticks {
        ((self.0 * TICKS_PER_SECOND as f32).round() as Ticks).max(1)
    }

    /// How far a change that lasts this long gets in one tick.
    pub fn per_tick(self) -> f32 {
        TICK / self.0
    }
}

impl Flow {
    /// The most that a save can hold.
    pub const MOST: f32 = 10000.0;
}

impl Tiles {
    pub fn px(self) -> f32 {
        self.0 * TILE
    }
}

impl Speed {
    pub fn px_per_second(self) -> f32 {
        self.0 * TILE
    }
}

/// A count with a fixed range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "f64")]
pub struct Count<const LEAST: u32, const MOST: u32>(pub u32);

impl<const LEAST: u32, const MOST: u32> Count<LEAST, MOST> {
    /// Moves `by` places on, stopping at both ends.
    pub fn step(&mut self, by: i32) {
        self.0 = self.0.saturating_add_signed(by).clamp(LEAST, MOST);
    }

    /// Of a count in per cent.
    pub fn share(self) -> f32 {
        self.0 as f32 / 100.0
    }
}

impl<const LEAST: u32, const MOST: u32> TryFrom<f64> for Count<LEAST, MOST> {
    type Error = String;

    fn try_from(value: f64) -> Result<Self, String> {
        match value as u32 {
            _ if value.fract() != 0.0 => Err(format!("{value} is not a whole number")),
            count if f64::from(count) == value && (LEAST..=MOST).contains(&count) => {
                Ok(Self(count))
            }
            _ => Err(format!("{value} is out of range: use {LEAST} to {MOST}")),
        }
    }
}
