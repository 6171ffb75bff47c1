//! Randomness for decoration. It keeps no state, so drawing can never disturb play.

use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A number from 0 to 1 that depends only on its arguments.
pub fn scatter(seed: u64, a: i32, b: i32) -> f32 {
    let pair = u64::from(a as u32) << 32 | u64::from(b as u32);
    (xxh3_64_with_seed(&pair.to_le_bytes(), seed) >> 40) as f32 / (1 << 24) as f32
}
