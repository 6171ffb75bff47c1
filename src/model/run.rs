//! One visit to one room, as a line through time.

use glam::{IVec2, Vec2};

use crate::base::geometry::{distance_to_segment, nearest_share};
use crate::base::units::{TICK, Ticks};

/// Points are whole hundredths of a px, so that deltas add up exactly.
const UNITS_PER_PX: f32 = 100.0;
const FARTHEST: i32 = 400_000_000;
const LONGEST: Ticks = 1 << 30;
/// The most points that a run from a file may have.
const MOST_POINTS: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Point {
    units: IVec2,
    /// Since the run began.
    tick: Ticks,
}

impl Point {
    fn new(at: Vec2, tick: Ticks) -> Self {
        Self { units: (at * UNITS_PER_PX).round().as_ivec2(), tick }
    }

    fn at(self) -> Vec2 {
        self.units.as_vec2() / UNITS_PER_PX
    }
}

/// Never empty.
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    points: Vec<Point>,
}

/// Where a run is at one instant.
pub struct Moment {
    pub at: Vec2,
    /// In px a tick.
    pub velocity: Vec2,
    /// The last sideways movement, which outlasts a climb.
    pub heading: f32,
}

impl Run {
    pub fn starting_at(at: Vec2) -> Self {
        Self { points: vec![Point::new(at, 0)] }
    }

    /// Exactly these points, at so many px a second.
    pub fn through(points: &[Vec2], speed: f32) -> Result<Self, String> {
        check_count(points.len())?;
        let px_per_tick = speed * TICK;
        let mut run = Self::starting_at(points[0]);
        let mut walked = 0.0;
        for pair in points.windows(2) {
            walked += pair[0].distance(pair[1]);
            let due = (walked / px_per_tick).round() as Ticks;
            run.push(pair[1], due.saturating_sub(run.duration()));
        }
        Ok(run)
    }

    /// A run through `corners`, with points `spacing` px apart as in a recorded run.
    pub fn authored(corners: &[Vec2], speed: f32, spacing: f32) -> Result<Self, String> {
        check_count(corners.len())?;
        let mut points = vec![corners[0]];
        for pair in corners.windows(2) {
            let pieces = (pair[0].distance(pair[1]) / spacing).round().max(1.0);
            check_count(points.len() + pieces as usize)?;
            points.extend((1..=pieces as u32).map(|n| pair[0].lerp(pair[1], n as f32 / pieces)));
        }
        Self::through(&points, speed)
    }

    /// A start, then `(dx, dy, ticks)` for each later point, in hundredths of a px.
    pub fn to_deltas(&self) -> ([i32; 2], Vec<(i32, i32, Ticks)>) {
        let step = |pair: &[Point]| {
            let delta = pair[1].units - pair[0].units;
            (delta.x, delta.y, pair[1].tick - pair[0].tick)
        };
        (self.points[0].units.into(), self.points.windows(2).map(step).collect())
    }

    pub fn from_deltas(start: [i32; 2], steps: Vec<(i32, i32, Ticks)>) -> Result<Self, String> {
        check_count(steps.len() + 1)?;
        let mut point = Point { units: start.into(), tick: 0 };
        let mut points = vec![point];
        for (dx, dy, ticks) in steps {
            point.units = point.units.saturating_add(IVec2::new(dx, dy));
            point.tick = point.tick.saturating_add(ticks);
            points.push(point);
        }
        let near = |point: &Point| {
            point
                .units
                .to_array()
                .map(i32::unsigned_abs)
                .iter()
                .all(|axis| *axis <= FARTHEST as u32)
        };
        if point.tick > LONGEST || !points.iter().all(near) {
            return Err("a run goes farther, or lasts longer, than any room allows".into());
        }
        Ok(Self { points })
    }

    pub fn push(&mut self, at: Vec2, after: Ticks) {
        let tick = self.duration().saturating_add(after.max(1)).min(LONGEST);
        self.points.push(Point::new(at, tick));
    }

    pub fn points(&self) -> impl ExactSizeIterator<Item = Vec2> {
        self.points.iter().map(|point| point.at())
    }

    /// Places along it that are no more than `gap` px apart.
    pub fn spaced(&self, gap: f32) -> impl Iterator<Item = Vec2> {
        /// A longer stretch is a door's doing, or a file's, and was never walked.
        const MOST_PIECES: f32 = 1000.0;
        let stretches = self.points.windows(2).flat_map(move |pair| {
            let (from, to) = (pair[0].at(), pair[1].at());
            let pieces = (from.distance(to) / gap).ceil().min(MOST_PIECES);
            (0..pieces as u32).map(move |n| from.lerp(to, n as f32 / pieces))
        });
        stretches.chain([self.last()])
    }

    pub fn first(&self) -> Vec2 {
        self.points[0].at()
    }

    pub fn last(&self) -> Vec2 {
        self.points[self.points.len() - 1].at()
    }

    pub fn duration(&self) -> Ticks {
        self.points[self.points.len() - 1].tick
    }

    pub fn length(&self) -> f32 {
        self.points.windows(2).map(|pair| pair[0].at().distance(pair[1].at())).sum()
    }

    /// How far `to` is from the line, and the tick at which the run passes closest.
    pub fn nearest(&self, to: Vec2) -> (f32, f32) {
        let mut best = (self.first().distance(to), 0.0);
        let place = Point::new(to, 0).units;
        // Most stretches are plainly farther than the best, with room to spare for rounding.
        let around = |distance: f32| {
            let reach = IVec2::splat(((distance * 1.01 + 1.0) * UNITS_PER_PX) as i32);
            (place.saturating_sub(reach), place.saturating_add(reach))
        };
        let (mut min, mut max) = around(best.0);
        for pair in self.points.windows(2) {
            let (a, b) = (pair[0].units, pair[1].units);
            if a.max(b).cmplt(min).any() || a.min(b).cmpgt(max).any() {
                continue;
            }
            let (from, until) = (pair[0].at(), pair[1].at());
            let distance = distance_to_segment(from, until, to);
            if distance < best.0 {
                let ticks = (pair[1].tick - pair[0].tick) as f32;
                best = (distance, pair[0].tick as f32 + ticks * nearest_share(from, until, to));
                (min, max) = around(distance);
            }
        }
        best
    }

    pub fn moment(&self, tick: f32) -> Moment {
        let reached = self.points.partition_point(|point| point.tick as f32 <= tick);
        let next = reached.max(1).min(self.points.len() - 1);
        let (from, until) = (self.points[next.saturating_sub(1)], self.points[next]);
        let ticks = (until.tick - from.tick).max(1) as f32;
        let share = ((tick - from.tick as f32) / ticks).clamp(0.0, 1.0);
        let mut sideways = self.points[..=next].windows(2).rev().map(|p| p[1].at().x - p[0].at().x);
        Moment {
            at: from.at().lerp(until.at(), share),
            velocity: (until.at() - from.at()) / ticks,
            heading: sideways.find(|dx| dx.abs() > 1.0).unwrap_or(1.0),
        }
    }

    /// Drops the points that matter least to the shape until `most` are left.
    pub fn thin_to(&mut self, most: usize) {
        while self.points.len() > most.max(2) {
            let bend = |three: &[Point]| {
                let [before, point, after] = [three[0].at(), three[1].at(), three[2].at()];
                // The second term spreads the losses along a straight stretch.
                distance_to_segment(before, after, point) + before.distance(after) / 1000.0
            };
            let bends = self.points.windows(3).map(bend).enumerate();
            let least = bends.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index);
            self.points.remove(least + 1);
        }
    }
}

fn check_count(points: usize) -> Result<(), String> {
    match points {
        0 => Err("a run needs at least one point".into()),
        1..=MOST_POINTS => Ok(()),
        _ => Err(format!("a run may have at most {MOST_POINTS} points")),
    }
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;

    #[test]
    fn thinning_keeps_the_ends_the_corner_and_the_time() {
        let corners = [vec2(0.0, 0.0), vec2(5000.0, 0.0), vec2(5000.0, 5000.0)];
        let mut run = Run::authored(&corners, 224.0, 50.0).unwrap();
        let duration = run.duration();
        run.thin_to(8);
        assert_eq!((run.points().len(), run.duration()), (8, duration));
        assert!(corners.iter().all(|corner| run.points().any(|point| point == *corner)));
    }

    #[test]
    fn playback_keeps_the_pace_of_each_stretch() {
        let mut run = Run::starting_at(Vec2::ZERO);
        run.push(vec2(-50.0, 0.0), 10);
        run.push(vec2(-50.0, -50.0), 40);
        assert_eq!(run.moment(5.0).at, vec2(-25.0, 0.0));
        let climbing = run.moment(30.0);
        assert_eq!(climbing.at, vec2(-50.0, -25.0));
        assert!(climbing.heading < 0.0);
    }
}
