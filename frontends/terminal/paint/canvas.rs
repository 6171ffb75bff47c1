//! The picture before it becomes cells: two dots to a cell, each knowing what it is a part of.

use glam::{IVec2, Vec2, ivec2};
use ratatui::layout::Rect;

use super::super::detail::Detail;
use super::super::size::DOT;
use super::super::theme::Shading;
use crate::base::colour::Rgb;
use crate::base::geometry::{Facing, grid};
use crate::content::Tile;
use crate::content::picture::{Ink, Picture};
use crate::scene::fog::FogState;
use crate::scene::guard::Guard;
use crate::scene::{Layer, Sprite, View, pigment};

/// Back to front.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    #[default]
    Sky,
    Skyline,
    Wall,
    Prop,
    Sign,
    PasserBy,
    /// The bulk of solid ground.
    Ground,
    Ghost,
    Dust,
    Ladder,
    Lip,
    Hazard,
    /// Machines, objects and items.
    Fixture,
    /// Lanterns, and the marks of ways out.
    Landmark,
    Person,
    Enemy,
    /// What is sensed through the fog.
    Figure,
    Player,
    /// Beacons, the fairy, attacks, and their sparks.
    Shining,
}

impl Kind {
    /// The kind of a layer's sprites, which has the guard that the scene gives the layer.
    pub fn of_layer(layer: Layer) -> Self {
        match layer.guard() {
            Guard::None if layer == Layer::Ghost => Self::Ghost,
            Guard::None if layer == Layer::Scenery => Self::Prop,
            Guard::None => Self::PasserBy,
            Guard::Thing => Self::Fixture,
            Guard::Footing if layer == Layer::Water => Self::Ladder,
            Guard::Footing => Self::Lip,
            Guard::Vivid if layer == Layer::Person => Self::Person,
            Guard::Vivid => Self::Enemy,
            Guard::Player => Self::Player,
            Guard::Shining => Self::Shining,
        }
    }

    pub fn of_sprite(sprite: &Sprite) -> Self {
        if sprite.is_landmark { Self::Landmark } else { Self::of_layer(sprite.layer) }
    }

    /// The same for a part of a tile.
    pub fn of_tile(tile: Tile, is_lip: bool) -> Self {
        match (Guard::of_tile(tile, is_lip), tile) {
            (Guard::None, Tile::Air) => Self::Wall,
            (Guard::None, Tile::Platform) => Self::Prop,
            (Guard::None, _) => Self::Ground,
            (_, Tile::Hazard) => Self::Hazard,
            (_, Tile::Ladder) if !is_lip => Self::Ladder,
            _ => Self::Lip,
        }
    }

    pub fn guard(self) -> Guard {
        match self {
            Self::Ladder | Self::Lip => Guard::Footing,
            Self::Fixture => Guard::Thing,
            Self::Hazard | Self::Landmark | Self::Person | Self::Enemy => Guard::Vivid,
            Self::Player => Guard::Player,
            Self::Shining => Guard::Shining,
            _ => Guard::None,
        }
    }

    /// What the player must be able to see nearby, however dark it is.
    pub fn is_guarded(self) -> bool {
        self.guard().is_partly_spared()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Dot {
    pub colour: Rgb,
    pub kind: Kind,
    /// The least saturation that the drain leaves it.
    pub keeps_colour: f32,
}

/// A glyph drawn over a cell's dots.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub glyph: char,
    pub dot: Dot,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Patch {
    pub dots: [Dot; 2],
    pub mark: Option<Mark>,
    /// What line art shows here, in place of the dots of a wall or a prop.
    pub outline: Option<char>,
    /// What lamps add to the ambient light.
    pub lamplight: Rgb,
    /// Absent where there is no fog at all.
    pub fog: Option<FogState>,
}

impl Patch {
    pub fn kinds(&self) -> impl Iterator<Item = Kind> {
        let [upper, lower] = self.dots.map(|dot| dot.kind);
        [upper, lower, self.mark.map_or(upper, |mark| mark.dot.kind)].into_iter()
    }
}

/// Shares of light that are taken.
#[derive(Clone, Copy)]
pub struct Shades {
    scenery: f32,
    guarded: f32,
}

impl Shades {
    pub fn of(self, kind: Kind) -> f32 {
        match kind.guard() {
            Guard::None => self.scenery,
            Guard::Footing | Guard::Thing | Guard::Vivid => self.guarded,
            Guard::Player | Guard::Shining => 0.0,
        }
    }
}

/// Dots and cells are counted from the room's corner, not the screen's.
pub struct Canvas<'a> {
    pub view: &'a View,
    pub shading: &'a Shading,
    pub detail: &'a Detail,
    pub area: Rect,
    /// The first cell.
    pub corner: IVec2,
    pub size: IVec2,
    ambient: Rgb,
    patches: Vec<Patch>,
}

/// Where and how to put a picture.
#[derive(Clone, Copy)]
pub struct Stamp<'a> {
    pub picture: &'a Picture,
    pub frame: usize,
    /// Its top left dot.
    pub corner: IVec2,
    pub facing: Facing,
}

impl<'a> Stamp<'a> {
    /// A picture with the middle of its bottom edge at `at`, in px.
    pub fn standing(picture: &'a Picture, at: Vec2, facing: Facing, age: u64) -> Self {
        let size = Vec2::new(picture.width as f32 / 2.0, picture.height as f32);
        // An odd width is centred on the same dot that the camera rounds to, or it would shiver.
        let corner = nearest_dot(at) - size.as_ivec2();
        Self { picture, frame: picture.frame_at(age), corner, facing }
    }

    pub fn dots(self) -> impl Iterator<Item = (IVec2, Ink)> + 'a {
        grid(IVec2::ZERO, ivec2(self.picture.width, self.picture.height)).filter_map(move |own| {
            Some((self.corner + own, self.picture.pixel(self.frame, self.source_x(own.x), own.y)?))
        })
    }

    pub fn covers(self, at: IVec2) -> bool {
        let (own, Picture { width, height, .. }) = (at - self.corner, self.picture);
        (0..*width).contains(&own.x)
            && (0..*height).contains(&own.y)
            && self.picture.pixel(self.frame, self.source_x(own.x), own.y).is_some()
    }

    pub fn glyphs(self) -> impl Iterator<Item = (IVec2, char, Ink)> + 'a {
        grid(IVec2::ZERO, ivec2(self.picture.width, self.picture.height / 2)).filter_map(
            move |own| {
                let (glyph, ink) = self.picture.glyph(self.frame, self.source_x(own.x), own.y)?;
                let glyph = if self.facing == Facing::Left { mirrored(glyph) } else { glyph };
                Some((cell_of(self.corner + IVec2::Y) + own, glyph, ink))
            },
        )
    }

    fn source_x(self, x: i32) -> i32 {
        if self.facing == Facing::Left { self.picture.width - 1 - x } else { x }
    }
}

impl<'a> Canvas<'a> {
    pub fn new(view: &'a View, area: Rect, shading: &'a Shading, detail: &'a Detail) -> Self {
        let size = ivec2(area.width.into(), area.height.into());
        let patches = vec![Patch::default(); (size.x * size.y) as usize];
        let mut canvas = Self {
            view,
            shading,
            detail,
            area,
            corner: first_cell(view),
            size,
            ambient: view.ambient(),
            patches,
        };
        canvas.light_lamps();
        canvas
    }

    pub fn cells(&self) -> impl Iterator<Item = IVec2> + use<> {
        grid(self.corner, self.corner + self.size)
    }

    /// Row by row.
    pub fn patches(&self) -> impl Iterator<Item = (IVec2, &Patch)> {
        self.cells().zip(&self.patches)
    }

    pub fn patches_mut(&mut self) -> impl Iterator<Item = (IVec2, &mut Patch)> {
        self.cells().zip(&mut self.patches)
    }

    /// The dots from `min` up to `max` that are on screen.
    pub fn dots_within(&self, min: IVec2, max: IVec2) -> impl Iterator<Item = IVec2> + use<> {
        let tall = ivec2(1, 2);
        grid(min.max(self.corner * tall), max.min((self.corner + self.size) * tall))
    }

    pub fn shows(&self, stamp: Stamp) -> bool {
        let size = ivec2(stamp.picture.width, stamp.picture.height);
        self.dots_within(stamp.corner, stamp.corner + size).next().is_some()
    }

    pub fn patch(&self, cell: IVec2) -> Option<&Patch> {
        self.index(cell).map(|index| &self.patches[index])
    }

    pub fn patch_mut(&mut self, cell: IVec2) -> Option<&mut Patch> {
        self.index(cell).map(|index| &mut self.patches[index])
    }

    pub fn dot(&self, at: IVec2) -> Option<Dot> {
        self.patch(cell_of(at)).map(|patch| patch.dots[half_of(at)])
    }

    /// Replaces a dot, and with it any glyph over its cell.
    pub fn put(&mut self, at: IVec2, dot: Dot) {
        if let Some(patch) = self.patch_mut(cell_of(at)) {
            (patch.dots[half_of(at)], patch.mark) = (dot, None);
        }
    }

    pub fn mark(&mut self, cell: IVec2, glyph: char, colour: Rgb, kind: Kind) {
        if let Some(patch) = self.patch_mut(cell) {
            patch.mark = Some(Mark { glyph, dot: Dot::new(colour, kind) });
        }
    }

    /// Darkens a dot that is behind `kind` until it cannot be mistaken for it.
    pub fn push_back(&mut self, at: IVec2, kind: Kind, most_luma: f32) {
        let Some(patch) = self.patch_mut(cell_of(at)) else { return };
        let marked = patch.mark.as_mut().map(|mark| &mut mark.dot);
        for dot in [&mut patch.dots[half_of(at)]].into_iter().chain(marked) {
            if dot.kind < kind {
                dot.colour = dot.colour.no_brighter_than(most_luma);
            }
        }
    }

    /// An ink, by the light that falls on something of `kind` in a cell.
    #[inline]
    pub fn shown(&self, cell: IVec2, ink: Ink, kind: Kind, lit: bool) -> Rgb {
        let light = self.ambient + self.patch(cell).map_or(Rgb::BLACK, |patch| patch.lamplight);
        let light = match kind.guard() {
            Guard::None => light,
            Guard::Footing | Guard::Thing => {
                light.clamped().mix(Rgb::WHITE, self.shading.footing_light.0)
            }
            Guard::Vivid | Guard::Player | Guard::Shining => Rgb::WHITE,
        };
        pigment::shown(ink, light, lit, kind.guard(), self.shading.shadow_lift.0)
    }

    pub fn paint(&mut self, at: IVec2, ink: Ink, kind: Kind, lit: bool) {
        self.put(at, Dot::new(self.shown(cell_of(at), ink, kind, lit), kind));
    }

    pub fn write(&mut self, cell: IVec2, glyph: char, ink: Ink, kind: Kind, lit: bool) {
        self.mark(cell, glyph, self.shown(cell, ink, kind, lit), kind);
    }

    pub fn stamp(&mut self, stamp: Stamp, kind: Kind, lit: bool) {
        self.stamp_where(stamp, kind, lit, |_, _| true);
    }

    /// Only in the cells that it `may_cover`.
    pub fn stamp_where(
        &mut self,
        stamp: Stamp,
        kind: Kind,
        lit: bool,
        may_cover: impl Fn(&Self, IVec2) -> bool,
    ) {
        for (at, ink) in stamp.dots() {
            if may_cover(self, cell_of(at)) {
                self.paint(at, ink, kind, lit);
            }
        }
        for (cell, glyph, ink) in stamp.glyphs() {
            if may_cover(self, cell) {
                self.write(cell, glyph, ink, kind, lit);
            }
        }
    }

    /// Where a position in px is on the screen. It may be beyond the edge.
    pub fn on_screen(&self, at: Vec2) -> IVec2 {
        cell_of(nearest_dot(at)) - self.corner + ivec2(self.area.x.into(), self.area.y.into())
    }

    /// The cell of the screen that holds a position, where `on_screen` gives the nearest to stand on.
    pub fn cell_on_screen(&self, at: Vec2) -> IVec2 {
        self.on_screen(at - DOT / 2.0)
    }

    /// What the vignette takes from a cell, in whole steps so that few change as the player moves.
    pub fn shades(&self, cell: IVec2, patch: &Patch) -> Shades {
        let (grade, at) = (&self.view.grade, middle_of(cell));
        let steps = self.detail.vignette_steps.0 as f32;
        let stepped = |shade: f32| (shade * steps + 0.01) as i32 as f32 / steps;
        let scenery = stepped(grade.shade_at(at));
        let is_guarded = scenery > 0.0 && patch.kinds().any(Kind::is_guarded);
        Shades {
            scenery,
            guarded: if is_guarded { stepped(grade.guarded_shade_at(at)) } else { 0.0 },
        }
    }

    /// A dot's colour after the drain, a hit's flash and a room's fade.
    pub fn drained(&self, dot: Dot, saturation: f32) -> Rgb {
        let vital = self.view.grade.tone.vital;
        let colour = match dot.kind {
            Kind::Shining => dot.colour,
            kind if vital != 1.0 && kind.is_guarded() => {
                dot.colour.brightened(vital).saturated(saturation.max(dot.keeps_colour))
            }
            _ => dot.colour.saturated(saturation.max(dot.keeps_colour)),
        };
        if self.view.flash == 0.0 && self.view.fade == 0.0 {
            return colour;
        }
        colour.mix(Rgb::WHITE, self.view.flash) * (1.0 - self.view.fade)
    }

    fn index(&self, cell: IVec2) -> Option<usize> {
        let own = cell - self.corner;
        (own.cmpge(IVec2::ZERO).all() && own.cmplt(self.size).all())
            .then(|| (own.y * self.size.x + own.x) as usize)
    }

    fn light_lamps(&mut self) {
        let rings = self.detail.lamp_steps.0 as f32;
        let strength = self.view.darkness() * self.shading.lamp_strength.0;
        for light in self.view.lights.iter().filter(|_| strength > 0.0) {
            let (first, last) =
                (nearest_dot(light.at - light.radius), nearest_dot(light.at + light.radius));
            for cell in grid(
                cell_of(first).max(self.corner),
                (cell_of(last) + 1).min(self.corner + self.size),
            ) {
                let near = (1.0 - middle_of(cell).distance(light.at) / light.radius).max(0.0);
                let share = in_steps(near * near, rings);
                if let Some(patch) = self.patch_mut(cell) {
                    patch.lamplight = patch.lamplight + light.colour * (share * strength);
                }
            }
        }
    }
}

impl Dot {
    pub fn new(colour: Rgb, kind: Kind) -> Self {
        let keeps_colour = if matches!(kind.guard(), Guard::Vivid | Guard::Player) {
            Guard::VIVID_COLOUR
        } else {
            0.0
        };
        Self { colour, kind, keeps_colour }
    }
}

/// Rounding the camera and the player apart would make the player shiver by a column while both
/// move, so the camera is rounded relative to the player, except where a room's edge stops it.
fn first_cell(view: &View) -> IVec2 {
    let plain = nearest_dot(view.corner).x;
    let last = nearest_dot(view.stage.terrain.size() - view.size).x;
    let following = nearest_dot(view.focus).x - nearest_dot(view.focus - view.corner).x;
    let column = if (1..last).contains(&plain) { following.clamp(0, last) } else { plain };
    ivec2(column, (view.corner.y / (2.0 * DOT)).round() as i32)
}

/// The nearest of so many steps. `f32::round` is a call into the C library on most x86 builds.
pub fn in_steps(share: f32, steps: f32) -> f32 {
    (share * steps + 0.5f32.copysign(share)) as i32 as f32 / steps
}

pub fn nearest_dot(at: Vec2) -> IVec2 {
    (at / DOT + 0.5).floor().as_ivec2()
}

pub fn cell_of(dot: IVec2) -> IVec2 {
    ivec2(dot.x, dot.y.div_euclid(2))
}

/// The middle of a cell, in px.
pub fn middle_of(cell: IVec2) -> Vec2 {
    (cell.as_vec2() + 0.5) * Vec2::new(DOT, 2.0 * DOT)
}

fn half_of(dot: IVec2) -> usize {
    dot.y.rem_euclid(2) as usize
}

fn mirrored(glyph: char) -> char {
    const PAIRS: [(char, char); 11] = [
        ('←', '→'),
        ('/', '\\'),
        ('(', ')'),
        ('<', '>'),
        ('┌', '┐'),
        ('└', '┘'),
        ('├', '┤'),
        ('╭', '╮'),
        ('╰', '╯'),
        ('╟', '╢'),
        ('▌', '▐'),
    ];
    let mut both_ways = PAIRS.iter().flat_map(|&(one, other)| [(one, other), (other, one)]);
    both_ways.find(|(from, _)| *from == glyph).map_or(glyph, |(_, to)| to)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::named::Named;

    #[test]
    fn a_kind_has_the_guard_that_the_scene_asks_for() {
        use Layer::*;
        for layer in [PasserBy, Fixture, Thing, Person, Ghost, Enemy, Beacon, Player, Attack, Fairy]
        {
            assert_eq!(Kind::of_layer(layer).guard(), layer.guard());
        }
        for (tile, is_lip) in Tile::ALL.iter().flat_map(|tile| [(*tile, false), (*tile, true)]) {
            assert_eq!(Kind::of_tile(tile, is_lip).guard(), Guard::of_tile(tile, is_lip));
        }
    }
}
