//! The sheets of the map, one for each region, and what the player knows to mark on each.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use glam::{IVec2, Vec2};

use super::Context;
use crate::base::geometry::Bounds;
use crate::base::units::TILE;
use crate::content::outline::Outline;
use crate::content::room::{self, Exit};
use crate::model::place::Place;
use crate::scene::chart::{Mark, Symbol, Way};
use crate::sim::queries::goal::goal;
use crate::sim::queries::reach::lock_on;
use crate::sim::queries::way::can_take;

pub struct Sheet<'a> {
    pub name: String,
    /// Those that are explored or mapped, from west to east, beginning at the player's own. There
    /// is at least one.
    pub rooms: Vec<&'a Outline>,
}

/// From the highest down.
pub fn sheets<'a>(context: &Context<'a>) -> Vec<Sheet<'a>> {
    let (profile, content) = (&context.world.profile, context.content);
    let here = context.world.room.id();
    let is_charted = |room: &&Outline| {
        let is_known = profile.explored.contains_key(&room.id)
            || profile.has_maps_of(room.region.as_ref(), content);
        room.id == *here || (is_known && room.chart_at.is_some())
    };
    // A room that has no place in the city has a sheet to itself.
    let mut regions: BTreeMap<_, Vec<&Outline>> = BTreeMap::new();
    for room in content.outlines().filter(is_charted) {
        regions.entry(room.chart_at.map(|_| room.region.as_ref())).or_default().push(room);
    }
    let mut sheets: Vec<Sheet> = Vec::new();
    for mut rooms in regions.into_values() {
        rooms.sort_by_key(|room| corner(room).to_array());
        let own = rooms.iter().position(|room| room.id == *here).unwrap_or(0);
        rooms.rotate_left(own);
        sheets.push(Sheet { name: sheet_name(rooms[0], context), rooms });
    }
    sheets.sort_by_key(|sheet| sheet.rooms.iter().map(|room| corner(room).y).min());
    sheets
}

fn sheet_name(room: &Outline, context: &Context) -> String {
    let Some(id) = room.chart_at.and(room.region.as_ref()) else { return room.name.clone() };
    let name = context.content.game.regions[id].name.as_ref();
    name.map_or_else(|| id.to_string(), ToString::to_string)
}

pub fn corner(room: &Outline) -> IVec2 {
    room.chart_at.unwrap_or_default()
}

pub fn bounds(room: &Outline) -> Bounds {
    Bounds::sized(corner(room).as_vec2(), room.size.as_vec2())
}

/// Where the middle of something that stands at `feet` is on the chart.
pub fn charted(room: &Outline, feet: Vec2) -> Vec2 {
    corner(room).as_vec2() + feet / TILE - Vec2::Y
}

impl Sheet<'_> {
    /// Whether a room belongs here, charted or not.
    fn covers(&self, room: &Outline) -> bool {
        let own = self.rooms[0];
        room.id == own.id
            || (room.chart_at.and(own.chart_at).is_some() && room.region == own.region)
    }

    pub fn player(&self, context: &Context) -> Option<Vec2> {
        let (room, world) = (self.rooms[0], context.world);
        let inside = bounds(room).grown(Vec2::splat(-0.25));
        let at = charted(room, world.avatar.player.at).min(inside.max).max(inside.min);
        (room.id == *world.room.id()).then_some(at)
    }

    pub fn locate(&self, place: &Place, context: &Context) -> Option<Vec2> {
        let room = context.content.outline(&place.room).filter(|room| self.covers(room))?;
        Some(charted(room, place.at))
    }

    /// The index of the room that holds a point, or else of the nearest.
    pub fn nearest_room(&self, at: Vec2) -> usize {
        let distance = |index: &usize| {
            let own = bounds(self.rooms[*index]);
            (!own.contains(at), at.clamp(own.min, own.max).distance(at) as u32)
        };
        (0..self.rooms.len()).min_by_key(distance).unwrap_or(0)
    }

    /// The reverse of `locate`.
    pub fn place_of(&self, at: Vec2) -> Place {
        let room = self.rooms[self.nearest_room(at)];
        Place::new(&room.id, ((at - charted(room, Vec2::ZERO)) * TILE).round())
    }

    /// The most important first.
    pub fn marks(&self, context: &Context) -> Vec<Mark> {
        let (profile, content) = (&context.world.profile, context.content);
        let (words, mut marks) = (&content.words.map, Vec::new());
        let mut add = |at: Option<Vec2>, symbol, name: &str| {
            marks.extend(at.map(|at| Mark { at, symbol, name: name.to_owned() }))
        };
        let locate = |place: &Place| self.locate(place, context);
        add(self.player(context), Symbol::Player, &words.you);
        if let Some(goal) = goal(context.world, content) {
            let place = Place::new(&goal.room, goal.at);
            match locate(&place) {
                None => add(self.last_exit_to(&place, context), Symbol::Goal, &words.way_to_goal),
                here => add(here, Symbol::Goal, &words.goal),
            }
        }
        if let Some(corpse) = &profile.records.corpse {
            add(locate(&corpse.place), Symbol::Corpse, &words.corpse);
        }
        for pin in &profile.map.pins {
            let name = words.pin_named.with(&[("shape", &words.shapes[&pin.shape])]);
            add(locate(&pin.place), Symbol::Pin(pin.shape), &name);
        }
        for stone in &profile.records.rune_stones {
            add(locate(stone), Symbol::RuneStone, &words.rune_stone);
        }
        for (id, place) in &profile.story.belongings.placed {
            let name = content.story.things.get(id).map_or(&words.item, |thing| &thing.name);
            add(locate(place), Symbol::Item, name);
        }
        for room in &self.rooms {
            let seen = |at: Vec2| profile.has_explored(&room.id, at).then(|| charted(room, at));
            room.lanterns.iter().for_each(|at| add(seen(*at), Symbol::Lantern, &words.lantern));
            for beacon in room.beacons.iter().filter(|each| profile.beacons.contains(&each.id)) {
                add(Some(charted(room, beacon.at)), Symbol::Beacon(beacon.colour), &beacon.name);
            }
            for exit in &room.exits {
                if let Some((symbol, name)) = self.exit_mark(room, exit, context) {
                    add(seen(exit.at), symbol, &name);
                }
            }
        }
        marks.sort_by_key(|mark| mark.symbol.rank());
        marks
    }

    fn exit_mark(
        &self,
        room: &Outline,
        exit: &Exit,
        context: &Context,
    ) -> Option<(Symbol, String)> {
        let (world, content, words) = (context.world, context.content, &context.content.words.map);
        if lock_on(world, &room.id, exit, content).is_some() {
            return Some((Symbol::Locked, words.locked.to_string()));
        }
        if !world.profile.has_taken(&room.id, exit, content) {
            return Some((Symbol::Unexplored, words.unexplored.to_string()));
        }
        let beyond = content.outline(&exit.to_room)?;
        let to = |place: &str| words.door_to.with(&[("place", &place)]);
        match self.covers(beyond) {
            true => (exit.way == room::Way::Door).then(|| (Symbol::Door, to(&beyond.name))),
            false => Some((Symbol::Onward, to(&sheet_name(beyond, context)))),
        }
    }

    /// The stretch of the way to a goal on this sheet that the player has not walked.
    pub fn to_goal(&self, context: &Context) -> Option<[Vec2; 2]> {
        let goal = goal(context.world, context.content)?;
        let place = Place::new(&goal.room, goal.at);
        let to = self.locate(&place, context)?;
        Some([self.last_exit_to(&place, context)?, to])
    }

    /// The exit by which the way to a place leaves this sheet's visited rooms, if it does.
    fn last_exit_to(&self, place: &Place, context: &Context) -> Option<Vec2> {
        let (world, content) = (context.world, context.content);
        let is_known =
            |room: &Outline| self.covers(room) && world.profile.explored.contains_key(&room.id);
        let search = |heeds_locks: bool| {
            let mut seen = BTreeSet::from([world.room.id()]);
            let mut ahead = VecDeque::from([(content.outline(world.room.id())?, None)]);
            while let Some((room, way_out)) = ahead.pop_front() {
                if room.id == place.room {
                    return Some(way_out.filter(|_| !is_known(room)));
                }
                let is_open =
                    |exit: &&Exit| !heeds_locks || can_take(world, &room.id, exit, content);
                for exit in room.exits.iter().filter(is_open).filter(|to| seen.insert(&to.to_room))
                {
                    let way_out = is_known(room).then(|| charted(room, exit.at)).or(way_out);
                    ahead.extend(content.outline(&exit.to_room).map(|beyond| (beyond, way_out)));
                }
            }
            None
        };
        search(true).or_else(|| search(false)).flatten()
    }

    pub fn ways(&self, context: &Context) -> Vec<Way> {
        let way = |(from, exit): (usize, &Exit)| {
            let to = self.rooms.iter().position(|room| room.id == exit.to_room)?;
            let [room, beyond] = [from, to].map(|index| self.rooms[index]);
            let ends = [charted(room, exit.at), charted(beyond, beyond.exit(&exit.to_exit)?.at)];
            let is_taken = context.world.profile.has_taken(&room.id, exit, context.content);
            is_taken.then_some(Way { rooms: [from, to], ends })
        };
        let rooms = self.rooms.iter().enumerate();
        let exits =
            rooms.flat_map(|(index, room)| room.exits.iter().map(move |exit| (index, exit)));
        exits.filter_map(way).collect()
    }
}
