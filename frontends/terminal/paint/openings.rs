//! Holes in the back walls.

use glam::{IVec2, Vec2};

use super::super::size::DOT;
use super::canvas::{Canvas, Dot, cell_of, nearest_dot};
use crate::content::opening::Opening;

/// The first dot and the end of each strip of an opening, when it is grown by `margin`.
pub fn areas(canvas: &Canvas, opening: &Opening, margin: f32) -> Vec<[IVec2; 2]> {
    let view = canvas.view.bounds().grown(Vec2::splat(2.0 * DOT));
    let strips = opening.strips(margin, DOT, view).into_iter();
    strips.map(|strip| [strip.min, strip.max].map(nearest_dot)).collect()
}

/// What shows through the openings, kept while the walls are painted over it.
pub struct Beyond(Vec<(IVec2, Dot)>);

impl Beyond {
    pub fn keep(canvas: &Canvas) -> Self {
        let areas = canvas.view.stage.openings.iter().flat_map(|each| areas(canvas, each, 0.0));
        let dots = areas.flat_map(|[min, max]| canvas.dots_within(min, max));
        Self(dots.filter_map(|at| Some((at, canvas.dot(at)?))).collect())
    }

    pub fn show(self, canvas: &mut Canvas) {
        for (at, dot) in self.0 {
            canvas.put(at, dot);
            if let Some(patch) = canvas.patch_mut(cell_of(at)) {
                patch.outline = None;
            }
        }
    }
}
