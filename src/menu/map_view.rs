//! Which part of the map is showing, and what each key and click does to it.

use glam::{Vec2, ivec2, vec2};

use super::map_sheet::{Sheet, bounds, sheets};
use super::{Command, Context};
use crate::base::geometry::Bounds;
use crate::base::named::Named;
use crate::base::units::TILE;
use crate::input::pointer::{Gesture, Hotspot, Pointer};
use crate::model::action::Action;
use crate::model::interface::MenuInput;
use crate::model::key::{Button, Key};
use crate::model::pin::{Pin, PinChange, PinShape};
use crate::scene::chart::{Mark, Zoom};

/// In dots: how far the cursor goes at a press, and how near something must be to be under it.
const STEP: f32 = 2.0;
const REACH: f32 = 1.25;

/// The default is the whole of the player's region, with the cursor on the player.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MapView {
    sheet: Option<usize>,
    cursor: Option<Vec2>,
    pub(super) zoom: Zoom,
    pub(super) focus: Vec2,
    /// The selected choice, while a pin is being chosen.
    pub(super) picking: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MapInput {
    Usual(MenuInput),
    /// Inward is 1, and outward -1.
    Zoom(i32),
    Turn(i32),
    Point(Pointer),
}

impl MapInput {
    /// These keys work on the map however the actions are bound.
    pub fn of_key(key: Key) -> Option<Self> {
        match key {
            Key::Char('+' | '=') | Key::PageUp | Key::Pad(Button::RightTrigger) => {
                Some(Self::Zoom(1))
            }
            Key::Char('-') | Key::PageDown | Key::Pad(Button::LeftTrigger) => Some(Self::Zoom(-1)),
            Key::Tab | Key::Pad(Button::RightBumper) => Some(Self::Turn(1)),
            Key::Pad(Button::LeftBumper) => Some(Self::Turn(-1)),
            _ => MenuInput::of_key(key).map(Self::Usual),
        }
    }

    pub fn of_action(action: Action) -> Option<Self> {
        match action {
            Action::StanceUp => Some(Self::Zoom(1)),
            Action::Stance => Some(Self::Zoom(-1)),
            Action::NextTarget => Some(Self::Turn(1)),
            _ => MenuInput::of_action(action).map(Self::Usual),
        }
    }
}

/// What is in the view, worked out afresh.
pub struct Shown<'a> {
    pub names: Vec<String>,
    pub index: usize,
    pub sheet: Sheet<'a>,
    pub marks: Vec<Mark>,
    pub cursor: Vec2,
}

impl Shown<'_> {
    fn extent(&self) -> Bounds {
        let marks = self.marks.iter().map(|mark| Bounds::around(mark.at, Vec2::ONE));
        let rooms = self.sheet.rooms.iter().map(|room| bounds(room));
        rooms.chain(marks).fold(bounds(self.sheet.rooms[0]), Bounds::joined)
    }

    pub fn room_under_cursor(&self) -> Option<usize> {
        self.sheet.rooms.iter().position(|room| bounds(room).contains(self.cursor))
    }

    /// The next room one way, or a mark that lies in none.
    fn next_stop(&self, way: Vec2) -> Option<Vec2> {
        let rooms: Vec<Bounds> = self.sheet.rooms.iter().map(|room| bounds(room)).collect();
        let strays =
            self.marks.iter().filter(|mark| !rooms.iter().any(|own| own.contains(mark.at)));
        let strays = strays.map(|mark| Bounds::around(mark.at, Vec2::ONE));
        let stops: Vec<Bounds> = rooms.iter().copied().chain(strays).collect();
        let here = stops.iter().copied().find(|own| own.contains(self.cursor));
        let here = here.unwrap_or(Bounds::around(self.cursor, Vec2::ONE));
        let (along, across) = (way.abs(), way.perp().abs());
        let cost = |stop: &Bounds| {
            let gap = (stop.min - here.max).max(here.min - stop.max);
            let aside = (stop.centre() - here.centre()).abs().dot(across);
            let apart = gap.max(Vec2::ZERO).dot(along + 4.0 * across) + 0.25 * aside;
            // One that is not wholly that way is a last resort.
            (gap.dot(along) < 0.0, apart as u32)
        };
        let ahead = stops.into_iter().filter(|stop| (stop.centre() - here.centre()).dot(way) > 0.0);
        ahead.min_by_key(cost).map(Bounds::centre)
    }
}

impl MapView {
    pub fn shown<'a>(&self, context: &Context<'a>) -> Shown<'a> {
        let mut sheets = sheets(context);
        let own = sheets.iter().position(|sheet| sheet.player(context).is_some());
        let index = self.sheet.filter(|index| *index < sheets.len()).or(own).unwrap_or(0);
        let names = sheets.iter().map(|sheet| sheet.name.clone()).collect();
        let sheet = sheets.swap_remove(index);
        let cursor = self.cursor.or(sheet.player(context));
        let cursor = cursor.unwrap_or(bounds(sheet.rooms[0]).centre());
        Shown { names, index, marks: sheet.marks(context), sheet, cursor }
    }

    /// When the whole region shows, the cursor is over all of a room.
    pub fn is_over(&self, at: Vec2, shown: &Shown) -> bool {
        match (self.zoom.tiles_a_dot(), shown.room_under_cursor()) {
            (None, Some(room)) => bounds(shown.sheet.rooms[room]).contains(at),
            (tiles, _) => {
                let tiles = tiles.or(Zoom::Far.tiles_a_dot()).unwrap_or(1.0);
                (at - shown.cursor).abs().max_element() <= REACH * tiles
            }
        }
    }

    /// The index of the nearest pin that the cursor is over.
    fn pin_under_cursor(&self, shown: &Shown, context: &Context) -> Option<usize> {
        let pins = context.world.profile.map.pins.iter().enumerate();
        pins.filter_map(|(index, pin)| Some((index, shown.sheet.locate(&pin.place, context)?)))
            .filter(|(_, at)| self.is_over(*at, shown))
            .min_by_key(|(_, at)| at.distance_squared(shown.cursor) as u32)
            .map(|(index, _)| index)
    }

    /// What can be done at the cursor, which is nothing once every pin is in use elsewhere.
    pub fn pin_choices(&self, shown: &Shown, context: &Context) -> Vec<PinChange> {
        let (notes, under) = (&context.world.profile.map, self.pin_under_cursor(shown, context));
        let spare =
            notes.has_spare_pin(context.content).then(|| shown.sheet.place_of(shown.cursor));
        let Some(place) = under.map(|index| notes.pins[index].place.clone()).or(spare) else {
            return Vec::new();
        };
        let put = |shape: &PinShape| PinChange::Put(Pin { shape: *shape, place: place.clone() });
        under.map(PinChange::Remove).into_iter().chain(PinShape::ALL.iter().map(put)).collect()
    }

    /// Whether it would close the map.
    pub fn is_closed_by(&self, input: MapInput) -> bool {
        match input {
            MapInput::Point(Pointer { gesture: Gesture::Click, over, .. }) => {
                over == Some(Hotspot::Close)
            }
            MapInput::Point(Pointer { gesture: Gesture::RightDown, .. })
            | MapInput::Usual(MenuInput::Back) => self.picking.is_none(),
            _ => false,
        }
    }

    pub fn heed(&mut self, input: MapInput, context: &Context) -> Option<Command> {
        let mut shown = self.shown(context);
        if let Some(selected) = self.picking {
            return self.pick(selected, input, self.pin_choices(&shown, context));
        }
        match input {
            MapInput::Usual(MenuInput::Confirm) => self.picking = Some(0),
            MapInput::Usual(MenuInput::Left) => self.step(-Vec2::X, &shown, context),
            MapInput::Usual(MenuInput::Right) => self.step(Vec2::X, &shown, context),
            MapInput::Usual(MenuInput::Up) => self.step(-Vec2::Y, &shown, context),
            MapInput::Usual(MenuInput::Down) => self.step(Vec2::Y, &shown, context),
            MapInput::Zoom(by) => self.zoom_by(by, &shown, context),
            MapInput::Turn(by) => {
                let count = shown.names.len() as i32;
                self.turn_to((shown.index as i32 + by).rem_euclid(count) as usize);
            }
            MapInput::Point(Pointer { gesture, over, .. }) => {
                let at = match over {
                    Some(Hotspot::Tile(x, y)) => Some(ivec2(x, y).as_vec2() + 0.5),
                    Some(Hotspot::Entry(room)) => {
                        shown.sheet.rooms.get(room).map(|room| bounds(room).centre())
                    }
                    _ => None,
                };
                match (gesture, over, at) {
                    (Gesture::Click, Some(Hotspot::Tab(index)), _) => self.turn_to(index),
                    (Gesture::Click, _, Some(at)) if at == shown.cursor => self.picking = Some(0),
                    (Gesture::Click, _, Some(at)) => self.move_to(at, &shown, context),
                    (Gesture::WheelUp | Gesture::WheelDown, ..) => {
                        self.move_to(at.unwrap_or(shown.cursor), &shown, context);
                        shown.cursor = self.cursor.unwrap_or(shown.cursor);
                        let by = if gesture == Gesture::WheelUp { 1 } else { -1 };
                        self.zoom_by(by, &shown, context);
                    }
                    _ => {}
                }
            }
            MapInput::Usual(MenuInput::Back) => {}
        }
        None
    }

    fn pick(&mut self, selected: usize, input: MapInput, all: Vec<PinChange>) -> Option<Command> {
        let count = all.len().max(1);
        let (picking, chosen) = match input {
            MapInput::Usual(MenuInput::Left | MenuInput::Up) => {
                (Some((selected + count - 1) % count), None)
            }
            MapInput::Usual(MenuInput::Right | MenuInput::Down) => {
                (Some((selected + 1) % count), None)
            }
            MapInput::Usual(MenuInput::Confirm) => (None, Some(selected)),
            MapInput::Usual(MenuInput::Back) => (None, None),
            MapInput::Point(Pointer { gesture, over, .. }) => match (gesture, over) {
                (Gesture::Move, Some(Hotspot::Pin(index))) => (Some(index.min(count - 1)), None),
                (Gesture::Click, Some(Hotspot::Pin(index))) => (None, Some(index)),
                (Gesture::Click | Gesture::RightDown, _) => (None, None),
                _ => return None,
            },
            MapInput::Zoom(_) | MapInput::Turn(_) => return None,
        };
        self.picking = picking;
        all.into_iter().nth(chosen?).map(Command::ChangePins)
    }

    fn turn_to(&mut self, sheet: usize) {
        *self = Self { sheet: Some(sheet), ..Self::default() };
    }

    fn step(&mut self, way: Vec2, shown: &Shown, context: &Context) {
        let to = match self.zoom.tiles_a_dot() {
            Some(tiles) => Some(shown.cursor + way * STEP * tiles),
            None => shown.next_stop(way),
        };
        self.move_to(to.unwrap_or(shown.cursor), shown, context);
    }

    /// The picture keeps still until the cursor nears its edge, and shows little that is beyond
    /// the region.
    fn move_to(&mut self, to: Vec2, shown: &Shown, context: &Context) {
        const MARGIN: Vec2 = vec2(12.0, 6.0);
        let inside = shown.extent().grown(Vec2::splat(-0.25));
        let cursor = to.clamp(inside.min, inside.max);
        let free = (dots_in_view(context) / 2.0 - MARGIN).max(Vec2::ZERO);
        let free = free * self.zoom.tiles_a_dot().unwrap_or(0.0);
        let middles = inside.grown(-free.min(inside.size() / 2.0));
        let focus = self.focus.max(middles.min).min(middles.max);
        (self.cursor, self.focus) = (Some(cursor), focus.clamp(cursor - free, cursor + free));
    }

    /// It passes over any zoom that would show no less than the whole region does.
    fn zoom_by(&mut self, by: i32, shown: &Shown, context: &Context) {
        let is_offered = |zoom: &Zoom| {
            let holds_all =
                |tiles| shown.extent().size().cmple(dots_in_view(context) * tiles).all();
            *zoom == Zoom::Close || !zoom.tiles_a_dot().is_some_and(holds_all)
        };
        let mut all = Zoom::ALL;
        if by < 0 {
            all.reverse();
        }
        let mut onward = all.into_iter().skip_while(|zoom| *zoom != self.zoom).skip(1);
        let Some(zoom) = onward.find(is_offered) else { return };
        // What is under the cursor stays where it is on the screen.
        let ratio =
            zoom.tiles_a_dot().zip(self.zoom.tiles_a_dot()).map_or(0.0, |(to, from)| to / from);
        (self.zoom, self.focus) = (zoom, shown.cursor + (self.focus - shown.cursor) * ratio);
        self.move_to(shown.cursor, shown, context);
    }
}

/// About how much of the screen the map has, without its frame and its lines of text.
fn dots_in_view(context: &Context) -> Vec2 {
    const DOT: f32 = TILE / 4.0;
    const AROUND: Vec2 = vec2(4.0, 10.0);
    (context.view_size / DOT - AROUND).max(Vec2::ONE)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::content::Content;

    #[test]
    fn no_two_shipped_rooms_overlap_and_the_arrows_reach_each_from_every_other() {
        let content = Content::shipped();
        for region in content.game.regions.keys() {
            let placed = content.outlines().filter(|room| room.chart_at.is_some());
            let rooms: Vec<_> =
                placed.filter(|room| room.region.as_ref() == Some(region)).collect();
            let sheet = Sheet { name: String::new(), rooms: rooms.clone() };
            let (names, marks) = Default::default();
            let mut shown = Shown { names, index: 0, sheet, marks, cursor: Vec2::ZERO };
            for (start, room) in rooms.iter().enumerate() {
                let overlapping = rooms.iter().filter(|other| bounds(other).overlaps(bounds(room)));
                assert_eq!(overlapping.count(), 1, "{} overlaps another", room.id);
                let (mut reached, mut ahead) = (BTreeSet::from([start]), vec![start]);
                while let Some(index) = ahead.pop() {
                    shown.cursor = bounds(rooms[index]).centre();
                    let ways = [Vec2::X, -Vec2::X, Vec2::Y, -Vec2::Y];
                    let stops = ways.into_iter().filter_map(|way| shown.next_stop(way));
                    let next = stops.map(|at| shown.sheet.nearest_room(at));
                    ahead.extend(next.filter(|index| reached.insert(*index)));
                }
                assert_eq!(reached.len(), rooms.len(), "from {}", room.id);
            }
        }
    }
}
