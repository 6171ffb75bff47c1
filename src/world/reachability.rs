//! Tests that the built-in rooms can be played, by trying manoeuvres from every standing spot.
//! It walks, and every jump is full height, so it asks nothing that press-only keys cannot do.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec2;

use super::{Place, World};
use crate::base::ids::RoomId;
use crate::content::Content;
use crate::input::action::{Action, Actions};

type Spot = (RoomId, i32, i32);

/// An action and the ticks between which it is held.
type Manoeuvre = Vec<(Action, std::ops::Range<u32>)>;

fn manoeuvres() -> Vec<Manoeuvre> {
    let mut all = vec![vec![(Action::Up, 0..500)], vec![(Action::Down, 0..500)]];
    for side in [Action::Left, Action::Right] {
        all.extend([8, 40].map(|until| vec![(side, 0..until)]));
        for (way, ticks) in [(Action::Up, 30), (Action::Down, 30), (Action::Down, 70)] {
            all.push(vec![(way, 0..ticks), (side, ticks..ticks + 30)]);
        }
        let steering = [0..0, 0..20, 0..35, 0..90, 15..90];
        all.extend(steering.map(|ticks| vec![(Action::Jump, 0..60), (side, ticks)]));
    }
    all
}

fn spot(world: &World) -> Spot {
    (world.room.clone(), (world.player.at.x / 24.0) as i32, world.player.at.y as i32)
}

/// The world once the player stands again, unless they were hurt on the way.
fn attempt(mut world: World, manoeuvre: &Manoeuvre, content: &Content) -> Option<World> {
    (world.visit, world.door_rest) = (None, 0);
    let at_least = match &manoeuvre[..] {
        [(Action::Left | Action::Right, ticks)] => ticks.end,
        _ => 8,
    };
    for tick in 0..600 {
        let mut actions = Actions::default();
        for (action, ticks) in manoeuvre.iter().filter(|(_, ticks)| ticks.contains(&tick)) {
            if tick == ticks.start { actions.press(*action) } else { actions.hold(*action) }
        }
        world.tick_body(actions, content);
        if world.health.hp < world.max_hp(content) {
            return None;
        }
        if tick >= at_least && world.player.is_grounded() {
            world.put_player_at(world.player.at, content);
            world.events.clear();
            world.explored.clear();
            return Some(world);
        }
    }
    None
}

#[test]
fn every_beacon_lantern_thing_and_exit_can_be_reached_and_nowhere_is_a_trap() {
    let content = Content::shipped();
    let background = content.game.default_background.get_ref().clone();
    let start = World::new(0, background, Place::start(content), content);
    let mut leads_here: BTreeMap<Spot, Vec<Spot>> = BTreeMap::from([(spot(&start), Vec::new())]);
    let (mut stood, mut untried) = (Vec::new(), vec![start.clone()]);
    while let Some(from) = untried.pop() {
        stood.push((from.room.clone(), from.player.at));
        for to in manoeuvres().iter().filter_map(|each| attempt(from.clone(), each, content)) {
            let sources = leads_here.entry(spot(&to)).or_default();
            untried.extend(sources.is_empty().then_some(to));
            sources.push(spot(&from));
        }
    }

    for room in content.rooms.values() {
        let (beacons, exits) = (room.beacons.iter().map(|b| b.at), room.exits.iter().map(|e| e.at));
        for thing in &room.things {
            let near = |feet: &Vec2| feet.distance(thing.at.get_ref().tiles_to_px()) < 28.0;
            let reached = stood.iter().any(|(id, feet)| *id == room.id && near(feet));
            assert!(reached, "nobody can stand by {}", thing.id.get_ref());
        }
        for at in beacons.chain(exits).chain(room.lanterns.iter().copied()) {
            let reached = stood.iter().any(|(id, feet)| *id == room.id && feet.distance(at) < 28.0);
            assert!(reached, "nobody can stand at tile {} of {}", at / 32.0, room.id);
        }
    }
    let (mut can_return, mut unfollowed) = (BTreeSet::new(), vec![spot(&start)]);
    while let Some(here) = unfollowed.pop() {
        if can_return.insert(here.clone()) {
            unfollowed.extend(leads_here[&here].iter().cloned());
        }
    }
    assert_eq!(leads_here.keys().find(|spot| !can_return.contains(spot)), None, "a trap");
}

#[test]
fn beacons_stand_at_least_200_px_from_every_authored_run() {
    for room in Content::shipped().rooms.values() {
        for (beacon, run) in
            room.beacons.iter().flat_map(|b| room.authored_runs.iter().map(move |r| (b, r)))
        {
            assert!(run.nearest(beacon.at).0 >= 200.0, "{} is too near the path", beacon.id);
        }
    }
}
