//! Colour as sRGB values from 0 to 1, which is the space the game's formulas work in.

use std::ops::{Add, Mul};
use std::str::FromStr;

use glam::Vec3A;
use serde::{Deserialize, Deserializer};

use super::geometry::lerp;

/// An sRGB colour. Channels run from 0 to 1, and may pass 1 when the colour is a light.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rgb(pub [f32; 3]);

impl Rgb {
    pub(crate) const BLACK: Self = Self([0.0; 3]);
    pub(crate) const WHITE: Self = Self([1.0; 3]);

    pub(crate) fn from_bytes(bytes: [u8; 3]) -> Self {
        Self(bytes.map(|byte| f32::from(byte) / 255.0))
    }

    /// The colour as 8-bit channels.
    pub fn to_bytes(self) -> [u8; 3] {
        let levels = (Vec3A::from(self.clamped().0) * 255.0 + 0.5).as_ivec3();
        [levels.x as u8, levels.y as u8, levels.z as u8]
    }

    pub(crate) fn luma(self) -> f32 {
        let [red, green, blue] = self.0;
        0.299 * red + 0.587 * green + 0.114 * blue
    }

    pub(crate) fn mix(self, other: Self, share: f32) -> Self {
        Self([0, 1, 2].map(|i| lerp(self.0[i], other.0[i], share)))
    }

    /// Whether no channel differs by more than a sixteenth.
    pub(crate) fn is_close_to(self, other: Self) -> bool {
        Vec3A::from(self.0).abs_diff_eq(other.0.into(), 1.0 / 16.0)
    }

    /// Grey at 0, itself at 1, and more vivid beyond.
    pub(crate) fn saturated(self, saturation: f32) -> Self {
        Self([self.luma(); 3]).mix(self, saturation).clamped()
    }

    /// Raises the darker tones by about `factor`, and leaves black and white as they are.
    pub(crate) fn brightened(self, factor: f32) -> Self {
        Self(self.clamped().0.map(|level| level * factor / (1.0 + (factor - 1.0) * level)))
    }

    pub(crate) fn clamped(self) -> Self {
        Self(Vec3A::from(self.0).clamp(Vec3A::ZERO, Vec3A::ONE).into())
    }

    /// The same hue, darkened if need be to a luma of `most`.
    pub(crate) fn no_brighter_than(self, most: f32) -> Self {
        let luma = self.luma();
        if luma > most { self * (most.max(0.0) / luma) } else { self }
    }
}

impl Add for Rgb {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self([0, 1, 2].map(|i| self.0[i] + other.0[i]))
    }
}

impl Mul for Rgb {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self([0, 1, 2].map(|i| self.0[i] * other.0[i]))
    }
}

impl Mul<f32> for Rgb {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self(self.0.map(|channel| channel * factor))
    }
}

impl FromStr for Rgb {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let digits = text.trim().strip_prefix('#');
        let digits = digits.filter(|d| d.len() == 6 && d.bytes().all(|b| b.is_ascii_hexdigit()));
        match digits.and_then(|digits| u32::from_str_radix(digits, 16).ok()) {
            Some(value) => Ok(Self::from_bytes([16, 8, 0].map(|shift| (value >> shift) as u8))),
            None => Err(format!("`{text}` is not a colour: write it as \"#rrggbb\"")),
        }
    }
}

impl<'de> Deserialize<'de> for Rgb {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        super::named::from_text(from)
    }
}
