//! Positions, boxes and curves. Nothing here calls platform trigonometry, so results match on
//! every machine.

use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};

use super::named::named_enum;
use super::units::{Coordinate, TILE};

named_enum! {
    /// Left or right.
    pub enum Facing as "side" { Left = "left", Right = "right" }
}

impl Facing {
    /// -1 for left and 1 for right.
    pub fn sign(self) -> f32 {
        match self {
            Self::Left => -1.0,
            Self::Right => 1.0,
        }
    }

    pub(crate) fn reversed(self) -> Self {
        if self == Self::Left { Self::Right } else { Self::Left }
    }

    pub(crate) fn of(dx: f32) -> Option<Self> {
        (dx != 0.0).then_some(if dx < 0.0 { Self::Left } else { Self::Right })
    }
}

/// An `[x, y]` pair as a file gives it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<Coordinate>")]
pub struct Pair(pub Coordinate, pub Coordinate);

impl TryFrom<Vec<Coordinate>> for Pair {
    type Error = String;

    fn try_from(numbers: Vec<Coordinate>) -> Result<Self, String> {
        match numbers[..] {
            [x, y] => Ok(Self(x, y)),
            _ => Err(format!("expected two numbers, [x, y], and found {}", numbers.len())),
        }
    }
}

impl From<Vec2> for Pair {
    fn from(point: Vec2) -> Self {
        Self(Coordinate(point.x), Coordinate(point.y))
    }
}

impl From<Pair> for Vec2 {
    fn from(pair: Pair) -> Self {
        pair.as_given()
    }
}

impl Pair {
    pub fn as_given(self) -> Vec2 {
        Vec2::new(self.0.0, self.1.0)
    }

    pub fn tiles_to_px(self) -> Vec2 {
        self.as_given() * TILE
    }
}

/// An upright box, in px.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Bounds {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Bounds {
    pub(crate) fn around(centre: Vec2, size: Vec2) -> Self {
        Self::sized(centre - size / 2.0, size)
    }

    pub(crate) fn between(one: Vec2, other: Vec2) -> Self {
        Self { min: one.min(other), max: one.max(other) }
    }

    /// The middle of its bottom edge.
    pub(crate) fn feet(self) -> Vec2 {
        self.centre().with_y(self.max.y)
    }

    pub(crate) fn joined(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The box of something `size` big that stands at `feet`.
    pub(crate) fn standing(feet: Vec2, size: Vec2) -> Self {
        let half = size.x / 2.0;
        Self { min: feet - Vec2::new(half, size.y), max: feet + Vec2::new(half, 0.0) }
    }

    pub(crate) fn sized(min: Vec2, size: Vec2) -> Self {
        Self { min, max: min + size }
    }

    pub(crate) fn size(self) -> Vec2 {
        self.max - self.min
    }

    pub(crate) fn contains(self, point: Vec2) -> bool {
        self.min.cmple(point).all() && point.cmplt(self.max).all()
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all()
    }

    pub(crate) fn moved(self, by: Vec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    pub(crate) fn grown(self, by: Vec2) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    pub(crate) fn centre(self) -> Vec2 {
        (self.min + self.max) / 2.0
    }
}

/// The index of the tile that holds a coordinate.
#[inline]
pub fn tile_of(px: f32) -> i32 {
    // `floor` is a call into the system's library on most builds, and this is the hottest line.
    let (tiles, whole) = (px / TILE, (px / TILE) as i32);
    whole.saturating_sub(i32::from(tiles < whole as f32))
}

pub fn tile_at(point: Vec2) -> IVec2 {
    (point / TILE).floor().as_ivec2()
}

/// Every place from `min` up to but not including `max`, row by row.
pub fn grid(min: IVec2, max: IVec2) -> impl Iterator<Item = IVec2> {
    // Written out, since `flat_map` is several times slower in a `for` loop.
    let mut next = if min.x < max.x { min } else { max };
    std::iter::from_fn(move || {
        let own = next;
        next = if own.x + 1 < max.x {
            own + IVec2::X
        } else {
            IVec2::new(min.x, own.y.saturating_add(1))
        };
        (own.y < max.y).then_some(own)
    })
}

/// `rem_euclid`, without the division where it can be spared.
#[inline]
pub fn wrapped(index: i32, length: i32) -> i32 {
    match index {
        _ if (0..length).contains(&index) => index,
        _ if length & (length - 1) == 0 => index & (length - 1),
        _ => index.rem_euclid(length),
    }
}

pub fn lerp(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

pub fn smoothstep(low: f32, high: f32, value: f32) -> f32 {
    let share = ((value - low) / (high - low).max(f32::EPSILON)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// Moves `value` toward `target` by at most `step`.
pub fn approach(value: f32, target: f32, step: f32) -> f32 {
    target.clamp(value - step, value + step)
}

/// A smooth swing from -1 to 1 and back that repeats with each whole `phase`.
pub fn sway(phase: f32) -> f32 {
    let triangle = (phase.rem_euclid(1.0) * 2.0 - 1.0).abs();
    smoothstep(0.0, 1.0, triangle) * 2.0 - 1.0
}

/// The cosine and the sine of so many whole turns.
pub fn turned(turns: f32) -> Vec2 {
    let sine = |turns: f32| {
        // Folded to within a quarter turn of zero, where a short series is exact enough.
        let angle = (((turns - 0.25).rem_euclid(1.0) - 0.5).abs() - 0.25) * std::f32::consts::TAU;
        let square = angle * angle;
        angle * (1.0 - square / 6.0 * (1.0 - square / 20.0 * (1.0 - square / 42.0)))
    };
    Vec2::new(sine(turns + 0.25), sine(turns)).normalize()
}

/// How far along the segment, 0 to 1, its nearest point to `point` lies.
pub fn nearest_share(from: Vec2, to: Vec2, point: Vec2) -> f32 {
    let span = to - from;
    let length_squared = span.length_squared();
    if length_squared == 0.0 {
        return 0.0;
    }
    ((point - from).dot(span) / length_squared).clamp(0.0, 1.0)
}

pub fn distance_to_segment(from: Vec2, to: Vec2, point: Vec2) -> f32 {
    (from + (to - from) * nearest_share(from, to, point)).distance(point)
}
