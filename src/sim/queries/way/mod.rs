//! The way that the fairy leads along. It is a rough model of what the player can do, quick enough
//! to be worked out on the tick that she is asked.

mod ground;
mod search;
mod signals;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use glam::Vec2;

use self::ground::Ground;
use self::search::{Aim, Search};
use self::signals::Possible;
use super::reach::lock_on;
use crate::base::ids::RoomId;
use crate::base::units::TILE;
use crate::content::Content;
use crate::content::room::{Exit, Lock, Room};
use crate::content::rules::Test;
use crate::model::gear::Ability;
use crate::model::place::Place;
use crate::sim::state::State;

/// A player who is this near a switch, or the start of a puzzle, is shown what lies past it.
const ARRIVED: f32 = 2.5 * TILE;
/// Keeps the answer to a way that does not exist from stalling the game.
const MOST_ROOMS_SEARCHED: usize = 48;

/// Places in this room, a tile apart or less, from the player onward.
#[derive(Clone, Debug)]
pub struct Route {
    pub points: Vec<Vec2>,
    /// If not, no way on foot was found, and it only keeps out of the walls.
    #[cfg_attr(not(test), expect(dead_code, reason = "the bot holds her to it"))]
    pub can_be_walked: bool,
}

/// To `place` if that can be reached here, and otherwise to the exit that begins the way to it. It
/// stops short at a switch or a puzzle that stands in the way.
pub fn route_to(state: &State, place: &Place, content: &Content) -> Option<Route> {
    let (room, from) = (&state.room.layout, state.avatar.player.at);
    let doors = Doors { state, content };
    let hops = doors.hops_to(&place.room);
    if let Some(aim) = doors.first_aim(place, &hops) {
        return Some(Route {
            points: on_foot(room, from, aim, state, content)?,
            can_be_walked: true,
        });
    }
    let exits = doors.open_in(room.id.clone()).filter(|exit| hops.contains_key(&exit.to_room));
    let aim = match place.room == room.id {
        true => Aim::near(place.at),
        false => Aim::of_exit(exits.min_by_key(|exit| hops[&exit.to_room])?),
    };
    let ground = Ground::of(room, Possible::ANY, state, content);
    Some(Route { points: Search::flying(&ground, from).path_to(aim)?, can_be_walked: false })
}

/// A door that opens while something beside it is tethered counts as open to a player with Tether.
pub fn can_take(state: &State, room: &RoomId, exit: &Exit, content: &Content) -> bool {
    let takes_tether = |lock: &Lock| {
        let mut tests = lock.opens_when.iter().flatten().flat_map(|each| &each.get_ref().0);
        lock.opens_when.is_some() && tests.all(|test| matches!(test, (Test::Tethered(_), true)))
    };
    let kit = &state.profile.kit;
    exit.needs.as_ref().is_none_or(|gear| kit.owns(gear))
        && lock_on(state, room, exit, content)
            .is_none_or(|lock| takes_tether(lock) && kit.can(Ability::Tether))
}

struct Doors<'a> {
    state: &'a State,
    content: &'a Content,
}

impl<'a> Doors<'a> {
    fn open_in(&self, room: RoomId) -> impl Iterator<Item = &'a Exit> + use<'a> {
        let Self { state, content } = *self;
        let exits = content.outline(&room).into_iter().flat_map(|room| &room.exits);
        exits.filter(move |exit| can_take(state, &room, exit, content))
    }

    /// How many doors each room is from `goal`.
    fn hops_to(&self, goal: &RoomId) -> BTreeMap<RoomId, usize> {
        let mut comes_from: BTreeMap<&RoomId, Vec<&RoomId>> = BTreeMap::new();
        for room in self.content.outlines() {
            for exit in self.open_in(room.id.clone()) {
                comes_from.entry(&exit.to_room).or_default().push(&room.id);
            }
        }
        let (mut hops, mut ahead) = (BTreeMap::new(), VecDeque::from([(goal, 0)]));
        while let Some((room, count)) = ahead.pop_front() {
            if !hops.contains_key(room) {
                hops.insert(room.clone(), count);
                ahead.extend(comes_from.get(room).into_iter().flatten().map(|id| (*id, count + 1)));
            }
        }
        hops
    }

    /// Where to make for in this room, so that each room on the way can be crossed.
    fn first_aim(&self, place: &Place, hops: &BTreeMap<RoomId, usize>) -> Option<Aim> {
        let Self { state, content } = *self;
        let mut ahead = vec![(0, state.room.layout.clone(), state.avatar.player.at, None)];
        let mut seen = BTreeSet::new();
        for _ in 0..MOST_ROOMS_SEARCHED {
            let length = |index: &usize| {
                let (gone, room, ..) = &ahead[*index];
                hops.get(&room.id).map(|left| (gone + left, *left))
            };
            let (gone, room, from, first) = ahead.remove((0..ahead.len()).min_by_key(length)?);
            let (_, search) = explore(&room, from, None, state, content);
            if room.id == place.room && search.reaches(Aim::near(place.at)) {
                return first.or(Some(Aim::near(place.at)));
            }
            for exit in self.open_in(room.id.clone()) {
                let aim = Aim::of_exit(exit);
                if hops.contains_key(&exit.to_room)
                    && search.reaches(aim)
                    && seen.insert((&exit.to_room, &exit.to_exit))
                    && let Ok(next) = content.room(&exit.to_room)
                    && let Some(arrival) = next.exits.iter().find(|own| own.id == exit.to_exit)
                {
                    ahead.push((gone + 1, next.clone(), arrival.at, first.or(Some(aim))));
                }
            }
        }
        None
    }
}

/// Works every switch that can be reached but `spared`, and then those that this brings in reach.
fn explore(
    room: &Room,
    from: Vec2,
    spared: Option<usize>,
    state: &State,
    content: &Content,
) -> (Ground, Search) {
    let mut possible = Possible::now(room, state, content);
    loop {
        let ground = Ground::of(room, possible, state, content);
        let search = Search::on_foot(&ground, from);
        let worked = ground.switches.iter().filter(|switch| {
            Some(switch.signal) != spared && search.place_to_work(switch, &ground).is_some()
        });
        let wider = possible.with(worked.map(|switch| switch.signal), room);
        if wider == possible {
            return (ground, search);
        }
        possible = wider;
    }
}

fn on_foot(
    room: &Room,
    from: Vec2,
    aim: Aim,
    state: &State,
    content: &Content,
) -> Option<Vec<Vec2>> {
    let ground = Ground::of(room, Possible::now(room, state, content), state, content);
    let as_it_is = Search::on_foot(&ground, from);
    if as_it_is.reaches(aim) {
        return as_it_is.path_on(&ground, aim);
    }
    let is_needed = |signal| !explore(room, from, Some(signal), state, content).1.reaches(aim);
    let switches = ground.switches.iter().filter_map(|switch| {
        let mut path = as_it_is.path_on(&ground, as_it_is.place_to_work(switch, &ground)?)?;
        // She flies the last of the way to one that takes a Bolt.
        let last = *path.last()?;
        if switch.scouted_from.is_some() {
            let flight = Search::flying(&ground.unshuttered(), last).path_to(Aim::near(switch.at));
            path.extend(flight.into_iter().flatten().skip(1));
            return is_needed(switch.signal).then_some(path);
        }
        let steps = (last.distance(switch.at) / TILE).ceil();
        let arrives = steps <= 2.0 || ground.terrain.is_clear(last, switch.at, |_| false);
        let rest = (1..=steps as u32).map(|step| last.lerp(switch.at, step as f32 / steps));
        path.extend(rest.filter(|_| arrives));
        (switch.at.distance(from) > ARRIVED && is_needed(switch.signal)).then_some(path)
    });
    switches.min_by_key(Vec::len).or_else(|| {
        let (ground, search) = explore(room, from, None, state, content);
        search.path_on(&ground, aim)
    })
}
