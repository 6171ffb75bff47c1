//! Tests that the built-in rooms can be played, by trying manoeuvres from every standing spot.
//! It walks, and every jump is full height, so it asks nothing that press-only keys cannot do.
//! It uses only what it has found so far, and takes a boss that it can reach as beaten.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use glam::Vec2;

use super::{Place, World};
use crate::base::ids::RoomId;
use crate::combat::finds::Pickup;
use crate::combat::kit::Gear;
use crate::content::Content;
use crate::content::bestiary::Difficulty;
use crate::content::room::Room;
use crate::content::terrain::Gate;
use crate::input::action::{Action, Actions};

type Spot = (RoomId, i32, i32);

/// Actions, and the ticks between which each is held.
type Manoeuvre = Vec<(Action, Range<u32>)>;

/// Those that `gear` allows, or with none, those that need nothing.
fn manoeuvres(gear: Option<Gear>) -> Vec<Manoeuvre> {
    let jumps = |count: u32| {
        (0..count)
            .map(move |n| (Action::Jump, n * 24..if n + 1 == count { 150 } else { n * 24 + 24 }))
    };
    let mut all = Vec::new();
    for (side, way) in [(Action::Left, Action::Up), (Action::Right, Action::Down)] {
        let steered = |count: u32, steering: &[Range<u32>]| -> Vec<Manoeuvre> {
            steering
                .iter()
                .map(|ticks| jumps(count).chain([(side, ticks.clone())]).collect())
                .collect()
        };
        all.extend(match gear {
            None => {
                let off_ladder = [(Action::Up, 30), (Action::Down, 30), (Action::Down, 70)]
                    .map(|(way, ticks)| vec![(way, 0..ticks), (side, ticks..ticks + 30)]);
                let plain = [vec![(way, 0..500)], vec![(side, 0..8)], vec![(side, 0..40)]];
                [&plain[..], &off_ladder, &steered(1, &[0..0, 0..20, 0..35, 0..90, 15..90])]
                    .concat()
            }
            Some(Gear::Dash) => {
                vec![vec![(Action::Jump, 0..60), (side, 0..90), (Action::Dash, 24..25)]]
            }
            Some(Gear::LightStep) => steered(2, &[0..0, 0..120, 30..120]),
            Some(Gear::SecondStep) => steered(3, &[0..150, 54..150]),
            Some(_) => Vec::new(),
        });
    }
    all
}

fn spot(world: &World) -> Spot {
    (world.room.clone(), (world.player.at.x / 32.0) as i32, world.player.at.y as i32)
}

struct Search<'a> {
    content: &'a Content,
    /// It carries what has been found, and is moved to each spot in turn.
    world: World,
    places: BTreeMap<Spot, Place>,
    leads_here: BTreeMap<Spot, BTreeSet<Spot>>,
}

impl Search<'_> {
    fn stand_at(&mut self, place: &Place) {
        let world = &mut self.world;
        if world.room != place.room {
            world.enter(place, self.content);
        }
        world.put_player_at(place.at.as_given(), self.content);
        world.refresh(self.content);
        world.health = super::Health::with(world.health.hp);
        (world.visit, world.door_rest, world.fighter) = Default::default();
        world.events.clear();
    }

    /// Whether the player stands again, unhurt.
    fn attempt(&mut self, manoeuvre: &Manoeuvre) -> bool {
        let (world, content) = (&mut self.world, self.content);
        let at_least = match &manoeuvre[..] {
            [(Action::Left | Action::Right, ticks)] => ticks.end,
            _ => 8,
        };
        for tick in 0..600 {
            let mut actions = Actions::default();
            for (action, ticks) in manoeuvre.iter().filter(|(_, ticks)| ticks.contains(&tick)) {
                if tick == ticks.start { actions.press(*action) } else { actions.hold(*action) }
            }
            world.player.buffer.remember(actions, 8);
            world.tick_body(actions, content);
            world.follow_through(content);
            if world.is_frozen() {
                return false;
            }
            if tick >= at_least && world.is_on_footing(content) {
                return true;
            }
        }
        false
    }

    /// Tries `first` from each of `from`, and everything that is owned from each new spot.
    fn spread(&mut self, from: Vec<Spot>, first: &[Manoeuvre]) {
        let owned = self.world.kit.gear.iter().copied().map(Some).chain([None]);
        let all: Vec<Manoeuvre> = owned.flat_map(manoeuvres).collect();
        let mut untried: BTreeMap<Spot, &[Manoeuvre]> =
            from.into_iter().map(|spot| (spot, first)).collect();
        while let Some((from, manoeuvres)) = untried.pop_first() {
            for manoeuvre in manoeuvres {
                self.stand_at(&self.places[&from].clone());
                if self.attempt(manoeuvre) {
                    let (to, world) = (spot(&self.world), &self.world);
                    self.places.entry(to.clone()).or_insert_with(|| {
                        untried.insert(to.clone(), &all);
                        Place::new(world.room.clone(), world.player.at)
                    });
                    self.leads_here.entry(to).or_default().insert(from.clone());
                }
            }
        }
    }

    /// Takes every gate of this kind out of the way, and goes on from beside each.
    fn open(&mut self, gate: Gate) {
        let mut beside = Vec::new();
        for room in self.content.rooms.values() {
            for tile in room
                .terrain()
                .all_tiles()
                .filter(|at| room.terrain().gate(at.x, at.y) == Some(gate))
            {
                self.world.traces.broken.entry(room.id.clone()).or_default().insert(tile.into());
                beside.extend(self.spots_near(&room.id, (tile.as_vec2() + 0.5) * 32.0, 100.0));
            }
        }
        self.world.survey(self.content);
        self.spread(beside, &manoeuvres(None));
    }

    fn spots_near(&self, room: &RoomId, at: Vec2, within: f32) -> Vec<Spot> {
        let is_near =
            |place: &Place| place.room == *room && place.at.as_given().distance(at) <= within;
        self.places
            .iter()
            .filter(|(_, place)| is_near(place))
            .map(|(spot, _)| spot.clone())
            .collect()
    }

    /// The gear that can be picked up now, with a spot beside each.
    fn finds(&mut self) -> Vec<(Gear, Spot)> {
        let mut finds = Vec::new();
        for room in self.content.rooms.values() {
            let Some(place) = self.places.values().find(|place| place.room == room.id).cloned()
            else {
                continue;
            };
            for boss in
                room.spawns.iter().filter(|spawn| self.content.enemies[&spawn.kind].boss.is_some())
            {
                self.world.traces.diary.entry(boss.kind.clone()).or_default();
            }
            self.stand_at(&place);
            for (at, pickup) in self.world.pickups(self.content) {
                if let Pickup::Gear(gear) = pickup {
                    finds
                        .extend(self.spots_near(&room.id, at, 32.0).pop().map(|spot| (gear, spot)));
                }
            }
        }
        finds
    }

    fn assert_all_lead_to(&self, mut unfollowed: Vec<Spot>) {
        let mut can_return = BTreeSet::new();
        while let Some(here) = unfollowed.pop() {
            if can_return.insert(here.clone()) {
                unfollowed.extend(self.leads_here.get(&here).into_iter().flatten().cloned());
            }
        }
        let trap = self.places.keys().find(|spot| !can_return.contains(spot));
        assert_eq!(trap, None, "a trap, with {:?}", self.world.kit.gear);
    }
}

#[test]
fn everything_can_be_reached_with_what_is_found_on_the_way_and_nowhere_is_a_trap() {
    let content = Content::shipped();
    let background = content.game.default_background.get_ref().clone();
    let world = World::new(0, background, Place::start(content), content);
    let start = spot(&world);
    let places = BTreeMap::from([(start.clone(), Place::start(content))]);
    let mut search = Search { content, world, places, leads_here: BTreeMap::new() };
    search.spread(vec![start.clone()], &manoeuvres(None));
    search.open(Gate::Strike);
    let mut order = Vec::new();
    loop {
        let finds = search.finds();
        search.assert_all_lead_to(
            finds.iter().map(|(_, spot)| spot.clone()).chain([start.clone()]).collect(),
        );
        if finds.is_empty() {
            break;
        }
        for (gear, _) in finds {
            order.push(gear);
            search.world.kit.gain(gear);
            search.spread(search.places.keys().cloned().collect(), &manoeuvres(Some(gear)));
            match gear {
                Gear::Slam => search.open(Gate::Slam),
                Gear::Shade => search.open(Gate::Shade),
                _ => {}
            }
        }
    }

    assert_eq!(
        search.world.kit.gear.len(),
        content.combat.gear.len(),
        "only {order:?} can be found"
    );
    let found = |gear: Gear| order.iter().position(|each| *each == gear);
    assert!(
        [Gear::Dash, Gear::LightStep, Gear::Shade, Gear::Slam].map(found).is_sorted(),
        "{order:?}"
    );
    let is_refight =
        |room: &&Room| room.spawns.iter().any(|spawn| spawn.difficulty == Difficulty::Hard);
    for room in content.rooms.values().filter(|room| !is_refight(room)) {
        let things = room
            .things
            .iter()
            .map(|thing| &thing.at)
            .chain(room.purses.iter().map(|purse| &purse.at));
        let things = things.map(|at| at.get_ref().tiles_to_px());
        let (beacons, exits) = (room.beacons.iter().map(|b| b.at), room.exits.iter().map(|e| e.at));
        let fixtures =
            [&room.lanterns, &room.jars, &room.rune_stones].into_iter().flatten().copied();
        for at in things.chain(beacons).chain(exits).chain(fixtures) {
            let is_reached = !search.spots_near(&room.id, at, 34.0).is_empty();
            assert!(is_reached, "nobody can stand at tile {} of {}", at / 32.0, room.id);
        }
    }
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
