//! Holes in a room's back walls, through which its far layers show.

use glam::Vec2;

use crate::base::geometry::{Bounds, lerp};
use crate::base::ids::MaterialId;
use crate::base::named::named_enum;
use crate::base::scatter::scatter;
use crate::base::units::TILE;

named_enum! {
    pub enum Shape as "shape of opening" {
        /// With a round head.
        Arch = "arch",
        /// With a head that comes to a point.
        Pointed = "pointed",
        /// Square, with a brace across each upper corner.
        Bay = "bay",
        Round = "round",
        /// Broken through, with a ragged edge.
        Breach = "breach",
    }
}

#[derive(Debug)]
pub struct Opening {
    pub shape: Shape,
    pub bounds: Bounds,
    /// What its edge is dressed with.
    pub rim: Option<MaterialId>,
}

impl Opening {
    /// How wide a rim is, in px.
    pub const RIM: f32 = 10.0;

    /// The part of it that is in `view`, grown by `margin`, as boxes from the top down. Their edges
    /// fall on multiples of `grain`. All are in px.
    pub fn strips(&self, margin: f32, grain: f32, view: Bounds) -> Vec<Bounds> {
        let mut whole = self.bounds.grown(Vec2::splat(margin));
        if !matches!(self.shape, Shape::Round | Shape::Breach) {
            // A sill would look like a ledge.
            whole.max.y = self.bounds.max.y;
        }
        let mut strips: Vec<Bounds> = Vec::new();
        if !whole.overlaps(view) {
            return strips;
        }
        let snapped = |px: f32| (px / grain + 0.5).floor();
        let first = snapped(whole.min.y.max(view.min.y - grain)) as i32;
        for row in first..snapped(whole.max.y.min(view.max.y + grain)) as i32 {
            let top = row as f32 * grain;
            let [left, right] = self.insets(whole, top + grain / 2.0);
            let [left, right] = [whole.min.x + left, whole.max.x - right].map(snapped);
            let min = Vec2::new(left * grain, top);
            let max = Vec2::new(right * grain, top + grain);
            match strips.last_mut() {
                Some(last) if (last.min.x, last.max) == (min.x, max.with_y(top)) => last.max = max,
                _ if left < right => strips.push(Bounds { min, max }),
                _ => {}
            }
        }
        strips
    }

    /// How far the left and right edges are from the sides of `whole`, at a height in the room.
    fn insets(&self, whole: Bounds, y: f32) -> [f32; 2] {
        let (half, down) = (whole.size() / 2.0, y - whole.min.y);
        let circle = |share: f32| 1.0 - (1.0 - share * share).max(0.0).sqrt();
        let head = |rise: f32| (1.0 - down / rise).max(0.0);
        let off_middle = (down / half.y - 1.0).abs();
        match self.shape {
            Shape::Arch => [half.x * circle(head(half.x.min(half.y * 1.1))); 2],
            Shape::Pointed => [half.x * head((half.x * 1.5).min(half.y * 1.3)).powi(2); 2],
            Shape::Bay => [(half.min_element().min(TILE) - down).max(0.0); 2],
            Shape::Round => [half.x * circle(off_middle); 2],
            Shape::Breach => [self.bounds.min.x, self.bounds.max.x].map(|side| {
                let course = (y / (TILE / 2.0)).floor() as i32;
                let ragged = |rows: i32| scatter(7, side as i32, course.div_euclid(rows));
                let bite = lerp(ragged(1), ragged(3), 0.5) * half.x.min(3.0 * TILE) * 0.4;
                let middle = (course as f32 + 0.5) * TILE / 2.0 - whole.centre().y;
                half.x * circle((middle / half.y).powi(2)) + bite
            }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::named::Named;

    #[test]
    fn every_shape_is_open_in_its_middle_shut_at_its_corner_and_within_its_rim() {
        let bounds = Bounds::sized(Vec2::splat(64.0), Vec2::new(192.0, 160.0));
        let view = bounds.grown(Vec2::splat(TILE));
        for (shape, grain) in Shape::ALL.iter().flat_map(|shape| [(*shape, 2.0), (*shape, 8.0)]) {
            let opening = Opening { shape, bounds, rim: None };
            let [hole, rim] = [0.0, Opening::RIM].map(|by| opening.strips(by, grain, view));
            let holds = |all: &[Bounds], at: Vec2| all.iter().any(|strip| strip.contains(at));
            assert!(holds(&hole, bounds.centre() + 1.0) && !holds(&hole, bounds.min + 1.0));
            let mut ends = hole.iter().flat_map(|strip| [strip.min + 1.0, strip.max - 1.0]);
            assert!(ends.all(|at| bounds.contains(at) && holds(&rim, at)), "{shape} by {grain}");
        }
    }
}
