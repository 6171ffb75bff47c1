//! Where everything on a chart goes on a screen. Places are in the frontend's own units, cells or
//! pixels, from the corner of the area that it has for the map.

use glam::{IVec2, Vec2, ivec2, vec2};

use super::chart::{Chart, Ground, Symbol, Zoom};
use super::roles::ColourRole;
use crate::base::geometry::{Bounds, grid};

/// How fine a screen is.
#[derive(Clone, Copy)]
pub struct Grain {
    /// How many dots one unit covers.
    pub dots: Vec2,
    /// The size of a symbol.
    pub symbol: Vec2,
    /// When the whole region shows: the least size of a room, and of the gap between two.
    pub least_room: Vec2,
    pub gap: Vec2,
    /// From one dot of a dotted line to the next.
    pub stitch: Vec2,
}

pub struct Projection<'a> {
    chart: &'a Chart,
    grain: Grain,
    size: Vec2,
    axes: [Axis; 2],
    /// One for each of the chart's rooms.
    pub boxes: Vec<Bounds>,
}

/// Tiles to units along one axis. It never reverses the order of two points.
struct Axis {
    /// Tiles and their units, ascending. There is at least one.
    knots: Vec<(f32, f32)>,
    /// Units a tile, beyond the knots.
    scale: f32,
}

impl Axis {
    /// The largest scale, up to `most`, at which the spans fit in `length` with each one stretched
    /// to at least `least`. They begin at 0, and overrun if no scale will do.
    fn fitted(spans: &[[f32; 2]], least: f32, length: f32, most: f32) -> Self {
        /// In tiles. An empty stretch takes no more space than this.
        const WIDEST_VOID: f32 = 24.0;
        let mut edges: Vec<f32> = spans.iter().flatten().copied().collect();
        edges.sort_by(f32::total_cmp);
        edges.dedup();
        let index = |edge: f32| edges.partition_point(|each| *each < edge);
        let spans: Vec<_> = spans.iter().map(|span| span.map(index)).collect();
        let lay = |scale: f32| {
            let mut units = vec![0.0; edges.len()];
            for end in 1..edges.len() {
                let ending = spans.iter().filter(|[from, to]| *to == end && from < to);
                let is_void = !spans.iter().any(|[from, to]| (from + 1..=*to).contains(&end));
                let tiles = edges[end] - edges[end - 1];
                let even =
                    units[end - 1] + if is_void { tiles.min(WIDEST_VOID) } else { tiles } * scale;
                // Measured from where the span's start will be once it is rounded down.
                units[end] =
                    ending.map(|[from, _]| f32::floor(units[*from]) + least).fold(even, f32::max);
            }
            units
        };
        let fits = |scale: f32| lay(scale).last().is_none_or(|end| end.floor() <= length);
        let (mut low, mut high) = (if fits(most) { most } else { most / 1024.0 }, most);
        for _ in 0..12 {
            let middle = (low + high) / 2.0;
            *(if fits(middle) { &mut low } else { &mut high }) = middle;
        }
        let units = lay(low).into_iter().map(f32::floor);
        Self { knots: edges.iter().copied().zip(units).collect(), scale: low }
    }

    fn place(&self, tile: f32) -> f32 {
        Self::along(self.knots.iter().copied(), tile, self.scale)
    }

    fn tile_at(&self, unit: f32) -> f32 {
        Self::along(self.knots.iter().map(|(tile, unit)| (*unit, *tile)), unit, 1.0 / self.scale)
    }

    fn along(knots: impl Iterator<Item = (f32, f32)> + Clone, at: f32, slope: f32) -> f32 {
        let before = knots.clone().take_while(|(from, _)| *from <= at).last();
        match (before, knots.clone().find(|(from, _)| *from > at)) {
            (Some(low), Some(high)) => low.1 + (high.1 - low.1) * (at - low.0) / (high.0 - low.0),
            (Some(end), None) | (None, Some(end)) => end.1 + (at - end.0) * slope,
            (None, None) => at,
        }
    }

    fn shift(&mut self, by: f32) {
        self.knots.iter_mut().for_each(|(_, unit)| *unit += by.round());
    }
}

impl<'a> Projection<'a> {
    pub fn new(chart: &'a Chart, size: Vec2, grain: Grain) -> Self {
        let (axes, gap) = match chart.zoom.tiles_a_dot() {
            Some(tiles) => (Self::even(chart, size, 1.0 / (tiles * grain.dots)), Vec2::ZERO),
            None => (Self::whole(chart, size, grain), grain.gap),
        };
        let place = |at: Vec2| vec2(axes[0].place(at.x), axes[1].place(at.y));
        let bounds = chart.rooms.iter().map(|plan| plan.bounds());
        let boxes = bounds.map(|own| Bounds { min: place(own.min), max: place(own.max) - gap });
        Self { boxes: boxes.collect(), chart, grain, size, axes }
    }

    fn even(chart: &Chart, size: Vec2, scale: Vec2) -> [Axis; 2] {
        let reach = (size / 2.0 - 1.0).max(Vec2::ZERO) / scale;
        let focus = chart.focus.clamp(chart.cursor - reach, chart.cursor + reach);
        let origin = (size / 2.0 - focus * scale).round();
        [0, 1].map(|axis| Axis { knots: vec![(0.0, origin[axis])], scale: scale[axis] })
    }

    fn whole(chart: &Chart, size: Vec2, grain: Grain) -> [Axis; 2] {
        /// How much more each axis may be enlarged than the other. Rooms are wide enough already.
        const STRETCH: Vec2 = vec2(1.25, 1.75);
        let stray = chart.marks.iter().filter(|mark| chart.room_at(mark.at).is_none());
        // Each has the space of a small room, whose far end is the gap.
        let stray = stray.map(|mark| Bounds::sized(mark.at - 0.3, Vec2::ONE));
        let all: Vec<Bounds> = chart.rooms.iter().map(|plan| plan.bounds()).chain(stray).collect();
        let fit = |axis: usize, dots_a_tile: f32| {
            let spans: Vec<_> = all.iter().map(|own| [own.min[axis], own.max[axis]]).collect();
            let (least, length) = (grain.least_room + grain.gap, size + grain.gap);
            Axis::fitted(&spans, least[axis], length[axis], dots_a_tile / grain.dots[axis])
        };
        let most = 1.0 / Zoom::Near.tiles_a_dot().unwrap_or(1.0);
        let alone = [0, 1].map(|axis| fit(axis, most).scale * grain.dots[axis]);
        [0, 1].map(|axis| {
            // An axis that is crowded has next to no scale, which must not squeeze the other.
            let mut own = fit(axis, most.min(alone[1 - axis].max(most / 8.0) * STRETCH[axis]));
            let spare = size[axis] + grain.gap[axis] - own.knots.last().map_or(0.0, |end| end.1);
            let to_cursor = size[axis] / 2.0 - own.place(chart.cursor[axis]);
            own.shift(if spare < 0.0 {
                to_cursor.clamp(spare, 0.0)
            } else {
                (spare / 2.0).floor()
            });
            own
        })
    }

    /// Whether rooms are too small to show much of what is in them.
    pub fn is_rough(&self) -> bool {
        const MOST_TILES_A_DOT: f32 = 2.6;
        let dots_a_tile = vec2(self.axes[0].scale, self.axes[1].scale) * self.grain.dots;
        self.chart.zoom == Zoom::Whole && dots_a_tile.min_element() < 1.0 / MOST_TILES_A_DOT
    }

    pub fn place(&self, tile: Vec2) -> Vec2 {
        match self.chart.room_at(tile) {
            Some(room) => carried(tile, self.chart.rooms[room].bounds(), self.boxes[room]),
            None => vec2(self.axes[0].place(tile.x), self.axes[1].place(tile.y)),
        }
    }

    pub fn tile_at(&self, place: Vec2) -> IVec2 {
        let tile = match self.boxes.iter().position(|own| own.contains(place)) {
            Some(room) => carried(place, self.boxes[room], self.chart.rooms[room].bounds()),
            None => vec2(self.axes[0].tile_at(place.x), self.axes[1].tile_at(place.y)),
        };
        tile.floor().as_ivec2()
    }

    /// What a part of the screen shows of a room.
    pub fn ground(&self, room: usize, part: Bounds) -> Ground {
        let (plan, own) = (&self.chart.rooms[room], self.boxes[room]);
        let tile = |place: Vec2| ((place - own.min) / own.size() * plan.size.as_vec2()) + 0.01;
        plan.ground(tile(part.min).as_ivec2(), tile(part.max).as_ivec2())
    }

    /// The middle of each symbol that shows. They are nudged apart, and the least are left out
    /// where there is no space.
    pub fn symbols(&self) -> Vec<(Vec2, Symbol)> {
        let (size, is_rough) = (self.grain.symbol, self.is_rough());
        let reach = if is_rough { ivec2(4, 2) } else { IVec2::ONE };
        let mut nudges: Vec<IVec2> = grid(-reach, reach + 1).collect();
        nudges.sort_by_key(|by| by.x.abs() * 2 + by.y.abs() * 3);
        let screen = Bounds::sized(Vec2::ZERO, self.size).grown(0.1 - size / 2.0);
        let mut placed: Vec<(Vec2, Symbol, Option<usize>)> = Vec::new();
        for mark in &self.chart.marks {
            let room = self.chart.room_at(mark.at);
            let within = room.filter(|_| is_rough).map(|room| self.boxes[room].grown(-size / 2.0));
            let wanted = self.snapped(self.place(mark.at));
            let wanted = within.map_or(wanted, |own| wanted.min(own.max).max(own.min));
            let is_told = placed.iter().any(|(at, own, its_room)| {
                (*own, *its_room) == (mark.symbol, room)
                    && (*at - wanted).abs().cmplt(4.0 * size).all()
            });
            if is_rough && (mark.symbol.is_detail() || is_told) {
                continue;
            }
            let is_free =
                |at: &Vec2| placed.iter().all(|(other, ..)| (*at - *other).abs().cmpge(size).any());
            let mut free = nudges.iter().map(|by| wanted + by.as_vec2() * size).filter(is_free);
            let inside = free
                .clone()
                .find(|at| within.is_none_or(|own| own.grown(Vec2::splat(0.1)).contains(*at)));
            let found = inside.or_else(|| free.next().filter(|_| mark.symbol.is_vital()));
            placed.extend(found.map(|at| (at, mark.symbol, room)));
        }
        let shown = placed.into_iter().filter(|(at, ..)| screen.contains(*at));
        shown.map(|(at, symbol, _)| (at, symbol)).collect()
    }

    /// What the cursor frames: a room when the whole region shows, and otherwise a symbol's place.
    pub fn cursor(&self) -> Bounds {
        let room = self.chart.room_at(self.chart.cursor).filter(|_| self.chart.zoom == Zoom::Whole);
        let point = Bounds::around(self.snapped(self.place(self.chart.cursor)), self.grain.symbol);
        room.map_or(point, |room| self.boxes[room])
    }

    fn snapped(&self, middle: Vec2) -> Vec2 {
        (middle - self.grain.symbol / 2.0 + 0.5).floor() + self.grain.symbol / 2.0
    }

    /// When the whole region shows, a line with one bend at most between each pair of rooms that
    /// are joined. It is drawn behind the rooms.
    pub fn corridors(&self) -> Vec<[Vec2; 3]> {
        let mut ways: Vec<_> = self.chart.ways.iter().collect();
        let pair = |[one, other]: [usize; 2]| (one.min(other), one.max(other));
        ways.retain(|way| way.rooms[0] != way.rooms[1] && self.chart.zoom == Zoom::Whole);
        ways.sort_by_key(|way| pair(way.rooms));
        ways.dedup_by_key(|way| pair(way.rooms));
        let corridor = |rooms: [usize; 2], door: Vec2| {
            let [one, other] = rooms.map(|room| self.boxes[room].grown(-self.grain.symbol / 2.0));
            let nearest = |own: Bounds, to: Vec2| to.min(own.max).max(own.min);
            let to = nearest(other, nearest(one, nearest(other, door)));
            let [from, to] = [nearest(one, to), to].map(|end| end.floor() + 0.5);
            let crossings = |bend: &Vec2| {
                let legs =
                    [from, to].map(|end| Bounds::between(end, *bend).grown(Vec2::splat(0.1)));
                self.boxes.iter().filter(|own| legs.iter().any(|leg| leg.overlaps(**own))).count()
            };
            let bends = [from.with_x(to.x), from.with_y(to.y)];
            [from, bends.into_iter().min_by_key(crossings).unwrap_or(from), to]
        };
        ways.iter().map(|way| corridor(way.rooms, self.place(way.ends[0]))).collect()
    }

    /// The dots of a line to the goal, and of one from a door under the cursor to where it leads.
    pub fn trails(&self) -> Vec<(Vec2, ColourRole)> {
        let (chart, screen) = (self.chart, Bounds::sized(Vec2::ZERO, self.size));
        let doors = chart.ways.iter().map(|way| (way.ends, ColourRole::Text));
        let doors = doors.filter(|(ends, _)| chart.zoom != Zoom::Whole && ends[0] == chart.cursor);
        let trails = doors.chain(chart.to_goal.map(|ends| (ends, Symbol::Goal.role())));
        let dots = trails.flat_map(|(ends, role)| {
            let [from, to] = ends.map(|end| self.place(end));
            let steps = ((to - from) / self.grain.stitch).length().min(1000.0) as i32;
            (1..steps).map(move |step| (from.lerp(to, step as f32 / steps as f32), role))
        });
        dots.filter(|(dot, _)| screen.contains(*dot)).collect()
    }

    /// Where rooms' names go, given the size of each and the `symbols`. A name lies in its room if
    /// it fits. The chosen room's and the player's may also lie in empty space beside it.
    pub fn labels(
        &self,
        size_of: impl Fn(&str) -> Vec2,
        symbols: &[(Vec2, Symbol)],
    ) -> Vec<(Bounds, usize)> {
        let (screen, rooms) = (Bounds::sized(Vec2::ZERO, self.size), &self.chart.rooms);
        let mut order: Vec<usize> = (0..rooms.len()).collect();
        order.sort_by_key(|room| (!rooms[*room].is_chosen, !rooms[*room].has_player));
        let mut taken: Vec<Bounds> =
            symbols.iter().map(|(at, _)| Bounds::around(*at, self.grain.symbol)).collect();
        let legs = self.corridors().into_iter().flat_map(|[from, bend, to]| {
            [from, to].map(|end| Bounds::between(end, bend).grown(Vec2::splat(0.4)))
        });
        let solid: Vec<Bounds> = legs.chain(self.boxes.iter().copied()).collect();
        if self.chart.zoom != Zoom::Whole {
            taken.push(self.cursor().grown(self.grain.symbol.with_y(0.0)));
        }
        let mut labels = Vec::new();
        for room in order.into_iter().filter(|room| self.boxes[*room].overlaps(screen)) {
            let (plan, whole) = (&rooms[room], self.boxes[room]);
            let min = whole.min.max(screen.min).round();
            let own = Bounds { min, max: whole.max.min(screen.max).round() };
            let (size, gap) = (size_of(&plan.name), self.grain.gap);
            let middle = (own.centre() - size / 2.0).floor();
            let columns = [middle.x, own.min.x, own.max.x - size.x];
            let row = |y: f32| columns.map(|x| vec2(x, y));
            let sides = [own.max.x + 2.0 * gap.x, own.min.x - size.x - 2.0 * gap.x];
            let [above, below] = [own.min.y - size.y, own.max.y].map(row);
            let beside = above.into_iter().chain(below).chain(sides.map(|x| vec2(x, middle.y)));
            let is_named = plan.is_chosen || plan.has_player || !self.is_rough();
            let beside = beside.map(|at| Bounds::sized(at, size)).filter(|label| {
                let clear = label.grown(gap.with_y(0.0));
                is_named && !solid.iter().any(|other| other.overlaps(clear))
            });
            let inside = [own.min.y, middle.y].into_iter().flat_map(row);
            let inside =
                inside.map(|at| Bounds::sized(at, size)).filter(|label| own.joined(*label) == own);
            let found = beside.chain(inside).find(|label| {
                screen.joined(*label) == screen && !taken.iter().any(|other| other.overlaps(*label))
            });
            taken.extend(found.map(|label| label.grown(gap.with_y(0.0))));
            labels.extend(found.map(|label| (label, room)));
        }
        labels
    }
}

/// The point that is to `onto` as `point` is to `from`.
fn carried(point: Vec2, from: Bounds, onto: Bounds) -> Vec2 {
    onto.min + (point - from.min) / from.size() * onto.size()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_room_keeps_its_least_size_beside_a_vast_one() {
        let spans = [[0.0, 900.0], [900.0, 905.0], [905.0, 910.0]];
        let axis = Axis::fitted(&spans, 4.0, 77.0, 0.5);
        let [vast, small, last] = spans.map(|span| span.map(|edge| axis.place(edge)));
        assert_eq!((vast[0], small[1] - small[0], last[1]), (0.0, 4.0, 77.0));
        assert_eq!(axis.tile_at(axis.place(450.0)).round(), 450.0);
    }
}
